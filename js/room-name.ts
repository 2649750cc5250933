/** The name of the room in the high half of a packed position. */
export function roomNameOf(packedRoom: number): string {
  if (packedRoom === 0) return "sim";
  const x = (packedRoom >>> 8) - 128;
  const y = (packedRoom & 0xff) - 128;
  return (x < 0 ? `W${-x - 1}` : `E${x}`) + (y < 0 ? `N${-y - 1}` : `S${y}`);
}
