//! A page and its model, moved in step and compared after every click.

use std::time::Duration;

use cssttt::internals::game::{Cell, Move, Side};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Hand, Hook, Model, Page, Sight, Site};
use crate::driver::{Browser, eventually};

/// How many clicks one script makes, well within its time limit.
const CLICKS_IN_A_SCRIPT: usize = 24;

/// A click, and what the page should show after it.
struct Click<'a> {
    hook: Hook,
    choice: Option<Hook>,
    lifts: Option<Cell>,
    model: Model<'a>,
}

impl Click<'_> {
    fn check(&self, sight: &Sight) -> Result<(), String> {
        self.model.check(sight).and(self.lifts.map_or(Ok(()), |piece| self.model.check_lifted(piece, sight)))
    }

    fn for_the_page(&self) -> Value {
        let Self { hook, choice, lifts, model } = self;
        json!({
            "hook": hook.0, "choice": choice.as_ref().map(|it| &it.0),
            "lifts": lifts.is_some(), "board": Model::picture(&model.position),
            "status": model.status(), "controls": model.controls(), "offers": !model.moves().is_empty(),
        })
    }
}

pub struct Match<'a> {
    pub page: Page<'a>,
    pub model: Model<'a>,
}

impl<'a> Match<'a> {
    pub fn open(browser: &'a Browser, site: &'a Site, hand: Hand, opponent: Opponent, first: Side) -> Self {
        Self::start(Page::open(browser, &site.url(), hand), site, opponent, first)
    }

    /// Goes through the dialog of a page that is open.
    pub fn start(page: Page<'a>, site: &'a Site, opponent: Opponent, first: Side) -> Self {
        if page.sight().has("start") {
            page.choose(opponent, first);
            page.press(&Hook::control("start"));
            page.expect_dialog(false);
        }
        let game = Self { model: Model::of(site, &page), page };
        assert_eq!((game.model.opponent, game.model.first), (opponent, first), "{}", game.model);
        game.check();
        game
    }

    pub fn restart(&mut self, opponent: Opponent, first: Side) {
        self.restart_after(Duration::ZERO, opponent, first);
    }

    /// As [`Match::restart`], with the dialog left open for `delay`.
    pub fn restart_after(&mut self, delay: Duration, opponent: Opponent, first: Side) {
        self.page.press(&Hook::control("reset"));
        if self.model.restart_asks() {
            self.expect_question(true);
            self.page.press(&Hook::control("reset"));
        }
        if self.page.run("return all('[data-control=start]').length > 0", &[]) {
            self.page.expect_dialog(true);
        }
        std::thread::sleep(delay);
        *self = Self::start(self.page.clone(), self.model.site, opponent, first);
    }

    #[track_caller]
    pub fn check(&self) {
        self.page.expect(|sight| self.model.check(sight));
    }

    /// Waits until Restart has asked its question, or taken it back.
    #[track_caller]
    pub fn expect_question(&self, asks: bool) {
        let is_asking = || self.page.run::<bool>("return shown('.ask > :checked').length == 1", &[]);
        assert!(eventually(|| is_asking() == asks), "Restart should be asking: {asks}, in {}", self.model);
    }

    pub fn hook(&self, cell: Cell) -> Hook {
        Hook::cell(&self.model.site.grid().name(cell))
    }

    /// Chooses a piece that can move, and checks its targets.
    pub fn lift(&self, piece: Cell) {
        // Undo leaves the piece lifted, and one more click would put it down.
        if !self.page.run::<bool>("return isLifted(args[0])", &[self.hook(piece).0.into()]) {
            self.page.press(&self.hook(piece));
        }
        self.page.expect(|sight| self.model.check_lifted(piece, sight));
    }

    pub fn play(&mut self, legal: Move) {
        if let Some(piece) = legal.from {
            self.lift(piece);
        }
        self.page.press(&self.hook(legal.to));
        if let Some(choice) = Hook::choice(legal) {
            self.page.point(&choice);
            self.page.wait_for_control(&choice);
            self.page.press(&choice);
        }
        self.expect_one_of(&[legal]);
    }

