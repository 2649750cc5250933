use super::Economy;
use super::ledger::Ledger;
use crate::colony::economy::{Alarm, Book, Budget, Cause, Reserves, Watched};
use crate::kernel::feature::Addendum;
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::kernel::game::{Resource, RoomName};
use crate::kernel::reasons::Named;
use crate::kernel::signals::Latch;

/// More than a colony can hold, and exact as a saved limit.
const MOST_LIMIT: f64 = 10_000_000.0;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "economy",
        params: &["room?"],
        help: "Status, mode, surplus, reserves, the budget, and each source's yield.",
        run: View(economy),
    },
    Command {
        name: "ledger",
        params: &["room?", "resource?"],
        help: "Gains and losses by cause. The default is energy, with the stock of each other resource.",
        run: View(ledger),
    },
    Command {
        name: "alarm",
        params: &["room", "resource", "figure", "side", "limit"],
        help: "Notifies once when a figure of the ledger passes a limit, and once when it is back. The figure is \
                \"stock\", \"net\" or a cause, whose rate is an amount a tick; the side is \"above\" or \"below\".",
        run: Order(alarm),
    },
    Command {
        name: "clearAlarm",
        params: &["room", "resource", "figure"],
        help: "Removes the alarms on a figure.",
        run: Order(clear_alarm),
    },
    Command { name: "alarms", params: &[], help: "Each alarm with its reading.", run: View(alarms) },
];

fn economy(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(0, cx.world)? {
        let Some(it) = cx.get::<Economy>().assessment(room.name) else {
            say!(out, "The bot has only just started on {}. Ask again in a few ticks.\n", room.name);
            continue;
        };
        let Reserves { stock, minimum, target, ceiling } = it.reserves;
        let Budget { income, upkeep, upgrade, build, repair } = it.budget;
        say!(out, "{}: the economy is {}, and spending of surplus is {}", room.name, it.status, it.surplus);
        if it.emergency {
            say!(
                out,
                "Emergency mode: nothing optional is spent until the Storage holds {}.",
                it.reserves.safe_level()
            );
        }
        say!(out, "reserve\t{stock} of {target}, {:+.1} a tick", it.trend);
        match it.reserves.has_storage() {
            true => say!(out, "Storage\tminimum {minimum}, ceiling {ceiling}"),
            false => say!(out, "Storage\tnone; containers, piles, spawns and extensions stand in"),
        }
        say!(out, "income\t{income:.1} a tick, of which creeps take {upkeep:.1}");
        say!(out, "budget\tupgrade {upgrade:.1}, build {build:.1}, repair up to {repair:.1}");
        say!(out, "\nsource\tattempts\trefused\tharvested\texpected\tmissed");
        for it in cx.get::<Ledger>().yields(room.name) {
            let (expected, missed) = (it.expected as u64, it.missed() as u64);
            say!(out, "{}\t{}\t{}\t{}\t{expected}\t{missed}", it.id, it.attempts, it.refused, it.harvested);
        }
        say!(out);
    }
    Ok(())
}

fn ledger(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let resource = if args.has(1) { args.resource(1)? } else { Resource::Energy };
    for room in args.colonies(0, cx.world)? {
        match cx.get::<Ledger>().book(room.name, resource) {
            Some(book) => tell_book(room.name, book, out),
            None => say!(out, "{} has held no {resource}.", room.name),
        }
        let others =
            cx.get::<Ledger>().books(room.name).iter().filter(|book| book.resource != resource && book.stock > 0);
        for book in others.filter(|_| !args.has(1)) {
            say!(out, "Also {} {}, {:+.2} a tick", book.stock, book.resource, book.net_rate());
        }
        say!(out);
    }
    args.colonies(0, cx.world)?
        .last()
        .filter(|_| !args.has(1))
        .iter()
        .for_each(|room| Addendum::tell_all("ledger", cx, room, out));
    Ok(())
}

fn tell_book(room: RoomName, book: &Book, out: &mut Text) {
    say!(out, "{room}: {} {} at the last count, {:+.2} a tick", book.stock, book.resource, book.net_rate());
    say!(out, "cause\ta tick\ttotal");
    for &cause in Cause::ALL.iter().filter(|&&cause| book.total(cause) != 0 || cause == Cause::Unexplained) {
        say!(out, "{cause}\t{:+.2}\t{:+}", book.rate(cause), book.total(cause));
    }
}

/// The first three arguments of both alarm commands.
fn subject(cx: &Context, args: &Args) -> Outcome<(RoomName, Resource, Watched)> {
    let (room, resource) = (args.colony(0, cx.world)?.name, args.resource(1)?);
    let watched = match args.choice(2, &[&["stock", "net"], Cause::NAMES].concat())? {
        0 => Watched::Stock,
        1 => Watched::Net,
        place => Watched::Rate(Cause::ALL[place - 2]),
    };
    Ok((room, resource, watched))
}

fn alarm(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (room, resource, watched) = subject(cx, args)?;
    let above = args.choice(3, &["above", "below"])? == 0;
    // Only the net rate has a sign: a cause's rate is what it gains or loses.
    let limit = args.number(4, if watched == Watched::Net { -MOST_LIMIT } else { 0.0 }, MOST_LIMIT)? as f32;
    let alarm = Alarm { room, resource, watched, above, limit, ringing: Latch::default() };
    cx.get_mut::<Economy>().set_alarm(alarm.clone())?;
    say!(out, "The alarm is set, and is checked each time the stock is counted.");
    tell_alarms(cx, &[alarm], out);
    Ok(())
}

fn clear_alarm(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (room, resource, watched) = subject(cx, args)?;
    match cx.get_mut::<Economy>().clear_alarms(room, resource, watched) {
        true => say!(out, "The alarm on {resource} {watched} in {room} is removed."),
        false => say!(out, "There is no alarm on {resource} {watched} in {room}. debug.alarms() lists them."),
    }
    Ok(())
}

fn alarms(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    match cx.get::<Economy>().alarms() {
        [] => say!(out, "There is no alarm. To set one: debug.alarm(room, \"energy\", \"stock\", \"below\", 20000)"),
        alarms => tell_alarms(cx, alarms, out),
    }
    Ok(())
}

fn tell_alarms(cx: &Context, alarms: &[Alarm], out: &mut Text) {
    say!(out, "room\tresource\tfigure\tside\tlimit\tnow");
    for alarm @ Alarm { room, resource, watched, limit, .. } in alarms {
        let (side, now) = (if alarm.above { "above" } else { "below" }, alarm.reading(cx.get::<Ledger>()));
        let state = if alarm.ringing.is_on() { "ringing" } else { "" };
        say!(out, "{room}\t{resource}\t{watched}\t{side}\t{limit:.1}\t{now:.1}\t{state}");
    }
}
