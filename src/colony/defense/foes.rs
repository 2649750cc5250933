//! The strangers whom we fight, and the one whom everyone shoots.

use super::diplomacy::{Diplomacy, Stance, is_npc};
use crate::kernel::game::constants::{CREEP_RANGED_ACTION_RANGE, HEAL_POWER, RANGED_HEAL_POWER};
use crate::kernel::game::{Abilities, Part, Tile};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Creep, ForeignCreep, Handle, Room};
use crate::services::fight::Fighter;

pub const BOW_RANGE: u32 = CREEP_RANGED_ACTION_RANGE as u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Foe {
    pub handle: Handle,
    pub tile: Tile,
    pub fighter: Fighter,
    /// The game's own creeps never leave their room.
    pub is_npc: bool,
    pub is_power_creep: bool,
}

/// From how far a creep's weapons reach; 0 if it has none.
pub fn reach(can: &Abilities) -> u32 {
    if can.ranged > 0 { BOW_RANGE } else { u32::from(can.attack > 0) }
}

/// What a creep of ours can do to a tile of its room in this tick.
pub fn blow(creep: &Creep, tile: Tile) -> u32 {
    let range = creep.pos.tile.range(tile);
    let close = if range <= 1 { creep.abilities.attack } else { 0 };
    close + if range <= BOW_RANGE { creep.abilities.ranged } else { 0 }
}

impl Foe {
    pub fn of(it: &ForeignCreep) -> Foe {
        let is_power_creep = it.is_power_creep();
        let fighter = if is_power_creep { Fighter::unarmed(it.hits) } else { Fighter::new(it.body.clone()) };
        Foe { handle: it.handle, tile: it.pos.tile, fighter, is_npc: is_npc(&it.owner), is_power_creep }
    }

    pub fn can(&self) -> &Abilities {
        &self.fighter.can
    }

    pub fn claims(&self) -> bool {
        self.can().parts.count(Part::Claim) > 0
    }

    /// Whether it can damage anything, the controller included, now or once it is healed.
    pub fn is_dangerous(&self) -> bool {
        self.is_power_creep || self.fighter.has(&[Part::Attack, Part::RangedAttack, Part::Work, Part::Claim])
    }

    /// What it does in a tick to a structure at `range`.
    pub fn siege_damage(&self, range: u32) -> u32 {
        let close = if range <= 1 { self.can().attack.max(self.can().dismantle) } else { 0 };
        close + if range <= BOW_RANGE { self.can().ranged } else { 0 }
    }
}

/// Every enemy, and with `trespassers` each neutral creep that is built for more than walking and carrying.
pub fn find(room: &Room, diplomacy: &Diplomacy, trespassers: bool) -> Vec<Foe> {
    let is_equipped =
        |it: &ForeignCreep| it.body.iter().any(|it| !matches!(it.part, Part::Move | Part::Carry | Part::Tough));
    let is_foe = |foreign: &&ForeignCreep| match diplomacy.stance(&foreign.owner, room.seen) {
        Stance::Enemy => true,
        Stance::Neutral => trespassers && (foreign.is_power_creep() || is_equipped(foreign)),
        Stance::Friendly => false,
    };
    room.foreign_creeps().iter().filter(is_foe).map(Foe::of).collect()
}

pub fn fighters(foes: &[Foe]) -> Vec<Fighter> {
    foes.iter().map(|foe| foe.fighter.clone()).collect()
}

/// The most healing that can reach a tile in this tick. Creeps heal before they move, so it is exact.
pub fn healing_at(foes: &[Foe], tile: Tile) -> u32 {
    let heal = |foe: &Foe| match foe.tile.range(tile) {
        0 | 1 => foe.can().heal,
        2..=BOW_RANGE => foe.can().heal * RANGED_HEAL_POWER / HEAL_POWER,
        _ => 0,
    };
    foes.iter().map(heal).sum()
}

