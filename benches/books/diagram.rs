//! Finds a diagram that wins one position.
//!
//! A *siege* keeps the attacks that have beaten earlier diagrams. It changes a digit at a time until its diagram beats
//! them all, and then walks every reply, which either proves the diagram or yields one more attack.

use cssttt::internals::opponent::promises::plan::{DIGITS, Diagram};
use cssttt::internals::search::bitboard::{Bitboard, Marks, Mask, each, first};
use fastrand::Rng;

/// The most turns that one side has.
const TURNS: usize = 21;
/// A search that keeps making progress may take this many times its patience.
const MOST_RENEWALS: u32 = 5;
/// Random games to try before a walk, as they refute most diagrams for less.
const RANDOM_GAMES: usize = 24;
/// The chance, in percent, of accepting a change that loses to one more attack.
const HEAT: u32 = 40;
const MEMO_BITS: u32 = 19;

/// A diagram, and how it is read. Ties go to the left of the diagram, so a mirror image is not just other digits.
#[derive(Clone, Copy)]
pub struct Reading {
    pub diagram: Diagram,
    pub mirrored: bool,
    /// The digits as they lie on the board.
    laid: Diagram,
}

impl Reading {
    pub fn new(bitboard: &Bitboard, diagram: Diagram, mirrored: bool) -> Self {
        let laid = if mirrored { Diagram(diagram.0.map(|cells| bitboard.mirrored(cells))) } else { diagram };
        Self { diagram, mirrored, laid }
    }

    #[inline(always)]
    fn choose(&self, choices: Mask) -> Mask {
        self.laid.choose(choices, if self.mirrored { 1 << choices.ilog2() } else { first(choices) })
    }
}

/// The columns that the other side wants, turn by turn.
type Attack = [u8; TURNS];

#[derive(Clone, Copy, Default)]
struct Decision {
    choices: Mask,
    chosen: Mask,
}

/// An attack, and its game against the present diagram. A changed diagram replays it from where it would differ.
#[derive(Clone, Default)]
struct Trace {
    won: bool,
    turns: usize,
    /// Every cell among the choices.
    met: Mask,
    decisions: [Decision; TURNS],
    positions: [Marks; TURNS],
    attack: Attack,
}

enum Step {
    Over { won: bool },
    Answers(Marks, Mask),
}

pub struct Siege {
    bitboard: Bitboard,
    rng: Rng,
    root: Marks,
    traces: Vec<Trace>,
    /// The traces, with those that refute most often first.
    order: Vec<usize>,
    memo: Vec<(u64, u64)>,
    walks: u64,
}

impl Siege {
    pub fn new(bitboard: Bitboard, seed: u64) -> Self {
        let (rng, memo) = (Rng::with_seed(seed), vec![(0, 0); 1 << MEMO_BITS]);
        Self { bitboard, rng, root: Marks::default(), traces: Vec::new(), order: Vec::new(), memo, walks: 0 }
    }

    /// Turns to a position in which the computer moves and has no win at once.
    pub fn begin(&mut self, root: Marks) {
        self.root = root;
        self.traces.clear();
        self.order.clear();
    }

    /// Plays `cell`. The answers leave out those that lose at once.
    #[inline(always)]
    fn step(&self, marks: Marks, cell: Mask) -> Step {
        let replied = marks.after(cell);
        if replied.filled() == self.bitboard.all || self.bitboard.wins(replied) != 0 {
            return Step::Over { won: false };
        }
        match self.bitboard.sensible(replied) {
            0 => Step::Over { won: true },
            answers if replied.filled() | answers == self.bitboard.all && answers == first(answers) => {
                Step::Over { won: false }
            }
            answers => Step::Answers(replied, answers),
        }
    }

    /// Plays an attack on from `marks`, and tells `note` of each decision.
    #[inline]
    fn beats(&self, reading: &Reading, attack: &[u8], mut marks: Marks, mut note: impl FnMut(Marks, Decision)) -> bool {
        for &column in attack {
            let choices = Diagram::choices(&self.bitboard, marks);
            let chosen = reading.choose(choices);
            note(marks, Decision { choices, chosen });
            marks = match self.step(marks, chosen) {
                Step::Over { won } => return won,
                Step::Answers(replied, answers) => match answers & self.bitboard.column(column.into()) {
                    0 => replied.after(first(answers)),
                    wanted => replied.after(wanted),
                },
            };
        }
        false
    }

    fn trace(&self, reading: &Reading, attack: Attack) -> Trace {
        let mut trace = Trace { attack, ..Trace::default() };
        trace.won = self.beats(reading, &attack, self.root, |marks, decision| {
            (trace.positions[trace.turns], trace.decisions[trace.turns]) = (marks, decision);
            trace.met |= decision.choices;
            trace.turns += 1;
        });
        trace
    }

