//! The wasm module's exports, and all that touches the real game.

mod answer;
mod bridge;
mod codes;
mod game;
mod intents;
#[cfg(not(target_arch = "wasm32"))]
mod native;

use std::cell::RefCell;
use std::rc::Rc;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

use crate::app::tick::Bot;

thread_local! {
    static BOT: RefCell<Option<Bot>> = const { RefCell::new(None) };
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        bridge::log(&format!("[{}] {}", record.level().as_str().to_ascii_lowercase(), record.args()));
    }

    fn flush(&self) {}
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn marker_address() -> usize {
    game::MARKER.as_ptr() as usize
}

/// Loads the saved state. `faults` is a JSON list of what befell earlier instances.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn boot(faults: &str) {
    std::panic::set_hook(Box::new(|panic| {
        bridge::panicked(&panic.to_string());
        #[cfg(not(target_arch = "wasm32"))]
        native::fail(&panic.to_string());
    }));
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
    codes::define();

    let reports: Vec<_> = serde_json::from_str(faults).unwrap_or_default();
    let bot = Bot::boot(Rc::new(game::GameHost::default()), &reports);
    bridge::define_stats(&bot.declared_stats());
    BOT.set(Some(bot));
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn run_tick() {
    BOT.with_borrow_mut(|bot| bot.as_mut().map(Bot::tick));
}

/// Runs `debug.<name>(...)` with its arguments as a JSON list.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn command(name: &str, args: &str) -> String {
    BOT.with_borrow_mut(|bot| bot.as_mut().map(|bot| bot.command(name, args)).unwrap_or_default())
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn command_names() -> String {
    BOT.with_borrow(|bot| bot.as_ref().map(|bot| bot.command_names().join(",")).unwrap_or_default())
}

/// The loader could not store the recording that its last report promised.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn lose_recording() {
    BOT.with_borrow_mut(|bot| bot.as_mut().map(Bot::lose_recording));
}

/// Plans a room that is given as JSON. It needs no game.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn plan_room(room: &str) -> Option<String> {
    crate::colony::layout::preview(room)
}

/// The native program of `qm replay --native`, which calls the exports as the recorded loader did.
#[cfg(not(target_arch = "wasm32"))]
pub fn replay() {
    native::serve(|export, args| match (export, args) {
        ("boot", [faults]) => {
            boot(faults);
            None
        }
        ("run_tick", []) => {
            run_tick();
            None
        }
        ("lose_recording", []) => {
            lose_recording();
            None
        }
        ("command", [name, args]) => Some(command(name, args)),
        ("command_names", []) => Some(command_names()),
        _ => native::fail(&format!("this build has no export {export}")),
    });
}
