//! What the ramparts keep an attacker from, and which of them defenders can use. It is worked out only under attack.

use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};
use crate::kernel::world::Room;

pub struct Shelter {
    /// The room's revision that it was made from.
    pub(super) revision: u32,
    /// Steps from the exits, for one who breaks nothing.
    outside: Grid<u16>,
    /// Steps from the hub, for one who never steps outside.
    from_hub: Grid<u16>,

    /// The ramparts that a defender can stand on, and reach from the hub without stepping outside.
    posts: Vec<Tile>,
    /// No attacker can walk up to the hub.
    pub is_sealed: bool,
}

pub fn has_rampart(room: &Room, tile: Tile) -> bool {
    room.structure_at(StructureType::Rampart, tile).is_some()
}

impl Shelter {
    pub fn of(room: &Room, hub: Tile) -> Shelter {
        let open = Grid::from_fn(|tile| u8::from(room.is_walkable(tile) && !has_rampart(room, tile)));
        let outside = flood(&room.terrain.exits().collect::<Vec<_>>(), &open);
        let inside = Grid::from_fn(|tile| if outside[tile] == UNREACHED { room.costs()[tile] } else { 0 });
        let is_sealed = hub.neighbours().all(|tile| outside[tile] == UNREACHED);
        let from_hub = flood(&[hub], &inside);
        let is_post = |&tile: &Tile| room.is_walkable(tile) && (!is_sealed || from_hub[tile] != UNREACHED);
        let posts = room.mine(StructureType::Rampart).map(|rampart| rampart.tile).filter(is_post).collect();
        Shelter { revision: room.revision, outside, from_hub, posts, is_sealed }
    }

    pub fn is_outside(&self, tile: Tile) -> bool {
        self.outside[tile] != UNREACHED
    }

    /// Whether a tile is behind the line or on it. A rampart that stands apart, as at the controller, is neither.
    pub fn is_inside(&self, tile: Tile) -> bool {
        self.is_sealed && self.from_hub[tile] != UNREACHED
    }

    /// Whether a barrier stands between the foes and the base. With the line broken, any may.
    pub(super) fn is_on_line(&self, barrier: Tile) -> bool {
        !self.is_sealed || barrier.within(1).any(|tile| self.is_inside(tile))
    }

    /// The rampart that a foe at `tile` would come to, while the line holds.
    pub fn front(&self, tile: Tile) -> Option<Tile> {
        self.posts
            .iter()
            .copied()
            .min_by_key(|post| post.range(tile))
            .filter(|_| self.is_sealed && self.is_outside(tile))
    }

    pub(super) fn posts(&self) -> &[Tile] {
        &self.posts
    }
}
