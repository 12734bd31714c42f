//! One call's allowance of memory and threads, its progress, and its cancellation.

use crate::{
    error::{Error, Result, catch_panic, error},
    platform,
    vector::{Width, compiled},
};
use std::{
    cell::Cell,
    ops::Range,
    sync::{
        Condvar, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// Work between looks at the clock and for a cancel, in units of about one cell visit.
const POLL_WORK: usize = 1 << 13;

/// The callback is due after this time, since a unit that misses the cache may take a hundred times
/// as long as one that does not.
const REPORT_TIME: Duration = Duration::from_millis(2);

/// It is also due after this much work, which is all there is to go by without a clock.
const REPORT_WORK: usize = 1 << 18;

/// Hot loops tick after this many items, not after each.
pub const STRIDE: usize = 1 << 14;

/// Runs `helper` on up to that many new threads and `own` on this one, then joins them all.
pub type Spawn = fn(helpers: usize, helper: &(dyn Fn() + Sync), own: &mut dyn FnMut());

/// Takes the fraction done, and returns whether to go on.
pub type Progress<'a> = &'a dyn Fn(f64) -> bool;

/// What all the threads of a call have in common.
pub struct Resources {
    pub width: Width,
    pub threads: usize,
    spawn: Spawn,
    memory_limit: usize,
    memory_used: AtomicUsize,
    stopped: AtomicBool,
}

impl Resources {
    pub fn new(width: Width, threads: usize, spawn: Spawn, memory_limit: usize) -> Self {
        let (memory_used, stopped) = Default::default();
        Self { width, threads, spawn, memory_limit, memory_used, stopped }
    }

    pub fn memory_left(&self) -> usize {
        self.memory_limit.saturating_sub(self.memory_used.load(Relaxed))
    }

    /// Fails unless `bytes` more would fit in the limit.
    pub fn expect_memory(&self, bytes: usize) -> Result<()> {
        if bytes <= self.memory_left() {
            return Ok(());
        }
        let (need, limit) =
            (self.memory_used.load(Relaxed).saturating_add(bytes), self.memory_limit);
        Err(error!(Limit, "this call needs at least {need} bytes, but memory_limit is {limit}"))
    }

    pub fn take_memory(&self, bytes: usize) -> Result<()> {
        let fits = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.memory_limit);
        while self.memory_used.fetch_update(Relaxed, Relaxed, fits).is_err() {
            self.expect_memory(bytes)?;
        }
        Ok(())
    }

    pub fn return_memory(&self, bytes: usize) {
        self.memory_used.fetch_sub(bytes, Relaxed);
    }
}

/// A share of the progress bar, and the amount of work expected to fill it.
#[derive(Clone, Copy)]
struct Stage {
    from: f64,
    until: f64,
    expected: f64,
}

/// One thread's view of a call. Only the calling thread's has the callback.
pub struct Run<'a> {
    pub resources: &'a Resources,
    progress: Option<Progress<'a>>,
    since_poll: Cell<usize>,
    since_report: Cell<usize>,
    reported_at: Cell<Option<Instant>>,
    /// The part of the bar that the solver now running sees as 0 to 1.
    window: Cell<(f64, f64)>,
    stage: Cell<Stage>,
    done: Cell<f64>,
}

impl<'a> Run<'a> {
    pub fn new(resources: &'a Resources, progress: Option<Progress<'a>>) -> Self {
        let stage = Cell::new(Stage { from: 0.0, until: 0.0, expected: 1.0 });
        let (since_poll, since_report, reported_at, done) = Default::default();
        let window = Cell::new((0.0, 1.0));
        Self { resources, progress, since_poll, since_report, reported_at, window, stage, done }
    }

    /// Lends the bar from here up to `until` to a solver, whose stages then run from 0 to 1.
    pub fn share<T>(&self, until: f64, solver: impl FnOnce() -> T) -> T {
        let from = self.fraction();
        let until = self.on_bar(until).max(from);
        let outer = self.window.replace((from, until));
        let outcome = solver();
        self.window.set(outer);
        self.stage.set(Stage { from: until, until, expected: 1.0 });
        outcome
    }

    fn on_bar(&self, fraction: f64) -> f64 {
        let (from, until) = self.window.get();
        (from + (until - from) * fraction).min(until)
    }

    /// Gives the bar from here up to `until` to the next `expected` units of [`Self::advance`].
    pub fn stage(&self, until: f64, expected: f64) {
        let from = self.fraction();
        let until = self.on_bar(until).max(from);
        self.stage.set(Stage { from, until, expected: expected.max(1.0) });
        self.done.set(0.0);
    }

    #[inline]
    pub fn advance(&self, units: f64) {
        self.done.set(self.done.get() + units);
    }

    /// Counts work towards the next look at the callback.
    #[inline]
    pub fn tick(&self, work: usize) -> Result<()> {
        self.since_poll.set(self.since_poll.get() + work);
        if self.since_poll.get() < POLL_WORK { Ok(()) } else { self.poll() }
    }