    /// Whether every reply loses. If not, `attack` is left holding the line that holds out.
    fn walk(&mut self, reading: &Reading, marks: Marks, attack: &mut [u8]) -> bool {
        let key = marks.own + marks.filled();
        let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - MEMO_BITS)) as usize;
        if std::mem::replace(&mut self.memo[slot], (key, self.walks)) == (key, self.walks) {
            return true;
        }
        match self.step(marks, reading.choose(Diagram::choices(&self.bitboard, marks))) {
            Step::Over { won } => won,
            Step::Answers(replied, answers) => {
                let from_here = Mask::MAX << self.rng.u32(..=self.bitboard.all.ilog2());
                each(answers & from_here).chain(each(answers & !from_here)).all(|answer| {
                    attack[0] = self.bitboard.column_of(answer) as u8;
                    self.walk(reading, replied.after(answer), &mut attack[1..])
                })
            }
        }
    }

    /// Looks for a new attack that beats `reading`, and keeps it.
    fn is_refuted(&mut self, reading: &Reading) -> bool {
        let (mut attack, columns) = ([0; TURNS], self.bitboard.grid.columns as u8);
        self.walks += 1;
        let survives_chance = (0..RANDOM_GAMES).all(|_| {
            attack.fill_with(|| self.rng.u8(..columns));
            self.beats(reading, &attack, self.root, |_, _| {})
        });
        if survives_chance && self.walk(reading, self.root, &mut attack) {
            return false;
        }
        self.order.push(self.traces.len());
        self.traces.push(self.trace(reading, attack));
        true
    }

    /// How many attacks `loses` says yes to, counted only until they exceed `most`.
    #[inline]
    fn losses(&mut self, most: usize, loses: impl Fn(&Self, &Trace) -> bool) -> usize {
        let mut count = 0;
        for place in 0..self.order.len() {
            if loses(self, &self.traces[self.order[place]]) {
                self.order.swap(place, place / 2);
                count += 1;
                if count > most {
                    break;
                }
            }
        }
        count
    }

    fn losses_of(&mut self, reading: &Reading, most: usize) -> usize {
        self.losses(most, |siege, trace| !siege.beats(reading, &trace.attack, siege.root, |_, _| {}))
    }

    pub fn is_won_by(&mut self, reading: &Reading) -> bool {
        self.losses_of(reading, 0) == 0 && !self.is_refuted(reading)
    }

    /// The first turn at which `reading`, which differs only on `changed`, leaves a trace.
    #[inline]
    fn departure(trace: &Trace, reading: &Reading, changed: Mask) -> Option<usize> {
        let differs = |made: &Decision| made.choices & changed != 0 && reading.choose(made.choices) != made.chosen;
        (trace.met & changed != 0).then(|| trace.decisions[..trace.turns].iter().position(differs))?
    }

    /// Changes one or two digits among the choices of some turn of a lost game.
    fn mutated(&mut self, diagram: Diagram, lost: usize) -> (Diagram, Mask) {
        let trace = &self.traces[lost];
        let choices = trace.decisions[self.rng.u32(..trace.turns as u32) as usize].choices;
        let mut any = || each(choices).nth(self.rng.u32(..choices.count_ones()) as usize).unwrap_or(0);
        let (one, another) = (any(), any());
        let (cells, digit) = match self.rng.u32(..4) {
            0 => (one, diagram.digit(another)),
            1 => (one | another, self.rng.u32(..DIGITS as u32) as usize),
            _ => (one, self.rng.u32(..DIGITS as u32) as usize),
        };
        (diagram.with(cells, digit), cells)
    }

    /// Improves the best of `starts` until `patience` changes in a row have not beaten all attacks. On failure, says
    /// what share of the attacks, in percent, the diagram still loses to.
    pub fn search(&mut self, starts: &[Reading], patience: u32) -> Result<Diagram, usize> {
        let mut best = (usize::MAX, Diagram([0; DIGITS]).with(self.bitboard.all, DIGITS / 2));
        for start in starts {
            let losses = self.losses_of(start, best.0);
            if losses < best.0 {
                best = (losses, start.laid);
            }
        }
        let mut now = Reading::new(&self.bitboard, best.1, false);
        self.traces = self.traces.iter().map(|trace| self.trace(&now, trace.attack)).collect();
        let lost_games = |traces: &[Trace]| (0..traces.len()).filter(|&game| !traces[game].won).collect::<Vec<usize>>();
        let mut lost = lost_games(&self.traces);
        let mut deadline = patience;
        for step in 0..patience * MOST_RENEWALS {
            if lost.is_empty() {
                if !self.is_refuted(&now) {
                    return Ok(now.diagram);
                }
                // Several attacks at once show the fault better than one.
                (0..3).for_each(|_| _ = self.is_refuted(&now));
                (lost, deadline) = (lost_games(&self.traces), step + patience);
            }
            if step == deadline {
                break;
            }
            let game = lost[self.rng.u32(..lost.len() as u32) as usize];
            let (diagram, changed) = self.mutated(now.diagram, game);
            let next = Reading::new(&self.bitboard, diagram, false);
            let loses = |siege: &Self, trace: &Trace| match Self::departure(trace, &next, changed) {
                Some(turn) => !siege.beats(&next, &trace.attack[turn..], trace.positions[turn], |_, _| {}),
                None => !trace.won,
            };
            // A change that leaves its own game lost is seldom worth trying on the others.
            let is_idle = Self::departure(&self.traces[game], &next, changed).is_none();
            if is_idle || self.rng.u32(..4) > 0 && loses(self, &self.traces[game]) {
                continue;
            }
            let most =
                lost.len() + std::iter::repeat_with(|| self.rng.u32(..100)).take_while(|&roll| roll < HEAT).count();
            let still_lost = lost.iter().filter(|&&game| loses(self, &self.traces[game])).count();
            let spare = most - still_lost;
            if self.losses(spare, |siege, trace| trace.won && loses(siege, trace)) <= spare {
                for game in 0..self.traces.len() {
                    if Self::departure(&self.traces[game], &next, changed).is_some() {
                        self.traces[game] = self.trace(&next, self.traces[game].attack);
                    }
                }
                (now, lost) = (next, lost_games(&self.traces));
            }
        }
        Err(100 * lost.len() / self.traces.len().max(1))
    }
}
