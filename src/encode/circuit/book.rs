//! A book as a hash table in the sheet.
//!
//! A position is a list of digits, packed into a few *words*. A hash of them names a *shelf*, one style query loads
//! that shelf's entries into registers, and one gate compares each with the words. So a lookup costs one query for
//! every dozen entries, and the whole position is compared, which leaves no false hits.
//!
//! The shelf is the first word's remainder, stirred by the other words. So an entry need only keep the first word's
//! quotient, which leaves room for the answer in the same six digits.

use itertools::Itertools;

use super::wiring::{PLAY, Topic, Wiring};
use crate::game::{Move, Position};
use crate::gates::{Expr, Graph, Var};
use crate::opponent::answers::Answers;
use crate::opponent::scoring::{GATE_LIMIT, Number};

const ENTRIES_A_SHELF: usize = 12;
/// Primes. A style query compares a calculated number above 255 only at some cost.
const SHELVES: [i32; 10] = [1, 5, 11, 23, 41, 61, 83, 127, 179, 251];
/// Hashes to try for the most even shelves.
const TRIES: i32 = 24;

/// One part of a position, such as the code of a cell: a number from 0 to below `radix`, known on a `.play`.
pub(super) struct Digit {
    pub value: Expr,
    pub radix: i32,
}

impl Digit {
    /// What `read` finds in an entry, or without one the page's `gate`.
    pub fn of<T>(entry: Option<&T>, gate: Expr, radix: i32, read: impl Fn(&T) -> i32) -> Self {
        Self { value: entry.map_or(gate, |entry| read(entry).into()), radix }
    }
}

/// One more than the answer to the position on the page, or 0.
///
/// `key` gives the digits of a position but for its `counters`, or with `None` those of the page.
/// `reply` packs a move, unless the position cannot arise, as when `inspect` starts a circuit in mid-game.
pub(super) fn answer(
    graph: &mut Graph<Wiring>,
    reader: &Wiring,
    answers: Option<&Answers>,
    counters: &[Digit],
    key: impl Fn(Option<&Position>) -> Vec<Digit>,
    reply: impl Fn(&Position, Move) -> Option<i32>,
) -> Expr {
    let Some(answers) = answers else { return Expr::FALSE };
    let [entry, exception] =
        [(&answers.entries, &answers.clocks[..]), (&answers.exceptions, &[])].map(|(known, skipped)| {
            let counted = counters.iter().enumerate().filter(|(number, _)| !skipped.contains(number));
            let key = |position: Option<&Position>| {
                let counter = |(number, digit): (usize, &Digit)| {
                    Digit::of(position, digit.value.clone(), digit.radix, |it| it.counters[number].into())
                };
                key(position).into_iter().chain(counted.clone().map(counter)).filter(|digit| digit.radix > 1).collect()
            };
            let known = known.iter().filter_map(|(position, answer)| Some((position, reply(position, *answer)?)));
            lookup(graph, reader, key, known)
        });
    Expr::either(&exception.clone().positive(), exception, entry)
}

