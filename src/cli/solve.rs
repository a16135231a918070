//! `cssttt solve`

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::args::SolveArgs;
use super::games::Games;
use super::output::grouped;
use super::summary::{describe_win, puzzle_facts};
use super::{dot, drawing, progress};
use crate::count::counted;
use crate::encode::{Effort, Logic};
use crate::game::{Cell, Game, Move, Position, Puzzle};
use crate::search::{self, Budget, Census, Progress, PuzzleSolver, Solution, Tally, TooLarge, Value};
use crate::spec::{self, Line, Problem, Spec};

pub fn run(args: &SolveArgs) -> Result<(), Problem> {
    Games::locate(&args.game)?.answer(args.json, |spec| {
        let situation = args.at.resolve(spec)?;
        let recorded = spec.record.as_ref().filter(|_| !args.at.is_given()).map(|record| record.line.end());
        let position = recorded.unwrap_or(situation.position());
        progress::solving(spec, |progress| {
            let question = SolveRequest { spec, position, budget: args.game.budget(), progress };
            match (args.depth, args.tree) {
                (Some(depth), _) => question.sequences(depth),
                (_, Some(depth)) => Ok((Json::Null, question.tree(depth)?)),
                _ if args.at.is_given() || recorded.is_some() => question.one_position(),
                _ => spec.play.puzzle.map_or_else(|| question.whole_game(), |it| question.puzzle(it, args.json)),
            }
        })
    })
}

struct SolveRequest<'a> {
    spec: &'a Spec,
    position: &'a Position,
    budget: Budget,
    progress: Progress<'a>,
}

