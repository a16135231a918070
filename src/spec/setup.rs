//! `[board]` and `[rules]`: from keys to a board and two lists.

use super::fen::Fen;
use super::keys::{BoardKeys, GameFile};
use super::layers::Layers;
use super::lists::MOVES;
use super::picture::Picture;
use super::{Problem, links, lists, pieces, shorthand};
use crate::game::{Award, Board, Grid, Topology};
use crate::rules::{Markings, Rules};

pub(super) const START: &str = "board.start";
pub(super) const LINKS: &str = "board.links";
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
        let drawing = board.links.as_deref().filter(|it| !it.is_empty()).zip(layers.place(LINKS));
        let drawing = drawing.map(|(text, place)| links::parse(text, place, numbering)).transpose()?;
        let (grid, picture) = match &drawing {
            Some((drawn, _)) => (drawn.board.grid(), Some(start_on_points(drawn, picture, layers)?)),
            None => size_and_picture(board, picture, layers)?,
        };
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
            effects: rules.effects.clone(),
            markings: Markings {
                links: drawing.map(|it| it.1).unwrap_or_default(),
                block: board.blocks,
                marked: board.marked.clone(),
            },
            is_solitary: rules.players == Some(1),
            opening: rules.opening.clone(),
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

/// The drawing's own start, unless a picture of the same points is as late.
fn start_on_points(drawn: &Picture, picture: Option<Picture>, layers: &Layers) -> Result<Picture, Problem> {
    let is_as_late = |key: &&str| layers.layer(key) >= layers.layer(LINKS);
    let help = format!("draw another board in `{LINKS}`, or set that to \"\"");
    if let Some(key) = [ROWS, COLUMNS, LAYOUT].into_iter().find(is_as_late) {
        return Err(layers.problem(
            key,
            format!("`{LINKS}` gives the size and the start, so `{key}` cannot apply"),
            help,
        ));
    }
    match picture.filter(|_| is_as_late(&START)) {
        Some(it) if it.board.grid() != drawn.board.grid() || !it.board.solid_cells().eq(drawn.board.solid_cells()) => {
            let message = format!("the picture does not have the points of `{LINKS}`");
            Err(layers.problem(START, message, format!("begin from {}, or {help}", drawn.board)))
        }
        picture => Ok(picture.unwrap_or_else(|| drawn.clone())),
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
