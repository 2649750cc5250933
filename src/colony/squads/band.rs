//! A squad's living members in one tick, and what they can stand.

use super::scene::Scene;
use crate::kernel::game::{Pos, RoomName, Tile};
use crate::kernel::world::{Creep, World};
use crate::services::fight::{Fighter, Ground, estimate};

/// A member below this share of its hits is taken out of the fight, in hundredths.
const WOUNDED: u32 = 60;
/// The ticks that it takes to get out of a foe's reach. Nobody stays who would not live through them.
const ESCAPE_TICKS: u32 = 4;
/// Foes this near join a fight, and their damage and healing are taken to be this much more than they show.
const BRAWL_RANGE: u32 = 8;
const OVERPOWER: f32 = 1.1;

pub struct Band<'w> {
    /// The front first. There is at least one.
    pub creeps: Vec<&'w Creep>,
    /// Their bodies as they are. They are read only where there is something to fear.
    pub fighters: Vec<Fighter>,
}

/// The room and the tile as one place in a plane in which the two sides of a border are the same line.
fn plane(pos: Pos) -> (i32, i32) {
    (pos.room.x_coord() * (Tile::SIDE - 1) + pos.tile.x(), pos.room.y_coord() * (Tile::SIDE - 1) + pos.tile.y())
}

impl<'w> Band<'w> {
    pub fn of(world: &World, creeps: Vec<&'w Creep>, is_in_danger: bool) -> Band<'w> {
        let bodies = creeps.iter().filter(|_| is_in_danger).map(|creep| Fighter::new(world.host().body(creep.handle)));
        Band { fighters: bodies.collect(), creeps }
    }

    pub fn leader(&self) -> &'w Creep {
        self.creeps[0]
    }

    pub fn is_at_ease(&self) -> bool {
        self.fighters.is_empty()
    }

    pub fn is_quad(&self) -> bool {
        self.creeps.len() == 4
    }

    /// The member at the top left, while the four stand in a square. It may straddle a border.
    pub fn corner(&self) -> Option<&'w Creep> {
        let corner = self.creeps.iter().min_by_key(|creep| plane(creep.pos)).filter(|_| self.is_quad())?;
        let (x, y) = plane(corner.pos);
        let is_held = |cell| self.creeps.iter().any(|creep| plane(creep.pos) == cell);
        [(x + 1, y), (x, y + 1), (x + 1, y + 1)].into_iter().all(is_held).then_some(corner)
    }

    /// The member by whose place its way is found.
    pub fn guide(&self) -> &'w Creep {
        self.corner().unwrap_or(self.leader())
    }

    /// Whether all stand in that room, and none on its border.
    pub fn is_inside(&self, room: RoomName) -> bool {
        self.creeps.iter().all(|creep| creep.pos.room == room && !creep.pos.tile.is_edge())
    }

    pub fn is_whole(&self) -> bool {
        self.creeps.iter().all(|creep| creep.hits == creep.hits_max)
    }

    pub fn heal(&self) -> u32 {
        self.creeps.iter().map(|creep| creep.abilities.heal).sum()
    }

    /// The damage a tick that its healing cancels, on whichever member it falls, if that many are healed at once.
    pub fn bearable(&self, patients: u32) -> u32 {
        let whole: Vec<Fighter> = self.fighters.iter().cloned().map(Fighter::healed).collect();
        let heal = whole.iter().map(|fighter| fighter.can.heal).sum::<u32>() / patients;
        whole.iter().map(|fighter| fighter.bears(heal)).min().unwrap_or(0)
    }

    /// Whether, by the fight estimate, it beats the foes around it in the open and loses nobody.
    pub fn outmatches(&self, scene: &Scene) -> bool {
        let at = self.leader().pos.tile;
        let nearest = scene.prey().map(|foe| foe.tile).min_by_key(|tile| tile.range(at)).unwrap_or(at);
        let joins = |tile: Tile| tile.range(at).min(tile.range(nearest)) <= BRAWL_RANGE;
        let theirs: Vec<Fighter> = scene.prey().filter(|foe| joins(foe.tile)).map(|foe| foe.fighter.clone()).collect();
        // The estimate knows no towers but our own.
        !theirs.is_empty()
            && scene.towers.is_empty()
            && estimate(&self.fighters, &theirs, Ground::default(), OVERPOWER).is_won_without_loss()
    }

    /// Whether a member's wounds would let the damage outrun the healing, which then soon kills it.
    pub fn is_slipping(&self, damage_on: &dyn Fn(&Creep) -> u32) -> bool {
        let mut members = self.creeps.iter().zip(&self.fighters);
        members.any(|(creep, fighter)| creep.hits < creep.hits_max && fighter.loss(damage_on(creep)) > self.heal())
    }

    /// Whether a member is badly hurt, or could be dead before it got away.
    pub fn is_failing(&self, damage_on: &dyn Fn(&Creep) -> u32) -> bool {
        let is_doomed =
            |(creep, fighter): (&&Creep, &Fighter)| !fighter.outlasts(ESCAPE_TICKS, damage_on(creep), self.heal());
        self.creeps.iter().any(|creep| creep.hits * 100 < creep.hits_max * WOUNDED)
            || self.creeps.iter().zip(&self.fighters).any(is_doomed)
    }
}
