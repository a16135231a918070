//! A line of play with its annotations: the game itself, or a variation within it.

use std::fmt;

use itertools::Itertools;

use super::notation::Notation;
use super::reader::Reader;
use super::remark::Remark;
use super::words::{self, Semicolon, Word, WordKind};
use super::{signs, written};
use crate::game::{Game, Move, Position, Side};
use crate::spec::Problem;
use crate::spec::problem::TextPlace;

/// With its variations. A browser tests each of a record's rules against each of its radios.
const MOST_TURNS: usize = 2_000;
const DEEPEST_VARIATION: usize = 32;

#[derive(Clone, Debug)]
pub struct Line {
    pub start: Position,
    /// What stands before its first move.
    pub remark: Remark,
    pub turns: Vec<Turn>,
}

/// One entry of the list of moves: a ply, or all the jumps or stages of one turn.
#[derive(Clone, Debug)]
pub struct Turn {
    pub count: Count,
    pub mover: Side,
    pub plies: Vec<Move>,
    pub after: Position,
    pub written: String,
    pub signs: Vec<&'static str>,
    pub remark: Remark,
    /// What could have been played in its place.
    pub variations: Vec<Line>,
}

/// Where a turn stands in a list that numbers pairs of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub number: u32,
    pub is_second: bool,
}

/// `12.`, or `12…` for the second of the pair.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.is_second { "…" } else { "." })
    }
}

impl Count {
    /// Where pieces have names, the side with the capitals leads each pair. Elsewhere, whoever begins does.
    pub(super) fn first(game: &Game, start: &Position, number: u16) -> Self {
        Self { number: number.into(), is_second: game.traits.names_pieces && start.role(start.turn) == Side::O }
    }

    fn next(self) -> Self {
        Self { number: self.number + u32::from(self.is_second), is_second: !self.is_second }
    }
}

impl Line {
    pub fn end(&self) -> &Position {
        self.turns.last().map_or(&self.start, |turn| &turn.after)
    }

    /// Those within variations count too.
    pub fn variations(&self) -> usize {
        self.turns.iter().flat_map(|turn| &turn.variations).map(|line| 1 + line.variations()).sum()
    }

    /// The plies from `start`, without annotations.
    pub fn of(game: &Game, start: Position, plies: &[Move]) -> Self {
        let count = Count::first(game, &start, 1);
        let (mut line, notation) = (Self { start, remark: Remark::default(), turns: Vec::new() }, Notation::new(game));
        plies
            .iter()
            .for_each(|&legal| line.push(game, count, legal, |before, plies| notation.written_like("", before, plies)));
        line
    }

    /// On one line, as in `1. e4 e5  2. Nf3`.
    pub fn written(&self) -> String {
        let pairs = self.turns.chunk_by(|one, next| one.count.number == next.count.number);
        pairs.map(|pair| format!("{} {}", pair[0].count, pair.iter().map(|turn| &turn.written).format(" "))).join("  ")
    }

    /// The position in which its last turn began.
    fn before_the_last(&self) -> &Position {
        self.turns.iter().nth_back(1).map_or(&self.start, |turn| &turn.after)
    }

    /// Plays one more ply. `first` is the count of the line's first turn, and `write` spells a move or a chain.
    fn push(&mut self, game: &Game, first: Count, legal: Move, write: impl Fn(&Position, &[Move]) -> String) {
        let before = game.unclaimed(self.end());
        let (after, chain_start) = (game.play(&before, legal), game.unclaimed(self.before_the_last()));
        let goes_on = before.held.is_some() || before.recall.stage > 0;
        let count = match self.turns.last_mut() {
            Some(last) if last.mover == before.turn && goes_on => {
                last.plies.push(legal);
                match before.held {
                    Some(_) => last.written = write(&chain_start, &last.plies),
                    None if game.program.only_removes(before.recall.stage) => {
                        last.written += &format!("x{}", legal.name(game.grid()))
                    }
                    None => last.written += &format!(" {}", written(game, &before, legal)),
                }
                last.after = after;
                return;
            }
            Some(last) if before.passed || game.traits.is_solitary => last.count.next().next(),
            Some(last) if last.mover == before.turn => last.count,
            Some(last) => last.count.next(),
            None => first,
        };
        self.turns.push(Turn {
            count,
            mover: before.turn,
            plies: vec![legal],
            after,
            written: write(&before, &[legal]),
            signs: Vec::new(),
            remark: Remark::default(),
            variations: Vec::new(),
        });
    }
}

/// Reads a line and its variations.
pub(super) struct LineReader<'a> {
    pub game: &'a Game,
    pub semicolon: Semicolon,
    /// How many turns have been read, in all the lines.
    pub turns: usize,
}

impl LineReader<'_> {
    /// `depth` is the number of variations that hold these words.
    pub fn read(&mut self, words: &[Word], start: Position, first: Count, depth: usize) -> Result<Line, Problem> {
        let (game, mut reader) = (self.game, Reader::new(self.game, start.clone()));
        let mut line = Line { start, remark: Remark::default(), turns: Vec::new() };
        for (at, word @ Word { kind, place }) in words.iter().enumerate() {
            let (text, known) = (place.text(), line.turns.len());
            reader.play(word, &words[at + 1..])?;
            for (_, legal) in reader.played.plies.drain(..) {
                line.push(game, first, legal, |before, plies| reader.notation.written_like(text, before, plies));
            }
            self.turns += line.turns.len() - known;
            if self.turns > MOST_TURNS {
                let message = format!("a record can hold {MOST_TURNS} moves, with its variations");
                return Err(place.problem(message, "cut it short, or make some variations games of their own"));
            }
            let before = (*kind == WordKind::Variation).then(|| line.before_the_last().clone());
            match (kind, line.turns.last_mut(), before) {
                (WordKind::Moves, Some(turn), _) => turn.signs.extend(signs::after(text)),
                (WordKind::Mark, Some(turn), _) => turn.signs.extend(signs::printed(text)),
                (WordKind::Comment, Some(turn), _) => turn.remark.add(place, &reader.notation)?,
                (WordKind::Comment, None, _) => line.remark.add(place, &reader.notation)?,
                (_, Some(turn), Some(before)) => {
                    let variation = self.variation(place, &reader, before, turn.count, depth + 1)?;
                    if variation.turns.is_empty() {
                        turn.remark.say(&variation.remark.text);
                        turn.remark.drawings.extend(variation.remark.drawings);
                    } else {
                        turn.variations.push(variation);
                    }
                }
                _ => {}
            }
        }
        Ok(line)
    }

    fn variation(
        &mut self,
        place: &TextPlace,
        outer: &Reader<'_>,
        start: Position,
        first: Count,
        depth: usize,
    ) -> Result<Line, Problem> {
        if depth > DEEPEST_VARIATION {
            let message = format!("variations can lie {DEEPEST_VARIATION} deep");
            return Err(place.part(0..1).problem(message, "make this one a game of its own"));
        }
        let words = words::split(&place.part(1..place.text().len() - 1), self.semicolon)?;
        self.read(&outer.regrouped(words), start, first, depth)
    }
}
