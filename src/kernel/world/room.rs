use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::host::Property;
use super::powers::Power;
use super::{
    Control, Controller, ForeignCreep, Host, Loot, Mineral, Owner, RoomSummary, Site, Source, Structure, Survey,
};
use crate::kernel::game::constants::{MOVE_COST_PLAIN, MOVE_COST_ROAD, MOVE_COST_SWAMP, controller_downgrade};
use crate::kernel::game::{Grid, Ground, Pos, RoomName, StructureType, Terrain, Tick, Tile};
use crate::kernel::signals::Fingerprint;

const REGENERATION_PERIOD: u32 = 5;
/// Sources count as regenerated across a gap of this many ticks between two uses of the power.
const REGENERATION_MEMORY: u32 = 300;

pub(super) type ReadSurvey = fn(&dyn Host, RoomName) -> Survey;

/// A room that is in sight, or was lately.
pub struct Room {
    pub name: RoomName,
    pub terrain: Rc<Terrain>,
    /// The last tick in which it was visible.
    pub seen: Tick,
    /// Rises with each new survey. Handles taken from an older one may be stale.
    pub revision: u32,
    /// A digest of [`Room::costs`]: the same in every instance for the same ground.
    pub topology: u32,
    /// A digest of the impassable tiles alone, which a new road leaves as it is.
    pub barriers: u32,
    pub(super) summary: RoomSummary,
    /// Its structures are sorted by kind, then by tile.
    survey: Survey,
    /// What a power creep adds to each source in a cycle, and when that was last seen.
    regenerated: (u32, Tick),
    costs: Rc<Grid<u8>>,
    host: Rc<dyn Host>,
    read: ReadSurvey,
    control: OnceCell<Control>,
    loot: OnceCell<Vec<Loot>>,
    foreign_creeps: OnceCell<Vec<ForeignCreep>>,
}

/// What a step onto bare ground costs in fatigue per part; 0 for a wall.
pub fn ground_cost(ground: Ground) -> u8 {
    match ground {
        Ground::Plain => MOVE_COST_PLAIN as u8,
        Ground::Swamp => MOVE_COST_SWAMP as u8,
        Ground::Wall => 0,
    }
}

impl Room {
    pub(super) fn new(host: Rc<dyn Host>, terrain: Rc<Terrain>, summary: RoomSummary, read: ReadSurvey) -> Room {
        let mut room = Room {
            name: summary.name,
            terrain,
            seen: 0,
            revision: 0,
            topology: 0,
            barriers: 0,
            summary,
            survey: Survey::default(),
            regenerated: (0, 0),
            costs: Rc::default(),
            host,
            read,
            control: OnceCell::new(),
            loot: OnceCell::new(),
            foreign_creeps: OnceCell::new(),
        };
        room.resurvey();
        room
    }

    /// Forgets what held for one tick only.
    pub(super) fn expire(&mut self) {
        self.control.take();
        self.loot.take();
        self.foreign_creeps.take();
    }

    pub(super) fn see(&mut self, summary: RoomSummary, now: Tick) {
        let changed = (summary.signature, summary.level) != (self.summary.signature, self.summary.level);
        (self.summary, self.seen) = (summary, now);
        if changed {
            self.resurvey();
        }
        if self.regenerated.0 > 0 && now.wrapping_sub(self.regenerated.1) > REGENERATION_MEMORY {
            self.set_regenerated(0, now);
        }
    }

    /// One of ours is here, so the sources may give more than their own.
    pub(super) fn notice_power_creep(&mut self, now: Tick) {
        if now.is_multiple_of(REGENERATION_PERIOD) && self.level() > 0 {
            let levels = self.sources().iter().map(|source| self.host.property(source.handle, Property::EffectLevel));
            if let Some(level @ 1..) = levels.max() {
                self.set_regenerated(Power::RegenSource.effect(level), now);
            }
        }
    }

    fn set_regenerated(&mut self, energy: u32, now: Tick) {
        let (before, _) = std::mem::replace(&mut self.regenerated, (energy, now));
        self.survey.sources.iter_mut().for_each(|source| source.capacity = source.capacity + energy - before);
    }

    fn resurvey(&mut self) {
        self.survey = (self.read)(&*self.host, self.name);
        // The game's order is not stable, and ties between equal choices must be.
        self.survey.structures.sort_by_key(|s| (s.kind as u32, s.tile));
        self.survey.sites.sort_by_key(|site| site.tile);
        self.survey.sources.sort_by_key(|source| source.tile);
        self.survey.sources.iter_mut().for_each(|source| source.capacity += self.regenerated.0);
        self.costs = Rc::new(self.measure_costs());
        self.topology = Fingerprint::default().bytes(self.costs.values()).value();
        let barred = (0..).zip(self.costs.values()).filter(|&(_, &cost)| cost == 0);
        self.barriers = barred.fold(Fingerprint::default(), |sum, (index, _)| sum.number(index)).value();
        self.revision += 1;
    }

    fn measure_costs(&self) -> Grid<u8> {
        let mut costs = self.terrain.grounds().map(ground_cost);
        for road in self.all(StructureType::Road) {
            costs[road.tile] = MOVE_COST_ROAD as u8;
        }
        let blocks = |s: &&Structure| {
            // A portal is no obstacle to the game, but a creep that steps on one is gone.
            s.kind.is_obstacle()
                || s.kind == StructureType::Portal
                || (s.kind == StructureType::Rampart && s.owner != Owner::Us)
        };
        let structures = self.survey.structures.iter().filter(blocks).map(|s| s.tile);
        let sites = self.my_sites().filter(|site| site.kind.is_obstacle()).map(|site| site.tile);
        let natural = self.sources().iter().map(|source| source.tile);
        let natural =
            natural.chain(self.survey.minerals.iter().map(|m| m.tile)).chain(self.controller().map(|c| c.tile));
        for tile in structures.chain(sites).chain(natural).chain(self.survey.obstacles.iter().copied()) {
            costs[tile] = 0;
        }
        costs
    }

