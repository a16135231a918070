//! A progress bar for work that turns out to be slow.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::args::GameArgs;
use crate::encode::{Effort, Logic};
use crate::spec::{Problem, Spec};

/// Runs `work`, which reports how many positions it has seen. After a second, a terminal shows a bar.
pub fn with_bar<T>(doing: &str, work: impl FnOnce(&(dyn Fn(u64) + Sync)) -> T) -> T {
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()).with_prefix(doing.to_string());
    let style = ProgressStyle::with_template("{spinner} {prefix} {msg} [{elapsed}]");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    let (done, waiting) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            if waiting.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let result = work(&|positions| bar.set_message(format!("{} positions", super::grouped(positions))));
        drop(done);
        result
    });
    bar.finish_and_clear();
    result
}

pub fn compile(spec: &Spec, args: &GameArgs, exhaustive: bool) -> Result<Logic, Problem> {
    with_bar(&format!("Solving {}", spec.name), |progress| {
        Logic::new(spec, Effort { exhaustive, budget: args.budget(), progress })
    })
}
