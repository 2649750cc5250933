//! The fake's side of [`Host`]: each call is counted, and answered from the scene.

use std::cell::Ref;

use super::scene::{Kind, Object, Scene, id_of};
use super::sight::{foreign_creeps, summary, survey};
use super::{FakeHost, effects};
use crate::kernel::game::constants::INTENT_CPU_COST;
use crate::kernel::game::{BodyPart, Ground, Pos, Resource, RoomName, Stock, StructureType, Terrain, Tick, Tile};
use crate::kernel::memory::MemoryBackend;
use crate::kernel::world::*;

impl FakeHost {
    fn asked(&self, method: &'static str) -> Ref<'_, Scene> {
        *self.record_mut().calls.entry(method).or_default() += 1;
        self.scene.borrow()
    }
}

impl MemoryBackend for FakeHost {
    fn read_section(&self, name: &str, _: bool) -> Option<String> {
        self.asked("read_section");
        self.record().sections.get(name).cloned()
    }

    fn write_section(&self, name: &str, text: &str) {
        self.asked("write_section");
        self.record_mut().saved.push(name.into());
        self.record_mut().sections.insert(name.into(), text.into());
    }

    fn set_aside(&self, name: &str, _: &str) {
        self.asked("set_aside");
        let entry = self.record_mut().sections.remove_entry(name);
        self.record_mut().aside.extend(entry);
    }
}

impl Host for FakeHost {
    fn frame(&self, frame: &mut Frame) {
        self.record_mut().begin_tick();
        let scene = self.asked("frame");
        let in_sight = scene.rooms.iter().filter(|&&room| scene.in_room(room).any(|(_, object)| object.is_ours()));
        *frame = Frame {
            time: scene.time,
            cpu: scene.cpu,
            rooms: in_sight.map(|&room| summary(&scene, room)).collect(),
            creeps: scene.creeps("").into_iter().map(|creep| (creep, scene.objects[&creep].pos)).collect(),
        };
    }

    /// Only intents cost anything, so that no test depends on a clock.
    fn cpu_used(&self) -> f64 {
        self.asked("cpu_used");
        self.pending.borrow().len() as f64 * INTENT_CPU_COST
    }

    fn account(&self) -> Account {
        let scene = self.asked("account");
        let sites = scene.objects.values().filter(|object| matches!(object.kind, Kind::Site { .. })).count() as u32;
        Account { sites, ..scene.account }
    }

    fn terrain(&self, room: RoomName) -> Option<Terrain> {
        let scene = self.asked("terrain");
        let mask = |tile| match scene.ground_at(Pos::new(room, tile)) {
            Ground::Plain => 0,
            Ground::Wall => 1,
            Ground::Swamp => 2,
        };
        scene.rooms.contains(&room).then(|| Terrain::from_masks(&Tile::all().map(mask).collect::<Vec<_>>()))?
    }

    fn is_open(&self, _: RoomName, to: RoomName) -> bool {
        self.asked("is_open").rooms.contains(&to)
    }

    fn is_novice(&self, _: RoomName) -> bool {
        self.asked("is_novice");
        false
    }

    fn survey(&self, room: RoomName) -> Survey {
        survey(&self.asked("survey"), room)
    }

    fn sketch(&self, room: RoomName) -> Survey {
        let Survey { controller, sources, mut structures, .. } = survey(&self.asked("sketch"), room);
        structures.retain(|it| it.owner == Owner::Us || it.kind == StructureType::Container);
        Survey { controller, sources, structures, ..Survey::default() }
    }

    fn control(&self, room: RoomName) -> Control {
        let control = |(_, it): (_, &Object)| if let Kind::Controller(it) = &it.kind { Some(it.control) } else { None };
        self.asked("control").in_room(room).find_map(control).unwrap_or_default()
    }

    fn hits_of(&self, structures: &[Handle]) -> Vec<u32> {
        let scene = self.asked("hits_of");
        structures.iter().map(|handle| scene.objects.get(handle).map_or(0, |object| object.hits)).collect()
    }

    fn loot(&self, room: RoomName) -> Vec<Loot> {
        let scene = self.asked("loot");
        let piles = scene.in_room(room).filter(|(_, object)| matches!(object.kind, Kind::Pile));
        piles
            .map(|(handle, it)| Loot { handle, kind: LootKind::Pile, tile: it.pos.tile, stock: it.store.clone() })
            .collect()
    }

