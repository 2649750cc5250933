//! Goes over a zone's rooms: which call for guards, and what workers should make of the strangers there.

use super::force::Raid;
use super::lookout::{Lookout, Stranger};
use super::zone::{Call, Mobilization, Outlook, Task, Zone};
use crate::colony::defense::{Stance, is_npc};
use crate::colony::roles::GUARD;
use crate::kernel::game::{RoomName, room_distance};
use crate::services::intel::{Dossier, Force, Guarding};
use crate::services::movement::Threats;

impl Zone {
    pub(super) fn review(&mut self, outlook: &Outlook) {
        let Outlook { world, home, intel, .. } = *outlook;
        let engaged = self.errand(GUARD).map(|call| call.room);
        (self.need, self.demand, self.standing) = (0, [None; 2], Mobilization::Ready);
        self.calls.clear();
        self.alerts.clear();
        self.guarding.clear();
        let is_held = |room| intel.dossier(room).is_some_and(|it| it.present_hostiles(world.time).is_some());
        self.overrun.retain(|room, &(_, until)| world.time < until && is_held(room));
        let mut lookouts = std::mem::take(&mut self.lookouts);
        lookouts.iter_mut().for_each(|(_, lookout)| lookout.forget(world.time));
        lookouts.retain(|_, lookout| !lookout.is_empty());
        for (room, dossier) in intel.dossiers() {
            let lookout = lookouts.get(room);
            if dossier.hostiles.is_some()
                || dossier.core
                || lookout.is_some()
                || (dossier.holder.is_some() && self.stake(room).is_some())
            {
                self.review_room(outlook, (room, dossier), lookout, engaged == Some(room));
            }
        }
        self.lookouts = lookouts;
        self.calls.sort_by_key(|call| (matches!(call.task, Task::Picket(_)), room_distance(home.name, call.room)));
        // Guards who suffice for one call do not wait for those that another takes.
        let has_errand = self.errand(GUARD).is_some();
        self.demand[0].iter_mut().filter(|_| has_errand).for_each(|request| request.group = None);
        let is_answered = |room| self.calls.iter().any(|call| call.room == room && call.blocker.is_none());
        let invaded = intel.dossiers().filter(|(_, dossier)| dossier.threats(world.time).meets(Threats::INVADERS));
        self.shunned = invaded.map(|(room, _)| room).filter(|&room| !is_answered(room)).collect();
    }

    fn review_room(
        &mut self,
        outlook: &Outlook,
        (room, dossier): (RoomName, &Dossier),
        lookout: Option<&Lookout>,
        is_engaged: bool,
    ) {
        let (now, home, is_remote) = (outlook.world.time, outlook.home.name, self.stake(room).is_some());
        // What another player holds is never contested, unless an enemy has reserved a room that we work.
        let holder = dossier.present_holder(now).filter(|holder| !is_npc(&holder.name));
        let is_enemy = |name| outlook.defense.diplomacy().stance(name, now) == Stance::Enemy;
        let is_usurped = is_remote && holder.is_some_and(|holder| holder.level == 0 && is_enemy(&holder.name));
        // A core in a room without a controller is a stronghold.
        let is_stronghold = dossier.core && dossier.controller.is_none();
        let is_barred =
            dossier.towers > 0 || is_stronghold || (dossier.keepers && !is_remote) || (holder.is_some() && !is_usurped);
        let force = dossier.present_hostiles(now);
        let is_ours = |force: &Force| is_remote || (force.invaders && self.behind(home, room).next().is_some());
        let raid = lookout.and_then(|it| Raid::seen(it, now)).or_else(|| force.filter(is_ours).map(Raid::reported));
        let is_near = || self.remotes.iter().map(|it| it.room).chain([home]).any(|it| room_distance(it, room) == 1);
        match (raid, force) {
            (Some(raid), _) if !is_barred => self.call_for(outlook, room, &raid, lookout, is_engaged),
            (_, Some(force)) if !force.invaders && !dossier.keepers && is_near() => self.alerts.push(room),
            (_, None) if dossier.core && is_remote && !is_barred => self.answer_core(outlook, room),
            _ => {}
        }
        if !is_barred {
            self.advise_workers(room, lookout, is_usurped);
        }
    }

    fn call_for(
        &mut self,
        outlook: &Outlook,
        room: RoomName,
        raid: &Raid,
        lookout: Option<&Lookout>,
        is_engaged: bool,
    ) {
        let blocker = self.answer(outlook, room, raid, is_engaged).err();
        let is_holding = blocker.is_none() && outlook.wins(&|guard| guard.pos.room == room, &raid.fighters, 1.0);
        let lurker = lookout.filter(|it| it.quarry().all(|it| !it.is_inside)).and_then(|it| it.quarry().next());
        let task = lurker.map_or(Task::Clear, |lurker| Task::Picket(lurker.gate()));
        let haunt = lookout.and_then(|it| it.quarry().filter(|it| it.is_elusive()).find_map(|it| it.haunt));
        self.calls.push(Call { room, task, until: Some(raid.until), blocker, is_holding, haunt });
    }

    fn advise_workers(&mut self, room: RoomName, lookout: Option<&Lookout>, is_usurped: bool) {
        let call = self.calls.last().filter(|call| call.room == room);
        let armed = || lookout.into_iter().flat_map(Lookout::inside).filter(|it| it.is_armed());
        let is_idle = armed().next().is_some() && armed().all(|it| it.is_idle);
        // Invaders go for whoever is nearest and are soon dead, so workers keep away from them even then.
        let is_held = call.is_some_and(|call| call.is_holding)
            && armed().all(|it| it.is_idle || (it.is_quarry && !it.is_npc()))
            && lookout.is_some_and(|it| !it.quarry().all(Stranger::is_npc));
        let guarding = Guarding {
            is_checked: is_idle || is_held,
            is_raided: call.is_some_and(Call::is_answered) && armed().any(|it| it.is_quarry && !it.is_npc()),
            is_retaken: is_usurped && call.is_none_or(Call::is_answered),
            is_trampled: lookout.is_some_and(|it| it.quarry().any(|it| !it.is_npc())),
            conceded_until: None,
        };
        if guarding != Guarding::default() {
            self.guarding.push((room, guarding));
        }
    }
}
