//! Why a creep that is wanted is not being spawned.

use crate::kernel::game::Body;
use crate::kernel::governor::{Class, Tier};
use crate::kernel::reasons::reasons;
use crate::services::movement::DeadEnd;

reasons! {
    pub enum SpawnBlocker {
        NoSpawn => "no spawn of ours works in this room", "debug.why(\"build\", room) tells how its rebuilding stands";
        Busy { ticks: u32 } => "every spawn is busy, the first for {ticks} more ticks", "";
        Renewing => "the spawn is renewing a hauler, which takes less of its time than a new one", "";
        Energy { body: Body, cost: u32, available: u32, waited: u32, patience: u32 } =>
            "{body} costs {cost} and spawns and extensions hold {available}; it has waited {waited} ticks, and after {patience} takes a smaller body",
            "haulers fill them; debug.hauling(room) shows their jobs";
        WholeBody { body: Body, cost: u32, available: u32 } =>
            "only {body} repays, which costs {cost}, and spawns and extensions hold {available}",
            "haulers fill them; debug.hauling(room) shows their jobs";
        Penniless { cost: u32, available: u32 } =>
            "the smallest useful body costs {cost} and spawns and extensions hold {available}",
            "a spawn refills itself to 300, by 1 a tick";
        Nuke { ticks: u32 } => "a nuke lands in {ticks} ticks, before the creep could be born and leave the room", "";
        NoWay { cause: DeadEnd } => "{cause}", "debug.demolish removes a wall in a colony";
        Refused { code: i32 } => "the game refused the order with code {code}", "";
        NoLease { class: Class, have: u32, want: u32 } =>
            "it has {have} of the {want} working parts that it could use, and more wait for spare CPU for {class}", "debug.why(\"lease\") tells what holds that back";
        Austerity { most: u32, tier: Tier } => "CPU is short ({tier}), so a colony may have only {most} of them",
            "wait for the bucket to fill; debug.cpu() shows what spends it";
    }
}
