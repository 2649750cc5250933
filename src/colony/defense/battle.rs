//! The assessment of a colony with foes in it. In peace there is none.

use super::LULL_TICKS;
use super::firepower::damage_at;
use super::foes::{self, Aim, BOW_RANGE, Foe, HoldFire, reach};
use super::muster::{Muster, fighters_of};
use super::safe_mode::{self, Peril, SafeModeBlocker};
use super::settings::DefenseSettings;
use super::shelter::{Post, Shelter};
use crate::colony::bodies;
use crate::colony::roles::{DEFENDER, GUARD};
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{StructureType, Tick, Tile};
use crate::kernel::reasons::named;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Handle, Owner, Property, Room, World};
use crate::services::fight::{Estimate, Fighter, Ground, estimate};
use crate::services::roster::{Roster, SpawnRequest};

const MUSTER_PERIOD: u32 = 10;
/// Foes get this long to walk up to the base. After that they are taken to stay where they are.
const APPROACH_TICKS: u32 = 30;
/// Defenders are mustered from this many ticks before a safe mode ends.
const SAFE_MODE_NOTICE: u32 = 200;
/// A defender with less life left is not counted on.
const LEAST_LIFE: u32 = 100;

named! {
    /// The order gives the numbers in `Memory.stats`.
    #[derive(Default)]
    pub enum Posture {
        #[default]
        Peace = "peace",
        /// The foes can harm nothing: they are unarmed, or safe mode runs.
        Watch = "watch",
        Attack = "attack",
    }
}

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

pub struct Battle {
    pub since: Tick,
    pub posture: Posture,
    pub foes: Vec<Foe>,
    pub target: Result<Handle, HoldFire>,
    /// For the fight that the defenders will take, with its ground.
    pub estimate: Estimate,
    pub ground: Ground,
    /// The defenders go out to the foes, rather than wait for them.
    pub sally: bool,
    pub adequacy: Adequacy,
    /// The towers alone would not win.
    pub relies_on_defenders: bool,
    pub demand: Option<SpawnRequest>,
    /// The barriers that foes have in reach.
    pub pressed: Vec<Tile>,
    pub peril: Option<Peril>,
    /// Why the advice to fire safe mode was not followed.
    pub withheld: Option<SafeModeBlocker>,
    /// The foes will get in before they die of age.
    pub is_losing: bool,
    pub hub: Tile,
    /// Where the foe that matters most stands.
    pub focus: Tile,
    pub shelter: Shelter,
    pub posts: Vec<Post>,
    /// When the force was last sized, and for how many foes.
    mustered: (Cadence, usize),
    lost: Cadence,
}

pub fn hub_of(room: &Room) -> Tile {
    let centre = room.storage().or(room.mine(StructureType::Spawn).next()).map(|structure| structure.tile);
    centre.or(room.controller().map(|controller| controller.tile)).unwrap_or(Tile::CENTRE)
}

impl Battle {
    pub(super) fn begin(room: &Room) -> Battle {
        let hub = hub_of(room);
        Battle {
            since: room.seen,
            posture: Posture::Watch,
            foes: Vec::new(),
            target: Err(HoldFire::Unarmed),
            estimate: Estimate::default(),
            ground: Ground::default(),
            sally: false,
            adequacy: Adequacy::Adequate,
            relies_on_defenders: false,
            demand: None,
            pressed: Vec::new(),
            peril: None,
            withheld: None,
            is_losing: false,
            hub,
            focus: hub,
            shelter: Shelter::of(room, hub),
            posts: Vec::new(),
            mustered: Default::default(),
            lost: Cadence::default(),
        }
    }

    pub fn target(&self) -> Option<&Foe> {
        self.foes.iter().find(|foe| self.target == Ok(foe.handle))
    }

    pub(super) fn assess(
        &mut self,
        world: &World,
        room: &Room,
        roster: &Roster,
        dancers: &[Handle],
        settings: &DefenseSettings,
    ) {
        if self.shelter.revision != room.revision {
            self.hub = hub_of(room);
            self.shelter = Shelter::of(room, self.hub);
            self.posts.clear();
        }
        let is_ours = |creep: &&Creep| roster.member(creep).is_some_and(|member| member.role.fights());
        let all: Vec<&Creep> =
            world.creeps().iter().filter(|creep| creep.pos.room == room.name).filter(is_ours).collect();
        let ready: Vec<&Creep> = all.iter().copied().filter(|creep| !creep.spawning).collect();
        let safe_mode = room.control().safe_mode;
        let is_dangerous = self.foes.iter().any(Foe::is_dangerous);
        self.posture = if is_dangerous && safe_mode == 0 { Posture::Attack } else { Posture::Watch };
        self.aim(world, room, &ready, dancers);

        let (ours, theirs) = (fighters_of(world, &mut ready.iter()), foes::fighters(&self.foes));
        let (open, held) = self.grounds(world, room);
        let in_the_open = estimate(&ours, &theirs, open, 1.0);
        // Nobody leaves a rampart for less than a sure win.
        let is_sure = || held.cover == 0 || estimate(&ours, &theirs, open, settings.overpower).is_won();
        self.sally = safe_mode > 0 || (in_the_open.is_won() && is_sure());
        (self.ground, self.estimate) =
            if self.sally { (open, in_the_open) } else { (held, estimate(&ours, &theirs, held, 1.0)) };
        match self.sally {
            true => self.posts.clear(),
            false => self.shelter.assign(&mut self.posts, &ready, &self.foes, self.focus),
        }

        if !is_dangerous || safe_mode > SAFE_MODE_NOTICE {
            (self.adequacy, self.demand, self.relies_on_defenders) = (Adequacy::Adequate, None, false);
        } else if self.mustered.0.take(world.time, MUSTER_PERIOD) | (self.mustered.1 < self.foes.len()) {
            let lasting = fighters_of(world, &mut all.iter().filter(|creep| creep.life_left(world.time) > LEAST_LIFE));
            self.muster(room, &lasting, (open, held), settings);
        }
        self.mustered.1 = self.foes.len();
        self.weigh_peril(world, room, in_the_open, held.cover);
    }

