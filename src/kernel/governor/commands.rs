use crate::kernel::feature::Run::{Order, View};
use crate::kernel::feature::{Args, Command, Context, Outcome, Subject, Text, say};
use crate::kernel::governor::*;
use crate::kernel::profile::Profile;
use crate::kernel::reasons::Named;

pub(super) const ALL: &[Command] = &[
    Command {
        name: "governor",
        params: &[],
        help: "How much CPU is spare, and how much optional work that allows.",
        run: View(governor),
    },
    Command {
        name: "leases",
        params: &[],
        help: "Which kinds of optional work have a lease, which is a turn on spare CPU, and which wait for one.",
        run: View(leases),
    },
    Command {
        name: "override",
        params: &["target", "ticks"],
        help: "Sets for a time how many kinds of optional work should run at once. The target is 0 to 6, for at most 20,000 ticks; \
                the number still rises only one at a time, while the bucket holds. The target \"off\" ends it early.",
        run: Order(r#override),
    },
    Command { name: "cpu", params: &[], help: "CPU a tick, by stage and by colony.", run: View(cpu) },
];

pub(super) const WHY: Subject = Subject {
    name: "lease",
    help: "Why each kind of optional work has or lacks a lease, which is a turn on spare CPU. Name a kind to see only it.",
    explain: why_lease,
};

impl Governor {
    /// How CPU stands and what follows from that, in a player's words.
    pub fn summary(&self) -> String {
        let (state, capacity) = (self.tier().meaning(), self.capacity());
        match self.tier().is_austere() {
            true => {
                format!("{state}, so optional work is paused and some creeps slow down. debug.why(\"cpu\") tells more.")
            }
            false => {
                format!("{state}, and allows {capacity} kinds of optional work at once, such as scouting and planning.")
            }
        }
    }
}

fn governor(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (governor, now) = (cx.get::<Governor>(), cx.world.time);
    let next = match governor.posture() {
        _ if governor.is_refilling() => "held while the bucket refills after a pixel".into(),
        Posture::Open => format!("recovery at or below {RECOVERY_AT}"),
        Posture::Recovery => format!("open from {RECOVERY_UNTIL}, emergency at or below {EMERGENCY_AT}"),
        Posture::Emergency => format!("recovery from {EMERGENCY_UNTIL}"),
    };
    say!(out, "{}\n", governor.summary());
    say!(out, "posture\t{}\tsince tick {}; {next}", governor.posture(), governor.posture_since());
    // A plain minus would print a drain of zero as -0.0.
    say!(out, "bucket\t{}\t{:+.1} a tick", governor.bucket(), 0.0 - governor.drain());
    let runway = match governor.runway() {
        _ if governor.posture() != Posture::Open => "as always while the bucket is being refilled".into(),
        Some(ticks) => format!("{ticks} ticks until {RECOVERY_AT}"),
        None => "the bucket is not falling".into(),
    };
    say!(out, "horizon\t{}\t{runway}", governor.horizon());
    let origin = governor.active_override().map_or("from the horizon".into(), |order| {
        format!("overridden for {} more ticks", order.ticks_left(now).saturating_sub(1))
    });
    say!(out, "target\t{}\t{origin}", governor.target());
    let rise =
        governor.next_proof_in().map_or(String::new(), |ticks| format!("rises in {ticks} ticks if the bucket holds"));
    say!(out, "proven\t{}\t{rise}", governor.proven());
    let (held, slots) = (cx.get::<Launch>().leases(), governor.enhancement_slots());
    say!(out, "capacity\t{}\t{held} in use; enhancement slots: {slots}", governor.capacity());
    let austerity = match governor.tier().turn_period() {
        1 => String::new(),
        period => format!("to save CPU, nonessential creeps act in 1 tick of {period}"),
    };
    say!(out, "tier\t{}\t{austerity}", governor.tier());
    say!(out, "charged\t{:.1}\tof {} a tick: {}", governor.charged(), cx.world.cpu.limit, governor.grade());
    let pixels = match (cx.settings().of::<GovernorSettings>().pixels, cx.world.account().has_pixels) {
        (false, _) => "off",
        (true, false) => "on, but this server has none",
        (true, true) => "on: made from a full bucket, in peace and with CPU to spare",
    };
    say!(out, "pixels\t{}\t{pixels}", governor.pixels());
    say!(
        out,
        "\nThe posture is how full the bucket is, and the horizon how long it would last. They set the target for the kinds"
    );
    say!(out, "of optional work that run at once. The capacity is as much of that as the bucket has proven to bear.");
    say!(out, "The tier sums all of it up.");
    Ok(())
}

fn leases(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (launch, governor) = (cx.get::<Launch>(), cx.get::<Governor>());
    let (grants, revocations) = launch.enhancement_totals();
    say!(
        out,
        "Leases: {} of {}. Each is a turn on spare CPU for one kind of optional work.",
        launch.leases(),
        governor.capacity()
    );
    let slots = governor.enhancement_slots();
    say!(
        out,
        "Enhancements, which let such work do more: {} of {slots};  {grants} given so far, {revocations} ended early",
        launch.enhancements()
    );
    say!(out, "\nclass\tpriority\tlane\tticks\tenhanced\twaited\trequest");
    for &class in Class::ALL {
        let LeaseStanding { request, lease, enhancement, waited } = launch.standing(class);
        let figure = |ticks: Option<u32>| ticks.map_or("-".into(), |ticks| ticks.to_string());
        let (lane, ticks) = (lease.map_or("-", |(lane, _)| lane.name()), figure(lease.map(|(_, ticks)| ticks)));
        let request = request.map_or("-".into(), |request| format!("{}: {}", request.urgency, request.reason));
        say!(out, "{class}\t{}\t{lane}\t{ticks}\t{}\t{waited}\t{request}", class.priority(), figure(enhancement));
    }
    Ok(())
}

fn why_lease(cx: &Context, args: &Args, out: &mut Text) -> Outcome {
    let (launch, governor, world) = (cx.get::<Launch>(), cx.get::<Governor>(), cx.world);
    let only = if args.has(1) && args.colony(1, world).is_err() {
        let valid = format!("one of our colonies, or a class ({})", Class::NAMES.join(", "));
        Some(args.named::<Class>(1).map_err(|_| args.refuse(1, &valid))?)
    } else {
        None
    };
    if let Some(block) = LeaseBlocker::of_governor(governor, world.time) {
        say!(out, "Blocked: {block}.");
        return Ok(());
    }
    say!(
        out,
        "Leases: {} of {} (proven {}, target {}). Each is a turn on spare CPU for one kind of optional work.",
        launch.leases(),
        governor.capacity(),
        governor.proven(),
        governor.target()
    );
    for &class in Class::ALL.iter().filter(|&&class| only.is_none_or(|only| only == class)) {
        let standing = launch.standing(class);
        if let Some(block) = launch.refusal(class, governor, world.time) {
            say!(out, "{class}\t{block}");
        } else if let (Some((lane, ticks)), Some(request)) = (standing.lease, standing.request) {
            say!(out, "{class}\truns for {ticks} more ticks, on a {lane} lease: {}", request.reason);
        }
    }
    Ok(())
}

fn r#override(cx: &mut Context, args: &Args, out: &mut Text) -> Outcome {
    let governor = cx.get_mut::<Governor>();
    if args.is(0, "off") {
        governor.clear_override();
        say!(out, "No override runs. The bucket's trend sets the target, which is {}.", governor.target());
        return Ok(());
    }
    let valid = format!("a whole number from 0 to {MAX_OVERRIDE}, or \"off\"");
    let target = args.whole(0, 0, MAX_OVERRIDE).map_err(|_| args.refuse(0, &valid))?;
    let ticks = args.whole(1, 1, MAX_OVERRIDE_TICKS)?;
    governor.set_override(target, ticks)?;
    say!(out, "For the next {ticks} ticks, the target is {target} kinds of optional work at once.");
    if governor.posture() != Posture::Open {
        say!(out, "None runs until the bucket is back at {RECOVERY_UNTIL}.");
    } else if target > governor.proven() {
        say!(
            out,
            "For now {} may run. That rises by one in {PROOF_TICKS} ticks while the bucket holds.",
            governor.proven()
        );
    }
    Ok(())
}

fn cpu(cx: &Context, _: &Args, out: &mut Text) -> Outcome {
    let (governor, profile, world) = (cx.get::<Governor>(), cx.get::<Profile>(), cx.world);
    say!(out, "Charged {:.2} of {} a tick; the bucket is {}.", governor.charged(), world.cpu.limit, governor.bucket());
    let measured: f32 = profile.stages().map(|(_, cpu)| cpu).sum();
    say!(
        out,
        "The stages take {measured:.2}, intents included. The rest is the loader, the game's own work and its rounding up."
    );
    say!(out, "\nstage\tCPU\tshare");
    for (stage, cpu) in profile.stages() {
        say!(out, "{stage}\t{cpu:.3}\t{:.0}%", 100.0 * cpu / measured.max(f32::MIN_POSITIVE));
    }
    say!(out, "\ncolony\tCPU");
    profile.rooms().for_each(|(room, cpu)| say!(out, "{room}\t{cpu:.3}"));
    Ok(())
}
