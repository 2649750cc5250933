import { installDebug } from "./debug.ts";

export { runTick as loop } from "./loader.ts";

installDebug();
