//! Makes the move on a `.choose`, and turns the board for the other side. Its `.play` can then ask style queries of
//! the new board, and counts what is counted from ply to ply.

use itertools::Itertools;

use super::super::composed::action;
use super::super::log::{mirrored, number};
use super::super::roster::Following;
use super::super::wiring::{CHOOSE, PLAY, Topic, Wiring};
use super::attacks::Survey;
use super::board::{Frame, twin};
use super::choice::Chosen;
use crate::game::{Cell, Position, Side, Square, Symmetry};
use crate::gates::{Expr, Gates, Graph, Var};

pub(super) struct Tally {
    pub counters: Vec<Var>,
    /// How many more pieces the side to move has.
    pub lead: Expr,
    /// On a `.choose`, 1 if its side has nothing but its royal piece.
    pub is_alone: Var,
}

pub(super) fn count(graph: &mut Graph<Wiring>, frame: &Frame<'_>, survey: &Survey, start: &Position) -> Tally {
    let (log, program) = (frame.log, &frame.game.program);
    let counters = program.counters.iter().zip(start.counters).map(|(it, value)| graph.state(&it.name, value.into()));
    let counters = counters.collect_vec();
    let (pieces, drawn_as) = (graph.state("pieces", start.board.marks() as i32), graph.state("action", action::STEP));
    let note = "Who moves next, the pieces on the board, and what else is counted from ply to ply.";
    let (own, lead) = graph.block(Wiring::new(Topic::Turns, PLAY).note(note), |gates| {
        let total = |flags: &[Expr]| Expr::sum(flags.iter().cloned());
        let (own, foe) =
            (gates.publish("own-pieces", total(&survey.own)), gates.bind("foe-pieces", total(&survey.foe)));
        gates.set(pieces, own.clone() + foe.clone());
        let took = (gates.graph.previous(pieces) - pieces).positive();
        // To choose a promotion is no move of its own.
        let is_a_move = gates.bind("is-whole-move", log.at.get().reaches(0) * frame.chose.get().not());
        let earlier = gates.graph.previous(drawn_as);
        let drawn = frame.chose.get().choose(earlier, took.clone().choose(action::TAKE, action::STEP));
        gates.set(drawn_as, drawn.at_least(action::STEP).at_most(action::TAKE));
        for (counter, &var) in program.counters.iter().zip(&counters) {
            let by_piece = frame.is_among(frame.carried.get(), counter.restarted_by);
            let restarts = took.clone().only_if(counter.restarts_on_capture).or(by_piece);
            let counted = gates.graph.previous(var) + is_a_move.clone() * i32::from(counter.step.x);
            gates.set(var, counted.at_least(0).at_most(i32::from(counter.most)) * restarts.not());
            gates.graph.expose(var);
        }
        gates.set(log.next, log.side.get() * (frame.choosing.get().positive() * 2 - 1));
        if log.played != log.count {
            let ends_a_move = log.at.get().reaches(0) * frame.choosing.get().positive().not();
            let played = gates.graph.previous(log.played) + ends_a_move;
            gates.set(log.played, played.at_most(i32::from(log.limit.plies)));
        }
        gates.graph.expose(drawn_as.get() + log.played);
        (own.clone(), own - foe)
    });
    let is_alone = graph.state("is-alone", 0);
    let wiring = Wiring::new(Topic::Replies, CHOOSE).note("--is-alone is 1 if this side has only its royal piece.");
    graph.assign(wiring, [(is_alone, own.reaches(2).not().only_if(frame.royal_code().is_some()))]);
    Tally { counters, lead, is_alone }
}

/// A cell that is known only on the page, as a flag for each row and each column.
struct Spot {
    cell: Expr,
    rows: Vec<Expr>,
    columns: Vec<Expr>,
}

impl Spot {
    fn new(gates: &mut Gates<'_, Wiring>, frame: &Frame<'_>, stem: &str, cell: Expr) -> Self {
        let (grid, cell) = (frame.game.grid(), gates.bind(format_args!("{stem}-cell"), cell));
        let mut flags = |part: &str, value: Expr, count: i32| {
            let value = gates.bind(format_args!("{stem}-{part}"), value);
            (0..count).map(|it| gates.bind(format_args!("{stem}-on-{part}-{it}"), value.clone().equals(it))).collect()
        };
        let rows = flags("row", cell.clone().quotient(grid.columns), grid.rows);
        Self { columns: flags("column", cell.clone().remainder(grid.columns), grid.columns), rows, cell }
    }

    fn is(&self, frame: &Frame<'_>, cell: Cell) -> Expr {
        let grid = frame.game.grid();
        self.rows[grid.row(cell) as usize].clone() * self.columns[grid.column(cell) as usize].clone()
    }
}

