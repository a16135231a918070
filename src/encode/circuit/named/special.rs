//! The few actions that are part of no gait, such as castling. Each has a gate that says whether it is legal.

use itertools::Itertools;

use super::super::composed::join;
use super::super::log::number;
use super::super::wiring::{Topic, Wiring};
use super::attacks::Survey;
use super::board::Frame;
use super::gaits::{is_special, maker, offset_of};
use super::royal::{Threats, may_leave};
use crate::game::program::{Action, Contents, Guard};
use crate::game::{Cell, Heading, Side, Square};
use crate::gates::{Expr, Graph};

pub(super) struct Special<'a> {
    pub action: &'a Action,
    pub code: i32,
    pub from: Cell,
    pub to: Cell,
    /// The cell of an enemy that it takes without landing there.
    pub passed: Option<Cell>,
    pub is_legal: Expr,
}

impl<'a> Frame<'a> {
    /// Those that can be made, not yet with their gates.
    pub fn specials(&self) -> impl Iterator<Item = Special<'a>> + '_ {
        let actions = self.game.program.actions.x.iter().filter(|action| is_special(action));
        let special = |action: &'a Action| {
            let (code, from, to) = (maker(&self.pieces, action)?, action.from?, action.to()?);
            let passed = action.victims().find(|&cell| cell != to);
            self.may_hold(from, code).then_some(Special { action, code, from, to, passed, is_legal: Expr::FALSE })
        };
        actions.filter_map(special).unique_by(|it| (it.code, it.from, it.to, &it.action.when))
    }

    /// 1 if a cell with this code holds one of `contents`.
    pub fn is_among(&self, code: Expr, contents: Contents) -> Expr {
        let is_listed = |code: &i32| match code {
            0 => contents.has(Square::Empty),
            _ => contents.has(Square::piece(if *code > 0 { Side::X } else { Side::O }, self.piece(*code).rank)),
        };
        let last = self.pieces.len() as i32;
        let runs = (-last..=last).filter(is_listed).map(|it| (it, it));
        let runs =
            runs.coalesce(|one, other| if one.1 + 1 == other.0 { Ok((one.0, other.1)) } else { Err((one, other)) });
        Expr::any(runs.map(|(low, high)| {
            let is_above = if high == last { Expr::FALSE } else { code.clone().reaches(high + 1) };
            (if low == -last { Expr::TRUE } else { code.clone().reaches(low) }) * is_above.not()
        }))
    }
}

impl Survey {
    pub fn holds(&self, frame: &Frame<'_>, cell: Cell, contents: Contents) -> Expr {
        let flags =
            [(Contents::EMPTY, &self.empty), (Contents::of(Side::X), &self.own), (Contents::of(Side::O), &self.foe)];
        let flag = flags.into_iter().find(|(flagged, _)| *flagged == contents);
        flag.map_or_else(|| frame.is_among(frame.code_at(cell), contents), |(_, flags)| flags[cell.index()].clone())
    }
}

/// 1 if a legal move makes use of the trail.
pub(super) fn uses_the_trail(specials: &[Special<'_>]) -> Expr {
    Expr::any(specials.iter().filter(|it| it.passed.is_some()).map(|it| it.is_legal.clone()))
}

pub(super) fn build<'a>(
    graph: &mut Graph<Wiring>,
    frame: &Frame<'a>,
    survey: &Survey,
    threats: &Threats,
) -> Vec<Special<'a>> {
    let build = |special: Special<'a>| {
        let Special { action, code, from, to, passed, .. } = special;
        let note = "--special is 1 while a move that depends on earlier ones is legal.";
        let mut wiring = frame.holding(Topic::Turns, from, code).note(note);
        let is_allowed = join(&action.when, &mut |part| match *part {
            Guard::HasRight(right) => frame.rights[right].get(),
            Guard::Attacks(_, cell) => survey.is_attacked(cell, 1),
            Guard::Trails(cell) => {
                wiring = wiring.clone().when_is(frame.trail, number(cell));
                Expr::TRUE
            }
            _ => unreachable!("no move of a named piece asks {part:?}"),
        });
        let needs =
            action.needs.facts().filter(|&(cell, _)| cell != from).map(|(cell, it)| survey.holds(frame, cell, it));
        let is_free = may_leave(threats.line[from.index()].clone(), offset_of(frame.game, action));
        let is_safe = match passed {
            _ if frame.piece(code).is_royal => threats.safe[to.index()].clone(),
            Some(victim) => {
                let is_answered = threats.is_answered_on(to).or(threats.is_answered_on(victim));
                is_free * is_answered * uncovers(frame, survey, [from, to], victim).not()
            }
            None => is_free * threats.open[to.index()].clone(),
        };
        let is_legal = graph.block(wiring, |gates| gates.copy("special#", Expr::all(needs) * is_allowed * is_safe));
        Special { is_legal, ..special }
    };
    frame.specials().map(build).collect()
}

/// 1 if the royal piece would be in check along a line through `victim`, once that and the piece that takes it are gone.
fn uncovers(frame: &Frame<'_>, survey: &Survey, [from, to]: [Cell; 2], victim: Cell) -> Expr {
    let terrain = &frame.game.terrain;
    let along = |heading: Heading| {
        let [ahead, behind] = [heading, heading.reversed()].map(|it| terrain.ray(victim, it).collect_vec());
        let last_gone = behind.first().copied().filter(|&cell| cell == from).unwrap_or(victim);
        let sees_royal = ahead.iter().filter(|&&cell| cell != from).rfold(Expr::FALSE, |beyond, &cell| {
            let is_royal = frame.royal_code().map_or(Expr::FALSE, |royal| frame.code_at(cell).reaches(royal));
            Expr::any([is_royal, survey.empty[cell.index()].clone() * beyond])
        });
        (sees_royal * survey.is_aimed_at(last_gone, heading.reversed()))
            .only_if(!ahead.contains(&to) && !behind.contains(&to))
    };
    Expr::any(Heading::ALL.map(along))
}
