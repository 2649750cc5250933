//! What one look at a campaign's room tells of the squad that it takes.

use super::marks::exits;
use super::{Aim, Campaign};
use crate::colony::defense::{BOW_RANGE, Diplomacy};
use crate::colony::squads::{Breach, Engage, Scene, Shape, Squad, Stranger, sap};
use crate::kernel::game::constants::REPAIR_POWER;
use crate::kernel::game::{Part, Stock, StructureType, Tick, Tile};
use crate::kernel::world::{Property, Room, Structure, World};
use crate::services::fight::Fighter;

/// The kinds of squad that are weighed against each other.
pub const KINDS: [(Shape, Part); 6] = [
    (Shape::Solo, Part::RangedAttack),
    (Shape::Solo, Part::Work),
    (Shape::Duo, Part::Work),
    (Shape::Duo, Part::Attack),
    (Shape::Quad, Part::RangedAttack),
    (Shape::Quad, Part::Work),
];

/// What a keeper does to a creep that has to pass it.
const KEEPER_SHOT: u32 = 100;
/// A stronghold's repairer has the highest boost, which doubles its work.
const REPAIR_BOOST: u32 = 2;

/// What awaits one kind of squad on its way to the mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Approach {
    pub hits: u32,
    /// The most that falls on a member in a tick, where it has to stand.
    pub damage: u32,
    /// The hits a tick that the creeps there put back meanwhile.
    pub repairs: u32,
    pub is_focused: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub taken: Tick,
    pub mark: Option<Structure>,
    /// For each of [`KINDS`]; `None` where it cannot get at the mark.
    pub approaches: [Option<Approach>; KINDS.len()],
    /// The towers' damage a tick just inside the border, where it is least.
    pub outskirts: u32,
    /// The defenders of a stronghold.
    pub garrison: u32,
    /// The creeps that would have to be fought in the open.
    pub foes: Vec<Fighter>,
    /// The level of the player who owns the room.
    pub level: u32,
    pub loot: Stock,
}

impl Reading {
    /// The mark, and the fewest hits that bring it down.
    pub fn task(&self) -> Option<(Tile, u32)> {
        Some((self.mark?.tile, self.approaches.iter().flatten().map(|it| it.hits).min()?))
    }

    /// Whether a repairer will keep the mark standing for the rest of a squad's life.
    pub fn outlasts(&self, squad: &Squad, life: u32) -> bool {
        let (shape, front) = (squad.design.size(), squad.design.ranks[0].0);
        let own = KINDS.iter().position(|&(it, weapon)| it as u32 == shape && front.count(weapon) > 0);
        let approach = own.and_then(|kind| self.approaches[kind]).filter(|it| it.repairs > 0);
        approach.is_some_and(|it| it.hits > squad.design.power().saturating_sub(it.repairs) * life)
    }
}

impl Campaign {
    pub(super) fn engages(&self) -> Engage {
        match self.aim {
            Aim::Attack => Engage::Strangers,
            Aim::Guard => Engage::EnemiesAnywhere,
            Aim::Relief => Engage::Enemies,
            _ => Engage::Npcs,
        }
    }

    pub(super) fn read(&mut self, world: &World, room: &Room, diplomacy: &Diplomacy) -> Reading {
        let (scene, mark) = (Scene::of(world, room, diplomacy, self.engages(), false), self.mark(world, room));
        let starts = exits(room);
        let approach = |(shape, weapon)| {
            let reach = if weapon == Part::RangedAttack { BOW_RANGE } else { 1 };
            // A core cannot be dismantled.
            let mark = mark.filter(|mark| weapon != Part::Work || mark.kind != StructureType::InvaderCore)?;
            let is_manned = mark.kind == StructureType::InvaderCore && scene.garrison().next().is_some();
            match (shape, weapon) {
                (Shape::Quad, Part::RangedAttack) if is_manned => sapping(world, &scene, &starts, mark),
                // Behind the first rampart, several boosted defenders would strike at once.
                _ if scene.is_focused() => None,
                _ => approach(world, &scene, (&starts, mark), reach, shape == Shape::Quad),
            }
        };
        let mut loot = Stock::default();
        for (_, resource, amount) in self.haul().goods(world, room).into_iter().filter(|_| self.has_loot()) {
            loot.add(Some(resource), amount);
        }
        // Keepers stay by their sources, and are walked round.
        let is_met = |it: &&Stranger| it.is_fair && (self.is_war() || (self.hunts() && !it.is_keeper));
        let foes = scene.strangers.iter().filter(is_met).map(|it| it.foe.fighter.clone().healed());
        Reading {
            taken: world.time,
            mark,
            approaches: KINDS.map(approach),
            outskirts: starts.iter().map(|&exit| scene.tower_damage(exit)).min().unwrap_or(0),
            garrison: scene.strangers.iter().filter(|it| it.foe.is_npc && !it.is_keeper).count() as u32,
            foes: foes.filter(|foe| foe.has(&[Part::Attack, Part::RangedAttack, Part::Heal])).collect(),
            level: if self.aim == Aim::Attack { room.control().level } else { 0 },
            loot,
        }
    }
}

fn approach(
    world: &World,
    scene: &Scene,
    (starts, mark): (&[Tile], Structure),
    reach: u32,
    is_square: bool,
) -> Option<Approach> {
    let Breach { barriers } = Breach::find(world, scene.room, starts, (mark.tile, reach), is_square)?;
    let first = barriers.first().map_or(mark.tile, |(barrier, _)| barrier.tile);
    let in_passing = if scene.room.all(StructureType::KeeperLair).is_empty() { 0 } else { KEEPER_SHOT };
    Some(Approach {
        hits: barriers.iter().fold(hits_of(world, scene.room, mark), |sum, &(_, hits)| sum.saturating_add(hits)),
        damage: scene.least_damage(first, reach, is_square)?.max(scene.tower_damage(mark.tile) + in_passing),
        repairs: repairs(scene),
        is_focused: false,
    })
}

/// Four archers keep out of the reach of blows.
fn sapping(world: &World, scene: &Scene, starts: &[Tile], core: Structure) -> Option<Approach> {
    Some(Approach {
        hits: sap(world, scene, starts, core.tile)?.hits + hits_of(world, scene.room, core),
        damage: scene.garrison().map(|foe| foe.can().ranged).sum::<u32>() + scene.tower_damage(core.tile) + KEEPER_SHOT,
        repairs: repairs(scene),
        is_focused: scene.is_focused(),
    })
}

fn repairs(scene: &Scene) -> u32 {
    scene.repairer().map_or(0, |foe| foe.can().work() * REPAIR_POWER * REPAIR_BOOST)
}

/// With those of the rampart over it.
fn hits_of(world: &World, room: &Room, mark: Structure) -> u32 {
    let cover = room.structure_at(StructureType::Rampart, mark.tile).filter(|it| it.handle != mark.handle);
    cover.into_iter().chain([&mark]).map(|it| world.property(it.handle, Property::Hits)).sum()
}
