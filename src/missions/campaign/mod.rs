//! Campaigns: squads that are sent to one room, to break something there or to hold it, and porters for what they win.
//!
//! The bot itself starts those against strongholds, walls, abandoned stores and raiders in its remotes, when they
//! pay. Only the operator starts one against a player's room. Each squad is sized from a fresh reading of its target,
//! and after a failure from a warier one.

mod blocker;
mod candidates;
mod commands;
mod course;
mod crew;
mod kind;
mod marks;
mod orders;
mod plan;
mod reading;
mod settings;
mod stats;
mod worth;

use serde::{Deserialize, Serialize};

use crate::colony::squads::{Ranks, Squad, porter_role, soldier_role};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Part, PerRoom, Pos, RoomName, Tick, Tile};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::named;
use crate::kernel::settings::declare;
use crate::kernel::signals::{Cadence, Recent};
use crate::kernel::world::{Structure, World};
use crate::missions::{Bid, Denial, Mission, Stake};
use crate::services::movement::Threats;
use crate::services::roster::{Employer, Role, RoleSpec};
use crate::services::value::Sum;
use blocker::{CampaignBlocker, End};
use plan::Plan;
use reading::Reading;
use settings::CampaignSettings;

const MOST_CAMPAIGNS: usize = 30;
const CAMPAIGN: Employer = Employer::new("campaign", &[RANKS[0], RANKS[1], LOOTER, SPY, USURPER]);
const RANKS: Ranks = [Role(&soldier_role("soldier")), Role(&soldier_role("medic"))];
const LOOTER: Role = Role(&porter_role("looter"));
/// Looks into a room that no observer reaches and no scout would enter, and mostly dies of it.
const SPY: Role = Role(&RoleSpec { never_rests: true, avoids: Threats::NONE, ..RoleSpec::new("spy", Part::Move) });
/// Attacks the controller of a room that has been razed.
const USURPER: Role =
    Role(&RoleSpec { never_rests: true, avoids: Threats::TOWERS, ..RoleSpec::new("usurper", Part::Claim) });

named! {
    #[derive(Default)]
    pub enum Aim {
        #[default]
        Stronghold = "clear a stronghold",
        Walls = "break through walls",
        Salvage = "empty an abandoned store",
        Relief = "drive off raiders",
        Guard = "guard",
        Attack = "attack",
    }
}

