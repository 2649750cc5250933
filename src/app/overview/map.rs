//! The empire on the game's map: colonies, missions, threats and avoided rooms, in the format of `MapVisual.import`.

use std::fmt::{Arguments, Display, Write};

use crate::empire::flags::Flags;
use crate::kernel::feature::{Color, Context};
use crate::kernel::game::RoomName;
use crate::kernel::settings::Config;
use crate::kernel::world::Room;
use crate::missions::{Lifecycle, Missions};
use crate::services::alerts::Alerts;
use crate::services::intel::Intel;

/// The game throws past 1,024,000 characters. The rest is left to the operator's own drawing.
const SIZE_LIMIT: usize = 500_000;

#[derive(Default)]
struct Map(String);

pub fn draw(cx: &Context) -> String {
    let mut map = Map::default();
    cx.world.colonies().for_each(|room| map.colony(cx, room));
    for (room, dossier) in cx.get::<Intel>().dossiers() {
        if !dossier.is_avoided && dossier.danger_until(cx.world.time).is_some() {
            map.tint(room, Color::BAD);
            map.label(room, 44, Color::BAD, &"danger");
        }
    }
    let flagged = cx.get::<Flags>().avoided().map(|(room, _)| room);
    for room in flagged.chain(cx.get::<Config>().avoided().iter().copied()) {
        map.tint(room, Color::TRACK);
        map.label(room, 44, Color::TEXT, &"avoided");
    }
    map.0
}

impl Map {
    fn colony(&mut self, cx: &Context, room: &Room) {
        let home = room.name;
        let trouble = cx.get::<Alerts>().standing().into_iter().find(|&(_, at)| at == Some(home));
        self.tint(home, if trouble.is_some() { Color::WARNING } else { Color::GOOD });
        self.label(home, 8, Color::TEXT, &format_args!("RCL{}", room.level()));
        trouble.iter().for_each(|(topic, _)| self.label(home, 44, Color::WARNING, topic));
        for mission in cx.get::<Missions>().of(home) {
            let Color(color) = match mission.lifecycle {
                Lifecycle::Candidate => continue,
                Lifecycle::Preparing | Lifecycle::Active => Color::INFO,
                Lifecycle::Paused | Lifecycle::Suspended | Lifecycle::WindingDown => Color::WARNING,
            };
            let (there, x, y) = (mission.place.room, mission.place.tile.x(), mission.place.tile.y());
            let ends = format_args!(r#""x1":25,"y1":25,"n1":"{home}","x2":{x},"y2":{y},"n2":"{there}""#);
            self.shape(format_args!(r#""t":"l",{ends},"s":{{"color":"{color}","width":0.6,"opacity":0.7"#));
            self.shape(format_args!(
                r#""t":"c","x":{x},"y":{y},"n":"{there}","s":{{"radius":2,"fill":"{color}","opacity":1"#
            ));
            self.label(there, 8, Color(color), &mission.kind);
        }
    }

    fn tint(&mut self, room: RoomName, Color(fill): Color) {
        self.shape(format_args!(
            r#""t":"r","x":0,"y":0,"n":"{room}","w":50,"h":50,"s":{{"fill":"{fill}","opacity":0.25"#
        ));
    }

    /// The text is the bot's own, and needs no escaping.
    fn label(&mut self, room: RoomName, y: u32, Color(color): Color, text: &dyn Display) {
        let style = format_args!(r#""color":"{color}","fontSize":6,"opacity":1"#);
        self.shape(format_args!(r#""t":"t","text":"{text}","x":25,"y":{y},"n":"{room}","s":{{{style}"#));
    }

    /// `fields` ends inside the style, which is closed here.
    fn shape(&mut self, fields: Arguments) {
        if self.0.len() < SIZE_LIMIT {
            // Writing to a string cannot fail.
            let _ = writeln!(self.0, "{{{fields}}}}}");
        }
    }
}
