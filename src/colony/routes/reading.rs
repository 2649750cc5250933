//! What a colony shows of a route at one moment.

use super::blocker::RouteBlocker;
use super::key::Key;
use super::support::{Component, Status, Support};
use crate::kernel::game::{Pos, StructureType};
use crate::kernel::reasons::named;

named! {
    #[derive(Default)]
    pub enum Lifecycle {
        /// It waits for a structure that has never stood.
        #[default]
        Planned = "planned",
        Active = "active",
        /// Another method carries its flow.
        Standby = "standby",
        Suspended = "suspended",
    }
}

named! {
    /// The order gives the numbers in `Memory.stats` and in saved samples.
    #[derive(Default)]
    pub enum State {
        /// There is nothing to move.
        #[default]
        Idle = "idle",
        /// The destination wants nothing.
        Stocked = "stocked",
        Moving = "moving",
        /// Less was moved than was asked for.
        Starved = "starved",
        Blocked = "blocked",
    }
}

/// What the colony shows of a route at one moment. It is never saved.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub lifecycle: Lifecycle,
    /// The far end and the hub, if both are fixed places.
    pub ends: Option<(Pos, Pos)>,
    /// A tick: what is to be moved, and what the method can move beside the other flows that share it.
    pub demand: f32,
    pub capacity: f32,
    /// Ticks; 0 where there is no one way.
    pub round_trip: u32,
    /// Goods or space that nobody is coming for.
    pub waiting: u32,
    pub under_way: bool,
    /// Why nothing can move.
    pub blocker: Option<RouteBlocker>,
    /// Why nothing need move, or else why anything waits.
    pub excuse: Option<RouteBlocker>,
    /// The route that takes over when this one is blocked.
    pub fallback: Option<Key>,
    pub components: Vec<Component>,
}

/// Grades a reading's components, blocks it if it lacks an endpoint, and names the worst flaw. `stood` has a bit
/// for each component before the roads, whose past the arterial keeps.
pub(super) fn roll_up(reading: &mut Reading, stood: &mut u32) -> (Support, Option<RouteBlocker>) {
    let (mut support, mut worst) = (Support::Full, None);
    for (index, component) in reading.components.iter_mut().enumerate() {
        if component.kind != StructureType::Road {
            *stood |= u32::from(component.stood) << index;
            component.stood = *stood >> index & 1 == 1;
        }
        if component.stood && component.status == Status::Planned {
            component.status = Status::Missing;
        }
        match component.flaw() {
            Some((grade, flaw)) if grade > support => (support, worst) = (grade, Some(flaw)),
            None if !component.stands() => support = support.max(Support::Partial),
            _ => {}
        }
    }
    if support == Support::Blocked {
        let is_new = matches!(worst, Some(RouteBlocker::Unbuilt { .. }));
        reading.lifecycle = if is_new { Lifecycle::Planned } else { Lifecycle::Suspended };
        reading.blocker.clone_from(&worst);
    }
    (if matches!(reading.blocker, Some(RouteBlocker::NoWay { .. })) { Support::Blocked } else { support }, worst)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grade(kind: StructureType, statuses: &[Status]) -> (Support, Status, Lifecycle) {
        let (mut stood, pos) = (0, "W1N1:5,5".parse().unwrap());
        let grades = statuses.iter().map(|&status| {
            let components = vec![Component { kind, pos, status, stood: status == Status::Completed }];
            let mut reading = Reading { lifecycle: Lifecycle::Active, components, ..Reading::default() };
            (roll_up(&mut reading, &mut stood).0, reading.components[0].status, reading.lifecycle)
        });
        grades.collect::<Vec<_>>().pop().unwrap()
    }

    #[test]
    fn a_missing_endpoint_blocks_and_a_missing_accelerator_degrades() {
        use Status::*;
        assert_eq!(grade(StructureType::Link, &[Planned]), (Support::Blocked, Planned, Lifecycle::Planned));
        assert_eq!(
            grade(StructureType::Link, &[Completed, Planned]),
            (Support::Blocked, Missing, Lifecycle::Suspended)
        );
        assert_eq!(grade(StructureType::Container, &[Planned]), (Support::Partial, Planned, Lifecycle::Active));
        assert_eq!(grade(StructureType::Container, &[Completed, Site]), (Support::Degraded, Site, Lifecycle::Active));
        assert_eq!(grade(StructureType::Container, &[Completed, Unverified]).0, Support::Partial);
        assert_eq!(grade(StructureType::Container, &[Completed, Site, Completed]).0, Support::Full);
    }
}
