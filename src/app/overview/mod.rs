//! The view of the whole: help, status, the account's and the colonies' stats, and the dashboard.

mod commands;
mod cpu;
mod dashboard;
mod inspect;
mod map;
mod saved;
mod settings;
mod stats;
#[cfg(test)]
mod tests;
mod upgrade;
mod watch;

use settings::DashboardSettings;

use crate::kernel::feature::{Context, Feature, Hooks, Layer};
use crate::kernel::memory::Stored;
use crate::kernel::settings::{Settings, declare};
use crate::kernel::signals::Cadence;

const MAP_PERIOD: u32 = 10;

#[derive(Default)]
pub struct Overview {
    /// The name of each section of Memory.
    pub sections: Vec<&'static str>,
    /// The game forgets the map's visual after each tick, so the last one is sent again until the next is made.
    map: (Cadence, String),
}

impl Overview {
    pub fn wants_map(settings: &Settings) -> bool {
        settings.of::<DashboardSettings>().map
    }

    pub fn draw_map(&mut self, cx: &Context) {
        if self.map.0.take(cx.world.time, MAP_PERIOD) {
            self.map.1 = map::draw(cx);
        }
        cx.world.host().draw_map(&self.map.1);
    }
}

impl Feature for Overview {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "General",
            settings: &[declare::<DashboardSettings>],
            commands: commands::ALL,
            why: &[upgrade::WHY, cpu::WHY],
            stats: &[stats::ACCOUNT],
            room_stats: &[stats::COLONY],
            visuals: &[Layer {
                is_on: |settings| settings.of::<DashboardSettings>().dashboard,
                height: 9,
                draw: dashboard::draw,
            }],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }
}
