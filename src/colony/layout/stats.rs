use super::Layouts;
use crate::kernel::feature::{Context, stats};
use crate::kernel::world::Room;

stats! {
    /// Layout
    LAYOUT(cx: &Context, room: &Room) {
        let layouts = cx.get::<Layouts>();
        "layout" {
            /// 1 while a search for a plan runs.
            "planning" = layouts.progress(room.name).is_some();
            if let Some(plan) = layouts.plan(room.name) => {
                /// The plan's score, from 0 to 100.
                "score" = plan.score().total();
                /// 1 when every RCL8 structure has a place.
                "whole" = plan.is_whole();
                /// The tiles of the perimeter; 0 until it is planned.
                "perimeter" = plan.perimeter().map_or(0, |perimeter| perimeter.line.len());
                /// Those of them that lack a rampart or wall.
                "gaps" = plan.gaps(room).count();
            }
        }
    }
}
