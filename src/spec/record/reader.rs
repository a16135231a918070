//! Plays the words of a record, one after another.

use itertools::Itertools;

use super::file::Tags;
use super::notation::{Mention, Named, Notation};
use super::words::{self, Semicolon, Word, WordKind};
use super::{algebraic, written};
use crate::game::{BySide, Cell, Game, Move, Position};
use crate::spec::problem::{TextPlace, quoted};
use crate::spec::{Problem, fen};

/// How many legal moves an error lists. Few positions of named pieces have more than the larger number.
const MOST_LISTED: usize = 24;
const MOST_LISTED_NAMED: usize = 60;
const NULL_MOVES: [&str; 3] = ["--", "Z0", "@@@@"];
/// The sides as a FEN has them.
const FEN_SIDES: BySide<&str> = BySide { x: "White", o: "Black" };
/// How many unfinished chains to follow in search of the one that `24x6` means. A real game has a handful.
const MOST_ROUTES: usize = 10_000;

/// A game as far as it was played.
pub(in crate::spec) struct Played {
    /// Each ply, with the position that it was played in. That is a draw where the players could have claimed one.
    pub plies: Vec<(Position, Move)>,
    pub position: Position,
}

impl Played {
    pub fn starting_at(position: Position) -> Self {
        Self { plies: Vec::new(), position }
    }

    /// Plays `text` from `start`. A refusal comes with the number of plies that were played before it.
    pub fn read(game: &Game, start: Position, text: &TextPlace) -> Result<Self, (usize, Problem)> {
        let mut reader = Reader::new(game, start);
        match reader.plain(text) {
            Ok(()) => Ok(reader.played),
            Err(problem) => Err((reader.played.plies.len(), problem)),
        }
    }

    fn play(&mut self, game: &Game, legal: Move) {
        let next = game.play(&game.unclaimed(&self.position), legal);
        self.plies.push((std::mem::replace(&mut self.position, next), legal));
    }
}