impl SolveRequest<'_> {
    fn sequences(&self, depth: u32) -> Result<(Json, String), Problem> {
        let Self { spec, position, budget, progress } = *self;
        let counts = search::sequences(&spec.game, position, depth, budget, progress).map_err(|reason| {
            let raise = if matches!(reason, TooLarge::Positions { .. }) { ", or raise --max-positions" } else { "" };
            Problem::new(format!("{}: {reason}", spec.name), format!("Use a smaller --depth{raise}."))
        })?;
        let first = if position.passed { !position.turn } else { position.turn };
        let lines =
            counts.iter().zip(1..).map(|(&count, turns): (&u64, u32)| format!("{turns:>3}  {}", grouped(count)));
        let text = format!("{}: move sequences by length, {first} first\n{}", spec.name, lines.format("\n"));
        let total = counts.last().copied().unwrap_or(1);
        Ok((
            json!({ "name": spec.name, "first": first.to_string(), "depth": depth, "sequences": total, "sequences_by_depth": counts }),
            text,
        ))
    }

    fn tree(&self, depth: u32) -> Result<String, Problem> {
        let Self { spec, position, budget, progress } = *self;
        let nodes = search::tree(&spec.game, position, depth, budget, progress).map_err(|reason| {
            Problem::new(format!("{}: {reason}", spec.name), "Use a smaller --tree, or begin later with --moves.")
        })?;
        Ok(dot::digraph(&spec.name, &spec.game, &nodes))
    }

    fn whole_game(&self) -> Result<(Json, String), Problem> {
        let Self { spec, position, budget, progress } = *self;
        let solution = search::solve(&spec.game, position, budget, progress).map_err(|reason| {
            let raise = if reason == TooLarge::Memory { "" } else { "Raise --max-positions if you have the memory. " };
            let help = format!(
                "{raise}A smaller board would fit, `--position` and `--moves` also find short forced wins, \
                 `--depth N` counts move sequences, and `build` works at any size."
            );
            Problem::new(format!("{} is too large to solve: {reason}", spec.name), help)
        })?;
        let verdict = match solution.value {
            Value::Win(_) => "the first player wins",
            Value::Draw => "a draw",
            Value::Loss(_) if spec.game.traits.is_solitary => "the player cannot win",
            Value::Loss(_) => "the second player wins",
        };
        let mut lines = vec![
            format!("{}, {} first: {verdict} with perfect play", spec.name, position.turn),
            row("Best first moves", self.list(solution.keeping_moves())),
        ];
        lines.extend(
            solution.census.iter().flat_map(|census| census_rows(&spec.game, census, ["first player", "second"])),
        );
        Ok((self.json(&solution), lines.join("\n")))
    }

    /// The JSON is that of the whole game where that can be solved too. Of a puzzle that fails, it is all there is.
    fn puzzle(&self, puzzle: Puzzle, as_json: bool) -> Result<(Json, String), Problem> {
        let Self { spec, position, budget, progress } = *self;
        // Where a page can be built, the solution is the one that it shows.
        let of_the_page =
            Logic::new(spec, Effort { exhaustive: false, budget, progress }).ok().and_then(|logic| logic.win);
        let Some(win) = of_the_page.or_else(|| PuzzleSolver::new(&spec.game, puzzle, budget).prove().ok()) else {
            let (json, text) = self.whole_game().or_else(|_| self.one_position())?;
            return Ok((
                json,
                format!("{text}\n{}", row("Puzzle", format!("no win in {} is proven", counted(puzzle.moves, "move")))),
            ));
        };
        let lines = [
            format!("{}: {}", spec.name, describe_win(spec, puzzle, &win)),
            String::new(),
            drawing::board(&spec.game, |cell| drawing::square(&spec.game, position, cell).to_string()),
            String::new(),
            row("Solution", Line::of(&spec.game, position.clone(), &win.line).written()),
        ];
        let proven = || {
            json!({
                "name": spec.name,
                "position": position.board.to_string(),
                "first": position.turn.to_string(),
                "value": "first",
                "best_moves": self.names(win.keys.clone()).sorted().collect_vec(),
                "best_line": self.names(win.line.clone()).collect_vec(),
            })
        };
        let mut json = as_json.then(|| self.whole_game().ok()).flatten().map_or_else(proven, |(json, _)| json);
        json["puzzle"] = puzzle_facts(spec, puzzle, &win);
        Ok((json, lines.join("\n")))
    }

    fn one_position(&self) -> Result<(Json, String), Problem> {
        let Self { spec, position, budget, progress } = *self;
        let solution = search::analyse_and_count(&spec.game, position, budget, progress).map_err(|reason| {
            let help = "Try a later position, or raise --max-positions to look further.";
            Problem::new(format!("this position of {} is too large to solve, and {reason}", spec.name), help)
        })?;
        let (turn, verdict) = (position.turn, drawing::verdict(&spec.game, solution.value, position.turn));
        let heading = match position.outcome {
            Some(_) => format!("{}: the game is over, and {}", spec.name, verdict.replace("a draw", "it is a draw")),
            None => format!("{}, {turn} to move: {verdict} with perfect play", spec.name),
        };
        let label = |cell: Cell| match solution.moves.iter().find(|&&(legal, _)| legal == Move::place(cell)) {
            Some((_, Value::Win(plies))) => format!("W{plies}"),
            Some((_, Value::Draw)) => "D".into(),
            Some((_, Value::Loss(plies))) => format!("L{plies}"),
            None => drawing::square(&spec.game, position, cell).to_string(),
        };
        let mut lines = vec![heading, String::new(), drawing::board(&spec.game, label), String::new()];
        lines.extend(self.move_rows(&solution));
        if position.outcome.is_none() {
            let line = solution.line.iter().scan(position.clone(), |position, &legal| {
                let before = std::mem::replace(position, spec.game.play(position, legal));
                Some(spec::written(&spec.game, &before, legal))
            });
            lines.push(row("Best line", { line }.join(" ")));
            lines.extend(
                solution
                    .census
                    .iter()
                    .flat_map(|census| census_rows(&spec.game, census, [position.turn, !position.turn])),
            );
        }
        Ok((self.json(&solution), lines.join("\n")))
    }

    /// The moves by their value, best first.
    fn move_rows(&self, solution: &Solution) -> Vec<String> {
        const MOST_LISTED: usize = 24;
        let list = |moves: Vec<Move>| match moves.len() {
            ..=MOST_LISTED => self.list(moves),
            count => format!("{count} moves"),
        };
        let values = solution.moves.iter().map(|&(_, value)| value).sorted().rev().dedup();
        let by_value = values.map(|value| {
            let heading = match value {
                Value::Win(plies) => format!("Wins in {}", drawing::plies(plies)),
                Value::Draw => "Draws".into(),
                Value::Loss(plies) => format!("Loses in {}", drawing::plies(plies)),
            };
            row(&heading, list(solution.moves.iter().filter(|it| it.1 == value).map(|it| it.0).collect()))
        });
        let undecided = solution.horizon.map(|plies| {
            let moves = list(self.undecided(solution));
            row("Undecided", format!("{moves} (no forced win for either side within {})", drawing::plies(plies)))
        });
        by_value.chain(undecided).collect()
    }

    fn undecided(&self, solution: &Solution) -> Vec<Move> {
        let is_open = |legal: &Move| solution.moves.iter().all(|(decided, _)| decided != legal);
        self.spec.game.moves(self.position).into_iter().filter(is_open).collect()
    }

    /// In the order of their names.
    fn list(&self, moves: Vec<Move>) -> String {
        let game = &self.spec.game;
        let moves = moves.into_iter().sorted_by_key(|legal| legal.name(game.grid()));
        moves.map(|legal| spec::written(game, self.position, legal)).join(" ")
    }

    fn names(&self, moves: Vec<Move>) -> impl Iterator<Item = String> {
        moves.into_iter().map(|legal| legal.name(self.spec.game.grid()))
    }

    fn json(&self, solution: &Solution) -> Json {
        let tally = |it: Tally| json!({ "total": it.total(), "first": it.first_wins, "second": it.second_wins, "draw": it.drawn });
        let with_value = |&(legal, value): &(Move, Value)| json!({ "move": legal.name(self.spec.game.grid()), "value": drawing::word(value), "plies": value.plies() });
        let winner = match solution.value {
            Value::Win(_) => "first",
            Value::Draw => "draw",
            Value::Loss(_) => "second",
        };
        let census = solution.census.as_ref();
        json!({
            "name": self.spec.name,
            "position": self.position.board.to_string(),
            "first": self.position.turn.to_string(),
            "value": winner,
            "plies": solution.value.plies(),
            "best_moves": self.names(solution.keeping_moves()).sorted().collect_vec(),
            "best_line": self.names(solution.line.clone()).collect_vec(),
            "moves": solution.moves.iter().map(with_value).collect_vec(),
            "undecided_moves": self.names(self.undecided(solution)).collect_vec(),
            "horizon": solution.horizon,
            "positions": census.map(|it| it.positions),
            "positions_by_ply": census.map(|it| &it.positions_by_ply),
            "positions_up_to_symmetry": census.map(|it| it.positions_up_to_symmetry),
            "finished": census.map(|it| tally(it.finished)),
            "games": census.and_then(|it| it.games).map(tally),
        })
    }
}

fn row(heading: &str, text: String) -> String {
    format!("{heading:17} {text}")
}

/// The names are those of the side to move and of the other. In mid-game, "first player" could mean either.
fn census_rows(
    game: &Game,
    census: &Census,
    [mover, other]: [impl std::fmt::Display; 2],
) -> impl Iterator<Item = String> {
    let tally = |tally: Tally| {
        let [total, first, second, drawn] =
            [tally.total(), tally.first_wins, tally.second_wins, tally.drawn].map(grouped);
        let other = if game.traits.is_solitary { "loses".into() } else { other.to_string() };
        format!("{total} ({mover} wins {first}, {other} {second}, drawn {drawn})")
    };
    let positions =
        format!("{} ({} up to symmetry)", grouped(census.positions), grouped(census.positions_up_to_symmetry));
    let games = census.games.map(|games| row("Games", tally(games)));
    [row("Positions", positions), row("Finished boards", tally(census.finished))].into_iter().chain(games)
}
