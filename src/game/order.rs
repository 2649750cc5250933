/// A stable sort by a numeric key. Each instance of the standard sorts adds kilobytes to the
/// module, so all callers share one that orders plain numbers.
pub fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> u32) {
    sort(items, &key);
}

fn sort<T>(items: &mut [T], key: &dyn Fn(&T) -> u32) {
    for (place, &source) in swaps(items.len(), &|index| key(&items[index])).iter().enumerate() {
        items.swap(place, source);
    }
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, key: &dyn Fn(usize) -> u32) -> Vec<usize> {
    let mut order: Vec<u64> = (0..count).map(|index| u64::from(key(index)) << 32 | index as u64).collect();
    order.sort_unstable();
    let mut swaps: Vec<usize> = Vec::with_capacity(count);
    for entry in order {
        // An item whose place is settled has been swapped onward.
        let mut source = entry as u32 as usize;
        while let Some(&onward) = swaps.get(source) {
            source = onward;
        }
        swaps.push(source);
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        for count in 0..60 {
            let mut items: Vec<u32> = (0..count).map(|index| (index * 7919 + count) % 101).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item % 7);
            sort_by_number(&mut items, |item| item % 7);
            assert_eq!(items, expected);
        }
    }
}
