//! The language of rules. Each primitive is one file under [`moves`] or [`ends`], with its keys, its lowering to a
//! [`Program`], its refusals and its sentences. Nothing below this module knows a primitive's name.

mod crown;
mod directions;
mod effects;
mod ends;
mod markings;
mod moves;
mod onto;
mod pieces;
mod primitive;
mod scope;
mod sketch;

use std::any::Any;
use std::sync::Arc;

use itertools::Itertools;

pub use directions::Course;
pub use effects::EffectEntry;
pub use ends::{ENDS, End, EndPrimitive, EndScope};
pub use markings::Markings;
pub use moves::{Figure, MOVES, MoveEntry, MovePrimitive};
pub use primitive::{Kind, Misfit, Phrases, SHAPE, SIZE, Suits, WRAP};
pub use scope::{AGAIN, Scope, for_side};

use crate::game::program::{Action, Contents, Counter, Piece, Program};
use crate::game::{Award, Board, BySide, Game, Line, LineGame, Rank, Side, Terrain, Topology};

/// What a game file says of the rules.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Empty unless the pieces have names. A value of 0 is left to be worked out.
    pub pieces: Vec<Piece>,
    pub moves: Vec<MoveEntry>,
    pub effects: Vec<EffectEntry>,
    pub markings: Markings,
    /// Whether `x` plays alone.
    pub is_solitary: bool,
    /// The stage in which the game's first turn begins, if not as any other does.
    pub opening: Option<String>,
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
    has_kings: bool,
}

impl Rules {
    /// A side's points stop here.
    pub const MOST_POINTS: u16 = 255;

    pub fn sides(&self) -> &'static [Side] {
        if self.is_solitary { &[Side::X] } else { &Side::BOTH }
    }

    /// The names of the stages that have moves, after the first.
    pub fn stages(&self) -> Vec<&str> {
        self.moves.iter().filter_map(|entry| entry.scope.stage.as_deref()).unique().collect()
    }

    /// `None` for no name. The first stage goes by any that no move has.
    fn stage_number(&self, name: Option<&str>) -> Option<u8> {
        name.map(|name| self.stages().iter().position(|&it| it == name).map_or(0, |place| place as u8 + 1))
    }

    fn scores(&self) -> bool {
        self.effects.iter().any(|effect| effect.score.is_some()) || self.moves.iter().any(|entry| entry.action.scores())
    }

    /// The ends, followed by the draw that being stuck is when they do not mention it. They match a program's endings.
    pub fn all_ends(&self) -> Vec<End> {
        let is_said = |&side: &Side| self.ends.iter().any(|end| end.when.is::<ends::Stuck>() && end.speaks_of(side));
        let stalemate = (!self.sides().iter().all(is_said)).then(|| End::new(Arc::new(ends::Stuck {}), Award::Draw));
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
        let has_kings = self.crown
            || start.grid().cells().any(|cell| start[cell].rank() == Some(Rank::King))
            || self.moves.iter().any(|entry| entry.by == Some(Rank::King) || entry.action.crowns())
            || self.effects.iter().any(EffectEntry::crowns);
        let terrain = Terrain::new(start, topology).linked(&self.markings.links);
        let mut ground = Ground { rules: self, start, terrain, lines: Vec::new(), has_kings };
        ground.terrain.marked =
            scope::cells(&ground, self.markings.marked.as_deref().unwrap_or_default()).unwrap_or_default();
        ground.lines = self.ends.iter().flat_map(|end| end.when.lines(&ground)).collect();
        ground
    }

    /// The rules as a weights file names them. Users' files hold these words, so those of a released rule never change.
    pub fn signature(&self) -> String {
        let flags = [(self.pass, "pass"), (self.crown, "crown"), (self.is_solitary, "alone")];
        let flags = flags.into_iter().filter(|it| it.0).map(|it| it.1.into());
        self.moves
            .iter()
            .map(MoveEntry::signature)
            .chain(self.all_ends().iter().filter_map(End::signature))
            .chain(flags)
            .chain(self.effects.iter().map(EffectEntry::signature))
            .chain(self.markings.signature())
            .chain(scope::words([("opening", self.opening.clone())]))
            .join(", ")
    }
}

