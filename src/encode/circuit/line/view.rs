//! Turns the board for the computer, so that its book need not hold the images of the person's first move.
//!
//! The view takes that move to the top left: into the left half, the top half, and above the diagonal. Where the move
//! lies on an axis, the seed decides.

use itertools::Itertools;

use super::super::explain::Views;
use super::super::log::Log;
use super::super::log::mirrored;
use super::super::wiring::{CHOOSE, PLAY, Topic, When, Wiring};
use super::{Cells, named};
use crate::game::{Cell, LineGame, Side, Symmetry};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::scoring::Number;

/// Returns the codes of the turned board, `choice` turned back, and the views.
/// The game must be on an empty board without holes.
pub(super) fn build(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    cells: &Cells,
    choice: Var,
    chance: Expr,
    is_wanted: &Expr,
) -> (Vec<Var>, Expr, Option<Views>) {
    let (grid, views) = (game.grid(), Symmetry::of(game));
    let (view, reply) = (graph.state("view", 0), graph.local("reply", 0));
    let past_the_middle = |place: Var, size: i32| place.get() * 2 + (1 - size);
    let from_the_edge = |place: Var, size: i32| place.get().at_most(Expr::from(size - 1) - place);
    // In the order of the bits of a view's number. A board with fewer views has the first of them.
    let leanings = [
        past_the_middle(log.column, grid.columns),
        past_the_middle(log.row, grid.rows),
        from_the_edge(log.row, grid.rows) - from_the_edge(log.column, grid.columns),
    ];
    let bits = leanings.into_iter().zip([1, 2, 4]).filter(|&(_, bit)| bit < views.len() as i32);
    let chosen = Expr::sum(bits.map(|(lean, bit)| (lean + chance.clone().quotient(bit).remainder(2)).positive() * bit));
    let earlier = graph.previous(view);
    let note = "The person's first move settles how the computer sees the board: turned so that it lies top left.";
    graph.assign(
        Wiring::new(Topic::Replies, CHOOSE).when(When::Mover(Side::X)).note(note),
        [(view, Expr::either(&log.count.get().reaches(3), earlier, chosen * is_wanted.clone()))],
    );

    let seen = grid.cells().map(|cell| graph.sparse(named("seen", game, cell), 0)).collect_vec();
    for (number, &symmetry) in (0..).zip(&views) {
        let copy = |cell: Cell| (seen[symmetry.apply(grid, cell).index()], cells.codes[cell.index()].get());
        let note = "--seen is the board in that view, and --reply the computer's choice turned back.";
        let copies = grid.cells().map(copy).sorted_by_key(|copy| copy.0);
        graph.assign(Wiring::new(Topic::Replies, PLAY).when_is(view, number).note(note), copies);
        let back = match symmetry {
            Symmetry { transpose: true, flip_rows, flip_columns } => {
                Symmetry { transpose: true, flip_rows: flip_columns, flip_columns: flip_rows }
            }
            its_own_inverse => its_own_inverse,
        };
        graph.assign(
            log.computer().when_is(view, number).note(note),
            [(reply, mirrored(game.grid(), back, &choice.get()))],
        );
    }
    let images = views.iter().map(|symmetry| grid.cells().map(|cell| symmetry.apply(grid, cell)).collect());
    (seen, reply.get(), Some((view, images.collect())))
}
