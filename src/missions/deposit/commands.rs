use super::Deposits;
use super::settings::DepositSettings;
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, MOST_ROWS, Outcome, Subject, Text, say};
use crate::missions::explain::{tell_blockers, tell_if_unseen, tell_worth};

pub(super) const ALL: &[Command] = &[Command {
    name: "deposits",
    params: &[],
    help: "The known deposits with their appraisals, and how past operations ended.",
    run: View(deposits),
}];

fn deposits(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let deposits = cx.get::<Deposits>();
    say!(out, "id\tphase\tresource\twalk\tbody\tunits a life\treturn\tdelivered");
    for it in deposits.prospects() {
        let (id, walk, appraisal) = (it.id(), it.travel.unwrap_or(0), it.appraisal);
        let (body, units, times) = (appraisal.body, appraisal.units, appraisal.return_on_cost());
        say!(out, "{id}\t{}\t{}\t{walk}\t{body}\t{units}\t{times:.1}\t{}", it.phase, it.resource, it.delivered);
    }
    for it in deposits.endings().iter().rev().take(MOST_ROWS).rev() {
        let how = if it.completed { "completed" } else { "given up" };
        say!(out, "Tick {}: the deposit in {} was {how}, with {} delivered.", it.tick, it.room, it.delivered);
    }
    for it in deposits.outcomes() {
        let (ratio, resource) = (it.ratio.or_zero(), it.resource);
        say!(
            out,
            "{resource}: {ratio:.2} of what was appraised, over {} operations, {} given up.",
            it.samples,
            it.abandoned
        );
    }
    Ok(())
}

pub(super) const WHY: Subject = Subject {
    name: "deposit",
    help: "Why the deposits of a room, or those around a colony, are not worked.",
    explain: why,
};

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let room = args.has(1).then(|| args.room(1)).transpose()?;
    if tell_blockers(cx.get::<Deposits>(), cx.world, room, out) || tell_if_unseen(cx, room, out) {
        tell_worth(cx.get::<Deposits>(), cx, room, out);
        return Ok(());
    }
    let DepositSettings { highway_range: range, from_level: level, .. } =
        room.map_or(cx.settings(), |room| cx.settings().at(room)).of();
    say!(
        out,
        "No such deposit is known within {range} rooms of a colony of RCL{level} or more, that was not worked out lately."
    );
    Ok(())
}
