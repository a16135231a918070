//! Where the piece that a person has lifted may go.

use itertools::Itertools;

use super::super::composed::action;
use super::super::log::number;
use super::super::wiring::{PLAY, Phase, Stage, Switch, Switched, Topic, When, Wiring};
use super::board::Frame;
use super::gaits::{Gait, Way};
use super::moves::Findings;
use super::royal::{may_leave, stays_between};
use crate::game::Cell;
use crate::gates::{Expr, Graph, Var};

/// The cells that a piece reaches. The inputs ask that of the lifted piece, and a `.choose` of the move's target.
pub(super) struct Reach {
    /// What the asker sets: the cell, the code and the `--line` of the piece.
    pub asked: [Var; 3],
    pub cells: Vec<Expr>,
    /// By cell: the code before the move, and its `--line`.
    pub codes: Vec<Expr>,
    pub ties: Vec<Expr>,
    /// 1 on the piece's own cell, and on an empty one.
    is_here: Vec<Expr>,
    empty: Vec<Expr>,
}

pub(super) struct Aim {
    /// The real cell of the lifted piece, or −1.
    pub held: Var,
    pub reach: Reach,
    /// Those that show its targets.
    pub switches: Vec<Switch>,
}

pub(super) fn build(graph: &mut Graph<Wiring>, frame: &Frame<'_>, (_, threats, specials): Findings<'_, '_>) -> Aim {
    let note = "The inputs inherit what they need: --tie is a cell's --line, and --way-in is its --entry plus twice its\n\
                --refuge.";
    let (ties, ways_in, offered) = graph.block(Wiring::new(Topic::Marks, PLAY).when(When::Real).note(note), |gates| {
        let ties = frame.each(|cell| gates.publish(frame.name("tie", cell), threats.line[cell.index()].clone()));
        let way_in = |cell: Cell| threats.open[cell.index()].clone() + threats.safe[cell.index()].clone() * 2;
        let ways_in = frame.each(|cell| gates.publish(frame.name("way-in", cell), way_in(cell)));
        (ties, ways_in, specials.iter().map(|it| gates.publish("offered#", it.is_legal.clone())).collect_vec())
    });
    // The roster's radios set it.
    let (held, reach) = (graph.input("held", -1, frame.area() - 1), reach(graph, frame, ties));
    let wiring = Wiring::new(Topic::Marks, &[Stage::Aim]).when_is(frame.log.state, Phase::Person.code());
    let note = "--aim is the --action that would take the lifted piece to a real cell, or 0.";
    let aims = graph.block(wiring.when_is(frame.choosing, 0).note(note), |gates| {
        let ([cell, code, tie], is_lifted) = (reach.asked, held.get().reaches(0));
        gates.set(cell, is_lifted * (frame.real(held.get().at_least(0), frame.facing.get()) + 1) - 1);
        for (var, values) in [(code, &reach.codes), (tie, &reach.ties)] {
            let own = frame.cells.iter().map(|it| reach.is_here[it.index()].clone() * values[it.index()].clone());
            gates.set(var, Expr::any(own));
        }
        let is_royal =
            gates.bind("lifted-is-royal", frame.royal_code().map_or(Expr::FALSE, |it| code.get().reaches(it)));
        let aims = frame.each(|to| {
            let way_in = ways_in[to.index()].clone();
            let is_open = is_royal.clone().choose(way_in.clone().reaches(2), way_in.remainder(2));
            let specials = specials.iter().zip(&offered).filter(|(it, _)| it.to == to).map(|(it, is_legal)| {
                let drawn_as = if it.passed.is_some() { action::TAKE } else { action::STEP };
                reach.is_here[it.from.index()].clone() * is_legal.clone() * drawn_as
            });
            let drawn_as = reach.empty[to.index()].clone().choose(action::STEP, action::TAKE);
            let usual = reach.cells[to.index()].clone() * is_open * drawn_as;
            gates.bind(frame.name("seen-aim", to), Expr::any([usual].into_iter().chain(specials)))
        });
        let is_upright = gates.bind("aim-is-upright", frame.facing.get().positive());
        let real = |&cell: &Cell| (cell, gates.copy(frame.name("aim", cell), frame.upright(&aims, cell, &is_upright)));
        frame.cells.iter().map(real).collect_vec()
    });
    let effects = [(action::STEP, Switched::Step), (action::TAKE, Switched::Capture)];
    let switches = aims.iter().flat_map(|(cell, aim)| effects.map(|(it, effect)| Switch::on(aim, [it], *cell, effect)));
    Aim { held, reach, switches: switches.flatten().collect() }
}

fn reach(graph: &mut Graph<Wiring>, frame: &Frame<'_>, ties: Vec<Expr>) -> Reach {
    let asked =
        [("asked-cell", -1), ("asked-code", 0), ("asked-tie", 0)].map(|(name, initial)| graph.local(name, initial));
    let ([cell, code, tie], codes) = (asked, frame.codes.iter().map(|&code| graph.previous(code)).collect_vec());
    let note = "--reach is 1 on each cell that the --asked piece reaches. A --may gate is 1 if it has some way to move,\n\
                and --sight follows the empty cells from it.";
    let wiring = Wiring::new(Topic::Marks, &[Stage::Aim, Stage::Choose]).when(When::Real).when_is(frame.choosing, 0);
    graph.block(wiring.note(note), |gates| {
        let is_here = frame.each(|it| gates.bind(frame.name("asked", it), cell.get().equals(number(it))));
        let empty = frame.each(|it| gates.bind(frame.name("bare", it), codes[it.index()].clone().equals(0)));
        let kind = |gait: &&Gait| (gait.walks, gait.takes, gait.way);
        let by_way = frame.gaits.iter().sorted_by_key(kind).chunk_by(kind);
        let ways = by_way.into_iter().map(|(kind, gaits)| {
            let has_it = Expr::any(gaits.map(|gait| code.get().equals(gait.code)));
            (kind, gates.bind("may#", has_it * may_leave(tie.get(), kind.2.offset())))
        });
        let ways = ways.collect_vec();
        let cells = frame.each(|to| {
            let by_each = ways.iter().map(|&((walks, takes, way), ref may)| {
                let is_reached = match way.reversed() {
                    Way::Slide(back) => {
                        frame.game.terrain.ray(to, back).collect_vec().into_iter().rfold(Expr::FALSE, |beyond, it| {
                            let sight = Expr::any([is_here[it.index()].clone(), empty[it.index()].clone() * beyond]);
                            gates.bind(frame.name(format_args!("sight-{}", back as usize), it), sight)
                        })
                    }
                    Way::Leap(back) => frame.beside(to, back).map_or(Expr::FALSE, |from| {
                        is_here[from.index()].clone() * stays_between(frame, &ties, from, way.offset())
                    }),
                };
                let is_empty = empty[to.index()].clone();
                may.clone()
                    * is_reached
                    * if walks && takes {
                        Expr::TRUE
                    } else if walks {
                        is_empty
                    } else {
                        is_empty.not()
                    }
            });
            let is_reached = Expr::any(by_each);
            gates.bind(frame.name("reach", to), is_reached)
        });
        Reach { asked, cells, codes, ties, is_here, empty }
    })
}
