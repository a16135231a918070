//! The plain rules: each primitive as its documentation says it, read straight from a game file's text.
//!
//! It shares no code with the lowering, not even the board's geometry, so that the two can check each other.

mod board;
mod ends;
mod moves;
mod pictures;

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

    fn is_for(&self, side: char) -> bool {
        self.text("side").is_none_or(|own| own.starts_with(side))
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
    points: [usize; 2],
    marked: Option<String>,
    /// The stage that is due, unless a turn begins, and the cell that was played last.
    stage: Option<String>,
    last: Option<Spot>,
    jumping: Option<Spot>,
    quiet: usize,
    /// Every position so far, with all that bears on further play.
    seen: Vec<String>,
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
        let supply = |side| rules.list("moves").iter().filter(|it| it.is_for(side)).find_map(|it| it.number("supply"));
        let board = Board::new(picture, &Entry(file["board"].clone()));
        let mut plain = Self {
            hands: ['x', 'o'].map(|side| supply(side).unwrap_or(0)),
            points: [0; 2],
            marked: Entry(file["board"].clone()).text("marked").map(String::from),
            stage: rules.text("opening").filter(|&it| it != "again").map(String::from),
            last: None,
            rules,
            board,
            turn: first,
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
        let counts = |plain: &Self| ['x', 'o'].map(|side| plain.board.pieces(side).len());
        let (before, (moved, may_jump_on)) = (counts(self), self.make(&made));
        let stages = self.apply_effects(mover, made.to).into_iter().chain(made.rule.text("then").map(String::from));
        let is_alone = self.rules.number("players") == Some(1);
        // Of several stages, a named one comes before a new turn. No mix has two named ones.
        let then = stages.max_by_key(|stage| stage != "again").or(is_alone.then(|| "again".into()));
        let quiet_rank = self.rules.list("ends").iter().find_map(|end| end.text("by").map(|by| by == "kings"));
        let is_quiet = before.iter().zip(counts(self)).all(|(before, after)| after >= *before)
            && quiet_rank.is_none_or(|kings| kings == board::is_king(moved));
        self.quiet = if is_quiet { self.quiet + 1 } else { 0 };
        self.jumping = Some(made.to).filter(|&to| may_jump_on && !self.chained_jumps(to).is_empty());
        (self.stage, self.last) = (then.clone().filter(|stage| stage != "again"), Some(made.to));
        if then.is_some() && self.can_move(mover) {
            self.remember();
            let is_made = |end: &Entry| {
                is_alone || ["line", "connect", "reach", "shape", "score"].contains(&end.text("when").unwrap())
            };
            return self.judge(self.rules.list("ends").into_iter().filter(is_made).collect(), mover);
        }
        self.stage = None;
        if self.jumping.is_none() {
            self.end_turn(mover);
        }
    }

    fn remember(&mut self) {
        let last = self
            .last
            .filter(|_| self.rules.list("moves").iter().any(|it| it.text("before").is_some_and(|it| it.contains('@'))));
        self.seen.push(format!("{} {:?}", self.picture(), (self.hands, self.points, self.turn, &self.stage, last)));
    }

    fn end_turn(&mut self, mover: char) {
        let passes = self.rules.flag("pass") && !self.can_move(other(mover)) && self.can_move(mover);
        self.turn = if passes { mover } else { other(mover) };
        self.remember();
        let stalemate = Entry(toml::toml! { when = "stuck" result = "draw" }.into());
        self.judge(self.rules.list("ends").into_iter().chain([stalemate]).collect(), mover);
    }

    fn judge(&mut self, ends: Vec<Entry>, mover: char) {
        let Some((side, end)) = ends.into_iter().find_map(|end| Some((self.subject_of(&end, mover)?, end))) else {
            return;
        };
        let has_points = self.rules.list("effects").iter().any(|effect| effect.number("score").is_some());
        let tally =
            |side: char| if has_points { self.points[usize::from(side == 'o')] } else { self.board.pieces(side).len() };
        let lead = tally(side).cmp(&tally(other(side)));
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
