//! What the ramparts keep an attacker from, and where defenders stand. It is worked out only under attack.

use super::foes::{Foe, reach};
use crate::kernel::game::{Grid, StructureType, Tile, UNREACHED, flood};
use crate::kernel::world::{Creep, Handle, Room};

/// With the line broken, a defender takes a rampart only if it is this near.
const NEARBY: u32 = 4;

pub struct Shelter {
    /// The room's revision that it was made from.
    pub(super) revision: u32,
    /// Steps from the exits, for one who breaks nothing.
    outside: Grid<u16>,
    /// The walking costs of the tiles that no attacker can stand on.
    inside: Grid<u8>,
    /// The ramparts that a defender can stand on, and reach from the hub without stepping outside.
    posts: Vec<Tile>,
    /// No attacker can walk up to the hub.
    pub is_sealed: bool,
}

/// A defender's rampart.
pub struct Post {
    pub creep: Handle,
    pub tile: Tile,
    /// The cost of the sheltered way there from each tile.
    way: Grid<u16>,
}

impl Post {
    /// `None` from outside, where there is no sheltered way.
    pub fn step_from(&self, tile: Tile) -> Option<Tile> {
        tile.neighbours().min_by_key(|&next| self.way[next]).filter(|&next| self.way[next] < self.way[tile])
    }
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
        Shelter { revision: room.revision, outside, inside, posts, is_sealed }
    }

    pub fn is_outside(&self, tile: Tile) -> bool {
        self.outside[tile] != UNREACHED
    }

    /// The rampart that a foe at `tile` would come to, while the line holds.
    pub fn front(&self, tile: Tile) -> Option<Tile> {
        self.posts
            .iter()
            .copied()
            .min_by_key(|post| post.range(tile))
            .filter(|_| self.is_sealed && self.is_outside(tile))
    }

    /// Gives each defender the free rampart that bears best on `focus`. One that can strike from its own keeps it.
    pub fn assign(&self, posts: &mut Vec<Post>, defenders: &[&Creep], foes: &[Foe], focus: Tile) {
        let mut earlier = std::mem::take(posts);
        let is_holding = self.front(focus).is_some();
        for creep in defenders {
            let (at, reach) = (creep.pos.tile, reach(&creep.abilities).max(1));
            let bears = |post: Tile| foes.iter().any(|foe| foe.tile.range(post) <= reach);
            let is_taken = |post: Tile| {
                posts.iter().any(|other| other.tile == post)
                    || (post != at && bears(post) && defenders.iter().any(|other| other.pos.tile == post))
            };
            let is_useful = |post: Tile| is_holding || (bears(post) && post.range(at) <= NEARBY);
            let free = self.posts.iter().copied().filter(|&post| is_useful(post) && !is_taken(post));
            let Some(tile) = free.min_by_key(|&post| (!bears(post), post.range(focus).max(reach), post.range(at)))
            else {
                continue;
            };
            let kept = earlier.iter().position(|post| post.tile == tile).map(|at| earlier.swap_remove(at).way);
            posts.push(Post { creep: creep.handle, tile, way: kept.unwrap_or_else(|| flood(&[tile], &self.inside)) });
        }
    }
}
