//! Each creep's role and home. A name carries the first of both, so only what differs from it is saved.

use serde::{Deserialize, Serialize};

use super::Role;
use crate::kernel::game::{PerRoom, Pos, RoomName, Tile};
use crate::kernel::memory::{Dirty, Section};
use crate::kernel::reasons::Named;
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::{Creep, PerCreep, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub role: Role,
    /// The colony that it works for: its pin, if that holds.
    pub home: RoomName,
    pub post: Option<Pos>,
    /// It never seeks work in another colony.
    pub pinned: bool,
    /// The only place that it serves.
    pub lock: Option<Pos>,
    /// A digest of its name, the same in every instance.
    pub digest: u32,
}

impl Member {
    /// A worker that is being boosted has its maker's hub as its post, so that no demand counts it.
    pub fn is_mustering(&self, hub: Option<Pos>) -> bool {
        matches!(self.role, Role::Harvester | Role::Builder) && self.post.is_some() && self.post == hub
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    home: Option<RoomName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    post: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pin: Option<RoomName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lock: Option<Pos>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Roster {
    entries: Vec<Entry>,
    #[serde(skip)]
    members: PerCreep<Option<Member>>,
    /// Indices into [`World::creeps`], by home.
    #[serde(skip)]
    crews: PerRoom<Vec<usize>>,
    /// The census and the colonies that the two above were made from.
    #[serde(skip)]
    synced: Option<(u32, u32)>,
    #[serde(skip)]
    revision: u32,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Roster {
    const NAME: &'static str = "roster";

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }
}

impl Roster {
    /// The name of a new creep. `serial` tells apart those ordered in one home.
    pub fn name(role: Role, home: RoomName, serial: u32) -> String {
        format!("{role}-{home}-{serial}")
    }

    /// Enrols the newborn and strikes off the dead.
    pub fn sync(&mut self, world: &World) {
        let colonies =
            world.colony_names().iter().fold(Fingerprint::default(), |sum, room| sum.number(room.packed_repr().into()));
        if self.synced.replace((world.census, colonies.value())) == Some((world.census, colonies.value())) {
            return;
        }
        let before = self.entries.len();
        self.entries.retain(|entry| world.creeps().iter().any(|creep| creep.name == entry.name));
        if self.entries.len() != before {
            self.dirty.mark();
        }
        self.crews = PerRoom::default();
        for (index, creep) in world.creeps().iter().enumerate() {
            let member = enrol(world, creep, self.entries.iter().find(|entry| entry.name == creep.name));
            *self.members.entry(creep) = member;
            if let Some(member) = member {
                self.crews.entry(member.home).push(index);
            }
        }
        self.revision += 1;
    }

    /// Rises whenever a member comes, goes or changes.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// `None` for a creep that is of no use, or while we have no colony.
    pub fn member(&self, creep: &Creep) -> Option<&Member> {
        self.members.get(creep)?.as_ref()
    }

    /// Everyone who works for a colony, those still in the spawn included.
    pub fn crew<'a>(&'a self, world: &'a World, home: RoomName) -> impl Iterator<Item = (&'a Creep, &'a Member)> {
        let creeps = self.crews.get(home).into_iter().flatten().filter_map(|&index| world.creeps().get(index));
        creeps.filter_map(|creep| Some((creep, self.member(creep)?)))
    }

    pub fn of_role<'a>(&'a self, world: &'a World, home: RoomName, role: Role) -> impl Iterator<Item = &'a Creep> {
        self.crew(world, home).filter(move |(_, member)| member.role == role).map(|(creep, _)| creep)
    }

    /// The key parts of all who live of a role.
    pub fn strength(&self, world: &World, home: RoomName, role: Role) -> u32 {
        self.of_role(world, home, role).map(|creep| role.strength(&creep.abilities)).sum()
    }

    /// The upgrader that stays at the controller whatever else is to do: the weakest.
    pub fn keeper<'a>(&'a self, world: &'a World, home: RoomName) -> Option<&'a Creep> {
        self.of_role(world, home, Role::Upgrader).min_by_key(|creep| (creep.abilities.work(), creep.expires))
    }

    /// Those of a role who serve a post, or who serve none.
    pub fn at_post<'a>(
        &'a self,
        world: &'a World,
        home: RoomName,
        (role, post): (Role, Option<Pos>),
    ) -> impl Iterator<Item = &'a Creep> {
        self.crew(world, home).filter(move |(_, m)| m.role == role && m.post == post).map(|(creep, _)| creep)
    }

    /// The creep may be one that was ordered in this tick.
    pub fn set_post(&mut self, name: &str, post: Option<Pos>) {
        self.entry(name).post = post;
    }

    pub fn set_home(&mut self, name: &str, colony: RoomName) {
        self.entry(name).home = Some(colony);
    }

    pub fn set_pin(&mut self, name: &str, colony: Option<RoomName>) {
        self.entry(name).pin = colony;
    }

    pub fn set_lock(&mut self, name: &str, target: Option<Pos>) {
        self.entry(name).lock = target;
    }

    fn entry(&mut self, name: &str) -> &mut Entry {
        self.synced = None;
        self.dirty.mark();
        let index = self.entries.iter().position(|entry| entry.name == name).unwrap_or_else(|| {
            self.entries.push(Entry { name: name.into(), ..Entry::default() });
            self.entries.len() - 1
        });
        &mut self.entries[index]
    }
}

pub(super) fn parse_name(name: &str) -> Option<(Role, RoomName)> {
    let mut words = name.split('-');
    Some((Role::from_name(words.next()?)?, words.next()?.parse().ok()?))
}

fn enrol(world: &World, creep: &Creep, entry: Option<&Entry>) -> Option<Member> {
    let named = parse_name(&creep.name);
    let post = entry.and_then(|entry| entry.post);
    let role =
        Role::of(creep).map(|role| if role == Role::Pioneer && post.is_none() { Role::Builder } else { role })?;
    let held = |room: Option<RoomName>| room.filter(|&room| world.is_colony(room));
    let pin = held(entry.and_then(|entry| entry.pin));
    let nearest = || world.colony_names().iter().copied().min_by_key(|&r| creep.pos.range(Pos::new(r, Tile::CENTRE)));
    let home = pin.or(held(entry.and_then(|entry| entry.home))).or(held(named.map(|(_, home)| home)));
    Some(Member {
        role,
        home: home.or_else(nearest)?,
        post,
        pinned: pin.is_some(),
        lock: entry.and_then(|entry| entry.lock),
        digest: Fingerprint::default().bytes(creep.name.as_bytes()).value(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_back_its_role_and_home() {
        let home = "W7N3".parse().unwrap();
        assert_eq!(parse_name(&Roster::name(Role::Hauler, home, 1234)), Some((Role::Hauler, home)));
        assert_eq!([parse_name("Harvester1"), parse_name("hauler-über-1"), parse_name("")], [None; 3]);
    }
}
