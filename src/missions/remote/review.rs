//! The committed round: each source's blocker and estimate, its bid, and what the allocator answered.

use super::blockers::RemoteBlocker;
use super::economics::{Estimate, Kit, Way, reservation_cost};
use super::objective::Measured;
use super::road::Road;
use super::roles::{KILLER, RESERVER};
use super::settings::RemoteSettings;
use super::sharing::{Return, share};
use super::{Objective, Operation, Remotes, keepers};
use crate::colony::hauling::{HaulingSettings, Outpost, Producer};
use crate::colony::roles::HARVESTER;
use crate::kernel::game::constants::{CREEP_CLAIM_LIFE_TIME, CREEP_LIFE_TIME, ENERGY_REGEN_TIME};
use crate::kernel::game::{Pos, Resource, RoomName, StructureType, room_distance};
use crate::kernel::settings::Authority;
use crate::kernel::signals::Fingerprint;
use crate::missions::envelope::Load;
use crate::missions::{Bid, Budget, Denial, Home, Merits, Quota, Standing, Verdict};
use crate::services::movement::{DeadEnd, Paths};
use crate::services::roster::Role;

/// A source that would leave less than this a tick is not worth its CPU.
const LEAST_NET: f32 = 0.5;
/// The way to a source that is worked is measured again after this long.
const SURVEY_PERIOD: u32 = 1000;
/// A suspended room is looked at again after this long out of sight.
const RECHECK_PERIOD: u32 = 300;

impl Remotes {
    pub(super) fn take_round(&mut self, home: Home, paths: &mut Paths) {
        let (name, now) = (home.room.name, home.world.time);
        let rivals = self.rivals(name);
        let colony = self.colonies.entry(name);
        let elapsed = colony.reviewed.last().map_or(0, |last| now.saturating_sub(last));
        let is_round = colony.reviewed.last().is_none_or(|last| last / SURVEY_PERIOD != now / SURVEY_PERIOD);
        colony.reviewed.stamp(now);
        let dangerous = home.intel.dossiers().filter(|(_, dossier)| dossier.danger_until(now).is_some());
        let dangers =
            dangerous.fold(Fingerprint::default(), |sum, (room, _)| sum.number(room.packed_repr().into())).value();
        let map_changed = std::mem::replace(&mut colony.dangers, dangers) != dangers;
        let has_room = colony.has_room_for_all(home);
        for operation in &mut colony.operations {
            // One that a wall shuts off is looked at too, in case that is gone.
            for objective in operation.sources.iter_mut().filter(|it| it.admitted.is_some() || it.wall.is_some()) {
                let is_due = objective.admitted.is_some()
                    && !objective.is_walled_unseen(home.world)
                    && (map_changed || objective.surveyed.is_due(now, SURVEY_PERIOD));
                // A search that does not end now is taken up in the next round.
                if (is_due || objective.is_outdated(home.world, paths))
                    && !objective.survey(home, operation.room, paths)
                {
                    colony.dangers = 0;
                }
            }
            let is_ordered =
                |it: &Objective| it.approved && it.admitted.is_none() && it.surveyed.is_due(now, SURVEY_PERIOD);
            if operation.sources.iter().any(is_ordered) && operation.survey(home, paths) {
                self.dirty.mark();
            }
            operation.take_stock(home, elapsed);
            operation.weigh_quarry(home);
            operation.estimate(home, has_room);
        }
        let has_news = colony.intel_revision.replace(home.intel.revision()) != Some(home.intel.revision());
        if (has_news || is_round || colony.operations.is_empty()) && colony.list_candidates(home) {
            colony.operations.iter_mut().for_each(|op| op.estimate(home, has_room));
            self.dirty.mark();
        }
        colony.operations.iter_mut().for_each(|operation| operation.defer_to(name, &rivals));
        colony.operations.iter_mut().for_each(|operation| operation.make_bids(home));
        colony.count_backlog(home);
        colony.invests = colony.may_invest(home);
        if colony.operations.iter().any(Operation::is_admitted) {
            self.dirty.mark_evidence();
        }
    }

