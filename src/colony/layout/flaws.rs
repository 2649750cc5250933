//! What a plan lacks, in words.

use super::{Anchor, Plan, Slot, TOP_LEVEL};
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::reasons::reasons;

reasons! {
    pub enum Flaw {
        NoPlace => "the room has no place for a Storage that a creep could reach", "choose another room";
        CoreDoesNotFit => "the exact core does not fit, so its structures are placed one by one", "";
        LooseExtensions { count: u32 } => "{count} extensions fit in no cluster, and stand singly along the roads", "";
        NoRoomFor { kind: StructureType, missing: u32, allowed: u32 } =>
            "there is no room for {missing} of the {allowed} {kind} structures that RCL8 allows", "";
        RelocationRequired { count: u32 } =>
            "relocation required: {count} old labs or extensions keep the lab footprint from being whole",
            "destroy them by hand, or choose another site with debug.labSite";
        CutOff { count: u32 } => "{count} of the sources and the controller cannot be reached from the Storage's tile", "";
        Exposed { count: usize, kind: StructureType, tile: Tile } =>
            "no perimeter can keep attackers out of range of {count} critical structures, such as the {kind} at {tile}: ground within 3 tiles takes no rampart, being beside an exit or out of a builder's reach", "";
        AnchorLost { hub: Tile } => "the Storage at {hub} is gone; the plan stays, and it is rebuilt there",
            "debug.replan(room) lets the base move";
        Blocked { kind: StructureType, tile: Tile, by: StructureType } => "the {kind} planned at {tile} is blocked by a {by} of ours",
            "destroy it by hand, or debug.replan(room) to plan around it";
    }
}

/// A whole base has all that RCL8 allows of these. Links and containers go by the room's natural anchors.
pub(super) const COUNTED: [StructureType; 10] = [
    StructureType::Storage,
    StructureType::Spawn,
    StructureType::Tower,
    StructureType::Terminal,
    StructureType::Extension,
    StructureType::Lab,
    StructureType::Factory,
    StructureType::PowerSpawn,
    StructureType::Nuker,
    StructureType::Observer,
];

impl Plan {
    pub(super) fn missing(&self, kind: StructureType) -> u32 {
        kind.controller_structures(TOP_LEVEL).saturating_sub(self.slots_of(kind).count() as u32)
    }

    /// Whether every RCL8 structure has a place, and every workplace a way to it.
    pub fn is_whole(&self) -> bool {
        self.cut_off == 0 && self.to_relocate == 0 && COUNTED.iter().all(|&kind| self.missing(kind) == 0)
    }

    /// How it falls short of the ideal, worst first.
    pub fn flaws(&self) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        let mut note = |holds: bool, flaw| flaws.extend(holds.then_some(flaw));
        note(self.anchor == Anchor::Lost, Flaw::AnchorLost { hub: self.hub });
        note(self.cut_off > 0, Flaw::CutOff { count: self.cut_off });
        for kind in COUNTED {
            let (missing, allowed) = (self.missing(kind), kind.controller_structures(TOP_LEVEL));
            note(missing > 0, Flaw::NoRoomFor { kind, missing, allowed });
        }
        let exposed = self.perimeter.as_ref().map_or(&[][..], |perimeter| &perimeter.exposed);
        if let Some(&Slot { kind, tile, .. }) = exposed.first() {
            note(true, Flaw::Exposed { count: exposed.len(), kind, tile });
        }
        note(self.to_relocate > 0, Flaw::RelocationRequired { count: self.to_relocate });
        note(!self.exact_core, Flaw::CoreDoesNotFit);
        note(self.loose > 0, Flaw::LooseExtensions { count: self.loose });
        flaws
    }
}
