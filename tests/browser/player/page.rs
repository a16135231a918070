//! One game in a browser, known only by its hooks.

use std::cell::Cell;
use std::fmt::Display;

use cssttt::internals::game::{Move, Side};
use cssttt::internals::spec::Opponent;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::driver::{Browser, Engine, Key, Point, eventually};

const LIBRARY: &str = include_str!("page.js");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// A script clicks whatever lies on top. The quickest.
    Script,
    Pointer,
    /// Tab, Shift+Tab, arrows and Space, with every pause waited out.
    Keyboard,
}

/// A selector for one of the public hooks.
#[derive(Clone, Debug)]
pub struct Hook(pub String);

impl Hook {
    pub fn cell(name: &str) -> Self {
        Self(format!("[data-cell={name}]"))
    }

    pub fn control(name: &str) -> Self {
        Self(format!("[data-control={name}]"))
    }

    /// What completes a move, if it is a promotion.
    pub fn choice(legal: Move) -> Option<Self> {
        Some(Self(format!("[data-promote={}]", legal.becomes?.letter()?)))
    }

    pub fn option(name: impl Display) -> Self {
        Self(format!("[data-option={name}]"))
    }
}

/// What the page shows once its pauses are over.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Sight {
    /// A picture, in which holes are empty.
    pub board: String,
    pub status: Vec<String>,
    pub controls: Vec<String>,
    /// The cells at whose centre a control lies.
    pub offered: Vec<String>,
}

impl Sight {
    pub fn has(&self, control: &str) -> bool {
        self.controls.iter().any(|each| each == control)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// `None` when the page offers no choice.
    pub opponent: Option<Opponent>,
    pub first: Option<Side>,
    pub seed: usize,
}

#[derive(Clone)]
pub struct Page<'b> {
    pub browser: &'b Browser,
    pub hand: Hand,
    root: String,
    last_focus: Cell<i64>,
}

impl<'b> Page<'b> {
    pub fn open(browser: &'b Browser, url: &str, hand: Hand) -> Self {
        browser.open(url);
        Self::within(browser, "body", hand)
    }

    /// The game inside an element of the page that is already open.
    pub fn within(browser: &'b Browser, root: &str, hand: Hand) -> Self {
        Self { browser, hand, root: root.into(), last_focus: Cell::new(-1) }
    }

    /// Runs a script that can use everything in `page.js`, and finds its own arguments in `args`.
    #[track_caller]
    pub fn run<T: DeserializeOwned>(&self, body: &str, args: &[Value]) -> T {
        self.browser.run(&format!("{LIBRARY}\n{body}"), &[&[self.root.as_str().into()], args].concat())
    }

    pub fn sight(&self) -> Sight {
        if self.hand == Hand::Keyboard {
            self.wait_out_pauses();
        }
        let mut sight = None;
        eventually(|| sight.insert(self.run::<Option<Sight>>("return skipPauses() ? sight() : null", &[])).is_some());
        sight.flatten().expect("the page comes to rest")
    }

    /// The first sight that `fault` has nothing to say against. Real input can reach the page a moment late,
    /// and WebKit can show the end of an animation a frame late.
    #[track_caller]
    pub fn expect(&self, mut fault: impl FnMut(&Sight) -> Result<(), String>) -> Sight {
        let (mut last, is_prompt) = (None, self.hand == Hand::Script && self.browser.engine != Engine::WebKit);
        eventually(|| {
            let sight = self.sight();
            last.insert((fault(&sight), sight)).0.is_ok() || is_prompt
        });
        match last.expect("one look at least") {
            (Ok(()), sight) => sight,
            (Err(fault), sight) => {
                panic!("{:?}, {:?}: {fault}\nThe page shows {sight:?}", self.browser.engine, self.hand)
            }
        }
    }

    #[track_caller]
    pub fn expect_dialog(&self, open: bool) -> Sight {
        self.expect(|sight| (sight.has("start") == open).then_some(()).ok_or(format!("Start should show: {open}")))
    }

    pub fn wait_out_pauses(&self) {
        assert!(eventually(|| self.run("return !passing().length", &[])), "the page never comes to rest");
    }

    /// The centre of a hook, once it shows.
    pub fn point(&self, hook: &Hook) -> Point {
        let script = "if (!skipPauses() || !shown(args[0]).length) return null;
            scrollTo(find(args[0]));
            return centre(find(args[0]))";
        let mut point = None;
        eventually(|| point.insert(self.run::<Option<Point>>(script, &[hook.0.as_str().into()])).is_some());
        point.flatten().unwrap_or_else(|| panic!("{:?}: {} never shows", self.browser.engine, hook.0))
    }

    /// WebKit can lift a shield a frame late.
    pub fn wait_for_control(&self, hook: &Hook) {
        if self.browser.engine == Engine::WebKit {
            let script = "skipPauses(); return shown(args[0]).some(each => (scrollTo(each), controlAt(centre(each))))";
            eventually(|| self.run(script, &[hook.0.as_str().into()]));
        }
    }

    pub fn press(&self, hook: &Hook) {
        let is_in_the_set_up = hook.0.contains("data-option") || hook.0 == Hook::control("start").0;
        if self.hand != Hand::Keyboard && is_in_the_set_up {
            self.wait_for_control(hook);
        }
        match self.hand {
            Hand::Script => self.run("click(args[0])", &[hook.0.as_str().into()]),
            Hand::Pointer => self.browser.click(self.point(hook)),
            Hand::Keyboard => {
                self.focus(hook);
                // The ring that stands in for the focus needs it to have lasted a frame.
                self.wait_out_pauses();
                self.browser.press(&[Key::Space]);
            }
        }
    }

    /// Brings the focus to a hook with real keys.
    pub fn focus(&self, hook: &Hook) {
        self.wait_out_pauses();
        let mut trail = Vec::new();
        for _ in 0..80 {
            let args = [hook.0.as_str().into(), self.last_focus.get().into()];
            // WebKit can lift a shield a frame late.
            let mut next = None;
            eventually(|| next.insert(self.run::<Option<(String, i64)>>("return nextKey(...args)", &args)).is_some());
            let (key, here) = next.flatten().unwrap_or_else(|| panic!("no control lies at {}", hook.0));
            self.last_focus.set(here);
            self.browser.press(match key.as_str() {
                "space" => return,
                "tab" => &[Key::Tab],
                "back" => &[Key::Shift, Key::Tab],
                "down" => &[Key::Down],
                _ => &[Key::Up],
            });
            trail.push(format!("{here} {key}"));
        }
        panic!("{:?}: the keyboard does not reach {}: {}", self.browser.engine, hook.0, trail.join(", "));
    }

    pub fn settings(&self) -> Settings {
        let script =
            "const on = all('[data-option]').filter(each => each.control.checked).map(each => each.dataset.option);
            return [
                on.find(name => name != 'first-o'),
                all('[data-option=first-o]').length ? on.includes('first-o') : null,
                Number(root.querySelector('.start > :checked')?.className.replace('seed-', '') ?? 0),
            ]";
        let (opponent, o_first, seed): (Option<Opponent>, Option<bool>, usize) = self.run(script, &[]);
        Settings { opponent, first: o_first.map(|o| if o { Side::O } else { Side::X }), seed }
    }

    /// Makes the choices in the dialog, and leaves it open.
    pub fn choose(&self, opponent: Opponent, first: Side) {
        let now = self.settings();
        if now.opponent.is_some_and(|chosen| chosen != opponent) {
            self.press(&Hook::option(opponent));
        }
        if now.first.is_some_and(|chosen| chosen != first) {
            self.press(&Hook::option("first-o"));
        }
    }
}
