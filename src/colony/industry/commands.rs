use super::Industry;
use super::StockRequest;
use super::boosts::boosted_worker;
use super::settings::MarketSettings;
use super::terminal::{has_terminal, span};
use crate::colony::economy::Economy;
use crate::colony::industry::{
    ColonyIndustry, Credits, IndustryBlocker, Mine, Origin, Readiness, Task, Work, credits, transfer_cost,
};
use crate::colony::roles::HARVESTER;
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Addendum, Args, Command, Context, Outcome, Refusal, Subject, Text, say};
use crate::kernel::game::{Pos, Resource, RoomName, StructureType, Tile};
use crate::kernel::world::{Room, World};

pub const MOST_AMOUNT: u32 = 1_000_000;
const MOST_PRICE: f64 = 1e9;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "industry",
        params: &["room?"],
        help: "A colony's orders, its stock against its targets, its terminal, and the credits.",
        run: View(industry),
    },
    Command {
        name: "make",
        params: &["resource", "amount", "room?"],
        help: "Has the labs or the factory make something, and first whatever that takes.",
        run: Order(|cx, args, out| order(cx, args, out, Work::Make)),
    },
    Command {
        name: "reverse",
        params: &["compound", "amount", "room?"],
        help: "Has the labs split a compound into the two that it is made of.",
        run: Order(|cx, args, out| order(cx, args, out, Work::Reverse)),
    },
    Command {
        name: "buy",
        params: &["resource", "amount", "price", "room?"],
        help: "Buys at that price or less, within `market.creditCap`.",
        run: Order(|cx, args, out| order(cx, args, out, Work::Buy)),
    },
    Command {
        name: "sell",
        params: &["resource", "amount", "price", "room?"],
        help: "Sells at that price or more.",
        run: Order(|cx, args, out| order(cx, args, out, Work::Sell)),
    },
    Command {
        name: "send",
        params: &["toRoom", "resource", "amount", "fromRoom?"],
        help: "Sends goods to any terminal, yours or another player's. Haulers fetch them and the energy for the fee from the Storage. Unless you name the sender, it is the nearest colony that has them.",
        run: Order(send),
    },
    Command {
        name: "reserve",
        params: &["room", "resource", "amount"],
        help: "Keeps goods in a colony's terminal for you to trade by hand. Only your own orders use them. The room `\"default\"` stands for all without their own; `null` removes one.",
        run: Order(reserve),
    },
    Command {
        name: "boost",
        params: &["compound", "for", "maker?"],
        help: "Makes a boosted harvester for a source, or a builder for a colony. The maker is the nearest with labs. In an array, further compounds boost its CARRY and MOVE.",
        run: Order(boost),
    },
    Command {
        name: "cancelOrder",
        params: &["id"],
        help: "Ends an order. Its goods stay in the colony.",
        run: Order(cancel),
    },
];

pub(super) const WHY: Subject = Subject {
    name: "industry",
    help: "Why a colony does not mine or sell, and what each order waits for.",
    explain: why,
};

pub(super) const CREDITS: Addendum = Addendum { to: "ledger", tell: tell_credits };

/// They are the account's, so they follow the last colony that is shown.
fn tell_credits(cx: &Context, _: &Room, out: &mut Text) {
    let (purse, credits) = (cx.get::<Industry>().purse(), credits(cx.world));
    if credits.0 + purse.spent.0 > 0 {
        say!(out, "The account: {credits} credits\ncause\ttotal");
        say!(
            out,
            "sales\t+{}\npurchases\t-{}\nfees\t-{}",
            purse.earned,
            Credits(purse.spent.0.saturating_sub(purse.fees.0)),
            purse.fees
        );
        say!(out, "not the bot's\t{:+.3}", purse.by_others(cx.world));
    }
}

fn submit(cx: &mut Context, room: RoomName, task: Task, out: &mut Text) -> Outcome {
    let task = cx.lend(|industry: &mut Industry, cx| -> Outcome<Task> {
        let inputs =
            cx.world.room(room).and_then(|room| industry.inputs(cx.world, room, cx.settings(), cx.get(), cx.get()));
        Ok(industry.order(
            &inputs
                .ok_or_else(|| Refusal(format!("the bot has only just started on {room}; try again in a few ticks")))?,
            task,
        )?)
    })?;
    say!(out, "{room} takes order {task}. debug.why(\"industry\") tells what it waits for.");
    Ok(())
}

