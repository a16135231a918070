//! The games that are written as lists, against the plain rules and against outside facts.

use cssttt::internals::game::{Game, Move, Outcome, Position, Side, Square};
use cssttt::internals::search::{Budget, sequences};
use cssttt::internals::spec::{Source, Spec, built_ins};
use itertools::Itertools;

use crate::oracle::Plain;
use crate::support::{mixes, recorded, varied};

pub fn game(name: &str, sets: &[&str]) -> Game {
    let sets = sets.iter().map(|&set| set.to_owned()).collect_vec();
    let spec = Spec::load(&Source::built_in(name).unwrap(), &sets);
    spec.unwrap_or_else(|problem| panic!("{}", problem.plain())).game
}

#[test]
#[ignore = "needs CSSTTT_DATA"]
fn outside_data_has_the_same_moves_boards_and_results() {
    let records = recorded::records();
    assert_eq!(records.iter().map(|record| &record.game).unique().count(), 4);
    for record in records {
        let game = game(&record.game, &["board.numbering=bottom"]);
        let mut position = game.start(Side::X);
        assert_eq!(position.board.to_string(), record.start);
        for ply in &record.plies {
            let legal = game.moves(&position).iter().map(|legal| legal.name(game.grid())).sorted().collect_vec();
            assert_eq!((&position.turn.to_string(), &legal), (&ply.side, &ply.legal), "{}", position.board);
            position = game.play(&position, ply.move_in(&game, &position));
            assert_eq!(position.board.to_string(), ply.board);
        }
        let Some(Outcome::Won(winner)) = position.outcome else { panic!("nobody has won {}", position.board) };
        assert_eq!(format!("won-{winner}"), record.result);
    }
}

fn result(position: &Position) -> Option<String> {
    position.outcome.map(|it| if let Outcome::Won(side) = it { format!("won-{side}") } else { "draw".into() })
}

/// Also holds the analyses to their word, as the refusals and the gates do. Returns the number of finished games.
fn agrees_with_the_plain_rules(file: &str, games: usize, most_plies: u16, random: &mut fastrand::Rng) -> usize {
    let game = mixes::load(file).game;
    let finishes = |&first: &Side| {
        let mut position = game.start(first);
        // Under even rules the seats trade only their pieces, which the plain rules can take as another start.
        let opener = if game.opener.is_some() { position.role(first) } else { first };
        let mut plain =
            Plain::new(file, &position.in_roles().board.to_string(), if opener == Side::X { 'x' } else { 'o' });
        let mut last: [Option<Move>; 2] = [None; 2];
        loop {
            let (moves, roles) = (game.moves(&position), position.in_roles());
            let picks = |it: &Move| (it.from.map(|from| from.index()), it.to.index());
            let found =
                (roles.board.to_string(), roles.turn.to_string(), result(&roles), moves.iter().map(picks).collect());
            assert_eq!(found, (plain.picture(), plain.turn.to_string(), plain.result.clone(), plain.moves()), "{file}");
            let is_foreseen = |cell| roles.board[cell] == Square::Hole || game.possible(cell).has(roles.board[cell]);
            assert!(
                game.grid().cells().all(is_foreseen) && game.longest().is_none_or(|it| position.plies <= it),
                "{file}"
            );
            // Half the time a piece goes back, or positions would hardly ever repeat.
            let undoes = |it: &&Move| {
                last[position.turn as usize].is_some_and(|last| (Some(it.to), it.from) == (last.from, Some(last.to)))
            };
            let chosen = moves.iter().find(undoes).filter(|_| random.bool()).or(random.choice(&moves));
            let Some(&legal) = chosen.filter(|_| position.plies < most_plies) else {
                return position.outcome.is_some();
            };
            last[position.turn as usize] = Some(legal);
            plain.play(picks(&legal));
            position = game.play(&position, legal);
        }
    };
    let firsts = mixes::load(file).play.first.sides();
    firsts.iter().copied().cycle().take(games).filter(finishes).count()
}

#[test]
fn random_mixes_lower_to_their_plain_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    let files = mixes::game_files(1, 5).take(400).chain(mixes::game_files(2, 7).take(60));
    let finished: usize = files.map(|file| agrees_with_the_plain_rules(&file, 4, 50, &mut random)).sum();
    assert!(finished > 1_200, "only {finished} games came to an end");
}

#[test]
fn mixes_of_the_whole_language_agree_with_the_plain_rules() {
    let mut random = fastrand::Rng::with_seed(1);
    let agrees = |file: String| agrees_with_the_plain_rules(&file, 2, 16, &mut random);
    let finished: usize = varied::game_files(1).take(250).map(agrees).sum();
    assert!(finished > 250, "only {finished} games came to an end");
}

#[test]
fn built_ins_lower_to_their_plain_rules() {
    // Named pieces, links, blocks and sowing are held to outside engines instead.
    let has_another_oracle =
        |text: &str| ["[rules.pieces", "links = ", "blocks = ", "\"sow\""].iter().any(|it| text.contains(it));
    let is_listed = |text: &str| text.contains("moves = ") && !has_another_oracle(text);
    let listed = built_ins().iter().filter(|built_in| is_listed(built_in.text)).collect_vec();
    assert!(listed.len() >= 6);
    for built_in in listed {
        assert!(
            agrees_with_the_plain_rules(built_in.text, 4, 300, &mut fastrand::Rng::with_seed(1)) > 0,
            "{}",
            built_in.name
        );
    }
}

