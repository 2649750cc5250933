/** The bytes before a module's first section. */
const PREAMBLE = 8;
const NAME = Buffer.from("\x04name");

/** Takes the custom section "name" out of a module. Put back at its end, it gives stack traces their names. */
export function splitNames(module: Buffer): { wasm: Buffer<ArrayBuffer>; names: Buffer } {
  const [kept, names]: Buffer[][] = [[module.subarray(0, PREAMBLE)], []];
  for (let start = PREAMBLE; start < module.length;) {
    let [at, size] = [start + 1, 0];
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) size |= ((byte = module[at++]) & 0x7f) << shift;
    const isNames = module[start] === 0 && NAME.equals(module.subarray(at, at + NAME.length));
    (isNames ? names : kept).push(module.subarray(start, at + size));
    start = at + size;
  }
  return { wasm: Buffer.concat(kept), names: Buffer.concat(names) };
}
