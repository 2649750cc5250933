//! The cost to one goal from every tile around it. It is flooded outward only as far as someone has asked,
//! and serves every creep of one gait that is bound there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::Goal;
use super::atlas::{GROUND, Sheet, WORKPLACE};
use super::gait::{Gait, TICK};
use super::traffic::Steps;
use crate::kernel::game::{DIRECTIONS, Grid, Pos, RoomName, Tile, UNREACHED};

/// A frontier entry packs the cost, the layer and the tile into one word.
pub const MOST_LAYERS: usize = 16;
const WORKPLACE_COST: u16 = TICK + 1;
/// What a square loses at each tile on which it does not fit.
const SQUEEZE_COST: u16 = 6 * TICK;

pub struct Layer {
    pub room: RoomName,
    pub sheet: Rc<Sheet>,
    /// Made when the flood first enters the room.
    costs: Option<Grid<u16>>,
}

pub struct Field {
    pub layers: Vec<Layer>,
    /// The cost of a step onto each kind of tile of a sheet.
    step: [u16; 8],
    frontier: BinaryHeap<Reverse<u32>>,
}

impl Field {
    /// The goal's room must be among `rooms`.
    pub fn new(goal: Goal, gait: Gait, rooms: Vec<(RoomName, Rc<Sheet>)>) -> Field {
        let marked = if gait == Gait::Block { SQUEEZE_COST } else { WORKPLACE_COST };
        let step = std::array::from_fn(|tile| match tile as u8 & GROUND {
            0 => 0,
            ground => gait.costs()[usize::from(ground) - 1] + marked * u16::from(tile as u8 & WORKPLACE != 0),
        });
        let seen = |sheet: Rc<Sheet>| if gait == Gait::Block { Rc::new(sheet.for_block()) } else { sheet };
        let layers = rooms.into_iter().map(|(room, sheet)| Layer { room, sheet: seen(sheet), costs: None }).collect();
        let mut field = Field { layers, step, frontier: BinaryHeap::new() };
        if let Some(layer) = field.layer(goal.pos.room) {
            for tile in goal.pos.tile.within(goal.range).filter(|tile| !tile.is_edge()) {
                if field.layers[layer].sheet.tiles[tile] != 0 {
                    field.layers[layer].costs.get_or_insert_with(|| Grid::new(UNREACHED))[tile] = 0;
                    field.frontier.push(entry(0, layer, tile));
                }
            }
        }
        field
    }

    pub fn layer(&self, room: RoomName) -> Option<usize> {
        self.layers.iter().position(|layer| layer.room == room)
    }

    /// Grids in use, which is what a field costs in memory.
    pub fn size(&self) -> usize {
        self.layers.iter().filter(|layer| layer.costs.is_some()).count()
    }

    pub fn cost(&self, pos: Pos) -> u16 {
        self.layer(pos.room).and_then(|layer| self.layers[layer].costs.as_ref()).map_or(UNREACHED, |c| c[pos.tile])
    }

    /// Floods until the cost from `pos` is final. False if `allowance`, in tiles, ran out first.
    pub fn reach(&mut self, pos: Pos, allowance: &mut u32) -> bool {
        let Some(own) = self.layer(pos.room) else { return true };
        while let Some(&Reverse(next)) = self.frontier.peek() {
            let (cost, layer) = ((next >> 16) as u16, (next >> 12 & 15) as usize);
            if self.layers[own].costs.as_ref().is_some_and(|costs| costs[pos.tile] <= cost) {
                break;
            }
            if *allowance == 0 {
                return false;
            }
            *allowance -= 1;
            self.frontier.pop();
            if let Some(tile) = Tile::from_index(next as usize & 0xfff) {
                self.expand(layer, tile, cost);
            }
        }
        true
    }

