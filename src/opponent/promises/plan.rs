//! A whole winning strategy for the first player under gravity: a tree of openings that ends in diagrams.
//!
//! A *diagram* gives each cell a digit, for the rest of the game. The computer wins if it can, and else blocks.
//! Otherwise it leaves out the cells beneath the other side's winning cells, unless that leaves none, and plays the
//! cell whose digit is the lowest to show exactly once among the rest. If none does, it plays the leftmost.
//!
//! The idea is from 2swap's WeakC4, and the rule of digits from dave-zyx.

use std::fmt;
use std::hint::select_unpredictable;

use itertools::Itertools;

use crate::game::{Board, Cell, Grid, Move, Side};
use crate::search::Walk;
use crate::search::bitboard::{Bitboard, Marks, Mask, each, first};

pub const DIGITS: usize = 10;

/// For each digit, the cells that show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagram(pub [Mask; DIGITS]);

/// A node, to be read as it is written or with left and right swapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlanLink {
    pub node: usize,
    pub mirrored: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlanNode {
    /// The column to play, and where an answer in each column leads. An answer that loses at once leads nowhere.
    Turn {
        column: usize,
        links: Vec<Option<PlanLink>>,
    },
    Diagram(Diagram),
}

/// The turns come before the diagrams, and the first of them is the first move.
#[derive(Clone, Debug)]
pub struct Plan {
    pub bitboard: Bitboard,
    pub nodes: Vec<PlanNode>,
}

impl Diagram {
    pub fn digit(&self, cell: Mask) -> usize {
        self.0.iter().position(|cells| cells & cell != 0).unwrap_or(0)
    }

    /// Shows `digit` on `cells`.
    pub fn with(self, cells: Mask, digit: usize) -> Diagram {
        let mut shown = self.0.map(|shown| shown & !cells);
        shown[digit] |= cells;
        Diagram(shown)
    }

    /// The cells among which the digits decide, for a mover without a win.
    #[inline(always)]
    pub fn choices(bitboard: &Bitboard, marks: Marks) -> Mask {
        let (playable, threats) = (bitboard.playable(marks.filled()), bitboard.winning(marks.other, marks.filled()));
        match (playable & threats, playable & !bitboard.beneath(threats)) {
            (0, 0) => playable,
            (0, safe) => safe,
            (blocks, _) => blocks,
        }
    }

    /// The choice with the lowest digit that shows once, or else `tie`.
    #[inline(always)]
    pub fn choose(&self, choices: Mask, tie: Mask) -> Mask {
        let better = |best: Mask, cells: Mask| select_unpredictable(cells.count_ones() == 1, cells, best);
        self.0.iter().rev().map(|cells| cells & choices).fold(tie, better)
    }
}

impl PlanLink {
    /// This link, found in a node that is itself `mirrored`.
    pub fn within(self, mirrored: bool) -> PlanLink {
        PlanLink { node: self.node, mirrored: self.mirrored != mirrored }
    }
}

impl Plan {
    fn oriented(&self, link: PlanLink, cells: Mask) -> Mask {
        if link.mirrored { self.bitboard.mirrored(cells) } else { cells }
    }

    /// The computer's move.
    pub fn reply(&self, link: PlanLink, marks: Marks) -> Mask {
        let seen = if link.mirrored { self.bitboard.mirrored_marks(marks) } else { marks };
        let cell = match (&self.nodes[link.node], self.bitboard.wins(seen)) {
            (PlanNode::Turn { column, .. }, 0) => self.bitboard.playable(seen.filled()) & self.bitboard.column(*column),
            (PlanNode::Diagram(diagram), 0) => {
                let choices = Diagram::choices(&self.bitboard, seen);
                diagram.choose(choices, first(choices))
            }
            (_, wins) => first(wins),
        };
        self.oriented(link, cell)
    }

    /// Where the plan stands once the person has answered its reply on `cell`.
    pub fn after(&self, link: PlanLink, cell: Mask) -> PlanLink {
        match &self.nodes[link.node] {
            PlanNode::Turn { links, .. } => links[self.bitboard.column_of(self.oriented(link, cell))]
                .map_or(link, |next| next.within(link.mirrored)),
            PlanNode::Diagram(_) => link,
        }
    }

