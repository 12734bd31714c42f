//! Finds the steps that the keeper can force from a cell, with one more gate than he had.

use super::firm::FirmCourse;
use crate::{
    buffer::Buffer,
    error::Result,
    maze::{
        containers::{key::Key, loop_search::Follow},
        graph::{Graph, Step, StepName, StepSet, all_open},
        search::{
            field::{for_runners_steps, is_runners_step, turns_back},
            forcing::{FEW_SEARCHES, Forcing, Verdict},
            origins::Origins,
        },
    },
    run::Run,
};

pub struct Racer<'a, G: Graph> {
    pub course: FirmCourse<'a, G>,
    /// The cells to which the runner can be steered without that gate.
    pub origins: Origins<'a>,
    forcing: Forcing<'a, G>,
    /// The steps that are known to be forced without it, besides the open ones, and those it adds.
    pub forced: StepSet<'a>,
    pub new_steps: Buffer<'a, StepName>,
    /// It bears on no open route that costs less than this.
    pub floor: u64,
    /// How many more cells may be searched.
    pub allowance: i64,
    pub run: &'a Run<'a>,
}

impl<'a, G: Graph> Racer<'a, G> {
    pub fn new(course: FirmCourse<'a, G>, starts: &[usize], run: &'a Run) -> Result<Self> {
        let FirmCourse { graph, open, .. } = course;
        Ok(Self {
            course,
            origins: Origins::new(graph, open, starts, run)?,
            forcing: Forcing::new(graph, run)?,
            forced: StepSet::new(graph.level(), run)?,
            new_steps: Buffer::new(run),
            floor: 0,
            allowance: 0,
            run,
        })
    }

    /// Notes that the keeper keeps the gate, and with it the new steps.
    pub fn keep_new_steps(&mut self) -> Result<()> {
        let Self { course, origins, forced, new_steps, run, .. } = self;
        run.for_each(new_steps, |StepName { cell, rank }| {
            forced.insert(cell as usize, rank as usize);
            // Which start it is that leads there does not matter.
            let head = course.graph.head(cell as usize, rank as usize);
            origins.add(course.graph, course.open, (head, head), run)
        })
    }

    /// Follows each step that can be forced from a cell, unless it turns out to be endless.
    pub fn steer(&mut self, cell: usize, follow: Follow) -> Result<bool> {
        let FirmCourse { graph, open, .. } = self.course;
        let is_firm = self.course.is_surely_firm(cell);
        let is_past_gate = open[cell].cost() < self.floor && self.origins.of(cell).is_some();
        if self.allowance <= 0 || is_firm && is_past_gate {
            return Ok(false);
        }
        self.allowance -= 1;
        for_runners_steps(graph, open, cell, all_open, |rank| follow(graph.head(cell, rank)))?;
        if is_firm { Ok(false) } else { self.race_from(cell, follow) }
    }

    fn race_from(&mut self, cell: usize, follow: Follow) -> Result<bool> {
        let FirmCourse { graph, open, .. } = self.course;
        let closed = self.forcing.closed_route(cell, &self.course, self.run)?;
        self.allowance -= self.forcing.effort as i64;
        if closed.is_none() && graph.level().cut_off {
            return Ok(true);
        }
        let most = closed.map_or(u64::MAX, |(finish, cost)| cost + open[finish].cost());
        let may_be_new = |&step: &Step| {
            open[step.to] != Key::UNREACHED
                && step.cost + open[step.to].cost() <= most
                && !is_runners_step(graph, open, step)
        };
        for step in graph.steps_from(cell, all_open).filter(may_be_new) {
            if self.forced.contains(cell, step.rank) || self.is_forced(step)? {
                if turns_back(graph, open, step) {
                    return Ok(true);
                }
                follow(step.to)?;
            }
        }
        Ok(false)
    }

    fn is_forced(&mut self, Step { from, rank, .. }: Step) -> Result<bool> {
        if self.allowance <= 0 {
            return Ok(false);
        }
        let verdict = self.forcing.force((from, rank), FEW_SEARCHES, &self.course, self.run)?;
        self.allowance -= self.forcing.effort as i64;
        if verdict == Verdict::Forced {
            self.new_steps.push(StepName { cell: from as u32, rank: rank as u32 })?;
        }
        Ok(verdict == Verdict::Forced)
    }
}
