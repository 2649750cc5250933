//! The real [`Host`]. Each answer comes from the loader, in the game, or from a recording, at home.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};

use super::answer::Answer;
use super::codes::{Coded, Question};
use super::{bridge, intents};
use crate::kernel::game::{BodyPart, PerRoom, Pos, Resource, RoomName, Stock, Terrain, Tick, Tile};
use crate::kernel::memory::MemoryBackend;
use crate::kernel::world::*;

/// The unit of work under way. The loader reads it from wasm memory after a trap.
pub static MARKER: [AtomicU32; 2] = [AtomicU32::new(0), AtomicU32::new(0)];

/// By their place in `STATUSES` of `js/bridge/game.ts`.
const STATUSES: [RoomStatus; 4] = [RoomStatus::Normal, RoomStatus::Closed, RoomStatus::Novice, RoomStatus::Respawn];

#[derive(Clone, Copy, PartialEq)]
enum RoomStatus {
    Normal,
    Closed,
    Novice,
    Respawn,
}

pub struct GameHost {
    buffer: RefCell<Vec<u32>>,
    /// This tick's. A search over rooms asks for each of them from every side.
    statuses: RefCell<PerRoom<Option<RoomStatus>>>,
}

impl Default for GameHost {
    fn default() -> Self {
        GameHost { buffer: RefCell::new(vec![0; 4096]), statuses: RefCell::default() }
    }
}

impl GameHost {
    fn receive<T>(&self, send: &dyn Fn(*mut u32, usize) -> usize, read: impl FnOnce(&mut Answer) -> T) -> T {
        let mut buffer = self.buffer.borrow_mut();
        let mut length = send(buffer.as_mut_ptr(), buffer.len());
        while length > buffer.len() {
            buffer.resize(length * 2, 0);
            length = send(buffer.as_mut_ptr(), buffer.len());
        }
        read(&mut Answer(buffer[..length].iter()))
    }

    fn ask<T>(&self, question: Question, subject: u32, read: impl FnOnce(&mut Answer) -> T) -> T {
        self.receive(&|buffer, capacity| bridge::ask(question as u32, subject, buffer, capacity), read)
    }

    fn status(&self, room: RoomName) -> Option<RoomStatus> {
        let read = || STATUSES.get(bridge::room_status(number(room)) as usize).copied();
        *self.statuses.borrow_mut().get_or_insert_with(room, read)
    }
}

fn number(room: RoomName) -> u32 {
    room.packed_repr().into()
}

impl MemoryBackend for GameHost {
    fn read_section(&self, name: &str, expendable: bool) -> Option<String> {
        bridge::read_section(name, expendable)
    }

    fn write_section(&self, name: &str, text: &str) {
        bridge::write_section(name, text);
    }

    fn set_aside(&self, name: &str, cause: &str) {
        bridge::set_aside(name, cause);
    }
}

impl Host for GameHost {
    fn frame(&self, frame: &mut Frame) {
        self.statuses.take();
        self.ask(Question::Frame, 0, |answer| answer.frame(frame));
    }

    fn cpu_used(&self) -> f64 {
        bridge::cpu_used()
    }

    fn account(&self) -> Account {
        serde_json::from_str(&bridge::account()).unwrap_or_default()
    }

    fn terrain(&self, room: RoomName) -> Option<Terrain> {
        Terrain::from_masks(&bridge::terrain(number(room)))
    }

    fn is_open(&self, from: RoomName, to: RoomName) -> bool {
        // A private server has no status to give in its first minute.
        self.status(to).is_none_or(|to| to != RoomStatus::Closed && Some(to) == self.status(from))
    }

    fn is_novice(&self, room: RoomName) -> bool {
        self.status(room) == Some(RoomStatus::Novice)
    }

    fn survey(&self, room: RoomName) -> Survey {
        self.ask(Question::Survey, number(room), |answer| answer.survey())
    }

    fn sketch(&self, room: RoomName) -> Survey {
        self.ask(Question::Sketch, number(room), |answer| answer.survey())
    }

    fn control(&self, room: RoomName) -> Control {
        self.ask(Question::Control, number(room), |answer| answer.control())
    }

    fn hits_of(&self, structures: &[Handle]) -> Vec<u32> {
        let handles: Vec<u32> = structures.iter().map(|handle| handle.0).collect();
        self.receive(&|buffer, capacity| bridge::read_hits(&handles, buffer, capacity), |answer| {
            answer.words(handles.len())
        })
    }

    fn loot(&self, room: RoomName) -> Vec<Loot> {
        self.ask(Question::Loot, number(room), |answer| answer.loot())
    }

