//! Chooses the fighters that a colony adds against a threat: their weapon, boosts, size and number.
//!
//! Against plain foes, plain bodies are taken if few of them win and are there before the ramparts fall. Otherwise the force that is there
//! first is, which mostly is the one with the highest boosts.

use super::armory::{self, Armory, Tiers};
use super::settings::DefenseSettings;
use crate::colony::bodies;
use crate::colony::roles::{ARCHER, DEFENDER, GUARD};
use crate::kernel::game::constants::{MAX_CREEP_SIZE, MOVE_COST_ROAD};
use crate::kernel::game::{Body, Part, Pos, Resource, StructureType};
use crate::kernel::reasons::named;
use crate::kernel::world::{Creep, Room, World};
use crate::services::fight::{Fighter, Ground, estimate};
use crate::services::roster::{BodyTemplate, Role, Roster, Share, SpawnPriority, SpawnRequest};

/// Forces are sized in steps of this many weapon parts. A smaller fighter saves less energy than its slower kills lose.
const STEP: u32 = 5;
/// Ticks that the way by the labs adds.
const BOOSTING_TICKS: u32 = 25;
/// A fighter with less life left is not counted on, since its replacement must be spawned, boosted and at its post by then.
pub(super) const LEAST_LIFE: u32 = 240;
/// With this much less time than the ramparts give, a force is in time.
const TIME_MARGIN: f32 = 1.5;

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Adequacy {
        #[default]
        Adequate = "adequate",
        /// The defenders that are asked for will do.
        Mustering = "mustering",
        Outmatched = "outmatched",
    }
}

#[derive(Clone)]
pub(super) struct Threat {
    pub theirs: Vec<Fighter>,
    pub ground: Ground,
    /// How many of ours could strike one foe at close range there. It is 0 against foes who keep their distance.
    pub fronts: u32,
    /// How many ramparts are within a shot of it.
    pub perches: u32,
    /// Ticks of a fighter's walk from the spawn.
    pub walk: u32,
}

impl Threat {
    pub fn is_beaten_by(&self, ours: &[Fighter], overpower: f32) -> bool {
        let mut ours = ours.to_vec();
        if self.ground.cover > 0 {
            ours.sort_by_key(|fighter| u32::MAX - fighter.can.attack * 8 - fighter.can.ranged);
            let melee = ours.iter().filter(|fighter| fighter.can.attack > 0).count();
            ours.drain(melee.min(self.fronts as usize)..melee);
            ours.truncate(self.perches as usize);
        }
        estimate(&ours, &self.theirs, self.ground, overpower).is_won()
    }

    /// Against these, a plain defender would only take the rampart that a boosted one needs.
    fn is_boosted(&self) -> bool {
        self.theirs.iter().any(Fighter::is_boosted)
    }

    /// Ticks until they are through the rampart.
    fn time_left(&self) -> u32 {
        let damage: u32 = self.theirs.iter().map(|it| it.can.attack.max(it.can.dismantle) + it.can.ranged).sum();
        self.ground.cover / damage.max(1)
    }

    /// The roles that could meet it, the best first.
    fn roles(&self) -> &'static [Role] {
        match (self.fronts > 0, self.ground.cover > 0) {
            (true, true) => &[DEFENDER, ARCHER],
            (true, false) => &[DEFENDER],
            (false, true) => &[ARCHER],
            (false, false) => &[GUARD],
        }
    }
}

/// As they will be once they are born, boosted and healed.
pub(super) fn prospects<'a>(world: &World, roster: &Roster, creeps: impl Iterator<Item = &'a Creep>) -> Vec<Fighter> {
    let lasting = creeps.filter(|creep| creep.life_left(world.time) > LEAST_LIFE);
    let prospect = |creep: &Creep| {
        Fighter::new(world.host().body(creep.handle)).healed().boosted(roster.boosts_due(&creep.name).iter().copied())
    };
    lasting.map(prospect).collect()
}

#[derive(Clone, Copy)]
struct Loadout {
    role: Role,
    template: BodyTemplate,
    weapon: Option<Resource>,
    legs: Option<Resource>,
}

#[derive(Clone, Copy)]
struct Force {
    loadout: Loadout,
    bodies: u32,
    body: Body,
}

/// A colony that would raise fighters.
pub(super) struct Garrison<'a> {
    world: &'a World,
    room: &'a Room,
    roster: &'a Roster,
    settings: &'a DefenseSettings,
    armory: Armory,
    /// The colony that they are for, if it is another.
    post: Option<Pos>,
}

