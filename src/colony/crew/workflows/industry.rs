//! The creeps' part in industry: mining the mineral, driving a convoy, and going to be boosted.

use super::abroad::shelter;
use crate::colony::crew::{Activity, Turn};
use crate::colony::economy::Cause;
use crate::colony::hauling::Stop;
use crate::colony::industry::{Books, Task};
use crate::colony::routes::Method;
use crate::kernel::game::constants::{CONTAINER_CAPACITY, HARVEST_MINERAL_POWER, STORAGE_CAPACITY};
use crate::kernel::game::{Pos, Resource, StructureType};
use crate::kernel::world::{Action, Intent, Property};
use crate::services::movement::{Answer, Claim, Gait, Goal, Journey};

/// A carrier sets out only with this many ticks of life to spare.
const CONVOY_MARGIN: u32 = 50;

/// It has no CARRY, so what it harvests falls into the container that it stands on.
pub fn dig(turn: &mut Turn) -> Activity {
    let mining = turn.industry.colony(turn.zone.name).and_then(|colony| colony.mining.as_ref());
    let Some(&Ok(spot)) = mining else { return Activity::Idle };
    if turn.go(spot, 0, Claim::Normal) != Journey::Arrived {
        return Activity::Walking;
    }
    if extract(turn, spot).is_some() { Activity::Working } else { Activity::Waiting }
}

fn extract(turn: &mut Turn, spot: Pos) -> Option<()> {
    let (world, mineral) = (turn.world, turn.zone.mineral()?);
    turn.zone
        .mine(StructureType::Extractor)
        .find(|extractor| world.property(extractor.handle, Property::Cooldown) == 0)?;
    let amount =
        (turn.creep.abilities.work() * HARVEST_MINERAL_POWER).min(world.property(mineral.handle, Property::Amount));
    let container = turn.zone.structure_at(StructureType::Container, spot.tile)?;
    (amount > 0 && world.stock(container.handle).total() + amount <= CONTAINER_CAPACITY).then_some(())?;
    world.act(Intent::Do { actor: turn.creep.handle, action: Action::Harvest, target: mineral.handle }).ok()?;
    turn.ledger.post(turn.zone.name, Cause::Minerals, mineral.resource?, amount as i32);
    Some(())
}

/// `None` when it has no convoy to drive, or holds something else, and so hauls at home.
pub fn convoy(turn: &mut Turn) -> Option<Activity> {
    let (creep, home) = (turn.creep, turn.zone.name);
    let &Task { resource, left, aboard, to, .. } = turn.industry.convoy(home)?;
    let (to, storage, held) = (to?, turn.hauling.depots().storage?, creep.cargo().get(resource));
    let is_hauling = turn.hauling.job_mut(creep.handle).is_some();
    if held > 0 && aboard > 0 && !is_hauling {
        return unload(turn, to, resource);
    }
    if creep.cargo().total() > 0 || left == 0 {
        return None;
    }
    let walk = turn.movement.paths.ticks(turn.world, storage.pos, Goal::new(to, 1), Gait::Even);
    let Answer::Found(ticks) = walk else { return None };
    if creep.life_left(turn.world.time) < ticks + creep.pos.range(storage.pos) + CONVOY_MARGIN {
        return None;
    }
    turn.hauling.release(creep.handle);
    if turn.go(storage.pos, 1, Claim::Normal) == Journey::Arrived {
        let spare = if resource == Resource::Energy { turn.hauling.spare_at(turn.world, storage) } else { left };
        let loaded = turn.take(storage, resource, left.min(spare));
        turn.industry.record_convoy(home, turn.world.time, loaded, 0);
    }
    Some(Activity::Fetching)
}

fn unload(turn: &mut Turn, to: Pos, resource: Resource) -> Option<Activity> {
    let (world, home) = (turn.world, turn.zone.name);
    let storage = world.room(to.room)?.storage()?.handle;
    if turn.go(to, 1, Claim::Delivery) == Journey::Arrived {
        let given = turn.give(
            Stop::store(to, storage),
            resource,
            STORAGE_CAPACITY.saturating_sub(world.stock(storage).total()),
        );
        turn.industry.record_convoy(home, world.time, 0, given);
        Books { ledger: turn.ledger, network: turn.network }.record_shipment(
            world,
            (home, to.room),
            Method::Creep,
            resource,
            given,
        );
    }
    Some(Activity::Delivering)
}

/// `None` for any creep but a boosted worker that is yet to be handed over.
pub fn muster(turn: &mut Turn) -> Option<Activity> {
    turn.member.is_mustering(turn.hauling.depots().hub).then_some(())?;
    let Some(goal) = turn.errand else { return Some(shelter(turn)) };
    Some(if turn.go(goal.pos, goal.range, Claim::Normal) == Journey::Going {
        Activity::Walking
    } else {
        Activity::Waiting
    })
}
