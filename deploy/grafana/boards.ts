// What each dashboard shows. After a change, run: ./qm run deploy/grafana/provision.ts
import { BUCKET_STATES } from "../cli/words.ts";
import { level, percent, perTick, type Query } from "./queries.ts";

export interface Panel {
  title: string;
  queries: Query[];
  /** A figure shows only the latest value. The default is lines. */
  look?: "figure" | "stacked";
  /** Makes it a timeline of states, with these names for 0, 1, 2 and so on. The first is the good one. */
  states?: string[];
  /** Makes the last state the good one. */
  rising?: boolean;
}

export interface Board {
  id: string;
  title: string;
  /** Whether its keys use `$room`. */
  perColony?: boolean;
  panels: Panel[];
}

const colony = (key: string): string => `rooms.$room.${key}`;

const EMPIRE: Panel[] = [
  { title: "GCL", look: "figure", queries: [level("gcl.level")] },
  { title: "Creeps", look: "figure", queries: [level("creeps")] },
  { title: "Bucket", look: "figure", queries: [level("cpu.bucket")] },
  { title: "Alerts now", look: "figure", queries: [level("alerts.standing")] },
  { title: "Control points a tick", queries: [perTick("gcl.progress", "empire")] },
  { title: "Progress to the next GCL, %", queries: [percent("gcl.progress", "progress")] },
  { title: "GPL", queries: [level("gpl.level", "level")] },
  { title: "Power processed a tick", look: "stacked", queries: [perTick("rooms.*.ledger.power.total.power")] },
  { title: "RCL", queries: [level("rooms.*.controllerLevel")] },
  { title: "Energy in Storage", look: "stacked", queries: [level("rooms.*.storageEnergy")] },
  { title: "Foreign creeps in colonies", queries: [level("rooms.*.strangers")] },
  {
    title: "Crashes survived",
    queries: [level("faults.total", "in all"), level("faults.paused", "parts of the bot paused")],
  },
];

const COLONY: Panel[] = [
  { title: "RCL", look: "figure", queries: [level(colony("controllerLevel"))] },
  { title: "Progress, %", look: "figure", queries: [percent(colony("controllerProgress"), "progress")] },
  { title: "Ticks to downgrade", look: "figure", queries: [level(colony("ticksToDowngrade"))] },
  { title: "Ticks of safe mode", look: "figure", queries: [level(colony("safeMode"))] },
  { title: "Control points a tick", queries: [perTick(colony("controllerProgress"), "controller")] },
  {
    title: "Spawn energy",
    queries: [level(colony("energyAvailable"), "available"), level(colony("energyCapacityAvailable"), "capacity")],
  },
  {
    title: "Stored energy",
    look: "stacked",
    queries: [level(colony("storageEnergy"), "Storage"), level(colony("terminalEnergy"), "Terminal")],
  },
  {
    title: "Economy",
    states: ["starved", "strained", "stable", "surplus"],
    rising: true,
    queries: [level(colony("economy.status"))],
  },
  { title: "Storage below its minimum", states: ["off", "on"], queries: [level(colony("economy.emergency"))] },
  { title: "Reserve", queries: ["reserve", "minimum", "target"].map((key) => level(colony(`economy.${key}`))) },
  {
    title: "Budget, energy a tick",
    look: "stacked",
    queries: ["upkeep", "budget.upgrade", "budget.build", "budget.repair"].map((key) =>
      level(colony(`economy.${key}`)),
    ),
  },
  { title: "Energy gained or spent a tick, by cause", queries: [perTick(colony("ledger.energy.total.*"))] },
  { title: "Harvest a tick, by source", look: "stacked", queries: [perTick(colony("sources.*.harvested"))] },
  { title: "Creeps by role", look: "stacked", queries: [level(colony("population.roles.*.alive"))] },
  { title: "Defense", states: ["peace", "watch", "attack"], queries: [level(colony("defense.posture"))] },
  { title: "Weakest rampart", queries: [level(colony("defense.weakestRampart"), "hits")] },
  {
    title: "Building and repair to do",
    queries: [level(colony("construction.backlog"), "building"), level(colony("maintenance.backlog"), "repair")],
  },
];

