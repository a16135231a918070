//! Every built-in plays a whole game in every engine, with the page's scripts disabled and a real pointer.

use cssttt::internals::game::Side;
use cssttt::internals::spec::{Opponent, built_ins};
use fastrand::Rng;

use crate::driver::Engine;
use crate::player::{Hand, Match, Site, without_scripts};

in_every_engine!(play_to_the_end);

fn play_to_the_end(engine: Engine) {
    let (browser, mut rng) = (without_scripts(engine), Rng::with_seed(1));
    for built_in in built_ins() {
        let mut game = Match::open(&browser, Site::get(built_in.name, &[]), Hand::Pointer, Opponent::Hard, Side::X);
        game.finish(&mut rng);
        for opponent in [Opponent::Easy, Opponent::Medium, Opponent::Friend] {
            game.restart(opponent, Side::O);
            game.steps(2, &mut rng);
        }
    }
}
