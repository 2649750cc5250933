import { installDebug } from "./debug.ts";

export { runTick as loop } from "./loader.ts";
// For `qm plan`, which runs the module outside the game.
export { default as createGlue } from "quartermaster:glue";

installDebug();
