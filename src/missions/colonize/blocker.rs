//! What stands between a parent and a new colony. Some of it can pass, and is waited for.

use super::roles::CLAIMER_BODY;
use crate::kernel::game::constants::{CREEP_CLAIM_LIFE_TIME, GCL_NOVICE};
use crate::kernel::game::{Pos, RoomName, StructureType, is_highway};
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Room, World};
use crate::services::intel::{Holder, Intel};
use crate::services::movement::DeadEnd;
use crate::services::movement::{Answer, Gait, Goal, Paths};

/// A claimer must arrive with this many ticks of its life to spare.
const SPARE_LIFE: u32 = 50;

reasons! {
    pub enum ClaimBlocker {
        AlreadyOurs => "it is a colony of ours already", "";
        NoController => "it has no controller", "";
        Friends { name: String } => "your ally {name:?} works that room", "choose another, or make them neutral with debug.player";
        Avoided => "you have told the bot to avoid that room", "debug.avoided() tells how to open it again";
        Owned { holder: Holder } => "it is {holder}", "";
        Unreachable => "no safe way leads there from the parent", "choose a nearer parent";
        Walled { controller: Pos, wall: Pos } => "walls shut off its controller at {controller}, the first at {wall}", "a dismantler is sent; debug.campaigns() shows how far it is";
        TooFar { ticks: u32, most: u32 } => "the walk takes {ticks} ticks, and a claimer manages {most}", "choose a nearer parent";
        Gcl { level: u32, colonies: u32 } => "GCL {level} allows no more than the {colonies} colonies that there are", "upgrading raises it";
        GclElsewhere { level: u32, ticks: u32 } => "the game refused a claim, since rooms on other shards use up GCL {level}; it is tried again at the next GCL, or in {ticks} ticks", "give up a room there, and debug.colonize tries at once";
        Novice { most: u32 } => "a player may claim in a novice area only while holding under {most} rooms", "it ends when the area opens";
        Rebuffed { code: i32, ticks: u32 } => "the game refused a claim with code {code}; it is tried again in {ticks} ticks", "debug.colonize tries at once";
        Reserved { holder: Holder } => "it is {holder}", "";
        Danger { ticks: u32 } => "it is dangerous for up to {ticks} more ticks", "";
        Unscouted => "it has not been seen yet", "a scout is sent; debug.scouting() shows where it is";
        Stale { age: u32 } => "it was last seen {age} ticks ago", "a scout is sent; debug.scouting() shows where it is";
        ParentWeak { energy: u32, cost: u32 } => "a claimer costs {cost}, and the parent's spawns and extensions hold {energy}", "";
        ClaimersLost { lost: u32 } => "{lost} claimers were lost", "";
        Overdue { ticks: u32 } => "it has made no progress for {ticks} ticks", "";
        TooMany { most: usize } => "{most} attempts are under way already", "debug.abandon cancels one";
    }
}

impl ClaimBlocker {
    pub(super) fn can_pass(&self) -> bool {
        use ClaimBlocker::*;
        self.is_a_limit()
            || matches!(
                self,
                Walled { .. } | Reserved { .. } | Danger { .. } | Unscouted | Stale { .. } | ParentWeak { .. }
            )
    }

    /// Whether the account may claim no more for now, which can last for weeks.
    pub(super) fn is_a_limit(&self) -> bool {
        use ClaimBlocker::*;
        matches!(self, Gcl { .. } | GclElsewhere { .. } | Novice { .. } | Rebuffed { .. })
    }

    pub(super) fn novice() -> ClaimBlocker {
        ClaimBlocker::Novice { most: GCL_NOVICE }
    }
}

pub(super) fn is_novice_full(world: &World, room: RoomName) -> bool {
    world.colony_names().len() as u32 >= GCL_NOVICE && world.host().is_novice(room)
}

fn dead_end(world: &World, paths: &mut Paths, (start, controller): (Pos, Pos)) -> ClaimBlocker {
    match paths.dead_end(world, controller, Goal::new(start, 1)) {
        Answer::Found(DeadEnd(Some(wall))) => ClaimBlocker::Walled { controller, wall },
        // The search goes on in the next round.
        Answer::Pending => ClaimBlocker::Unscouted,
        _ => ClaimBlocker::Unreachable,
    }
}

/// Where the claimer must go and how long it walks. What cannot pass is found first.
pub fn check(
    world: &World,
    intel: &Intel,
    paths: &mut Paths,
    parent: &Room,
    target: RoomName,
) -> Result<(Pos, u32), ClaimBlocker> {
    let (now, dossier) = (world.time, intel.dossier(target));
    let holder = dossier.and_then(|dossier| dossier.present_holder(now)).cloned();
    let danger = dossier.and_then(|dossier| dossier.danger_until(now));
    let controller = match dossier.map(|dossier| dossier.controller) {
        _ if world.is_colony(target) => return Err(ClaimBlocker::AlreadyOurs),
        _ if intel.is_avoided(target) => return Err(ClaimBlocker::Avoided),
        _ if world.terrain(target).is_none() => return Err(ClaimBlocker::Unreachable),
        Some(None) => return Err(ClaimBlocker::NoController),
        None if is_highway(target) || crate::kernel::game::is_keeper_ground(target) => {
            return Err(ClaimBlocker::NoController);
        }
        controller => controller.flatten().map(|tile| Pos::new(target, tile)),
    };
    if let Some(holder) = holder.clone().filter(|holder| holder.level > 0) {
        return Err(ClaimBlocker::Owned { holder });
    }
    if let Some(friend) = dossier.and_then(|dossier| dossier.friends_use(now)) {
        return Err(ClaimBlocker::Friends { name: friend.name.clone() });
    }
    paths.rooms_between(world, parent.name, target).ok_or(ClaimBlocker::Unreachable)?;
    let start = parent.mine(StructureType::Spawn).next().map(|spawn| parent.pos(spawn.tile));
    let walk = match start
        .zip(controller)
        .map(|(start, goal)| paths.ticks(world, start, Goal::new(goal, 1), Gait::Light))
    {
        Some(Answer::NoWay) => {
            return Err(start.zip(controller).map_or(ClaimBlocker::Unreachable, |ends| dead_end(world, paths, ends)));
        }
        way => way.and_then(Answer::found).unwrap_or(0),
    };
    let (most, level, colonies) =
        (CREEP_CLAIM_LIFE_TIME - SPARE_LIFE, world.account().gcl_level, world.colony_names().len() as u32);
    let (energy, cost) = (parent.energy_capacity(), CLAIMER_BODY.best(1, u32::MAX).map_or(0, |body| body.cost()));
    match (holder, danger) {
        _ if walk > most => Err(ClaimBlocker::TooFar { ticks: walk, most }),
        _ if level <= colonies => Err(ClaimBlocker::Gcl { level, colonies }),
        _ if is_novice_full(world, target) => Err(ClaimBlocker::novice()),
        _ if CLAIMER_BODY.best(1, energy).is_none() => Err(ClaimBlocker::ParentWeak { energy, cost }),
        (_, Some(until)) => Err(ClaimBlocker::Danger { ticks: until - now }),
        (Some(holder), _) => Err(ClaimBlocker::Reserved { holder }),
        _ => controller.map(|controller| (controller, walk)).ok_or(ClaimBlocker::Unscouted),
    }
}
