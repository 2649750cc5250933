//! What holding a room against players has cost, and when it is given up.

use serde::{Deserialize, Serialize};

use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{PerRoom, RoomName, Tick};

/// A room is given up for at least and at most this long. Each time in a row doubles the wait.
const CONCESSION_TICKS: (u32, u32) = (500, 12_000);
/// A room that was given up is still watched this long after the wait, so that a scout's look decides what follows.
const PROBATION_TICKS: u32 = 2 * CREEP_LIFE_TIME;
const MOST_ACCOUNTS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    /// The energy that guards and lost creeps have cost there, and that the room has not yet earned back.
    pub debt: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concession: Option<Concession>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Concession {
    pub home: RoomName,
    pub until: Tick,
    pub times: u32,
    /// What the room netted in a tick.
    pub income: f32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Accounts(PerRoom<Account>);

impl Accounts {
    pub fn of(&self, room: RoomName) -> Account {
        self.0.get(room).copied().unwrap_or_default()
    }

    pub fn concessions(&self) -> impl Iterator<Item = (RoomName, Concession)> {
        self.0.iter().filter_map(|(room, account)| Some((room, account.concession?)))
    }

    fn open(&mut self, room: RoomName) -> Option<&mut Account> {
        (self.0.len() < MOST_ACCOUNTS || self.0.get(room).is_some()).then(|| self.0.entry(room))
    }

    pub fn charge(&mut self, room: RoomName, energy: f32) {
        self.open(room).into_iter().for_each(|account| account.debt += energy);
    }

    pub fn repay(&mut self, room: RoomName, energy: f32) {
        self.0.get_mut(room).into_iter().for_each(|account| account.debt = (account.debt - energy).max(0.0));
    }

    /// Gives a room up for the life of its foes. What was spent is written off.
    pub fn concede(&mut self, room: RoomName, home: RoomName, income: f32, (now, foes_until): (Tick, Tick)) {
        let times = self.of(room).concession.map_or(0, |earlier| earlier.times).min(8);
        let ticks = (foes_until.saturating_sub(now).max(CONCESSION_TICKS.0) << times).min(CONCESSION_TICKS.1);
        let concession = Some(Concession { home, until: now + ticks, times: times + 1, income });
        self.open(room).into_iter().for_each(|account| *account = Account { debt: 0.0, concession });
    }

    /// Ends the wait, and tells whether there was one.
    pub fn reopen(&mut self, room: RoomName, now: Tick) -> bool {
        let concession = self.0.get_mut(room).and_then(|it| it.concession.as_mut()).filter(|it| now < it.until);
        concession.map(|it| it.until = now).is_some()
    }

    /// Drops what is settled or no longer guarded. Tells whether any account is left, or was.
    pub fn close(&mut self, now: Tick, is_guarded: impl Fn(RoomName) -> bool) -> bool {
        for (_, account) in self.0.iter_mut() {
            account.concession.take_if(|it| now >= it.until + PROBATION_TICKS);
        }
        self.0.retain(|room, it| it.concession.is_some() || (it.debt > 0.0 && is_guarded(room))) || !self.0.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::world::fake::room;

    #[test]
    fn each_concession_in_a_row_lasts_twice_as_long_and_peace_ends_the_row() {
        let (mut accounts, remote) = (Accounts::default(), room("W1N2"));
        let wait = |accounts: &mut Accounts, now| {
            accounts.concede(remote, room("W1N1"), 10.0, (now, now + 1000));
            accounts.of(remote).concession.unwrap().until - now
        };
        assert_eq!([0; 6].map(|now| wait(&mut accounts, now)), [1000, 2000, 4000, 8000, 12_000, 12_000]);
        accounts.close(12_000 + PROBATION_TICKS, |_| true);
        assert_eq!(wait(&mut accounts, 20_000), 1000);
    }
}
