//! `sow`: the seeds of a pit go round the board, one to a pit.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MoveEntry, MovePrimitive, flags};
use crate::game::program::{Action, Contents, Program, Sowing};
use crate::game::{BySide, Cell, Game, Rank, Side, Square, Topology};
use crate::rules::{Ground, Misfit, Phrases, SIZE, Scope};

/// spreads the seeds of a pit anticlockwise, into the mover's store too. The stores are the sides' points
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Sow {
    /// a last seed in an empty pit of the mover takes the seeds opposite.
    captures: Option<bool>,
    /// a last seed in the store gives another turn.
    again: Option<bool>,
}

impl Sow {
    pub const NAME: &str = "sow";
}

impl MovePrimitive for Sow {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn lifts(&self) -> bool {
        false
    }

    fn scores(&self) -> bool {
        true
    }

    fn misfit(&self, ground: &Ground<'_>, number: usize) -> Option<Misfit> {
        let (rules, start, terrain) = (ground.rules, ground.start, &ground.terrain);
        let is_bare = Scope { says: None, ..rules.moves[number].scope.clone() } == Scope::default();
        let is_alone = rules.moves.len() == 1 && rules.effects.is_empty() && !rules.is_solitary && !rules.pass;
        let has_only_pits = start.marks() + start.count(Square::Hole) == 0 && terrain.topology == Topology::default();
        if !is_bare || !is_alone || rules.crown || rules.markings.block.is_some() {
            Some(Misfit::new(
                &[],
                "`sow` is the whole of a game's play, for two sides",
                "remove the other moves, effects and options",
            ))
        } else if start.grid().rows != 2 || !has_only_pits || !(1..=Sowing::MOST_SEEDS).contains(&start.shared()) {
            let message =
                format!("`sow` needs two rows of pits, with up to {} seeds and nothing else", Sowing::MOST_SEEDS);
            Some(Misfit::new(&SIZE, message, "draw each pit as its number of seeds, such as start = \"444/444\""))
        } else {
            None
        }
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, pit: Cell, _: Option<Rank>) -> Vec<Action> {
        let is_own = ground.terrain.rows_to_go(!side, pit) == 0;
        Vec::from_iter(is_own.then(|| Action::replacing(side, pit, Contents::SHARED, Square::Empty)))
    }

    fn amend(&self, ground: &Ground<'_>, program: &mut Program, _: usize) {
        let mut pits = BySide::from_fn(|side| ground.terrain.far_row(!side));
        pits.o.reverse();
        program.sowing = Some(Sowing { pits, captures: self.captures == Some(true), again: self.again == Some(true) });
    }

    fn signature(&self) -> Vec<String> {
        flags([(self.captures, "captures"), (self.again, "again")]).collect()
    }

    fn sentence(&self, say: &dyn Phrases, _: &Game, _: &[&MoveEntry], _: usize) -> String {
        let [again, captures] = [self.again, self.captures].map(Option::unwrap_or_default);
        say.those(&[(true, "how-sow"), (again, "how-sow-again"), (captures, "how-sow-captures"), (true, "how-sow-end")])
    }
}
