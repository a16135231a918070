//! What the computer makes of a board of blocks: which it can win, what each is worth, and where a move sends play.

use itertools::Itertools;

use super::super::{Wires, target};
use crate::encode::circuit::wiring::Wiring;
use crate::game::program::{Action, Guard, Region};
use crate::game::{Cell, Side};
use crate::gates::{Expr, Gates};
use crate::opponent::ahead::Aspect;
use crate::opponent::features::Feature;

/// A side's prospect in a block, in tenths: once it holds it, with nothing there yet, and more for a line one short.
const HELD: i32 = 10;
const BARE: i32 = 2;
const A_THREAT: i32 = 3;
/// No block is worth more than this, so that a move's merit stays in range.
const MOST_WORTH: i32 = 40;

fn block_of(wires: &Wires<'_>, cell: Cell) -> usize {
    wires.game.program.blocks.iter().take_while(|block| !block.cells.contains(&cell)).count()
}

/// The pieces of `side` on a line that the other has not entered.
fn run(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, line: &Region, side: Side) -> Expr {
    let count = |side: Side| Expr::sum(line.iter().map(|&cell| wires.pieces.owned(side, cell)));
    gates.bind(format_args!("row-{side}#"), (count(side) - count(!side) * line.len() as i32).at_least(0))
}

/// How many lines of `side` in a block lack so many pieces, among those through `cell` if that is given.
fn lacking(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    (block, cell): (usize, Option<Cell>),
    side: Side,
    most: i32,
) -> Expr {
    let lines = wires.game.program.blocks[block].lines.iter().filter(|line| cell.is_none_or(|it| line.contains(&it)));
    let near = lines.map(|line| run(gates, wires, line, side).reaches((line.len() as i32 - most).max(1))).collect_vec();
    gates.bind("near-lines#", Expr::sum(near))
}

/// 1 if `action` wins this block.
pub(super) fn claims(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, action: &Action, block: usize) -> Expr {
    let to = target(action);
    if block_of(wires, to) == block {
        lacking(gates, wires, (block, Some(to)), action.side, 1).positive()
    } else {
        Expr::FALSE
    }
}

/// 1 if `side` could win an undecided block with one piece.
fn threat(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, block: usize, side: Side) -> Expr {
    let threat = lacking(gates, wires, (block, None), side, 1).positive() * wires.blocks.undecided[block].clone();
    gates.bind("block-threat#", threat)
}

fn prospect(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, block: usize, side: Side) -> Expr {
    let begun = (lacking(gates, wires, (block, None), side, 2) + 1).quotient(2).at_most(2);
    let open = (begun + BARE) * wires.blocks.undecided[block].clone() + threat(gates, wires, block, side) * A_THREAT;
    gates.bind("prospect#", open.at_least(wires.blocks.held[side][block].clone() * HELD))
}

/// The rows of blocks that win the game for `side`.
fn rows(wires: &Wires<'_>, side: Side) -> Vec<Vec<usize>> {
    let parts = wires.game.program.endings.iter().filter(|it| it.is_a_goal()).flat_map(|it| it.holds[side].parts());
    let blocks =
        parts.filter_map(|part| if let Guard::Holds(_, block) = part { Some(*block) } else { None }).collect_vec();
    blocks.chunks(wires.game.program.blocks.len().isqrt().max(1)).map(<[usize]>::to_vec).collect()
}

/// The chance that some blocks all fall to `side`, in hundredths.
fn chance(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, blocks: impl Iterator<Item = usize>, side: Side) -> Expr {
    blocks.fold(Expr::from(HELD * HELD), |chance, block| (chance * prospect(gates, wires, block, side)).quotient(HELD))
}

/// What winning a block would do for the rows of `side` through it.
fn worth(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, block: usize, side: Side) -> Expr {
    let through = rows(wires, side).into_iter().filter(|row| row.contains(&block));
    let chances =
        through.map(|row| chance(gates, wires, row.into_iter().filter(|&it| it != block), side)).collect_vec();
    gates.bind("block-worth#", Expr::sum(chances).quotient(4).at_most(MOST_WORTH))
}

