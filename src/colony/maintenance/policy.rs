//! Says how much each structure matters, when its repair starts and where it ends.

use super::settings::MaintenanceSettings;
use crate::kernel::game::StructureType;
use crate::kernel::reasons::named;

named! {
    /// Most pressing first.
    pub enum Class {
        /// Repaired whatever the budget.
        Critical = "critical",
        /// Repaired while there is any budget, and without one before it is lost.
        Important = "important",
        Normal = "normal",
        Off = "off",
    }
}

/// What a structure does for the colony, beyond what its kind says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    /// A container at a source or the controller, or a road on a live route.
    Working,
    Kept,
    /// A rampart that needs these hits to outlast a nuke.
    Shield(u32),
    /// A rampart of the line that has these hits for a nuke, and should still be a barrier after it.
    Outlasting(u32),
    /// A barrier that surplus raises to these hits, above the target of its level.
    Reinforced(u32),
    /// A barrier that stood at these hits when we came.
    Inherited(u32),
    /// A barrier under attack, which is raised to these hits or the target of its level.
    Pressed(u32),
    /// On no plan or route, or a former owner's.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    pub class: Class,
    /// A repair begins below this, and goes on to `target`.
    pub start: u32,
    pub target: u32,
}

/// A container or road below this share of its hits is about to be lost.
const FAILING: f32 = 0.25;
/// A barrier is topped up from these shares of its target, so that each visit is worth the walk.
const BARRIER_START: f32 = 0.8;
const REINFORCED_START: f32 = 0.95;
/// A finished shield or an inherited barrier may decay by this much. For a shield that is within its margin.
pub(super) const SLACK: u32 = 10_000;
/// A barrier under attack is raised by at most this at a time, which bounds the repairers that it asks for.
const SIEGE_STEP: u32 = 200_000;
/// Repair by a whole WORK part's effect would overshoot the last few hits.
const NEARLY_WHOLE: f32 = 0.95;

fn share(hits: u32, share: f32) -> u32 {
    (hits as f32 * share) as u32
}

/// Below this a barrier counts as short of its target.
pub(super) fn barrier_start(target: u32) -> u32 {
    share(target, BARRIER_START)
}

pub(super) fn is_failing(hits: u32, hits_max: u32) -> bool {
    hits < share(hits_max, FAILING)
}

/// The hits that ramparts and walls are raised to at a level.
pub fn barrier_target(settings: &MaintenanceSettings, level: u32) -> u32 {
    let percent = match level {
        0..=4 => 2,
        5 => 5,
        6 => 10,
        7 => 30,
        _ => 100,
    };
    (settings.barrier_hits / 100 * percent).max(2 * settings.rampart_floor)
}

/// `was` is the class of the repair under way, if there is one.
pub(super) fn rule(
    (kind, duty): (StructureType, Duty),
    (hits, hits_max): (u32, u32),
    was: Option<Class>,
    level: u32,
    settings: &MaintenanceSettings,
) -> Rule {
    let rule = |class, start, target| Rule { class, start, target };
    let worn = |class| rule(class, share(hits_max, settings.worn_share), share(hits_max, NEARLY_WHOLE));
    let (floor, was_critical) = (settings.rampart_floor.min(hits_max / 2), was == Some(Class::Critical));
    let barrier = barrier_target(settings, level).min(hits_max);
    match (kind, duty) {
        _ if hits_max == 0 || duty == Duty::Stray => rule(Class::Off, 0, 0),
        (_, Duty::Pressed(kept)) => {
            let barrier = barrier.max(kept.min(hits_max));
            rule(Class::Critical, barrier, barrier.min(hits + SIEGE_STEP))
        }
        (StructureType::Container, Duty::Working)
            if is_failing(hits, hits_max) || (was_critical && hits < hits_max / 2) =>
        {
            rule(Class::Critical, share(hits_max, FAILING), hits_max / 2)
        }
        (StructureType::Container | StructureType::Road, Duty::Working) => worn(Class::Important),
        (StructureType::Container | StructureType::Road, _) => worn(Class::Normal),
        (StructureType::Rampart, _) if hits < floor || (was_critical && hits < 2 * floor) => {
            rule(Class::Critical, floor, 2 * floor)
        }
        (_, Duty::Shield(target)) => rule(Class::Important, target - SLACK, target),
        (_, Duty::Outlasting(shield)) => {
            let target = (shield + barrier).min(hits_max);
            rule(Class::Normal, target - SLACK, target)
        }
        (_, Duty::Reinforced(goal)) if goal.min(hits_max) > barrier => {
            rule(Class::Normal, share(goal.min(hits_max), REINFORCED_START), goal.min(hits_max))
        }
        (_, Duty::Inherited(kept)) if kept.min(hits_max) > barrier => {
            rule(Class::Normal, kept.min(hits_max).saturating_sub(SLACK), kept.min(hits_max))
        }
        (StructureType::Rampart | StructureType::Wall, _) => rule(Class::Normal, barrier_start(barrier), barrier),
        (StructureType::Spawn | StructureType::Tower | StructureType::Storage, _) if hits < hits_max / 2 => {
            rule(Class::Critical, hits_max, hits_max)
        }
        _ => rule(Class::Important, hits_max, hits_max),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(kind: StructureType, duty: Duty, hits: u32, hits_max: u32, was: Option<Class>) -> Rule {
        rule((kind, duty), (hits, hits_max), was, 6, &MaintenanceSettings::GROWTH)
    }

    #[test]
    fn a_live_route_lifts_a_road_to_important_and_never_further() {
        assert_eq!(judge(StructureType::Road, Duty::Working, 1, 5000, None).class, Class::Important);
        assert_eq!(judge(StructureType::Road, Duty::Kept, 1, 5000, None).class, Class::Normal);
        assert_eq!(judge(StructureType::Road, Duty::Stray, 1, 5000, None).class, Class::Off);
    }

    #[test]
    fn only_a_working_container_can_be_critical() {
        assert_eq!(judge(StructureType::Container, Duty::Working, 50_000, 250_000, None).class, Class::Critical);
        assert_eq!(judge(StructureType::Container, Duty::Kept, 50_000, 250_000, None).class, Class::Normal);
    }

    #[test]
    fn a_weak_rampart_stays_critical_until_it_is_well_clear_of_the_floor() {
        let class = |hits, was| judge(StructureType::Rampart, Duty::Kept, hits, 30_000_000, was).class;
        assert_eq!(class(2999, None), Class::Critical);
        assert_eq!([class(4000, None), class(4000, Some(Class::Critical))], [Class::Normal, Class::Critical]);
        assert_eq!(judge(StructureType::Rampart, Duty::Kept, 6000, 30_000_000, Some(Class::Critical)).target, 100_000);
    }

    #[test]
    fn an_indestructible_wall_is_left_alone() {
        assert_eq!(judge(StructureType::Wall, Duty::Kept, 0, 0, None).class, Class::Off);
    }

    #[test]
    fn a_shielded_rampart_of_the_line_is_raised_to_be_a_barrier_after_the_nuke() {
        let rule = judge(StructureType::Rampart, Duty::Outlasting(5_020_000), 5_020_000, 30_000_000, None);
        assert_eq!((rule.class, rule.target), (Class::Normal, 5_120_000));
    }
}
