//! Brings a dossier up to date with a room in sight.

use super::dossier::FriendsUse;
use super::{BankFact, DepositFact, Dossier, Event, Force, Holder, SourceFact, StrongholdFact, is_within};
use crate::kernel::game::constants::{INVADER_USERNAME, STRONGHOLD_DECAY_TICKS};
use crate::kernel::game::{StructureType, is_highway};

use crate::kernel::world::{ForeignCreep, Owner, Property, Room, World};

/// A room seen again after this long is a new observation, changed or not.
const NEW_VISIT: u32 = 300;
/// A player's creeps are taken to stay this long. The game's invaders stay for life.
const PLAYER_STAY: u32 = 200;
/// One that was seen on a border this lately is taken to be back at once. A room that was dangerous in every other tick
/// would have all ways searched again in each.
const BORDER_STAY: u32 = 10;
/// An armed creep this near a power bank is there for it.
const RIVAL_RANGE: u32 = 3;
/// An abandoned store with less than this is of no interest.
const LEAST_SPOILS: u32 = 500;

impl Dossier {
    /// Tells whether this is a new observation.
    pub(super) fn update(&mut self, world: &World, room: &Room, is_friend: &dyn Fn(&str) -> bool) -> bool {
        let now = world.time;
        let mut events = Vec::new();
        if self.observation == 0 || self.sources.len() != room.sources().len() {
            events.push(Event::Discovered);
            self.sources = room.sources().iter().map(|source| SourceFact(source.id.clone(), source.tile)).collect();
            self.controller = room.controller().map(|controller| controller.tile);
            self.mineral_tile = room.mineral().map(|mineral| mineral.tile);
            self.mineral = room.mineral().and_then(|mineral| mineral.resource);
        }
        let was_friends = self.friends_use(now).is_some();
        self.see_friends(room, is_friend);
        events.extend(self.see_holder(world, room));
        events.extend(self.see_hostiles(world, room, is_friend));
        // A bank is no event of its own, which an older build could not read.
        let has_changed =
            self.see_structures(world, room, &mut events) | self.see_bank(world, room) | self.see_spoils(world, room);
        // Observers look at highways often, and nothing waits for a fresh word that one is still empty.
        let is_bare = is_highway(room.name) && self.deposits.is_empty() && self.bank.is_none();

        let has_changed = has_changed || was_friends != self.friends_use(now).is_some();
        let is_new = !events.is_empty() || has_changed || !(is_bare || is_within(now, self.seen, NEW_VISIT));
        events.into_iter().for_each(|event| self.events.push((now, event)));
        self.seen = now;
        self.observation += u32::from(is_new);
        is_new
    }

    /// It runs before the last holder is forgotten, who may have become a friend since.
    fn see_friends(&mut self, room: &Room, is_friend: &dyn Fn(&str) -> bool) {
        let controller = room.controller().filter(|it| room.level() == 0 && !it.reserved_by_us);
        self.friend.take_if(|it| controller.is_none() || !is_friend(&it.name));
        let Some(controller) = controller else { return };
        let present = controller.owner.iter().chain(&controller.reserver).map(|name| (name, room.seen, true));
        let former = self.holder.iter().map(|holder| (&holder.name, self.seen, true));
        let harvests = |it: &&ForeignCreep| {
            it.abilities().harvest > 0 && room.sources().iter().any(|source| source.tile.range(it.pos.tile) <= 1)
        };
        let has_held = self.friends_use(room.seen).is_some_and(|it| it.has_held);
        let harvesters = room.foreign_creeps().iter().filter(harvests).map(|it| (&it.owner, room.seen, has_held));
        if let Some((name, seen, has_held)) = present.chain(former).chain(harvesters).find(|it| is_friend(it.0)) {
            self.friend = Some(FriendsUse { name: name.clone(), seen, has_held });
        }
    }

    fn see_holder(&mut self, world: &World, room: &Room) -> Option<Event> {
        let controller = room.controller().filter(|_| room.level() == 0);
        let name = controller.and_then(|c| c.owner.as_ref().or(c.reserver.as_ref().filter(|_| !c.reserved_by_us)));
        let until = || world.time + room.control().reservation;
        self.reserved_until = if controller.is_some_and(|c| c.reserved_by_us) { until() } else { 0 };
        let holder = name.map(|name| Holder { name: name.clone(), level: room.control().level, until: until() });
        let former = std::mem::replace(&mut self.holder, holder);
        let identity = |holder: &Holder| (holder.name.clone(), holder.level > 0);
        if former.as_ref().map(identity) == self.holder.as_ref().map(identity) {
            return None;
        }
        former.into_iter().for_each(|former| self.former_holders.push((world.time, former.name)));
        Some(Event::Holder)
    }

