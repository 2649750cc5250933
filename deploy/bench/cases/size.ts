import { WASM_MODULE } from "../../build/bundle.ts";
import { CODE_LIMIT, codeSize } from "../../live/code.ts";
import type { Case } from "../case.ts";

const WASM_BUDGET = 2 * 1024 * 1024;

export default {
  about: "the modules that are uploaded",
  run({ modules }) {
    const bytes = (module: (typeof modules)[string]) =>
      typeof module === "string" ? Buffer.byteLength(module) : Buffer.byteLength(module.binary, "base64");
    return [
      { key: "wasm", label: "Wasm", value: bytes(modules[WASM_MODULE]), unit: "bytes", budget: WASM_BUDGET },
      { key: "main", label: "main.js", value: bytes(modules.main), unit: "bytes" },
      { key: "upload", label: "Upload", value: codeSize(modules), unit: "characters", budget: CODE_LIMIT },
    ];
  },
} satisfies Case;
