//! Flags that give orders. A flag's order is given once, and is taken back when the flag goes.

mod commands;
mod orders;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::kernel::feature::{Context, Feature, Hooks, Refusal};
use crate::kernel::game::RoomName;
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::reasons::Named;
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Flag, World};
use crate::services::takeover::Takeover;
use orders::Word;

/// Ticks between two looks at the flags, and between two tries of an order that was refused.
const PERIOD: (u32, u32) = (5, 100);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Posted {
    name: String,
    room: RoomName,
    word: Word,
    is_given: bool,
    /// It stood when the bot came, and may have been meant for another.
    is_inherited: bool,
    #[serde(skip)]
    tried: Cadence,
    #[serde(skip)]
    refusal: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Flags {
    posted: Vec<Posted>,
    has_looked: bool,
    #[serde(skip)]
    read: Cadence,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Flags {
    const NAME: &'static str = "flags";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Feature for Flags {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { title: "Avoided rooms and flags", commands: commands::ALL, ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Flags {
    /// The rooms that flags close, each with the flag's name.
    pub fn avoided(&self) -> impl Iterator<Item = (RoomName, &str)> {
        self.posted.iter().filter(|it| it.word == Word::Avoid).map(|it| (it.room, it.name.as_str()))
    }

    /// The flags that stand, when it is time to look and there is anything to follow.
    pub fn read(&mut self, world: &World) -> Option<Vec<Flag>> {
        let flags = self.read.take(world.time, PERIOD.0).then(|| world.host().flags(&Word::NAMES.join(",")))?;
        (!flags.is_empty() || !self.posted.is_empty() || !self.has_looked).then_some(flags)
    }

    pub fn follow(&mut self, cx: &mut Context, flags: &[Flag]) {
        let is_same = |posted: &Posted, flag: &Flag| (&posted.name, posted.room) == (&flag.name, flag.room);
        let gone: Vec<Posted> = self.posted.extract_if(.., |it| flags.iter().all(|flag| !is_same(it, flag))).collect();
        let (is_inherited, before) = (!std::mem::replace(&mut self.has_looked, true), self.posted.len());
        for flag in flags {
            if self.posted.iter().all(|it| !is_same(it, flag)) {
                self.posted.extend(Posted::of(flag, is_inherited));
            }
        }
        for it in gone.iter().filter(|it| it.is_given) {
            if self.posted.iter().all(|other| (other.word, other.room) != (it.word, it.room)) {
                log::info!("The flag {:?} is gone from {}, so its order is taken back.", it.name, it.room);
                it.word.take_back(cx, it.room);
            }
        }
        let has_given = self.posted.iter_mut().fold(false, |any, posted| posted.try_order(cx) | any);
        if is_inherited || has_given || !gone.is_empty() || self.posted.len() != before {
            self.dirty.mark();
        }
    }
}

impl Posted {
    fn of(flag: &Flag, is_inherited: bool) -> Option<Posted> {
        let lower = flag.name.to_ascii_lowercase();
        let word = *Word::ALL.iter().find(|word| lower.starts_with(word.name()))?;
        let (name, room, tried) = (flag.name.clone(), flag.room, Cadence::default());
        Some(Posted { name, room, word, is_given: false, is_inherited, tried, refusal: None })
    }

    /// Tells whether the order was given now.
    fn try_order(&mut self, cx: &mut Context) -> bool {
        if self.is_given || !self.tried.take(cx.world.time, PERIOD.1) {
            return false;
        }
        let outcome = match cx.get::<Takeover>().hold().filter(|_| self.is_inherited && self.word.is_lasting()) {
            Some(_) => Err(Refusal(
                "it stood there before Quartermaster came. Place it anew, or end the wait with debug.takeOver()".into(),
            )),
            None => self.word.give(cx, self.room),
        };
        match &outcome {
            Ok(reply) => log::info!("The flag {:?}: {reply}", self.name),
            Err(Refusal(cause)) if self.refusal.is_none() => log::warn!("The flag {:?} waits: {cause}.", self.name),
            Err(_) => {}
        }
        (self.is_given, self.refusal) = (outcome.is_ok(), outcome.err().map(|Refusal(cause)| cause));
        self.is_given
    }
}
