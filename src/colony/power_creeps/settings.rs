use crate::kernel::settings::Authority::{self, Autonomous, Manual};
use crate::kernel::settings::group;

group! {
    PowerCreepSettings {
        /// Whether the account's power creeps are spawned, renewed and run. Under manual, none is touched.
        authority: Authority = "authority.powerCreeps" for empire, pilot Manual, growth Autonomous;
        /// Whether a free power level may be spent on a new operator. That cannot be undone.
        create: bool = "powerCreeps.create" for empire, pilot false, growth false;
        /// Whether a free power level may be spent on upgrading an operator. That cannot be undone.
        upgrade: bool = "powerCreeps.upgrade" for empire, pilot false, growth false;
        /// Whether power may be enabled in an operator's colony. That cannot be undone, and lets enemies use powers there too.
        enable_rooms: bool = "powerCreeps.enableRooms", pilot false, growth false;
        /// Whether a factory without a level may be given that of its operator's power. That cannot be undone.
        level_factories: bool = "powerCreeps.levelFactories", pilot false, growth false;
    }
}
