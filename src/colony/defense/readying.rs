//! Fighters that a colony raises while it needs none for a battle of its own: against a boosted enemy next door, and for a neighbour under siege.

use super::battle::hub_of;
use super::firepower::damage_at;
use super::garrison::{Garrison, Threat};
use super::levy::{self, comes_close, fighters_for};
use super::{Defense, DefenseSettings, Stance, is_npc};
use crate::colony::layout::Plan;
use crate::kernel::game::{Tile, room_distance};
use crate::kernel::world::{ForeignCreep, Room, World};
use crate::services::fight::{Fighter, Ground};
use crate::services::roster::{Roster, SpawnRequest};

/// The farthest that fighters go to help, in rooms.
const RELIEF_RANGE: u32 = 3;

impl Defense {
    pub(super) fn make_ready(
        &mut self,
        world: &World,
        room: &Room,
        roster: &Roster,
        plan: Option<&Plan>,
        settings: &DefenseSettings,
    ) {
        let colony = self.colonies.entry(room.name);
        if colony.battle.as_ref().is_some_and(|battle| battle.relies_on_defenders) {
            colony.readying = None;
        } else if colony.readied.take_staggered(world.time, levy::PERIOD, room.stagger()) {
            let warning = plan.and_then(|plan| self.threat_next_door(world, room, plan)).map(|threat| (threat, room));
            let demand = warning.or_else(|| self.threat_to_neighbour(world, room)).and_then(|(threat, there)| {
                let post = (there.name != room.name).then(|| there.pos(hub_of(there)));
                let garrison = Garrison::of(world, room, roster, settings, post);
                let pending =
                    self.colonies.get(room.name)?.readying.filter(|it| it.post == post && !garrison.has_raised(it));
                pending.or_else(|| garrison.answer(&threat, &fighters_for(world, roster, there.name))?.1)
            });
            self.colonies.entry(room.name).readying = demand.map(|request| SpawnRequest { preempts: false, ..request });
        }
    }

    /// Boosts are too dear to be spent on a raid of a remote, so an enemy who brings them is coming for the base.
    fn threat_next_door(&self, world: &World, room: &Room, plan: &Plan) -> Option<Threat> {
        let is_enemy =
            |it: &&ForeignCreep| !is_npc(&it.owner) && self.players.stance(&it.owner, world.time) == Stance::Enemy;
        let watched = world.rooms_in_sight().filter(|it| it.foreign_creep_count() > 0 && it.level() == 0);
        let enemies =
            watched.filter(|it| room_distance(it.name, room.name) == 1).flat_map(Room::foreign_creeps).filter(is_enemy);
        let theirs: Vec<Fighter> =
            enemies.map(|it| Fighter::new(it.body.clone()).healed()).filter(Fighter::is_boosted).collect();
        theirs.iter().find(|it| it.can.attack + it.can.ranged + it.can.dismantle > 0)?;
        let line = &plan.perimeter()?.line;
        let weakest: Tile = line.iter().copied().min_by_key(|&tile| damage_at(world, room, tile))?;
        let ground = Ground { towers: damage_at(world, room, weakest), cover: self.readiness(room.name).weakest };
        let fronts = if theirs.iter().any(comes_close) { 2 } else { 0 };
        Some(Threat { theirs, ground, fronts, perches: 4, walk: plan.hub().range(weakest) })
    }

    fn threat_to_neighbour<'w>(&self, world: &'w World, room: &Room) -> Option<(Threat, &'w Room)> {
        let unmet = self
            .colonies
            .iter()
            .filter_map(|(name, colony)| Some((name, colony.battle.as_ref()?.levy.unmet.as_ref()?)));
        let (name, threat) = unmet
            .filter(|&(name, _)| (1..=RELIEF_RANGE).contains(&room_distance(name, room.name)))
            .min_by_key(|&(name, _)| room_distance(name, room.name))?;
        let walk = room_distance(name, room.name) * Tile::SIDE as u32;
        Some((Threat { walk, ..threat.clone() }, world.room(name)?))
    }
}
