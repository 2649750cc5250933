//! Defenders and guards. They depend on defense's word alone, so they fight on while other stages are set aside.

use super::{Activity, Overseer, Shift};
use crate::colony::defense::{Adequacy, BOW_RANGE, Battle, Foe, hub_of, other_holder, plain_foes, reach};
use crate::kernel::game::{Pos, RoomName};
use crate::kernel::world::{Action, Creep, Handle, Intent, World};
use crate::services::movement::{Claim, Goal, Journey};
use crate::services::roster::Member;

/// Without a rampart, a defender waits this near the hub, where the towers are strongest.
const HUB_RANGE: u32 = 3;
/// In peace it idles this near.
const REST_RANGE: u32 = 6;

/// Tells how the walk goes, and whether the fighter struck something other than a creep.
pub type Advance<'a> = &'a dyn Fn(&mut Shift) -> (Journey, bool);

/// What a mission gives a fighter to do outside the colonies.
#[derive(Default)]
pub struct Sortie<'a> {
    /// The foes in its room, and the one that all there shoot.
    pub foes: &'a [Foe],
    pub target: Option<Handle>,
    pub advance: Option<Advance<'a>>,
}

pub(super) fn take_turn(
    shift: &mut Shift,
    creep: &Creep,
    member: &Member,
    errand: Option<Goal>,
    overseer: &mut dyn Overseer,
) -> Option<Activity> {
    if let Some(lab) = errand {
        let journey = shift.movement.go(shift.world, creep, lab, Claim::Normal);
        return Some(if journey == Journey::Going { Activity::Walking } else { Activity::Waiting });
    }
    let may_leave = member.group.is_none() && !member.awaits_boosts;
    let sent = (may_leave && relieved(shift, member).is_none()).then(|| overseer.fight(shift, creep, member)).flatten();
    sent.or_else(|| fight(shift, creep, member, Sortie::default()))
}

/// The colony under siege that a fighter was raised for, for as long as that lasts.
fn relieved(shift: &Shift, member: &Member) -> Option<RoomName> {
    member.post.map(|post| post.room).filter(|&room| room != member.home && shift.defense.is_fighting(room))
}

/// `None` while defense is set aside.
pub fn fight(shift: &mut Shift, creep: &Creep, member: &Member, sortie: Sortie) -> Option<Activity> {
    let Shift { world, defense, .. } = *shift;
    let home = world
        .room(relieved(shift, member).unwrap_or(member.home))
        .filter(|home| defense.is_current(home.name, world.time))?;
    let (foes, target) = match defense.battle(creep.pos.room, world.time) {
        Some(battle) => (&battle.foes[..], battle.target.as_ref().ok().copied()),
        None => (sortie.foes, sortie.target),
    };
    let mut has_struck = strike(world, creep, foes, target);
    heal(world, creep, has_struck);
    // The home comes first, unless it can do without.
    let errand = sortie.advance;
    let is_needed =
        |battle: &&Battle| errand.is_none() || battle.relies_on_defenders || battle.adequacy != Adequacy::Adequate;
    let journey = match (defense.battle(home.name, world.time).filter(is_needed), errand) {
        (Some(battle), _) => take_place(shift, creep, battle, home.pos(battle.focus)),
        (None, Some(advance)) => {
            let (journey, has_struck_there) = advance(shift);
            has_struck |= has_struck_there;
            journey
        }
        // Besiegers who have fallen back are awaited where they were.
        (None, None) if defense.is_besieged(home.name) && creep.pos.room == home.name && !creep.pos.tile.is_edge() => {
            Journey::Arrived
        }
        (None, None) => shift.movement.go(world, creep, Goal::new(home.pos(hub_of(home)), REST_RANGE), Claim::Weak),
    };
    Some(match journey {
        _ if has_struck => Activity::Fighting,
        Journey::Going => Activity::Walking,
        _ => Activity::Idle,
    })
}

fn take_place(shift: &mut Shift, creep: &Creep, battle: &Battle, focus: Pos) -> Journey {
    let (world, movement, at) = (shift.world, &mut *shift.movement, |tile| Pos::new(focus.room, tile));
    let post = battle.posts.iter().find(|post| post.creep == creep.handle);
    if let Some(step) = post.and_then(|post| post.step) {
        return movement.step(world, creep, step, Claim::Post);
    }
    // A foe who has come to the hub is met whatever the odds.
    let is_upon_us =
        battle.focus.range(battle.hub) <= HUB_RANGE + BOW_RANGE && battle.shelter.front(battle.focus).is_none();
    let goal = match post {
        Some(post) => Goal::new(at(post.tile), 0),
        None if battle.sally || is_upon_us => Goal::new(focus, closing_range(creep)),
        None => Goal::new(at(battle.hub), HUB_RANGE),
    };
    movement.go(world, creep, goal, Claim::Post)
}

/// An archer closes in further than it must, so that a foe who steps back stays in reach.
pub fn closing_range(creep: &Creep) -> u32 {
    if creep.abilities.attack > 0 { 1 } else { BOW_RANGE - 1 }
}

pub fn act(world: &World, creep: &Creep, action: Action, target: Handle) -> bool {
    world.act(Intent::Do { actor: creep.handle, action, target }).is_ok()
}

/// Each weapon goes for the shared target if it reaches that, and else for the weakest foe that it does reach.
fn strike(world: &World, creep: &Creep, foes: &[Foe], shared: Option<Handle>) -> bool {
    let weapons = [(creep.abilities.attack, Action::Attack, 1), (creep.abilities.ranged, Action::Shoot, BOW_RANGE)];
    let strikes = weapons.into_iter().filter(|&(power, action, range)| {
        let near = foes.iter().filter(|foe| power > 0 && foe.tile.range(creep.pos.tile) <= range);
        let target = near.min_by_key(|foe| (Some(foe.handle) != shared, foe.fighter.hits));
        target.is_some_and(|target| act(world, creep, action, target.handle))
    });
    strikes.count() > 0
}

/// In a fight it heals itself ahead of the damage, which lands in the same tick.
fn heal(world: &World, creep: &Creep, is_fighting: bool) {
    if creep.abilities.heal > 0 {
        let hurt = world.creeps().iter().filter(|it| it.hits < it.hits_max && it.pos.reaches(creep.pos, 1));
        if let Some(patient) = hurt.max_by_key(|it| it.hits_max - it.hits).or(is_fighting.then_some(creep)) {
            act(world, creep, Action::Heal, patient.handle);
        }
    }
}

/// The stateless stand-in.
pub(super) fn fight_on_instinct(world: &World, creep: &Creep) {
    let room = world.room_or_sketch(creep.pos.room).filter(|room| other_holder(room).is_none());
    let foes = room.into_iter().flat_map(|room| plain_foes(world, room));
    let Some(foe) = foes.min_by_key(|foe| foe.pos.range(creep.pos)) else { return };
    let range = reach(&creep.abilities);
    if creep.pos.reaches(foe.pos, range) {
        act(world, creep, if range > 1 { Action::Shoot } else { Action::Attack }, foe.handle);
    } else {
        let _ = world.act(Intent::MoveTo { creep: creep.handle, to: foe.pos, range });
    }
}
