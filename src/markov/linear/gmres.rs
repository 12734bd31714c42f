//! Restarted GMRES, for the fixed point of an affine map.
//!
//! A restart with a basis of k vectors, each of length h, takes k maps, O(k^2 h) time besides and
//! O(k h) memory. Each restart must halve the residual, or it is the last.

use super::residual::largest;
use crate::{buffer::Buffer, error::Result, run::Run};

/// The most vectors in a basis.
const MAX_BASIS: usize = 100;
/// A basis holds at most this many values for each node, unless that leaves it under the least.
const BASIS_PER_NODE: usize = 12;
const MIN_BASIS: usize = 20;

/// Writes the map of the first slice to the second; without its constant term if told `false`.
pub type Map<'a> = dyn FnMut(&[f64], bool, &mut [f64]) -> Result<()> + 'a;

/// Improves `x`, and returns the most that it then differs from its map by, if that is within
/// `tolerance(its largest value)`. The last use of `map` is on the final `x`, constant included.
pub fn gmres(
    x: &mut [f64],
    nodes: usize,
    map: &mut Map,
    tolerance: &dyn Fn(f64) -> f64,
    run: &Run,
) -> Result<Option<f64>> {
    let len = x.len();
    let size = (BASIS_PER_NODE * nodes / len).clamp(MIN_BASIS, MAX_BASIS);
    let mut basis = Buffer::with_capacity(run, size.saturating_mul(len))?;
    let mut columns = Buffer::filled(run, size, [0.0; MAX_BASIS])?;
    let mut fresh = Buffer::filled(run, len, 0.0)?;
    let mut last_norm = f64::INFINITY;
    loop {
        map(x, true, &mut fresh)?;
        let allowed = tolerance(largest(&fresh, run)?);
        add_multiple(&mut fresh, -1.0, x);
        let (worst, norm) = (largest(&fresh, run)?, dot(&fresh, &fresh).sqrt());
        // Aim well inside the tolerance, but settle for it once a restart stops helping.
        let helping = norm < last_norm / 2.0 && norm > 0.0;
        if worst <= allowed / 8.0 || !helping {
            return Ok((worst <= allowed).then_some(worst));
        }
        last_norm = norm;
        let enough = (allowed / 32.0 / worst).max(1e-14) * norm;

        let (mut fit, mut length) = (Fit::new(&mut columns, norm), norm);
        basis.clear();
        while fit.used < size && fit.misfit() > enough {
            run.for_each(&fresh, |value| basis.push(value / length))?;
            let newest = &basis[fit.used * len..];
            map(newest, false, &mut fresh)?;
            fresh.iter_mut().zip(newest).for_each(|(mapped, own)| *mapped = own - *mapped);
            length = orthogonalise(&mut fresh, &basis, fit.next_column(), run)?;
            fit.add_column(length);
        }
        fit.add_solution(&basis, x, run)?;
    }
}

/// The mix of the basis that leaves the least residual: a least-squares problem, which Givens
/// rotations keep triangular.
struct Fit<'a> {
    columns: &'a mut [[f64; MAX_BASIS]],
    /// So many of them are filled in.
    used: usize,
    /// The cosine and sine of each.
    rotations: [(f64, f64); MAX_BASIS],
    right_side: [f64; MAX_BASIS + 1],
}

impl<'a> Fit<'a> {
    /// For a residual of this norm.
    fn new(columns: &'a mut [[f64; MAX_BASIS]], norm: f64) -> Self {
        let mut right_side = [0.0; MAX_BASIS + 1];
        right_side[0] = norm;
        Self { columns, used: 0, rotations: [(1.0, 0.0); MAX_BASIS], right_side }
    }

    /// The norm of the residual that the best mix leaves.
    fn misfit(&self) -> f64 {
        self.right_side[self.used].abs()
    }

    fn next_column(&mut self) -> &mut [f64] {
        &mut self.columns[self.used]
    }

    /// Takes in [`Self::next_column`], with this entry below its diagonal.
    fn add_column(&mut self, below: f64) {
        let (used, right_side) = (self.used, &mut self.right_side);
        let column = &mut self.columns[used];
        for (row, &(cos, sin)) in self.rotations[..used].iter().enumerate() {
            let (upper, lower) = (column[row], column[row + 1]);
            (column[row], column[row + 1]) = (cos * upper + sin * lower, cos * lower - sin * upper);
        }
        let diagonal = (column[used] * column[used] + below * below).sqrt();
        let (cos, sin) = (column[used] / diagonal, below / diagonal);
        (self.rotations[used], column[used]) = ((cos, sin), diagonal);
        (right_side[used], right_side[used + 1]) =
            (cos * right_side[used], -sin * right_side[used]);
        self.used += 1;
    }

    /// Adds the best mix to `x`, by back substitution.
    fn add_solution(mut self, basis: &[f64], x: &mut [f64], run: &Run) -> Result<()> {
        for (index, vector) in basis.chunks_exact(x.len()).enumerate().rev() {
            let amount = self.right_side[index] / self.columns[index][index];
            add_multiple(&mut self.right_side[..index], -amount, &self.columns[index]);
            add_multiple(x, amount, vector);
            run.tick(x.len())?;
        }
        Ok(())
    }
}

/// Moves the part of `vector` along each of the basis to `parts`, and returns the length left.
fn orthogonalise(vector: &mut [f64], basis: &[f64], parts: &mut [f64], run: &Run) -> Result<f64> {
    for (part, unit) in parts.iter_mut().zip(basis.chunks_exact(vector.len())) {
        *part = run.for_this_cpu(
            #[inline(always)]
            |_| project_out(vector, unit),
        );
        run.tick(unit.len())?;
    }
    Ok(dot(vector, vector).sqrt())
}

/// Takes from `vector` its part along a unit vector, and returns the size of that part.
#[inline(always)]
fn project_out(vector: &mut [f64], unit: &[f64]) -> f64 {
    let part = dot(vector, unit);
    add_multiple(vector, -part, unit);
    part
}

#[inline(always)]
fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// In sixteen separate sums, which the compiler may then vectorise.
#[inline(always)]
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_tail), (right, right_tail)) =
        (left.as_chunks::<16>(), right.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (left, right) in left.iter().zip(right) {
        (0..16).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    left_tail.iter().zip(right_tail).map(|(left, right)| left * right).chain(sums).sum()
}
