//! Industry: minerals, labs, the factory, boosted workers, the market, and goods between colonies.

mod bill;
mod blocker;
mod book;
mod boosts;
mod chain;
mod commands;

mod commodities;
mod departure;
mod facilities;
mod factory;

mod labs;
mod liquidation;
mod market;
mod mine;
mod miner;
mod orders;
mod parcels;
mod pass;
mod plants;
mod policy;
mod prerequisites;
mod prospected;
mod purse;
mod relay;
mod repricing;
mod requests;
mod reserves;
mod reversing;
mod settings;
mod sinks;
mod standing;
mod stats;
mod stocking;
mod targets;
mod task;
mod terminal;
mod unboosting;
mod war_stock;
mod warden;
mod workshops;

pub use crate::services::value::Credits;
pub use blocker::IndustryBlocker;
pub use chain::BASE_MINERALS;
pub use commands::{MOST_AMOUNT, read_amount};
pub use departure::{belongings, emptying};
pub use facilities::working;
pub use mine::Mine;
pub use purse::{Purse, credits};
pub use relay::Shipment;
pub use requests::StockRequest;
pub use reserves::Reserves;
pub use settings::{IndustrySettings, MarketSettings};
pub use sinks::Sinks;
pub use targets::Targets;
pub use task::{Origin, Task, Work};
pub use terminal::{Readiness, has_terminal, span, transfer_cost};

use serde::{Deserialize, Serialize};

use boosts::boosted_worker;
use facilities::Facilities;
use prerequisites::Prerequisites;
use prospected::Prospected;

use crate::colony::bodies;
use crate::colony::economy::{Assessment, Cause, Economy, Ledger};
use crate::colony::hauling::{Entry, HaulRequest, NodeKind};
use crate::colony::roles::MINER;
use crate::colony::routes::{Key, Method, Place, Routes};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, Pos, Resource, RoomName, Stock, Tick};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Authority, Settings, declare};
use crate::kernel::signals::{Cadence, Fingerprint, Recent};
use crate::kernel::world::{Room, World};
use crate::services::roster::{Roster, SpawnRequest};
use crate::services::takeover::TakeoverHold;

/// A pass that is overdue by this many ticks has been set aside, and what it asked of haulers no longer holds.
const STALE_TICKS: u32 = 10;
const MOST_ENDED: usize = 4;
/// What other owners have decided about a colony.
#[derive(Clone)]
pub struct Inputs<'a> {
    pub world: &'a World,
    pub room: &'a Room,
    pub settings: &'a Settings,
    pub assessment: Assessment,
    pub roster: &'a Roster,
    /// Its carrier's load is on the way to another colony, and no longer its own.
    is_convoying: bool,
    /// What the operator keeps for trading by hand.
    reserve: Stock,
    /// The level at which a power creep would operate its factory.
    operable: u32,
    takeover: Option<TakeoverHold>,
}

impl Inputs<'_> {
    fn is_autonomous(&self) -> bool {
        self.settings.of::<IndustrySettings>().authority == Authority::Autonomous
    }
}

/// Where industry's deeds are entered.
pub struct Books<'a> {
    pub ledger: &'a mut Ledger,
    pub routes: &'a mut Routes,
}

fn route(to: RoomName, method: Method, resource: Resource) -> Key {
    Key { place: Place::Colony(to), inbound: false, method, resource }
}

