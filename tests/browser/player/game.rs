//! A page and its model, moved in step and compared after every click.

use std::time::Duration;

use cssttt::internals::game::{Cell, Move, Side};
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use super::{Hand, Hook, Model, Page, Site};
use crate::driver::Browser;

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

    pub fn hook(&self, cell: Cell) -> Hook {
        Hook::cell(&self.model.site.grid().name(cell))
    }

    /// Chooses a piece that can move, and checks its targets.
    pub fn lift(&self, piece: Cell) {
        self.page.press(&self.hook(piece));
        let (model, targets) = (&self.model, self.model.targets_of(piece));
        self.page.expect(|sight| {
            let offered = sight.offered.iter().map(|name| model.site.cell(name)).collect_vec();
            let fault = || format!("the targets of {} are wrong in {model}", model.site.grid().name(piece));
            (model.targets_among(&offered) == targets).then_some(()).ok_or_else(fault)
        });
    }

    pub fn play(&mut self, legal: Move) {
        if let Some(piece) = legal.from {
            self.lift(piece);
        }
        self.page.press(&self.hook(legal.to));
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
        self.steps(usize::MAX, rng);
    }
}
