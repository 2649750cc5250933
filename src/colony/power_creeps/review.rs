//! Which power creeps the bot runs and where, their spawning, and the steps that cannot be undone.

use super::blocker::{Advice, PowerCreepBlocker};
use super::settings::PowerCreepSettings;
use super::training::{self, Training};
use super::{Inputs, Post, PowerCreeps, factory_level, is_enabled, power_spawn};
use crate::colony::defense::Posture;
use crate::colony::industry::{StockRequest, Work};
use crate::kernel::feature::quote;
use crate::kernel::game::Resource;
use crate::kernel::game::StructureType;
use crate::kernel::game::{RoomName, room_distance};
use crate::kernel::governor::Lease;
use crate::kernel::settings::Authority;
use crate::kernel::world::{Deed, Intent, Power, PowerAccount, PowerCreep, Room, Whereabouts, World};
use crate::services::alerts::Alerts;

/// The most rooms that a living one is sent to a colony of the bot's choosing.
const FARTHEST_MOVE: u32 = 4;
/// One is not spawned into a room on which a nuke lands sooner than this.
const NUKE_TICKS: u32 = 300;

impl PowerCreeps {
    pub(super) fn review(&mut self, inputs: &mut Inputs, lease: Option<&Lease>) {
        let (world, settings) = (inputs.shift.world, inputs.settings.of::<PowerCreepSettings>());
        let account = world.host().power_account();
        self.enlist(world, &account);
        (self.advice, self.wants_lease) = (Vec::new(), false);
        inputs.industry.forget_operators();
        for index in 0..self.posts.len() {
            let Some(creep) = account.creeps.iter().find(|it| it.name == self.posts[index].name) else { continue };
            self.posts[index].blocker = self.employ(inputs, index, creep, lease).err();
        }
        if account.free_levels > 0 && settings.authority == Authority::Autonomous {
            self.train(world, &account, settings, lease);
        }
    }

    /// One that is first seen away from our colonies is on some errand of the player's.
    pub(super) fn enlist(&mut self, world: &World, account: &PowerAccount) {
        let before = self.posts.len();
        self.posts.retain(|post| account.creeps.iter().any(|creep| creep.name == post.name));
        if self.posts.len() != before {
            self.dirty.mark();
        }
        for creep in &account.creeps {
            if self.posts.iter().all(|post| post.name != creep.name) {
                let is_by_hand = room_of(world, creep).is_some_and(|room| !world.is_colony(room));
                self.posts.push(Post { name: creep.name.clone(), is_by_hand, ..Post::default() });
                self.dirty.mark();
            }
        }
    }

    fn employ(
        &mut self,
        inputs: &mut Inputs,
        index: usize,
        creep: &PowerCreep,
        lease: Option<&Lease>,
    ) -> Result<(), PowerCreepBlocker> {
        let settings = inputs.settings.of::<PowerCreepSettings>();
        match creep.whereabouts {
            _ if settings.authority == Authority::Manual => return Err(PowerCreepBlocker::Manual),
            _ if self.posts[index].is_by_hand => return Err(PowerCreepBlocker::ByHand),
            Whereabouts::OnAnotherShard => return Err(PowerCreepBlocker::OnAnotherShard),
            Whereabouts::Deleted => return Err(PowerCreepBlocker::Deleted),
            Whereabouts::Recovering => return Err(PowerCreepBlocker::Recovering),
            Whereabouts::Ready if creep.powers.is_empty() => return Err(PowerCreepBlocker::NoPowers),
            Whereabouts::Ready | Whereabouts::Alive(_) => {}
        }
        let home = self.settle(inputs, index, creep).ok_or(PowerCreepBlocker::NoPowerSpawn)?;
        let is_usable = is_usable(inputs, home);
        if !is_usable {
            self.advice.push(Advice::Enable { room: home.name });
        }
        if creep.whereabouts != Whereabouts::Ready {
            let has_ops = supply_ops(inputs, home, creep);
            self.offer_factory(inputs, home, creep.level_of(Power::OperateFactory) * u32::from(is_usable && has_ops));
            return Ok(());
        } else if !is_usable {
            return Err(PowerCreepBlocker::NotEnabled { room: home.name });
        }
        self.spawn(inputs, creep, home.name, lease)
    }

