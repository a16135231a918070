//! Each kind of move, plainly.

use itertools::{Itertools, iproduct};

use super::board::{Spot, is_king, owner, piece};
use super::pictures::drawn;
use super::{Entry, Plain, other};

#[derive(Clone)]
pub struct Move {
    pub from: Option<Spot>,
    pub to: Spot,
    leapt: Option<Spot>,
    /// What a picture or a removal puts on the board.
    writes: Vec<(Spot, char)>,
    pub rule: Entry,
}

impl Plain {
    pub(super) fn legal(&self) -> Vec<Move> {
        let moves = self.jumping.map_or_else(|| self.all_moves(self.turn), |from| self.chained_jumps(from));
        let is_forced = |it: &Move| it.rule.flag("forced") && self.jumping.is_none();
        if moves.iter().any(is_forced) { moves.into_iter().filter(is_forced).collect() } else { moves }
    }

    pub(super) fn can_move(&self, side: char) -> bool {
        !self.all_moves(side).is_empty()
    }

    pub(super) fn chained_jumps(&self, from: Spot) -> Vec<Move> {
        self.rules
            .list("moves")
            .iter()
            .filter(|rule| rule.flag("chain"))
            .flat_map(|rule| self.moves_of(rule, from))
            .collect()
    }

    fn all_moves(&self, side: char) -> Vec<Move> {
        let has_a_hand = self.stage.is_none() && self.hands[usize::from(side == 'o')] > 0;
        let is_due = |rule: &Entry| {
            rule.is_for(side)
                && rule.text("stage") == self.stage.as_deref()
                && rule.number("supply").is_some() == has_a_hand
                && rule.number("down-to").is_none_or(|most| self.count(side, None) <= most)
                && (side == 'x' || self.rules.number("players") != Some(1))
        };
        let of_rule = |rule: Entry| {
            let click = |to: Spot, writes| Move { from: None, to, leapt: None, writes, rule: rule.clone() };
            let spots = self.board.spots().into_iter();
            match rule.text("action").unwrap() {
                "place" => {
                    spots.filter(|&to| self.may_place(&rule, side, to)).map(|to| click(to, Vec::new())).collect()
                }
                "remove" => spots
                    .filter(|&to| self.board[to] == '1')
                    .map(|to| click(to, self.cleared(&rule, side, to)))
                    .collect(),
                "change" => self.changes(&rule, side),
                _ => self.board.pieces(side).into_iter().flat_map(|from| self.moves_of(&rule, from)).collect_vec(),
            }
        };
        let moves = self.rules.list("moves").into_iter().filter(is_due).flat_map(of_rule);
        moves.filter(|it| self.admits(&it.rule, it.to)).collect()
    }

    fn cleared(&self, rule: &Entry, side: char, from: Spot) -> Vec<(Spot, char)> {
        let mut spots = vec![from];
        let steps = self
            .board
            .steps()
            .into_iter()
            .filter(|&it| !rule.list("directions").is_empty() && self.may_go(rule, side, (from, from), it));
        let steps = steps.collect_vec();
        while let Some(next) = iproduct!(spots.clone(), &steps)
            .find_map(|(at, &step)| self.board.next(at, step).filter(|it| !spots.contains(it)))
        {
            spots.push(next);
        }
        spots.into_iter().map(|spot| (spot, '.')).collect()
    }

    fn changes(&self, rule: &Entry, side: char) -> Vec<Move> {
        let barred = rule.text("unless").map(|_| self.layings(rule, "unless", side, None)).unwrap_or_default().concat();
        let moves = self.layings(rule, "before", side, self.last).into_iter().map(|laying| {
            let changed = laying.into_iter().filter(|(_, was, now)| was != now).collect_vec();
            let left = changed.iter().find(|(_, was, now)| "xXk".contains(*was) && *now == '.');
            let lift = left.and_then(|left| Some((left.0, changed.iter().find(|it| it.2 == left.1)?.0)));
            let writes = changed
                .iter()
                .filter(|it| lift.is_none_or(|(_, to)| it.0 != to))
                .map(|it| (it.0, drawn(it.2, side)))
                .collect();
            Move {
                from: lift.map(|it| it.0),
                to: lift.map_or(changed[0].0, |it| it.1),
                leapt: None,
                writes,
                rule: rule.clone(),
            }
        });
        moves.filter(|it| barred.iter().all(|cell| cell.0 != it.to)).collect()
    }

