import { gzipSync, strFromU8, strToU8 } from "fflate";

const DIGITS = strToU8("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", true);

/** Without padding. The isolate has no `btoa`. */
function base64(bytes: Uint8Array): string {
  const digits = new Uint8Array(Math.ceil((bytes.length * 4) / 3));
  for (let at = 0; at < digits.length; at++) {
    const byte = (at * 6) >>> 3;
    const pair = ((bytes[byte] as number) << 8) | (bytes[byte + 1] ?? 0);
    digits[at] = DIGITS[(pair >>> (10 - ((at * 6) & 7))) & 63] as number;
  }
  return strFromU8(digits, true);
}

/** ASCII text as a gzip member in base64. */
export function compress(text: string): string {
  return base64(gzipSync(strToU8(text, true), { level: 3, mtime: 0 }));
}
