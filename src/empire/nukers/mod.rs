//! Firing a nuker. Nothing but the operator's confirmed order leads here.

use crate::colony::defense::Defense;
use crate::colony::economy::{Cause, Ledger};
use crate::colony::layout::TOP_LEVEL;
use crate::kernel::feature::Run::Order;
use crate::kernel::feature::{Args, Command, Context, Feature, Hooks, Outcome, Text, say};
use crate::kernel::game::constants::*;
use crate::kernel::game::{Pos, Resource, RoomName, StructureType};
use crate::kernel::memory::Stored;
use crate::kernel::reasons::reasons;
use crate::kernel::world::{Handle, Intent, Property, Room, World};
use crate::missions::{Lifecycle, Mission, Missions};
use crate::services::intel::Intel;

/// A room that was not seen this lately may have become a friend's.
const FRESH_TICKS: u32 = 5000;

reasons! {
    enum NoLaunch {
        Ours { room: RoomName } => "{room} is our own colony or remote, or about to be one", "";
        Friend { room: RoomName, name: String } => "{room} is held or mined by {name:?}, who is a friend", "";
        Unseen { room: RoomName, ticks: u32 } => "{room} has not been seen in the last {ticks} ticks, and could be a friend's", "look at it with a creep or an observer first";
        NoNuker { room: RoomName } => "{room} has no working nuker", "it is built at RCL8";
        TooFar { room: RoomName, rooms: u32, most: u32 } => "the target is {rooms} rooms from {room}, and a nuke flies {most}", "";
        Cooling { room: RoomName, ticks: u32 } => "the nuker in {room} cools down for {ticks} more ticks", "";
        Unloaded { room: RoomName, energy: u32, ghodium: u32 } => "the nuker in {room} lacks {energy} energy and {ghodium} ghodium", "debug.why(\"surplus\") tells when it is filled";
        Refused => "the game refused the launch", "no nuke flies into or out of a novice or respawn area";
    }
}

#[derive(Default)]
pub struct Nukers;

impl Feature for Nukers {
    fn hooks(&self) -> &'static Hooks {
        &Hooks {
            title: "Nukes",
            commands: &[Command {
                name: "nuke",
                params: &["target", "from?", "confirm?"],
                help: "Tells which nuker could hit a place such as `\"W1N1:25,25\"`, and whose room that is. With the colony and `\"confirm\"` it fires. A friend's room is refused.",
                run: Order(nuke),
            }],
            ..Hooks::NONE
        }
    }

    fn saved(&mut self) -> Option<&mut dyn Stored> {
        None
    }
}

fn nuke(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let (world, at) = (cx.world, args.place(0, cx.world)?);
    let is_confirmed = args.has(2) && args.choice(2, &["confirm"]).map(|_| true)?;
    // An order that is sent twice must not fire a second nuker.
    if is_confirmed && !args.has(1) {
        return Err(args.refuse(1, &"the colony that fires"));
    }
    let colonies = args.colonies(1, world)?;
    let whose = check_target(cx, at.room)?;
    let nearest = colonies
        .into_iter()
        .min_by_key(|room| (ready(world, room, at).is_err(), room.level() < TOP_LEVEL, flight(room, at)));
    let Some(room) = nearest else { return Ok(()) };
    let (nuker, from) = (ready(world, room, at)?, room.name);
    if !is_confirmed {
        say!(out, "Nothing is fired yet. The nuker in {from} can hit {at}, in a room that is {whose}.");
        say!(
            out,
            "It would land after {NUKE_LAND_TIME} ticks and kill every creep in that room. It cannot be called back."
        );
        say!(out, "To fire: debug.nuke(\"{at}\", \"{from}\", \"confirm\")");
        return Ok(());
    }
    world.act(Intent::LaunchNuke { nuker, at }).map_err(|_| NoLaunch::Refused)?;
    let ledger = cx.get_mut::<Ledger>();
    ledger.spend(from, Cause::Nuke, NUKER_ENERGY_CAPACITY);
    ledger.post(from, Cause::Nuke, Resource::Ghodium, -(NUKER_GHODIUM_CAPACITY as i32));
    say!(out, "{from} fires a nuke at {at}. It lands at tick {}.", world.time + NUKE_LAND_TIME);
    Ok(())
}

/// Returns whose the room is, in words.
fn check_target(cx: &Context, room: RoomName) -> Result<String, NoLaunch> {
    let (world, now) = (cx.world, cx.world.time);
    let dossier = cx.get::<Intel>().dossier(room);
    let is_worked = |&home: &RoomName| cx.get::<Missions>().of(home).iter().any(|mission| is_settling(mission, room));
    if world.is_colony(room)
        || dossier.is_some_and(|it| it.reserved_until > now)
        || world.colony_names().iter().any(is_worked)
    {
        return Err(NoLaunch::Ours { room });
    }
    let dossier =
        dossier.filter(|it| it.is_recent(now, FRESH_TICKS)).ok_or(NoLaunch::Unseen { room, ticks: FRESH_TICKS })?;
    if let Some(friend) = dossier.friends_use(now) {
        return Err(NoLaunch::Friend { room, name: friend.name.clone() });
    }
    // A reservation that has run out since may well have been renewed.
    match &dossier.holder {
        Some(holder) if cx.get::<Defense>().diplomacy().is_friend(&holder.name) => {
            Err(NoLaunch::Friend { room, name: holder.name.clone() })
        }
        Some(holder) => Ok(holder.to_string()),
        None => Ok("nobody's".into()),
    }
}

/// Whether a mission will still have creeps in that room when a nuke lands.
fn is_settling(mission: &Mission, room: RoomName) -> bool {
    let lasts = mission.kind == "colonize" || mission.bid.is_some_and(|bid| bid.is_persistent);
    lasts && mission.place.room == room && mission.lifecycle != Lifecycle::Candidate
}

fn flight(room: &Room, at: Pos) -> u32 {
    room.name.x_coord().abs_diff(at.room.x_coord()).max(room.name.y_coord().abs_diff(at.room.y_coord()))
}

fn ready(world: &World, colony: &Room, at: Pos) -> Result<Handle, NoLaunch> {
    let (room, rooms) = (colony.name, flight(colony, at));
    let nuker = colony
        .mine(StructureType::Nuker)
        .next()
        .filter(|_| colony.level() == TOP_LEVEL)
        .ok_or(NoLaunch::NoNuker { room })?
        .handle;
    let (load, ticks) = (world.stock(nuker), world.property(nuker, Property::Cooldown));
    let energy = NUKER_ENERGY_CAPACITY.saturating_sub(load.energy());
    let ghodium = NUKER_GHODIUM_CAPACITY.saturating_sub(load.get(Resource::Ghodium));
    match () {
        _ if rooms > NUKE_RANGE => Err(NoLaunch::TooFar { room, rooms, most: NUKE_RANGE }),
        _ if ticks > 0 => Err(NoLaunch::Cooling { room, ticks }),
        _ if energy + ghodium > 0 => Err(NoLaunch::Unloaded { room, energy, ghodium }),
        _ => Ok(nuker),
    }
}
