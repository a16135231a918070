//! Refuses a hopeless game of any kind after its first plies.
//!
//! The positions of a ply are those of the last, times the moves of each, divided by the ways into a new position.
//! Seeded random games give the moves, up to as many as the last plies counted had. The ways in are taken to grow in
//! proportion to the plies, as they do where marks are placed. Elsewhere they grow less, so the forecast errs low.

use super::{pick, play_out};
use crate::game::program::Contents;
use crate::game::{Game, Limit, Position, Side};

const GAMES: usize = 32;
const HORIZON: usize = 120;
/// Fewer moves than this say too little.
pub(super) const FEWEST_MOVES: usize = 2_048;
/// How far past the budget a forecast must be, so that chance does not refuse a game that fits.
const MARGIN: f64 = 2.0;
/// Until this fraction of the budget is spent, the margin is wider in proportion.
const SHARE: f64 = 64.0;

pub(super) struct Forecast {
    /// By ply: the mean number of moves of a position, finished ones included.
    branching: Vec<f64>,
    /// While a count of quiet moves runs, each position comes round again with a new count.
    recurring_plies: usize,
    /// Where pieces only change places, the ways to arrange them with either side to move. Otherwise infinite.
    arrangements: f64,
}

impl Forecast {
    pub fn new(game: &Game, roots: &[Position]) -> Self {
        let (mut rng, mut moves, mut games) = (fastrand::Rng::with_seed(1), [0; HORIZON], [0; HORIZON + 1]);
        for root in roots.iter().cycle().take(GAMES) {
            games[0] += 1;
            play_out(game, root.timeless(), Limit { plies: HORIZON as u16, is_a_rule: false }, |position| {
                let (legal, ply) = (game.moves(position), usize::from(position.plies));
                (moves[ply], games[ply + 1]) = (moves[ply] + legal.len(), games[ply + 1] + 1);
                pick(&legal, &mut rng)
            });
        }
        // Once most games are over, a few lucky survivors would inflate it.
        let sampled = moves.iter().zip(games).take_while(|&(_, games)| games > GAMES / 2);
        let branching = sampled.map(|(&moves, games)| moves as f64 / games as f64);
        // A count that some pieces' moves set back may never run.
        let clocks = game.program.counters.iter().filter(|it| it.is_a_clock() && it.restarted_by == Contents::NONE);
        let recurring_plies = clocks.map(|it| it.most.into()).max().unwrap_or(0);
        Self { branching: branching.collect(), recurring_plies, arrangements: arrangements(game) }
    }

    /// `counted` has each ply so far: its positions, and the moves that found them.
    pub fn exceeds(&self, most_moves: u64, counted: &[(usize, usize)]) -> bool {
        let (ply, played) = (counted.len() - 1, counted.iter().map(|it| it.1).sum::<usize>() as f64);
        // The sides can differ, so the last two plies both count.
        let lately = |ratio: &dyn Fn(usize) -> f64| ratio(ply).max(ratio((ply - 1).max(1)));
        let ways_in = lately(&|ply| counted[ply].1 as f64 / counted[ply].0 as f64);
        let most_branching = lately(&|ply| counted[ply].1 as f64 / counted[ply - 1].0 as f64);
        let (mut total, mut positions) = (played, counted[ply].0 as f64);
        for (later, branching) in self.branching.iter().map(|it| it.min(most_branching)).enumerate().skip(ply) {
            // They take turns to gain a way in, so on average the mover is half a ply ahead.
            let growth = branching / (ways_in * (later as f64 + 1.5) / ply as f64);
            total += positions * branching;
            positions *= if later < self.recurring_plies { growth.max(branching.min(1.0)) } else { growth };
        }
        let all_moves = self.arrangements * (self.recurring_plies + 1) as f64 * most_branching;
        total.min(all_moves) > most_moves as f64 * MARGIN * (most_moves as f64 / SHARE / played).max(1.0)
    }
}

fn arrangements(game: &Game) -> f64 {
    let traits = game.traits;
    if !traits.is_plain
        || traits.places
        || traits.takes_pieces
        || traits.turns_pieces
        || game.has_kings()
        || traits.names_pieces
    {
        return f64::INFINITY;
    }
    let choose = |from: usize, count: usize| (0..count).map(|it| (from - it) as f64 / (it + 1) as f64).product::<f64>();
    let [x, o] = Side::BOTH.map(|side| game.start.pieces(side).count());
    let cells = game.start.solid_cells().count();
    2.0 * choose(cells, x) * choose(cells - x, o)
}
