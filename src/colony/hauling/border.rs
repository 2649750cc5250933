//! A link where haulers come in from the remotes spares them the walk across the colony and back. This finds its place,
//! and reckons what it spares each source.

use super::depots::Shortcut;
use super::{ColonyHauling, Depots, Job, Leg, LinkClass, Load, NodeKind, Priority, Stop};
use crate::colony::layout::Plan;
use crate::kernel::game::constants::{ENERGY_REGEN_TIME, LINK_CAPACITY, SOURCE_ENERGY_CAPACITY};
use crate::kernel::game::formulas::carry_for;
use crate::kernel::game::{Pos, Resource, StructureType, Tile};
use crate::kernel::world::{Creep, Property, Room, World};
use crate::services::movement::{Answer, Gait, Goal, Paths};
use crate::services::spawning::RENEWAL_DUE;

/// The place is sought from a level before links come, until a second spawn makes hauling cheap.
const LEVELS: std::ops::Range<u32> = 4..7;
/// The CARRY parts that it must spare to be built.
const LEAST_SAVING: f32 = 10.0;
/// What it sends at a time, on average.
const USUAL_SEND: f32 = 700.0;
/// It serves the ways that pass this near, and the haulers that come this near.
const WAY_REACH: u32 = 4;
const HAULER_REACH: u32 = 8;
/// The nearest to the border that the game builds anywhere.
const INSET: u32 = 2;

impl Shortcut {
    pub(super) fn is_near(self, creep: &Creep) -> bool {
        creep.pos.room == self.link.room && creep.pos.reaches(self.link, HAULER_REACH)
    }
}

/// A remote source's way from the border to the hub.
struct Inroad {
    source: Pos,
    rate: f32,
    tiles: Vec<Tile>,
}

/// The steps that a link on that tile spares each way, if it sends to `receiver`.
fn spared_steps(inroads: &[Inroad], link: Tile, receiver: Tile) -> Vec<u32> {
    let steps = |way: &Inroad| {
        let left = way.tiles.iter().rev().zip(0..).filter(|(tile, _)| tile.range(link) <= WAY_REACH);
        left.map(|(tile, left): (_, u32)| left.saturating_sub(tile.range(link))).max().unwrap_or(0)
    };
    let flow: f32 = inroads.iter().filter(|way| steps(way) > 0).map(|way| way.rate).sum();
    let share = (throughput(link, receiver) / flow.max(1.0)).min(1.0);
    inroads.iter().map(|way| (steps(way) as f32 * share) as u32).collect()
}

fn throughput(link: Tile, receiver: Tile) -> f32 {
    USUAL_SEND / link.range(receiver).max(1) as f32
}

impl Depots {
    /// Gives the remote sources their shortcuts, or finds the place for a link that would.
    pub(super) fn survey_border(&mut self, world: &World, room: &Room, plan: Option<&Plan>, paths: &mut Paths) {
        let pair = self.links.border().filter(|_| self.storage.is_some()).map(|(from, to)| (from.tile, to.tile));
        let mut links = room.mine(StructureType::Link).map(|it| it.tile);
        let has_link = links.any(|tile| LinkClass::at(room, tile) == Some(LinkClass::Border));
        let plan = plan.filter(|_| !has_link && LEVELS.contains(&room.level()));
        let inroads = if pair.is_some() || plan.is_some() { self.inroads(world, paths) } else { Some(Vec::new()) };
        self.is_border_known = inroads.is_some();
        let Some(inroads) = inroads else { return };
        self.border_site = plan.and_then(|plan| self.find_border_site(room, plan, &inroads));
        self.producers.iter_mut().for_each(|producer| producer.shortcut = None);
        let Some((link, receiver)) = pair else { return };
        for (way, spared) in inroads.iter().zip(spared_steps(&inroads, link, receiver)) {
            for producer in self.producers.iter_mut().filter(|it| it.source == way.source && spared > 0) {
                producer.shortcut = Some(Shortcut { link: room.pos(link), spared });
            }
        }
    }

    /// `None` while a way is still being searched for, or missions have not named their sources since a global reset.
    fn inroads(&self, world: &World, paths: &mut Paths) -> Option<Vec<Inroad>> {
        let (hub, mut inroads) = (self.hub.filter(|_| self.has_heard_missions)?, Vec::new());
        for outpost in self.outposts.iter().filter(|outpost| outpost.is_open && !outpost.is_shed) {
            let line = match paths.trace(world, outpost.spot, Goal::new(hub, 1), Gait::Even) {
                Answer::Found(line) => line,
                Answer::NoWay => continue,
                Answer::Pending => return None,
            };
            let tiles = line.iter().filter(|pos| pos.room == hub.room).map(|pos| pos.tile).collect();
            inroads.push(Inroad { source: outpost.source, rate: (outpost.capacity / ENERGY_REGEN_TIME) as f32, tiles });
        }
        Some(inroads)
    }

