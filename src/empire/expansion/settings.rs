use crate::kernel::settings::Authority::{self, Autonomous, Manual};
use crate::kernel::settings::group;

group! {
    ExpansionSettings {
        /// Who chooses new colonies. Under manual, only `debug.colonize` does.
        authority: Authority = "authority.expansion", pilot Manual, growth Autonomous;
    }
}