    pub(super) fn follow_verdicts(&mut self, home: Home, paths: &mut Paths, verdicts: &[Verdict]) {
        let (colony, mut verdicts) = (self.colonies.entry(home.room.name), verdicts.iter());
        colony.outposts.clear();
        for Operation { room, sources, reserves, .. } in &mut colony.operations {
            for (objective, Verdict { rank, grant, works_denial, displaces }) in sources.iter_mut().zip(&mut verdicts) {
                (objective.rank, objective.works_denial) = (*rank, works_denial.clone());
                // A candidate's way may be old, and nobody is spawned on the strength of that.
                let is_new = grant.is_ok() && objective.admitted.is_none();
                if is_new
                    && objective.is_outdated(home.world, paths)
                    && objective.survey(home, *room, paths)
                    && objective.way.is_none()
                {
                    objective.blocker = objective.own_blocker(home, *room);
                    objective.grant = Some(Err(Denial::Blocked));
                    continue;
                }
                let is_lost = objective.blocker.as_ref().is_some_and(RemoteBlocker::ends_admission) || *displaces;
                let admitted =
                    if is_lost { None } else { objective.admitted.or(grant.is_ok().then_some(home.world.time)) };
                if std::mem::replace(&mut objective.admitted, admitted) != admitted {
                    objective.measured = Measured::default();
                    self.dirty.mark();
                }
                objective.grant = Some(grant.clone());
                if (admitted.is_some() && !objective.awaits_handover) || objective.crew > 0 {
                    let (source, spot) = (Pos::new(*room, objective.tile), Pos::new(*room, objective.spot));
                    colony.outposts.push(Outpost {
                        source,
                        spot,
                        capacity: objective.kit(*reserves).capacity(),
                        has_keeper: objective.has_keeper,
                        has_road: objective.road.as_ref().is_some_and(Road::is_approved),
                        is_open: objective.is_open(),
                        is_shed: admitted.is_none()
                            && matches!(grant, Err(Denial::NoRoom { .. } | Denial::Outbid { .. })),
                    });
                }
            }
        }
        if colony.keep_up(home, paths) {
            self.dirty.mark();
        }
    }

    /// Rooms that a scout should see: a source there would be admitted, or one is suspended and may be free again.
    pub(super) fn stale_rooms(&self, home: Home) -> impl Iterator<Item = RoomName> {
        let now = home.world.time;
        let needs_look = move |operation: &&Operation| {
            let is_old =
                home.intel.dossier(operation.room).is_none_or(|dossier| !dossier.is_recent(now, RECHECK_PERIOD));
            operation.sources.iter().any(|objective| match objective.blocker {
                Some(RemoteBlocker::Stale { .. }) => objective.grant == Some(Err(Denial::WouldFit)),
                Some(RemoteBlocker::Core | RemoteBlocker::Held { .. } | RemoteBlocker::Usurped { .. }) => {
                    is_old && objective.admitted.is_some()
                }
                _ => false,
            })
        };
        self.operations(home.room.name).iter().filter(needs_look).map(|operation| operation.room)
    }
}

impl Operation {
    /// Whether a source would fit the envelope once the room's core is gone.
    pub(super) fn is_worth_clearing(&self) -> bool {
        self.sources
            .iter()
            .any(|it| matches!((&it.blocker, &it.grant), (Some(RemoteBlocker::Core), Some(Err(Denial::WouldFit)))))
    }

    pub(super) fn is_ordered(&self) -> bool {
        self.sources.iter().any(|objective| objective.approved && objective.admitted.is_none())
    }
}

