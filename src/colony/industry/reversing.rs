//! Splitting a compound: the labs that usually react hold it, and the two that usually feed them take its parts.

use super::IndustryBlocker;
use super::labs::BATCH;
use super::pass::Pass;
use super::task::Task;
use crate::colony::economy::Cause;
use crate::kernel::game::StructureType;
use crate::kernel::game::constants::LAB_REACTION_AMOUNT;
use crate::kernel::world::{Intent, Property};

/// Less is not worth a hauler's trip to another lab.
const LEAST_LOAD: u32 = 50;

impl Pass<'_, '_> {
    pub(super) fn reverse(&mut self, task: &mut Task) -> Result<(), IndustryBlocker> {
        let (world, compound) = (self.facilities.inputs.world, task.resource);
        let parts = compound.reaction_components().ok_or(IndustryBlocker::NoCompound { resource: compound })?;
        self.facilities.check(StructureType::Lab)?;
        // Only what is still there is split.
        task.left = self.pool.take(compound, task.left);
        if task.left < LAB_REACTION_AMOUNT {
            task.left = 0;
            return Ok(());
        }
        let labs = std::mem::take(&mut self.labs);
        let [first, second, others @ ..] = &labs[..] else { return Err(IndustryBlocker::Queued) };
        let (splitters, spare) = others.split_at(self.facilities.outputs.min(others.len()));
        self.facilities.clear_labs(spare);
        let mut has_room = true;
        for (lab, other) in [(first, None), (second, first.mineral())] {
            let Some((held, amount)) = lab.mineral() else { continue };
            let is_stray = !parts.contains(&held) || other.is_some_and(|it| it.0 == held);
            self.facilities.clear(lab, held, if is_stray || amount >= BATCH { amount } else { 0 });
            has_room &= !is_stray && amount < 2 * BATCH;
        }
        let load =
            (task.left / splitters.len().max(1) as u32).next_multiple_of(LAB_REACTION_AMOUNT).clamp(LEAST_LOAD, BATCH);
        let mut unloaded = task.left.saturating_sub(splitters.iter().map(|lab| lab.stock.get(compound)).sum());
        let (mut units, mut is_running) = (0, false);
        for lab in splitters {
            let each = self.facilities.reaction_amount(lab);
            match lab.mineral() {
                None if unloaded >= each => {
                    self.facilities.bring(lab, compound, load.min(unloaded));
                    unloaded -= load.min(unloaded);
                }
                Some((held, amount)) if held != compound || amount < each || task.left < each => {
                    self.facilities.clear(lab, held, amount)
                }
                Some(_) if has_room && units + each <= task.left => {
                    let cooldown = world.property(lab.handle, Property::Cooldown);
                    let intent = Intent::Reverse { lab: lab.handle, into: [first.handle, second.handle] };
                    units += each * u32::from(cooldown == 0 && world.act(intent).is_ok());
                    self.rest =
                        self.rest.min(if cooldown > 0 { cooldown } else { compound.reaction_time().unwrap_or(1) });
                    is_running = true;
                }
                _ => {}
            }
        }
        if units > 0 {
            task.advance(world.time, units);
            self.post(Cause::Industry, compound, -(units as i32));
            parts.into_iter().for_each(|part| self.post(Cause::Industry, part, units as i32));
        }
        if is_running { Ok(()) } else { Err(self.facilities.unready(StructureType::Lab)) }
    }
}
