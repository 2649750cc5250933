use crate::kernel::settings::Authority::{self, Autonomous};
use crate::kernel::settings::group;

group! {
    SurplusSettings {
        /// Whether power is processed. What `debug.target` asks a colony to hold is left alone.
        power: Authority = "authority.power", pilot Autonomous, growth Autonomous;
        /// What a point of GPL is worth to you, in energy. Power is processed while it costs less than that.
        gpl_point: f32 = "value.gplPoint", pilot 200.0, growth 200.0, range 0.0, 100_000.0;
        /// Whether RCL8 colonies send their surplus to the youngest colony's controller. A colony with this off neither gives nor takes.
        funnel: bool = "surplus.funnel", pilot false, growth true;
        /// Whether that colony's upgraders are boosted, where the compound is worth less than what it adds.
        boost_upgraders: bool = "surplus.boostUpgraders", pilot false, growth true;
        /// An RCL8 colony packs surplus into this many batteries, and unpacks them below half of its reserve.
        batteries: u32 = "surplus.batteries", pilot 0, growth 10_000, range 0, 500_000;
        /// Whether surplus energy is sold, as it is or as batteries.
        sell: bool = "surplus.sell", pilot false, growth true;
        /// Whether the nuker is filled from what no other use takes. Nothing can be taken out of it again.
        fill_nuker: bool = "nuker.fill", pilot false, growth true;
        /// The nuker is filled before batteries are made and energy is sold.
        nuker_first: bool = "nuker.beforeSales", pilot false, growth false;
    }
}
