//! Seeded small games with every combination of rules, holes and start positions.

use cssttt::internals::game::{Board, Cell, Grid, LineGame, LineRules, Side, Square};
use itertools::Itertools;

/// Of exact, misère, gravity and wrap.
pub const COMBINATIONS: usize = 16;

/// Endless, and going round the combinations in turn.
pub fn games() -> impl Iterator<Item = LineGame> {
    let mut random = fastrand::Rng::with_seed(3);
    (0..).map(move |number: u32| {
        let [exact, misere, gravity, wrap] = [1, 2, 4, 8].map(|bit| number & bit != 0);
        loop {
            let side = if random.u8(..8) == 0 { Grid::MAX_SIDE } else { 5 };
            let grid = Grid::new(random.i32(1..=side), random.i32(1..=side));
            let length = [1, 2, 2, 3, 3, 3, 3, 4, 4][random.u8(..9) as usize];
            let game = crowd(&mut random, grid, LineRules { length, exact, misere, gravity, wrap });
            if !game.lines().is_empty() && game.outcome(&game.start).is_none() {
                break game;
            }
        }
    })
}

/// Fills playable cells with holes and marks, avoiding lines, until few are empty.
fn crowd(random: &mut fastrand::Rng, grid: Grid, rules: LineRules) -> LineGame {
    let open = LineGame::new(Board::empty(grid), rules);
    let mut start = open.start.clone();
    if rules.gravity && random.bool() {
        start[Cell(random.u16(..grid.area() as u16))] = Square::Hole;
    }
    let open = LineGame::new(start.clone(), rules);
    let wanted = usize::from(random.u8(4..=if rules.gravity { 11 } else { 8 }));
    while start.count(Square::Empty) > wanted {
        let playable = open.playable(&start).collect_vec();
        let cell = playable[usize::from(random.u16(..playable.len() as u16))];
        let side = if random.bool() { Side::X } else { Side::O };
        let is_hole = random.u8(..5) == 0 || open.completes(&start, side, cell);
        start[cell] = if is_hole { Square::Hole } else { Square::Mark(side) };
    }
    LineGame::new(start, rules)
}

/// [`games`] as game files, each with its own opponents, first mover and look.
pub fn game_files(encoding: &'static str) -> impl Iterator<Item = String> {
    let mut random = fastrand::Rng::with_seed(5);
    let is_circuit = encoding == "circuit";
    games().map(move |game| {
        let LineRules { length, exact, misere, gravity, wrap } = game.rules;
        let chosen = random.u8(1..if is_circuit { 32 } else { 16 });
        let opponents = ["easy", "medium", "hard", "friend", "watch"].into_iter().zip(0..);
        let opponents = opponents.filter_map(|(name, bit)| (chosen >> bit & 1 == 1).then_some(name)).collect_vec();
        let limit = if is_circuit && random.u8(..4) == 0 {
            format!(", max-moves = {}", random.u8(1..9))
        } else {
            String::new()
        };
        let [first, theme, pieces] = [["choose", "x", "o"], ["paper", "wood", "neon"], ["marks", "stones", "discs"]]
            .map(|choices| choices[usize::from(random.u8(..3))]);
        format!(
            "encoding = '{encoding}'\n\
             board = {{ start = '{}', gravity = {gravity}, wrap = {wrap} }}\n\
             rules = {{ line = {length}, exact = {exact}, misere = {misere} }}\n\
             play = {{ opponents = {opponents:?}, first = '{first}'{limit} }}\n\
             theme = {{ name = '{theme}', pieces = '{pieces}' }}\n",
            game.start
        )
    })
}