    /// What the plan plays on this board, in all the games against it that come there.
    pub fn replies(&self, board: &Board) -> Vec<Move> {
        let (goal, mut replies) = (self.bitboard.marks(board, Side::O), 0);
        let starts = [false, true].map(|mirrored| (PlanLink { node: 0, mirrored }, Marks::default()));
        let mut walk = Walk::new(starts.map(|start| (start, start)));
        while let Some((link, marks)) = walk.deepest() {
            let reply = self.reply(link, marks);
            if marks == goal {
                replies |= reply | self.bitboard.wins(marks);
            } else if reply & goal.own != 0 {
                for answer in each(self.bitboard.playable(marks.filled() | reply) & goal.other) {
                    let next = (self.after(link, answer), marks.after(reply).after(answer));
                    walk.reach(next, || next);
                }
            }
        }
        each(replies).map(|bit| Move::place(self.bitboard.cell(bit))).collect()
    }

    pub fn diagrams(&self) -> usize {
        self.nodes.iter().filter(|node| matches!(node, PlanNode::Diagram(_))).count()
    }

    /// Reads what [`Display`](fmt::Display) writes. `None` if a line is malformed or a link leads nowhere.
    pub fn parse<'t>(bitboard: Bitboard, lines: impl Iterator<Item = &'t str>) -> Option<Plan> {
        let node = |(number, line): (usize, &str)| match line.split_whitespace().collect_vec()[..] {
            [label, ..] if label.parse() != Ok(number) => None,
            [_, "diagram", picture] => parse_diagram(&bitboard, picture).map(PlanNode::Diagram),
            [_, "play", file, "then", ref links @ ..] if links.len() == bitboard.grid.columns as usize => {
                let column =
                    (0..bitboard.grid.columns).position(|column| file.chars().eq([bitboard.grid.file(column)]))?;
                Some(PlanNode::Turn { column, links: links.iter().copied().map(parse_link).collect::<Option<_>>()? })
            }
            _ => None,
        };
        let nodes: Vec<PlanNode> = lines.enumerate().map(node).collect::<Option<_>>()?;
        let is_whole = |node: &PlanNode| match node {
            PlanNode::Turn { links, .. } => links.iter().flatten().all(|link| link.node < nodes.len()),
            PlanNode::Diagram(_) => true,
        };
        (!nodes.is_empty() && nodes.iter().all(is_whole)).then_some(Plan { bitboard, nodes })
    }
}

fn parse_link(word: &str) -> Option<Option<PlanLink>> {
    match word {
        "-" => Some(None),
        _ => Some(Some(PlanLink { node: word.trim_end_matches('\'').parse().ok()?, mirrored: word.ends_with('\'') })),
    }
}

fn parse_diagram(bitboard: &Bitboard, picture: &str) -> Option<Diagram> {
    let digits: Vec<u32> = picture.chars().filter(|&c| c != '/').map(|c| c.to_digit(10)).collect::<Option<_>>()?;
    let show = |diagram: Diagram, (cell, &digit): (Cell, &u32)| diagram.with(bitboard.bit(cell), digit as usize);
    (digits.len() == bitboard.grid.area()).then(|| bitboard.grid.cells().zip(&digits).fold(Diagram([0; DIGITS]), show))
}

impl fmt::Display for PlanLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.node, if self.mirrored { "'" } else { "" })
    }
}

/// A node a line: `7 play d then 8 9 - 12 9' 40 41`, or `40 diagram 1203311/…` with the rows from the top.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid: Grid = self.bitboard.grid;
        self.nodes.iter().enumerate().try_for_each(|(number, node)| match node {
            PlanNode::Turn { column, links } => {
                let links = links.iter().map(|link| link.map_or("-".into(), |link| link.to_string()));
                writeln!(f, "{number} play {} then {}", grid.file(*column as i32), links.format(" "))
            }
            PlanNode::Diagram(diagram) => {
                let digits = grid.cells().map(|cell| diagram.digit(self.bitboard.bit(cell))).collect_vec();
                let rows = digits.chunks(grid.columns as usize).map(|row| row.iter().format(""));
                writeln!(f, "{number} diagram {}", rows.format("/"))
            }
        })
    }
}
