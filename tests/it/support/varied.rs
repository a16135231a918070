//! Seeded random mixes over the whole language: pictures, effects, stages, shared pieces, and rules for one side.

use fastrand::Rng;
use itertools::Itertools;

use super::mixes::{one_in, pick, try_load};

/// Endless, and in the form of [`super::mixes::game_files`].
pub fn game_files(seed: u64) -> impl Iterator<Item = String> {
    let mut random = Rng::with_seed(seed);
    std::iter::repeat_with(move || draft(&mut random)).filter(|file| try_load(file).is_some())
}

fn draft(random: &mut Rng) -> String {
    const MOVES: [&str; 20] = [
        "'place'",
        "'place', supply = 2",
        "'step'",
        "'step', onto = 'any', directions = ['forward', 'left']",
        "'jump', forced = true",
        "'slide', directions = ['orthogonal']",
        "'leap', distances = [2, 1]",
        "'fly'",
        "'remove'",
        "'remove', directions = ['up', 'right']",
        "'change', before = '.', after = 'n'",
        "'change', before = 'x', after = '.'",
        "'change', before = 'o', after = '.', unless = 'o o', forced = true",
        "'change', before = '. .', after = 'x x', directions = ['right']",
        "'change', before = 'x .', after = 'x x'",
        "'change', before = 'X x .', after = '. . X', directions = ['orthogonal']",
        "'change', before = 'x n .', after = '. x n'",
        "'change', before = '@ - .', after = '@ - n'",
        "'change', before = 'x o / ? .', after = '. o / ? x'",
        "'change', before = 'x #', after = 'k #'",
    ];
    const EFFECTS: [&str; 9] = [
        "before = 'x o x', after = 'x . x'",
        "before = 'X O', after = 'X x', directions = ['orthogonal']",
        "before = 'x x', score = 1",
        "before = 'x x x', then = 'take'",
        "before = 'n . n', after = 'n x n', then = 'again'",
        "before = '@ x', after = '@ .', off = 'a1'",
        "before = '@ .', after = '@ n', directions = ['up']",
        "before = 'x o *', after = 'x . *', score = 2",
        "before = 'x x / x ?', after = 'k . / . ?'",
    ];
    const ENDS: [&str; 10] = [
        "'stuck'",
        "'line', length = 3",
        "'reach'",
        "'fewer', than = 2",
        "'fewer', than = 1, of = 'kings'",
        "'score', points = 3",
        "'shape', shows = 'x x / x x'",
        "'shape', shows = 'n n n'",
        "'shape', shows = 'x', on = 'b2', only = true",
        "'quiet', plies = 9",
    ];
    const SIDES: [&str; 6] = ["", "", "", "", ", side = 'x'", ", side = 'o'"];
    let scope = |random: &mut Rng| {
        let narrowing = pick(random, &["", "", "", "", ", down-to = 3", ", off = 'b2'", ", on = 'a1 b1 b2 c2 c3'"]);
        [pick(random, &SIDES), narrowing, pick(random, &["", "", "", "", "", ", then = 'again'", ", then = 'take'"])]
            .concat()
    };
    let mut moves =
        (0..random.u8(1..4)).map(|_| format!("{{ action = {}{} }}", pick(random, &MOVES), scope(random))).join(", ");
    let effects =
        (0..random.u8(..3)).map(|_| format!("{{ {}{} }}", pick(random, &EFFECTS), pick(random, &SIDES))).join(", ");
    let mut flags = pick(
        random,
        &["", "", "", ", pass = true", ", crown = true", ", players = 1", ", first = 'x'", ", first = 'o'"],
    );
    if moves.contains("'take'") || effects.contains("'take'") {
        moves += &format!(", {{ action = {}, stage = 'take' }}", pick(random, &MOVES));
        flags = if one_in(random, 5) { ", opening = 'take'" } else { flags };
    }
    let end = |random: &mut Rng| {
        let result = pick(random, &["win", "win", "lose", "draw", "most", "fewest"]);
        format!("{{ when = {}, result = '{result}'{} }}", pick(random, &ENDS), pick(random, &SIDES))
    };
    let ends = (0..random.u8(1..4)).map(|_| end(random)).join(", ")
        + pick(random, &["", ", { when = 'repetition', times = 2 }"]);
    let (rows, columns, symbols) =
        (random.u8(3..5), random.u8(3..5), pick(random, &["..xo", "....xon", "....xokq#", "..n", "."]));
    let mut symbol = || symbols.as_bytes()[usize::from(random.u8(..symbols.len() as u8))] as char;
    let start = (0..rows).map(|_| (0..columns).map(|_| symbol()).collect::<String>()).join("/");
    format!(
        "board = {{ start = '{start}', marked = 'a1 c3', wrap = {} }}\n\
         rules = {{ moves = [{moves}], effects = [{effects}], ends = [{ends}]{flags} }}\n",
        one_in(random, 8)
    )
}
