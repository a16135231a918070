//! Every built-in, with the page's scripts disabled. Each engine starts them all with a real pointer, and plays its
//! share of them to the end.

use cssttt::internals::game::Side;
use cssttt::internals::spec::{Opponent, built_ins};
use fastrand::Rng;

use crate::driver::Engine;
use crate::player::{Hand, Match, Site, without_scripts};

in_every_engine!(start_and_play_to_the_end);

fn start_and_play_to_the_end(engine: Engine) {
    let (browser, mut rng) = (without_scripts(engine), Rng::with_seed(1));
    let others = [Opponent::Medium, Opponent::Easy, Opponent::Friend];
    for (place, built_in) in built_ins().iter().enumerate() {
        let (site, turn) = (Site::get(built_in.name, &[]), (place + engine as usize) % Engine::ALL.len());
        // A whole game against a tree takes minutes, so `thinking` plays those on smaller boards.
        let has_a_tree = site.machine().is_some_and(|machine| machine.look_ahead().is_some());
        // A game for one has no computer, and no other side to open it.
        let is_alone = site.logic.play.opponents == [Opponent::Friend];
        let [(opponent, first), (next_opponent, next_first)] = match is_alone {
            true => [(Opponent::Friend, Side::X); 2],
            false => [(Opponent::Hard, Side::X), (others[turn], Side::O)],
        };
        let mut game = Match::open(&browser, site, Hand::Pointer, opponent, first);
        game.steps(2, &mut rng);
        if turn == 0 && !has_a_tree {
            game.page.hand = Hand::Script;
            game.finish(&mut rng);
            game.page.hand = Hand::Pointer;
        }
        game.restart(next_opponent, next_first);
        game.steps(2, &mut rng);
        if turn == 0 && has_a_tree {
            game.page.hand = Hand::Script;
            game.finish(&mut rng);
        }
    }
}
