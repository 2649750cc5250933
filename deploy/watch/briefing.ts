// Reads the reply of `debug.watch`, which `src/app/overview/watch.rs` writes.
import { z } from "zod";
import { UserError } from "../cli/errors.ts";
import { words } from "../cli/words.ts";
import { parseJson } from "../live/socket.ts";
import type { Stats } from "../live/stats.ts";
import type { KnownRoom } from "../report/data.ts";
import { holderNote, kindOf, threatNote, yieldNote } from "../report/empire.ts";
import { type Briefing, ROOM_NAME } from "./protocol.ts";

const [text, count, room] = [z.string(), z.coerce.number(), z.string().regex(ROOM_NAME)];

/** What follows the kind in each row. Other kinds and further cells may come from a newer bot, and are passed over. */
const ROWS = {
  tick: z.tuple([count], text),
  colony: z.tuple([room, count], text),
  mission: z.tuple([text, room, room, text, text, count, text, text], text),
  room: z.tuple([room, count, count], text),
  avoided: z.tuple([room], text),
  holder: z.tuple([room, text, count], text),
  threat: z.tuple([room, text, count], text),
  alert: z.tuple([text, text, z.stringbool()], text),
  news: z.tuple([text], text),
  why: z.tuple([text, text, text], text),
};

type Rows = { [Kind in keyof typeof ROWS]: z.infer<(typeof ROWS)[Kind]>[] };

const REMOTE = "remote-energy";

/** From this age on, the map warns that its knowledge of a room is old. */
const STALE_TICKS = 1500;

export function readBriefing(reply: string, stats: Stats): Briefing {
  const rows = readRows(reply);
  if (rows.tick.length === 0)
    throw new UserError(`The bot does not explain itself now. It said: ${reply.slice(0, 200)}`);
  return {
    tick: rows.tick[0][0],
    rooms: knownRooms(rows, stats),
    missions: rows.mission.map(([kind, home, place, tile, state, creeps, hindrance]) => {
      return { kind: kindName(kind), home, room: place, tile, state: words(state), creeps, hindrance };
    }),
    alerts: rows.alert.map(([place, topic, isDanger]) => ({ room: place, topic, isDanger })),
    news: rows.news.map(([line]) => line),
    answers: rows.why.map(([subject, question, answer]) => ({ subject, question, text: answer })),
  };
}

function readRows(reply: string): Rows {
  const lines = reply.split("\n").map(parseJson).filter(Array.isArray);
  const kinds = Object.entries(ROWS).map(([kind, shape]) => {
    const parsed = lines.filter(([first]) => first === kind).map((line) => shape.safeParse(line.slice(1)).data);
    return [kind, parsed.filter(Boolean)];
  });
  return Object.fromEntries(kinds);
}

function knownRooms(rows: Rows, stats: Stats): KnownRoom[] {
  const names = [...rows.colony, ...rows.room].map(([name]) => name).concat(rows.mission.map(([, , place]) => place));
  return [...new Set(names)].map((name) => {
    const of = <Row extends [string, ...unknown[]]>(all: Row[]): Row[] => all.filter(([place]) => place === name);
    const [[colony], [[, age = 0, sources = 0] = []]] = [of(rows.colony), of(rows.room)];
    const [holder] = of(rows.holder).map(([, player, level]) => ({ name: player, level }));
    const alerts = (wanted: boolean) =>
      of(rows.alert).flatMap(([, topic, isDanger]) => (isDanger === wanted ? topic : []));
    const missions = rows.mission.filter(([, , place]) => place === name);
    return {
      name,
      kind: kindOf(
        colony !== undefined,
        missions.some(([kind]) => kind === REMOTE),
        holder,
      ),
      sources,
      notes: [
        ...(colony ? [`RCL ${colony[1]}`] : []),
        ...(holder ? [holderNote(holder)] : []),
        ...alerts(false),
        ...of(rows.avoided).map(() => "you avoid it"),
        ...missions.map((mission) => missionNote(mission, stats)),
        ...(age >= STALE_TICKS ? ["seen long ago"] : []),
      ],
      threats: [...of(rows.threat).map(([, what, number]) => threatNote(what, number)), ...alerts(true)],
      homes: [...new Set(missions.map(([, home]) => home))],
    };
  });
}

function missionNote([kind, home, , , state, , , source]: Rows["mission"][number], stats: Stats): string {
  const figure = (name: string) => stats.get(`rooms.${home}.remotes.sources.${source}.${name}`);
  const estimate = kind === REMOTE && ["preparing", "active"].includes(state) ? figure("estimate") : undefined;
  if (estimate !== undefined) return yieldNote(estimate, figure("measured"));
  if (kind === REMOTE) return words(state);
  return state === "active" ? kindName(kind) : `${kindName(kind)} ${words(state)}`;
}

function kindName(kind: string): string {
  return kind === REMOTE ? "remote mining" : words(kind).replaceAll("-", " ");
}
