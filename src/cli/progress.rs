//! A progress bar for work that turns out to be slow.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::args::GameArgs;
use crate::encode::{Effort, Logic};
use crate::search::Progress;
use crate::spec::{Problem, Spec};

/// Runs `work`. After a second, a terminal shows a bar, as "`doing` 40% `measure`".
pub fn with_bar<T>(doing: String, measure: &'static str, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {prefix} {bar:20} {percent}% {msg} [{elapsed}]");
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is well formed"))
        .with_prefix(doing)
        .with_message(measure);
    let (finished, waiting) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            if waiting.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let result = work(&|done, most| {
            bar.set_length(most);
            bar.set_position(done);
        });
        drop(finished);
        result
    });
    bar.finish_and_clear();
    result
}

/// How much a game needs is known only once it is solved, so the bar measures the budget.
pub fn solving<T>(spec: &Spec, work: impl FnOnce(Progress<'_>) -> T) -> T {
    with_bar(format!("Solving {}", spec.name), "of the budget", work)
}

pub fn compile(spec: &Spec, args: &GameArgs, exhaustive: bool) -> Result<Logic, Problem> {
    solving(spec, |progress| Logic::new(spec, Effort { exhaustive, budget: args.budget(), progress }))
}
