//! What a colony's own work asks for, in key parts.

use super::Inputs;
use super::balance::Balance;
use super::settings::PopulationSettings;
use crate::colony::bodies;
use crate::colony::economy::{Budget, EconomySettings, Status, Surplus};
use crate::colony::hauling::{HaulingSettings, Producer};
use crate::colony::layout::TOP_LEVEL;
use crate::colony::maintenance::RepairDemand;
use crate::colony::roles::{BUILDER, CARRIER, DEFENDER, HARVESTER, HAULER, REPAIRER, UPGRADER, keeper};
use crate::kernel::game::constants::{
    BUILD_POWER, CONTROLLER_MAX_UPGRADE_PER_TICK, SOURCE_ENERGY_CAPACITY, extension_energy_capacity,
};
use crate::kernel::game::formulas::work_to_drain;
use crate::kernel::game::{Part, StructureType};
use crate::kernel::world::{Room, World};
use crate::services::roster::{BodyTemplate, Fit, Role, Roster, SpawnPriority, SpawnRequest};

/// A source that misses this share of its yield gets one more WORK part, to catch up after each gap.
const BACKLOG_SHORTFALL: f32 = 0.03;
/// WORK parts per part that is busy: for a worker that is fed, and for one that fetches.
const FED: f32 = 1.15;
const FETCHING: f32 = 1.8;
/// Below this much energy a tick, repairs wait until they add up to a repairer's while.
const LEAST_REPAIR_RATE: f32 = 0.5;
/// No worker is made for less work than this, in energy per WORK part.
const LEAST_WORK_PER_PART: u32 = 250;
/// Under `pilot`, open sites that need this much warrant a second builder.
const LARGE_BACKLOG: u32 = 10_000;
/// Upgraders are ordered once the open sites are this near their end.
const FORESIGHT_TICKS: f32 = 200.0;
/// Energy a tick from which the first level is paid for quickly enough to hold growth back for it.
const FIRST_LEVEL_INCOME: f32 = 16.0;
/// The tiles at the controller's container that upgraders leave to haulers.
const SEATS_FOR_HAULERS: u32 = 1;
const STORAGE_LEVEL: u32 = 4;

struct Demand<'a> {
    world: &'a World,
    room: &'a Room,
    roster: &'a Roster,
    inputs: &'a Inputs<'a>,
    /// The `pilot` counts in austerity, else the operator's.
    counts: &'a PopulationSettings,
}

/// Among equal ranks, the order is the one in which spawns serve them.
pub fn of_colony(world: &World, room: &Room, roster: &Roster, inputs: &Inputs) -> Vec<SpawnRequest> {
    if let Some(last) = inputs.leaving {
        return vec![last];
    }
    let counts =
        if inputs.tier.is_austere() { &PopulationSettings::PILOT } else { inputs.settings.of::<PopulationSettings>() };
    let demand = Demand { world, room, roster, inputs, counts };
    let spending = [demand.builders(), demand.upgraders(), demand.repairers()];
    let haulers = inputs
        .hauling
        .hauler_request(inputs.settings.of::<HaulingSettings>().computed_need && !inputs.tier.is_austere());
    let balance = Balance::of(world, room, roster, inputs, &haulers, &spending);
    let mut requests = demand.income(SpawnRequest { rank: balance.hauler_rank(), ..haulers });
    let topping_up =
        requests.iter().position(|it| it.rank == SpawnPriority::Growth).map(|haulers| requests.remove(haulers));
    // Workers abroad could do nothing without the fighters that their income rests on.
    let (earners, defense): (Vec<SpawnRequest>, Vec<_>) =
        inputs.defense.iter().partition(|it| it.rank == SpawnPriority::Income);
    let (pressing, spending): (Vec<SpawnRequest>, Vec<_>) =
        spending.iter().partition(|it| it.role == UPGRADER && it.rank == SpawnPriority::Income);
    requests.extend([pressing, earners].concat());
    let (runners, outside): (Vec<SpawnRequest>, _) =
        inputs.outside.iter().partition(|it| it.role == CARRIER || is_all_legs(it));
    let outside = outside.into_iter().map(|it| SpawnRequest { rank: balance.rank_abroad(&it), ..it });
    let earning: Vec<SpawnRequest> = topping_up.into_iter().chain(outside).collect();
    // Remotes can keep a spawn busy for good, so what is asked for once in a while goes before them.
    let errands = [&runners[..], &inputs.industry].concat();
    let order: [&[SpawnRequest]; 3] =
        if balance.spends_first() { [&spending, &errands, &earning] } else { [&errands, &earning, &spending] };
    requests.extend(order.concat());
    if demand.is_buying_first_level() {
        requests.retain(|it| {
            it.rank == SpawnPriority::Recovery || [HAULER, UPGRADER].contains(&it.role) || is_all_legs(it)
        });
        requests.iter_mut().filter(|it| it.role == UPGRADER).for_each(|it| it.bodies = (1, 1));
    }
    if demand.is_overrun() {
        requests.iter_mut().for_each(|it| it.rank = it.rank.max(SpawnPriority::Income));
    }
    requests.extend(defense);
    requests
}

