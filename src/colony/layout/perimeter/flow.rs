//! A maximum flow through tiles, by Dinic's method, one phase at a time.
//!
//! Each tile is two nodes, its way in and its way out, joined by an arc as wide as the tile's price. Steps between
//! tiles have no limit, so the narrowest set of arcs is the cheapest set of tiles.

use crate::kernel::game::{DIRECTIONS, Grid, Tile};

/// The price of a tile that cannot be part of the cut. No flow comes near it.
pub const UNCUTTABLE: u16 = 0x3fff;
/// A node's arcs: one for each direction, then the one to the tile's other node.
const ARCS: u8 = 9;
const ACROSS: u8 = 8;
const UNSEEN: u16 = u16::MAX;

/// What is to be cut apart.
pub struct Problem {
    /// 0 for a tile that nobody can enter.
    pub prices: Grid<u16>,
    /// The flow enters these tiles, so they may be part of the cut.
    pub inner: Vec<Tile>,
    pub outer: Grid<bool>,
}

/// A tile's way in (0) or way out (1).
#[derive(Clone, Copy, PartialEq, Eq)]
struct Node(Tile, usize);

pub struct Flow<'a> {
    problem: &'a Problem,
    /// What leaves each tile in each direction, and last their sum.
    flows: Grid<[u16; ARCS as usize]>,
    /// Steps from the inner tiles along arcs with room, as of the last phase.
    depths: Grid<[u16; 2]>,
}

impl<'a> Flow<'a> {
    /// Goes on from what [`Flow::save`] gave for the same problem.
    pub fn resume(problem: &'a Problem, saved: &[u32]) -> Self {
        let mut flows = Grid::new([0u16; ARCS as usize]);
        for &entry in saved {
            let Some(tile) = Tile::from_index(entry as usize >> 3 & 0xfff) else { continue };
            let amount = (entry >> 15) as u16;
            flows[tile][entry as usize & 7] = amount;
            flows[tile][usize::from(ACROSS)] = flows[tile][usize::from(ACROSS)].saturating_add(amount);
        }
        Flow { problem, flows, depths: Grid::new([UNSEEN; 2]) }
    }

    /// One number for each step that carries anything.
    pub fn save(&self) -> Vec<u32> {
        let steps = Tile::all().flat_map(|tile| (0..8).map(move |way| (tile, way)));
        let entry = |(tile, way): (Tile, usize)| (u32::from(self.flows[tile][way]), (tile.index() << 3 | way) as u32);
        steps.map(entry).filter(|&(amount, _)| amount > 0).map(|(amount, step)| amount << 15 | step).collect()
    }

    /// Fills all the shortest ways that have room. Returns the cut once there is none left.
    pub fn phase(&mut self) -> Option<Vec<Tile>> {
        if !self.measure_depths() {
            let is_cut = |&tile: &Tile| self.depths[tile][0] != UNSEEN && self.depths[tile][1] == UNSEEN;
            return Some(Tile::all().filter(is_cut).collect());
        }
        let mut tried = Grid::new([0; 2]);
        for &tile in &self.problem.inner {
            while self.augment(Node(tile, 0), &mut tried) {}
        }
        None
    }

    /// Where an arc leads, if it has room, and how much.
    fn follow(&self, Node(tile, side): Node, arc: u8) -> Option<(Node, u16)> {
        let through = self.flows[tile][usize::from(ACROSS)];
        let (next, room) = match DIRECTIONS.get(usize::from(arc)) {
            None if side == 0 => (tile, self.problem.prices[tile].saturating_sub(through)),
            None => (tile, through),
            Some(&(_, dx, dy)) if side == 1 => {
                (tile.offset(dx, dy).filter(|&next| self.problem.prices[next] > 0)?, UNCUTTABLE)
            }
            // Back against a step into this tile.
            Some(&(_, dx, dy)) => tile.offset(-dx, -dy).map(|from| (from, self.flows[from][usize::from(arc)]))?,
        };
        (room > 0).then_some((Node(next, 1 - side), room))
    }

