// The community's map format: a list of rooms, each with its terrain and its objects as a server's database has them.
import { z } from "zod";

/** The game ends at 127, and each room needs a neighbour beyond it. */
const ROOM_NAME = /^[WE]([1-9]?\d|1[01]\d|12[0-6])[NS]([1-9]?\d|1[01]\d|12[0-6])$/;
const OPEN = ["normal", "novice", "respawn"];
const CLOSED = ["out of borders", "out of bounds", "closed"];

const NAME_RULE = "must be a room name such as W7N3, with numbers up to 126";
const TILE_RULE = "must be a whole number from 0 to 49";
const TYPE_RULE = "must be one word, such as source";
const DENSITY_RULE = "must be 1, 2, 3 or 4";
const MINERAL_RULE = "must be a mineral such as H";
const TERRAIN_RULE = "must be 2,500 digits from 0 to 3";

const roomName = z.string(NAME_RULE).trim().toUpperCase().regex(ROOM_NAME, NAME_RULE);
const coordinate = z.int(TILE_RULE).min(0, TILE_RULE).max(49, TILE_RULE);
const tile = { x: coordinate, y: coordinate };
const timestamp = z.number("must be a time in milliseconds").nullish();
const status = z.enum([...OPEN, ...CLOSED], 'must be "normal" or "out of borders"');

const KINDS = [
  z.object({ type: z.literal(["source", "controller", "keeperLair", "extractor"]), ...tile }),
  z.object({
    type: z.literal("mineral"),
    ...tile,
    mineralType: z
      .string(MINERAL_RULE)
      .trim()
      .toUpperCase()
      .regex(/^[A-Z]$/, MINERAL_RULE),
    density: z.literal([1, 2, 3, 4], DENSITY_RULE).nullish(),
  }),
  z.object({
    type: z.literal("deposit"),
    ...tile,
    depositType: z.enum(["silicon", "metal", "biomass", "mist"], "must be silicon, metal, biomass or mist"),
  }),
  z.object({
    type: z.literal("constructedWall"),
    ...tile,
    hits: z.number("must be a number").nullish(),
    decayTime: z.unknown().optional(),
  }),
  z.object({
    type: z.literal("portal"),
    ...tile,
    // One that leads to another shard names no tile.
    destination: z.object({ room: roomName, x: coordinate.optional(), y: coordinate.optional() }, "must name a room"),
  }),
  z.object({ type: z.literal("other"), name: z.string() }),
] as const;
const KNOWN_TYPES = KINDS.flatMap((kind) => [...kind.shape.type.values]).filter((type) => type !== "other");

/** Whatever is not part of the landscape, such as a creep or a player's spawn, is only counted. */
const object = z
  .looseObject(
    {
      type: z
        .string(TYPE_RULE)
        .trim()
        .regex(/^\w{1,40}$/, TYPE_RULE),
    },
    "must be an object with a type",
  )
  .transform((fields): unknown => {
    const type = KNOWN_TYPES.find((known) => known.toLowerCase() === fields.type.toLowerCase());
    return type ? { ...fields, type } : { type: "other", name: fields.type };
  })
  .pipe(z.discriminatedUnion("type", KINDS));

export const roomShape = z.object(
  {
    room: roomName,
    terrain: z.string(TERRAIN_RULE).regex(/^[0-3]{2500}$/, TERRAIN_RULE),
    objects: z
      .array(object, "must be a list")
      .nullish()
      .transform((objects) => objects ?? []),
    status: status.nullish().transform((word) => (word && CLOSED.includes(word) ? "out of borders" : "normal")),
    bus: z.boolean("must be true or false").nullish(),
    depositType: z.string("must be a word").nullish(),
    novice: timestamp,
    respawnArea: timestamp,
    openTime: timestamp,
  },
  "must be an object with a room and its terrain",
);

export type MapObject = z.infer<(typeof KINDS)[number]>;
export type MapRoom = z.infer<typeof roomShape>;
