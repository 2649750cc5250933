//! What the operator sees without asking: `Memory.stats` and the room visuals. Both only project what features computed.

use super::empire::Empire;
use super::overview::Overview;
use crate::kernel::feature::{Canvas, Context, Hooks, Layer, Outline, Writer};

/// The most ticks between two writes of the stats.
const PERIOD: u32 = 10;

/// Writes on a cadence, and in the tick of a change of posture.
pub fn write_stats(empire: &mut Empire) {
    let now = empire.world.time;
    if empire.is_starting {
        // The last instance's stats are still in Memory, and serve until the next turn.
        empire.stats_written.stamp(now.saturating_sub(1));
    }
    if empire.stats_written.take_staggered(now, PERIOD, 0) || empire.governor.posture_since() == now {
        write(&empire.context());
    }
}

fn write(cx: &Context) {
    let mut out = Writer::default();
    cx.hooks().flat_map(|hooks| hooks.stats).for_each(|block| (block.write)(&mut out, cx));
    out.open("rooms");
    for room in cx.world.colonies() {
        out.open_named(&room.name);
        cx.hooks().flat_map(|hooks| hooks.room_stats).for_each(|block| (block.write)(&mut out, cx, room));
        out.close();
    }
    out.close();
    cx.world.host().write_stats(&out.finish());
}

/// Draws the layers that are switched on, on the map and in each colony.
pub fn draw(empire: &mut Empire) {
    if Overview::wants_map(empire.config.settings()) {
        empire.context().lend(|overview: &mut Overview, cx| overview.draw_map(cx));
    }
    for index in 0..empire.world.colony_names().len() {
        let name = empire.world.colony_names()[index];
        let layers = empire.hooks.iter().flat_map(|hooks| hooks.visuals);
        let mut layers: Vec<&Layer> = layers.filter(|layer| (layer.is_on)(empire.config.at(name))).collect();
        if layers.is_empty() {
            continue;
        }
        layers.sort_by_key(|layer| layer.height);
        let (cx, mut canvas) = (empire.context(), Canvas::default());
        if let Some(room) = cx.world.room(name) {
            layers.iter().for_each(|layer| (layer.draw)(&mut canvas, &cx, room));
            cx.world.host().draw(name, canvas.lines());
        }
    }
}

pub fn describe(hooks: &[&Hooks], outline: &mut dyn Outline) {
    hooks.iter().flat_map(|hooks| hooks.stats).for_each(|block| (block.describe)(outline));
    outline.open("rooms");
    outline.open("<name>");
    hooks.iter().flat_map(|hooks| hooks.room_stats).for_each(|block| (block.describe)(outline));
}

/// The paths of our own keys, by which the loader tells them from the player's: one a line, with `*` for any name.
pub fn declared_stats(hooks: &[&Hooks]) -> String {
    let mut paths = Paths::default();
    describe(hooks, &mut paths);
    paths.lines.join("\n")
}

#[derive(Default)]
struct Paths {
    open: Vec<&'static str>,
    lines: Vec<String>,
}

impl Outline for Paths {
    fn key(&mut self, key: &'static str, _: &str) {
        self.open(key);
        self.lines.push(self.open.join("."));
        self.close();
    }

    fn open(&mut self, key: &'static str) {
        self.open.push(if key.starts_with('<') { "*" } else { key });
    }

    fn close(&mut self) {
        self.open.pop();
    }
}
