use super::Value;
use crate::kernel::feature::{Args, Context, Outcome, Subject, Text, say};
use crate::kernel::game::Resource::*;

pub(super) const WHY: Subject = Subject {
    name: "prices",
    help: "What goods, spawn time and CPU are worth in energy, by which all optional work is ranked.",
    explain,
};

fn explain(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, value, colonies) = (cx.world, cx.get::<Value>(), args.colonies(1, cx.world)?);
    match value.credits_per_energy(world) {
        Some(credits) => say!(out, "All work is priced in energy, which trades at {credits:.3} credits."),
        None => say!(out, "All work is priced in energy. It has no market price here, so goods have standard prices."),
    }
    say!(out, "One CPU costs {:.1}. That rises while CPU is short, and work that no longer pays stops.", value.cpu());
    for room in colonies {
        let (name, spawn_time, energy) = (room.name, value.spawn_time(room.name), value.energy(room.name));
        say!(out, "In {name} one tick of a spawn costs {spawn_time:.1}, and more energy is worth {energy:.2} a unit.");
    }
    say!(out, "resource\tenergy\tfrom");
    let minerals = [Hydrogen, Oxygen, Utrium, Lemergium, Keanium, Zynthium, Catalyst, Ghodium];
    for resource in minerals.into_iter().chain([Power, Ops, Battery, Silicon, Metal, Biomass, Mist]) {
        let origin = if value.traded(world, resource).is_some() { "the market" } else { "standard prices" };
        say!(out, "{resource}\t{:.2}\t{origin}", value.price(world, resource));
    }
    Ok(())
}
