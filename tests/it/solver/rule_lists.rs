//! The lists of well-known games.

use cssttt::internals::opponent::rule_list::table;

use super::*;

/// The lengths of the checked lists for both starts, without and with shared tactics.
fn lengths(game: &LineGame) -> [usize; 2] {
    let mut plain = PlainNegamax::new(game);
    [false, true].map(|shared| checked_list(game, &mut plain, &Side::BOTH, shared).rules.len())
}

#[test]
fn tic_tac_toe_needs_few_rules() {
    let game = empty(3, 3, in_a_row(3));
    let [alone, shared] = lengths(&game);
    assert_eq!(tactics(&game).len(), 48);
    assert!(alone <= 42 && shared <= 48 + 10, "{alone}, {shared}");
}

#[test]
fn four_by_four_needs_few_rules() {
    for ((length, most), shared) in [(3, 340), (4, 2000)].into_iter().cartesian_product([false, true]) {
        let list = minimised(&empty(4, 4, in_a_row(length)), &Side::BOTH, shared).unwrap();
        assert!(list.rules.len() <= most, "{} rules for {length} in a row", list.rules.len());
    }
}

#[test]
#[ignore = "slow: the reference solves 4×4 from both starts"]
fn four_by_four_lists_agree_with_the_reference() {
    lengths(&empty(4, 4, in_a_row(3)));
    lengths(&empty(4, 4, in_a_row(4)));
}

#[test]
fn gravity_with_and_without_misere() {
    lengths(&empty(4, 4, with_gravity(4)));
    lengths(&empty(4, 3, LineRules { misere: true, ..with_gravity(3) }));
}

/// Past sixteen empty cells, rules are generalised from a shortlist of cells. Past 32, bitboards take several words.
#[test]
fn tall_boards() {
    lengths(&empty(3, 6, with_gravity(3)));
    lengths(&empty(2, 17, with_gravity(2)));
    lengths(&empty(2, 17, LineRules { misere: true, ..with_gravity(2) }));
}

#[test]
fn the_same_game_gives_the_same_list() {
    let game = empty(4, 3, in_a_row(3));
    assert_eq!(minimised(&game, &Side::BOTH, false), minimised(&game, &Side::BOTH, false));
}

fn good_moves(rules: LineRules, picture: &str) -> String {
    let board = board(picture);
    let game = LineGame::new(Board::empty(board.grid()), rules);
    names(&game, &verdict(&mut *line_solver(&game, Budget::default()), &Game::from(&game), &board, Side::O).unwrap().1)
}

#[test]
fn hard_wins_at_once_and_loses_late() {
    assert_eq!(good_moves(in_a_row(3), "oo./xx./x.."), "c3");
    assert_eq!(good_moves(in_a_row(3), "xo./.x./..."), "c1");
    assert_eq!(good_moves(in_a_row(3), "xxx/oo./..."), "");
    assert!(!good_moves(with_gravity(3), "..../xx../ox.o").contains("c1"));
    assert!(!good_moves(LineRules { misere: true, ..in_a_row(3) }, "oo./x../.xx").contains("c3"));
}

/// The plies that `o` needs to win against the longest defence, if it can win.
fn plies_to_win(game: &LineGame, board: &Board, turn: Side) -> Option<usize> {
    if let Some(outcome) = game.outcome(board) {
        return (outcome == Outcome::Won(Side::O)).then_some(0);
    }
    let length = |cell| Some(1 + plies_to_win(game, &after(board, turn, cell), !turn)?);
    match turn {
        Side::O => game.playable(board).filter_map(length).min(),
        Side::X => game.playable(board).map(length).try_fold(0, |most, plies| Some(most.max(plies?))),
    }
}

#[test]
fn the_table_wins_as_fast_as_possible() {
    let game = empty(3, 3, in_a_row(3));
    let rules = table(&game, &starts(&game, &Side::BOTH), Budget::default()).unwrap();
    assert_eq!(rules.len(), 4520);
    for rule in &rules {
        let marks = rule.x.iter().map(|&cell| (Side::X, cell)).chain(rule.o.iter().map(|&cell| (Side::O, cell)));
        let board = marks.fold(game.start.clone(), |board, (side, cell)| after(&board, side, cell));
        let after_reply = plies_to_win(&game, &after(&board, Side::O, rule.reply), Side::X);
        assert_eq!(after_reply.map(|plies| plies + 1), plies_to_win(&game, &board, Side::O), "{board}");
    }
}
