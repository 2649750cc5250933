use super::Alerts;
use super::settings::AlertSettings;
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};

pub(super) const ALL: &[Command] = &[Command {
    name: "alerts",
    params: &[],
    help: "The conditions that stand, and the last alerts.",
    run: View(alerts),
}];

fn alerts(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let alerts = cx.get::<Alerts>();
    let mail = if cx.settings().of::<AlertSettings>().notify { "on" } else { "off (alerts.notify)" };
    say!(out, "Alerts so far: {}. Mail is {mail}.", alerts.total());
    for (topic, room) in alerts.standing() {
        say!(out, "  {}\t{topic}", room.map_or("empire".into(), |room| room.to_string()));
    }
    say!(out);
    alerts.recent().iter().for_each(|line| say!(out, "{line}"));
    Ok(())
}
