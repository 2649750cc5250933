//! The view of the whole: help, status, the account's and the colonies' stats, and the dashboard.

mod commands;
mod cpu;
mod dashboard;
mod saved;
mod settings;
mod stats;
#[cfg(test)]
mod tests;
mod upgrade;

use settings::DashboardSettings;

use crate::kernel::feature::{Feature, Hooks, Layer};
use crate::kernel::memory::Stored;
use crate::kernel::settings::declare;

#[derive(Default)]
pub struct Overview {
    /// The name of each section of Memory.
    pub sections: Vec<&'static str>,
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