impl Books<'_> {
    pub fn record_shipment(
        &mut self,
        world: &World,
        (from, to): (RoomName, RoomName),
        by: Method,
        goods: Resource,
        amount: u32,
    ) {
        self.ledger.post(from, Cause::Trade, goods, -(amount as i32));
        self.ledger.post(to, Cause::Trade, goods, amount as i32);
        self.routes.credit(from, route(to, by, goods), world.time, amount);
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ColonyIndustry {
    #[serde(serialize_with = "lasting")]
    tasks: Vec<Task>,
    targets: Targets,
    /// Units that labs and the factory have made, in all.
    pub made: u64,
    prospected: Prospected,
    #[serde(skip)]
    pub sinks: Sinks,
    /// How the last tasks ended.
    #[serde(skip)]
    pub ended: Recent<(Tick, String), MOST_ENDED>,
    /// As of the last pass: what no task has claimed, and what orders lack.
    #[serde(skip)]
    pub free: Stock,
    #[serde(skip)]
    pub lacks: Stock,
    /// What it holds of the operator's reserve.
    #[serde(skip)]
    pub kept: Stock,
    /// What it holds for the account's own orders on the market.
    #[serde(skip)]
    pub reserved: Stock,
    #[serde(skip)]
    is_leaving: bool,
    #[serde(skip)]
    is_besieged: bool,
    /// As of the last pass, it lacks a safe mode and has the ghodium for one.
    #[serde(skip)]
    makes_safe_mode: bool,
    /// Why the last pass of a leaving colony sent nothing.
    #[serde(skip)]
    pub departing: Option<IndustryBlocker>,
    /// Where a miner should stand, or why none should.
    #[serde(skip)]
    pub mining: Option<Result<Pos, IndustryBlocker>>,
    /// Why the last review planned no sale of the mineral, and of each deposit's yield.
    #[serde(skip)]
    pub selling: Vec<IndustryBlocker>,
    #[serde(skip)]
    prerequisites: Prerequisites,
    #[serde(skip)]
    pub plants: plants::Plants,
    #[serde(skip)]
    operable: u32,
    /// What other owners want it to hold, each until a tick.
    #[serde(skip)]
    requested: Vec<(StockRequest, Tick)>,

    #[serde(skip)]
    requests: Vec<HaulRequest>,
    #[serde(skip)]
    next_pass: Tick,
    /// The tick of the last pass, if no goods left in it.
    #[serde(skip)]
    counted: Tick,
    #[serde(skip)]
    pub reviewed: Cadence,
}

/// A creep's own boosts are saved with it in the roster, and are asked for again after a global reset.
/// So is the bot's own reversing, which an earlier build could not read.
fn lasting<S: serde::Serializer>(tasks: &[Task], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        tasks
            .iter()
            .filter(|task| task.origin != Origin::Creep && (task.work, task.origin) != (Work::Reverse, Origin::Stock)),
    )
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Industry {
    colonies: PerRoom<ColonyIndustry>,
    /// The operator's targets for colonies without one of their own.
    defaults: Targets,
    /// The operator's targets for rooms that are not ours now.
    #[serde(skip_serializing_if = "PerRoom::is_empty")]
    absent: PerRoom<Targets>,
    #[serde(skip_serializing_if = "Reserves::is_empty")]
    reserves: Reserves,
    last_id: u32,
    purse: Purse,
    commodities: commodities::Commodities,

    #[serde(skip)]
    takeover: Option<TakeoverHold>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Industry {
    const NAME: &'static str = "industry";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Industry {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Industry",
            settings: &[declare::<IndustrySettings>, declare::<MarketSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            addenda: &[commands::CREDITS],
            stats: &[stats::MARKET, stats::SUPPLIES],
            room_stats: &[stats::INDUSTRY],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        self.follow_colonies(world);
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Industry {
    pub fn colony(&self, room: RoomName) -> Option<&ColonyIndustry> {
        self.colonies.get(room)
    }

    pub fn tasks(&self, room: RoomName) -> &[Task] {
        self.colony(room).map_or(&[], |colony| &colony.tasks)
    }

    /// While there is one, nothing is sold unasked.
    pub fn set_takeover(&mut self, hold: Option<TakeoverHold>) {
        self.takeover = hold;
    }

    /// Tells whether a siege has just begun.
    pub fn set_besieged(&mut self, room: RoomName, is_besieged: bool) -> bool {
        !std::mem::replace(&mut self.colonies.entry(room).is_besieged, is_besieged) && is_besieged
    }

    pub fn purse(&self) -> &Purse {
        &self.purse
    }

    /// `None` until the economy has assessed the colony.
    pub fn inputs<'a>(
        &self,
        world: &'a World,
        room: &'a Room,
        settings: &'a Settings,
        economy: &Economy,
        roster: &'a Roster,
    ) -> Option<Inputs<'a>> {
        let is_convoying = self.convoy(room.name).is_some_and(|task| task.aboard > 0);
        Some(Inputs {
            world,
            room,
            settings: settings.at(room.name),
            assessment: *economy.assessment(room.name)?,
            roster,
            is_convoying,
            reserve: self.reserves.at(room.name),
            operable: self.operable(room.name),
            takeover: self.takeover,
        })
    }

    /// On its turn, or when a hauler has just served it. `journal` is that of the last tick.
    pub fn is_due(&self, now: Tick, room: RoomName, journal: &[Entry]) -> bool {
        let is_served = |entry: &Entry| matches!(entry, Entry::Collected(job, _) | Entry::Delivered(job, _) if job.node.kind == NodeKind::Request);
        self.colony(room).is_none_or(|colony| now >= colony.next_pass) || journal.iter().any(is_served)
    }

    pub fn run(&mut self, inputs: &Inputs, books: &mut Books) {
        let (world, room) = (inputs.world, inputs.room.name);
        if self.purse.open_books(world) {
            self.dirty.mark_evidence();
        }
        self.follow_standing(inputs, books);
        let is_known = |id| self.colonies.iter().any(|(_, colony)| colony.tasks.iter().any(|task| task.id == id));
        // The task of an open deal was cancelled. What it may have cost stays charged to the cap.
        self.purse.open.take_if(|deal| !is_known(deal.0));
        let (before, colony) = (self.progress(room), self.colonies.entry(room));
        match Facilities::read(inputs) {
            Ok(facilities) => {
                colony.mining = Some(mine::mining(&facilities));

                let (wanted, sequels) = colony.pass(facilities, books, &mut self.purse);
                colony.makes_safe_mode = colony.wants_safe_mode(inputs.room, inputs.settings.of());
                self.supply(world, room, wanted);
                self.follow_own_goods(world.time, room);
                sequels.iter().for_each(|shipment| self.relay(world, shipment));
            }
            Err(blocker) => {
                colony.tasks.iter_mut().for_each(|task| task.blocker = Some(blocker.clone()));
                (colony.requests, colony.mining, colony.next_pass) = (Vec::new(), Some(Err(blocker)), world.time + 100);
            }
        }
        let has_sent = self.tasks(room).iter().any(|task| task.work == Work::Send && task.progressed == world.time);
        self.close(world, room);
        if self.progress(room) != before {
            self.dirty.mark();
        }
        self.colonies.entry(room).counted = if has_sent { 0 } else { world.time };
        let shipments = self.tasks(room).iter().filter(|task| task.origin == Origin::Balance).filter_map(|task| {
            let method = if task.work == Work::Send { Method::Terminal } else { Method::Creep };
            Some((route(task.to?.room, method, task.resource), if task.aboard > 0 { 0 } else { task.left }))
        });
        books.routes.declare(room, shipments.collect());
    }

    /// A digest of all that a pass can change of what is saved.
    fn progress(&self, room: RoomName) -> Fingerprint {
        let digest = Fingerprint::default().number(self.purse.open.map_or(0, |deal| deal.0));
        let digest = self.purse.standing.iter().fold(digest, |digest, it| digest.number(it.priced));
        self.tasks(room).iter().fold(digest, |digest, task| {
            digest
                .number(task.left)
                .number(task.aboard)
                .number(task.sent.unwrap_or(task.progressed))
                .bytes(task.creep.as_bytes())
        })
    }

    /// What haulers should bring and take.
    pub fn requests(&self, now: Tick, room: RoomName) -> &[HaulRequest] {
        let is_current = |colony: &&ColonyIndustry| colony.next_pass == 0 || now <= colony.next_pass + STALE_TICKS;
        self.colony(room).filter(is_current).map_or(&[], |colony| &colony.requests)
    }

    /// The convoy that a colony's carrier works on.
    pub fn convoy(&self, room: RoomName) -> Option<&Task> {
        self.tasks(room).iter().find(|task| task.work == Work::Convoy)
    }

    /// The miner, and a worker whose boost is ready.
    pub fn staffing(&self, room: &Room, settings: &Settings) -> Vec<SpawnRequest> {
        let Some(colony) = self.colony(room.name) else { return Vec::new() };
        let spot = colony.mining.as_ref().and_then(|mining| mining.as_ref().ok());
        let miner = spot.map(|_| {
            SpawnRequest::optional(MINER, bodies::harvester(false), settings.of::<IndustrySettings>().miner_work)
        });

        let ready = colony
            .tasks
            .iter()
            .find(|task| task.work == Work::Boost && task.blocker == Some(IndustryBlocker::Spawning));
        let post = room.storage().map(|storage| room.pos(storage.tile));
        let boosted = ready.and_then(|task| {
            let boosts = [task.resource].into_iter().chain(task.also.iter().copied()).collect();
            Some(SpawnRequest { post, boosts, ..boosted_worker(task.resource).ok()? })
        });
        boosted.into_iter().chain(colony.warden(room)).chain(miner).collect()
    }
}
