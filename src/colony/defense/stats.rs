use super::Defense;
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;

stats! {
    /// Defense
    DEFENSE(cx: &Context, room: &Room) {
        let (defense, world) = (cx.get::<Defense>(), cx.world);
        "defense" {
            let (readiness, nukes) = (defense.readiness(room.name), world.host().nukes(room.name));
            /// 0 peace, 1 watch, 2 attack.
            "posture" = defense.posture(room.name, world.time) as u32;
            /// Our ramparts, read every 100 ticks in peace.
            "ramparts" = readiness.ramparts;
            /// The hits of the weakest.
            "weakestRampart" = readiness.weakest;
            /// Activations of safe mode that the controller has left.
            "safeModes" = room.control().safe_modes;
            /// Nukes on their way.
            "nukes" = nukes.len();
            /// Ticks until the first lands.
            "nukeLands" = nukes.iter().map(|&(_, ticks)| ticks).min();

            if let Some(battle) = defense.battle(room.name, world.time) => {
                /// The creeps that we fight. This key and those below exist only while there are any.
                "foes" = battle.foes.len();
                /// What they can do to structures in a tick.
                "foeDamage" = battle.foes.iter().map(|foe| foe.siege_damage(1)).sum::<u32>();
                /// What they can heal in a tick.
                "foeHealing" = battle.foes.iter().map(|foe| foe.can().heal).sum::<u32>();
                /// 0 adequate, 1 mustering, 2 outmatched.
                "adequacy" = battle.adequacy as u32;
                /// The estimated winner: 0 us, 1 nobody, 2 them.
                "winner" = battle.estimate.winner as u32;
                /// 1 while there is a target worth a shot.
                "firing" = battle.target.is_ok();
                /// The weapon parts that are asked of the spawns.
                "demand" = battle.demand.map_or(0, |request| request.parts);
                /// 1 while safe mode is advised.
                "safeModeAdvised" = battle.peril.is_some();
            }
        }
    }
}