    fn may_place(&self, rule: &Entry, side: char, to: Spot) -> bool {
        let would_fall = (to.0 + 1..self.board.size().0).any(|row| self.board[(row, to.1)] == '.');
        let rests = !(self.board.has_gravity && would_fall);
        self.board[to] == '.' && rests && (!rule.flag("flips") || !self.bracketed(side, to).is_empty())
    }

    fn bracketed(&self, side: char, at: Spot) -> Vec<Spot> {
        let run = |step: Spot| {
            let ray = self.board.ray(at, step);
            let enemies = ray.iter().take_while(|&&spot| owner(self.board[spot]) == Some(other(side))).count();
            let is_closed = ray.get(enemies).is_some_and(|&end| owner(self.board[end]) == Some(side));
            ray[..if is_closed { enemies } else { 0 }].to_vec()
        };
        self.board.steps().into_iter().flat_map(run).unique().collect()
    }

    fn moves_of(&self, rule: &Entry, from: Spot) -> Vec<Move> {
        let (board, side) = (&self.board, owner(self.board[from]).unwrap());
        let is_enemy = |spot: Spot| owner(board[spot]) == Some(other(side));
        let go =
            |from: Spot, step: Spot| board.next(from, step).filter(|&to| self.may_go(rule, side, (from, to), step));
        let onto = rule.text("onto").unwrap_or(if matches!(rule.text("action"), Some("step" | "fly")) {
            "empty"
        } else {
            "any"
        });
        let is_open = |&to: &Spot| board[to] == '.' && onto != "enemy" || is_enemy(to) && onto != "empty";
        let steps = board.steps().into_iter();
        let found: Vec<(Spot, Option<Spot>)> = match rule.text("action").unwrap() {
            _ if rule.text("by").is_some_and(|by| (by == "kings") != is_king(board[from])) => Vec::new(),
            "step" => steps.filter_map(|step| go(from, step)).filter(is_open).map(|to| (to, None)).collect(),
            "slide" => {
                let rays = steps.filter(|&step| go(from, step).is_some()).map(|step| board.ray(from, step));
                let stops = rays.flat_map(|ray| ray.into_iter().take_while_inclusive(|&it| board[it] == '.'));
                stops.filter(is_open).map(|to| (to, None)).collect()
            }
            "leap" | "fly" => {
                let distances =
                    rule.list("distances").iter().map(|it| it.0.as_integer().unwrap() as i32).sorted().collect_vec();
                let reaches = |to: &Spot| {
                    distances.is_empty()
                        || [to.0 - from.0, to.1 - from.1].map(i32::abs).into_iter().sorted().eq(distances.clone())
                };
                board.spots().into_iter().filter(reaches).filter(is_open).map(|to| (to, None)).collect()
            }
            "jump" => {
                let leap = |step: Spot| {
                    let over = go(from, step).filter(|&over| is_enemy(over))?;
                    Some((go(over, step).filter(|&to| board[to] == '.')?, Some(over)))
                };
                steps.filter_map(leap).collect()
            }
            "loop" => steps
                .filter_map(|step| self.round_a_ring(from, step))
                .filter(|&to| is_enemy(to))
                .map(|to| (to, None))
                .collect(),
            _ => Vec::new(),
        };
        found
            .into_iter()
            .map(|(to, leapt)| Move { from: Some(from), to, leapt, writes: Vec::new(), rule: rule.clone() })
            .collect()
    }

