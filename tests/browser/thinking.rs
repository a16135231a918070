//! The wait for the computer's move, and the tree that it lays out meanwhile.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

use crate::driver::{Engine, eventually, file_url};
use crate::player::{Hand, Match, Model, Page, Site, browser};

in_every_engine!(
    the_visitors_move_shows_first,
    every_built_in_plays_the_move_of_its_tree,
    a_tree_follows_chains_passes_and_endings,
    a_tree_may_have_one_level,
    a_browser_without_trees_judges_one_move,
);

fn the_visitors_move_shows_first(engine: Engine) {
    let browser = browser(engine);
    for site in &Site::of_each_kind(&[])[1..] {
        // Each game finds the clocks as one of another kind has left them.
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        game.steps(2, &mut Rng::with_seed(35));
        for level in [Opponent::Hard, Opponent::Easy, Opponent::Hard] {
            game.restart(level, Side::X);
            let legal = game.model.moves()[0];
            legal.from.into_iter().for_each(|piece| game.lift(piece));
            let stop_the_clock = "click(args[0]);
                window.held = passing().filter(each => each.effect.target.closest('.clock'));
                held.forEach(each => (each.pause(), each.currentTime = 0))";
            game.page.run::<()>(stop_the_clock, &[game.hook(legal.to).0.into()]);
            let alone = Model::picture(&site.spec.game.play(&game.model.position, legal));
            game.page.expect(|sight| {
                let waits = sight.board == alone && sight.status == ["turn-o"] && sight.offered.is_empty();
                waits.then_some(()).ok_or(format!("{level} should be thinking in {}", site.name))
            });
            let dots = "return shown('.thinks').map(dots => all('.seat').findIndex(seat => covers(seat, [centre(dots)[0], box(dots).bottom])))";
            assert_eq!(game.page.run::<Vec<i32>>(dots, &[]), [1], "{}", site.name);
            game.page.run::<()>("held.forEach(each => each.play())", &[]);
            game.page.wait_out_pauses();
            game.expect_one_of(&[legal]);
            assert_eq!(game.page.run::<Vec<i32>>(dots, &[]), [0; 0], "{}", site.name);
        }
    }
}

/// Each has the shape that it is built with. The engines share them.
fn every_built_in_plays_the_move_of_its_tree(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(33));
    let names = ["gomoku", "reversi", "hex", "breakthrough", "checkers", "surakarta"];
    for name in names.into_iter().skip(engine as usize).step_by(Engine::ALL.len()) {
        let mut game = Match::open(&browser, Site::get(name, &[]), Hand::Script, Opponent::Hard, Side::X);
        let mut told = 0;
        while told < 2 {
            assert!(game.model.position.plies < 20, "the tree of {name} changes too few moves");
            let legal = game.model.telling_move(&mut rng);
            let by_score = game.model.without_trees().after(legal).position;
            game.play(legal);
            told += usize::from(game.model.position != by_score);
        }
    }
}

/// The engines share the games.
fn a_tree_follows_chains_passes_and_endings(engine: Engine) {
    let (name, rows, columns) = [("checkers", 6, 6), ("reversi", 4, 6), ("hex", 5, 5)][engine as usize];
    let sets = [format!("board.rows={rows}"), format!("board.columns={columns}"), "play.max-moves=50".into()];
    let (browser, site) = (browser(engine), Site::unsolved(name, &sets.each_ref().map(String::as_str)));
    Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::O).finish(&mut Rng::with_seed(39));
}

fn a_tree_may_have_one_level(engine: Engine) {
    let sets = ["board.rows=4", "board.columns=4", "play.look-ahead=[12]"];
    let (browser, site) = (browser(engine), Site::unsolved("hex", &sets));
    Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X).finish(&mut Rng::with_seed(40));
}

/// An old browser is imitated by renaming the feature that it lacks.
fn a_browser_without_trees_judges_one_move(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(34));
    let [.., gomoku, surakarta] = Site::of_each_kind(&[]);
    for site in [gomoku, surakarta] {
        let folder = site.with_sheet(|css| css.replace("contrast-color(", "other("));
        let page = Page::open(&browser, &file_url(&folder.path().join("index.html")), Hand::Script);
        // It is as if a size container held what is positioned inside it.
        page.run::<()>("all('div.play').forEach(each => each.style.contain = 'layout')", &[]);
        let mut game = Match::start(page, site, Opponent::Hard, Side::X);
        let legal = game.model.telling_move(&mut rng);
        let by_tree = game.model.after(legal).position;
        game.model = game.model.without_trees();
        game.play(legal);
        assert_ne!(game.model.position, by_tree, "{}", site.name);
        game.finish(&mut rng);
        assert!(eventually(|| game.page.run("return !all('.scale').some(isDisplayed)", &[])));
    }
}
