use std::ops::{Index, IndexMut};

use super::Tile;

/// One value per tile of a room, in a flat array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T>(Box<[T]>);

impl<T: Clone> Grid<T> {
    pub fn new(value: T) -> Self {
        Grid(vec![value; Tile::COUNT].into_boxed_slice())
    }

    pub fn fill(&mut self, value: T) {
        self.0.fill(value);
    }
}

impl<T> Grid<T> {
    pub fn from_fn(value: impl FnMut(Tile) -> T) -> Self {
        let mut values = Vec::with_capacity(Tile::COUNT);
        values.extend(Tile::all().map(value));
        Grid(values.into_boxed_slice())
    }

    /// One value for each of `items`, which are in a grid's order. After a global reset this runs for every room, in
    /// code that is not yet optimised, where it is far cheaper than going by tile.
    pub(super) fn from_items<S: Copy>(items: &[S], value: impl Fn(S) -> T) -> Self {
        Grid(items.iter().map(|&item| value(item)).collect())
    }

    pub fn map<U>(&self, value: impl Fn(T) -> U) -> Grid<U>
    where
        T: Copy,
    {
        Grid::from_items(&self.0, value)
    }

    /// Row by row.
    pub fn values(&self) -> &[T] {
        &self.0
    }
}

impl<T: Clone + Default> Default for Grid<T> {
    fn default() -> Self {
        Grid::new(T::default())
    }
}

impl<T> Index<Tile> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, tile: Tile) -> &T {
        &self.0[tile.index()]
    }
}

impl<T> IndexMut<Tile> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.0[tile.index()]
    }
}
