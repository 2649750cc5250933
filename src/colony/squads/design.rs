//! Sizes a squad: the fewest parts that outheal the damage that awaits it, and deal what the job takes.

use serde::{Deserialize, Serialize};
use std::fmt;

use crate::colony::defense::armory::{self, Armory, dose};
use crate::kernel::game::constants::{
    CREEP_HITS_PER_PART, CREEP_LIFE_TIME, LAB_BOOST_ENERGY, LAB_BOOST_MINERAL, POWER_BANK_HIT_BACK,
};
use crate::kernel::game::{Abilities, Body, BodyPart, Part, Resource, RoomName, StructureType, boosted_part};
use crate::kernel::world::{Room, World};
use crate::services::fight::{Fighter, toughness};
use crate::services::roster::Roster;
use crate::services::value::{Sum, Value};

const MOST_TOUGH: u32 = 16;
/// The share of its hits that a member may lose in a tick in which the healers guessed wrong.
const MOST_LOSS: f32 = 0.6;
/// The share of its TOUGH parts that a sturdy member counts on, so that they outlast a tick without healing, and how
/// much healing it gets for each hit that it loses, so that it makes up for that tick.
const STURDY: (f32, f32) = (0.5, 1.25);
/// The same under focused fire, where two are healed at once.
const FOCUSED: (f32, f32) = (1.0, 2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Solo = 1,
    Duo = 2,
    Quad = 4,
}

/// What a job asks of a squad.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub shape: Shape,
    pub weapon: Part,
    /// What can fall on any one member in a tick.
    pub damage: u32,
    /// The damage a tick that the squad should deal. If it cannot, it deals the most that it can.
    pub power: u32,
    /// Its target is a power bank, which returns a share of each blow.
    pub is_struck_back: bool,
    /// The fire falls on whoever can be hit hardest, so that only equals leave a doubt.
    pub is_focused: bool,
}

/// What a colony can make fighters of.
pub struct Kit {
    energy: u32,
    armory: Armory,
    labs: usize,
}

/// Those in front carry the weapons. Archers heal themselves, and all others have healers at their back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// Each body with its count: the front, and the back.
    pub ranks: [(Body, u32); 2],
    pub boosts: Vec<Resource>,
}

impl Need {
    fn counts(&self) -> (u32, u32) {
        let size = self.shape as u32;
        if size == 1 || self.weapon == Part::RangedAttack { (size, 0) } else { (size / 2, size / 2) }
    }
}

impl Kit {
    pub fn of(world: &World, room: &Room, roster: &Roster) -> Kit {
        let labs = room.mine(StructureType::Lab).count();
        Kit { energy: room.energy_capacity(), armory: Armory::of(world, room, roster), labs }
    }

    /// As it would be with every boost in plenty.
    pub fn fully_stocked(&self) -> Kit {
        Kit { armory: Armory::boundless(), ..*self }
    }

    /// What the colony lacks of each boost for `count` such squads.
    pub fn lacks(&self, design: &Design, count: u32) -> Vec<(Resource, u32)> {
        let lack = |&it: &Resource| (it, (count * design.dose(it)).saturating_sub(self.armory.holds(it)));
        design.boosts.iter().map(lack).filter(|&(_, lack)| lack > 0).collect()
    }

    /// A design for each way of boosting that the stock allows, the plain one first. The caller weighs their prices.
    pub fn designs(&self, need: &Need) -> Vec<Design> {
        let ways = [(0, false), (1, false), (2, false), (3, false), (1, true), (2, true), (3, true)];
        let ways = ways.map(|(tiers, boosts_legs)| self.compounds(need, tiers, boosts_legs));
        let distinct = (0..ways.len()).filter(|&at| !ways[..at].contains(&ways[at]));
        distinct.filter_map(|at| self.design(need, &ways[at])).collect()
    }

    /// For each kind of part, the best of its lowest `tiers` compounds of which there is a useful amount.
    fn compounds(&self, need: &Need, tiers: usize, boosts_legs: bool) -> Vec<Resource> {
        let weapon = match need.weapon {
            Part::Attack => armory::ATTACK,
            Part::Work => armory::DISMANTLE,
            _ => armory::RANGED,
        };
        let kinds = [(armory::HEAL, 4), (armory::TOUGH, 2), (weapon, 5), (armory::MOVE, 10)];
        let best = |&(kind, each): &(armory::Tiers, u32)| {
            kind[..tiers].iter().copied().rfind(|&compound| self.armory.parts(compound) >= each * need.shape as u32)
        };
        kinds[..3 + usize::from(boosts_legs)].iter().filter_map(best).take(self.labs).collect()
    }

    /// Healers who serve several may guess wrong who is hit, so they get reserves where the bodies have room for them.
    fn design(&self, need: &Need, compounds: &[Resource]) -> Option<Design> {
        let may_guess_wrong = need.shape != Shape::Solo && need.damage > 0 && !need.is_focused;
        let sturdy = may_guess_wrong.then(|| self.strongest(need, compounds, true)).flatten();
        sturdy.or_else(|| self.strongest(need, compounds, false))
    }

    fn strongest(&self, need: &Need, compounds: &[Resource], is_sturdy: bool) -> Option<Design> {
        let most_tough = if compound_for(compounds, Part::Tough).is_some() { MOST_TOUGH } else { 0 };
        let each = power(&one_part(compounds, need.weapon), need.weapon) * need.counts().0;
        let cheapest = |weapons| {
            let designs =
                (0..=most_tough).filter_map(|tough| self.outfit(need, compounds, (weapons, tough), is_sturdy));
            designs.min_by_key(|design| design.bodies().map(Body::cost).sum::<u32>())
        };
        (1..=need.power.div_ceil(each).clamp(1, 48)).rev().find_map(cheapest)
    }

