import { createRequire } from "node:module";
import { join } from "node:path";
import { engineFolder } from "../../cli/provision.ts";
import type { Constants } from "./api.ts";

/** Requires a package from the engine's installation. */
export const requireFromEngine: NodeJS.Require = createRequire(join(engineFolder(), "package.json"));

/** The game's constants, as the server defines them. */
export const C: Constants = requireFromEngine("@screeps/common/lib/constants");
