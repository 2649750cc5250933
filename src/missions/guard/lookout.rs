//! The strangers of a room over time: who is to be fought, who only idles, and who lurks just over the border.

use crate::colony::defense::{Defense, Foe, Stance, is_npc, reach};
use crate::kernel::game::{Part, Tick, Tile};
use crate::kernel::world::{ForeignCreep, Property, Room, World};
use crate::services::fight::Fighter;

/// Those who harmed us and left are expected back for this long, and those in a room out of sight to be there still.
const MEMORY_TICKS: u32 = 400;
/// A creep that has not moved for this long is parked.
const PARKED_TICKS: u32 = 6;
/// An armed neutral who stays this long is not passing through: on the move, and parked.
const TRESPASS_TICKS: (u32, u32) = (100, 300);
/// One who has been away for this long, and has done no harm, comes back on a new visit.
const VISIT_GAP_TICKS: u32 = 30;
/// A parked creep is no danger to harvesters while its weapons end this far from every source.
const SOURCE_CLEARANCE: u32 = 3;
/// A player's fighter that has shared a room with a guard for this long will not be caught from behind.
const CHASE_TICKS: u32 = 80;
const MOST_STRANGERS: usize = 32;

/// Whom a room's lookout counts as foes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remit {
    /// On the way to a remote: only the game's own creeps.
    Way,
    Remote {
        trespassers: bool,
    },
    /// A colony without towers: the unarmed offenders, for whom its defense musters nobody.
    Home,
}

pub(super) struct Stranger {
    /// As it was last seen.
    pub creep: ForeignCreep,
    /// The tick of its death by age.
    pub expires: Tick,
    pub is_inside: bool,
    /// It stays in mind, since its owner may send the next.
    pub is_dead: bool,
    /// Where it was first seen.
    entry: Tile,
    /// It calls for guards.
    pub is_quarry: bool,
    pub is_offender: bool,
    pub stance: Stance,
    /// It is neutral, parked, and out of our way.
    pub is_idle: bool,
    /// The source that it last came near.
    pub haunt: Option<Tile>,
    /// Its present visit is only taken to be a new one.
    was_believed: bool,
    chased: u32,
    came: Tick,
    moved: Tick,
    seen: Tick,
}

/// A global reset loses it, and leaves only what the room's dossier says.
#[derive(Default)]
pub(super) struct Lookout {
    strangers: Vec<Stranger>,
}

impl Stranger {
    /// Broken parts count, since they can be healed.
    fn has(&self, parts: &[Part]) -> bool {
        self.creep.body.iter().any(|it| parts.contains(&it.part))
    }

    pub fn is_armed(&self) -> bool {
        self.has(&[Part::Attack, Part::RangedAttack])
    }

    pub fn is_npc(&self) -> bool {
        is_npc(&self.creep.owner)
    }

    /// The ticks from its first sighting to its last.
    pub fn stay(&self) -> u32 {
        self.seen - self.came
    }

    pub fn is_elusive(&self) -> bool {
        self.chased >= CHASE_TICKS && self.is_armed() && !self.is_npc()
    }

    /// Where it, or the next of its kind, would come in.
    pub fn gate(&self) -> Tile {
        if self.is_dead { self.entry } else { self.creep.pos.tile }
    }

    /// One that is over the border will be whole when it comes back.
    pub fn fighter(&self) -> Fighter {
        let fighter = Fighter::new(self.creep.body.clone());
        if self.is_inside { fighter } else { fighter.healed() }
    }

    /// Workers flee from a passer-by, so the room may be out of sight when it leaves. It has the benefit of that doubt once.
    fn note_return(&mut self, creep: &ForeignCreep, now: Tick) {
        let has_stood = creep.pos == self.creep.pos && self.moved < self.seen;
        let may_have_left = !self.is_inside || (!self.was_believed && !has_stood);
        if may_have_left && !self.is_quarry && now >= self.seen + VISIT_GAP_TICKS {
            (self.came, self.was_believed) = (now, self.is_inside);
        }
    }

