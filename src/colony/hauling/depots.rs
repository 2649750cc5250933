//! A colony's fixed stops: its sources, its Storage, and the buffers at the controller and at the building site.

use super::pad::WORK_RANGE;
use super::{Holder, LinkClass, Links, Stop};
use crate::colony::economy::source_rate;
use crate::colony::layout::Plan;
use crate::colony::roles::{BUILDER, HARVESTER, REPAIRER, UPGRADER, keeper};
use crate::kernel::game::constants::{BUILD_POWER, ENERGY_REGEN_TIME};
use crate::kernel::game::{Ground, Pos, StructureType, Tile};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Handle, Room, Site, Source, World};
use crate::services::movement::{Answer, Gait, Goal, Paths};
use crate::services::roster::Roster;

/// Half the MOVE parts save a quarter of a fleet on roads, and cost an eighth more on plains and more in swamps.
const PAVED_SHARE: f32 = 0.5;
/// The roads on plain ground that make a network.
const NETWORK: usize = 20;
const MEASURE_PERIOD: u32 = 200;
/// A keeper dies between its lair and its source.
const KEEPER_RANGE: u32 = 6;
/// Stands in for a way that is not known, per tile of range. Too many haulers cost less than too few.
const CAUTIOUS_PACE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outpost {
    pub source: Pos,
    pub spot: Pos,
    /// What the source is meant to hold, which a reservation doubles.
    pub capacity: u32,
    /// A keeper is killed near it in each cycle, and leaves energy.
    pub has_keeper: bool,
    /// It has a road, or is getting one, which the colony continues from its border to the hub.
    pub has_road: bool,
    /// False while creeps must keep away.
    pub is_open: bool,
    /// Better work has taken its place. No hauler is kept for what its last harvester yields.
    pub is_shed: bool,
}

/// What a border link does for a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortcut {
    pub link: Pos,
    /// Steps in one direction, less the share of the loads that the link cannot take.
    pub spared: u32,
}

/// A source, as hauling sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Producer {
    pub source: Pos,
    /// Where the main harvester stands.
    pub spot: Pos,
    pub container: Option<Handle>,
    /// A link beside the spot that has somewhere to send.
    pub link: Option<Handle>,
    /// Energy a tick from those who are assigned to it, and from those of them who have arrived.
    pub rate: f32,
    pub flow: f32,
    pub is_remote: bool,
    pub(super) is_shed: bool,
    /// What lies this near the source is fetched with its yield.
    pub(super) reach: u32,
    /// Ticks of a round trip to the hub.
    pub to_hub: u32,
    /// The same to the controller's buffer. It is measured only without a Storage, when loads go straight there.
    pub to_pad: u32,
    pub shortcut: Option<Shortcut>,
    /// Roads make the way to the hub as fast for half the MOVE parts.
    pub paved: bool,
    pub reachable: bool,
    /// What lay there at the last look.
    pub(super) stock: (Cadence, u32),
}

impl Producer {
    fn new(source: Pos, spot: Pos) -> Producer {
        Producer {
            source,
            spot,
            container: None,
            link: None,
            rate: 0.0,
            flow: 0.0,
            is_remote: false,
            is_shed: false,
            reach: 1,
            to_hub: 0,
            to_pad: 0,
            shortcut: None,
            paved: false,
            reachable: true,
            stock: Default::default(),
        }
    }

    /// The steps in one direction that a border link spares its haulers.
    pub fn spared_steps(&self) -> u32 {
        self.shortcut.map_or(0, |shortcut| shortcut.spared)
    }

