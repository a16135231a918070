//! `[board]` and `[rules]`: from keys to a board and two lists.

use super::fen::Fen;
use super::keys::{BoardKeys, GameFile};
use super::layers::Layers;
use super::lists::MOVES;
use super::picture::Picture;
use super::{Problem, lists, pieces, shorthand};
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
    /// Where the pieces have names. The picture is then its own.
    pub fen: Option<Fen>,
}

impl Setup {
    pub fn resolve(file: &GameFile, layers: &Layers) -> Result<Self, Problem> {
        let GameFile { board, rules, .. } = file;
        let (pieces, moves) = match rules.pieces.is_empty() {
            true => (Vec::new(), lists::moves(MOVES, &rules.moves.clone().unwrap_or_else(shorthand::moves), layers)?),
            false => pieces::read(rules, layers)?,
        };
        let (written, numbering) =
            (board.start.as_deref().zip(layers.place(START)), board.numbering.unwrap_or_default());
        let fen =
            written.filter(|_| !pieces.is_empty()).map(|(text, place)| Fen::parse(text, place, numbering, &pieces));
        let fen = fen.transpose()?;
        let picture = match &fen {
            Some(fen) => Some(fen.picture.clone()),
            None => written.map(|(text, place)| Picture::parse(text, place, numbering)).transpose()?,
        };
        let (grid, picture) = size_and_picture(board, picture, layers)?;
        let layout = board.layout.unwrap_or_default();
        let start = picture.as_ref().map_or_else(|| layout.board(grid), |picture| picture.board.clone());
        let topology = Topology {
            shape: board.shape.unwrap_or_default(),
            wrap: board.wrap.unwrap_or(false),
            gravity: board.gravity.unwrap_or(false),
        };

        let rules = Rules {
            pieces,
            moves,
            ends: lists::ends(&shorthand::ends(rules, layers)?, layers)?,
            pass: rules.pass.unwrap_or(false),
            crown: rules.crown.unwrap_or(false),
        };
        Ok(Self { start, topology, rules, fen: fen.filter(|_| picture.is_some()), picture })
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
fn size_and_picture(
    keys: &BoardKeys,
    picture: Option<Picture>,
    layers: &Layers,
) -> Result<(Grid, Option<Picture>), Problem> {
    let numbering = keys.numbering.unwrap_or_default();
    let Some(picture) = picture else {
        return Ok((Grid { rows: keys.rows.unwrap_or(3), columns: keys.columns.unwrap_or(3), numbering }, None));
    };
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
