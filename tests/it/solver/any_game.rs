//! Games of every kind: outside figures, and the methods against each other.

use cssttt::internals::search::{Clock, ForcedWins, Tablebase, Walk, analyse, sequences, tree};
use rustc_hash::FxHashMap;

use super::*;
use crate::rules::game;
use crate::support::{mixes, random};

const QUIETLY: Progress<'_> = &|_, _| {};

fn move_names(game: &Game, moves: Vec<Move>) -> String {
    moves.into_iter().map(|legal| legal.name(game.grid())).sorted().join(" ")
}

/// Reversi by Aart Bik, checkers by Aart Bik and Martin Fierz, and Breakthrough as OpenSpiel plays it.
#[test]
fn sequences_count_turns() {
    let figures: [(&str, &[u64]); 3] = [
        ("reversi", &[4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288]),
        ("checkers", &[7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931]),
        ("breakthrough", &[22, 484, 11_132, 256_036]),
    ];
    for (name, counts) in figures {
        let game = game(name, &[]);
        let found = sequences(&game, &game.start(Side::X), counts.len() as u32, Budget::default(), QUIETLY);
        assert_eq!(found.unwrap(), counts, "{name}");
    }
}

#[test]
fn three_mens_morris_is_won_by_the_centre() {
    let game = game("three-mens-morris", &[]);
    let solution = solve(&game, &game.start(Side::X), Budget::default(), QUIETLY).unwrap();
    assert_eq!(
        (solution.value.outcome(Side::X), move_names(&game, solution.keeping_moves())),
        (Outcome::Won(Side::X), "b2".into())
    );
    assert_eq!(census(solution).games, None, "play can go round in circles");
}

#[test]
fn five_first_moves_win_the_smallest_hex() {
    let game = game("hex", &["board.rows=3", "board.columns=3"]);
    let solution = solve(&game, &game.start(Side::X), Budget::default(), QUIETLY).unwrap();
    assert_eq!(move_names(&game, solution.keeping_moves()), "a2 a3 b2 c1 c2");
    assert_eq!((solution.value, census(solution).finished.drawn), (Value::Win(5), 0));
}

#[test]
fn large_games_are_refused_before_any_progress() {
    let progress = |positions, _| panic!("worked through {positions} positions");
    for name in ["reversi", "hex", "breakthrough", "checkers", "surakarta"] {
        let game = game(name, &[]);
        let refusal = solve(&game, &game.start(Side::X), Budget::default(), &progress).err();
        assert_eq!(refusal, Some(TooLarge::Positions { limit: Budget::default().positions }), "{name}");
    }
}

/// Each has a few times more positions than the budget, which takes seconds to find out by listing them.
#[test]
fn games_just_past_the_budget_are_refused_in_a_tenth_of_it() {
    let clobber = "board.start = 'xoxox/oxoxo/xoxox/oxoxo'\n\
                   rules.moves = [{ action = 'step', directions = ['orthogonal'], onto = 'enemy' }]\n\
                   rules.ends = [{ when = 'stuck', result = 'lose' }]";
    let progress = |moves, most| assert!(moves < most / 10, "worked through {moves} moves");
    for file in [
        clobber,
        "extends = 'hex'\nboard = { rows = 4, columns = 4 }",
        "extends = 'reversi'\nboard = { rows = 4, columns = 6 }",
    ] {
        let game = mixes::load(file).game;
        let refusal = Tablebase::new(&game, &Side::BOTH.map(|it| game.start(it)), Budget::default(), &progress).err();
        assert_eq!(refusal, Some(TooLarge::Positions { limit: Budget::default().positions }), "{file}");
    }
}

#[test]
fn the_forecast_refuses_no_game_that_fits() {
    const MOST_MOVES: usize = 60_000;
    let (mut forecasts, mut refused) = (0, Vec::new());
    for (file, game) in mixes::game_files(7, 4).take(150).map(|file| (file.clone(), mixes::load(&file).game)) {
        let root = game.start(Side::X);
        let (mut walk, mut moves) = (Walk::new([(root.timeless(), root.clone())]), 0);
        while let Some(position) = walk.deepest().filter(|_| moves <= MOST_MOVES) {
            for next in game.moves(&position).into_iter().map(|legal| game.play(&position, legal).timeless()) {
                moves += 1;
                walk.reach(next.clone(), || next);
            }
        }
        if (5_000..=MOST_MOVES).contains(&moves) {
            // On boards this small, a move counts as two positions.
            let table = Tablebase::new(&game, &[root], Budget { positions: 2 * moves as u64 }, QUIETLY);
            refused.extend(table.is_err().then(|| format!("{moves} moves: {file}")));
            forecasts += 1;
        }
    }
    assert!(refused.is_empty(), "of {forecasts}:\n{}", refused.join("\n"));
    assert!(forecasts >= 15, "only {forecasts} games were of that size");
}

fn best_moves(table: &Tablebase<'_>, position: &Position) -> Vec<Move> {
    table.move_values(position).into_iter().max_set_by_key(|it| it.1).into_iter().map(|it| it.0).collect()
}

/// Every position, without symmetry, and the places in that list to which its moves lead.
fn plain_graph(game: &Game, first: Side) -> Vec<(Position, Vec<usize>)> {
    let mut graph = vec![(game.start(first).timeless(), Vec::new())];
    let mut places = FxHashMap::from_iter([(graph[0].0.clone(), 0)]);
    let mut next = 0;
    while let Some((position, _)) = graph.get(next).cloned() {
        for legal in game.moves(&position) {
            let after = game.play(&position, legal).timeless();
            let place = *places.entry(after.clone()).or_insert(graph.len());
            graph.extend((place == graph.len()).then(|| (after, Vec::new())));
            graph[next].1.push(place);
        }
        next += 1;
    }
    graph
}

