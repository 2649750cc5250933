//! Turns ghodium into a safe mode, which takes a creep that carries all of it to the controller.

use super::war_stock::lacks_safe_mode;
use super::{ColonyIndustry, IndustrySettings};
use crate::colony::bodies;
use crate::colony::crew::{Activity, Turn, at_controller};
use crate::colony::economy::Cause;
use crate::colony::hauling::Stop;
use crate::colony::roles::WARDEN;
use crate::kernel::game::constants::{CARRY_CAPACITY, SAFE_MODE_COST};
use crate::kernel::game::{Resource, StructureType};
use crate::kernel::settings::Authority;
use crate::kernel::world::{Action, Room};
use crate::services::movement::{Claim, Journey};
use crate::services::roster::SpawnRequest;

const GHODIUM: Resource = Resource::Ghodium;

impl ColonyIndustry {
    /// Only ghodium that no order has claimed is taken.
    pub(super) fn wants_safe_mode(&self, room: &Room, settings: &IndustrySettings) -> bool {
        self.free.get(GHODIUM) >= SAFE_MODE_COST
            && settings.authority == Authority::Autonomous
            && lacks_safe_mode(settings, room)
    }

    pub(super) fn warden(&self, room: &Room) -> Option<SpawnRequest> {
        let (template, parts) = (bodies::hauler(true), SAFE_MODE_COST / CARRY_CAPACITY);
        template.within(parts, room.energy_capacity()).filter(|_| self.makes_safe_mode)?;
        Some(SpawnRequest::optional(WARDEN, template, parts))
    }

    /// `None` leaves it to haul.
    pub(super) fn ward(&mut self, turn: &mut Turn) -> Option<Activity> {
        let (world, room, creep) = (turn.world, turn.zone, turn.creep);
        let held = creep.cargo().get(GHODIUM);
        if !self.makes_safe_mode || held + creep.free_space() < SAFE_MODE_COST {
            return None;
        }
        turn.hauling.release(creep.handle);
        if held >= SAFE_MODE_COST {
            let activity = at_controller(turn, room.pos(room.controller()?.tile), Action::GenerateSafeMode).ok()?;
            if activity == Activity::Working {
                turn.ledger.post(room.name, Cause::Industry, GHODIUM, -(SAFE_MODE_COST as i32));
                (self.makes_safe_mode, self.next_pass) = (false, 0);
                log::info!("{}: a safe mode is made from ghodium", room.name);
            }
            return Some(activity);
        }
        let mut stores = [StructureType::Storage, StructureType::Terminal].into_iter().flat_map(|kind| room.mine(kind));
        let store = stores.find(|store| world.stock(store.handle).get(GHODIUM) > 0)?;
        let stop = Stop::store(room.pos(store.tile), store.handle);
        if turn.go(stop.pos, 1, Claim::Normal) == Journey::Arrived {
            turn.take(stop, GHODIUM, SAFE_MODE_COST - held);
        }
        Some(Activity::Fetching)
    }
}
