//! The plan: what is still to be built, with the level from which it is wanted.

use super::Layouts;
use crate::colony::layout::{Plan, Slot};
use crate::kernel::feature::{Canvas, Color, Context, Point};
use crate::kernel::game::StructureType;
use crate::kernel::world::Room;

const LANE: Color = Color("#c8ccd255");
const GAP: Color = Color("#3f9b4d88");

pub(super) fn draw(canvas: &mut Canvas, cx: &Context, room: &Room) {
    let Some(plan) = cx.get::<Layouts>().plan(room.name) else { return };
    let is_missing = |slot: &&Slot| room.structure_at(slot.kind, slot.tile).is_none();
    plan.slots_of(StructureType::Road).filter(is_missing).for_each(|slot| lane(canvas, plan, room, slot));
    plan.gaps(room).for_each(|tile| canvas.circle(tile.into(), 0.5, GAP));
    for slot in plan.slots().iter().filter(|slot| slot.kind != StructureType::Road).filter(is_missing) {
        let (centre, (letter, color)) = (Point::from(slot.tile), symbol(slot.kind));
        canvas.circle(centre, 0.42, Color::PANEL);
        canvas.label(centre, 0.5, color, &letter);
        if slot.level > room.level() {
            canvas.label(centre.moved(0.3, 0.3), 0.3, Color::TEXT, &slot.level);
        }
    }
}

/// Joins a road to its neighbours. Of two that are both missing, the earlier draws the line.
fn lane(canvas: &mut Canvas, plan: &Plan, room: &Room, slot: &Slot) {
    for next in slot.tile.neighbours().filter(|&next| plan.is_lane(next)) {
        if next > slot.tile || room.structure_at(StructureType::Road, next).is_some() {
            canvas.line(slot.tile.into(), next.into(), 0.15, LANE);
        }
    }
}

/// The letters are those of `qm plan`.
fn symbol(kind: StructureType) -> (&'static str, Color) {
    match kind {
        StructureType::Spawn => ("S", Color::GOOD),
        StructureType::Extension => ("e", Color::ENERGY),
        StructureType::Tower => ("T", Color::BAD),
        StructureType::Storage => ("St", Color::WARNING),
        StructureType::Terminal => ("Te", Color::WARNING),
        StructureType::Container => ("c", Color::WARNING),
        StructureType::Link => ("Li", Color::INFO),
        StructureType::Lab => ("L", Color::INFO),
        StructureType::Factory => ("F", Color::TEXT),
        StructureType::PowerSpawn => ("P", Color::TEXT),
        StructureType::Nuker => ("N", Color::TEXT),
        StructureType::Observer => ("O", Color::TEXT),
        _ => ("X", Color::TEXT),
    }
}
