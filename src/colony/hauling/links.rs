//! Links are classed by where they stand. Source feeds storage, and storage feeds the controller. One at the
//! border feeds the controller, or storage while that is full.
//!
//! Without a link at the Storage, a source's link sends to the controller's. The controller's is fed only while
//! spending is allowed.

use super::tally::{Entry, Tally};
use crate::kernel::game::constants::{LINK_CAPACITY, LINK_COOLDOWN};
use crate::kernel::game::formulas::link_loss;
use crate::kernel::game::{StructureType, Tile};
use crate::kernel::reasons::named;
use crate::kernel::world::{Intent, Property, Room, Structure, World};

const SOURCE_REACH: u32 = 2;
const STORAGE_REACH: u32 = 2;
const CONTROLLER_REACH: u32 = 4;
const BORDER_REACH: u32 = 4;
/// A source's link sends from this much, which leaves room for its harvester's next load.
const SEND_AT: u32 = LINK_CAPACITY - 200;
/// The controller's link is refilled below this much, which lasts its upgraders until the next send.
const REFILL_BELOW: u32 = 300;
/// A smaller send is not worth its intent and its cooldown.
const LEAST_SEND: u32 = 400;
/// While haulers see to extensions, nobody fills the Storage's link. Once the controller's has less than this,
/// as little as this is sent after all.
const DREGS: u32 = 100;

named! {
    pub enum LinkClass {
        Source = "source",
        Storage = "storage",
        Controller = "controller",
        Border = "border",
    }
}

impl LinkClass {
    /// The class of a link on this tile, if that is plain.
    pub fn at(room: &Room, tile: Tile) -> Option<LinkClass> {
        let sources: Vec<Tile> = room.sources().iter().map(|source| source.tile).collect();
        classify(tile, &sources, room.storage().map(|s| s.tile), room.controller().map(|c| c.tile))
    }
}

#[derive(Debug, Default)]
pub struct Links {
    all: Vec<(Structure, Option<LinkClass>)>,
    /// No source may send to the controller.
    is_saving: bool,
}

/// What haulers should do at the storage link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chore {
    Empty(u32),
    Fill(u32),
}

impl Links {
    pub(super) fn of(room: &Room, is_saving: bool) -> Links {
        Links {
            all: room.mine(StructureType::Link).map(|link| (*link, LinkClass::at(room, link.tile))).collect(),
            is_saving,
        }
    }

    /// Every link, with its class if that is plain.
    pub fn all(&self) -> &[(Structure, Option<LinkClass>)] {
        &self.all
    }

    fn of_class(&self, class: LinkClass) -> impl Iterator<Item = &Structure> {
        self.all.iter().filter(move |(_, own)| *own == Some(class)).map(|(link, _)| link)
    }

    fn first(&self, class: LinkClass) -> Option<&Structure> {
        self.of_class(class).next()
    }

    /// The links of a class, if some link of another class is there to work with.
    pub fn working(&self, class: LinkClass) -> impl Iterator<Item = &Structure> {
        let has_partner = self.all.iter().any(|(_, other)| other.is_some_and(|other| other != class));
        self.of_class(class).filter(move |_| has_partner)
    }

    /// Where the links of a class send.
    pub fn receiver(&self, class: LinkClass) -> Option<&Structure> {
        match class {
            LinkClass::Source => {
                self.first(LinkClass::Storage).or(self.first(LinkClass::Controller).filter(|_| !self.is_saving))
            }
            LinkClass::Storage => self.first(LinkClass::Controller),
            LinkClass::Controller => None,
            LinkClass::Border => self.border_receivers().next(),
        }
    }

    fn border_receivers(&self) -> impl Iterator<Item = &Structure> {
        self.first(LinkClass::Controller).filter(|_| !self.is_saving).into_iter().chain(self.first(LinkClass::Storage))
    }

    /// The link at the border, and where it sends.
    pub(super) fn border(&self) -> Option<(&Structure, &Structure)> {
        self.first(LinkClass::Border).zip(self.receiver(LinkClass::Border))
    }

    /// The link that has room for a send from the border.
    pub(super) fn outlet(&self, world: &World, tally: &Tally) -> Option<&Structure> {
        self.border_receivers().find(|link| tally.space(world, link.handle, LINK_CAPACITY) >= LEAST_SEND)
    }

    /// Energy a tick that links can bring to the controller from the Storage.
    pub(super) fn controller_throughput(&self) -> f32 {
        let pair = self.first(LinkClass::Storage).zip(self.first(LinkClass::Controller));
        let cooldown = |(from, to): (&Structure, &Structure)| (from.tile.range(to.tile) * LINK_COOLDOWN).max(1);
        pair.map_or(0.0, |pair| (LINK_CAPACITY - REFILL_BELOW) as f32 / cooldown(pair) as f32)
    }