    fn read_rate(&mut self, world: &World, home: &Room, roster: &Roster, outpost: Option<&Outpost>) {
        let (source, seen) = (self.source, world.room(self.source.room));
        let (mut power, mut present) = (0, 0);
        for creep in roster.in_slot(world, home.name, HARVESTER.at(source)) {
            power += creep.abilities.harvest;
            present += if creep.pos.room == source.room { creep.abilities.harvest } else { 0 };
        }
        let now =
            seen.and_then(|room| room.sources().iter().find(|it| it.tile == source.tile)).map_or(0.0, source_rate);

        let meant = outpost.map_or(now, |it| it.capacity as f32 / ENERGY_REGEN_TIME as f32);
        let is_open = outpost.is_none_or(|it| it.is_open);
        self.flow = if is_open { now.min(present as f32) } else { 0.0 };
        self.rate = if is_open { meant.min(power as f32) } else { 0.0 };
        if let Some(room) = seen.filter(|_| self.is_remote) {
            self.container = container_at(room, self.spot.tile);
            // A harvester that is building its container leaves nothing to fetch.
            if room.my_sites().any(|site| site.tile == self.spot.tile) {
                self.flow = 0.0;
            }
        }
    }
}

/// Where workers stand and are fed: a container, or a pile on a bare tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Buffer {
    pub pos: Pos,
    pub container: Option<Handle>,
    /// Energy a tick that its workers can use.
    pub rate: f32,
}

impl Buffer {
    /// The tiles on and beside it from which the controller can be upgraded.
    pub fn seats(&self, room: &Room) -> u32 {
        let in_range = |tile: &Tile| room.controller().is_some_and(|it| it.tile.range(*tile) <= WORK_RANGE);
        room.seats(self.pos.tile).chain([self.pos.tile]).filter(in_range).count() as u32
    }

    pub fn stop(&self) -> Stop {
        Stop { pos: self.pos, holder: self.container.map_or(Holder::Ground, Holder::Store) }
    }
}

#[derive(Debug, Default)]
pub struct Depots {
    /// The Storage, else the first spawn, else the controller.
    pub hub: Option<Pos>,
    pub storage: Option<Stop>,
    /// Where goods other than energy are put.
    pub warehouse: Option<Stop>,
    pub producers: Vec<Producer>,
    pub pad: Option<Buffer>,
    /// Only before there is a Storage, and not for roads: builders fetch for themselves otherwise.
    pub yard: Option<(Buffer, Site)>,
    pub links: Links,
    /// Where a link should be built for the haulers from abroad.
    pub border_site: Option<Tile>,
    /// That place and the shortcuts have been worked out for the present outposts.
    pub(super) is_border_known: bool,
    /// Missions have had a round since the last global reset, so that no outposts means no remotes.
    pub(super) has_heard_missions: bool,
    /// Ticks of a round trip from the hub to the controller's buffer.
    pub pad_trip: u32,
    pub(super) outposts: Vec<Outpost>,
    /// The revisions of the room and the plan, the site and the ban on spending that all this was made from.
    made_from: Option<(u32, u32, Option<Handle>, bool)>,
    measured: Cadence,
}

impl Depots {
    /// Tells whether anything was worked out anew.
    pub(super) fn refresh(&mut self, room: &Room, plan: Option<&Plan>, site: Option<&Site>, may_spend: bool) -> bool {
        let is_saving = !may_spend && !self.links.all().is_empty();
        let from = (room.revision, plan.map_or(0, Plan::revision), site.map(|site| site.handle), is_saving);
        if self.made_from.replace(from) == Some(from) {
            return false;
        }
        let centre = room.storage().or(room.mine(StructureType::Spawn).next()).map(|structure| structure.tile);
        let hub = centre.or(room.controller().map(|controller| controller.tile)).unwrap_or(Tile::CENTRE);
        self.hub = Some(room.pos(hub));
        self.storage = room.storage().map(|storage| Stop::store(room.pos(storage.tile), storage.handle));
        self.warehouse = super::warehouse(room).map(|store| Stop::store(room.pos(store.tile), store.handle));
        self.links = Links::of(room, is_saving);
        self.producers = room.sources().iter().filter_map(|source| self.producer(room, plan, source, hub)).collect();
        self.set_outposts(room, &self.outposts.clone());
        self.pad = super::pad::find(room, plan, hub).map(|tile| buffer(room, tile));
        let fed = site.filter(|site| {
            self.storage.is_none() && !matches!(site.kind, StructureType::Road | StructureType::Rampart)
        });
        self.yard = fed.and_then(|site| Some((buffer(room, self.find_yard(room, plan, site.tile, hub)?), *site)));
        self.measured = Cadence::default();
        true
    }

