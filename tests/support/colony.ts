export { stageColony, type StagedOptions } from "../../deploy/plan/colony.ts";
