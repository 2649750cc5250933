//! What is watched in one colony.

use serde::{Deserialize, Serialize};

use super::settings::AlertSettings;
use super::{IsFriend, News, Topic};
use crate::kernel::game::constants::controller_downgrade;
use crate::kernel::game::{Part, StructureType, Tick};
use crate::kernel::signals::Latch;
use crate::kernel::world::{ForeignCreep, Owner, Room, World};

/// The timer must regain this share of its length, or one upgrade after another would each end the alert.
const DOWNGRADE_MARGIN: f32 = 0.05;
const INVADERS: &str = "Invader";
const NAME_LIMIT: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Watch {
    spawns: u32,
    attacked: bool,
    /// Since when no attacker has been seen, while the attack still counts as going on.
    calm: Option<Tick>,
    safe_mode: Latch,
    downgrade: Latch,
    /// When the last of the known nukes lands.
    nuke: Option<Tick>,
}

fn count_spawns(room: &Room) -> u32 {
    room.mine(StructureType::Spawn).count() as u32
}

/// A passing hauler or scout is no attack. A worker is one when it stands by something that it could dismantle.
fn is_attacker(foreign: &ForeignCreep, room: &Room) -> bool {
    let (parts, beside) = (foreign.abilities().parts, |tile| foreign.pos.tile.range(tile) <= 1);
    let mut ours = room.structures().iter().filter(|it| it.owner == Owner::Us || it.kind == StructureType::Wall);
    foreign.is_armed()
        || (parts.count(Part::Claim) > 0 && room.controller().is_some_and(|controller| beside(controller.tile)))
        || (parts.count(Part::Work) > 0 && ours.any(|structure| beside(structure.tile)))
}

/// Mail may be shown as HTML, and a private server allows any name.
fn plain(name: &str) -> String {
    let keep = |letter: char| if letter.is_alphanumeric() || " _-".contains(letter) { letter } else { '?' };
    name.chars().take(NAME_LIMIT).map(keep).collect()
}

impl Watch {
    /// The safe mode that a new colony starts with is no news.
    pub fn begin(room: &Room) -> Watch {
        let mut watch = Watch { spawns: count_spawns(room), ..Watch::default() };
        watch.safe_mode.update(room.control().safe_mode > 0, false);
        watch
    }

    /// In every tick. In peace it asks the game nothing.
    pub fn glance(&mut self, room: &Room, settings: &AlertSettings, is_friend: IsFriend, tell: &mut dyn FnMut(News)) {
        let (now, left) = (room.seen, count_spawns(room));
        if left < std::mem::replace(&mut self.spawns, left) {
            tell(News::SpawnLost { room: room.name, left });
        }

        let counts = |foreign: &&ForeignCreep| {
            (settings.invaders || foreign.owner != INVADERS) && !is_friend(&foreign.owner) && is_attacker(foreign, room)
        };
        let mut attackers = room.foreign_creeps().iter().filter(counts);
        if let Some(first) = attackers.next() {
            if !self.attacked {
                tell(News::Attack {
                    room: room.name,
                    owner: plain(&first.owner),
                    creeps: 1 + attackers.count() as u32,
                });
            }
            (self.attacked, self.calm) = (true, None);
        } else if self.attacked && now.wrapping_sub(*self.calm.get_or_insert(now)) >= settings.calm_ticks {
            (self.attacked, self.calm) = (false, None);
            tell(News::AttackOver { room: room.name, ticks: settings.calm_ticks });
        }
    }

    /// What changes slowly.
    pub fn inspect(&mut self, room: &Room, world: &World, settings: &AlertSettings, tell: &mut dyn FnMut(News)) {
        let (control, level, name) = (room.control(), room.level(), room.name);
        let ticks = control.safe_mode;
        if self.safe_mode.update(ticks > 0, ticks == 0) {
            tell(if ticks > 0 { News::SafeMode { room: name, ticks } } else { News::SafeModeOver { room: name } });
        }

        let ticks = control.ticks_to_downgrade;
        let share = ticks as f32 / controller_downgrade(level as u8).unwrap_or(1) as f32;
        let is_near = share < settings.downgrade_share;
        if self.downgrade.update(is_near, share >= settings.downgrade_share + DOWNGRADE_MARGIN) {
            let near = News::Downgrade { room: name, level, ticks };
            tell(if is_near { near } else { News::DowngradeOver { room: name, level, ticks } });
        }

        // All nukes fly equally long, so a new one lands after those that are known.
        let (nukes, known) = (world.host().nukes(name), self.nuke);
        for &(tile, ticks) in nukes.iter().filter(|&&(_, ticks)| Some(world.time + ticks) > known) {
            tell(News::Nuke { at: room.pos(tile), ticks });
        }
        self.nuke = nukes.iter().map(|&(_, ticks)| world.time + ticks).max();
    }

    pub fn standing(&self) -> impl Iterator<Item = Topic> {
        let all = [
            (Topic::NoSpawn, self.spawns == 0),
            (Topic::Attack, self.attacked),
            (Topic::SafeMode, self.safe_mode.is_on()),
            (Topic::Nuke, self.nuke.is_some()),
            (Topic::Downgrade, self.downgrade.is_on()),
        ];
        all.into_iter().filter(|&(_, holds)| holds).map(|(topic, _)| topic)
    }
}
