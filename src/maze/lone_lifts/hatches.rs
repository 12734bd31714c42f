//! The *hatches* of each region, which are the lifts beside it. They are listed when first asked
//! for.

use super::regions::Regions;
use crate::{buffer::Buffer, error::Result, maze::containers::key::Key, run::Run};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Hatch {
    pub cell: u32,
    /// A bit for each rank of step from the hatch that leads on to an exit.
    pub outward: u8,
}

/// A region's part of the list of hatches.
#[derive(Clone, Copy)]
pub struct Listing {
    first: u32,
    count: u32,
    /// How many are ways out; they come first. Zero until that is known.
    pub ways_out: u32,
    /// The one that is nearest to an exit.
    pub nearest: u32,
}

impl Listing {
    pub fn all(self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    /// Those that are not known to lead nowhere.
    pub fn hopeful(self) -> Range<usize> {
        if self.ways_out == 0 { self.all() } else { Self { count: self.ways_out, ..self }.all() }
    }
}

pub struct Hatches<'a> {
    pub list: Buffer<'a, Hatch>,
    listings: Buffer<'a, Listing>,
    /// By region: its place in `listings`, counted from 1.
    places: Buffer<'a, u32>,
    /// By cell, while one region is being listed.
    is_seen: Buffer<'a, bool>,
}

impl<'a> Hatches<'a> {
    pub fn new(regions: &Regions, cells: usize, run: &Run<'a>) -> Result<Self> {
        let (places, is_seen) =
            (Buffer::zeroed(run, regions.names())?, Buffer::zeroed(run, cells)?);
        Ok(Self { list: Buffer::new(run), listings: Buffer::new(run), places, is_seen })
    }

    pub fn copy<'r>(&self, run: &Run<'r>) -> Result<Hatches<'r>> {
        Ok(Hatches {
            list: Buffer::mapped(run, &self.list, |hatch| hatch)?,
            listings: Buffer::mapped(run, &self.listings, |listing| listing)?,
            places: Buffer::mapped(run, &self.places, |place| place)?,
            is_seen: Buffer::zeroed(run, self.is_seen.len())?,
        })
    }

    pub fn of(
        &mut self,
        region: usize,
        regions: &Regions,
        open: &[impl Key],
        run: &Run,
    ) -> Result<&mut Listing> {
        if self.places[region] == 0 {
            let listing = self.find(region, regions, open, run)?;
            self.listings.push(listing)?;
            self.places[region] = self.listings.len() as u32;
        }
        Ok(&mut self.listings[self.places[region] as usize - 1])
    }

    fn find(
        &mut self,
        region: usize,
        regions: &Regions,
        open: &[impl Key],
        run: &Run,
    ) -> Result<Listing> {
        let first = self.list.len();
        for cells in regions.cells(region) {
            run.tick(1 + cells.len() / 8)?;
            regions.for_lifts_beside(cells, |lift| {
                let is_new = !std::mem::replace(&mut self.is_seen[lift], true);
                if is_new {
                    self.list.push(Hatch { cell: lift as u32, outward: 0 })
                } else {
                    Ok(())
                }
            })?;
        }
        let cells = self.list[first..].iter().map(|hatch| hatch.cell);
        cells.clone().for_each(|cell| self.is_seen[cell as usize] = false);
        let nearest = cells.min_by_key(|&cell| open[cell as usize]).expect("it has a route");
        let count = (self.list.len() - first) as u32;
        Ok(Listing { first: first as u32, count, ways_out: 0, nearest })
    }
}
