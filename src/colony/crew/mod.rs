//! What creeps do. A role picks among workflows, and a workflow strings actions together.

mod actions;
mod fighters;
mod locks;
mod recycle;
mod roles;
mod stand_in;
#[cfg(test)]
mod tests;
mod workflows;
mod zones;

pub use locks::{LockError, check_lock};
pub use recycle::recycle;
pub use stand_in::act_on_instinct;

use crate::colony::construction::Construction;
use crate::colony::defense::Defense;
use crate::colony::economy::{Cause, Ledger};
use crate::colony::hauling::{self, Hauling, Stop};
use crate::colony::industry::Industry;
use crate::colony::maintenance::Maintenance;
use crate::colony::routes::Routes;
use crate::kernel::game::{Pos, RoomName, Tick};
use crate::kernel::governor::Tier;
use crate::kernel::reasons::named;
use crate::kernel::signals::Cadence;
use crate::kernel::world::Intent;
use crate::kernel::world::{Creep, Handle, PerCreep, Room, World};
use crate::missions::Operations;
use crate::services::movement::{Goal, Movement};
use crate::services::roster::{Member, Roster};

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
    /// The remote source of a hauler's present round, and when that began.
    route: Option<(Pos, Tick)>,
    flees_until: Tick,
    /// The game has been told not to mail the player about it.
    is_muted: bool,
}

/// The owners that creeps work for.
pub struct Employers<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub tier: Tier,
    pub movement: &'a mut Movement,
    pub ledger: &'a mut Ledger,
    pub logistics: &'a mut Hauling,
    pub operations: &'a mut Operations,
    pub industry: &'a mut Industry,
    pub network: &'a mut Routes,
    pub construction: &'a Construction,
    pub maintenance: &'a Maintenance,
    pub defense: &'a Defense,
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
}

/// One creep's turn.
struct Turn<'a> {
    world: &'a World,
    roster: &'a Roster,
    creep: &'a Creep,
    member: &'a Member,
    /// The colony that it works for now.
    zone: &'a Room,
    tier: Tier,
    mind: &'a mut Mind,
    shared: &'a mut Shared,
    movement: &'a mut Movement,
    ledger: &'a mut Ledger,
    hauling: &'a mut hauling::ColonyHauling,
    operations: &'a mut Operations,
    industry: &'a mut Industry,
    network: &'a mut Routes,
    /// Where industry wants a worker that it boosts.
    errand: Option<Goal>,
    construction: &'a Construction,
    maintenance: &'a Maintenance,
    defense: &'a Defense,
}

impl Creeps {
    pub fn begin_tick(&mut self, world: &World) {
        self.shared.added.clear();
        self.shared.short = None;
        self.shared.repairs.retain(|&(creep, _)| world.creep(creep).is_some());
    }

    pub fn activity(&self, creep: &Creep) -> Activity {
        self.minds.get(creep).map_or(Activity::Idle, |mind| mind.activity)
    }

    /// The colony that it helps while its own has no work.
    pub fn guest_of(&self, creep: &Creep) -> Option<RoomName> {
        self.minds.get(creep)?.guest_of
    }

    /// `None` if what its role depends on is missing, as while another stage is set aside.
    pub fn run(&mut self, employers: &mut Employers, creep: &Creep) -> Option<()> {
        let Employers { world, roster, tier, construction, maintenance, defense, .. } = *employers;
        let (member, mind) = (roster.member(creep)?, self.minds.entry(creep));
        // Losses abroad are routine, and alerts tell of an attack at home.
        if !mind.is_muted && (creep.pos.tile.edge_distance() <= 1 || !world.is_colony(creep.pos.room)) {
            mind.is_muted = world.act(Intent::Mute { creep: creep.handle }).is_ok();
        }
        if member.role.fights() {
            mind.activity = fighters::run(employers, creep, member)?;
            return Some(());
        }
        let zone = world.room(zones::choose(employers, creep, member, mind))?;
        let errand = member.post.and_then(|_| employers.industry.errand(employers.logistics, member.home, creep));
        let hauling = employers.logistics.colony_mut(zone.name).filter(|colony| colony.is_current(world.time))?;
        let (movement, ledger, shared) = (&mut *employers.movement, &mut *employers.ledger, &mut self.shared);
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
            operations: employers.operations,
            industry: employers.industry,
            network: employers.network,
            errand,
            construction,
            maintenance,
            defense,
        };
        turn.mind.activity = roles::play(&mut turn)?;
        Some(())
    }
}