/// Each of some small mixes, with a first mover that leaves it few positions.
fn small_mixes(seed: u64) -> impl Iterator<Item = (String, Game, Side)> {
    let games = mixes::game_files(seed, 4).zip(Side::BOTH.into_iter().cycle());
    games.map(|(file, first)| (file.clone(), mixes::load(&file).game, first)).filter(|(_, game, first)| {
        Tablebase::new(game, &[game.start(*first)], Budget { positions: 6000 }, QUIETLY).is_ok()
    })
}

/// Distances that satisfy minimax everywhere are the true ones, even where positions repeat.
#[test]
fn a_tablebase_satisfies_minimax_and_counts_every_position() {
    for (file, game, first) in small_mixes(2).take(60) {
        let (root, graph) = (game.start(first), plain_graph(&game, first));
        let table = Tablebase::new(&game, std::slice::from_ref(&root), Budget::default(), QUIETLY).unwrap();
        for (position, moves) in &graph {
            let after = |&place: &usize| table.known(&graph[place].0).unwrap().before(&graph[place].0, position.turn);
            let finished = position.outcome.map(|outcome| Value::of(outcome, 0, position.turn));
            assert_eq!(table.known(position), finished.or(moves.iter().map(after).max()), "{position:?}\n{file}");
        }
        let solution = solve(&game, &root, Budget::default(), QUIETLY).unwrap();
        assert_eq!(solution.moves, table.move_values(&root), "{file}");
        assert_eq!(solution.line[0], best_moves(&table, &root)[0], "{file}");
        assert!(solution.value.plies().is_none_or(|plies| plies as usize == solution.line.len()), "{file}");
        assert_eq!(tree(&game, &root, 2, Budget::default(), QUIETLY).unwrap()[0].value, Some(solution.value), "{file}");
        let (census, finished) = (census(solution), graph.iter().filter(|(position, _)| position.outcome.is_some()));
        assert_eq!(
            [census.positions, census.finished.total()],
            [graph.len(), finished.count()].map(|it| it as u64),
            "{file}"
        );
    }
}

/// The winner's own turns that a win takes, if `most` or fewer, straight from the definition.
fn plain_turns(game: &Game, position: &Position, winner: Side, most: u16) -> bool {
    let is_won_after = |legal: Move| {
        let next = game.play(position, legal);
        let is_new_turn = if position.turn == winner { position.held.is_none() } else { next.passed };
        most.checked_sub(is_new_turn.into()).is_some_and(|left| plain_turns(game, &next, winner, left))
    };
    match position.outcome {
        Some(outcome) => outcome == Outcome::Won(winner),
        None if position.turn == winner => game.moves(position).into_iter().any(is_won_after),
        None => game.moves(position).into_iter().all(is_won_after),
    }
}

#[test]
fn forced_wins_agree_with_the_tablebase_and_the_line_search() {
    const FAR: u16 = 9;
    let lines =
        random::games().take(2 * random::COMBINATIONS).map(|game| (format!("{game:?}"), Game::from(&game), Side::O));
    let open = [3, 4].map(|side| (String::new(), Game::from(&empty(side, 3, in_a_row(3))), Side::X));
    for (file, game, first) in small_mixes(3).take(30).chain(lines).chain(open) {
        let table = Tablebase::new(&game, &[game.start(first)], Budget::default(), QUIETLY).unwrap();
        let positions = plain_graph(&game, first).into_iter().map(|(position, _)| position).collect_vec();
        for winner in Side::BOTH {
            let [mut plies, mut turns] = [Clock::Plies, Clock::Turns]
                .map(|it| ForcedWins::new(&game, &game.start(first), winner, it, Budget::default()));
            for position in positions.iter().step_by(positions.len().div_ceil(12)) {
                let value = table.known(position).unwrap();
                let is_soon =
                    |&plies: &u32| plies <= FAR.into() && value.outcome(position.turn) == Outcome::Won(winner);
                let expected = value.plies().filter(is_soon).map(|plies| plies as u16);
                assert_eq!(plies.shortest(position, FAR), Ok(expected), "{position:?}\n{file}");
                if let Some(time @ 1..) = expected {
                    assert!(best_moves(&table, position).contains(&plies.best_move(position, time).unwrap().unwrap()));
                    assert_eq!(
                        analyse(&game, position, Budget::default(), QUIETLY).unwrap().moves,
                        table.move_values(position)
                    );
                }
                let expected = (0..=2).find(|&most| plain_turns(&game, position, winner, most));
                assert_eq!(turns.shortest(position, 2), Ok(expected), "{position:?}\n{file}");
            }
        }
    }
}

/// A rule that changes nothing takes the game off the bitboards.
#[test]
fn both_methods_count_tic_tac_toe_alike() {
    let solution = |sets: &[&str]| {
        let game = game("tic-tac-toe", sets);
        (game.as_line().is_some(), solve(&game, &game.start(Side::X), Budget::default(), QUIETLY).unwrap())
    };
    let (fast, plain) = (solution(&[]), solution(&["rules.moves={action=place,supply=9}"]));
    assert_eq!((fast.0, plain.0), (true, false));
    assert_eq!(fast.1, plain.1);
}