    /// Plays a person's moves, such as `"a1 b2"`, asking for the computer's between them where that takes a click.
    pub fn play_named(&mut self, moves: &str) {
        for name in moves.split_whitespace() {
            if self.model.is_computers_turn() {
                self.ask_computer();
            }
            self.play(self.model.site.move_named(name));
        }
    }

    pub fn ask_computer(&mut self) {
        self.page.press(&Hook::control("computer"));
        self.expect_one_of(&self.model.replies());
    }

    /// Waits until the page shows that one of these moves was made, and follows it.
    #[track_caller]
    pub fn expect_one_of(&mut self, moves: &[Move]) {
        let models = moves.iter().map(|&made| self.model.after(made)).collect_vec();
        let sight = self.page.expect(|sight| {
            let faults: Option<Vec<String>> = models.iter().map(|model| model.check(sight).err()).collect();
            faults.map_or(Ok(()), |faults| Err(faults.join("\nor ")))
        });
        self.model = models.into_iter().find(|model| model.check(&sight).is_ok()).expect("one fits");
    }

    pub fn undo(&mut self) {
        self.page.press(&Hook::control("undo"));
        self.model = self.model.undone().expect("a move to take back");
        self.check();
    }

    /// One click's worth of play: the computer's move if it is due, or else a random one.
    pub fn step(&mut self, rng: &mut Rng) {
        match rng.choice(self.model.moves()) {
            Some(legal) => self.play(legal),
            None => self.ask_computer(),
        }
    }

    pub fn steps(&mut self, most: usize, rng: &mut Rng) {
        for _ in 0..most {
            if self.model.is_over() {
                return;
            }
            self.step(rng);
        }
    }

    pub fn finish(&mut self, rng: &mut Rng) {
        match self.page.hand == Hand::Script && self.model.site.machine().is_some() {
            true => self.play_in_the_page(|model| rng.choice(model.moves())),
            false => self.steps(usize::MAX, rng),
        }
    }

    /// Plays a circuit until it ends, or `choose` has no move for the person. Its replies are known beforehand, so the
    /// page can make many clicks by itself. The sight after each is checked all the same.
    pub fn play_in_the_page(&mut self, mut choose: impl FnMut(&Model<'a>) -> Option<Move>) {
        let mut clicks = Vec::new();
        while let Some(made) = self.model.replies().pop().or_else(|| choose(&self.model)) {
            let is_a_reply = self.model.is_computers_turn();
            let lifting =
                |piece| Click { hook: self.hook(piece), choice: None, lifts: Some(piece), model: self.model.clone() };
            clicks.extend(made.from.filter(|_| !is_a_reply).map(lifting));
            let hook = if is_a_reply { Hook::control("computer") } else { self.hook(made.to) };
            self.model = self.model.after(made);
            clicks.push(Click {
                hook,
                choice: Hook::choice(made).filter(|_| !is_a_reply),
                lifts: None,
                model: self.model.clone(),
            });
            if self.model.is_over() {
                break;
            }
        }
        let mut rest = &clicks[..];
        while !rest.is_empty() {
            let batch = rest.iter().take(CLICKS_IN_A_SCRIPT).map(Click::for_the_page).collect_vec();
            let sights: Vec<Sight> = self.page.run("return clickThrough(args)", &batch);
            for (place, (click, sight)) in rest.iter().zip(&sights).enumerate() {
                match click.check(sight) {
                    Ok(()) => {}
                    // A tree waits for a frame, and WebKit can be one late.
                    Err(_) if place + 1 == sights.len() => drop(self.page.expect(|sight| click.check(sight))),
                    Err(fault) => panic!("{:?}: {fault}\nThe page showed {sight:?}", self.page.browser.engine),
                }
            }
            rest = &rest[sights.len()..];
        }
    }
}
