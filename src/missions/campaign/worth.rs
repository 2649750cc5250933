//! What a campaign that the bot starts by itself would bring, and its bid.

use super::blocker::CampaignBlocker;
use super::{Aim, Campaign, LOOTER, Phase};
use crate::colony::squads::porters_for;
use crate::kernel::game::constants::{CARRY_CAPACITY, CREEP_LIFE_TIME};
use crate::kernel::game::{Body, Part, Resource, RoomName, room_distance};
use crate::missions::envelope::Load;
use crate::missions::{Bid, Budgets, Home, Merits, Quota, Stake, Standing};
use crate::services::intel::StrongholdFact;
use crate::services::value::Sum;

/// What a core of each level holds, reckoned in the first product of a deposit. The game gives dearer goods at a
/// poorer rate, so this is under half of its own figure.
const CORE_LOOT: [f32; 6] = [0.0, 100.0, 700.0, 2500.0, 15_000.0, 100_000.0];
const FIRST_PRODUCTS: [Resource; 4] = [Resource::Wire, Resource::Alloy, Resource::Cell, Resource::Condensate];
/// The share of a remote's income that a stronghold costs by its raids and lesser cores: in its sector, and next door.
const TOLL: (f32, f32) = (0.1, 0.3);
/// Another stronghold may rise, so no relief is counted on for longer.
const RELIEF_TICKS: u32 = 30_000;
/// Its cost is spread over this long, as against the income that the envelope allows.
const SPREAD_TICKS: f32 = 4500.0;
/// The most that porters are sent for at once.
pub const MOST_LOAD: u32 = 5000;

fn sector(room: RoomName) -> [i32; 2] {
    [room.x_coord(), room.y_coord()].map(|at| at.div_euclid(10))
}

impl Campaign {
    /// `stakes` are the rooms that its colony's other missions work in.
    pub(super) fn reckon(&self, home: Home, stakes: &[Stake]) -> Sum {
        let (Home { world, value, .. }, state) = (home, &self.state);
        let mut sum = state.plan.as_ref().map_or(Sum::default(), |plan| plan.cost);
        match self.aim {
            Aim::Walls => return sum.plus("what lies behind", state.gain),
            Aim::Relief => return sum.plus("remotes freed", state.gain),
            _ => {}
        }
        let loot = state.reading.as_ref().map(|reading| reading.loot.clone()).unwrap_or_default();
        sum =
            sum.plus("loot", loot.iter().map(|(resource, amount)| amount as f32 * value.price(world, resource)).sum());
        let stronghold = home.intel.dossier(self.place.room).and_then(|dossier| dossier.stronghold);
        if let Some(StrongholdFact { level, collapses, .. }) = stronghold.filter(|_| self.aim == Aim::Stronghold) {
            let price = FIRST_PRODUCTS.into_iter().map(|it| value.price(world, it)).fold(f32::MAX, f32::min);
            let toll = |stake: &Stake| match room_distance(stake.room, self.place.room) {
                0 | 1 => stake.income * TOLL.1,
                _ if sector(stake.room) == sector(self.place.room) => stake.income * TOLL.0,
                _ => 0.0,
            };
            let ticks = collapses.saturating_sub(world.time + 2 * CREEP_LIFE_TIME).min(RELIEF_TICKS);
            sum = sum.plus("loot", CORE_LOOT.get(level as usize).unwrap_or(&0.0) * price);
            sum = sum.plus("remotes freed", stakes.iter().map(toll).sum::<f32>() * ticks as f32);
        }
        let (porter, count, _) = porters_for(home.room, LOOTER, self.place, loot.total().min(MOST_LOAD));
        let trips = (CREEP_LIFE_TIME / (2 * state.travel.unwrap_or(0) + 50)).max(1);
        let lives = loot.total().div_ceil(trips * porter.count(Part::Carry) * CARRY_CAPACITY).max(count);
        value.less_creeps(sum, self.home, porter, lives as f32, CREEP_LIFE_TIME)
    }

    /// `None` for what the operator has ordered, which takes no share of the envelope.
    pub(super) fn make_bid(&self, home: Home) -> Option<Bid> {
        let (state, sum) = (&self.state, self.state.sum);
        let size = state.plan.as_ref().map_or(0, |plan| plan.waves * plan.design.bodies().map(Body::size).sum::<u32>());
        let parts = size.max(50) as f32 * CREEP_LIFE_TIME as f32 / SPREAD_TICKS;
        let is_incumbent = state.phase != Phase::Proposed;
        let net = (sum.total() - sum.item("CPU") - sum.item("spawn time")) / SPREAD_TICKS;
        let standing = match state.blocker {
            _ if is_incumbent => Standing::Incumbent,
            Some(CampaignBlocker::Manual | CampaignBlocker::Takeover) => Standing::Unready,
            Some(_) => Standing::Blocked,
            None => Standing::Candidate,
        };
        let energy = -sum.item("bodies") / SPREAD_TICKS;
        (!self.is_war() && !state.is_ordered).then(|| Bid {
            key: self.place.packed(),
            standing,
            merits: Merits {
                net,
                parts,
                strategic: 1.0,
                reliability: 1.0,
                round_trip: 2 * state.travel.unwrap_or(0),
                is_incumbent,
                ..Merits::default()
            },
            needs: home.needs(Load { parts, creeps: parts / 50.0 }, energy),
            shared: Budgets::default(),
            works: 0.0,
            quota: Quota { most: u32::MAX, is_per_room: false, setting: "campaigns.range" },
            resource: Resource::Energy,
            is_persistent: false,
            score: (100.0 * sum.total() / (sum.total() - sum.item("bodies")).max(1.0)).clamp(0.0, 100.0),
        })
    }
}
