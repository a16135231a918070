//! `play.win-in`, against a plain minimax that shares nothing with the solver but the rules.

use std::path::Path;

use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::game::{Attempt, Game, Outcome, Position, Side};
use cssttt::internals::opponent::attempts::{Replying, missing_answers};
use cssttt::internals::opponent::policy::{Claim, Layer, Policy};
use cssttt::internals::opponent::rule_list::RuleReason;
use cssttt::internals::search::{Budget, PuzzleSolver};
use cssttt::internals::spec::{Opponent, Source, Spec};
use cssttt::internals::verify;
use itertools::Itertools;
use scraper::Html;

use crate::support::built::{Built, READABLE, select};
use crate::support::mixes;
use crate::support::sandbox::{CHECKOUT, Sandbox, tree};

fn file(built_in: &str, start: &str, moves: u16) -> String {
    format!("extends = '{built_in}'\nboard.start = '{start}'\nplay.win-in = {moves}\n")
}

fn corner(moves: u16) -> String {
    file("tic-tac-toe", ".x./.../o..", moves)
}

/// Whether `x` is sure to win with `spare` moves still in hand.
fn wins(game: &Game, attempt: &Attempt, spare: u16) -> bool {
    let mut after =
        game.moves(&attempt.position).into_iter().map(|legal| wins(game, &attempt.after(game, legal), spare));
    match (attempt.position.outcome, attempt.position.turn) {
        _ if attempt.left < spare => false,
        (Some(outcome), _) => outcome == Outcome::Won(Side::X),
        (None, Side::X) => after.any(|wins| wins),
        (None, Side::O) => after.all(|wins| wins),
    }
}

/// The most moves that `x` can be sure to have in hand when it wins. `None` if it cannot be sure to win.
fn to_spare(game: &Game, attempt: &Attempt) -> Option<u16> {
    (0..=attempt.left).take_while(|&spare| wins(game, attempt, spare)).last()
}

/// Plays every attempt on the page, and returns the most moves that any leaves in hand.
fn every_attempt<P: Replying>(game: &Game, page: &P, attempt: &Attempt, agrees: &dyn Fn(&P, &Position)) -> Option<u16> {
    let position = &attempt.position;
    agrees(page, position);
    let after = |legal| every_attempt(game, &page.after(legal), &attempt.after(game, legal), agrees);
    match position.turn {
        _ if position.outcome.is_some() => to_spare(game, attempt),
        Side::X => game.moves(position).into_iter().map(after).max().flatten(),
        Side::O => {
            let spared = after(page.reply_in(position).unwrap());
            assert_eq!(spared, to_spare(game, attempt), "the reply gives in too soon: {attempt:?}");
            spared
        }
    }
}

fn try_build(file: &str) -> Option<Built> {
    let spec =
        Spec::load(&Source::Text { name: "game.toml".into(), text: file.into() }, &["title=Puzzle".into()]).ok()?;
    let logic = Logic::new(&spec, Effort { budget: Budget { positions: 200_000 }, ..Effort::default() }).ok()?;
    Some(Built { file: file.into(), spec, logic })
}

/// The puzzle and whether it has a book, unless it is refused.
fn defends_longest(file: &str) -> Option<(Built, bool)> {
    let built = try_build(file)?;
    println!("{file}");
    let (game, puzzle) = (&built.spec.game, built.spec.play.puzzle.unwrap());
    let (start, policy) = (puzzle.start(game), &built.logic.policy);
    let spared = match &built.logic.encoding {
        Encoding::Circuit(machine) => {
            every_attempt(game, &Session::start(machine, Opponent::Hard, Side::X, 0), &start, &|page, position| {
                assert_eq!((&page.board(), page.outcome()), (&position.board, position.outcome));
            })
        }
        Encoding::Selectors(selectors) => every_attempt(game, &&**selectors, &start, &|page, position| {
            assert_eq!(page.read(Opponent::Hard, Side::X, &position.board).outcome, position.outcome);
        }),
    };
    assert_eq!(spared, Some(puzzle.moves - built.logic.win.as_ref().unwrap().shortest));
    let is_booked = match policy.last() {
        Layer::Rules(lists) => lists.o.rules.iter().any(|rule| rule.reason == RuleReason::Pattern),
        _ => !policy.answers().unwrap().entries.is_empty(),
    };
    Some((built, is_booked))
}

