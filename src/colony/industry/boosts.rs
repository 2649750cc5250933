//! Boosted workers. Until it is handed over, one has its maker's Storage as its post, so that no demand counts it.

use super::chain::{Chain, Step};
use super::pass::Pass;
use super::{Industry, IndustryBlocker, Origin, Task, Work};
use crate::colony::economy::Cause;
use crate::colony::hauling::Hauling;
use crate::kernel::game::constants::{Boost, LAB_BOOST_ENERGY, LAB_BOOST_MINERAL};
use crate::kernel::game::{Pos, Resource, RoomName, StructureType};
use crate::kernel::world::{Action, Creep, Intent, World};
use crate::services::movement::Goal;
use crate::services::roster::{BodyTemplate, Role, Roster, SpawnRequest};

/// A builder is handed over this near its new colony's hub.
const ARRIVAL_RANGE: u32 = 5;
/// Ticks allowed for each tile of range between a worker and its source, since a way leads round.
const CAUTIOUS_PACE: u32 = 2;

/// The worker that a compound is for. Three boosted WORK parts drain a source with time to spare.
pub fn boosted_worker(compound: Resource) -> Result<SpawnRequest, IndustryBlocker> {
    match compound.boost() {
        Some(Boost::Harvest(_)) => {
            Ok(SpawnRequest::optional(Role::Harvester, BodyTemplate::Miner { carries: true }, 3))
        }
        Some(Boost::BuildAndRepair(_)) => Ok(SpawnRequest::optional(Role::Builder, BodyTemplate::Worker, 10)),
        _ => Err(IndustryBlocker::NoBoost { resource: compound }),
    }
}

fn creep_of<'w>(world: &'w World, task: &Task) -> Option<&'w Creep> {
    world.creeps().iter().find(|creep| creep.name == task.creep)
}

/// Where a boosted worker is handed over: beside its source's spot, or near the hub.
fn meeting_place(logistics: &Hauling, to: Pos) -> Option<Goal> {
    let depots = logistics.colony(to.room)?.depots();
    let at_source = depots.producer_of(to).map(|producer| Goal::new(producer.spot, 1));
    at_source.or(depots.hub.map(|hub| Goal::new(hub, ARRIVAL_RANGE)))
}

impl Pass<'_, '_> {
    pub(super) fn boost(&mut self, task: &mut Task) -> Result<(), IndustryBlocker> {
        let (inputs, role) = (self.facilities.inputs, boosted_worker(task.resource)?.role);
        let (world, post) = (inputs.world, Some(self.facilities.storage.pos));
        if task.creep.is_empty() {
            let mut born = inputs.roster.at_post(world, inputs.room.name, (role, post));
            let is_plain = |creep: &&Creep| world.host().body(creep.handle).iter().all(|part| part.boost.is_none());
            task.creep = born.find(is_plain).map(|creep| creep.name.clone()).unwrap_or_default();
        }
        let creep = creep_of(world, task);
        if creep.is_none() {
            // One that died unboosted is made again.
            task.creep.clear();
        }
        match creep {
            _ if task.left > 0 => self.prepare(task, creep),
            Some(_) => Err(IndustryBlocker::Walking),
            None => Ok(()),
        }
    }

    fn prepare(&mut self, task: &mut Task, creep: Option<&Creep>) -> Result<(), IndustryBlocker> {
        let (world, resource) = (self.facilities.inputs.world, task.resource);
        if let Some(creep) = creep {
            task.left = creep.abilities.work().max(1) * LAB_BOOST_MINERAL;
        }
        let lack = task.left - self.pool.take(resource, task.left);
        if lack > 0 {
            return Err(self.procure(task, lack));
        }
        // An earlier reaction gives up its last lab: a worker must not wait out its life.
        let lab = self.facilities.labs.last().cloned().ok_or(self.facilities.missing(StructureType::Lab))?;
        self.labs.retain(|other| other.pos != lab.pos);
        let energy = task.left / LAB_BOOST_MINERAL * LAB_BOOST_ENERGY;
        self.facilities.bring(&lab, Resource::Energy, energy.saturating_sub(lab.stock.energy()));
        if self.facilities.stock_lab(&lab, resource, task.left) < task.left || lab.stock.energy() < energy {
            return Err(self.facilities.unready(StructureType::Lab));
        }
        let creep = creep.ok_or(IndustryBlocker::Spawning)?;
        if creep.spawning || !creep.pos.reaches(lab.pos, 1) {
            self.rest = if creep.spawning { self.rest } else { self.rest.min(creep.pos.range(lab.pos)) };
            return Err(IndustryBlocker::Walking);
        }
        world.act(Intent::Do { actor: lab.handle, action: Action::Boost, target: creep.handle })?;
        self.post(Cause::Industry, resource, -(task.left as i32));
        self.post(Cause::Industry, Resource::Energy, -(energy as i32));
        task.advance(world.time, task.left);
        Ok(())
    }

