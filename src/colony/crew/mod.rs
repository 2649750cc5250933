//! What creeps do. A role picks among workflows, and a workflow strings actions together.

mod actions;
mod commands;
pub mod fighters;
mod locks;
mod play;
mod recycle;
mod signs;
mod stand_in;
#[cfg(test)]
mod tests;
mod workflows;
mod zones;

pub use actions::WORK_RANGE;
pub use recycle::recycle;
pub use stand_in::act_on_instinct;
pub use workflows::{Evacuation, at_controller, evacuate, fetch, mine, shelter};

use crate::colony::construction::Construction;
use crate::colony::defense::Defense;
use crate::colony::economy::{Cause, Ledger};
use crate::colony::hauling::{self, Hauling, Stop};
use crate::colony::maintenance::Maintenance;
use crate::colony::routes::Routes;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Pos, RoomName, Tick};
use crate::kernel::governor::Tier;
use crate::kernel::memory::Stored;
use crate::kernel::reasons::named;
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Handle, Intent, PerCreep, Room, World};
use crate::services::movement::{Goal, Movement};
use crate::services::roster::{Member, Roster};
use crate::services::spawning::Population;

named! {
    /// What a creep spent its last turn on.
    #[derive(Default)]
    pub enum Activity {
        #[default]
        Idle = "idle",
        Walking = "walking",
        Working = "working",
        Fetching = "fetching",
        Delivering = "delivering",
        /// For energy, or for a source to refill.
        Waiting = "waiting",
        Fighting = "fighting",
        Fleeing = "fleeing",
    }
}

/// What a creep keeps in mind between turns. It is never saved: each can be worked out again.
#[derive(Debug, Default)]
struct Mind {
    activity: Activity,
    /// The colony that it helps while its own has no work.
    guest_of: Option<RoomName>,
    zone_chosen: Cadence,
    /// When it next looks for work, after finding none.
    rests_until: Tick,
    /// Whether it is its source's main harvester, as of a revision of the roster.
    lead: (u32, bool),
    is_fuelling: bool,
    fuel: Option<Stop>,
    repairing: Option<Handle>,
    flees_until: Tick,
    /// It is wounded, and gives up on a cure at this tick.
    heals_until: Option<Tick>,
    evacuation: workflows::Evacuation,
    /// The game has been told not to mail the player about it.
    is_muted: bool,
}

impl Mind {
    fn is_healing(&self, now: Tick) -> bool {
        self.heals_until.is_some_and(|until| now < until)
    }
}

/// Gives creeps the work that is not the colony's everyday own.
pub trait Overseer {
    /// Where it must go before it starts work.
    fn errand(&self, hauling: &Hauling, creep: &Creep, member: &Member) -> Option<Goal>;

    /// `None` leaves the worker to its colony.
    fn work(&mut self, turn: &mut Turn) -> Option<Activity>;

    /// `None` leaves the fighter to defend its colony.
    fn fight(&mut self, shift: &mut Shift, creep: &Creep, member: &Member) -> Option<Activity>;
}

/// What all creeps work with.
pub struct Shift<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub tier: Tier,
    pub movement: &'a mut Movement,
    pub ledger: &'a mut Ledger,
    pub hauling: &'a mut Hauling,
    pub routes: &'a mut Routes,
    pub construction: &'a Construction,
    pub maintenance: &'a Maintenance,
    pub defense: &'a Defense,
    pub population: &'a Population,
}

#[derive(Default)]
pub struct Creeps {
    minds: PerCreep<Mind>,
    shared: Shared,
}

/// What creeps know of each other's work.
#[derive(Default)]
struct Shared {
    /// Progress, hits and control points that this tick's intents will add, by target.
    added: Vec<(Handle, u32)>,
    /// The last worker whose deed lacked energy, and how much.
    short: Option<(Handle, Cause, u32)>,
    /// Each repairer with its target.
    repairs: Vec<(Handle, Handle)>,
    signs: signs::Signs,
}

