//! One thing that a side may do: what it picks, when it may, and what it writes.

use itertools::Itertools;

use super::{Contents, Guard, Pattern, Region, Scan};
use crate::game::{Cell, Heading, Rank, Side, Square, Terrain};

/// Two actions of a side that have the same picks and the same motion must write the same, unless their stages or what
/// they need of the board tell them apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub side: Side,
    /// The cell of the piece that it lifts, and so empties.
    pub from: Option<Cell>,
    pub target: Target,
    /// What the piece becomes, where its side has the choice. That is one more pick.
    pub becomes: Option<Rank>,
    /// What the board must show, and whatever else must hold.
    pub needs: Pattern,
    pub when: Guard,
    /// At the start of a turn, only the highest of the actions that are open may be made.
    pub priority: u8,
    /// Whether the piece that is held in mid-turn may make it.
    pub continues: bool,
    /// A later write to a cell replaces an earlier one.
    pub writes: Vec<Write>,
    /// If this holds beforehand, the piece is then held, and the turn goes on if it has an action that continues.
    pub goes_on: Guard,
    /// The stage of a turn in which it is made, where 0 begins a turn; and any in which its side then decides again.
    pub stage: u8,
    pub then: Option<u8>,
    /// A cell that the position then remembers for one ply, such as one that it passes.
    pub trail: Option<Cell>,
    pub motion: Motion,
    /// A bit for each entry of the game file's moves that gave it.
    pub origins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Cell(Cell),
    /// Whatever the scan finds. Its path must follow one of the board's rings.
    Found(Scan),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Write {
    pub slot: Slot,
    pub value: Term,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    Target,
    /// The target, if it lies there.
    TargetIn(Region),
    Cell(Cell),
    /// The run of the scan, if that finds what it looks for.
    Run(Scan),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Put(Square),
    /// The piece that was lifted.
    Carried,
    /// What stands there, of the other side.
    Turned,
}

/// How a page draws the move. No rule depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Appear,
    Step,
    Leap,
    /// Along a ring, setting off this way.
    Round(Heading),
}

impl Term {
    pub fn value(self, carried: Square, there: Square) -> Square {
        match self {
            Term::Put(square) => square,
            Term::Carried => carried,
            Term::Turned => there.turned(),
        }
    }
}

impl Action {
    /// A new piece on an empty cell.
    pub fn putting(side: Side, piece: Square, to: Cell) -> Self {
        Self {
            side,
            from: None,
            target: Target::Cell(to),
            needs: Pattern::new([(to, Contents::EMPTY)]),
            when: Guard::ALWAYS,
            priority: 0,
            continues: false,
            writes: vec![Write { slot: Slot::Target, value: Term::Put(piece) }],
            goes_on: Guard::NEVER,
            becomes: None,
            stage: 0,
            then: None,
            trail: None,
            motion: Motion::Appear,
            origins: 0,
        }
    }

    /// One click on a cell that holds one of `contents`, and then holds `square`.
    pub fn replacing(side: Side, to: Cell, contents: Contents, square: Square) -> Self {
        Self { needs: Pattern::new([(to, contents)]), ..Self::putting(side, square, to) }
    }

    /// Any piece of the side goes to the target, in the place of whatever is there.
    pub fn carrying(side: Side, from: Cell, target: Target, motion: Motion) -> Self {
        Self {
            from: Some(from),
            target,
            needs: Pattern::new([(from, Contents::of(side))]),
            writes: vec![Write { slot: Slot::Target, value: Term::Carried }],
            motion,
            ..Self::putting(side, Square::Empty, from)
        }
    }

    pub fn needing(self, cell: Cell, contents: Contents) -> Self {
        Self { needs: self.needs.and(&Pattern::new([(cell, contents)])), ..self }
    }

    pub fn through(self, path: impl IntoIterator<Item = Cell>) -> Self {
        path.into_iter().fold(self, |action, cell| action.needing(cell, Contents::EMPTY))
    }

    pub fn writing(mut self, slot: Slot, value: Term) -> Self {
        self.writes.push(Write { slot, value });
        self
    }

    /// The target, if it is known when the page is built.
    pub fn to(&self) -> Option<Cell> {
        if let Target::Cell(to) = self.target { Some(to) } else { None }
    }

    /// Every cell that can be its target. One may come twice.
    pub fn targets(&self) -> &[Cell] {
        match &self.target {
            Target::Cell(to) => std::slice::from_ref(to),
            Target::Found(scan) => &scan.path[scan.least..],
        }
    }

    /// What it writes on `to`, when that is its target.
    pub fn arrival(&self, to: Cell) -> Term {
        let lands = |write: &&Write| match &write.slot {
            Slot::Target => true,
            Slot::TargetIn(region) => region.contains(&to),
            Slot::Cell(_) | Slot::Run(_) => false,
        };
        self.writes.iter().rfind(lands).map_or(Term::Carried, |write| write.value)
    }

    /// Whether the piece becomes another by arriving on `to`.
    pub fn promotes(&self, to: Cell) -> bool {
        self.writes.iter().any(|write| matches!(&write.slot, Slot::TargetIn(region) if region.contains(&to)))
    }

