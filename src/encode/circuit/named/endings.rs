//! The endings, as the side to move sees them.

use itertools::Itertools;

use super::super::composed::join;
use super::super::log::number;
use super::super::repetition;
use super::super::verdict::{Progress, Verdict};
use super::super::wiring::{PLAY, Stage, Switch, Switched, Topic, Wiring};
use super::board::Frame;
use super::moves::Findings;
use super::recall::digits;
use super::writes::Tally;
use crate::game::program::Guard;
use crate::gates::{Expr, Graph};

/// Returns how often the position has stood, and the switches that light a piece that has ended the game.
pub(super) fn build(
    graph: &mut Graph<Wiring>,
    frame: &Frame<'_>,
    (survey, threats, specials): Findings<'_, '_>,
    tally: &Tally,
    can_move: Expr,
) -> (Expr, Vec<Switch>) {
    let (log, endings) = (frame.log, &frame.game.program.endings);
    let position = digits(frame, specials, None);
    let stood = repetition::count(graph, log, frame.game, &tally.counters, &position);
    let verdict = Verdict::new(graph, endings);
    graph.block(Wiring::new(Topic::Verdicts, PLAY).note("--holds is 1 when an end of the rules holds."), |gates| {
        for (ending, &holds) in endings.iter().zip(&verdict.holding) {
            let value = join(&ending.holds.o, &mut |part| match part {
                Guard::CanMove(_) => can_move.clone(),
                Guard::InCheck(_) => threats.checks.clone().positive(),
                Guard::Repeated(times) => stood.clone().reaches((*times).into()),
                Guard::AtLeast(counter, value) => tally.counters[*counter].get().reaches((*value).into()),
                Guard::AtMost(_, most) => {
                    let (_, count) = survey.counts.iter().find(|(asked, _)| asked == part).expect("each count is kept");
                    count.clone().reaches(i32::from(*most) + 1).not()
                }
                Guard::Shows(patterns) => Expr::any(
                    patterns.iter().map(|it| Expr::all(it.facts().map(|(cell, it)| survey.holds(frame, cell, it)))),
                ),
                _ => unreachable!("no end of a game of named pieces asks {part:?}"),
            });
            gates.set(holds, value);
        }
    });
    let (waits, made) =
        (frame.choosing.get().positive(), endings.iter().positions(|ending| ending.is_made).collect_vec());
    let lead = tally.lead.clone() * -log.side.get();
    verdict.decide(graph, log, frame.game, Progress { again: waits, stays: Expr::FALSE, passed: Expr::FALSE, lead });
    let wiring =
        Wiring::new(Topic::Verdicts, &[Stage::View]).when_in(verdict.decisive, made.iter().map(|&it| it as i32 + 1));
    let lights = graph.block(wiring.note("--lit is 1 for the piece that ended the game."), |gates| {
        let cells = frame.cells.iter().copied().filter(|_| !made.is_empty());
        let lit = cells.map(|cell| (cell, gates.copy(frame.name("lit", cell), log.at.get().equals(number(cell)))));
        lit.filter_map(|(cell, flag)| Switch::on(&flag, [1], cell, Switched::Lit)).collect()
    });
    (stood, lights)
}
