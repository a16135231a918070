//! Play with real keys.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;

use crate::driver::{Engine, Key, Options, eventually};
use crate::player::{ENCODINGS, Hand, Hook, Match, Page, Site, browser, browser_with, without_scripts};

in_every_engine!(
    whole_games_need_no_pointer_and_no_script,
    a_second_space_does_not_undo,
    tab_and_space_never_wipe_a_game,
    a_tab_during_a_pause_finds_the_next_move,
    the_focus_shows_after_every_key_and_tab_leads_on,
    arrows_and_enter_change_no_move,
    settings_lock_and_survive_play_again,
    any_row_of_a_big_board_is_a_few_keys_away,
);

fn whole_games_need_no_pointer_and_no_script(engine: Engine) {
    let (browser, mut rng) = (without_scripts(engine), Rng::with_seed(11));
    let gravity = |encoding| Site::get("tic-tac-toe", &["board.columns=4", "board.gravity=true", encoding]);
    for encoding in ENCODINGS {
        let mut game = Match::open(&browser, Site::tic_tac_toe(encoding), Hand::Keyboard, Opponent::Hard, Side::X);
        game.finish(&mut rng);
        game.restart(Opponent::Friend, Side::O);
        game.steps(3, &mut rng);
        Match::open(&browser, gravity(encoding), Hand::Keyboard, Opponent::Medium, Side::O).steps(4, &mut rng);
    }
    let mut game = Match::open(&browser, Site::of_each_kind(&[])[2], Hand::Keyboard, Opponent::Watch, Side::X);
    game.steps(2, &mut rng);
    game.undo();
}

/// Presses a key, no sooner than a finger could, and waits until the page has had it.
fn press(page: &Page<'_>, key: Key) {
    page.browser.run_async::<()>("for (const _ of [1, 2]) await new Promise(requestAnimationFrame)", &[]);
    page.run::<()>("root.dataset.key = 'due'; root.ownerDocument.onkeyup = () => root.dataset.key = 'had'", &[]);
    page.browser.press(&[key]);
    assert!(eventually(|| page.run("return root.dataset.key != 'due'", &[])), "{key:?} never arrived");
}

fn a_second_space_does_not_undo(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(12));
    let [selectors, circuit, connect_four, _, surakarta] = Site::of_each_kind(&[]);
    let games = [
        (selectors, Opponent::Hard),
        (circuit, Opponent::Hard),
        (circuit, Opponent::Friend),
        (connect_four, Opponent::Watch),
        (surakarta, Opponent::Hard),
    ];
    for (site, opponent) in games {
        let mut game = Match::open(&browser, site, Hand::Keyboard, opponent, Side::X);
        press(&game.page, Key::Space);
        game.check();
        game.step(&mut rng);
        press(&game.page, Key::Space);
        game.check();
    }
}

fn tab_and_space_never_wipe_a_game(engine: Engine) {
    let browser = browser(engine);
    for encoding in ENCODINGS {
        let game = Match::open(&browser, Site::tic_tac_toe(encoding), Hand::Keyboard, Opponent::Hard, Side::X);
        let mut marks = 0;
        // Two keys a click, and too few for the game to end.
        for _ in 0..if encoding == ENCODINGS[0] { 3 } else { 2 } {
            browser.press(&[Key::Tab]);
            browser.press(&[Key::Space]);
            let now = game.page.sight().board.matches(['x', 'o']).count();
            assert!(now >= marks.max(1), "{encoding}: {marks} marks became {now}");
            marks = now;
        }
    }
}

fn a_tab_during_a_pause_finds_the_next_move(engine: Engine) {
    let browser = browser(engine);
    let [_, circuit, connect_four, _, surakarta] = Site::of_each_kind(&[]);
    let games = [
        (circuit, Opponent::Hard),
        (connect_four, Opponent::Friend),
        (connect_four, Opponent::Watch),
        (surakarta, Opponent::Hard),
    ];
    for (site, opponent) in games {
        let game = Match::open(&browser, site, Hand::Keyboard, opponent, Side::X);
        let legal = game.model.moves().first().copied();
        legal.and_then(|legal| legal.from).into_iter().for_each(|piece| game.lift(piece));
        game.page.focus(&legal.map_or(Hook::control("computer"), |legal| game.hook(legal.to)));
        game.page.run::<()>("root.onchange = () => (window.held = passing()).forEach(each => each.pause())", &[]);
        press(&game.page, Key::Space);
        press(&game.page, Key::Tab);
        if opponent == Opponent::Hard {
            assert!(game.page.run::<bool>("return !!focused()?.matches('.thinks')", &[]), "{}", site.name);
            game.page.run::<()>("held.forEach(each => each.play())", &[]);
            game.page.wait_out_pauses();
            press(&game.page, Key::Tab);
        }
        let is_a_move: bool = game.page.run("return !!focused()?.matches('fieldset :not(:checked)')", &[]);
        assert!(is_a_move, "{} against {opponent}", site.name);
    }
}

/// Whether something has the focus, and for each focus ring whether it is wholly on the screen.
const RINGS: &str = "skipPauses();
    const isRing = ({ outlineStyle, outlineWidth }) => outlineStyle == 'solid' && outlineWidth == '3px';
    const isSeen = each => each.checkVisibility({ opacityProperty: true });
    const rings = shown(':not([data-mark], .piece)').filter(each => isSeen(each) && isRing(getComputedStyle(each)));
    const fits = ({ top, left, right, bottom }) => top >= 0 && left >= 0 && right <= innerWidth && bottom <= innerHeight;
    return [focused() != null, rings.map(each => fits(box(each)))]";

