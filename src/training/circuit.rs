//! Lessons for fitting the weights of a composed circuit. The features come from the page's own gates, so what is
//! fitted is what is played.

use itertools::Itertools;

use crate::encode::circuit::{Machine, Session};
use crate::game::{Game, Limit, Move, Outcome, Side};
use crate::opponent::features::{Expert, Feature, Scoring};
use crate::opponent::weights::Weights;
use crate::search::{pick, play_out};
use crate::spec::Opponent;
use crate::training::Training;
use crate::training::fit::{Candidate, Sample};
use crate::training::practice::{Practice, Seat};

/// A game opens with this many random moves, and later one move in so many is random too, so that the lessons hold
/// more than the positions of good play.
const OPENING: u16 = 3;
const SLIP_EVERY: u32 = 12;
/// Of a long game, the early part has most to teach.
const LONGEST: u16 = 90;

pub struct CircuitTraining<'g> {
    game: &'g Game,
    machine: Machine,
    features: Vec<Feature>,
    expert: Expert<'g>,
    /// What `o` plays by. The expert plays `x`.
    scoring: Scoring,
    rng: fastrand::Rng,
}

impl<'g> CircuitTraining<'g> {
    pub fn new(game: &'g Game, machine: Machine, seed: u64) -> Self {
        let (features, rng) = (machine.features(), fastrand::Rng::with_seed(seed));
        Self { game, machine, features, expert: Expert::new(game), scoring: Scoring::usual(game), rng }
    }
}

/// Each legal move, with its value for each of `features`.
fn offers(page: &Session<'_>, features: &[Feature]) -> (Vec<Move>, Vec<Vec<i32>>) {
    let in_order = |shown: Vec<(Feature, i32)>| {
        features.iter().map(|wanted| shown.iter().find(|it| it.0 == *wanted).map_or(0, |it| it.1)).collect_vec()
    };
    page.features().into_iter().map(|(legal, shown)| (legal, in_order(shown))).unzip()
}

impl Training for CircuitTraining<'_> {
    fn feature_names(&self) -> Vec<String> {
        self.features.iter().map(Feature::to_string).collect()
    }

    fn adopt(&mut self, weights: &Weights) {
        self.scoring = Scoring::fitted(self.game, weights.clone());
    }

    fn study_game(&mut self) -> Vec<Sample> {
        let Self { game, machine, features, expert, scoring, rng } = self;
        let first = Side::BOTH[rng.u32(..2) as usize];
        let (mut page, mut samples) = (Session::start(machine, Opponent::Friend, first, 0), Vec::<Sample>::new());
        play_out(game, game.start(first), Limit { plies: LONGEST, is_a_rule: false }, |position| {
            let mut choices = game.moves(position);
            if choices.len() > 1 && position.plies >= OPENING {
                let ((moves, offers), judged) = (offers(&page, features), expert.worths(position));
                let worth = |legal: &Move| judged.iter().find(|it| it.0 == *legal).map_or(0.0, |it| it.1);
                let merit = |offer: &[i32]| scoring.merit(&features.iter().copied().zip(offer.to_vec()).collect_vec());
                choices = match position.turn {
                    _ if rng.u32(..SLIP_EVERY) == 0 => choices,
                    Side::X => judged.iter().filter(|it| it.1 == 1.0).map(|it| it.0).collect(),
                    Side::O => {
                        (0..moves.len()).max_set_by_key(|&it| merit(&offers[it])).iter().map(|&it| moves[it]).collect()
                    }
                };
                samples.push(
                    moves
                        .iter()
                        .zip(offers)
                        .map(|(legal, features)| Candidate { features, worth: worth(legal) })
                        .collect(),
                );
            }
            pick(&choices, rng).inspect(|&chosen| page.play(chosen))
        });
        samples.retain(|sample| sample.iter().any(|each| each.worth > 0.0));
        samples
    }

    /// Against the expert at a glance, which punishes a loose piece as the score itself would not.
    fn practise(&mut self, practice: &mut Practice) -> f64 {
        let Self { game, machine, features, expert, rng, .. } = self;
        let (side, seat) = if rng.bool() { (Side::X, Seat::First) } else { (Side::O, Seat::Second) };
        let mut page = Session::start(machine, Opponent::Friend, Side::X, 0);
        let end = play_out(game, game.start(Side::X), machine.limit_rule(), |position| {
            let choices = game.moves(position);
            let chosen = if choices.len() == 1 || position.plies < OPENING {
                pick(&choices, rng)
            } else if position.turn == side {
                let (moves, offers) = offers(&page, features);
                Some(moves[practice.choose(seat, &offers)])
            } else {
                expert.glance(position, rng)
            };
            chosen.inspect(|&chosen| page.play(chosen))
        });
        if let Some(Outcome::Won(winner)) = end.outcome { f64::from(winner == Side::X) } else { 0.5 }
    }
}
