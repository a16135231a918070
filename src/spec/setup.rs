//! `[board]` and `[rules]`: from keys to a board and two lists.

use super::keys::{BoardKeys, GameFile};
use super::layers::Layers;
use super::picture::Picture;
use super::{Problem, lists, shorthand};
use crate::game::{Award, Board, Grid, Topology};
use crate::rules::Rules;

pub(super) const START: &str = "board.start";
pub(super) const LAYOUT: &str = "board.layout";
pub(super) const ROWS: &str = "board.rows";
pub(super) const COLUMNS: &str = "board.columns";

/// What the keys ask for, not yet known to be playable.
pub(super) struct Setup {
    pub start: Board,
    pub topology: Topology,
    pub rules: Rules,
    pub picture: Option<Picture>,
}

impl Setup {
    pub fn resolve(file: &GameFile, layers: &Layers) -> Result<Self, Problem> {
        let GameFile { board, rules, .. } = file;
        let (grid, picture) = size_and_picture(board, layers)?;
        let layout = board.layout.unwrap_or_default();
        let start = picture.as_ref().map_or_else(|| layout.board(grid), |picture| picture.board.clone());
        let topology = Topology {
            shape: board.shape.unwrap_or_default(),
            wrap: board.wrap.unwrap_or(false),
            gravity: board.gravity.unwrap_or(false),
        };

        let rules = Rules {
            moves: lists::moves(&rules.moves.clone().unwrap_or_else(shorthand::moves), layers)?,
            ends: lists::ends(&shorthand::ends(rules, layers)?, layers)?,
            pass: rules.pass.unwrap_or(false),
            crown: rules.crown.unwrap_or(false),
        };
        Ok(Self { start, topology, rules, picture })
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let hint = self.picture.as_ref().and_then(|picture| picture.unsplit_rows.as_ref());
        let one_row =
            hint.map(|hint| format!("`{START}` is a single row of {} cells; {hint}", self.start.grid().columns));
        let always_drawn = self.rules.ends.iter().all(|end| end.result == Award::Draw);
        one_row
            .into_iter()
            .chain(always_drawn.then(|| "nobody can win: no entry of `rules.ends` names a winner".into()))
    }
}

/// A later layer's size or layout drops the picture, though a side that it leaves out keeps its length.
fn size_and_picture(keys: &BoardKeys, layers: &Layers) -> Result<(Grid, Option<Picture>), Problem> {
    let numbering = keys.numbering.unwrap_or_default();
    let Some((text, place)) = keys.start.as_deref().zip(layers.place(START)) else {
        return Ok((Grid { rows: keys.rows.unwrap_or(3), columns: keys.columns.unwrap_or(3), numbering }, None));
    };
    let picture = Picture::parse(text, place, numbering)?;
    let side = |key: &str, given: Option<i32>, drawn: i32| match given {
        Some(given) if layers.layer(key) > layers.layer(START) => Ok(given),
        Some(given) if layers.layer(key) == layers.layer(START) && given != drawn => {
            Err(picture.blame_rows(layers.problem(
                key,
                format!("`{key}` is {given}, but the picture in `{START}` has {drawn}"),
                format!("remove `{key}`: the picture gives the size"),
            )))
        }
        _ => Ok(drawn),
    };
    let drawn = picture.board.grid();
    let grid = Grid {
        rows: side(ROWS, keys.rows, drawn.rows)?,
        columns: side(COLUMNS, keys.columns, drawn.columns)?,
        numbering,
    };
    if layers.layer(LAYOUT) == layers.layer(START) {
        let message = format!("`{LAYOUT}` and `{START}` both give the start");
        return Err(layers.problem(LAYOUT, message, format!("remove `{LAYOUT}`, or else the picture")));
    }
    let is_replaced = [ROWS, COLUMNS, LAYOUT].iter().any(|key| layers.layer(key) > layers.layer(START));
    Ok((grid, Some(picture).filter(|_| !is_replaced)))
}
