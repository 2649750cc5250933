//! A living operator's turn. It looks for work now and then, and once more on arrival, so that nothing is done on old news.

use super::errands::{Errand, Job, Operator, Verdict};
use super::settings::PowerCreepSettings;
use super::{Inputs, PowerCreeps, is_enabled};
use crate::colony::crew::{Evacuation, evacuate};
use crate::colony::defense::{Posture, hub_of};
use crate::colony::economy::Cause;
use crate::kernel::game::{Pos, Resource, RoomName, Tick, Tile};
use crate::kernel::settings::Authority;
use crate::kernel::world::{Creep, Deed, Handle, Intent, Power, Room};
use crate::services::movement::{Claim, Goal, Journey};

const LOOK_PERIOD: u32 = 10;
/// An errand is thought over after this many ticks on the way.
const PATIENCE: u32 = 100;
/// A target that it found no way to is left out for this long.
const SHUN_TICKS: u32 = 300;
/// It waits this near the hub, from where most of the base is in reach.
const BASE_RANGE: u32 = 3;
/// A colony that holds this many ops makes no more.
const MOST_OPS: u32 = 20_000;

#[derive(Debug, Default)]
pub(super) struct Mind {
    pub errand: Option<Errand>,
    /// As of its last look.
    pub verdicts: Vec<(Power, Verdict)>,
    next_look: Tick,
    was_attacked: bool,
    /// When it next generates ops, and how many.
    generates: Option<(Tick, u32)>,
    shunned: (Handle, Tick),
    evacuation: Evacuation,
}

impl PowerCreeps {
    pub(super) fn take_turn(&mut self, inputs: &mut Inputs, index: usize) -> Option<()> {
        let (world, post) = (inputs.shift.world, &self.posts[index]);
        let is_ours = !post.is_by_hand && inputs.settings.of::<PowerCreepSettings>().authority == Authority::Autonomous;
        let home = world.room(post.home.filter(|_| is_ours)?)?;
        let creep = world.creeps().iter().find(|creep| creep.is_power_creep() && creep.name == post.name)?;
        // Traffic moves only those power creeps that have stated a wish.
        let anywhere = Goal::new(Pos::new(creep.pos.room, Tile::CENTRE), Tile::SIDE as u32);
        inputs.shift.movement.stay(creep, anywhere, anywhere, Claim::Weak);
        // It is born on the power spawn's own tile, from which no path starts.
        let is_newborn = world.room(creep.pos.room).is_some_and(|room| !room.is_walkable(creep.pos.tile));
        if is_newborn || evacuate(&mut inputs.shift, creep, &mut self.posts[index].mind.evacuation).is_some() {
            return None;
        }
        let is_attacked = inputs.shift.defense.posture(home.name, world.time) == Posture::Attack;
        let is_at_hand = |errand: Errand| errand.goal.holds(creep.pos) && world.time >= errand.ready;
        let mind = &self.posts[index].mind;
        if world.time >= mind.next_look || is_attacked != mind.was_attacked || mind.errand.is_some_and(is_at_hand) {
            self.look(inputs, index, creep, home, is_attacked);
        }
        let mind = &mut self.posts[index].mind;
        let done = mind.errand.take_if(|errand| is_at_hand(*errand));
        if let Some(errand) = done {
            let is_done = perform(inputs, creep, home.name, errand);
            mind.next_look = world.time + if is_done { 1 } else { LOOK_PERIOD };
            self.uses += u32::from(is_done && matches!(errand.job, Job::Use(_)));
            self.dirty.mark_evidence();
        }
        mind.walk(inputs, creep, home, is_attacked);
        // A tick has room for one power.
        if creep.pos.room == home.name && !done.is_some_and(|errand| matches!(errand.job, Job::Use(_))) {
            mind.generate(inputs, creep, home.name);
        }
        Some(())
    }

