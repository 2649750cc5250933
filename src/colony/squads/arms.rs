//! Whom each member strikes and heals.

use super::band::Band;
use super::scene::{Scene, is_under_rampart};
use crate::colony::crew::fighters::act;
use crate::colony::defense::foes::{blow, healing_at};
use crate::colony::defense::{BOW_RANGE, Foe};
use crate::kernel::game::constants::{CREEP_HITS_PER_PART, HEAL_POWER, POWER_BANK_HIT_BACK, RANGED_HEAL_POWER};
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::{Action, Creep, Handle, Owner, Structure, World};

/// A mass attack's damage by range, in tenths of a single shot's.
const MASS_TENTHS: [u32; 4] = [10, 10, 4, 1];

/// The engine rounds each tower's damage down, so sums that differ by this much may be equal there.
const TOWER_ROUNDING: u32 = 4;

/// The foe whom the squad's fire kills soonest, healing counted. `None` if it kills nobody.
fn quarry<'s>(band: &Band, scene: &'s Scene) -> Option<&'s Foe> {
    let allies: Vec<Foe> = scene.strangers.iter().filter(|it| it.is_feared).map(|it| it.foe.clone()).collect();
    let ticks = |foe: &Foe| {
        let here = band.creeps.iter().filter(|creep| creep.pos.room == scene.room.name);
        foe.fighter.ticks_to_kill(here.map(|creep| blow(creep, foe.tile)).sum(), healing_at(&allies, foe.tile))
    };
    let killable =
        scene.prey().filter_map(|foe| Some(((!foe.is_dangerous() && foe.can().heal == 0, ticks(foe)?), foe)));
    killable.min_by_key(|&(turn, foe)| (turn, foe.tile)).map(|(_, foe)| foe)
}

/// The members in the scene's room strike: a foe who can be killed, else the structure, else any foe.
/// Adds to `recoil` what comes back on each, and tells whether any struck.
pub fn strike(world: &World, band: &Band, scene: &Scene, structure: Option<Structure>, recoil: &mut [u32]) -> bool {
    let quarry = scene.prey().next().and_then(|_| quarry(band, scene));
    let (structure, mut has_struck) = (structure.filter(|_| scene.may_fight), false);
    for (creep, recoil) in band.creeps.iter().zip(recoil).filter(|(creep, _)| creep.pos.room == scene.room.name) {
        let (can, at) = (creep.abilities, creep.pos.tile);
        let is_bank = structure.is_some_and(|it| it.kind == StructureType::PowerBank);
        // A bank strikes back, and would kill one whose healer lags.
        let structure = structure.filter(|_| !is_bank || creep.hits + CREEP_HITS_PER_PART > creep.hits_max);
        let target = |range| {
            let foes = || scene.prey().filter(|foe| foe.tile.range(at) <= range);
            let of_foe = |foe: &Foe| (foe.handle, foe.tile, foe.can().attack);
            let back = if is_bank { (can.attack as f32 * POWER_BANK_HIT_BACK) as u32 } else { 0 };
            let chosen = quarry.filter(|foe| foe.tile.range(at) <= range).map(of_foe);
            let chosen =
                chosen.or(structure.filter(|it| it.tile.range(at) <= range).map(|it| (it.handle, it.tile, back)));
            chosen.or_else(|| foes().min_by_key(|foe| foe.fighter.hits).map(of_foe))
        };
        if let Some(structure) = structure.filter(|it| can.dismantle > can.attack && it.tile.range(at) <= 1) {
            has_struck |= act(world, creep, Action::Dismantle, structure.handle);
        } else if let Some((handle, _, back)) = target(1).filter(|_| can.attack > 0) {
            has_struck |= act(world, creep, Action::Attack, handle);
            *recoil += back;
        }
        if let Some((handle, tile, _)) = target(BOW_RANGE).filter(|_| can.ranged > 0) {
            has_struck |= match is_mass_better(scene, at, tile, structure) {
                true => act(world, creep, Action::ShootAround, creep.handle),
                false => act(world, creep, Action::Shoot, handle),
            };
        }
    }
    has_struck
}

