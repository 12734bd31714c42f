//! Threads, progress and cancelling.

use super::run_with;
use crate::{
    error::Kind,
    platform::spawn,
    run::{Resources, Run, STRIDE},
    vector::Width,
};
use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

#[test]
fn helpers_are_joined_even_if_the_caller_panics() {
    let ended = AtomicUsize::new(0);
    let helper = || {
        thread::sleep(Duration::from_millis(200));
        ended.fetch_add(1, SeqCst);
    };
    let mut panics = || std::panic::resume_unwind(Box::new(()));
    assert!(catch_unwind(AssertUnwindSafe(|| spawn(2, &helper, &mut panics))).is_err());
    assert_eq!(ended.load(SeqCst), 2);
}

#[test]
fn a_panic_on_either_thread_stops_the_other() {
    let caller = thread::current().id();
    for caller_panics in [false, true] {
        let job = |run: &Run| {
            assert!((thread::current().id() == caller) != caller_panics, "this one");
            loop {
                run.tick(1)?;
            }
        };
        let error = run_with(Width::Baseline, 2, |run| run.parallel(2, &job)).unwrap_err();
        assert_eq!(format!("{error:?}"), "Internal: a bug in gridplay: this one");
    }
}

#[test]
fn slow_work_is_reported_by_the_clock() {
    let (resources, reports) = (Resources::new(Width::Baseline, 1, spawn, 0), Cell::new(0));
    let count = |_| reports.replace(reports.get() + 1) < 10;
    let run = Run::new(&resources, Some(&count));
    run.report(0.0).unwrap();
    for _ in 0..3 {
        thread::sleep(Duration::from_millis(3));
        run.tick(STRIDE).unwrap();
    }
    assert_eq!(reports.get(), 4);
}

#[test]
fn a_cancel_is_heard_while_only_a_helper_works() {
    let (caller, both_started) = (thread::current().id(), Barrier::new(2));
    let job = |run: &Run| {
        both_started.wait();
        while thread::current().id() != caller {
            run.tick(1)?;
        }
        Ok(())
    };
    let resources = Resources::new(Width::Baseline, 2, spawn, 0);
    let outcome = Run::new(&resources, Some(&|_| false)).parallel(2, &job);
    assert_eq!(outcome.unwrap_err().kind, Kind::Cancelled);
}
