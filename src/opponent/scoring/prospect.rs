//! From a cell's four directions to what a mark there would do.

use itertools::Itertools;

use super::{Judge, Number};
use crate::game::{Cell, Direction, LineGame, Side};

/// An own mark counts this much towards a window's readiness, and a playable cell 1.
const OWN: i32 = 31;

/// One side's interest in a cell. Past this point the formulas no longer ask which side it is.
#[derive(Clone, Debug)]
pub struct Standing<N> {
    /// The sum of its threats in all directions.
    pub threat: N,
    /// Under gravity, what the cell adds to the readiness of its windows.
    pub readiness: N,
}

/// What a mark of one side on a cell would do.
#[derive(Clone, Debug)]
pub struct Prospect<N> {
    pub threat: N,
    /// Under gravity: the threat on the cell that it would open, and the number of wins it would leave playable.
    pub above: N,
    pub playable_wins: N,
}

impl Judge {
    fn counts_playable_wins(&self) -> bool {
        self.rules.gravity && !self.rules.misere
    }

    pub fn standing<N: Number>(
        &self,
        threats: impl Iterator<Item = N>,
        code: &N,
        playable: &N,
        side: Side,
    ) -> Standing<N> {
        // A hole is in no line, so only the codes 0, 1 and 32 matter.
        let own = match side {
            Side::X => code.clone().remainder(2) * OWN,
            Side::O => (code.clone() + -1).greater(0.into()),
        };
        let readiness = if self.counts_playable_wins() { own + playable.clone() } else { 0.into() };
        Standing { threat: N::total(threats), readiness }
    }

    pub fn prospects<N: Number>(
        &self,
        game: &LineGame,
        cells: &[Standing<N>],
        bind: &mut impl FnMut(&str, N) -> N,
    ) -> Vec<Prospect<N>> {
        let threat = |cell: Option<Cell>| cell.map_or(0.into(), |cell| cells[cell.index()].threat.clone());
        let prospect = |(cell, wins): (Cell, N)| {
            let opened = game.above(cell);
            // To block a win on the opened cell is to open the next, so two in a stack are a double threat.
            let stacked = Self::makes_line(&threat(opened.and_then(|opened| game.above(opened)))) + 1;
            let playable_wins = wins + Self::makes_line(&threat(opened)) * stacked;
            Prospect { threat: threat(Some(cell)), above: threat(opened), playable_wins }
        };
        game.grid().cells().zip(self.new_wins(game, cells, bind)).map(prospect).collect()
    }

    /// For each cell, the lines through it that a mark there would leave one playable cell short.
    fn new_wins<N: Number>(
        &self,
        game: &LineGame,
        cells: &[Standing<N>],
        bind: &mut impl FnMut(&str, N) -> N,
    ) -> Vec<N> {
        let mut wins = vec![N::from(0); cells.len()];
        let readiness = |line: &[Cell]| N::total(line.iter().map(|cell| cells[cell.index()].readiness.clone()));
        let marks = OWN * (self.rules.length as i32 - 2);
        for direction in Direction::ALL.into_iter().filter(|_| self.counts_playable_wins()) {
            let mut along: Vec<Vec<N>> = vec![Vec::new(); cells.len()];
            for line in game.lines().iter().filter(|line| line.direction == direction) {
                match (direction, line.cells.as_slice()) {
                    // A column has one playable cell, and the win would be on the cell above it.
                    (Direction::Down, [top, next, ..]) if game.above(*next) == Some(*top) => {
                        along[next.index()].push(readiness(&line.cells[1..]).reaches(marks + 1));
                    }
                    (Direction::Down, _) => {}
                    (_, line) => {
                        let ready = bind("ready", readiness(line).reaches(marks + 2));
                        line.iter().for_each(|cell| along[cell.index()].push(ready.clone()));
                    }
                }
            }
            // Long lines put more windows through a cell than one calculation may hold.
            let bounded = |sum: N| if self.rules.length > 8 { sum.lesser(2.into()) } else { sum };
            wins = wins.into_iter().zip(along).map(|(wins, along)| wins + bounded(N::total(along))).collect_vec();
        }
        wins
    }
}
