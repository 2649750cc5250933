//! Runs the whole bot on the fake host, as the loader runs it in the game, and meets it as its operator does.

use std::cell::{Ref, RefCell, RefMut};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::LazyLock;

use crate::kernel::game::{Body, Pos, StructureType};
use serde_json::Value as Json;

use crate::app::tick::Bot;
use crate::kernel::faults::{Report, Stage, Unit};
use crate::kernel::reasons::Named;
use crate::kernel::world::fake::{FakeHost, Kind, Record, Scene, pos, room};
use crate::kernel::world::{Action, Handle, Intent};

/// The room of [`Rig::colony`].
pub const HOME: &str = "W7N3";
/// As in the loader.
const ATTEMPTS_PER_TICK: u32 = 4;
const STATS_PERIOD: u32 = 10;

/// It starts in an empty world, and boots in its first tick.
#[derive(Default)]
pub struct Rig {
    pub host: Rc<FakeHost>,
    /// Spares a test the wait for the economy.
    pub keeps_spawns_full: bool,
    bot: Option<Bot>,
    /// Traps that no instance has recorded yet.
    reports: Vec<Report>,
}

impl Rig {
    /// A world of one colony, as [`Scene::add_colony`] stages it, whose layout is in Memory already. Unoptimised, the
    /// planner takes ten times as long as the rest of a test, so it runs once for all.
    pub fn colony(level: u32) -> Rig {
        static LAYOUT: LazyLock<String> = LazyLock::new(|| {
            let mut rig = Rig::first_start(1);
            rig.until(200, |rig| rig.log().contains("planned around"));
            rig.record().sections["layout"].clone()
        });
        let rig = Rig::first_start(level);
        rig.host.record_mut().sections.insert("layout".into(), LAYOUT.clone());
        LOG.take();
        rig
    }

    /// The same with empty Memory.
    pub fn first_start(level: u32) -> Rig {
        let rig = Rig::default();
        rig.scene().add_colony(room(HOME), level);
        rig
    }

    /// A colony with ten extensions that never run dry.
    pub fn rich_colony(level: u32) -> Rig {
        let rig = Rig { keeps_spawns_full: true, ..Rig::colony(level) };
        rig.scene().add_extensions(pos(&format!("{HOME}:21,29")), 10);
        rig
    }

    /// The same at RCL4, with a Storage of that much energy.
    pub fn stocked_colony(energy: u32) -> Rig {
        let rig = Rig::rich_colony(4);
        rig.scene().add_structure(StructureType::Storage, pos(&format!("{HOME}:25,21")), energy);
        rig
    }

