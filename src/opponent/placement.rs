//! Where a named piece likes to stand, worked out from how it moves. All is in hundredths of a pawn, and for `x`.

use crate::game::program::{Contents, Piece};
use crate::game::{Cell, Game, Side, Square};

/// A game grows late in this many stages.
pub const STAGES: i32 = 4;
/// A piece of less than this value should come out early, and one of at least the second should wait.
const LIGHT: i32 = 400;
const HEAVY: i32 = 700;

/// What a cell is worth to a piece at first, and what each stage adds to that.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub early: i32,
    pub by_stage: i32,
}

impl Placement {
    pub fn of(game: &Game, piece: &Piece, cell: Cell) -> Self {
        let grid = game.grid();
        let inward = |place: i32, size: i32| place.min(size - 1 - place).min(3);
        let (across, along) = (inward(grid.column(cell), grid.columns), inward(grid.row(cell), grid.rows));
        let [to_go, advance] = [Side::X, Side::O].map(|side| game.terrain.rows_to_go(side, cell));
        let (early, late) = if piece.is_royal {
            // It shelters near a corner, and comes to the middle once that is safe.
            ([20, 30, 5, 0][across as usize] - 25 * advance.min(4), 9 * (across + along) - 25)
        } else if piece.promotions.is_empty() {
            let reach = (reach(game, piece, cell) - reach(game, piece, Cell(0))) * 40 / piece.value.max(LIGHT);
            let timing = match piece.value {
                ..LIGHT if advance == 0 => -15,
                HEAVY.. if advance > 1 => -10,
                LIGHT..HEAVY if to_go == 1 => 15 + 2 * across,
                LIGHT..HEAVY => 2 * across,
                _ => 0,
            };
            (reach.min(50) + timing, reach.min(50))
        } else {
            // Those in the middle should advance, and all of them late in the game.
            let steps = (advance - 1).clamp(0, 3);
            let (near, central) =
                ([0, 70, 25].get(to_go as usize).copied().unwrap_or(0), [0, 0, 3, 11][across as usize]);
            (near + steps * central, 2 * near + 10 * steps)
        };
        Self { early, by_stage: (late - early) / STAGES }
    }
}

/// The cells that it attacks on an empty board. A far one counts less, as something is likely to stand in the way.
fn reach(game: &Game, piece: &Piece, from: Cell) -> i32 {
    let actions = game.actions_from(Side::X, Some(from)).iter();
    let own = actions.filter(|it| it.attacks() && it.needs.allows(from).has(Square::piece(Side::X, piece.rank)));
    own.map(|action| 60 / (1 + action.needs.cells_of(Contents::EMPTY).count() as i32)).sum()
}
