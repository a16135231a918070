//! `--explain`: what a page needs in order to show its own working. An ordinary build comes nowhere near this.

mod shorten;
pub mod values;

use super::{Encoding, Logic};
use crate::count::HumanCount;
use crate::search::Budget;
use crate::spec::{Problem, Spec};
use values::MoveValues;

/// A card takes about a kilobyte. This many admit the whole table of tic-tac-toe.
pub const MOST_CARDS: usize = 5_000;
/// Each ply of a circuit holds a heat map, and each cell of it costs the computer's move about fifty terms.
pub const MOST_HEATED_CELLS: usize = 400;

#[derive(Clone, Debug)]
pub struct Explanation {
    /// Empty where they are left out.
    pub values: MoveValues,
    pub left_out: Vec<Part>,
}

/// A part of the panel that can be too large for a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Values,
    Replies,
    Verdicts,
    Heat,
}

impl Explanation {
    pub fn has(&self, part: Part) -> bool {
        !self.left_out.contains(&part)
    }

    /// A line on each part that the page goes without.
    pub fn notes(&self) -> impl Iterator<Item = String> + '_ {
        let [cards, cells] = [MOST_CARDS, MOST_HEATED_CELLS].map(|limit| HumanCount(limit as u64));
        self.left_out.iter().map(move |part| match part {
            Part::Values => "the value of each move, as the game is too large for a page to hold them".into(),
            Part::Replies => format!("the rule that fires, as there are more than {cards}"),
            Part::Verdicts => format!("the verdict's chain, as there are more than {cards}"),
            Part::Heat => format!("the heat map, as the board has more than {cells} cells"),
        })
    }
}

impl Logic {
    /// The same game, with all that its panel shows.
    pub fn explained(self, spec: &Spec, budget: Budget) -> Result<Logic, Problem> {
        let values = MoveValues::new(&spec.game, &self.play, budget);
        let too_large = match &self.encoding {
            Encoding::Selectors(selectors) => vec![
                (Part::Replies, selectors.replies.len() > MOST_CARDS),
                (Part::Verdicts, selectors.endings().count() > MOST_CARDS),
            ],
            Encoding::Circuit(machine) => {
                vec![(Part::Heat, machine.has_a_computer() && spec.game.grid().area() > MOST_HEATED_CELLS)]
            }
        };
        let too_large = [(Part::Values, values.is_none())].into_iter().chain(too_large);
        let left_out = too_large.filter_map(|(part, is_too_large)| is_too_large.then_some(part)).collect();
        let explanation = Explanation { values: values.unwrap_or_default(), left_out };
        let encoding = match self.encoding {
            Encoding::Circuit(machine) => {
                Encoding::Circuit(Box::new(machine.explained(&explanation).map_err(|flaw| {
                    spec.problem(
                        "board",
                        format!("with --explain, {flaw}"),
                        "Leave out --explain, or try a smaller board.".into(),
                    )
                })?))
            }
            selectors => selectors,
        };
        Ok(Logic { encoding, explanation: Some(explanation), ..self })
    }
}
