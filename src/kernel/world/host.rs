//! The game boundary: coarse questions that return plain data.

use serde::Deserialize;

use super::facts::{Flag, Parcel};
use super::{ForeignCreep, Handle, Intent, Loot, MarketOrder, PowerAccount, Recipe, Survey, Trade, TradingDay};
use crate::kernel::game::{BodyPart, Pos, Resource, RoomName, Stock, Terrain, Tick, Tile};
use crate::kernel::memory::MemoryBackend;
use crate::kernel::reasons::named;

named! {
    /// One number of an object. `js/bridge/objects.ts` reads each by its name.
    pub enum Property {
        /// Of a source, or in any store.
        Energy = "energy",
        Hits = "hits",
        HitsMax = "hitsMax",
        Cooldown = "cooldown",
        /// Of a construction site.
        Progress = "progress",
        Fatigue = "fatigue",
        /// Ticks until a spawn is free; 1 for a creep that is still inside one.
        Spawning = "spawning",
        TicksToLive = "ticksToLive",
        TicksToRegeneration = "ticksToRegeneration",
        /// Of a pile, a mineral or a power bank.
        Amount = "amount",
        /// 1 when the room's level lets a structure work. Slow in the game.
        Active = "active",
        Density = "density",
        /// Of a deposit.
        LastCooldown = "lastCooldown",
        TicksToDecay = "ticksToDecay",
/// Of a keeper's lair; 0 while its keeper is unhurt.
TicksToSpawn = "ticksToSpawn",
        /// The percentage of its effect that another player's power takes from a tower, a spawn or a terminal.
        Disruption = "disruption",
        /// The level of the power that operates a structure or regenerates a source or a mineral, and the ticks that it lasts.
        EffectLevel = "effectLevel",
        EffectTicks = "effectTicks",
        /// Of a factory.
        Level = "level",
/// Of an invader core: until its stronghold rises, and until that falls in.
TicksToDeploy = "ticksToDeploy",
TicksToCollapse = "ticksToCollapse",
        /// 1 for a controller in whose room powers can be used.
        PowerEnabled = "powerEnabled",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cpu {
    pub limit: u32,
    pub tick_limit: u32,
    pub bucket: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub gcl_level: u32,
    pub gcl_progress: f64,
    pub gcl_progress_total: f64,
    /// The level, the progress and its total.
    pub gpl: Option<(u32, f64, f64)>,
    /// Our construction sites in all rooms, unseen ones too.
    pub sites: u32,
    /// False on private servers.
    pub has_pixels: bool,
    pub credits: f64,
    /// Rooms along one side of the world.
    pub world_size: u32,
}

/// What is read of a visible room in every tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomSummary {
    pub name: RoomName,
    /// Changes when a structure or a site comes or goes.
    pub signature: u32,
    /// The controller's level if it is ours, else 0.
    pub level: u32,
    pub energy_available: u32,
    pub energy_capacity: u32,
    /// Creeps of other players.
    pub foreign_creeps: u32,
}

/// What is read in every tick, in one crossing.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub time: Tick,
    pub cpu: Cpu,
    pub rooms: Vec<RoomSummary>,
    pub creeps: Vec<(Handle, Pos)>,
}

/// The changing part of a controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Control {
    pub level: u32,
    pub progress: u32,
    pub progress_total: u32,
    pub ticks_to_downgrade: u32,
    pub safe_mode: u32,
    pub upgrade_blocked: u32,
    /// Ticks left of anyone's reservation.
    pub reservation: u32,
    /// Activations of safe mode that are left.
    pub safe_modes: u32,
    pub safe_mode_cooldown: u32,
}