fn order(cx: &mut Context, args: &Args, out: &mut Text, work: Work) -> Outcome {
    let mut task = Task::new(work, Origin::Operator, args.resource(0)?, args.whole(1, 1, MOST_AMOUNT)?);
    let has_price = matches!(work, Work::Buy | Work::Sell);
    if has_price {
        let price = args.raw(2).and_then(|price| price.as_f64()).filter(|price| (0.001..=MOST_PRICE).contains(price));
        task.price = Credits::of(price.ok_or_else(|| args.refuse(2, &"credits for one unit, from 0.001"))?);
    }
    let room = args.colony(if has_price { 3 } else { 2 }, cx.world)?.name;
    submit(cx, room, task, out)
}

fn send(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, to, resource, amount) = (cx.world, args.room(0)?, args.resource(1)?, args.whole(2, 1, MOST_AMOUNT)?);
    if world.room(to).is_some_and(|room| room.all(StructureType::Terminal).is_empty()) {
        return Err(args.refuse(0, &"a room that has a terminal"));
    }
    let lack = |room: RoomName| {
        let held = cx.get::<Industry>().colony(room).map_or(0, |it| it.free.get(resource) + it.kept.get(resource));
        amount.saturating_sub(held)
    };
    let senders = args.colonies(3, world)?.into_iter().map(|room| room.name).filter(|&room| room != to);
    let from = senders.min_by_key(|&room| (!has_terminal(world, room), lack(room), span(world, room, to)));
    let from = from.ok_or(IndustryBlocker::OwnTerminal)?;
    let task =
        Task { to: Some(Pos::new(to, Tile::CENTRE)), ..Task::new(Work::Send, Origin::Operator, resource, amount) };
    submit(cx, from, task, out)?;
    say!(out, "The fee is {} energy.", transfer_cost(world, amount, from, to));
    Ok(())
}

/// Reads the arguments `room, resource, amount`. The room "default" is `None`, and so is the amount `null`.
pub fn read_amount(args: &Args, world: &World) -> Outcome<(Option<RoomName>, Resource, Option<u32>)> {
    let is_removal = args.raw(2).is_some() && !args.has(2);
    let room = match args.is(0, "default") {
        true => None,
        false if !args.has(0) => return Err(args.refuse(0, &"one of our colonies, or \"default\"")),
        false if is_removal => Some(args.room(0)?),
        false => Some(args.colony(0, world)?.name),
    };
    Ok((room, args.resource(1)?, (!is_removal).then(|| args.whole(2, 0, MOST_AMOUNT)).transpose()?))
}

fn reserve(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (room, resource, amount) = read_amount(args, cx.world)?;
    cx.get_mut::<Industry>().set_reserve(room, resource, amount);
    let who = room.map_or("Each colony without a reserve of its own".into(), |room| room.to_string());
    match amount {
        Some(amount) => say!(out, "{who} keeps up to {amount} {resource} in its terminal for you."),
        None => say!(out, "That reserve of {resource} is removed."),
    }
    Ok(())
}

fn boost(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, mut also) = (cx.world, args.resources(0)?);
    let for_work = also.iter().position(|&compound| boosted_worker(compound).is_ok());
    let compound = also.remove(for_work.unwrap_or(0));
    let to: Pos = if boosted_worker(compound)?.role == HARVESTER {
        let is_source =
            |pos: &Pos| world.colonies().any(|room| room.sources().iter().any(|it| room.pos(it.tile) == *pos));
        Some(args.place(1, world)?)
            .filter(is_source)
            .ok_or_else(|| args.refuse(1, &"a source in one of our colonies"))?
    } else {
        let room = args.colony(1, world)?;
        room.pos(room.controller().map(|controller| controller.tile).unwrap_or_default())
    };
    let lacks_labs = |room: &Room| room.mine(StructureType::Lab).next().is_none();
    let makers = args.colonies(2, world)?.into_iter();
    let maker =
        makers.min_by_key(|room| (lacks_labs(room), to.range(room.pos(to.tile)))).map_or(to.room, |room| room.name);
    submit(cx, maker, Task { to: Some(to), also, ..Task::new(Work::Boost, Origin::Operator, compound, 0) }, out)
}

fn cancel(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let task = args.whole(0, 1, u32::MAX).ok().and_then(|id| cx.get_mut::<Industry>().cancel(id));
    say!(
        out,
        "Order {} is cancelled.",
        task.ok_or_else(|| args.refuse(0, &"the number of an order that debug.industry lists"))?
    );
    Ok(())
}

