//! The cheapest squad that does a campaign's job, by the reading and the fight estimate.

use super::blocker::CampaignBlocker;
use super::reading::{Approach, KINDS, Reading};
use super::{Aim, Campaign, Phase};
use crate::colony::squads::{Design, Kit, Need, Shape};
use crate::kernel::game::constants::{ATTACK_POWER, CREEP_LIFE_TIME};
use crate::kernel::game::{Part, Resource};
use crate::kernel::world::{Room, World};
use crate::services::fight::{Ground, estimate, total};
use crate::services::roster::Roster;
use crate::services::value::{Sum, Value};

/// The ticks of a squad's life that go on mustering and on getting into place, besides its walk.
const IDLE_TICKS: u32 = 350;
/// No plan takes more squads than this.
pub const MOST_WAVES: u32 = 6;
/// A player's base should fall this fast, before it has raised its defenders and its ramparts.
const RUSH_TICKS: u32 = 60;
/// The share of damage that is allowed for beyond what was read: against the game's own, a player, and for each failure.
const MARGIN: (f32, f32, f32) = (1.02, 1.15, 0.25);
/// The ATTACK parts of the defenders that a player's colony of each level can field.
const DEFENDERS: [u32; 9] = [0, 4, 8, 12, 20, 26, 34, 66, 100];
/// The hits a tick that it can put back into a rampart, with its workers and its towers.
const REPAIRS: [u32; 9] = [0, 0, 300, 800, 1500, 2500, 3500, 5000, 8000];
/// What a guard is fit for while no foe is known: a few invaders.
const PICKET: Need = Need {
    shape: Shape::Solo,
    weapon: Part::RangedAttack,
    damage: 48,
    power: 120,
    is_struck_back: false,
    is_focused: false,
};
const OVERPOWER: f32 = 1.3;
/// In energy.
const RISK_PER_TICK: f32 = 10.0;

/// What a plan is made from.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub world: &'a World,
    pub home: &'a Room,
    pub roster: &'a Roster,
    pub value: &'a Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// It breaks that many hits, in that many ticks of striking.
    Breaks { hits: u32, ticks: u32 },
    /// The same, unless defenders come.
    Gambles { hits: u32, ticks: u32 },
    /// It cannot bear the towers near by, and takes their fire at the border until they are empty.
    Drains,
    /// It beats the creeps that are there in that many ticks.
    Holds { ticks: u32 },
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub design: Design,
    pub waves: u32,
    /// Of all its waves, as a loss.
    pub cost: Sum,
    pub outlook: Outlook,
    /// The boosts that must be there before it goes on.
    pub lacks: Vec<(Resource, u32)>,
}

struct Planner<'a> {
    means: Means<'a>,
    kit: &'a Kit,
    best: Option<Plan>,
}

impl Planner<'_> {
    /// `judge` gives the waves and the outlook of a design that will do.
    fn weigh(&mut self, need: Need, judge: &dyn Fn(&Design) -> Option<(u32, Outlook)>) {
        let Means { world, home, value, .. } = self.means;
        for design in self.kit.designs(&need) {
            let Some((waves, outlook)) = judge(&design) else { continue };
            let cost = design.less_cost(Sum::default(), (world, value), home.name, waves);
            let plan = Plan { design, waves, cost, outlook, lacks: Vec::new() };
            if self.best.as_ref().is_none_or(|best| plan.merit() > best.merit()) {
                self.best = Some(plan);
            }
        }
    }
}

impl Plan {
    pub fn check_boosts(&self) -> Result<(), CampaignBlocker> {
        let lacks: Vec<String> = self.lacks.iter().map(|(compound, amount)| format!("{amount} {compound}")).collect();
        if lacks.is_empty() { Ok(()) } else { Err(CampaignBlocker::Boosts { lacks: lacks.join(", ") }) }
    }

    /// Time counts too: each tick under fire is a chance for something to go wrong.
    fn merit(&self) -> f32 {
        match self.outlook {
            Outlook::Breaks { ticks, .. } | Outlook::Gambles { ticks, .. } => {
                self.cost.total() - RISK_PER_TICK * ticks as f32
            }
            _ => self.cost.total(),
        }
    }
}

impl Campaign {
    /// With the boosts at hand, or else with those that labs could make. Raiders would be gone before these.
    pub(super) fn make_plan(&self, means: Means, reading: &Reading) -> Result<Plan, CampaignBlocker> {
        let kit = Kit::of(means.world, means.home, means.roster);
        let plan = match self.plan_with(means, &kit, reading) {
            Err(_) if !self.is_watch() => self.plan_with(means, &kit.fully_stocked(), reading),
            plan => plan,
        }?;
        // The bot starts nothing by itself that it could not finish.
        let is_whole = self.state.phase == Phase::Proposed && !self.state.is_ordered && !self.is_war();
        Ok(Plan { lacks: kit.lacks(&plan.design, if is_whole { plan.waves } else { 1 }), ..plan })
    }

