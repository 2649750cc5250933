//! A squad's turn: whether it goes on or withdraws, and to which tile.

use super::band::Band;
use super::breach::{Breach, way_to};
use super::formation::{Course, corners_around, gait};
use super::scene::{Engage, Scene, fits};
use super::{Mind, Orders, Progress, Squad, arms, sap};
use crate::colony::crew::Shift;
use crate::colony::defense::BOW_RANGE;
use crate::kernel::game::{Grid, Pos, StructureType, Tile, UNREACHED, flood};
use crate::kernel::world::{Creep, Structure, World};
use crate::services::fight::Fighter;
use crate::services::movement::{Answer, Goal, Journey, TravelPolicy, Trip};

/// From a room's centre, the range that is a few steps inside its border.
pub const WHOLE_ROOM: u32 = 21;
/// This near its exit, a squad leaves a dangerous room by the shared paths.
const EXIT_RANGE: u32 = 3;
/// A place that was chosen against a structure is weighed again after this long.
const STAND_TICKS: u32 = 25;
/// A squad leaves the towers' fire this long before its first member dies of age.
const LAST_TICKS: u32 = 25;
/// In steps: what a tile costs on which a square does not fit, one that a creep of ours holds, and one that cannot be
/// borne.
const NARROW: u8 = 8;
const HELD: u8 = 6;
const DEADLY: u8 = 40;

/// One turn's view of the guide's room.
struct Field<'a, 'w> {
    world: &'w World,
    band: &'a Band<'w>,
    scene: &'a Scene<'w>,
    bearable: u32,
    /// How far it keeps from other creeps of ours under fire. One that withdraws has the right of way.
    berth: u32,
}

impl Squad {
    pub(super) fn take_turn(&mut self, shift: &mut Shift, orders: &Orders) -> Progress {
        let (world, creeps) = (shift.world, self.creeps(shift.world));

        let mut scenes: Vec<Scene> = Vec::new();
        for room in creeps.iter().filter_map(|creep| world.room(creep.pos.room)) {
            if scenes.iter().all(|scene| scene.room.name != room.name) {
                let most = if room.name == orders.goal.pos.room { Engage::Strangers } else { Engage::Enemies };
                let diplomacy = shift.defense.diplomacy();
                scenes.push(Scene::of(world, room, diplomacy, orders.engages.min(most), self.is_withdrawing));
            }
        }
        let band = Band::of(world, creeps, !scenes.iter().all(Scene::is_calm));
        let Some(main) = scenes.iter().position(|scene| scene.room.name == band.guide().pos.room) else {
            return Progress::NoWay;
        };
        let is_winning =
            orders.hunts && orders.mark.is_none() && !scenes[main].is_calm() && band.outmatches(&scenes[main]);
        scenes[main].strangers.iter_mut().for_each(|it| it.is_outmatched = is_winning && it.is_fair && !it.is_covered);
        let damage_on = |creep: &Creep| {
            scenes.iter().find(|it| it.room.name == creep.pos.room).map_or(0, |it| it.damage_now(creep.pos.tile))
        };
        self.mind.note_wounds(&band, &damage_on);
        let is_spent = band.creeps.len() > 1 && !scenes[main].towers.is_empty() && self.life_left(world) < LAST_TICKS;
        let is_slipping = scenes[main].is_focused() && band.is_slipping(&damage_on);
        self.weigh_retreat(&band, is_spent || is_slipping || (!is_winning && band.is_failing(&damage_on)), &damage_on);

        let field = Field {
            world,
            band: &band,
            scene: &scenes[main],
            bearable: band.bearable(1 + u32::from(scenes[main].is_focused())),
            berth: u32::from(!self.is_withdrawing),
        };
        let structure = self.mind.structure_to_break(&field, orders);
        let (mut damage, first) = self.mind.expect(world, &band, &scenes, &damage_on);
        let mut has_struck = false;
        for scene in &scenes {
            let is_due = scene.room.name == orders.goal.pos.room && !orders.holds_fire;
            has_struck |= arms::strike(world, &band, scene, structure.filter(|_| is_due), &mut damage);
        }
        arms::heal(world, &band, &damage, first);

        let (course, progress) = match self.is_withdrawing {
            true => (field.withdrawal(shift, orders), Progress::Withdrawing),
            false => field.advance(shift, orders, structure, &mut self.mind),
        };
        if progress == Progress::Withdrawing && !std::mem::replace(&mut self.is_withdrawing, true) {
            self.retreats += 1;
        }
        match self.mind.drill.advance(shift, &band, course, self.is_withdrawing && !field.scene.is_calm()) {
            Journey::NoWay => Progress::NoWay,
            _ if has_struck && !self.is_withdrawing => Progress::Fighting,
            _ => progress,
        }
    }

