//! `play.openings`: lines of moves that `hard` follows while it can.

use super::Problem;
use super::keys::GameFile;
use super::layers::Layers;
use super::lists::entry_key;
use super::pieces::PIECES;
use super::record::Played;
use super::setup::START;
use crate::game::{Game, Move, Position};

const OPENINGS: &str = "play.openings";
pub(super) const MOST_OPENINGS: usize = 100;

/// Each position of some line, with the moves that lines make in it. Sides are those of the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Openings(pub Vec<(Position, Vec<Move>)>);

impl Openings {
    /// Its number, from 0.
    pub fn find(&self, position: &Position) -> Option<usize> {
        let position = position.in_roles();
        self.0.iter().position(|(known, _)| {
            (known.turn, known.recall, &known.board) == (position.turn, position.recall, &position.board)
        })
    }

    pub fn replies(&self, position: &Position) -> Vec<Move> {
        self.find(position).map(|number| self.0[number].1.clone()).unwrap_or_default()
    }

    /// A later layer that changes the start or the pieces drops the lines.
    pub(super) fn read(file: &GameFile, game: &Game, layers: &Layers) -> Result<Self, Problem> {
        let is_outdated = layers.layer(START) > layers.layer(OPENINGS)
            || layers.is_set_by_user(PIECES) && !layers.is_set_by_user(OPENINGS);
        let (mut openings, lines) = (Self::default(), file.play.openings.iter().flatten().filter(|_| !is_outdated));
        for (number, line) in lines.enumerate() {
            let Some(opener) = game.opener.filter(|_| game.traits.names_pieces) else {
                return Err(layers.problem(
                    OPENINGS,
                    "openings are for games whose pieces have names",
                    "remove the key",
                ));
            };
            let place =
                layers.place_of(&entry_key(OPENINGS, number)).expect("the key is set").within(line, 0..line.len());
            let record = match Played::read(game, game.start(opener), &place) {
                Ok(record) => record,
                // Other ends can cut a built-in's line short.
                Err(_) if !layers.is_set_by_user(OPENINGS) => continue,
                Err((_, problem)) => return Err(problem),
            };
            for (position, legal) in record.plies {
                match openings.find(&position) {
                    Some(known) if openings.0[known].1.contains(&legal) => {}
                    Some(known) => openings.0[known].1.push(legal),
                    None => openings.0.push((position.timeless(), vec![legal])),
                }
            }
        }
        Ok(openings)
    }
}