/// One creep's turn.
pub struct Turn<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub creep: &'a Creep,
    pub member: &'a Member,
    /// The colony that it works for now.
    pub zone: &'a Room,
    pub movement: &'a mut Movement,
    pub ledger: &'a mut Ledger,
    pub hauling: &'a mut hauling::ColonyHauling,
    pub routes: &'a mut Routes,
    tier: Tier,
    mind: &'a mut Mind,
    shared: &'a mut Shared,
    construction: &'a Construction,
    maintenance: &'a Maintenance,
    defense: &'a Defense,
    population: &'a Population,
}

impl Turn<'_> {
    pub fn last_activity(&self) -> Activity {
        self.mind.activity
    }
}

impl Feature for Creeps {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { title: "Creeps", settings: &[declare::<signs::SignSettings>], commands: commands::ALL, ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }
}

impl Creeps {
    /// Sends a creep to each controller whose sign is not the operator's.
    pub fn review_signs(&mut self, world: &World, roster: &Roster, settings: &Settings) {
        self.shared.signs.review(world, roster, settings);
    }

    pub fn begin_tick(&mut self, world: &World) {
        self.shared.added.clear();
        self.shared.short = None;
        self.shared.repairs.retain(|&(creep, _)| world.creep(creep).is_some());
    }

    pub fn activity(&self, creep: &Creep) -> Activity {
        self.minds.get(creep).map_or(Activity::Idle, |mind| mind.activity)
    }

    /// The posts of a colony whose workers will be back once they are healed.
    pub fn posts_on_leave(&self, world: &World, roster: &Roster, home: RoomName) -> Vec<Pos> {
        let is_healing = |creep| self.minds.get(creep).is_some_and(|mind| mind.is_healing(world.time));
        roster.crew(world, home).filter(|&(creep, _)| is_healing(creep)).filter_map(|(_, member)| member.post).collect()
    }

    /// The colony that it helps while its own has no work.
    pub fn guest_of(&self, creep: &Creep) -> Option<RoomName> {
        self.minds.get(creep)?.guest_of
    }

    /// `None` if what its role depends on is missing, as while another stage is set aside.
    pub fn run(&mut self, shift: &mut Shift, creep: &Creep, overseer: &mut dyn Overseer) -> Option<()> {
        let Shift { world, roster, tier, construction, maintenance, defense, population, .. } = *shift;
        let (member, mind) = (roster.member(creep)?, self.minds.entry(creep));
        // Losses abroad are routine, and alerts tell of an attack at home.
        if !mind.is_muted && (creep.pos.tile.edge_distance() <= 1 || !world.is_colony(creep.pos.room)) {
            mind.is_muted = world.act(Intent::Mute { creep: creep.handle }).is_ok();
        }
        let escape = workflows::leave_avoided(shift, creep, member);
        if let Some(activity) = escape.or_else(|| workflows::evacuate(shift, creep, &mut mind.evacuation)) {
            mind.activity = activity;
            return Some(());
        }
        let errand = overseer.errand(shift.hauling, creep, member);
        if member.role.fights() {
            mind.activity = fighters::take_turn(shift, creep, member, errand, overseer)?;
            return Some(());
        }
        let zone = world.room(zones::choose(shift, creep, member, mind))?;

        let hauling = shift.hauling.colony_mut(zone.name).filter(|colony| colony.is_current(world.time))?;
        let (movement, ledger, shared) = (&mut *shift.movement, &mut *shift.ledger, &mut self.shared);
        let mut turn = Turn {
            world,
            roster,
            creep,
            member,
            zone,
            tier,
            mind,
            shared,
            movement,
            ledger,
            hauling,

            routes: shift.routes,
            construction,
            maintenance,
            defense,
            population,
        };
        turn.mind.activity = play::play(&mut turn, errand, overseer)?;
        Some(())
    }
}