    /// Both [`Self::advance`] and [`Self::tick`].
    #[inline]
    pub fn step(&self, work: usize) -> Result<()> {
        self.advance(work as f64);
        self.tick(work)
    }

    /// Visits each item, ticking once for it.
    #[inline]
    pub fn for_each<T: Copy>(
        &self,
        items: &[T],
        mut visit: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        for part in items.chunks(STRIDE) {
            for &item in part {
                visit(item)?;
            }
            self.tick(part.len())?;
        }
        Ok(())
    }

    /// [`Self::for_each`] over a range of indices.
    #[inline]
    pub fn for_range(
        &self,
        range: Range<usize>,
        mut visit: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        for start in range.clone().step_by(STRIDE) {
            let end = range.end.min(start + STRIDE);
            for index in start..end {
                visit(index)?;
            }
            self.tick(end - start)?;
        }
        Ok(())
    }

    /// [`compiled::for_this_cpu`], at the call's vector level.
    #[inline(always)]
    pub fn for_this_cpu<T>(&self, kernel: impl FnOnce(bool) -> T) -> T {
        compiled::for_this_cpu(self.resources.width, kernel)
    }

    /// Updates each target from its source, in a loop that the compiler can vectorise.
    #[inline]
    pub fn zip<T, U: Copy>(
        &self,
        targets: &mut [T],
        sources: &[U],
        mut update: impl FnMut(&mut T, U),
    ) -> Result<()> {
        for (targets, sources) in targets.chunks_mut(STRIDE).zip(sources.chunks(STRIDE)) {
            let pairs = targets.iter_mut().zip(sources);
            self.for_this_cpu(
                #[inline(always)]
                |_| pairs.for_each(|(target, &source)| update(target, source)),
            );
            self.tick(sources.len())?;
        }
        Ok(())
    }

    /// Linear for the expected work; any more creeps through the last twentieth of the stage.
    fn fraction(&self) -> f64 {
        let Stage { from, until, expected } = self.stage.get();
        let ratio = self.done.get() / expected;
        from + (until - from) * if ratio < 1.0 { 0.95 * ratio } else { 1.0 - 0.05 / ratio }
    }

    #[inline(never)]
    fn poll(&self) -> Result<()> {
        self.since_report.set(self.since_report.get().saturating_add(self.since_poll.take()));
        let is_due = self.since_report.get() >= REPORT_WORK
            || self.reported_at.get().is_some_and(|time| time.elapsed() >= REPORT_TIME);
        if is_due { self.report(self.fraction()) } else { self.unless_stopped() }
    }

    /// Calls the callback now.
    #[inline]
    pub fn report(&self, fraction: f64) -> Result<()> {
        self.since_report.set(0);
        self.unless_stopped()?;
        if let Some(goes_on) = self.progress {
            if !goes_on(fraction) {
                return Err(cancelled());
            }
            self.reported_at.set(platform::now());
        }
        Ok(())
    }

    #[inline]
    fn unless_stopped(&self) -> Result<()> {
        if self.resources.stopped.load(Relaxed) { Err(cancelled()) } else { Ok(()) }
    }

    /// Runs `job` on up to `threads` threads, this one among them. A thread may fail to start, so
    /// the jobs must take their work from a common supply. The first failure stops the others.
    pub fn parallel(
        &self,
        threads: usize,
        job: &(dyn Fn(&Run) -> Result<()> + Sync),
    ) -> Result<()> {
        let resources = self.resources;
        let helpers = threads.min(resources.threads).saturating_sub(1);
        if helpers == 0 {
            return job(self);
        }
        let failure = Mutex::new(None::<Error>);
        let record = |outcome: Result<()>| {
            if let Err(error) = outcome {
                failure.lock().expect("never poisoned").get_or_insert(error);
                resources.stopped.store(true, Relaxed);
            }
        };
        let busy = Busy::default();
        let helper = || busy.during(|| record(catch_panic(|| job(&Run::new(resources, None)))));
        (resources.spawn)(helpers, &helper, &mut || {
            record(catch_panic(|| job(self)));
            // Only this thread can hear a cancel, so it keeps listening while the others finish.
            while self.progress.is_some() && !busy.ends_within(REPORT_TIME) {
                record(self.report(self.fraction()));
            }
        });
        failure.into_inner().expect("never poisoned").map_or(Ok(()), Err)
    }
}

#[cold]
fn cancelled() -> Error {
    error!(Cancelled, "the progress callback cancelled the call")
}

/// How many helpers are at work.
#[derive(Default)]
struct Busy {
    count: Mutex<usize>,
    fallen: Condvar,
}

impl Busy {
    fn during(&self, work: impl FnOnce()) {
        *self.count.lock().expect("never poisoned") += 1;
        work();
        *self.count.lock().expect("never poisoned") -= 1;
        self.fallen.notify_one();
    }

    fn ends_within(&self, time: Duration) -> bool {
        let count = self.count.lock().expect("never poisoned");
        let waited = self.fallen.wait_timeout_while(count, time, |count| *count > 0);
        *waited.expect("never poisoned").0 == 0
    }
}