pub trait Host: MemoryBackend {
    fn frame(&self, frame: &mut Frame);
    /// CPU used so far in this tick, intent fees included.
    fn cpu_used(&self) -> f64;
    fn account(&self) -> Account;
    /// `None` for a room that does not exist.
    fn terrain(&self, room: RoomName) -> Option<Terrain>;
    /// Whether a creep of ours may enter: false for closed rooms and across novice or respawn walls.
    /// The answer changes when such an area opens.
    fn is_open(&self, from: RoomName, to: RoomName) -> bool;
    fn is_novice(&self, room: RoomName) -> bool;
    fn survey(&self, room: RoomName) -> Survey;
    /// A survey of the controller, sources, containers and our own structures alone, for when the full one fails.
    fn sketch(&self, room: RoomName) -> Survey;
    fn control(&self, room: RoomName) -> Control;
    /// The hits of many structures in one crossing; 0 for one that is gone.
    fn hits_of(&self, structures: &[Handle]) -> Vec<u32>;
    fn loot(&self, room: RoomName) -> Vec<Loot>;
    fn foreign_creeps(&self, room: RoomName) -> Vec<ForeignCreep>;
    /// The creeps that struck or robbed us there in the last tick. It parses the event log, and so is dear.
    fn aggressors(&self, room: RoomName) -> Vec<Handle>;
    /// Where each nuke on its way lands, and in how many ticks.
    fn nukes(&self, room: RoomName) -> Vec<(Tile, u32)>;
    /// Our construction sites in all rooms, unseen ones too.
    fn sites(&self) -> Vec<(Handle, Pos)>;
    fn name(&self, creep: Handle) -> String;
    fn body(&self, creep: Handle) -> Vec<BodyPart>;
    /// 0 when the object is gone or has no such number.
    fn property(&self, object: Handle, property: Property) -> u32;
    fn stock(&self, object: Handle) -> Stock;
    /// The factory's recipe for a product.
    fn recipe(&self, product: Resource) -> Option<Recipe>;
    /// Other players' orders: the bids from the highest, then the asks from the lowest. It is dear.
    fn market(&self, resource: Resource) -> Vec<MarketOrder>;
    /// The account's own orders, each with all that is left of it.
    fn own_orders(&self) -> Vec<(Resource, MarketOrder)>;
    /// The days on which it was traded, the latest first. Private servers mostly have none.
    fn history(&self, resource: Resource) -> Vec<TradingDay>;
    /// The account's deals from that tick on. The game keeps its last hundred shipments each way.
    fn trades(&self, since: Tick) -> Vec<Trade>;
    /// What our terminals have sent from that tick on, other than by a deal.
    fn parcels(&self, since: Tick) -> Vec<Parcel>;
    /// Our flags whose name begins with one of these words, in any letter case. The words have commas between them.
    fn flags(&self, words: &str) -> Vec<Flag>;
    /// What we have signed a room's controller with. Empty for another player's sign, and `None` for the game's own.
    fn sign(&self, room: RoomName) -> Option<String>;
    /// Has the game show another player's public segment from the next tick on. `None` shows none.
    fn ask_for_segment(&self, segment: Option<(&str, u32)>);
    /// The player whose segment is shown in this tick, and its text, which is untrusted.
    fn foreign_segment(&self) -> Option<(String, String)>;
    /// Writes one of our segments, and lets every player read it.
    fn publish(&self, segment: u32, text: &str);
    /// Adds lines in the format of `MapVisual.import`.
    fn draw_map(&self, visual: &str);
    fn power_account(&self) -> PowerAccount;
    /// The handle of a visible object, by the id that the operator gave.
    fn resolve(&self, id: &str) -> Option<(Handle, Pos)>;
    /// Returns the game's code: 0 when accepted.
    fn act(&self, intent: &Intent) -> i32;
    fn notify(&self, message: &str);
    /// Adds lines in the format of `RoomVisual.import`.
    fn draw(&self, room: RoomName, visual: &str);
    /// The length of raw memory, in UTF-16 units.
    fn memory_size(&self) -> u32;
    fn write_stats(&self, json: &str);
    /// Writes one round of a snapshot to segments, and returns its tick and how many rounds it has. Round 1 takes it.
    fn send_snapshot(&self, room: RoomName, round: u32) -> Option<(Tick, u32)>;
    /// Has the loader record so many ticks from the next on. False while an ordered recording is under way.
    fn record_ticks(&self, ticks: u32) -> bool;
    /// How the last ordered recording is getting on, in the operator's words.
    fn recording(&self) -> String;
    /// Tells the loader the first word of each failed unit's marker and the tick of its next try, which it records.
    fn expect_retries(&self, retries: &[[u32; 2]]);
    /// Leaves the unit under way where the loader can read it after a trap.
    fn mark(&self, marker: [u32; 2]);
}
