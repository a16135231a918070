//! Puzzles: missed, taken back, tried again and solved.

use cssttt::internals::game::Side;
use cssttt::internals::opponent::solver::{Budget, Defender};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

use crate::driver::{Engine, file_url};
use crate::player::{Hand, Hook, Match, Page, Site, browser, scratch};

in_every_engine!(a_miss_fails_and_the_solution_wins, a_solved_puzzle_leads_to_the_next);

const GOMOKU: &str = "........./..x.o.ox./...oo..../......xx./...x...../...ox.o../....o..../.......x./.........";

fn a_miss_fails_and_the_solution_wins(engine: Engine) {
    let puzzles = [
        ("misere", ".../.ox/...", 3, Hand::Keyboard),
        ("connect-four", "......./......./......x/......x/.oox.oo/ooxxoxx", 3, Hand::Pointer),
        ("gomoku", GOMOKU, 3, Hand::Pointer),
        ("reversi", ".ooo../xxxxxo/..xxxo/oooooo/..x.xo/xxxxxx", 4, Hand::Pointer),
        ("checkers", "......../q......./.x....../......k./......../..o.o.../......../........", 2, Hand::Pointer),
    ];
    let (browser, mut rng) = (browser(engine), Rng::with_seed(engine as u64));
    for (name, start, moves, hand) in puzzles {
        let site = Site::get(name, &[&format!("board.start={start}"), &format!("play.win-in={moves}")]);
        let mut solver = Defender::new(&site.spec.game, site.logic.play.puzzle.unwrap(), Budget::default());
        let mut winning = |game: &Match<'_>| solver.winning_moves(game.model.attempt.as_ref().unwrap()).unwrap();
        let page = Page::open(&browser, &site.url(), hand);
        page.expect_dialog(false);
        let mut game = Match::start(page, site, Opponent::Hard, Side::X);

        let right = winning(&game);
        game.play(game.model.moves().into_iter().find(|legal| !right.contains(legal)).unwrap());
        game.finish(&mut rng);
        assert_eq!(game.page.sight().status, ["failed"], "{}", game.model);
        let button = "return find('[data-control=reset]').innerText";
        assert_eq!(game.page.run::<String>(button, &[]).trim(), "Try again");
        game.undo();

        game.restart(Opponent::Hard, Side::X);
        while let Some(legal) = rng.choice(winning(&game)) {
            game.play(legal);
        }
        assert_eq!(game.page.run::<String>("return find('[data-status]').innerText", &[]), "Solved!", "{}", game.model);
    }
}

fn a_solved_puzzle_leads_to_the_next(engine: Engine) {
    let folder = scratch();
    for name in ["first", "second"] {
        let text = format!("title = '{name}'\nboard.start = 'xx./oo./...'\nplay.win-in = 1");
        std::fs::write(folder.path().join(format!("{name}.toml")), text).unwrap();
    }
    let mut build = std::process::Command::new(env!("CARGO_BIN_EXE_cssttt"));
    assert!(build.args(["build", ".", "--minify"]).current_dir(folder.path()).output().unwrap().status.success());
    let browser = browser(engine);
    let page = Page::open(&browser, &file_url(&folder.path().join("dist/first/index.html")), Hand::Pointer);
    page.press(&Hook::cell("c3"));
    page.expect(|sight| (sight.status == ["won-x"]).then_some(()).ok_or("it should be solved".into()));
    page.press(&Hook(".log a".into()));
    browser.wait_until("return document.title == 'second'", &[]);
}
