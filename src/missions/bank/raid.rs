//! One bank, from its discovery to the last load: its gates, its bid, and when to order whom.

use serde::{Deserialize, Serialize};

use super::forecast::Forecast;
use super::settings::BankSettings;
use super::{BANK, End, PORTER};
use crate::colony::squads::{Design, Haul, Squad, porters_for};
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{Pos, Resource, RoomName, StructureType, Tick};
use crate::kernel::reasons::{named, reasons};
use crate::kernel::settings::Authority;
use crate::kernel::signals::Cadence;
use crate::missions::envelope::Load;
use crate::missions::{Bid, Budgets, Denial, Home, Merits, Mission, Quota, Standing};
use crate::services::intel::BankFact;
use crate::services::value::Sum;

/// The ticks by which a bank must fall before it decays: to be started, and to be gone on with.
const TIME_TO_SPARE: (u32, u32) = (400, 10);
/// A bank is started on a look of at most this age, and watched this often while our pairs are on their way.
pub const FRESH_TICKS: u32 = 200;
const APPRAISAL_PERIOD: u32 = 100;
/// A porter must get there, wait and get back in one life.
const LONGEST_WALK: u32 = 500;
/// Porters are ordered this much sooner than their spawning and their walk take.
const PORTER_SLACK: u32 = 150;
/// Less than this is not worth another walk.
const LEAST_LOAD: u32 = 200;
/// A pair that is killed counts as two retreats.
const MOST_SETBACKS: u32 = 4;
/// Its cost is spread over this long, as against the income that the envelope allows.
const SPREAD_TICKS: f32 = 3000.0;

named! {
    #[derive(Default)]
    pub enum Phase {
        #[default]
        Candidate = "candidate",
        Breaking = "breaking",
        Fetching = "fetching",
    }
}