#[test]
fn every_attempt_meets_the_longest_defence() {
    let sliding = "rules.moves = [{ action = 'step', directions = ['lines'] }]";
    let files = [
        corner(3),
        corner(4),
        file("misere", ".../.ox/...", 3),
        // On these three the walk takes its shortcuts.
        file("five-by-five", "..xxo/x.o.x/xox../o.o../x.oo.", 4),
        file("five-by-five", "xxxooo/x...x./o..xox/x....o/oox..o/o..oxx", 3),
        file("five-by-five", "xxxoox/.#x.x./xox##./.ooxxx/..#o.#/xx.#xo", 4) + "rules.exact = true",
        file("connect-four", "......./......./......x/......x/.oox.oo/ooxxoxx", 3),
        file("three-mens-morris", ".x./xox/.oo", 3) + sliding,
        file("reversi", ".ooo../xxxxxo/..xxxo/oooooo/..x.xo/xxxxxx", 4),
        file("reversi", "xxxxo./xxxo.x/xxoox./xxox.o/xoxxoo/oooooo", 3),
        file("checkers", "......../q......./.x....../......k./......../..o.o.../......../........", 2),
        file("hex", ".ooox/oxoo./..xxx/x...o/....x", 3),
    ];
    let booked = files.iter().filter(|file| defends_longest(file).unwrap().1).count();
    assert!(booked >= 4, "only {booked} circuits needed a book");
    let in_selectors = files.iter().filter_map(|file| defends_longest(&format!("encoding = 'selectors'\n{file}")));
    let answered = in_selectors.map(|(_, is_booked)| is_booked).collect_vec();
    assert!(answered.len() == 7 && answered.contains(&true), "of the line games, these needed answers: {answered:?}");
}

#[test]
fn random_rules_meet_the_longest_defence() {
    let files = mixes::game_files(5, 3).take(120).map(|file| file + "play.win-in = 3");
    let puzzles = files.filter_map(|file| defends_longest(&file)).collect_vec();
    let has = |wanted: fn(&Built) -> bool| puzzles.iter().any(|(built, _)| wanted(built));
    assert!(puzzles.iter().any(|&(_, is_booked)| is_booked));
    assert!(has(|it| it.spec.game.traits.passes) && has(|it| it.spec.game.traits.has_mid_turns));
    assert!(has(|it| it.spec.play.puzzle.unwrap().awaits_reply));
}

#[test]
fn a_pass_is_a_move_and_so_is_a_whole_chain() {
    let left_after = |file: String, moves: &[&str]| {
        let spec = Spec::load(&Source::Text { name: "game.toml".into(), text: file }, &[]).unwrap();
        let (game, mut attempt) = (&spec.game, spec.play.puzzle.unwrap().start(&spec.game));
        let play = |name: &&str| {
            let legal = game.moves(&attempt.position).into_iter().find(|it| it.name(game.grid()) == *name);
            attempt = attempt.after(game, legal.unwrap_or_else(|| panic!("{name} is not legal")));
            attempt.left
        };
        moves.iter().map(play).collect_vec()
    };
    let chain = file("checkers", "......../q......./.x....../......k./......../..o.o.../......../........", 2);
    assert_eq!(left_after(chain, &["g5-f4", "a7-c5", "f4-d2", "d2-b4", "b4-d6"]), [1, 1, 1, 1, 0]);
    assert_eq!(left_after(file("reversi", "xo..../....../ox..../....../ox....", 3), &["c1", "c3"]), [2, 1]);
}

#[test]
fn check_catches_a_page_without_its_book() {
    let built = Built::new(&corner(3));
    let (game, play) = (&built.spec.game, &built.spec.play);
    let prove = |logic| verify::prove_defence(game, logic, play.puzzle.unwrap(), Budget::default(), &|_, _| {});
    assert!(prove(&built.logic).is_ok());
    let bare = Machine::new(game, play, &Policy::scoring(game, play, None, Claim::Evaluation(None))).unwrap();
    let bare = Logic { encoding: Encoding::Circuit(Box::new(bare)), ..built.logic.clone() };
    assert!(prove(&bare).unwrap_err().plain().contains("gives in too soon"));
}

#[test]
fn what_is_no_puzzle_is_refused_with_the_fix() {
    let cases = [
        (corner(2), "", "x cannot force a win in 2 moves: the shortest takes 3"),
        (file("tic-tac-toe", ".../.../...", 1), "", "x cannot force a win in 1 move, or at all"),
        (file("three-mens-morris", ".../.../...", 2), "--set rules.line=3 --set board.start=.../.#./...", "or even in"),
        (corner(13), "", "must be a whole number from 1 to 12"),
        (corner(0), "", "must be a whole number from 1 to 12"),
        (corner(3) + "play.first = 'o'", "", "remove `play.first`"),
        (corner(3), "--set play.opponents=easy", "remove `play.opponents`"),
        (corner(3) + "play.max-moves = 9", "", "remove `play.max-moves`"),
        (corner(3), "--exhaustive", "Leave out --exhaustive"),
        (corner(3), "--max-positions 10", "too deep to prove"),
        (file("reversi", "ox../..../..../....", 1), "", "x has none"),
    ];
    for (text, flags, complaint) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("cssttt.toml", text).run(&format!("build {flags}")).fails(1).complains(complaint);
    }
}

