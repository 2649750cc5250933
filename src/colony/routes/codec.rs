//! The saved form of routes: tuples of numbers that begin with their version, and tiles as letters.
//! Whatever cannot be read is lost alone.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use super::arterial::Arterial;
use super::log::{Log, VERSION, nth, numbers, small};
use super::performance::Performance;
use super::traffic::{MOST_TILES, Traffic};
use super::{Key, Route};
use crate::kernel::game::{DIRECTIONS, Pos, Resource, Tile};

/// Letters run from here, and skip the backslash, which JSON would escape.
const ZERO: u8 = b'#';

fn letter(value: u8) -> char {
    char::from(ZERO + value + u8::from(ZERO + value >= b'\\'))
}

fn value(letter: u8) -> Option<u8> {
    letter.checked_sub(ZERO + u8::from(letter > b'\\'))
}

/// Tiles with a number under 64 each. A word is a room's name, or a run of tiles in that room: the first by its x, y
/// and number, and, in a `path`, each next by one letter for its direction and a number under 8.
pub(super) fn write_tiles(tiles: impl Iterator<Item = (Pos, u8)>, path: bool) -> String {
    let (mut text, mut last) = (String::new(), None::<Pos>);
    for (pos, number) in tiles {
        let from = last.replace(pos).filter(|last| last.room == pos.room);
        let step =
            from.and_then(|from| DIRECTIONS.iter().position(|&(_, x, y)| from.tile.offset(x, y) == Some(pos.tile)));
        if from.is_none() {
            text.extend([if text.is_empty() { "" } else { " " }, "!", &pos.room.to_string()]);
        }
        match step.filter(|_| path) {
            Some(step) => text.push(letter(step as u8 * 8 + number)),
            None => {
                text.extend((path || from.is_none()).then_some(' '));
                text.extend([pos.tile.x() as u8, pos.tile.y() as u8, number].map(letter));
            }
        }
    }
    text
}

pub(super) fn read_tiles(text: &str, path: bool) -> Option<Vec<(Pos, u8)>> {
    let (mut tiles, mut room) = (Vec::new(), None);
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        if let Some(name) = word.strip_prefix('!') {
            room = Some(name.parse().ok()?);
            continue;
        }
        let (mut values, mut last) = (word.bytes().map(|byte| value(byte).filter(|&value| value < 64)), None::<Tile>);
        while let Some(first) = values.next() {
            let (tile, number) = match last.filter(|_| path) {
                Some(last) => {
                    let (_, x, y) = DIRECTIONS[usize::from(first? / 8)];
                    (last.offset(x, y)?, first? % 8)
                }
                None => (Tile::new(first?.into(), values.next()??.into())?, values.next()??),
            };
            last = Some(tile);
            tiles.push((Pos::new(room?, tile), number));
        }
    }
    Some(tiles)
}

impl Route {
    /// `[place, resource, numbers, samples, events, anomalies, arterial, traffic]`, without what is empty at the end.
    pub(super) fn encode(&self) -> Json {
        let Performance { observed, rate, troubled, trip } = self.performance;
        let [rate, troubled, trip] = [rate * 100.0, troubled * 100.0, trip].map(|mean| mean.round() as u32);
        let (way, used) =
            (self.key.method as u32 * 2 + u32::from(self.key.inbound), self.used.wrapping_sub(self.epoch));
        let figures =
            [way, self.epoch, used, self.ends, self.stood, self.arterial.basis, observed, rate, troubled, trip];
        let resource =
            if self.key.resource == Resource::Energy { String::new() } else { self.key.resource.to_string() };
        let mut fields: Vec<Json> = vec![
            self.key.place.to_string().into(),
            resource.into(),
            [VERSION, self.delivered].into_iter().chain(figures.map(u64::from)).collect(),
            self.samples.write(),
            self.events.write(),
            self.anomalies.write(),
            write_tiles(self.arterial.tiles.iter().map(|&(pos, stood)| (pos, stood.into())), true).into(),
            write_tiles(self.traffic.0.iter().copied(), false).into(),
        ];
        while fields.pop_if(|last| *last == "" || last.as_array().is_some_and(Vec::is_empty)).is_some() {}
        fields.into()
    }

    pub(super) fn decode(json: &Json) -> Option<Route> {
        let numbers = numbers(&json[2])?;
        let &[VERSION, delivered, ref figures @ ..] = &numbers[..] else { return None };
        let figures: Vec<u32> = figures.iter().copied().map(small).collect::<Option<_>>()?;
        let &[way, epoch, used, ends, stood, basis, observed, rate, troubled, trip] = &figures[..] else { return None };
        let resource = match json[1].as_str()? {
            "" => Resource::Energy,
            name => name.parse().ok()?,
        };
        let (place, method) = (json[0].as_str()?.parse().ok()?, nth(u64::from(way / 2))?);
        let tiles = |index: usize, path| read_tiles(json[index].as_str().unwrap_or(""), path);
        let arterial = tiles(6, true)
            .map(|tiles| Arterial { basis, tiles: tiles.iter().map(|&(pos, stood)| (pos, stood > 0)).collect() });
        Some(Route {
            delivered: delivered.min(u64::MAX / 2),
            performance: Performance {
                observed,
                rate: rate as f32 / 100.0,
                troubled: troubled as f32 / 100.0,
                trip: trip as f32,
            },
            samples: Log::read(&json[3]),
            events: Log::read(&json[4]),
            anomalies: Log::read(&json[5]),
            arterial: arterial.unwrap_or_default(),
            traffic: Traffic(tiles(7, false).filter(|tiles| tiles.len() <= MOST_TILES).unwrap_or_default()),
            ends,
            stood,
            used: epoch.wrapping_add(used),
            ..Route::new(Key { place, inbound: way % 2 == 1, method, resource }, epoch)
        })
    }
}

impl Serialize for super::ColonyRoutes {
    /// Its totals, then its routes.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let super::Totals { energy, goods, completed, abandoned } = self.totals;
        let totals = Json::from(&[VERSION, energy, goods, completed, abandoned][..]);
        [totals].into_iter().chain(self.routes.iter().map(Route::encode)).collect::<Json>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for super::ColonyRoutes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (json, mut colony) = (Json::deserialize(deserializer)?, super::ColonyRoutes::default());
        if let Some(&[VERSION, energy, goods, completed, abandoned]) = numbers(&json[0]).as_deref() {
            colony.totals = super::Totals { energy, goods, completed, abandoned };
        }
        for route in json.as_array().into_iter().flatten().filter_map(Route::decode) {
            if colony.route(route.key).is_none() {
                colony.routes.push(route);
            }
        }
        Ok(colony)
    }
}
