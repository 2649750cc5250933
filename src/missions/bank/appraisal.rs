//! What a bank would take and bring, with the pairs that pay best.

use super::PORTER;
use super::forecast::{Pair, Rota, Stint};
use super::raid::{Appraisal, Raid};
use crate::colony::squads::{Design, Kit, Need, Shape, Squad, porters_for};
use crate::kernel::game::constants::CREEP_LIFE_TIME;
use crate::kernel::game::{Body, Part, Resource, Tick};
use crate::missions::Home;
use crate::services::value::Sum;

/// Ticks that a muster takes beyond its spawning, for energy to come and spawns to be free, and for each boost.
const MUSTER_SLACK: (u32, u32) = (80, 15);
/// Blows are lost to shuffling and to waiting for the healer, so a bank is taken to have this many more hits in a hundred.
const WASTE: u32 = 3;

impl Raid {
    fn pair(&self, home: Home, design: &Design) -> Pair {
        let muster = design.spawn_time(home.room) + MUSTER_SLACK.0 + MUSTER_SLACK.1 * design.boosts.len() as u32;
        Pair { power: design.power(), muster, travel: self.travel.unwrap_or(0) }
    }

    fn stint(&self, home: Home, squad: &Squad) -> Stint {
        let (now, pair) = (home.world.time, self.pair(home, &squad.design));
        let Some(&attacker) = squad.creeps(home.world).first() else {
            return pair.ordered_at(squad.raised.max(now.saturating_sub(pair.muster)));
        };
        let range = attacker.pos.range(self.pos).saturating_sub(1);
        let way = if attacker.pos.room == self.pos.room {
            range
        } else {
            pair.travel * range / home.hub().range(self.pos).max(1)
        };
        Stint {
            from: now + way.min(pair.travel),
            until: now + squad.life_left(home.world),
            power: attacker.abilities.attack,
        }
    }

    fn rota(&self, home: Home) -> Rota {
        let mut rota = Rota::new(self.bank.seats);
        self.squads.iter().for_each(|squad| rota.add(self.stint(home, squad)));
        rota
    }

    fn hits_to_deal(&self) -> u32 {
        self.bank.hits + self.bank.hits / 100 * WASTE
    }

    /// When it falls to the pairs that there are already.
    pub fn falls(&self, home: Home) -> Option<Tick> {
        self.rota(home).falls(self.hits_to_deal(), home.world.time)
    }

    /// `None` if no pair that the colony can make breaks it by `deadline`.
    pub fn appraise(&self, home: Home, deadline: Tick) -> Option<Appraisal> {
        let (Home { world, room, value, .. }, travel) = (home, self.travel?);
        let (now, hits, rota) = (world.time, self.hits_to_deal(), self.rota(home));
        let working_life = CREEP_LIFE_TIME.min(deadline.saturating_sub(now)).saturating_sub(travel + 350).max(100);
        let need = Need {
            shape: Shape::Duo,
            weapon: Part::Attack,
            damage: 0,
            power: hits / working_life,
            is_struck_back: true,
            is_focused: false,
        };
        let mustering = self.squads.iter().find(|squad| squad.is_mustering());
        let earliest = mustering.map_or(now, |it| now.max(it.raised + self.pair(home, &it.design).muster));
        let (porter, porters, _) = porters_for(room, PORTER, self.pos, self.bank.power);
        let worth = Sum::of("power", self.bank.power as f32 * value.price(world, Resource::Power));
        let worth = value.less_creeps(worth, room.name, porter, porters as f32, 3 * travel);
        let appraisals = Kit::of(world, room, home.roster).designs(&need).into_iter().filter_map(|design| {
            let forecast = rota.clone().fill(hits, self.pair(home, &design), (now, earliest, deadline))?;
            let all = |figure: fn(Body) -> u32| {
                forecast.pairs * design.bodies().map(figure).sum::<u32>() + porters * figure(porter)
            };
            let (sum, parts, energy) =
                (design.less_cost(worth, (world, value), room.name, forecast.pairs), all(Body::size), all(Body::cost));
            Some(Appraisal { design, forecast, sum, parts, energy })
        });
        appraisals.reduce(|best, next| if next.sum.total() > best.sum.total() { next } else { best })
    }
}