    fn foreign_creeps(&self, room: RoomName) -> Vec<ForeignCreep> {
        foreign_creeps(&self.asked("foreign_creeps"), room)
    }

    fn aggressors(&self, room: RoomName) -> Vec<Handle> {
        let scene = self.asked("aggressors");
        scene.in_room(room).map(|(handle, _)| handle).filter(|handle| scene.aggressors.contains(handle)).collect()
    }

    fn nukes(&self, room: RoomName) -> Vec<(Tile, u32)> {
        let scene = self.asked("nukes");
        let nuke = |(_, object): (_, &Object)| match object.kind {
            Kind::Nuke { lands } => Some((object.pos.tile, lands.checked_sub(scene.time)?)),
            _ => None,
        };
        scene.in_room(room).filter_map(nuke).collect()
    }

    fn sites(&self) -> Vec<(Handle, Pos)> {
        let scene = self.asked("sites");
        scene
            .objects
            .iter()
            .filter(|(_, it)| matches!(it.kind, Kind::Site { .. }))
            .map(|(&handle, it)| (handle, it.pos))
            .collect()
    }

    fn name(&self, creep: Handle) -> String {
        self.asked("name").objects.get(&creep).and_then(Object::creep).map(|it| it.name.clone()).unwrap_or_default()
    }

    fn body(&self, creep: Handle) -> Vec<BodyPart> {
        self.asked("body").objects.get(&creep).and_then(Object::creep).map(|it| it.body.clone()).unwrap_or_default()
    }

    fn property(&self, object: Handle, property: Property) -> u32 {
        let scene = self.asked("property");
        let Some(object) = scene.objects.get(&object) else { return 0 };
        match (property, &object.kind) {
            (Property::Energy, _) => object.store.energy(),
            (Property::Amount, _) => object.store.total(),
            (Property::Hits, _) => object.hits,
            (Property::Active, _) => 1,
            (Property::Density, Kind::Mineral(_)) => 1,
            (Property::TicksToDecay, Kind::Deposit { decays }) => decays.saturating_sub(scene.time),
            (Property::Spawning, _) => scene.spawning_at(object.pos),
            (Property::Progress, Kind::Site { progress, .. }) => *progress,
            (Property::Fatigue, Kind::Creep(creep)) => creep.fatigue,
            (Property::TicksToLive, Kind::Creep(creep)) => creep.ticks_to_live,
            _ => 0,
        }
    }

    fn stock(&self, object: Handle) -> Stock {
        self.asked("stock").objects.get(&object).map(|object| object.store.clone()).unwrap_or_default()
    }

    fn recipe(&self, _: Resource) -> Option<Recipe> {
        self.asked("recipe");
        None
    }

    fn market(&self, _: Resource) -> Vec<MarketOrder> {
        self.asked("market");
        Vec::new()
    }

    fn own_orders(&self) -> Vec<(Resource, MarketOrder)> {
        self.asked("own_orders");
        Vec::new()
    }

    fn history(&self, _: Resource) -> Vec<TradingDay> {
        self.asked("history");
        Vec::new()
    }

    fn trades(&self, _: Tick) -> Vec<Trade> {
        self.asked("trades");
        Vec::new()
    }

    fn parcels(&self, _: Tick) -> Vec<Parcel> {
        self.asked("parcels");
        Vec::new()
    }

    fn flags(&self, words: &str) -> Vec<Flag> {
        let is_meant = |flag: &&Flag| words.split(',').any(|word| flag.name.to_lowercase().starts_with(word));
        self.asked("flags").flags.iter().filter(is_meant).cloned().collect()
    }

    fn sign(&self, room: RoomName) -> Option<String> {
        Some(self.asked("sign").signs.get(room).cloned().unwrap_or_default())
    }

    fn ask_for_segment(&self, segment: Option<(&str, u32)>) {
        self.asked("ask_for_segment");
        self.record_mut().asked_segment = segment.map(|(player, number)| (player.into(), number));
    }

    fn foreign_segment(&self) -> Option<(String, String)> {
        let (scene, asked) = (self.asked("foreign_segment"), self.record().asked_segment.clone()?);
        Some((asked.0.clone(), scene.public_segments.get(&asked)?.clone()))
    }

    fn publish(&self, segment: u32, text: &str) {
        self.asked("publish");
        self.record_mut().published.insert(segment, text.into());
    }

