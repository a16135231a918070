//! What is said of `hard` holds for the page as it is played, with its limit, its clocks and its chance.

use std::collections::BTreeMap;

use cssttt::internals::encode::circuit::Session;
use cssttt::internals::game::Limit;
use cssttt::internals::opponent::policy::Guarantee;
use cssttt::internals::search::{Tablebase, analyse, pick, play_out};
use cssttt::internals::spec::Opponent;
use cssttt::internals::verify;
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::*;
use crate::support::built::Built;
use crate::support::mixes;

const STEPS: &str = "rules.moves = [{ action = 'step', directions = ['orthogonal'], onto = 'any' }]";
const REPEATS: &str = "{ when = 'repetition', times = 3 }";

fn chase(quiet: u16, more: &str) -> String {
    let ends = format!(
        "[{{ when = 'stuck', result = 'lose' }}, {{ when = 'quiet', plies = {quiet}, result = 'draw' }}, {more}]"
    );
    format!("board.start = 'o.o/.../.x.'\n{STEPS}\nrules.ends = {ends}\n")
}

fn giveaway() -> String {
    format!("board.start = '.x./..o/.xo'\n{STEPS}\nrules.ends = [{{ when = 'stuck', result = 'fewest' }}]\n")
}

fn morris(more: &str) -> String {
    let ends =
        format!("[{{ when = 'line', length = 3, result = 'win' }}, {{ when = 'stuck', result = 'lose' }}, {more}]");
    format!("extends = 'three-mens-morris'\nrules.ends = {ends}\n")
}

/// Seeded games against `hard`. `person` gives the moves that `x` picks among, and `audit` is shown each reply.
fn games(
    built: &Built,
    count: usize,
    mut person: impl FnMut(&Position, &mut Rng) -> Vec<Move>,
    mut audit: impl FnMut(&Position, Move),
) {
    let (game, machine, mut rng) = (&built.spec.game, built.machine(), Rng::with_seed(1));
    for (number, &first) in built.spec.play.first.sides().iter().cycle().take(count).enumerate() {
        let mut page = Session::start(machine, Opponent::Hard, first, number / 2 % machine.seeds().max(1));
        let end = play_out(game, game.start(first), machine.limit_rule(), |position| match position.turn {
            Side::X => pick(&person(position, &mut rng), &mut rng).inspect(|&chosen| page.play(chosen)),
            Side::O => Some(page.reply()).inspect(|&reply| audit(position, reply)),
        });
        assert_eq!(page.outcome(), end.outcome, "{}", built.file);
    }
}

#[test]
fn a_win_gets_nearer_with_every_move() {
    for file in [chase(220, ""), chase(30, REPEATS), giveaway(), morris(""), morris(REPEATS)] {
        let built = Built::new(&file);
        assert_eq!(built.logic.policy.kind(), Some("perfect"), "{file}");
        verify::prove_perfect(built.machine(), Budget::default(), &|_, _| {}).unwrap();
        let game = &built.spec.game;
        let table = Tablebase::new(game, &Side::BOTH.map(|it| game.start(it)), Budget::default(), &|_, _| {}).unwrap();
        // The person mostly plays for time, and now and then at random.
        let person = |position: &Position, rng: &mut Rng| {
            let slowest = table
                .move_values(&position.timeless())
                .into_iter()
                .max_set_by_key(|it| it.1.plies().unwrap_or(u32::MAX));
            if rng.u32(..12) == 0 { game.moves(position) } else { slowest.into_iter().map(|it| it.0).collect() }
        };
        let mut wins = 0;
        games(&built, 48, person, |position, reply| {
            let (value, next) = (table.known(&position.timeless()).unwrap(), game.play(position, reply));
            if value > Value::Draw || next.outcome != Some(Outcome::Draw) {
                let after = table.known(&next.timeless()).map(|it| it.before(&next, Side::O));
                assert_eq!(after, Some(value), "{position:?}\n{file}");
            }
            wins += usize::from(matches!(value, Value::Win(2..)));
        });
        assert!(wins > 10 || file == giveaway(), "only {wins} slow wins in {file}");
    }
}

/// For `o`: 1 if it can force a win before the page stops, −1 if `x` can, and otherwise 0.
fn worth(game: &Game, position: &Position, limit: Limit, known: &mut FxHashMap<Position, i8>) -> i8 {
    if let Some(&worth) = known.get(position) {
        return worth;
    }
    let after =
        game.moves(position).into_iter().map(|it| worth(game, &game.play_within(position, it, limit), limit, known));
    let worth = match (position.outcome, position.turn) {
        (Some(Outcome::Won(winner)), _) => [-1, 1][winner as usize],
        (Some(_), _) => 0,
        (None, Side::O) => after.max().unwrap(),
        (None, Side::X) => after.min().unwrap(),
    };
    known.insert(position.clone(), worth);
    worth
}

#[test]
fn a_perfect_page_keeps_the_best_result_within_the_authors_limit() {
    let lines = ["", "rules.misere = true", "board.columns = 4", "board = { rows = 4, columns = 3, gravity = true }"];
    let lines = lines.into_iter().cartesian_product(5..=8).map(|(keys, limit)| (format!("{keys}\n"), limit));
    for (keys, limit) in lines.chain([(chase(9, ""), 12), (chase(220, ""), 9), (morris(""), 9), (morris(""), 14)]) {
        let built = Built::new(&format!("{keys}play.max-moves = {limit}\nplay.opponents = ['hard']"));
        assert_eq!(built.logic.policy.guarantees(), [Guarantee::Perfect], "{}", built.file);
        let (game, limit, mut known) = (&built.spec.game, built.machine().limit_rule(), FxHashMap::default());
        games(
            &built,
            300,
            |position, _| game.moves(position),
            |position, reply| {
                let [before, after] =
                    [position, &game.play_within(position, reply, limit)].map(|it| worth(game, it, limit, &mut known));
                assert_eq!(before, after, "{} in {}\n{}", reply.name(game.grid()), position.board, built.file);
            },
        );
    }
}

