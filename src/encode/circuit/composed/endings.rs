//! The verdict after each ply.

use itertools::Itertools;

use super::super::book::Digit;
use super::super::log::{Log, sign};
use super::super::repetition;
use super::super::verdict::{Progress, Verdict};
use super::super::wiring::{Stage, Switch, Switched, Topic, Wiring};
use super::connect::{self, Groups};
use super::turn::Offer;
use super::{Wires, guards, pieces};
use crate::game::program::{Contents, Ending, Guard};
use crate::game::{Cell, Side};
use crate::gates::{Expr, Gates, Graph};

pub(super) struct Verdicts {
    /// Present where a chain can be followed by its groups of pieces.
    pub groups: Option<Groups>,
    /// The switches that light the pieces that ended the game.
    pub lights: Vec<Switch>,
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, offer: &Offer) -> Verdicts {
    let (log, endings) = (wires.log, &wires.game.program.endings);
    let groups = Groups::follow(graph, wires);
    let stood = repetition::count(graph, log, wires.game, &wires.counters, &digits(wires));
    let verdict = Verdict::new(graph, endings);
    let lit = wires.game.grid().cells().map(|cell| graph.state(wires.name("lit", cell), 0)).collect_vec();
    for mover in Side::BOTH {
        let note = "--holds is 1 when an end of the rules holds after this side's move.";
        graph.block(wires.after(Topic::Verdicts, mover).note(note), |gates| {
            for (ending, &holds) in endings.iter().zip(&verdict.holding) {
                let value = guards::join(&ending.holds[mover], &mut |part| match part {
                    Guard::Connected(side, edges) => connect::holds(gates, wires, groups.as_ref(), *side, edges),
                    Guard::CanMove(side) => offer.can_move[*side].clone(),
                    Guard::Repeated(times) => stood.clone().reaches((*times).into()),
                    _ => guards::holds(gates, wires, &wires.pieces, part),
                });
                gates.set(holds, value);
            }
        });
        for (ending, number) in endings.iter().zip(1..).filter(|(ending, _)| ending.is_shown()) {
            let wiring = Wiring::new(Topic::Verdicts, &[Stage::View]).when_is(verdict.decisive, number);
            let wiring =
                wiring.when_is(wires.roles.mover, sign(mover)).note("--lit is 1 for the pieces that ended the game.");
            graph.block(wiring, |gates| {
                let cells = lit.iter().zip(makers(gates, wires, groups.as_ref(), ending, mover));
                cells.filter(|(_, value)| !value.is_false()).for_each(|(&var, value)| gates.set(var, value));
            });
        }
    }
    let lead = wires.lead_by_tally() * wires.roles.rules.clone();
    verdict.decide(
        graph,
        log,
        wires.game,
        Progress { again: offer.again.clone(), stays: offer.stays.clone(), passed: offer.passed.clone(), lead },
    );
    let lights = wires.cells_in_play().filter(|_| endings.iter().any(Ending::is_shown));
    let lights = lights.filter_map(|cell| Switch::on(&lit[cell.index()].get(), [1], cell, Switched::Lit)).collect();
    Verdicts { groups, lights }
}

/// For each cell, 1 if its piece is one of those with which `mover` has made `ending`.
fn makers(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    groups: Option<&Groups>,
    ending: &Ending,
    mover: Side,
) -> Vec<Expr> {
    if let Guard::Connected(side, edges) = &ending.holds[mover] {
        return connect::lit(gates, wires, groups, *side, edges);
    }
    let patterns = ending.holds[mover].patterns();
    let made = patterns.iter().map(|pattern| gates.bind("made#", wires.pieces.show(pattern))).collect_vec();
    let through = |cell: Cell| {
        let own = patterns.iter().zip(&made).filter(|(pattern, _)| pattern.cells_of(!Contents::EMPTY).contains(&cell));
        Expr::any(own.map(|(_, made)| made.clone()))
    };
    wires.game.grid().cells().map(through).collect()
}

/// All that tells one position from another.
fn digits(wires: &Wires<'_>) -> Vec<Digit> {
    let (game, largest) = (wires.game, pieces::largest(wires.game));
    let cells = wires
        .cells_in_play()
        .map(|cell| Digit { value: wires.pieces.codes[cell.index()].get() + largest, radix: 2 * largest + 1 });
    let hands = game.program.counters.iter().positions(|counter| !counter.is_a_clock());
    let hands = hands.map(|hand| Digit {
        value: wires.counters[hand].get(),
        radix: i32::from(game.program.counters[hand].most) + 1,
    });
    let turn = Digit { value: Log::is(wires.log.next, Side::X), radix: 2 };
    [turn]
        .into_iter()
        .chain(cells)
        .chain(hands)
        .chain(wires.memory(None).into_iter().filter(|it| it.radix > 1))
        .collect()
}
