//! What a convoy's carrier does.

use crate::colony::crew::{Activity, Turn};
use crate::colony::hauling::Stop;
use crate::colony::industry::{Books, Industry, Task};
use crate::colony::routes::Method;
use crate::kernel::game::constants::STORAGE_CAPACITY;
use crate::kernel::game::{Pos, Resource};
use crate::services::movement::{Answer, Claim, Gait, Goal, Journey};

/// A carrier sets out only with this many ticks of life to spare.
const CONVOY_MARGIN: u32 = 50;

/// `None` when it has no convoy to drive, or holds something else, and so hauls at home.
pub(super) fn drive(turn: &mut Turn, industry: &mut Industry) -> Option<Activity> {
    let (creep, home) = (turn.creep, turn.zone.name);
    let &Task { resource, left, aboard, to, .. } = industry.convoy(home)?;
    let (to, storage, held) = (to?, turn.hauling.depots().storage?, creep.cargo().get(resource));
    let is_hauling = turn.hauling.job_mut(creep.handle).is_some();
    if held > 0 && aboard > 0 && !is_hauling {
        return unload(turn, industry, to, resource);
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
        industry.record_convoy(turn.world, home, loaded, 0);
    }
    Some(Activity::Fetching)
}

fn unload(turn: &mut Turn, industry: &mut Industry, to: Pos, resource: Resource) -> Option<Activity> {
    let (world, home) = (turn.world, turn.zone.name);
    let storage = world.room(to.room)?.storage()?.handle;
    if turn.go(to, 1, Claim::Delivery) == Journey::Arrived {
        let given = turn.give(
            Stop::store(to, storage),
            resource,
            STORAGE_CAPACITY.saturating_sub(world.stock(storage).total()),
        );
        industry.record_convoy(world, home, 0, given);
        Books { ledger: turn.ledger, routes: turn.routes }.record_shipment(
            world,
            (home, to.room),
            Method::Creep,
            resource,
            given,
        );
    }
    Some(Activity::Delivering)
}
