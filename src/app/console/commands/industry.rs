use super::Group;
use crate::app::console::why::Subject;
use crate::app::console::{Args, Command, Outcome, Refusal, Text, say};
use crate::app::empire::Empire;
use crate::colony::industry::{
    ColonyIndustry, Credits, IndustryBlocker, Mine, Origin, Readiness, Task, Work, boosted_worker, credits,
    transfer_cost,
};
use crate::kernel::game::{Pos, RoomName, StructureType};
use crate::kernel::settings::Authority;
use crate::kernel::world::{Room, World};
use crate::services::roster::Role;

const MOST_AMOUNT: u32 = 1_000_000;
const MOST_PRICE: f64 = 1e9;

pub const GROUP: Group = Group {
    title: "Industry",
    commands: &[
        Command {
            name: "industry",
            params: &["room?"],
            help: "A colony's orders, its stock against its targets, its terminal, and the credits.",
            run: industry,
        },
        Command {
            name: "make",
            params: &["resource", "amount", "room?"],
            help: "Has the labs or the factory make something, and first whatever that takes.",
            run: |empire, args, out| order(empire, args, out, Work::Make),
        },
        Command {
            name: "buy",
            params: &["resource", "amount", "price", "room?"],
            help: "Buys at that price or less, within `market.creditCap`.",
            run: |empire, args, out| order(empire, args, out, Work::Buy),
        },
        Command {
            name: "sell",
            params: &["resource", "amount", "price", "room?"],
            help: "Sells at that price or more.",
            run: |empire, args, out| order(empire, args, out, Work::Sell),
        },
        Command {
            name: "boost",
            params: &["compound", "for", "maker?"],
            help: "Makes a boosted harvester for a source, or a builder for a colony. The maker is the nearest with labs.",
            run: boost,
        },
        Command {
            name: "cancelOrder",
            params: &["id"],
            help: "Ends an order. Its goods stay in the colony.",
            run: cancel,
        },
        Command {
            name: "target",
            params: &["room", "resource", "amount"],
            help: "What a colony should hold. The room `\"default\"` stands for all without their own; `null` removes one.",
            run: target,
        },
        Command {
            name: "balance",
            params: &["resource"],
            help: "Each colony's stock and target, and what balancing would send now. It sends nothing.",
            run: balance,
        },
    ],
};

pub const WHY_INDUSTRY: Subject = Subject {
    name: "industry",
    help: "Why a colony does not mine or sell, and what each order waits for.",
    explain: why,
};

fn submit(empire: &mut Empire, room: RoomName, task: Task, out: &mut Text) -> Outcome {
    let Empire { world, industry, config, economy, roster, .. } = empire;
    let inputs = world.room(room).and_then(|room| industry.inputs(world, room, config.settings(), economy, roster));
    let task =
        industry.order(&inputs.ok_or_else(|| Refusal(format!("{room} is not assessed yet; try again")))?, task)?;
    say!(out, "{room} takes order {task}. debug.why(\"industry\") tells what it waits for.");
    Ok(())
}

fn order(empire: &mut Empire, args: &Args, out: &mut Text, work: Work) -> Outcome {
    let mut task = Task::new(work, Origin::Operator, args.resource(0)?, args.whole(1, 1, MOST_AMOUNT)?);
    if work != Work::Make {
        let price = args.raw(2).and_then(|price| price.as_f64()).filter(|price| (0.001..=MOST_PRICE).contains(price));
        task.price = Credits::of(price.ok_or_else(|| args.refuse(2, &"credits for one unit, from 0.001"))?);
    }
    let room = args.colony(if work == Work::Make { 2 } else { 3 }, &empire.world)?.name;
    submit(empire, room, task, out)
}

