//! A binary heap that gives its least item first, in O(log n) for each push or pop.

use crate::{buffer::Buffer, error::Result, run::Run};

pub struct Heap<'a, T>(Buffer<'a, T>);

impl<'a, T: Copy + PartialOrd> Heap<'a, T> {
    pub fn new(run: &Run<'a>) -> Self {
        Self(Buffer::new(run))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn least(&self) -> Option<T> {
        self.0.first().copied()
    }

    pub fn push(&mut self, item: T) -> Result<()> {
        let mut place = self.0.len();
        self.0.push(item)?;
        while place > 0 && item < self.0[(place - 1) / 2] {
            self.0.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
        Ok(())
    }

    pub fn pop_if(&mut self, test: impl FnOnce(T) -> bool) -> Option<T> {
        let least = self.least().filter(|&least| test(least))?;
        let (items, mut place) = (&mut self.0, 0);
        let last = items.len() - 1;
        items.swap(0, last);
        items.truncate(last);
        while 2 * place + 1 < last {
            let left = 2 * place + 1;
            let child = left + usize::from(left + 1 < last && items[left + 1] < items[left]);
            if items[place] <= items[child] {
                break;
            }
            items.swap(place, child);
            place = child;
        }
        Some(least)
    }
}
