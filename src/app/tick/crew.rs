//! The creeps' part of the tick: the roster, each creep's turn, and the settling of their moves.

use super::Bot;
use crate::app::empire::Empire;
use crate::colony::crew::{Shift, act_on_instinct, recycle};
use crate::colony::power_creeps;
use crate::kernel::faults::{Stage, Unit};
use crate::kernel::governor::Class;
use crate::missions::Foreman;
use crate::services::spawning;

pub(super) fn enrol(empire: &mut Empire) {
    empire.roster.sync(&empire.world);
    empire.forget_lost();
    empire.takeover.update(&empire.world, &empire.roster);
}

pub(super) fn settle(empire: &mut Empire) {
    spawning::clear_exits(&empire.world, &mut empire.movement);
    empire.movement.settle(&empire.world);
    // Steps are settled all together, so each colony pays for its share of the creeps.
    let Empire { world, roster, profile, .. } = empire;
    profile.charge_shared(world, Stage::Movement, &|room| roster.crew(world, room).count());
}

pub(super) fn power_creeps(empire: &mut Empire) {
    let Empire { world, roster, governor, movement, ledger, hauling, routes, construction, maintenance, .. } = empire;
    let (tier, defense, population) = (governor.tier(), &empire.defense, &empire.population);
    let shift = Shift {
        world,
        roster,
        tier,
        movement,
        ledger,
        hauling,
        routes,
        construction,
        maintenance,
        defense,
        population,
    };
    let mut inputs = power_creeps::Inputs {
        shift,
        settings: empire.config.settings(),
        value: &empire.value,
        industry: &mut empire.industry,
    };
    empire.power_creeps.run(&mut inputs, empire.launch.lease(Class::MineralDevelopment), &mut empire.alerts);
}

impl Bot {
    pub(super) fn run_creeps(&mut self) {
        self.empire.creeps.begin_tick(&self.empire.world);
        let mut payer = None;
        for index in 0..self.empire.world.creeps().len() {
            let creep = &self.empire.world.creeps()[index];
            if creep.spawning || creep.is_power_creep() {
                continue;
            }
            let member = self.empire.roster.member(creep);
            let (home, unit) = match member {
                Some(member) => (Some(member.home), Unit { subject: member.digest, ..Unit::whole(Stage::Creeps) }),
                None => (None, Unit::named(Stage::Creeps, &creep.name)),
            };
            if home != payer {
                self.charge(Stage::Creeps, std::mem::replace(&mut payer, home));
            }
            let has_acted = self.begin(unit) && take_turn(&mut self.empire, index).is_some();
            if !has_acted && self.begin(unit.stand_in()) {
                act_on_instinct(&self.empire.world, &self.empire.world.creeps()[index]);
            }
        }
        self.charge(Stage::Creeps, payer);
    }
}

fn take_turn(empire: &mut Empire, index: usize) -> Option<()> {
    let Empire { world, roster, governor, movement, ledger, hauling, construction, maintenance, creeps, .. } = empire;
    if roster.member(&world.creeps()[index]).is_none() && empire.takeover.is_leftover(&world.creeps()[index]) {
        return recycle(world, movement, &world.creeps()[index]);
    }
    let mut shift = Shift {
        world,
        roster,
        tier: governor.tier(),
        movement,
        ledger,
        hauling,

        routes: &mut empire.routes,
        construction,
        maintenance,
        defense: &empire.defense,
        population: &empire.population,
    };
    let foreman = &mut Foreman { missions: &mut empire.missions, industry: &mut empire.industry };
    creeps.run(&mut shift, &world.creeps()[index], foreman)
}