    /// A living one keeps its colony. One that is yet to be spawned goes where it is of most use now.
    fn settle<'w>(&mut self, inputs: &Inputs<'w>, index: usize, creep: &PowerCreep) -> Option<&'w Room> {
        let world = inputs.shift.world;
        let (post, at, power) = (&self.posts[index], room_of(world, creep), creep.level_of(Power::OperateFactory));
        let is_open = |room: &&Room| world.is_colony(room.name) && !inputs.industry.is_leaving(room.name);
        let kept =
            post.home.filter(|_| post.is_pinned || at.is_some()).and_then(|home| world.room(home)).filter(is_open);
        let is_in_reach = |room: &&Room| {
            Some(room.name) == at
                || (power_spawn(world, room).is_some()
                    && at.is_none_or(|at| room_distance(at, room.name) <= FARTHEST_MOVE))
        };
        let rank = |room: &&Room| {
            let others =
                self.posts.iter().filter(|it| it.name != post.name && it.home == Some(room.name) && !it.is_by_hand);
            let factory = factory_level(world, room);
            let is_its_factory = power > 0 && factory == Some(power);
            let is_closed = !is_usable(inputs, room);
            (
                is_closed,
                others.count(),
                !is_its_factory,
                Some(room.name) != at,
                factory != Some(0),
                usize::MAX - room.sources().len(),
            )
        };
        let home = kept.or_else(|| world.colonies().filter(is_open).filter(is_in_reach).min_by_key(rank));
        let (post, name) = (&mut self.posts[index], home.map(|room| room.name));
        if post.home != name {
            (post.home, post.is_pinned) = (name, false);
            self.dirty.mark();
        }
        home
    }

    /// Tells industry at which level a colony's factory can be run. No level is given twice while another is lacking.
    fn offer_factory(&mut self, inputs: &mut Inputs, home: &Room, level: u32) {
        let world = inputs.shift.world;
        let is_taken = |level| {
            world
                .colonies()
                .any(|room| factory_level(world, room) == Some(level) || inputs.industry.operable(room.name) == level)
        };
        match factory_level(world, home).filter(|_| level > 0) {
            Some(0) if is_taken(level) && !(1..=5).all(is_taken) => {}
            Some(0) if !inputs.settings.at(home.name).of::<PowerCreepSettings>().level_factories => {
                self.advice.push(Advice::Level { room: home.name, level });
            }
            Some(own) if own == 0 || own == level => inputs.industry.set_operable(home.name, level),
            _ => {}
        }
    }

    fn spawn(
        &mut self,
        inputs: &Inputs,
        creep: &PowerCreep,
        home: RoomName,
        lease: Option<&Lease>,
    ) -> Result<(), PowerCreepBlocker> {
        let (world, shift) = (inputs.shift.world, &inputs.shift);
        let spawns = world.colonies().filter_map(|room| Some((room.name, power_spawn(world, room)?.handle)));
        let (room, spawn) =
            spawns.min_by_key(|&(room, _)| room_distance(room, home)).ok_or(PowerCreepBlocker::NoPowerSpawn)?;
        // Its death would cost eight hours.
        if shift.defense.posture(room, world.time) == Posture::Attack
            && !shift.defense.battle(room, world.time).is_some_and(|it| it.shelter.is_sealed)
            || shift.maintenance.lands_in(room, world.time).is_some_and(|ticks| ticks < NUKE_TICKS)
        {
            return Err(PowerCreepBlocker::Unsafe { room });
        }
        self.commit(world, &creep.name, Deed::Spawn(spawn), lease);
        Err(PowerCreepBlocker::NoLease)
    }

    fn train(&mut self, world: &World, account: &PowerAccount, settings: &PowerCreepSettings, lease: Option<&Lease>) {
        let is_ours = |creep: &&PowerCreep| {
            !matches!(creep.whereabouts, Whereabouts::OnAnotherShard | Whereabouts::Deleted)
                && self.posts.iter().any(|post| post.name == creep.name && !post.is_by_hand)
        };
        let operators: Vec<&PowerCreep> = account.creeps.iter().filter(is_ours).collect();
        let factories: Vec<u32> = world.colonies().filter_map(|room| factory_level(world, room)).collect();
        let homes = world.colonies().filter(|room| power_spawn(world, room).is_some()).count();
        match training::next(&operators, &factories, homes) {
            Some(Training::Create) if settings.create => {
                let mut names = (1..).map(|number: u32| format!("operator-{number}"));
                let name = names.find(|name| account.creeps.iter().all(|it| it.name != *name)).unwrap_or_default();
                self.commit(world, &name, Deed::Create, lease);
            }
            Some(Training::Create) => self.advice.push(Advice::Create),
            Some(Training::Upgrade(pupil, power)) if settings.upgrade => {
                self.commit(world, &pupil.name, Deed::Upgrade(power), lease);
            }
            Some(Training::Upgrade(pupil, power)) => {
                self.advice.push(Advice::Upgrade { name: quote(&pupil.name.as_str().into()), power });
            }
            None => {}
        }
    }

    /// Its outcome is looked at in a few ticks, which also bounds the tries at what the game accepts and then drops.
    fn commit(&mut self, world: &World, name: &str, deed: Deed, lease: Option<&Lease>) {
        self.wants_lease |= lease.is_none();
        if lease.is_some() && world.act(Intent::PowerCreep { name, deed }).is_ok() {
            self.reviewed.stamp(world.time.saturating_sub(super::REVIEW_PERIOD - 3));
        }
    }

    /// Each kind is mailed once.
    pub(super) fn tell_advice(&mut self, world: &World, alerts: &mut Alerts) {
        let bit = |advice: &Advice| match advice {
            Advice::Create => 1,
            Advice::Upgrade { .. } => 2,
            Advice::Enable { .. } => 4,
            Advice::Level { .. } => 8,
        };
        for advice in &self.advice {
            if self.told & bit(advice) == 0 {
                self.told |= bit(advice);
                alerts.raise(world.time, advice);
                self.dirty.mark();
            }
        }
    }
}

