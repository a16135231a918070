//! The score as gates, and the choice among the moves near the top.

use itertools::Itertools;

use super::super::explain::{PanelLayer, Probe, Rung};
use super::super::log::Log;
use super::super::wiring::Wiring;
use super::{Cells, Thinking, banks, named, surveyed};
use crate::game::{BySide, Cell, LineGame, Move, Square};
use crate::gates::{Expr, Gates, Graph};
use crate::opponent::policy::Policy;
use crate::opponent::scoring::{LineScore, Ranking, Rows, noise};
use crate::opponent::weights::Weights;

/// A key is a rank followed by a cell, in this many values.
pub(super) const CELL_KEYS: i32 = 1024;

pub(super) fn build(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    policy: &Policy,
    line_score: &LineScore,
    cells: &Cells,
) -> Thinking {
    let lines_alone = Rows::new(game, &Weights::default());
    let banks =
        banks::build(graph, log, game, if let LineScore::Rows(rows) = line_score { rows } else { &lines_alone }, cells);
    let mut probe = Probe::default();
    let (scores, sight) = match line_score {
        _ if Log::computer_sides(&log.play).is_empty() => (Vec::new(), None),
        LineScore::Rows(rows) => (by_rows(graph, log, game, rows, cells, &banks.threats), None),
        LineScore::Windows(windows) => surveyed::build(graph, log, game, policy, windows, cells, &mut probe),
    };
    probe.ladder.extend(tiers(log, game, line_score.ranking()));
    Thinking { line: banks.line, scores: BySide::from_fn(|_| scores.clone()), sight, probe }
}

/// The layers that are parts of the score.
fn tiers(log: &Log, game: &LineGame, ranking: Ranking) -> impl Iterator<Item = Rung> {
    let unless_a_ladder = |flag: &Expr| if ranking.is_ladder { 1.into() } else { flag.clone() };
    let (tactics, judgement) = (unless_a_ladder(&log.skill.tactics), unless_a_ladder(&log.skill.judgement));
    let urgent =
        [(PanelLayer::Win, tactics.clone()), (PanelLayer::Block, tactics), (PanelLayer::Foresight, judgement.clone())];
    let urgent = urgent.into_iter().zip(Ranking::floors()).map(|((source, flag), floor)| Rung { source, flag, floor });
    let urgent = urgent.take(if game.rules.misere { 0 } else { usize::MAX });
    urgent.chain([Rung::when(PanelLayer::Score, judgement), Rung::when(PanelLayer::Chance, 1.into())])
}

fn by_rows(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    rows: &Rows,
    cells: &Cells,
    threats: &[BySide<Expr>],
) -> Vec<(Move, Expr)> {
    let empty = game.start.cells_with(Square::Empty).collect_vec();
    let [own, other] = ["attack", "defence"]
        .map(|stem| empty.iter().map(|&cell| graph.local(named(stem, game, cell), 0)).collect_vec());
    for &mover in Log::computer_sides(&log.play) {
        let sums = [(&own, mover), (&other, !mover)].into_iter().flat_map(|(vars, side)| {
            vars.iter().zip(&empty).map(move |(&var, cell)| (var, threats[cell.index()][side].clone()))
        });
        let note = "--attack and --defence add up a cell's threats for the mover and for the other side.";
        graph.assign(log.computer_as(mover).note(note), sums);
    }
    let note = "--score is that of a cell. Among those near the top, noise picks one.";
    graph.block(log.computer().note(note), |gates| {
        let score = |(place, &cell): (usize, &Cell)| {
            let score = rows.score(cells.open[cell.index()].get(), &own[place].get(), &other[place].get(), &log.skill);
            (Move::place(cell), gates.bind(named("score", game, cell), score))
        };
        let scores = empty.iter().enumerate().map(score).collect_vec();
        let offers = scores.iter().map(|(each, score)| (i32::from(each.to.0).into(), score.clone())).collect_vec();
        let luck = gates.bind("chance", log.noise(0, i32::MAX));
        let marks = log.count.get() + (game.start.marks() as i32 - 1);
        let cell = pick(gates, &offers, rows.slack(&log.skill, marks), &luck);
        gates.set(log.at, cell);
        scores
    })
}

/// Of the offers, each a cell and its score, the cell with the most noise among those within `slack` of the best.
pub(super) fn pick(gates: &mut Gates<'_, Wiring>, offers: &[(Expr, Expr)], slack: Expr, luck: &Expr) -> Expr {
    let floor = gates.bind("floor", Expr::greatest(offers.iter().map(|(_, score)| score.clone())) - slack - 1);
    let key = |(place, (cell, score)): (usize, &(Expr, Expr))| {
        (score.clone() - floor.clone()).positive() * (noise(luck, place) * CELL_KEYS + cell.clone())
    };
    Expr::greatest(offers.iter().enumerate().map(key)).remainder(CELL_KEYS)
}
