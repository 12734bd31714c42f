//! The endless plays that are known, each as the gates that it closes, and a set of gates to hold that
//! spoils them all. A gate is *needed* if it is the only one held in some play.
//!
//! A gate that is not needed is let go at once, so that the next solve tests that too. But that is
//! done only a few times for each, or the plays to be found could be exponentially many.

use crate::{buffer::Buffer, error::Result, maze::containers::cell_set::CellSet, run::Run};

const MOST_RELEASES: u8 = 3;

pub struct Cover<'a> {
    plays: Plays<'a>,
    /// Every endless play closes one of these.
    may_hold: &'a CellSet<'a>,
    pub held: CellSet<'a>,
    pub needed: CellSet<'a>,
    /// Those that were just let go.
    released: CellSet<'a>,
    /// By gate: how many updates have let it go.
    releases: Buffer<'a, u8>,
}

struct Plays<'a> {
    gates: Buffer<'a, u32>,
    /// By play: where its gates end.
    ends: Buffer<'a, usize>,
}

impl Plays<'_> {
    fn iter(&self) -> impl Iterator<Item = impl DoubleEndedIterator<Item = usize> + Clone> {
        let spans = [0].into_iter().chain(self.ends.iter().copied()).zip(self.ends.iter());
        spans.map(|(start, &end)| self.gates[start..end].iter().map(|&gate| gate as usize))
    }

    /// Adds to `held` the last gate that it `may_hold` from each play that has none there.
    fn spoil(&self, held: &mut CellSet, may_hold: &CellSet, run: &Run) -> Result<()> {
        for mut play in self.iter() {
            run.tick(1)?;
            if !play.clone().any(|gate| held.contains(gate)) {
                held.insert(play.rfind(|&gate| may_hold.contains(gate)).expect("they spoil it"))?;
            }
        }
        Ok(())
    }
}

impl<'a> Cover<'a> {
    pub fn new(cells: usize, may_hold: &'a CellSet, run: &Run<'a>) -> Result<Self> {
        Ok(Self {
            plays: Plays { gates: Buffer::new(run), ends: Buffer::new(run) },
            may_hold,
            held: CellSet::new(cells, run)?,
            needed: CellSet::new(cells, run)?,
            released: CellSet::new(cells, run)?,
            releases: Buffer::zeroed(run, cells)?,
        })
    }

    pub fn play_count(&self) -> usize {
        self.plays.ends.len()
    }

    pub fn add_play(&mut self, gates: &[u32]) -> Result<()> {
        gates.iter().try_for_each(|&gate| self.plays.gates.push(gate))?;
        self.plays.ends.push(self.plays.gates.len())
    }

    /// Takes gates for the new plays. Then it lets go those that are not needed, and takes back some of
    /// them, until there are none. The last to be taken back is always needed.
    pub fn update(&mut self, run: &Run) -> Result<()> {
        self.plays.spoil(&mut self.held, self.may_hold, run)?;
        let was_held = Buffer::mapped(run, self.held.members(), |gate| gate as usize)?;
        while self.release_spare(run)? {
            self.plays.spoil(&mut self.held, &self.released, run)?;
        }
        let gone = was_held.iter().filter(|&&gate| !self.held.contains(gate));
        gone.for_each(|&gate| self.releases[gate] += 1);
        Ok(())
    }

    /// Returns whether there were any.
    fn release_spare(&mut self, run: &Run) -> Result<bool> {
        self.needed.clear();
        self.released.clear();
        for play in self.plays.iter() {
            run.tick(1)?;
            let mut held = play.filter(|&gate| self.held.contains(gate));
            if let Some(first) = held.next().filter(|&first| held.all(|gate| gate == first)) {
                self.needed.insert(first)?;
            }
        }
        for index in (0..self.held.members().len()).rev() {
            let gate = self.held.members()[index] as usize;
            if !self.needed.contains(gate) && self.releases[gate] < MOST_RELEASES {
                self.released.insert(self.held.remove_at(index))?;
            }
        }
        Ok(!self.released.members().is_empty())
    }
}
