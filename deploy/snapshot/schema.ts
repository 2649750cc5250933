// A snapshot, as js/snapshot/capture.ts makes it. Fields have the game's own names, and unknown ones are ignored.
//
// The file's layout makes no difference. A missing chunk, a bad checksum, a newer schema and a file over 16 MiB are
// refused. Restoring gives objects new ids, and rewrites Memory to match.
import { z } from "zod";
import { SCHEMA } from "../../js/snapshot/chunks.ts";
import { UserError } from "../cli/errors.ts";

const coordinate = z.int().min(0).max(49);
const amount = z.number().nonnegative();

const particulars = z.object({
  owner: z.string(),
  name: z.string(),
  structureType: z.string(),
  store: z.record(z.string(), amount),
  hits: amount,
  hitsMax: amount,
  level: amount,
  progress: amount,
  progressTotal: amount,
  isPublic: z.boolean(),
  energy: amount,
  energyCapacity: amount,
  resourceType: z.string(),
  amount,
  mineralType: z.string(),
  mineralAmount: amount,
  density: amount,
  launchRoomName: z.string(),
  safeModeAvailable: amount,
  sign: z.object({ username: z.string(), text: z.string(), time: z.number() }),
  body: z.array(z.object({ type: z.string(), hits: amount, boost: z.string().nullish() })),
  fatigue: amount,
  isSpawning: z.boolean(),
  spawning: z
    .object({ name: z.string(), needTime: amount, remainingTime: z.number(), directions: z.array(z.int()).nullish() })
    .nullable(),
  deathTime: z.number(),
  destroyTime: z.number(),
  // Ticks from the snapshot's own.
  cooldown: z.number(),
  ticksToLive: z.number(),
  ticksToDecay: z.number(),
  ticksToRegeneration: z.number(),
  ticksToDowngrade: z.number(),
  timeToLand: z.number(),
  safeMode: z.number(),
  safeModeCooldown: z.number(),
  upgradeBlocked: z.number(),
});

const thing = particulars.partial().extend({ ref: z.int().min(0), kind: z.string(), x: coordinate, y: coordinate });

const snapshot = z
  .object({
    room: z.string().regex(/^[WE]\d{1,3}[NS]\d{1,3}$/),
    shard: z.string(),
    tick: z.int().min(0),
    account: z.object({
      name: z.string(),
      cpu: amount,
      bucket: z.number(),
      gcl: z.int().min(1),
      gclProgress: z.number(),
      credits: z.number(),
    }),
    terrain: z.string().regex(/^[0-3]{2500}$/),
    objects: z.array(thing),
    /** The real id of each `ref`. */
    ids: z.array(z.string()),
    memory: z.string(),
  })
  .refine(({ objects, ids }) => objects.every(({ ref }) => ref < ids.length), { path: ["ids"], error: "too few" })
  .refine(({ objects }) => objects.some(({ structureType }) => structureType === "controller"), {
    path: ["objects"],
    error: "no controller",
  });

export type Snapshot = z.infer<typeof snapshot>;
export type Thing = z.infer<typeof thing>;

/** `source` names where the snapshot came from, for the refusal. */
export function checkSchema(schema: number, source: string): void {
  if (schema <= SCHEMA) return;
  throw new UserError(`${source} has schema ${schema}, and this qm reads only ${SCHEMA}. Update Quartermaster here.`);
}

export function parseSnapshot(data: unknown, source: string): Snapshot {
  const parsed = snapshot.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new UserError(
    `${source} is no valid snapshot (${path.join(".")}: ${message}). Take it again with 'qm snapshot'.`,
  );
}