    fn look(&mut self, inputs: &Inputs, index: usize, creep: &Creep, home: &Room, is_attacked: bool) -> Option<()> {
        let world = inputs.shift.world;
        let others = self.posts.iter().filter(|post| post.name != creep.name).filter_map(|post| post.mind.errand);
        let mut barred: Vec<Handle> = others.filter(|it| matches!(it.job, Job::Use(_))).map(|it| it.target).collect();
        let mind = &mut self.posts[index].mind;
        barred.extend((world.time < mind.shunned.1).then_some(mind.shunned.0));
        let powers = &world.host().power_account().creeps.into_iter().find(|it| it.name == creep.name)?;
        let operator = Operator { inputs, creep, powers, home, is_attacked, barred: &barred };
        mind.errand = operator.choose(&mut mind.verdicts);
        let rest = if mind.errand.is_some() { PATIENCE } else { LOOK_PERIOD };
        (mind.next_look, mind.was_attacked) = (world.time + rest, is_attacked);
        let generating = powers.powers.iter().find(|it| it.0 == Power::GenerateOps);
        let generating = generating.map(|&(power, level, cooldown)| (world.time + cooldown, power.effect(level)));
        let is_wanted = !inputs.shift.tier.is_austere() && is_enabled(world, home) && operator.stored_ops() < MOST_OPS;
        mind.generates = generating.filter(|&(_, ops)| is_wanted && creep.cargo().total() + ops <= operator.hold());
        Some(())
    }
}

impl Mind {
    fn walk(&mut self, inputs: &mut Inputs, creep: &Creep, home: &Room, is_attacked: bool) {
        let world = inputs.shift.world;
        // Between two errands it saves itself the way back, unless the next look finds nothing either.
        let is_between = self.errand.is_none() && self.next_look == world.time + 1 && !is_attacked;
        let base = Goal::new(home.pos(hub_of(home)), BASE_RANGE);
        let (goal, claim) = self.errand.map_or((base, Claim::Weak), |errand| (errand.goal, Claim::Normal));
        if !is_between
            && inputs.shift.movement.go(world, creep, goal, claim) == Journey::NoWay
            && let Some(errand) = self.errand.take()
        {
            (self.shunned, self.next_look) = ((errand.target, world.time + SHUN_TICKS), world.time + LOOK_PERIOD);
        }
    }

    fn generate(&mut self, inputs: &mut Inputs, creep: &Creep, home: RoomName) {
        let (world, deed) = (inputs.shift.world, Deed::Use(Power::GenerateOps, creep.handle));
        if let Some((_, ops)) = self.generates.take_if(|&mut (due, _)| world.time >= due)
            && world.act(Intent::PowerCreep { name: &creep.name, deed }).is_ok()
        {
            inputs.shift.ledger.post(home, Cause::Industry, Resource::Ops, ops as i32);
        }
    }
}

/// Tells whether the game took the order.
fn perform(inputs: &mut Inputs, creep: &Creep, home: RoomName, Errand { job, target, .. }: Errand) -> bool {
    let (name, resource) = (&creep.name, Resource::Ops);
    let intent = match job {
        Job::Renew => Intent::PowerCreep { name, deed: Deed::Renew(target) },
        Job::Enable => Intent::PowerCreep { name, deed: Deed::Enable(target) },
        Job::Use(power) => Intent::PowerCreep { name, deed: Deed::Use(power, target) },
        Job::Fetch(amount) => Intent::Withdraw { creep: creep.handle, from: target, resource, amount },
        Job::Stash(amount) => Intent::Transfer { creep: creep.handle, to: target, resource, amount },
    };
    if inputs.shift.world.act(intent).is_err() {
        return false;
    }
    match job {
        Job::Use(power) if power.ops() > 0 => {
            inputs.shift.ledger.post(home, Cause::Industry, resource, -(power.ops() as i32))
        }
        Job::Stash(amount) => inputs.industry.record_prospected(inputs.shift.world.time, home, resource, amount),
        Job::Enable => log::info!("{home}: power is enabled"),
        _ => {}
    }
    if matches!(job, Job::Fetch(_) | Job::Use(Power::OperateFactory)) {
        inputs.industry.recount(home);
    }
    true
}