impl<'a> Garrison<'a> {
    pub fn of(
        world: &'a World,
        room: &'a Room,
        roster: &'a Roster,
        settings: &'a DefenseSettings,
        post: Option<Pos>,
    ) -> Self {
        Garrison { world, room, roster, settings, armory: Armory::of(world, room, roster), post }
    }

    pub fn armory(&self) -> &Armory {
        &self.armory
    }

    /// `None` when even the most that it may raise would not win.
    pub fn answer(&self, threat: &Threat, ours: &[Fighter]) -> Option<(Adequacy, Option<SpawnRequest>)> {
        if threat.is_beaten_by(ours, self.settings.overpower) {
            return Some((Adequacy::Adequate, None));
        }
        let force = threat.roles().iter().find_map(|&role| self.choose(role, threat, ours))?;
        Some((Adequacy::Mustering, Some(self.request(force, threat))))
    }

    /// All that it may raise, with its best boosts.
    pub fn utmost(&self, threat: &Threat, ours: &[Fighter]) -> Option<SpawnRequest> {
        let melee = ours.iter().filter(|fighter| fighter.can.attack > 0).count() as u32;
        // At the line there is no use for more than have a rampart to strike from.
        let (role, places) = match threat.fronts.saturating_sub(melee) {
            _ if threat.ground.cover == 0 => (threat.roles()[0], u32::MAX),
            0 => (ARCHER, threat.perches.saturating_sub(ours.len() as u32)),
            free => (DEFENDER, free),
        };
        let loadout = self.loadouts(role).pop()?;
        let force = self.force(loadout, self.most_bodies(ours).min(places) * self.largest(loadout), 1)?;
        Some(SpawnRequest { preempts: false, ..self.request(force, threat) })
    }

    /// Whether the creeps of a request have all been ordered.
    pub fn has_raised(&self, request: &SpawnRequest) -> bool {
        self.parts_in(request.role) >= request.parts
    }

    fn choose(&self, role: Role, threat: &Threat, ours: &[Fighter]) -> Option<Force> {
        let mut best: Option<Force> = None;
        for loadout in self.loadouts(role) {
            let Some(force) = self.least(loadout, threat, ours) else { continue };
            let is_few = force.bodies <= self.spawns().max(2);
            if loadout.weapon.is_none() && is_few && self.is_in_time(force, threat) && !threat.is_boosted() {
                return Some(force);
            }
            let rank =
                |&force: &Force| (threat.is_boosted() && force.loadout.weapon.is_none(), self.ticks(force, threat));
            best = best.into_iter().chain([force]).min_by_key(rank);
        }
        best
    }

    /// Plain, and then each tier that is in stock.
    fn loadouts(&self, role: Role) -> Vec<Loadout> {
        let tiers: Tiers = if role == DEFENDER { armory::ATTACK } else { armory::RANGED };
        let walks_on_roads = self.post.is_none() && self.room.storage().is_some();
        let template = |legs: Option<usize>| match legs.map_or(1 + u8::from(walks_on_roads), |tier| 2 + tier as u8) {
            _ if role == GUARD => bodies::GUARD,
            pulls => BodyTemplate::of(role.key_part).with(Part::Move, Share::Per(1, pulls)),
        };
        let suffices = |&tier: &usize| {
            let largest = template(Some(tier)).best(u32::MAX, self.room.energy_capacity());
            role != GUARD && largest.is_some_and(|body| body.count(Part::Move) <= self.armory.parts(armory::MOVE[tier]))
        };
        let legs = (0..armory::MOVE.len()).rfind(suffices);
        let loadout = |weapon: Option<Resource>| {
            let legs = legs.filter(|_| weapon.is_some());
            Loadout { role, template: template(legs), weapon, legs: legs.map(|tier| armory::MOVE[tier]) }
        };
        let stocked = tiers.into_iter().filter(|&compound| self.armory.parts(compound) >= STEP);
        [None].into_iter().chain(stocked.map(Some)).map(loadout).collect()
    }

