//! Gives each defender the free rampart that bears best on the foe that matters most.

use super::foes::{BOW_RANGE, Foe, reach};
use super::shelter::Shelter;
use super::ways::Ways;
use crate::kernel::game::Tile;
use crate::kernel::world::{Creep, Handle};

/// With the line broken, a defender takes a rampart only if it is this near.
const NEARBY: u32 = 4;
/// In the cost of steps: what it is worth to have a foe in reach, and to be one tile nearer to that.
const MISSES: u32 = 100;
const FAR: u32 = 10;

pub struct Post {
    pub creep: Handle,
    pub tile: Tile,
    /// The next step of the sheltered way there.
    pub step: Option<Tile>,
}

pub(super) struct Front<'a> {
    pub shelter: &'a Shelter,
    pub foes: &'a [Foe],
    pub focus: Tile,
    pub hub: Tile,
}

fn reach_of(creep: &Creep) -> u32 {
    reach(&creep.abilities).max(1)
}

fn power(creep: &Creep) -> u32 {
    creep.abilities.attack + creep.abilities.ranged
}

impl Front<'_> {
    pub fn assign(&self, ways: &mut Ways, defenders: &[&Creep]) -> Vec<Post> {
        let keeps = |creep: &Creep| !defenders.iter().any(|other| self.takes_over(other, creep));
        let (placed, mut walking): (Vec<&Creep>, Vec<&Creep>) =
            defenders.iter().partition(|it| self.serves(it, it.pos.tile) && keeps(it));
        let mut posts = self.close_up(ways, &placed, defenders);
        posts.iter().for_each(|post| ways.bar(post.tile));
        // Those who strike at close range have the fewest places to choose from, and the strongest need theirs most.
        walking.sort_by_key(|creep| reach_of(creep) * 100_000 - power(creep));
        for creep in walking {
            let is_free = |tile: Tile| {
                let is_held = defenders
                    .iter()
                    .any(|it| it.handle != creep.handle && it.pos.tile == tile && self.bears(it, tile) && keeps(it));
                !is_held && posts.iter().all(|post| post.tile != tile)
            };
            let places = self.places(ways, creep).filter(|&(tile, _)| is_free(tile));
            let Some((tile, step)) = ways.best(creep.pos.tile, places) else { continue };
            posts.push(Post { creep: creep.handle, tile, step });
            if step.is_none() && self.bears(creep, tile) {
                ways.bar(tile);
            }
        }
        posts
    }

    /// Whether a tile is a rampart from which the creep can strike the focus.
    fn serves(&self, creep: &Creep, tile: Tile) -> bool {
        tile.range(self.focus) <= reach_of(creep) && self.shelter.posts().contains(&tile)
    }

    /// Whether a much weaker defender stands on a rampart that this one has come to use.
    fn takes_over(&self, creep: &Creep, holder: &Creep) -> bool {
        let is_waiting = !self.serves(creep, creep.pos.tile) && creep.pos.range(holder.pos) <= NEARBY;
        is_waiting && power(creep) >= 2 * power(holder) && self.serves(creep, holder.pos.tile)
    }

    fn bears(&self, creep: &Creep, tile: Tile) -> bool {
        self.foes.iter().any(|foe| foe.tile.range(tile) <= reach_of(creep))
    }

    /// Under fire the line itself is the only way along it. So those who stand on it move on to ramparts that serve as
    /// well and are harder to get to, which leaves its near end free for the next.
    fn close_up(&self, ways: &Ways, placed: &[&Creep], all: &[&Creep]) -> Vec<Post> {
        let mut posts: Vec<Post> = Vec::new();
        let depth = (!placed.is_empty()).then(|| ways.costs_from(self.hub));
        for (creep, depth) in placed.iter().zip(depth.iter().cycle()) {
            let at = creep.pos.tile;
            let is_free = |tile| all.iter().all(|it| it.pos.tile != tile) && posts.iter().all(|post| post.tile != tile);
            let step =
                at.neighbours().find(|&tile| depth[tile] > depth[at] && self.serves(creep, tile) && is_free(tile));
            posts.push(Post { creep: creep.handle, tile: step.unwrap_or(at), step });
        }
        posts
    }

    /// Each tile on which it might stand, with how much worse that is than the best. One for whom no rampart is left
    /// waits behind the line.
    fn places<'s>(&'s self, ways: &'s Ways, creep: &'s Creep) -> impl Iterator<Item = (Tile, u32)> {
        let front = self.shelter.front(self.focus);
        let is_useful =
            move |&post: &Tile| front.is_some() || (self.bears(creep, post) && post.range(creep.pos.tile) <= NEARBY);
        let behind = front.into_iter().flat_map(|front| front.within(BOW_RANGE + 1));
        let behind = behind.filter(|&tile| ways.is_safe(tile) && !self.shelter.is_outside(tile));
        let handicap = move |tile: Tile| {
            let beyond = tile.range(self.focus).saturating_sub(reach_of(creep));
            FAR * beyond + MISSES * (u32::from(beyond > 0) + u32::from(!self.bears(creep, tile)))
        };
        let posts = self.shelter.posts().iter().copied().filter(is_useful).map(move |post| (post, handicap(post)));
        posts.chain(
            behind.map(move |tile| {
                (tile, handicap(tile) + 2 * FAR + if self.bears(creep, tile) { 2 * MISSES } else { 0 })
            }),
        )
    }
}
