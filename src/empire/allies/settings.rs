use crate::kernel::settings::group;

group! {
    AllySettings {
        /// The short name of an alliance in the League of Automated Nations, whose members then count as friends. Empty follows none.
        alliance: String = "allies.alliance" for empire, pilot String::new(), growth String::new(), range 0, 40;
        /// Publishes what the colonies lack, and which are besieged, in segment 90. Every player can read that, and it becomes your only public segment.
        publishes: bool = "allies.publish" for empire, pilot false, growth false;
        /// The most that is sent in a day in answer to friends' requests, as its worth in energy with the fees. At 0 nothing is sent.
        budget: u32 = "allies.budget" for empire, pilot 0, growth 0, range 0, 100_000_000;
    }
}
