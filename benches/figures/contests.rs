//! How strong the opponents of the games composed from primitives are.

use cssttt::internals::encode::circuit::Machine;
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::game::{Game, Move, Outcome, Side, Symmetry};
use cssttt::internals::opponent::features::Expert;
use cssttt::internals::spec::{Opponent, Source, Spec};
use fastrand::Rng;
use itertools::Itertools;

use crate::contest::{self, GAMES, Player, Table, partners};
use crate::matches::RUNGS;
use crate::report::{Targets, row, table};
use crate::sparring::Score;

/// Each is played twice. A rung of the ladder needs less precision, and both its players are circuits.
const OPENINGS: u64 = 500;
const RUNG_OPENINGS: u64 = 150;
/// The attacker has this many games for each seed.
const TRIES: u64 = 6;

pub fn section(targets: &mut Targets) {
    let pages = GAMES.map(page);
    table("Matches of composed games", &["Match", "Won", "Drawn", "Lost", "Points"]);
    for (name, (game, machine)) in GAMES.iter().zip(&pages) {
        let mut report = |title: String, players: [Player<'_>; 2], openings: u64, (least, most): (f64, Option<f64>)| {
            let mut score = Score::default();
            contest::play_match(game, machine, players, 0..openings)
                .for_each(|(outcome, side)| score.add(outcome, side));
            let [won, drawn, lost] = [score.won, score.drawn, score.lost].map(|count| count.to_string());
            row(&[format!("{name}, {title}"), won, drawn, lost, format!("{:.1}%", score.share())]);
            let what = format!("{name}, {title}: % of the points");
            targets.at_least(&what, score.share(), least);
            most.into_iter().for_each(|most| targets.at_most(&what, score.share(), most));
        };
        let partner = partners::of(name);
        let players = [Player::Page(Opponent::Hard), Player::Partner(&partner)];
        report(format!("hard against {}", partner.name), players, OPENINGS, (partner.target, None));
        for (stronger, weaker) in RUNGS {
            report(
                format!("{stronger} against {weaker}"),
                [stronger, weaker].map(Player::Page),
                RUNG_OPENINGS,
                (70.0, Some(97.0)),
            );
        }
    }
    table("Scripts in composed games", &["Game", "Seeds beaten", "Other seeds beaten, most"]);
    for (name, (game, machine)) in GAMES.iter().zip(&pages) {
        let carried = (0..machine.seeds())
            .filter_map(|seed| Some(carries_to(game, machine, seed, &script(game, machine, seed)?)));
        let carried = carried.collect_vec();
        let most = carried.iter().copied().max();
        row(&[
            name.to_string(),
            format!("{} of {}", carried.len(), machine.seeds()),
            most.map_or("–".into(), |most| most.to_string()),
        ]);
        let share = most.map_or(f64::NAN, |most| 100.0 * most as f64 / (machine.seeds() - 1) as f64);
        targets.at_most(&format!("{name}: % of the other seeds that one script beats"), share, 25.0);
    }
}

/// With `watch`, so that the circuit can play either side.
fn page(name: &str) -> (Game, Machine) {
    let opponents = ["play.opponents=easy,medium,hard,friend,watch".into()];
    let spec = Spec::load(&Source::built_in(name).expect("a built-in"), &opponents).expect("built-ins are valid");
    let Encoding::Circuit(machine) = Logic::new(&spec, Effort::default()).expect("built-ins build").encoding else {
        panic!("{name} is not a circuit")
    };
    (spec.game, *machine)
}

/// Plays `x` against `hard`. Returns its moves if they win, and gives up once `choose` has none that is legal.
fn attack(
    game: &Game,
    machine: &Machine,
    seed: usize,
    mut choose: impl FnMut(&Table<'_>) -> Option<Move>,
) -> Option<Vec<Move>> {
    let mut table = Table::new(game, machine, [Opponent::Friend, Opponent::Hard].map(Player::Page), Side::X, seed);
    let mut made = Vec::new();
    while table.position.outcome.is_none() {
        let chosen = match table.position.turn {
            Side::X => choose(&table).filter(|chosen| game.moves(&table.position).contains(chosen))?,
            Side::O => table.choice(&mut Rng::with_seed(0)),
        };
        made.extend((table.position.turn == Side::X).then_some(chosen));
        table.play(chosen);
    }
    (table.position.outcome == Some(Outcome::Won(Side::X))).then_some(made)
}

/// Moves that beat one seed, found by an alpha-beta search that varies among its better moves.
fn script(game: &Game, machine: &Machine, seed: usize) -> Option<Vec<Move>> {
    let mut expert = Expert::new(game);
    (0..TRIES).find_map(|attempt| {
        let mut rng = Rng::with_seed(attempt);
        attack(game, machine, seed, |table| {
            let good = expert.judge(&table.position).into_iter().filter(|&(_, worth)| worth > 0.9);
            Some(partners::any(&good.map(|(legal, _)| legal).collect_vec(), &mut rng))
        })
    })
}

/// How many other seeds the same moves beat, turned or mirrored in whichever way suits each.
fn carries_to(game: &Game, machine: &Machine, seed: usize, script: &[Move]) -> usize {
    let views = Symmetry::of_rules(game).into_iter().filter(|view| view.keeps(&game.start)).collect_vec();
    let is_beaten = |other: &usize| {
        views.iter().any(|view| {
            let seen = |cell| view.apply(game.grid(), cell);
            let mut moves = script.iter().map(|made| Move { from: made.from.map(seen), to: seen(made.to) });
            attack(game, machine, *other, |_| moves.next()).is_some()
        })
    };
    (0..machine.seeds()).filter(|&other| other != seed).filter(is_beaten).count()
}
