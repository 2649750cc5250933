//! Carries out a tick's steps. A creep may follow another or swap with it; of two that want one tile, the first gets it.

use super::scene::Scene;
use crate::kernel::game::{DIRECTIONS, Direction, Pos};
use crate::kernel::world::{Handle, Intent};

pub(super) fn settle(scene: &mut Scene, intents: &[Intent]) {
    let mut steps: Vec<(Handle, Pos)> = Vec::new();
    for (creep, to) in intents.iter().filter_map(|intent| step_of(scene, intent)) {
        if scene.is_walkable(to) && steps.iter().all(|&(other, taken)| other != creep && taken != to) {
            steps.push((creep, to));
        }
    }
    while let Some(index) = steps.iter().position(|&(_, to)| is_held(scene, &steps, to)) {
        steps.remove(index);
    }
    for (creep, to) in steps {
        scene.object(creep).pos = to;
    }
    for creep in scene.objects.values_mut().filter(|object| object.creep().is_some()) {
        creep.pos = creep.pos.across_border().unwrap_or(creep.pos);
    }
}

/// Whether a creep that takes no step stands there.
fn is_held(scene: &Scene, steps: &[(Handle, Pos)], pos: Pos) -> bool {
    let stays = |handle| steps.iter().all(|&(creep, _)| creep != handle);
    scene.in_room(pos.room).any(|(handle, object)| object.pos == pos && object.creep().is_some() && stays(handle))
}

fn step_of(scene: &Scene, intent: &Intent) -> Option<(Handle, Pos)> {
    match *intent {
        Intent::Move { creep, direction } => Some((creep, beside(scene.objects.get(&creep)?.pos, direction)?)),
        // In place of the game's search, the free neighbour that is nearest.
        Intent::MoveTo { creep, to, range } => {
            let from = Some(scene.objects.get(&creep)?.pos).filter(|from| !from.reaches(to, range))?;
            let neighbours = from.tile.neighbours().map(|tile| Pos::new(from.room, tile));
            let free = neighbours.filter(|&pos| scene.is_walkable(pos) && !scene.has_creep_at(pos));
            Some((creep, free.min_by_key(|pos| pos.range(to))?))
        }
        _ => None,
    }
}

fn beside(pos: Pos, direction: Direction) -> Option<Pos> {
    let &(_, dx, dy) = DIRECTIONS.iter().find(|(listed, ..)| *listed == direction)?;
    Some(Pos::new(pos.room, pos.tile.offset(dx, dy)?))
}
