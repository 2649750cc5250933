//! A boosted creep spends its last ticks walking to a lab, which drops half of its compounds for haulers to fetch.
//!
//! That stops the lab's own reactions for long, so only the two that feed the others do it.

use super::facilities::{Facilities, Store};
use super::pass::Pass;
use super::task::{Origin, Task, Work};
use super::{Industry, IndustryBlocker, IndustrySettings};
use crate::colony::economy::Cause;
use crate::kernel::game::constants::{CREEP_LIFE_TIME, LAB_UNBOOST_MINERAL, MOVE_COST_ROAD};
use crate::kernel::game::{Pos, Stock, StructureType};
use crate::kernel::settings::{Authority, Settings};
use crate::kernel::world::{Creep, Intent, Property, World};
use crate::services::value::{Sum, Value};

/// A creep is looked at from this much life, which is two reviews' worth.
const LAST_TICKS: u32 = 240;
/// For traffic, and for the ticks between two passes.
const SPARE_TICKS: u32 = 25;

fn returns(world: &World, creep: &Creep) -> Stock {
    let mut all = Stock::default();
    world
        .host()
        .body(creep.handle)
        .iter()
        .filter(|part| part.boost.is_some())
        .for_each(|part| all.add(part.boost, LAB_UNBOOST_MINERAL));
    all
}

fn walk(creep: &Creep, lab: Pos) -> u32 {
    creep.pos.range(lab) * creep.abilities.parts.pace(MOVE_COST_ROAD, true) * 3 / 2 + SPARE_TICKS
}

impl Industry {
    /// Sends a soldier whose work is done to a lab at once. A young one goes straight to a spawn, since recycling gives
    /// back compounds by the life that is left.
    pub fn unboost_veteran(&mut self, world: &World, creep: &Creep, settings: &Settings) -> Option<()> {
        let (room, settings) = (world.room(creep.pos.room)?, settings.of::<IndustrySettings>());
        let is_due = settings.unboost
            && settings.authority == Authority::Autonomous
            && creep.life_left(world.time) < CREEP_LIFE_TIME / 2;
        let lab = room.mine(StructureType::Lab).next().filter(|_| is_due).map(|lab| room.pos(lab.tile))?;
        let (compound, units) = returns(world, creep).iter().next()?;
        let task = Task::new(Work::Unboost, Origin::Creep, compound, units);
        self.add(world, room.name, Task { creep: creep.name.clone(), lab: Some(lab), ..task }).ok().map(drop)
    }
}

impl Facilities<'_> {
    fn unboosting_lab(&self) -> Option<&Store> {
        self.labs.iter().take(2).find(|lab| self.inputs.world.property(lab.handle, Property::Cooldown) == 0)
    }

    /// For the next creep whose compounds are worth more than the work that it would miss.
    pub fn plan_unboost(&self, tasks: &[Task], value: &Value) -> Option<Task> {
        let (world, room) = (self.inputs.world, self.inputs.room.name);
        if !self.inputs.settings.of::<IndustrySettings>().unboost || self.labs.is_empty() {
            return None;
        }
        self.inputs.roster.crew(world, room).find_map(|(creep, _)| {
            let life =
                Some(creep.life_left(world.time)).filter(|&life| life <= LAST_TICKS && creep.pos.room == room)?;
            let returns = returns(world, creep);
            let (compound, units) =
                returns.iter().next().filter(|_| tasks.iter().all(|task| task.creep != creep.name))?;
            let ticks = walk(creep, self.unboosting_lab()?.pos);
            let worth = returns.iter().map(|(it, units)| value.price(world, it) * units as f32).sum();
            let sum = Sum::of("compounds", worth).minus("work", (ticks * creep.abilities.work()) as f32);
            let is_worth_it = life + SPARE_TICKS > ticks && value.less_intents(sum, ticks as f32).pays();
            is_worth_it
                .then(|| Task { creep: creep.name.clone(), ..Task::new(Work::Unboost, Origin::Creep, compound, units) })
        })
    }
}

impl Pass<'_, '_> {
    pub(super) fn unboost(&mut self, task: &mut Task) -> Result<(), IndustryBlocker> {
        let (world, room) = (self.facilities.inputs.world, self.facilities.inputs.room);
        // With strangers about it may be needed to its last tick.
        let is_free =
            |creep: &&Creep| creep.name == task.creep && creep.pos.room == room.name && room.foreign_creep_count() == 0;
        if let Some((creep, lab)) = world.creeps().iter().find(is_free).zip(self.facilities.unboosting_lab().cloned()) {
            let ticks = creep.life_left(world.time).saturating_sub(walk(creep, lab.pos));
            if ticks > 0 && task.lab.is_none() {
                return Err(IndustryBlocker::Alive { ticks });
            }
            task.lab = Some(lab.pos);
            if !creep.pos.reaches(lab.pos, 1) {
                self.rest = self.rest.min(creep.pos.range(lab.pos));
                return Err(IndustryBlocker::Walking);
            }
            world.act(Intent::Unboost { lab: lab.handle, creep: creep.handle })?;
            returns(world, creep)
                .iter()
                .for_each(|(compound, units)| self.post(Cause::Industry, compound, units as i32));
        }
        task.left = 0;
        task.creep.clear();
        Ok(())
    }
}