/// The position after these plies from the start.
pub fn after(game: &Game, first: Side, moves: &str) -> Position {
    moves.split_whitespace().fold(game.start(first), |position, name| {
        let legal = game.moves(&position).into_iter().find(|it| it.name(game.grid()) == name);
        game.play(&position, legal.unwrap_or_else(|| panic!("{name} is not legal in {}", position.board)))
    })
}

#[test]
fn in_checkers_a_mans_move_restarts_the_count() {
    let game =
        game("checkers", &["board.start=.q....../......../......../......../......../......../......../k.....x."]);
    let (quiet, mut random) = (game.program.counters.len() - 1, fastrand::Rng::with_seed(1));
    // The kings wander without a capture or a repetition until one ply is left.
    let wander = |mut position: Position| {
        while position.counters[quiet] < 79 {
            let by_kings = game.moves(&position).into_iter().map(|it| game.play(&position, it));
            let is_calm = |next: &Position| {
                next.counters[quiet] > 0 && game.moves(next).iter().all(|&it| !game.captures(next, it))
            };
            position = random.choice(by_kings.filter(|next| next.outcome.is_none() && is_calm(next)).collect_vec())?;
        }
        Some(position)
    };
    let position = std::iter::repeat_n(game.start(Side::O), 100).find_map(wander).unwrap();
    for legal in game.moves(&position) {
        let by_a_man = position.board[legal.from.unwrap()] == Square::Mark(Side::X);
        assert_eq!(game.play(&position, legal).outcome, (!by_a_man).then_some(Outcome::Draw));
    }
}

#[test]
fn a_third_repetition_draws() {
    let game = game("three-mens-morris", &[]);
    let (placed, there_and_back) = ("a1 a3 c2 c1 b3 b1 ", "a1-a2 a3-b2 a2-a1 b2-a3 ");
    let moves = placed.to_owned() + &there_and_back.repeat(2);
    assert_eq!(after(&game, Side::X, moves.trim_end().rsplit_once(' ').unwrap().0).outcome, None);
    assert_eq!(after(&game, Side::X, &moves).outcome, Some(Outcome::Draw));
}

#[test]
fn the_longest_game_follows_from_the_rules() {
    let clobber = "board.start = 'xoxox/oxoxo/xoxox/oxoxo'\n\
        rules = { moves = [{ action = 'step', directions = ['orthogonal'], onto = 'enemy' }], ends = [{ when = 'stuck', result = 'lose' }] }";
    assert_eq!(mixes::load(clobber).game.longest(), Some(19));
    let longest = ["gomoku", "reversi", "breakthrough", "checkers"].map(|name| game(name, &[]).longest());
    assert_eq!(longest, [Some(225), Some(60), Some(177), None]);
}

#[test]
fn the_mixes_use_every_word_of_the_language() {
    let files = mixes::game_files(1, 5).take(120).join("");
    let words = "'place' 'step' 'jump' 'loop' 'line' 'connect' 'reach' 'stuck' 'quiet' 'repetition' first 'hex' 'kings' 'men' \"lines\" \
                 'enemy' 'any' 'most' 'fewest' supply";
    let flags =
        ["flips", "chain", "forced", "exact", "wrap", "gravity", "pass", "crown"].map(|it| format!("{it} = true"));
    words.split(' ').chain(flags.iter().map(String::as_str)).for_each(|word| assert!(files.contains(word), "{word}"));
}

/// The titles and the numbers of move sequences are those that version 0.1.0 gave.
#[test]
fn files_written_before_the_lists_are_the_same_games() {
    let files = [
        ("rules.kind = 'surakarta'", "Surakarta", [16, 256, 5382, 111122]),
        ("extends = 'connect-four'\nrules.kind = 'surakarta'\nboard.rows = 6", "Surakarta", [16, 256, 5382, 111122]),
        ("extends = 'surakarta'\nrules.kind = 'line'\nboard.columns = 4", "3 in a row · 4×3", [12, 132, 1320, 11880]),
        (
            "extends = 'surakarta'\nboard.start = '..o.../.o..o./....../....../.x..x./...x..'",
            "Surakarta",
            [22, 468, 9342, 179492],
        ),
        ("extends = 'misere'\nboard.wrap = true", "3 in a row · 3×3 · wraparound · misère", [9, 72, 504, 3024]),
        (
            "extends = 'gomoku'\nrules = { kind = 'line', line = 2, exact = true }\nboard.start = 'x.../.#../...o'",
            "Exactly 2 in a row · 4×3 · holes · puzzle",
            [9, 56, 266, 600],
        ),
        (
            "extends = 'connect-four'\nboard.columns = 3\nrules.misere = true",
            "4 in a row · 3×6 · gravity · misère",
            [3, 9, 27, 81],
        ),
        ("board.start = 'xo./ox./..o'", "3 in a row · 3×3 · puzzle", [4, 12, 24, 20]),
        ("board.start = 'xo..'\nrules.line = 4", "4 in a row · 4×1 · puzzle", [2, 2, 0, 0]),
    ];
    for (file, title, counts) in files {
        let Spec { game, title: own, .. } =
            Spec::load(&Source::Text { name: "game".into(), text: file.into() }, &[]).unwrap();
        let found = sequences(&game, &game.start(Side::X), 4, Budget::default(), &|_, _| {}).unwrap();
        assert_eq!((own.as_str(), found), (title, counts.into()), "{file}");
    }
}
