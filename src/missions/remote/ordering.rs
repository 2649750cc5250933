//! The operator's word on a whole room.

use super::Remotes;
use super::roles::REMOTE;
use super::settings::RemoteSettings;
use crate::kernel::game::{RoomName, room_distance};
use crate::kernel::reasons::reasons;
use crate::kernel::settings::{Authority, Config};
use crate::missions::Mission;

reasons! {
    pub enum OrderError {
        Unknown { room: RoomName } => "no colony has {room} among its possible remotes yet", "a scout must see it, and it must lie within remotes.range of a colony";
    }
}

impl Remotes {
    /// The id by which a room's sources are approved: that of the colony that works it, or else of the nearest.
    pub fn nearest_operation(&self, room: RoomName) -> Result<String, OrderError> {
        let homes = self.colonies.iter().filter_map(|(home, _)| Some((home, self.operation(home, room)?)));
        let home = homes.min_by_key(|&(home, operation)| (!operation.is_admitted(), room_distance(home, room)));
        home.map(|(home, _)| Mission::id(&REMOTE, home, &room)).ok_or(OrderError::Unknown { room })
    }

    /// Leaves a room to the bot's own judgement again, or unworked where that is not asked for.
    pub fn withdraw_approval(&mut self, room: RoomName, config: &Config) {
        for (home, colony) in self.colonies.iter_mut() {
            let is_manual = config.at(home).of::<RemoteSettings>().authority == Authority::Manual;
            for objective in colony.operations.iter_mut().filter(|it| it.room == room).flat_map(|it| &mut it.sources) {
                objective.approved = false;
                objective.admitted.take_if(|_| is_manual);
            }
        }
        self.dirty.mark();
    }
}
