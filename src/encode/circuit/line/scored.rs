//! The score as gates, and the choice among the moves near the top.

use itertools::Itertools;

use super::super::explain::{PanelLayer, Probe, Rung};
use super::super::log::{Log, NOISE};
use super::super::tree::{Judgement, Offer, Offers};
use super::super::wiring::{When, Wiring};
use super::{Cells, Thinking, banks, named, surveyed};
use crate::game::{BySide, Cell, LineGame, Move, Square};
use crate::gates::{Expr, Gates, Graph, Var};
use crate::opponent::ahead::Aspect;
use crate::opponent::policy::Policy;
use crate::opponent::scoring::{LineScore, Ranking, Rows, noise};
use crate::opponent::tier::{Tier, Tiers};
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
    let (mut probe, mut aspects) = (Probe::default(), Vec::new());
    let (scores, sight) = match line_score {
        _ if Log::computer_sides(&log.play).is_empty() => (Vec::new(), None),
        LineScore::Rows(rows) => (by_rows(graph, log, game, rows, cells, &banks.threats, &mut aspects), None),
        LineScore::Windows(windows) => surveyed::build(graph, log, game, policy, windows, cells, &mut probe),
    };
    probe.ladder.extend(tiers(log, game, line_score.ranking()));
    Thinking { line: banks.line, scores: BySide::from_fn(|_| scores.clone()), sight, probe, aspects }
}

/// The layers that are parts of the score.
fn tiers(log: &Log, game: &LineGame, ranking: Ranking) -> impl Iterator<Item = Rung> {
    let unless_a_ladder = |flag: &Expr| if ranking.is_ladder { 1.into() } else { flag.clone() };
    let (tactics, judgement) = (unless_a_ladder(&log.skill.tactics), unless_a_ladder(&log.skill.judgement));
    let urgent =
        [(PanelLayer::Win, tactics.clone()), (PanelLayer::Block, tactics), (PanelLayer::Foresight, judgement.clone())];
    let urgent = urgent.into_iter().zip(Ranking::floors()).map(|((source, flag), floor)| Rung { source, flag, floor });
    let urgent = urgent.take(if game.rules.misere { 0 } else { usize::MAX });
    urgent
        .chain(Rung::of_a_tree(log))
        .chain([Rung::when(PanelLayer::Score, judgement), Rung::when(PanelLayer::Chance, 1.into())])
}

fn by_rows(
    graph: &mut Graph<Wiring>,
    log: &Log,
    game: &LineGame,
    rows: &Rows,
    cells: &Cells,
    threats: &[BySide<Expr>],
    aspects: &mut Vec<(Aspect, Expr)>,
) -> Vec<(Move, Expr)> {
    let empty = game.start.cells_with(Square::Empty).collect_vec();
    let [own, other] = ["attack", "defence"]
        .map(|stem| empty.iter().map(|&cell| graph.local(named(stem, game, cell), 0)).collect_vec());
    for &mover in log.scored_sides() {
        let sums = [(&own, mover), (&other, !mover)].into_iter().flat_map(|(vars, side)| {
            vars.iter().zip(&empty).map(move |(&var, cell)| (var, threats[cell.index()][side].clone()))
        });
        let note = "--attack and --defence add up a cell's threats for the mover and for the other side.";
        graph.assign(log.computer_as(mover).note(note), sums);
    }
    let note = "--score is that of a cell. Among those near the top, noise picks one.";
    let offered = Offers::new(graph, log);
    let scores = graph.block(log.computer().note(note), |gates| {
        let score = |(place, &cell): (usize, &Cell)| {
            let score = rows.score(cells.open[cell.index()].get(), &own[place].get(), &other[place].get(), &log.skill);
            (Move::place(cell), gates.bind(named("score", game, cell), score))
        };
        let scores = empty.iter().enumerate().map(score).collect_vec();
        let offers = scores.iter().map(|(each, score)| (i32::from(each.to.0).into(), score.clone())).collect_vec();
        let luck = gates.bind("chance", log.noise(0, NOISE));
        let marks = log.count.get() + (game.start.marks() as i32 - 1);
        let slack = rows.slack(&log.skill, marks);
        match log.tree {
            Some(_) => rank(gates, &offered, &offers, slack, &luck),
            None => {
                let cell = pick(gates, &offers, slack, &luck);
                gates.set(log.at, or_the_centre(game, log, cell));
            }
        }
        scores
    });
    let Some(tree) = &log.tree else { return scores };
    graph.block(log.computer_or_try().note("The move is the one whose place is the --branch."), |gates| {
        let cell = offered.chosen(gates, log);
        gates.set(log.at, or_the_centre(game, log, cell));
    });
    let reaches = |tier: Tier| offered.best().reaches(Tiers::LINES.least_score(tier));
    let wiring = log.computer().when(When::Imagined).note("The strongest threat of each side, for the value.");
    let own_aspects = graph.block(wiring, |gates| {
        let of = |(threats, own): (&Vec<Var>, bool)| {
            let threats = threats.iter().map(|threat| threat.get()).collect_vec();
            Rows::aspects(&threats, own, &mut |name, value| gates.bind(format_args!("{name}#"), value))
        };
        let tiers =
            [(Aspect::Forks, reaches(Tier::Forks) - reaches(Tier::Blocks)), (Aspect::Blocks, reaches(Tier::Blocks))];
        [(&own, true), (&other, false)].into_iter().flat_map(of).chain(tiers).collect()
    });
    let is_urgent = reaches(Tier::StopsFork);
    *aspects = tree.build(
        graph,
        log,
        &offered,
        Judgement { tiers: Tiers::LINES, sharpness: 1, is_urgent, aspects: own_aspects },
    );
    scores
}

