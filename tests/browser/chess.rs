//! Chess: each special move and each ending, and how the page writes them.

use cssttt::internals::game::{Move, Side};
use cssttt::internals::spec::{Opponent, written};

use crate::accessibility::{inject_axe, violations};
use crate::driver::{Engine, eventually};
use crate::move_list::{expect_list, expect_looking};
use crate::player::{Hand, Hook, Match, SMALL_TREE, Site, browser};

in_every_engine!(special_moves_are_made_and_written, each_ending_comes, a_promotion_is_answered_and_taken_back);

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const SPECIAL: &str = "r3k2r/6P1/8/8/3p4/8/4P3/R3K2R w KQkq - 0 1";

fn from(fen: &str) -> &'static Site {
    Site::unsolved("chess", &[&format!("board.start={fen}"), "play.max-moves=10", SMALL_TREE])
}

fn read(game: &Match<'_>, word: &str) -> Move {
    let (rules, position) = (&game.model.site.spec.game, &game.model.position);
    game.model.moves().into_iter().find(|&legal| written(rules, position, legal) == word).expect(word)
}

/// Plays moves in algebraic notation. The list must write each in the same way.
fn play(game: &mut Match<'_>, moves: &str) {
    for word in moves.split_whitespace() {
        game.play(read(game, word));
        let script = r#"return getComputedStyle(shown('.play > label').pop(), '::after').content.split('/')[0]"#;
        let entry = || game.page.run::<String>(script, &[]).replace(['"', ' '], "");
        eventually(|| entry() == word);
        assert_eq!(entry(), word);
    }
}

fn special_moves_are_made_and_written(engine: Engine) {
    let browser = browser(engine);
    for (hand, first) in [(Hand::Pointer, Side::X), (Hand::Script, Side::O)] {
        let mut game = Match::open(&browser, from(SPECIAL), hand, Opponent::Friend, first);
        play(&mut game, "e4 dxe3 O-O O-O-O gxh8=N Rxh8 Rad1");
        expect_list(&game.page, "3. gxh8=N Rxh8 4. [Rad1]");
        // A promotion is one step back, like any move.
        for ply in [6, 5, 4] {
            game.page.press(&Hook::control("previous"));
            expect_looking(&game.page, &game.model.positions[ply]);
        }
    }
}

fn each_ending_comes(engine: Engine) {
    let browser = browser(engine);
    let endings = [
        (START, "f3 e5 g4 Qh4#", "won-o"),
        (START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "draw"),
        ("7k/8/6K1/5Q2/8/8/8/8 w - - 0 1", "Qf7", "draw"),
        ("7k/8/8/R7/8/8/8/R3K3 w - - 97 90", "R1a3 Kg8 Rg3+", "draw"),
        ("k7/8/8/8/8/8/p7/7K b - - 0 1", "a1=B", "draw"),
    ];
    for (fen, moves, status) in endings {
        let mut game = Match::open(&browser, from(fen), Hand::Script, Opponent::Friend, Side::X);
        play(&mut game, moves);
        assert_eq!(game.page.sight().status, [status], "{moves}");
    }
}

fn a_promotion_is_answered_and_taken_back(engine: Engine) {
    let browser = browser(engine);
    let site = from("8/P6k/8/8/8/8/1p5K/8 w - - 0 1");
    let mut game = Match::open(&browser, site, Hand::Keyboard, Opponent::Hard, Side::X);
    game.play(read(&game, "a8=R"));
    expect_list(&game.page, "1. a8=R [b1=Q]");

    // Undo opens the chooser again, and then takes back the step.
    game.page.hand = Hand::Pointer;
    game.page.press(&Hook::control("undo"));
    let choices =
        || game.page.run::<String>("return shown('[data-promote]').map(it => it.dataset.promote).join('')", &[]);
    eventually(|| choices() == "qrbn");
    assert_eq!(choices(), "qrbn");
    game.undo();
}

#[test]
#[ignore = "needs browsers"]
fn a_screen_reader_hears_the_pieces_and_the_choices() {
    let browser = browser(Engine::Chromium);
    let game = Match::open(&browser, from(SPECIAL), Hand::Script, Opponent::Friend, Side::X);
    let names = |selector: &str| {
        let found: Vec<serde_json::Value> = game.page.run("skipPauses(); return shown(args[0])", &[selector.into()]);
        found.iter().map(|element| browser.name_of(element)).collect::<Vec<String>>()
    };
    let pieces = names(".lift input");
    assert!(pieces.iter().any(|name| name.ends_with("g7")), "{pieces:?}");
    ["g7", "g8"].iter().for_each(|cell| game.page.press(&Hook::cell(cell)));
    assert_eq!(names("[data-promote]"), ["queen", "rook", "bishop", "knight"]);
    inject_axe(&browser);
    assert_eq!(violations(&browser, "choosing a promotion"), [""; 0]);
}
