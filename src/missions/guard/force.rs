//! Weighs a call: whether the guards at hand will do, how many more it takes, and whether the room is worth them.

use super::GUARDING;
use super::lookout::{Lookout, Stranger};
use super::settings::GuardSettings;
use super::zone::{Call, GuardBlocker, Mobilization, Outlook, Task, Zone};
use crate::colony::bodies;
use crate::colony::defense::{DefenseSettings, Muster, fighters_of};
use crate::colony::roles::{DEFENDER, GUARD};
use crate::kernel::game::constants::{
    ATTACK_POWER, CREEP_HITS_PER_PART, CREEP_LIFE_TIME, HEAL_POWER, RANGED_ATTACK_POWER,
};
use crate::kernel::game::{Body, Part, RoomName, Tick, Tile, room_distance};
use crate::kernel::world::Creep;
use crate::missions::{Mission, Overrun};
use crate::services::fight::{Fighter, Ground, estimate};
use crate::services::intel::Force;
use crate::services::roster::{Group, SpawnPriority, SpawnRequest};

/// Foes who will be gone within this many ticks are waited out. A guard with less life left is replaced.
const LEAST_STAY: u32 = 120;
/// ATTACK parts against a core: those that just break it in one life, and those past which little time is gained.
const CORE_PARTS: (u32, u32) = (4, 16);
/// A player's archer stays in reach for a few volleys only, so a guard is made this much stronger if one body allows.
const KITER_MARGIN: f32 = 2.5;

/// The creeps that a call is against.
pub(super) struct Raid {
    /// Empty if they are not to be fought.
    pub fighters: Vec<Fighter>,
    /// When the last of them will be gone.
    pub until: Tick,
    pub is_npc: bool,
    /// One of them has long outrun a guard. A second can head it off.
    pub is_elusive: bool,
}

impl Raid {
    pub fn seen(lookout: &Lookout, now: Tick) -> Option<Raid> {
        // Guards that are at hand wait for a dead foe's successor, but none is ordered for it.
        let until = lookout.quarry().map(|it| if it.is_dead { now } else { it.expires }).max()?;
        let fighters = lookout.quarry().chain(lookout.helpers()).map(Stranger::fighter).collect();
        let (is_npc, is_elusive) = (lookout.quarry().all(Stranger::is_npc), lookout.quarry().any(Stranger::is_elusive));
        Some(Raid { fighters, until, is_npc, is_elusive })
    }

    /// A dossier keeps only sums. Each kind of weapon becomes one creep, with an equal share of the hits in front of it.
    pub fn reported(force: Force) -> Raid {
        let arms = [
            (Part::Attack, force.attack / ATTACK_POWER),
            (Part::RangedAttack, force.ranged / RANGED_ATTACK_POWER),
            (Part::Heal, force.heal / HEAL_POWER),
        ];
        let arms = arms.into_iter().filter(|&(_, count)| count > 0 && force.invaders);
        let size = force.hits.div_ceil(CREEP_HITS_PER_PART * arms.clone().count().max(1) as u32);
        let fighters = arms.map(|(part, count)| {
            Fighter::fresh(Body::default().with(Part::Tough, size.saturating_sub(count)).with(part, count))
        });
        Raid { fighters: fighters.collect(), until: force.until, is_npc: force.invaders, is_elusive: false }
    }
}

impl Outlook<'_> {
    fn check_allowed(&self, room: RoomName) -> Result<(), GuardBlocker> {
        let now = self.world.time;
        match (self.cancelled.get(room), self.accounts.of(room).concession) {
            (Some(until), _) => Err(GuardBlocker::Cancelled { ticks: until.saturating_sub(now) }),
            (_, Some(it)) if now < it.until => Err(GuardBlocker::Conceded { ticks: it.until - now }),
            _ => Ok(()),
        }
    }

    pub(super) fn guards(&self) -> impl Iterator<Item = &Creep> {
        self.roster.of_role(self.world, self.home.name, GUARD)
    }

    /// Whether those of the zone's guards that `counts` picks would win.
    pub(super) fn wins(&self, counts: &dyn Fn(&Creep) -> bool, theirs: &[Fighter], ratio: f32) -> bool {
        let guards: Vec<&Creep> = self.guards().filter(|guard| counts(guard)).collect();
        !guards.is_empty()
            && estimate(&fighters_of(self.world, &mut guards.iter()), theirs, Ground::default(), ratio).is_won()
    }

    fn strength(&self, counts: &dyn Fn(&Creep) -> bool) -> u32 {
        self.guards().filter(|guard| counts(guard)).map(|guard| GUARD.strength(&guard.abilities)).sum()
    }
}