pub(super) fn build(graph: &mut Graph<Wiring>, frame: &Frame<'_>, chosen: &Chosen) -> Following {
    let (game, log, grid, last) = (frame.game, frame.log, frame.game.grid(), frame.pieces.len() as i32);
    let before = frame.codes.iter().map(|&code| graph.previous(code)).collect_vec();
    let facing = graph.previous(frame.facing);
    let [lifted, over, partner_from, partner_to] =
        ["left-cell", "over", "partner-from", "partner-to"].map(|it| graph.state(it, -1));
    let turned =
        |cell: Expr| mirrored(grid, Symmetry::UPSIDE_DOWN, &cell.at_least(0)).at_least(0).at_most(frame.area() - 1);
    let wiring = Wiring::new(Topic::Marks, CHOOSE).when_is(frame.makes, 1);
    let note =
        "The move is made, and the board turned upside down with its sides exchanged. --at and --from are real cells.";
    graph.block(wiring.clone().when_is(frame.choosing, 0).note(note), |gates| {
        let (packed, area) = (chosen.packed.get(), frame.area());
        let from = Spot::new(gates, frame, "leaves", packed.clone().quotient(area).remainder(area));
        let to = Spot::new(gates, frame, "lands", packed.clone().remainder(area));
        gates.set(
            frame.carried,
            Expr::any(frame.cells.iter().map(|&it| from.is(frame, it) * before[it.index()].clone())).at_least(0),
        );
        let is_carried = |code: i32| frame.carried.get().equals(code);
        let best = Expr::any(frame.own_codes().filter_map(|code| Some(is_carried(code) * frame.best_promotion(code)?)));
        let best = gates.bind("best-promotion", best * to.rows[0].clone());
        let waits = best.clone().positive() * chosen.is_by_hand;
        gates.set(frame.choosing, waits.clone() * frame.carried);
        let booked = packed.quotient(area * area).at_most(last);
        let promotion = gates.bind("promoted", booked.clone().positive().choose(booked, best) * waits.not());
        gates.set(
            frame.arriving,
            promotion.clone().positive().choose(promotion, frame.carried).at_least(0).at_most(last),
        );

        let made = frame.specials().map(|it| {
            let picks = from.is(frame, it.from) * to.is(frame, it.to) * is_carried(it.code);
            // The same piece may have another way there, which takes or which passes nothing.
            let needs = it.action.needs.facts().filter(|&(cell, _)| cell != it.from);
            let is_open =
                Expr::all(needs.map(|(cell, contents)| frame.is_among(before[cell.index()].clone(), contents)));
            let is_due =
                if it.passed.is_some() { gates.graph.previous(frame.trail).equals(number(it.to)) } else { Expr::TRUE };
            (it.action, it.passed, gates.bind("made-special#", picks * is_open * is_due))
        });
        let made = made.collect_vec();
        for &cell in &frame.cells {
            let effects = made
                .iter()
                .flat_map(|(action, _, flag)| action.effects().filter(|it| it.0 == cell).map(move |it| (flag, it.1)));
            let effects = effects
                .map(|(flag, term)| (flag.clone(), frame.code(term.value(Square::Empty, Square::Empty))))
                .collect_vec();
            let changes =
                from.is(frame, cell) + to.is(frame, cell) + Expr::sum(effects.iter().map(|(flag, _)| flag.clone()));
            let comes =
                to.is(frame, cell) * frame.arriving + Expr::sum(effects.into_iter().map(|(flag, code)| flag * code));
            let code = before[cell.index()].clone() * (changes - 1) - comes;
            gates.set(frame.codes[frame.mirror(cell).index()], code.at_least(-last).at_most(last));
        }
        // One more than a cell of the special move that was made, or 0.
        let noted = |cell: &dyn Fn(usize) -> Option<Cell>| {
            Expr::any(made.iter().enumerate().filter_map(|(place, it)| Some(it.2.clone() * (number(cell(place)?) + 1))))
        };
        gates.set(frame.trail, noted(&|place| Some(frame.mirror(made[place].0.trail?))) - 1);
        let partner = |end: usize| noted(&|place| Some(made[place].0.partner()?[end]));
        for (var, cell) in [(over, noted(&|place| made[place].1)), (partner_from, partner(0)), (partner_to, partner(1))]
        {
            let cell = gates.bind("noted#", cell);
            gates.set(var, cell.clone().positive() * (frame.real((cell - 1).at_least(0), facing.clone()) + 1) - 1);
        }
        for (number, right) in game.program.rights.iter().enumerate() {
            let touches =
                Expr::any(right.cells().into_iter().flat_map(|cell| [from.is(frame, cell), to.is(frame, cell)]));
            let held = gates.graph.previous(frame.rights[number]);
            gates.set(frame.rights[twin(game, number)], held * touches.not());
        }
        if let Some(royal) = frame.royal_code() {
            let [own, other] = Side::BOTH.map(|side| gates.graph.previous(frame.royals[side]));
            let moved = gates.bind("royal-after", frame.carried.get().reaches(royal).choose(to.cell.clone(), own));
            gates.set(frame.royals.x, turned(other));
            gates.set(frame.royals.o, turned(moved));
        }
        gates.set(frame.facing, -facing.clone());
        gates.set(log.at, frame.real(to.cell, facing.clone()));
        gates.set(frame.from, frame.real(from.cell, facing.clone()));
        gates.set(lifted, frame.from);
        gates.set(frame.chose, 0);
        let row = gates.publish("from-row", frame.from.get().quotient(grid.columns));
        let column = gates.publish("from-column", frame.from.get().remainder(grid.columns));
        gates.graph.expose(row + column);
    });

    let promoters = frame.own_codes().filter(|&code| frame.best_promotion(code).is_some());
    let note = "A promotion is chosen. The board has been turned already, so the piece stands on the bottom row.";
    if promoters.clone().next().is_some() {
        graph.block(wiring.when_in(frame.choosing, promoters).note(note), |gates| {
            for cell in game.terrain.far_row(Side::O).into_iter().filter(|cell| frame.cells.contains(cell)) {
                let is_here = log.column.get().equals(grid.column(cell));
                let code = is_here.choose(-chosen.promotion.get(), before[cell.index()].clone());
                gates.set(frame.codes[cell.index()], code.at_least(-last).at_most(last));
            }
            let done = [
                (frame.arriving, chosen.promotion.get()),
                (lifted, log.at.get()),
                (frame.choosing, 0.into()),
                (frame.chose, 1.into()),
            ];
            done.into_iter().for_each(|(var, value)| gates.set(var, value));
        });
    }
    let partner = (!game.program.rights.is_empty()).then_some([partner_from, partner_to]);
    Following { lifted, arriving: frame.arriving, partner }
}
