//! `[board]` and `[rules]`: from keys to a game that can be played.

use super::Problem;
use super::keys::{BoardKeys, GameFile, Kind};
use super::layers::Layers;
use super::picture::{Picture, size};
use crate::game::{
    Action, Award, Board, Condition, Course, End, Game, Grid, LineGame, LineRules, MoveRule, Onto, Rules, Side, Square,
    Step, Topology,
};

const START: &str = "board.start";
const ROWS: &str = "board.rows";
const COLUMNS: &str = "board.columns";
const LINE_ONLY: [&str; 6] =
    ["board.gravity", "board.wrap", "rules.line", "rules.exact", "rules.misere", "theme.pieces"];

/// What the keys ask for, not yet known to be playable.
pub(super) struct Setup {
    pub start: Board,
    /// `None` in Surakarta.
    pub rules: Option<LineRules>,
    picture: Option<Picture>,
}

impl Setup {
    pub fn resolve(file: &GameFile, layers: &Layers) -> Result<Self, Problem> {
        let (grid, picture) = size_and_picture(&file.board, layers)?;
        let drawn = picture.as_ref().map(|picture| picture.board.clone());
        Ok(match file.rules.kind.unwrap_or_default() {
            Kind::Line => {
                let rules = LineRules {
                    length: file.rules.line.unwrap_or(3),
                    exact: file.rules.exact.unwrap_or(false),
                    misere: file.rules.misere.unwrap_or(false),
                    gravity: file.board.gravity.unwrap_or(false),
                    wrap: file.board.wrap.unwrap_or(false),
                };
                Self { start: drawn.unwrap_or_else(|| Board::empty(grid)), rules: Some(rules), picture }
            }
            Kind::Surakarta => {
                let sides = [(ROWS, grid.rows), (COLUMNS, grid.columns)];
                let resized = sides.into_iter().find(|&(key, side)| layers.is_set_by_user(key) && side != 6);
                let redrawn = drawn.as_ref().is_some_and(|board| board.grid() != SURAKARTA).then_some(START);
                if let Some(key) = redrawn.or(resized.map(|(key, _)| key)) {
                    return Err(layers.problem(
                        key,
                        "Surakarta is played on 6×6 points",
                        format!("make `{key}` fit, or remove it"),
                    ));
                }
                Self { start: drawn.unwrap_or_else(two_rows_each), rules: None, picture }
            }
        })
    }

    pub fn note(&self) -> Option<String> {
        let hint = self.picture.as_ref()?.unsplit_rows.as_ref()?;
        Some(format!("`{START}` is a single row of {} cells; {hint}", self.start.grid().columns))
    }

    pub fn game(&self, layers: &Layers) -> Result<Game, Problem> {
        match self.rules {
            Some(rules) => self.line_game(rules, layers).map(|game| Game::from(&game)),
            None => self.surakarta(layers),
        }
    }

    fn line_game(&self, rules: LineRules, layers: &Layers) -> Result<LineGame, Problem> {
        let (start, grid) = (&self.start, self.start.grid());
        if start.count(Square::Empty) == 0 {
            return Err(layers.problem(START, "the start has no empty cell to play on", "write . for an empty cell"));
        }
        let game = LineGame::new(start.clone(), rules);
        if game.lines().is_empty() {
            let holes = if start.count(Square::Hole) > 0 { " with its holes" } else { "" };
            return Err(layers.problem(
                layers.culprit(&["rules.line", START, ROWS, COLUMNS, "board.wrap"]),
                format!("a line of {} fits nowhere on this {} board{holes}", rules.length, size(grid)),
                format!("set `rules.line` to {} or less, or make more room on the board", longest_line(start, rules)),
            ));
        }
        let Some(picture) = &self.picture else { return Ok(game) };
        picture.check_nothing_floats(&game)?;
        for side in Side::BOTH {
            if let Some(line) = game.lines().iter().find(|line| line.is_made_by(side, start)) {
                let cells = line.cells.iter().map(|&cell| grid.name(cell)).collect::<Vec<_>>().join(" ");
                let verdict = if rules.misere { "lost" } else { "won" };
                let message =
                    format!("the start is already {verdict}: {side} has {} in a row on {cells}", rules.length);
                return Err(picture.problem(
                    line.cells[0],
                    message,
                    "remove one of those marks, or raise `rules.line`",
                ));
            }
        }
        Ok(game)
    }

    fn surakarta(&self, layers: &Layers) -> Result<Game, Problem> {
        if let Some(key) = LINE_ONLY.into_iter().find(|key| layers.is_set_by_user(key)) {
            return Err(layers.problem(
                key,
                format!("`{key}` has no meaning in Surakarta"),
                "remove it: it is for line games",
            ));
        }
        if let (Some(picture), Some(hole)) = (&self.picture, self.start.cells_with(Square::Hole).next()) {
            return Err(picture.problem(hole, "a Surakarta board has no holes", "write . for an empty point"));
        }
        if let Some(side) = Side::BOTH.into_iter().find(|&side| self.start.count(Square::Mark(side)) == 0) {
            let message = format!("the start is already won: {side} has no pieces");
            return Err(layers.problem(START, message, "give each side at least one piece"));
        }
        let actions = [Action::Step(Step { courses: vec![Course::All], onto: Onto::Empty }), Action::Loop];
        let ends = [(Condition::Stuck, Award::Lose), (Condition::Quiet { plies: 50 }, Award::Most)];
        let rules = Rules {
            moves: actions.map(|action| MoveRule { action, by: None }).into(),
            ends: ends.map(|(when, result)| End { when, result }).into(),
            ..Rules::default()
        };
        Ok(Game::new(self.start.clone(), Topology::default(), rules))
    }
}

const SURAKARTA: Grid = Grid { rows: 6, columns: 6 };

fn two_rows_each() -> Board {
    Board::from_fn(SURAKARTA, |cell| match SURAKARTA.row(cell) {
        0 | 1 => Square::Mark(Side::O),
        4 | 5 => Square::Mark(Side::X),
        _ => Square::Empty,
    })
}

/// A later layer's size drops the picture, though a side that it leaves out keeps its length.
fn size_and_picture(keys: &BoardKeys, layers: &Layers) -> Result<(Grid, Option<Picture>), Problem> {
    let Some((text, place)) = keys.start.as_deref().zip(layers.place(START)) else {
        return Ok((Grid { rows: keys.rows.unwrap_or(3), columns: keys.columns.unwrap_or(3) }, None));
    };
    let picture = Picture::parse(text, place)?;
    let side = |key: &str, given: Option<i32>, drawn: i32| match given {
        Some(given) if layers.layer(key) > layers.layer(START) => Ok(given),
        Some(given) if layers.layer(key) == layers.layer(START) && given != drawn => Err(layers.problem(
            key,
            format!("`{key}` is {given}, but the picture in `{START}` has {drawn}"),
            format!("remove `{key}`: the picture gives the size"),
        )),
        _ => Ok(drawn),
    };
    let drawn = picture.board.grid();
    let grid = Grid { rows: side(ROWS, keys.rows, drawn.rows)?, columns: side(COLUMNS, keys.columns, drawn.columns)? };
    let resized = layers.layer(ROWS).max(layers.layer(COLUMNS)) > layers.layer(START);
    Ok((grid, Some(picture).filter(|_| !resized)))
}

/// The longest line that fits, given that `rules.length` does not.
fn longest_line(start: &Board, rules: LineRules) -> usize {
    let fits = |&length: &usize| !LineGame::new(start.clone(), LineRules { length, ..rules }).lines().is_empty();
    (1..rules.length).collect::<Vec<_>>().partition_point(fits)
}
