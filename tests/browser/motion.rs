//! What moves by itself: a watched game, the pieces, and the route of a capture.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;

use crate::circuits::replay;
use crate::driver::{Engine, eventually};
use crate::player::{Hand, Hook, Match, Site, browser};

in_every_engine!(a_watched_game_runs_by_itself, a_watched_game_ends_in_no_stray_click);

/// Presses Play, waits in real time for one move, and presses Pause.
const ONE_BEAT: &str = "const turn = () => find('[data-status]');
    const before = turn();
    click('[data-control=play]');
    const pause = done => turn() == before ? requestAnimationFrame(() => pause(done)) : done(find('[data-control=play]').click());
    return new Promise(pause)";

fn a_watched_game_runs_by_itself(engine: Engine) {
    let browser = browser(engine);
    let (beside_others, alone) = (["play.opponents=friend,watch"], ["play.opponents=watch", "play.first=x"]);
    let games = [("connect-four", &beside_others[..]), ("three-mens-morris", &beside_others), ("tic-tac-toe", &alone)];
    for (name, sets) in games {
        let site = Site::unsolved(name, &[sets, &["play.max-moves=4"]].concat());
        let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Watch, Side::X);
        game.page.run::<()>(ONE_BEAT, &[]);
        game.model = game.model.after_a_beat();
        game.check();
        game.ask_computer();
        game.undo();
        game.ask_computer();

        game.page.press(&Hook::control("play"));
        assert!(eventually(|| game.page.run("return shown('[data-status=draw]').length == 1", &[])), "{}", site.name);
        game.model = game.model.after_a_beat().after_a_beat();
        game.check();
        replay(&mut game);
        game.restart(Opponent::Watch, Side::X);
    }
}

fn a_watched_game_ends_in_no_stray_click(engine: Engine) {
    let browser = browser(engine);
    let sets = ["play.opponents=friend,watch", "play.max-moves=4"];
    for site in ["connect-four", "three-mens-morris"].map(|name| Site::unsolved(name, &sets)) {
        let mut game = Match::open(&browser, site, Hand::Pointer, Opponent::Watch, Side::X);
        game.ask_computer();
        let next = game.page.point(&Hook::control("computer"));
        game.finish(&mut fastrand::Rng::with_seed(0));
        let stray: bool = game.page.run("return !!controlAt(args)", &[next.0.into(), next.1.into()]);
        assert!(!stray, "one more click on Next move would press something in {}", site.name);
    }
}

#[test]
#[ignore = "needs browsers"]
fn pieces_arrive_flip_and_fade() {
    let browser = browser(Engine::Chromium);
    let script = "click(args[0]);
        return passing().map(each => each.animationName).filter(name => /arrive|flip|fade/.test(name)).sort().join(' ')";
    let mut game = Match::open(
        &browser,
        Site::unsolved("reversi", &["play.max-moves=2"]),
        Hand::Script,
        Opponent::Friend,
        Side::X,
    );
    let target = game.hook(game.model.moves()[0].to);
    assert_eq!(game.page.run::<String>(script, &[target.0.into()]), "arrive flip");

    let site = Site::unsolved("breakthrough", &["board.start=o.../..o./.x../....", "play.max-moves=2"]);
    game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    game.lift(site.cell("b2"));
    assert_eq!(game.page.run::<String>(script, &["[data-cell=c3]".into()]), "arrive fade");
}

/// The length in cells of each straight that is drawn, clockwise from the top, and the number of arcs.
const ROUTE: &str = "skipPauses();
    const parts = (tag, part) => [...shown('.scene')[0].querySelectorAll('.route > ' + tag)].map(leg => getComputedStyle(leg, part));
    const length = style => style.opacity * Math.round(parseFloat(style.width) / parseFloat(style.fontSize));
    const [through, arriving] = ['i', 'span'].map(tag => parts(tag, '::before').map(length));
    return [through.map((cells, leg) => cells + arriving[leg]), parts('i', '::after').filter(arc => arc.opacity == 1).length]";

#[test]
#[ignore = "needs browsers"]
fn a_capture_by_a_loop_draws_its_own_route() {
    let browser = browser(Engine::Chromium);
    // A second piece of x closes the other way round.
    let routes = [
        (".x..../x...../....../....../....../....o.", "a5-e1", ([5, 5, 0, 0], 1)),
        ("....x./.....x/....../....../.....o/......", "f5-f2", ([5, 0, 5, 5], 2)),
    ];
    for (start, capture, route) in routes {
        let site = Site::unsolved(
            "surakarta",
            &[&format!("board.start={start}"), "play.opponents=friend", "play.max-moves=2"],
        );
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
        game.play_named(capture);
        assert_eq!(game.page.run::<([i32; 4], usize)>(ROUTE, &[]), route, "{capture}");
    }
}