impl Zone {
    pub(super) fn answer(
        &mut self,
        outlook: &Outlook,
        room: RoomName,
        raid: &Raid,
        is_engaged: bool,
    ) -> Result<(), GuardBlocker> {
        outlook.check_allowed(room)?;
        if raid.fighters.is_empty() {
            return Err(GuardBlocker::Neutral);
        }
        let (now, overpower) = (outlook.world.time, outlook.settings.of::<DefenseSettings>().overpower);
        let (is_ready, have) = (|guard: &Creep| !guard.spawning, outlook.strength(&|_| true));
        let lasts = |guard: &Creep| guard.life_left(now) > LEAST_STAY;
        // The reserve is there to be used up: a fight that has begun goes on while it is still won.
        if outlook.wins(&is_ready, &raid.fighters, if is_engaged { 1.0 } else { overpower }) {
            self.need = self.need.max(have);
            // Whether or not more are worth ordering, those at hand go on.
            if !outlook.guards().all(lasts) && !outlook.wins(&lasts, &raid.fighters, 1.0) {
                let _ = self.order(outlook, room, raid, (0, 0));
            } else if raid.is_elusive
                && outlook.guards().count() == 1
                && outlook.settings.of::<GuardSettings>().most_guards > 1
            {
                let _ = self.order(outlook, room, raid, (have, 2 * have));
            }
            return Ok(());
        }
        if outlook.wins(&|_| true, &raid.fighters, overpower) {
            (self.need, self.standing) = (self.need.max(have), self.standing.max(Mobilization::Mobilising));
            return Err(GuardBlocker::Mustering { have: outlook.strength(&is_ready), need: have });
        }
        self.standing = Mobilization::Pending;
        Err(GuardBlocker::Mustering { have, need: self.order(outlook, room, raid, (have, have + 1))? })
    }

    /// Asks for the whole force at once, as a group. It has `least` RANGED_ATTACK parts or more, of which `have` are
    /// paid for already. Returns how many.
    fn order(
        &mut self,
        outlook: &Outlook,
        room: RoomName,
        raid: &Raid,
        (have, least): (u32, u32),
    ) -> Result<u32, GuardBlocker> {
        let Outlook { world, home, settings, .. } = *outlook;
        let ticks = raid.until.saturating_sub(world.time);
        if ticks < LEAST_STAY {
            return Err(GuardBlocker::Leaving { ticks });
        }
        let (energy, most) = (home.energy_capacity(), settings.of::<GuardSettings>().most_guards);
        let (theirs, overpower) = (&raid.fighters[..], settings.of::<DefenseSettings>().overpower);
        let muster = Muster {
            role: GUARD,
            template: bodies::GUARD,
            energy,
            most,
            theirs,
            overpower,
            have: least.saturating_sub(1),
        };
        let is_kiting = !raid.is_npc && theirs.iter().any(|foe| foe.has(&[Part::RangedAttack]));
        let ample = is_kiting.then(|| Muster { overpower: overpower * KITER_MARGIN, most: most.min(1), ..muster });
        let request =
            ample.and_then(|it| it.least_on(Ground::default())).or_else(|| muster.least_on(Ground::default()));
        // Invaders leave with their life. A player sends the next, so the guards earn their keep for all of theirs.
        let gain = self.stake_behind(home.name, room) * if raid.is_npc { ticks } else { CREEP_LIFE_TIME } as f32;
        let Some(request) = request else {
            if most > 0 && room != home.name {
                self.overrun.insert(room, (Overrun { room, worth: gain - outlook.accounts.of(room).debt }, raid.until));
            }
            return Err(GuardBlocker::Outmatched { most, energy });
        };
        let cost = price(request.parts.saturating_sub(have), energy) + outlook.accounts.of(room).debt;
        if cost > gain {
            return Err(GuardBlocker::TooDear { cost: cost as u32, gain: gain as u32 });
        }
        if self.demand[0].is_none_or(|other| request.parts > other.parts) {
            let travel = Tile::SIDE as u32 * room_distance(home.name, room);
            let group = Some(Group::named(&Mission::id(&GUARDING, home.name, &room)));
            (self.need, self.demand[0]) =
                (self.need.max(request.parts), Some(SpawnRequest { group, travel, ..request }));
        }
        Ok(request.parts)
    }

    pub(super) fn answer_core(&mut self, outlook: &Outlook, room: RoomName) {
        let Outlook { world, home, roster, settings, .. } = *outlook;
        let blocker = outlook.check_allowed(room).err();
        self.calls.push(Call {
            room,
            task: Task::Core,
            until: None,
            blocker: blocker.clone(),
            is_holding: false,
            haunt: None,
        });
        if blocker.is_some() {
            return;
        }
        let template = bodies::defender(false);
        let parts = template.best(CORE_PARTS.1, home.energy_capacity()).map_or(0, |body| body.count(Part::Attack));
        let request = SpawnRequest::floor(DEFENDER, template, parts.max(CORE_PARTS.0));
        let breakers = || roster.of_role(world, home.name, DEFENDER);
        self.standing = self.standing.max(match breakers().map(|creep| creep.spawning).min() {
            None => Mobilization::Pending,
            Some(true) => Mobilization::Mobilising,
            Some(false) => Mobilization::Ready,
        });
        self.demand[1] = (settings.of::<GuardSettings>().most_guards > 0).then_some(SpawnRequest {
            rank: SpawnPriority::Floor,
            protected: false,
            bodies: (1, 2),
            ..request
        });
    }
}

/// What guards with that many RANGED_ATTACK parts cost.
fn price(parts: u32, energy: u32) -> f32 {
    let body = bodies::GUARD.best(parts, energy);
    body.map_or(0.0, |body| (parts * body.cost()) as f32 / body.count(Part::RangedAttack).max(1) as f32)
}
