//! The order that each kind of flag stands for.

use crate::empire::portfolio::Portfolio;
use crate::kernel::feature::{Command, Context, Outcome, Refusal};
use crate::kernel::game::RoomName;
use crate::kernel::reasons::named;
use crate::kernel::settings::Config;
use crate::missions::campaign::{Aim, Campaigns};
use crate::missions::colonize::Colonizing;
use crate::missions::remote::Remotes;

named! {
    /// How a flag's name begins.
    pub(super) enum Word {
        Avoid = "avoid",
        Claim = "claim",
        Remote = "remote",
Guard = "guard",
Attack = "attack",
    }
}

impl Word {
    /// Whether what it does stays done when the flag is taken away.
    pub fn is_lasting(self) -> bool {
        matches!(self, Word::Claim | Word::Attack)
    }

    /// Returns the reply.
    pub fn give(self, cx: &mut Context, room: RoomName) -> Outcome<String> {
        match self {
            Word::Avoid if cx.world.is_colony(room) => Err(Refusal(format!("{room} is one of your own colonies"))),
            Word::Avoid => Ok(format!("{room} is avoided.")),
            Word::Claim => Command::find(cx, "colonize")?.call(cx, &format!(r#"["{room}"]"#)),
            Word::Guard => Command::find(cx, "guard")?.call(cx, &format!(r#"["{room}"]"#)),
            Word::Attack => Command::find(cx, "attack")?.call(cx, &format!(r#"["{room}", "confirm"]"#)),
            Word::Remote => {
                let id = cx.get::<Remotes>().nearest_operation(room)?;
                Command::find(cx, "approve")?.call(cx, &format!(r#"["{id}"]"#))
            }
        }
    }

    pub fn take_back(self, cx: &mut Context, room: RoomName) {
        let now = cx.world.time;
        match self {
            Word::Avoid => {}
            Word::Guard => _ = cx.get_mut::<Campaigns>().call_off(room, Aim::Guard, now),
            Word::Attack => _ = cx.get_mut::<Campaigns>().call_off(room, Aim::Attack, now),
            Word::Claim => cx.get_mut::<Colonizing>().call_off_claim(room),
            Word::Remote => cx.lend(|remotes: &mut Remotes, cx| remotes.withdraw_approval(room, cx.get::<Config>())),
        }
        cx.world.colony_names().iter().for_each(|&home| cx.get_mut::<Portfolio>().hasten(home));
    }
}
