//! What is proven of `hard` where it is not perfect: the walks, and that they catch a change.

use cssttt::internals::encode::circuit::Machine;
use cssttt::internals::game::{Board, Move, Side};
use cssttt::internals::opponent::policy::{Guarantee, Layer, Policy};
use cssttt::internals::opponent::promises::Promise;
use cssttt::internals::opponent::promises::plan::{DIGITS, PlanNode};
use cssttt::internals::opponent::scoring::{LineScore, Quick, code};
use cssttt::internals::opponent::signature::Signature;
use cssttt::internals::opponent::weights::WeightsFile;
use cssttt::internals::search::bitboard::each;
use cssttt::internals::verify;
use itertools::Itertools;

use crate::support::built::{Built, READABLE};

fn built_in(name: &str) -> Built {
    Built::new(&format!("extends = '{name}'"))
}

fn line_score(built: &Built) -> &LineScore {
    let Layer::Threats(line_score) = built.logic.policy.last() else { panic!("{} has no score", built.file) };
    line_score
}

#[track_caller]
fn proves(name: &str, first: Side, promise: Promise) {
    let built = built_in(name);
    let walked = verify::prove(&built.spec.game, &built.logic.policy, built.machine(), first, &|_, _| {});
    let walked = walked.unwrap_or_else(|problem| panic!("{}", problem.plain())).expect("there is a promise");
    println!("{walked}");
    assert_eq!(walked.promise, promise);
    assert!(walked.positions > 1000, "{walked}");
}

#[test]
fn connect_four_always_wins_moving_first() {
    proves("connect-four", Side::O, Promise::Wins);
}

#[test]
fn connect_four_takes_thirteen_discs_to_beat() {
    proves("connect-four", Side::X, Promise::Holds(12));
}

#[test]
fn five_by_five_never_loses() {
    Side::BOTH.into_iter().for_each(|first| proves("five-by-five", first, Promise::NeverLoses));
}

/// What the walk says of a page that is built from a changed policy.
fn complaint(name: &str, first: Side, tamper: impl FnOnce(&mut Policy)) -> String {
    let mut built = built_in(name);
    tamper(&mut built.logic.policy);
    let machine = Machine::new(&built.spec.game, &built.spec.play, &built.logic.policy).unwrap();
    verify::prove(&built.spec.game, &built.logic.policy, &machine, first, &|_, _| {}).unwrap_err().to_string()
}

#[test]
fn a_changed_digit_is_caught() {
    let complaint = complaint("connect-four", Side::O, |policy| {
        let Some(Layer::Plan(plan)) = policy.layers.get_mut(1) else { panic!("the plan follows the tactics") };
        let top_row = plan.bitboard.all & !plan.bitboard.beneath(plan.bitboard.all);
        let fourth_rank = plan.bitboard.beneath(plan.bitboard.beneath(top_row));
        let Some(PlanNode::Diagram(diagram)) = plan.nodes.iter_mut().find(|node| matches!(node, PlanNode::Diagram(_)))
        else {
            panic!("the plan has a diagram")
        };
        let most_urgent = each(fourth_rank).min_by_key(|&cell| diagram.digit(cell)).unwrap();
        *diagram = diagram.with(most_urgent, DIGITS - 1);
    });
    assert!(complaint.contains("breaks its promise: it always wins, but"), "{complaint}");
}

#[test]
fn a_dropped_entry_is_caught() {
    for (name, promise) in [("five-by-five", "it never loses"), ("connect-four", "it never loses within 12")] {
        let complaint = complaint(name, Side::X, |policy| {
            let book =
                policy.layers.iter_mut().find_map(|it| if let Layer::Book(book) = it { Some(book) } else { None });
            let entries = &mut book.unwrap().entries;
            // A style's entries go by depth. Early ones may only save others, but the deepest mends a real mistake.
            let person_starts = |board: &Board| board.pieces(Side::X).count() > board.pieces(Side::O).count();
            entries.remove(entries.iter().rposition(|entry| entry.style == 0 && person_starts(&entry.board)).unwrap());
        });
        assert!(complaint.contains(&format!("breaks its promise: {promise}")), "{complaint}");
    }
}

