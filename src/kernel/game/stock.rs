use super::Resource;
use super::constants::RESOURCES_ALL;

/// By the game's name for it, in any letter case.
pub fn find_resource(name: &str) -> Option<Resource> {
    RESOURCES_ALL.iter().copied().find(|resource| name.trim().eq_ignore_ascii_case(&resource.to_string()))
}

/// Amounts by resource. Energy, the common case, needs no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    energy: u32,
    others: Vec<(Resource, u32)>,
    /// Goods of a type that this build does not know. They take space and are left alone.
    unknown: u32,
}

impl Stock {
    pub fn of(resource: Resource, amount: u32) -> Stock {
        let mut stock = Stock::default();
        stock.add(Some(resource), amount);
        stock
    }

    pub fn add(&mut self, resource: Option<Resource>, amount: u32) {
        match resource {
            None => self.unknown += amount,
            Some(Resource::Energy) => self.energy += amount,
            Some(resource) => match self.others.iter_mut().find(|(held, _)| *held == resource) {
                Some((_, held)) => *held += amount,
                None if amount > 0 => self.others.push((resource, amount)),
                None => {}
            },
        }
    }

    pub fn merge(&mut self, other: &Stock) {
        other.iter().for_each(|(resource, amount)| self.add(Some(resource), amount));
    }

    /// Takes out up to `amount`, and returns how much that was.
    pub fn take(&mut self, resource: Resource, amount: u32) -> u32 {
        let taken = self.get(resource).min(amount);
        self.energy -= if resource == Resource::Energy { taken } else { 0 };
        self.others.retain_mut(|(held, left)| {
            *left -= if *held == resource { taken } else { 0 };
            *left > 0
        });
        taken
    }

    pub fn energy(&self) -> u32 {
        self.energy
    }

    pub fn get(&self, resource: Resource) -> u32 {
        self.iter().find(|&(held, _)| held == resource).map_or(0, |(_, amount)| amount)
    }

    pub fn total(&self) -> u32 {
        self.energy + self.unknown + self.others.iter().map(|&(_, amount)| amount).sum::<u32>()
    }

    pub fn unknown(&self) -> u32 {
        self.unknown
    }

    /// The known goods other than energy.
    pub fn others(&self) -> &[(Resource, u32)] {
        &self.others
    }

    /// Every known resource that is present, energy first.
    pub fn iter(&self) -> impl Iterator<Item = (Resource, u32)> {
        (self.energy > 0).then_some((Resource::Energy, self.energy)).into_iter().chain(self.others.iter().copied())
    }
}