    fn plan_with(&self, means: Means, kit: &Kit, reading: &Reading) -> Result<Plan, CampaignBlocker> {
        let planner = &mut Planner { means, kit, best: None };
        let margin = if self.is_war() { MARGIN.1 } else { MARGIN.0 } + MARGIN.2 * self.state.failures as f32;
        let present = total(&reading.foes, |can| can.attack + can.ranged);
        if reading.mark.is_none() {
            plan_hold(planner, reading, margin);
            let hits = reading.foes.iter().map(|foe| foe.hits).sum();
            return planner.best.take().ok_or(CampaignBlocker::Outgunned { damage: present, hits });
        }
        // Towers and spawns are what make defenders matter.
        let is_defended = reading.outskirts > 0;
        let expected =
            DEFENDERS.get(reading.level as usize).filter(|_| is_defended).map_or(0, |parts| parts * ATTACK_POWER);
        let repairs =
            REPAIRS.get(reading.level as usize).filter(|_| is_defended).map_or(0, |&it| (it as f32 * margin) as u32);
        self.plan_breach(planner, reading, (present.max(expected), repairs, margin), true);
        if planner.best.is_none() && self.aim == Aim::Attack {
            self.plan_breach(planner, reading, (present, 0, MARGIN.0), false);
        }
        let must_drain = self.aim == Aim::Attack && is_defended && planner.best.is_none();
        for (shape, weapon) in KINDS.into_iter().filter(|_| must_drain) {
            let damage = (reading.outskirts as f32 * margin * MARGIN.1) as u32;
            planner.weigh(Need { shape, weapon, damage, power: u32::MAX, ..PICKET }, &|_| Some((1, Outlook::Drains)));
        }
        planner.best.take().ok_or(match reading.approaches.into_iter().flatten().min_by_key(|it| it.damage) {
            Some(Approach { repairs: 0, damage, hits, .. }) => CampaignBlocker::Outgunned { damage, hits },
            Some(Approach { repairs, damage, .. }) => CampaignBlocker::Mended { repairs, damage },
            None => CampaignBlocker::Sheltered,
        })
    }

    fn plan_breach(
        &self,
        planner: &mut Planner,
        reading: &Reading,
        (defenders, mending, margin): (u32, u32, f32),
        is_sure: bool,
    ) {
        let working = CREEP_LIFE_TIME.saturating_sub(self.state.travel.unwrap_or(0) + IDLE_TICKS).max(1);
        for ((shape, weapon), approach) in KINDS.into_iter().zip(reading.approaches) {
            let Some(Approach { hits, damage, repairs, is_focused }) = approach else { continue };
            let repairs = repairs + mending;
            // More usually waits behind the first mark, so the squad is made faster than this one calls for.
            let power = repairs + hits / if self.aim == Aim::Attack { RUSH_TICKS } else { working / 3 }.max(1);
            let damage = ((damage + defenders) as f32 * margin) as u32;
            planner.weigh(Need { shape, weapon, damage, power, is_focused, ..PICKET }, &|design| {
                let ticks = hits / design.power().saturating_sub(repairs).max(1);
                let outlook = if is_sure { Outlook::Breaks { hits, ticks } } else { Outlook::Gambles { hits, ticks } };
                (ticks / working < MOST_WAVES).then_some((ticks / working + 1, outlook))
            });
        }
    }
}

/// A squad that beats the foes in the open and loses nobody.
fn plan_hold(planner: &mut Planner, reading: &Reading, margin: f32) {
    let (foes, hits) = (&reading.foes, reading.foes.iter().map(|foe| foe.hits).sum::<u32>());
    let power = (2 * total(foes, |can| can.heal) + hits / 25).max(PICKET.power);
    let judge = |design: &Design| {
        let estimate = estimate(&design.fighters(), foes, Ground::default(), OVERPOWER);
        estimate.is_won_without_loss().then_some((1, Outlook::Holds { ticks: estimate.ticks }))
    };
    // Only archers catch what runs away.
    for shape in [Shape::Solo, Shape::Quad] {
        for share in [0.3, 0.7, OVERPOWER] {
            let damage = (total(foes, |can| can.attack + can.ranged) as f32 * share * margin) as u32;
            planner.weigh(Need { shape, damage: damage.max(PICKET.damage), power, ..PICKET }, &judge);
        }
    }
}