/// The block to which `action` sends the other side.
fn destination(wires: &Wires<'_>, action: &Action) -> Option<usize> {
    action.trail.map(|corner| block_of(wires, corner))
}

/// The greatest `value` among the blocks that the other side could then win at once, and 1 if it may go anywhere.
fn conceded(
    gates: &mut Gates<'_, Wiring>,
    wires: &Wires<'_>,
    action: &Action,
    value: impl Fn(&mut Gates<'_, Wiring>, usize) -> Expr,
) -> (Expr, Expr) {
    let (other, own) = (!action.side, block_of(wires, target(action)));
    let each = (0..wires.game.program.blocks.len()).map(|block| {
        let offered = threat(gates, wires, block, other) * value(gates, block);
        gates.bind("conceded#", offered)
    });
    let each = each.collect_vec();
    // The move itself may take the block, or the cell that the other side lacked.
    let spoils =
        claims(gates, wires, action, own).or(lacking(gates, wires, (own, Some(target(action))), other, 1).positive());
    let at_home = each[own].clone() * spoils.not();
    let elsewhere = gates.bind(
        "conceded-elsewhere#",
        Expr::any(each.iter().enumerate().filter(|it| it.0 != own).map(|it| it.1.clone())),
    );
    let anywhere = Expr::any([elsewhere, at_home.clone()]);
    let Some(block) = destination(wires, action) else { return (anywhere, Expr::TRUE) };
    let is_free = wires.blocks.undecided[block].clone().not().or(claims(gates, wires, action, block));
    (Expr::any([is_free.clone() * anywhere, if block == own { at_home } else { each[block].clone() }]), is_free)
}

/// 1 if the other side could then win the last block of a row.
pub(super) fn allows_a_row(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, action: &Action) -> Expr {
    let other = !action.side;
    let decides = |_: &mut Gates<'_, Wiring>, block: usize| {
        let rest = |row: Vec<usize>| {
            Expr::all(row.into_iter().filter(|&it| it != block).map(|it| wires.blocks.held[other][it].clone()))
        };
        Expr::any(rows(wires, other).into_iter().filter(|row| row.contains(&block)).map(rest))
    };
    conceded(gates, wires, action, decides).0
}

pub(super) fn features(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, action: &Action) -> Vec<(Feature, Expr)> {
    let (side, to) = (action.side, target(action));
    let block = block_of(wires, to);
    let stake = |gates: &mut Gates<'_, Wiring>, block: usize| {
        let both = worth(gates, wires, block, side) + worth(gates, wires, block, !side);
        gates.bind("stake#", both + 1)
    };
    let (gives, is_free) = conceded(gates, wires, action, stake);
    let mut lines = |side: Side, most: i32| lacking(gates, wires, (block, Some(to)), side, most).positive();
    let [wins, saves, threatens] = [lines(side, 1), lines(!side, 1), lines(side, 2)];
    let (own, others) = (worth(gates, wires, block, side), worth(gates, wires, block, !side));
    vec![
        (Feature::WinsABlock, wins.clone() * stake(gates, block)),
        (Feature::SavesABlock, saves * wins.clone().not() * others),
        (Feature::ThreatensABlock, threatens * wins.not() * own),
        (Feature::GivesABlock, gives),
        (Feature::Frees, is_free),
    ]
}

pub(super) fn aspects(gates: &mut Gates<'_, Wiring>, wires: &Wires<'_>, side: Side) -> Vec<(Aspect, Expr)> {
    let of = |(own, side): (bool, Side)| {
        let chances =
            rows(wires, side).into_iter().map(|row| chance(gates, wires, row.into_iter(), side)).collect_vec();
        [
            (Aspect::RowsOfBlocks { own }, Expr::sum(chances)),
            (Aspect::HeldBlocks { own }, Expr::sum(wires.blocks.held[side].clone())),
        ]
    };
    [(true, side), (false, !side)].into_iter().flat_map(of).collect()
}
