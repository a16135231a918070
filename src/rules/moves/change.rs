//! `change`: a move that is drawn as two pictures.
//!
//! If a piece of the mover vanishes and one like it appears, the move lifts it and lands there. Otherwise it is one
//! click, on the first cell that changes.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Figure, MoveEntry, MovePrimitive, flags};
use crate::game::program::{Action, Contents, Guard, Motion, Pattern, Program, Slot, Target, Term};
use crate::game::{Cell, Game, Rank, Side, Square};
use crate::rules::sketch::{self, Laying, Sketch, Spot};
use crate::rules::{Course, Ground, Misfit, Phrases, directions, scope};

/// turns the picture `before` into the picture `after`
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Change {
    /// what the board must show, with x for the mover and o for the other side.
    #[schemars(length(max = sketch::LONGEST), extend("examples" = [". ."]))]
    before: String,
    /// what those cells become.
    #[schemars(length(max = sketch::LONGEST), extend("examples" = ["x x"]))]
    after: String,
    /// the ways to go, as the mover sees them; by default `all`. `lines` follows the winning lines.
    #[schemars(length(min = 1), extend("examples" = [["forward", "sideways"]]))]
    directions: Option<Vec<Course>>,
    /// a picture that may not lie over the cell that is clicked.
    #[schemars(length(max = sketch::LONGEST), extend("examples" = ["o o o"]))]
    unless: Option<String>,
    /// no other move is legal while such a move exists.
    forced: Option<bool>,
}

impl Change {
    pub const NAME: &str = "change";

    /// The move, and the picture that forbids it.
    fn read(&self, ground: &Ground<'_>) -> Result<(Sketch, Option<Sketch>), Misfit> {
        let unless = self.unless.as_deref().map(|it| Sketch::read(ground, "unless", it, None)).transpose()?;
        Ok((Sketch::read(ground, "before", &self.before, Some(&self.after))?, unless))
    }
}

/// What one laying does, with `cell` as its first pick. It needs nothing yet.
fn action(sketch: &Sketch, laying: &Laying, side: Side, cell: Cell) -> Option<Action> {
    let mut writes = laying.writes(side);
    let (_, picked) = writes.remove(writes.iter().position(|write| write.0 == cell)?);
    let action = match sketch.lift() {
        Some([_, landing]) => {
            let to = laying.cell(|spot| spot == landing)?;
            writes.retain(|write| write.0 != to);
            let leaps = sketch.spots().any(|spot| spot != landing && "oOq".contains(spot.before) && spot.after == '.');
            Action::carrying(side, cell, Target::Cell(to), if leaps { Motion::Leap } else { Motion::Step })
        }
        None => Action::putting(side, picked, cell),
    };
    let action = writes
        .into_iter()
        .fold(action, |it, (cell, square): (Cell, Square)| it.writing(Slot::Cell(cell), Term::Put(square)));
    Some(Action { needs: Pattern::default(), ..action })
}

/// One action, open wherever one of these `ways` is: what it needs, and the cell that must have been played last.
fn merged(action: Action, ways: &[(Pattern, Option<Cell>)]) -> Action {
    let is_common =
        |cell: Cell, contents: Contents| ways.iter().all(|(needs, _)| needs.facts().contains(&(cell, contents)));
    let rest = |(needs, last): &(Pattern, Option<Cell>)| {
        let shows =
            Some(needs.only(|cell, contents| !is_common(cell, contents))).filter(|rest| *rest != Pattern::default());
        last.map_or(Guard::ALWAYS, Guard::Trails).and(shows.map_or(Guard::ALWAYS, |rest| Guard::Shows(vec![rest])))
    };
    let when = if let [only] = ways { rest(only) } else { Guard::any(ways.iter().map(rest)) };
    Action { needs: ways[0].0.only(is_common), when, ..action }
}

impl MovePrimitive for Change {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn lifts(&self) -> bool {
        false
    }

    fn crowns(&self) -> bool {
        sketch::crowns(&self.after)
    }

    fn misfit(&self, ground: &Ground<'_>, _: usize) -> Option<Misfit> {
        let idle =
            || Misfit::new(&[], "this move changes nothing", "draw an `after` that differs from `before`").at("after");
        self.read(ground).map_or_else(Some, |(sketch, _)| (!sketch.spots().any(Spot::changes)).then(idle))
    }

    fn actions(&self, ground: &Ground<'_>, side: Side, cell: Cell, _: Option<Rank>) -> Vec<Action> {
        let Ok((sketch, unless)) = self.read(ground) else { return Vec::new() };
        let first = sketch.lift().map(|[from, _]| from).or(sketch.spots().find(|spot| spot.changes()));
        let layings =
            first.into_iter().flat_map(|first| sketch.lay(ground, side, self.directions.as_deref(), first, cell));
        let ways = layings.filter_map(|it| {
            Some((action(&sketch, &it, side, cell)?, (it.needs(ground, side), it.cell(Spot::is_last))))
        });
        let ways = ways.unique().collect_vec();
        let finished = |action: &Action| {
            let own = ways.iter().filter(|(other, _)| other == action).map(|(_, way)| way.clone()).collect_vec();
            let action = merged(action.clone(), &own);
            let barred = unless.iter().flat_map(|it| it.cover(ground, side, None, action.targets()[0]));
            let barred = barred.map(|it| it.needs(ground, side)).unique().collect_vec();
            let is_free = if barred.is_empty() { Guard::ALWAYS } else { Guard::unless(Guard::Shows(barred)) };
            Action { when: action.when.clone().and(is_free), priority: (self.forced == Some(true)).into(), ..action }
        };
        ways.iter().map(|(action, _)| action).unique().map(finished).collect()
    }

    /// To know which cell was played last, every move must leave its trail there.
    fn amend(&self, ground: &Ground<'_>, program: &mut Program, _: usize) {
        if self.read(ground).is_ok_and(|(sketch, _)| sketch.spots().any(Spot::is_last)) {
            program.actions.x.iter_mut().chain(&mut program.actions.o).for_each(|action| action.trail = action.to());
        }
    }

    fn signature(&self) -> Vec<String> {
        let pictures = [
            ("before", Some(self.before.clone())),
            ("after", Some(self.after.clone())),
            ("unless", self.unless.clone()),
        ];
        let courses = directions::courses(self.directions.as_deref());
        scope::words(pictures).chain(directions::signature(&courses)).chain(flags([(self.forced, "forced")])).collect()
    }

    fn sentence(&self, say: &dyn Phrases, game: &Game, _: &[&MoveEntry], _: usize) -> String {
        let keys = [
            (true, "how-change"),
            (self.directions.is_some(), "how-ways"),
            (self.unless.is_some(), "how-unless"),
            (self.forced == Some(true), "how-forced-move"),
        ];
        let sentence = say.those(&keys).replace("{picture}", self.unless.as_deref().unwrap_or_default());
        directions::fill(&sentence, say, game, &directions::courses(self.directions.as_deref()))
    }

    fn figure(&self) -> Option<Figure> {
        Some(sketch::figure(&self.before, Some(&self.after)))
    }

    fn is_pictured(&self) -> bool {
        true
    }
}
