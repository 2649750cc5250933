//! `why("upgrade")`: follows the energy from the sources to the controller, and names the first thing that limits it.

use crate::colony::crew::{Activity, Creeps};
use crate::colony::economy::{Assessment, Budget, Cause, Economy, Ledger};
use crate::colony::hauling::Hauling;
use crate::colony::layout::TOP_LEVEL;
use crate::colony::roles::UPGRADER;
use crate::kernel::feature::{Args, Context, Outcome, Subject, Text, say};
use crate::kernel::game::Resource;
use crate::kernel::game::constants::CONTROLLER_MAX_UPGRADE_PER_TICK;
use crate::kernel::governor::{Governor, Tier};
use crate::kernel::reasons::reasons;
use crate::kernel::world::Room;
use crate::services::roster::Roster;
use crate::services::spawning::{Line, Population};

/// A link of the chain that passes on less than this share of what reaches it is the limit.
const ENOUGH: f32 = 0.8;

pub(super) const WHY: Subject =
    Subject { name: "upgrade", help: "What limits a colony's control points now.", explain: why };

reasons! {
    enum Limit {
        Attacked { ticks: u32 } => "the controller was attacked, and cannot be upgraded for {ticks} more ticks", "";
        Emergency { stock: u32, safe: u32 } =>
            "in emergency mode upgraders only prevent a downgrade, and the Storage holds {stock} of the {safe} that end it",
            "bring energy, or lower economy.reserveScale";
        Austerity { tier: Tier, period: u32 } =>
            "CPU is short ({tier}), so a colony spawns one upgrader, which works in 1 tick of {period}",
            "debug.why(\"cpu\") tells what spends it";
        TooFewParts { parts: u32, budget: f32 } =>
            "its upgraders have {parts} WORK parts, for a budget of {budget:.1} energy a tick",
            "debug.why(\"spawn\") tells what holds back the next";
        MostUpgraders { most: u32, parts: u32, budget: f32 } =>
            "it may have {most} upgraders, whose {parts} WORK parts fall short of its budget of {budget:.1} energy a tick",
            "raise population.mostWorkers, or turn population.sizedToIncome on";
        Unfed { idle: u32, parts: u32, waiting: u32 } =>
            "{idle} of its upgraders' {parts} WORK parts wait for energy, while {waiting} lies at the sources",
            "debug.hauling(room) shows what the haulers do instead";
        NotThere { away: u32, parts: u32 } =>
            "{away} of its upgraders' {parts} WORK parts are being spawned, are on their way or find no place to stand", "";
        TopLevel { most: u32 } => "a controller at RCL8 takes at most {most} energy a tick", "";
        Building { build: f32, backlog: u32 } =>
            "construction comes first, and takes {build:.1} energy a tick until {backlog} more is built",
            "lower economy.buildShare";
        Saving { stock: u32, target: u32 } =>
            "the colony saves part of its income, as the Storage holds {stock} of its target of {target}",
            "lower economy.savingsShare or economy.reserveScale";
        Income { income: f32 } =>
            "all that is left of its income of {income:.1} energy a tick goes to the controller",
            "more sources raise it, and debug.why(\"remote\") tells what holds them back";
    }
}

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    for room in args.colonies(1, cx.world)? {
        let Some(assessment) = cx.get::<Economy>().assessment(room.name) else {
            say!(out, "The bot has only just started on {}. Ask again in a few ticks.\n", room.name);
            continue;
        };
        let book = cx.get::<Ledger>().book(room.name, Resource::Energy);
        let rate = book.map_or(0.0, |book| book.rate(Cause::Upgrade).abs());
        let Budget { income, upkeep, upgrade, build, .. } = assessment.budget;
        say!(out, "{} at RCL{} has lately put {rate:.1} energy a tick into its controller.", room.name, room.level());
        say!(out, "The limit: {}.", limit(cx, room, assessment));
        upgrader_line(cx, room)
            .iter()
            .flat_map(|line| &line.held)
            .for_each(|hold| say!(out, "The next upgrader is held back: {hold}."));
        say!(
            out,
            "Income is {income:.1} a tick. Creeps take {upkeep:.1}, sites {build:.1}, and the controller may have {upgrade:.1}.\n"
        );
    }
    Ok(())
}

fn upgrader_line<'a>(cx: &'a Context, room: &Room) -> Option<&'a Line> {
    cx.get::<Population>().lines(room.name).iter().find(|line| line.request.role == UPGRADER)
}

fn limit(cx: &Context, room: &Room, assessment: &Assessment) -> Limit {
    let (Assessment { reserves, budget, backlog, .. }, tier) = (*assessment, cx.get::<Governor>().tier());
    let most = CONTROLLER_MAX_UPGRADE_PER_TICK;
    match workforce_limit(cx, room, budget.upgrade) {
        _ if room.control().upgrade_blocked > 0 => Limit::Attacked { ticks: room.control().upgrade_blocked },
        _ if assessment.emergency => Limit::Emergency { stock: reserves.stock, safe: reserves.safe_level() },
        _ if tier.is_austere() => Limit::Austerity { tier, period: tier.turn_period() },
        Some(limit) => limit,
        None if room.level() == TOP_LEVEL && budget.upgrade >= most as f32 => Limit::TopLevel { most },
        None if budget.build > (1.0 - ENOUGH) * budget.upgrade => Limit::Building { build: budget.build, backlog },
        None if reserves.has_storage() && reserves.stock < reserves.target => {
            Limit::Saving { stock: reserves.stock, target: reserves.target }
        }
        None => Limit::Income { income: budget.income },
    }
}

/// `None` while the upgraders spend what the budget gives them.
fn workforce_limit(cx: &Context, room: &Room, budget: f32) -> Option<Limit> {
    let upgraders = || cx.get::<Roster>().of_role(cx.world, room.name, UPGRADER);
    let parts_in = |activity| {
        let matching = upgraders().filter(|creep| !creep.spawning && cx.get::<Creeps>().activity(creep) == activity);
        matching.map(|creep| creep.abilities.work()).sum::<u32>()
    };
    let parts = upgraders().map(|creep| creep.abilities.work()).sum::<u32>();
    let (working, idle) = (parts_in(Activity::Working), parts_in(Activity::Waiting) + parts_in(Activity::Fetching));
    let away = parts - working - idle;
    let hauling = cx.get::<Hauling>().colony(room.name);
    let waiting = hauling.iter().flat_map(|it| &it.depots().producers).map(|it| it.stock(cx.world.time)).sum();
    let is_short = parts == 0 || (parts as f32) < ENOUGH * budget;
    match upgrader_line(cx, room).filter(|_| is_short) {
        Some(line) if line.order.is_some() || line.held.is_some() => Some(Limit::TooFewParts { parts, budget }),
        Some(line) if line.alive >= line.request.bodies.1 => {
            Some(Limit::MostUpgraders { most: line.alive, parts, budget })
        }
        _ if parts == 0 => Some(Limit::TooFewParts { parts, budget }),
        _ if working as f32 >= ENOUGH * budget.min(parts as f32) => None,
        _ if idle >= away => Some(Limit::Unfed { idle, parts, waiting }),
        _ => Some(Limit::NotThere { away, parts }),
    }
}
