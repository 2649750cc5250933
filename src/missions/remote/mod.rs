//! Remote energy. An operation holds what a room's sources share; each source is an objective of its own.
//!
//! A room is admitted through three leases: a stale dossier asks for scouting, an unassessed observation for
//! intelligence, and a source that fits for remote development. The operator's approval stands in for them.
//! Once admitted, a source is staffed and kept up without a lease. Its
//! measured net is what haulers fetched, less the cost of its creeps and of the haulers' time.

mod blockers;
mod candidates;
mod commands;
mod container;
mod economics;
mod keepers;
mod killer;
mod kind;
mod objective;
mod ordering;
mod paver;
mod quarry;
mod reserving;
mod review;
mod rivalry;
mod road;
mod roles;
mod settings;
mod sharing;
mod staffing;
mod stats;
mod strays;
#[cfg(test)]
mod tests;
mod workers;
mod works;

use self::blockers::RemoteBlocker;
use serde::{Deserialize, Serialize};

use crate::missions::Mission;
use objective::Objective;
use road::RoadError;
use settings::RemoteSettings;
use works::Work;

use crate::colony::hauling::Outpost;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, Pos, RoomName, Tick, Tile};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::declare;
use crate::kernel::signals::Cadence;
use crate::kernel::world::World;

#[derive(Debug, Serialize, Deserialize)]
pub struct Operation {
    pub room: RoomName,
    controller: Option<Tile>,
    /// The ticks of a reserver's or a keeper killer's walk.
    #[serde(default)]
    walk: u32,
    pub sources: Vec<Objective>,
    /// Its sources repay a reserver.
    #[serde(skip)]
    pub reserves: bool,
    /// When our reservation runs out.
    #[serde(skip)]
    pub reserved_until: Tick,
    #[serde(skip)]
    claim_parts: u32,
    /// The WORK of harvesters that work in bursts, while CPU is scarcer than energy.
    #[serde(skip)]
    burst_work: Option<u32>,
    /// A nearer colony works another of its sources, and sends the reserver.
    #[serde(skip)]
    is_reserved_by_other: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    keeping: Option<keepers::Keeping>,
    #[serde(skip)]
    quarry: Option<quarry::Quarry>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct ColonyRemotes {
    operations: Vec<Operation>,
    /// The open sites abroad that are our own doing, as against the operator's.
    placed: Vec<Pos>,
    #[serde(skip)]
    outposts: Vec<Outpost>,
    #[serde(skip)]
    works: Vec<Work>,
    #[serde(skip)]
    reviewed: Cadence,
    /// The last pass over candidates, and the last over containers and roads.
    #[serde(skip)]
    weighed: Cadence,
    #[serde(skip)]
    built: Cadence,
    /// The last pass over containers and roads, with a lease or without.
    #[serde(skip)]
    passed: Cadence,
    #[serde(skip)]
    backlog: candidates::Backlog,
    #[serde(skip)]
    invests: bool,
    /// A digest of the rooms that paths avoided at the last review.
    #[serde(skip)]
    dangers: u32,
    #[serde(skip)]
    intel_revision: Option<u32>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Remotes {
    colonies: PerRoom<ColonyRemotes>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Remotes {
    const NAME: &'static str = "remotes";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Operation {
    pub fn is_admitted(&self) -> bool {
        self.sources.iter().any(|objective| objective.admitted.is_some())
    }

    /// The crew of a source that lost its place works on until it dies.
    pub fn is_worked(&self) -> bool {
        self.sources.iter().any(|objective| objective.admitted.is_some() || objective.crew > 0)
    }

    fn is_left_alone(&self) -> bool {
        self.sources.iter().any(|it| matches!(it.blocker, Some(RemoteBlocker::Avoided | RemoteBlocker::Friends { .. })))
    }

    /// The post of its reserver, or of its keeper killer.
    pub fn controller(&self) -> Pos {
        Pos::new(self.room, self.controller.or(self.sources.first().map(|source| source.tile)).unwrap_or(Tile::CENTRE))
    }
}

impl ColonyRemotes {
    fn objectives(&self) -> impl Iterator<Item = (RoomName, &Objective)> {
        self.operations.iter().flat_map(|operation| operation.sources.iter().map(|it| (operation.room, it)))
    }
}

impl Feature for Remotes {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Remotes",
            settings: &[declare::<RemoteSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            room_stats: &[stats::REMOTES],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        for (_, lost) in self.colonies.iter().filter(|&(room, _)| !world.is_colony(room)) {
            strays::remove_sites(world, &lost.placed);
        }
        if self.colonies.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Remotes {
    pub fn operations(&self, home: RoomName) -> &[Operation] {
        self.colonies.get(home).map_or(&[], |colony| &colony.operations)
    }

    pub fn operation(&self, home: RoomName, room: RoomName) -> Option<&Operation> {
        self.operations(home).iter().find(|operation| operation.room == room)
    }

    pub fn objective_mut(&mut self, home: RoomName, source: Pos) -> Option<&mut Objective> {
        let operation =
            self.colonies.get_mut(home)?.operations.iter_mut().find(|operation| operation.room == source.room)?;
        operation.sources.iter_mut().find(|objective| objective.tile == source.tile)
    }

    /// The sources that hauling should know of.
    pub fn outposts(&self, home: RoomName) -> &[Outpost] {
        self.colonies.get(home).map_or(&[], |colony| &colony.outposts)
    }

    /// The road tiles abroad that wait for a paver.
    pub fn works(&self, home: RoomName) -> &[Work] {
        self.colonies.get(home).map_or(&[], |colony| &colony.works)
    }

    /// Whether the road on that tile abroad was failing at the last pass.
    pub fn is_failing(&self, home: RoomName, pos: Pos) -> bool {
        self.works(home).iter().any(|work| work.is_failing && work.pos == pos)
    }

    /// A paver found nothing left to do on that tile.
    pub fn strike_off(&mut self, home: RoomName, pos: Pos) {
        self.colonies.entry(home).works.retain(|work| work.pos != pos);
    }

    /// The source with that id, as each colony that could work it knows it.
    fn namesakes(&mut self, id: &str) -> impl Iterator<Item = &mut Objective> {
        let source = id.rsplit(':').next().unwrap_or(id);
        let operations = self.colonies.iter_mut().flat_map(|(_, colony)| &mut colony.operations);
        operations.flat_map(|operation| &mut operation.sources).filter(move |it| it.source.eq_ignore_ascii_case(source))
    }

    /// The ids of an operation's sources. Any other id stands for itself.
    fn objective_ids(&self, id: &str) -> Vec<String> {
        let mut ids = Vec::new();
        for (home, colony) in self.colonies.iter() {
            let own = colony
                .objectives()
                .filter(|(room, _)| Mission::id(&roles::REMOTE, home, room).eq_ignore_ascii_case(id));
            ids.extend(own.map(|(room, objective)| objective.id(home, room)));
        }
        if ids.is_empty() { vec![id.into()] } else { ids }
    }

    /// `None` if the id names no source. Otherwise the source's colony.
    fn record_approval(&mut self, id: &str) -> Option<Result<RoomName, RoadError>> {
        let (source, fingerprint) =
            id.split_once(":road:").map_or((id, None), |(source, digits)| (source, Some(digits)));
        for (home, colony) in self.colonies.iter_mut() {
            for Operation { room, sources, .. } in &mut colony.operations {
                let Some(objective) = sources.iter_mut().find(|o| o.id(home, *room).eq_ignore_ascii_case(source))
                else {
                    continue;
                };
                self.dirty.mark();
                let approval = match fingerprint {
                    Some(digits) => objective.road.as_mut()?.approve(digits),
                    None => {
                        objective.approved = true;
                        Ok(())
                    }
                };
                return Some(approval.map(|()| home));
            }
        }
        None
    }
}