    /// Offers `tile`, whose own cost is final, to each tile from which one step ends on it.
    fn expand(&mut self, mut layer: usize, mut tile: Tile, cost: u16) {
        if self.layers[layer].costs.as_ref().is_none_or(|costs| costs[tile] != cost) {
            return;
        }
        let crosses = tile.is_edge();
        if crosses {
            // A creep gets to a border tile by stepping onto its twin in the next room.
            let twin = Pos::new(self.layers[layer].room, tile).across_border();
            let Some((other, twin)) = twin.and_then(|twin| Some((self.layer(twin.room)?, twin.tile))) else { return };
            (layer, tile) = (other, twin);
        }
        let Layer { sheet, costs, .. } = &mut self.layers[layer];
        let step = self.step[usize::from(sheet.tiles[tile] & 7)];
        let total = cost.saturating_add(step);
        if step == 0 {
            return;
        }
        let costs = costs.get_or_insert_with(|| Grid::new(UNREACHED));
        // Not by `neighbours`, which costs a call for each: this is the hottest loop of all.
        for &(_, dx, dy) in &DIRECTIONS {
            let Some(from) = tile.offset(dx, dy) else { continue };
            if total < costs[from] && !(crosses && from.is_edge()) {
                costs[from] = total;
                // A creep can find itself on a barred tile, such as a new site, so that tile too has a cost.
                if sheet.tiles[from] != 0 {
                    self.frontier.push(entry(total, layer, from));
                }
            }
        }
    }

    /// Each tile on which a step ends, from `pos` to the goal.
    pub fn line_from(&self, pos: Pos) -> Vec<Pos> {
        let next = |&pos: &Pos| {
            let step = Pos::new(pos.room, self.steps_from(pos, false).iter().next()?);
            Some(step.across_border().unwrap_or(step))
        };
        std::iter::successors(Some(pos), next).skip(1).collect()
    }

    /// The steps from `pos` that lose no time, straight ones first. If `loose`, those that lose a tick count too.
    pub fn steps_from(&self, pos: Pos, loose: bool) -> Steps {
        let mut steps = Steps::default();
        let Some(Layer { sheet, costs: Some(costs), .. }) = self.layer(pos.room).map(|at| &self.layers[at]) else {
            return steps;
        };
        let (own, slack) = (costs[pos.tile], if loose { WORKPLACE_COST } else { 0 });
        for tile in pos.tile.neighbours() {
            let beyond = match (tile.is_edge(), pos.tile.is_edge()) {
                (false, _) => costs[tile],
                (true, false) => Pos::new(pos.room, tile).across_border().map_or(UNREACHED, |twin| self.cost(twin)),
                (true, true) => UNREACHED,
            };
            let step = self.step[usize::from(sheet.tiles[tile] & 7)];
            if step != 0 && beyond < own && beyond.saturating_add(step) <= own.saturating_add(slack) {
                steps.push(tile);
            }
        }
        steps
    }
}

fn entry(cost: u16, layer: usize, tile: Tile) -> Reverse<u32> {
    Reverse(u32::from(cost) << 16 | (layer as u32) << 12 | tile.index() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pos(text: &str) -> Pos {
        text.parse().unwrap()
    }

    fn sheet(room: &str, ground: impl FnMut(Tile) -> u8) -> (RoomName, Rc<Sheet>) {
        (room.parse().unwrap(), Rc::new(Sheet { tiles: Grid::from_fn(ground), barriers: 0, topology: 0 }))
    }

    fn ticks(field: &mut Field, from: &str) -> u16 {
        assert!(field.reach(pos(from), &mut 100_000));
        field.cost(pos(from)) / TICK
    }

    #[test]
    fn a_border_costs_one_step_and_never_leads_along_itself() {
        let rooms = vec![sheet("W0N1", |_| 2), sheet("E0N1", |_| 2)];
        let mut field = Field::new(Goal::new(pos("E0N1:3,10"), 0), Gait::Even, rooms);
        assert_eq!(ticks(&mut field, "W0N1:47,10"), 2 + 3);
        assert!(field.steps_from(pos("E0N1:0,10"), false).iter().all(|tile| tile.x() == 1));
    }

    #[test]
    fn each_gait_takes_its_own_way() {
        let marsh = |tile: Tile| if tile.x() == 10 && tile.y() < 20 { 3 } else { 2 };
        let time =
            |gait| ticks(&mut Field::new(Goal::new(pos("W1N1:12,5"), 0), gait, vec![sheet("W1N1", marsh)]), "W1N1:8,5");
        assert_eq!([time(Gait::Light), time(Gait::Even), time(Gait::Heavy)], [4, 8, 16]);
    }

    #[test]
    fn a_flood_stops_at_the_asker_and_goes_on_for_the_next() {
        let mut field = Field::new(Goal::new(pos("W1N1:25,25"), 1), Gait::Even, vec![sheet("W1N1", |_| 2)]);
        let mut allowance = 100;
        assert!(field.reach(pos("W1N1:28,25"), &mut allowance) && allowance > 60);
        assert!(!field.reach(pos("W1N1:45,25"), &mut allowance));
        assert_eq!(ticks(&mut field, "W1N1:45,25"), 19);
    }
}