    fn judge(&mut self, room: &Room, defense: &Defense, remit: Remit) {
        self.stance = defense.diplomacy().stance(&self.creep.owner, room.seen);
        self.is_offender = defense.offences().is_offender(self.creep.handle);
        let is_parked = self.seen >= self.moved + PARKED_TICKS;
        let clearance = || reach(&self.creep.abilities()) + SOURCE_CLEARANCE;
        let near =
            room.sources().iter().map(|it| it.tile).find(|source| source.range(self.creep.pos.tile) <= clearance());
        self.haunt = near.or(self.haunt);
        self.is_idle = self.stance == Stance::Neutral && is_parked && near.is_none();
        let has_lingered = self.stay() >= if self.is_idle { TRESPASS_TICKS.1 } else { TRESPASS_TICKS.0 };
        self.is_quarry = match (self.stance, remit) {
            (Stance::Enemy, Remit::Home) => self.is_offender && !self.is_armed(),
            (Stance::Enemy, Remit::Way) => self.is_npc() && self.is_armed(),
            (Stance::Enemy, Remit::Remote { .. }) => self.is_offender || self.is_armed() || self.has(&[Part::Claim]),
            (Stance::Neutral, Remit::Remote { trespassers }) => trespassers && self.is_armed() && has_lingered,
            _ => false,
        };
    }
}

impl Lookout {
    /// In every tick in which the room is in sight.
    pub fn look(&mut self, world: &World, room: &Room, defense: &Defense, remit: Remit) {
        let (now, present) = (world.time, room.foreign_creeps());
        for stranger in &mut self.strangers {
            let found = present.iter().find(|it| it.handle == stranger.creep.handle);
            let is_here = found.inspect(|creep| stranger.note_return(creep, now)).is_some();
            let has_died =
                stranger.is_inside && stranger.seen + 1 == now && stranger.creep.pos.tile.edge_distance() > 1;

            (stranger.is_inside, stranger.is_dead) = (is_here, !is_here && (stranger.is_dead || has_died));
        }
        for creep in present.iter().filter(|it| !it.is_keeper()) {
            match self.strangers.iter_mut().find(|it| it.creep.handle == creep.handle) {
                Some(known) => {
                    known.moved = if known.creep.pos == creep.pos { known.moved } else { now };
                    (known.creep, known.seen) = (creep.clone(), now);
                }
                None => self.meet(world, creep),
            }
        }
        let is_guarded =
            || world.creeps().iter().any(|creep| creep.abilities.ranged > 0 && creep.pos.room == room.name);
        for stranger in &mut self.strangers {
            stranger.judge(room, defense, remit);
            stranger.chased += u32::from(stranger.is_inside && stranger.is_quarry && is_guarded());
        }
    }

    fn meet(&mut self, world: &World, creep: &ForeignCreep) {
        if self.strangers.len() >= MOST_STRANGERS {
            self.strangers.retain(|it| it.is_inside);
        }
        let now = world.time;
        self.strangers.extend((self.strangers.len() < MOST_STRANGERS).then(|| Stranger {
            creep: creep.clone(),
            expires: now + world.property(creep.handle, Property::TicksToLive),
            is_inside: true,
            is_dead: false,
            entry: creep.pos.tile,
            is_quarry: false,
            is_offender: false,
            stance: Stance::Neutral,
            is_idle: false,
            haunt: None,
            was_believed: false,
            chased: 0,
            came: now,
            moved: now,
            seen: now,
        }));
    }

    /// The game's own creeps stay for life, and never come back.
    pub fn forget(&mut self, now: Tick) {
        self.strangers.retain(|it| {
            let is_expected = it.is_inside || it.is_offender || it.is_armed();
            now < it.expires && if it.is_npc() { it.is_inside } else { is_expected && now < it.seen + MEMORY_TICKS }
        });
    }

    pub fn is_empty(&self) -> bool {
        self.strangers.is_empty()
    }

    /// Those who call for guards. Of those who have left, only the offenders do. Once all are dead, the last stands
    /// for the one that may follow it.
    pub fn quarry(&self) -> impl Iterator<Item = &Stranger> + Clone {
        let all = self.strangers.iter().filter(|it| it.is_quarry && (it.is_inside || it.is_offender));
        let last_dead = all.clone().next_back().filter(|_| all.clone().all(|it| it.is_dead));
        all.filter(|it| !it.is_dead).chain(last_dead)
    }

    /// Enemies who call for no guard themselves, but would heal those who do.
    pub fn helpers(&self) -> impl Iterator<Item = &Stranger> {
        self.inside().filter(|it| !it.is_quarry && it.stance == Stance::Enemy && it.has(&[Part::Heal]))
    }

    /// All who are in the room and are no friends.
    pub fn inside(&self) -> impl Iterator<Item = &Stranger> + Clone {
        self.strangers.iter().filter(|it| it.is_inside && it.stance != Stance::Friendly)
    }

    /// Whom guards in the room shoot.
    pub fn foes(&self, remit: Remit) -> Vec<Foe> {
        let is_foe =
            |it: &&Stranger| it.is_quarry || it.is_npc() || (it.stance == Stance::Enemy && remit != Remit::Way);
        self.inside().filter(is_foe).map(|it| Foe::of(&it.creep)).collect()
    }
}
