//! Reads the loader's answers. Each function mirrors a `put` function in `js/bridge`.

use super::bridge;
use super::codes::Coded;
use crate::kernel::game::{BodyPart, Part, Pos, Resource, RoomName, Stock, StructureType, Tile};
use crate::kernel::world::*;

const NO_TEXT: u32 = 0xffff;

/// Past its end an answer reads as zeros, which makes every list empty.
pub struct Answer<'a>(pub std::slice::Iter<'a, u32>);

impl Answer<'_> {
    fn word(&mut self) -> u32 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn words(&mut self, count: usize) -> Vec<u32> {
        (0..count).map(|_| self.word()).collect()
    }

    /// Calls `read` once for each item of a list.
    fn each(&mut self, mut read: impl FnMut(&mut Self)) {
        for _ in 0..self.word() {
            read(self);
        }
    }

    pub fn text(&mut self) -> Option<String> {
        Some(self.word()).filter(|&index| index != NO_TEXT).map(bridge::text_at)
    }

    fn pos(&mut self) -> Pos {
        Pos::from_packed(self.word()).unwrap_or(Pos::new(RoomName::from_packed(0), Tile::CENTRE))
    }

    fn place(&mut self) -> (Handle, Tile) {
        (Handle(self.word()), self.pos().tile)
    }

    pub fn resolved(&mut self) -> Option<(Handle, Pos)> {
        (self.word() > 0).then(|| (Handle(self.word()), self.pos()))
    }

    pub fn frame(&mut self, frame: &mut Frame) {
        frame.time = self.word();
        frame.cpu = Cpu { limit: self.word(), tick_limit: self.word(), bucket: self.word() };
        frame.rooms.clear();
        self.each(|answer| frame.rooms.push(answer.summary()));
        frame.creeps.clear();
        self.each(|answer| frame.creeps.push((Handle(answer.word()), answer.pos())));
    }

    fn summary(&mut self) -> RoomSummary {
        RoomSummary {
            name: RoomName::from_packed(self.word() as u16),
            signature: self.word(),
            level: self.word(),
            energy_available: self.word(),
            energy_capacity: self.word(),
            foreign_creeps: self.word(),
        }
    }

    pub fn survey(&mut self) -> Survey {
        let mut survey = Survey::default();
        self.each(|answer| survey.controller = Some(answer.controller()));
        self.each(|answer| {
            let (handle, tile) = answer.place();
            survey.sources.push(Source {
                handle,
                tile,
                id: answer.text().unwrap_or_default(),
                capacity: answer.word(),
            });
        });
        self.each(|answer| {
            let (handle, tile) = answer.place();
            survey.minerals.push(Mineral { handle, tile, resource: Resource::from_code(answer.word()) });
        });
        self.each(|answer| answer.structure(&mut survey));
        self.each(|answer| answer.site(&mut survey));
        self.each(|answer| {
            let ((handle, tile), id) = (answer.place(), answer.text().unwrap_or_default());
            survey.deposits.push(Deposit { handle, id, tile, resource: Resource::from_code(answer.word()) });
            survey.obstacles.push(tile);
        });
        survey
    }

    fn controller(&mut self) -> Controller {
        let (handle, tile) = self.place();
        Controller { handle, tile, owner: self.text(), reserver: self.text(), reserved_by_us: self.word() != 0 }
    }

    fn structure(&mut self, survey: &mut Survey) {
        let ((handle, tile), kind) = (self.place(), StructureType::from_code(self.word()));
        let owner = match self.word() {
            0 => Owner::Nobody,
            1 => Owner::Us,
            _ => Owner::Other,
        };
        let hits_max = self.word();
        match kind {
            Some(kind) => survey.structures.push(Structure { handle, kind, tile, owner, hits_max }),
            None => survey.obstacles.push(tile),
        }
    }

    fn site(&mut self, survey: &mut Survey) {
        let ((handle, tile), kind) = (self.place(), StructureType::from_code(self.word()));
        let (mine, total) = (self.word() != 0, self.word());
        match kind {
            Some(kind) => survey.sites.push(Site { handle, kind, tile, mine, total }),
            None => survey.obstacles.push(tile),
        }
    }

    pub fn control(&mut self) -> Control {
        Control {
            level: self.word(),
            progress: self.word(),
            progress_total: self.word(),
            ticks_to_downgrade: self.word(),
            safe_mode: self.word(),
            upgrade_blocked: self.word(),
            reservation: self.word(),
            safe_modes: self.word(),
            safe_mode_cooldown: self.word(),
        }
    }

    pub fn stock(&mut self) -> Stock {
        let mut stock = Stock::default();
        self.each(|answer| stock.add(Resource::from_code(answer.word()), answer.word()));
        stock
    }

    pub fn body(&mut self) -> Vec<BodyPart> {
        let mut body = Vec::new();
        self.each(|answer| {
            // A part of an unknown type still has weight and hits, like a tough one.
            let part = Part::from_code(answer.word()).unwrap_or(Part::Tough);
            body.push(BodyPart { part, boost: Resource::from_code(answer.word()), hits: answer.word() });
        });
        body
    }

    pub fn loot(&mut self) -> Vec<Loot> {
        let mut all = Vec::new();
        for kind in [LootKind::Pile, LootKind::Tombstone, LootKind::Ruin] {
            self.each(|answer| {
                let ((handle, tile), stock) = (answer.place(), answer.stock());
                all.extend((stock.total() > 0).then_some(Loot { handle, kind, tile, stock }));
            });
        }
        all
    }

    /// `None` too for a recipe with an input that this build does not know.
    pub fn recipe(&mut self) -> Option<Recipe> {
        let (amount, cooldown, level, inputs) = (self.word(), self.word(), self.word(), self.stock());
        let known: u32 = inputs.iter().map(|(_, amount)| amount).sum();
        (amount > 0 && known == inputs.total()).then(|| Recipe {
            amount,
            cooldown,
            level,
            inputs: inputs.iter().collect(),
        })
    }

    fn price(&mut self) -> u64 {
        u64::from(self.word()) << 32 | u64::from(self.word())
    }

    fn order(&mut self) -> MarketOrder {
        let (id, buys, room) = (self.text().unwrap_or_default(), self.word() == 1, self.pos().room);
        MarketOrder { id, buys, room, price: self.price(), amount: self.word() }
    }

    pub fn market(&mut self) -> Vec<MarketOrder> {
        let mut all = Vec::new();
        self.each(|answer| all.push(answer.order()));
        all
    }

    pub fn own_orders(&mut self) -> Vec<(Resource, MarketOrder)> {
        let mut all = Vec::new();
        self.each(|answer| all.extend(Resource::from_code(answer.word()).zip(Some(answer.order()))));
        all
    }

    pub fn trades(&mut self) -> Vec<Trade> {
        let mut all = Vec::new();
        self.each(|answer| {
            let (time, room, resource) = (answer.word(), answer.pos().room, Resource::from_code(answer.word()));
            let (buys, is_own_order) = (answer.word() == 1, answer.word() == 1);
            let (price, amount) = (answer.price(), answer.word());
            all.extend(resource.map(|resource| Trade { time, room, resource, buys, is_own_order, price, amount }));
        });
        all
    }

    pub fn parcels(&mut self) -> Vec<Parcel> {
        let mut all = Vec::new();
        self.each(|it| all.push(Parcel { time: it.word(), from: it.pos().room, to: it.pos().room, amount: it.word() }));
        all
    }

    pub fn flags(&mut self) -> Vec<Flag> {
        let mut all = Vec::new();
        self.each(|answer| all.push(Flag { name: answer.text().unwrap_or_default(), room: answer.pos().room }));
        all
    }

    pub fn history(&mut self) -> Vec<TradingDay> {
        let mut all = Vec::new();
        self.each(|answer| all.push(TradingDay { price: answer.price(), volume: answer.word() }));
        all
    }

    pub fn power_account(&mut self) -> PowerAccount {
        let mut account = PowerAccount { free_levels: self.word(), creeps: Vec::new() };
        self.each(|answer| {
            let (name, level, mut powers) = (answer.text().unwrap_or_default(), answer.word(), Vec::new());
            let whereabouts = match (answer.word(), answer.word()) {
                (0, handle) => Whereabouts::Alive(Handle(handle)),
                (1, _) => Whereabouts::OnAnotherShard,
                (2, _) => Whereabouts::Deleted,
                (3, _) => Whereabouts::Recovering,
                _ => Whereabouts::Ready,
            };
            answer.each(|answer| {
                let (power, level, cooldown) = (Power::from_id(answer.word()), answer.word(), answer.word());
                powers.extend(power.map(|power| (power, level, cooldown)));
            });
            account.creeps.push(PowerCreep { name, level, whereabouts, powers });
        });
        account
    }

    pub fn sites(&mut self) -> Vec<(Handle, Pos)> {
        let mut all = Vec::new();
        self.each(|answer| all.push((Handle(answer.word()), answer.pos())));
        all
    }

    pub fn nukes(&mut self) -> Vec<(Tile, u32)> {
        let mut all = Vec::new();
        self.each(|answer| all.push((answer.pos().tile, answer.word())));
        all
    }

    pub fn handles(&mut self) -> Vec<Handle> {
        let mut all = Vec::new();
        self.each(|answer| all.push(Handle(answer.word())));
        all
    }

    pub fn foreign_creeps(&mut self) -> Vec<ForeignCreep> {
        let mut all = Vec::new();
        self.each(|answer| {
            let (handle, pos, owner) = (Handle(answer.word()), answer.pos(), answer.text().unwrap_or_default());
            all.push(ForeignCreep { handle, pos, owner, hits: answer.word(), body: answer.body() });
        });
        all
    }
}
