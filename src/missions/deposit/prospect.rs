//! One deposit, from its discovery to the last cargo: its gates and its bid.

use serde::{Deserialize, Serialize};

use super::appraisal::{Appraisal, Market, template_for};
use super::settings::DepositSettings;
use crate::colony::roles::BUILDER;
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{Part, Pos, Resource, RoomName, StructureType, Tick};
use crate::kernel::reasons::{named, reasons};
use crate::kernel::settings::Authority;
use crate::kernel::signals::{Cadence, Fingerprint};
use crate::missions::envelope::Load;
use crate::missions::{Bid, Budgets, Denial, Home, Lifecycle, Merits, Mission, Quota, Standing};
use crate::services::intel::{DepositFact, Intel, IntelSettings};
use crate::services::roster::{Employer, Fit, Role, RoleSpec, SpawnRequest};

/// A deposit that decays within this many ticks is as urgent as any.
const URGENT_TICKS: f32 = 10_000.0;

pub const DEPOSIT: Employer = Employer::new("deposit", &[PROSPECTOR]);

/// Works a deposit, and builds at home for what is left of its life.
pub const PROSPECTOR: Role =
    Role(&RoleSpec { never_rests: true, at_home: Some(BUILDER), ..RoleSpec::new("prospector", Part::Work) });

named! {
    pub enum Phase {
        Candidate = "candidate",
        Preparing = "preparing",
        Active = "active",
        WindingDown = "windingDown",
    }
}

