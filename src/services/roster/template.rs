//! Families of bodies. Each is a function of one number, its count of key parts. Whoever asks for a creep declares its own.

use crate::kernel::game::constants::MAX_CREEP_SIZE;
use crate::kernel::game::{Body, Part};

/// The kinds of part that a body can have besides its key part.
const MOST_KINDS: usize = 5;

/// How many of a part go with the key parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    Fixed(u8),
    /// So many for so many key parts, rounded up.
    Per(u8, u8),
    /// The same, rounded down.
    Floor(u8, u8),
    /// One for each whole number of so many key parts, and never none.
    AtLeastOneIn(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyTemplate {
    key: Part,
    others: [Option<(Part, Share)>; MOST_KINDS],
    is_thrifty: bool,
    /// The family has this one member.
    only: Option<Body>,
}

impl Share {
    fn of(self, key_parts: u32) -> u32 {
        match self {
            Share::Fixed(count) => count.into(),
            Share::Per(count, each) => (key_parts * u32::from(count)).div_ceil(each.into()),
            Share::Floor(count, each) => key_parts * u32::from(count) / u32::from(each),
            Share::AtLeastOneIn(each) => (key_parts / u32::from(each)).max(1),
        }
    }
}

impl BodyTemplate {
    pub const fn of(key: Part) -> BodyTemplate {
        BodyTemplate { key, others: [None; MOST_KINDS], is_thrifty: false, only: None }
    }

    /// A body that its owner has designed part by part.
    pub const fn only(body: Body) -> BodyTemplate {
        BodyTemplate { only: Some(body), ..BodyTemplate::of(Part::Move) }
    }

    pub const fn with(mut self, part: Part, share: Share) -> BodyTemplate {
        let mut free = 0;
        while self.others[free].is_some() {
            free += 1;
        }
        self.others[free] = Some((part, share));
        self
    }

    /// For a creep that walks once in its life: it gives up legs, and then its hold, before any key part.
    pub const fn thrifty(self) -> BodyTemplate {
        BodyTemplate { is_thrifty: true, ..self }
    }

    /// The largest body of at most `parts` key parts that `energy` buys.
    pub fn best(self, parts: u32, energy: u32) -> Option<Body> {
        let (mut best, mut least, mut most) = (None, 1, parts.min(MAX_CREEP_SIZE));
        // A body only grows with its key parts, so halving finds the last that fits.
        while least <= most {
            let size = least.midpoint(most);
            match self.within(size, energy) {
                None => most = size - 1,
                fitting => (best, least) = (fitting, size + 1),
            }
        }
        best
    }

    /// The body of just that many key parts, if `energy` buys it.
    pub fn within(self, size: u32, energy: u32) -> Option<Body> {
        if let Some(body) = self.only {
            return body.fits(energy).then_some(body);
        }
        let others = self.others.into_iter().flatten();
        let full =
            others.fold(Body::default().with(self.key, size), |body, (part, share)| body.with(part, share.of(size)));
        if !self.is_thrifty {
            return full.fits(energy).then_some(full);
        }
        let slower = (1..=full.count(Part::Move)).rev().map(|moves| full.with(Part::Move, moves));
        let barest = full.with(Part::Move, 1).with(Part::Carry, full.count(Part::Carry).min(1));
        slower.chain([barest]).find(|body| body.fits(energy))
    }
}