/// A cell's number, and its score.
type ScoredCell = (Expr, Expr);

fn or_the_centre(game: &LineGame, log: &Log, cell: Expr) -> Expr {
    let Some(centre) = Rows::opening(game) else { return cell };
    (log.count.get().equals(1) * log.skill.tactics.clone()).choose(i32::from(centre.0), cell)
}

/// As [`pick`], for each group of the offers. The groups that come within `slack` of the best are ordered by noise too.
fn rank(gates: &mut Gates<'_, Wiring>, offered: &Offers, offers: &[ScoredCell], slack: Expr, luck: &Expr) {
    /// More than the cells of any board, and few enough to share six digits with noise.
    const CELLS: i32 = 1000;
    let floor = gates.bind("floor", offered.best() - slack - 1);
    let order = |(offer, share): (Offer, Vec<(usize, &ScoredCell)>)| {
        gates.set(offer.score, Expr::greatest(share.iter().map(|(_, (_, score))| score.clone())));
        let least = gates.bind("floor#", floor.clone().at_most(offer.score.get() - 1));
        let key = |(place, (cell, score)): &(usize, &ScoredCell)| {
            (score.clone() - least.clone()).positive() * (noise(luck, *place) * CELLS + cell.clone())
        };
        let key = gates.bind("key#", Expr::greatest(share.iter().map(key)));
        gates.set(offer.packed, key.clone().remainder(CELLS));
        let is_near = (offer.score.get() - floor.clone()).positive();
        gates.bind("order#", (is_near * (offered.best() + key.quotient(CELLS))).at_least(offer.score))
    };
    let orders = offered.deal(offers).map(order).collect_vec();
    offered.rank(gates, &orders, &Tiers::LINES);
}

/// Of the offers, the cell with the most noise among those within `slack` of the best.
pub(super) fn pick(gates: &mut Gates<'_, Wiring>, offers: &[ScoredCell], slack: Expr, luck: &Expr) -> Expr {
    let floor = gates.bind("floor", Expr::greatest(offers.iter().map(|(_, score)| score.clone())) - slack - 1);
    let key = |(place, (cell, score)): (usize, &ScoredCell)| {
        (score.clone() - floor.clone()).positive() * (noise(luck, place) * CELL_KEYS + cell.clone())
    };
    Expr::greatest(offers.iter().enumerate().map(key)).remainder(CELL_KEYS)
}
