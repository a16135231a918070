//! Replays a finished list with the plain rules of [`crate::game`], sharing only the solver with the minimiser.

use super::{ReplyRule, RuleList, RuleReason};
use crate::game::{BySide, Cell, LineGame, Position, Side, Square};
use crate::search::{Engine, LineSolver, Pace, TooLarge, Walk};

/// Checks the reply in every position that `rules` can reach. Past the first `pinned`, each rule gets the reason that
/// holds wherever it decides, and is dropped if it never does.
///
/// # Panics
///
/// If a reply is missing or bad. That is a fault in the minimiser, and no page may be built from it.
pub fn prove<const W: usize>(
    game: &LineGame,
    roots: &[Position],
    search: &mut LineSolver<W>,
    pace: Pace,
    mut rules: Vec<ReplyRule>,
    pinned: usize,
) -> Result<RuleList, TooLarge> {
    let unfinished = roots.iter().filter(|root| root.outcome.is_none());
    let mut walk = Walk::new(
        unfinished.map(|root| ((search.engine.state(&root.board), root.turn), (root.board.clone(), root.turn))),
    );
    let mut decides = vec![false; rules.len()];
    let mut always_completes = vec![BySide { x: true, o: true }; rules.len()];
    let mut positions = 0;
    while let Some((board, turn)) = walk.deepest() {
        let state = search.engine.state(&board);
        let follow = |walk: &mut Walk<_, _>, engine: &Engine<W>, cell: Cell| {
            let mut next = board.clone();
            next[cell] = Square::Mark(turn);
            if !game.completes(&board, turn, cell) && next.count(Square::Empty) > 0 {
                walk.reach((engine.state(&next), !turn), || (next, !turn));
            }
        };
        if turn == Side::X {
            game.playable(&board).for_each(|cell| follow(&mut walk, &search.engine, cell));
            continue;
        }
        let place = rules.iter().position(|rule| rule.fires(game, &board));
        let place = place.unwrap_or_else(|| panic!("no rule fires in {board}"));
        let reply = rules[place].reply;
        let good = search.good_slots(state, turn, pace)?;
        assert!(search.engine.cells_of(good).contains(&reply), "{} is a bad reply in {board}", game.grid().name(reply));
        let completes = |side| !game.rules.misere && game.completes(&board, side, reply);
        always_completes[place] = BySide::from_fn(|side| always_completes[place][side] && completes(side));
        decides[place] = true;
        positions += 1;
        follow(&mut walk, &search.engine, reply);
    }
    for (place, rule) in rules.iter_mut().enumerate().skip(pinned) {
        rule.reason = match always_completes[place] {
            _ if rule.literals() == 0 => RuleReason::Default,
            BySide { o: true, .. } => RuleReason::Win,
            BySide { x: true, .. } => RuleReason::Block,
            _ => RuleReason::Pattern,
        };
    }
    let needed = rules.into_iter().enumerate().filter(|&(place, _)| place < pinned || decides[place]);
    let rules = needed.map(|(_, rule)| rule).collect();
    Ok(RuleList { rules, positions })
}
