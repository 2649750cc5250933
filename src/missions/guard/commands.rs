use super::Guards;
use super::zone::{Call, Task, Zone};
use crate::kernel::feature::{Addendum, Text, say};

fn tell_zone(zone: &Zone, out: &mut Text) {
    say!(out, "guarded\t{}, with {} remote rooms", zone.standing, zone.remotes.len());
    for Call { room, task, blocker, .. } in &zone.calls {
        match blocker {
            Some(blocker) => say!(out, "{room}\tno guard goes: {blocker}"),
            None if matches!(task, Task::Picket(_)) => say!(out, "{room}\tguards wait for foes who have stepped out"),
            None if *task == Task::Core => say!(out, "{room}\tits invader core is a task for defenders"),
            None => say!(out, "{room}\tguards are sent against its foes"),
        }
    }
    zone.alerts.iter().for_each(|room| say!(out, "{room}\tnext to our rooms: a player's armed creeps were seen there"));
}

pub(super) const ZONE: Addendum = Addendum {
    to: "defense",
    tell: |cx, room, out| cx.get::<Guards>().zones.get(room.name).into_iter().for_each(|zone| tell_zone(zone, out)),
};
