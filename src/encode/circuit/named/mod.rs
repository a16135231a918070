//! The circuit of a game whose pieces have names.
//!
//! Such a game has thousands of actions, so gates follow the pieces instead: a style query for each piece on each cell
//! runs only the moves that it has there. A `.choose` makes the move ([`choice`], [`writes`]) and turns the board, so
//! that the side to move is always `x`. Its `.play` then finds the [`attacks`], the [`royal`] piece's pins and checks,
//! and the [`moves`] with their scores. A score above 0 is also what makes a move legal.

mod aim;
mod attacks;
mod board;
mod choice;
mod endings;
mod gains;
mod gaits;
mod moves;
mod notation;
mod recall;
mod royal;
mod special;
mod standing;
mod writes;

use itertools::Itertools;

pub(super) use board::Readout;
pub use notation::{BY_FILE, BY_RANK};

use super::explain::{PanelLayer, Probe, Rung};
use super::log::{Log, sign};
use super::tree::{Judgement, Offers};
use super::wiring::{PLAY, Switch, Switched, Topic, When, Wiring};
use super::{Grouping, Parts};
use crate::game::{BySide, Cell, Game, Move, Position};
use crate::gates::{Expr, Graph};
use crate::opponent::ahead::Aspect;
use crate::opponent::policy::Policy;
use crate::opponent::tier::Tiers;
use board::Frame;

/// `start` is the game's start, with whatever a picture cannot show.
pub(super) fn build(graph: &mut Graph<Wiring>, log: &Log, game: &Game, start: &Position, policy: &Policy) -> Parts {
    let frame = Frame::new(graph, log, game, &start.in_roles());
    let survey = attacks::build(graph, &frame);
    let threats = royal::build(graph, &frame, &survey);
    let specials = special::build(graph, &frame, &survey, &threats);
    let tally = writes::count(graph, &frame, &survey, start);
    let hunt = standing::hunt(graph, &frame, &survey, &tally);
    let gains = gains::build(graph, &frame, &survey, &threats, &hunt);
    let offers = Offers::inherited(graph, log);
    let slots = moves::build(graph, &frame, (&survey, &threats, &specials), &gains, &offers);
    let (stood, lights) = endings::build(graph, &frame, (&survey, &threats, &specials), &tally, slots.can_move.clone());
    let movable = slots.movable(graph, &frame);
    let aim = aim::build(graph, &frame, (&survey, &threats, &specials));
    let recalled = recall::build(graph, &frame, &specials, &tally, start, policy);
    let chosen = choice::build(graph, &frame, aim.held, &offers, &recalled.reply);
    let following = writes::build(graph, &frame, &chosen);
    recalled.follow(graph, &frame, &chosen);
    notation::build(graph, &frame, &aim.reach, &chosen);
    if let Some(tree) = &log.tree {
        let scores = offers.groups.iter().map(|offer| offer.score.get()).collect_vec();
        let wiring =
            frame.above_leaves(log.computer()).note("The --place of each offer among the others, from 0 for the best.");
        graph.block(wiring, |gates| offers.rank(gates, &scores, &Tiers::FEATURES));
        let (value, is_urgent) = standing::build(graph, &frame, (&survey, &threats), (&gains, &slots), &hunt, stood);
        let aspects = vec![(Aspect::Pieces, value)];
        tree.build(graph, log, &offers, Judgement { tiers: Tiers::FEATURES, sharpness: 1, is_urgent, aspects });
    }
    let liftable =
        game.grid().cells().filter_map(|cell| Switch::on(&movable[cell.index()], [1], cell, Switched::Liftable));
    graph.block(Wiring::new(Topic::Marks, PLAY).when(When::Real).note("For the look."), |gates| {
        let royal = frame.real(frame.royals.x.get().at_least(0), frame.facing.get());
        let checked = gates.publish("checked", (royal + 1) * threats.checks.clone().positive() - 1);
        let again = gates.publish("again", frame.choosing.get().positive());
        gates.graph.expose(checked + again + frame.choosing + frame.chose + frame.carried + frame.arriving);
    });
    let to_each = |to: Cell| (Move::place(to), frame.best_offer_to(&offers, to));
    let scores = frame.cells.iter().copied().map(to_each).collect_vec();
    Parts {
        inputs: frame.cells.clone(),
        switches: liftable.chain(aim.switches).chain(lights).collect(),
        codes: BySide::from_fn(sign),
        from: Some(frame.from),
        grouping: Grouping::Targets,
        soonest: BySide::default(),
        scores: BySide::from_fn(|_| scores.clone()),
        considered: BySide::default(),
        probe: probe(&frame, &recalled.reply),
        recalled: recalled.reply,
        sight: None,
        aspects: Vec::new(),
        cells: frame.codes.clone(),
        named: Some(Readout::new(&frame, &offers, aim.held, following)),
    }
}

fn probe(frame: &Frame<'_>, recalled: &Expr) -> Probe {
    let mut ladder = vec![Rung::when(PanelLayer::Book, recalled.clone().positive())];
    ladder.extend(Rung::of_a_tree(frame.log));
    ladder.extend([
        Rung::when(PanelLayer::Score, frame.log.skill.tactics.clone()),
        Rung::when(PanelLayer::Chance, 1.into()),
    ]);
    // The panel reads the board that the move has left, on which the mover's pieces count below 0.
    let owner = |cell: Cell| {
        let code = frame.facing.get().positive().choose(frame.code_at(cell), frame.code_at(frame.mirror(cell)));
        -code.at_least(-1).at_most(1) * frame.log.side
    };
    Probe { ladder, owners: frame.game.grid().cells().map(owner).collect(), ..Probe::default() }
}