    /// A link that is placed now might take the place of a better one at the border.
    pub fn awaits_border_survey(&self, room: &Room) -> bool {
        !self.is_border_known && LEVELS.contains(&room.level())
    }

    /// The best tile beside a way, if a link there does more than one at a source of the colony would.
    fn find_border_site(&self, room: &Room, plan: &Plan, inroads: &[Inroad]) -> Option<Tile> {
        let is_border = |tile| LinkClass::at(room, tile) == Some(LinkClass::Border);
        if let Some(site) = room.my_sites().find(|site| site.kind == StructureType::Link && is_border(site.tile)) {
            return Some(site.tile);
        }
        let is_free = |&tile: &Tile| {
            let is_taken = plan.is_reserved(tile)
                || plan.is_lane(tile)
                || room.structures().iter().any(|it| it.tile == tile)
                || inroads.iter().any(|way| way.tiles.contains(&tile));
            let is_open = |tile| room.is_walkable(tile) && !plan.is_reserved(tile);
            tile.edge_distance() >= INSET && is_border(tile) && is_open(tile) && !is_taken && !tile.is_passage(&is_open)
        };
        let saving = |tile| -> f32 {
            let spared = inroads.iter().zip(spared_steps(inroads, tile, plan.hub()));
            spared.map(|(way, steps)| carry_for(way.rate, 2 * steps)).sum()
        };
        let rate = (SOURCE_ENERGY_CAPACITY / ENERGY_REGEN_TIME) as f32;
        let own = self.producers.iter().filter(|it| !it.is_remote && it.link.is_none());
        let least = own.map(|it| carry_for(rate, it.to_hub)).fold(LEAST_SAVING, f32::max);
        let entries = inroads.iter().filter_map(|way| way.tiles.iter().find(|tile| tile.edge_distance() > INSET));
        let places = entries.flat_map(|tile| tile.neighbours()).filter(is_free).map(|tile| (saving(tile), tile));
        places.filter(|&(saving, _)| saving > least).max_by_key(|&(saving, _)| saving as u32).map(|(_, tile)| tile)
    }
}

impl ColonyHauling {
    fn shortcut_near(&self, creep: &Creep) -> Option<Shortcut> {
        self.depots.producers.iter().filter_map(|producer| producer.shortcut).find(|it| it.is_near(creep))
    }

    /// The steps to the hub of a hauler that is at the border link.
    pub(super) fn way_from_border(&self, creep: &Creep) -> u32 {
        self.shortcut_near(creep).map_or(0, |shortcut| shortcut.spared)
    }

    /// The job of unloading there, for a hauler that is beside it and would wait less than half as long as it would walk.
    pub(super) fn border_delivery(&self, world: &World, creep: &Creep, load: Load) -> Option<Job> {
        let shortcut = self.shortcut_near(creep)?;
        let (link, receiver) = self.depots.links.border()?;
        // An old hauler of a fleet that is renewed walks on, and so comes by the spawn.
        let is_due_home = self.fleet.is_small() && creep.life_left(world.time) < RENEWAL_DUE.0;
        if load.resource != Resource::Energy || load.amount == 0 || is_due_home || self.is_shunned(shortcut.link) {
            return None;
        }
        let (node, space) = (NodeKind::Link.at(shortcut.link), |it| self.tally.space(world, it, LINK_CAPACITY));
        let queued: u32 = self.jobs.iter().filter(|job| job.node == node).map(|job| job.amount).sum();
        let cooldown = world.property(link.handle, Property::Cooldown);
        let wait = match (queued + load.amount).saturating_sub(space(link.handle)) {
            0 => 0,
            _ if cooldown == 0 && self.depots.links.outlet(world, &self.tally).is_none() => return None,
            over => cooldown + (over - 1) / LINK_CAPACITY * link.tile.range(receiver.tile),
        };
        let (leg, stop) = (Leg::Deliver(Priority::Controller), Stop::store(shortcut.link, link.handle));
        (wait <= shortcut.spared).then(|| Job::new(world, creep, leg, node, stop, (load.resource, load.amount)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_spares_the_ways_that_pass_it_as_much_as_it_can_send() {
        let tile = |x, y| Tile::new(x, y).unwrap();
        let way = |y, rate| Inroad {
            source: "W8N3:5,5".parse().unwrap(),
            rate,
            tiles: (0..=38).map(|x| tile(x, y)).collect(),
        };
        let spared = |rate| spared_steps(&[way(10, rate), way(30, 10.0)], tile(3, 11), tile(38, 11));
        assert_eq!([spared(20.0), spared(40.0)], [[35, 0], [17, 0]]);
    }
}