    /// Returns the energy lost on the way.
    pub(super) fn run(&self, world: &World, tally: &mut Tally, may_spend: bool) -> u32 {
        let hub = self.first(LinkClass::Storage);
        let fed = self.receiver(LinkClass::Storage).filter(|link| may_spend && is_low(world, link));
        let runs_dry = fed.is_some_and(|link| world.energy(link.handle) < DREGS);
        let mut lost = 0;
        if let Some(to) = self.receiver(LinkClass::Source) {
            let is_pressing = runs_dry && world.energy(to.handle) < DREGS;
            let (ready, least) = if is_pressing { (DREGS, DREGS) } else { (SEND_AT, LEAST_SEND) };
            for from in self.of_class(LinkClass::Source).filter(|link| world.energy(link.handle) >= ready) {
                lost += send(world, tally, (from, to), least);
            }
        }
        let border = self.first(LinkClass::Border).filter(|link| world.energy(link.handle) >= SEND_AT);
        if let Some(pair) = border.and_then(|link| Some((link, self.outlet(world, tally)?))) {
            lost += send(world, tally, pair, LEAST_SEND);
        }
        if let Some(pair) = hub.zip(fed) {
            lost += send(world, tally, pair, if runs_dry { DREGS } else { LEAST_SEND });
        }
        lost
    }

    /// The link is emptied only for a source that waits, and filled only when no source is about to,
    /// so that no energy goes back and forth. While the sources are drained it is kept stocked, against a time when
    /// haulers are busy.
    pub(super) fn chore(
        &self,
        world: &World,
        room: &Room,
        tally: &Tally,
        may_spend: bool,
    ) -> Option<(&Structure, Chore)> {
        let hub = self.working(LinkClass::Storage).next()?;
        let held = tally.energy(world, hub.handle);
        let mut senders = self.of_class(LinkClass::Source).chain(self.first(LinkClass::Border));
        let source_waits = senders.any(|link| world.energy(link.handle) >= SEND_AT);
        let fed = self.first(LinkClass::Controller).filter(|_| may_spend);
        let is_needed = |link: &Structure| {
            world.energy(link.handle) < REFILL_BELOW + 150
                || room.sources().iter().all(|source| world.energy(source.handle) == 0)
        };
        let chore = match fed {
            Some(link) if held < LEAST_SEND && !source_waits && is_needed(link) => {
                Chore::Fill(tally.space(world, hub.handle, LINK_CAPACITY))
            }
            Some(link) if is_low(world, link) || !source_waits => return None,
            _ if held > LINK_CAPACITY - SEND_AT => Chore::Empty(held),
            _ => return None,
        };
        Some((hub, chore))
    }
}

fn is_low(world: &World, link: &Structure) -> bool {
    world.energy(link.handle) < REFILL_BELOW
}

fn send(world: &World, tally: &mut Tally, (from, to): (&Structure, &Structure), least: u32) -> u32 {
    let amount = tally.energy(world, from.handle).min(tally.space(world, to.handle, LINK_CAPACITY));
    let is_ready = amount >= least && world.property(from.handle, Property::Cooldown) == 0;
    if !is_ready || world.act(Intent::SendEnergy { link: from.handle, to: to.handle, amount }).is_err() {
        return 0;
    }
    tally.take(from.handle, amount);
    tally.bring(to.handle, amount);
    tally.record(Entry::Sent(from.handle, amount));
    link_loss(amount)
}

/// A link beside the Storage is the Storage's. Any other must be in reach of one kind of place only,
/// or markedly nearer to it.
fn classify(link: Tile, sources: &[Tile], storage: Option<Tile>, controller: Option<Tile>) -> Option<LinkClass> {
    let within = |place: Option<Tile>, reach: u32| place.map(|tile| tile.range(link)).filter(|&range| range <= reach);
    let source = sources.iter().copied().min_by_key(|tile| tile.range(link));
    match (within(source, SOURCE_REACH), within(storage, STORAGE_REACH), within(controller, CONTROLLER_REACH)) {
        (_, Some(1), _) | (None, Some(_), None | Some(CONTROLLER_REACH)) => Some(LinkClass::Storage),
        (Some(_), None, None | Some(CONTROLLER_REACH)) => Some(LinkClass::Source),
        (None, None, Some(_)) => Some(LinkClass::Controller),
        (None, None, None) if link.edge_distance() <= BORDER_REACH => Some(LinkClass::Border),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_between_two_places_stays_unclassed() {
        let tile = |x| Tile::new(x, 10).unwrap();
        let class = |x| classify(tile(x), &[tile(5)], Some(tile(30)), Some(tile(10)));
        assert_eq!(
            [class(3), class(12), class(32)],
            [LinkClass::Source, LinkClass::Controller, LinkClass::Storage].map(Some)
        );
        assert_eq!([class(7), class(20)], [None, None]);
    }
}