    fn draw_map(&self, visual: &str) {
        self.asked("draw_map");
        self.record_mut().map_visual = visual.into();
    }

    fn power_account(&self) -> PowerAccount {
        self.asked("power_account");
        PowerAccount::default()
    }

    fn resolve(&self, id: &str) -> Option<(Handle, Pos)> {
        self.asked("resolve")
            .objects
            .iter()
            .find(|(handle, _)| id_of(**handle) == id)
            .map(|(&handle, it)| (handle, it.pos))
    }

    fn act(&self, intent: &Intent) -> i32 {
        let verdict = effects::check(&self.asked("act"), intent);
        self.pending.borrow_mut().extend(verdict.ok().map(|()| lasting(*intent)));
        verdict.map_or_else(|error| error as i32, |()| 0)
    }

    fn notify(&self, message: &str) {
        self.asked("notify");
        self.record_mut().mails.push(message.into());
    }

    fn draw(&self, room: RoomName, visual: &str) {
        self.asked("draw");
        self.record_mut().visuals.push((room, visual.into()));
    }

    fn memory_size(&self) -> u32 {
        self.asked("memory_size");
        let record = self.record();
        record.foreign_memory + record.sections.values().chain([&record.stats]).map(String::len).sum::<usize>() as u32
    }

    fn write_stats(&self, json: &str) {
        self.asked("write_stats");
        self.record_mut().stats = json.into();
    }

    fn send_snapshot(&self, _: RoomName, _: u32) -> Option<(Tick, u32)> {
        self.asked("send_snapshot");
        None
    }

    fn record_ticks(&self, _: u32) -> bool {
        self.asked("record_ticks");
        true
    }

    fn recording(&self) -> String {
        "Nothing is recorded on the fake game.".into()
    }

    fn expect_retries(&self, _: &[[u32; 2]]) {}

    /// It is not counted, since the real one crosses no boundary.
    fn mark(&self, marker: [u32; 2]) {
        self.record_mut().markers.push(marker);
        if self.record().traps.contains(&marker[0]) {
            std::panic::resume_unwind(Box::new(marker));
        }
    }
}

/// Leaks the intent's text, so that a test can match on the very type that the bot gave.
fn lasting(intent: Intent) -> Intent<'static> {
    use Intent::*;
    let leak = |text: &str| &*text.to_owned().leak();
    match intent {
        Spawn { spawn, name, body } => Spawn { spawn, name: leak(name), body },
        Deal { terminal, order, amount, room } => Deal { terminal, order: leak(order), amount, room },
        PlaceOrder { buys, resource, price, amount, room } => PlaceOrder { buys, resource, price, amount, room },
        WithdrawOrder { order } => WithdrawOrder { order: leak(order) },
        PowerCreep { name, deed } => PowerCreep { name: leak(name), deed },
        Move { creep, direction } => Move { creep, direction },
        MoveTo { creep, to, range } => MoveTo { creep, to, range },
        Do { actor, action, target } => Do { actor, action, target },
        Transfer { creep, to, resource, amount } => Transfer { creep, to, resource, amount },
        Withdraw { creep, from, resource, amount } => Withdraw { creep, from, resource, amount },
        Drop { creep, resource, amount } => Drop { creep, resource, amount },
        SendEnergy { link, to, amount } => SendEnergy { link, to, amount },
        React { lab, inputs } => React { lab, inputs },
        Reverse { lab, into } => Reverse { lab, into },
        Unboost { lab, creep } => Unboost { lab, creep },
        RepriceOrder { order, price } => RepriceOrder { order: leak(order), price },
        Produce { factory, resource } => Produce { factory, resource },
        Send { terminal, resource, amount, to } => Send { terminal, resource, amount, to },
        Mute { creep } => Mute { creep },
        Sign { creep, controller, text } => Sign { creep, controller, text: leak(text) },
        Observe { observer, room } => Observe { observer, room },
        Retire { creep } => Retire { creep },
        PlaceSite { pos, kind } => PlaceSite { pos, kind },
        RemoveSite { site } => RemoveSite { site },
        Destroy { structure } => Destroy { structure },
        Unclaim { controller } => Unclaim { controller },
        SafeMode { controller } => SafeMode { controller },
        ProcessPower { spawn } => ProcessPower { spawn },
        LaunchNuke { nuker, at } => LaunchNuke { nuker, at },
        GeneratePixel => GeneratePixel,
    }
}
