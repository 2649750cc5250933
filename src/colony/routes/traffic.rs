//! The tiles on which a route's loaded haulers spend their time. Where they are slow or held up, they spend more.

use crate::kernel::game::Pos;

pub(super) const MOST_TILES: usize = 24;
/// A weight is saved as one letter.
pub(super) const HEAVIEST: u8 = 63;
/// What one tick on a tile adds, and what it takes from the lightest tile of a full list.
const VISIT: (u8, u8) = (3, 1);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traffic(pub(super) Vec<(Pos, u8)>);

impl Traffic {
    pub fn tiles(&self) -> &[(Pos, u8)] {
        &self.0
    }

    pub(super) fn visit(&mut self, pos: Pos) {
        if let Some((_, weight)) = self.0.iter_mut().find(|(tile, _)| *tile == pos) {
            *weight += VISIT.0;
            if *weight > HEAVIEST {
                self.fade();
            }
        } else if self.0.len() < MOST_TILES {
            self.0.push((pos, VISIT.0));
        } else if let Some(lightest) = self.0.iter_mut().min_by_key(|(_, weight)| *weight) {
            *lightest = if lightest.1 > VISIT.1 { (lightest.0, lightest.1 - VISIT.1) } else { (pos, VISIT.0) };
        }
    }

    /// Lets old ways give place to new ones.
    pub(super) fn fade(&mut self) {
        self.0.retain_mut(|(_, weight)| {
            *weight -= weight.div_ceil(8);
            *weight > 0
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slow_tile_of_a_long_way_stays_heaviest_within_the_bounds() {
        let at = |x: u32| format!("W1N1:{x},5").parse::<Pos>().unwrap();
        let mut traffic = Traffic::default();
        for x in (0..30).flat_map(|_| 1..49) {
            (0..if x == 40 { 5 } else { 1 }).for_each(|_| traffic.visit(at(x)));
            assert!(traffic.0.len() <= MOST_TILES && traffic.0.iter().all(|&(_, weight)| weight <= HEAVIEST));
        }
        assert_eq!(traffic.0.iter().max_by_key(|(_, weight)| *weight).unwrap().0, at(40));
        (0..30).for_each(|_| traffic.fade());
        assert_eq!(traffic.tiles(), []);
    }
}
