//! Runs each unit of work under its marker, unless a fault has set it aside.

use super::Bot;
use crate::app::empire::Empire;
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::game::RoomName;
use crate::kernel::world::{Room, World};

pub(super) type Work = fn(&mut Empire);
/// It ends early, with `None`, when something that it needs is not there.
pub(super) type RoomWork = fn(&mut Empire, RoomName) -> Option<()>;
pub(super) type StandIn = fn(&World, &Room);

impl Bot {
    pub(super) fn mark(&self, unit: Unit) {
        self.empire.world.host().mark(unit.marker());
    }

    /// Marks `unit` and tells whether it may run.
    pub(super) fn begin(&self, unit: Unit) -> bool {
        let now = self.empire.world.time;
        let is_done =
            |(tick, reached): (u32, Stage)| tick == now && unit.stage < reached && !unit.stage.is_repeatable();
        let may_run = !self.empire.faults.is_paused(unit, now) && !self.interrupted.is_some_and(is_done);
        if may_run {
            self.mark(unit);
        }
        may_run
    }

    /// Whether the stateless stand-in must do the work of a vital unit. It is marked if so.
    pub(super) fn begin_stand_in(&self, unit: Unit, is_surveyed: bool) -> bool {
        (!is_surveyed || self.empire.faults.is_paused(unit, self.empire.world.time)) && self.begin(unit.stand_in())
    }

    pub(super) fn charge(&mut self, stage: Stage, room: Option<RoomName>) {
        self.empire.profile.charge(&self.empire.world, stage, room);
    }

    pub(super) fn run(&mut self, stage: Stage, work: Work) {
        if self.begin(Unit::whole(stage)) {
            work(&mut self.empire);
            self.charge(stage, None);
        }
    }

    /// Runs a stage for each colony. A vital one names the stand-in that runs while it is set aside.
    pub(super) fn run_per_colony(&mut self, stage: Stage, work: RoomWork, stand_in: Option<StandIn>) {
        for index in 0..self.empire.world.colony_names().len() {
            let room = self.empire.world.colony_names()[index];
            let unit = Unit::room(stage, room);
            let is_surveyed = self.empire.world.room(room).is_some();
            if is_surveyed && self.begin(unit) {
                work(&mut self.empire, room);
            } else if let Some(stand_in) = stand_in.filter(|_| self.begin_stand_in(unit, is_surveyed))
                && let Some(room) = self.empire.world.room_or_sketch(room)
            {
                stand_in(&self.empire.world, room);
            }
            self.charge(stage, Some(room));
        }
    }

    /// Reads the clock, the rooms in sight and our creeps.
    pub(super) fn sense(&mut self) {
        self.mark(Unit::whole(Stage::Sense));
        self.empire.profile.begin_tick(&self.empire.world);
        self.empire.world.begin_tick();
        self.charge(Stage::Sense, None);
        for index in 0.. {
            let Some(room) = self.empire.world.sighted(index) else { break };
            if self.begin(Unit::room(Stage::Survey, room)) {
                self.empire.world.see_room(index);
            } else if self.begin(Unit::room(Stage::Survey, room).stand_in()) {
                self.empire.world.sketch_room(index);
            }
        }
        self.charge(Stage::Survey, None);
        self.mark(Unit::whole(Stage::Sense));
        let Empire { world, movement, ledger, faults, .. } = &mut self.empire;
        world.see_creeps();
        movement.begin_tick(world, faults.is_paused(Unit::whole(Stage::Movement), world.time));
        ledger.begin_tick(world.time);
        self.charge(Stage::Sense, None);
    }

    pub(super) fn finish(&mut self) {
        self.mark(Unit::whole(Stage::Sense));

        self.empire.profile.end_tick(&self.empire.world);
        let Empire { world, governor, is_starting, .. } = &mut self.empire;
        governor.end_tick(world.host().cpu_used());
        if std::mem::take(is_starting) {
            governor.excuse_start();
        }
    }
}
