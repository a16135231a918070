//! The language of rules. Each primitive is one file under [`moves`] or [`ends`], with its keys, its lowering to a
//! [`Program`], its refusals and its sentences. Nothing below this module knows a primitive's name.

mod crown;
mod directions;
mod ends;
mod moves;
mod onto;
mod pieces;
mod primitive;

use std::any::Any;
use std::sync::Arc;

use itertools::Itertools;

pub use directions::Course;
pub use ends::{ENDS, End, EndPrimitive};
pub use moves::{Figure, MOVES, MoveEntry, MovePrimitive};
pub use primitive::{Kind, Misfit, Phrases, SHAPE, SIZE, Suits, WRAP};

use crate::game::program::{Action, Contents, Ending, Piece, Program};
use crate::game::{Award, Board, BySide, Game, Line, LineGame, Side, Terrain, Topology};

/// What a game file says of the rules.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Empty unless the pieces have names. A value of 0 is left to be worked out.
    pub pieces: Vec<Piece>,
    pub moves: Vec<MoveEntry>,
    /// Tested after each turn, in order. A side that is stuck when none holds has drawn.
    pub ends: Vec<End>,
    /// A side without a move passes, and "stuck" means that neither can move.
    pub pass: bool,
    /// A man that ends a move on the far row becomes a king, which ends the turn.
    pub crown: bool,
}

/// What a primitive is lowered onto.
pub struct Ground<'a> {
    pub rules: &'a Rules,
    pub start: &'a Board,
    pub terrain: Terrain,
    /// The lines of all the ends.
    lines: Vec<Line>,
}

impl Rules {
    /// The ends, followed by the draw that being stuck is when they do not mention it. They match a program's endings.
    pub fn all_ends(&self) -> Vec<End> {
        let is_silent = !self.ends.iter().any(|end| end.when.is::<ends::Stuck>());
        let stalemate = is_silent.then(|| End { when: Arc::new(ends::Stuck {}), result: Award::Draw });
        self.ends.iter().cloned().chain(stalemate).collect()
    }

    fn each<P: MovePrimitive>(&self) -> impl Iterator<Item = &P> {
        self.moves.iter().filter_map(|entry| (&*entry.action as &dyn Any).downcast_ref())
    }

    /// The named piece that makes move number `number`.
    pub fn maker(&self, number: usize) -> Option<&Piece> {
        self.pieces.iter().find(|piece| Some(piece.rank) == self.moves[number].by)
    }

    fn named(&self, name: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.name == name)
    }

    /// Both sides' pieces of these names.
    fn contents<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> Contents {
        let pieces = names.into_iter().filter_map(|name| self.named(name));
        pieces.fold(Contents::NONE, |all, piece| all | Contents::ranked(piece.rank))
    }

    /// A refusal of the first of `names` that no piece has.
    pub fn unknown<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> Option<Misfit> {
        let name = names.into_iter().find(|name| self.named(name).is_none())?;
        let help = match self.pieces.iter().map(|piece| &piece.name).join(", ") {
            known if known.is_empty() => "remove it, or name the pieces under `rules.pieces`".into(),
            known => format!("use one of: {known}"),
        };
        Some(Misfit::new(&["rules.pieces"], format!("there is no piece called `{name:.40}`"), help))
    }

    /// What a description calls its moves, in the order of the language.
    pub fn nouns(&self) -> Vec<&'static str> {
        let entries = MOVES.iter().flat_map(|kind| self.moves.iter().filter(|entry| entry.action.name() == kind.name));
        entries.filter_map(|entry| entry.action.noun()).dedup().collect()
    }

    pub fn on<'a>(&'a self, start: &'a Board, topology: Topology) -> Ground<'a> {
        let mut ground = Ground { rules: self, start, terrain: Terrain::new(start, topology), lines: Vec::new() };
        ground.lines = self.ends.iter().flat_map(|end| end.when.lines(&ground)).collect();
        ground
    }

    /// The rules as a weights file names them. Users' files hold these words, so those of a released rule never change.
    pub fn signature(&self) -> String {
        let flags = [(self.pass, "pass"), (self.crown, "crown")].into_iter().filter(|it| it.0).map(|it| it.1.into());
        self.moves
            .iter()
            .map(MoveEntry::signature)
            .chain(self.all_ends().iter().filter_map(End::signature))
            .chain(flags)
            .join(", ")
    }
}

impl Ground<'_> {
    /// No primitive may have a [`Misfit`] here.
    pub fn lower(self) -> Game {
        let rules = self.rules;
        let mut program = Program { passes: rules.pass, signature: rules.signature(), ..Program::default() };
        program.actions =
            BySide::from_fn(|side| Program::tidy((0..rules.moves.len()).flat_map(|number| self.actions(number, side))));
        rules.moves.iter().for_each(|entry| entry.action.amend(&self, &mut program));
        if rules.crown {
            crown::amend(&self, &mut program);
        }
        pieces::amend(&self, &mut program);
        for end in rules.all_ends() {
            program.counters.extend(end.when.counter(rules));
            let holds = BySide::from_fn(|side| end.when.guard(&self, &program, side));
            program.endings.push(Ending { holds, is_made: end.when.is_made(), award: end.result });
        }
        Game::new(self.start.clone(), self.terrain, program)
    }

    fn actions(&self, number: usize, side: Side) -> Vec<Action> {
        let MoveEntry { action, by } = &self.rules.moves[number];
        let ranked = |action: Action| match action.from.zip(*by) {
            Some((from, rank)) => action.needing(from, Contents::ranked(rank)),
            None => action,
        };
        let actions = self.start.solid_cells().flat_map(|cell| action.actions(self, side, cell, *by));
        actions.map(|action| Action { origins: 1 << number, ..ranked(action) }).collect()
    }
}

impl From<&LineGame> for Game {
    fn from(game: &LineGame) -> Self {
        let place = MoveEntry { action: Arc::new(moves::Place::default()), by: None };
        let when = Arc::new(ends::InARow { length: game.rules.length, exact: Some(game.rules.exact) });
        let end = End { when, result: if game.rules.misere { Award::Lose } else { Award::Win } };
        Rules { pieces: Vec::new(), moves: vec![place], ends: vec![end], pass: false, crown: false }
            .on(&game.start, game.rules.topology())
            .lower()
    }
}
