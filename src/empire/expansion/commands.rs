use super::Expansion;
use crate::kernel::feature::{Args, Context, Outcome, Subject, Text, say};
use crate::missions::colonize::tell_ventures;

pub(super) const WHY: Subject =
    Subject { name: "expand", help: "Why no new colony is being founded.", explain: why_expand };

fn why_expand(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let expansion = cx.get::<Expansion>();
    for parent in args.colonies(1, cx.world)?.into_iter().map(|room| room.name) {
        match expansion.blocker(parent) {
            Some(Some(blocker)) => say!(out, "{parent}: {blocker}."),
            Some(None) => {
                say!(out, "{parent} is trying which room has space for the best base, which runs on spare CPU.")
            }
            None => say!(out, "{parent} has not been weighed as a parent yet."),
        }
    }
    expansion.tried().for_each(|(room, score)| say!(out, "{room}\tlayout score\t{score}"));
    tell_ventures(cx, out);
    Ok(())
}
