//! The game shows one segment of another player at a time, so the League's and each friend's are read in turn.

use serde::{Deserialize, Serialize};

use super::protocol::{LEAGUE, REQUESTS_SEGMENT, Request, read_members, read_requests};
use super::settings::AllySettings;
use super::{Allies, Inputs};
use crate::colony::defense::Stance;
use crate::kernel::reasons::reasons;
use crate::kernel::signals::Cadence;

/// Ticks from asking for a segment to reading it.
const TURN_TICKS: u32 = 10;
/// The least ticks between two readings of one friend.
const ROUND_TICKS: u32 = 100;
/// Ticks between two readings of the League's list, and before another try when there was none.
const LEAGUE_TICKS: (u32, u32) = (5000, 500);

reasons! {
    pub(super) enum Silence {
        Nothing => "they publish no segment 90", "check the letter case of the name, which the game needs exactly";
        Garbled => "their segment 90 is not in the format of simpleAllies", "";
        NoLeague => "the League's list cannot be read on this server", "name your friends with debug.player";
        NoAlliance => "the League lists no such alliance", "give its short name in allies.alliance";
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Listener {
    /// Whose segment the game was asked for.
    asked: Option<String>,
    turn: Cadence,
    league_read: Cadence,
    #[serde(skip)]
    round: Cadence,
    /// The friends who are yet to be read in this round, the next one last.
    #[serde(skip)]
    queue: Vec<String>,
    #[serde(skip)]
    pub league_trouble: Option<Silence>,
    #[serde(skip)]
    pub heard: Vec<(String, Result<Vec<Request>, Silence>)>,
}

impl Listener {
    pub fn restarted(&self) -> Listener {
        Listener { asked: self.asked.clone(), ..Listener::default() }
    }

    fn next(&mut self, inputs: &Inputs) -> Option<(String, u32)> {
        let (now, settings) = (inputs.world.time, inputs.settings.of::<AllySettings>());
        let period = if self.league_trouble.is_some() { LEAGUE_TICKS.1 } else { LEAGUE_TICKS.0 };
        if !settings.alliance.is_empty() && self.league_read.take(now, period) {
            return Some((LEAGUE.0.into(), LEAGUE.1));
        }
        if (settings.budget == 0 && !settings.publishes) || inputs.is_austere {
            return None;
        }
        if self.queue.is_empty() && self.round.take(now, ROUND_TICKS) {
            let friends = inputs.defense.diplomacy().relations(now).filter(|it| it.stance == Stance::Friendly);
            self.queue = friends.map(|it| it.name.clone()).collect();
            self.heard.retain(|(name, _)| self.queue.contains(name));
        }
        Some((self.queue.pop()?, REQUESTS_SEGMENT))
    }
}

impl Allies {
    pub(super) fn listen(&mut self, inputs: &mut Inputs) {
        let (now, host) = (inputs.world.time, inputs.world.host());
        if !self.listener.turn.take(now, TURN_TICKS) {
            return;
        }
        let asked = self.listener.asked.take();
        if let Some(player) = &asked {
            let text = host.foreign_segment().filter(|(shown, _)| shown == player).map(|(_, text)| text);
            match player == LEAGUE.0 {
                true => self.hear_league(inputs, text),
                false => self.hear_friend(inputs, player, text),
            }
        }
        let next = self.listener.next(inputs);
        // With nothing of ours to ask for, what the player has asked for by hand stays.
        if asked.is_some() || next.is_some() {
            host.ask_for_segment(next.as_ref().map(|(player, segment)| (player.as_str(), *segment)));
            self.dirty.mark_evidence();
        }
        self.listener.asked = next.map(|(player, _)| player);
    }

    /// While the list cannot be read, the members stay as they were.
    fn hear_league(&mut self, inputs: &mut Inputs, text: Option<String>) {
        let members = text.and_then(|text| read_members(&text, &self.alliance));
        let trouble =
            members.as_ref().map_or(Some(Silence::NoLeague), |it| it.is_empty().then_some(Silence::NoAlliance));
        if let Some(trouble) = trouble.as_ref().filter(|_| trouble != self.listener.league_trouble) {
            log::warn!("The members of the alliance {:?} are not known: {trouble}.", self.alliance);
        }
        self.listener.league_trouble = trouble;
        if let Some(members) = members {
            let names: Vec<&str> = members.iter().map(String::as_str).collect();
            inputs.defense.set_diplomacy(inputs.defense.diplomacy().with_members(&names, inputs.world.time));
        }
    }

    fn hear_friend(&mut self, inputs: &mut Inputs, name: &str, text: Option<String>) {
        let read = |text: String| read_requests(&text, inputs.world.time).ok_or(Silence::Garbled);
        let requests = text.ok_or(Silence::Nothing).and_then(read);
        for request in requests.iter().flatten() {
            if inputs.defense.diplomacy().is_friend(name) && self.gifts.answer(inputs, name, request) {
                self.dirty.mark();
            }
        }
        self.listener.heard.retain(|(other, _)| other != name);
        self.listener.heard.push((name.into(), requests));
    }
}
