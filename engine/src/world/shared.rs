//! Parts of a world that copies of a game share until one of them changes.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

// The standard library's has weak references, so each write would take two atomic operations.
use triomphe::Arc;

/// A value that is copied only when a clone of it is written to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> Shared<T> {
    #[cold]
    fn make_own(&mut self) {
        Arc::make_mut(&mut self.0);
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        if !self.0.is_unique() {
            self.make_own();
        }
        Arc::get_mut(&mut self.0).expect("a fresh copy has no other owner")
    }
}

/// The same for a part of a long list, which also remembers its hash.
#[derive(Clone, Debug)]
pub(super) struct Page<T> {
    items: Arc<[T]>,
    hash: OnceLock<u64>,
}

impl<T: Copy + Hash> Page<T> {
    pub fn new(items: &[T]) -> Self {
        Self { items: items.into(), hash: OnceLock::new() }
    }

    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [T] {
        if self.hash.get().is_some() || !self.items.is_unique() {
            self.make_own();
        }
        Arc::get_mut(&mut self.items).expect("a fresh copy has no other owner")
    }

    #[cold]
    fn make_own(&mut self) {
        self.hash.take();
        if !self.items.is_unique() {
            self.items = self.items[..].into();
        }
    }

    /// Of the items in use, whose number changes only with a write.
    pub fn hash_of_first(&self, used: usize) -> u64 {
        *self.hash.get_or_init(|| FixedState::default().hash_one(&self.items[..used]))
    }
}

const PAGE: usize = 64;

/// A list of which a write copies only one page.
#[derive(Clone, Debug)]
pub(super) struct PagedList<T> {
    pages: Shared<Vec<Page<T>>>,
    len: usize,
}

impl<T> Default for PagedList<T> {
    fn default() -> Self {
        Self { pages: Shared::default(), len: 0 }
    }
}

impl<T: Copy + Hash> PagedList<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, item: T) {
        if self.len.is_multiple_of(PAGE) {
            self.pages.push(Page::new(&[item; PAGE]));
        }
        self.len += 1;
        *self.get_mut(self.len - 1) = item;
    }

    #[inline]
    pub fn get(&self, index: usize) -> &T {
        &self.pages[index / PAGE].items()[index % PAGE]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE].items_mut()[index % PAGE]
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.pages.iter().flat_map(Page::items).take(self.len)
    }
}

impl<T: Copy + Hash + PartialEq> PartialEq for PagedList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Copy + Hash + Eq> Eq for PagedList<T> {}

impl<T: Copy + Hash> Hash for PagedList<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (first, page) in (0..).step_by(PAGE).zip(self.pages.iter()) {
            page.hash_of_first(PAGE.min(self.len - first)).hash(hasher);
        }
    }
}
