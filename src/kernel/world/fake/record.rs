//! What the bot leaves with the fake host.

use std::collections::BTreeMap;

use crate::kernel::game::RoomName;
use crate::kernel::world::Intent;

#[derive(Default)]
pub struct Record {
    /// Those accepted in the last tick that ended.
    pub intents: Vec<Intent<'static>>,
    pub mails: Vec<String>,
    /// Our public segments, and the one of another player that is asked for.
    pub published: BTreeMap<u32, String>,
    pub asked_segment: Option<(String, u32)>,
    /// The last that was drawn.
    pub map_visual: String,
    /// The text of `Memory.stats`.
    pub stats: String,
    /// The text of each section of Memory, by its name without `qm_`.
    pub sections: BTreeMap<String, String>,
    /// The text of each section that was set aside.
    pub aside: BTreeMap<String, String>,
    /// The length of what other programs keep in Memory.
    pub foreign_memory: u32,
    /// The names of the sections written since the last frame was read, in order. So are the three below.
    pub saved: Vec<String>,
    /// How often each method of `Host` was called.
    pub calls: BTreeMap<&'static str, u32>,
    pub visuals: Vec<(RoomName, String)>,
    pub markers: Vec<[u32; 2]>,
    /// Work under a marker that begins with one of these words unwinds, as if the instance had trapped.
    pub traps: Vec<u32>,
}

impl Record {
    pub(super) fn begin_tick(&mut self) {
        self.saved.clear();
        self.calls.clear();
        self.visuals.clear();
        self.markers.drain(..self.markers.len().saturating_sub(1));
    }
}