reasons! {
    pub enum DepositBlocker {
        Gone => "it has decayed or is gone", "";
        Level { level: u32, least: u32 } => "the colony is at RCL{level}, and deposits are worked from RCL{least}", "lower deposits.fromLevel";
        NoStore => "the colony has neither Storage nor Terminal", "";
        Danger { ticks: u32 } => "its room is dangerous for up to {ticks} more ticks", "";
        NoRoute => "no safe way leads there", "";
        Avoided => "you have told the bot to avoid that room", "debug.avoided() tells how to open it again";
        Unprofitable { units: u32, worth: f32, cost: u32, least: f32 } =>
            "one life would bring {units} units, worth {worth:.0} energy, for a body of {cost}; it must repay {least:.1} times",
            "raise deposits.defaultValue if the resource is worth more";
        Unsaleable { price: f32, cost: u32, units: u32 } =>
            "a unit would sell for {price:.1} energy after the fee, so the {units} of one life do not repay a body of {cost} well enough",
            "it is worked once a bid near the going price pays more, or an order of yours lacks it";
        Stocked { stock: u32, most: u32 } => "the colony holds {stock} of its resource, and gathers up to {most}", "use or sell some, or raise industry.depositStock";
        Limit { live: u32 } => "{live} deposit operations are live, which is the limit", "raise deposits.operations";
        Stale => "its room has not been seen and scored lately", "a scout goes once the colony could afford it, or debug.approve(id)";
        Manual => "authority.deposits is manual", "debug.approve(id)";
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Prospect {
    pub home: RoomName,
    pub deposit: String,
    pub pos: Pos,
    pub resource: Resource,
    pub phase: Phase,
    pub since: Tick,
    /// The ticks of one walk; `None` when no safe way was found.
    pub travel: Option<u32>,
    pub(super) surveyed: Cadence,
    pub(super) approved: bool,
    /// The operator ended it, so it says nothing of its resource.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) cancelled: bool,
    /// Units brought home, and those that the appraisals of its harvesters promised.
    pub delivered: u32,
    pub(super) promised: u32,
    /// Units that its harvesters held at the last round, and have not delivered since.
    #[serde(default)]
    pub(super) aboard: u32,
    /// The last cargo did not get home.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) lost_cargo: bool,
    #[serde(skip)]
    pub appraisal: Appraisal,
    #[serde(skip)]
    pub bid: Option<Bid>,
    #[serde(skip)]
    pub blocker: Option<DepositBlocker>,
    #[serde(skip)]
    pub grant: Option<Result<Budgets, Denial>>,
}

impl Prospect {
    pub(super) fn new(home: RoomName, room: RoomName, fact: &DepositFact, now: Tick) -> Prospect {
        Prospect {
            home,
            deposit: fact.id.clone(),
            pos: Pos::new(room, fact.tile),
            resource: fact.resource,
            phase: Phase::Candidate,
            since: now,
            travel: None,
            surveyed: Cadence::default(),
            approved: false,
            cancelled: false,
            delivered: 0,
            promised: 0,
            aboard: 0,
            lost_cargo: false,
            appraisal: Appraisal::default(),
            bid: None,
            blocker: Some(DepositBlocker::Stale),
            grant: None,
        }
    }

    pub fn id(&self) -> String {
        Mission::id(&DEPOSIT, self.home, &self.name())
    }

    pub fn name(&self) -> String {
        format!("{}:{}", self.pos.room, self.deposit)
    }

    pub fn lifecycle(&self) -> Lifecycle {
        match self.phase {
            Phase::Candidate => Lifecycle::Candidate,
            Phase::WindingDown => Lifecycle::WindingDown,
            Phase::Active if self.is_spent() => Lifecycle::WindingDown,
            _ if self.blocker.is_some() => Lifecycle::Suspended,
            _ if !matches!(self.grant, Some(Ok(_))) => Lifecycle::Paused,
            Phase::Preparing => Lifecycle::Preparing,
            Phase::Active => Lifecycle::Active,
        }
    }

    /// Whether no further harvester is worth making.
    pub(super) fn is_spent(&self) -> bool {
        use DepositBlocker::*;
        matches!(self.blocker, Some(Gone | Unprofitable { .. } | Unsaleable { .. } | Stocked { .. }))
    }

    /// Whether its harvester should be out there.
    pub fn is_open(&self) -> bool {
        self.phase != Phase::WindingDown
            && !matches!(
                self.blocker,
                Some(DepositBlocker::Danger { .. } | DepositBlocker::NoRoute | DepositBlocker::Avoided)
            )
    }

    pub(super) fn fact<'a>(&self, intel: &'a Intel, now: Tick) -> Option<&'a DepositFact> {
        intel.dossier(self.pos.room)?.deposits.iter().find(|fact| fact.id == self.deposit && now < fact.decays)
    }

    /// Every gate, with the cost of the body that would be spawned now.
    pub(super) fn check_gates(&mut self, home: Home) -> Option<DepositBlocker> {
        let (now, settings) = (home.world.time, home.settings.of::<DepositSettings>());
        let (Some(fact), Some(dossier)) = (self.fact(home.intel, now), home.intel.dossier(self.pos.room)) else {
            return Some(DepositBlocker::Gone);
        };
        let (state, market) = ((fact.cooldown, fact.decays - now), Market::of(home, self.resource));
        let appraise =
            |travel| Appraisal::of(travel, state, home.room.energy_capacity(), market, settings.default_value);
        self.appraisal = self.travel.map(appraise).unwrap_or_default();
        let (Appraisal { units, worth, body }, most) =
            (self.appraisal, home.settings.of::<DepositSettings>().most_stock);
        let has_store = home.room.storage().or(home.room.mine(StructureType::Terminal).next()).is_some();
        let is_fresh =
            dossier.is_recent(now, home.settings.of::<IntelSettings>().recent_ticks) && dossier.assessment().is_some();
        Some(match dossier.danger_until(now) {
            _ if home.room.level() < settings.from_level => {
                DepositBlocker::Level { level: home.room.level(), least: settings.from_level }
            }
            _ if !has_store => DepositBlocker::NoStore,
            _ if dossier.is_avoided => DepositBlocker::Avoided,
            Some(until) => DepositBlocker::Danger { ticks: until - now },
            _ if self.surveyed.last().is_none() => DepositBlocker::Stale,
            _ if self.travel.is_none() => DepositBlocker::NoRoute,
            _ if market.stock >= most && !market.is_lacking => DepositBlocker::Stocked { stock: market.stock, most },
            _ if self.appraisal.return_on_cost() < settings.least_return => match market.price {
                Some(price) if !market.is_lacking => DepositBlocker::Unsaleable { price, cost: body.cost(), units },
                _ => DepositBlocker::Unprofitable { units, worth, cost: body.cost(), least: settings.least_return },
            },
            _ if self.phase != Phase::Candidate || self.approved => return None,
            _ if !is_fresh => DepositBlocker::Stale,
            _ if home.settings.of::<DepositSettings>().authority == Authority::Manual => DepositBlocker::Manual,
            _ => return None,
        })
    }

    /// `record` is how past operations on its resource did against their appraisals, and how many there were.
    pub(super) fn make_bid(&self, home: Home, quota: Quota, record: Option<(f32, u32)>) -> Bid {
        let (now, dossier, body) = (home.world.time, home.intel.dossier(self.pos.room), self.appraisal.body);
        let is_incumbent = matches!(self.phase, Phase::Preparing | Phase::Active);
        let lifetime = self.fact(home.intel, now).map_or(0, |fact| fact.decays - now);
        let merits = Merits {
            net: (self.appraisal.worth - body.cost() as f32) / CREEP_LIFE_TIME as f32,
            parts: body.size() as f32,
            strategic: 1.0,
            urgency: (URGENT_TICKS / lifetime.max(1) as f32).min(1.0),
            reliability: dossier.map_or(0.0, |dossier| dossier.confidence(now)),
            round_trip: 2 * self.travel.unwrap_or(0),
            support: 0.0,
            risk: dossier
                .and_then(|dossier| dossier.assessment())
                .map_or(0.0, |assessment| assessment.threat as f32 / 100.0),
            is_incumbent,
            market: Market::of(home, self.resource)
                .price
                .map(|price| price / home.settings.of::<DepositSettings>().default_value.max(0.01)),
            measured: record.map(|(ratio, samples)| (ratio, samples * CREEP_LIFE_TIME)),
        };
        let standing = match self.blocker {
            _ if self.phase == Phase::WindingDown => Standing::Blocked,
            Some(DepositBlocker::Stale | DepositBlocker::Manual) => Standing::Unready,
            Some(_) => Standing::Blocked,
            None if is_incumbent => Standing::Incumbent,
            None if self.approved => Standing::Ordered,
            None => Standing::Candidate,
        };
        let needs =
            home.needs(Load { parts: body.size() as f32, creeps: 1.0 }, body.cost() as f32 / CREEP_LIFE_TIME as f32);
        let key = Fingerprint::default().bytes(self.deposit.as_bytes()).value();
        let (shared, score) = (Budgets::default(), self.appraisal.score());
        Bid {
            key,
            standing,
            merits,
            needs,
            shared,
            works: 0.0,
            quota,
            resource: self.resource,
            is_persistent: false,
            score,
        }
    }

    pub(super) fn staffing(&self) -> Option<SpawnRequest> {
        let travel = self.travel.filter(|_| matches!(self.grant, Some(Ok(_))))?;
        let request = SpawnRequest::optional(PROSPECTOR, template_for(travel), self.appraisal.body.count(Part::Work));
        Some(SpawnRequest { post: Some(self.pos), travel, fit: Fit::Exact, ..request })
    }
}
