import { InvalidArgumentError } from "commander";

/** A commander parser for a whole number from `min` to `max`. */
export function integer(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
    return value;
  };
}

/** A commander parser for a room name in any letter case. */
export function roomName(text: string): string {
  const name = text.trim().toUpperCase();
  if (!/^[WE]\d{1,3}[NS]\d{1,3}$/.test(name)) throw new InvalidArgumentError("Give a room name such as W7N3.");
  return name;
}

/** A commander parser for a tile written as `X,Y`. */
export function tile(text: string): { x: number; y: number } {
  const match = /^\s*([0-4]?\d)\s*,\s*([0-4]?\d)\s*$/.exec(text);
  if (!match) throw new InvalidArgumentError("Give a tile as X,Y with both from 0 to 49, such as 25,25.");
  return { x: Number(match[1]), y: Number(match[2]) };
}

/** A commander parser for a regular expression, which ignores letter case. */
export function pattern(text: string): RegExp {
  try {
    return new RegExp(text, "i");
  } catch {
    throw new InvalidArgumentError("Give a regular expression, with a backslash before each literal bracket.");
  }
}

export interface Address {
  host: string;
  port: number;
}

/** A commander parser for HOST:PORT. A port alone means this machine's loopback. */
export function address(text: string): Address {
  const [, host = "127.0.0.1", port] = /^(?:([\w.-]+|\[[\da-f:]+\]):)?(\d+)$/i.exec(text.trim()) ?? [];
  if (Number(port) >= 1 && Number(port) <= 65_535) return { host: host.replace(/^\[|\]$/g, ""), port: Number(port) };
  throw new InvalidArgumentError("Give HOST:PORT, such as 127.0.0.1:2003, or a port alone.");
}