    fn see_hostiles(&mut self, world: &World, room: &Room, is_friend: &dyn Fn(&str) -> bool) -> Option<Event> {
        // In a colony they are defense's business, and its own people cannot keep out of it.
        let foreign_creeps = if room.level() == 0 { room.foreign_creeps() } else { &[] };
        let mut force = Force { invaders: true, ..Force::default() };
        for foreign in foreign_creeps
            .iter()
            .filter(|it| (it.is_armed() || it.abilities().heal > 0) && !it.is_keeper() && !is_friend(&it.owner))
        {
            let (abilities, is_invader) = (foreign.abilities(), foreign.owner == INVADER_USERNAME);
            let life = world.property(foreign.handle, Property::TicksToLive);
            if foreign.pos.tile.is_edge() {
                self.foe_on_border.stamp(world.time);
            }
            force = Force {
                creeps: force.creeps + 1,
                attack: force.attack + abilities.attack,
                ranged: force.ranged + abilities.ranged,
                heal: force.heal + abilities.heal,
                hits: force.hits + foreign.hits,
                invaders: force.invaders && is_invader,
                until: force.until.max(world.time + if is_invader { life } else { life.min(PLAYER_STAY) }),
            };
        }
        if force.creeps == 0 && !self.foe_on_border.is_due(world.time, BORDER_STAY) {
            return None;
        }
        match (std::mem::replace(&mut self.hostiles, (force.attack + force.ranged > 0).then_some(force)), self.hostiles)
        {
            (Some(past), None) => {
                self.past_hostiles = Some(Force { until: world.time, ..past });
                Some(Event::Clear)
            }
            (past, Some(_)) if past.is_none_or(|past| past.until <= world.time + 1) => Some(Event::Hostiles),
            _ => None,
        }
    }

    /// Tells whether a stronghold or an abandoned store has come or gone.
    fn see_spoils(&mut self, world: &World, room: &Room) -> bool {
        let stronghold = room.all(StructureType::InvaderCore).first().and_then(|core| {
            let level = Some(world.property(core.handle, Property::Level)).filter(|&level| level > 0)?;
            let (wait, life) = (
                world.property(core.handle, Property::TicksToDeploy),
                world.property(core.handle, Property::TicksToCollapse),
            );
            let collapses = world.time + if wait > 0 { wait + STRONGHOLD_DECAY_TICKS } else { life };
            Some(StrongholdFact { tile: core.tile, level, rises: world.time + wait, collapses })
        });
        let is_free =
            room.controller().is_some_and(|it| it.owner.is_none() && (it.reserver.is_none() || it.reserved_by_us));
        let stores = [StructureType::Storage, StructureType::Terminal].into_iter().flat_map(|kind| room.all(kind));
        let mut stores = stores.filter(|store| is_free && store.owner == Owner::Other);
        let abandoned = stores.find(|store| world.stock(store.handle).total() >= LEAST_SPOILS).map(|store| store.tile);
        let had_stronghold = std::mem::replace(&mut self.stronghold, stronghold).is_some();
        std::mem::replace(&mut self.abandoned, abandoned) != abandoned || had_stronghold != stronghold.is_some()
    }

    /// Tells whether a power bank has come or gone, or a rival has.
    fn see_bank(&mut self, world: &World, room: &Room) -> bool {
        let bank = room.all(StructureType::PowerBank).first().map(|bank| {
            let near = room.foreign_creeps().iter().filter(|creep| creep.pos.tile.range(bank.tile) <= RIVAL_RANGE);
            BankFact {
                tile: bank.tile,
                power: world.property(bank.handle, Property::Amount),
                hits: world.property(bank.handle, Property::Hits),
                decays: world.time + world.property(bank.handle, Property::TicksToDecay),
                seats: room.seats(bank.tile).count() as u32,
                rivals: near.map(|creep| creep.abilities()).map(|can| can.attack + can.ranged).sum(),
            }
        });
        let gist = |bank: Option<BankFact>| bank.map(|it| (it.decays, it.rivals > 0));
        gist(std::mem::replace(&mut self.bank, bank)) != gist(bank)
    }

    /// Tells whether a tower, a core or a deposit is gone.
    fn see_structures(&mut self, world: &World, room: &Room, events: &mut Vec<Event>) -> bool {
        let is_held = room.has_live_towers();
        let towers =
            room.all(StructureType::Tower).iter().filter(|tower| is_held && tower.owner == Owner::Other).count() as u32;
        let core = !room.all(StructureType::InvaderCore).is_empty();
        let deposits = room.deposits().iter().filter_map(|deposit| {
            Some(DepositFact {
                id: deposit.id.clone(),
                tile: deposit.tile,
                resource: deposit.resource?,
                cooldown: world.property(deposit.handle, Property::LastCooldown),
                decays: world.time + world.property(deposit.handle, Property::TicksToDecay),
            })
        });
        let deposits: Vec<DepositFact> = deposits.collect();
        let is_found = deposits.iter().any(|new| self.deposits.iter().all(|old| old.id != new.id));
        let news =
            [(towers > self.towers, Event::Fortified), (core && !self.core, Event::Core), (is_found, Event::Deposit)];
        events.extend(news.into_iter().filter(|&(happened, _)| happened).map(|(_, event)| event));
        let is_less = towers < self.towers || (self.core && !core) || deposits.len() < self.deposits.len();
        (self.towers, self.core, self.deposits) = (towers, core, deposits);
        self.keepers = !room.all(StructureType::KeeperLair).is_empty();
        is_less
    }
}
