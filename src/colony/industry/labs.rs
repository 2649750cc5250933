//! Two labs hold a reaction's inputs, and those within reach of both run it.

use super::IndustryBlocker;
use super::chain::Step;
use super::facilities::{Facilities, Store};
use crate::kernel::game::constants::{LAB_MINERAL_CAPACITY, LAB_REACTION_AMOUNT};
use crate::kernel::game::{Resource, StructureType};
use crate::kernel::world::{Intent, Power, Property};

/// An input is refilled below this much, to twice as much. An output is emptied from this much.
pub(super) const BATCH: u32 = LAB_MINERAL_CAPACITY / 3;

impl Store {
    /// What a lab holds besides energy.
    pub(super) fn mineral(&self) -> Option<(Resource, u32)> {
        self.stock.others().first().copied()
    }
}

impl Facilities<'_> {
    /// Has a lab cleared of any other mineral, and filled to `amount` once it holds under `least`. Tells how much of it is there.
    pub fn stock_lab(&mut self, lab: &Store, resource: Resource, amount: u32, least: u32) -> u32 {
        let held = lab.stock.get(resource);
        match lab.mineral() {
            Some((other, amount)) if other != resource => self.clear(lab, other, amount),
            _ if held < least => self.bring(lab, resource, amount.min(2 * BATCH).saturating_sub(held)),
            _ => {}
        }
        held
    }

    /// What one reaction in that lab makes.
    pub fn reaction_amount(&self, lab: &Store) -> u32 {
        LAB_REACTION_AMOUNT + Power::OperateLab.effect(self.inputs.world.property(lab.handle, Property::EffectLevel))
    }

    pub fn has_operated_lab(&self) -> bool {
        self.labs.iter().any(|lab| self.reaction_amount(lab) > LAB_REACTION_AMOUNT)
    }

    pub fn clear_labs(&mut self, labs: &[Store]) {
        for (lab, (resource, amount)) in labs.iter().filter_map(|lab| Some((lab, lab.mineral()?))) {
            self.clear(lab, resource, amount);
        }
    }

    /// Runs a step in `labs`, which are the colony's less any that boosts. Returns the units made, and the
    /// longest cooldown that held a lab back.
    pub fn react(&mut self, labs: &[Store], step: &Step) -> Result<(u32, u32), IndustryBlocker> {
        let (world, [first, second, others @ ..]) = (self.inputs.world, labs) else {
            return Err(IndustryBlocker::Queued);
        };
        let (outputs, spare) = others.split_at(self.outputs.min(others.len()));
        self.clear_labs(spare);
        let mut most = step.runs * LAB_REACTION_AMOUNT;
        for (lab, (resource, amount)) in [first, second].into_iter().zip(step.inputs()) {
            most = most.min(self.stock_lab(lab, resource, amount, BATCH));
        }
        let (mut units, mut cooling, mut is_running) = (0, 0, false);
        for lab in outputs {
            let (resource, held) = lab.mineral().unwrap_or((step.product, 0));
            if resource != step.product || held >= BATCH {
                self.clear(lab, resource, held);
            }
            let each = self.reaction_amount(lab);
            if resource == step.product && held + each <= LAB_MINERAL_CAPACITY && units + each <= most {
                is_running = true;
                let intent = Intent::React { lab: lab.handle, inputs: [first.handle, second.handle] };
                let cooldown = world.property(lab.handle, Property::Cooldown);
                cooling = cooling.max(cooldown);
                units += each * u32::from(cooldown == 0 && world.act(intent).is_ok());
            }
        }
        self.plants.reaction =
            is_running.then(|| (step.product, outputs.iter().map(|lab| (lab.handle, lab.pos.tile)).collect()));
        if is_running { Ok((units, cooling)) } else { Err(self.unready(StructureType::Lab)) }
    }
}
