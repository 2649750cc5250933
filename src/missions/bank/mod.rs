//! Power banks. Pairs of an attacker and a healer break one, side by side or in turn, and porters come as it falls.
//!
//! A bank is started only if the forecast has it fall well before it decays, and the sum pays. The same forecast is made
//! again in each round: it orders the next pair and the porters, and ends the raid as soon as the bank cannot fall in
//! time. No other player is ever attacked over one.

mod appraisal;
mod commands;
mod crew;
mod forecast;
mod kind;
mod raid;
mod settings;
mod stats;

use serde::{Deserialize, Serialize};

use crate::colony::squads::{Ranks, porter_role, soldier_role};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{Pos, RoomName, Tick, room_distance};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::named;
use crate::kernel::settings::declare;
use crate::kernel::signals::Recent;
use crate::kernel::world::{Room, World};
use crate::missions::Home;
use crate::services::roster::{Employer, Role};
use raid::{Phase, Raid};
use settings::BankSettings;

const MOST_RAIDS: usize = 40;
const BANK: Employer = Employer::new("powerBank", &[PAIR[0], PAIR[1], PORTER]);
const PAIR: Ranks = [Role(&soldier_role("breaker")), Role(&soldier_role("nurse"))];
const PORTER: Role = Role(&porter_role("porter"));

named! {
    /// How a raid ended.
    pub enum End {
        Broken = "broken",
        TooLate = "given up, since it could not be broken in time",
        Rival = "left to another player, who came first",
        DrivenOff = "given up, since our pairs were driven off",
        Cancelled = "cancelled",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ending {
    pos: Pos,
    /// It tells this bank from a later one on the same tile.
    decays: Tick,
    tick: Tick,
    end: End,
    power: u32,
    delivered: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Banks {
    raids: Vec<Raid>,
    endings: Recent<Ending, 20>,
    /// Running totals.
    delivered: u32,
    broken: u32,
    given_up: u32,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Banks {
    const NAME: &'static str = "banks";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Banks {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Power banks",
            settings: &[declare::<BankSettings>],
            commands: commands::ALL,
            why: &[commands::WHY],
            stats: &[stats::BANKS],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }

    fn forget_lost(&mut self, world: &World) {
        if self.raids.extract_if(.., |raid| !world.is_colony(raid.home)).count() > 0 {
            self.dirty.mark();
        }
    }
}

impl Banks {
    fn of_home(&self, home: RoomName) -> impl Iterator<Item = &Raid> {
        self.raids.iter().filter(move |raid| raid.home == home)
    }

    fn live(&self) -> impl Iterator<Item = &Raid> {
        self.raids.iter().filter(|raid| raid.phase != Phase::Candidate)
    }

    /// Each known bank is the nearest grown colony's, of those that are not at another.
    fn list_candidates(&mut self, home: Home) {
        let (world, settings) = (home.world, home.settings.of::<BankSettings>());
        for (room, fact) in home.intel.dossiers().filter_map(|(room, dossier)| Some((room, dossier.bank?))) {
            let is_able = |other: &&Room| {
                other.level() >= settings.from_level && room_distance(other.name, room) <= settings.range
            };
            let is_busy = |name| self.of_home(name).any(|raid| raid.phase == Phase::Breaking);
            let turn = |other: &&Room| (is_busy(other.name), u32::MAX - other.level(), room_distance(other.name, room));
            let is_ours = world.colonies().filter(is_able).min_by_key(turn).is_some_and(|it| it.name == home.room.name);
            let pos = Pos::new(room, fact.tile);
            let has_ended = self.endings.iter().any(|end| (end.pos, end.decays) == (pos, fact.decays));
            if is_ours && !has_ended && world.time < fact.decays {
                self.raids.retain(|it| {
                    it.pos != pos || it.home == home.room.name || it.phase != Phase::Candidate || it.approved
                });
                if self.raids.len() < MOST_RAIDS && self.raids.iter().all(|raid| raid.pos != pos) {
                    self.raids.push(Raid::new(home.room.name, pos, fact, world.time));
                    self.dirty.mark();
                }
            }
        }
    }

    fn take_round(&mut self, home: Home) {
        self.list_candidates(home);
        let live = self.live().count() as u32;
        let is_busy = self.of_home(home.room.name).any(|raid| raid.phase == Phase::Breaking);
        for index in (0..self.raids.len()).rev() {
            let raid = &mut self.raids[index];
            if raid.home != home.room.name {
                continue;
            }
            let before = raid.gist();
            let end = raid.review(home, live, is_busy);
            if before != raid.gist() {
                self.dirty.mark();
            }
            end.into_iter().for_each(|end| self.end(index, end, home.world.time));
        }
    }

    /// Its creeps go home and are recycled, and what its porters hold is still delivered.
    fn end(&mut self, index: usize, end: End, now: Tick) {
        let Raid { pos, bank, phase, delivered, .. } = self.raids.remove(index);
        self.dirty.mark();
        if phase != Phase::Candidate {
            log::info!("{}: the power bank was {end}; {delivered} of its {} power came home", pos.room, bank.power);
            *(if end == End::Broken { &mut self.broken } else { &mut self.given_up }) += 1;
        }
        if phase != Phase::Candidate || end == End::Cancelled {
            self.endings.push(Ending { pos, decays: bank.decays, tick: now, end, power: bank.power, delivered });
        }
    }
}