/// Each entry has an answer of 0 or more. One formula, `key`, gives its digits, and with `None` those of the page.
/// Returns one more than the answer for the page, or 0, on the `.choose` that `reader` names.
pub(super) fn lookup<'e, T: 'e>(
    graph: &mut Graph<Wiring>,
    reader: &Wiring,
    key: impl Fn(Option<&T>) -> Vec<Digit>,
    entries: impl Iterator<Item = (&'e T, i32)>,
) -> Expr {
    let (digits, entries) = (&key(None), entries.collect_vec());
    if entries.is_empty() {
        return Expr::FALSE;
    }
    let shelves = SHELVES.into_iter().find(|&count| count as usize * ENTRIES_A_SHELF >= entries.len());
    let shelves = shelves.unwrap_or(SHELVES[SHELVES.len() - 1]);
    let answers = entries.iter().map(|(_, answer)| answer + 2).max().unwrap_or(1);
    let layout = layout(digits, (GATE_LIMIT / answers - 1).saturating_mul(shelves).min(GATE_LIMIT));
    let words_of = |digits: &[Digit]| pack(digits, &layout);
    let shelf_of = |words: &[Expr], stir: i32| {
        let others = words[1..].iter().zip(1..).map(|(word, place)| word.clone().remainder(shelves) * (stir + place));
        (words[0].clone() + Expr::sum(others)).remainder(shelves)
    };
    let kept = |words: &[Expr]| [words[0].clone().quotient(shelves) * answers].into_iter().chain(words[1..].to_vec());
    // On constants the same formulas fold to numbers.
    let packed = entries.iter().map(|&(entry, _)| words_of(&key(Some(entry)))).collect_vec();
    let fullest =
        |stir: &i32| packed.iter().map(|words| constant(&shelf_of(words, *stir))).sorted().dedup_with_count().max();
    let stir = (1..=TRIES).min_by_key(|stir| fullest(stir).map(|(count, _)| count)).unwrap_or(1);

    let note = "The book is a hash table. --key holds the position, and --shelf says where its entry would be.";
    let (shelf, keys) = (graph.state("shelf#", 0), layout.iter().map(|_| graph.state("key#", 0)).collect_vec());
    graph.block(Wiring::new(Topic::Replies, PLAY).note(note), |gates| {
        let mut words = words_of(digits);
        words[0] = gates.bind("word#", words[0].clone());
        keys.iter().zip(kept(&words)).for_each(|(&key, value)| gates.set(key, value));
        words[1..].iter_mut().zip(&keys[1..]).for_each(|(word, key)| *word = key.get());
        gates.set(shelf, shelf_of(&words, stir));
    });

    let slots = fullest(&stir).map_or(0, |(count, _)| count);
    let registers = (0..slots).map(|_| keys.iter().map(|_| graph.local("entry#", 0)).collect_vec()).collect_vec();
    let placed = packed.iter().zip(entries).map(|(words, entry)| (constant(&shelf_of(words, stir)), words, entry.1));
    for (number, held) in &placed.sorted_by_key(|placed| placed.0).chunk_by(|placed| placed.0) {
        let loads = held.zip(&registers).flat_map(|((_, words, answer), registers)| {
            let values =
                kept(words).enumerate().map(move |(word, value)| if word == 0 { value + (answer + 1) } else { value });
            registers.iter().copied().zip(values).filter(|(_, value)| *value != 0.into())
        });
        let note = "The entries of one shelf: each --entry is a position's keys, with its reply added to the first.";
        graph.assign(reader.clone().when_is(shelf, number).note(note), loads.collect_vec());
    }

    let found = graph.local("recalled#", 0);
    let answer = |registers: &Vec<Var>| {
        let answer = registers[0].get() - keys[0];
        let gaps = registers.iter().zip(&keys).skip(1).flat_map(|(held, key)| [held.get() - *key, key.get() - *held]);
        answer.clone() * Expr::greatest(gaps.chain([answer - (answers - 1)])).positive().not()
    };
    let best = Expr::greatest(registers.iter().map(answer)).at_least(0).at_most(answers - 1);
    graph.assign(reader.clone().note("The reply of the entry whose keys all match, plus 1."), [(found, best)]);
    found.get()
}

/// The digits, packed into as few gates as will hold them.
pub(super) fn words(digits: &[Digit]) -> Vec<Expr> {
    pack(digits, &layout(digits, GATE_LIMIT))
}

fn pack(digits: &[Digit], layout: &[Vec<(usize, i32)>]) -> Vec<Expr> {
    let word =
        |places: &Vec<(usize, i32)>| Expr::sum(places.iter().map(|&(digit, unit)| digits[digit].value.clone() * unit));
    layout.iter().map(word).collect()
}

/// For each word, its digits with the unit of each. The first word stays within `first_limit`.
fn layout(digits: &[Digit], first_limit: i32) -> Vec<Vec<(usize, i32)>> {
    let (mut words, mut unit) = (vec![Vec::new()], 1);
    for (number, digit) in digits.iter().enumerate() {
        let limit = if words.len() == 1 { first_limit } else { GATE_LIMIT };
        if unit > limit / digit.radix {
            words.push(Vec::new());
            unit = 1;
        }
        words.last_mut().into_iter().for_each(|word| word.push((number, unit)));
        unit *= digit.radix;
    }
    words
}

fn constant(value: &Expr) -> i32 {
    let Expr::Const(value) = value else { unreachable!("an entry's digits are numbers") };
    *value
}
