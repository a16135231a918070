//! Seeded random mixes of primitives, as game files that `Spec::load` accepts.

use cssttt::internals::spec::{Source, Spec};
use fastrand::Rng;
use itertools::Itertools;

/// Endless, on boards of up to `longest_side` rows and columns: 4 admits `loop`, and 5 jumps that wrap.
///
/// Each file has only `[board]` and `[rules]`, written as inline tables, so any key or table may be added to it.
pub fn game_files(seed: u64, longest_side: u8) -> impl Iterator<Item = String> {
    let mut random = Rng::with_seed(seed);
    // Drawing the family first keeps those that are often refused as common as the others.
    FAMILIES.into_iter().cycle().map(move |family| {
        std::iter::repeat_with(|| draft(&mut random, family, longest_side))
            .find(|file| try_load(file).is_some())
            .unwrap()
    })
}

pub fn load(file: &str) -> Spec {
    try_load(file).unwrap_or_else(|| panic!("this is refused:\n{file}"))
}

pub fn try_load(file: &str) -> Option<Spec> {
    // With a title, no time goes into looking for one.
    Spec::load(&Source::Text { name: "mix.toml".into(), text: file.into() }, &["title=Mix".into()]).ok()
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Placed,
    Flipped,
    PlacedThenMoved,
    Moved,
    Chained,
}

const FAMILIES: [Family; 6] =
    [Family::Moved, Family::Placed, Family::Chained, Family::Flipped, Family::PlacedThenMoved, Family::Moved];

/// Whether something with a chance of one in `odds` happens.
pub fn one_in(random: &mut Rng, odds: u8) -> bool {
    random.u8(..odds) == 0
}

pub fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[usize::from(random.u8(..choices.len() as u8))]
}

fn draft(random: &mut Rng, family: Family, longest_side: u8) -> String {
    let only_places = matches!(family, Family::Placed | Family::Flipped);
    let shape = if one_in(random, 5) { "hex" } else { "square" };
    let (wrap, gravity) = (one_in(random, 4), only_places && one_in(random, 4));
    let (pass, crown) = (one_in(random, 3), one_in(random, 3));
    let mut moves = Vec::new();
    if only_places || family == Family::PlacedThenMoved {
        let flips = family == Family::Flipped || family == Family::PlacedThenMoved && one_in(random, 5);
        let supply =
            if only_places && !one_in(random, 4) { String::new() } else { format!(", supply = {}", random.u8(1..5)) };
        let by = if one_in(random, 12) { ", by = 'kings'" } else { "" };
        moves.push(format!("{{ action = 'place', flips = {flips}{supply}{by} }}"));
    }
    if family == Family::Chained {
        moves.push(format!("{{ action = 'jump', chain = true, forced = {} }}", random.bool()));
    }
    if !only_places {
        moves.extend((0..random.u8(1..4)).map(|_| carrying_move(random)));
    }
    let ends = (0..random.u8(1..4)).map(|_| end(random)).join(", ");
    let first = pick(random, &["", "", ", first = 'x'", ", first = 'o'"]);
    let start = picture(random, family, longest_side, gravity);
    format!(
        "board = {{ start = '{start}/', shape = '{shape}', wrap = {wrap}, gravity = {gravity} }}\n\
         rules = {{ moves = [{}], ends = [{ends}], pass = {pass}, crown = {crown}{first} }}\n",
        moves.join(", ")
    )
}

fn carrying_move(random: &mut Rng) -> String {
    const COURSES: [&str; 9] = [
        "forward",
        "backward",
        "sideways",
        "forward-diagonal",
        "backward-diagonal",
        "orthogonal",
        "diagonal",
        "all",
        "lines",
    ];
    let directions = (0..random.u8(1..3)).map(|_| pick(random, &COURSES)).collect_vec();
    let by = pick(random, &["", "", "", "", ", by = 'men'", ", by = 'kings'"]);
    match random.u8(..7) {
        0 => format!("{{ action = 'loop'{by} }}"),
        1 | 2 => {
            let (chain, forced) = (random.bool(), random.bool());
            format!("{{ action = 'jump', directions = {directions:?}, chain = {chain}, forced = {forced}{by} }}")
        }
        _ => {
            let onto = pick(random, &["empty", "empty", "enemy", "any"]);
            format!("{{ action = 'step', directions = {directions:?}, onto = '{onto}'{by} }}")
        }
    }
}

fn end(random: &mut Rng) -> String {
    let result = pick(random, &["win", "win", "lose", "lose", "draw", "most", "fewest"]);
    let when = match random.u8(..8) {
        0 | 1 => format!("'line', length = {}, exact = {}", random.u8(2..5), one_in(random, 4)),
        2 => "'connect'".into(),
        3 => "'reach'".into(),
        4 => "'stuck'".into(),
        5 => return format!("{{ when = 'repetition', times = {} }}", random.u8(2..4)),
        _ => format!(
            "'quiet', plies = {}{}",
            random.u8(2..12),
            pick(random, &["", "", ", by = 'kings'", ", by = 'men'"])
        ),
    };
    format!("{{ when = {when}, result = '{result}' }}")
}

fn picture(random: &mut Rng, family: Family, longest_side: u8, gravity: bool) -> String {
    let mut side = || if one_in(random, 10) { random.u8(1..3) } else { random.u8(3..=longest_side) };
    let (rows, columns) = (side(), side());
    let (has_holes, has_kings) = (one_in(random, 3), one_in(random, 4));
    let pieces_in_ten = match family {
        Family::Placed | Family::PlacedThenMoved => random.u8(..3),
        Family::Flipped | Family::Moved | Family::Chained => random.u8(3..7),
    };
    let mut symbol = |row: u8| {
        if has_holes && one_in(random, 8) {
            return '#';
        }
        let is_filled = if gravity { row == rows - 1 && pieces_in_ten > 0 } else { random.u8(..10) < pieces_in_ten };
        // Pieces that move stand mostly on their own half.
        let is_x =
            if family == Family::Flipped || gravity { random.bool() } else { random.u8(..rows.max(2) - 1) < row };
        match (is_filled, is_x, has_kings && one_in(random, 3)) {
            (false, ..) => '.',
            (_, true, false) => 'x',
            (_, true, true) => 'k',
            (_, false, false) => 'o',
            (_, false, true) => 'q',
        }
    };
    (0..rows).map(|row| (0..columns).map(|_| symbol(row)).collect::<String>()).join("/")
}
