//! The keys under which a line game's book holds its positions.
//!
//! Without gravity the key is the style and the cells themselves. Under gravity it is two *fingerprints*, sums of the
//! columns with arbitrary factors, which take half the bytes. Two positions could share both. But the book is shut once
//! the board is fuller than its last entry, so the walk meets every position that it is ever asked about.

use itertools::Itertools;

use super::super::book::{self, Digit};
use super::super::log::{Log, number};
use super::super::wiring::{CHOOSE, Topic, When, Wiring};
use crate::game::{Board, Cell, LineGame, Side, Square};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::promises::book::{Book, BookEntry};
use crate::opponent::scoring::code;

/// The remainder of a sum, plus a `lift`. So all are equally long, which compresses best.
struct Fingerprint {
    modulus: i32,
    lift: i32,
    /// Picks the factors. Where two positions clash to any harm, the walk says so. Then try the next: about one in three holds.
    seed: u64,
}

const FINGERPRINTS: [Fingerprint; 2] =
    [Fingerprint { modulus: 1 << 19, lift: 400_000, seed: 1 }, Fingerprint { modulus: 8_999, lift: 1_000, seed: 4 }];
/// Browsers keep a product exact up to here.
const LARGEST_PRODUCT: i32 = 16_000_000;

/// One more than the book's reply, or 0. The reply is a cell, or under gravity a column.
pub(super) fn recall(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    book: &Book,
    codes: &[Expr],
    style: Var,
) -> Expr {
    let grid = game.grid();
    let key = |entry: Option<&BookEntry>| {
        // 1 for o and 2 for x.
        let held = |cell: Cell| entry.map_or(codes[cell.index()].clone(), |it| code(it.board[cell]).into()).at_most(2);
        let style = Digit::of(entry, style.get(), book.styles as i32, |it| it.style as i32);
        if !game.rules.gravity {
            return [style].into_iter().chain(grid.cells().map(|cell| Digit { value: held(cell), radix: 3 })).collect();
        }
        // A whole column is one digit: its discs from the bottom, as a number in base 2.
        let column = |column: i32| {
            let upwards = grid.cells().rev().filter(|&cell| grid.column(cell) == column).zip(0..);
            let value = Expr::sum(upwards.map(|(cell, height)| held(cell) * (1 << height)));
            Digit { value, radix: (2 << grid.rows) - 1 }
        };
        fingerprints(&[style].into_iter().chain((0..grid.columns).map(column)).collect_vec())
    };
    let answer = |to: Cell| if game.rules.gravity { grid.column(to) } else { number(to) };
    let reader = Wiring::new(Topic::Replies, CHOOSE).when(When::Mover(Side::O));
    let recalled = book::lookup(graph, &reader, key, book.entries.iter().map(|entry| (entry, answer(entry.reply.to))));
    let marks = |board: &Board| (grid.area() - board.count(Square::Empty)) as i32;
    let fullest = book.entries.iter().map(|entry| marks(&entry.board)).max().unwrap_or(0);
    // The count includes the ply that is being chosen.
    if game.rules.gravity { recalled * log.count.get().reaches(fullest + 2).not() } else { recalled }
}

fn fingerprints(digits: &[Digit]) -> Vec<Digit> {
    let fingerprint = |Fingerprint { modulus, lift, seed }| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let term = |digit: &Digit| {
            (digit.value.clone() * rng.i32(1..modulus.min(LARGEST_PRODUCT / digit.radix))).remainder(modulus)
        };
        Digit { value: Expr::sum(digits.iter().map(term)).remainder(modulus) + lift, radix: lift + modulus }
    };
    FINGERPRINTS.map(fingerprint).into()
}
