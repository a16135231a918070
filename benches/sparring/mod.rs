//! Matches between the evaluation function and fixed partners.

mod partners;
mod script;

use cssttt::internals::game::{Game, LineGame, Move, Outcome, Position, Side};
use cssttt::internals::opponent::policy::{Claim, Layer, Policy, skill};
use cssttt::internals::opponent::scoring::Scorer;
use cssttt::internals::spec::{Opponent, Source, Spec};
use itertools::Itertools;
pub use partners::Partner;
pub use script::Attacker;

/// As on the page.
const MOVE_LIMIT: u16 = 120;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Score {
    pub fn add(&mut self, outcome: Outcome, side: Side) {
        match outcome {
            Outcome::Won(winner) if winner == side => self.won += 1,
            Outcome::Won(_) => self.lost += 1,
            Outcome::Draw | Outcome::Unfinished => self.drawn += 1,
        }
    }

    /// The share of the points, in percent.
    pub fn share(self) -> f64 {
        100.0 * (f64::from(self.won) + f64::from(self.drawn) / 2.0) / f64::from(self.won + self.drawn + self.lost)
    }
}

pub fn built_in(name: &str) -> Spec {
    Spec::load(&Source::built_in(name).expect("a built-in"), &[]).expect("built-ins are valid")
}

pub fn line_game(name: &str) -> LineGame {
    built_in(name).game.as_line().expect("a line game").clone()
}

/// A level of the page's score, or a partner.
#[derive(Clone, Copy, Debug)]
pub enum Player {
    Level(Opponent),
    Partner(Partner),
}

/// The score that a built-in's page plays by.
pub fn scorer(spec: &Spec) -> Scorer<'_> {
    let policy = Policy::scoring(&spec.game, &spec.play, None, Claim::Evaluation(None));
    let Layer::Threats(line_score) = policy.last() else { panic!("{} is not a line game", spec.name) };
    Scorer::new(spec.game.as_line().expect("a line game"), line_score.clone())
}

/// Two games from each opening, with the colours swapped. No book or plan plays, as they start from an empty board.
pub fn play_match(spec: &Spec, level: Opponent, against: Player, openings: u64) -> Score {
    let (game, line, mut scorer) = (&spec.game, spec.game.as_line().expect("a line game"), scorer(spec));
    let mut score = Score::default();
    for seed in 0..openings {
        let mut rng = fastrand::Rng::with_seed(seed);
        let opening = opening(game, &mut rng);
        for side in Side::BOTH {
            let (mut position, mut sheet) = (opening.clone(), scorer.sheet(&opening.board));
            let outcome = loop {
                if let Some(outcome) = position.outcome {
                    break outcome;
                }
                let best = match if position.turn == side { Player::Level(level) } else { against } {
                    Player::Level(level) => scorer.best(&sheet, position.turn, &skill(level)),
                    Player::Partner(partner) => partner.best(line, &position.board, position.turn),
                };
                let cell = best[rng.u32(..best.len() as u32) as usize];
                scorer.place(&mut sheet, position.turn, cell);
                position = game.play_within(
                    &position,
                    Move::place(cell),
                    cssttt::internals::game::Limit { plies: MOVE_LIMIT, is_a_rule: true },
                );
            };
            score.add(outcome, side);
        }
    }
    score
}

/// Two to four random moves: in any column under gravity, otherwise within three cells of the centre.
fn opening(game: &Game, rng: &mut fastrand::Rng) -> Position {
    let grid = game.grid();
    let central = |each: &Move| {
        (2 * grid.row(each.to) + 1 - grid.rows).abs() <= 6 && (2 * grid.column(each.to) + 1 - grid.columns).abs() <= 6
    };
    (0..rng.u32(2..=4)).fold(game.start(Side::X), |position, _| {
        let moves = game.moves(&position).into_iter().filter(central).collect_vec();
        game.play(&position, moves[rng.u32(..moves.len() as u32) as usize])
    })
}
