//! A room as a squad sees it: whom it may fight there, and what can hit each tile.

use crate::colony::defense::{BOW_RANGE, Diplomacy, Foe, Stance, is_npc, other_holder};
use crate::kernel::game::constants::INVADER_USERNAME;
use crate::kernel::game::constants::{TOWER_ENERGY_COST, TOWER_POWER_ATTACK};
use crate::kernel::game::formulas::tower_effect;
use crate::kernel::game::{Part, StructureType, Tile};
use crate::kernel::world::{Owner, Room, World};

/// Whose creeps a squad fights. Each takes in those before it, and none a friend's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engage {
    Npcs,
    Enemies,
    /// The operator's order alone gives these two, and nothing is fought without them in a room that another player holds.
    EnemiesAnywhere,
    Strangers,
}

pub struct Stranger {
    pub foe: Foe,
    /// It may be fought.
    pub is_fair: bool,
    /// It is taken to strike when it can.
    pub is_feared: bool,
    /// It stands under a rampart, which takes each blow for it.
    pub is_covered: bool,
    pub is_keeper: bool,
    /// The squad would beat it, and so need not keep out of its reach.
    pub is_outmatched: bool,
}

pub struct Scene<'w> {
    pub room: &'w Room,
    pub strangers: Vec<Stranger>,
    /// The towers that can fire at us.
    pub towers: Vec<Tile>,
    /// The ramparts on which a stronghold's defenders can stand. They never leave them.
    pub(super) posts: Vec<Tile>,
    /// No other player holds the room, or the operator has ordered the fight.
    pub(super) may_fight: bool,
}

/// Whether a square can stay with its top left on that tile.
pub fn fits(room: &Room, corner: Tile) -> bool {
    corner.square().filter(|&cell| room.is_walkable(cell) && !cell.is_edge()).count() == 4
}

pub fn is_under_rampart(room: &Room, tile: Tile) -> bool {
    room.structure_at(StructureType::Rampart, tile).is_some_and(|rampart| rampart.owner == Owner::Other)
}

impl Stranger {
    fn is_posted(&self) -> bool {
        self.is_covered && self.foe.is_npc
    }
}

