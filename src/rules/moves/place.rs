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
    /// the next piece must go in the block that lies as this cell does in its own, while that is undecided.
    sends: Option<bool>,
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
        let (scope, empty) = (&ground.rules.moves[number].scope, ground.start.count(Square::Empty));
        let moves = ground.rules.moves.iter().enumerate().filter(|(_, entry)| entry.scope.meets(scope)).collect_vec();
        let (grid, block) = (ground.start.grid(), ground.rules.markings.block);
        // Only by passing can one side keep its hand while the other empties its own.
        let hands = if ground.rules.pass || scope.side.is_some() { 1 } else { 2 };
        match self.supply.map(usize::from) {
            _ if moves.iter().any(|(other, entry)| *other < number && entry.action.name() == Self::NAME) => {
                Some(Misfit::new(&[], "a game can have only one `place` move", "remove this one, or join the two"))
            }
            _ if self.sends == Some(true) && block.is_none_or(|it| (grid.rows, grid.columns) != (it * it, it * it)) => {
                let help = "use a 9×9 board with `board.blocks` at 3, or a 4×4 one with 2";
                Some(Misfit::new(&[], "`sends` needs as many blocks as a block has cells", help).at("sends"))
            }
            Some(_) if scope.stage.is_some() => Some(
                Misfit::new(&[], "a piece leaves the hand only as a turn begins", "remove `supply` or `stage`")
                    .at("supply"),
            ),
            _ if !moves.iter().any(|(_, entry)| entry.action.lifts()) => None,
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
        let trail = ground.rules.markings.block.filter(|_| self.sends == Some(true)).and_then(|size| {
            let grid = ground.start.grid();
            grid.cell(grid.row(cell) % size * size, grid.column(cell) % size * size)
        });
        let action = Action { trail, ..action };
        if self.flips != Some(true) {
            return vec![action];
        }
        let rays = Heading::ALL.into_iter().map(|heading| ground.terrain.ray(cell, heading).collect_vec());
        let bracket = |path| Scan { path, through: Contents::of(!side), least: 1, finds: Contents::of(side) };
        let brackets = rays.filter(|ray| ray.len() > 1).map(bracket).collect_vec();
        let action = brackets.iter().fold(action, |it, scan| it.writing(Slot::Run(scan.clone()), Term::Turned));
        vec![Action { when: Guard::Finds(brackets), ..action }]
    }

    /// Where one side has a hand, so has the other, if only an empty one.
    fn amend(&self, ground: &Ground<'_>, program: &mut Program, number: usize) {
        for (side, supply) in Side::BOTH.into_iter().cartesian_product(self.supply) {
            let hand = program.hand(side).unwrap_or_else(|| {
                let step = BySide::from_fn(|mover| if mover == side { -1 } else { 0 });
                program.counters.push(Counter {
                    step,
                    hand_of: Some(side),
                    ..Counter::still(format!("hand-{side}"), 0, 0)
                });
                program.counters.len() - 1
            });
            if !ground.rules.moves[number].scope.is_for(side) {
                continue;
            }
            (program.counters[hand].start, program.counters[hand].most) = (supply, supply);
            for action in program.actions[side].iter_mut().filter(|action| action.stage == 0) {
                let has_some = Guard::AtLeast(hand, 1);
                let is_due = if action.origins >> number & 1 == 1 { has_some } else { Guard::unless(has_some) };
                action.when = is_due.and(action.when.clone());
            }
        }
    }

    fn signature(&self) -> Vec<String> {
        flags([(self.flips, "flips"), (self.sends, "sends")])
            .chain(self.supply.map(|supply| supply.to_string()))
            .collect()
    }

    fn noun(&self) -> Option<&'static str> {
        (self.flips == Some(true)).then_some("flips")
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, alike: &[&MoveEntry], place: usize) -> String {
        let keys = [
            (true, if game.terrain.topology.gravity { "how-drop" } else { "how-place" }),
            (self.flips == Some(true), "how-flips"),
            (alike[place].by == Some(Rank::King), "how-place-kings"),
            (self.sends == Some(true), "how-sends"),
            (self.supply.is_some(), if alike[place].scope.side.is_some() { "how-supply-own" } else { "how-supply" }),
            (self.supply.is_some() && game.traits.moves_pieces, "how-then-move"),
        ];
        say.those(&keys).replace("{count}", &self.supply.unwrap_or(0).to_string())
    }

    fn figure(&self) -> Option<Figure> {
        (self.flips == Some(true)).then(|| Figure::cells(["xoo.", "xxxx"]))
    }
}