fn the_focus_shows_after_every_key_and_tab_leads_on(engine: Engine) {
    use Key::{Shift, Space, Tab};
    let browser = browser_with(engine, Options { viewport: (640, 340), ..Options::default() });
    let [selectors, circuit, connect_four, gomoku, surakarta] = Site::of_each_kind(&[]);
    // The keys that come before a move's own Tab and Space: they pass the row picker, or lift a piece.
    let games: [(_, _, &[Key]); 6] = [
        (selectors, Opponent::Hard, &[]),
        (selectors, Opponent::Friend, &[]),
        (circuit, Opponent::Hard, &[]),
        (connect_four, Opponent::Friend, &[]),
        (gomoku, Opponent::Hard, &[Tab]),
        (surakarta, Opponent::Hard, &[Tab, Space]),
    ];
    for (site, opponent, opening) in games {
        let mut game = Match::open(&browser, site, Hand::Keyboard, opponent, Side::X);
        // A circuit's checkbox must drop the focus, as a second Space would uncheck it.
        let shows = |page: &Page<'_>, has_moved: bool| {
            let (expected, mut seen) = ((!has_moved || site.machine().is_none(), vec![true]), None);
            eventually(|| *seen.insert(page.run::<(bool, Vec<bool>)>(RINGS, &[])) == expected);
            assert_eq!(seen, Some(expected), "{} against {opponent}, moved: {has_moved}", site.name);
        };
        // In selectors the radios of x come first, and only `reading-flow` can lead Tab back to them.
        let flows: bool = game.page.run("return CSS.supports('reading-flow', 'source-order')", &[]);
        assert!(flows || engine != Engine::Chromium);
        shows(&game.page, true);
        while !game.model.is_over() {
            let goes_back = !flows && site.machine().is_none() && game.model.position.plies.is_multiple_of(2);
            let onward: &[Key] = if goes_back && game.model.position.plies > 0 { &[Shift, Tab] } else { &[Tab] };
            for chord in opening.chunks(1).chain([onward]) {
                browser.press(chord);
                shows(&game.page, false);
            }
            press(&game.page, Space);
            game.page.hand = Hand::Pointer;
            game.expect_one_of(&[game.model.moves(), game.model.replies()].concat());
            shows(&game.page, true);
        }
        browser.press(&[Tab]);
        shows(&game.page, false);
        assert!(game.page.run::<bool>("return focused() == find('[data-control=reset]')", &[]), "{}", site.name);
    }
}

fn arrows_and_enter_change_no_move(engine: Engine) {
    let browser = browser(engine);
    for encoding in ENCODINGS {
        let site = Site::tic_tac_toe(encoding);
        let page = Page::open(&browser, &site.url(), Hand::Keyboard);
        page.focus(&Hook::option(Opponent::Hard));
        press(&page, Key::Enter);
        let mut game = Match::start(page, site, Opponent::Friend, Side::X);
        game.play_named("b2 a1");
        for key in [Key::Down, Key::Right, Key::Up, Key::Left, Key::Enter] {
            press(&game.page, key);
            game.check();
        }
        game.page.focus(&Hook::cell("c3"));
        press(&game.page, Key::Enter);
        game.play_named("a3");
        assert_eq!(game.page.run::<String>("return location.href", &[]), site.url(), "Enter submitted a form");
    }
}

fn settings_lock_and_survive_play_again(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(13));
    for encoding in ENCODINGS {
        let mut game = Match::open(&browser, Site::tic_tac_toe(encoding), Hand::Pointer, Opponent::Medium, Side::O);
        let reachable = "return all('[data-option]').filter(option => {
            option.control.focus();
            return visible(option) || document.activeElement == option.control;
        }).length";
        assert_eq!(game.page.run::<usize>(reachable, &[]), 0, "{encoding}");
        game.finish(&mut rng);
        game.page.press(&Hook::control("reset"));
        assert_eq!(game.page.expect_dialog(true).board, ".../.../...");
        let settings = game.page.settings();
        assert_eq!((settings.opponent, settings.first), (Some(Opponent::Medium), Some(Side::O)), "{encoding}");
        assert_eq!(game.page.run::<usize>(reachable, &[]), 5, "{encoding}");
    }
}

fn any_row_of_a_big_board_is_a_few_keys_away(engine: Engine) {
    let (browser, site) = (without_scripts(engine), Site::get("gomoku", &["play.max-moves=8"]));
    let mut game = Match::open(&browser, site, Hand::Keyboard, Opponent::Friend, Side::X);
    // From the middle row: some arrows, Tab into that row, and Space on its first free cell.
    for (arrow, count, cell) in [(Key::Up, 0, "a8"), (Key::Up, 0, "b8"), (Key::Up, 7, "a15"), (Key::Down, 3, "a5")] {
        let on_rows = |_: &u8| {
            browser.press(&[Key::Tab]);
            game.page.run("return focused()?.type == 'radio'", &[])
        };
        assert!((0..3).find(on_rows).is_some(), "the rows are more than three Tabs away before {cell}");
        for key in std::iter::repeat_n(arrow, count).chain([Key::Tab, Key::Space]) {
            browser.press(&[key]);
        }
        game.expect_one_of(&[site.move_named(cell)]);
    }
}
