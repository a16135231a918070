//! Games composed from primitives: passes, chains, kings and hands.

#[path = "../it/support/recorded.rs"]
mod recorded;

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use itertools::Itertools;

use crate::driver::Engine;
use crate::player::{Hand, Match, Model, Site, browser, without_scripts};

in_every_engine!(games_in_outside_data_play_through, a_chain_takes_a_click_a_jump, the_computer_moves_on_after_a_pass);

fn games_in_outside_data_play_through(engine: Engine) {
    let (browser, records) = (browser(engine), recorded::records());
    for (name, records) in &records.iter().chunk_by(|record| &record.game) {
        // Each engine gets another of the three shortest.
        let record = records.sorted_by_key(|record| record.plies.len()).nth(engine as usize).unwrap();
        let limit = format!("play.max-moves={}", record.plies.len() + 1);
        let site = Site::unsolved(name, &["board.numbering=bottom", &limit]);
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        assert_eq!(Model::picture(&game.model.position), record.start);
        for ply in &record.plies {
            assert_eq!(
                (game.model.status(), game.model.moves().len()),
                (format!("turn-{}", ply.side), ply.legal.len())
            );
            game.play(ply.move_in(&site.spec.game, &game.model.position));
            assert_eq!(game.page.sight().board, ply.board);
        }
        assert_eq!(game.page.sight().status, [record.result.as_str()]);
    }
}

fn a_chain_takes_a_click_a_jump(engine: Engine) {
    let browser = without_scripts(engine);
    let start = "board.start=.......o/......x./......../....o.x./......../..o...x./.x....../x.......";
    let site = Site::unsolved("checkers", &[start, "play.max-moves=12"]);
    for hand in [Hand::Pointer, Hand::Keyboard] {
        let mut game = Match::open(&browser, site, hand, Opponent::Hard, Side::X);
        game.play_named("b2-d4");
        // The piece is held already, so its target alone takes it on.
        let onward = site.move_named("d4-f6");
        assert_eq!(game.model.moves(), [onward]);
        game.page.press(&game.hook(onward.to));
        game.expect_one_of(&[onward]);
        game.undo();
        // A click on it does no harm.
        game.play(onward);
    }
    // The computer's whole chain follows one click, and one Undo takes it back.
    let start = "board.start=.......o/......x./......../......x./......../......x./......../x.......";
    let site = Site::unsolved("checkers", &[start, "play.max-moves=12"]);
    let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Hard, Side::X);
    game.play_named("a1-b2");
    assert_eq!(game.model.position.plies, 4);
    game.play_named("b2-a3");
    game.undo();
    game.undo();
}

fn the_computer_moves_on_after_a_pass(engine: Engine) {
    let browser = without_scripts(engine);
    let site = Site::unsolved(
        "reversi",
        &["board.start=xo...../......./ox...../......./ox...../......./.......", "play.max-moves=8"],
    );
    let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Hard, Side::X);
    game.play_named("c1");
    assert!(game.model.positions.iter().any(|position| position.passed) && game.model.position.plies == 3);
    game.undo();
}
