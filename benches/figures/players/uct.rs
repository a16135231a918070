//! Plain UCT with random playouts, on bitboards of its own. Bit `n` is the cell `n` in reading order.

use cssttt::internals::game::{Cell, Move, Position, Side};
use fastrand::Rng;

/// A game in which the sides alternate and somebody always wins.
pub trait Race: Copy {
    fn of(position: &Position) -> Self;
    fn turn(self) -> Side;
    fn winner(self) -> Option<Side>;
    /// Each set holds the cells that moves end on, and the distance back to where they start; 0 for a placement.
    fn targets(self) -> [(u64, i16); 3];
    fn after(self, made: Move) -> Self;

    fn nth_move(self, mut number: u32) -> Option<Move> {
        for (mut cells, back) in self.targets() {
            if number < cells.count_ones() {
                (0..number).for_each(|_| cells &= cells - 1);
                let to = cells.trailing_zeros() as u16;
                return Some(Move::new((back != 0).then(|| Cell(to.wrapping_add_signed(back))), Cell(to)));
            }
            number -= cells.count_ones();
        }
        None
    }

    fn branches(self) -> u32 {
        self.targets().iter().map(|(cells, _)| cells.count_ones()).sum()
    }

    fn playout(mut self, rng: &mut Rng) -> Side {
        loop {
            match (self.winner(), self.nth_move(rng.u32(..self.branches().max(1)))) {
                (Some(winner), _) => return winner,
                (None, Some(made)) => self = self.after(made),
                (None, None) => return !self.turn(),
            }
        }
    }
}

struct Node<R> {
    state: R,
    untried: Vec<u32>,
    children: Vec<(Move, usize)>,
    visits: u32,
    /// Of the side that moved here.
    wins: u32,
}

impl<R: Race> Node<R> {
    fn new(state: R) -> Self {
        let untried = if state.winner().is_some() { Vec::new() } else { (0..state.branches()).collect() };
        Self { state, untried, children: Vec::new(), visits: 0, wins: 0 }
    }
}

/// The most visited move.
pub fn search<R: Race>(position: &Position, playouts: u32, rng: &mut Rng) -> Move {
    let mut tree = vec![Node::new(R::of(position))];
    for _ in 0..playouts {
        let (mut at, mut path) = (0, vec![0]);
        while tree[at].untried.is_empty() && !tree[at].children.is_empty() {
            let doubt = 2.0 * f64::from(tree[at].visits).ln();
            let bound = |node: &Node<R>| {
                f64::from(node.wins) / f64::from(node.visits) + (doubt / f64::from(node.visits)).sqrt()
            };
            let bounds = tree[at].children.iter().map(|&(_, child)| (bound(&tree[child]), child));
            at = bounds.max_by(|one, other| one.0.total_cmp(&other.0)).expect("a child").1;
            path.push(at);
        }
        if !tree[at].untried.is_empty() {
            let place = rng.u32(..tree[at].untried.len() as u32) as usize;
            let (state, child) = (tree[at].state, tree.len());
            let made = state.nth_move(tree[at].untried.swap_remove(place)).expect("a move");
            tree[at].children.push((made, child));
            tree.push(Node::new(state.after(made)));
            at = child;
            path.push(at);
        }
        let winner = tree[at].state.playout(rng);
        for node in path {
            tree[node].visits += 1;
            tree[node].wins += u32::from(winner != tree[node].state.turn());
        }
    }
    tree[0].children.iter().max_by_key(|&&(_, child)| tree[child].visits).expect("a move").0
}

fn pieces(position: &Position) -> [u64; 2] {
    Side::BOTH.map(|side| position.board.pieces(side).map(|cell| 1 << cell.0).sum())
}

/// On 7×7.
#[derive(Clone, Copy)]
pub struct Hex([u64; 2], Side);

impl Hex {
    const ALL: u64 = (1 << 49) - 1;
    const TOP: u64 = 0x7f;
    const LEFT: u64 = Self::ALL / Self::TOP;
}

impl Race for Hex {
    fn of(position: &Position) -> Self {
        Self(pieces(position), position.turn)
    }

    fn turn(self) -> Side {
        self.1
    }

    fn winner(self) -> Option<Side> {
        let (side, stones) = (!self.1, self.0[!self.1 as usize]);
        let (start, goal) = if side == Side::X { (Self::TOP, Self::TOP << 42) } else { (Self::LEFT, Self::LEFT << 6) };
        let mut reached = stones & start;
        loop {
            let (leftward, rightward) = (reached & !Self::LEFT, reached & !(Self::LEFT << 6));
            let grown = stones
                & (reached
                    | reached << 7
                    | reached >> 7
                    | leftward >> 1
                    | leftward << 6
                    | rightward << 1
                    | rightward >> 6);
            if grown == reached {
                return (reached & goal != 0).then_some(side);
            }
            reached = grown;
        }
    }

    fn targets(self) -> [(u64, i16); 3] {
        [(Self::ALL & !(self.0[0] | self.0[1]), 0), (0, 0), (0, 0)]
    }

    fn after(mut self, made: Move) -> Self {
        self.0[self.1 as usize] |= 1 << made.to.0;
        Self(self.0, !self.1)
    }
}

/// On 8×8.
#[derive(Clone, Copy)]
pub struct Breakthrough([u64; 2], Side);

impl Race for Breakthrough {
    fn of(position: &Position) -> Self {
        Self(pieces(position), position.turn)
    }

    fn turn(self) -> Side {
        self.1
    }

    fn winner(self) -> Option<Side> {
        (self.0[0] & 0xff != 0).then_some(Side::X).or((self.0[1] >> 56 != 0).then_some(Side::O))
    }

    fn targets(self) -> [(u64, i16); 3] {
        const LEFT: u64 = u64::MAX / 0xff;
        let (own, empty) = (self.0[self.1 as usize], !(self.0[0] | self.0[1]));
        let (leftward, rightward) = (own & !LEFT, own & !(LEFT << 7));
        match self.1 {
            Side::X => [(own >> 8 & empty, 8), (leftward >> 9 & !own, 9), (rightward >> 7 & !own, 7)],
            Side::O => [(own << 8 & empty, -8), (leftward << 7 & !own, -7), (rightward << 9 & !own, -9)],
        }
    }

    fn after(mut self, made: Move) -> Self {
        self.0[self.1 as usize] ^= made.from.map_or(0, |from| 1 << from.0) | 1 << made.to.0;
        self.0[!self.1 as usize] &= !(1 << made.to.0);
        Self(self.0, !self.1)
    }
}
