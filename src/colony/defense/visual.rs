//! The towers' summed damage in bands, and under attack the shared target and the defenders' posts.

use super::Defense;
use super::firepower::damage_at;
use crate::kernel::feature::{Canvas, Color, Context, Point};
use crate::kernel::game::constants::{TOWER_FALLOFF_RANGE, TOWER_POWER_ATTACK};
use crate::kernel::game::formulas::tower_effect;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::world::Room;

/// From the weakest fire to the strongest. Where it is at its least, nothing is drawn.
const BANDS: [Color; 4] = [Color("#6fb1e822"), Color("#5fbf7730"), Color("#e8a33d38"), Color("#e5594f40")];

pub(super) fn draw(canvas: &mut Canvas, cx: &Context, room: &Room) {
    let towers: Vec<Tile> = room.mine(StructureType::Tower).map(|tower| tower.tile).collect();
    let most = towers.len() as u32 * TOWER_POWER_ATTACK;
    let least = towers.len() as u32 * tower_effect(TOWER_POWER_ATTACK, TOWER_FALLOFF_RANGE.into());
    let width = (most - least) / (BANDS.len() as u32 - 1);
    let band = |tile: Tile| {
        let damage: u32 = towers.iter().map(|tower| tower_effect(TOWER_POWER_ATTACK, tower.range(tile))).sum();
        (damage > least).then(|| ((damage - least) / width) as usize)
    };
    // A run of equal tiles is one shape, which keeps a room to a few hundred.
    for y in 0..Tile::SIDE {
        let row: Vec<_> = (0..Tile::SIDE).map(|x| Tile::new(x, y).and_then(band)).collect();
        let mut left = -0.5;
        for run in row.chunk_by(|a, b| a == b) {
            if let Some(&color) = run[0].and_then(|band| BANDS.get(band)) {
                canvas.rect(Point(left, y as f32 - 0.5), run.len() as f32, 1.0, color);
            }
            left += run.len() as f32;
        }
    }
    for (index, &color) in BANDS.iter().enumerate().filter(|_| !towers.is_empty()) {
        let corner = Point(44.0, 4.0 - index as f32);
        canvas.rect(corner, 4.5, 1.0, color);
        canvas.text(corner.moved(0.2, 0.7), 0.6, Color::TEXT, &format_args!("from {}", least + width * index as u32));
    }
    if let Some(battle) = cx.get::<Defense>().battle(room.name, cx.world.time) {
        battle.posts.iter().for_each(|post| canvas.circle(post.tile.into(), 0.25, Color::GOOD));
        if let Some(tile) = battle.target().map(|foe| foe.tile) {
            canvas.label(Point::from(tile).moved(0.0, -0.9), 0.6, Color::BAD, &damage_at(cx.world, room, tile));
        }
    }
}
