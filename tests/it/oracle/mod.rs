//! The plain rules: each primitive as its documentation says it, read straight from a game file's text.
//!
//! It shares no code with the lowering, not even the board's geometry, so that the two can check each other.

mod board;
mod ends;
mod moves;

use std::cmp::Ordering;

use toml::{Table, Value};

use board::{Board, Spot};

/// One entry of `rules.moves` or `rules.ends`.
#[derive(Clone)]
struct Entry(Value);

impl Entry {
    fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }

    fn number(&self, key: &str) -> Option<usize> {
        Some(self.0.get(key)?.as_integer()? as usize)
    }

    fn flag(&self, key: &str) -> bool {
        self.0.get(key).and_then(Value::as_bool).unwrap_or(false)
    }

    fn list(&self, key: &str) -> Vec<Entry> {
        self.0.get(key).and_then(Value::as_array).into_iter().flatten().cloned().map(Entry).collect()
    }
}

/// A game in progress. Sides are `'x'` and `'o'`, as the rules name them.
#[derive(Clone)]
pub struct Plain {
    rules: Entry,
    board: Board,
    pub turn: char,
    hands: [usize; 2],
    jumping: Option<Spot>,
    quiet: usize,
    /// Every position so far at the start of a turn, with the hands and the side to move.
    seen: Vec<(String, [usize; 2], char)>,
    /// `won-x`, `won-o` or `draw`.
    pub result: Option<String>,
}

fn other(side: char) -> char {
    if side == 'x' { 'o' } else { 'x' }
}

impl Plain {
    /// `file` must list its moves and ends, and `picture` is the start.
    pub fn new(file: &str, picture: &str, first: char) -> Self {
        let file: Table = file.parse().unwrap();
        let rules = Entry(file["rules"].clone());
        let supply = rules.list("moves").iter().find_map(|rule| rule.number("supply")).unwrap_or(0);
        let board = Board::new(picture, &Entry(file["board"].clone()));
        let mut plain = Self {
            rules,
            board,
            turn: first,
            hands: [supply; 2],
            jumping: None,
            quiet: 0,
            seen: Vec::new(),
            result: None,
        };
        plain.end_turn(other(first));
        plain
    }

    pub fn picture(&self) -> String {
        self.board.to_string()
    }

    /// Each legal move, as the cells that it picks, numbered in reading order.
    pub fn moves(&self) -> Vec<(Option<usize>, usize)> {
        let moves = self.legal().into_iter().filter(|_| self.result.is_none());
        let mut moves: Vec<_> =
            moves.map(|it| (it.from.map(|from| self.board.number(from)), self.board.number(it.to))).collect();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    pub fn play(&mut self, picks: (Option<usize>, usize)) {
        let is_meant =
            |it: &moves::Move| (it.from.map(|from| self.board.number(from)), self.board.number(it.to)) == picks;
        let (mover, made) = (self.turn, self.legal().into_iter().find(is_meant).unwrap());
        let enemies = self.board.pieces(other(mover)).len();
        let (moved, may_jump_on) = self.make(&made);
        let quiet_rank = self.rules.list("ends").iter().find_map(|end| end.text("by").map(|by| by == "kings"));
        let is_quiet = enemies == self.board.pieces(other(mover)).len()
            && quiet_rank.is_none_or(|kings| kings == board::is_king(moved));
        self.quiet = if is_quiet { self.quiet + 1 } else { 0 };
        self.jumping = Some(made.to).filter(|&to| may_jump_on && !self.chained_jumps(to).is_empty());
        if self.jumping.is_none() {
            self.end_turn(mover);
        }
    }

    fn end_turn(&mut self, mover: char) {
        let passes = self.rules.flag("pass") && !self.can_move(other(mover)) && self.can_move(mover);
        self.turn = if passes { mover } else { other(mover) };
        self.seen.push((self.picture(), self.hands, self.turn));
        let stalemate = Entry(toml::toml! { when = "stuck" result = "draw" }.into());
        let ends = self.rules.list("ends").into_iter().chain([stalemate]);
        let Some((side, end)) = { ends }.find_map(|end| Some((self.subject_of(&end, mover)?, end))) else { return };
        let lead = self.board.pieces(side).len().cmp(&self.board.pieces(other(side)).len());
        let standing = match end.text("result") {
            Some("win") => Ordering::Greater,
            Some("lose") => Ordering::Less,
            Some("most") => lead,
            Some("fewest") => lead.reverse(),
            _ => Ordering::Equal,
        };
        self.turn = other(mover);
        self.result = Some(match standing {
            Ordering::Greater => format!("won-{side}"),
            Ordering::Less => format!("won-{}", other(side)),
            Ordering::Equal => "draw".into(),
        });
    }
}
