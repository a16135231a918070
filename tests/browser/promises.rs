//! Seeded games against each promise of `hard`. Every reply must also be the one that the walk saw in Rust.

use cssttt::internals::game::{Outcome, Side};
use cssttt::internals::opponent::casual;
use cssttt::internals::opponent::promises::Promise;
use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::iproduct;

use crate::driver::Engine;
use crate::player::{Hand, Match, Site, browser};

in_every_engine!(hard_keeps_its_promises);

fn hard_keeps_its_promises(engine: Engine) {
    let (browser, mut rng) = (browser(engine), Rng::with_seed(engine as u64));
    for (name, first) in iproduct!(["connect-four", "five-by-five"], Side::BOTH) {
        let site = Site::get(name, &[]);
        let mut game = Match::open(&browser, site, Hand::Script, Opponent::Hard, first);
        // The person wins when it can and blocks when it must, so that the game goes deep.
        while let Some(sound) = rng.choice(casual::medium_moves(&site.spec.game, &game.model.position)) {
            game.play(sound);
            if game.model.position.plies / 2 == 3 {
                game.undo();
                game.play(sound);
            }
        }
        let end = &game.model.position;
        let is_kept = match site.logic.policy.promises[first].expect("there is a promise") {
            Promise::Wins => end.outcome == Some(Outcome::Won(Side::O)),
            Promise::Holds(marks) if end.board.pieces(Side::X).count() > marks as usize => true,
            Promise::Holds(_) | Promise::NeverLoses => end.outcome != Some(Outcome::Won(Side::X)),
        };
        assert!(is_kept, "{}", game.model);
    }
}
