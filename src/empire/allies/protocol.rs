//! The community's formats. What another player wrote is untrusted, so whatever does not fit is passed over.

use serde_json::Value as Json;

use crate::kernel::game::{Resource, RoomName, Tick, find_resource};

/// Where simpleAllies keeps a player's requests.
pub const REQUESTS_SEGMENT: u32 = 90;
/// Where the League of Automated Nations lists each alliance's members.
pub const LEAGUE: (&str, u32) = ("LeagueOfAutomatedNations", 99);

/// Requests of one player that are looked at, the most pressing first.
const MOST_REQUESTS: usize = 20;
/// A segment that was last written this long ago is from a bot that has stopped.
const STALE_TICKS: f64 = 1500.0;
/// Our requests lapse after this long, should the bot stop.
const TIMEOUT_TICKS: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub room: RoomName,
    pub resource: Resource,
    pub amount: u32,
    /// From 0 to 1.
    pub priority: f32,
}

/// The requests that a terminal could answer now. `None` if the text is not of this format.
pub fn read_requests(text: &str, now: Tick) -> Option<Vec<Request>> {
    let segment: Json = serde_json::from_str(text).ok()?;
    let is_stale = segment["updated"].as_f64().is_some_and(|tick| f64::from(now) - tick > STALE_TICKS);
    let listed = segment.get("requests")?["resource"].as_array().into_iter().flatten().filter(|_| !is_stale);
    let mut requests: Vec<Request> = Vec::new();
    for request in listed.filter_map(|request| read_request(request, now)) {
        requests.insert(requests.partition_point(|other| other.priority >= request.priority), request);
        requests.truncate(MOST_REQUESTS);
    }
    Some(requests)
}

fn read_request(request: &Json, now: Tick) -> Option<Request> {
    let has_lapsed = request["timeout"].as_f64().is_some_and(|tick| tick < f64::from(now));
    let name =
        request["roomName"].as_str().filter(|name| name.is_ascii() && !has_lapsed && request["terminal"] != false)?;
    Some(Request {
        room: name.parse().ok()?,
        resource: find_resource(request["resourceType"].as_str()?)?,
        amount: request["amount"].as_f64().filter(|&amount| amount >= 1.0)? as u32,
        priority: request["priority"].as_f64().unwrap_or(0.0).clamp(0.0, 1.0) as f32,
    })
}

/// Other bots go through every kind of request, so each has its list even when that is empty.
pub fn write_requests(requests: &[Request], besieged: &[RoomName], now: Tick) -> String {
    let timeout = now + TIMEOUT_TICKS;
    let resource = requests.iter().map(|Request { room, resource, amount, priority }| {
        let goods = format_args!(r#""resourceType":"{resource}","amount":{amount},"terminal":true"#);
        format!(r#"{{"roomName":"{room}",{goods},"priority":{priority:.2},"timeout":{timeout}}}"#)
    });
    let defense = besieged.iter().map(|room| format!(r#"{{"roomName":"{room}","priority":1,"timeout":{timeout}}}"#));
    let (resource, defense) = (resource.collect::<Vec<_>>().join(","), defense.collect::<Vec<_>>().join(","));
    let unused = r#""attack":[],"player":[],"work":[],"funnel":[],"room":[]"#;
    format!(r#"{{"requests":{{"resource":[{resource}],"defense":[{defense}],{unused}}},"updated":{now}}}"#)
}

/// The members of one alliance, or none if the League does not list it. `None` if the text is not the League's list.
pub fn read_members(text: &str, alliance: &str) -> Option<Vec<String>> {
    let league: Json = serde_json::from_str(text).ok()?;
    let listed = league.as_object().filter(|all| !all.is_empty())?.iter();
    let ours = listed.filter(|(name, _)| name.eq_ignore_ascii_case(alliance.trim()));
    let members = ours.filter_map(|(_, members)| members.as_array()).flatten();
    Some(members.filter_map(|name| Some(name.as_str()?.into())).collect())
}
