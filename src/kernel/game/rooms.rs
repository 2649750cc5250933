//! What a room's name tells.

use super::RoomName;

/// Borders between two rooms, were there no walls.
pub fn room_distance(a: RoomName, b: RoomName) -> u32 {
    a.x_coord().abs_diff(b.x_coord()) + a.y_coord().abs_diff(b.y_coord())
}

/// The last digits of its two numbers.
fn place_in_sector(room: RoomName) -> [i32; 2] {
    [room.x_coord(), room.y_coord()].map(|at| if at < 0 { -at - 1 } else { at } % 10)
}

pub fn is_highway(room: RoomName) -> bool {
    place_in_sector(room).contains(&0)
}

/// The nine rooms in the middle of a sector, which have no controller.
pub fn is_central(room: RoomName) -> bool {
    place_in_sector(room).iter().all(|at| (4..=6).contains(at))
}

/// The ring of eight rooms round a sector's centre, which has keepers unless seen otherwise.
pub fn is_keeper_ground(room: RoomName) -> bool {
    is_central(room) && place_in_sector(room) != [5, 5]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeper_rooms_and_highways_are_known_by_name_on_every_side_of_the_seams() {
        let keeps = |name: &str| is_keeper_ground(name.parse().unwrap());
        assert!(["W4N4", "W6N5", "E14S26", "W5S4"].into_iter().all(keeps));
        assert!(!["W5N5", "W3N4", "E7S5", "W0N0"].into_iter().any(keeps));
        let highways = ["W0N3", "E0N3", "W3S10", "W1N9", "E9S1"].map(|name| is_highway(name.parse().unwrap()));
        assert_eq!(highways, [true, true, true, false, false]);
    }
}