impl RemoteBlocker {
    /// A raid, a core or a reservation passes. These do not.
    fn ends_admission(&self) -> bool {
        use RemoteBlocker::*;
        matches!(
            self,
            Avoided
                | Friends { .. }
                | Conceded { .. }
                | Towers { .. }
                | Keepers { .. }
                | TooFar { .. }
                | Sated { .. }
                | Loses { .. }
                | OtherHome { .. }
                | Cancelled
        ) || matches!(self, Held { holder } if holder.level > 0)
    }
}

impl Operation {
    /// Counts who works there, and charges each source for them.
    fn take_stock(&mut self, home: Home, elapsed: u32) {
        let Home { world, roster, .. } = home;
        let upkeep = |post: (Role, Pos), life: u32| {
            let crew = roster.in_slot(world, home.room.name, post.0.at(post.1));
            crew.fold((0, 0.0), |(count, cost), creep| {
                (count + 1, cost + creep.abilities.parts.cost() as f32 / life as f32)
            })
        };
        let is_reserved = self.reserved_until > world.time;
        let killers = upkeep((KILLER, self.controller()), CREEP_LIFE_TIME);
        let worked = self.sources.iter().filter(|objective| objective.admitted.is_some()).count();
        let reservers =
            (upkeep((RESERVER, self.controller()), CREEP_CLAIM_LIFE_TIME).1 + killers.1) / worked.max(1) as f32;
        self.keeping.iter_mut().for_each(|keeping| keeping.killers = killers.0);
        for objective in &mut self.sources {
            let (crew, cost) = upkeep((HARVESTER, Pos::new(self.room, objective.tile)), CREEP_LIFE_TIME);
            objective.crew = crew;
            objective.measured.expected += u64::from(
                objective.admitted.map_or(0, |_| objective.kit(is_reserved).capacity() * elapsed / ENERGY_REGEN_TIME),
            );
            if objective.admitted.is_some() && objective.blocker.is_none() {
                objective.measured.charge((cost + reservers + objective.estimate.roads) * elapsed as f32);
                objective.measured.pass(elapsed);
            }
            if let Some(room) = world.room(self.room) {
                objective.has_container = room.structure_at(StructureType::Container, objective.spot).is_some();
            }
        }
        self.reserved_until = home.intel.dossier(self.room).map_or(0, |dossier| dossier.reserved_until);
    }

    fn estimate(&mut self, home: Home, has_room: bool) {
        let friends = RemoteBlocker::of_friends(home, self.room, self.is_admitted());
        let blocker = friends.or_else(|| RemoteBlocker::of_room(home, self.room));
        let untamed = self.weigh_keepers(home);
        self.weigh_reserving(home, has_room);
        self.weigh_bursts(home);
        let (price, _) = self.shared_cost();
        let is_raided = home.intel.dossier(self.room).is_some_and(|dossier| dossier.menace(home.world.time).is_some());
        let admitted = self.sources.iter().filter(|objective| objective.admitted.is_some()).count();
        let reachable = self.reachable().count().max(1);
        let sharers = if admitted > 0 { admitted } else { reachable };
        for objective in &mut self.sources {
            let reservation = price / sharers as f32;
            objective.estimate = Estimate { reservation, ..objective.model(home, self.room, self.reserves) };
            let evenly = reservation * sharers as f32 / reachable as f32;
            objective.standalone_net = objective.way.map(|_| objective.estimate.net() + reservation - evenly);
            if objective.way.is_some() {
                objective.potential = objective.estimate.net().max(0.0).round();
            }
            objective.awaits_guards = is_raided && objective.admitted.is_some() && (home.is_relieved)(self.room);
            objective.blocker = blocker
                .clone()
                .or_else(|| objective.own_blocker(home, self.room))
                .or_else(|| RemoteBlocker::of_usurper(home, self.room))
                .or_else(|| untamed.clone());
        }
    }

