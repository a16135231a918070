//! `cssttt solve`

use itertools::Itertools;
use serde_json::{Value, json};

use super::args::Solve;
use super::{grouped, progress, say, say_json};
use crate::game::{Outcome, Side};
use crate::opponent::solver::{self, Budget, Progress, Tally, TooLarge};
use crate::spec::{Problem, Spec};

pub fn run(args: &Solve) -> Result<(), Problem> {
    let games = args.game.load()?;
    let answer = |spec: &Spec| {
        let first = spec.play.first.sides()[0];
        progress::solving(spec, |progress| match args.depth {
            Some(depth) => sequences(spec, first, depth, args.game.budget(), progress),
            None => solution(spec, first, args.game.budget(), progress),
        })
    };
    let (values, texts): (Vec<Value>, Vec<String>) = games.specs.iter().map(answer).collect::<Result<_, _>>()?;
    if args.json { say_json(values, games.is_folder) } else { say(&texts.join("\n\n")) }
}

fn sequences(
    spec: &Spec,
    first: Side,
    depth: u32,
    budget: Budget,
    progress: Progress<'_>,
) -> Result<(Value, String), Problem> {
    let counts = solver::sequences(&spec.game, first, depth, budget, progress).map_err(|reason| {
        Problem::new(format!("{}: {reason}", spec.name), "Use a smaller --depth, or raise --max-positions.")
    })?;
    let lines = counts.iter().zip(1..).map(|(&count, plies): (&u64, u32)| format!("{plies:>3}  {}", grouped(count)));
    let text = format!("{}: move sequences by length, {first} first\n{}", spec.name, lines.format("\n"));
    let total = counts.last().copied().unwrap_or(1);
    Ok((
        json!({ "name": spec.name, "first": first.to_string(), "depth": depth, "sequences": total, "sequences_by_depth": counts }),
        text,
    ))
}

fn solution(spec: &Spec, first: Side, budget: Budget, progress: Progress<'_>) -> Result<(Value, String), Problem> {
    let Some(game) = spec.game.as_line() else {
        let help = "`cssttt solve --depth N` counts its move sequences instead.";
        return Err(Problem::new(format!("{}: Surakarta is too large to solve", spec.name), help));
    };
    let solution = solver::solve(game, first, budget, progress).map_err(|reason| {
        let raise = if reason == TooLarge::Memory { "" } else { "Raise --max-positions if you have the memory. " };
        let help = format!(
            "{raise}A smaller board would fit, `--depth N` counts move sequences, and `build` works at any size."
        );
        Problem::new(format!("{} is too large to solve: {reason}", spec.name), help)
    })?;
    let (value, verdict) = match solution.value {
        Outcome::Draw => ("draw", "a draw"),
        Outcome::Won(side) if side == first => ("first", "the first player wins"),
        Outcome::Won(_) => ("second", "the second player wins"),
    };
    let best = solution.best_moves.iter().map(|&cell| game.grid().name(cell)).sorted().collect_vec();
    let tally_json = |tally: Tally| json!({ "total": tally.total(), "first": tally.first_wins, "second": tally.second_wins, "draw": tally.drawn });
    let tally_text = |tally: Tally| {
        let [total, first, second, drawn] =
            [tally.total(), tally.first_wins, tally.second_wins, tally.drawn].map(grouped);
        format!("{total} (first player wins {first}, second {second}, drawn {drawn})")
    };
    let mut lines = vec![
        format!("{}, {first} first: {verdict} with perfect play", spec.name),
        format!("Best first moves  {}", best.join(" ")),
        format!(
            "Positions         {} ({} up to symmetry)",
            grouped(solution.positions),
            grouped(solution.positions_up_to_symmetry)
        ),
        format!("Finished boards   {}", tally_text(solution.finished)),
    ];
    lines.extend(solution.games.map(|games| format!("Games             {}", tally_text(games))));
    let value = json!({
        "name": spec.name,
        "first": first.to_string(),
        "value": value,
        "best_moves": best,
        "positions": solution.positions,
        "positions_by_ply": solution.positions_by_ply,
        "positions_up_to_symmetry": solution.positions_up_to_symmetry,
        "finished": tally_json(solution.finished),
        "games": solution.games.map(tally_json),
    });
    Ok((value, lines.join("\n")))
}
