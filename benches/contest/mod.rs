//! Matches of the games that are composed from primitives, played by each page's own circuit.

pub mod partners;
mod uct;

use std::ops::Range;

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::game::{Game, Move, Outcome, Position, Side};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

pub const GAMES: [&str; 5] = ["reversi", "hex", "breakthrough", "checkers", "surakarta"];

/// What chooses a side's moves.
#[derive(Clone, Copy)]
pub enum Player<'p> {
    Page(Opponent),
    Partner(&'p partners::Partner),
}

/// A game on a page that offers `watch`, so that its circuit can play either side.
#[derive(Clone)]
pub struct Table<'m> {
    game: &'m Game,
    limit: cssttt::internals::game::Limit,
    /// One for each side, at that side's level.
    pages: [Session<'m>; 2],
    players: [Player<'m>; 2],
    pub position: Position,
}

impl<'m> Table<'m> {
    pub fn new(game: &'m Game, machine: &'m Machine, players: [Player<'m>; 2], first: Side, seed: usize) -> Self {
        let level = |player: Player<'_>| if let Player::Page(level) = player { level } else { Opponent::Friend };
        let pages = players.map(|player| Session::start(machine, level(player), first, seed % machine.seeds()));
        Self { game, limit: machine.limit_rule(), pages, players, position: game.start(first) }
    }

    pub fn choice(&self, rng: &mut Rng) -> Move {
        let side = self.position.turn as usize;
        match self.players[side] {
            Player::Page(_) => self.pages[side].suggestion(),
            Player::Partner(partner) => (partner.choose)(self.game, &self.position, rng),
        }
    }

    pub fn play(&mut self, legal: Move) {
        let used = self.pages.iter_mut().zip(self.players).filter(|(_, player)| matches!(player, Player::Page(_)));
        used.for_each(|(page, _)| page.impose(legal));
        self.position = self.game.play_within(&self.position, legal, self.limit);
    }

    pub fn finish(&mut self, rng: &mut Rng) -> Outcome {
        loop {
            match self.position.outcome {
                Some(outcome) => return outcome,
                None => self.play(self.choice(rng)),
            }
        }
    }
}

/// Two games from each opening of two to four random moves, with the colours swapped: each outcome, and the side that
/// the first player had.
pub fn play_match<'m>(
    game: &'m Game,
    machine: &'m Machine,
    [one, other]: [Player<'m>; 2],
    openings: Range<u64>,
) -> impl Iterator<Item = (Outcome, Side)> + 'm {
    openings.flat_map(move |seed| {
        [(Side::X, [one, other]), (Side::O, [other, one])].map(|(side, players)| {
            let (mut table, mut rng) =
                (Table::new(game, machine, players, Side::X, seed as usize), Rng::with_seed(seed));
            for _ in 0..rng.u32(2..=4) {
                table.play(partners::any(&game.moves(&table.position), &mut rng));
            }
            (table.finish(&mut rng), side)
        })
    })
}
