//! The classes by which gates find the elements of the templates. [`super::wiring`] shows how those nest.

pub const DIALOG: &str = "dialog";
/// The Start button, and before its number each input in it.
pub const START: &str = "start";
pub const SEED: &str = "seed";
pub const LOG: &str = "log";
pub const PLAY: &str = "play";
pub const PICK: &str = "pick";
/// The parent of the radios that lift pieces, and before its number each one's label.
pub const LIFT: &str = "lift";
/// The label of the radio that lifts none.
pub const DOWN: &str = "down";
/// The radios that jump to a row of a large board.
pub const ROWS: &str = "rows";
pub const CELLS: &str = "cells";
/// What a ply shows in the panel.
pub const MOMENT: &str = "moment";
pub const VIEW: &str = "view";
/// The parent of a view's pieces.
pub const SCENE: &str = "scene";
/// Under `--explain`, the parent of a ply's wins, draws and losses.
pub const VALUES: &str = "values";
pub const CHOOSE: &str = "choose";
pub const CLOCK: &str = "clock";
/// Before its number, each of the moves that are tried in one position.
pub const TRY: &str = "try";
/// The tag of a `.choose` or a `.play` in the log, and in a tree.
pub const REAL: &str = "div";
pub const IMAGINED: &str = "span";
/// The value of `data-mark` for a piece of neither side.
pub const SHARED: &str = "shared";