    pub(super) fn may_go(&self, rule: &Entry, side: char, (from, to): (Spot, Spot), step: Spot) -> bool {
        let (ahead, is_straight) = (if side == 'x' { -step.0 } else { step.0 }, self.board.shares_an_edge(step));
        let includes = |direction: &Entry| match direction.0.as_str().unwrap() {
            "forward" => is_straight && ahead == 1,
            "backward" => is_straight && ahead == -1,
            "sideways" => ahead == 0,
            "forward-diagonal" => !is_straight && ahead == 1,
            "backward-diagonal" => !is_straight && ahead == -1,
            "orthogonal" => is_straight,
            "diagonal" => !is_straight,
            "up" => step == (-1, 0),
            "down" => step == (1, 0),
            "left" => step == (0, -1),
            "right" => step == (0, 1),
            "lines" => {
                let lines = self
                    .rules
                    .list("ends")
                    .into_iter()
                    .filter_map(|end| end.number("length"))
                    .flat_map(|it| self.lines(it));
                { lines }.any(|(line, _)| line.windows(2).any(|pair| pair == [from, to] || pair == [to, from]))
            }
            _ => true,
        };
        rule.list("directions").is_empty() || rule.list("directions").iter().any(includes)
    }

    /// What a piece meets when it drives off along a line, turning by the arcs at the edges, if it has passed one.
    fn round_a_ring(&self, from: Spot, mut step: Spot) -> Option<Spot> {
        let (rows, columns) = self.board.size();
        // How far the line lies from the nearer edge beside it, and which way is then inward.
        let inset = |place: i32, size: i32| if 2 * place < size { (place, 1) } else { (size - 1 - place, -1) };
        let radius = if step.0 == 0 { inset(from.0, rows).0 } else { inset(from.1, columns).0 };
        if step.0 != 0 && step.1 != 0 || !(1..rows.min(columns) / 2).contains(&radius) {
            return None;
        }
        let (mut at, mut arcs) = (from, 0);
        while arcs <= 4 {
            let ahead = (at.0 + step.0, at.1 + step.1);
            if (0..rows).contains(&ahead.0) && (0..columns).contains(&ahead.1) {
                at = ahead;
            } else if step.0 == 0 {
                let inward = inset(at.0, rows).1;
                (at, step, arcs) = ((at.0 - inward * radius, at.1 - step.1 * radius), (inward, 0), arcs + 1);
            } else {
                let inward = inset(at.1, columns).1;
                (at, step, arcs) = ((at.0 - step.0 * radius, at.1 - inward * radius), (0, inward), arcs + 1);
            }
            if at != from && self.board[at] != '.' {
                return Some(at).filter(|_| arcs > 0);
            }
        }
        None
    }

    /// Returns the piece that moved or was put down, and whether it has jumped and kept its rank.
    pub(super) fn make(&mut self, made: &Move) -> (char, bool) {
        let side = self.turn;
        let given = made.from.map_or(piece(side, made.rule.text("by") == Some("kings")), |from| self.board[from]);
        let flipped = if made.rule.flag("flips") { self.bracketed(side, made.to) } else { Vec::new() };
        flipped.into_iter().for_each(|spot| self.board[spot] = piece(side, is_king(self.board[spot])));
        made.from.into_iter().chain(made.leapt).for_each(|spot| self.board[spot] = '.');
        self.board[made.to] = given;
        made.writes.iter().for_each(|&(spot, symbol)| self.board[spot] = symbol);
        if self.rules.flag("crown") && self.board.is_far_row(side, made.to) && owner(self.board[made.to]) == Some(side)
        {
            self.board[made.to] = piece(side, true);
        }
        let arrived = self.board[made.to];
        let hand = &mut self.hands[usize::from(side == 'o')];
        *hand = hand.saturating_sub(usize::from(self.stage.is_none()));
        (if made.from.is_some() { given } else { arrived }, made.leapt.is_some() && arrived == given)
    }
}
