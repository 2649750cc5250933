//! Maintenance: which structures to repair, how far, and in what order.

mod commands;
mod inherited;
mod menace;
mod policy;
mod settings;
mod shields;
mod stats;

pub use menace::Menace;
pub use policy::{Class, barrier_target};
pub use settings::MaintenanceSettings;
pub use shields::{Doom, Shield};

use serde::{Deserialize, Serialize};

use crate::colony::defense::Defense;
use crate::colony::economy::{Assessment, Surplus};
use crate::services::intel::Intel;
use inherited::Inherited;
use menace::Fear;
use policy::Duty;
use shields::Shielding;

use crate::colony::layout::{CRITICAL, Layouts, Plan};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::constants::REPAIR_POWER;
use crate::kernel::game::{PerRoom, RoomName, StructureType, Tick, Tile};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Handle, Owner, Property, Room, Structure, World};

/// Ticks between two readings of a colony's hits: in peace, and with strangers about or a critical repair under way.
const SCAN_PERIOD: (u32, u32) = (25, 5);
const MOST_JOBS: usize = 40;
/// Ticks between two looks at what intelligence knows of the neighbours.
const MENACE_PERIOD: u32 = 1000;
/// Shields lie a few steps from the Storage, so their repairers spend more than those that staffing reckons with.
const SHIELD_STAFFING: f32 = 0.7;
/// Shields that lack no more energy than this are only being topped up, which holds up nothing else.
const TOP_UP: u32 = 2000;
/// Barriers are raised in turn, each by a tenth of its target or by this many hits, whichever is less.
const LEVELLING_STEP: u32 = 100_000;
/// Enough to spend a shield's highest rate, with half of them away for energy.
const SHIELD_WORKERS: u32 = 8;
/// The rate of repair aims to clear what is due in this many ticks: for critical work, and for the rest.
const HORIZON: (f32, f32) = (100.0, 1000.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    pub handle: Handle,
    pub tile: Tile,
    pub kind: StructureType,
    pub class: Class,
    /// As last read.
    pub hits: u32,
    /// The work ends at these hits.
    pub target: u32,
    /// It goes before construction.
    pub preempts: bool,
    pub max_workers: u32,
}

