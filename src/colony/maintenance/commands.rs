use super::Maintenance;
use super::settings::MaintenanceSettings;
use crate::colony::defense::{Defense, Readiness};
use crate::colony::maintenance::{Doom, Shield, barrier_target};
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Addendum, Command, Context, MOST_ROWS, Text, each_colony, say, tell_rest};
use crate::kernel::game::StructureType;
use crate::kernel::world::Room;

pub(super) const ALL: &[Command] = &[Command {
    name: "repairs",
    params: &["room?"],
    help: "The repairs that are due, best first, and what can be saved from a nuke.",
    run: View(|cx, args, out| each_colony(cx, args, out, repairs)),
}];

fn repairs(cx: &Context, room: &Room, out: &mut Text) {
    let maintenance = cx.get::<Maintenance>();
    let (jobs, demand) = (maintenance.jobs(room.name), maintenance.demand(room.name));
    say!(out, "{}: {} repairs need {} energy, at {:.1} a tick.", room.name, jobs.len(), demand.energy, demand.rate);
    let target = barrier_target(cx.settings().at(room.name).of::<MaintenanceSettings>(), room.level());
    say!(out, "{} more wait for a budget. Ramparts and walls aim at {target} hits.", maintenance.deferred(room.name));
    if let inherited @ 1.. = maintenance.inherited(room.name)
        && cx.settings().at(room.name).of::<MaintenanceSettings>().keep_inherited
    {
        say!(out, "{inherited} of them stood higher when the bot came, and are kept at that level.");
    }
    let menace = maintenance.menace(room.name);
    match menace.goal(cx.settings().at(room.name).of(), room.level()) {
        goal if goal > target => say!(out, "The colony is {menace}, and surplus raises its perimeter to {goal} hits."),
        _ => say!(out, "The colony is {menace}."),
    }
    if maintenance.demand(room.name).is_shielding {
        say!(out, "Nuke: shields get {:.1} energy a tick, in this order.", maintenance.shield_rate(room.name));
    }
    for Shield { kind, tile, target, stage } in maintenance.shields(room.name).iter().take(MOST_ROWS) {
        match stage {
            Ok(_) if *kind == StructureType::Rampart => say!(out, "Nuke: the rampart at {tile} goes to {target} hits."),
            Ok(_) => say!(out, "Nuke: the rampart on the {kind} at {tile} goes to {target} hits."),
            Err(doom @ Doom::NoRampart) => say!(out, "Nuke: the {kind} at {tile} is to be shielded, but {doom}."),
            Err(doom @ Doom::TooDear { .. }) => say!(out, "Nuke: the {kind} at {tile} will be rebuilt: {doom}."),
            Err(doom) => say!(out, "Nuke: the {kind} at {tile} cannot be saved: {doom}."),
        }
    }
    tell_rest(maintenance.shields(room.name).len(), out);
    if !jobs.is_empty() {
        say!(out, "type\ttile\tclass\thits\ttarget");
    }
    for job in jobs.iter().take(MOST_ROWS) {
        say!(out, "{}\t{}\t{}\t{}\t{}", job.kind, job.tile, job.class, job.hits, job.target);
    }
    tell_rest(jobs.len(), out);
}

pub(super) const RAMPARTS: Addendum = Addendum { to: "defense ramparts", tell: tell_ramparts };

fn tell_ramparts(cx: &Context, room: &Room, out: &mut Text) {
    let Readiness { ramparts, weakest, gaps } = cx.get::<Defense>().readiness(room.name);
    let target = barrier_target(cx.settings().at(room.name).of(), room.level());
    say!(
        out,
        "ramparts\t{ramparts}, the weakest at {weakest} of {target} hits; {gaps} tiles of the planned perimeter have no rampart yet"
    );
}