    /// The energy a tick, and the living parts, of the creep that serves all its sources.
    fn shared_cost(&self) -> (f32, f32) {
        match self.keeping {
            Some(_) => keepers::cost(self.walk),
            None if self.reserves => reservation_cost(self.walk),
            None => (0.0, 0.0),
        }
    }

    fn make_bids(&mut self, home: Home) {
        let (now, dossier) = (home.world.time, home.intel.dossier(self.room));
        let (price, parts) = self.shared_cost();
        let mut shared = home.needs(Load { parts, creeps: f32::from(parts > 0.0) }, price);
        shared[Budget::Reservation] = f32::from(self.reserves);
        let threat = dossier.and_then(|dossier| dossier.assessment()).map_or(0, |assessment| assessment.threat);
        // Keepers are paid for with their killer.
        let threat = if self.keeping.is_some() { 0 } else { threat };
        let is_guarded = threat > 0 && (home.is_relieved)(self.room);
        let most = home.settings.of::<RemoteSettings>().rooms.min(home.counts::<RemoteSettings>().rooms);
        let quota = Quota { most, is_per_room: true, setting: "remotes.rooms" };
        let loads: Vec<Load> = self.sources.iter().map(|it| it.estimate.load(home)).collect();
        let alone = |(it, load): (&Objective, &Load)| Return {
            net: it.estimate.net() + it.estimate.reservation,
            parts: load.parts,
        };
        let alone: Vec<Return> = self.sources.iter().zip(&loads).map(alone).collect();
        let returns = share(&alone, Return { net: -price, parts });
        for ((objective, shared_return), load) in self.sources.iter_mut().zip(returns).zip(loads) {
            let estimate = objective.estimate;
            let merits = Merits {
                net: shared_return.net,
                parts: shared_return.parts,
                reliability: dossier.map_or(0.0, |dossier| dossier.confidence(now)),
                round_trip: estimate.workload.round_trip,
                support: (f32::from(objective.has_container) + objective.kit(false).road_confidence) / 2.0,
                // Guards weigh the fights for a room that is worked, and give it up when it costs too much.
                risk: if objective.admitted.is_some() && is_guarded { 0.0 } else { threat as f32 / 100.0 },
                is_incumbent: objective.admitted.is_some(),
                measured: objective
                    .measured
                    .net_rate()
                    .map(|net| (net / estimate.net().max(LEAST_NET), objective.measured.ticks)),
                ..Merits::default()
            };
            let mut needs = home.needs(load, estimate.workers + estimate.transport);
            needs[Budget::Hauling] = estimate.workload.carry;
            needs[Budget::Construction] = objective.open_sites() as f32;
            let key = Fingerprint::default().bytes(objective.source.as_bytes()).value();
            // The core leaves a reservation behind, which only a reserver can end in good time.
            let awaits_clearing = self.claim_parts > 0 && objective.lacks_only_clearing(home, self.room);
            let standing = if awaits_clearing { Standing::Unready } else { objective.standing(self.claim_parts > 0) };
            let score = estimate.score();
            objective.bid = Some(Bid {
                key,
                standing,
                merits,
                needs,
                shared,
                works: objective.works as f32,
                quota,
                resource: Resource::Energy,
                is_persistent: true,
                score,
            });
        }
    }
}

impl Objective {
    pub(super) fn kit(&self, reserved: bool) -> Kit {
        let (road_tiles, road_confidence) = self.road.as_ref().map_or((0, 0.0), |road| road.burden());
        Kit {
            reserved,
            is_central: self.is_central,
            has_keeper: self.has_keeper,
            container: self.container.is_some() || self.has_container || self.awaits_container,
            road_tiles,
            road_confidence,
            road_bodies: false,
        }
    }

