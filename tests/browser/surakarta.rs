//! Moving pieces. Every move here also compares the chosen piece's targets with the engine's.

use cssttt::internals::game::{Move, Outcome, Side, Square};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::driver::Engine;
use crate::player::{Hand, Match, Model, Site, browser, without_scripts};

in_every_engine!(taking_every_piece_wins, leaving_no_move_wins, the_keyboard_chooses_again_after_undo);

/// A random move that captures, or does not, where there is such a move.
pub fn choose(model: &Model<'_>, captures: bool, rng: &mut Rng) -> Move {
    let (moves, board) = (model.moves(), &model.position.board);
    let fitting = moves.iter().copied().filter(|legal| (board[legal.to] != Square::Empty) == captures).collect_vec();
    rng.choice(fitting).or(rng.choice(moves)).unwrap()
}

fn taking_every_piece_wins(engine: Engine) {
    let browser = browser(engine);
    let site =
        Site::unsolved("surakarta", &["board.start=....../...o../....../....../.x..../......", "play.max-moves=6"]);
    for first in Side::BOTH {
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, first);
        game.play(choose(&game.model, true, &mut Rng::with_seed(0)));
        assert_eq!(game.model.position.board.count(Square::Mark(!first)), 0);
        assert_eq!(game.model.position.outcome, Some(Outcome::Won(first)));
    }
}

fn leaving_no_move_wins(engine: Engine) {
    let browser = browser(engine);
    let site =
        Site::unsolved("surakarta", &["board.start=ox..../x...../..x.../....../....../......", "play.max-moves=6"]);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
    game.play_named("c4-b5");
    assert_eq!(game.model.position.outcome, Some(Outcome::Won(Side::X)));
    game.undo();
}

#[test]
#[ignore = "needs browsers"]
fn fifty_quiet_plies_end_the_game() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(8));
    let site = Site::unsolved("surakarta", &["play.max-moves=60"]);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::O);
    game.play_in_the_page(|model| Some(choose(model, false, &mut rng)));
    assert_eq!((game.model.position.plies, game.model.position.outcome), (50, Some(Outcome::Draw)));
}

#[test]
#[ignore = "needs browsers"]
fn the_authors_move_limit_counts_pieces() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(9));
    let site = Site::unsolved("surakarta", &["play.max-moves=24"]);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    game.play_in_the_page(|model| Some(choose(model, model.position.turn == Side::O, &mut rng)));
    assert_eq!(game.model.position.plies, site.machine().unwrap().limit());
    assert_eq!(game.model.position.outcome, Some(Outcome::Won(Side::O)));
}

#[test]
#[ignore = "needs browsers"]
fn every_piece_offers_its_moves_and_replies_equal_the_rust_evaluation() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(10));
    let site = Site::unsolved("surakarta", &["play.max-moves=24"]);
    for (opponent, first) in [(Opponent::Easy, Side::X), (Opponent::Medium, Side::O), (Opponent::Hard, Side::O)] {
        let mut game = Match::open(&browser, site, Hand::Script, opponent, first);
        while !game.model.is_over() {
            if game.model.position.plies >= 22 {
                game.model.moves().iter().filter_map(|legal| legal.from).dedup().for_each(|piece| game.lift(piece));
            }
            game.play(choose(&game.model, true, &mut rng));
        }
        game.undo();
    }
}

fn the_keyboard_chooses_again_after_undo(engine: Engine) {
    let browser = without_scripts(engine);
    let site = Site::unsolved("surakarta", &["play.max-moves=8"]);
    let mut game = Match::open(&browser, site, Hand::Keyboard, Opponent::Friend, Side::X);
    game.play_named("a2-a3 f5-f4");
    game.undo();
    game.play_named("c5-c4");
    // The piece chosen for the third ply is no longer there when that ply comes round again.
    game.lift(site.cell("a3"));
    game.undo();
    game.undo();
    game.play_named("e2-e3 b5-b4 b2-b3");
}