fn industry(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, industry, economy, settings) = (cx.world, cx.get::<Industry>(), cx.get::<Economy>(), cx.settings());
    for room in args.colonies(0, world)? {
        let Some(colony) = industry.colony(room.name) else { continue };
        say!(out, "{}: {} orders, {} units made", room.name, industry.tasks(room.name).len(), colony.made);
        industry.tasks(room.name).iter().for_each(|task| say!(out, "  {task}\t{}", task.origin));
        for StockRequest { asker, resource, amount } in colony.stock_requests() {
            say!(out, "Wanted for {asker}: {amount} {resource}, of which it holds {}", colony.free.get(*resource));
        }
        colony.ended.iter().for_each(|(tick, end)| say!(out, "At {tick}: {end}."));
        if let Some(Readiness { cooldown, energy, space }) = Readiness::of(world, room) {
            say!(out, "Terminal: {energy} energy, {space} free, ready in {cooldown} ticks");
            for other in
                world.colonies().filter(|other| other.name != room.name && Readiness::of(world, other).is_some())
            {
                say!(out, "  to {}\t{} energy for 1000", other.name, transfer_cost(world, 1000, room.name, other.name));
            }
        }
        for (resource, amount) in industry.reserves().at(room.name).iter() {
            say!(out, "Your reserve: {} of {amount} {resource}", colony.kept.get(resource));
        }
        say!(out, "\nresource\tunclaimed\ttarget");
        let targeted = industry.targeted();
        let others = colony.free.iter().map(|(resource, _)| resource).filter(|resource| !targeted.contains(resource));
        for resource in targeted.iter().copied().chain(others) {
            match (colony.free.get(resource), industry.target(world, room, (settings, economy), resource)) {
                (0, 0) => {}
                (free, target) => say!(out, "{resource}\t{free}\t{target}"),
            }
        }
    }
    let (purse, market) = (industry.purse(), settings.of::<MarketSettings>());
    let (today, cap) = (purse.spent_today(world.time, market), market.credit_cap);
    say!(
        out,
        "Credits: {}; earned {}, spent {}; {today} of today's cap of {cap}",
        credits(world),
        purse.earned,
        purse.spent
    );
    Ok(())
}

fn tell_mining(world: &World, room: &Room, colony: &ColonyIndustry, out: &mut Text) {
    // The last pass and review may be older than the mine, so that is looked at now.
    let is_current = |blocker: &&IndustryBlocker| !blocker.is_of_the_mine();
    let mine = Mine::of(world, room);
    match mine.as_ref().err().or(colony.mining.as_ref().and_then(|it| it.as_ref().err()).filter(is_current)) {
        Some(blocker) => say!(out, "  mining\t{blocker}"),
        None => say!(out, "  mining\tis wanted; debug.why(\"spawn\") tells of its miner"),
    }
    for (kind, tile) in
        colony.prerequisites.lacking.iter().filter(|&&(kind, tile)| room.structure_at(kind, tile).is_none())
    {
        say!(out, "  mining\tthe plan's {kind} at {tile} is not built");
    }
    colony.selling.iter().filter(is_current).for_each(|blocker| say!(out, "  selling\t{blocker}"));
    if colony.reviewed.last().is_none() && matches!(colony.mining, Some(Ok(_))) {
        say!(out, "  selling\t{}", IndustryBlocker::NoLease);
    }
}

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(1, cx.world)? {
        let Some(colony) = cx.get::<Industry>().colony(room.name) else { continue };
        say!(out, "{} at RCL{}", room.name, room.level());
        tell_mining(cx.world, room, colony, out);
        for (resource, amount) in colony.reserved.iter() {
            say!(out, "  reserved\t{amount} {resource} for your own orders on the market");
        }
        colony.departing.iter().for_each(|blocker| say!(out, "  evacuating\t{blocker}"));
        for task in cx.get::<Industry>().tasks(room.name) {
            let left = task.patience().saturating_sub(cx.world.time.wrapping_sub(task.progressed));
            match &task.blocker {
                Some(blocker) => say!(out, "  {task}\t{blocker}. It waits up to {left} more ticks"),
                None => say!(out, "  {task}\tis running"),
            }
        }
        Addendum::tell_all("why industry", cx, room, out);
    }
    for (resource, verdict) in &cx.get::<Industry>().commodities.verdicts {
        match verdict {
            Ok(lot) => say!(out, "Of {resource}, {lot}."),
            Err(blocker) => say!(out, "Nothing is made of {resource}: {blocker}."),
        }
    }
    Ok(())
}
