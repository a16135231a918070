//! Each kind of end, plainly.

use itertools::iproduct;

use super::board::{Spot, owner};
use super::pictures::Laying;
use super::{Entry, Plain, other};

impl Plain {
    /// If the end holds after a turn of `mover`, the side that its result speaks of.
    pub(super) fn subject_of(&self, end: &Entry, mover: char) -> Option<char> {
        let is_own = |spot: &Spot| owner(self.board[*spot]) == Some(mover);
        // In a game for one, every end speaks of that one, and only after its move.
        let is_alone = self.rules.number("players") == Some(1);
        let next = if is_alone { mover } else { other(mover) };
        let (holds, side) = match end.text("when").unwrap() {
            "line" => {
                let is_made = |(line, flanks): &(Vec<Spot>, Vec<Spot>)| {
                    line.iter().all(is_own) && !(end.flag("exact") && flanks.iter().any(is_own))
                };
                (self.lines(end.number("length")?).iter().any(is_made), mover)
            }
            "connect" => (self.joins_its_edges(mover), mover),
            "reach" => (self.board.pieces(mover).into_iter().any(|spot| self.board.is_far_row(mover, spot)), mover),
            "stuck" => (!(self.can_move(next) || self.rules.flag("pass") && self.can_move(mover)), next),
            "quiet" => (self.quiet >= end.number("plies")?, next),
            "fewer" => (self.count(next, end.text("of")) < end.number("than")?, next),
            "score" => (self.points[usize::from(mover == 'o')] >= end.number("points")?, mover),
            "shape" => {
                let is_alone =
                    |laying: &Laying| laying.iter().filter(|it| is_own(&it.0)).count() >= self.count(mover, None);
                let fits = |laying: &Laying| {
                    laying.iter().all(|it| self.admits(end, it.0)) && (!end.flag("only") || is_alone(laying))
                };
                (self.layings(end, "shows", mover, None).iter().any(fits), mover)
            }
            "repetition" => {
                (self.seen.iter().filter(|&it| Some(it) == self.seen.last()).count() >= end.number("times")?, next)
            }
            unknown => panic!("the plain rules lack `{unknown}`"),
        };
        (holds && end.is_for(side) && !(is_alone && side == 'o')).then_some(side)
    }

    /// Every run of so many cells, with the cells just beyond its ends.
    pub(super) fn lines(&self, length: usize) -> Vec<(Vec<Spot>, Vec<Spot>)> {
        let (board, (rows, columns)) = (&self.board, self.board.size());
        // A single row or column has no diagonals, even where it wraps.
        let steps = board.steps().into_iter().filter(|step| (rows > 1 || step.0 == 0) && (columns > 1 || step.1 == 0));
        let line = |(from, step): (Spot, Spot)| {
            let line: Vec<Spot> = [from].into_iter().chain(board.ray(from, step)).take(length).collect();
            let flanks = [board.next(from, (-step.0, -step.1)), board.next(*line.last()?, step)];
            let flanks = flanks.into_iter().flatten().filter(|spot| !line.contains(spot)).collect();
            (line.len() == length && board[from] != '#').then_some((line, flanks))
        };
        iproduct!(board.spots(), steps).filter_map(line).collect()
    }

    fn joins_its_edges(&self, side: char) -> bool {
        let along = |spot: Spot| if side == 'x' { spot.0 } else { spot.1 };
        let (mut joined, mut rest): (Vec<Spot>, Vec<Spot>) =
            self.board.pieces(side).into_iter().partition(|&it| along(it) == 0);
        let touches = |one: Spot, other: Spot| {
            self.board
                .steps()
                .into_iter()
                .any(|step| self.board.shares_an_edge(step) && self.board.next(one, step) == Some(other))
        };
        while let Some(place) = rest.iter().position(|&spot| joined.iter().any(|&it| touches(it, spot))) {
            joined.push(rest.remove(place));
        }
        joined.into_iter().any(|spot| along(spot) == along(self.board.size()) - 1)
    }
}