impl<'w> Scene<'w> {
    /// A neutral is feared only if it may be fought, or once `is_wary`.
    pub fn of(world: &World, room: &'w Room, diplomacy: &Diplomacy, engages: Engage, is_wary: bool) -> Scene<'w> {
        let may_fight = engages >= Engage::EnemiesAnywhere || other_holder(room).is_none();
        let strangers = room.foreign_creeps().iter().map(|creep| {
            let stance = diplomacy.stance(&creep.owner, world.time);
            let is_fair = match stance {
                Stance::Enemy => is_npc(&creep.owner) || engages >= Engage::Enemies,
                Stance::Neutral => engages == Engage::Strangers,
                Stance::Friendly => false,
            };
            let is_covered = is_under_rampart(room, creep.pos.tile);
            // A stronghold's defenders stand idle once their core has fallen.
            let is_idle = is_covered && creep.owner == INVADER_USERNAME && !room.has_live_towers();
            let is_feared = !is_idle && (is_fair || stance == Stance::Enemy || (is_wary && stance == Stance::Neutral));
            let (foe, is_fair, is_keeper) = (Foe::of(creep), is_fair && may_fight, creep.is_keeper());
            Stranger { foe, is_fair, is_feared, is_covered, is_keeper, is_outmatched: false }
        });
        let strangers: Vec<Stranger> = strangers.collect();
        let owner = room.controller().and_then(|controller| controller.owner.as_deref()).filter(|name| !is_npc(name));
        let is_manned = room.has_live_towers() && owner.is_none_or(|name| !diplomacy.is_friend(name));
        let towers = room.all(StructureType::Tower).iter().filter(|it| is_manned && it.owner == Owner::Other);
        // A stronghold's are refilled from nowhere.
        let towers = towers.filter(|tower| owner.is_none() || world.energy(tower.handle) >= TOWER_ENERGY_COST);
        let is_free = |tile: &Tile| room.structures().iter().all(|it| it.tile != *tile || !it.kind.is_obstacle());
        let ramparts = room.all(StructureType::Rampart).iter().map(|rampart| rampart.tile);
        let posts =
            if strangers.iter().any(Stranger::is_posted) { ramparts.filter(is_free).collect() } else { Vec::new() };
        Scene { room, strangers, towers: towers.map(|tower| tower.tile).collect(), posts, may_fight }
    }

    pub fn is_calm(&self) -> bool {
        self.towers.is_empty() && self.feared().all(|it| it.foe.can().attack + it.foe.can().ranged == 0)
    }

    fn feared(&self) -> impl Iterator<Item = &Stranger> {
        self.strangers.iter().filter(|stranger| stranger.is_feared)
    }

    /// A stronghold's defenders, for as long as they fight.
    pub fn garrison(&self) -> impl Iterator<Item = &Foe> {
        self.feared().filter(|it| it.is_posted()).map(|it| &it.foe)
    }

    pub fn repairer(&self) -> Option<&Foe> {
        self.garrison().find(|foe| foe.can().work() > 0)
    }

    /// From level 4 a garrison is boosted, and all fire goes to the creep that it can hit hardest.
    pub fn is_focused(&self) -> bool {
        self.garrison().any(|foe| foe.fighter.is_boosted())
    }

    /// How hard such a stronghold can hit a tile in this very tick, in which a tower may be waiting for energy.
    pub fn focus_on(&self, world: &World, tile: Tile) -> u32 {
        let loaded =
            self.room.all(StructureType::Tower).iter().filter(|it| world.energy(it.handle) >= TOWER_ENERGY_COST);
        let blows = self.feared().filter(|it| !it.is_keeper).map(|it| blow(&it.foe, it.foe.tile.range(tile)));
        loaded.map(|tower| tower_effect(TOWER_POWER_ATTACK, tower.tile.range(tile))).chain(blows).sum()
    }

    /// Whom a squad at `from` goes after. Keepers come back, so they come last.
    pub fn hunted(&self, from: Tile) -> Option<Tile> {
        let prey = self.strangers.iter().filter(|it| it.is_fair && !it.is_covered && !it.foe.tile.is_edge());
        prey.min_by_key(|it| (it.is_keeper, it.foe.tile.range(from))).map(|it| it.foe.tile)
    }

    /// Those who may be fought, and can be hit.
    pub fn prey(&self) -> impl Iterator<Item = &Foe> {
        self.strangers.iter().filter(|it| it.is_fair && !it.is_covered).map(|stranger| &stranger.foe)
    }

    /// The least damage that a squad must bear to strike `target` from `reach`. `None` if it has no place to stand.
    pub fn least_damage(&self, target: Tile, reach: u32, is_square: bool) -> Option<u32> {
        let cells = |tile: Tile| tile.square().take(if is_square { 4 } else { 1 });
        let stands = |&tile: &Tile| {
            if is_square { fits(self.room, tile) } else { self.room.is_walkable(tile) && !tile.is_edge() }
        };
        let strikers =
            |tile| cells(tile).filter(|cell| cell.range(target) <= reach).count().min(if reach > 1 { 4 } else { 2 });
        let places = target.within(reach + 1).filter(stands).filter(|&tile| strikers(tile) > 0);
        let rated = places.map(|tile| (4 - strikers(tile), cells(tile).map(|cell| self.damage_ahead(cell)).max()));
        rated.min()?.1
    }

    pub fn tower_damage(&self, tile: Tile) -> u32 {
        self.towers.iter().map(|tower| tower_effect(TOWER_POWER_ATTACK, tower.range(tile))).sum()
    }

    /// The most that can fall on a tile in this tick.
    pub fn damage_now(&self, tile: Tile) -> u32 {
        self.tower_damage(tile) + self.feared().map(|it| blow(&it.foe, it.foe.tile.range(tile))).sum::<u32>()
    }

    /// The most that can fall on a creep that stays there: each foe has taken a step, and each defender of a
    /// stronghold its best post.
    pub fn damage_ahead(&self, tile: Tile) -> u32 {
        let nearest_post = self.posts.iter().map(|post| post.range(tile)).min().unwrap_or(u32::MAX);
        let mut fronts = self.posts.iter().filter(|post| nearest_post <= 1 && post.range(tile) <= 1).count();
        let mut damage = self.tower_damage(tile);
        for stranger in self.feared().filter(|it| !it.is_outmatched) {
            let can = stranger.foe.can();
            let range = match stranger.is_posted() {
                true if can.attack > 0 && fronts > 0 => {
                    fronts -= 1;
                    1
                }
                true => nearest_post.max(2),
                false => stranger.foe.tile.range(tile).saturating_sub(u32::from(can.parts.count(Part::Move) > 0)),
            };
            damage += blow(&stranger.foe, range);
        }
        damage
    }
}

fn blow(foe: &Foe, range: u32) -> u32 {
    foe.can().attack * u32::from(range <= 1) + foe.can().ranged * u32::from(range <= BOW_RANGE)
}
