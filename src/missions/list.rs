//! All kinds of mission, behind one set of calls. What one kind needs of another passes through here.

use std::any::Any;

use super::bid::Verdict;
use super::home::Home;
use super::kind::{Curiosity, MissionKind};
use super::mission::Mission;
use super::settings::AllocatorSettings;
use crate::kernel::feature::{Feature, Hooks};
use crate::kernel::game::RoomName;
use crate::kernel::governor::{Class, Lease, LeaseRequest};
use crate::kernel::memory::Stored;
use crate::kernel::settings::declare;
use crate::kernel::world::World;
use crate::missions::Watch;
use crate::services::movement::Paths;
use crate::services::roster::Roster;

type Kind = Box<dyn MissionKind>;

#[derive(Default)]
pub struct Missions(Vec<Kind>);

impl Feature for Missions {
    fn hooks(&self) -> &'static Hooks {
        &Hooks { settings: &[declare::<AllocatorSettings>], ..Hooks::NONE }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }

    fn member(&self, index: usize) -> Option<&dyn Feature> {
        Some(&**self.0.get(index)?)
    }

    fn member_mut(&mut self, index: usize) -> Option<&mut dyn Feature> {
        Some(&mut **self.0.get_mut(index)?)
    }
}

impl Missions {
    /// Among equal ranks, spawns serve the kinds in this order.
    pub fn new(kinds: Vec<Kind>) -> Missions {
        Missions(kinds)
    }

    pub fn kinds(&self) -> impl Iterator<Item = &dyn MissionKind> {
        self.0.iter().map(|kind| &**kind)
    }

    pub fn kinds_mut(&mut self) -> impl Iterator<Item = &mut dyn MissionKind> {
        self.0.iter_mut().map(|kind| &mut **kind as &mut dyn MissionKind)
    }

    pub fn named(&mut self, name: &str) -> Option<&mut dyn MissionKind> {
        self.kinds_mut().find(|kind| kind.employer().name == name)
    }

    pub fn get<T: MissionKind>(&self) -> Option<&T> {
        self.kinds().find_map(|kind| (kind as &dyn Any).downcast_ref())
    }

    pub fn get_mut<T: MissionKind>(&mut self) -> Option<&mut T> {
        self.kinds_mut().find_map(|kind| (kind as &mut dyn Any).downcast_mut())
    }

    pub fn of(&self, home: RoomName) -> Vec<Mission<'_>> {
        self.kinds().flat_map(|kind| kind.missions(home)).collect()
    }

    /// Visits each kind, with those before it and those after it.
    fn each_with_others(&mut self, mut visit: impl FnMut(&mut dyn MissionKind, [&[Kind]; 2])) {
        for index in 0..self.0.len() {
            if let (before, [kind, after @ ..]) = self.0.split_at_mut(index) {
                visit(&mut **kind, [before, after]);
            }
        }
    }

    pub fn watch(&mut self, watch: Watch) {
        let Watch { world, room, settings, intel, roster, defense, .. } = watch;
        self.each_with_others(|kind, others| {
            let guarded = &|| others.into_iter().flatten().flat_map(|other| other.guarded_rooms(room.name)).collect();
            kind.watch(&mut Watch { world, room, settings, intel, roster, defense, guarded });
        });
    }

    pub fn review(&mut self, home: Home, paths: &mut Paths) {
        self.each_with_others(|kind, others| {
            let is_relieved = &|room| others.into_iter().flatten().any(|other| other.relieves(home.room.name, room));
            kind.review(Home { is_relieved, ..home }, paths);
        });
    }

    /// Each verdict comes with the name of its mission's kind.
    pub fn apply(&mut self, home: Home, paths: &mut Paths, verdicts: &[(&str, Verdict)]) {
        for kind in self.kinds_mut() {
            let own = verdicts.iter().filter(|(name, _)| *name == kind.employer().name);
            let own: Vec<Verdict> = own.map(|(_, verdict)| verdict.clone()).collect();
            kind.apply(home, paths, &own);
        }
    }

    pub fn look_ahead(&mut self, home: Home, paths: &mut Paths) {
        self.each_with_others(|kind, others| {
            kind.look_ahead(home, paths, &|| {
                let mut curiosity = Curiosity::default();
                others.into_iter().flatten().for_each(|other| other.wonder(home, &mut curiosity));
                curiosity
            });
        });
    }

    /// Tells whether anything was learned that the allocator should know.
    pub fn develop(&mut self, home: Home, paths: &mut Paths, class: Class, lease: &Lease) -> bool {
        let kinds = self.kinds_mut().filter(|kind| kind.lease_class() == class);
        kinds.fold(false, |has_news, kind| kind.develop(home, paths, lease) | has_news)
    }

    pub fn lease_requests(
        &self,
        class: Class,
        world: &World,
        roster: &Roster,
    ) -> impl Iterator<Item = Option<LeaseRequest>> {
        self.kinds().filter(move |kind| kind.lease_class() == class).map(|kind| kind.lease_request(world, roster))
    }
}
