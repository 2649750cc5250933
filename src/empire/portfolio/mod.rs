//! Runs the allocator for each colony, and keeps its cooldown. It sees missions, and none of their kinds.

mod allocator;
mod commands;
mod rank;
mod scarcity;
mod stats;
#[cfg(test)]
mod tests;

use scarcity::Stake;
use serde::{Deserialize, Serialize};

use crate::kernel::settings::Settings;
use crate::services::value::Value;
use allocator::{COOLDOWN, Contender, Terms};

use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, RoomName};
use crate::kernel::governor::{Governor, Lease, LeaseRequest, Urgency};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;
use crate::missions::POOLING_LEVEL;
use crate::missions::{AllocatorSettings, Budget, Budgets, Cut, Denial, Home, Mission, Missions, Standing, Verdict};
use crate::services::movement::Paths;

const PERIOD: u32 = 25;
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct ColonyPortfolio {
    /// The start of the last cooldown.
    changed: Cadence,
    admissions: u32,
    displacements: u32,
    #[serde(skip)]
    allocated: Cadence,
    #[serde(skip)]
    intel_revision: u32,
    #[serde(skip)]
    wants_lease: bool,
    #[serde(skip)]
    has_looked: bool,
    /// The envelope, and what is granted of it.
    #[serde(skip)]
    shares: Option<(Result<Budgets, Cut>, Budgets)>,
    #[serde(skip)]
    stake: Option<Stake>,
    #[serde(skip)]
    spawn_price: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Portfolio {
    colonies: PerRoom<ColonyPortfolio>,
    #[serde(skip)]
    stepped: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Portfolio {
    const NAME: &'static str = "portfolio";
    const EXPENDABLE: bool = true;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Portfolio {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Missions",
            commands: commands::ALL,
            why: &[commands::WHY],
            room_stats: &[stats::ALLOCATION],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Portfolio {
    /// The committed work, which needs no lease. New admissions do. Tells whether the allocator ran.
    pub fn review(&mut self, home: Home, missions: &mut Missions, paths: &mut Paths, lease: Option<&Lease>) -> bool {
        let is_due = self.is_due(home, lease.is_some());
        if is_due {
            missions.review(home, paths);
            let verdicts = self.allocate(home, &missions.of(home.room.name), lease.is_some());
            missions.apply(home, paths, &verdicts);
        }
        is_due
    }

    /// After each round. The tick after a global reset is dear enough, so what it skips is made up in the next.
    pub fn should_look_ahead(&mut self, home: Home, is_round: bool) -> bool {
        !home.is_starting && (!std::mem::replace(&mut self.colonies.entry(home.room.name).has_looked, true) || is_round)
    }

    pub fn lease_request(&self) -> Option<LeaseRequest> {
        let is_wanted = self.colonies.iter().any(|(_, colony)| colony.wants_lease);
        is_wanted.then_some(LeaseRequest { urgency: Urgency::High, reason: "a mission to start", extra: false })
    }

    fn allocate(&mut self, home: Home, missions: &[Mission], leased: bool) -> Vec<(&'static str, Verdict)> {
        let mut bids: Vec<Contender> = missions.iter().filter_map(|it| Contender::of(it, home.value)).collect();

        let pooled_cpu = self.draw_on_pool(home, &mut bids);
        let (now, colony) = (home.world.time, self.colonies.entry(home.room.name));
        let is_admitted = |bid: &&Contender| matches!(bid.standing, Standing::Incumbent | Standing::Interrupted);
        let mut terms = Terms {
            cpu_price: home.value.cpu(),
            envelope: home.envelope(bids.iter().filter(is_admitted).map(|bid| bid.needs[Budget::Construction]).sum()),
            leased,
            cooling: !colony.changed.is_due(now, COOLDOWN),
            always_cool_down: home.counts::<AllocatorSettings>().always_cool_down,
        };
        if let (Ok(envelope), Some(cpu)) = (&mut terms.envelope, pooled_cpu) {
            envelope[Budget::Cpu] = cpu;
        }
        let mut grants = allocator::allocate(&bids, terms);
        colony.stake = Some(Stake::of(home.spare_cpu(), pooled_cpu.is_some(), &bids, &grants));
        colony.spawn_price = scarcity::spawn_price(&bids, &grants, terms.cpu_price);
        let works_denials = allocator::allot_works(&bids, terms, &mut grants);
        colony.wants_lease = grants.contains(&Err(Denial::NeedsLease));
        colony.shares =
            Some((terms.envelope, grants.iter().flatten().fold(Budgets::default(), |sum, &grant| sum + grant)));

        let (mut admitted, mut displaced, mut verdicts) = (0, 0, Vec::new());
        for ((bid, grant), works_denial) in bids.iter().zip(grants).zip(works_denials) {
            let displaces = match grant {
                // Income falls with each raid and each gap at a source, and soon comes back.
                Err(Denial::NoRoom { budget: Budget::SpawnEnergy, .. }) => false,
                Err(Denial::Outbid { .. }) => true,
                Err(Denial::NoRoom { .. } | Denial::Limit { .. }) => !home.tier.is_austere(),
                _ => false,
            };
            admitted += u32::from(bid.standing != Standing::Incumbent && grant.is_ok());
            displaced += u32::from(bid.standing == Standing::Incumbent && displaces);
            verdicts.push((bid.kind, Verdict { rank: bid.rank, grant, works_denial, displaces }));
        }
        if admitted + displaced > 0 {
            (colony.admissions, colony.displacements) =
                (colony.admissions + admitted, colony.displacements + displaced);
            if admitted > 0 && (displaced > 0 || terms.always_cool_down) {
                colony.changed.stamp(now);
            }
            self.dirty.mark();
        }
        verdicts
    }

    /// Tells each bid how much CPU it may have, and returns the colony's envelope of it. `None` for a young colony.
    fn draw_on_pool(&self, home: Home, bids: &mut [Contender]) -> Option<f32> {
        let spare = (home.room.level() >= POOLING_LEVEL).then(|| home.spare_cpu())?
            + home.value.windfall() * home.world.cpu.limit as f32;
        let others = self.colonies.iter().filter(|&(room, _)| room != home.room.name);
        let others: Vec<&Stake> = others.filter_map(|(_, colony)| colony.stake.as_ref()).collect();
        // In its first round after a global reset the others may not have had theirs, so nothing changes for CPU.
        let is_first = self.colonies.get(home.room.name).is_none_or(|colony| colony.stake.is_none());
        let is_blind = is_first && others.len() + 1 < home.world.colony_names().len();
        for bid in bids {
            let presumed = if bid.standing == Standing::Incumbent { f32::MAX } else { 0.0 };
            bid.cpu_limit = Some(if is_blind { presumed } else { scarcity::cpu_limit(bid, spare, &others) });
        }
        Some(scarcity::cpu_envelope(spare, &others))
    }

    /// After a colony's round.
    pub fn publish_prices(
        &mut self,
        (world, settings, governor): (&World, &Settings, &Governor),
        home: RoomName,
        value: &mut Value,
    ) {
        let stakes: Vec<&Stake> = self.colonies.iter().filter_map(|(_, colony)| colony.stake.as_ref()).collect();
        if self.stepped.take(world.time, scarcity::WINDFALL_PERIOD) {
            let slack = settings.of::<AllocatorSettings>().cpu_share
                - governor.lasting_charge() / world.cpu.limit.max(1) as f32;
            value.set_windfall(scarcity::next_windfall(value.windfall(), slack, governor.tier(), &stakes));
        }
        value.bid_for_cpu(scarcity::cpu_price(&stakes));
        value.set_spawn_time(home, self.colonies.get(home).map_or(0.0, |colony| colony.spawn_price));
    }

    /// On its turn, when a lease that it asked for has come, and at once on news, which may be of danger.
    fn is_due(&mut self, home: Home, leased: bool) -> bool {
        let colony = self.colonies.entry(home.room.name);
        let has_news = std::mem::replace(&mut colony.intel_revision, home.intel.revision()) != home.intel.revision();
        colony.allocated.take_staggered(home.world.time, PERIOD, home.room.stagger())
            || has_news
            || (leased && colony.wants_lease)
    }

    pub fn hasten(&mut self, home: RoomName) {
        self.colonies.entry(home).allocated = Cadence::default();
    }

    /// The envelope, and what is granted of it.
    pub fn shares(&self, home: RoomName) -> Option<(Result<Budgets, Cut>, Budgets)> {
        self.colonies.get(home)?.shares
    }

    /// Admissions and displacements, in all.
    pub fn changes(&self, home: RoomName) -> (u32, u32) {
        self.colonies.get(home).map_or((0, 0), |colony| (colony.admissions, colony.displacements))
    }
}
