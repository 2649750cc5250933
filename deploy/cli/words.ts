// The bot's figures in a player's words. The pages use this file too, so it may use neither Node nor the DOM.

/** By `governor.posture`. */
export const BUCKET_STATES: readonly string[] = ["healthy", "refilling", "nearly empty"];

/** What the bot does about its CPU, by `governor.tier`. */
export const CPU_STATES: readonly string[] = [
  "There is CPU to spare.",
  "There is enough CPU.",
  "CPU is short, so the bot does little but keep its colonies alive.",
  "CPU is very short, so the bot only keeps its colonies alive.",
];

const OPTIONAL_WORK = new Map([
  ["logistics", "tuning of hauling"],
  ["infrastructure", "base planning"],
  ["intelligence", "rating of rooms"],
  ["mineralDevelopment", "mineral mining"],
  ["remoteDevelopment", "work on remotes"],
]);

/** A class of `launch.classes`. */
export function optionalWork(name: string): string {
  return OPTIONAL_WORK.get(name) ?? words(name);
}

/** `constructedWall` as `constructed wall`. */
export function words(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function number(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** `1 creep`, `2 creeps`. */
export function counted(count: number, thing: string): string {
  return `${number(count)} ${thing}${count === 1 ? "" : "s"}`;
}
