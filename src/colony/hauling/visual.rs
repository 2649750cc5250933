//! A gauge over each buffer. A source's is red when it is full and blue when it is starved.

use super::Hauling;
use crate::colony::economy::Economy;
use crate::colony::hauling::{ColonyHauling, energy_capacity};
use crate::kernel::feature::{Canvas, Color, Context, Point};
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::Room;

const SIZE: (f32, f32) = (1.0, 0.16);

pub(super) fn draw(canvas: &mut Canvas, cx: &Context, room: &Room) {
    let (world, Some(colony)) = (cx.world, cx.get::<Hauling>().colony(room.name)) else { return };
    let depots = colony.depots();
    for producer in &depots.producers {
        let (word, color) = match colony.condition(world, producer) {
            condition if condition.is_full() => ("full", Color::BAD),
            condition if condition.is_starved() => ("starved", Color::INFO),
            _ => ("", Color::ENERGY),
        };
        gauge(
            canvas,
            producer.spot.tile,
            (colony.waiting_at(world, producer), ColonyHauling::room_at(producer)),
            color,
        );
        if !word.is_empty() {
            canvas.label(Point::from(producer.spot.tile).moved(0.0, 0.7), 0.35, color, &word);
        }
    }
    for buffer in depots.pad.iter().chain(depots.yard.as_ref().map(|(yard, _)| yard)) {
        let level = (colony.buffer_stock(world, room, buffer), colony.buffer_limit(buffer));
        gauge(canvas, buffer.pos.tile, level, Color::ENERGY);
    }
    for store in room.mine(StructureType::Tower).chain(room.mine(StructureType::Link)) {
        gauge(canvas, store.tile, (world.energy(store.handle), energy_capacity(room, store.kind)), Color::ENERGY);
    }
    if let Some(spawn) = room.mine(StructureType::Spawn).next() {
        gauge(canvas, spawn.tile, (room.energy_available(), room.energy_capacity()), Color::ENERGY);
    }
    if let Some((storage, assessment)) = room.storage().zip(cx.get::<Economy>().assessment(room.name)) {
        let color = if assessment.emergency { Color::BAD } else { Color::GOOD };
        gauge(canvas, storage.tile, (world.energy(storage.handle), assessment.reserves.target), color);
    }
}

fn gauge(canvas: &mut Canvas, tile: Tile, (stock, most): (u32, u32), color: Color) {
    let centre = Point::from(tile);
    canvas.gauge(centre.moved(-SIZE.0 / 2.0, -0.5), SIZE, (stock as f32, most as f32), color);
    canvas.label(centre.moved(0.0, -0.68), 0.3, Color::TEXT, &stock);
}