    fn producer(&self, room: &Room, plan: Option<&Plan>, source: &Source, hub: Tile) -> Option<Producer> {
        let planned = plan.and_then(|plan| plan.harvest_spot(source.tile));
        let spot = room
            .seats(source.tile)
            .min_by_key(|&t| (container_at(room, t).is_none(), Some(t) != planned, t.range(hub)))?;
        let link = self.links.working(LinkClass::Source).find(|link| link.tile.range(spot) == 1);
        let link = link.filter(|_| self.links.receiver(LinkClass::Source).is_some());
        let (container, link) = (container_at(room, spot), link.map(|link| link.handle));
        Some(Producer { container, link, ..Producer::new(room.pos(source.tile), room.pos(spot)) })
    }

    pub(super) fn set_outposts(&mut self, room: &Room, outposts: &[Outpost]) {
        let abroad: Vec<Producer> = self.producers.extract_if(.., |it| it.source.room != room.name).collect();
        let remote = |it: &Outpost| Producer {
            is_remote: true,
            is_shed: it.is_shed,
            shortcut: abroad.iter().find(|old| old.source == it.source).and_then(|old| old.shortcut),
            reachable: it.is_open,
            reach: if it.has_keeper { KEEPER_RANGE } else { 1 },
            ..Producer::new(it.source, it.spot)
        };
        self.producers.extend(outposts.iter().map(remote));
        (self.outposts, self.measured) = (outposts.to_vec(), Cadence::default());
    }

    /// The last yard serves on while it is near enough, so that what is left on it gets used.
    fn find_yard(&self, room: &Room, plan: Option<&Plan>, site: Tile, hub: Tile) -> Option<Tile> {
        // What lies beside a source is taken for its harvest, and hauled away.
        let by_source = |tile: Tile| room.sources().iter().any(|source| source.tile.range(tile) <= 1);
        let is_open = |tile: Tile| room.is_walkable(tile) && tile.edge_distance() > 1 && !by_source(tile);
        let kept = self.pad.iter().chain(self.yard.as_ref().map(|(yard, _)| yard)).map(|buffer| buffer.pos.tile);
        kept.filter(|&tile| is_open(tile) && tile.range(site) <= WORK_RANGE)
            .min_by_key(|tile| tile.range(site))
            .or_else(|| {
                site.within(WORK_RANGE - 1).filter(|&tile| is_open(tile)).min_by_key(|&tile| {
                    let seats = tile.neighbours().filter(|&seat| is_open(seat)).count();
                    (plan.is_some_and(|plan| plan.is_reserved(tile)), tile.range(hub) < 2, seats < 5, tile.range(hub))
                })
            })
    }

    pub(super) fn read_rates(&mut self, world: &World, room: &Room, roster: &Roster, builds_first: bool) {
        for producer in &mut self.producers {
            producer.read_rate(world, room, roster, self.outposts.iter().find(|it| it.source == producer.source));
        }
        let work =
            |role| roster.of_role(world, room.name, role).map(|creep| creep.abilities.work()).sum::<u32>() as f32;
        let keeper = keeper(roster, world, room.name).map_or(0, |creep| creep.abilities.work()) as f32;
        let lent = if builds_first { work(UPGRADER) - keeper } else { 0.0 };
        let builders = work(BUILDER) + work(REPAIRER) + lent;
        if let Some(pad) = &mut self.pad {
            pad.rate = work(UPGRADER) - lent + if room.my_sites().next().is_none() { builders } else { 0.0 };
        }
        if let Some((yard, _)) = &mut self.yard {
            yard.rate = builders * BUILD_POWER as f32;
        }
    }

