/// A stable sort by a numeric key. Each instance of the standard sorts adds kilobytes to the
/// module, so all callers share one that orders plain numbers.
pub fn sort_by_number<T>(items: &mut Vec<T>, key: impl Fn(&T) -> u32) {
    let mut order: Vec<u64> = items.iter().zip(0..).map(|(item, index)| u64::from(key(item)) << 32 | index).collect();
    order.sort_unstable();
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.iter().filter_map(|&entry| unsorted[entry as u32 as usize].take()));
}