    /// With that many weapons and TOUGH parts on each, and the HEAL and MOVE parts that these call for.
    fn outfit(
        &self,
        need: &Need,
        compounds: &[Resource],
        (weapons, tough): (u32, u32),
        is_sturdy: bool,
    ) -> Option<Design> {
        let (fronts, backs) = need.counts();
        let blow = weapons * one_part(compounds, Part::Attack).attack;
        let damage = need.damage as f32 + if need.is_struck_back { blow as f32 * POWER_BANK_HIT_BACK } else { 0.0 };
        let share = toughness(compound_for(compounds, Part::Tough));
        let (tough_share, spare_heal) = match () {
            _ if need.is_focused => FOCUSED,
            _ if is_sturdy => STURDY,
            _ => (1.0, 1.0),
        };
        let armour = (tough * CREEP_HITS_PER_PART) as f32 * tough_share / share;
        let loss = damage - damage.min(armour) * (1.0 - share);
        let healers = if backs > 0 { backs } else { fronts };
        let heal = ((loss * spare_heal).ceil() as u32).div_ceil(one_part(compounds, Part::Heal).heal * healers);
        let armed = Body::default().with(Part::Tough, tough).with(need.weapon, weapons);
        let healer =
            Body::default().with(Part::Tough, if need.damage > 0 { tough } else { 0 }).with(Part::Heal, heal.max(1));
        let front = if backs > 0 { armed } else { armed.with(Part::Heal, heal) };
        // A blow at close range and a healing exclude each other.
        if backs == 0 && heal > 0 && need.weapon != Part::RangedAttack {
            return None;
        }
        let stride =
            compound_for(compounds, Part::Move).and_then(|it| armory::MOVE.iter().position(|&tier| tier == it));
        let walking = |body: Body| {
            let body = body.with(Part::Move, body.size().div_ceil(stride.map_or(1, |tier| tier as u32 + 2)));
            if need.is_struck_back { body } else { body.with_legs_last() }
        };
        let mut design = Design { ranks: [(walking(front), fronts), (walking(healer), backs)], boosts: Vec::new() };
        let exposed = design.bodies().take(if need.damage > 0 { usize::MAX } else { 1 });
        let lasts = loss <= MOST_LOSS * (exposed.map(Body::size).min()? * CREEP_HITS_PER_PART) as f32;
        if !lasts || !design.bodies().all(|body| body.fits(self.energy)) {
            return None;
        }
        design.boosts = compounds.iter().copied().filter(|&compound| design.dose(compound) > 0).collect();
        design.boosts.iter().all(|&compound| self.armory.holds(compound) >= design.dose(compound)).then_some(design)
    }
}

fn compound_for(compounds: &[Resource], part: Part) -> Option<Resource> {
    compounds.iter().copied().find(|&compound| boosted_part(compound) == Some(part))
}

fn one_part(compounds: &[Resource], part: Part) -> Abilities {
    Abilities::of(&[BodyPart { part, boost: compound_for(compounds, part), hits: CREEP_HITS_PER_PART }])
}

fn power(can: &Abilities, weapon: Part) -> u32 {
    match weapon {
        Part::Attack => can.attack,
        Part::Work => can.dismantle,
        _ => can.ranged,
    }
}

impl Design {
    /// One for each member, the front first.
    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        self.ranks.into_iter().flat_map(|(body, count)| std::iter::repeat_n(body, count as usize))
    }

    pub fn size(&self) -> u32 {
        self.ranks[0].1 + self.ranks[1].1
    }

    pub fn fighters(&self) -> Vec<Fighter> {
        self.bodies().map(|body| Fighter::fresh(body).boosted(self.boosts.iter().copied())).collect()
    }

    /// What it does to a structure in a tick.
    pub fn power(&self) -> u32 {
        self.fighters().iter().map(|it| it.can.ranged + it.can.attack.max(it.can.dismantle)).sum()
    }

    /// How much of a compound all its members take.
    pub fn dose(&self, compound: Resource) -> u32 {
        self.bodies().map(|body| dose(body, compound)).sum()
    }

    /// The ticks that a colony's spawns take over it.
    pub fn spawn_time(&self, room: &Room) -> u32 {
        let spawns = room.mine(StructureType::Spawn).count().max(1) as u32;
        self.bodies().map(Body::spawn_time).max().unwrap_or(0) * self.size().div_ceil(spawns)
    }

    /// Takes off what `count` such squads cost.
    pub fn less_cost(&self, sum: Sum, (world, value): (&World, &Value), home: RoomName, count: u32) -> Sum {
        let sum =
            self.bodies().fold(sum, |sum, body| value.less_creeps(sum, home, body, count as f32, CREEP_LIFE_TIME));
        let price = |compound| value.price(world, compound) + ENERGY_PER_UNIT;
        self.boosts.iter().fold(sum, |sum, &it| sum.minus("boosts", (count * self.dose(it)) as f32 * price(it)))
    }
}

/// What a lab spends on each unit of a compound that it applies.
const ENERGY_PER_UNIT: f32 = LAB_BOOST_ENERGY as f32 / LAB_BOOST_MINERAL as f32;

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(front, fronts), (back, backs)] = self.ranks;
        write!(f, "{fronts} x ({front})")?;
        if backs > 0 {
            write!(f, " and {backs} x ({back})")?;
        }
        let mut word = ", boosted with ";
        self.boosts.iter().try_for_each(|compound| write!(f, "{}{compound}", std::mem::replace(&mut word, ", ")))
    }
}
