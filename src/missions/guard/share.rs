//! Shares guards among zones: fixed needs first, the rest by weight, with the fewest moves.

use crate::kernel::game::{RoomName, room_distance};

/// The most rooms that a guard is sent to another zone.
const REACH: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Claimant {
    pub home: RoomName,
    /// Weapon parts.
    pub need: u32,
    pub weight: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Guard {
    pub home: RoomName,
    pub parts: u32,
    /// False for one that is pinned, or too old for the walk.
    pub may_move: bool,
}

/// Changes the homes of as few guards as it can. None is taken that its own zone needs.
pub fn share(zones: &[Claimant], guards: &mut [Guard]) {
    let at = |guards: &[Guard], home, figure: fn(&Guard) -> u32| -> u32 {
        guards.iter().filter(|guard| guard.home == home).map(figure).sum()
    };
    let nearest_spare = |guards: &[Guard], to: RoomName, gives: &dyn Fn(&Claimant) -> bool| {
        let is_spare = |guard: &Guard| {
            let own = zones.iter().find(|zone| zone.home == guard.home && zone.home != to);
            own.is_some_and(|own| gives(own) && at(guards, own.home, |it| it.parts) >= own.need + guard.parts)
        };
        let distance = |&index: &usize| room_distance(guards[index].home, to);
        let spare = (0..guards.len()).filter(|&index| guards[index].may_move && is_spare(&guards[index]));
        spare.min_by_key(distance).filter(|index| distance(index) <= REACH)
    };
    for zone in zones {
        while at(guards, zone.home, |it| it.parts) < zone.need
            && let Some(index) = nearest_spare(guards, zone.home, &|_| true)
        {
            guards[index] = Guard { home: zone.home, may_move: false, ..guards[index] };
        }
    }
    // A guard moves only from a zone above its share to one a whole guard below, so none walks back and forth.
    let calm = || zones.iter().filter(|zone| zone.need == 0);
    let weights: u32 = calm().map(|zone| zone.weight).sum();
    let rest: u32 = calm().map(|zone| at(guards, zone.home, |_| 1)).sum();
    for zone in calm() {
        while (at(guards, zone.home, |_| 1) + 1) * weights <= rest * zone.weight
            && let Some(index) = nearest_spare(guards, zone.home, &|own| {
                own.need == 0 && at(guards, own.home, |_| 1) * weights > rest * own.weight
            })
        {
            guards[index] = Guard { home: zone.home, may_move: false, ..guards[index] };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Zones lie in a row, as (x, need, weight); each guard has five parts and is given by its zone's x.
    fn shared(zones: &[(u32, u32, u32)], guards: &[u32]) -> Vec<u32> {
        let room = |x| format!("E{x}S1").parse::<RoomName>().unwrap();
        let zones: Vec<_> = zones.iter().map(|&(x, need, weight)| Claimant { home: room(x), need, weight }).collect();
        let mut guards: Vec<_> = guards.iter().map(|&x| Guard { home: room(x), parts: 5, may_move: true }).collect();
        share(&zones, &mut guards);
        guards.iter().map(|guard| guard.home.x_coord() as u32).collect()
    }

    #[test]
    fn a_need_takes_the_nearest_guards_that_are_not_needed_at_home() {
        assert_eq!(shared(&[(1, 8, 1), (2, 5, 1), (4, 0, 1), (9, 0, 0)], &[2, 2, 4, 4, 9]), [1, 2, 1, 4, 9]);
        assert_eq!(shared(&[(1, 5, 1), (9, 0, 1)], &[9]), [9]);
    }

    #[test]
    fn the_rest_goes_by_weight_and_then_stays() {
        let zones = [(1, 0, 1), (3, 0, 3)];
        assert_eq!(shared(&zones, &[1, 1, 1, 1]), [3, 3, 3, 1]);
        assert_eq!(shared(&zones, &[3, 3, 3, 1]), [3, 3, 3, 1]);
        assert_eq!(shared(&zones, &[1]), [1]);
    }
}
