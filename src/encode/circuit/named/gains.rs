//! What each piece would gain by arriving on each cell, and what it would gain by leaving its own.
//!
//! A gain is kept as a *key*: its score times the number of cells, plus the cell. So the greatest key names its target.

use itertools::Itertools;

use super::super::log::{NOISE, number};
use super::super::wiring::{PLAY, Topic, Wiring};
use super::attacks::{Survey, weight};
use super::board::Frame;
use super::royal::Threats;
use super::standing::Hunt;
use crate::game::program::Piece;
use crate::game::{Cell, Side};
use crate::gates::{Expr, Graph};

/// Every legal move scores at least this, and nothing else does, whatever is added for leaving a cell.
pub(super) const LEGAL: i32 = Piece::MOST_VALUE + 400;
/// The score of a move that changes nothing.
pub(super) const EVEN: i32 = LEGAL + Piece::MOST_VALUE + 700;
/// A check is worth this much, and so much more for each flight fewer than three.
const CHECK: i32 = 15;
const A_FLIGHT: i32 = 35;
const FEW_FLIGHTS: i32 = 3;
/// In 128ths of [`NOISE`], how much chance counts for `easy`, `medium` and `hard`.
const SPREADS: [i32; 3] = [64, 7, 1];

pub(super) struct Gains {
    /// By code from 1, and then by cell. 0 where the piece may not end its move.
    keys: Vec<Vec<Expr>>,
    /// By cell: what its piece stands to lose there, and what to add to the key of any move that leaves it.
    pub peril: Vec<Expr>,
    pub leaving: Vec<Expr>,
}

impl Gains {
    pub fn key(&self, code: i32, cell: Cell) -> Expr {
        self.keys[code as usize - 1][cell.index()].clone()
    }
}

pub(super) fn build(
    graph: &mut Graph<Wiring>,
    frame: &Frame<'_>,
    survey: &Survey,
    threats: &Threats,
    hunt: &Hunt,
) -> Gains {
    let (log, skill) = (frame.log, &frame.log.skill);
    let note = "A --key is the score of bringing a piece to a cell, times the cells, plus that cell: what it takes, less\n\
                what it risks, plus what it is worth there. It is 0 where the piece may not go.";
    graph.block(Wiring::new(Topic::Replies, PLAY).note(note), |gates| {
        let [easy, medium, hard] = SPREADS;
        let spread = skill.judgement.clone() * (hard - medium) + skill.tactics.clone() * (medium - easy) + easy;
        let spread = gates.bind("spread", spread.at_least(0));
        let few = (Expr::from(FEW_FLIGHTS) - threats.flights).at_least(0);
        let check = gates.bind("check-worth", (few * A_FLIGHT + CHECK) * skill.tactics.clone());
        let lure = frame.each(|cell| {
            let luck = (log.noise(cell.index(), NOISE) * spread.clone()).quotient(128);
            gates.bind(frame.name("lure", cell), luck + survey.value[cell.index()])
        });
        // Each weight stands for the cheapest piece that has it.
        let bands = frame.pieces.iter().filter(|it| !it.is_royal).map(|it| (weight(it), it.value)).unique_by(|it| it.0);
        let bands = bands.chain([(0, Piece::MOST_VALUE)]).collect_vec();
        let cheapest = frame.each(|cell| {
            let steps =
                bands.iter().tuple_windows().map(|(own, dearer)| survey.is_attacked(cell, own.0) * (own.1 - dearer.1));
            gates.bind(frame.name("cheapest", cell), Expr::sum(steps) + Piece::MOST_VALUE)
        });
        let calm = frame.each(|cell| {
            let is_feared = survey.is_attacked(cell, 1) * skill.tactics.clone();
            gates.bind(frame.name("calm", cell), is_feared.not() * Piece::MOST_VALUE)
        });
        // A piece that is taken is paid for with the attacker, if another piece guards it.
        let loss = |value: Expr, cell: Cell, own_weight: Expr| {
            let is_guarded = (survey.support[cell.index()].clone() - own_weight).positive();
            (value - calm[cell.index()].clone().at_least(cheapest[cell.index()].clone() * is_guarded)).at_least(0)
        };
        let peril = frame.each(|cell| {
            let loss = loss(survey.value[cell.index()].get(), cell, 0.into());
            gates.bind(frame.name("peril", cell), survey.own[cell.index()].clone() * loss)
        });
        let leaving = frame.each(|it| {
            let gain = peril[it.index()].clone() + survey.value[it.index()] - survey.worth[it.index()];
            gates.bind(frame.name("leaving", it), gain * survey.own[it.index()].clone() * frame.area())
        });
        let mut key = |code: i32, cell: Cell| {
            let (piece, at) = (frame.piece(code), cell.index());
            let promotion = frame.best_promotion(code).filter(|_| frame.game.terrain.rows_to_go(Side::X, cell) == 0);
            let arriving = promotion.unwrap_or(code);
            let merit = lure[at].clone() + frame.placement(arriving, cell, &survey.stage);
            let (is_open, merit) = if piece.is_royal {
                (threats.safe[at].clone(), merit + hunt.nearing[at].clone())
            } else {
                // A piece attacks its own target, unless it can only walk there.
                let only_walks = frame.gaits.iter().any(|gait| gait.code == code && !gait.takes);
                let own_weight = if only_walks { survey.foe[at].clone() } else { Expr::TRUE } * weight(piece);
                let value = frame.piece(arriving).value;
                let fencing = hunt.fencing[at].clone().only_if(frame.fences(code));
                let checks = threats.would_check(arriving, cell) * check.clone();
                (
                    threats.open[at].clone(),
                    merit + fencing + checks + (value - piece.value) - loss(value.into(), cell, own_weight),
                )
            };
            gates.bind(
                frame.name(format_args!("key-{}", piece.letter()), cell),
                is_open * (merit * frame.area() + (EVEN * frame.area() + number(cell))),
            )
        };
        let keys = frame.own_codes().map(|code| frame.each(|cell| key(code, cell))).collect();
        Gains { keys, peril, leaving }
    })
}
