//! Room for the words that hang above and below the board.
//!
//! The status and the buttons are positioned, so they cannot push anything aside. Their room is worked out here
//! instead, from the length of the messages, for the narrowest phone and a wide font. Lengths are in pixels.

use unicode_width::UnicodeWidthStr;

use super::geometry::decimal;

const EM: i32 = 16;
/// The width of a bold letter.
const LETTER: i32 = 10;
/// Font sizes, in hundredths. The status as designed, and the least at which it still reads as a heading.
const LARGEST: i32 = 140;
const SMALLEST: i32 = 115;
/// The last move, against the status.
const DETAIL: i32 = 65;
const TALLY: i32 = 80;
const GAP: i32 = 10;
const BUTTON_HEIGHT: i32 = 42;
const RESTART_PADDING: i32 = 20;
const BUTTON_PADDING: i32 = 36;
const DIALOG_HEIGHT: i32 = 250;
const USUAL_MARGIN: i32 = 72;

/// Every message that can stand in each place; none where the page lacks that place.
#[derive(Default)]
pub struct Words {
    pub status: Vec<String>,
    /// The line under the status.
    pub detail: Vec<String>,
    pub restart: Vec<String>,
    /// Under the board, half of its width each: the pieces taken.
    pub tally: Vec<String>,
    /// Under those, on the left and on the right.
    pub undo: Vec<String>,
    pub forward: Vec<String>,
}

pub struct Room {
    /// In ems.
    pub status_size: String,
    /// What the status leaves free to its right and beneath it. Restart stands in one or the other.
    pub status_right: i32,
    pub status_bottom: i32,
    /// From the board down to the buttons. They share a row if they fit.
    pub undo_top: i32,
    pub forward_top: i32,
    /// The board's margin, and how far the dialog hangs below the board, as CSS lengths.
    pub margin: String,
    pub dialog: String,
}

impl Room {
    /// `width` is the least that the words may have, and `board_height` that of the board at that width.
    pub fn new(words: &Words, width: i32, board_height: i32) -> Self {
        let (status, detail) = (widest(&words.status), widest(&words.detail) * DETAIL / 100);
        let fitting_size = |space: i32| space * 100 / status.max(detail).max(1);
        let restart = widest(&words.restart) + RESTART_PADDING;
        let (status_right, status_bottom) = match fitting_size(width - restart) >= SMALLEST {
            true => (restart, GAP),
            false => (0, GAP + BUTTON_HEIGHT * lines(restart, width)),
        };
        let size = fitting_size(width - status_right).clamp(SMALLEST, LARGEST);
        let rows = |text: i32| lines(text * size / 100, width - status_right);
        let above = status_bottom + height(rows(status), size) + height(rows(detail), size * DETAIL / 100) + GAP;

        let undo_top = GAP + height(lines(widest(&words.tally) * TALLY / 100, width / 2), TALLY);
        let [undo, forward] = [&words.undo, &words.forward].map(|texts| widest(texts) + BUTTON_PADDING);
        let row = |button: i32| BUTTON_HEIGHT * lines(button, width) + GAP;
        let forward_top = if undo + forward < width { undo_top } else { undo_top + row(undo) };

        // Over a flat board the dialog could otherwise reach the title.
        let round_dialog = (DIALOG_HEIGHT + EM - board_height) / 2;
        let margin = USUAL_MARGIN.max(above).max(forward_top + row(forward)).max(round_dialog);
        let ems = |pixels: i32| format!("{}em", decimal(pixels * 100 / EM));
        Self {
            status_size: decimal(size),
            status_right,
            status_bottom,
            undo_top,
            forward_top,
            margin: ems(margin),
            dialog: ems(margin - EM / 2),
        }
    }
}

fn widest(texts: &[String]) -> i32 {
    texts.iter().map(|text| text.width() as i32 * LETTER).max().unwrap_or(0)
}

fn lines(text: i32, space: i32) -> i32 {
    // Text that wraps leaves the ends of its lines empty.
    let needed = if text > space { text * 5 / 4 } else { text };
    (needed + space - 1) / space
}

fn height(lines: i32, size: i32) -> i32 {
    lines * size * EM * 13 / 1000
}
