//! Signing controllers. A creep that works in the room anyway steps over to it, so none is spawned for that.

use super::{Activity, Turn};
use crate::colony::roles::{HARVESTER, UPGRADER};
use crate::kernel::game::{Part, Pos, RoomName, Tick};
use crate::kernel::settings::{Settings, group};
use crate::kernel::signals::Cadence;
use crate::kernel::world::{Creep, Handle, Intent, Room, World};
use crate::services::movement::{Claim, Journey};
use crate::services::roster::{Member, Roster};

const PERIOD: u32 = 50;
/// A walk is given up after this long.
const WALK_TICKS: u32 = 200;
/// A room is not signed with the same text again this soon, so that a rival's sign cannot keep a creep from its work.
const RETRY_TICKS: u32 = 5000;

group! {
    SignSettings {
        /// What the controllers of a colony and of its remotes are signed with. Empty signs nothing.
        text: String = "sign.text", pilot String::new(), growth String::new(), range 0, 100;
    }
}

#[derive(Debug)]
struct Errand {
    /// `None` once it is over.
    creep: Option<Handle>,
    controller: (Pos, Handle),
    text: String,
    since: Tick,
}

#[derive(Default)]
pub(super) struct Signs {
    errands: Vec<Errand>,
    reviewed: Cadence,
}

impl Signs {
    pub fn review(&mut self, world: &World, roster: &Roster, settings: &Settings) {
        if !self.reviewed.take(world.time, PERIOD) {
            return;
        }
        let text_of = |home: RoomName| &settings.at(home).of::<SignSettings>().text;
        self.errands.retain(|it| match it.creep.and_then(|creep| world.creep(creep)) {
            Some(creep) => roster.member(creep).is_some_and(|member| *text_of(member.home) == it.text),
            None => it.creep.is_none() && world.time.wrapping_sub(it.since) < RETRY_TICKS,
        });
        if world.colony_names().iter().all(|&home| text_of(home).is_empty()) {
            return;
        }
        for room in world.rooms_in_sight() {
            let Some((creep, member, controller)) = signer(world, roster, room) else { continue };
            let text = text_of(member.home);
            let is_tried = self.errands.iter().any(|it| it.controller.0.room == room.name && it.text == *text);
            if !text.is_empty() && !is_tried && world.host().sign(room.name).is_some_and(|sign| sign != *text) {
                self.errands.retain(|it| it.controller.0.room != room.name);
                self.errands.push(Errand {
                    creep: Some(creep.handle),
                    controller,
                    text: text.clone(),
                    since: world.time,
                });
            }
        }
    }
}

/// An upgrader at home. In a remote it is the reserver, or a harvester where nobody reserves.
fn signer<'a>(world: &'a World, roster: &'a Roster, room: &Room) -> Option<(&'a Creep, &'a Member, (Pos, Handle))> {
    let controller = room.controller()?;
    let suits = |creep: &Creep, member: &Member| match member.post.filter(|post| post.room == room.name) {
        _ if room.level() > 0 => member.role == UPGRADER && member.home == room.name && !room.is_near_downgrade(),
        Some(_) if controller.reserved_by_us => creep.abilities.parts.count(Part::Claim) > 0,
        Some(_) => member.role == HARVESTER && controller.owner.is_none() && controller.reserver.is_none(),
        None => false,
    };
    let present = world.creeps().iter().filter(|creep| creep.pos.room == room.name && !creep.spawning);
    let able =
        present.filter_map(|creep| Some((creep, roster.member(creep)?))).filter(|&(it, member)| suits(it, member));
    let (creep, member) = able.min_by_key(|(creep, _)| creep.pos.tile.range(controller.tile))?;
    Some((creep, member, (room.pos(controller.tile), controller.handle)))
}

/// `None` for any creep but one on its way to sign.
pub(super) fn sign(turn: &mut Turn) -> Option<Activity> {
    let (creep, now) = (turn.creep.handle, turn.world.time);
    let index = turn.shared.signs.errands.iter().position(|it| it.creep == Some(creep))?;
    let Errand { controller: (pos, controller), since, .. } = turn.shared.signs.errands[index];
    let journey = if now.wrapping_sub(since) < WALK_TICKS { turn.go(pos, 1, Claim::Delivery) } else { Journey::NoWay };
    let errand = &mut turn.shared.signs.errands[index];
    match journey {
        Journey::Going => return Some(Activity::Walking),
        Journey::Arrived => drop(turn.world.act(Intent::Sign { creep, controller, text: &errand.text })),
        Journey::NoWay => {}
    }
    errand.creep = None;
    None
}
