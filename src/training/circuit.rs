//! Lessons for fitting the weights of a composed circuit. The features come from the page's own gates, so what is
//! fitted is what is played.

use std::rc::Rc;

use itertools::Itertools;

use crate::encode::circuit::{Machine, Session};
use crate::game::{Game, Move, Outcome, Side};
use crate::opponent::features::{Expert, Feature, Scoring};
use crate::opponent::weights::Weights;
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
    machine: Rc<Machine>,
    features: Vec<Feature>,
    expert: Expert<'g>,
    /// What `o` plays by. The expert plays `x`.
    pupil: Scoring,
    rng: fastrand::Rng,
}

impl<'g> CircuitTraining<'g> {
    pub fn new(game: &'g Game, machine: Machine, seed: u64) -> Self {
        let (features, rng) = (machine.features(), fastrand::Rng::with_seed(seed));
        Self { game, machine: Rc::new(machine), features, expert: Expert::new(game), pupil: Scoring::usual(game), rng }
    }

    fn any(&mut self, moves: &[Move]) -> Move {
        moves[self.rng.u32(..moves.len() as u32) as usize]
    }

    fn in_order(&self, features: &[(Feature, i32)]) -> Vec<i32> {
        self.features.iter().map(|wanted| features.iter().find(|it| it.0 == *wanted).map_or(0, |it| it.1)).collect()
    }
}

impl Training for CircuitTraining<'_> {
    fn feature_names(&self) -> Vec<String> {
        self.features.iter().map(Feature::to_string).collect()
    }

    fn adopt(&mut self, weights: &Weights) {
        self.pupil = Scoring::fitted(self.game, weights.clone());
    }

    fn study_game(&mut self) -> Vec<Sample> {
        let (machine, first) = (self.machine.clone(), Side::BOTH[self.rng.u32(..2) as usize]);
        let (mut page, mut position) = (Session::start(&machine, Opponent::Friend, first, 0), self.game.start(first));
        let mut samples = Vec::new();
        while position.outcome.is_none() && position.plies < LONGEST {
            let mut choices = self.game.moves(&position);
            if choices.len() > 1 && position.plies >= OPENING {
                let (surveyed, judged) = (page.features(), self.expert.judge(&position));
                let worth = |legal: Move| judged.iter().find(|it| it.0 == legal).map_or(0.0, |it| it.1);
                samples.push(
                    surveyed
                        .iter()
                        .map(|(legal, features)| Candidate { features: self.in_order(features), worth: worth(*legal) })
                        .collect(),
                );
                choices = match position.turn {
                    _ if self.rng.u32(..SLIP_EVERY) == 0 => choices,
                    Side::X => judged.iter().filter(|it| it.1 == 1.0).map(|it| it.0).collect(),
                    Side::O => surveyed
                        .iter()
                        .max_set_by_key(|it| self.pupil.merit(&it.1))
                        .into_iter()
                        .map(|it| it.0)
                        .collect(),
                };
            }
            let chosen = self.any(&choices);
            page.play(chosen);
            position = self.game.play_within(&position, chosen, machine.limit_rule());
        }
        samples.retain(|sample: &Sample| sample.iter().any(|each| each.worth > 0.0));
        samples
    }

    /// Against the expert at a glance, which punishes a loose piece as the pupil itself would not.
    fn practise(&mut self, pupil: &mut Practice) -> f64 {
        let machine = self.machine.clone();
        let (side, seat) = if self.rng.bool() { (Side::X, Seat::First) } else { (Side::O, Seat::Second) };
        let (mut page, mut position) =
            (Session::start(&machine, Opponent::Friend, Side::X, 0), self.game.start(Side::X));
        loop {
            let choices = match position.outcome {
                Some(Outcome::Won(winner)) => return f64::from(winner == Side::X),
                Some(Outcome::Draw | Outcome::Unfinished) => return 0.5,
                None => self.game.moves(&position),
            };
            let chosen = if choices.len() == 1 || position.plies < OPENING {
                self.any(&choices)
            } else if position.turn == side {
                let (moves, offers): (Vec<Move>, Vec<Vec<i32>>) =
                    page.features().into_iter().map(|(legal, features)| (legal, self.in_order(&features))).unzip();
                moves[pupil.choose(seat, &offers)]
            } else {
                self.expert.glance(&position, &mut self.rng).expect("a game that goes on has a move")
            };
            page.play(chosen);
            position = self.game.play_within(&position, chosen, machine.limit_rule());
        }
    }
}
