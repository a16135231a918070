//! Seeded small games with every combination of rules, against the plain rules.

use std::cmp::Reverse;

use cssttt::internals::game::Symmetry;
use cssttt::internals::opponent::rule_list::table;
use cssttt::internals::search::{Tally, sequences};
use rustc_hash::FxHashMap;

use super::*;
use crate::support::random;

fn games() -> impl Iterator<Item = LineGame> {
    random::games().take(12 * random::COMBINATIONS)
}

fn tally(first: Side, ends: impl Iterator<Item = (Outcome, u64)> + Clone) -> Tally {
    let total = |outcome| ends.clone().filter(|end| end.0 == outcome).map(|end| end.1).sum();
    Tally {
        first_wins: total(Outcome::Won(first)),
        second_wins: total(Outcome::Won(!first)),
        drawn: total(Outcome::Draw),
    }
}

#[test]
fn counts_match_a_plain_enumeration() {
    for (game, first) in games().cartesian_product(Side::BOTH) {
        let rules = Game::from(&game.clone());
        let positions = every_position(&game, &[first]).into_iter().sorted_by_key(|at| at.plies).collect_vec();
        let mut paths = FxHashMap::from_iter([(rules.start(first), 1u64)]);
        for position in &positions {
            for legal in rules.moves(position) {
                *paths.entry(rules.play(position, legal)).or_default() += paths[position];
            }
        }
        let plies = positions.chunk_by(|one, other| one.plies == other.plies);
        let ends = positions.iter().filter_map(|end| Some((end.outcome?, paths[end])));
        let symmetries = Symmetry::of(&game);
        let family = |position: &Position| {
            let image = |symmetry: &Symmetry| {
                let square = |cell| position.board[symmetry.apply(game.grid(), cell)].symbol();
                game.grid().cells().map(square).collect_vec()
            };
            symmetries.iter().map(image).min()
        };
        let mut plain = PlainNegamax::new(&game);
        let expected = Census {
            positions: positions.len() as u64,
            positions_by_ply: plies.clone().map(|ply| ply.len() as u64).collect(),
            positions_up_to_symmetry: positions.iter().map(family).unique().count() as u64,
            finished: tally(first, ends.clone().map(|(outcome, _)| (outcome, 1))),
            games: Some(tally(first, ends)),
        };
        let solution = solved(&game, first).unwrap();
        let verdict = (plain.value(&game.start, first), best_moves(&game, &mut plain, &game.start, first));
        assert_eq!((solution.value.outcome(first), best_cells(&solution)), verdict, "{} {:?}", game.start, game.rules);
        assert_eq!(census(solution), expected, "{} {:?}", game.start, game.rules);

        let counts = plies.skip(1).map(|ply| ply.iter().map(|position| paths[position]).sum()).pad_using(12, |_| 0);
        let counts: Vec<u64> = counts.collect();
        for depth in [3, 12] {
            let found = sequences(&rules, &rules.start(first), depth as u32, Budget::default(), &|_, _| {}).unwrap();
            assert_eq!(found, counts[..depth], "{} {:?}", game.start, game.rules);
        }
    }
}

#[test]
fn the_solver_matches_the_reference_everywhere() {
    for game in games() {
        let (mut solver, mut plain) = (line_solver(&game, Budget::default()), PlainNegamax::new(&game));
        let rules = Game::from(&game);
        for Position { board, turn, outcome, .. } in every_position(&game, &Side::BOTH) {
            let moves = if outcome.is_none() { hard_moves(&game, &mut plain, &board, turn) } else { Vec::new() };
            let expected = Ok((plain.value(&board, turn), moves));
            assert_eq!(verdict(&mut *solver, &rules, &board, turn), expected, "{board} {turn} {:?}", game.rules);
        }
    }
}

#[test]
fn tactics_fire_exactly_where_a_line_can_be_made() {
    for game in games() {
        let rules = tactics(&game);
        assert!(rules.iter().all_unique() && rules.is_sorted_by_key(|rule| (rule.reason, rule.reply)));
        let tiers = match game.rules.misere {
            true => vec![(RuleReason::Avoid, Side::O)],
            false => vec![(RuleReason::Win, Side::O), (RuleReason::Block, Side::X)],
        };
        for Position { board, .. } in every_position(&game, &Side::BOTH) {
            let fired = rules.iter().filter(|rule| rule.fires(&game, &board)).map(|rule| (rule.reason, rule.reply));
            let cells = tiers.iter().cartesian_product(game.playable(&board));
            let completing = cells.filter(|&(&(_, side), cell)| game.completes(&board, side, cell));
            let expected = completing.map(|(&(reason, _), cell)| (reason, cell));
            assert_eq!(fired.dedup().collect_vec(), expected.collect_vec(), "{board} {:?}", game.rules);
        }
    }
}

#[test]
fn lists_play_as_hard() {
    for game in games() {
        let mut plain = PlainNegamax::new(&game);
        for (firsts, shared) in [(&Side::BOTH[..], false), (&Side::BOTH, true), (&[Side::X], false), (&[Side::O], true)]
        {
            checked_list(&game, &mut plain, firsts, shared);
        }
    }
}

#[test]
fn the_table_answers_each_position_with_its_own_rule() {
    for game in games().step_by(3) {
        let rules = table(&game, &starts(&game, &Side::BOTH), Budget::default()).unwrap();
        let mut rows = every_position(&game, &Side::BOTH);
        rows.retain(|position| position.turn == Side::O && position.outcome.is_none());
        assert_eq!(rules.len(), rows.len());
        assert!(rules.is_sorted_by_key(|rule| Reverse(rule.literals())));
        let mut plain = PlainNegamax::new(&game);
        for Position { board, plies, .. } in rows {
            let rule = rules.iter().find(|rule| rule.fires(&game, &board)).expect("every row has a rule");
            assert_eq!(rule.x.len() + rule.o.len(), usize::from(plies), "{board} {:?}", game.rules);
            assert!(hard_moves(&game, &mut plain, &board, Side::O).contains(&rule.reply), "{board} {:?}", game.rules);
        }
    }
}
