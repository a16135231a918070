//! What only the circuit encoding does: undo, watch, replay and a move limit, on boards too large to solve.

use cssttt::internals::game::{Cell, Outcome, Side, Square};
use cssttt::internals::opponent::casual;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::driver::{Engine, eventually, file_url};
use crate::player::{Hand, Hook, Match, Model, Page, Site, browser};

in_every_engine!(
    undo_goes_back_from_the_end_to_the_start,
    replay_shows_every_position,
    every_press_of_replay_starts_it_afresh,
    replay_needs_no_focus,
    the_move_limit_calls_a_draw,
    a_missing_feature_shows_a_note,
    reading_hidden_styles_changes_nothing,
);

#[test]
#[ignore = "needs browsers"]
fn replies_equal_the_rust_evaluation() {
    let (browser, mut rng) = (browser(Engine::Chromium), Rng::with_seed(4));
    for name in ["five-by-five", "connect-four", "gomoku"] {
        let site = Site::get(name, &[]);
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
        for (opponent, first) in [(Opponent::Hard, Side::O), (Opponent::Medium, Side::X), (Opponent::Easy, Side::X)] {
            game.restart(opponent, first);
            // A player who blocks makes the game last.
            while !game.model.is_over() && game.model.position.plies < 42 {
                game.play(rng.choice(casual::medium_moves(&site.spec.game, &game.model.position)).unwrap());
                if rng.u8(..6) == 0 {
                    game.undo();
                }
            }
        }
    }
}

/// The cells under the two ends of the winning line.
const LINE_ENDS: &str = "
    const lit = shown('.line > *').map(piece => all('[data-cell]').find(cell => covers(cell, centre(piece))).dataset.cell);
    return `${lit[0]} ${lit.at(-1)}`";

#[test]
#[ignore = "needs browsers"]
fn the_winning_line_is_drawn_over_its_cells() {
    let browser = browser(Engine::Chromium);
    let mut game = Match::open(&browser, Site::get("five-by-five", &[]), Hand::Script, Opponent::Friend, Side::X);
    for (moves, ends) in [
        ("b2 a1 c2 a3 d2 a4 e2", "b2 e2"),
        ("c1 a1 c2 a3 c3 a4 c4", "c4 c1"),
        ("b4 a1 c3 a3 d2 a4 e1", "b4 e1"),
        ("b2 a2 c3 a3 d4 a4 e5", "e5 b2"),
    ] {
        game.play_named(moves);
        assert_eq!(game.page.run::<String>(LINE_ENDS, &[]), ends);
        game.restart(Opponent::Friend, Side::X);
    }
}

#[test]
#[ignore = "needs browsers"]
fn the_computer_plays_itself() {
    let browser = browser(Engine::Chromium);
    // Looking at every cell takes longer with each ply, and Gomoku can fill its board.
    for (name, sets, first) in [("connect-four", &[][..], Side::O), ("gomoku", &["play.max-moves=120"], Side::X)] {
        Match::open(&browser, Site::get(name, sets), Hand::Script, Opponent::Watch, first)
            .finish(&mut Rng::with_seed(0));
    }
}

#[test]
#[ignore = "needs browsers"]
fn lines_count_along_edges_and_into_corners() {
    let (browser, site) = (browser(Engine::Chromium), Site::get("gomoku", &[]));
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    let lines = [
        ("a1 b1 c1 d1 e1", true),
        ("o15 n15 l15 k15 m15", true),
        ("a11 a12 a13 a14 a15", true),
        ("o5 o4 o3 o2 o1", true),
        ("e5 d4 c3 b2 a1", true),
        ("a15 b14 d12 e11 c13", true),
        ("a5 b4 c3 d2 e1", true),
        ("k1 l2 m3 n4 o5", true),
        // Neighbours in reading order, on different rows.
        ("m9 n9 o9 a8 b8", false),
    ];
    for ((line, wins), first) in lines.into_iter().zip(Side::BOTH.into_iter().cycle()) {
        game.restart(Opponent::Friend, first);
        game.play_named(&line.split(' ').interleave(["g7", "i7", "g10", "i10"]).join(" "));
        assert_eq!(game.model.position.outcome, wins.then_some(Outcome::Won(first)), "{line}");
    }
}

fn undo_goes_back_from_the_end_to_the_start(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(5));
    let site = Site::get("connect-four", &[]);
    for (opponent, first) in [(Opponent::Hard, Side::O), (Opponent::Friend, Side::X), (Opponent::Watch, Side::X)] {
        let mut game = Match::open(&browser, site, Hand::Pointer, opponent, first);
        game.steps(if opponent == Opponent::Hard { 42 } else { 4 }, &mut rng);
        while game.model.undone().is_some() {
            game.undo();
        }
        game.steps(2, &mut rng);
    }
}

/// Starts the replay afresh, winds its animations by hand, and lists the boards that pass.
const WIND: &str = "
    const playing = root.querySelector(':popover-open');
    playing.hidePopover();
    skipPauses();
    playing.showPopover();
    // A piece in motion is off its centre, and a taken one lingers as it shrinks. Only what shows and hides is wound.
    const sets = (each, property) => each.effect.getKeyframes().some(frame => frame[property]);
    const showsOrHides = each => sets(each, 'visibility') && !sets(each, 'transform');
    passing().filter(each => !showsOrHides(each)).forEach(each => each.finish());
    const animations = passing();
    const end = Math.max(...animations.map(each => each.effect.getComputedTiming().endTime));
    const boards = [];
    for (let time = 50; time < end + 1000; time += 100) {
        for (const each of animations) each.currentTime = time;
        boards.push(board());
    }
    return boards";

