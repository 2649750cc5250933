//! The assessment of a colony with foes in it. In peace there is none.

use super::LULL_TICKS;
use super::firepower::damage_at;
use super::foes::{self, Aim, BOW_RANGE, Foe, HoldFire, reach};
use super::garrison::{Adequacy, Threat};
use super::line::{Line, Struck};
use super::muster::fighters_of;
use super::posts::{Front, Post};
use super::safe_mode::{self, Peril, SafeModeBlocker};
use super::settings::DefenseSettings;
use super::shelter::Shelter;
use super::ways::Ways;
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{StructureType, Tick, Tile};
use crate::kernel::reasons::named;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Handle, Owner, Property, Room, World};
use crate::services::fight::{Estimate, Ground, estimate};
use crate::services::roster::{Roster, SpawnRequest};

/// Foes who have come no nearer for this long are taken to stay where they are.
pub(super) const APPROACH_TICKS: u32 = 30;
/// Foes who have been at the line are expected back for this long.
const REGROUPING_TICKS: u32 = 120;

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

/// What the sizing of the force keeps in mind.
#[derive(Default)]
pub(super) struct Levy {
    pub reviewed: Cadence,
    /// The most hits that foes who can harm or heal have had together.
    pub strongest: u32,
    /// When the present demand was made, and when the foes last were not shooting from afar.
    pub asked: Cadence,
    pub close: Cadence,
    /// What neighbours should send fighters against.
    pub unmet: Option<Threat>,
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
    pub repairers: Option<SpawnRequest>,
    /// The barriers that foes have in reach.
    pub pressed: Vec<Tile>,
    pub struck: Option<Struck>,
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
    pub ways: Ways,
    /// Players are attacking, or on their way, and the towers alone would not beat them.
    pub is_siege: bool,
    pub(super) levy: Levy,
    line: Line,
    /// When a foe last had a barrier in reach.
    pressing: Cadence,
    /// When they last came nearer to the hub than ever, and how near.
    closest: (Cadence, u32),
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
            ways: Ways::default(),
            is_siege: false,
            levy: Levy::default(),
            line: Line::default(),
            pressing: Cadence::default(),
            closest: (Cadence::default(), u32::MAX),
            repairers: None,
            struck: None,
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
        }
        let is_ready = |creep: &&Creep| roster.member(creep).is_some_and(|it| it.role.fights() && !it.awaits_boosts);
        let here = world.creeps().iter().filter(|creep| creep.pos.room == room.name && !creep.spawning);
        let ready: Vec<&Creep> = here.filter(is_ready).collect();
        let safe_mode = room.control().safe_mode;
        let is_dangerous = self.foes.iter().any(Foe::is_dangerous);
        self.posture = if is_dangerous && safe_mode == 0 { Posture::Attack } else { Posture::Watch };
        self.watch_line(world, room);
        self.aim(world, room, &ready, dancers);

        let (ours, theirs) = (fighters_of(world, &mut ready.iter()), foes::fighters(&self.foes));
        let (open, held) = self.grounds(world, room);
        let in_the_open = estimate(&ours, &theirs, open, 1.0);
        // Nobody leaves a rampart for less than a sure win.
        let is_sure = || held.cover == 0 || estimate(&ours, &theirs, open, settings.overpower).is_won();
        // Nor for players who come to it anyway, and who would only draw a slow defender away.
        let is_expected = held.cover > 0 && self.has_players() && self.is_coming(world.time);
        self.sally = safe_mode > 0 || (!is_expected && in_the_open.is_won() && is_sure());
        (self.ground, self.estimate) =
            if self.sally { (open, in_the_open) } else { (held, estimate(&ours, &theirs, held, 1.0)) };
        self.posts.clear();
        if self.struck.is_some() || (!self.sally && !ready.is_empty()) {
            self.ways = Ways::of(room, &self.shelter, &self.foes);
        }
        if !self.sally {
            let front = Front { shelter: &self.shelter, foes: &self.foes, focus: self.focus, hub: self.hub };
            self.posts = front.assign(&mut self.ways, &ready);
        }
        self.muster(world, room, roster, (open, held), settings);
        self.is_siege = self.has_players()
            && self.is_coming(world.time)
            && self.posture == Posture::Attack
            && self.relies_on_defenders;
        self.weigh_peril(world, room, in_the_open, held.cover);
    }

    pub(super) fn has_players(&self) -> bool {
        self.foes.iter().any(|foe| !foe.is_npc)
    }

    /// Whether the foes are on their way to the base, or have lately been at it.
    pub(super) fn is_coming(&self, now: Tick) -> bool {
        !self.closest.0.is_due(now, APPROACH_TICKS) || !self.pressing.is_due(now, REGROUPING_TICKS)
    }

    /// How long the battle outlasts its last foe. Players who fall back over the border to heal come again.
    pub(super) fn lull(&self) -> u32 {
        if self.has_players() && self.pressing.last().is_some() { REGROUPING_TICKS } else { LULL_TICKS }
    }

    fn watch_line(&mut self, world: &World, room: &Room) {
        let barriers =
            room.mine(StructureType::Rampart).chain(room.mine(StructureType::Wall)).map(|barrier| barrier.tile);
        let is_pressed = |&tile: &Tile| self.foes.iter().any(|foe| foe.siege_damage(foe.tile.range(tile)) > 0);
        self.pressed = barriers.filter(|_| self.posture == Posture::Attack).filter(is_pressed).collect();
        self.struck = None;
        if let Some(range) =
            self.foes.iter().map(|foe| foe.tile.range(self.hub)).min().filter(|&it| it < self.closest.1)
        {
            self.closest.0.stamp(world.time);
            self.closest.1 = range;
        }
        let on_line: Vec<Tile> = self.pressed.iter().copied().filter(|&tile| self.shelter.is_on_line(tile)).collect();
        if !on_line.is_empty() {
            self.pressing.stamp(world.time);
            self.struck = self.line.watch(world, room, &on_line, &self.foes);
        }
    }

    fn aim(&mut self, world: &World, room: &Room, defenders: &[&Creep], dancers: &[Handle]) {
        let blows = |tile| defenders.iter().map(|it| foes::blow(it, tile)).sum::<u32>();
        // A power creep's shield is a rampart, which takes every blow.
        let is_shielded =
            |tile| room.structure_at(StructureType::Rampart, tile).is_some_and(|it| it.owner == Owner::Other);
        let damage = |tile| if is_shielded(tile) { 0 } else { damage_at(world, room, tile) + blows(tile) };
        let harms = |foe: &Foe| {
            let mut structures =
                room.structures().iter().filter(|it| it.owner != Owner::Other && it.kind != StructureType::Road);
            foe.is_power_creep
                || structures.any(|it| foe.siege_damage(foe.tile.range(it.tile)) > 0)
                || world.creeps().iter().any(|creep| creep.pos.reaches(room.pos(foe.tile), reach(foe.can())))
                || room.my_sites().any(|site| site.tile.range(foe.tile) <= BOW_RANGE)
                || (foe.claims() && room.controller().is_some_and(|it| it.tile.range(foe.tile) <= 1))
        };
        // One who lingers is tried once. If he runs, he is a dancer, and is let be from then on.
        let has_lingered = world.time.wrapping_sub(self.since) >= APPROACH_TICKS;
        let is_fair_game = |foe: &Foe| (has_lingered && !dancers.contains(&foe.handle)) || harms(foe);
        let aim = Aim { damage: &damage, is_fair_game: &is_fair_game, can_heal: room.control().safe_mode == 0 };
        let target = foes::choose_target(&self.foes, &aim);
        let to_line = |foe: &Foe| self.shelter.front(foe.tile).map_or(0, |front| front.range(foe.tile));
        let foremost =
            self.foes.iter().min_by_key(|foe| (!foe.is_dangerous(), to_line(foe), foe.tile.range(self.hub), foe.tile));
        // A decoy elsewhere is left to the towers.
        let is_at_breach = |foe: &&Foe| self.struck.is_none_or(|it| it.barrier.tile.range(foe.tile) <= BOW_RANGE + 1);
        let breaching = self
            .struck
            .and_then(|it| self.foes.iter().max_by_key(|foe| foe.siege_damage(foe.tile.range(it.barrier.tile))));
        self.focus = target
            .as_ref()
            .ok()
            .copied()
            .filter(is_at_breach)
            .or(breaching)
            .or(foremost)
            .map_or(self.hub, |foe| foe.tile);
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

    fn weigh_peril(&mut self, world: &World, room: &Room, fight: Estimate, cover: u32) {
        (self.peril, self.is_losing) = (None, false);
        if self.posture != Posture::Attack {
            return;
        }

        let siege: u32 = self.foes.iter().map(|foe| foe.siege_damage(1)).sum();
        if self.adequacy != Adequacy::Adequate && !self.estimate.is_won() && cover < siege * CREEP_LIFE_TIME {
            self.lost.stamp(world.time);
        }
        self.is_losing = !self.lost.is_due(world.time, LULL_TICKS);
        self.peril = safe_mode::peril(world, room, (&self.foes, &self.shelter), (fight, self.is_losing));
    }
}