    /// Tells whether it was due.
    pub(super) fn measure(&mut self, world: &World, room: &Room, paths: &mut Paths) -> bool {
        let Some(hub) = self.hub.filter(|_| self.measured.take_staggered(world.time, MEASURE_PERIOD, room.stagger()))
        else {
            return false;
        };
        let mut pending = false;
        let mut walk = |from: Pos, to: Pos, gait| {
            let answer = paths.ticks(world, from, Goal::new(to, 1), gait);
            pending |= answer == Answer::Pending;
            (answer.found().unwrap_or(CAUTIOUS_PACE * from.range(to)), answer)
        };
        let pad = self.pad.map_or(hub, |pad| pad.pos);
        self.pad_trip = walk(pad, hub, Gait::Even).0 + walk(pad, hub, Gait::Light).0;
        let is_open =
            |it: &&mut Producer| self.outposts.iter().all(|outpost| outpost.is_open || outpost.source != it.source);
        for producer in self.producers.iter_mut().filter(is_open) {
            let [(loaded, even), (empty, light), (_, heavy)] =
                [Gait::Even, Gait::Light, Gait::Heavy].map(|gait| walk(producer.spot, hub, gait));
            (producer.to_hub, producer.reachable) = (loaded + empty, light != Answer::NoWay);
            if self.storage.is_none() {
                producer.to_pad = walk(producer.spot, pad, Gait::Even).0 + walk(producer.spot, pad, Gait::Light).0;
            }
            // The stand-ins for ways that are not known yet are all alike, which would look like a road.
            producer.paved = match even.found().zip(heavy.found()) {
                Some((even, heavy)) => heavy <= even + 1 + even / 8,
                None => has_road_network(room),
            };
        }
        if pending {
            self.measured = Cadence::default();
        }
        true
    }

    /// Whether creeps must keep away from a remote source for now.
    pub fn is_closed(&self, source: Pos) -> bool {
        self.outposts.iter().any(|outpost| outpost.source == source && !outpost.is_open)
    }

    pub fn has_road(&self, spot: Pos) -> bool {
        self.outposts.iter().any(|outpost| outpost.spot == spot && outpost.has_road)
    }

    /// Whether so much of the hauling runs on roads that bodies with half the MOVE parts do more.
    pub fn is_paved(&self) -> bool {
        let hauled = self.producers.iter().filter(|it| it.reachable && it.link.is_none());
        let (paved, all) =
            hauled.fold((0, 0), |(paved, all), it| (paved + it.to_hub * u32::from(it.paved), all + it.to_hub));
        self.storage.is_some() && paved as f32 >= PAVED_SHARE * all as f32
    }

    pub fn producer_of(&self, source: Pos) -> Option<&Producer> {
        self.producers.iter().find(|producer| producer.source == source)
    }

    /// Whether goods on this tile are meant for the workers around it.
    pub(super) fn is_buffer(&self, pos: Pos) -> bool {
        self.pad
            .iter()
            .chain(self.yard.as_ref().map(|(yard, _)| yard))
            .any(|buffer| buffer.rate > 0.0 && buffer.pos == pos)
    }
}

/// Whether it has more roads than those through its swamps, and a few.
pub fn has_road_network(room: &Room) -> bool {
    let on_plains = room.all(StructureType::Road).iter().filter(|road| room.terrain.at(road.tile) != Ground::Swamp);
    on_plains.count() >= NETWORK
}

fn container_at(room: &Room, tile: Tile) -> Option<Handle> {
    room.structure_at(StructureType::Container, tile).map(|container| container.handle)
}

fn buffer(room: &Room, tile: Tile) -> Buffer {
    Buffer { pos: room.pos(tile), container: container_at(room, tile), rate: 0.0 }
}
