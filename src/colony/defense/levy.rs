//! What a colony under attack asks of its spawns.

use super::battle::Battle;
use super::firepower::damage_at;
use super::foes::{BOW_RANGE, Foe};
use super::garrison::{Adequacy, Garrison, Threat, prospects};
use super::settings::DefenseSettings;
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{RoomName, Tick};

use crate::kernel::world::{Creep, Room, World};
use crate::services::fight::{Fighter, Ground};
use crate::services::roster::Roster;

pub(super) const PERIOD: u32 = 10;
/// Defenders are mustered from this many ticks before a safe mode ends.
const SAFE_MODE_NOTICE: u32 = 200;
/// Foes who have shot at the line for this long without stepping up to it are taken to keep their distance.
const DISTANT_TICKS: u32 = 40;
/// A force that is not all ordered after this long is planned again, and neighbours are asked too.
const OVERDUE_TICKS: u32 = 200;
/// The most repairers that are added: while fighters will end it, and when they will not.
const MOST_REPAIRERS: (u32, u32) = (1, 3);

/// The fighters that are in a colony, in its spawns or on their way to it from another.
pub(super) fn fighters_for(world: &World, roster: &Roster, room: RoomName) -> Vec<Fighter> {
    let serves = |creep: &&Creep| {
        roster
            .member(creep)
            .is_some_and(|it| it.role.fights() && it.post.map_or(creep.pos.room, |post| post.room) == room)
    };
    prospects(world, roster, world.creeps().iter().filter(serves))
}

pub(super) fn comes_close(foe: &Fighter) -> bool {
    foe.can.attack + foe.can.dismantle > 0 || foe.can.ranged + foe.can.heal == 0
}

impl Battle {
    /// Foes who stay out of the towers' reach starve the colony, so in the end they must be beaten where they are.
    pub(super) fn muster(
        &mut self,
        world: &World,
        room: &Room,
        roster: &Roster,
        (open, held): (Ground, Ground),
        settings: &DefenseSettings,
    ) {
        let now = world.time;
        self.note_distance(now);
        let strength =
            self.foes.iter().filter(|foe| foe.is_dangerous() || foe.can().heal > 0).map(|foe| foe.fighter.hits).sum();
        let have_grown = strength > self.levy.strongest;
        self.levy.strongest = self.levy.strongest.max(strength);
        if !self.foes.iter().any(Foe::is_dangerous) || room.control().safe_mode > SAFE_MODE_NOTICE {
            (self.adequacy, self.demand, self.repairers) = (Adequacy::Adequate, None, None);
            (self.relies_on_defenders, self.levy.unmet) = (false, None);
            return;
        } else if !self.levy.reviewed.take(now, PERIOD) && !have_grown {
            return;
        }
        let (garrison, at_line) = (Garrison::of(world, room, roster, settings, None), self.threat(world, room, held));
        self.relies_on_defenders = !at_line.is_beaten_by(&[], settings.overpower);
        let is_pending =
            self.adequacy == Adequacy::Mustering && self.demand.is_some_and(|it| !garrison.has_raised(&it));
        let is_overdue = is_pending && self.levy.asked.is_due(now, OVERDUE_TICKS);
        // The plan stands while its bodies are being ordered, or each would be sized to a smaller remainder.
        if !is_pending || is_overdue || have_grown || !self.relies_on_defenders {
            let ours = fighters_for(world, roster, room.name);
            let in_the_open = || garrison.answer(&self.threat(world, room, open), &ours);
            let answer =
                (!self.is_coming(now)).then(in_the_open).flatten().or_else(|| garrison.answer(&at_line, &ours));
            (self.adequacy, self.demand) =
                answer.unwrap_or_else(|| (Adequacy::Outmatched, garrison.utmost(&at_line, &ours)));
            self.levy.unmet = (is_overdue || self.adequacy == Adequacy::Outmatched).then_some(at_line);
            self.levy.asked.stamp(now);
        }
        let most = if self.adequacy == Adequacy::Outmatched { MOST_REPAIRERS.1 } else { MOST_REPAIRERS.0 };
        let failing = self
            .struck
            .filter(|it| self.target().is_none_or(|foe| foe.tile != self.focus) && it.ticks_left() < CREEP_LIFE_TIME);
        self.repairers =
            failing.and_then(|it| it.repairers(world, (room, room.pos(self.hub)), roster, garrison.armory(), most));
    }

    fn note_distance(&mut self, now: Tick) {
        let is_at_arms_length = |foe: &Foe| self.pressed.iter().any(|tile| tile.range(foe.tile) <= 1);
        if self.pressed.is_empty() || self.foes.iter().any(is_at_arms_length) {
            self.levy.close.stamp(now);
        }
    }

    fn threat(&self, world: &World, room: &Room, mut ground: Ground) -> Threat {
        let theirs: Vec<Fighter> = self.foes.iter().map(|foe| foe.fighter.clone().healed()).collect();
        let (posts, front) = (self.shelter.posts(), self.shelter.front(self.focus).unwrap_or(self.focus));
        if ground.cover > 0 && self.has_players() {
            // Players move along the line to where the towers are weakest.
            ground.towers = posts.iter().map(|&post| damage_at(world, room, post)).fold(ground.towers, u32::min);
        }
        let is_close = theirs.iter().any(comes_close) && !self.levy.close.is_due(world.time, DISTANT_TICKS);
        let outer = front.neighbours().filter(|&it| self.shelter.is_outside(it)).min_by_key(|it| it.range(self.focus));
        let beside = posts.iter().filter(|post| post.range(outer.unwrap_or(front)) <= 1).count() as u32;
        let seat = if front.range(self.focus) > BOW_RANGE { outer.unwrap_or(front) } else { self.focus };
        let perches = (posts.iter().filter(|post| post.range(seat) <= BOW_RANGE).count() as u32).max(1);
        Threat {
            theirs,
            ground,
            perches,
            fronts: if is_close { beside.max(1) } else { 0 },
            walk: self.hub.range(front) * 3 / 2,
        }
    }
}
