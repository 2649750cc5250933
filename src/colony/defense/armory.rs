//! The boosts that a colony could give its next fighters.

use crate::kernel::game::constants::LAB_BOOST_MINERAL;
use crate::kernel::game::{Body, Resource, Stock, StructureType, boosted_part};
use crate::kernel::world::{Property, Room, Structure, World};
use crate::services::roster::Roster;

/// The compounds for one purpose, from tier 1 to tier 3.
pub type Tiers = [Resource; 3];

pub const ATTACK: Tiers = [Resource::UtriumHydride, Resource::UtriumAcid, Resource::CatalyzedUtriumAcid];
pub const RANGED: Tiers = [Resource::KeaniumOxide, Resource::KeaniumAlkalide, Resource::CatalyzedKeaniumAlkalide];
pub const DISMANTLE: Tiers = [Resource::ZynthiumHydride, Resource::ZynthiumAcid, Resource::CatalyzedZynthiumAcid];
pub const HEAL: Tiers = [Resource::LemergiumOxide, Resource::LemergiumAlkalide, Resource::CatalyzedLemergiumAlkalide];
pub const TOUGH: Tiers = [Resource::GhodiumOxide, Resource::GhodiumAlkalide, Resource::CatalyzedGhodiumAlkalide];
pub const REPAIR: Tiers = [Resource::LemergiumHydride, Resource::LemergiumAcid, Resource::CatalyzedLemergiumAcid];
pub const MOVE: Tiers = [Resource::ZynthiumOxide, Resource::ZynthiumAlkalide, Resource::CatalyzedZynthiumAlkalide];

#[derive(Default)]
pub struct Armory(Stock);

pub fn dose(body: Body, compound: Resource) -> u32 {
    boosted_part(compound).map_or(0, |part| body.count(part)) * LAB_BOOST_MINERAL
}

impl Armory {
    /// It leaves out what is offered on the market, and what creeps that are ordered already will use.
    pub fn of(world: &World, room: &Room, roster: &Roster) -> Armory {
        if room.mine(StructureType::Lab).next().is_none() || room.storage().is_none() {
            return Armory::default();
        }
        let mut stock = Stock::default();
        let stores = [StructureType::Storage, StructureType::Terminal, StructureType::Lab]
            .into_iter()
            .flat_map(|kind| room.mine(kind));
        let is_open = |store: &&Structure| world.property(store.handle, Property::Disruption) == 0;
        stores.filter(is_open).for_each(|store| stock.merge(&world.stock(store.handle)));
        roster.crew(world, room.name).for_each(|(creep, _)| stock.merge(&creep.cargo()));
        world.promised(room.name).iter().for_each(|(resource, amount)| _ = stock.take(resource, amount));
        for (creep, _) in roster.crew(world, room.name).filter(|(_, member)| member.awaits_boosts) {
            roster.boosts_due(&creep.name).iter().for_each(|&it| _ = stock.take(it, dose(creep.abilities.parts, it)));
        }
        Armory(stock)
    }

    /// More of every compound than any squad takes.
    pub fn boundless() -> Armory {
        let mut stock = Stock::default();
        [ATTACK, RANGED, DISMANTLE, HEAL, TOUGH, MOVE]
            .as_flattened()
            .iter()
            .for_each(|&it| stock.add(Some(it), 100_000));
        Armory(stock)
    }

    pub fn holds(&self, compound: Resource) -> u32 {
        self.0.get(compound)
    }

    /// How many parts a compound suffices for.
    pub fn parts(&self, compound: Resource) -> u32 {
        self.0.get(compound) / LAB_BOOST_MINERAL
    }

    /// The highest tier that suffices for that many parts, counted from 0.
    pub fn best(&self, tiers: Tiers, parts: u32) -> Option<usize> {
        tiers.iter().rposition(|&compound| self.parts(compound) >= parts)
    }
}
