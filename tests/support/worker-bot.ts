/** A few lines of JavaScript that keep the engine busy: workers harvest, fill, build and upgrade. */
export const WORKER_BOT = `
module.exports.loop = () => {
  for (const spawn of Object.values(Game.spawns)) spawn.spawnCreep([WORK, CARRY, MOVE, MOVE], spawn.name + Game.time);
  Object.values(Game.creeps).forEach((creep, number) => {
    const { memory, store } = creep;
    const home = Game.rooms[(memory.home ??= creep.room.name)];
    if (store.energy === 0) memory.full = false;
    if (store.getFreeCapacity() === 0) memory.full = true;
    const act = (action, target, ...rest) => {
      if (creep[action](target, ...rest) === ERR_NOT_IN_RANGE) creep.moveTo(target, { reusePath: 20 });
    };
    const sources = home.find(FIND_SOURCES);
    const [spawn] = home.find(FIND_MY_SPAWNS);
    const [site] = home.find(FIND_MY_CONSTRUCTION_SITES);
    if (!memory.full) act("harvest", sources[number % sources.length]);
    else if (number % 3 === 1 && site) act("build", site);
    else if (number % 3 === 2 && spawn?.store.energy < 300) act("transfer", spawn, RESOURCE_ENERGY);
    else act("upgradeController", home.controller);
  });
};`;
