use serde_json::Value as Json;

use super::Flags;
use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Text, say};
use crate::kernel::reasons::Named;
use crate::kernel::settings::Config;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "avoid",
        params: &["room", "avoided?"],
        help: "Keeps every creep out of a room, so that nothing is mined, reserved or claimed there. With false it opens the room again.",
        run: Order(avoid),
    },
    Command {
        name: "avoided",
        params: &[],
        help: "The rooms that are avoided, and how to open each.",
        run: View(avoided),
    },
    Command {
        name: "flags",
        params: &[],
        help: "The flags that give orders, and why any of them waits.",
        run: View(flags),
    },
];

fn avoid(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let room = args.room(0)?;
    let is_avoided = args.raw(1).map_or(Some(true), Json::as_bool).ok_or_else(|| args.refuse(1, &"true or false"))?;
    if is_avoided && cx.world.is_colony(room) {
        return Err(args.refuse(0, &"a room other than your own colonies, which debug.abandon gives up"));
    }
    cx.get_mut::<Config>().set_avoided(room, is_avoided)?;
    match cx.get::<Flags>().avoided().find(|&(flagged, _)| flagged == room) {
        _ if is_avoided => {
            say!(out, "{room} is avoided. Creeps that are there leave, and none enters it or works there.")
        }
        Some((_, flag)) => say!(out, "{room} stays avoided until you remove the flag {flag:?}."),
        None => say!(out, "{room} is open again."),
    }
    Ok(())
}

fn avoided(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (rooms, flags) = (cx.get::<Config>().avoided(), cx.get::<Flags>());
    if rooms.is_empty() && flags.avoided().next().is_none() {
        say!(out, "No room is avoided.");
    }
    rooms.iter().for_each(|room| say!(out, "{room}\tdebug.avoid(\"{room}\", false) opens it"));
    flags.avoided().for_each(|(room, flag)| say!(out, "{room}\tremoving the flag {flag:?} opens it"));
    Ok(())
}

fn flags(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let posted = &cx.get::<Flags>().posted;
    if posted.is_empty() {
        say!(out, "No flag gives an order. The name of one that does begins with {}.", super::Word::NAMES.join(", "));
    }
    for it in posted {
        match &it.refusal {
            Some(cause) => say!(out, "{:?}\t{}\twaits: {cause}", it.name, it.room),
            None => say!(out, "{:?}\t{}\tits order is given; removing the flag takes it back", it.name, it.room),
        }
    }
    Ok(())
}