#[test]
fn a_hopeless_walk_is_given_up_early() {
    let text = std::fs::read_to_string(Path::new(CHECKOUT).join("games/puzzles/no-rest.toml")).unwrap();
    let spec = Spec::load(&Source::Text { name: "game.toml".into(), text }, &["play.win-in=5".into()]).unwrap();
    let (game, play, budget) = (&spec.game, &spec.play, Budget { positions: 3_000_000 });
    let machine = Machine::new(game, play, &Policy::scoring(game, play, None, Claim::Evaluation(None))).unwrap();
    let mut defender = PuzzleSolver::new(game, play.puzzle.unwrap(), budget);
    let page = Session::start(&machine, Opponent::Hard, Side::X, 0);
    assert!(missing_answers(&page, &mut defender, budget, &|_, _| {}).is_err());
    assert!(defender.spent() < budget.positions / 4, "it spent {}", defender.spent());
}

#[test]
fn the_page_states_the_task_and_has_no_dialog() {
    let said = |file: &str, selector: &str| {
        let page = Html::parse_document(&Built::new(file).text(&READABLE).html);
        select(&page, selector).iter().map(|element| element.text().join("|")).unique().sorted().join(" ")
    };
    let stones = corner(3) + "theme.pieces = 'stones'\n";
    assert_eq!(said(&stones, "h1 + p"), "Black to move and win in 3 moves. Make 3 in a row.");
    assert_eq!(said(&stones, "[data-control=start], [data-option], [data-status=draw], [data-status=won-o]"), "");
    assert_eq!(said(&stones, "[data-status=won-x], [data-status=failed]"), "Not solved Solved!");
    let named = file("tic-tac-toe", "xx./oo./...", 1) + "text = { x = '<Cats>', won-x = 'Purr' }";
    assert_eq!(said(&named, "h1 + p, [data-status=won-x]"), "<Cats> to move and win in one. Make 3 in a row. Purr");
    for language in ["zh", "ja", "ko"] {
        let words = said(&format!("{stones}language = '{language}'"), "h1 + p, .moment");
        assert!(words.contains('3') && !words.contains(|c: char| c.is_ascii_alphabetic() || c == '{'), "{words}");
    }
}

#[test]
fn inspect_knows_the_solution_and_the_clock() {
    let sandbox = Sandbox::new();
    sandbox.write("cssttt.toml", corner(4)).run("inspect").succeeds().prints("and can win in 3");
    let puzzle = &sandbox.run("inspect --json --set play.win-in=3").json()["puzzle"];
    assert_eq!((&puzzle["win_in"], &puzzle["shortest"]), (&3.into(), &3.into()));
    assert_eq!(puzzle["first_moves"], serde_json::json!(["a3"]));
    assert!(sandbox.run("inspect tic-tac-toe --json").json()["puzzle"].is_null());
    let status =
        |flags: &str| sandbox.run(&format!("inspect --json --set play.win-in=3 {flags}")).json()["status"].take();
    assert_eq!(status("--moves 'a3 c3 b2 b1'"), "turn-x");
    assert_eq!(status("--moves 'a3 c3 b2 b1 c1'"), "won-x");
    assert_eq!(status("--moves 'a3 c3 b2 b1 a2'"), "failed");
    assert_eq!(status("--position xxo/xx./oo."), "failed");
}

#[test]
fn selectors_are_checked_and_the_panel_names_the_book() {
    let sandbox = Sandbox::new();
    sandbox.write("cssttt.toml", corner(3));
    sandbox.run("check --set encoding=selectors").succeeds().prints("selectors.").prints("holds out as long");
    sandbox.run("build --explain --set encoding=selectors").succeeds();
    sandbox.run("build --explain").succeeds();
    assert!(sandbox.read("dist/index.html").contains(r#"data-layer="book""#));
}

#[test]
fn the_pack_is_proven_and_each_puzzle_links_to_the_next() {
    let (sandbox, pack) = (Sandbox::new(), tree(&Path::new(CHECKOUT).join("games/puzzles")));
    for (name, bytes) in &pack {
        sandbox.write(&format!("pack/{name}"), bytes);
    }
    let checked = sandbox.run("check pack").succeeds().stdout;
    for claim in [", only by", "holds out as long as possible"] {
        assert_eq!(checked.matches(claim).count(), pack.len(), "{checked}");
    }
    assert!(!checked.contains("and can win in"), "{checked}");

    sandbox.write("pack/plain.toml", "order = 2\nplay.opponents = ['easy']").run("build pack").succeeds();
    let links = |folder: &str, selector: &str| {
        let page = Html::parse_document(&sandbox.read(&format!("dist/{folder}index.html")));
        let addresses = select(&page, selector).into_iter().filter_map(|link| link.attr("href")).unique();
        addresses.map(|it| it.trim_start_matches("../").replace("index.html", "")).collect_vec()
    };
    let chain = std::iter::successors(Some("two-ways/".to_owned()), |folder| links(folder, ".onward").pop());
    let cards = links("", "a").into_iter().filter(|folder| folder != "plain/");
    assert_eq!(chain.take(99).collect_vec(), cards.collect_vec());
    assert!(links("plain/", ".onward").is_empty());
}