    /// The fewest parts that win, in as many bodies as have them there soonest if time is short.
    fn least(&self, loadout: Loadout, threat: &Threat, ours: &[Fighter]) -> Option<Force> {
        let wins =
            |force: &Force| threat.is_beaten_by(&[ours, &self.fighters(*force)].concat(), self.settings.overpower);
        let most = self.most_bodies(ours) * self.largest(loadout);
        let is_melee = loadout.role == DEFENDER && threat.ground.cover > 0;
        let most = if is_melee { most.min(threat.fronts * self.largest(loadout)) } else { most };
        let (mut least, mut force, mut steps) = (1, self.force(loadout, most, 1).filter(wins)?, most.div_ceil(STEP));
        while least < steps {
            let middle = least.midpoint(steps);
            match self.force(loadout, middle * STEP, 1).filter(wins) {
                Some(smaller) => (force, steps) = (smaller, middle),
                None => least = middle + 1,
            }
        }
        let parts = (steps * STEP).min(most);
        let side_by_side = self.spawns().min(if is_melee { threat.fronts } else { threat.perches }).min(parts / STEP);
        let hurried = (threat.ground.cover > 0 && !self.is_in_time(force, threat))
            .then(|| self.force(loadout, parts, side_by_side));
        hurried.flatten().filter(wins).or(Some(force))
    }

    fn force(&self, loadout: Loadout, parts: u32, least_bodies: u32) -> Option<Force> {
        let bodies = parts.div_ceil(self.largest(loadout)).max(least_bodies).max(1);
        let body = loadout.template.best(parts.div_ceil(bodies), self.room.energy_capacity())?;
        Some(Force { loadout, bodies, body })
    }

    /// Those for whom the stock does not suffice go plain.
    fn fighters(&self, Force { loadout, bodies, body }: Force) -> Vec<Fighter> {
        let each = body.count(loadout.role.key_part);
        let weapon = |nth: u32| loadout.weapon.filter(|&compound| self.armory.parts(compound) >= nth * each);
        (1..=bodies).map(|nth| Fighter::fresh(body).boosted(weapon(nth))).collect()
    }

    fn largest(&self, Loadout { role, template, weapon, .. }: Loadout) -> u32 {
        let stocked = weapon.map_or(u32::MAX, |compound| self.armory.parts(compound));
        template.best(stocked, self.room.energy_capacity()).map_or(1, |body| body.count(role.key_part))
    }

    /// Those that are there already count against twice the limit, since a hard-pressed spawn makes small ones.
    fn most_bodies(&self, ours: &[Fighter]) -> u32 {
        let most = if self.spawns() > 0 { self.settings.most_defenders } else { 0 };
        most.min((2 * most).saturating_sub(ours.len() as u32))
    }

    fn spawns(&self) -> u32 {
        self.room.mine(StructureType::Spawn).count() as u32
    }

    /// Until the last of a force is at its post.
    fn ticks(&self, force: Force, threat: &Threat) -> u32 {
        let boosting = if force.loadout.weapon.is_some() { BOOSTING_TICKS } else { 0 };
        force.bodies.div_ceil(self.spawns().max(1)) * force.body.spawn_time() + boosting + threat.walk
    }

    /// Without ramparts there is no time to beat, and boosting would only add to it.
    fn is_in_time(&self, force: Force, threat: &Threat) -> bool {
        threat.ground.cover == 0 || self.ticks(force, threat) as f32 * TIME_MARGIN <= threat.time_left() as f32
    }

    fn parts_in(&self, role: Role) -> u32 {
        let serving = self.roster.in_slot(self.world, self.room.name, role.at(self.post));
        serving.filter(|it| it.life_left(self.world.time) > LEAST_LIFE).map(|it| role.strength(&it.abilities)).sum()
    }

    fn request(&self, force @ Force { loadout, bodies, body }: Force, threat: &Threat) -> SpawnRequest {
        let each = body.count(loadout.role.key_part);
        let after_any_creep = self.ticks(force, threat) + Body::default().with(Part::Move, MAX_CREEP_SIZE).spawn_time();
        SpawnRequest {
            post: self.post,
            rank: SpawnPriority::Defense,
            bodies: (1, 2 * self.settings.most_defenders),
            each: Some(each),
            travel: LEAST_LIFE.saturating_sub(body.spawn_time()) / body.pace(MOVE_COST_ROAD, false),
            preempts: self.post.is_none() && threat.ground.cover > 0 && after_any_creep > threat.time_left(),
            boosts: loadout.weapon.into_iter().chain(loadout.legs).collect(),
            ..SpawnRequest::optional(loadout.role, loadout.template, self.parts_in(loadout.role) + bodies * each)
        }
    }
}
