use super::{SCOUT, Scouting};
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::services::roster::Roster;

pub(super) const ALL: &[Command] = &[Command {
    name: "scouting",
    params: &["room?"],
    help: "The rooms that a colony keeps an eye on, its scouts' errands, its highway trip, and the rooms that could not be reached.",
    run: View(scouting),
}];

fn scouting(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, roster) = (cx.world, cx.get::<Roster>());
    for room in args.colonies(0, world)? {
        let (frontier, due, waypoints) = cx.get::<Scouting>().outlook(room.name);

        say!(out, "{}: {due} of the {frontier} rooms around it want a look.", room.name);
        cx.get::<Scouting>().tell_watched(room.name, out);
        waypoints.iter().for_each(|waypoint| say!(out, "Highway trip: {waypoint}"));
        for scout in roster.of_role(world, room.name, SCOUT) {
            match cx.get::<Scouting>().errand(scout.handle) {
                Some(it) => say!(out, "{}\t{}\tto {} by tick {}", scout.name, scout.pos, it.target, it.deadline),
                None => say!(out, "{}\t{}\tno errand", scout.name, scout.pos),
            }
        }
    }
    cx.get::<Scouting>()
        .failures()
        .for_each(|(room, until)| say!(out, "{room} could not be reached, and is left until tick {until}."));
    Ok(())
}
