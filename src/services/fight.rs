//! The fight estimate: both sides focus their fire and their healing, tick by tick, by the game's rules of damage.
//!
//! It knows nothing of movement, so it underrates an archer who keeps his distance.

use crate::kernel::game::constants::{Boost, CREEP_HITS_PER_PART};
use crate::kernel::game::{Abilities, Body, BodyPart, Part, Resource, boosted_part};
use crate::kernel::reasons::named;

/// A fight that lasts longer counts as a draw. A full tower has this many shots.
const HORIZON: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    body: Vec<BodyPart>,
    pub hits: u32,
    pub can: Abilities,
}

impl Fighter {
    pub fn new(body: Vec<BodyPart>) -> Fighter {
        Fighter { hits: body.iter().map(|part| part.hits).sum(), can: Abilities::of(&body), body }
    }

    /// A creep that is yet to be spawned.
    pub fn fresh(body: Body) -> Fighter {
        Fighter::new(body.parts().map(|part| BodyPart { part, boost: None, hits: CREEP_HITS_PER_PART }).collect())
    }

    /// A power creep, which has hits and no parts.
    pub fn unarmed(hits: u32) -> Fighter {
        let part = BodyPart { part: Part::Tough, boost: None, hits: CREEP_HITS_PER_PART };
        Fighter::new(vec![part; hits.div_ceil(CREEP_HITS_PER_PART) as usize])
    }

    /// As it will be once it has had these compounds.
    pub fn boosted(mut self, compounds: impl IntoIterator<Item = Resource>) -> Fighter {
        for compound in compounds {
            let parts = self.body.iter_mut().filter(|it| Some(it.part) == boosted_part(compound));
            parts.for_each(|part| part.boost = part.boost.or(Some(compound)));
        }
        Fighter::new(self.body)
    }

    pub fn is_boosted(&self) -> bool {
        self.body.iter().any(|part| part.boost.is_some())
    }

    /// Whether it has any of these parts, broken ones included.
    pub fn has(&self, parts: &[Part]) -> bool {
        self.body.iter().any(|it| parts.contains(&it.part))
    }

    pub fn healed(mut self) -> Fighter {
        self.suffer(0, u32::MAX / 2);
        self
    }

    /// The hits that `damage` takes, after boosted TOUGH parts.
    pub fn loss(&self, damage: u32) -> u32 {
        let (mut left, mut saved) = (damage as f32, 0.0);
        for part in &self.body {
            let ratio = toughness(part.boost);
            let met = left.min(part.hits as f32 / ratio);
            (left, saved) = (left - met, saved + met * (1.0 - ratio));
            if left <= 0.0 {
                break;
            }
        }
        damage.saturating_sub((saved + 0.5) as u32)
    }

    /// Whether it lives through that many ticks of such damage and healing.
    pub fn outlasts(&self, ticks: u32, damage: u32, heal: u32) -> bool {
        let mut fighter = self.clone();
        (0..ticks).all(|_| {
            fighter.suffer(damage, heal);
            fighter.hits > 0
        })
    }

    /// The most damage a tick that so much healing cancels.
    pub fn bears(&self, heal: u32) -> u32 {
        let (mut left, mut damage) = (heal as f32, 0.0);
        for part in &self.body {
            let lost = left.min(part.hits as f32);
            (left, damage) = (left - lost, damage + lost / toughness(part.boost));
        }
        (damage + left) as u32
    }

    /// `None` when the healing cancels the damage.
    pub fn ticks_to_kill(&self, damage: u32, heal: u32) -> Option<u32> {
        self.loss(damage).checked_sub(heal).filter(|&net| net > 0).map(|net| self.hits.div_ceil(net))
    }

    /// Healing lands in the same tick as damage, and parts break from the front.
    fn suffer(&mut self, damage: u32, heal: u32) {
        let most = self.body.len() as u32 * CREEP_HITS_PER_PART;
        let hits = (self.hits + heal).saturating_sub(self.loss(damage)).min(most);
        if std::mem::replace(&mut self.hits, hits) != hits {
            let mut left = hits;
            for part in self.body.iter_mut().rev() {
                part.hits = left.min(CREEP_HITS_PER_PART);
                left -= part.hits;
            }
            self.can = Abilities::of(&self.body);
        }
    }
}

/// The share of a blow that a part with this boost takes.
pub fn toughness(compound: Option<Resource>) -> f32 {
    match compound.and_then(Resource::boost) {
        Some(Boost::Tough(ratio)) => ratio,
        _ => 1.0,
    }
}

/// Where a fight takes place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ground {
    /// The towers' damage a tick there.
    pub towers: u32,
    /// The hits of the rampart that our creeps stand on; 0 in the open.
    pub cover: u32,
}

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Winner {
        #[default]
        Us = "us",
        Nobody = "nobody",
        Them = "them",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub winner: Winner,
    /// Until it is decided.
    pub ticks: u32,
    /// Those of ours who die in it.
    pub losses: u32,
}

impl Estimate {
    pub fn is_won(self) -> bool {
        self.winner == Winner::Us
    }

    pub fn is_won_without_loss(self) -> bool {
        self.is_won() && self.losses == 0
    }
}

pub fn total(side: &[Fighter], figure: fn(&Abilities) -> u32) -> u32 {
    side.iter().map(|fighter| figure(&fighter.can)).sum()
}

/// A creep either heals or strikes at close range in a tick.
fn healing(can: &Abilities) -> u32 {
    if can.attack == 0 { can.heal } else { 0 }
}