fn boost(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let (world, compound) = (&empire.world, args.resource(0)?);
    let to: Pos = if boosted_worker(compound)?.role == Role::Harvester {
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
    submit(empire, maker, Task { to: Some(to), ..Task::new(Work::Boost, Origin::Operator, compound, 0) }, out)
}

fn cancel(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let task = args.whole(0, 1, u32::MAX).ok().and_then(|id| empire.industry.cancel(id));
    say!(
        out,
        "Order {} is cancelled.",
        task.ok_or_else(|| args.refuse(0, &"the number of an order that debug.industry lists"))?
    );
    Ok(())
}

fn target(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let room = match args.is(0, "default") {
        true => None,
        false if !args.has(0) => return Err(args.refuse(0, &"one of our colonies, or \"default\"")),
        false => Some(args.colony(0, &empire.world)?),
    };
    let resource = args.resource(1)?;
    let amount = if args.raw(2).is_some() && !args.has(2) { None } else { Some(args.whole(2, 0, MOST_AMOUNT)?) };
    if let Some(room) = room.filter(|room| room.storage().is_none() && amount.is_some()) {
        return Err(IndustryBlocker::Missing { room: room.name, kind: StructureType::Storage }.into());
    }
    empire.industry.set_target(room.map(|room| room.name), resource, amount);
    let whose = room.map_or("The default".into(), |room| format!("{}'s", room.name));
    match amount {
        Some(amount) => say!(out, "{whose} target for {resource} is {amount}."),
        None => say!(out, "{whose} target for {resource} is removed."),
    }
    tell_authority(empire, out);
    Ok(())
}

fn tell_authority(empire: &Empire, out: &mut Text) {
    if empire.config.settings().authority.balancing == Authority::Manual {
        say!(out, "Nothing is sent: {}.", IndustryBlocker::Manual { key: "balancing" });
    }
}

fn balance(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let world = &empire.world;
    let spread = empire.industry.spread(world, (empire.config.settings(), &empire.economy), args.resource(0)?);
    let start = world.host().cpu_used();
    let transfers = spread.plan();
    let cpu = world.host().cpu_used() - start;
    say!(out, "room\tstock\ttarget");
    for (storage, holding) in spread.storages.iter().zip(&spread.holdings) {
        say!(out, "{}\t{}\t{}", storage.room, holding.stock, holding.target);
    }
    say!(out, "{} transfers, planned in {cpu:.3} CPU.", transfers.len());
    for transfer in transfers {
        say!(
            out,
            "  {}\tto {}\t{}",
            spread.storages[transfer.from].room,
            spread.storages[transfer.to].room,
            transfer.amount
        );
    }
    tell_authority(empire, out);
    Ok(())
}

fn industry(empire: &mut Empire, args: &Args, out: &mut Text) -> Outcome {
    let Empire { world, industry, economy, config, .. } = &*empire;
    for room in args.colonies(0, world)? {
        let Some(colony) = industry.colony(room.name) else { continue };
        say!(out, "{}: {} orders, {} units made", room.name, industry.tasks(room.name).len(), colony.made);
        industry.tasks(room.name).iter().for_each(|task| say!(out, "  {task}\t{}", task.origin));
        colony.ended.iter().for_each(|(tick, end)| say!(out, "At {tick}: {end}."));
        if let Some(Readiness { cooldown, energy, space }) = Readiness::of(world, room) {
            say!(out, "Terminal: {energy} energy, {space} free, ready in {cooldown} ticks");
            for other in
                world.colonies().filter(|other| other.name != room.name && Readiness::of(world, other).is_some())
            {
                say!(out, "  to {}\t{} energy for 1000", other.name, transfer_cost(world, 1000, room.name, other.name));
            }
        }
        say!(out, "\nresource\tunclaimed\ttarget");
        let targeted = industry.targeted();
        let others = colony.free.iter().map(|(resource, _)| resource).filter(|resource| !targeted.contains(resource));
        for resource in targeted.iter().copied().chain(others) {
            match (colony.free.get(resource), industry.target(world, room, (config.settings(), economy), resource)) {
                (0, 0) => {}
                (free, target) => say!(out, "{resource}\t{free}\t{target}"),
            }
        }
    }
    let (purse, market) = (industry.purse(), &config.settings().market);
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
    for (kind, tile) in colony.prerequisites.iter().filter(|&&(kind, tile)| room.structure_at(kind, tile).is_none()) {
        say!(out, "  mining\tthe plan's {kind} at {tile} is not built");
    }
    colony.selling.iter().filter(is_current).for_each(|blocker| say!(out, "  selling\t{blocker}"));
    if colony.reviewed.last().is_none() && matches!(colony.mining, Some(Ok(_))) {
        say!(out, "  selling\t{}", IndustryBlocker::NoLease);
    }
}

fn why(empire: &Empire, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(1, &empire.world)? {
        let Some(colony) = empire.industry.colony(room.name) else { continue };
        say!(out, "{} at RCL{}", room.name, room.level());
        tell_mining(&empire.world, room, colony, out);
        for (resource, amount) in colony.reserved.iter() {
            say!(out, "  reserved\t{amount} {resource} for your own orders on the market");
        }
        colony.departing.iter().for_each(|blocker| say!(out, "  evacuating\t{blocker}"));
        for task in empire.industry.tasks(room.name) {
            let left = task.patience().saturating_sub(empire.world.time.wrapping_sub(task.progressed));
            match &task.blocker {
                Some(blocker) => say!(out, "  {task}\t{blocker}. It waits up to {left} more ticks"),
                None => say!(out, "  {task}\tis running"),
            }
        }
    }
    tell_authority(empire, out);
    Ok(())
}
