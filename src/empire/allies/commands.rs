use super::Allies;
use super::protocol::Request;
use super::settings::AllySettings;
use crate::colony::defense::{Defense, Stance};
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};

pub(super) const ALL: &[Command] = &[Command {
    name: "allies",
    params: &[],
    help: "Your friends and their requests, your own requests, and what has been given. `debug.player` names a friend.",
    run: View(allies),
}];

fn allies(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (allies, settings, now) = (cx.get::<Allies>(), cx.settings().of::<AllySettings>(), cx.world.time);
    let friends = || cx.get::<Defense>().diplomacy().relations(now).filter(|it| it.stance == Stance::Friendly);
    say!(out, "Friends: {}. debug.player(name, \"friendly\") adds one.", friends().count());
    match &allies.listener.league_trouble {
        _ if allies.alliance.is_empty() => {}
        Some(trouble) => say!(out, "The members of the alliance {:?} are not known: {trouble}.", allies.alliance),
        None => {
            say!(out, "{} of them are members of {:?}.", friends().filter(|it| it.is_member).count(), allies.alliance)
        }
    }
    match settings.budget {
        0 => say!(out, "Their requests are not answered, since allies.budget is 0."),
        budget => say!(
            out,
            "Gifts today are worth {} energy, of a budget of {budget}.",
            allies.gifts.today(now, cx.settings())
        ),
    }
    for (name, heard) in &allies.listener.heard {
        match heard {
            Ok(requests) => tell_requests(&format!("{name:?} asks"), requests, out),
            Err(silence) => say!(out, "Nothing is heard from {name:?}: {silence}."),
        }
    }
    match settings.publishes {
        true => tell_requests("We ask", &allies.requests, out),
        false => say!(out, "We ask for nothing, since allies.publish is off."),
    }
    Ok(())
}

fn tell_requests(who: &str, requests: &[Request], out: &mut Text) {
    say!(out, "{who} for{}", if requests.is_empty() { " nothing." } else { ":" });
    requests.iter().for_each(|it| say!(out, "  {}\t{}\tin {}", it.amount, it.resource, it.room));
}