    /// The colony's own recipe comes first when its inputs are there.
    fn procure(&mut self, task: &Task, lack: u32) -> IndustryBlocker {
        let recipes = &|_| None;
        let chain = Step::of(task.resource, lack, recipes).map(|step| Chain::of(step, &mut self.pool.clone(), recipes));
        if self.facilities.check(StructureType::Lab).is_err() || !chain.is_ok_and(|chain| chain.lacks.total() == 0) {
            return self.lack(task, task.resource, lack);
        }
        self.wanted.push(Task::new(Work::Make, Origin::Supply, task.resource, lack));
        IndustryBlocker::Lacks { resource: task.resource, amount: lack }
    }
}

impl Industry {
    /// Where a worker that is yet to be handed over must go.
    pub fn errand(&self, logistics: &Hauling, home: RoomName, creep: &Creep) -> Option<Goal> {
        let colony = self.colonies.get(home)?;
        let task = colony.tasks.iter().find(|task| task.creep == creep.name)?;
        if task.left > 0 { colony.boost_lab.map(|lab| Goal::new(lab, 1)) } else { meeting_place(logistics, task.to?) }
    }

    /// The sources of a colony whose harvester will live until a boosted one is there. They need no other.
    pub fn relieved_sources(&self, world: &World, roster: &Roster, room: RoomName) -> Vec<Pos> {
        let tasks = self.colonies.iter().flat_map(|(_, colony)| &colony.tasks);
        let relief = |task: &Task| {
            let source = task.to.filter(|to| to.room == room && task.work == Work::Boost && task.left == 0)?;
            let ticks = CAUTIOUS_PACE * creep_of(world, task)?.pos.range(source);
            let mut incumbents = roster.at_post(world, room, (Role::Harvester, Some(source)));
            incumbents.any(|creep| creep.life_left(world.time) > ticks).then_some(source)
        };
        tasks.filter_map(relief).collect()
    }

    /// Gives each boosted worker that has arrived to its new colony, and frees any that no task wants.
    pub fn hand_over(&mut self, world: &World, home: RoomName, roster: &mut Roster, logistics: &Hauling) {
        let colony = self.colonies.entry(home);
        let post = logistics.colony(home).and_then(|hauling| hauling.depots().hub);
        for task in colony.tasks.iter_mut().filter(|task| task.work == Work::Boost && task.left == 0) {
            let Some((creep, to)) = creep_of(world, task).zip(task.to) else { continue };
            if roster.member(creep).is_some_and(|member| member.post == Some(to)) {
                if relieve(world, roster, creep, to) {
                    task.creep.clear();
                    self.dirty.mark();
                }
            } else if !world.is_colony(to.room) {
                task.creep.clear();
            } else if meeting_place(logistics, to).is_some_and(|goal| goal.holds(creep.pos)) {
                roster.set_home(&creep.name, to.room);
                roster.set_post(&creep.name, Some(to));
            }
        }
        let is_wanted = |creep: &Creep| {
            colony
                .tasks
                .iter()
                .any(|task| task.creep == creep.name || (task.work == Work::Boost && task.creep.is_empty()))
        };
        let stray = roster.crew(world, home).find(|(creep, member)| member.is_mustering(post) && !is_wanted(creep));
        if let Some(name) = stray.map(|(creep, _)| creep.name.clone()) {
            roster.set_post(&name, None);
        }
        roster.sync(world);
    }
}

/// Retires the oldest other harvester of a source. Tells whether there was none left.
fn relieve(world: &World, roster: &Roster, newcomer: &Creep, source: Pos) -> bool {
    let others = roster.at_post(world, source.room, (Role::Harvester, Some(source)));
    let Some(oldest) = others.filter(|creep| creep.handle != newcomer.handle).min_by_key(|creep| creep.expires) else {
        return true;
    };
    if !oldest.spawning {
        let _ = world.act(Intent::Retire { creep: oldest.handle });
    }
    false
}