/// `overpower` multiplies their damage and healing, so that a win holds that much in reserve.
pub fn estimate(ours: &[Fighter], theirs: &[Fighter], mut ground: Ground, overpower: f32) -> Estimate {
    let (mut ours, mut theirs) = (ours.to_vec(), theirs.to_vec());
    let scaled = |amount: u32| (amount as f32 * overpower) as u32;
    let setting_out = ours.len() as u32;
    let mut routed_at = ours.is_empty().then_some(0);
    // From a rampart, blows reach only those who come to strike it.
    let they_come = total(&theirs, |can| can.attack + can.dismantle) > 0;
    for tick in 1..=HORIZON {
        let blows = if they_come || ground.cover == 0 { total(&ours, |can| can.attack) } else { 0 };
        let dealt = ground.towers + total(&ours, |can| can.ranged) + blows;
        let (their_heal, our_heal) = (scaled(total(&theirs, healing)), total(&ours, healing));
        let received = scaled(total(&theirs, |can| can.attack + can.ranged));
        let Some(target) = weakest(&theirs, dealt, their_heal) else { break };
        let victim = weakest(&ours, received, our_heal);
        let (mut to_theirs, mut to_ours) = (vec![0; theirs.len()], vec![0; ours.len()]);
        to_theirs[target] = dealt;
        if ground.cover > 0 {
            ground.cover = ground.cover.saturating_sub(received + scaled(total(&theirs, |can| can.dismantle)));
        } else if let Some(victim) = victim {
            to_ours[victim] = received;
            strike_back(&ours, &mut to_ours, scaled(theirs[target].can.attack));
            strike_back(&theirs, &mut to_theirs, ours[victim].can.attack);
        }
        resolve(&mut theirs, &to_theirs, (Some(target), their_heal));
        resolve(&mut ours, &to_ours, (victim, our_heal));
        if theirs.is_empty() {
            return Estimate { winner: Winner::Us, ticks: tick, losses: setting_out - ours.len() as u32 };
        }
        routed_at = routed_at.or(ours.is_empty().then_some(tick));
    }
    match routed_at {
        _ if theirs.is_empty() => Estimate::default(),
        Some(ticks) => Estimate { winner: Winner::Them, ticks, losses: setting_out },
        None => Estimate { winner: Winner::Nobody, ticks: HORIZON, losses: setting_out - ours.len() as u32 },
    }
}

/// The one who dies soonest.
fn weakest(side: &[Fighter], damage: u32, heal: u32) -> Option<usize> {
    (0..side.len()).min_by_key(|&at| (side[at].ticks_to_kill(damage, heal).unwrap_or(u32::MAX), side[at].hits))
}

/// A creep that is struck at close range strikes back, for free, at each who struck it.
fn strike_back(strikers: &[Fighter], damage: &mut [u32], power: u32) {
    for (striker, damage) in strikers.iter().zip(damage) {
        *damage += if striker.can.attack > 0 { power } else { 0 };
    }
}

fn resolve(side: &mut Vec<Fighter>, damage: &[u32], (patient, heal): (Option<usize>, u32)) {
    for (at, (fighter, &damage)) in side.iter_mut().zip(damage).enumerate() {
        if damage > 0 || Some(at) == patient {
            fighter.suffer(damage, if Some(at) == patient { heal } else { 0 });
        }
    }
    side.retain(|fighter| fighter.hits > 0);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fighter(parts: &[(Part, usize, Option<Resource>)]) -> Fighter {
        let parts = parts.iter().flat_map(|&(part, count, boost)| vec![BodyPart { part, boost, hits: 100 }; count]);
        Fighter::new(parts.collect())
    }

    #[test]
    fn boosted_tough_parts_soak_damage_until_they_break() {
        let tank = fighter(&[(Part::Tough, 3, Some(Resource::CatalyzedGhodiumAlkalide)), (Part::Move, 20, None)]);
        assert_eq!([tank.loss(600), tank.loss(1000), tank.loss(1500)], [180, 300, 800]);
        assert_eq!([tank.ticks_to_kill(600, 180), tank.ticks_to_kill(600, 80)], [None, Some(23)]);
    }

    #[test]
    fn towers_win_only_where_they_outdo_the_healing_by_the_ratio() {
        let healers = vec![fighter(&[(Part::Heal, 10, Some(Resource::LemergiumAlkalide)), (Part::Move, 10, None)]); 2];
        let winner = |towers, ratio| estimate(&[], &healers, Ground { towers, cover: 0 }, ratio).winner;
        assert_eq!([winner(720, 1.0), winner(900, 1.0), winner(900, 1.3)], [Winner::Them, Winner::Us, Winner::Them]);
    }

    #[test]
    fn a_rampart_turns_a_duel_but_brings_no_archer_in_reach() {
        let melee = |count| fighter(&[(Part::Attack, count, None), (Part::Move, count, None)]);
        let archer = fighter(&[(Part::RangedAttack, 5, None), (Part::Move, 5, None)]);
        let winner = |foe: &Fighter, cover| {
            estimate(&[melee(5)], std::slice::from_ref(foe), Ground { towers: 0, cover }, 1.0).winner
        };
        assert_eq!([winner(&melee(15), 0), winner(&melee(15), 50_000)], [Winner::Them, Winner::Us]);
        assert_eq!([winner(&archer, 0), winner(&archer, 50_000)], [Winner::Us, Winner::Nobody]);
    }
}
