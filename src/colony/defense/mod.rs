//! Defense: one assessment a colony, which towers, spawns, haulers, repairers and defenders execute.

pub mod armory;
mod battle;
mod commands;
mod diplomacy;
mod firepower;
pub mod foes;
mod garrison;
mod levy;
mod line;
mod muster;
mod offences;
mod posts;
mod readying;
mod safe_mode;
mod settings;
mod shelter;
mod stats;
#[cfg(test)]
mod tests;
mod towers;
mod visual;
mod ways;

pub use battle::{Battle, Posture, hub_of};
pub use diplomacy::{Diplomacy, DiplomacyError, Relation, Stance, is_npc, other_holder};
pub use foes::{BOW_RANGE, Foe, HoldFire, reach};
pub use garrison::Adequacy;
pub use line::Struck;
pub use muster::{Muster, fighters_of};
pub use offences::Offences;
pub use safe_mode::{Peril, SafeModeBlocker, check as check_safe_mode};
pub use settings::DefenseSettings;
pub use shelter::Shelter;
pub use towers::{fire_at_nearest, plain_foes, run_towers};

use serde::{Deserialize, Serialize};

use crate::colony::layout::Plan;
use crate::kernel::feature::{Feature, Hooks, Layer};
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{PerRoom, RoomName, StructureType, Tick, Tile};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::settings::{Authority, Settings, declare};
use crate::kernel::signals::{Cadence, Recent};
use crate::kernel::world::{Handle, Intent, Refused, Room, World};
use crate::services::alerts::Alerts;
use crate::services::roster::{Roster, SpawnRequest};

/// Ticks between two readings of a colony's ramparts: in peace, and with foes about.
const INSPECTION_PERIOD: (u32, u32) = (100, 10);
/// A battle outlasts its last foe by this long, so that one who steps out and back in does not begin it anew.
const LULL_TICKS: u32 = 20;
/// Advice that is not followed is mailed once in the life of a wave of attackers.
const ADVICE_PERIOD: u32 = CREEP_LIFE_TIME;

/// How a colony's ramparts stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Readiness {
    pub ramparts: u32,
    /// The hits of the weakest; 0 without any.
    pub weakest: u32,
    /// Tiles of the planned perimeter that are still open.
    pub gaps: u32,
}