/// Asks for the ops of a factory that it could run. Tells whether it has them, or will make them.
fn supply_ops(inputs: &mut Inputs, home: &Room, creep: &PowerCreep) -> bool {
    let (world, resource, each) = (inputs.shift.world, Resource::Ops, Power::OperateFactory.ops());
    let Whereabouts::Alive(handle) = creep.whereabouts else { return false };
    let (carried, level) = (world.stock(handle).get(resource), creep.level_of(Power::OperateFactory));
    let is_at_work = inputs
        .industry
        .tasks(home.name)
        .iter()
        .any(|task| task.work == Work::Make && world.host().recipe(task.resource).is_some_and(|it| it.level > 0));
    let is_its_factory = level > 0 && factory_level(world, home) == Some(level);
    // After a global reset industry has not counted yet, and a factory that seemed to have no operator would have its inputs sold.
    let stores = home.storage().into_iter().chain(home.mine(StructureType::Terminal));
    let stored: u32 = stores.map(|store| world.stock(store.handle).get(resource)).sum();
    let amount = if is_its_factory && is_at_work { each.saturating_sub(carried) } else { 0 };
    inputs.industry.request_stock(
        world.time,
        home.name,
        StockRequest { asker: "the factory's operator", resource, amount },
    );
    carried + stored >= each
        || creep.level_of(Power::GenerateOps) > 0
        || inputs.industry.free_in_all(resource) >= 2 * each
}

/// Whether power is enabled in a colony, or may be.
fn is_usable(inputs: &Inputs, room: &Room) -> bool {
    inputs.settings.at(room.name).of::<PowerCreepSettings>().enable_rooms || is_enabled(inputs.shift.world, room)
}

/// `None` unless it lives.
fn room_of(world: &World, creep: &PowerCreep) -> Option<RoomName> {
    let Whereabouts::Alive(handle) = creep.whereabouts else { return None };
    world.creep(handle).map(|creep| creep.pos.room)
}
