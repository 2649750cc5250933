//! Each attempt to found a colony, and each evacuation of one, as a mission.

use super::blocker::ClaimBlocker;
use super::roles::{CLAIMER, COLONIZE, PIONEER};
use super::{Colonizing, STEP_TICKS, Step, Venture};
use crate::colony::crew::{Activity, Turn, at_controller, shelter};
use crate::colony::industry::Industry;
use crate::colony::roles::HAULER;
use crate::kernel::feature::{Context, Outcome, Text, say};
use crate::kernel::game::{Pos, RoomName, Tile};
use crate::kernel::world::{Action, Room, World};
use crate::missions::Walled;
use crate::missions::mission::as_reason;
use crate::missions::{Crew, Curiosity, Home, Liaison, Lifecycle, Mission, MissionKind};
use crate::services::movement::Paths;
use crate::services::roster::{Employer, SpawnRequest};

/// The name of a colony's own evacuation among its missions.
const EVACUATION: &str = "evacuation";

/// The energy that is worth spending on walls, for a room that the bot has chosen itself.
const COLONY_WORTH: f32 = 100_000.0;

impl MissionKind for Colonizing {
    fn employer(&self) -> &'static Employer {
        &COLONIZE
    }

    fn missions(&self, home: RoomName) -> Vec<Mission<'_>> {
        let ventures = self.ventures.iter().filter(|venture| venture.parent == home).map(|it| {
            let place = it.post.map_or(Pos::new(it.target, Tile::CENTRE), |(post, _)| post);
            let lifecycle = match (&it.blocker, it.step) {
                (Some(_), _) => Lifecycle::Suspended,
                (None, Step::Claiming) => Lifecycle::Preparing,
                (None, Step::Founding) => Lifecycle::Active,
                (None, Step::Settling) => Lifecycle::WindingDown,
            };
            let crew = Crew::Slots(vec![CLAIMER.at(place), PIONEER.at(place)]);
            let (deadline, blocker) = (Some(it.since + it.patience()), as_reason(&it.blocker));
            Mission { lifecycle, deadline, blocker, ..Mission::new(&COLONIZE, home, &it.target, place, crew) }
        });
        let evacuations = self.evacuations.iter().filter(|evacuation| evacuation.room == home).map(|it| {
            let place = Pos::new(it.heir.unwrap_or(home), Tile::CENTRE);
            Mission {
                deadline: Some(it.until),
                ..Mission::new(&COLONIZE, home, &EVACUATION, place, Crew::Slots(vec![HAULER.at(None)]))
            }
        });
        ventures.chain(evacuations).collect()
    }

    fn cancel(&mut self, cx: &mut Context, home: RoomName, id: &str, out: &mut Text) -> Outcome {
        match self.ventures.iter().position(|it| Mission::id(&COLONIZE, home, &it.target) == id) {
            Some(index) => {
                let target = self.ventures.remove(index).target;
                self.shun(target, cx.world.time);
                say!(
                    out,
                    "The bot does not try {target} again for {STEP_TICKS} ticks. A room that is claimed stays ours."
                );
            }
            None => {
                self.keep(home)?;
                say!(out, "{home} is kept. The goods that have left stay where they are.");
            }
        }
        Ok(())
    }

    fn review(&mut self, home: Home, paths: &mut Paths) {
        self.advance_ventures(home, paths);
    }

    fn liaise(&mut self, colony: &mut Liaison) {
        if colony.is_round {
            self.rehome(colony.world, colony.roster);
            self.evacuate(colony.world, colony.room, colony.roster, colony.settings.of());
        }
    }

    fn staffing(&self, world: &World, home: &Room) -> Vec<SpawnRequest> {
        self.ventures.iter().filter(|it| it.parent == home.name).filter_map(|venture| venture.staffing(world)).collect()
    }

    /// A pioneer works as a builder of the new colony.
    fn work(&mut self, turn: &mut Turn, _: &mut Industry) -> Option<Activity> {
        (turn.member.role == CLAIMER).then(|| self.claim(turn))
    }

    fn wonder(&self, home: Home, curiosity: &mut Curiosity) {
        let waits = |it: &&Venture| {
            it.parent == home.room.name
                && matches!(it.blocker, Some(ClaimBlocker::Unscouted | ClaimBlocker::Stale { .. }))
        };
        self.ventures.iter().filter(waits).for_each(|venture| curiosity.add(venture.target, !venture.is_unasked));
        for venture in self.ventures.iter().filter(|venture| venture.parent == home.room.name) {
            if let Some(ClaimBlocker::Walled { controller, wall }) = venture.blocker {
                curiosity.walled.push(Walled {
                    place: controller,
                    wall,
                    worth: venture.is_unasked.then_some(COLONY_WORTH),
                });
            }
        }
    }
}

impl Colonizing {
    fn claim(&mut self, turn: &mut Turn) -> Activity {
        match turn.member.post.filter(|post| self.ventures.iter().any(|venture| venture.target == post.room)) {
            Some(post) if turn.world.is_colony(post.room) => Activity::Idle,
            Some(post) if !turn.is_dangerous(post.room) => {
                at_controller(turn, post, Action::Claim).unwrap_or_else(|code| {
                    self.record_rebuff(turn.world, post.room, code);
                    Activity::Waiting
                })
            }
            _ => shelter(turn),
        }
    }
}
