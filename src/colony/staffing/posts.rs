//! Gives a source to each harvester that has none: one that was adopted, whose record was lost, or whose source is closed.

use crate::colony::hauling::Depots;
use crate::colony::roles::{HARVESTER, is_mustering};
use crate::kernel::game::Pos;
use crate::kernel::game::constants::SOURCE_ENERGY_CAPACITY;
use crate::kernel::game::formulas::work_to_drain;
use crate::kernel::world::{Creep, Room, World};
use crate::services::roster::{Member, Roster};

pub fn assign(world: &World, room: &Room, roster: &mut Roster, depots: &Depots) {
    let sources = || depots.producers.iter().filter(|producer| producer.reachable).map(|producer| producer.source);
    loop {
        let power = |source: Pos| {
            let crew = roster.in_slot(world, room.name, HARVESTER.at(source));
            crew.map(|creep| HARVESTER.strength(&creep.abilities)).sum::<u32>()
        };
        let is_staffed = |source: Pos| {
            power(source) >= if source.room == room.name { work_to_drain(SOURCE_ENERGY_CAPACITY) } else { 1 }
        };
        let better_post = |creep: &Creep, member: &Member| {
            let best = || sources().min_by_key(|&source| (is_staffed(source), creep.pos.range(source)));
            match (member.lock.and_then(|lock| sources().find(|source| source.reaches(lock, 1))), member.post) {
                (Some(locked), _) => Some(locked),
                // It is being boosted for another source.
                _ if is_mustering(member, depots.hub) => None,
                (_, Some(post)) if sources().any(|source| source == post) => None,
                // One that has not left its closed room may stand fast there, or the alarm may soon be over.
                (_, Some(post)) if post.room != room.name && creep.pos.room == post.room => None,
                // One whose remote source is closed waits for it, unless another lacks a harvester.
                (_, Some(post)) if post.room != room.name => best().filter(|&source| !is_staffed(source)),
                _ => best(),
            }
            .filter(|&post| member.post != Some(post))
        };
        let mut harvesters = roster.crew(world, room.name).filter(|(_, member)| member.role == HARVESTER);
        let change =
            harvesters.find_map(|(creep, member)| better_post(creep, member).map(|post| (creep.name.clone(), post)));
        drop(harvesters);
        let Some((name, post)) = change else { return };
        roster.set_post(&name, Some(post));
        roster.sync(world);
    }
}