#[derive(Default)]
struct ColonyDefense {
    battle: Option<Box<Battle>>,
    /// When a foe was last seen, and when the colony was last assessed.
    foe_seen: Tick,
    assessed: Tick,
    /// Those who stepped over the border under fire.
    dancers: Recent<Handle, 16>,
    readiness: Readiness,
    inspected: Cadence,
    /// What it raises while its towers suffice for any foes of its own.
    readying: Option<SpawnRequest>,
    readied: Cadence,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Defense {
    players: Diplomacy,
    /// When the operator was last told that a colony needs safe mode.
    advised: PerRoom<Cadence>,
    #[serde(skip)]
    colonies: PerRoom<ColonyDefense>,
    #[serde(skip)]
    offences: Offences,

    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Defense {
    const NAME: &'static str = "defense";

    fn after_load(&mut self) {
        self.players.split_lists();
    }

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Defense {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Defense",
            settings: &[declare::<DefenseSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            room_stats: &[stats::DEFENSE],
            visuals: &[Layer {
                is_on: |settings| settings.of::<DefenseSettings>().draws,
                height: 0,
                draw: visual::draw,
            }],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        self.colonies.retain(|room, _| world.is_colony(room));
        if self.advised.retain(|room, _| world.is_colony(room)) {
            self.dirty.mark();
        }
    }
}

impl Defense {
    pub fn diplomacy(&self) -> &Diplomacy {
        &self.players
    }

    pub fn offences(&self) -> &Offences {
        &self.offences
    }

    /// One bad name refuses them all.
    pub fn set_stance(&mut self, world: &World, names: &[&str], stance: Stance) -> Result<(), DiplomacyError> {
        let mut players = self.players.clone();
        for name in names {
            let is_seen = world.rooms_in_sight().flat_map(Room::foreign_creeps).any(|creep| creep.owner == *name);
            players.set(name, stance, is_seen)?;
        }
        self.set_diplomacy(players);
        Ok(())
    }

    pub fn set_diplomacy(&mut self, players: Diplomacy) {
        if self.players != players {
            self.players = players;
            self.dirty.mark();
        }
    }

    /// False while its stage is set aside.
    pub fn is_current(&self, room: RoomName, now: Tick) -> bool {
        self.colonies.get(room).is_some_and(|colony| colony.assessed == now)
    }

    /// This tick's assessment of a colony that has foes in it.
    pub fn battle(&self, room: RoomName, now: Tick) -> Option<&Battle> {
        self.colonies.get(room).filter(|colony| colony.foe_seen == now)?.battle.as_deref()
    }

    pub fn posture(&self, room: RoomName, now: Tick) -> Posture {
        self.battle(room, now).map_or(Posture::Peace, |battle| battle.posture)
    }

    /// The barriers that are under attack.
    pub fn pressed(&self, room: RoomName, now: Tick) -> &[Tile] {
        self.battle(room, now).map_or(&[], |battle| &battle.pressed)
    }

    /// True too in the lull after a battle's last foe.
    pub fn is_fighting(&self, room: RoomName) -> bool {
        self.colonies.get(room).is_some_and(|colony| colony.battle.is_some())
    }

    /// At most one request a slot. The home's own go before those of missions, and the same creeps serve both.
    pub fn demand(&self, room: RoomName, abroad: impl Iterator<Item = SpawnRequest>) -> Vec<SpawnRequest> {
        let own = self.colonies.get(room).map_or([None; 2], |colony| match &colony.battle {
            Some(battle) => [battle.demand.or(colony.readying), battle.repairers],
            None => [colony.readying, None],
        });
        let is_free = |request: &SpawnRequest| own.iter().flatten().all(|own| own.slot() != request.slot());
        own.into_iter().flatten().chain(abroad.filter(is_free)).collect()
    }

    /// True too while the besiegers have fallen back.
    pub fn is_besieged(&self, room: RoomName) -> bool {
        self.colonies.get(room).and_then(|colony| colony.battle.as_ref()).is_some_and(|battle| battle.is_siege)
    }

    pub fn readiness(&self, room: RoomName) -> Readiness {
        self.colonies.get(room).map(|colony| colony.readiness).unwrap_or_default()
    }

    pub fn assess(
        &mut self,
        world: &World,
        room: &Room,
        roster: &Roster,
        plan: Option<&Plan>,
        settings: &DefenseSettings,
    ) {
        self.note_aggressors(world, room, settings);
        let (now, colony) = (world.time, self.colonies.entry(room.name));
        let foes = foes::find(room, &self.players, settings.trespassers);
        let is_gone = |target: &&Foe| foes.iter().all(|foe| foe.handle != target.handle);
        let shot_at = colony.battle.as_ref().filter(|_| colony.foe_seen + 1 == now).and_then(|battle| battle.target());
        if let Some(fled) = shot_at.filter(is_gone).filter(|foe| foe.tile.edge_distance() <= 1) {
            colony.dancers.push(fled.handle);
        }
        if !foes.is_empty() {
            let battle = colony.battle.get_or_insert_with(|| Box::new(Battle::begin(room)));
            battle.foes = foes;
            battle.assess(world, room, roster, &colony.dancers, settings);
            colony.foe_seen = now;
        } else if colony.battle.as_ref().is_some_and(|it| now.wrapping_sub(colony.foe_seen) > it.lull()) {
            colony.battle = None;
        }
        let period = if colony.battle.is_some() { INSPECTION_PERIOD.1 } else { INSPECTION_PERIOD.0 };
        if colony.inspected.take_staggered(now, period, room.stagger()) {
            let hits = world.host().hits_of(&room.mine(StructureType::Rampart).map(|it| it.handle).collect::<Vec<_>>());
            let (weakest, gaps) = (hits.iter().copied().min().unwrap_or(0), plan.map_or(0, |it| it.gaps(room).count()));
            colony.readiness = Readiness { ramparts: hits.len() as u32, weakest, gaps: gaps as u32 };
        }
        colony.assessed = now;
        self.make_ready(world, room, roster, plan, settings);
    }

    /// Holds a grudge against each player whose creeps harmed us there.
    pub fn note_aggressors(&mut self, world: &World, room: &Room, settings: &DefenseSettings) {
        for foreign in self.offences.witness(world, room) {
            if self.players.resent(&foreign.owner, world.time, settings.grudge_ticks) {
                self.dirty.mark();
            }
        }
    }

    /// Follows the advice to fire safe mode, or notes why not. Every colony must have been assessed first.
    pub fn last_resort(&mut self, world: &World, room: &Room, settings: &Settings, alerts: &mut Alerts) {
        let Some(peril) = self.battle(room.name, world.time).and_then(|battle| battle.peril.as_ref()) else { return };
        let outranks = |other: &&Room| {
            let battle = self.battle(other.name, world.time);
            battle.is_some_and(|battle| battle.is_losing || battle.peril.is_some())
                && safe_mode::worth(world, other) > safe_mode::worth(world, room)
                && safe_mode::check(world, other).is_ok()
        };
        let outcome = safe_mode::check(world, room).and_then(|()| match world.colonies().find(outranks) {
            Some(other) => Err(SafeModeBlocker::Reserved { room: other.name }),
            None if settings.of::<DefenseSettings>().safe_mode == Authority::Manual => Err(SafeModeBlocker::Manual),
            None => fire_safe_mode(world, room),
        });
        let (now, name) = (world.time, room.name);
        match &outcome {
            Ok(()) => log::warn!("{name}: firing safe mode, since {peril}"),
            Err(block) if self.advised.get(name).is_none_or(|told| told.is_due(now, ADVICE_PERIOD)) => {
                alerts.raise(now, &format_args!("{name} needs safe mode, since {peril}. It is not fired: {block}"));
                self.advised.entry(name).stamp(now);
                self.dirty.mark();
            }
            Err(_) => {}
        }
        if let Some(battle) = self.colonies.get_mut(room.name).and_then(|colony| colony.battle.as_mut()) {
            battle.withheld = outcome.err();
        }
    }
}

pub fn fire_safe_mode(world: &World, room: &Room) -> Result<(), SafeModeBlocker> {
    safe_mode::check(world, room)?;
    let controller = room.controller().map(|controller| controller.handle).unwrap_or_default();
    match world.act(Intent::SafeMode { controller }) {
        Err(Refused::Game(code)) => Err(SafeModeBlocker::Refused { code }),
        _ => Ok(()),
    }
}
