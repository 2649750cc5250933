export const COLOUR = {
  plain: "#2a2e35",
  swamp: "#28382a",
  wall: "#101216",
  wallEdge: "#3b414b",
  road: "#575e69",
  shell: "#171a1f",
  steel: "#aab3c0",
  own: "#8fd694",
  foreign: "#ff5d5d",
  energy: "#ffdf5e",
  cargo: "#f2f4f8",
  power: "#f4384f",
  blue: "#62b0ff",
  violet: "#c49bff",
  orange: "#ff9f55",
  muted: "#8b95a5",
  grid: "#262b33",
} as const;

const ROLE_COLOURS = new Map<string, string>([
  ["harvester", COLOUR.orange],
  ["hauler", COLOUR.blue],
  ["upgrader", COLOUR.violet],
  ["builder", "#5fdc9a"],
  ["repairer", "#ff8fc7"],
]);

const SPARE_COLOURS = ["#4fe0e0", "#c6e060", "#e8d9c0", "#7f86ff", "#c98a5e", "#e066ff", "#2fa98c", "#b8d8ff"];

/** The colour of a role. A role that is new to the page takes the next spare one. */
export function roleColour(role: string): string {
  const colour = ROLE_COLOURS.get(role) ?? SPARE_COLOURS[ROLE_COLOURS.size % SPARE_COLOURS.length]!;
  ROLE_COLOURS.set(role, colour);
  return colour;
}

/** For the lines of a chart whose names mean nothing to the page. */
export function seriesColour(index: number): string {
  return SPARE_COLOURS[index % SPARE_COLOURS.length]!;
}
