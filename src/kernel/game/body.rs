use serde::{Deserialize, Serialize};
use std::fmt;

use super::constants::*;
use super::{Part, Resource};

const PARTS: [(Part, &str); 8] = [
    (Part::Tough, "tough"),
    (Part::Work, "work"),
    (Part::Carry, "carry"),
    (Part::Claim, "claim"),
    (Part::Attack, "attack"),
    (Part::RangedAttack, "ranged"),
    (Part::Move, "move"),
    (Part::Heal, "heal"),
];

fn slot(part: Part) -> usize {
    PARTS.iter().position(|&(listed, _)| listed == part).unwrap_or(0)
}

/// A design: how many of each part, and whether its legs are to outlast its weapons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body([u8; 8], bool);

impl Body {
    pub fn worker(work: u32, carry: u32, moves: u32) -> Body {
        Body::default().with(Part::Work, work).with(Part::Carry, carry).with(Part::Move, moves)
    }

    pub fn with(mut self, part: Part, count: u32) -> Body {
        self.0[slot(part)] = count.min(u32::from(u8::MAX)) as u8;
        self
    }

    /// For a fighter that must be able to walk away when it is hurt.
    pub fn with_legs_last(self) -> Body {
        Body(self.0, true)
    }

    pub fn has_parts_of(self, other: Body) -> bool {
        self.0 == other.0
    }

    pub fn count(self, part: Part) -> u32 {
        u32::from(self.0[slot(part)])
    }

    pub fn size(self) -> u32 {
        self.0.iter().map(|&count| u32::from(count)).sum()
    }

    pub fn cost(self) -> u32 {
        PARTS.iter().zip(self.0).map(|(&(part, _), count)| part.cost() * u32::from(count)).sum()
    }

    pub fn fits(self, energy: u32) -> bool {
        self.cost() <= energy && self.size() <= MAX_CREEP_SIZE
    }

    pub fn spawn_time(self) -> u32 {
        self.size() * CREEP_SPAWN_TIME
    }

    /// Ticks per step on ground of that cost (1 road, 2 plain, 10 swamp).
    pub fn pace(self, ground_cost: u32, loaded: bool) -> u32 {
        let weightless = self.count(Part::Move) + if loaded { 0 } else { self.count(Part::Carry) };
        ((self.size() - weightless) * ground_cost).div_ceil((self.count(Part::Move) * MOVE_POWER).max(1)).max(1)
    }

    /// The name and count of each part that it has.
    pub fn counts(self) -> impl Iterator<Item = (&'static str, u32)> {
        PARTS.into_iter().zip(self.0).filter(|&(_, count)| count > 0).map(|((_, name), count)| (name, count.into()))
    }

    /// The parts in spawning order. Damage takes them from the front, so TOUGH goes first and HEAL last, and a hurt
    /// worker keeps its legs. A fighter keeps its weapons instead: all its legs but one go before them.
    pub fn parts(self) -> impl Iterator<Item = Part> {
        let fights = [Part::Attack, Part::RangedAttack, Part::Heal].into_iter().any(|part| self.count(part) > 0);
        let early_legs = if fights && !self.1 { self.count(Part::Move).saturating_sub(1) } else { 0 };
        let rest = self.with(Part::Tough, 0).with(Part::Move, self.count(Part::Move) - early_legs);
        let front = [(Part::Tough, self.count(Part::Tough)), (Part::Move, early_legs)];
        let runs = front.into_iter().chain(PARTS.map(|(part, _)| (part, rest.count(part))));
        runs.flat_map(|(part, count)| std::iter::repeat_n(part, count as usize))
    }
}

/// The kind of part that a compound boosts.
pub fn boosted_part(compound: Resource) -> Option<Part> {
    Some(match compound.boost()? {
        Boost::Harvest(_) | Boost::BuildAndRepair(_) | Boost::Dismantle(_) | Boost::UpgradeController(_) => Part::Work,
        Boost::Attack(_) => Part::Attack,
        Boost::RangedAttack(_) => Part::RangedAttack,
        Boost::Heal(_) => Part::Heal,
        Boost::Carry(_) => Part::Carry,
        Boost::Move(_) => Part::Move,
        Boost::Tough(_) => Part::Tough,
    })
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (name, count) in self.counts() {
            write!(f, "{gap}{count} {name}")?;
            gap = " ";
        }
        Ok(())
    }
}

/// One part of a living creep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyPart {
    pub part: Part,
    pub boost: Option<Resource>,
    pub hits: u32,
}

/// What a living creep's unbroken parts do in a tick, boosts included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub parts: Body,
    pub capacity: u32,
    pub harvest: u32,
    pub attack: u32,
    pub ranged: u32,
    pub heal: u32,
    pub dismantle: u32,
}

impl Abilities {
    pub fn of(body: &[BodyPart]) -> Abilities {
        let mut sum = Abilities::default();
        for part in body.iter().filter(|part| part.hits > 0) {
            sum.parts.0[slot(part.part)] += 1;
            let boost = part.boost.and_then(Resource::boost);
            let factor = match boost {
                Some(
                    Boost::Harvest(n) | Boost::Carry(n) | Boost::Attack(n) | Boost::RangedAttack(n) | Boost::Heal(n),
                ) => n,
                _ => 1,
            };
            match part.part {
                Part::Work => {
                    sum.harvest += HARVEST_POWER * factor;
                    sum.dismantle += DISMANTLE_POWER * if let Some(Boost::Dismantle(n)) = boost { n } else { 1 };
                }
                Part::Carry => sum.capacity += CARRY_CAPACITY * factor,
                Part::Attack => sum.attack += ATTACK_POWER * factor,
                Part::RangedAttack => sum.ranged += RANGED_ATTACK_POWER * factor,
                Part::Heal => sum.heal += HEAL_POWER * factor,
                _ => {}
            }
        }
        sum
    }

    pub fn work(&self) -> u32 {
        self.parts.count(Part::Work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_knows_its_price_and_pace() {
        let hauler = Body::worker(0, 4, 2);
        assert_eq!((hauler.cost(), hauler.spawn_time()), (300, 18));
        assert_eq!([hauler.pace(2, false), hauler.pace(1, true), hauler.pace(2, true)], [1, 1, 2]);
        assert_eq!(hauler.to_string(), "4 carry 2 move");
    }

    #[test]
    fn boosts_count_and_broken_parts_do_not() {
        let work = |boost, hits| BodyPart { part: Part::Work, boost, hits };
        let body = [work(None, 0), work(None, 1), work(Some(Resource::UtriumOxide), 100)];
        assert_eq!((Abilities::of(&body).harvest, Abilities::of(&body).work()), (2 + 6, 2));
    }

    #[test]
    fn a_fighter_has_tough_first_and_heal_last() {
        use Part::*;
        let body = Body::worker(0, 0, 3).with(Heal, 1).with(Attack, 1).with(Tough, 2);
        assert_eq!(body.parts().collect::<Vec<_>>(), [Tough, Tough, Move, Move, Attack, Move, Heal]);
    }
}
