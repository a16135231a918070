//! Proves that a composed circuit is perfect, by walking its gates against the solver.

use super::{bug, picture};
use crate::encode::circuit::Machine;
use crate::search::{Budget, Progress};
use crate::spec::Problem;

/// The number of positions in which `hard` can come to move, whoever starts and whatever its luck.
pub fn prove_perfect(machine: &Machine, budget: Budget, progress: Progress<'_>) -> Result<usize, Problem> {
    let walked = machine.tablebase(budget, progress).and_then(|tablebase| machine.missing_answers(&tablebase, budget));
    let missing = walked.map_err(super::referee::unsolved)?;
    let Some((position, answer)) = missing.entries.first() else { return Ok(missing.positions) };
    let (picture, answer) = (picture(&position.board), answer.name(position.board.grid()));
    Err(bug(format!("`hard` is not perfect: it may play a worse move than {answer}\n\n{picture}")))
}
