//! `place`: a piece goes on an empty cell, and may have to flip the enemies that it brackets.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, MoveEntry, MovePrimitive, flags};
use crate::game::program::{Action, Contents, Counter, Guard, MOST_CELLS, Program, Scan, Slot, Term};
use crate::game::{BySide, Cell, Game, Heading, Rank, Side, Square};
use crate::rules::{Ground, Misfit, Phrases};

/// puts a piece on an empty cell
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Place {
    /// the piece must bracket enemy pieces, which change sides.
    flips: Option<bool>,
    /// the pieces in each hand. A side's other moves begin when its hand is empty.
    #[schemars(range(min = 1, max = MOST_CELLS))]
    supply: Option<u16>,
}

impl Place {
    pub const NAME: &str = "place";
}

impl MovePrimitive for Place {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn lifts(&self) -> bool {
        false
    }

    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit> {
        let (moves, empty) = (&ground.rules.moves, ground.start.count(Square::Empty));
        // Only by passing can one side keep its hand while the other empties its own.
        let hands = if ground.rules.pass { 1 } else { 2 };
        match self.supply.map(usize::from) {
            _ if moves[..number].iter().any(|entry| entry.action.name() == Self::NAME) => {
                Some(Misfit::new(&[], "a game can have only one `place` move", "remove this one, or join the two"))
            }
            _ if !moves.iter().any(|entry| entry.action.lifts()) => None,
            None => Some(Misfit::new(
                &[],
                "the other moves would never begin: they wait for an empty hand, and this `place` has no `supply`",
                "give each side a number of pieces, such as supply = 3",
            )),
            Some(supply) => (hands * supply > empty && empty > 0).then(|| {
                let message = format!(
                    "the other moves would never begin: the {empty} empty cells fill before the hands are empty"
                );
                Misfit::new(&[], message, "lower `supply`, or make more room on the board").at("supply")
            }),
        }
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, cell: Cell, by: Option<Rank>) -> Vec<Action> {
        let action = Action::putting(side, Square::piece(side, by.unwrap_or(Rank::Man)), cell);
        let action =
            ground.terrain.support(cell).into_iter().fold(action, |it, below| it.needing(below, !Contents::EMPTY));
        if self.flips != Some(true) {
            return vec![action];
        }
        let rays = Heading::ALL.into_iter().map(|heading| ground.terrain.ray(cell, heading).collect_vec());
        let bracket = |path| Scan { path, through: Contents::of(!side), least: 1, finds: Contents::of(side) };
        let brackets = rays.filter(|ray| ray.len() > 1).map(bracket).collect_vec();
        let action = brackets.iter().fold(action, |it, scan| it.writing(Slot::Run(scan.clone()), Term::Turned));
        vec![Action { when: Guard::Finds(brackets), ..action }]
    }

    fn amend(&self, _: &Ground<'_>, program: &mut Program) {
        for (side, supply) in Side::BOTH.into_iter().cartesian_product(self.supply) {
            let has_some = Guard::AtLeast(program.counters.len(), 1);
            program.counters.push(Counter {
                name: format!("hand-{side}"),
                start: supply,
                most: supply,
                step: BySide::from_fn(|mover| if mover == side { -1 } else { 0 }),
                restarts_on_capture: false,
                restarted_by: Contents::NONE,
                hand_of: Some(side),
            });
            for action in &mut program.actions[side] {
                let is_due = if action.from.is_none() { has_some.clone() } else { Guard::unless(has_some.clone()) };
                action.when = is_due.and(action.when.clone());
            }
        }
    }

    fn signature(&self) -> Vec<String> {
        flags([(self.flips, "flips")]).chain(self.supply.map(|supply| supply.to_string())).collect()
    }

    fn noun(&self) -> Option<&'static str> {
        (self.flips == Some(true)).then_some("flips")
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let keys = [
            (true, if game.terrain.topology.gravity { "how-drop" } else { "how-place" }),
            (self.flips == Some(true), "how-flips"),
            (alike[place].by == Some(Rank::King), "how-place-kings"),
            (self.supply.is_some(), "how-supply"),
            (self.supply.is_some() && game.traits.moves_pieces, "how-then-move"),
        ];
        say.those(&keys).replace("{count}", &self.supply.unwrap_or(0).to_string())
    }

    fn figure(&self) -> Option<Figure> {
        (self.flips == Some(true)).then_some(Figure::Cells(["xoo.", "xxxx"]))
    }
}