pub(super) struct Reader<'a> {
    game: &'a Game,
    pub notation: Notation<'a>,
    pub played: Played,
    /// Whether the pass before this ply has been written. It happens by itself, so it need not be.
    has_passed: bool,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Game, start: Position) -> Self {
        Self { game, notation: Notation::new(game), played: Played::starting_at(start), has_passed: false }
    }

    /// Plays the main line of `text`, and passes over all else.
    fn plain(&mut self, text: &TextPlace) -> Result<(), Problem> {
        let words = self.regrouped(words::split(text, Semicolon::Gap)?);
        if let Some(tag) = Tags::of(&words).place("fen") {
            return Err(tag.problem("this tag gives another start", "draw that start with --position"));
        }
        (0..words.len()).try_for_each(|at| self.play(&words[at], &words[at + 1..]))
    }

    /// Settles what only the game can tell of its words, such as whether `0-0` is a move and `33-31` a score.
    pub fn regrouped(&self, words: Vec<Word>) -> Vec<Word> {
        let mut words = if self.game.traits.names_pieces { algebraic::regrouped(words) } else { words };
        let has_numbers = self.notation.has_numbers() || self.game.traits.names_pieces;
        let last = words.iter_mut().rfind(|word| word.is_of_the_line());
        if let Some(score) = last.filter(|last| !has_numbers && words::is_a_score(last.place.text())) {
            score.kind = WordKind::Result;
        }
        words
    }

    /// Plays the moves of one word, if it has any. `later` are the words after it.
    pub fn play(&mut self, Word { kind, place }: &Word, later: &[Word]) -> Result<(), Problem> {
        let next = || later.iter().find(|word| word.is_of_the_line()).map(|word| word.kind);
        match kind {
            WordKind::Moves if self.game.traits.names_pieces => self.algebraic(place),
            WordKind::Moves => self.word(place),
            WordKind::Result if next().is_some() => Err(place.problem("moves follow this result", "give one game")),
            // A column with a full stop after it must not vanish as the number of a move.
            WordKind::Number if self.game.terrain.topology.gravity && next() != Some(WordKind::Moves) => {
                let message = format!("{} numbers a move, but none follows", quoted(place.text()));
                Err(place.problem(message, "write a column without a dot"))
            }
            _ => Ok(()),
        }
    }

    fn algebraic(&mut self, word: &TextPlace) -> Result<(), Problem> {
        let position = self.game.unclaimed(&self.played.position);
        match algebraic::read(self.game, &position, word.text())[..] {
            [] if NULL_MOVES.contains(&word.text()) => {
                return Err(refusal(word, "it is a null move, and no side may pass", "put this line in a {comment}"));
            }
            [] => return Err(self.illegal(&position, word)),
            [only] => self.played.play(self.game, only),
            ref several => {
                let help = several.iter().map(|&legal| written(self.game, &position, legal)).join(" or ");
                return Err(refusal(word, "more than one move fits", format!("write {help}")));
            }
        }
        Ok(())
    }

    fn word(&mut self, word: &TextPlace) -> Result<(), Problem> {
        let mentions = self.notation.mentions(word)?;
        let mut mentions = mentions.iter().peekable();
        // Where the piece that this word carries has come to.
        let mut landed: Option<&Mention> = None;
        while let Some(mention) = mentions.next() {
            let position = self.game.unclaimed(&self.played.position);
            let moves = self.game.moves(&position);
            let is_a_click = |legal: &Move| legal.from.is_none() && mention.named == Named::Cell(legal.to);
            let carries = moves.iter().any(|legal| legal.from.is_some()) && !moves.iter().any(is_a_click);
            // A click that ends a turn can be tied to its move, as in `d2-d3xg7`.
            let is_a_stage = position.recall.stage > 0 && moves.iter().any(is_a_click);
            let opens_a_stage = |legal: &Move| is_a_click(legal) && self.game.play(&position, *legal).recall.stage > 0;
            let jumps_on = |last: &&Mention| position.held.is_some() && last.named != mention.named;
            let leg = match landed.take().filter(|last| !is_a_stage && (mention.is_linked || jumps_on(last))) {
                _ if mention.named == Named::Pass => {
                    self.pass(&position, &mention.place)?;
                    continue;
                }
                Some(last)
                    if position.held.is_none() && position.outcome.is_none() && !self.game.traits.is_solitary =>
                {
                    let place = last.place.through(&mention.place);
                    return Err(refusal(&place, "the turn is over by then", "put a space between two turns"));
                }
                Some(last) => Some((last, mention)),
                // Where no piece ever moves, `f5-d6` can only be two moves.
                None => mentions
                    .next_if(|next| {
                        carries || next.is_linked && self.game.traits.moves_pieces && !moves.iter().any(opens_a_stage)
                    })
                    .map(|next| (mention, next)),
            };
            let plies = match leg {
                Some((from, to)) => {
                    landed = Some(to);
                    self.route(&position, from, to, mentions.peek().is_none())?
                }
                None => vec![self.placing(&position, mention)?],
            };
            plies.into_iter().for_each(|legal| self.played.play(self.game, legal));
            self.has_passed = false;
        }
        Ok(())
    }

    fn pass(&mut self, position: &Position, place: &TextPlace) -> Result<(), Problem> {
        let is_due = position.passed && !std::mem::replace(&mut self.has_passed, true);
        // Some records end with a pass by each side.
        if is_due || position.outcome.is_some() && self.game.traits.passes {
            return Ok(());
        }
        Err(self.illegal(position, place))
    }

    fn placing(&self, position: &Position, mention: &Mention) -> Result<Move, Problem> {
        let column = |legal: &Move| Named::Column(self.game.grid().column(legal.to));
        let is_meant =
            |legal: &Move| legal.from.is_none() && [Named::Cell(legal.to), column(legal)].contains(&mention.named);
        self.game.moves(position).into_iter().find(is_meant).ok_or_else(|| self.illegal(position, &mention.place))
    }

    /// The ply from one cell to another, or else the one chain of plies. The `last` cell of a word should end the turn.
    fn route(&self, position: &Position, from: &Mention, to: &Mention, last: bool) -> Result<Vec<Move>, Problem> {
        let (game, place) = (self.game, from.place.through(&to.place));
        let is = |mention: &Mention, cell: Cell| mention.named == Named::Cell(cell);
        let firsts = game.moves(position).into_iter().filter(|legal| legal.from.is_some_and(|cell| is(from, cell)));
        let mut routes = firsts.map(|legal| (vec![legal], game.play(position, legal))).collect_vec();
        if let Some((direct, _)) = routes.iter().find(|(plies, _)| is(to, plies[0].to)) {
            return Ok(direct.clone());
        }
        let mut next = 0;
        while let Some((plies, reached)) = routes.get(next).cloned() {
            if routes.len() > MOST_ROUTES {
                return Err(refusal(&place, "there are too many chains to try", "name every cell on the way"));
            }
            let onward = game.moves(&reached).into_iter().filter(|_| reached.held.is_some());
            routes.extend(onward.map(|legal| ([&plies[..], &[legal]].concat(), game.play(&reached, legal))));
            next += 1;
        }
        routes.retain(|(plies, _)| plies.last().is_some_and(|legal| is(to, legal.to)));
        if last && routes.iter().any(|(_, reached)| reached.held.is_none()) {
            routes.retain(|(_, reached)| reached.held.is_none());
        }
        // Either way round a ring takes the same pieces.
        match &routes.into_iter().unique_by(|(_, reached)| reached.board.clone()).map(|it| it.0).collect_vec()[..] {
            [] => Err(self.illegal(position, &place)),
            [only] => Ok(only.clone()),
            [one, other, ..] => {
                let [one, other] = [one, other].map(|plies| self.notation.written_like(place.text(), position, plies));
                Err(refusal(&place, "more than one chain fits", format!("name every cell, as in {one} or {other}")))
            }
        }
    }

    fn illegal(&self, position: &Position, place: &TextPlace) -> Problem {
        let most_shown = if self.game.traits.names_pieces { MOST_LISTED_NAMED } else { MOST_LISTED };
        if position.outcome.is_some() {
            return refusal(place, "the game is over by then", "leave out the moves from here on");
        }
        let legal = self.game.moves(position);
        let shown =
            legal.iter().take(most_shown).map(|&legal| self.notation.written_like(place.text(), position, &[legal]));
        let help =
            format!("the legal moves are {}{}", { shown }.join(" "), if legal.len() > most_shown { " …" } else { "" });
        let roles = position.in_roles();
        let reason = match self.game.traits.names_pieces {
            true => format!("it is not legal for {} in {}", FEN_SIDES[roles.turn], fen::rows(&roles.board)),
            false => format!("it is not legal for {} in {}", position.turn, position.board),
        };
        refusal(place, &reason, help)
    }
}

fn refusal(place: &TextPlace, reason: &str, help: impl Into<String>) -> Problem {
    place.problem(format!("{} cannot be played: {reason}", quoted(place.text())), help)
}