    fn foreign_creeps(&self, room: RoomName) -> Vec<ForeignCreep> {
        self.ask(Question::ForeignCreeps, number(room), |answer| answer.foreign_creeps())
    }

    fn aggressors(&self, room: RoomName) -> Vec<Handle> {
        self.ask(Question::Aggressors, number(room), |answer| answer.handles())
    }

    fn nukes(&self, room: RoomName) -> Vec<(Tile, u32)> {
        self.ask(Question::Nukes, number(room), |answer| answer.nukes())
    }

    fn sites(&self) -> Vec<(Handle, Pos)> {
        self.ask(Question::Sites, 0, |answer| answer.sites())
    }

    fn name(&self, creep: Handle) -> String {
        self.ask(Question::Name, creep.0, |answer| answer.text().unwrap_or_default())
    }

    fn body(&self, creep: Handle) -> Vec<BodyPart> {
        self.ask(Question::Body, creep.0, |answer| answer.body())
    }

    fn property(&self, object: Handle, property: Property) -> u32 {
        bridge::property(object.0, property as u32)
    }

    fn stock(&self, object: Handle) -> Stock {
        self.ask(Question::Stock, object.0, |answer| answer.stock())
    }

    fn recipe(&self, product: Resource) -> Option<Recipe> {
        self.ask(Question::Recipe, product.code(), |answer| answer.recipe())
    }

    fn market(&self, resource: Resource) -> Vec<MarketOrder> {
        self.ask(Question::Market, resource.code(), |answer| answer.market())
    }

    fn own_orders(&self) -> Vec<(Resource, MarketOrder)> {
        self.ask(Question::OwnOrders, 0, |answer| answer.own_orders())
    }

    fn history(&self, resource: Resource) -> Vec<TradingDay> {
        self.ask(Question::History, resource.code(), |answer| answer.history())
    }

    fn trades(&self, since: Tick) -> Vec<Trade> {
        self.ask(Question::Trades, since, |answer| answer.trades())
    }

    fn parcels(&self, since: Tick) -> Vec<Parcel> {
        self.ask(Question::Parcels, since, |answer| answer.parcels())
    }

    fn flags(&self, words: &str) -> Vec<Flag> {
        self.receive(&|buffer, capacity| bridge::flags(words, buffer, capacity), |answer| answer.flags())
    }

    fn sign(&self, room: RoomName) -> Option<String> {
        self.ask(Question::Sign, number(room), |answer| answer.text())
    }

    fn ask_for_segment(&self, segment: Option<(&str, u32)>) {
        let (player, number) = segment.unwrap_or_default();
        bridge::ask_for_segment(player, number);
    }

    fn foreign_segment(&self) -> Option<(String, String)> {
        self.ask(Question::ForeignSegment, 0, |answer| answer.text().zip(answer.text()))
    }

    fn publish(&self, segment: u32, text: &str) {
        bridge::publish(segment, text);
    }

    fn draw_map(&self, visual: &str) {
        bridge::draw_map(visual);
    }

    fn power_account(&self) -> PowerAccount {
        self.ask(Question::PowerAccount, 0, |answer| answer.power_account())
    }

    fn resolve(&self, id: &str) -> Option<(Handle, Pos)> {
        self.receive(&|buffer, capacity| bridge::resolve(id, buffer, capacity), |answer| answer.resolved())
    }

    fn act(&self, intent: &Intent) -> i32 {
        intents::send(intent)
    }

    fn notify(&self, message: &str) {
        bridge::notify(message);
    }

    fn draw(&self, room: RoomName, visual: &str) {
        bridge::draw(number(room), visual);
    }

    fn memory_size(&self) -> u32 {
        bridge::memory_size()
    }

    fn write_stats(&self, json: &str) {
        bridge::write_stats(json);
    }

    fn send_snapshot(&self, room: RoomName, round: u32) -> Option<(Tick, u32)> {
        bridge::send_snapshot(number(room), round).first_chunk().map(|&[tick, rounds]| (tick, rounds))
    }

    fn record_ticks(&self, ticks: u32) -> bool {
        bridge::record(ticks)
    }

    fn recording(&self) -> String {
        bridge::recording()
    }

    fn expect_retries(&self, retries: &[[u32; 2]]) {
        bridge::expect_retries(retries.as_flattened());
    }

    fn mark(&self, marker: [u32; 2]) {
        MARKER.iter().zip(marker).for_each(|(word, value)| word.store(value, Ordering::Relaxed));
    }
}