#[test]
fn promises_belong_to_a_board_and_its_rules() {
    let guarantees = |keys: &str| Built::new(&format!("extends = 'five-by-five'\n{keys}")).logic.policy.guarantees();
    assert_eq!(guarantees("title = 'Mine'\ntheme.name = 'wood'"), [Guarantee::Either(Promise::NeverLoses)]);
    assert_eq!(guarantees("play.first = 'o'"), [Guarantee::First(Promise::NeverLoses)]);
    for other in ["board.columns = 6", "rules.misere = true", "play.opponents = ['medium', 'watch']"] {
        assert_eq!(guarantees(other), [], "{other}");
    }
}

#[test]
fn the_plan_needs_the_whole_game_on_its_own_board() {
    let guarantees = |keys: &str| Built::new(&format!("extends = 'connect-four'\n{keys}")).logic.policy.guarantees();
    let holds = Guarantee::Second(Promise::Holds(12));
    assert_eq!(guarantees("theme.name = 'wood'"), [Guarantee::First(Promise::Wins), holds]);
    for other in ["play.max-moves = 30", "play.first = 'x'"] {
        assert_eq!(guarantees(other), [holds], "{other}");
    }
    assert_eq!(guarantees("board.columns = 8"), []);
}

#[test]
fn a_promise_is_walked_within_the_limit_and_under_either_numbering() {
    let limits = [1, 2, 7, 10].map(|limit| format!("play.max-moves = {limit}"));
    for (name, keys) in ["five-by-five", "connect-four"].into_iter().cartesian_product(limits) {
        let built = Built::new(&format!("extends = '{name}'\nboard.numbering = 'top'\n{keys}"));
        let walked = verify::prove(&built.spec.game, &built.logic.policy, built.machine(), Side::X, &|_, _| {});
        assert!(walked.unwrap_or_else(|problem| panic!("{}\n{}", built.file, problem.plain())).is_some());
        assert_ne!(built.logic.policy.promises.o, Some(Promise::Wins));
    }
}

#[test]
fn weights_for_another_game_are_told_what_differs() {
    let signature = |board: &str, rules: &str| Signature { board: board.into(), rules: rules.into() };
    let cases = [
        ("7x8", "place, pass", "another board: 7x7, and this one is 7x8"),
        ("x../...", "place, pass", "another board or start position"),
        ("7x7", "place, crown", "other rules: it has `pass`, and this game has `crown`"),
        ("7x7", "place", "other rules: this game lacks `pass`"),
        ("7x7", "place, pass, crown", "other rules: it lacks `crown`"),
    ];
    for (board, rules, difference) in cases {
        let file = WeightsFile {
            game: signature("7x7", "place, pass"),
            weights: Default::default(),
            value: Default::default(),
        };
        let refusal = file.suiting(signature(board, rules), &[], &[]).unwrap_err();
        assert_eq!(refusal.to_string(), format!("was fitted to {difference}"));
    }
}

#[test]
fn the_page_says_what_is_proven() {
    let html = |name: &str| built_in(name).text(&READABLE).html;
    assert!(html("connect-four").contains("proven to win whenever it starts"));
    assert!(html("connect-four").contains("fewer than 13 moves"));
    assert!(html("five-by-five").contains("proven never to lose"));
    assert!(!html("gomoku").contains("proven"));
}

#[test]
fn the_search_for_books_sees_the_features_that_the_page_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for built in ["connect-four", "five-by-five"].map(built_in) {
        let (game, LineScore::Windows(windows)) = (&built.spec.game, line_score(&built)) else {
            panic!("a surveyed board")
        };
        let quick = Quick::new(*windows.clone()).unwrap();
        let mut position = game.start(Side::X);
        for _ in 0..2000 {
            let (codes, marks) = (
                game.grid().cells().map(|cell| code(position.board[cell])),
                quick.bitboard.marks(&position.board, position.turn),
            );
            let offers =
                windows.offers(&codes.collect_vec(), &(position.turn == Side::X).into(), &mut |_, value| value);
            for offer in quick.offers(marks, quick.bitboard.playable(marks.filled())) {
                let plain = offers.iter().find(|plain| plain.playable == 1 && plain.landing == offer.landing).unwrap();
                assert_eq!(windows.features(&offer, true), windows.features(plain, true), "{}", position.board);
                assert_eq!(windows.tactics(&offer), windows.tactics(plain), "{}", position.board);
            }
            let next: Move = rng.choice(game.moves(&position)).unwrap();
            position =
                Some(game.play(&position, next)).filter(|it| it.outcome.is_none()).unwrap_or(game.start(Side::X));
        }
    }
}
