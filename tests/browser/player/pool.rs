//! A browser takes seconds to start, so tests hand theirs on.

use std::ops::Deref;
use std::sync::Mutex;

use crate::driver::{Browser, Engine, Options};

static IDLE: Mutex<Vec<Browser>> = Mutex::new(Vec::new());

/// A browser that no other test is using.
pub struct Loan(Option<Browser>);

pub fn browser(engine: Engine) -> Loan {
    browser_with(engine, Options::default())
}

pub fn without_scripts(engine: Engine) -> Loan {
    browser_with(engine, Options { scripts: false, ..Options::default() })
}

pub fn browser_with(engine: Engine, options: Options) -> Loan {
    let mut idle = IDLE.lock().unwrap();
    let found = idle.iter().position(|each| (each.engine, each.options) == (engine, options)).map(|at| idle.remove(at));
    drop(idle);
    Loan(Some(found.unwrap_or_else(|| Browser::launch(engine, options))))
}

impl Deref for Loan {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        self.0.as_ref().expect("present until dropped")
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let is_common = |browser: &Browser| Options { scripts: true, ..browser.options } == Options::default();
        if let Some(browser) = self.0.take().filter(|browser| is_common(browser) && !std::thread::panicking()) {
            // Pages that play by chance never stop animating.
            browser.open("about:blank");
            IDLE.lock().unwrap().push(browser);
        }
    }
}
