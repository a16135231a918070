//! Circuits that are composed from primitives, against the plain rules.

use cssttt::internals::encode::Encoding;
use cssttt::internals::encode::circuit::{Machine, Session};
use cssttt::internals::game::{Move, Outcome, Side};
use cssttt::internals::opponent::policy::{Claim, Layer, Unproven};
use cssttt::internals::search::Budget;
use cssttt::internals::spec::Opponent;
use cssttt::internals::verify;
use itertools::Itertools;

use crate::support::built::Built;
use crate::support::{mixes, recorded, varied};

#[test]
#[ignore = "needs CSSTTT_DATA"]
fn circuits_offer_every_move_and_show_every_board_in_outside_data() {
    let records = recorded::records();
    assert_eq!(records.len(), 32);
    for (name, records) in &records.iter().chunk_by(|record| &record.game) {
        let built = Built::new(&format!("extends = '{name}'\nboard.numbering = 'bottom'\nplay.opponents = ['friend']"));
        let named = |each: &Move| each.name(built.spec.game.grid());
        for record in records {
            let mut page = Session::start(built.machine(), Opponent::Friend, Side::X, 0);
            for ply in &record.plies {
                let offered = page.offered();
                assert_eq!(
                    (page.turn().to_string(), &offered.iter().map(named).sorted().collect()),
                    (ply.side.clone(), &ply.legal)
                );
                page.play(offered.into_iter().find(|each| named(each) == ply.played).unwrap());
                assert_eq!(page.board().to_string(), ply.board);
            }
            let winner = Side::BOTH.into_iter().find(|&side| page.outcome() == Some(Outcome::Won(side)));
            assert_eq!(winner.map_or("draw".into(), |side| format!("won-{side}")), record.result);
        }
    }
}

/// `check` holds each level to its promises: it takes a win, and avoids a loss where gates can see one.
fn mixes_agree(seed: u64, longest_side: u8, count: usize) {
    let plays = ["['friend', 'watch'], first = 'x'", "['medium'], first = 'o'", "['friend', 'hard'], first = 'x'"];
    for (file, play) in
        mixes::game_files(seed, longest_side).zip(plays.into_iter().cycle().skip(seed as usize)).take(count)
    {
        let built =
            Built::unsolved(&format!("{file}encoding = 'circuit'\nplay = {{ opponents = {play}, max-moves = 40 }}"));
        let work = built.machine().size() * 8 * 60;
        let checked = verify::check_within(&built.spec.game, &built.logic, Budget::default(), &|_, _| {}, work);
        checked.unwrap_or_else(|problem| panic!("{}\n{}", built.file, problem.plain()));
    }
}

#[test]
fn mixes_of_the_whole_language_agree_with_the_engine() {
    let plays = ["opponents = ['friend', 'watch']", "opponents = ['medium', 'hard'], look-ahead = [2, 1]"];
    for (file, play) in varied::game_files(2).zip(plays.into_iter().cycle()).take(160) {
        let play = if file.contains("players = 1") { "opponents = ['friend']" } else { play };
        let built = Built::unsolved(&format!("{file}encoding = 'circuit'\nplay = {{ {play}, max-moves = 24 }}"));
        let work = built.machine().size() * 8 * 40;
        let checked = verify::check_within(&built.spec.game, &built.logic, Budget::default(), &|_, _| {}, work);
        checked.unwrap_or_else(|problem| panic!("{}\n{}", built.file, problem.plain()));
    }
}

#[test]
fn small_mixes_agree_with_the_plain_rules() {
    mixes_agree(1, 4, 150);
}

#[test]
fn larger_mixes_agree_with_the_plain_rules() {
    mixes_agree(2, 6, 60);
}

/// The page after two friends have played these moves.
fn after<'a>(built: &'a Built, moves: &str) -> Session<'a> {
    let mut page = Session::start(built.machine(), Opponent::Friend, Side::X, 0);
    for name in moves.split_whitespace() {
        let offered = page.offered().into_iter().find(|each| each.name(built.spec.game.grid()) == name);
        page.play(offered.unwrap_or_else(|| panic!("{name} is not offered in {}", page.board())));
    }
    page
}

