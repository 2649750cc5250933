use crate::kernel::settings::Authority::{self, Autonomous};
use crate::kernel::settings::group;

group! {
    IndustrySettings {
        /// Whether surplus is sold, boosts are stocked, and what an order lacks is bought, all unasked.
        authority: Authority = "authority.industry", pilot Autonomous, growth Autonomous;
        /// Whether the mineral is mined. Under manual it is not.
        minerals: Authority = "authority.minerals", pilot Autonomous, growth Autonomous;
        /// The most WORK parts of a mineral's miner.
        miner_work: u32 = "industry.minerWork", pilot 10, growth 20, range 1, 33;
        /// Idle labs make this much of UO, LH, UH, KO and LO, where the inputs are there.
        boost_stock: u32 = "industry.boostStock", pilot 0, growth 1500, range 0, 50_000;
        /// The units of ranged attack boost that an RCL8 colony keeps, up to tier 3. It keeps half as much for attack, and a
        /// quarter for repair and for moving. RCL7 keeps half of all that, and RCL6 a quarter.
        war_stock: u32 = "industry.warStock", pilot 0, growth 6000, range 0, 50_000;
        /// A colony with fewer safe modes than this makes ghodium, and a safe mode from each 1,000.
        safe_modes: u32 = "industry.safeModes", pilot 0, growth 2, range 0, 10;
        /// Whether factories turn what deposits yield into commodities, where those sell for more than their inputs.
        commodities: bool = "industry.commodities", pilot false, growth true;
        /// Whether idle labs split a boost that nothing wants, when its parts are lacking for one that is wanted.
        reverse: bool = "industry.reverse", pilot false, growth true;
        /// Whether a boosted creep gives half of its compounds back before it dies, where that pays for the walk.
        unboost: bool = "industry.unboost", pilot false, growth true;
        /// The target of each base mineral, for a colony with a terminal and no other target.
        mineral_target: u32 = "industry.mineralTarget", pilot 0, growth 3000, range 0, 100_000;
        /// A colony with no other target for energy takes its Storage's reserve target.
        share_energy: bool = "industry.shareEnergy", pilot false, growth true;
        /// Energy kept in a terminal for fees, while the Storage is at its target.
        terminal_energy: u32 = "industry.terminalEnergy", pilot 0, growth 5000, range 0, 100_000;
    }
}

group! {
    MarketSettings {
        /// The most credits spent in a day. At 0 nothing is bought.
        credit_cap: u32 = "market.creditCap" for empire, pilot 0, growth 0, range 0, 1_000_000_000;
        /// Ticks in a day of the cap.
        day_ticks: u32 = "market.dayTicks" for empire, pilot 24_000, growth 24_000, range 100, 1_000_000;
        /// Whether a purchase or a sale that finds no deal is placed on the market. Its fee counts against `market.creditCap`.
        standing_orders: bool = "market.standingOrders", pilot false, growth true;
        /// Ticks without a deal after which it is placed.
        stand_after: u32 = "market.standAfter", pilot 500, growth 500, range 0, 2500;
        /// The least ticks between two new prices of a standing order. After each such wait for a taker it concedes 5%.
        reprice_after: u32 = "market.repriceAfter", pilot 2000, growth 2000, range 50, 20_000;
        /// Ticks without a taker after which an order that the bot placed unasked is cancelled.
        stale_after: u32 = "market.staleAfter", pilot 10_000, growth 10_000, range 100, 19_000;
        /// Whether the bot buys what is lacking for commodities, for boosts that missions ask for, and ops for a factory.
        buy_inputs: bool = "market.buyInputs", pilot false, growth true;
        /// The most paid for a unit that the bot buys unasked. At 0 only the going price limits it.
        most_price: f32 = "market.mostPrice", pilot 0.0, growth 0.0, range 0.0, 100_000.0;
        /// The least taken for a unit of surplus. At 0 only the going price limits it.
        least_price: f32 = "market.leastPrice", pilot 0.0, growth 0.0, range 0.0, 100_000.0;
    }
}

impl MarketSettings {
    pub(super) fn allows_standing(&self) -> bool {
        self.standing_orders && self.credit_cap > 0
    }
}
