//! Boosts: those that any creep was ordered with, and the operator's boosted workers. Until it is handed over, such a
//! worker has its maker's Storage as its post, so that no demand counts it.
//!
//! A maker prepares one worker at a time. The compound comes from stock, else from a purchase that the operator
//! ordered, else from its own recipe if the inputs are there, else from buying under the cap.

use super::chain::{Chain, Step};
use super::facilities::{Facilities, Store};
use super::pass::Pass;
use super::{Industry, IndustryBlocker, Origin, Task, Work};
use crate::colony::bodies;
use crate::colony::economy::Cause;
use crate::colony::hauling::Hauling;
use crate::colony::roles::{BUILDER, HARVESTER, is_mustering};
use crate::kernel::game::constants::{Boost, LAB_BOOST_ENERGY, LAB_BOOST_MINERAL, LAB_MINERAL_CAPACITY};
use crate::kernel::game::{Body, Part, Pos, Resource, RoomName, StructureType, boosted_part};
use crate::kernel::world::{Action, Creep, Intent, Room, World};
use crate::services::movement::Goal;
use crate::services::roster::{Roster, SpawnRequest};

/// A builder is handed over this near its new colony's hub.
const ARRIVAL_RANGE: u32 = 5;
/// Ticks allowed for each tile of range between a worker and its source, since a way leads round.
const CAUTIOUS_PACE: u32 = 2;
/// The first of a colony's labs, which feed the others.
const INPUT_LABS: usize = 2;
/// The most ticks between two passes while a creep waits for its boosts.
const WAITING_PERIOD: u32 = 3;

/// The worker that a compound is for. Three boosted WORK parts drain a source with time to spare.
pub fn boosted_worker(compound: Resource) -> Result<SpawnRequest, IndustryBlocker> {
    match compound.boost() {
        Some(Boost::Harvest(_)) => Ok(SpawnRequest::optional(HARVESTER, bodies::far_harvester(true), 3)),
        Some(Boost::BuildAndRepair(_)) => Ok(SpawnRequest::optional(BUILDER, bodies::WORKER, 10)),
        _ => Err(IndustryBlocker::NoBoost { resource: compound }),
    }
}

/// The compounds that an order names besides the one for WORK must be there, since no creep waits for them.
pub(super) fn check_further_boosts(
    facilities: &Facilities,
    body: Body,
    also: &[Resource],
) -> Result<(), IndustryBlocker> {
    let mut unboosted = body.with(Part::Work, 0);
    for &resource in also {
        let part = boosted_part(resource)
            .filter(|&part| unboosted.count(part) > 0)
            .ok_or(IndustryBlocker::NoPart { resource })?;
        match (unboosted.count(part) * LAB_BOOST_MINERAL).saturating_sub(facilities.pool().get(resource)) {
            0 => unboosted = unboosted.with(part, 0),
            lack => return Err(facilities.lack_of(resource, lack)),
        }
    }
    Ok(())
}

fn creep_of<'w>(world: &'w World, task: &Task) -> Option<&'w Creep> {
    world.creeps().iter().find(|creep| creep.name == task.creep)
}

/// What it takes to boost those of a creep's parts of the compound's kind that are still plain.
fn dose(world: &World, creep: &Creep, compound: Resource) -> u32 {
    let (body, kind) = (world.host().body(creep.handle), boosted_part(compound));
    body.iter().filter(|part| Some(part.part) == kind && part.boost.is_none()).count() as u32 * LAB_BOOST_MINERAL
}

/// Where a boosted worker is handed over: beside its source's spot, or near the hub.
fn meeting_place(hauling: &Hauling, to: Pos) -> Option<Goal> {
    let depots = hauling.colony(to.room)?.depots();
    let at_source = depots.producer_of(to).map(|producer| Goal::new(producer.spot, 1));
    at_source.or(depots.hub.map(|hub| Goal::new(hub, ARRIVAL_RANGE)))
}

