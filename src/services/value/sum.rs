//! An itemised sum in energy, which `debug.why` prints as it was reckoned.

use std::fmt;

const MOST_ITEMS: usize = 8;
const REST: &str = "the rest";

/// Whether it is for a tick or for a whole job is its maker's to say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sum {
    items: [(&'static str, f32); MOST_ITEMS],
}

impl Sum {
    pub fn of(label: &'static str, energy: f32) -> Sum {
        Sum::default().plus(label, energy)
    }

    /// Items of one label are added up, and so are all that find no place.
    pub fn plus(mut self, label: &'static str, energy: f32) -> Sum {
        let place = self.items.iter().position(|&(held, _)| held == label || held.is_empty());
        let (index, label) = place.map_or((MOST_ITEMS - 1, REST), |index| (index, label));
        self.items[index] = (label, self.items[index].1 + energy);
        self
    }

    pub fn minus(self, label: &'static str, energy: f32) -> Sum {
        self.plus(label, -energy)
    }

    pub fn times(mut self, factor: f32) -> Sum {
        self.items.iter_mut().for_each(|item| item.1 *= factor);
        self
    }

    pub fn item(&self, label: &str) -> f32 {
        self.items.iter().find(|item| item.0 == label).map_or(0.0, |item| item.1)
    }

    pub fn total(&self) -> f32 {
        self.items.iter().map(|item| item.1).sum()
    }

    pub fn pays(&self) -> bool {
        self.total() > 0.0
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.items.iter().any(|item| item.1.abs() >= 100.0) { 0 } else { 2 };
        write!(f, "{:.digits$} energy =", self.total())?;
        let mut items = self.items.iter().filter(|item| !item.0.is_empty());
        items.try_for_each(|(label, energy)| write!(f, " {energy:+.digits$} {label}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_shows_its_items_and_loses_none() {
        let sum = Sum::of("harvest", 10.0).minus("bodies", 1.5).minus("CPU", 0.25).minus("bodies", 1.0);
        assert_eq!(sum.to_string(), "7.25 energy = +10.00 harvest -2.50 bodies -0.25 CPU");
        assert_eq!(sum.times(100.0).to_string(), "725 energy = +1000 harvest -250 bodies -25 CPU");
        let long = ["a", "b", "c", "d", "e", "f", "g"].iter().fold(sum, |sum, label| sum.minus(label, 2.0));
        assert!(long.total() == -6.75 && !long.pays() && long.to_string().ends_with("-6.00 the rest"));
    }
}
