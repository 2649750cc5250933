import type { Plan, Plot } from "./planner.ts";

export interface Planned {
  plot: Plot;
  plan: Plan;
}

export function verdict({ whole, slots }: Plan): string {
  if (slots.length === 0) return "no base fits";
  return whole ? "a whole RCL8 base" : "an incomplete base";
}

export function headline({ plot, plan }: Planned): string {
  return `${plot.room}: ${verdict(plan)}${plan.slots.length > 0 ? `, score ${Math.round(plan.score.total)}` : ""}`;
}

/** What there is to say of one plan below its headline, a line each. */
export function details({ plot, plan }: Planned): string[] {
  const flaws = plan.flaws.map(({ text }) => `${text[0].toUpperCase()}${text.slice(1)}.`);
  const storage = plan.slots.find(({ type }) => type === "storage");
  if (!storage) return flaws;
  const [logistics, completeness, compactness] = [
    plan.score.logistics,
    plan.score.completeness,
    plan.score.compactness,
  ].map(Math.round);
  const stands = plot.objects.some(({ type, user }) => type === "spawn" && user === plot.user);
  const label = stands ? "First spawn" : "Best tile for a first spawn";
  const spawn = plan.firstSpawn ? `${label}: ${plan.firstSpawn.x},${plan.firstSpawn.y}. ` : "";
  return [
    `Out of 100: ${logistics} for short hauls, ${completeness} for fitting every structure, ${compactness} for being compact.`,
    `${spawn}Storage: ${storage.x},${storage.y}. Perimeter: ${plan.perimeter.length} ramparts.`,
    `Towers deal at least ${plan.firepower} damage a tick along it. Further ramparts, over what can be shot from outside: ${plan.cover.length}.`,
    ...(plan.cleared.length > 0 ? [`Old walls that are in the way and will be removed: ${plan.cleared.length}.`] : []),
    ...flaws,
  ];
}
