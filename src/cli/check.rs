//! `cssttt check`

use super::args::CheckArgs;
use super::games::Games;
use super::output::{grouped, say};
use super::progress;
use super::summary::{record_summary, summary};
use crate::count::counted;
use crate::encode::Encoding;
use crate::game::Side;
use crate::page::{self, Format, Subject};
use crate::spec::Problem;
use crate::verify;

pub fn run(args: &CheckArgs) -> Result<(), Problem> {
    Games::locate(&args.game)?.each(|spec| {
        if let Some(record) = &spec.record {
            page::render_at(spec, Subject::Record(record), &Format::default(), None)?;
            return say(&format!("{}\nEvery move is legal.", record_summary(spec, record)));
        }
        let logic = progress::compile(spec, &args.game, args.exhaustive)?;
        page::render(spec, &logic, &Format::default())?;
        let covered = progress::with_bar(format!("Checking {}", spec.name), "done", |progress| {
            verify::check(&spec.game, &logic, args.game.budget(), progress)
        })?;
        let mut lines = vec![summary(spec, &logic)];
        lines.extend(covered.iter().map(|coverage| format!("  {coverage}")));
        if let Some(puzzle) = logic.play.puzzle {
            let positions = progress::solving(spec, |progress| {
                verify::prove_defence(&spec.game, &logic, puzzle, args.game.budget(), progress)
            })?;
            let positions = counted(positions as u64, "position");
            lines.push(format!("  hard   holds out as long as possible in every attempt, proven on {positions}"));
        }
        if let Encoding::Circuit(machine) = &logic.encoding {
            for first in Side::BOTH {
                let walked = progress::with_bar(format!("Proving {}, {first} first", spec.name), "done", |progress| {
                    verify::prove(&spec.game, &logic.policy, machine, first, progress)
                })?;
                lines.extend(walked.map(|walked| format!("  {walked}")));
            }
            if logic.play.puzzle.is_none() && logic.policy.answers().is_some() {
                let positions =
                    progress::solving(spec, |progress| verify::prove_perfect(machine, args.game.budget(), progress))?;
                lines.push(format!(
                    "  hard   is perfect, proven on {} positions for any luck",
                    grouped(positions as u64)
                ));
            }
            lines.push(format!("  every gate is exact: none exceeds {}", grouped(machine.proof.largest)));
        }
        lines.push("The generated rules agree with the engine.".into());
        say(&lines.join("\n"))
    })
}