/// Presses Replay, and checks that it shows the game.
pub fn replay(game: &mut Match<'_>) {
    game.page.hand = Hand::Pointer;
    game.page.press(&Hook::control("replay"));
    assert!(eventually(|| game.page.run("return !!root.querySelector(':popover-open')", &[])));
    game.model.is_replaying = true;
    let boards: Vec<String> = game.page.run(WIND, &[]);
    let played = game.model.positions.iter().map(Model::picture).collect_vec();
    assert_eq!(boards.into_iter().dedup().collect_vec(), played, "{}", game.model);
    game.check();
}

fn replay_shows_every_position(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(6));
    for (site, first) in Site::of_each_kind(&[])[1..].iter().zip(Side::BOTH.into_iter().cycle()) {
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, first);
        game.finish(&mut rng);
        replay(&mut game);
        game.undo();
    }
    // Only chance brings a capture into the games above.
    let site = Site::get("checkers", &["play.max-moves=3", "play.opponents=friend"]);
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, Side::X);
    game.play_named("c3-d4 f6-e5 d4-f6");
    replay(&mut game);
}

fn every_press_of_replay_starts_it_afresh(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(28));
    let [_, circuit, .., surakarta] = Site::of_each_kind(&[]);
    for site in [circuit, surakarta] {
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
        game.finish(&mut rng);
        game.model.is_replaying = true;
        let replays = |game: &Match<'_>, press: &str| {
            let earlier = || game.page.run::<String>("return board()", &[]) != Model::picture(&game.model.position);
            assert!(eventually(earlier), "{press} did nothing in {}", site.name);
            game.page.run::<()>("skipPauses()", &[]);
            game.check();
        };
        for (number, hand) in [Hand::Pointer, Hand::Pointer, Hand::Pointer, Hand::Keyboard].into_iter().enumerate() {
            game.page.hand = hand;
            game.page.press(&Hook::control("replay"));
            replays(&game, &format!("press {number}"));
        }
        game.page.press(&Hook::control("replay"));
        replays(&game, "a second press by keyboard");

        // Keys leave the replay open, so the game goes on only after Close.
        game.page.press(&Hook::control("undo"));
        game.page
            .expect(|sight| (sight.status == ["turn-x"] && sight.offered.is_empty()).then_some(()).ok_or("".into()));
        game.page.press(&Hook(".stop".into()));
        game.model = game.model.undone().unwrap();
        game.check();
    }
}

/// An iPhone gives a button no focus, and may ignore `autofocus`.
fn replay_needs_no_focus(engine: Engine) {
    let (browser, site) = (browser(engine), Site::tic_tac_toe("encoding=circuit"));
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
    game.finish(&mut Rng::with_seed(29));
    let script = "click('[data-control=replay]');
        document.activeElement.blur();
        return [all('[autofocus]').length, focused(), board()]";
    assert_eq!(game.page.run::<(u8, (), String)>(script, &[]), (0, (), ".../.../...".into()));
}

fn the_move_limit_calls_a_draw(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(7));
    let site = Site::get("connect-four", &["play.max-moves=5"]);
    for (opponent, first) in itertools::iproduct!([Opponent::Hard, Opponent::Friend, Opponent::Watch], Side::BOTH) {
        let mut game = Match::open(&browser, site, Hand::Script, opponent, first);
        game.finish(&mut rng);
        assert_eq!((game.model.position.plies, game.model.position.outcome), (5, Some(Outcome::Draw)));
        game.undo();
    }
}

/// An old browser is imitated by renaming, throughout the sheet, the feature that it lacks.
fn a_missing_feature_shows_a_note(engine: Engine) {
    let (browser, site) = (browser(engine), Site::tic_tac_toe("encoding=circuit"));
    let note = site.spec.text.get("unsupported");
    let shows = |page: &Page<'_>| -> (bool, bool) {
        page.run("return [root.innerText.includes(args[0]), shown('[data-cell]').length > 0]", &[note.into()])
    };
    assert_eq!(shows(&Page::open(&browser, &site.url(), Hand::Script)), (false, true));
    for (feature, unknown) in [("@property", "@other"), ("style(", "other("), ("mod(", "other("), (":has(", ":other(")]
    {
        let folder = site.with_sheet(|css| css.replace(feature, unknown));
        let page = Page::open(&browser, &file_url(&folder.path().join("index.html")), Hand::Script);
        assert_eq!(shows(&page), (true, false), "without {feature}");
    }
}

/// Password managers and other extensions ask for the style of every input, displayed or not.
fn reading_hidden_styles_changes_nothing(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(26));
    for site in &Site::of_each_kind(&[])[1..] {
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, Side::X);
        for (opponent, first) in [(Opponent::Hard, Side::X), (Opponent::Friend, Side::O)] {
            game.restart(opponent, first);
            while !game.model.is_over() {
                game.page.run::<()>("all('*').forEach(each => getComputedStyle(each).color)", &[]);
                game.step(&mut rng);
            }
        }
    }
}

/// These cells have numbers above 255, and their diagonals below 0.
#[test]
#[ignore = "needs browsers"]
fn the_computer_plays_on_the_last_rows_of_a_large_board() {
    let (browser, site) = (browser(Engine::Chromium), Site::get("gomoku-19", &["play.max-moves=12"]));
    let mut game = Match::open(&browser, site, Hand::Script, Opponent::Medium, Side::X);
    for name in ["a5", "b4", "c3", "d2", "e1"] {
        if game.model.moves().contains(&site.move_named(name)) {
            game.play_named(name);
        }
    }
    let replies = game.model.position.board.cells_with(Square::Mark(Side::O));
    assert!(replies.map(Cell::index).max() > Some(255), "{}", game.model);
}