    pub fn scene(&self) -> RefMut<'_, Scene> {
        self.host.scene()
    }

    pub fn record(&self) -> Ref<'_, Record> {
        self.host.record()
    }

    pub fn tick(&mut self) {
        self.run_loop();
        self.end_tick();
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// Ticks until `is_done`, and fails the test if that takes more than `limit` ticks.
    #[track_caller]
    pub fn until(&mut self, limit: u32, mut is_done: impl FnMut(&mut Rig) -> bool) {
        for _ in 0..limit {
            if is_done(self) {
                return;
            }
            self.tick();
        }
        assert!(is_done(self), "it did not happen within {limit} ticks");
    }

    /// Ticks until `is_done`, and returns how many that took.
    #[track_caller]
    pub fn ticks_until(&mut self, limit: u32, is_done: impl FnMut(&mut Rig) -> bool) -> u32 {
        let start = self.scene().time;
        self.until(limit, is_done);
        self.scene().time - start
    }

    /// A global reset: the next tick starts from Memory.
    pub fn reset(&mut self) {
        self.bot = None;
    }

    /// Makes all work of the stage with that name trap from now on. Its stand-in is spared.
    pub fn break_stage(&self, name: &str) {
        let stage = Stage::ALL.iter().find(|stage| stage.to_string() == name).expect("no stage has that name");
        self.host.record_mut().traps.push(Unit::whole(*stage).marker()[0]);
    }

    /// Types a call such as `set("alerts.notify", false)` into the console. As in the game, it takes a tick.
    pub fn ask(&mut self, call: &str) -> String {
        self.run_loop();
        let reply = self.command(call);
        self.end_tick();
        reply
    }

    /// Runs a call at once, between two ticks. Its arguments are JSON.
    pub fn command(&mut self, call: &str) -> String {
        let (name, args) = call.strip_suffix(')').and_then(|call| call.split_once('(')).expect("that is no call");
        self.bot.as_mut().expect("no instance runs before the next tick").command(name, &format!("[{args}]"))
    }

    /// Asks in each tick until the reply matches, and returns the pattern's groups.
    #[track_caller]
    pub fn ask_until(&mut self, call: &str, pattern: &str, limit: u32) -> Vec<String> {
        let mut reply = String::new();
        for _ in 0..limit {
            reply = self.ask(call);
            if let Some(groups) = capture(&reply, pattern) {
                return groups;
            }
        }
        panic!("/{pattern}/ never came; the last reply was:\n{reply}");
    }

    /// Changes a setting, whose value is given as JSON.
    #[track_caller]
    pub fn set(&mut self, key: &str, value: &str) {
        assert_match(&self.ask(&format!("set({key:?}, {value})")), &format!("^{key} = "));
    }

    /// Holds the tier at constrained, which gives no lease.
    pub fn begin_austerity(&mut self) {
        self.set("governor.overdrawnShare", "1");
        self.scene().cpu.bucket = 4000;
        self.tick();
    }

    /// Gives no lease from now on, and leaves the tier as it is.
    pub fn end_leases(&mut self) {
        self.ask("override(0, 20000)");
        self.run(30);
    }

    /// Puts a room in sight, with a scout that stays there.
    pub fn add_scout(&self, name: &str) -> Handle {
        let scout = format!("scout-{HOME}-{}", 9000 + self.creeps("scout").len());
        self.scene().add_creep(&scout, Body::worker(0, 0, 1), pos(&format!("{name}:25,25")))
    }

    /// The bodies that are ordered in that many ticks for creeps whose name begins so.
    pub fn bodies_ordered(&mut self, prefix: &str, ticks: u32) -> Vec<Body> {
        let mut bodies = Vec::new();
        for _ in 0..ticks {
            self.tick();
            bodies.extend(self.intents().into_iter().filter_map(|intent| match intent {
                Intent::Spawn { name, body, .. } if name.starts_with(prefix) => Some(body),
                _ => None,
            }));
        }
        bodies
    }

    /// Those of the last tick.
    pub fn intents(&self) -> Vec<Intent<'static>> {
        self.record().intents.clone()
    }

    /// What an actor did that action to in the last tick.
    pub fn target_of(&self, actor: Handle, action: Action) -> Option<Handle> {
        self.intents().into_iter().find_map(|intent| match intent {
            Intent::Do { actor: who, action: what, target } if (who, what) == (actor, action) => Some(target),
            _ => None,
        })
    }

    /// Our creeps whose name begins so, those in a spawn too.
    pub fn creeps(&self, prefix: &str) -> Vec<Handle> {
        self.scene().creeps(prefix)
    }

    /// Our sites of a kind in a room.
    pub fn sites(&self, name: &str, of: StructureType) -> Vec<(Handle, Pos)> {
        let scene = self.scene();
        let sites =
            scene.in_room(room(name)).filter(|(_, it)| matches!(it.kind, Kind::Site { kind, .. } if kind == of));
        sites.map(|(handle, it)| (handle, it.pos)).collect()
    }

    /// Removes our creeps whose name begins so.
    pub fn dismiss(&self, prefix: &str) {
        self.creeps(prefix).into_iter().for_each(|creep| self.scene().remove(creep));
    }

    /// Those sent since the last call.
    pub fn take_mails(&self) -> Vec<String> {
        std::mem::take(&mut self.host.record_mut().mails)
    }

    /// The lines that have been logged since the last [`Rig::colony`] of this test.
    pub fn log(&self) -> String {
        LOG.with_borrow(String::clone)
    }

    /// What `Memory.stats` holds at a dotted path; null for nothing.
    pub fn stats_at(&self, path: &str) -> Json {
        let stats: Json = serde_json::from_str(&self.record().stats).unwrap_or_default();
        path.split('.').fold(&stats, |at, key| &at[key]).clone()
    }

    #[track_caller]
    pub fn stat(&self, path: &str) -> f64 {
        let Some(number) = self.stats_at(path).as_f64() else { panic!("Memory.stats.{path} is no number") };
        number
    }

    /// Ticks until the stats are written anew.
    pub fn next_stats(&mut self) {
        self.tick();
        self.until(STATS_PERIOD, |rig| rig.record().calls.contains_key("write_stats"));
    }

    fn run_loop(&mut self) {
        if log::set_logger(&Logger).is_ok() {
            log::set_max_level(log::LevelFilter::Info);
        }
        for _ in 0..ATTEMPTS_PER_TICK {
            let Err(cause) = catch_unwind(AssertUnwindSafe(|| self.instance().tick())) else { return };
            // Only a staged trap is survived. Any other panic is the test's failure.
            let marker = *cause.downcast().unwrap_or_else(|panic| resume_unwind(panic));
            self.reports.push(Report {
                tick: self.host.scene().time,
                timeout: false,
                marker,
                message: "staged trap".into(),
                recorded: false,
            });
            self.reset();
        }
    }

    fn end_tick(&self) {
        self.host.end_tick();
        if self.keeps_spawns_full {
            self.scene().fill_energy();
        }
    }

    fn instance(&mut self) -> &mut Bot {
        self.bot.get_or_insert_with(|| Bot::boot(self.host.clone(), &std::mem::take(&mut self.reports)))
    }
}

thread_local! {
    /// Each test has a thread of its own.
    static LOG: RefCell<String> = const { RefCell::new(String::new()) };
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOG.with_borrow_mut(|log| *log += &format!("{}\n", record.args()));
    }

    fn flush(&self) {}
}

/// Fails the test, and shows the text, unless the regular expression matches it.
#[track_caller]
pub fn assert_match(text: &str, pattern: &str) {
    assert!(capture(text, pattern).is_some(), "/{pattern}/ does not match:\n{text}");
}

/// The groups of a regular expression's first match.
pub fn capture(text: &str, pattern: &str) -> Option<Vec<String>> {
    let groups = regex_lite::Regex::new(pattern).unwrap().captures(text)?;
    Some(groups.iter().skip(1).map(|group| group.map_or("", |it| it.as_str()).to_owned()).collect())
}
