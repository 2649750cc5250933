use super::blocker::{CampaignBlocker, OrderError};
use super::orders::draft;
use super::plan::{Outlook, Plan};
use super::{Aim, Campaign, Campaigns, Phase};
use crate::colony::defense::Defense;
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Subject, Text, say};
use crate::kernel::game::Body;
use crate::missions::explain::{tell_blockers, tell_if_unseen};

pub(super) const ALL: &[Command] = &[
    Command {
        name: "campaigns",
        params: &[],
        help: "The strongholds, walls and rooms that squads are sent against or would be, and how past campaigns ended.",
        run: View(campaigns),
    },
    Command {
        name: "guard",
        params: &["room", "cancel?"],
        help: "Keeps a squad in a room, which fights enemies there and is sized to them, until `\"cancel\"`.",
        run: Order(guard),
    },
    Command {
        name: "attack",
        params: &["room", "confirm?"],
        help: "Tells what an attack on a player's room or a stronghold would send, cost and achieve. `\"confirm\"` starts it, and `\"cancel\"` ends it.",
        run: Order(attack),
    },
];

fn tell_plan(campaign: &Campaign, Plan { design, waves, cost, outlook, lacks }: &Plan, out: &mut Text) {
    let energy: u32 = design.bodies().map(Body::cost).sum();
    say!(out, "  {} sends {design}.", campaign.home);
    say!(out, "  A squad takes {energy} energy to spawn, and {waves} should do. That comes to {cost}.");
    if campaign.state.blocker.as_ref().is_some_and(|it| !matches!(it, CampaignBlocker::Boosts { .. })) {
        lacks
            .iter()
            .for_each(|(compound, amount)| say!(out, "  The labs would first have to make {amount} {compound}."));
    }
    match outlook {
        Outlook::Breaks { hits, ticks } => say!(
            out,
            "  It should outheal the defence, and break the {hits} hits up to its first target in {ticks} ticks."
        ),
        Outlook::Gambles { hits, ticks } => say!(
            out,
            "  It breaks the {hits} hits up to its first target in {ticks} ticks, unless more defenders drive it off or repairs outpace it."
        ),
        Outlook::Drains => say!(
            out,
            "  It cannot bear the towers near by, so it drains them from the border first. That fails if they are refilled."
        ),
        Outlook::Holds { ticks: 0 } => say!(out, "  Nobody armed is there to stop it."),
        Outlook::Holds { ticks } => say!(out, "  It should beat the creeps there in {ticks} ticks, and lose nobody."),
    }
}

fn tell_campaign(campaign: &Campaign, out: &mut Text) {
    let state = &campaign.state;
    say!(out, "{} ({}): to {} at {}.", campaign.id(), state.phase, campaign.aim, campaign.place);
    state.plan.iter().for_each(|plan| tell_plan(campaign, plan, out));
    if !campaign.is_war() && state.sum.total() != 0.0 {
        say!(out, "  It brings {}.", state.sum);
    }
    state.squads.iter().for_each(|it| {
        say!(out, "  The squad of tick {} is {}, after {} retreats.", it.raised, it.progress(), it.retreats)
    });
    if state.failures > 0 {
        say!(out, "  {} squads have failed.", state.failures);
    }
    state.denial.iter().filter(|_| state.blocker.is_none()).for_each(|it| say!(out, "  It waits, since {it}."));
    let blocker = state.blocker.as_ref().filter(|it| !matches!(it, CampaignBlocker::Unconfirmed { .. }));
    blocker.iter().for_each(|it| {
        say!(out, "  It waits, since {}.", it.to_string().replace("(id)", &format!("(\"{}\")", campaign.id())))
    });
}

fn campaigns(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let campaigns = cx.get::<Campaigns>();
    say!(out, "{} campaigns are under way or weighed.", campaigns.campaigns.len());
    campaigns.campaigns.iter().for_each(|campaign| tell_campaign(campaign, out));
    campaigns
        .endings
        .iter()
        .for_each(|it| say!(out, "Tick {}: the campaign to {} in {} {}.", it.tick, it.aim, it.room, it.end));
    Ok(())
}

fn guard(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let cancels = args.has(1) && args.choice(1, &["cancel"]).map(|_| true)?;
    order(cx, args, Aim::Guard, (!cancels).then_some(true), out)
}

fn attack(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let choice = args.has(1).then(|| args.choice(1, &["confirm", "cancel"])).transpose()?;
    order(cx, args, Aim::Attack, (choice != Some(1)).then_some(choice.is_some()), out)
}

/// `is_ordered` is false for a question, and `None` takes the order back.
fn order(cx: &mut Context, args: &Args, aim: Aim, is_ordered: Option<bool>, out: &mut Text) -> Outcome {
    let (world, room) = (cx.world, args.room(0)?);
    let Some(is_ordered) = is_ordered else {
        cx.get_mut::<Campaigns>()
            .call_off(room, aim, world.time)
            .then_some(())
            .ok_or(OrderError::NotOrdered { room })?;
        say!(out, "The order for {room} is cancelled, and its squads come home.");
        return Ok(());
    };
    let draft = draft(world, cx.get(), cx.get::<Defense>().diplomacy(), aim, room)?;
    let Some(campaign) = cx.get_mut::<Campaigns>().enlist(draft, is_ordered, world.time)? else {
        say!(
            out,
            "Another campaign is listed for {room}, which a confirmed attack would end. debug.campaigns() shows it."
        );
        return Ok(());
    };
    let is_weighed =
        campaign.state.plan.is_some() || campaign.state.blocker.as_ref().is_some_and(|_| !campaign.is_blind());
    match (campaign.state.is_ordered || campaign.state.phase != Phase::Proposed, is_weighed) {
        (true, _) => say!(out, "{} will {aim} {room}. debug.{aim}(\"{room}\", \"cancel\") ends that.", campaign.home),
        (false, true) => say!(out, "Nothing is sent yet. To go ahead: debug.attack(\"{room}\", \"confirm\")"),
        (false, false) => say!(
            out,
            "{room} is being looked at, and nobody is attacked. Ask again shortly for the squad, the cost and the outcome."
        ),
    }
    if is_weighed {
        tell_campaign(campaign, out);
    }
    Ok(())
}

pub(super) const WHY: Subject = Subject {
    name: "campaign",
    help: "Why no squad goes against a stronghold, walls, an abandoned store, raiders, or a room that you have named.",
    explain: why,
};

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let room = args.has(1).then(|| args.room(1)).transpose()?;
    if !tell_blockers(cx.get::<Campaigns>(), cx.world, room, out) && !tell_if_unseen(cx, room, out) {
        say!(
            out,
            "No stronghold, abandoned store or wall in the way is known within campaigns.range, and you have ordered no squad."
        );
    }
    Ok(())
}
