use super::Banks;
use super::settings::BankSettings;
use crate::kernel::feature::Run::View;
use crate::kernel::feature::{Args, Command, Context, Outcome, Subject, Text, say};
use crate::missions::explain::{tell_blockers, tell_if_unseen};

pub(super) const ALL: &[Command] = &[Command {
    name: "powerBanks",
    params: &[],
    help: "The known power banks with their appraisals and pairs, and how past raids ended.",
    run: View(banks),
}];

fn banks(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let banks = cx.get::<Banks>();
    say!(out, "{} power banks are known, and {} being worked.", banks.raids.len(), banks.live().count());
    for raid in &banks.raids {
        let (id, bank) = (raid.id(), raid.bank);
        say!(
            out,
            "{id} ({}): {} power at {}, {} hits, decays at tick {}.",
            raid.phase,
            bank.power,
            raid.pos,
            bank.hits,
            bank.decays
        );
        if let Some(it) = &raid.appraisal {
            say!(out, "  It takes {} pairs of {}, and brings {}.", it.forecast.pairs, it.design, it.sum);
        }
        raid.falls.iter().for_each(|tick| say!(out, "  It should fall by tick {tick}."));
        raid.squads.iter().for_each(|squad| say!(out, "  The pair of tick {} is {}.", squad.raised, squad.progress()));
    }
    for it in banks.endings.iter() {
        say!(
            out,
            "Tick {}: the bank at {} was {}; {} of {} power came home.",
            it.tick,
            it.pos,
            it.end,
            it.delivered,
            it.power
        );
    }
    Ok(())
}

pub(super) const WHY: Subject = Subject {
    name: "powerBank",
    help: "Why the power bank of a room, or those around a colony, are not worked, and what each would bring.",
    explain: why,
};

fn why(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (room, banks) = (args.has(1).then(|| args.room(1)).transpose()?, cx.get::<Banks>());
    if !tell_blockers(banks, cx.world, room, out) && !tell_if_unseen(cx, room, out) {
        let BankSettings { range, from_level, .. } = cx.settings().of();
        say!(out, "No power bank is known within {range} rooms of a colony of RCL{from_level} or more.");
    }
    for raid in banks.raids.iter().filter(|raid| room.is_none_or(|room| room == raid.home || room == raid.pos.room)) {
        raid.appraisal.iter().for_each(|it| say!(out, "{} brings {}.", raid.id(), it.sum));
    }
    Ok(())
}