#[test]
fn an_answer_can_depend_on_the_count_of_quiet_moves() {
    let files = mixes::game_files(4, 3).filter(|file| file.contains("'quiet'")).take(60);
    let pages = files.map(|file| Built::new(&format!("{file}play.opponents = ['hard']")));
    let excepted = pages.filter(|built| built.logic.policy.answers().is_some_and(|it| !it.exceptions.is_empty()));
    let proofs = excepted.take(3).map(|built| verify::prove_perfect(built.machine(), Budget::default(), &|_, _| {}));
    assert_eq!(proofs.map(Result::unwrap).count(), 3);
}

#[test]
fn nothing_is_claimed_where_the_solver_does_not_know_what_decides() {
    let spoilt = chase(10, REPEATS).replace("'draw'", "'most'");
    for (file, reason) in [(giveaway() + "play.max-moves = 200", "play.max-moves"), (spoilt, "repetition")] {
        let policy = Built::new(&file).logic.policy;
        assert_eq!((policy.guarantees(), policy.kind()), (vec![], Some("evaluation")));
        assert!(policy.describe().unwrap().contains(reason), "{:?}", policy.describe());
    }
    let guarantees = |keys: &str| Built::new(&(morris(REPEATS) + keys)).logic.policy.guarantees();
    assert_eq!(guarantees(""), [Guarantee::MissesNoWin]);
    assert_eq!(guarantees("play.first = 'o'"), [Guarantee::Perfect], "it is never lost, and so needs no repetition");
}

#[test]
fn a_search_knows_the_repetitions_that_have_been() {
    let game = Built::unsolved(&format!(
        "board.start = 'x...o'\n{STEPS}\nrules.ends = [{{ when = 'stuck', result = 'lose' }}, {REPEATS}]"
    ))
    .spec
    .game;
    let value_after = |rounds: usize| {
        let mut moves = ["a1-b1", "e1-d1", "b1-a1", "d1-e1"].into_iter().cycle().take(4 * rounds + 3);
        let position = play_out(&game, game.start(Side::X), Limit::NONE, |position| {
            let name = moves.next()?;
            game.moves(position).into_iter().find(|it| it.name(game.grid()) == name)
        });
        let moves = analyse(&game, &position, Budget::default(), &|_, _| {}).unwrap().moves;
        moves.into_iter().find(|it| it.0.name(game.grid()) == "d1-e1").unwrap().1
    };
    assert!(value_after(0) > Value::Draw);
    assert_eq!(value_after(1), Value::Draw);
}

#[test]
fn the_reason_for_a_reply_is_true_of_every_move_that_chance_may_pick() {
    let files = [
        "extends = 'breakthrough'\nboard = { rows = 5, columns = 4 }",
        "extends = 'reversi'\nboard = { rows = 4, columns = 4 }",
        "extends = 'hex'\nboard = { rows = 4, columns = 4 }",
        "extends = 'gomoku'\nboard = { rows = 8, columns = 8 }\nrules.line = 4",
        "extends = 'connect-four'\nboard = { rows = 4, columns = 5 }",
    ];
    let (mut rng, mut reasons) = (Rng::with_seed(1), Vec::new());
    for built in files.map(Built::unsolved) {
        let game = &built.spec.game;
        let wins =
            |position: &Position, legal: Move| game.play(position, legal).outcome == Some(Outcome::Won(position.turn));
        for level in [Opponent::Easy, Opponent::Medium, Opponent::Hard, Opponent::Hard] {
            let start = |seed: usize| Session::start(built.machine(), level, Side::X, seed);
            let mut pages = (0..built.machine().seeds()).map(start).collect_vec();
            play_out(game, game.start(Side::X), Limit::NONE, |position| {
                let legal = game.moves(position);
                if position.turn == Side::O {
                    let scores = pages[0].scores().into_iter().filter(|it| legal.contains(&it.0));
                    let scores: BTreeMap<Move, i32> = scores.into_grouping_map().max().into_iter().collect();
                    let (moves, why) = built.logic.policy.explain(
                        game,
                        level,
                        position,
                        pages[0].suggestion(),
                        (&scores, &pages.iter().map(Session::tried).collect_vec()),
                    );
                    let context = format!("{level} in {}: {why}", position.board);
                    assert!(pages.iter().all(|page| moves.contains(&page.suggestion())), "{context}");
                    assert!(!why.starts_with("It scores best") || moves.len() == 1, "{context}");
                    assert!(!why.starts_with("It wins") || moves.iter().all(|&it| wins(position, it)), "{context}");
                    let gives_a_win = |&reply: &Move| {
                        let next = game.play(position, reply);
                        next.outcome == Some(Outcome::Won(Side::X))
                            || next.turn == Side::X && game.moves(&next).into_iter().any(|it| wins(&next, it))
                    };
                    if why.contains("scores best") {
                        assert_eq!(why.contains("lets the other side win"), moves.iter().any(gives_a_win), "{context}");
                    }
                    reasons.push(why);
                }
                pick(&legal, &mut rng).inspect(|&chosen| pages.iter_mut().for_each(|page| page.impose(chosen)))
            });
        }
    }
    for phrase in ["It wins", "It scores best", "Chance picks", "It misses that", "Every move lets"] {
        assert!(reasons.iter().any(|why| why.contains(phrase)), "no reason says `{phrase}`");
    }
}
