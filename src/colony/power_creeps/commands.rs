use super::errands::Job;
use super::{Post, PowerCreeps};
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Subject, Text, quote, say};
use crate::kernel::game::Resource;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Property, Whereabouts};

pub(super) const ALL: &[Command] = &[
    Command {
        name: "powerCreeps",
        params: &[],
        help: "The account's power creeps, what each does, and the steps that wait for your word.",
        run: View(|cx, _, out| tell(cx, out, false)),
    },
    Command {
        name: "powerCreep",
        params: &["name", "post"],
        help: "Keeps a power creep in a colony. `\"manual\"` leaves it to you, and `\"auto\"` to the bot's choice.",
        run: Order(assign),
    },
];

pub(super) const WHY: Subject = Subject {
    name: "powerCreeps",
    help: "Why a power creep is not run, and what each of its powers brings or waits for.",
    explain: |cx, _, out| tell(cx, out, true),
};

fn assign(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, account) = (cx.world, cx.world.host().power_account());
    let name = args.raw(0).and_then(|it| it.as_str()).filter(|name| account.creeps.iter().any(|it| it.name == *name));
    let name = name.ok_or_else(|| args.refuse(0, &"a power creep that debug.powerCreeps() lists"))?;
    let (is_by_hand, home) = (args.is(1, "manual"), args.room(1).ok().filter(|&room| world.is_colony(room)));
    if !is_by_hand && home.is_none() && !args.is(1, "auto") {
        return Err(args.refuse(1, &"one of our colonies, \"auto\" or \"manual\""));
    }
    let all = cx.get_mut::<PowerCreeps>();
    all.enlist(world, &account);
    for post in all.posts.iter_mut().filter(|post| post.name == name) {
        *post = Post { name: name.into(), home, is_pinned: home.is_some(), is_by_hand, ..Post::default() };
    }
    all.reviewed = Cadence::default();
    all.dirty.mark();
    let name = quote(&name.into());
    match home {
        Some(home) => say!(out, "{name} is to work in {home}."),
        None if is_by_hand => say!(out, "{name} is left to you. The bot does not move, spawn, upgrade or renew it."),
        None => say!(out, "{name} is to work where the bot sees fit."),
    }
    Ok(())
}

fn tell(cx: &Context, out: &mut Text, with_reasons: bool) -> Outcome {
    let (world, all, account) = (cx.world, cx.get::<PowerCreeps>(), cx.world.host().power_account());
    say!(out, "Power creeps: {}. Free power levels: {}.", account.creeps.len(), account.free_levels);
    for it in &account.creeps {
        say!(out, "{}, level {}", quote(&it.name.as_str().into()), it.level);
        let creep = if let Whereabouts::Alive(handle) = it.whereabouts { world.creep(handle) } else { None };
        if let Some(creep) = creep {
            let (life, ops) = (world.property(creep.handle, Property::TicksToLive), creep.cargo().get(Resource::Ops));
            say!(out, "  is at {} with {ops} ops, and lives {life} more ticks", creep.pos);
        }
        let Some(post) = all.posts.iter().find(|post| post.name == it.name) else { continue };
        match (&post.blocker, post.home, post.mind.errand) {
            (Some(blocker), ..) => say!(out, "  {blocker}"),
            (_, _, Some(errand)) => {
                let job = match &errand.job {
                    Job::Renew => &"be renewed" as &dyn std::fmt::Display,
                    Job::Enable => &"enable power",
                    Job::Fetch(_) => &"fetch ops",
                    Job::Stash(_) => &"store ops",
                    Job::Use(power) => power,
                };
                say!(out, "  goes to {} to {job}", errand.goal.pos);
            }
            (_, home, None) => home.iter().for_each(|home| say!(out, "  waits for work in {home}")),
        }
        for &(power, level, _) in &it.powers {
            match post.mind.verdicts.iter().find(|it| it.0 == power && with_reasons).map(|it| &it.1) {
                Some(Ok(Some(sum))) => say!(out, "  {power}\t{level}\tit brings {sum}"),
                Some(Ok(None)) => say!(out, "  {power}\t{level}\tit is called for"),
                Some(Err(blocker)) => say!(out, "  {power}\t{level}\t{blocker}"),
                None => say!(out, "  {power}\t{level}"),
            }
        }
    }
    all.advice.iter().for_each(|advice| say!(out, "{advice}."));
    Ok(())
}