    /// Its estimate, before any share of a reserver.
    pub(super) fn model(&self, home: Home, room: RoomName, reserved: bool) -> Estimate {
        let way = self.way.unwrap_or(Way::cautious(room_distance(home.room.name, room)));
        let spared = home.depots.producer_of(Pos::new(room, self.tile)).map_or(0, Producer::spared_steps);
        let way = Way { empty: way.empty.saturating_sub(spared), loaded: way.loaded.saturating_sub(spared) };
        let mut kit = Kit { road_bodies: home.depots.is_paved(), ..self.kit(reserved) };
        // Such haulers are slow without a road, and a source gets one only once it is worked.
        let builds_roads = home.settings.of::<RemoteSettings>().road_authority != Authority::Manual;
        if kit.road_bodies && builds_roads && (self.road.is_some() || self.measured.collected == 0) {
            kit.road_confidence = 1.0;
        }
        Estimate::of(way, kit, home.room.energy_capacity(), home.settings.of::<HaulingSettings>().margin)
    }

    fn own_blocker(&self, home: Home, room: RoomName) -> Option<RemoteBlocker> {
        let Estimate { workload, .. } = self.estimate;
        let is_surveyed = self.surveyed.last().is_some();
        match () {
            _ if self.cancelled => Some(RemoteBlocker::Cancelled),
            _ if is_surveyed && self.way.is_none() => Some(RemoteBlocker::NoRoute { cause: DeadEnd(self.wall) }),
            _ if is_surveyed && self.estimate.net() < LEAST_NET => Some(RemoteBlocker::Loses {
                gross: workload.production,
                costs: self.estimate.costs(),
                round_trip: workload.round_trip,
            }),
            _ if self.admitted.is_some() => None,
            _ => RemoteBlocker::of_intelligence(home, room)
                .filter(|blocker| !(self.approved && matches!(blocker, RemoteBlocker::Unassessed)))
                .or((!is_surveyed).then_some(RemoteBlocker::Unsurveyed))
                .or((home.settings.of::<RemoteSettings>().authority == Authority::Manual && !self.approved)
                    .then_some(RemoteBlocker::Manual)),
        }
    }

    /// Whether an invader core is all that keeps a candidate from being weighed and admitted.
    fn lacks_only_clearing(&self, home: Home, room: RoomName) -> bool {
        let is_allowed = self.approved || home.settings.of::<RemoteSettings>().authority != Authority::Manual;
        matches!(self.blocker, Some(RemoteBlocker::Core))
            && self.admitted.is_none()
            && is_allowed
            && self.estimate.net() >= LEAST_NET
            && RemoteBlocker::of_home(home, room).is_none()
            && matches!(
                self.own_blocker(home, room),
                None | Some(RemoteBlocker::Unassessed | RemoteBlocker::Unsurveyed)
            )
    }

    fn standing(&self, has_reserver: bool) -> Standing {
        let is_curable = |it: &&RemoteBlocker| {
            **it == RemoteBlocker::Untamed || (has_reserver && matches!(it, RemoteBlocker::Usurped { .. }))
        };
        match self.blocker.as_ref().filter(|blocker| !is_curable(blocker)) {
            Some(blocker) if blocker.is_readiness() => Standing::Unready,
            Some(_) if self.awaits_guards => Standing::Interrupted,
            Some(_) => Standing::Blocked,
            None if self.admitted.is_some() => Standing::Incumbent,
            None if self.approved => Standing::Ordered,
            None => Standing::Candidate,
        }
    }
}

impl Estimate {
    /// Its harvester and haulers, and the workers that it takes to spend what it brings.
    pub(super) fn load(&self, home: Home) -> Load {
        let workload = self.workload;
        let lives = CREEP_LIFE_TIME as f32 / CREEP_LIFE_TIME.saturating_sub(workload.lead).max(1) as f32;
        let harvester = Load { parts: workload.harvester.size() as f32, creeps: 1.0 };
        let haulers = home.carry_load(home.depots.is_paved());
        Load::default()
            .plus(harvester, lives)
            .plus(haulers, workload.carry)
            .plus(home.spending_load(), self.net().max(0.0))
    }
}
