import type { Modules } from "../build/modules.ts";

/**
 * Runs JavaScript before a bot's `main`. `Game` is new each tick, so the prelude is given:
 * `beforeLoop(fn)` and `afterLoop(fn)` to run something in every tick, and `burn(cpu)` to use up CPU.
 */
export function withPrelude(modules: Modules, prelude: string): Modules {
  const main = `
    const hooks = { before: [], after: [] };
    const beforeLoop = (hook) => hooks.before.push(hook);
    const afterLoop = (hook) => hooks.after.push(hook);
    const burn = (cpu) => { for (const end = Game.cpu.getUsed() + cpu; Game.cpu.getUsed() < end; ); };
    {
      ${prelude}
    }
    const bot = require("bot-main");
    module.exports.loop = () => {
      for (const hook of hooks.before) hook();
      bot.loop?.();
      for (const hook of hooks.after) hook();
    };`;
  return { ...modules, "bot-main": modules.main ?? "", main };
}
