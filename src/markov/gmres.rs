//! Restarted GMRES, for the fixed point of an affine map.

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
pub fn fixed_point(
    x: &mut [f64],
    nodes: usize,
    map: &mut Map,
    tolerance: &dyn Fn(f64) -> f64,
    run: &Run,
) -> Result<Option<f64>> {
    let len = x.len();
    let size = (BASIS_PER_NODE * nodes / len).clamp(MIN_BASIS, MAX_BASIS);
    let mut basis = Buffer::with_capacity(run, size.saturating_mul(len))?;
    let mut triangle = Buffer::filled(run, size, [0.0; MAX_BASIS])?;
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

        // Givens rotations keep the least-squares problem triangular, with `target` as its right side.
        let mut rotations = [(1.0, 0.0); MAX_BASIS];
        let mut target = [0.0; MAX_BASIS + 1];
        let (mut length, mut used) = (norm, 0);
        target[0] = norm;
        basis.clear();
        while used < size && target[used].abs() > enough {
            run.for_each(&fresh, |value| basis.push(value / length))?;
            map(&basis[used * len..], false, &mut fresh)?;
            fresh
                .iter_mut()
                .zip(&basis[used * len..])
                .for_each(|(mapped, own)| *mapped = own - *mapped);
            let column = &mut triangle[used];
            for (entry, earlier) in column.iter_mut().zip(basis.chunks_exact(len)) {
                *entry = run.for_this_cpu(
                    #[inline(always)]
                    |_| project_out(&mut fresh, earlier),
                );
                run.tick(len)?;
            }
            length = dot(&fresh, &fresh).sqrt();
            for (row, &(cos, sin)) in rotations[..used].iter().enumerate() {
                let (upper, lower) = (column[row], column[row + 1]);
                (column[row], column[row + 1]) =
                    (cos * upper + sin * lower, cos * lower - sin * upper);
            }
            let diagonal = (column[used] * column[used] + length * length).sqrt();
            let (cos, sin) = (column[used] / diagonal, length / diagonal);
            (rotations[used], column[used]) = ((cos, sin), diagonal);
            (target[used], target[used + 1]) = (cos * target[used], -sin * target[used]);
            used += 1;
        }
        for (index, vector) in basis.chunks_exact(len).enumerate().rev() {
            let amount = target[index] / triangle[index][index];
            add_multiple(&mut target[..index], -amount, &triangle[index]);
            add_multiple(x, amount, vector);
            run.tick(len)?;
        }
    }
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