impl Pass<'_, '_> {
    pub(super) fn boost(&mut self, task: &mut Task) -> Result<(), IndustryBlocker> {
        let (inputs, role) = (self.facilities.inputs, boosted_worker(task.resource)?.role);
        let (world, post) = (inputs.world, Some(self.facilities.storage.pos));
        if task.creep.is_empty() {
            let mut born = inputs.roster.in_slot(world, inputs.room.name, role.at(post));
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

    /// A creep waits for no compound to be made or bought, and goes without if no lab is left for it.
    pub(super) fn boost_as_spawned(&mut self, task: &mut Task) -> Result<(), IndustryBlocker> {
        let world = self.facilities.inputs.world;
        let creep = creep_of(world, task).filter(|_| task.left > 0 && self.pool.get(task.resource) >= task.left);
        if let Some(creep) = creep.filter(|_| self.lab_for(task.resource).is_some()) {
            task.progressed = if creep.spawning { world.time } else { task.progressed };
            self.rest = self.rest.min(WAITING_PERIOD);
            let outcome = self.prepare(task, Some(creep));
            self.facilities
                .requests
                .iter_mut()
                .filter(|it| Some(it.pos) == task.lab)
                .for_each(|it| it.is_urgent = true);
            outcome?;
        }
        task.left = 0;
        task.creep.clear();
        Ok(())
    }

    /// Each compound has a lab of its own. Boosts come before reactions, since a creep must not wait out its life.
    fn lab_for(&mut self, compound: Resource) -> Option<Store> {
        if self.boost_labs.iter().all(|(held, _)| *held != compound) {
            // A lab that is loaded stays this compound's when another's boost is done. The inputs go last.
            let fitness = |&at: &usize| {
                let held = self.labs[at].mineral().map(|(held, _)| held);
                (at >= INPUT_LABS && held == Some(compound), at >= INPUT_LABS && held.is_none(), at)
            };
            let best = (0..self.labs.len()).max_by_key(fitness)?;
            self.boost_labs.push((compound, self.labs.remove(best)));
        }
        self.boost_labs.iter().find(|(held, _)| *held == compound).map(|(_, lab)| lab.clone())
    }

    fn prepare(&mut self, task: &mut Task, creep: Option<&Creep>) -> Result<(), IndustryBlocker> {
        let (world, resource) = (self.facilities.inputs.world, task.resource);
        if let Some(creep) = creep {
            task.left = dose(world, creep, resource).max(LAB_BOOST_MINERAL);
        }
        let lack = task.left - self.pool.take(resource, task.left);
        if lack > 0 {
            return Err(self.procure(task, lack));
        }
        let lab = self.lab_for(resource).ok_or(self.facilities.missing(StructureType::Lab))?;
        task.lab = Some(lab.pos);
        let energy = task.left / LAB_BOOST_MINERAL * LAB_BOOST_ENERGY;
        // A lab is loaded at once for all who wait for its compound.
        self.doses.add(Some(resource), task.left);
        let all = self.doses.get(resource).min(LAB_MINERAL_CAPACITY);
        self.facilities.requests.retain(|request| request.handle != lab.handle);
        let lack = (all / LAB_BOOST_MINERAL * LAB_BOOST_ENERGY).saturating_sub(lab.stock.energy());
        self.facilities.bring(&lab, Resource::Energy, lack);
        if self.facilities.stock_lab(&lab, resource, all, all) < task.left || lab.stock.energy() < energy {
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
    /// Where a creep must go that is yet to be boosted or handed over. A lab that is ready goes first.
    pub fn errand(&self, hauling: &Hauling, home: RoomName, creep: &Creep) -> Option<Goal> {
        let own = self.tasks(home).iter().filter(|task| task.creep == creep.name);
        let task = own.min_by_key(|task| (task.left == 0, task.blocker != Some(IndustryBlocker::Walking)))?;
        if task.left > 0 { task.lab.map(|lab| Goal::new(lab, 1)) } else { meeting_place(hauling, task.to?) }
    }

    /// Takes on the boosts that a colony's new creeps were ordered with, and frees each creep that has had them.
    pub fn serve_newborn(&mut self, world: &World, room: &Room, roster: &mut Roster) {
        for creep in world.creeps() {
            let Some(&member) = roster.member(creep).filter(|it| it.home == room.name && it.awaits_boosts) else {
                continue;
            };
            let has_lab = room.mine(StructureType::Lab).next().is_some() && room.storage().is_some();
            for compound in roster.take_boosts(&creep.name).into_iter().filter(|_| has_lab) {
                // The order for which a worker was made gives that boost itself.
                let is_its_order = |task: &Task| {
                    task.work == Work::Boost && task.origin == Origin::Operator && task.resource == compound
                };
                let hub = room.storage().map(|storage| room.pos(storage.tile));
                if !(is_mustering(&member, hub) && self.tasks(room.name).iter().any(is_its_order)) {
                    let task = Task::new(Work::Boost, Origin::Creep, compound, dose(world, creep, compound));
                    let _ = self.add(world, room.name, Task { creep: creep.name.clone(), ..task });
                }
            }
            if !self
                .tasks(room.name)
                .iter()
                .any(|task| task.origin == Origin::Creep && task.creep == creep.name && task.left > 0)
            {
                roster.end_boosting(&creep.name);
            }
        }
        roster.sync(world);
    }

    /// The sources of a colony whose harvester will live until a boosted one is there. They need no other.
    pub fn relieved_sources(&self, world: &World, roster: &Roster, room: RoomName) -> Vec<Pos> {
        let tasks = self.colonies.iter().flat_map(|(_, colony)| &colony.tasks);
        let relief = |task: &Task| {
            let source = task.to.filter(|to| to.room == room && task.work == Work::Boost && task.left == 0)?;
            let ticks = CAUTIOUS_PACE * creep_of(world, task)?.pos.range(source);
            let mut incumbents = roster.in_slot(world, room, HARVESTER.at(source));
            incumbents.any(|creep| creep.life_left(world.time) > ticks).then_some(source)
        };
        tasks.filter_map(relief).collect()
    }

    /// Gives each boosted worker that has arrived to its new colony, and frees any that no task wants.
    pub fn hand_over(&mut self, world: &World, home: RoomName, roster: &mut Roster, hauling: &Hauling) {
        let colony = self.colonies.entry(home);
        let post = hauling.colony(home).and_then(|hauling| hauling.depots().hub);
        for task in colony.tasks.iter_mut().filter(|task| task.work == Work::Boost && task.left == 0) {
            let Some((creep, to)) = creep_of(world, task).zip(task.to) else { continue };
            if roster.member(creep).is_some_and(|member| member.post == Some(to)) {
                if relieve(world, roster, creep, to) {
                    task.creep.clear();
                    self.dirty.mark();
                }
            } else if !world.is_colony(to.room) {
                task.creep.clear();
            } else if meeting_place(hauling, to).is_some_and(|goal| goal.holds(creep.pos)) {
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
        let stray = roster.crew(world, home).find(|(creep, member)| is_mustering(member, post) && !is_wanted(creep));
        if let Some(name) = stray.map(|(creep, _)| creep.name.clone()) {
            roster.set_post(&name, None);
        }
        roster.sync(world);
    }
}

/// Retires the oldest other harvester of a source. Tells whether there was none left.
fn relieve(world: &World, roster: &Roster, newcomer: &Creep, source: Pos) -> bool {
    let others = roster.in_slot(world, source.room, HARVESTER.at(source));
    let Some(oldest) = others.filter(|creep| creep.handle != newcomer.handle).min_by_key(|creep| creep.expires) else {
        return true;
    };
    if !oldest.spawning {
        let _ = world.act(Intent::Retire { creep: oldest.handle });
    }
    false
}
