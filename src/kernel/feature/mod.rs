//! A feature is one folder and one line in `app::empire`. Through this trait the rest of the program saves it, lists
//! its settings and commands, and reports on it. When it runs is written out in the schedule, `app::tick`.

mod args;
mod canvas;
mod command;
mod context;
mod stats;
mod text;
mod writer;

pub use args::{Args, Outcome, Refusal, quote};
pub use canvas::{Canvas, Color, Point};
pub use command::{Addendum, Command, MOST_ROWS, Run, Subject, each_colony, tell_rest};
pub use context::Context;
pub(crate) use stats::stats;
pub use stats::{Block, Outline};
pub use text::Text;
pub(crate) use text::say;
pub use writer::{Figure, Writer, is_key_letter};

use std::any::Any;

use crate::kernel::memory::Stored;
use crate::kernel::settings::{Declaration, Settings};
use crate::kernel::world::{Room, World};

pub trait Feature: Any {
    fn hooks(&self) -> &'static Hooks;

    /// Its section of Memory. There is no default, so a feature that saves nothing has to say so.
    fn saved(&mut self) -> Option<&mut dyn Stored>;

    /// Drops what is kept about rooms that are no longer ours.
    fn forget_lost(&mut self, _world: &World) {}

    /// The features that it holds, each of which may have a section of its own.
    fn member(&self, _index: usize) -> Option<&dyn Feature> {
        None
    }

    fn member_mut(&mut self, _index: usize) -> Option<&mut dyn Feature> {
        None
    }
}

/// What a feature shows the operator. Its declarations are private to its folder, so the compiler reports any that is
/// left out here as dead code.
pub struct Hooks {
    /// Heads its commands in the help.
    pub title: &'static str,
    pub settings: &'static [Declaration],
    pub commands: &'static [Command],
    pub why: &'static [Subject],
    pub addenda: &'static [Addendum],
    /// At the top level of `Memory.stats`.
    pub stats: &'static [EmpireStats],
    /// Under `rooms.<name>`, for each colony.
    pub room_stats: &'static [RoomStats],
    pub visuals: &'static [Layer],
}

pub type EmpireStats = Block<fn(&mut Writer, &Context)>;
pub type RoomStats = Block<fn(&mut Writer, &Context, &Room)>;

/// A room visual.
pub struct Layer {
    pub is_on: fn(&Settings) -> bool,
    /// A higher layer is drawn over a lower one.
    pub height: u32,
    pub draw: fn(&mut Canvas, &Context, &Room),
}

impl Hooks {
    pub const NONE: Hooks = Hooks {
        title: "",
        settings: &[],
        commands: &[],
        why: &[],
        addenda: &[],
        stats: &[],
        room_stats: &[],
        visuals: &[],
    };
}

impl dyn Feature {
    /// Itself, and then its members.
    pub fn with_members(&self) -> impl Iterator<Item = &dyn Feature> {
        std::iter::once(self).chain((0..).map_while(|index| self.member(index)))
    }

    pub fn visit(&mut self, visit: &mut dyn FnMut(&mut dyn Feature)) {
        visit(self);
        for index in 0.. {
            let Some(member) = self.member_mut(index) else { break };
            visit(member);
        }
    }
}