const LOGISTICS: Panel[] = [
  { title: "Jobs under way", look: "figure", queries: [level(colony("hauling.jobs"))] },
  { title: "Haulers' idle share", look: "figure", queries: [level(colony("hauling.idleShare"))] },
  { title: "Routes that fall short", look: "figure", queries: [level(colony("logistics.starved"))] },
  { title: "Blocked routes", look: "figure", queries: [level(colony("logistics.blocked"))] },
  { title: "Energy a tick, by route", queries: [level(colony("logistics.routes.*.rate"))] },
  { title: "Shortfall, by route", look: "stacked", queries: [level(colony("logistics.routes.*.shortfall"))] },
  {
    title: "How well routes are served",
    states: ["full", "partial", "degraded", "blocked"],
    queries: [level(colony("logistics.routes.*.support"))],
  },
  {
    title: "CARRY parts",
    queries: [level(colony("population.roles.hauler.parts"), "alive"), level(colony("hauling.computed"), "needed")],
  },
  {
    title: "Energy waiting",
    queries: [
      level(colony("hauling.waiting"), "at the sources"),
      level(colony("hauling.controllerBuffer"), "at the controller"),
    ],
  },
  { title: "Energy in links", look: "stacked", queries: [level(colony("links.*.energy"))] },
  {
    title: "Jobs a tick",
    queries: [
      perTick(colony("logistics.jobsCompleted"), "completed"),
      perTick(colony("logistics.jobsAbandoned"), "abandoned"),
    ],
  },
];

const OUTSIDE: Panel[] = [
  { title: "Remote rooms", look: "figure", queries: [level(colony("remotes.rooms"))] },
  { title: "Suspended sources", look: "figure", queries: [level(colony("remotes.suspended"))] },
  { title: "Rooms known", look: "figure", queries: [level("intel.dossiers")] },
  { title: "Dangerous rooms", look: "figure", queries: [level("intel.dangerous")] },
  { title: "Estimated net a tick, by source", look: "stacked", queries: [level(colony("remotes.sources.*.estimate"))] },
  {
    title: "Energy fetched a tick, by source",
    look: "stacked",
    queries: [perTick(colony("remotes.sources.*.collected"))],
  },
  { title: "Rank, by source", queries: [level(colony("remotes.sources.*.rank"))] },
  {
    title: "Missions begun and displaced",
    queries: ["admissions", "displacements"].map((key) => level(colony(`allocation.${key}`))),
  },
  { title: "Deposits", queries: ["known", "live", "completed"].map((key) => level(`deposits.${key}`)) },
  { title: "Deposit cargo brought home", queries: [level("deposits.delivered")] },
  { title: "Power banks", queries: ["known", "live", "broken", "givenUp"].map((key) => level(`powerBanks.${key}`)) },
  { title: "Power brought home", queries: [level("powerBanks.delivered")] },
  { title: "Campaigns", queries: ["live", "squads", "won", "givenUp"].map((key) => level(`campaigns.${key}`)) },
  { title: "Loot brought home", queries: [level("campaigns.looted")] },
];

const INDUSTRY: Panel[] = [
  { title: "Credits", look: "figure", queries: [level("market.credits")] },
  { title: "Spent today", look: "figure", queries: [level("market.spentToday")] },
  { title: "Orders that wait", look: "figure", queries: [level(colony("industry.waiting"))] },
  { title: "Space in the Terminal", look: "figure", queries: [level(colony("terminal.space"))] },
  { title: "Stock by resource", queries: [level(colony("ledger.*.stock"))] },
  { title: "Units made a tick", queries: [perTick(colony("industry.made"), "labs and factory")] },
  { title: "Open orders", look: "stacked", queries: [level(colony("industry.orders.*"))] },
  {
    title: "Credits traded, in all",
    queries: ["earned", "spent", "fees", "other"].map((key) => level(`market.${key}`)),
  },
  { title: "Standing orders", queries: [level("market.standing", "open")] },
  { title: "Commodity chains", queries: [level("commodities.chains"), level("commodities.level", "highest level")] },
  { title: "Gain of the next commodities, in energy", queries: [level("commodities.gain")] },
  { title: "Requested boosts and ops", queries: [level("requested.wanted"), level("requested.held")] },
  { title: "Power creeps", queries: ["total", "working", "advice"].map((key) => level(`powerCreeps.${key}`)) },
  { title: "Powers used, in all", queries: [level("powerCreeps.uses")] },
  { title: "Mining", states: ["rests", "mines"], rising: true, queries: [level(colony("industry.mining"))] },
];

