//! Convoys: a carrier takes goods on foot to a colony that has no terminal, or over one leg of the way there.
//! Industry holds the goods for one and saves its progress, with its other orders.

mod carrier;
#[cfg(test)]
mod tests;

use crate::colony::bodies;
use crate::colony::crew::{Activity, Turn};
use crate::colony::industry::{Industry, Task, Work};
use crate::colony::roles::CARRIER;
use crate::kernel::feature::{Context, Feature, Hooks, Outcome, Text, say};
use crate::kernel::game::constants::CARRY_CAPACITY;
use crate::kernel::game::{PerRoom, RoomName};
use crate::kernel::memory::Stored;
use crate::kernel::world::{Room, World};
use crate::missions::mission::as_reason;
use crate::missions::{Crew, Liaison, Lifecycle, Mission, MissionKind};
use crate::services::roster::{Employer, SpawnRequest};

const CONVOY: Employer = Employer { takes: |slot, _| slot.role == CARRIER, ..Employer::new("convoy", &[]) };
const MOST_CARRY: u32 = 25;

/// Each colony's convoys as of this tick. Its carrier works on the first.
#[derive(Default)]
pub struct Convoys(PerRoom<Vec<Task>>);

impl Feature for Convoys {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }

    fn forget_lost(&mut self, world: &World) {
        self.0.retain(|room, _| world.is_colony(room));
    }
}

impl Convoys {
    fn of(&self, home: RoomName) -> &[Task] {
        self.0.get(home).map_or(&[], Vec::as_slice)
    }
}

impl MissionKind for Convoys {
    fn employer(&self) -> &'static Employer {
        &CONVOY
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let missions = self.of(home).iter().enumerate().filter_map(|(place, task)| {
            let (lifecycle, crew) = match (place, task.aboard) {
                (0, 0) => (Lifecycle::Preparing, vec![CARRIER.at(None)]),
                (0, _) => (Lifecycle::Active, vec![CARRIER.at(None)]),
                _ => (Lifecycle::Paused, Vec::new()),
            };
            let blocker = as_reason(&task.blocker).filter(|_| lifecycle == Lifecycle::Preparing);
            let deadline = Some(task.progressed + task.patience());
            Some(Mission {
                lifecycle,
                deadline,
                blocker,
                ..Mission::new(&CONVOY, home, &task.id, task.to?, Crew::Slots(crew))
            })
        });
        missions.collect()
    }

    fn cancel(&mut self, cx: &mut Context, home: RoomName, id: &str, out: &mut Text) -> Outcome {
        for task in self.0.entry(home).extract_if(.., |task| Mission::id(&CONVOY, home, &task.id) == id) {
            cx.get_mut::<Industry>().cancel(task.id);
        }
        say!(out, "Its goods go back to the Storage. Balancing plans another while a target calls for one.");
        Ok(())
    }

    fn liaise(&mut self, colony: &mut Liaison) {
        let tasks = colony.industry.tasks(colony.room.name).iter().filter(|task| task.work == Work::Convoy);
        *self.0.entry(colony.room.name) = tasks.cloned().collect();
    }

    fn staffing(&self, _: &World, home: &Room) -> Vec<SpawnRequest> {
        let parts =
            self.of(home.name).first().filter(|task| task.left > 0).map(|task| task.left.div_ceil(CARRY_CAPACITY));
        Vec::from_iter(parts.map(|parts| SpawnRequest::optional(CARRIER, bodies::hauler(false), parts.min(MOST_CARRY))))
    }

    fn work(&mut self, turn: &mut Turn, industry: &mut Industry) -> Option<Activity> {
        carrier::drive(turn, industry)
    }
}
