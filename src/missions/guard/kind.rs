//! Each call of a zone as a mission.

use super::errand::answer;
use super::zone::GuardBlocker;
use super::{GUARDING, Guards};
use crate::colony::crew::fighters::{self, Advance, Sortie};
use crate::colony::crew::{Activity, Shift};
use crate::kernel::feature::{Context, Outcome, Text, say};
use crate::kernel::game::{Pos, RoomName, Tile};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Room};
use crate::missions::mission::as_reason;
use crate::missions::{Crew, Curiosity, Home, Lifecycle, Mission, MissionKind, Watch};
use crate::services::roster::{Employer, Member, SpawnRequest};

/// A core whose call is cancelled is left alone this long.
const CORE_TICKS: u32 = 5000;

impl MissionKind for Guards {
    fn employer(&self) -> &'static Employer {
        &GUARDING
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let missions = self.zones.get(home).into_iter().flat_map(|zone| &zone.calls).map(|call| {
            let lifecycle = match call.blocker {
                None => Lifecycle::Active,
                Some(GuardBlocker::Mustering { .. }) => Lifecycle::Preparing,
                Some(_) => Lifecycle::Suspended,
            };
            let crew =
                Crew::Slots((lifecycle != Lifecycle::Suspended).then(|| call.role().at(None)).into_iter().collect());
            let (deadline, blocker, place) = (call.until, as_reason(&call.blocker), Pos::new(call.room, Tile::CENTRE));
            Mission { lifecycle, deadline, blocker, ..Mission::new(&GUARDING, home, &call.room, place, crew) }
        });
        missions.collect()
    }

    fn cancel(&mut self, cx: &mut Context, home: RoomName, id: &str, out: &mut Text) -> Outcome {
        let zone = self.zones.entry(home);
        if let Some(call) = zone.calls.iter().find(|call| Mission::id(&GUARDING, home, &call.room) == id) {
            let until = call.until.unwrap_or(cx.world.time + CORE_TICKS);
            self.cancelled.insert(call.room, until);
            say!(out, "No fighter is sent to {} until tick {until}.", call.room);
        }
        zone.reviewed = Cadence::default();
        self.dirty.mark();
        Ok(())
    }

    fn watch(&mut self, watch: &mut Watch) {
        self.watch_zone(watch);
        if watch.world.colony_names().last() == Some(&watch.room.name) {
            self.share_guards(watch.world, watch.defense, watch.roster);
        }
    }

    fn fighters(&self, home: &Room) -> Vec<SpawnRequest> {
        self.zones.get(home.name).into_iter().flat_map(|zone| zone.demand.iter().flatten().copied()).collect()
    }

    fn fight(&mut self, shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity> {
        let zone = self.zones.get(member.home)?;
        let (foes, target) = zone.skirmish(creep.pos.room).map_or((&[][..], None), |it| (&it.foes, it.target));
        let advance =
            zone.errand(member.role).map(|call| move |shift: &mut Shift| answer(shift, creep, member, zone, call));
        let advance = advance.as_ref().map(|advance| advance as Advance);
        fighters::fight(shift, creep, member, Sortie { foes, target, advance })
    }

    fn wonder(&self, home: Home, curiosity: &mut Curiosity) {
        let overrun = self.zones.get(home.room.name).into_iter().flat_map(|zone| zone.overrun.iter());
        curiosity.overrun.extend(overrun.map(|(_, &(overrun, _))| overrun));
    }

    fn relieves(&self, home: RoomName, room: RoomName) -> bool {
        self.zones.get(home).is_some_and(|zone| !zone.waits_out(room))
    }
}