reasons! {
    pub enum HoldFire {
        Unarmed => "no tower with energy, and no defender, has a foe in reach", "debug.hauling(room) shows who fills towers";
        Healed { tile: Tile, damage: u32, heal: u32 } =>
            "the best shot, at {tile}, does {damage} a tick and healing restores {heal}", "";
        Escapes { tile: Tile, ticks: u32, steps: u32 } =>
            "the foe at {tile} harms nothing, would take {ticks} ticks to kill, and is {steps} steps from the border", "";
    }
}

/// What bears on the choice of a target, apart from the foes themselves.
pub struct Aim<'a> {
    /// The damage that we can bring on a tile in this tick.
    pub damage: &'a dyn Fn(Tile) -> u32,
    /// Whether a foe is shot even if it could step over the border in time.
    pub is_fair_game: &'a dyn Fn(&Foe) -> bool,
    /// False in safe mode, when nobody else can heal.
    pub can_heal: bool,
}

/// The foe who dies soonest; mere onlookers come last. No shot is fired that healing cancels, here or over the border.
pub fn choose_target<'a>(foes: &'a [Foe], aim: &Aim) -> Result<&'a Foe, HoldFire> {
    let mut best: Option<((bool, u32, Tile), &Foe)> = None;
    let mut nearest_miss = (i64::MIN, HoldFire::Unarmed);
    for foe in foes {
        let (tile, damage) = (foe.tile, (aim.damage)(foe.tile));
        let heal = if aim.can_heal { healing_at(foes, tile) } else { 0 };
        // One on the border tile is carried out at the end of this tick, and so takes one volley like one beside it.
        let steps = tile.edge_distance().max(1);
        let miss = match foe.fighter.ticks_to_kill(damage, heal) {
            _ if damage == 0 => continue,
            None => HoldFire::Healed { tile, damage: foe.fighter.loss(damage), heal },
            Some(ticks) if ticks > steps && !foe.is_npc && !(aim.is_fair_game)(foe) => {
                HoldFire::Escapes { tile, ticks, steps }
            }
            Some(ticks) => {
                let rank = (!foe.is_dangerous() && foe.can().heal == 0, ticks, tile);
                best = best.filter(|&(other, _)| other < rank).or(Some((rank, foe)));
                continue;
            }
        };
        let net = i64::from(foe.fighter.loss(damage)) - i64::from(heal);
        if net > nearest_miss.0 {
            nearest_miss = (net, miss);
        }
    }
    best.map(|(_, foe)| foe).ok_or(nearest_miss.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::game::Body;

    fn foe(x: i32, part: Part, count: u32) -> Foe {
        let fighter = Fighter::fresh(Body::default().with(part, count).with(Part::Move, 10));
        Foe { handle: Handle(x as u32), tile: Tile::new(x, 25).unwrap(), fighter, is_npc: false, is_power_creep: false }
    }

    fn choice(foes: &[Foe], damage: u32, harms: bool) -> Result<u32, HoldFire> {
        choose_target(foes, &Aim { damage: &|_| damage, is_fair_game: &|_| harms, can_heal: true })
            .map(|foe| foe.handle.0)
    }

    #[test]
    fn fire_goes_to_whoever_has_strayed_from_the_healers() {
        let squad = [foe(20, Part::Attack, 5), foe(21, Part::Heal, 30), foe(24, Part::Attack, 20)];
        assert_eq!(choice(&squad, 300, true), Ok(24));
        assert_eq!(choice(&squad, 120, true), Err(HoldFire::Healed { tile: squad[2].tile, damage: 120, heal: 120 }));
    }

    #[test]
    fn one_who_can_step_over_the_border_in_time_is_shot_only_while_he_does_harm() {
        let at = |x| [foe(x, Part::Attack, 10)];
        assert!(matches!(choice(&at(3), 500, false), Err(HoldFire::Escapes { ticks: 4, steps: 3, .. })));
        assert_eq!([choice(&at(4), 500, false), choice(&at(3), 500, true)], [Ok(4), Ok(3)]);
    }
}
