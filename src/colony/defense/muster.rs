//! Sizes a force: the least that beats the foes by the overpower ratio.

use crate::kernel::world::{Creep, World};
use crate::services::fight::{Fighter, Ground, estimate};
use crate::services::roster::{BodyTemplate, Role, SpawnPriority, SpawnRequest};

/// A smaller fighter saves less energy than its slower kills lose.
const LEAST_PARTS: u32 = 5;

pub struct Muster<'a> {
    pub role: Role,
    pub template: BodyTemplate,
    /// What spawns and extensions can hold.
    pub energy: u32,
    pub most: u32,
    pub theirs: &'a [Fighter],
    pub overpower: f32,
    /// The key parts of those who are there already, and have proved too few.
    pub have: u32,
}

pub fn fighters_of(world: &World, creeps: &mut dyn Iterator<Item = &&Creep>) -> Vec<Fighter> {
    creeps.map(|creep| Fighter::new(world.host().body(creep.handle))).collect()
}

impl Muster<'_> {
    /// `None` when even the most bodies would not win there.
    pub fn least_on(&self, ground: Ground) -> Option<SpawnRequest> {
        let largest = self.largest();
        let single = (1..4).map(|quarters| (1, (largest * quarters).div_ceil(4).max(LEAST_PARTS).min(largest)));
        let wins = |&(bodies, parts): &(u32, u32)| {
            let force = self.template.best(parts, self.energy).map(|body| vec![Fighter::fresh(body); bodies as usize]);
            force.is_some_and(|force| estimate(&force, self.theirs, ground, self.overpower).is_won())
        };
        let mut sizes = single.chain((1..=self.most).map(|bodies| (bodies, largest)));
        sizes
            .find(wins)
            .filter(|_| self.most > 0)
            .map(|(bodies, parts)| self.request((bodies * parts).max(self.have + 1)))
    }

    pub fn utmost(&self) -> SpawnRequest {
        self.request(self.most * self.largest())
    }

    fn largest(&self) -> u32 {
        self.template.best(u32::MAX, self.energy).map_or(1, |body| body.count(self.role.key_part))
    }

    /// It leaves room for more bodies, since a hard-pressed spawn makes small ones.
    fn request(&self, parts: u32) -> SpawnRequest {
        SpawnRequest {
            rank: SpawnPriority::Defense,
            protected: false,
            bodies: (1, 2 * self.most),
            ..SpawnRequest::floor(self.role, self.template, parts)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colony::bodies;
    use crate::colony::roles::DEFENDER;
    use crate::kernel::game::{Body, Part};

    #[test]
    fn a_stronger_foe_or_a_higher_ratio_asks_for_more_and_towers_for_less() {
        let parts = |attack, towers, overpower| {
            let theirs = [Fighter::fresh(Body::default().with(Part::Attack, attack).with(Part::Move, attack))];
            let template = bodies::defender(false);
            let muster =
                Muster { role: DEFENDER, template, energy: 1300, most: 3, theirs: &theirs, overpower, have: 0 };
            muster.least_on(Ground { towers, cover: 0 }).map(|request| request.parts)
        };
        assert_eq!([parts(2, 0, 1.0), parts(9, 0, 1.0), parts(9, 0, 2.0)], [Some(5), Some(10), Some(20)]);
        assert_eq!([parts(25, 0, 3.0), parts(9, 600, 2.0)], [None, Some(5)]);
    }
}