    fn weigh_retreat(&mut self, band: &Band, is_failing: bool, damage_on: &dyn Fn(&Creep) -> u32) {
        self.retreats += u32::from(is_failing && !self.is_withdrawing);
        let is_safe = || band.creeps.iter().all(|it| damage_on(it) <= band.bearable(1) && !it.pos.tile.is_edge());
        self.is_withdrawing = is_failing || (self.is_withdrawing && !(band.is_whole() && is_safe()));
    }
}

impl Mind {
    /// A graze, as from a keeper in passing, says nothing of where the main fire falls.
    fn note_wounds(&mut self, band: &Band, damage_on: &dyn Fn(&Creep) -> u32) {
        let creeps = &band.creeps;
        let lost = |creep: &Creep| {
            self.hits.iter().find(|(handle, _)| *handle == creep.handle).map_or(0, |it| it.1.saturating_sub(creep.hits))
        };
        let is_hit =
            |&(creep, fighter): &(&&Creep, &Fighter)| 4 * lost(creep) > fighter.clone().healed().loss(damage_on(creep));
        let worst =
            creeps.iter().zip(&band.fighters).filter(is_hit).map(|(creep, _)| creep).max_by_key(|creep| lost(creep));
        self.victim = worst.map(|creep| creep.handle).or(self.victim);
        self.hits.clear();
        self.hits.extend(creeps.iter().map(|creep| (creep.handle, creep.hits)));
    }

    /// The damage that each member should expect, and who is healed first. Where a stronghold has the choice, that is
    /// whom it has chosen before.
    fn expect(
        &self,
        world: &World,
        band: &Band,
        scenes: &[Scene],
        damage_on: &dyn Fn(&Creep) -> u32,
    ) -> (Vec<u32>, Option<usize>) {
        let Some(scene) = scenes.iter().find(|scene| scene.is_focused()) else {
            return (arms::expect(band, self.victim, damage_on), None);
        };
        let damage = arms::expect_focus(world, band, scene);
        let first = band.creeps.iter().position(|creep| Some(creep.handle) == self.victim).filter(|&at| damage[at] > 0);
        (damage, first)
    }

    /// The mark, or the first barrier on the way to it.
    fn structure_to_break(&mut self, field: &Field, orders: &Orders) -> Option<Structure> {
        let (room, guide) = (field.scene.room, field.band.guide());
        let mark = orders.mark.filter(|_| room.name == orders.goal.pos.room)?;
        if !orders.breaches {
            return Some(mark);
        }
        let key = (mark.handle, room.revision);
        self.breach.take_if(|(known, _)| *known != key);
        let find = || {
            if field.saps(mark)
                && let Some(sap) = sap(field.world, field.scene, &[guide.pos.tile], mark.tile)
            {
                return sap.first;
            }
            let target = (mark.tile, field.reach());
            let breach = Breach::find(field.world, room, &[guide.pos.tile], target, field.band.is_quad())?;
            Some(breach.barriers.first()?.0)
        };
        Some(self.breach.get_or_insert_with(|| (key, find().unwrap_or(mark))).1)
    }
}

impl Field<'_, '_> {
    /// From how near its main weapon strikes.
    fn reach(&self) -> u32 {
        let can = self.band.leader().abilities;
        if can.attack + can.dismantle > 0 { 1 } else { BOW_RANGE }
    }

    fn saps(&self, mark: Structure) -> bool {
        let is_manned = mark.kind == StructureType::InvaderCore && self.scene.garrison().next().is_some();
        is_manned && self.band.is_quad() && self.reach() == BOW_RANGE
    }

    /// The tiles that the squad covers with its guide on `tile`, or would once it has formed.
    fn cells(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        tile.square().take(if self.band.is_quad() && fits(self.scene.room, tile) { 4 } else { 1 })
    }

    fn is_safe_here(&self) -> bool {
        let mut here = self.band.creeps.iter().filter(|creep| creep.pos.room == self.scene.room.name);
        self.scene.is_calm() || here.all(|creep| self.scene.damage_ahead(creep.pos.tile) <= self.bearable)
    }