named! {
    #[derive(Default)]
    enum Phase {
        /// The bot weighs it, or the operator has asked what it would take.
        #[default]
        Proposed = "proposed",
        Fighting = "fighting",
        Looting = "looting",
        /// Its controller is being worn down.
        Usurping = "attacking the controller",
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Campaign {
    aim: Aim,
    home: RoomName,
    /// What it is about: a core, a store, a controller, or the place behind the walls.
    place: Pos,
    state: State,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct State {
    phase: Phase,
    /// When it last got further.
    since: Tick,
    /// The operator has ordered or approved it, so it need not pay.
    is_ordered: bool,
    /// The player whom the operator has ordered attacked.
    foe: Option<String>,
    /// What another mission gains by it.
    gain: f32,
    /// The ticks of one walk; `None` when no way was found.
    travel: Option<u32>,
    crosses_keepers: bool,
    surveyed: Cadence,
    /// The oldest first. There is a second only to relieve the first.
    squads: Vec<Squad>,
    waves: u32,
    failures: u32,
    /// When the last squad was raised: its mark, the hits up to that, and the failures until then.
    outset: Option<(Tile, u32, u32)>,
    /// The room's safe mode ends, or its controller can be attacked again.
    waits_until: Tick,
    to_fetch: u32,
    #[serde(skip)]
    reading: Option<Reading>,
    /// Since when it has waited for a look.
    #[serde(skip)]
    blind_since: Option<Tick>,
    /// Since when its readings have shown no armed foe.
    #[serde(skip)]
    calm_since: Option<Tick>,
    #[serde(skip)]
    plan: Option<Plan>,
    #[serde(skip)]
    planned: Cadence,
    /// Why the last try at a plan gave none.
    #[serde(skip)]
    unfit: Option<CampaignBlocker>,
    #[serde(skip)]
    sum: Sum,
    /// What is to be broken next, as of a revision of the room.
    #[serde(skip)]
    mark: Option<(u32, Option<Structure>)>,
    #[serde(skip)]
    blocker: Option<CampaignBlocker>,
    #[serde(skip)]
    bid: Option<Bid>,
    #[serde(skip)]
    denial: Option<Denial>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ending {
    aim: Aim,
    room: RoomName,
    tick: Tick,
    end: End,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Campaigns {
    campaigns: Vec<Campaign>,
    /// Squads on their way home, where they are disbanded.
    homebound: Vec<(RoomName, Squad)>,
    endings: Recent<Ending, MOST_CAMPAIGNS>,
    /// Running totals.
    won: u32,
    given_up: u32,
    looted: u32,
    /// The rooms that each colony's other missions work in. They are read only while it weighs a stronghold.
    #[serde(skip)]
    stakes: PerRoom<(Cadence, Vec<Stake>)>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Campaigns {
    const NAME: &'static str = "campaigns";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Campaigns {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Campaigns",
            settings: &[declare::<CampaignSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            stats: &[stats::CAMPAIGNS],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        let before = self.campaigns.len() + self.homebound.len();
        self.campaigns.retain(|campaign| world.is_colony(campaign.home));
        self.homebound.retain(|(home, _)| world.is_colony(*home));
        if self.campaigns.len() + self.homebound.len() != before {
            self.dirty.mark();
        }
    }
}

impl Campaign {
    fn new(aim: Aim, home: RoomName, place: Pos, now: Tick) -> Campaign {
        Campaign { aim, home, place, state: State { since: now, ..State::default() } }
    }

    fn id(&self) -> String {
        Mission::id(&CAMPAIGN, self.home, &self.place.room)
    }

    /// Whether only the operator starts such a campaign.
    fn is_war(&self) -> bool {
        matches!(self.aim, Aim::Guard | Aim::Attack)
    }

    /// Whether it is about the creeps in its room, and so follows them closely.
    fn is_watch(&self) -> bool {
        matches!(self.aim, Aim::Guard | Aim::Relief)
    }

    fn hunts(&self) -> bool {
        self.is_war() || self.is_watch()
    }

    fn avoids(&self) -> Threats {
        Threats::ALL.except(if self.state.crosses_keepers { Threats::KEEPERS } else { Threats::NONE })
    }
}

impl Campaigns {
    fn of_home(&self, home: RoomName) -> impl Iterator<Item = &Campaign> {
        self.campaigns.iter().filter(move |campaign| campaign.home == home)
    }

    /// A room has one campaign at a time.
    fn index_of(&self, room: RoomName) -> Option<usize> {
        self.campaigns.iter().position(|campaign| campaign.place.room == room)
    }

    fn is_mustering(&self, home: RoomName) -> bool {
        self.of_home(home).any(|campaign| campaign.state.squads.iter().any(Squad::is_mustering))
    }

    fn send_home(&mut self, home: RoomName, squads: Vec<Squad>) {
        for squad in squads.into_iter().filter(|squad| !squad.is_mustering()) {
            self.homebound.extend((self.homebound.len() < MOST_CAMPAIGNS).then_some((home, squad)));
        }
    }

    fn end(&mut self, index: usize, end: End, now: Tick) {
        let Campaign { aim, home, place, state } = self.campaigns.remove(index);
        if state.phase != Phase::Proposed {
            let level = if matches!(end, End::Won | End::Cancelled) { log::Level::Info } else { log::Level::Warn };
            log::log!(level, "The campaign to {aim} in {} {end}", place.room);
            self.won += u32::from(end == End::Won);
            self.given_up += u32::from(level == log::Level::Warn);
        }
        if state.phase != Phase::Proposed || end == End::Cancelled {
            self.endings.push(Ending { aim, room: place.room, tick: now, end });
        }
        self.send_home(home, state.squads);
        self.dirty.mark();
    }
}
