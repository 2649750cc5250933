//! Gives a source to each harvester that has none: one that was adopted, or whose record was lost.

use crate::game::Pos;
use crate::game::constants::SOURCE_ENERGY_CAPACITY;
use crate::game::formulas::work_to_drain;
use crate::logistics::Depots;
use crate::workforce::{Member, Role, Roster};
use crate::world::{Room, World};

pub(super) fn assign(world: &World, room: &Room, roster: &mut Roster, depots: &Depots) {
    let sources = || depots.producers.iter().filter(|producer| producer.reachable).map(|producer| producer.source);
    let locked = |member: &Member| member.lock.and_then(|lock| sources().find(|source| source.reaches(lock, 1)));
    let is_misplaced = |member: &Member| match locked(member) {
        Some(source) => member.post != Some(source),
        None => !sources().any(|source| Some(source) == member.post),
    };
    loop {
        let stray = roster.crew(world, room.name).find(|(_, m)| m.role == Role::Harvester && is_misplaced(m));
        let Some((creep, member)) = stray else { return };
        let is_staffed = |source: Pos| {
            let crew = roster.at_post(world, room.name, (Role::Harvester, Some(source)));
            crew.map(|creep| Role::Harvester.strength(&creep.abilities)).sum::<u32>()
                >= work_to_drain(SOURCE_ENERGY_CAPACITY)
        };
        let best = || sources().min_by_key(|&source| (is_staffed(source), creep.pos.range(source)));
        let Some(post) = locked(member).or_else(best) else { return };
        let name = creep.name.clone();
        roster.set_post(&name, Some(post));
        roster.sync(world);
    }
}