    /// Tells whether any outer tile is reached.
    fn measure_depths(&mut self) -> bool {
        self.depths.fill([UNSEEN; 2]);
        let mut queue: Vec<Node> = self.problem.inner.iter().map(|&tile| Node(tile, 0)).collect();
        queue.iter().for_each(|&Node(tile, side)| self.depths[tile][side] = 0);
        let (mut head, mut reached) = (0, false);
        while let Some(&node) = queue.get(head) {
            head += 1;
            if self.problem.outer[node.0] {
                reached = true;
                continue;
            }
            for arc in 0..ARCS {
                if let Some((next, _)) = self.follow(node, arc).filter(|&(next, _)| self.depth(next) == UNSEEN) {
                    self.depths[next.0][next.1] = self.depth(node) + 1;
                    queue.push(next);
                }
            }
        }
        reached
    }

    fn depth(&self, Node(tile, side): Node) -> u16 {
        self.depths[tile][side]
    }

    /// Fills one way that goes deeper with each arc. `tried` counts each node's arcs that are of no more use.
    fn augment(&mut self, start: Node, tried: &mut Grid<[u8; 2]>) -> bool {
        let (mut way, mut at) = (Vec::new(), start);
        while !self.problem.outer[at.0] {
            let arc = tried[at.0][at.1];
            if arc == ARCS {
                let Some((back, _, _)) = way.pop() else { return false };
                at = back;
            } else if let Some((next, room)) = self.follow(at, arc)
                && self.depth(next) == self.depth(at) + 1
            {
                way.push((at, next, room));
                at = next;
                continue;
            }
            tried[at.0][at.1] += 1;
        }
        let Some(amount) = way.iter().map(|&(_, _, room)| room).min() else { return false };
        for (from, to, _) in way {
            let arc = tried[from.0][from.1];
            match (arc == ACROSS) == (from.1 == 0) {
                true => self.flows[from.0][usize::from(arc)] += amount,
                false => self.flows[to.0][usize::from(arc)] -= amount,
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::game::{UNREACHED, flood};

    const SIDE: i32 = 4;

    fn patch() -> impl Iterator<Item = Tile> {
        Tile::all().filter(|tile| tile.x() < SIDE && tile.y() < SIDE - 1)
    }

    fn leaks(problem: &Problem, cut: &[Tile]) -> bool {
        let costs = Grid::from_fn(|tile| u8::from(problem.prices[tile] > 0 && !cut.contains(&tile)));
        let starts: Vec<Tile> = problem.inner.iter().copied().filter(|tile| !cut.contains(tile)).collect();
        let field = flood(&starts, &costs);
        Tile::all().any(|tile| problem.outer[tile] && field[tile] != UNREACHED)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_cut_is_the_cheapest_of_all_even_if_saved_after_each_phase(prices in prop::array::uniform12(0u16..9)) {
            let outer = Grid::from_fn(|tile| tile.x() == SIDE && tile.y() < SIDE);
            let mut grid = Grid::from_fn(|tile| if outer[tile] { UNCUTTABLE } else { 0 });
            patch().zip(prices).for_each(|(tile, price)| grid[tile] = price);
            let inner = patch().filter(|&tile| tile.x() == 0 && grid[tile] > 0).collect();
            let problem = Problem { prices: grid, inner, outer };

            let mut saved = Vec::new();
            let cut = loop {
                let mut flow = Flow::resume(&problem, &saved);
                match flow.phase() {
                    Some(cut) => break cut,
                    None => saved = flow.save(),
                }
            };
            let price = |tiles: &[Tile]| tiles.iter().map(|&tile| problem.prices[tile]).sum::<u16>();
            prop_assert!(!leaks(&problem, &cut));
            let tiles: Vec<Tile> = patch().collect();
            for choice in 0..1u32 << tiles.len() {
                let other: Vec<Tile> = (0..tiles.len()).filter(|bit| choice >> bit & 1 == 1).map(|bit| tiles[bit]).collect();
                prop_assert!(price(&other) >= price(&cut) || leaks(&problem, &other));
            }
        }
    }
}
