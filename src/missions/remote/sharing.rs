//! How the sources of one room share its reserver or killer when they are ranked.

/// Energy a tick, and the living parts that earn or cost it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Return {
    pub net: f32,
    pub parts: f32,
}

impl Return {
    fn per_part(self) -> f32 {
        self.net / self.parts.max(1.0)
    }

    fn plus(self, other: Return) -> Return {
        Return { net: self.net + other.net, parts: self.parts + other.parts }
    }
}

/// The best sources, as many as return most for a part together with `overhead`, each get their mean. Any other adds
/// nothing to the overhead and keeps its own. So a room's sources are taken before another room needs a reserver.
pub(super) fn share(sources: &[Return], overhead: Return) -> Vec<Return> {
    let mut order: Vec<usize> = (0..sources.len()).collect();
    order.sort_by_key(|&index| (-1e6 * sources[index].per_part()) as i32);
    let (mut group, mut count) = (overhead, 0);
    for &index in &order {
        if count > 0 && sources[index].per_part() <= group.per_part() {
            break;
        }
        (group, count) = (group.plus(sources[index]), count + 1);
    }
    let mut shares = sources.to_vec();
    for &index in &order[..count] {
        shares[index] = Return { net: group.net / count as f32, parts: group.parts / count as f32 };
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_sibling_shares_the_reserver_and_a_far_one_is_ranked_by_itself() {
        let of = |net, parts| Return { net, parts };
        let reserver = of(-1.0, 6.0);
        assert_eq!(share(&[of(6.0, 56.0), of(7.0, 50.0)], of(-2.0, 6.0)), [of(5.5, 56.0); 2]);
        assert_eq!(share(&[of(5.0, 90.0), of(7.0, 50.0)], reserver), [of(5.0, 90.0), of(6.0, 56.0)]);
        assert_eq!(share(&[], reserver), []);
    }
}