impl Ground<'_> {
    /// Why entry number `number` of the moves does not go with the board or the other entries.
    pub fn misfit(&self, number: usize) -> Option<Misfit> {
        let entry = &self.rules.moves[number];
        entry.scope.area(self).err().or_else(|| entry.action.misfit(self, number))
    }

    /// No primitive may have a [`Misfit`] here.
    pub fn lower(self) -> Game {
        let rules = self.rules;
        let mut program = Program { passes: rules.pass, signature: rules.signature(), ..Program::default() };
        program.actions =
            BySide::from_fn(|side| Program::tidy((0..rules.moves.len()).flat_map(|number| self.actions(number, side))));
        let effects = |side: Side| rules.effects.iter().flat_map(|entry| entry.lower(&self, side)).collect_vec();
        for &side in rules.sides() {
            program.effects[side] = effects(side).into_iter().sorted_by_key(|effect| effect.at).collect();
        }
        program.is_solitary = rules.is_solitary;
        program.stages = rules.stages().into_iter().map(String::from).collect();
        rules.moves.iter().enumerate().for_each(|(number, entry)| entry.action.amend(&self, &mut program, number));
        rules.markings.amend(&self, &mut program);
        for side in Side::BOTH.into_iter().filter(|_| rules.scores()) {
            let points = Counter::still(format!("points-{side}"), 0, Rules::MOST_POINTS);
            program.counters.push(Counter { points_of: Some(side), ..points });
        }
        if rules.crown {
            crown::amend(&self, &mut program);
        }
        pieces::amend(&self, &mut program);
        for end in rules.all_ends() {
            program.counters.extend(end.when.counter(rules));
            program.endings.push(end.lower(&self, &program));
        }
        if program.contents(self.start).meets(Contents::SHARED) {
            // A shared piece is nobody's to take by landing on it.
            let lands =
                |it: &&mut Action| it.from.is_some() && it.needs.allows(it.targets()[0]) == !Contents::of(it.side);
            for action in program.actions.x.iter_mut().chain(&mut program.actions.o).filter(lands) {
                *action = action.clone().needing(action.targets()[0], !Contents::SHARED);
            }
        }
        let mut game = Game::new(self.start.clone(), self.terrain, program);
        game.recall.stage = rules.stage_number(rules.opening.as_deref()).unwrap_or(0);
        game
    }

    fn actions(&self, number: usize, side: Side) -> Vec<Action> {
        let MoveEntry { action, by, scope } = &self.rules.moves[number];
        let Some(area) = scope.area(self).ok().filter(|_| scope.is_for(side) && self.rules.sides().contains(&side))
        else {
            return Vec::new();
        };
        let ranked = |action: Action| match action.from.zip(*by) {
            Some((from, rank)) => action.needing(from, Contents::ranked(rank)),
            None => action,
        };
        let actions = self.start.solid_cells().flat_map(|cell| action.actions(self, side, cell, *by));
        let actions = actions.filter(|action| action.to().is_none_or(|to| area.has(to)));
        actions.map(|action| Action { origins: 1 << number, ..scope.narrow(self, ranked(action)) }).collect()
    }
}

impl From<&LineGame> for Game {
    fn from(game: &LineGame) -> Self {
        let place = MoveEntry { action: Arc::new(moves::Place::default()), by: None, scope: Scope::default() };
        let when = Arc::new(ends::InARow { length: game.rules.length, exact: Some(game.rules.exact) });
        let end = End::new(when, if game.rules.misere { Award::Lose } else { Award::Win });
        Rules { moves: vec![place], ends: vec![end], ..Rules::default() }.on(&game.start, game.rules.topology()).lower()
    }
}
