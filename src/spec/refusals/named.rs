//! What does not go with named pieces, or goes only with them.

use super::refuse;
use crate::game::{Game, Shape, Side, Square, Symmetry};
use crate::rules::{SHAPE, SIZE, Scope, Suits, WRAP};
use crate::spec::Problem;
use crate::spec::layers::Layers;
use crate::spec::lists::{EFFECTS, ENDS, MOVES, entry_key};
use crate::spec::pieces::{self, PIECES};
use crate::spec::setup::{LAYOUT, LINKS, START, Setup};

/// Each piece has gates on each cell.
const MOST_CELLS: usize = 100;

pub(super) fn check_fit(setup: &Setup, layers: &Layers) -> Result<(), Problem> {
    let Setup { start, topology, rules, .. } = setup;
    let is_named = !rules.pieces.is_empty();
    let moves = rules.moves.iter().enumerate().map(|(number, entry)| {
        let (list, number) = pieces::origin(rules, number);
        (entry_key(&list, number), entry.action.name(), entry.action.suits())
    });
    let ends =
        rules.ends.iter().enumerate().map(|(number, end)| (entry_key(ENDS, number), end.when.name(), end.when.suits()));
    let unsuited = if is_named { Suits::Unnamed } else { Suits::Named };
    if let Some((key, name, _)) = moves.chain(ends).find(|(.., suits)| *suits == unsuited) {
        let (kind, help) = match is_named {
            true if layers.is_set_by_user(&key) => ("without", "remove it".into()),
            true => ("without", format!("list your own `{ENDS}`; without them, the game ends with a line")),
            false => ("with", format!("list each piece and its moves under `{PIECES}`")),
        };
        return Err(refuse(layers, &[&key, PIECES], format!("`{name}` is for pieces {kind} names"), help));
    }
    if !is_named {
        return Ok(());
    }
    let scoped = rules.moves.iter().position(|entry| Scope { says: None, ..entry.scope.clone() } != Scope::default());
    let scoped = scoped.map(|number| pieces::origin(rules, number));
    let sided = rules.ends.iter().position(|end| end.scope.side.is_some()).map(|number| (ENDS.into(), number));
    if let Some((list, number)) = scoped.or(sided) {
        let message = "named pieces have the same rules for both sides, on every cell and in every turn";
        return Err(refuse(
            layers,
            &[&entry_key(&list, number)],
            message,
            "remove `side`, `stage`, `then`, `on`, `off` and `down-to`",
        ));
    }
    let others = [
        (layers.layer(MOVES).is_some(), MOVES),
        (rules.pass, "rules.pass"),
        (rules.crown, "rules.crown"),
        (!rules.effects.is_empty(), EFFECTS),
        (rules.is_solitary, "rules.players"),
        (!rules.markings.links.is_empty(), LINKS),
        (rules.markings.block.is_some(), "board.blocks"),
        (topology.wrap, WRAP),
        (topology.shape == Shape::Hex, SHAPE),
    ];
    let grid = start.grid();
    let is_lopsided =
        |cell| (start[cell] == Square::Hole) != (start[Symmetry::UPSIDE_DOWN.apply(grid, cell)] == Square::Hole);
    if let Some((_, key)) = others.into_iter().find(|(is_set, _)| *is_set) {
        Err(refuse(layers, &[key, PIECES], format!("`{key}` does not go with named pieces"), format!("remove `{key}`")))
    } else if setup.fen.is_none() {
        let help = format!("give `{START}` as a FEN, which also gives the size");
        Err(refuse(layers, &[&[LAYOUT], &SIZE[..]].concat(), "named pieces need a start of their own", help))
    } else if grid.area() > MOST_CELLS {
        let message =
            format!("this {} board has {} cells, and named pieces allow {MOST_CELLS}", grid.size(), grid.area());
        Err(refuse(layers, &SIZE, message, "make it 10×10 or smaller"))
    } else if grid.cells().any(is_lopsided) {
        let help = "give each hole a twin in the same column, as far from the other edge";
        Err(refuse(layers, &[START], "with named pieces, the board must look the same from both sides", help))
    } else {
        Ok(())
    }
}

/// The game from its FEN, whose side to move opens.
pub(super) fn started(game: Game, setup: &Setup) -> Result<Game, Problem> {
    let Some(fen) = &setup.fen else { return Ok(game) };
    let turn = fen.turn()?.unwrap_or(Side::X);
    let position = fen.position(&game, turn)?;
    let mut game = game.clocked(position.counters[0]).starting_with(position.board, Some(turn));
    game.recall = position.recall;
    Ok(game)
}
