//! Seeded storms of real input. Whatever arrives, the page may only make legal moves, undo them, or start again.

use cssttt::internals::spec::Opponent;
use fastrand::Rng;
use itertools::Itertools;

use crate::driver::{Engine, Key, Point};
use crate::player::{Hand, Hook, Model, Page, Site, browser};

in_every_engine!(leave_a_legal_game);

const EVENTS: usize = 70;

/// The centres of everything that can be aimed at now. Restart is left out of most draws, so that games get long.
const TARGETS: &str = "skipPauses();
    return shown('[data-cell], [data-option], [data-control]')
        .filter(each => args[0] || each.dataset.control != 'reset')
        .flatMap(each => Array(each.dataset.control ? 4 : controlAt(centre(each)) ? 2 : 1).fill(centre(each)))
        .filter(([, y]) => 0 < y && y < innerHeight)";

/// Keeps the focus from running off either end of the page, where keys would go to the browser's own controls.
const FENCE: &str = "
    const fence = () => Object.assign(document.createElement('span'), { tabIndex: 0, textContent: '|' });
    const [first, last] = [fence(), fence()];
    root.prepend(first);
    root.append(last);
    first.onkeydown = event => event.key == 'Tab' && event.shiftKey ? false : true;
    last.onkeydown = event => event.key == 'Tab' && !event.shiftKey ? (first.focus(), false) : true;
    first.focus()";

/// "How to play", a replay, Restart's question and looking back each keep the board from the next look.
const CLOSE_ALL: &str = "all(':popover-open').forEach(each => each.hidePopover());
    all('.ask > :checked, #now:not(:checked)').forEach(each => each.click())";

/// The row picker shuts the rows before its own, like an open menu, so the next look needs it closed.
const LEAVE_ROW_PICKER: &str = "if (focused()?.matches('.rows > *')) focused().blur()";

/// Sends one event, and says what it was and how many actions it may amount to.
fn strike(page: &Page<'_>, rng: &mut Rng) -> (String, usize) {
    let chord: &[Key] = match rng.u8(..16) {
        kind @ 0..6 => {
            let targets: Vec<Point> = page.run(TARGETS, &[(rng.u8(..4) == 0).into()]);
            let (point, count) = (rng.choice(targets).unwrap(), if kind < 4 { 1 } else { 2 });
            page.browser.clicks(point, count);
            return (format!("{count} at {point:?}"), count);
        }
        6..9 => &[Key::Tab],
        9 => &[Key::Shift, Key::Tab],
        10..13 => &[Key::Space],
        13 => &[Key::Enter],
        _ => &[[Key::Up, Key::Down, Key::Left, Key::Right][rng.usize(..4)]],
    };
    page.browser.press(chord);
    (format!("{chord:?}"), 1)
}

fn successors<'s>(model: &Model<'s>) -> Vec<Model<'s>> {
    let made = model.moves().into_iter().chain(model.replies()).map(|legal| model.after(legal));
    let beat =
        |model: &Model<'s>| (model.opponent == Opponent::Watch && !model.is_over()).then(|| model.after_a_beat());
    made.chain(model.undone()).chain(std::iter::successors(beat(model), beat)).collect()
}

fn leave_a_legal_game(engine: Engine) {
    let browser = browser(engine);
    let gravity = Site::get("tic-tac-toe", &["board.columns=4", "board.gravity=true", "encoding=selectors"]);
    for (seed, site) in (engine as u64 * 10..).zip(Site::of_each_kind(&[]).into_iter().chain([gravity])) {
        let (page, mut rng) = (Page::open(&browser, &site.url(), Hand::Pointer), Rng::with_seed(seed));
        page.run::<()>(FENCE, &[]);
        page.press(&Hook::option(rng.choice(&site.logic.play.opponents).unwrap()));
        let (mut game, mut events, mut plies) = (None::<Model<'_>>, Vec::new(), 0);
        while events.len() < EVENTS || plies == 0 {
            assert!(events.len() < 10 * EVENTS, "no move was ever made in {}", site.name);
            let (event, actions) = strike(&page, &mut rng);
            events.push(event);
            page.expect(|sight| {
                page.run::<()>(CLOSE_ALL, &[]);
                if sight.has("start") {
                    game = None;
                    let is_fresh = !sight.board.contains(['x', 'o'])
                        || sight.board == Model::picture(&site.spec.game.start(cssttt::internals::game::Side::X));
                    return is_fresh
                        .then_some(())
                        .ok_or(format!("marks behind the dialog of {} after {events:?}", site.name));
                }
                let before = game.clone().unwrap_or_else(|| Model::of(site, &page));
                let mut candidates = vec![before.clone()];
                // "Play" and "Next move" make the same move, and only the second leaves an Undo, so either may be behind it.
                if before.opponent == Opponent::Watch {
                    let start = Model::of(site, &page);
                    let by_hand = |it: &Model<'static>| it.replies().first().map(|&reply| it.after(reply));
                    let plies = before.position.plies.into();
                    candidates.extend(std::iter::successors(Some(start), by_hand).nth(plies));
                }
                for depth in 0..=actions {
                    if depth > 0 {
                        candidates = candidates.iter().flat_map(successors).collect_vec();
                    }
                    if let Some(found) = candidates.iter().find(|model| model.check(sight).is_ok()) {
                        plies = plies.max(found.position.plies);
                        game = Some(found.clone());
                        return Ok(());
                    }
                }
                page.run::<()>(LEAVE_ROW_PICKER, &[]);
                Err(format!("no legal way from {before} after {events:?}"))
            });
        }
        assert_eq!(page.run::<String>("return location.href", &[]), site.url(), "after {events:?}");
    }
}
