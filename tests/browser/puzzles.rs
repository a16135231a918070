//! Puzzles: missed, taken back, tried again and solved.

use cssttt::internals::game::{Move, Side};
use cssttt::internals::search::{Budget, PuzzleSolver};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

use crate::driver::{Engine, eventually, file_url};
use crate::player::{Hand, Hook, Match, Page, Site, browser, scratch};

in_every_engine!(a_miss_fails_and_the_solution_wins, a_solved_puzzle_leads_to_the_next);

fn a_miss_fails_and_the_solution_wins(engine: Engine) {
    let puzzles = [
        ("tic-tac-toe", ".x./.../o..", 3, "selectors", Hand::Keyboard),
        ("five-by-five", "xxxooo/x...x./o..xox/x....o/oox..o/o..oxx", 3, "auto", Hand::Pointer),
        ("reversi", ".ooo../xxxxxo/..xxxo/oooooo/..x.xo/xxxxxx", 4, "auto", Hand::Pointer),
        (
            "checkers",
            "......../q......./.x....../......k./......../..o.o.../......../........",
            2,
            "auto",
            Hand::Pointer,
        ),
    ];
    let (browser, mut rng) = (browser(engine), Rng::with_seed(engine as u64));
    let mut booked = 0;
    for (name, start, moves, encoding, hand) in puzzles {
        let sets = [format!("board.start={start}"), format!("play.win-in={moves}"), format!("encoding={encoding}")];
        let site = Site::get(name, &sets.each_ref().map(String::as_str));
        let mut solver = PuzzleSolver::new(&site.spec.game, site.logic.play.puzzle.unwrap(), Budget::default());
        let mut winning = |game: &Match<'_>| solver.winning_moves(game.model.attempt.as_ref().unwrap()).unwrap();
        let page = Page::open(&browser, &site.url(), hand);
        page.expect_dialog(false);
        let mut game = Match::start(page, site, Opponent::Hard, Side::X);

        let right = winning(&game);
        let is_booked = |legal: &Move| {
            let next = site.spec.game.play(&game.model.position, *legal);
            site.logic.policy.answers().is_some_and(|answers| answers.to(&next).is_some())
        };
        let wrong =
            game.model.moves().into_iter().filter(|legal| !right.contains(legal)).max_by_key(is_booked).unwrap();
        booked += usize::from(is_booked(&wrong));
        game.play(wrong);
        game.finish(&mut rng);
        assert_eq!(game.page.sight().status, ["failed"], "{}", game.model);
        assert_eq!(game.page.run::<usize>("return shown('.move:not(:checked)').length", &[]), 0);
        let button = "return find('[data-control=reset]').innerText";
        assert_eq!(game.page.run::<String>(button, &[]).trim(), "Try again");
        if site.machine().is_some() {
            game.undo();
        }

        game.restart(Opponent::Hard, Side::X);
        let line = &site.logic.win.as_ref().unwrap().line;
        while !game.model.is_over() {
            match game.model.is_computers_turn() {
                true => game.ask_computer(),
                false => game.play(line[usize::from(game.model.position.plies)]),
            }
        }
        let shown = line.iter().fold(site.spec.game.start(Side::X), |position, &it| site.spec.game.play(&position, it));
        assert_eq!(game.model.position.board, shown.board, "the page should reply as its solution says");
        for (opened, control) in [(1, "hint"), (2, "solution")] {
            game.page.press(&Hook::control(control));
            assert!(eventually(|| game.page.run::<usize>("return shown('details > p').length", &[]) == opened));
        }
        let words = "const status = find('[data-status]');
            return status.innerText || JSON.parse(getComputedStyle(status, '::before').content)";
        assert_eq!(game.page.run::<String>(words, &[]), "Solved!", "{}", game.model);
    }
    assert!(booked >= 2, "both kinds of circuit should have had to use their book");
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