impl Repair {
    pub fn energy(&self) -> u32 {
        (self.target - self.hits).div_ceil(REPAIR_POWER)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RepairDemand {
    /// What the listed jobs need in all.
    pub energy: u32,
    /// Energy a tick to spend on them.
    pub rate: f32,
    /// The part of it that is spent whatever the budget.
    pub vital_rate: f32,
    /// A rampart is close to decaying away.
    pub critical_defense: bool,
    /// Shields against a nuke take all energy that can be spared.
    pub is_shielding: bool,
    /// The share of a surplus that barriers claim before any other use; 0 when none is due.
    pub surplus_share: f32,
}

#[derive(Debug, Default)]
struct ColonyRepairs {
    jobs: Vec<Repair>,
    demand: RepairDemand,
    /// Repairs that are due and wait for a budget.
    deferred: u32,
    shielding: Shielding,
    /// When each nuke on its way lands.
    landings: Vec<Tick>,
    scanned: Cadence,
    feared: Cadence,
    /// Structures at the last scan.
    counted: usize,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Maintenance {
    inherited: PerRoom<Inherited>,
    fears: PerRoom<Fear>,
    /// The colonies that a nuke is on its way to. Every creep asks in every tick, so in peace this is all it reads.
    #[serde(skip)]
    targeted: Vec<RoomName>,
    #[serde(skip)]
    colonies: PerRoom<ColonyRepairs>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Maintenance {
    const NAME: &'static str = "maintenance";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Maintenance {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Repairs",
            settings: &[declare::<MaintenanceSettings>],
            commands: commands::ALL,
            addenda: &[commands::RAMPARTS],
            room_stats: &[stats::MAINTENANCE],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        self.colonies.retain(|room, _| world.is_colony(room));
        self.targeted.retain(|&room| world.is_colony(room));
        if self.inherited.retain(|room, _| world.is_colony(room)) | self.fears.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Maintenance {
    /// Weighs the threat from other players when that is due.
    pub fn look_out(&mut self, world: &World, room: &Room, intel: &Intel, defense: &Defense) {
        let (now, colony) = (world.time, self.colonies.entry(room.name));
        let is_besieged = defense.is_besieged(room.name);
        let period = if is_besieged { SCAN_PERIOD.0 } else { MENACE_PERIOD };
        if colony.feared.take_staggered(now, period, room.stagger()) {
            let seen = if is_besieged || !colony.landings.is_empty() {
                (Menace::Threatened, now)
            } else {
                Menace::read(intel, defense.diplomacy(), room.name, now)
            };
            self.fears.entry(room.name).note(seen, now);
            self.dirty.mark_evidence();
        }
    }

    /// Reads hits when that is due. `live_roads` are the tiles of live routes,
    /// and `pressed` those of barriers under attack.
    pub fn update(
        &mut self,
        world: &World,
        room: &Room,
        layouts: &Layouts,
        settings: &Settings,
        economy: &Assessment,
        (live_roads, pressed): (&[Tile], &[Tile]),
    ) {
        let colony = self.colonies.entry(room.name);
        let pressing =
            colony.jobs.first().is_some_and(|job| job.class == Class::Critical) || !room.foreign_creeps().is_empty();
        let period = if pressing { SCAN_PERIOD.1 } else { SCAN_PERIOD.0 };
        // A new rampart has one hit, and cannot wait for the next turn.
        let counted = room.structures().len() - room.all(StructureType::Road).len();
        let changed = std::mem::replace(&mut colony.counted, counted) != counted;
        if colony.scanned.take_staggered(world.time, period, room.stagger()) || changed {
            let nukes = world.host().nukes(room.name);
            colony.shielding = shields::shields(world, room, layouts.plan(room.name), economy, &nukes);
            colony.landings = nukes.iter().map(|&(_, ticks)| world.time + ticks).collect();
            self.targeted.retain(|&other| other != room.name);
            self.targeted.extend(nukes.first().map(|_| room.name));
            if let Some(plan) = layouts.plan(room.name).filter(|_| self.inherited.get(room.name).is_none()) {
                let least = barrier_target(settings.of::<MaintenanceSettings>(), room.level()) + policy::SLACK;
                let is_worth =
                    |tile, hits| hits > least && colony.shielding.shields.iter().all(|shield| shield.tile != tile);
                self.inherited.insert(room.name, Inherited::measure(world, room, plan, &is_worth));
                self.dirty.mark();
            }
            let inherited =
                self.inherited.get(room.name).filter(|_| settings.of::<MaintenanceSettings>().keep_inherited);
            let is_barrier = |s: &Structure| {
                matches!(s.kind, StructureType::Rampart | StructureType::Wall) && s.owner != Owner::Other
            };
            let kept = |s: &Structure| inherited.filter(|_| is_barrier(s))?.level(s.tile);
            let menace = self.fears.get(room.name).map_or(Menace::Calm, |fear| fear.menace);
            let goals = reinforcement(room, layouts.plan(room.name), settings, economy, menace);
            let raised = |s: &Structure| {
                let &(_, goal) = goals.iter().filter(|_| is_barrier(s)).find(|&&(tile, _)| tile == s.tile)?;
                (Some(goal) > kept(s)).then_some(Duty::Reinforced(goal))
            };
            let perimeter = layouts.plan(room.name).and_then(Plan::perimeter);
            let is_in_line = |s: &Structure| perimeter.is_some_and(|it| it.line.contains(&s.tile));
            let duty = |s: &Structure| match colony.shield_at(s.kind, s.tile) {
                _ if matches!(s.kind, StructureType::Rampart | StructureType::Wall) && pressed.contains(&s.tile) => {
                    Duty::Pressed(kept(s).unwrap_or(0))
                }
                Some(target) if is_in_line(s) && world.property(s.handle, Property::Hits) >= target => {
                    Duty::Outlasting(target)
                }
                Some(target) => Duty::Shield(target),
                None => raised(s)
                    .or(kept(s).map(Duty::Inherited))
                    .unwrap_or_else(|| duty(room, layouts.plan(room.name), settings, live_roads, s)),
            };
            let due = find_due(world, room, &duty, settings, &colony.jobs);
            let surplus_share = surplus_share(&due, barrier_target(settings.of(), room.level()), menace);
            colony.fund(due, room, economy.budget.repair);
            colony.demand.surplus_share = surplus_share;
        }
    }

    /// Best first.
    pub fn jobs(&self, room: RoomName) -> &[Repair] {
        self.colonies.get(room).map_or(&[], |colony| &colony.jobs)
    }

    pub fn demand(&self, room: RoomName) -> RepairDemand {
        self.colonies.get(room).map(|colony| colony.demand).unwrap_or_default()
    }

    /// How many barriers stood above the target when we came.
    pub fn inherited(&self, room: RoomName) -> usize {
        self.inherited.get(room).map_or(0, Inherited::count)
    }

    /// How many repairs are due and wait for a budget.
    pub fn deferred(&self, room: RoomName) -> u32 {
        self.colonies.get(room).map_or(0, |colony| colony.deferred)
    }

    /// What the nukes on their way would destroy, and whether each can be saved.
    pub fn shields(&self, room: RoomName) -> &[Shield] {
        self.colonies.get(room).map_or(&[], |colony| &colony.shielding.shields)
    }

    /// Energy a tick that goes to shields.
    pub fn shield_rate(&self, room: RoomName) -> f32 {
        self.colonies.get(room).map_or(0.0, |colony| colony.shielding.rate)
    }

    /// The tiles that are to be shielded and have no rampart.
    pub fn unshielded(&self, room: RoomName) -> Vec<Tile> {
        self.shields(room)
            .iter()
            .filter(|shield| shield.stage == Err(Doom::NoRampart))
            .map(|shield| shield.tile)
            .collect()
    }

    /// The colonies that a nuke is on its way to.
    pub fn targeted(&self) -> &[RoomName] {
        &self.targeted
    }

    /// The ticks until the next nuke has landed in a colony.
    pub fn lands_in(&self, room: RoomName, now: Tick) -> Option<u32> {
        let landings = self.targeted.contains(&room).then(|| self.colonies.get(room))??.landings.iter();
        landings.filter(|&&lands| lands > now).map(|lands| lands - now).min()
    }

    pub fn menace(&self, room: RoomName) -> Menace {
        self.fears.get(room).map_or(Menace::Calm, |fear| fear.menace)
    }
}

impl ColonyRepairs {
    /// The hits that this structure is raised to next, if it is a shield that can be finished.
    fn shield_at(&self, kind: StructureType, tile: Tile) -> Option<u32> {
        let shield =
            self.shielding.shields.iter().find(|shield| kind == StructureType::Rampart && shield.tile == tile)?;
        shield.stage.as_ref().ok().map(|&(_, hits)| hits)
    }

    /// Keeps the repairs that the budget allows. Without one, only what would otherwise be lost is saved.
    fn fund(&mut self, mut due: Vec<Repair>, room: &Room, budget: f32) {
        let all = due.len();
        let (mut vital_rate, mut optional, mut shield_lack) = (0.0, 0.0, 0);
        due.retain(|job| {
            let hits_max = room.structure_at(job.kind, job.tile).map_or(0, |structure| structure.hits_max);
            let is_failing = job.class == Class::Important && policy::is_failing(job.hits, hits_max);
            match self.shield_at(job.kind, job.tile) {
                Some(target) if job.hits < target => shield_lack += job.energy(),
                _ if job.class == Class::Critical || is_failing => vital_rate += job.energy() as f32 / HORIZON.0,
                _ if budget > 0.0 => optional += job.energy() as f32,
                _ => return false,
            }
            true
        });
        let shield_rate = if shield_lack > 0 { self.shielding.rate } else { 0.0 };
        // Barriers can take any amount of energy, so all else that is due goes first.
        // One shield is finished before the next is begun, so a shortfall costs only the last.
        let turn = |job: &Repair| self.shielding.shields.iter().position(|shield| shield.tile == job.tile);
        due.sort_by_key(|job| match job.class {
            _ if job.class == Class::Critical || !matches!(job.kind, StructureType::Rampart | StructureType::Wall) => 0,
            Class::Important => 1 + turn(job).unwrap_or(0) as u32,
            _ => u32::MAX,
        });
        self.deferred = (all - due.len()) as u32;
        due.truncate(MOST_JOBS);
        self.demand = RepairDemand {
            energy: due.iter().map(Repair::energy).fold(0, u32::saturating_add),
            rate: vital_rate + SHIELD_STAFFING * shield_rate + (optional / HORIZON.1).min(budget.max(0.0)),
            vital_rate: vital_rate + shield_rate,
            is_shielding: shield_lack > TOP_UP,
            surplus_share: 0.0,
            critical_defense: due.iter().any(|job| job.kind == StructureType::Rampart && job.class == Class::Critical),
        };
        self.jobs = due;
    }
}

/// Barriers take all until they are at their target. Raising them further takes millions, and must not stop all else.
fn surplus_share(due: &[Repair], target: u32, menace: Menace) -> f32 {
    let barriers = due.iter().filter(|job| matches!(job.kind, StructureType::Rampart | StructureType::Wall));
    match (barriers.map(|job| job.hits).min(), menace) {
        (None, _) => 0.0,
        (Some(weakest), _) if weakest < policy::barrier_start(target) => 1.0,
        (_, Menace::Threatened) => 1.0,
        (_, Menace::Watchful) => 0.5,
        (_, Menace::Calm) => 0.25,
    }
}

/// The barriers that are raised above the target now, each with its goal: the line, and at half of that the ramparts
/// on critical structures. That takes a full reserve, or half of one in a colony that is threatened.
fn reinforcement(
    room: &Room,
    plan: Option<&Plan>,
    settings: &Settings,
    economy: &Assessment,
    menace: Menace,
) -> Vec<(Tile, u32)> {
    let is_urgent = menace == Menace::Threatened && 2 * economy.reserves.stock >= economy.reserves.target;
    if economy.surplus == Surplus::Inactive && !is_urgent {
        return Vec::new();
    }
    let goal = menace.goal(settings.of(), room.level());
    let line = plan.and_then(Plan::perimeter).into_iter().flat_map(|perimeter| &perimeter.line);
    let critical = CRITICAL.iter().flat_map(|&kind| room.mine(kind));
    line.map(|&tile| (tile, goal)).chain(critical.map(|s| (s.tile, goal / 2))).collect()
}

fn duty(room: &Room, plan: Option<&Plan>, settings: &Settings, live_roads: &[Tile], structure: &Structure) -> Duty {
    let tile = structure.tile;
    let by_source = || room.sources().iter().any(|source| source.tile.range(tile) <= 1);
    match structure.kind {
        _ if structure.owner == Owner::Other || plan.is_some_and(|plan| plan.is_leftover(structure)) => Duty::Stray,
        StructureType::Road if live_roads.contains(&tile) => Duty::Working,
        StructureType::Road
            if !settings.of::<MaintenanceSettings>().stray_roads && !plan.is_some_and(|plan| plan.is_lane(tile)) =>
        {
            Duty::Stray
        }
        StructureType::Container if by_source() || plan.is_some_and(|plan| plan.controller_pad() == Some(tile)) => {
            Duty::Working
        }
        StructureType::Wall if plan.is_none_or(Plan::has_inherited_walls) => Duty::Stray,
        _ => Duty::Kept,
    }
}

/// The repairs that have begun or should, by class, then by how far they fall short, then by tile.
fn find_due(
    world: &World,
    room: &Room,
    duty: &dyn Fn(&Structure) -> Duty,
    settings: &Settings,
    under_way: &[Repair],
) -> Vec<Repair> {
    let kept: Vec<(&Structure, Duty)> =
        room.structures().iter().map(|s| (s, duty(s))).filter(|&(_, duty)| duty != Duty::Stray).collect();
    let readings = world.host().hits_of(&kept.iter().map(|(s, _)| s.handle).collect::<Vec<_>>());
    let mut due = Vec::new();
    for (&(&Structure { handle, kind, tile, hits_max, .. }, duty), hits) in kept.iter().zip(readings) {
        if hits == 0 || hits >= hits_max {
            continue;
        }
        let was = under_way.iter().find(|job| job.handle == handle).map(|job| job.class);
        let rule =
            policy::rule((kind, duty), (hits, hits_max), was, room.level(), settings.of::<MaintenanceSettings>());
        if hits < if was.is_some() { rule.target } else { rule.start } {
            let preempts = kind == StructureType::Container && rule.class == Class::Critical;
            let max_workers = match (duty, kind) {
                (Duty::Shield(_), _) => SHIELD_WORKERS,
                (_, StructureType::Rampart | StructureType::Wall) => 2,
                _ => 1 + u32::from(rule.class == Class::Critical),
            };
            due.push(Repair {
                handle,
                tile,
                kind,
                class: rule.class,
                hits,
                target: rule.target,
                preempts,
                max_workers,
            });
        }
    }
    due.sort_by_key(|job| {
        let step = (job.target / 10).clamp(1, LEVELLING_STEP);
        let thousandths = (u64::from(job.hits / step * step) * 1000 / u64::from(job.target)) as u32;
        (job.class, thousandths, job.tile)
    });
    due
}
