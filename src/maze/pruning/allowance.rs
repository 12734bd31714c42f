//! How long a *trial* may run. A trial tries the setting that won one race on the cells around,
//! since the runner's step from each of them is forced too.

/// How many cells the next trial may settle: a multiple of those that winning races have met since
/// the last. The multiple rises while trials spare more than they cost, and falls while they do
/// not.
pub struct Allowance {
    multiple: f64,
    effort: usize,
    wins: usize,
}

impl Allowance {
    const LEAST_MULTIPLE: f64 = 0.0625;
    const MOST_MULTIPLE: f64 = 8.0;

    pub fn earn(&mut self, effort: usize) {
        self.effort = self.effort.saturating_add(effort);
        self.wins += 1;
    }

    pub fn cells(&self) -> usize {
        (self.multiple * self.effort as f64) as usize
    }

    pub fn spend(&mut self, settled: usize, proven: usize) {
        let spared = proven.saturating_mul(self.effort / self.wins);
        let multiple = self.multiple * if spared >= settled { 2.0 } else { 0.5 };
        *self = Self {
            multiple: multiple.clamp(Self::LEAST_MULTIPLE, Self::MOST_MULTIPLE),
            ..Self::default()
        };
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self { multiple: Self::MOST_MULTIPLE, effort: 0, wins: 0 }
    }
}