    /// What it writes on known cells, besides those that it picks.
    pub fn effects(&self) -> impl Iterator<Item = (Cell, Term)> + Clone + '_ {
        self.writes
            .iter()
            .filter_map(|write| if let Slot::Cell(cell) = write.slot { Some((cell, write.value)) } else { None })
    }

    /// The cell that a second piece of the side leaves, and the one that it reaches.
    pub fn partner(&self) -> Option<[Cell; 2]> {
        let (to, _) = self.effects().find(|(_, term)| matches!(term, Term::Put(square) if square.owner().is_some()))?;
        let (from, _) = self.effects().find(|(_, term)| *term == Term::Put(Square::Empty))?;
        Some([from, to])
    }

    /// How a move with a partner is written: toward the last column, or toward the first.
    pub fn castling(&self) -> Option<&'static str> {
        self.partner().map(|[from, to]| if from > to { "O-O" } else { "O-O-O" })
    }

    /// What it writes on cells that depend on the position.
    pub fn runs(&self) -> impl Iterator<Item = (&Scan, Term)> + Clone {
        self.writes
            .iter()
            .filter_map(|write| if let Slot::Run(scan) = &write.slot { Some((scan, write.value)) } else { None })
    }

    /// Whether all the cells that it reads and writes are known when the page is built.
    pub fn is_local(&self) -> bool {
        let reads_counters = self.when.parts().iter().all(|part| matches!(part, Guard::AtLeast(..)));
        self.to().is_some() && self.runs().next().is_none() && reads_counters
    }

    /// Whether it puts one of its side's pieces on an empty cell, or carries one to a cell nearby, and does nothing
    /// else but take or turn enemies.
    pub(in crate::game) fn is_plain(&self, terrain: &Terrain) -> bool {
        let asks_little = self.when.parts().iter().all(|part| matches!(part, Guard::AtLeast(..) | Guard::Finds(_)));
        let takes = |(cell, term): (Cell, Term)| {
            term == Term::Put(Square::Empty) && self.needs.allows(cell) == Contents::of(!self.side)
        };
        let goes_near = match (self.from, self.to(), self.motion) {
            (None, Some(to), _) => {
                let puts_its_own = self.arrival(to).value(Square::Empty, Square::Empty).owner() == Some(self.side);
                puts_its_own && self.needs.allows(to) == Contents::EMPTY && self.effects().next().is_none()
            }
            (Some(from), Some(to), Motion::Step) => {
                Heading::ALL.iter().any(|&it| terrain.neighbour(from, it) == Some(to))
                    && self.needs.facts().count() <= 3
            }
            (Some(from), Some(to), _) => Heading::ALL.into_iter().any(|heading| {
                terrain.ray(from, heading).take(2).eq(self.effects().map(|(over, _)| over).chain([to]))
                    && self.needs.facts().count() <= 4
            }),
            (_, None, _) => true,
        };
        (self.stage, self.then, self.trail) == (0, None, None) && asks_little && goes_near && self.effects().all(takes)
    }

    /// Whether it can be made only while one of `contents` is on the board.
    pub fn depends_on(&self, contents: Contents) -> bool {
        let finds = |part: &&Guard| matches!(part, Guard::Finds(scans) if scans.iter().all(|it| it.needs(contents)));
        self.needs.cells_of(contents).next().is_some()
            || self.when.demands().iter().any(finds)
            || matches!(&self.target, Target::Found(scan) if scan.needs(contents))
    }

    /// Who holds the known cells that it changes, afterwards.
    pub fn leaves(&self) -> Pattern {
        let owner = |term: Term| match term {
            Term::Put(square) => Some(square.owner().map_or(Contents::just(square), Contents::of)),
            Term::Carried => Some(Contents::of(self.side)),
            Term::Turned => None,
        };
        let written = self.effects().chain(self.to().map(|to| (to, self.arrival(to))));
        let written = written.filter_map(|(cell, term)| Some((cell, owner(term)?)));
        Pattern::new(written.chain(self.from.map(|from| (from, Contents::EMPTY))))
    }

    /// What the board shows when the action is open and makes `pattern` hold.
    pub fn leading_to(&self, pattern: &Pattern) -> Option<Pattern> {
        Some(pattern.given(&self.leaves())?.given(&self.needs)?.and(&self.needs))
    }

    /// The cells from which it can take an enemy off the board.
    pub fn victims(&self) -> impl Iterator<Item = Cell> + '_ {
        let emptied = self.effects().filter(|(_, term)| *term == Term::Put(Square::Empty)).map(|(cell, _)| cell);
        let written = emptied.chain(self.targets().iter().copied());
        written.filter(|&cell| self.needs.allows(cell).meets(Contents::of(!self.side))).unique()
    }

    /// What the board shows when it takes the piece on `victim`.
    pub fn taking(&self, victim: Cell) -> Pattern {
        let enemy = Pattern::new([(victim, Contents::of(!self.side))]);
        self.needs.given(&enemy).unwrap_or_default().and(&enemy)
    }

    /// Whether it would take an enemy on its target, whatever the position remembers.
    pub fn attacks(&self) -> bool {
        self.when == Guard::ALWAYS && self.to().is_some_and(|to| self.needs.allows(to).meets(Contents::of(!self.side)))
    }

    /// Whether it is legal only where it traps a run of enemies.
    pub fn must_bracket(&self) -> bool {
        self.when.parts().iter().any(|part| matches!(part, Guard::Finds(_)))
    }

    /// Whether it takes a piece whenever it is made.
    pub fn always_takes(&self) -> bool {
        let enemies = Contents::of(!self.side);
        match &self.target {
            Target::Cell(_) => self.victims().any(|cell| self.needs.allows(cell).is_within(enemies)),
            Target::Found(scan) => scan.finds.is_within(enemies),
        }
    }
}
