//! The verdict after each ply.

use itertools::Itertools;

use super::super::log::{Log, sign};
use super::super::puzzle;
use super::super::wiring::{PLAY, Phase, Stage, Switch, Switched, Topic, Wiring};
use super::connect::{self, Groups};
use super::turn::Offer;
use super::{Wires, guards, repetition};
use crate::game::program::{Contents, Ending, Guard};
use crate::game::{Award, Cell, Side};
use crate::gates::{Expr, Gates, Graph};

/// More than any verdict. A key is an ending's priority times this, plus its verdict.
const VERDICTS: i32 = Phase::Waiting as i32;

pub(super) struct Verdicts {
    /// Present where a chain can be followed by its groups of pieces.
    pub groups: Option<Groups>,
    /// The switches that light the pieces that ended the game.
    pub lights: Vec<Switch>,
}

pub(super) fn build(graph: &mut Graph<Wiring>, wires: &Wires<'_>, offer: &Offer) -> Verdicts {
    let (log, endings) = (wires.log, &wires.game.program.endings);
    let (groups, stood) = (Groups::follow(graph, wires), repetition::count(graph, wires));
    let decisive = graph.state("end", 0);
    let lit = wires.game.grid().cells().map(|cell| graph.state(wires.name("lit", cell), 0)).collect_vec();
    let holding = (1..=endings.len()).map(|number| graph.local(format!("holds-{number}"), 0)).collect_vec();
    for mover in Side::BOTH {
        let note = "--holds is 1 when an end of the rules holds after this side's move.";
        graph.block(wires.after(Topic::Verdicts, mover).note(note), |gates| {
            for (ending, &holds) in endings.iter().zip(&holding) {
                let value = guards::join(&ending.holds[mover], &mut |part| match part {
                    Guard::Connected(side, edges) => connect::holds(gates, wires, groups.as_ref(), *side, edges),
                    Guard::CanMove(side) => offer.can_move[*side].clone(),
                    Guard::Repeated(times) => stood.clone().reaches((*times).into()),
                    _ => guards::holds(gates, wires, &wires.pieces, part),
                });
                gates.set(holds, value);
            }
        });
        for (ending, number) in endings.iter().zip(1..).filter(|(ending, _)| ending.is_made) {
            let wiring = Wiring::new(Topic::Verdicts, &[Stage::View]).when_is(decisive, number);
            let wiring =
                wiring.when_is(wires.roles.mover, sign(mover)).note("--lit is 1 for the pieces that ended the game.");
            graph.block(wiring, |gates| {
                let cells = lit.iter().zip(makers(gates, wires, groups.as_ref(), ending, mover));
                cells.filter(|(_, value)| !value.is_false()).for_each(|(&var, value)| gates.set(var, value));
            });
        }
    }
    let called = call(graph, wires, offer);
    let note = "The first end that holds decides, and after them all the move limit. --end is its number, or 0.";
    graph.block(Wiring::new(Topic::Verdicts, PLAY).note(note), |gates| {
        let key = |place: usize, verdict: Expr| verdict + (endings.len() + 1 - place) as i32 * VERDICTS;
        let keys = endings.iter().zip(holding).enumerate();
        let keys =
            keys.map(|(place, (ending, holds))| holds.get() * key(place, verdict(wires, ending.award, ending.is_made)));
        let by_rule = Expr::any(keys) * offer.again.clone().not();
        let first = gates.bind("first-end", Expr::any([by_rule, called.0 * key(endings.len(), called.1)]));
        let number = Expr::from(endings.len() as i32 + 2) - first.clone().quotient(VERDICTS);
        gates.set(decisive, first.clone().positive() * number);
        gates.set(log.state, log.state_after(first.remainder(VERDICTS)));
    });
    graph.expose(decisive);
    let lights = wires.cells_in_play().filter(|_| endings.iter().any(|ending| ending.is_made));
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
        let own =
            patterns.iter().zip(&made).filter(|(pattern, _)| pattern.cells_of(Contents::of(mover)).contains(&cell));
        Expr::any(own.map(|(_, made)| made.clone()))
    };
    wires.game.grid().cells().map(through).collect()
}

/// 1 once the page ends a game that the rules have not, and the value of `--state` when it does.
fn call(graph: &mut Graph<Wiring>, wires: &Wires<'_>, offer: &Offer) -> (Expr, Expr) {
    let log = wires.log;
    let Some(puzzle) = log.play.puzzle else {
        let by_rule = verdict(wires, wires.game.program.at_the_limit(), false);
        return (log.is_at_limit(), if log.limit.is_a_rule { by_rule } else { Phase::Unfinished.code().into() });
    };
    let ends_a_turn = Log::is(log.side, Side::X).choose(offer.again.clone().not(), offer.passed.clone());
    let reprieve = Log::is(log.next, Side::O).only_if(puzzle.awaits_reply);
    ((puzzle::moves_left(graph, puzzle, ends_a_turn) + reprieve).positive().not(), Phase::Draw.code().into())
}

/// The value of `--state` when `award` goes to the mover, or else to the other side.
fn verdict(wires: &Wires<'_>, award: Award, is_the_movers: bool) -> Expr {
    let by_pieces = |lead: Expr| lead.clone().positive() + (-lead).positive() * 2 + Phase::Draw.code();
    let lead = wires.lead() * wires.roles.rules.clone();
    match award {
        Award::Win => wires.log.verdict_for_mover(is_the_movers),
        Award::Lose => wires.log.verdict_for_mover(!is_the_movers),
        Award::Draw => Phase::Draw.code().into(),
        Award::Most => by_pieces(lead),
        Award::Fewest => by_pieces(-lead),
    }
}
