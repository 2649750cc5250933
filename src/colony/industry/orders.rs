//! The queue of tasks: what the operator may add to it, and how a task ends.

use super::boosts::{boosted_worker, check_further_boosts};

use super::facilities::Facilities;
use super::settings::MarketSettings;
use super::{Credits, Industry, IndustryBlocker, Inputs, Origin, Task, Work};
use crate::kernel::game::constants::LAB_BOOST_MINERAL;
use crate::kernel::game::{Part, Pos, Resource, RoomName, StructureType, Tile};
use crate::kernel::world::{Refused, World};

/// A colony's tasks: the operator's, and those that the bot adds.
const MOST_TASKS: usize = 8;

impl From<Refused> for IndustryBlocker {
    fn from(refused: Refused) -> IndustryBlocker {
        if let Refused::Game(code) = refused { IndustryBlocker::Refused { code } } else { IndustryBlocker::Queued }
    }
}

impl Industry {
    /// Takes an order of the operator's, unless the colony could never carry it out. Returns it as queued.
    pub fn order(&mut self, inputs: &Inputs, mut task: Task) -> Result<Task, IndustryBlocker> {
        if self.is_leaving(inputs.room.name) {
            return Err(IndustryBlocker::Leaving);
        }
        let (world, facilities) = (inputs.world, Facilities::read(inputs)?);
        let mut pool = facilities.operators_pool();
        match task.work {
            Work::Make => _ = facilities.chain(task.resource, task.left, &mut pool)?,
            Work::Reverse => {
                facilities.check(StructureType::Lab)?;
                task.resource.reaction_components().ok_or(IndustryBlocker::NoCompound { resource: task.resource })?;
            }
            Work::Boost => {
                let worker = boosted_worker(task.resource)?;
                facilities.labs.first().ok_or(facilities.missing(StructureType::Lab))?;
                let body = worker
                    .template
                    .best(worker.parts, inputs.room.energy_capacity())
                    .ok_or(facilities.missing(StructureType::Spawn))?;
                task.left = body.count(Part::Work) * LAB_BOOST_MINERAL;
                check_further_boosts(&facilities, body, &task.also)?;
            }
            _ => facilities.check(StructureType::Terminal)?,
        }
        match (task.work, task.left.saturating_sub(pool.get(task.resource))) {
            (Work::Buy, _) if inputs.settings.of::<MarketSettings>().credit_cap == 0 => {
                Err(IndustryBlocker::Capped { spent: Credits(0), cap: 0 })
            }
            (Work::Sell | Work::Send | Work::Reverse, amount @ 1..) => Err(facilities.lack_of(task.resource, amount)),
            _ => self.add(world, inputs.room.name, task),
        }
    }

    /// Queues goods for an ally's terminal.
    pub fn give(&mut self, world: &World, (from, to): (RoomName, RoomName), resource: Resource, amount: u32) -> bool {
        let task =
            Task { to: Some(Pos::new(to, Tile::CENTRE)), ..Task::new(Work::Send, Origin::Ally, resource, amount) };
        self.add(world, from, task).is_ok()
    }

    pub(super) fn add(&mut self, world: &World, room: RoomName, task: Task) -> Result<Task, IndustryBlocker> {
        let (colony, is_asked) = (self.colonies.entry(room), |task: &Task| task.origin == Origin::Operator);
        // Boosts are bounded by the creeps that spawns can make.
        let mut peers =
            colony.tasks.iter().filter(|other| other.origin != Origin::Creep && is_asked(other) == is_asked(&task));
        if task.origin != Origin::Creep && peers.nth(MOST_TASKS - 1).is_some() {
            return Err(IndustryBlocker::TooMany { most: MOST_TASKS });
        }
        self.last_id += 1;
        let task = Task { id: self.last_id, progressed: world.time, ..task };
        colony.tasks.push(task.clone());
        colony.tasks.sort_by_key(Task::precedence);
        colony.next_pass = 0;
        self.dirty.mark();
        Ok(task)
    }

    /// Its goods stay in the colony, and haulers take them back to the Storage.
    pub fn cancel(&mut self, id: u32) -> Option<Task> {
        let (_, colony) = self.colonies.iter_mut().find(|(_, colony)| colony.tasks.iter().any(|task| task.id == id))?;
        let task = colony.tasks.remove(colony.tasks.iter().position(|task| task.id == id)?);
        colony.next_pass = 0;
        self.dirty.mark();
        Some(task)
    }

    /// Adds what would supply the operator's orders, unless a task for it stands: a standing purchase keeps precedence.
    /// What supplied an order that no longer lacks it is dropped.
    pub(super) fn supply(&mut self, world: &World, room: RoomName, wanted: Vec<Task>) {
        let (open, tasks) = (self.purse.open.map(|deal| deal.0), &mut self.colonies.entry(room).tasks);
        let lacks = |task: &Task| match task.blocker {
            Some(IndustryBlocker::Lacks { resource, .. } | IndustryBlocker::Promised { resource, .. }) => {
                Some(resource)
            }
            _ => None,
        };
        let lacking: Vec<_> = tasks.iter().filter(|task| task.origin == Origin::Operator).filter_map(lacks).collect();
        tasks.retain(|task| task.origin != Origin::Supply || lacking.contains(&task.resource) || Some(task.id) == open);
        for task in wanted {
            let supplies =
                |other: &Task| other.resource == task.resource && matches!(other.work, Work::Buy | Work::Make);
            if !self.tasks(room).iter().any(supplies) {
                let _ = self.add(world, room, task);
            }
        }
    }

    /// Strikes off what is done, and what has made no progress for too long.
    pub(super) fn close(&mut self, world: &World, room: RoomName) {
        let (now, colony) = (world.time, self.colonies.entry(room));
        let making: Vec<_> =
            colony.tasks.iter().filter(|it| it.work == Work::Make).map(|it| (it.resource, it.progressed)).collect();
        colony.tasks.retain_mut(|task| {
            // A sale of what is being made, and an order behind another, get further as that does.
            let ahead =
                making.iter().filter(|it| it.0 == task.resource || task.blocker == Some(IndustryBlocker::Queued));
            let idle =
                ahead.map(|it| it.1).chain([task.progressed]).map(|tick| now.wrapping_sub(tick)).min().unwrap_or(0);
            if task.work == Work::Sell {
                // Its own wait begins only when the goods are made.
                task.progressed = now.wrapping_sub(idle);
            }
            let end = match &task.blocker {
                _ if task.is_done() => format!("#{} {} {} is done", task.id, task.work, task.resource),
                Some(blocker) if idle > task.patience() => format!("{task} is given up: {blocker}"),
                _ => return true,
            };
            if task.origin == Origin::Operator {
                log::info!("{room}: {end}");
            }
            colony.ended.push((now, end));
            // What it left in labs and the factory is cleared at once.
            colony.next_pass = 0;
            false
        });
    }
}
