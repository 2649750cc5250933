/** The account's power creeps. */
import { put, putList, putText } from "./answer.ts";
import { handleOf, objectOf } from "./handles.ts";

/** Old private servers have none. */
export function powerCreeps(): PowerCreep[] {
  return Object.values(Game.powerCreeps ?? {});
}

/** Numbered as `src/host/answer.rs` reads it. */
function whereabouts({ room, shard, deleteTime, spawnCooldownTime }: PowerCreep): number {
  return [room, shard, deleteTime, spawnCooldownTime, true].findIndex(Boolean);
}

export function putPowerAccount(): void {
  const all = powerCreeps();
  put(
    Math.max(
      0,
      all.reduce((free, { level }) => free - level - 1, Game.gpl?.level ?? 0),
    ),
  );
  putList(all, (creep) => {
    putText(creep.name);
    put(creep.level);
    put(whereabouts(creep));
    put(creep.room ? handleOf(creep.id) : 0);
    putList(Object.entries(creep.powers), ([power, { level, cooldown }]) => {
      put(Number(power));
      put(level);
      put(cooldown ?? 0);
    });
  });
}

/** The power that helps a structure, a source or a mineral. No kind of object has two. */
export function helpingEffect({ effects }: { effects?: RoomObjectEffect[] }): PowerEffect | undefined {
  const harms = (effect: number) =>
    effect === PWR_DISRUPT_SPAWN ||
    effect === PWR_DISRUPT_TOWER ||
    effect === PWR_DISRUPT_SOURCE ||
    effect === PWR_DISRUPT_TERMINAL;
  return effects?.find((it): it is PowerEffect => "level" in it && it.ticksRemaining > 0 && !harms(it.effect));
}

type Deed = "create" | "upgrade" | "spawn" | "renew" | "enable" | "use";

export function orderPowerCreep(name: string, deed: Deed, power: PowerConstant, handle: number): number {
  if (deed === "create") return PowerCreep.create(name, POWER_CLASS.OPERATOR);
  const [creep, target] = [Game.powerCreeps[name], objectOf<never>(handle) as never];
  if (!creep) return ERR_NOT_FOUND;
  switch (deed) {
    case "upgrade":
      return creep.upgrade(power);
    case "spawn":
      return creep.spawn(target);
    case "renew":
      return creep.renew(target);
    case "enable":
      return creep.enableRoom(target);
    case "use":
      return creep.usePower(power, target);
  }
}
