use super::Balancing;

use super::spread::Spread;
use crate::colony::economy::Economy;
use crate::colony::industry::{Industry, IndustryBlocker, read_amount};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Addendum, Args, Command, Context, Outcome, Text, say};
use crate::kernel::game::StructureType;

use crate::kernel::signals::Cadence;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "target",
        params: &["room", "resource", "amount"],
        help: "What a colony should hold. The room `\"default\"` stands for all without their own; `null` removes one.",
        run: Order(target),
    },
    Command {
        name: "balance",
        params: &["resource"],
        help: "Each colony's stock and target, and what balancing would send now. It sends nothing.",
        run: View(balance),
    },
];

fn target(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (room, resource, amount) = read_amount(args, cx.world)?;
    if let Some(room) =
        room.and_then(|room| cx.world.room(room)).filter(|room| room.storage().is_none() && amount.is_some())
    {
        return Err(IndustryBlocker::Missing { room: room.name, kind: StructureType::Storage }.into());
    }
    cx.get_mut::<Industry>().set_target(room, resource, amount);
    cx.get_mut::<Balancing>().planned = Cadence::default();
    let whose = room.map_or("The default".into(), |room| format!("{room}'s"));
    match amount {
        Some(amount) => say!(out, "{whose} target for {resource} is {amount}."),
        None => say!(out, "{whose} target for {resource} is removed."),
    }
    tell_authority(cx, out);
    Ok(())
}

fn tell_authority(cx: &Context, out: &mut Text) {
    let (colonies, manual) = (cx.world.colony_names(), IndustryBlocker::Manual { key: "balancing" });
    let left_out = || colonies.iter().filter(|&&room| !Balancing::is_autonomous(cx.settings(), room));
    match left_out().count() == colonies.len() {
        true => say!(out, "Nothing is sent: {manual}."),
        false => left_out().for_each(|room| say!(out, "{room} neither sends nor receives: {manual}.")),
    }
}

fn balance(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let world = cx.world;
    let spread = Spread::of(cx.get(), world, (cx.settings(), cx.get::<Economy>()), args.resource(0)?);
    let start = world.host().cpu_used();
    let transfers = spread.plan();
    let cpu = world.host().cpu_used() - start;
    say!(out, "room\tstock\ttarget");
    for (storage, holding) in spread.storages.iter().zip(&spread.holdings) {
        say!(out, "{}\t{}\t{}", storage.room, holding.stock, holding.target);
    }
    say!(out, "{} transfers, planned in {cpu:.3} CPU.", transfers.len());
    for transfer in transfers {
        let [from, ref via @ .., to] = transfer.stops[..] else { continue };
        let via: String = via.iter().map(|stop| format!(" via {}", stop.room)).collect();
        say!(out, "  {}\tto {}\t{}{via}", from.room, to.room, transfer.amount);
    }
    tell_authority(cx, out);
    Ok(())
}

pub(super) const AUTHORITY: Addendum = Addendum { to: "why industry", tell: |cx, _, out| tell_authority(cx, out) };
