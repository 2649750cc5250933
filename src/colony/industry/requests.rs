//! What other owners want a colony to hold. Balancing brings it from wherever it is, and any colony's labs make it.

use super::{ColonyIndustry, Industry};
use crate::kernel::game::{Resource, RoomName, Stock, Tick};

/// A request that is not made again lapses after this long. None is saved.
const REQUEST_TICKS: u32 = 1500;
const MOST_REQUESTS: usize = 32;
/// Balancing leaves a smaller lack alone, so this much more is aimed for.
const SLACK: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StockRequest {
    /// For the operator, such as "power banks".
    pub asker: &'static str,
    /// Mostly a boost. What no lab makes is only brought or bought.
    pub resource: Resource,
    pub amount: u32,
}

impl ColonyIndustry {
    pub fn stock_requests(&self) -> impl Iterator<Item = &StockRequest> {
        self.requested.iter().map(|(request, _)| request)
    }

    pub(super) fn requested(&self) -> Stock {
        let mut all = Stock::default();
        for request in self.stock_requests() {
            all.add(Some(request.resource), request.amount + if all.get(request.resource) == 0 { SLACK } else { 0 });
        }
        all
    }
}

impl Industry {
    /// Replaces that asker's last request for the resource. An amount of 0 withdraws it.
    pub fn request_stock(&mut self, now: Tick, room: RoomName, request: StockRequest) {
        let requested = &mut self.colonies.entry(room).requested;
        requested.retain(|(old, _)| (old.asker, old.resource) != (request.asker, request.resource));
        if request.amount > 0 && requested.len() < MOST_REQUESTS {
            requested.push((request, now + REQUEST_TICKS));
        }
    }

    /// In all colonies together.
    pub fn all_requested(&self) -> Stock {
        let mut all = Stock::default();
        self.colonies.iter().for_each(|(_, colony)| all.merge(&colony.requested()));
        all
    }

    /// What no order has claimed, in all colonies together.
    pub fn free_in_all(&self, resource: Resource) -> u32 {
        self.colonies.iter().map(|(_, colony)| colony.free.get(resource)).sum()
    }
}
