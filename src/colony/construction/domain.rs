//! Planning domains: groups of structures that are looked at together when a cheap signature changes.

use crate::kernel::game::StructureType;
use crate::kernel::reasons::named;
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::Room;

named! {
    /// In the order in which a pass takes them.
    pub enum Domain {
        Clearing = "clearing",
        Core = "core",
        Supply = "supply",
        Defenses = "defenses",
        Roads = "roads",
        Industry = "industry",
    }
}

impl Domain {
    /// What it builds, most wanted first.
    pub(super) fn kinds(self) -> &'static [StructureType] {
        use StructureType::*;
        match self {
            Domain::Clearing => &[],
            Domain::Core => &[Tower, Extension, Storage, Spawn],
            Domain::Supply => &[Container, Link],
            Domain::Defenses => &[Rampart, Wall],
            Domain::Roads => &[Road],
            Domain::Industry => &[Terminal, Extractor, Lab, Factory, Observer, PowerSpawn, Nuker],
        }
    }

    /// Whether it waits for the economy's permission to spend.
    pub(super) fn is_optional(self) -> bool {
        matches!(self, Domain::Defenses | Domain::Roads | Domain::Industry)
    }

    /// Changes with whatever bears on the domain's sites. `common` covers what bears on all.
    pub(super) fn signature(self, room: &Room, common: Fingerprint) -> u32 {
        // Any structure but a road can block a tile, use up a limit or need a rampart.
        let solid = room.structures().len() - room.all(StructureType::Road).len();
        let sites = room.sites().iter().filter(|site| self.kinds().contains(&site.kind) || !site.mine).count();
        let own: usize = self.kinds().iter().map(|&kind| room.all(kind).len()).sum();
        common.number(solid as u32).number(sites as u32).number(own as u32).value()
    }
}