const VALUE: Panel[] = [
  { title: "Price of one CPU, in energy", queries: [level("value.cpu")] },
  { title: "Market prices, in energy", queries: [level("value.prices.*")] },
  { title: "Price of a tick of a spawn", queries: [level("rooms.*.value.spawnTime")] },
  { title: "Worth of more energy", queries: [level("rooms.*.value.energy")] },
  { title: "What a unit of surplus brings, by use", queries: [level(colony("surplusWorth.*"))] },
  { title: "Gets the others' surplus", states: ["no", "yes"], rising: true, queries: [level("rooms.*.funnelled")] },
  { title: "Energy in nukers", queries: [level("rooms.*.nuker.energy")] },
  { title: "Ghodium in nukers", queries: [level("rooms.*.nuker.ghodium")] },
];

const CPU: Panel[] = [
  { title: "CPU a tick", queries: [level("cpu.charged"), level("cpu.limit")] },
  { title: "Bucket", queries: [level("cpu.bucket")] },
  { title: "CPU by stage", look: "stacked", queries: [level("cpu.stages.*")] },
  { title: "CPU by colony", look: "stacked", queries: [level("rooms.*.cpu")] },
  { title: "State of the bucket", states: [...BUCKET_STATES], queries: [level("governor.posture")] },
  { title: "CPU to spare", states: ["plenty", "enough", "short", "very short"], queries: [level("governor.tier")] },
  {
    title: "Kinds of optional work",
    queries: [
      level("launch.capacity", "affordable"),
      level("launch.leases", "running"),
      level("launch.enhancements", "with extra CPU"),
    ],
  },
  { title: "Optional work that runs", look: "stacked", queries: [level("launch.classes.*.leased")] },
  { title: "Ticks that optional work has waited", queries: [level("launch.classes.*.waited")] },
  { title: "Memory, characters", queries: [level("governor.memory.bytes", "raw memory")] },
];

export const BOARDS: Board[] = [
  { id: "empire", title: "Empire", panels: EMPIRE },
  { id: "colony", title: "Colony", perColony: true, panels: COLONY },
  { id: "logistics", title: "Logistics", perColony: true, panels: LOGISTICS },
  { id: "outside", title: "Away from home", perColony: true, panels: OUTSIDE },
  { id: "industry", title: "Industry", perColony: true, panels: INDUSTRY },
  { id: "value", title: "Value and surplus", perColony: true, panels: VALUE },
  { id: "cpu", title: "CPU", panels: CPU },
];

export interface Alert {
  id: string;
  title: string;
  key: string;
  /** It fires when the key's latest value is so, for ten minutes. `rise` is its gain in the last half hour. */
  when: ["below" | "above" | "rise", number];
  remedy: string;
  /** Whether it fires when no data comes. */
  onGap?: boolean;
}

export const ALERTS: Alert[] = [
  { id: "bucket", title: "The bucket is low", key: "cpu.bucket", when: ["below", 1500], remedy: "debug.cpu()" },
  { id: "faults", title: "The bot keeps crashing", key: "faults.total", when: ["rise", 1], remedy: "debug.faults()" },
  {
    id: "downgrade",
    title: "A controller is about to downgrade",
    key: "rooms.*.ticksToDowngrade",
    when: ["below", 3000],
    remedy: 'debug.why("spawn")',
  },
  {
    id: "silence",
    title: "The bot is silent",
    key: "exporter.silent",
    when: ["above", 0],
    remedy: "qm status",
    onGap: true,
  },
];
