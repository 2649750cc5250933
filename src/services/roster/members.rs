//! Each creep's owner, slot and home. A name carries the first role and home, so only what differs from it is saved.

use serde::{Deserialize, Serialize};

use super::Role;
use super::request::{Group, SpawnRequest};
use super::role::{Employer, Slot, parse_name};
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::{PerRoom, Pos, Resource, RoomName, Tile};
use crate::kernel::memory::{Dirty, Section, Stored};
use crate::kernel::signals::Fingerprint;
use crate::kernel::world::{Creep, PerCreep, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// The name of its [`Employer`].
    pub owner: &'static str,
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
    /// It is yet to get the boosts that it was ordered with.
    pub awaits_boosts: bool,
    /// It waits at home for the rest of this group.
    pub group: Option<Group>,
}

impl Member {
    pub fn slot(&self) -> Slot {
        self.role.at(self.post)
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
    /// The compounds that it was ordered with, until it has all that it will get.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boosts: Vec<Resource>,
    /// The labs have been asked for them in this instance.
    #[serde(skip)]
    is_asked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<Group>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Roster {
    entries: Vec<Entry>,
    #[serde(skip)]
    employers: Vec<&'static Employer>,
    /// The colonies that have a creep that waits for boosts or for its group.
    #[serde(skip)]
    preparing: Vec<RoomName>,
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

impl Feature for Roster {
    fn hooks(&self) -> &'static Hooks {
        &Hooks::NONE
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        Some(self)
    }
}

impl Roster {
    pub fn declare(&mut self, employers: Vec<&'static Employer>) {
        self.employers = employers;
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        self.employers.iter().flat_map(|employer| employer.roles).copied()
    }

    /// `None` for a creep that is of no use to any owner.
    pub fn role_of(&self, creep: &Creep) -> Option<Role> {
        Employer::role_among(&self.employers, creep)
    }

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
        self.preparing.clear();
        for (index, creep) in world.creeps().iter().enumerate() {
            let member = self.enrol(world, creep, self.entries.iter().find(|entry| entry.name == creep.name));
            *self.members.entry(creep) = member;
            if let Some(member) = member {
                self.crews.entry(member.home).push(index);
                self.preparing.extend((member.awaits_boosts || member.group.is_some()).then_some(member.home));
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

    pub fn in_slot<'a>(&'a self, world: &'a World, home: RoomName, slot: Slot) -> impl Iterator<Item = &'a Creep> {
        self.crew(world, home).filter(move |(_, member)| member.slot() == slot).map(|(creep, _)| creep)
    }

    /// Whether a creep of the colony waits for boosts or for its group.
    pub fn is_preparing(&self, home: RoomName) -> bool {
        self.preparing.contains(&home)
    }

    /// Enters a creep that was ordered in this tick.
    pub fn expect(&mut self, name: &str, request: &SpawnRequest) {
        let (post, boosts, group) = (request.post, request.boosts.iter().collect::<Vec<_>>(), request.group);
        if post.is_some() || !boosts.is_empty() || group.is_some() {
            *self.entry(name) = Entry { name: name.into(), post, boosts, group, ..Entry::default() };
        }
    }

    /// The compounds that a creep was ordered with. They are given out once an instance, to whoever boosts.
    pub fn take_boosts(&mut self, name: &str) -> Vec<Resource> {
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.name == name && !entry.is_asked) else {
            return Vec::new();
        };
        entry.is_asked = true;
        entry.boosts.clone()
    }

    /// The compounds that a creep was ordered with and may yet get.
    pub fn boosts_due(&self, name: &str) -> &[Resource] {
        self.entries.iter().find(|entry| entry.name == name).map_or(&[], |entry| &entry.boosts)
    }

    /// It has all the boosts that it will get.
    pub fn end_boosting(&mut self, name: &str) {
        self.entry(name).boosts.clear();
    }

    pub fn release_group(&mut self, group: Group) {
        self.entries.iter_mut().for_each(|entry| _ = entry.group.take_if(|other| *other == group));
        self.synced = None;
        self.dirty.mark();
    }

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

    fn enrol(&self, world: &World, creep: &Creep, entry: Option<&Entry>) -> Option<Member> {
        let blank = Entry::default();
        let Entry { home, post, pin, lock, ref boosts, group, .. } = *entry.unwrap_or(&blank);
        let role = self.role_of(creep)?;
        let role = role.at_home.filter(|_| role.is_lent && post.is_none()).unwrap_or(role);
        let held = |room: Option<RoomName>| room.filter(|&room| world.is_colony(room));
        let nearest =
            || world.colony_names().iter().copied().min_by_key(|&r| creep.pos.range(Pos::new(r, Tile::CENTRE)));
        let born_for = parse_name(&creep.name).map(|(_, home)| home);
        let home = held(pin).or(held(home)).or(held(born_for)).or_else(nearest)?;
        let taker = self.employers.iter().find(|employer| (employer.takes)(role.at(post), home));
        let owner = taker.or_else(|| self.employers.iter().find(|employer| employer.roles.contains(&role)))?.name;
        let digest = Fingerprint::default().bytes(creep.name.as_bytes()).value();
        Some(Member {
            owner,
            role,
            home,
            post,
            pinned: held(pin).is_some(),
            lock,
            digest,
            awaits_boosts: !boosts.is_empty(),
            group,
        })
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

#[cfg(test)]
mod tests {
    use super::super::role::RoleSpec;
    use super::*;
    use crate::kernel::game::Part;

    #[test]
    fn a_name_gives_back_its_role_and_home() {
        const PORTER: Role = Role(&RoleSpec::new("porter", Part::Carry));
        let home = "W7N3".parse().unwrap();
        assert_eq!(parse_name(&Roster::name(PORTER, home, 1234)), Some(("porter", home)));
        assert_eq!([parse_name("Harvester1"), parse_name("hauler-über-1"), parse_name("")], [None; 3]);
    }
}
