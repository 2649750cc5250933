//! What a free power level is best spent on.

use crate::kernel::game::constants::POWER_CREEP_MAX_LEVEL;
use crate::kernel::world::{Power, PowerCreep};

/// At this level an operator has nearly all that pays, and the next colony gains more from one of its own.
const GROWN: u32 = 15;
const HIGHEST_FACTORY: u32 = 5;
/// They are raised as far as they go, in this order. The others are kept level with each other.
const FIRST: [Power; 3] = [Power::RegenSource, Power::GenerateOps, Power::OperateFactory];
const OTHERS: [Power; 5] =
    [Power::OperateExtension, Power::OperateTower, Power::OperateLab, Power::OperateSpawn, Power::RegenMineral];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Training<'a> {
    Create,
    Upgrade(&'a PowerCreep, Power),
}

/// `operators` are those that the bot runs, `factories` the levels that factories have, and `homes` the colonies with
/// a power spawn that no other power creep has taken.
pub(super) fn next<'a>(operators: &[&'a PowerCreep], factories: &[u32], homes: usize) -> Option<Training<'a>> {
    let upgrade = |below: u32| {
        let pupil = operators.iter().filter(|it| it.level < below).max_by_key(|it| it.level)?;
        Some(Training::Upgrade(pupil, next_power(pupil, operators, factories)?))
    };
    upgrade(GROWN).or((operators.len() < homes).then_some(Training::Create)).or_else(|| upgrade(POWER_CREEP_MAX_LEVEL))
}

fn next_power(pupil: &PowerCreep, operators: &[&PowerCreep], factories: &[u32]) -> Option<Power> {
    let is_open = |power: &Power| {
        let level = pupil.level_of(*power);
        power.takes_level(level).is_some_and(|least| pupil.level >= least)
            && (*power != Power::OperateFactory || wants_higher_factory(level, operators, factories))
    };
    FIRST.into_iter().find(is_open).or_else(|| OTHERS.into_iter().filter(is_open).min_by_key(|&it| pupil.level_of(it)))
}

/// A factory is operated only by a power of its own level. So the power rises only while other operators are left for
/// all factories of its level, and for the chain's step at that level.
fn wants_higher_factory(level: u32, operators: &[&PowerCreep], factories: &[u32]) -> bool {
    let having = |level| operators.iter().filter(|it| it.level_of(Power::OperateFactory) == level).count();
    let needed = |level| factories.iter().filter(|&&it| it == level).count().max(1);
    level == 0 || (having(level) > needed(level) && (level + 1..=HIGHEST_FACTORY).any(|it| having(it) < needed(it)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::world::Whereabouts;

    fn spend(levels: u32, factories: &[u32], homes: usize) -> Vec<PowerCreep> {
        let mut all: Vec<PowerCreep> = Vec::new();
        for _ in 0..levels {
            match next(&all.iter().collect::<Vec<_>>(), factories, homes) {
                Some(Training::Create) => {
                    let name = all.len().to_string();
                    all.push(PowerCreep { name, level: 0, whereabouts: Whereabouts::Ready, powers: Vec::new() });
                }
                Some(Training::Upgrade(pupil, power)) => {
                    let (index, level) = (pupil.name.parse::<usize>().unwrap(), pupil.level_of(power) + 1);
                    all[index].powers.retain(|it| it.0 != power);
                    all[index].powers.push((power, level, 0));
                    all[index].level += 1;
                }
                None => break,
            }
        }
        all
    }

    fn levels(all: &[PowerCreep], power: Power) -> Vec<u32> {
        all.iter().map(|it| it.level_of(power)).collect()
    }

    #[test]
    fn an_operator_regenerates_sources_before_the_next_is_made() {
        assert_eq!(levels(&spend(12, &[], 3), Power::RegenSource), [1]);
        assert_eq!(levels(&spend(17, &[], 3), Power::RegenSource), [4, 0]);
        assert_eq!(spend(10, &[], 0), []);
    }

    #[test]
    fn every_level_is_spent_and_the_operators_cover_the_factory_levels() {
        let all = spend(200, &[], 5);
        assert!(all.iter().all(|it| it.level == POWER_CREEP_MAX_LEVEL));
        let mut factory = levels(&all, Power::OperateFactory);
        factory.sort_unstable();
        assert_eq!(factory, [1, 2, 3, 4, 5]);
    }

    #[test]
    fn no_factory_loses_its_operator_to_an_upgrade() {
        assert_eq!(levels(&spend(200, &[1, 1], 2), Power::OperateFactory), [1, 1]);
    }
}