    /// Whether its steps are chosen here, tile by tile. Over a border they are the shared paths'.
    fn is_free_to_choose(&self) -> bool {
        let guide = self.band.guide().pos;
        if self.band.corner().is_some() { self.band.is_inside(guide.room) } else { !guide.tile.is_edge() }
    }

    fn withdrawal(&self, shift: &mut Shift, orders: &Orders) -> Course<'static> {
        let is_out_of_fire =
            self.band.creeps.iter().all(|it| self.scene.damage_ahead(it.pos.tile) <= self.bearable / 2);
        let at = self.band.guide().pos;
        let is_clear =
            self.scene.is_calm() || self.scene.strangers.iter().all(|it| it.foe.tile.range(at.tile) > 2 * BOW_RANGE);
        let can_mend = self.band.heal() > 0 && self.band.is_inside(at.room) && at.tile.edge_distance() > 1;
        if (can_mend && is_out_of_fire && is_clear) || orders.refuge.holds(at) {
            return Course::Hold(None);
        }
        let trip = orders.refuge.under(TravelPolicy::avoiding(orders.avoids));
        self.through(shift, trip).filter(|course| matches!(course, Course::Step(_))).unwrap_or(Course::Trip(trip))
    }

    fn advance(
        &self,
        shift: &mut Shift,
        orders: &Orders,
        structure: Option<Structure>,
        mind: &mut Mind,
    ) -> (Course<'static>, Progress) {
        let at = self.band.guide().pos;
        if at.room != orders.goal.pos.room || !self.is_free_to_choose() {
            let trip = self.approach(shift, orders);
            return match self.through(shift, trip) {
                Some(Course::Hold(_)) if !self.is_safe_here() => {
                    (self.withdrawal(shift, orders), Progress::Withdrawing)
                }
                Some(Course::Hold(_)) => (Course::Hold(None), Progress::Outgunned),
                course => (course.unwrap_or(Course::Trip(trip)), Progress::Marching),
            };
        }
        let prey = self.scene.hunted(at.tile).filter(|_| orders.hunts);
        let (target, reach) = match structure.map(|it| it.tile).or(prey) {
            // One that steps back must stay in reach.
            Some(tile) if structure.is_none() && self.scene.is_calm() => (tile, self.reach().min(BOW_RANGE - 1)),
            Some(tile) => (tile, self.reach()),
            None => (orders.goal.pos.tile, orders.goal.range),
        };
        // A square also wants all its weapons in reach, which takes a search.
        let is_placed =
            at.tile.range(target) <= reach && !(self.band.is_quad() && (structure.is_some() || prey.is_some()));
        let stands = mind
            .stand
            .is_some_and(|(tile, against, until)| (tile, against) == (at.tile, target) && self.world.time < until);
        if self.is_safe_here() && (is_placed || stands) {
            return self.hold(at.tile, target, reach);
        }
        if self.scene.is_calm() && !self.band.is_quad() && !orders.breaches && prey.is_none() {
            return (Course::Trip(Goal::new(self.scene.room.pos(target), reach).cautiously()), Progress::Marching);
        }
        match self.first_step(target, reach) {
            Some(step) => (Course::Step(step), Progress::Marching),
            None if !self.is_safe_here() => (self.withdrawal(shift, orders), Progress::Withdrawing),
            None => {
                mind.stand = Some((at.tile, target, self.world.time + STAND_TICKS));
                self.hold(at.tile, target, reach)
            }
        }
    }

    fn hold(&self, at: Tile, target: Tile, reach: u32) -> (Course<'static>, Progress) {
        let progress = match self.cells(at).any(|cell| cell.range(target) <= reach) {
            true => Progress::Holding,
            false if self.scene.is_calm() => Progress::NoWay,
            false => Progress::Outgunned,
        };
        (Course::Hold(Some(target)), progress)
    }

    /// The trip to the goal, or as near to it as walls let a creep come.
    fn approach(&self, shift: &mut Shift, orders: &Orders) -> Trip<'static> {
        let (policy, from) = (TravelPolicy::avoiding(orders.avoids), self.band.guide().pos);
        let centre = Pos::new(orders.goal.pos.room, Tile::CENTRE);
        let goals = [
            Goal::new(orders.goal.pos, orders.goal.range.max(1)),
            Goal::new(orders.goal.pos, 10),
            Goal::new(centre, WHOLE_ROOM),
        ];
        let mut leads = |goal: &Goal| {
            !goal.holds(from)
                && shift.movement.paths.trip_ticks(self.world, from, goal.under(policy), gait(self.band))
                    != Answer::NoWay
        };
        goals.into_iter().find(|goal| leads(goal)).unwrap_or(Goal::new(centre, WHOLE_ROOM + 3)).under(policy)
    }

    /// The course through a dangerous room towards a trip's exit. `None` leaves it to the shared paths.
    fn through(&self, shift: &mut Shift, trip: Trip) -> Option<Course<'static>> {
        let at = self.band.guide().pos;
        if self.scene.is_calm() || !self.is_free_to_choose() {
            return None;
        }
        let exit = shift.movement.paths.way_out(self.world, at, trip, gait(self.band))?;
        let course = || self.first_step(exit, EXIT_RANGE - 1).map_or(Course::Hold(None), Course::Step);
        (exit.range(at.tile) > EXIT_RANGE).then(course)
    }

    /// The guide's step towards the best place within `reach` of `target`, or as near as can be borne. `None` when
    /// it stands there.
    fn first_step(&self, target: Tile, reach: u32) -> Option<Tile> {
        let (room, at) = (self.scene.room, self.band.guide().pos.tile);
        let damage =
            if self.scene.is_calm() { Grid::new(0) } else { Grid::from_fn(|tile| self.scene.damage_ahead(tile)) };
        let worst = |tile| self.cells(tile).map(|cell| damage[cell]).max().unwrap_or(0);
        let (steps, held) = self.step_costs(&worst);
        let cost = flood(&[at], &steps);
        let armed =
            self.band.creeps.iter().filter(|it| it.abilities.attack + it.abilities.ranged + it.abilities.dismantle > 0);
        let armed = armed.count();
        let price = |tile: Tile| {
            let gap = self.cells(tile).map(|cell| cell.range(target)).min().unwrap_or(0).saturating_sub(reach);
            let idle = armed.saturating_sub(self.cells(tile).filter(|cell| cell.range(target) <= reach).count()) as u32;
            let is_cramped = self.band.is_quad() && !fits(room, tile);
            let exposure = 4 * worst(tile) / self.bearable.max(1);
            300 * (gap + u32::from(is_cramped)) + 60 * idle + exposure + u32::from(cost[tile])
        };
        let is_place = |&tile: &Tile| cost[tile] != UNREACHED && worst(tile) <= self.bearable && !held.contains(&tile);
        way_to(&cost, Tile::all().filter(is_place).min_by_key(|&tile| price(tile))?).first().copied()
    }

    /// The cost of the guide's step onto each tile, and the tiles that other creeps of ours hold.
    fn step_costs(&self, worst: &dyn Fn(Tile) -> u32) -> (Grid<u8>, Vec<Tile>) {
        let (room, is_safe) = (self.scene.room, self.is_safe_here());
        let mut steps = Grid::from_fn(|tile| {
            if tile.is_edge() || !room.is_walkable(tile) {
                return 0;
            }
            let ground = self.cells(tile).map(|cell| room.costs()[cell].div_ceil(2)).max().unwrap_or(1);
            let narrow = NARROW * u8::from(self.band.is_quad() && !fits(room, tile));
            match worst(tile) {
                // In file, half of the healers cannot reach the one who is hit.
                damage if narrow > 0 && (self.bearable / 2 + 1..=self.bearable).contains(&damage) => ground + DEADLY,
                damage if damage <= self.bearable => ground + narrow + (2 * damage / self.bearable.max(1)) as u8,
                // From a safe place no way leads through fire. From within it, the shortest leads out.
                _ if is_safe => 0,
                _ => ground + narrow + DEADLY,
            }
        });
        let size = i32::from(self.band.is_quad());
        for stranger in &self.scene.strangers {
            let corners = stranger.foe.tile.offset(-size, -size).into_iter().flat_map(Tile::square);
            corners.take(if size > 0 { 4 } else { 1 }).for_each(|tile| steps[tile] = 0);
        }
        let is_other =
            |it: &&Creep| it.pos.room == room.name && self.band.creeps.iter().all(|own| own.handle != it.handle);
        let held: Vec<Tile> = self.world.creeps().iter().filter(is_other).map(|creep| creep.pos.tile).collect();
        // Two squares that ran into each other under fire would both break up.
        for &tile in held.iter().filter(|_| self.band.is_quad() && !self.scene.towers.is_empty()) {
            let near = tile.within(self.berth);
            near.flat_map(corners_around).for_each(|corner| steps[corner] = 0);
        }
        held.iter().for_each(|&tile| steps[tile] += HELD * u8::from(steps[tile] > 0));
        (steps, held)
    }
}
