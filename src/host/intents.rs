//! Sends intents to the loader as numbers.

use super::bridge;
use super::codes::{Coded, Op};
use crate::kernel::world::{Action, Deed, Handle, Intent};

impl From<Action> for Op {
    fn from(action: Action) -> Op {
        match action {
            Action::Harvest => Op::Harvest,
            Action::Build => Op::Build,
            Action::Repair => Op::Repair,
            Action::Upgrade => Op::Upgrade,
            Action::Pickup => Op::Pickup,
            Action::Attack => Op::Attack,
            Action::Shoot => Op::Shoot,
            Action::ShootAround => Op::ShootAround,
            Action::Dismantle => Op::Dismantle,
            Action::HealFar => Op::HealFar,
            Action::Heal => Op::Heal,
            Action::Reserve => Op::Reserve,
            Action::Claim => Op::Claim,
            Action::AttackController => Op::AttackController,
            Action::GenerateSafeMode => Op::GenerateSafeMode,
            Action::CancelSpawning => Op::CancelSpawning,
            Action::Boost => Op::Boost,
            Action::Recycle => Op::Recycle,
            Action::Renew => Op::Renew,
        }
    }
}

fn order(op: Op, actor: Handle, [a, b, c]: [u32; 3]) -> i32 {
    bridge::order(op as u32, actor.0, a, b, c)
}

pub fn send(intent: &Intent) -> i32 {
    match *intent {
        Intent::Move { creep, direction } => order(Op::Move, creep, [direction as u32, 0, 0]),
        Intent::MoveTo { creep, to, range } => order(Op::MoveTo, creep, [to.packed(), range, 0]),
        Intent::Do { actor, action, target } => order(action.into(), actor, [target.0, 0, 0]),
        Intent::Transfer { creep, to, resource, amount } => order(Op::Transfer, creep, [to.0, resource.code(), amount]),
        Intent::Withdraw { creep, from, resource, amount } => {
            order(Op::Withdraw, creep, [from.0, resource.code(), amount])
        }
        Intent::Drop { creep, resource, amount } => order(Op::Drop, creep, [0, resource.code(), amount]),
        Intent::SendEnergy { link, to, amount } => order(Op::SendEnergy, link, [to.0, amount, 0]),
        Intent::React { lab, inputs: [first, second] } => order(Op::React, lab, [first.0, second.0, 0]),
        Intent::Reverse { lab, into: [first, second] } => order(Op::Reverse, lab, [first.0, second.0, 0]),
        Intent::Unboost { lab, creep } => order(Op::Unboost, lab, [creep.0, 0, 0]),
        Intent::Produce { factory, resource } => order(Op::Produce, factory, [resource.code(), 0, 0]),
        Intent::Send { terminal, resource, amount, to } => {
            order(Op::Send, terminal, [resource.code(), amount, to.packed_repr().into()])
        }
        Intent::Deal { order, amount, room, .. } => bridge::deal(order, amount, room.packed_repr().into()),
        Intent::PlaceOrder { buys, resource, price, amount, room } => {
            bridge::place_order(buys, resource.code(), price as f64 / 1000.0, amount, room.packed_repr().into())
        }
        Intent::RepriceOrder { order, price } => bridge::reprice_order(order, price as f64 / 1000.0),
        Intent::WithdrawOrder { order } => bridge::withdraw_order(order),
        Intent::Sign { creep, controller, text } => bridge::sign(creep.0, controller.0, text),
        Intent::Observe { observer, room } => order(Op::Observe, observer, [room.packed_repr().into(), 0, 0]),
        Intent::PowerCreep { name, deed } => match deed {
            Deed::Create => bridge::order_power_creep(name, "create", 0, 0),
            Deed::Upgrade(power) => bridge::order_power_creep(name, "upgrade", power.id(), 0),
            Deed::Spawn(at) => bridge::order_power_creep(name, "spawn", 0, at.0),
            Deed::Renew(at) => bridge::order_power_creep(name, "renew", 0, at.0),
            Deed::Enable(at) => bridge::order_power_creep(name, "enable", 0, at.0),
            Deed::Use(power, on) => bridge::order_power_creep(name, "use", power.id(), on.0),
        },
        Intent::ProcessPower { spawn } => order(Op::ProcessPower, spawn, [0; 3]),
        Intent::LaunchNuke { nuker, at } => order(Op::LaunchNuke, nuker, [at.packed(), 0, 0]),
        Intent::Mute { creep } => order(Op::Mute, creep, [0; 3]),
        Intent::Retire { creep } => order(Op::Retire, creep, [0; 3]),
        Intent::RemoveSite { site } => order(Op::RemoveSite, site, [0; 3]),
        Intent::Destroy { structure } => order(Op::Destroy, structure, [0; 3]),
        Intent::Unclaim { controller } => order(Op::Unclaim, controller, [0; 3]),
        Intent::SafeMode { controller } => order(Op::SafeMode, controller, [0; 3]),
        Intent::Spawn { spawn, name, body } => {
            bridge::spawn(spawn.0, name, &body.parts().map(|part| part.code() as u8).collect::<Vec<_>>())
        }
        Intent::PlaceSite { pos, kind } => bridge::place_site(pos.packed(), kind.code()),
        Intent::GeneratePixel => bridge::generate_pixel(),
    }
}
