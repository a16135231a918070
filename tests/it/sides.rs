//! `rules.first`: whoever starts plays the side that opens.

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::game::{Outcome, Side};
use cssttt::internals::spec::Opponent;

use crate::rules::{after, game};
use crate::support::built::Built;

#[test]
fn the_computer_opens_from_the_standard_position() {
    for name in ["checkers", "reversi", "hex", "gomoku"] {
        let built = Built::new(&format!("extends = '{name}'"));
        let game = &built.spec.game;
        assert!(game.is_swapped(Side::O) && !game.is_swapped(Side::X), "{name}");
        for seed in 0..built.machine().seeds() {
            let mut page = Session::start(built.machine(), Opponent::Hard, Side::O, seed);
            assert_eq!((page.turn(), page.board()), (Side::O, game.start.with_sides_swapped()), "{name}");
            assert!(game.moves(&game.start(Side::X)).contains(&page.reply()), "{name}");
        }
    }
}

#[test]
fn in_hex_the_seat_that_starts_joins_the_top_to_the_bottom() {
    let game = game("hex", &["board.rows=3", "board.columns=3"]);
    for first in Side::BOTH {
        assert_eq!(after(&game, first, "c1 a1 c2 b1 c3").outcome, Some(Outcome::Won(first)));
    }
}

#[test]
fn a_file_with_its_own_start_or_first_mover_keeps_its_sides() {
    for own in ["play.first=o", "play.first=choose", "board.layout=checkered", "board.start=.o../..../..../x..."] {
        let game = game("checkers", &[own]);
        let start = game.start(Side::O);
        assert_eq!((&start.board, start.is_traded), (&game.start, false), "{own}");
    }
    assert!(game("checkers", &["play.first=o", "rules.first=x"]).start(Side::O).is_traded);
}
