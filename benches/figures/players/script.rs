//! Attackers that search for the moves that beat one seed of `hard`, and try them blind on the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::game::{Move, Outcome, Position, Side, Symmetry};
use cssttt::internals::opponent::features::Expert;
use cssttt::internals::opponent::scoring::Scorer;
use cssttt::internals::search::pick;
use cssttt::internals::spec::{Opponent, Spec};
use fastrand::Rng;
use itertools::Itertools;

use super::{Circuit, play};

/// In a line game, the attacker looks at this many of a score's favourite moves in each position.
const BREADTH: usize = 3;

/// In a line game: the shortest win, moving first, among `tries` moves. The games that stray least from the score come first.
pub fn by_score(scorer: &mut Scorer<'_>, machine: &Machine, seed: usize, tries: usize) -> Option<Vec<Move>> {
    let mut pages = vec![Session::start(machine, Opponent::Hard, Side::X, seed)];
    let (mut pending, mut shortest) = (BinaryHeap::new(), None::<Vec<Move>>);
    let (mut strayed, mut script) = (0, Vec::new());
    loop {
        let page = &pages[pages.len() - 1];
        if page.outcome() == Some(Outcome::Won(Side::X)) {
            shortest = Some(script);
        } else if page.outcome().is_none() {
            let sheet = scorer.sheet(&page.board());
            for (place, (cell, _)) in scorer.ranked(&sheet, Side::X).into_iter().take(BREADTH).enumerate() {
                pending.push((Reverse(strayed + place), pages.len() - 1, [&script[..], &[Move::place(cell)]].concat()));
            }
        }
        pending.retain(|(_, _, script)| shortest.as_ref().is_none_or(|best| script.len() < best.len()));
        let Some((Reverse(strays), parent, moves)) = pending.pop().filter(|_| pages.len() <= tries) else {
            return shortest;
        };
        let mut page = pages[parent].clone();
        page.play(moves[moves.len() - 1]);
        if page.is_computers_turn() {
            page.reply();
        }
        pages.push(page);
        (strayed, script) = (strays, moves);
    }
}

/// In any other: the first of `tries` games that an alpha-beta search wins, varying among its better moves.
pub fn by_search(spec: &Spec, machine: &Machine, seed: usize, tries: usize) -> Option<Vec<Move>> {
    let expert = Expert::new(&spec.game);
    (0..tries as u64).find_map(|attempt| {
        let mut rng = Rng::with_seed(attempt);
        attack(spec, machine, seed, |position| {
            let good = expert.worths(position).into_iter().filter(|&(_, worth)| worth > 0.9);
            pick(&good.map(|(legal, _)| legal).collect_vec(), &mut rng)
        })
    })
}

/// Whether the script, turned or mirrored in any way, beats this seed. Under gravity it names only columns.
pub fn beats(spec: &Spec, machine: &Machine, seed: usize, script: &[Move]) -> bool {
    let (game, grid) = (&spec.game, spec.game.grid());
    Symmetry::of_rules(game).into_iter().filter(|view| view.keeps(&game.start)).any(|view| {
        let seen = |cell| view.apply(grid, cell);
        let mut moves = script.iter().map(|made| Move::new(made.from.map(seen), seen(made.to)));
        let choose = |position: &Position| {
            let wanted = moves.next()?;
            let falls_there =
                |legal: &Move| game.terrain.topology.gravity && grid.column(legal.to) == grid.column(wanted.to);
            game.moves(position).into_iter().find(|legal| *legal == wanted || falls_there(legal))
        };
        attack(spec, machine, seed, choose).is_some()
    })
}

/// Plays `x` against `hard`, and returns its moves if they win.
fn attack(
    spec: &Spec,
    machine: &Machine,
    seed: usize,
    mut choose: impl FnMut(&Position) -> Option<Move>,
) -> Option<Vec<Move>> {
    let (mut made, mut hard) = (Vec::new(), Circuit::new(machine, Opponent::Hard, Side::X, seed));
    let mut attacker = |position: &Position, _: &mut Rng| choose(position).inspect(|&chosen| made.push(chosen));
    let end = play(spec, Side::X, &[], [&mut attacker, &mut hard], &mut Rng::with_seed(0));
    (end.outcome == Some(Outcome::Won(Side::X))).then_some(made)
}
