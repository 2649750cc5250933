//! The saved reservation of a colony, and the questions that others ask of it.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::Slot;
use crate::kernel::game::{Grid, StructureType, Tile};
use crate::kernel::reasons::named;
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::{Owner, Room, Structure};

/// Raise it when the planner would draw a better base. Every colony is then planned again around what stands.
pub(super) const VERSION: u32 = 3;
/// Plans of this version lack only the towers' places and the roads and cover of the line.
pub(super) const BEFORE_SIEGE: u32 = 2;

/// From this level a colony is worth the visit of archers who outheal its towers.
const COVER_LEVEL: u32 = 6;

named! {
    /// What holds the plan in place.
    #[derive(Default)]
    pub enum Anchor {
        /// Nothing stood in the room, so the plan chose the first spawn's tile.
        #[default]
        Open = "open",
        Spawn = "spawn",
        Storage = "storage",
        /// The Storage stood and is gone. The plan stays where it is, for the operator to review.
        Lost = "lost",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Perimeter {
    /// Each needs a rampart, unless a wall of ours stands on it.
    pub line: Vec<Tile>,
    /// The buildings and the defenders' roads inside the line that an archer can hit from outside.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cover: Vec<Tile>,
    /// The critical structures that no line can keep out of range.
    pub(super) exposed: Vec<Slot>,
}

/// Each part runs from 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub logistics: f32,
    pub completeness: f32,
    pub compactness: f32,
}

impl Score {
    pub fn total(self) -> f32 {
        0.5 * self.logistics + 0.3 * self.completeness + 0.2 * self.compactness
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Plan {
    pub(super) version: u32,
    pub(super) revision: u32,
    pub(super) anchor: Anchor,
    pub(super) hub: Tile,
    pub(super) first_spawn: Option<Tile>,
    pub(super) filler: Option<Tile>,
    pub(super) pad: Option<Tile>,
    pub(super) mineral_spot: Option<Tile>,
    /// Each source that can be reached, followed by its container's tile.
    pub(super) spots: Vec<Tile>,
    /// Within a kind, in the order of building.
    pub(super) slots: Vec<Slot>,
    /// The tiles beside the controller that can hold a rampart.
    pub(super) controller_ring: Vec<Tile>,
    /// What the towers deal on the weakest tile of the line that they were placed for. The cut keeps to that.
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) firepower: u32,
    /// Cut once a level asks for it.
    pub(super) perimeter: Option<Perimeter>,
    /// A former owner's containers, and those of their walls and ramparts that are in the way.
    pub(super) leftovers: Vec<Slot>,
    /// The room's walls were there before us, so they are not ours to keep up.
    pub(super) inherited_walls: bool,
    pub(super) adopted: bool,
    pub(super) exact_core: bool,
    /// The operator's lab site when the plan was made.
    pub(super) lab_site: Option<Tile>,
    /// Old labs and extensions that must go before the lab footprint is whole.
    pub(super) to_relocate: u32,
    /// Extensions that found no place in a pod.
    pub(super) loose: u32,
    /// Sources and the controller that no walk from the hub reaches.
    pub(super) cut_off: u32,
    pub(super) score: Score,
    #[serde(skip)]
    pub(super) marks: Marks,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// Flags per tile, made on first use. They follow from the rest, so any two compare equal.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks(OnceCell<Grid<u8>>);

impl PartialEq for Marks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

const LANE: u8 = 1;
const RESERVED: u8 = 2;

impl Plan {
    /// The Storage's tile.
    pub fn hub(&self) -> Tile {
        self.hub
    }

    /// The tile of a source's container.
    pub fn harvest_spot(&self, source: Tile) -> Option<Tile> {
        self.spots.chunks_exact(2).find(|pair| pair[0] == source).map(|pair| pair[1])
    }

    /// The tile of the controller's container. Upgraders stand on and around it.
    pub fn controller_pad(&self) -> Option<Tile> {
        self.pad
    }

    /// The tile of the mineral's container.
    pub fn mineral_spot(&self) -> Option<Tile> {
        self.mineral_spot
    }

    /// Beside the Storage and its link.
    pub fn filler_spot(&self) -> Option<Tile> {
        self.filler
    }

    /// Where the first spawn stands, or is best placed.
    pub fn first_spawn(&self) -> Option<Tile> {
        self.first_spawn
    }

    /// The tiles from which a claimer could attack the controller.
    pub fn controller_ring(&self) -> &[Tile] {
        &self.controller_ring
    }

    pub fn perimeter(&self) -> Option<&Perimeter> {
        self.perimeter.as_ref()
    }

    /// The tiles behind the line that need a rampart now: those of the cover on which something stands.
    pub fn cover(&self, room: &Room) -> impl Iterator<Item = Tile> {
        let cover = self.perimeter.iter().filter(|_| room.level() >= COVER_LEVEL).flat_map(|it| &it.cover).copied();
        let is_ours =
            |s: &Structure, tile| s.tile == tile && s.kind != StructureType::Rampart && s.owner != Owner::Other;
        cover.filter(move |&tile| room.structures().iter().any(|s| is_ours(s, tile)))
    }

    /// The tiles of the perimeter on which no barrier of ours stands.
    pub fn gaps(&self, room: &Room) -> impl Iterator<Item = Tile> {
        let stands = move |kind, tile| room.structure_at(kind, tile).is_some_and(|barrier| !self.is_foreign(barrier));
        let line = self.perimeter.iter().flat_map(|perimeter| &perimeter.line).copied();
        line.filter(move |&tile| !stands(StructureType::Rampart, tile) && !stands(StructureType::Wall, tile))
    }

    /// A tile that is a road, or will be one.
    pub fn is_lane(&self, tile: Tile) -> bool {
        self.marks()[tile] & LANE != 0
    }

    /// A tile that a structure other than a road, or the filler, has or will have.
    pub fn is_reserved(&self, tile: Tile) -> bool {
        self.marks()[tile] & RESERVED != 0
    }

    fn marks(&self) -> &Grid<u8> {
        self.marks.0.get_or_init(|| {
            let mut marks = Grid::new(0);
            for slot in &self.slots {
                marks[slot.tile] |= if slot.kind == StructureType::Road { LANE } else { RESERVED };
            }
            self.filler.into_iter().for_each(|tile| marks[tile] |= RESERVED);
            marks
        })
    }

    /// Wants a road from this level at the latest.
    pub(super) fn pave(&mut self, tile: Tile, level: u32) {
        match self.slots.iter_mut().find(|slot| (slot.kind, slot.tile) == (StructureType::Road, tile)) {
            Some(road) => road.level = road.level.min(level),
            None => self.slots.push(Slot { kind: StructureType::Road, tile, level }),
        }
        self.marks = Marks::default();
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The places of one kind, in the order of building.
    pub fn slots_of(&self, kind: StructureType) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(move |slot| slot.kind == kind)
    }

    pub fn has(&self, kind: StructureType, tile: Tile) -> bool {
        self.slots_of(kind).any(|slot| slot.tile == tile)
    }

    /// A digest of the geometry. Approvals and build orders hold for one revision.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub(super) fn digest(&self) -> u32 {
        self.slots.iter().fold(Fingerprint::default(), |sum, &slot| sum.number(slot.into())).value()
    }

    pub fn anchor(&self) -> Anchor {
        self.anchor
    }

    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether it was drawn around a base that already stood.
    pub fn is_adopted(&self) -> bool {
        self.adopted
    }

    /// Whether the plan found this wall, rampart or container to be a former owner's, and has no use for it.
    pub fn is_leftover(&self, structure: &Structure) -> bool {
        self.leftovers.iter().any(|slot| (slot.kind, slot.tile) == (structure.kind, structure.tile))
            && structure.owner != Owner::Us
    }

    /// Whether a structure is a former owner's, and so may go when it is in the way.
    pub fn is_foreign(&self, structure: &Structure) -> bool {
        structure.owner == Owner::Other || self.is_leftover(structure)
    }

    pub fn has_inherited_walls(&self) -> bool {
        self.inherited_walls
    }
}