/// A mass attack hits all that has another owner, so there is none while anything is near that must be spared.
fn is_mass_better(scene: &Scene, at: Tile, target: Tile, structure: Option<Structure>) -> bool {
    let tenths = |tile: Tile| MASS_TENTHS.get(tile.range(at) as usize).copied().unwrap_or(0);
    let owned = || scene.room.structures().iter().filter(|it| it.owner == Owner::Other && tenths(it.tile) > 0);
    let is_besieging = structure.is_some_and(|it| it.owner == Owner::Other);
    if scene.strangers.iter().any(|it| !it.is_fair && tenths(it.foe.tile) > 0)
        || (!is_besieging && owned().next().is_some())
    {
        return false;
    }
    let on_creeps: u32 = scene.prey().map(|foe| tenths(foe.tile)).sum();
    let is_owned = is_besieging || is_under_rampart(scene.room, target) || scene.prey().any(|foe| foe.tile == target);
    // At close range the target takes as much either way.
    (is_owned && target.range(at) <= 1) || on_creeps > 2 * MASS_TENTHS[0]
}

/// Each healer serves whoever will lack most after this tick's `damage`. Healing lands with the damage, so it does
/// not wait for wounds. The `first` comes before all others.
pub fn heal(world: &World, band: &Band, damage: &[u32], first: Option<usize>) {
    let lack = |(index, creep): (usize, &&Creep)| {
        let loss = band.fighters.get(index).map_or(damage[index], |fighter| fighter.loss(damage[index]));
        creep.hits_max - creep.hits + loss
    };
    let mut lacks: Vec<u32> = band.creeps.iter().enumerate().map(lack).collect();
    for healer in band.creeps.iter().filter(|creep| creep.abilities.heal > 0) {
        let neediest = |range, lacks: &[u32]| {
            let near = (0..lacks.len()).filter(|&at| lacks[at] > 0 && healer.pos.reaches(band.creeps[at].pos, range));
            near.max_by_key(|&at| (Some(at) == first, lacks[at]))
        };
        // Healing that is to spare guards against a change of target.
        let exposed = || {
            (damage.iter().any(|&it| it > 0)).then(|| band.creeps.iter().position(|it| it.handle == healer.handle))?
        };
        let near = neediest(1, &lacks).map(|at| (at, Action::Heal, HEAL_POWER));
        let choice = near.or_else(|| Some((neediest(BOW_RANGE, &lacks)?, Action::HealFar, RANGED_HEAL_POWER)));
        for (at, action, power) in choice.into_iter().chain(exposed().map(|at| (at, Action::Heal, HEAL_POWER))) {
            if act(world, healer, action, band.creeps[at].handle) {
                lacks[at] = lacks[at].saturating_sub(healer.abilities.heal * power / HEAL_POWER);
                break;
            }
        }
    }
}

/// The damage that each member should expect: all that can reach the likeliest victim, and a little on the others.
pub fn expect(band: &Band, victim: Option<Handle>, damage_on: &dyn Fn(&Creep) -> u32) -> Vec<u32> {
    let mut damage: Vec<u32> = band.creeps.iter().map(|creep| damage_on(creep)).collect();
    let turn = |&at: &usize| (damage[at] > 0 && Some(band.creeps[at].handle) == victim, damage[at], usize::MAX - at);
    let likeliest = (0..damage.len()).max_by_key(turn);
    damage.iter_mut().enumerate().filter(|&(at, _)| Some(at) != likeliest).for_each(|(_, it)| *it = (*it).min(1));
    damage
}

/// The same where a stronghold focuses on whom it can hit hardest. Its choice among equals depends on the server's
/// storage, so each of those expects it all.
pub fn expect_focus(world: &World, band: &Band, scene: &Scene) -> Vec<u32> {
    let focus =
        |creep: &&Creep| if creep.pos.room == scene.room.name { scene.focus_on(world, creep.pos.tile) } else { 0 };
    let all: Vec<u32> = band.creeps.iter().map(focus).collect();
    let most = all.iter().copied().max().unwrap_or(0);
    all.into_iter().map(|damage| if damage + TOWER_ROUNDING >= most { damage } else { 0 }).collect()
}
