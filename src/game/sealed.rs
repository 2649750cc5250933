/// Hides the adapters of a much used iterator. Each caller then loops over one shared `next`, where it would get its
/// own copy of every adapter's loop, and the module's size is paid for in CPU after each global reset.
pub fn sealed<T>(mut items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || items.next())
}
