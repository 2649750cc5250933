//! The fixed shapes, and the lattice of diagonal lanes that they share.

use crate::colony::layout::Plan;
use crate::kernel::game::{StructureType, Tile};

/// One tile of a stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `first` ones are built before the others of their kind.
    Build {
        kind: StructureType,
        first: bool,
    },
    Lane,
    /// A lane where the ground allows.
    Ring,
    /// Kept empty, so that a creep can wait off the lanes.
    Spare,
    Filler,
}

/// H Storage, @ filler, L link, M terminal, F factory, P power spawn, N nuker, O observer, S spawn, T tower.
/// The towers at t mostly move out, and leave their tiles to extensions.
const CORE: [&[u8]; 9] = [
    b"    +    ", //
    b"   +O+   ",
    b"  +MFt+  ",
    b" +s@L#t+ ",
    b"+.PTH#S.+",
    b" +t###N+ ",
    b"  +tst+  ",
    b"   +.+   ",
    b"    +    ",
];
pub const CORE_RADIUS: i32 = 4;

/// The two inputs, A, are in range of all eight outputs.
const LABS: [&[u8]; 4] = [
    b" aa#", //
    b"aA#a", b"a#Aa", b"#aa ",
];

/// Every rotation and mirror image of a square.
pub const TURNS: u8 = 8;
/// The labs are so symmetrical that their eight turns are these two.
pub const LAB_TURNS: [u8; 2] = [0, 2];

fn cell(symbol: u8) -> Option<Cell> {
    let kind = match symbol.to_ascii_uppercase() {
        b'#' => return Some(Cell::Lane),
        b'+' => return Some(Cell::Ring),
        b'.' => return Some(Cell::Spare),
        b'@' => return Some(Cell::Filler),
        b'A' => StructureType::Lab,
        b'F' => StructureType::Factory,
        b'H' => StructureType::Storage,
        b'L' => StructureType::Link,
        b'M' => StructureType::Terminal,
        b'N' => StructureType::Nuker,
        b'O' => StructureType::Observer,
        b'P' => StructureType::PowerSpawn,
        b'S' => StructureType::Spawn,
        b'T' => StructureType::Tower,
        _ => return None,
    };
    Some(Cell::Build { kind, first: symbol.is_ascii_uppercase() })
}

/// A stamp's cells as offsets from its top left corner, the first of each kind in front.
fn turned(rows: &[&[u8]], turn: u8) -> Vec<(Cell, i32, i32)> {
    let last = rows.len() as i32 - 1;
    let mut cells = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        for (cell, x) in row.iter().zip(0..).filter_map(|(&symbol, x)| Some((cell(symbol)?, x))) {
            let (x, y) = if turn & 1 == 0 { (x, y) } else { (y, x) };
            let (x, y) = (if turn & 2 == 0 { x } else { last - x }, if turn & 4 == 0 { y } else { last - y });
            let place = if matches!(cell, Cell::Build { first: true, .. }) { 0 } else { cells.len() };
            cells.insert(place, (cell, x, y));
        }
    }
    cells
}

/// As offsets from the hub.
pub fn core_shape(turn: u8) -> Vec<(Cell, i32, i32)> {
    turned(&CORE, turn).into_iter().map(|(cell, x, y)| (cell, x - CORE_RADIUS, y - CORE_RADIUS)).collect()
}

/// As offsets from the top left corner.
pub fn lab_shape(turn: u8) -> Vec<(Cell, i32, i32)> {
    turned(&LABS, turn)
}

/// `None` when part of the shape leaves the room.
pub fn cells_at(shape: &[(Cell, i32, i32)], origin: Tile) -> Option<Vec<(Cell, Tile)>> {
    shape.iter().map(|&(cell, dx, dy)| Some((cell, origin.offset(dx, dy)?))).collect()
}

pub fn lab_cells(corner: Tile, turn: u8) -> Option<Vec<(Cell, Tile)>> {
    cells_at(&lab_shape(turn), corner)
}

/// Steps without diagonals.
pub fn manhattan(a: Tile, b: Tile) -> i32 {
    (a.x() - b.x()).abs() + (a.y() - b.y()).abs()
}

pub fn in_core(plan: &Plan, tile: Tile) -> bool {
    if plan.exact_core { manhattan(plan.hub, tile) < CORE_RADIUS } else { plan.hub.range(tile) <= 1 }
}

/// Lanes run along every fourth diagonal through the hub. They leave a plus of five tiles in each mesh, and a walk
/// along them is as short as one over open ground.
fn diagonals(hub: Tile, tile: Tile) -> (i32, i32) {
    let (dx, dy) = (tile.x() - hub.x(), tile.y() - hub.y());
    ((dx + dy) & 3, (dx - dy) & 3)
}

pub fn on_lattice(hub: Tile, tile: Tile) -> bool {
    matches!(diagonals(hub, tile), (0, _) | (_, 0))
}

pub fn is_pod_centre(hub: Tile, tile: Tile) -> bool {
    diagonals(hub, tile) == (2, 2)
}