#[test]
fn only_the_pieces_that_ended_the_game_are_lit() {
    let lit = |file: &str, moves: &str| {
        let built = Built::unsolved(&format!("{file}\nplay.opponents = ['friend']"));
        after(&built, moves).lit().into_iter().map(|cell| built.spec.game.grid().name(cell)).join(" ")
    };
    let hex = "extends = 'hex'\nboard.numbering = 'bottom'\nboard.start = 'x..../...../.....'";
    assert_eq!(lit(hex, "d3 a1 d2 b1"), "");
    assert_eq!(lit(hex, "d3 a1 d2 b1 c1"), "d3 d2 c1");
    assert_eq!(lit("extends = 'three-mens-morris'", "a1 a2 b1 b2 c1"), "a1 b1 c1");
    assert_eq!(lit("extends = 'breakthrough'\nboard.start = '..o/x../.x.'", "a2-a3"), "a3");
    let walkers = "board.start = 'x..o/x..x/.x..'\nrules = { moves = [{ action = 'step' }], ends = [{ when = 'connect', result = 'win' }] }";
    assert_eq!(lit(walkers, "b1-a1"), "a3 a2 a1");
}

#[test]
fn a_circuit_that_would_lag_is_refused() {
    let file = "board = { rows = 13, columns = 12, wrap = true, layout = 'centre' }\n\
                rules = { moves = [{ action = 'place', flips = true }], ends = [{ when = 'stuck', result = 'most' }] }";
    let refusal = cssttt::build("wide.toml", file, &cssttt::Options::new()).unwrap_err().to_string();
    assert!(refusal.contains("a move would lag") && refusal.contains("wide.toml:1:"), "{refusal}");
}

fn is_perfect(built: &Built) -> Result<usize, String> {
    verify::prove_perfect(built.machine(), Budget::default(), &|_, _| {}).map_err(|problem| problem.to_string())
}

#[test]
fn small_games_are_perfect() {
    let games = [
        "extends = 'three-mens-morris'",
        "extends = 'reversi'\nboard = { rows = 4, columns = 4 }",
        "extends = 'hex'\nboard = { rows = 3, columns = 3 }",
    ];
    let mixes = mixes::game_files(4, 3)
        .take(50)
        .map(|file| format!("{file}encoding = 'circuit'\nplay.opponents = ['hard', 'watch']"));
    let mut booked = 0;
    for file in games.map(String::from).into_iter().chain(mixes) {
        let built = Built::new(&file);
        if built.logic.policy.claim == Claim::Evaluation(Some(Unproven::RepetitionSpoils)) {
            continue;
        }
        assert_eq!(built.logic.policy.kind(), Some("perfect"), "{file}");
        let Some(answers) = built.logic.policy.answers() else { continue };
        booked += usize::from(!answers.entries.is_empty());
        assert_eq!(is_perfect(&built), Ok(answers.positions), "{file}");
    }
    assert!(booked > 10, "only {booked} games needed a book");
}

#[test]
fn morris_always_wins_when_it_starts_and_a_dropped_answer_is_caught() {
    let mut built = Built::new("extends = 'three-mens-morris'\nplay.first = 'o'");
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..built.machine().seeds() * 5 {
        let mut page = Session::start(built.machine(), Opponent::Hard, Side::O, seed / 5);
        while page.outcome().is_none() {
            match rng.choice(page.offered()) {
                Some(chosen) => page.play(chosen),
                None => _ = page.reply(),
            }
        }
        assert_eq!(page.outcome(), Some(Outcome::Won(Side::O)));
    }
    let Layer::Answers(answers) = &mut built.logic.policy.layers[0] else { panic!("morris needs a book") };
    answers.entries.pop().unwrap();
    built.logic.encoding =
        Encoding::Circuit(Machine::new(&built.spec.game, &built.spec.play, &built.logic.policy).unwrap().into());
    assert!(is_perfect(&built).unwrap_err().contains("is not perfect"));
}

#[test]
fn medium_takes_a_free_piece() {
    for (game, start, capture) in [
        ("breakthrough", "oooooo/....../..o.../...x../....../x.xxxx", "c4-d3"),
        ("surakarta", "o....o/....../....../....../...o../.x...x", "d2-b1"),
    ] {
        let built = Built::unsolved(&format!("extends = '{game}'\nboard.start = '{start}'"));
        for seed in 0..built.machine().seeds() {
            assert_eq!(
                Session::start(built.machine(), Opponent::Medium, Side::O, seed).reply().name(built.spec.game.grid()),
                capture
            );
        }
    }
}

#[test]
fn a_king_hunts_when_ahead_and_flees_when_behind() {
    for (start, good) in [
        (".......q/......../......../....q.../......../......../......../k.......", &["e5-d4", "h8-g7"][..]),
        ("......../......../......../....q.../......../......../......../k.k.....", &["e5-f6"]),
    ] {
        let built = Built::unsolved(&format!("extends = 'checkers'\nboard.start = '{start}'"));
        for seed in 0..built.machine().seeds() {
            let reply = Session::start(built.machine(), Opponent::Hard, Side::O, seed).reply();
            assert!(good.contains(&reply.name(built.spec.game.grid()).as_str()), "{reply:?} in {start}");
        }
    }
}