reasons! {
    pub enum BankBlocker {
        NoStore => "the colony has neither Storage nor Terminal", "";
        Rival => "another player is at it, and the bot fights nobody over a bank", "";
        Danger { ticks: u32 } => "its room is dangerous for up to {ticks} more ticks", "";
        Stocked { stock: u32, most: u32 } => "the colony holds {stock} power, and gathers up to {most}", "raise powerBanks.mostStock";
        Unsurveyed => "the way there is yet to be measured", "debug.why(\"lease\") tells what holds that back";
        NoRoute => "no safe way leads there that a porter could walk twice in one life", "";
        TooLate { hits: u32, ticks: u32, seats: u32 } => "its {hits} hits cannot be broken in the {ticks} ticks before it decays, from {seats} free tiles", "boosts for ATTACK, HEAL and TOUGH in the colony would make that faster";
        Unprofitable { sum: Sum } => "it would not pay: {sum}", "raise value.power if power is worth more to you";
        Busy => "the colony is breaking another bank", "";
        Limit { live: u32 } => "{live} power banks are being worked, which is the limit", "raise powerBanks.operations";
        Stale => "it has not been seen lately", "an observer or a scout looks once it would fit";
        Manual => "authority.powerBanks is manual", "debug.approve(id)";
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Raid {
    pub home: RoomName,
    pub pos: Pos,
    /// As it was last seen standing.
    pub bank: BankFact,
    pub phase: Phase,
    pub since: Tick,
    /// The ticks of one walk; `None` when no safe way was found.
    pub travel: Option<u32>,
    pub surveyed: Cadence,
    pub approved: bool,
    /// The oldest first.
    pub squads: Vec<Squad>,
    /// Those of pairs that are no more.
    setbacks: u32,
    /// One of our pairs has been at the bank.
    has_begun: bool,
    /// The power that porters are wanted for.
    pub to_fetch: u32,
    pub delivered: u32,
    #[serde(skip)]
    pub appraisal: Option<Appraisal>,
    #[serde(skip)]
    appraised: Cadence,
    #[serde(skip)]
    pub falls: Option<Tick>,
    #[serde(skip)]
    pub blocker: Option<BankBlocker>,
    #[serde(skip)]
    pub bid: Option<Bid>,
    #[serde(skip)]
    pub denial: Option<Denial>,
}

#[derive(Clone, Debug)]
pub struct Appraisal {
    pub design: Design,
    pub forecast: Forecast,
    /// For the whole raid.
    pub sum: Sum,
    /// The parts and the energy of all its bodies.
    pub parts: u32,
    pub energy: u32,
}

impl Raid {
    pub fn new(home: RoomName, pos: Pos, bank: BankFact, now: Tick) -> Raid {
        Raid {
            home,
            pos,
            bank,
            phase: Phase::Candidate,
            since: now,
            travel: None,
            surveyed: Cadence::default(),
            approved: false,
            squads: Vec::new(),
            setbacks: 0,
            has_begun: false,
            to_fetch: 0,
            delivered: 0,
            appraisal: None,
            appraised: Cadence::default(),
            falls: None,
            blocker: None,
            bid: None,
            denial: None,
        }
    }

    pub fn id(&self) -> String {
        Mission::id(&BANK, self.home, &self.pos.room)
    }

    /// The decisions that must be saved when they change.
    pub fn gist(&self) -> (Phase, Option<Tick>, usize, bool, bool) {
        (self.phase, self.squads.last().map(|squad| squad.raised), self.squads.len(), self.to_fetch > 0, self.has_begun)
    }

    pub fn haul(&self) -> Haul {
        let (travel, is_awaited) = (self.travel.unwrap_or(0), self.phase == Phase::Breaking);
        Haul { place: self.pos, travel, is_awaited, only: Some(Resource::Power) }
    }

    /// Tells how it has ended, if it has.
    pub fn review(&mut self, home: Home, live: u32, is_busy: bool) -> Option<End> {
        let (now, dossier) = (home.world.time, home.intel.dossier(self.pos.room));
        let fact =
            dossier.map_or(Some(self.bank), |it| it.bank).filter(|it| it.decays == self.bank.decays && now < it.decays);
        self.bank = fact.unwrap_or(self.bank);
        let end = match (self.phase, fact) {
            (Phase::Candidate, Some(_)) => {
                self.blocker = self.check_gates(home, live, is_busy);
                None
            }
            (Phase::Breaking, Some(_)) => self.carry_on(home),
            (Phase::Breaking, None) if self.has_begun && now < self.bank.decays => {
                (self.phase, self.since, self.to_fetch) = (Phase::Fetching, now, self.bank.power);
                self.squads.clear();
                None
            }
            (Phase::Fetching, _) => self.fetch(home),
            _ => Some(if now < self.bank.decays { End::Rival } else { End::TooLate }),
        };
        self.bid = Some(self.make_bid(home));
        end
    }

    fn check_gates(&mut self, home: Home, live: u32, is_busy: bool) -> Option<BankBlocker> {
        let (Home { world, room, .. }, settings) = (home, home.settings.of::<BankSettings>());
        let (now, dossier) = (world.time, home.intel.dossier(self.pos.room));
        let stores = || room.storage().into_iter().chain(room.mine(StructureType::Terminal));
        let stock = stores().map(|store| world.stock(store.handle).get(Resource::Power)).sum();
        let plain = match dossier.and_then(|it| it.danger_until(now)) {
            _ if stores().next().is_none() => Some(BankBlocker::NoStore),
            _ if self.bank.rivals > 0 => Some(BankBlocker::Rival),
            Some(until) => Some(BankBlocker::Danger { ticks: until - now }),
            _ if stock >= settings.most_stock => Some(BankBlocker::Stocked { stock, most: settings.most_stock }),
            _ if is_busy => Some(BankBlocker::Busy),
            _ if live >= settings.operations => Some(BankBlocker::Limit { live }),
            _ if self.surveyed.last().is_none() => Some(BankBlocker::Unsurveyed),
            _ => self.travel.is_none_or(|travel| travel > LONGEST_WALK).then_some(BankBlocker::NoRoute),
        };
        if plain.is_some() {
            return plain;
        }
        if self.appraised.take(now, APPRAISAL_PERIOD) {
            self.appraisal = self.appraise(home, self.bank.decays.saturating_sub(TIME_TO_SPARE.0));
        }
        let BankFact { hits, seats, decays, .. } = self.bank;
        Some(match &self.appraisal {
            None => BankBlocker::TooLate { hits, ticks: decays - now, seats },
            _ if self.approved => return None,
            Some(Appraisal { sum, .. }) if !sum.pays() => BankBlocker::Unprofitable { sum: *sum },
            _ if settings.authority == Authority::Manual => BankBlocker::Manual,
            _ if !dossier.is_some_and(|it| it.is_recent(now, FRESH_TICKS)) => BankBlocker::Stale,
            _ => return None,
        })
    }

    /// Orders what the forecast calls for, or gives up.
    pub fn carry_on(&mut self, home: Home) -> Option<End> {
        let (world, deadline) = (home.world, self.bank.decays - TIME_TO_SPARE.1);
        for squad in self.squads.extract_if(.., |squad| squad.is_broken(world)) {
            // The two of a pair are born, and die of age, at about the same time.
            self.setbacks += squad.retreats + 2 * u32::from(squad.life_left(world) > CREEP_LIFE_TIME / 3);
        }
        let mut attackers = self.squads.iter().filter_map(|squad| squad.creeps(world).first().map(|it| it.pos));
        self.has_begun |= attackers.any(|pos| pos.reaches(self.pos, 1));
        if self.bank.rivals > 0 && !self.has_begun {
            return Some(End::Rival);
        }
        if self.setbacks + self.squads.iter().map(|squad| squad.retreats).sum::<u32>() >= MOST_SETBACKS {
            return Some(End::DrivenOff);
        }
        self.falls = self.falls(home).filter(|&falls| falls <= deadline);
        if self.falls.is_none() {
            let Some(appraisal) = self.appraise(home, deadline) else { return Some(End::TooLate) };
            let may_raise = !home.is_attacked && !self.squads.iter().any(Squad::is_mustering);
            if may_raise && appraisal.forecast.next_order <= world.time {
                self.squads.push(Squad::raise(appraisal.design.clone(), world.time));
            }
            self.falls = Some(appraisal.forecast.falls);
            self.appraisal = self.appraisal.take().or(Some(appraisal));
        }
        if self.are_porters_due(home) {
            self.to_fetch = self.bank.power;
        }
        None
    }

    fn are_porters_due(&self, home: Home) -> bool {
        let (body, count, _) = porters_for(home.room, PORTER, self.pos, self.bank.power);
        // One spawn is left to the colony's own needs.
        let spawns = (home.room.mine(StructureType::Spawn).count() as u32).saturating_sub(1).max(1);
        let lead = body.spawn_time() * count.div_ceil(spawns) + self.travel.unwrap_or(0) + PORTER_SLACK;
        let by_rivals = self.bank.rivals.saturating_mul(lead) >= self.bank.hits / 2;
        by_rivals || self.falls.is_some_and(|falls| falls <= home.world.time + lead)
    }

    fn fetch(&mut self, home: Home) -> Option<End> {
        let (world, haul) = (home.world, self.haul());
        if let Some(room) = world.room(self.pos.room) {
            self.to_fetch = haul.goods(world, room).iter().map(|&(.., amount)| amount).sum();
        }
        let mut porters = home.roster.in_slot(world, self.home, PORTER.at(self.pos));
        let is_over = self.to_fetch < LEAST_LOAD && porters.all(|porter| porter.cargo().total() == 0);
        (is_over || world.time > self.since + CREEP_LIFE_TIME).then_some(End::Broken)
    }

    /// Whether more porters are worth ordering.
    pub fn wants_porters(&self) -> bool {
        self.to_fetch >= LEAST_LOAD
    }

    fn make_bid(&self, home: Home) -> Bid {
        let now = home.world.time;
        // The allocator takes off the price of CPU and spawn time itself.
        let gross = |sum: Sum| sum.total() - sum.item("CPU") - sum.item("spawn time");
        let (net, parts, energy) =
            self.appraisal.as_ref().map_or((0.0, 0, 0), |it| (gross(it.sum), it.parts, it.energy));
        let parts = parts as f32 * CREEP_LIFE_TIME as f32 / SPREAD_TICKS;
        let is_incumbent = self.phase != Phase::Candidate;
        let merits = Merits {
            net: net / SPREAD_TICKS,
            parts,
            strategic: 1.0,
            urgency: 1.0,
            reliability: home.intel.dossier(self.pos.room).map_or(0.0, |dossier| dossier.confidence(now)),
            round_trip: 2 * self.travel.unwrap_or(0),
            is_incumbent,
            ..Merits::default()
        };
        let standing = match self.blocker {
            _ if is_incumbent => Standing::Incumbent,
            Some(BankBlocker::Stale | BankBlocker::Manual) => Standing::Unready,
            Some(_) => Standing::Blocked,
            None if self.approved => Standing::Ordered,
            None => Standing::Candidate,
        };
        let needs = home.needs(Load { parts, creeps: parts / 45.0 }, energy as f32 / SPREAD_TICKS);
        Bid {
            key: self.pos.packed(),
            standing,
            merits,
            // What is left to do when it has fallen costs next to nothing.
            needs: if self.phase == Phase::Fetching { Budgets::default() } else { needs },
            shared: Budgets::default(),
            works: 0.0,
            quota: Quota { most: u32::MAX, is_per_room: false, setting: "powerBanks.operations" },
            resource: Resource::Power,
            is_persistent: false,
            score: (100.0 * net / (net + energy as f32).max(1.0)).clamp(0.0, 100.0),
        }
    }
}
