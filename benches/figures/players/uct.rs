//! Plain UCT with random playouts, on bitboards of its own. Bit `n` is the cell `n` in reading order.

use cssttt::internals::game::{Cell, Move, Position, Side};
use fastrand::Rng;

/// A game as the search sees it.
pub trait State: Copy {
    fn of(position: &Position) -> Self;
    fn turn(self) -> Side;
    /// The number of moves, which is 0 once the game is over, and each of them.
    fn branches(self) -> u32;
    fn nth_move(self, number: u32) -> Move;
    fn after(self, made: Move) -> Self;
    /// Once it is over. `None` is a draw.
    fn winner(self) -> Option<Side>;

    fn playout(mut self, rng: &mut Rng) -> Option<Side> {
        loop {
            let branches = self.branches();
            let number = rng.u32(..branches.max(1));
            if branches == 0 {
                return self.winner();
            }
            self = self.after(self.nth_move(number));
        }
    }
}

/// A game in which the sides alternate and somebody always wins.
pub trait Race: Copy {
    fn of(position: &Position) -> Self;
    fn turn(self) -> Side;
    fn winner(self) -> Option<Side>;
    /// Each set holds the cells that moves end on, and the distance back to where they start; 0 for a placement.
    fn targets(self) -> [(u64, i16); 3];
    fn after(self, made: Move) -> Self;
}

impl<R: Race> State for R {
    fn of(position: &Position) -> Self {
        Race::of(position)
    }

    fn turn(self) -> Side {
        Race::turn(self)
    }

    fn branches(self) -> u32 {
        if Race::winner(self).is_some() { 0 } else { self.targets().iter().map(|(cells, _)| cells.count_ones()).sum() }
    }

    fn nth_move(self, mut number: u32) -> Move {
        for (cells, back) in self.targets() {
            if number < cells.count_ones() {
                let to = nth_bit(cells.into(), number);
                return Move::new((back != 0).then(|| Cell(to.wrapping_add_signed(back))), Cell(to));
            }
            number -= cells.count_ones();
        }
        unreachable!("it has so many moves")
    }

    fn after(self, made: Move) -> Self {
        Race::after(self, made)
    }

    fn winner(self) -> Option<Side> {
        Race::winner(self).or(Some(!Race::turn(self)))
    }
}

pub fn nth_bit(mut bits: u128, number: u32) -> u16 {
    (0..number).for_each(|_| bits &= bits - 1);
    bits.trailing_zeros() as u16
}

struct Node<R> {
    state: R,
    untried: Vec<u32>,
    children: Vec<(Move, usize)>,
    visits: u32,
    /// The side that moved here, and its points.
    mover: Side,
    wins: f64,
}

impl<R: State> Node<R> {
    fn new(state: R, mover: Side) -> Self {
        Self { state, untried: (0..state.branches()).collect(), children: Vec::new(), visits: 0, mover, wins: 0.0 }
    }
}

/// The most visited move.
pub fn search<R: State>(position: &Position, playouts: u32, rng: &mut Rng) -> Move {
    let mut tree = vec![Node::new(R::of(position), !position.turn)];
    for _ in 0..playouts {
        let (mut at, mut path) = (0, vec![0]);
        while tree[at].untried.is_empty() && !tree[at].children.is_empty() {
            let doubt = 2.0 * f64::from(tree[at].visits).ln();
            let bound = |node: &Node<R>| node.wins / f64::from(node.visits) + (doubt / f64::from(node.visits)).sqrt();
            let bounds = tree[at].children.iter().map(|&(_, child)| (bound(&tree[child]), child));
            at = bounds.max_by(|one, other| one.0.total_cmp(&other.0)).expect("a child").1;
            path.push(at);
        }
        if !tree[at].untried.is_empty() {
            let place = rng.u32(..tree[at].untried.len() as u32) as usize;
            let (state, child) = (tree[at].state, tree.len());
            let made = state.nth_move(tree[at].untried.swap_remove(place));
            tree[at].children.push((made, child));
            tree.push(Node::new(state.after(made), state.turn()));
            at = child;
            path.push(at);
        }
        let winner = tree[at].state.playout(rng);
        for node in path {
            tree[node].visits += 1;
            tree[node].wins += winner.map_or(0.5, |winner| f64::from(winner == tree[node].mover));
        }
    }
    tree[0].children.iter().max_by_key(|&&(_, child)| tree[child].visits).expect("a move").0
}

pub fn pieces(position: &Position) -> [u64; 2] {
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