    /// Whether others' towers can fire here. They are dead without an owner, and a stronghold's without its core.
    pub fn has_live_towers(&self) -> bool {
        let has_core = || !self.all(StructureType::InvaderCore).is_empty();
        self.level() == 0 && self.controller().map_or_else(has_core, |controller| controller.owner.is_some())
    }

    /// Whether a creep of ours can be hurt here.
    pub(super) fn is_perilous(&self) -> bool {
        let is_armed = |kind| !self.all(kind).is_empty();
        self.summary.foreign_creeps > 0
            || (self.level() == 0 && (is_armed(StructureType::Tower) || is_armed(StructureType::PowerBank)))
    }

    pub fn pos(&self, tile: Tile) -> Pos {
        Pos::new(self.name, tile)
    }

    /// The controller's level if it is ours, else 0.
    pub fn level(&self) -> u32 {
        self.summary.level
    }

    /// Energy in spawns and extensions.
    pub fn energy_available(&self) -> u32 {
        self.summary.energy_available
    }

    pub fn energy_capacity(&self) -> u32 {
        self.summary.energy_capacity
    }

    /// Spreads the turns of different rooms over the ticks.
    pub fn stagger(&self) -> u32 {
        Fingerprint::default().number(u32::from(self.name.packed_repr())).value() % 1000
    }

    /// Fatigue per part for a step onto each tile: 1 road, 2 plain, 10 swamp, 0 impassable.
    pub fn costs(&self) -> &Rc<Grid<u8>> {
        &self.costs
    }

    pub fn is_walkable(&self, tile: Tile) -> bool {
        self.costs[tile] != 0
    }

    /// The tiles beside `tile` on which a creep can stay.
    pub fn seats(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        tile.neighbours().filter(|&seat| self.is_walkable(seat) && !seat.is_edge())
    }

    pub fn controller(&self) -> Option<&Controller> {
        self.survey.controller.as_ref()
    }

    pub fn sources(&self) -> &[Source] {
        &self.survey.sources
    }

    pub fn minerals(&self) -> &[Mineral] {
        &self.survey.minerals
    }

    /// Of several, the one under our extractor or its site, and else one of a type that this build knows.
    pub fn mineral(&self) -> Option<&Mineral> {
        if let [only] = &self.survey.minerals[..] {
            return Some(only);
        }
        self.survey.minerals.iter().max_by_key(|mineral| {
            let is_tapped = self.mine(StructureType::Extractor).any(|extractor| extractor.tile == mineral.tile);
            let has_site =
                self.my_sites().any(|site| (site.kind, site.tile) == (StructureType::Extractor, mineral.tile));
            (is_tapped, has_site, mineral.resource.is_some(), mineral.tile)
        })
    }

    pub fn deposits(&self) -> &[super::Deposit] {
        &self.survey.deposits
    }

    pub fn structures(&self) -> &[Structure] {
        &self.survey.structures
    }

    /// Structures of one kind, whoever owns them, by tile.
    pub fn all(&self, kind: StructureType) -> &[Structure] {
        &self.survey.structures[self.span(kind)]
    }

    fn span(&self, kind: StructureType) -> Range<usize> {
        let before = |limit: u32| self.survey.structures.partition_point(|s| (s.kind as u32) < limit);
        before(kind as u32)..before(kind as u32 + 1)
    }

    /// Structures of one kind that we can use: ours, and those without an owner.
    pub fn mine(&self, kind: StructureType) -> impl Iterator<Item = &Structure> {
        self.all(kind).iter().filter(|structure| structure.owner != Owner::Other)
    }

    /// Spawn time is then scarcer than CPU. A room that has none yet counts too.
    pub fn has_one_spawn(&self) -> bool {
        self.mine(StructureType::Spawn).count() <= 1
    }

    pub fn storage(&self) -> Option<&Structure> {
        self.mine(StructureType::Storage).next()
    }

    pub fn structure_at(&self, kind: StructureType, tile: Tile) -> Option<&Structure> {
        let of_kind = self.all(kind);
        of_kind.binary_search_by_key(&tile, |structure| structure.tile).ok().map(|index| &of_kind[index])
    }

    /// Everyone's construction sites, by tile.
    pub fn sites(&self) -> &[Site] {
        &self.survey.sites
    }

    pub fn my_sites(&self) -> impl Iterator<Item = &Site> {
        self.survey.sites.iter().filter(|site| site.mine)
    }

    pub fn control(&self) -> &Control {
        self.control.get_or_init(|| self.host.control(self.name))
    }

    /// Whether our controller is running out of time. A new level starts with half, so the mark lies below that.
    pub fn is_near_downgrade(&self) -> bool {
        let full = controller_downgrade(self.level() as u8).unwrap_or(0);
        self.control().ticks_to_downgrade < full * 2 / 5
    }

    /// Piles, and the tombstones and ruins that hold anything.
    pub fn loot(&self) -> &[Loot] {
        self.loot.get_or_init(|| self.host.loot(self.name))
    }

    /// It comes free with each tick, unlike the strangers themselves.
    pub fn foreign_creep_count(&self) -> u32 {
        self.summary.foreign_creeps
    }

    pub fn foreign_creeps(&self) -> &[ForeignCreep] {
        if self.summary.foreign_creeps == 0 {
            &[]
        } else {
            self.foreign_creeps.get_or_init(|| self.host.foreign_creeps(self.name))
        }
    }
}
