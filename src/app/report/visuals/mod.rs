//! Room visuals. An owner adds a file that draws on a [`Canvas`], a switch to the `visuals` settings, and a layer below.

mod buffers;
mod canvas;
mod dashboard;
mod falloff;
mod plan;
mod routes;

use canvas::{Canvas, Color};

use crate::app::empire::Empire;
use crate::kernel::settings::VisualSettings;
use crate::kernel::world::Room;

struct Layer {
    is_on: fn(&VisualSettings) -> bool,
    draw: fn(&mut Canvas, &Empire, &Room),
}

/// From the bottom up.
const LAYERS: &[Layer] = &[
    Layer { is_on: |visuals| visuals.falloff, draw: falloff::draw },
    Layer { is_on: |visuals| visuals.plan, draw: plan::draw },
    Layer { is_on: |visuals| visuals.buffers, draw: buffers::draw },
    Layer { is_on: |visuals| visuals.routes, draw: routes::draw },
    Layer { is_on: |visuals| visuals.dashboard, draw: dashboard::draw },
];

/// Draws the layers that are switched on, in each colony.
pub fn draw(empire: &Empire) {
    let layers = || LAYERS.iter().filter(|layer| (layer.is_on)(&empire.config.settings().visuals));
    if layers().next().is_none() {
        return;
    }
    for room in empire.world.colonies() {
        let mut canvas = Canvas::default();
        layers().for_each(|layer| (layer.draw)(&mut canvas, empire, room));
        empire.world.host().draw(room.name, canvas.lines());
    }
}
