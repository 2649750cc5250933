use super::{Grid, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Plain,
    Swamp,
    Wall,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain(Grid<Ground>);

impl Terrain {
    /// Reads the game's masks, row by row. The low bits of the digits `0` to `3` serve too.
    pub fn from_masks(masks: &[u8]) -> Option<Terrain> {
        let ground = |mask: u8| match mask & 3 {
            0 => Ground::Plain,
            2 => Ground::Swamp,
            _ => Ground::Wall,
        };
        (masks.len() == Tile::COUNT).then(|| Terrain(Grid::from_items(masks, ground)))
    }

    pub fn grounds(&self) -> &Grid<Ground> {
        &self.0
    }

    #[inline]
    pub fn at(&self, tile: Tile) -> Ground {
        self.0[tile]
    }

    #[inline]
    pub fn is_wall(&self, tile: Tile) -> bool {
        self.0[tile] == Ground::Wall
    }

    pub fn exits(&self) -> impl Iterator<Item = Tile> {
        Tile::all().filter(|&tile| tile.is_edge() && !self.is_wall(tile))
    }
}

/// What [`flood`] gives a tile that no start leads to.
pub const UNREACHED: u16 = u16::MAX;

/// The least cost from any start to each tile. `cost` prices entering a tile, from 1 to 63; 0 bars it.
pub fn flood(starts: &[Tile], cost: &Grid<u8>) -> Grid<u16> {
    // Costs are small, so a ring of buckets orders the frontier without a heap.
    const RING: usize = 64;
    let mut best = Grid::new(UNREACHED);
    let mut ring: [Vec<Tile>; RING] = std::array::from_fn(|_| Vec::new());
    for &start in starts {
        best[start] = 0;
        ring[0].push(start);
    }
    let (mut waiting, mut level) = (starts.len(), 0u16);
    while waiting > 0 && level < UNREACHED - RING as u16 {
        while let Some(tile) = ring[usize::from(level) % RING].pop() {
            waiting -= 1;
            if best[tile] != level {
                continue;
            }
            for next in tile.neighbours() {
                let step = cost[next].min(RING as u8 - 1);
                let total = level + u16::from(step);
                if step != 0 && total < best[next] {
                    best[next] = total;
                    ring[usize::from(total) % RING].push(next);
                    waiting += 1;
                }
            }
        }
        level += 1;
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_goes_round_barriers_and_pays_for_dear_ground() {
        let tile = |x, y| Tile::new(x, y).unwrap();
        let cost = Grid::from_fn(|t| match (t.x(), t.y()) {
            (5, 9) => 10,
            (5, _) | (40, _) => 0,
            _ => 1,
        });
        let best = flood(&[tile(4, 0)], &cost);
        assert_eq!(best[tile(6, 0)], 8 + 10 + 9);
        assert_eq!(best[tile(41, 0)], UNREACHED);
    }
}