    fn aim(&mut self, world: &World, room: &Room, defenders: &[&Creep], dancers: &[Handle]) {
        let damage = |tile| damage_at(world, room, tile) + defenders.iter().map(|it| foes::blow(it, tile)).sum::<u32>();
        let harms = |foe: &Foe| {
            let mut structures =
                room.structures().iter().filter(|it| it.owner != Owner::Other && it.kind != StructureType::Road);
            structures.any(|it| foe.siege_damage(foe.tile.range(it.tile)) > 0)
                || world.creeps().iter().any(|creep| creep.pos.reaches(room.pos(foe.tile), reach(foe.can())))
                || room.my_sites().any(|site| site.tile.range(foe.tile) <= BOW_RANGE)
                || (foe.claims() && room.controller().is_some_and(|it| it.tile.range(foe.tile) <= 1))
        };
        // One who lingers is tried once. If he runs, he is a dancer, and is let be from then on.
        let has_lingered = world.time.wrapping_sub(self.since) >= APPROACH_TICKS;
        let is_fair_game = |foe: &Foe| (has_lingered && !dancers.contains(&foe.handle)) || harms(foe);
        let aim = Aim { damage: &damage, is_fair_game: &is_fair_game, can_heal: room.control().safe_mode == 0 };
        let target = foes::choose_target(&self.foes, &aim);
        let foremost = self.foes.iter().min_by_key(|foe| (!foe.is_dangerous(), foe.tile.range(self.hub), foe.tile));
        self.focus = target.as_ref().ok().copied().or(foremost).map_or(self.hub, |foe| foe.tile);
        self.target = target.map(|foe| foe.handle);
    }

    /// Where the foes stand, and where we would wait for them: on the line if it holds, else at what they come to first.
    fn grounds(&self, world: &World, room: &Room) -> (Ground, Ground) {
        let ground = |tile, cover| Ground { towers: damage_at(world, room, tile), cover };
        let held = match self.shelter.front(self.focus) {
            Some(front) => {
                let outer = front.neighbours().filter(|&tile| self.shelter.is_outside(tile));
                let cover = room
                    .structure_at(StructureType::Rampart, front)
                    .map_or(0, |it| world.property(it.handle, Property::Hits));
                ground(outer.min_by_key(|tile| tile.range(self.focus)).unwrap_or(front), cover)
            }
            None => {
                let base = room.structures().iter().filter(|it| it.owner == Owner::Us).map(|it| it.tile);
                let first = base.filter(|tile| tile.range(self.hub) <= self.focus.range(self.hub));
                ground(first.min_by_key(|tile| tile.range(self.focus)).unwrap_or(self.focus), 0)
            }
        };
        (ground(self.focus, 0), held)
    }

    /// Foes who stay out of the towers' reach starve the colony, so in the end they must be beaten where they are.
    fn muster(&mut self, room: &Room, ours: &[Fighter], (open, held): (Ground, Ground), settings: &DefenseSettings) {
        let theirs: Vec<Fighter> = self.foes.iter().map(|foe| foe.fighter.clone().healed()).collect();
        let comes_close =
            theirs.iter().any(|foe| foe.can.attack + foe.can.dismantle > 0 || foe.can.ranged + foe.can.heal == 0);
        let (role, template) = match comes_close {
            true => (DEFENDER, bodies::defender(room.storage().is_some())),
            false => (GUARD, bodies::GUARD),
        };
        let (energy, most, overpower) = (room.energy_capacity(), settings.most_defenders, settings.overpower);
        let have = ours.iter().map(|fighter| role.strength(&fighter.can)).sum();
        let muster = Muster { role, template, energy, most, theirs: &theirs, overpower, have };
        self.relies_on_defenders = !estimate(&[], &theirs, held, overpower).is_won();
        let is_coming = room.seen.wrapping_sub(self.since) < APPROACH_TICKS || !self.pressed.is_empty();
        let grounds = if is_coming { &[held][..] } else { &[open, held] };
        let answer = grounds.iter().find_map(|&ground| match estimate(ours, &theirs, ground, overpower).is_won() {
            true => Some((Adequacy::Adequate, None)),
            false => muster.least_on(ground).map(|request| (Adequacy::Mustering, Some(request))),
        });
        (self.adequacy, self.demand) = answer.unwrap_or((Adequacy::Outmatched, (most > 0).then(|| muster.utmost())));
    }

    fn weigh_peril(&mut self, world: &World, room: &Room, fight: Estimate, cover: u32) {
        (self.peril, self.is_losing) = (None, false);
        self.pressed.clear();
        if self.posture != Posture::Attack {
            return;
        }
        let barriers =
            room.mine(StructureType::Rampart).chain(room.mine(StructureType::Wall)).map(|barrier| barrier.tile);
        self.pressed
            .extend(barriers.filter(|&tile| self.foes.iter().any(|foe| foe.siege_damage(foe.tile.range(tile)) > 0)));
        let siege: u32 = self.foes.iter().map(|foe| foe.siege_damage(1)).sum();
        if self.adequacy != Adequacy::Adequate && !self.estimate.is_won() && cover < siege * CREEP_LIFE_TIME {
            self.lost.stamp(world.time);
        }
        self.is_losing = !self.lost.is_due(world.time, LULL_TICKS);
        self.peril = safe_mode::peril(world, room, (&self.foes, &self.shelter), (fight, self.is_losing));
    }
}