/// Such a creep costs next to nothing.
fn is_all_legs(request: &SpawnRequest) -> bool {
    request.role.key_part == Part::Move
}

impl Demand<'_> {
    fn strength(&self, role: Role) -> u32 {
        self.roster.strength(self.world, self.room.name, role)
    }

    /// A growing colony's spawn takes all energy, and would keep it at RCL1, without extensions. So once income
    /// allows, growth waits until the price of the first level lies at the controller.
    fn is_buying_first_level(&self) -> bool {
        let (&Demand { world, room, roster, .. }, hauling) = (self, self.inputs.hauling);
        let Some(pad) = hauling.depots().pad.filter(|_| room.level() == 1) else { return false };
        let in_hand: u32 = roster.of_role(world, room.name, UPGRADER).map(|creep| creep.energy()).sum();
        let paid = room.control().progress + in_hand + hauling.buffer_stock(world, room, &pad);
        self.inputs.assessment.budget.income >= FIRST_LEVEL_INCOME && paid < room.control().progress_total
    }

    /// Haulers for what is harvested come before more harvesters, and the nearest source before the next.
    fn income(&self, haulers: SpawnRequest) -> Vec<SpawnRequest> {
        let Inputs { hauling, assessment, .. } = self.inputs;
        let mut producers: Vec<&Producer> =
            hauling.depots().producers.iter().filter(|p| p.reachable && !p.is_remote).collect();
        producers.sort_by_key(|producer| producer.to_hub);
        let mut requests = vec![haulers];
        requests.extend(producers.into_iter().map(|producer| self.harvesters(producer)));

        let harvests = hauling.depots().producers.iter().any(|producer| !producer.is_remote && producer.rate > 0.0);
        let hauls = self.strength(HAULER) > 0;
        let has_stock = hauling.has_stock(self.world, self.room);
        if !hauls && (harvests || has_stock) {
            requests[0].rank = SpawnPriority::Recovery;
        }
        // With a healthy Storage and a hauler to empty it, a harvester can wait for the best body.
        let can_wait = hauls && assessment.reserves.has_storage() && has_stock;
        if let Some(first) = requests.get_mut(1).filter(|_| !harvests && !can_wait) {
            first.rank = SpawnPriority::Recovery;
        }
        // A grown colony's haulers take hundreds of ticks to spawn, and its sources must not wait for them all.
        if can_wait {
            requests[1..].iter_mut().filter(|_| assessment.may_spend()).for_each(|it| it.fit = Fit::Best);
            requests.rotate_left(1);
        }
        requests
    }

    /// While no hauler lives a harvester gets a hold, unless that would delay the first hauler, who does the job better.
    fn affords_delivering(&self) -> bool {
        let cost = |template: BodyTemplate, parts| template.best(parts, u32::MAX).map_or(0, |body| body.cost());
        let both = || {
            cost(bodies::DELIVERING_HARVESTER, work_to_drain(SOURCE_ENERGY_CAPACITY)) + cost(bodies::hauler(false), 1)
        };
        self.strength(HAULER) == 0 && self.room.energy_available() >= both()
    }

    fn harvesters(&self, producer: &Producer) -> SpawnRequest {
        let Inputs { assessment, ledger, cpu_is_scarce, .. } = self.inputs;
        let source = self.room.sources().iter().find(|source| source.tile == producer.source.tile);
        let record = ledger.yields(self.room.name).iter().find(|record| source.is_some_and(|s| s.id == record.id));
        let enough = work_to_drain(source.map_or(0, |it| it.capacity).max(SOURCE_ENERGY_CAPACITY));
        // What a power creep regenerates comes on top of the setting.
        let most = self.counts.harvester_work + enough - work_to_drain(SOURCE_ENERGY_CAPACITY);
        let energy_is_plenty = assessment.reserves.has_storage() && assessment.status >= Status::Stable;
        let saves_cpu = *cpu_is_scarce && self.room.level() >= bodies::BURST_LEVEL;
        let carries = producer.link.is_some();
        let template = if !carries && self.affords_delivering() {
            bodies::DELIVERING_HARVESTER
        } else {
            bodies::harvester(carries)
        };
        let affords =
            |work| template.best(work, self.room.energy_capacity()).map_or(0, |body| body.count(HARVESTER.key_part));
        let parts = match () {
            _ if energy_is_plenty && (saves_cpu || self.room.level() == TOP_LEVEL) => most,
            _ if record.is_some_and(|record| record.shortfall > BACKLOG_SHORTFALL) => enough + 1,
            _ => enough,
        };
        // What is beyond enough is worth having only in the same body.
        let parts = affords(parts).max(enough).min(most);
        let seats = self.room.seats(producer.source.tile).count() as u32;
        SpawnRequest {
            post: Some(producer.source),
            rank: SpawnPriority::Income,
            bodies: (1, seats.clamp(1, self.counts.harvesters_per_source)),
            travel: producer.to_hub / 2,
            ..SpawnRequest::floor(HARVESTER, template, parts)
        }
    }

    /// The most bodies of a role, given whether the `pilot` doctrine would allow a second.
    fn most_workers(&self, second: bool) -> u32 {
        let is_sized = self.counts.sized_to_income || self.room.level() < STORAGE_LEVEL;
        if is_sized { self.counts.most_workers } else { 1 + u32::from(second) }
    }

    /// WORK of builders that have no site, and so repair or upgrade.
    fn spare_builders(&self) -> u32 {
        if self.inputs.backlog == 0 { self.strength(BUILDER) } else { 0 }
    }

    /// Whether the extensions that are being built will buy a much larger body.
    fn will_outgrow(&self, template: BodyTemplate) -> bool {
        let (room, now) = (self.room, self.room.energy_capacity());
        let sites = room.my_sites().filter(|site| site.kind == StructureType::Extension).count() as u32;
        let work = |energy| template.best(u32::MAX, energy).map_or(0, |body| body.count(Part::Work));
        5 * work(now) < 4 * work(now + sites * extension_energy_capacity(room.level()))
    }

    /// Without a tower, the workers that a spawn makes to recover would be killed, and its defenders never paid for.
    fn is_overrun(&self) -> bool {
        let defends_home = |request: &SpawnRequest| request.role == DEFENDER && request.post.is_none();
        self.inputs.defense.iter().any(defends_home) && self.room.mine(StructureType::Tower).next().is_none()
    }

    /// Lean ones while the spawn is scarcer than CPU, if each has a tile beside the controller's container.
    fn upgrader_body(&self, work: f32) -> BodyTemplate {
        let (room, depots) = (self.room, self.inputs.hauling.depots());
        let lean = bodies::lean_upgrader(depots.pad_trip / 2);
        let each = lean.best(u32::MAX, room.energy_capacity()).map_or(1, |body| body.count(Part::Work));
        let seats = depots.pad.filter(|pad| pad.container.is_some()).map_or(0, |pad| pad.seats(room));
        let is_seated = (work as u32).div_ceil(each) + SEATS_FOR_HAULERS <= seats;
        if is_seated && room.has_one_spawn() { lean } else { bodies::upgrader(depots.pad_trip / 2) }
    }

    fn upgraders(&self) -> SpawnRequest {
        let Inputs { assessment, hauling, repairs, settings, .. } = self.inputs;
        let depots = hauling.depots();
        let Budget { upgrade, build, .. } = assessment.budget;
        // What builders spend now is the controller's by the time that a new upgrader is at work.
        let freed = (build - self.inputs.backlog as f32 / FORESIGHT_TICKS).max(0.0);
        // From a Storage they never go hungry, so WORK to spare would only drain it.
        let duty = if assessment.reserves.has_storage() { 1.0 } else { FED };
        let template = self.upgrader_body(upgrade + freed);
        let wanted = match self.room.level() {
            TOP_LEVEL => upgrade,
            // The tiles at a controller are few, and a small body holds one for life.
            _ if self.will_outgrow(template) => {
                upgrade.min((upgrade + build) * (1.0 - settings.of::<EconomySettings>().build_share))
            }
            _ => (upgrade + freed) * duty,
        };
        let helping = if repairs.energy == 0 && self.room.level() < TOP_LEVEL { self.spare_builders() } else { 0 };
        let parts = (wanted.round() as u32).saturating_sub(helping).max(1);
        let is_endangered = self.strength(UPGRADER) == 0 && self.room.is_near_downgrade();
        // A tick that an RCL8 controller misses is never made up, and missions can keep all spawns busy for long.
        let is_steady = self.room.level() == TOP_LEVEL && parts >= CONTROLLER_MAX_UPGRADE_PER_TICK;
        SpawnRequest {
            rank: if is_endangered || is_steady { SpawnPriority::Income } else { SpawnPriority::Growth },
            bodies: (1, self.most_workers(assessment.surplus >= Surplus::Sustained)),
            travel: depots.pad_trip / 2,
            boosts: self.inputs.upgrade_boost.into_iter().collect(),
            ..SpawnRequest::floor(UPGRADER, template, parts)
        }
    }

    fn builders(&self) -> SpawnRequest {
        let Inputs { assessment, backlog, .. } = *self.inputs;
        let has_storage = assessment.reserves.has_storage();
        let protected = !has_storage || self.room.mine(StructureType::Spawn).next().is_none();
        let (template, duty) = if has_storage { (bodies::WORKER, FETCHING) } else { (bodies::FED_BUILDER, FED) };
        let keeper = keeper(self.roster, self.world, self.room.name).map_or(0, |creep| creep.abilities.work());
        let lent = if assessment.builds_first() { self.strength(UPGRADER) - keeper } else { 0 };
        let parts = ((assessment.budget.build * duty / BUILD_POWER as f32).ceil() as u32).saturating_sub(lent);
        // Remotes can keep a spawn busy for good, and the sites at home must not wait for that to end.
        let is_first = has_storage && backlog > 0 && self.strength(BUILDER) == 0;
        SpawnRequest {
            protected,
            rank: if is_first { SpawnPriority::Floor } else { SpawnPriority::Growth },
            bodies: (1, self.most_workers(backlog >= LARGE_BACKLOG && assessment.may_spend())),
            ..SpawnRequest::floor(BUILDER, template, parts.max(protected.into()))
        }
    }

    fn repairers(&self) -> SpawnRequest {
        let RepairDemand { energy, rate, critical_defense, is_shielding, .. } = self.inputs.repairs;
        let wanted = if rate < LEAST_REPAIR_RATE { 0 } else { (rate * FETCHING).ceil() as u32 };
        let parts = wanted.min(energy.div_ceil(LEAST_WORK_PER_PART)).saturating_sub(self.spare_builders());
        SpawnRequest {
            protected: critical_defense,
            // Remotes can keep a spawn busy for good, and a nuke does not wait.
            rank: if is_shielding { SpawnPriority::Income } else { SpawnPriority::Growth },
            bodies: (1, self.most_workers(false)),
            ..SpawnRequest::floor(REPAIRER, bodies::WORKER, parts.max(critical_defense.into()))
        }
    }
}
