//! Where one side always opens, the seats trade its look.

use cssttt::internals::game::Side;
use cssttt::internals::spec::Opponent;
use itertools::Itertools;

use crate::accessibility::heard;
use crate::driver::Engine;
use crate::player::{ENCODINGS, Hand, Hook, Match, Page, Site, browser};

in_every_engine!(the_seats_trade_colours_and_shapes, edges_keep_their_colours, the_board_turns_with_true_coordinates);

/// The colour and the shape of the first such piece that shows.
fn look(page: &Page<'_>, selector: &str) -> Vec<String> {
    let script = "skipPauses(); const piece = shown(args[0])[0];
        const [own, before, after] = [null, '::before', '::after'].map(part => getComputedStyle(piece, part));
        return [own.color, before.transform == 'none' ? 'upright' : 'slanted', before.borderRadius == '22%' ? 'diamond' : 'round', after.position]";
    page.run(script, &[selector.into()])
}

fn the_seats_trade_colours_and_shapes(engine: Engine) {
    let browser = browser(engine);
    for (encoding, pieces, opener) in itertools::iproduct!(ENCODINGS, ["marks", "counters"], Side::BOTH) {
        let site =
            Site::get("tic-tac-toe", &[encoding, &format!("theme.pieces={pieces}"), &format!("rules.first={opener}")]);
        let looks = Side::BOTH.map(|first| {
            let mut game = Match::open(&browser, site, Hand::Script, Opponent::Friend, first);
            game.play_named("a1 b2");
            let [opens, follows] = [first, !first].map(|seat| look(&game.page, &format!("[data-mark={seat}]")));
            assert_eq!(look(&game.page, &format!(".seat-{first} .piece")), opens, "{}", game.model);
            assert_ne!(opens, follows, "{}", game.model);
            [opens, follows]
        });
        assert_eq!(looks[0], looks[1], "{}", site.name);
    }
}

#[test]
#[ignore = "needs browsers"]
fn the_seats_trade_names() {
    let browser = browser(Engine::Chromium);
    let said = || heard(&browser).split_whitespace().join(" ");
    for encoding in ENCODINGS {
        let site = Site::get("tic-tac-toe", &[encoding, "theme.pieces=stones", "rules.first=x"]);
        let page = Page::open(&browser, &site.url(), Hand::Script);
        assert!(said().contains("You Black") && said().contains("Go second, as White"), "{}", said());
        page.choose(Opponent::Hard, Side::O);
        assert!(said().contains("You White"), "{}", said());

        let mut game = Match::start(page, site, Opponent::Friend, Side::O);
        assert!(said().contains("Black to move"), "{}", said());
        game.play_named("a1 a2 b1 b2 c1");
        let text = said();
        let phrases = ["Black wins!", "Black made 3 in a row.", "White b2", "Black c1"];
        assert!(phrases.iter().all(|phrase| text.replace(" played", "").contains(phrase)), "{text}");
    }
}

fn edges_keep_their_colours(engine: Engine) {
    let browser = browser(engine);
    let site = Site::get("hex", &["play.opponents=easy,friend", "play.max-moves=2"]);
    let page = Page::open(&browser, &site.url(), Hand::Script);
    let top_edge = || page.run::<String>("return getComputedStyle(find('.plate'), '::after').borderTopColor", &[]);
    let black = look(&page, ".seat-x .piece").remove(0);
    assert_eq!(top_edge(), black);
    page.press(&Hook::option("first-o"));
    assert_eq!([top_edge(), look(&page, ".seat-o .piece").remove(0)], [black.clone(), black]);
}

/// Each cell that is not in line with its letter and its number, and each label that is not upright.
const STRAY_COORDINATES: &str = "const label = text => shown('.plate p').flatMap(each => [...each.children]).find(each => each.textContent == text);
    const turns = each => each ? (parseFloat(getComputedStyle(each).rotate) || 0) / 360 + turns(each.parentElement) : 0;
    const strays = all('[data-cell]').filter(cell => {
        const [[x, y], name] = [centre(cell), cell.dataset.cell];
        return Math.abs(centre(label(name[0]))[0] - x) > 2 || Math.abs(centre(label(name.slice(1)))[1] - y) > 2;
    });
    return [...strays.map(cell => cell.dataset.cell), ...all('.plate span').filter(each => turns(each) % 1).map(each => each.textContent)]";

fn the_board_turns_with_true_coordinates(engine: Engine) {
    let browser = browser(engine);
    let site = Site::get("checkers", &["play.opponents=easy,friend", "play.max-moves=4"]);
    for first in Side::BOTH {
        let page = Page::open(&browser, &site.url(), Hand::Script);
        page.choose(Opponent::Friend, first);
        let script = "const [a1, h8] = ['a1', 'h8'].map(name => centre(find(`[data-cell=${name}]`)));
            return [a1[0] < h8[0], a1[1] > h8[1]]";
        assert_eq!(page.run::<[bool; 2]>(script, &[]), [first == Side::X; 2]);
        assert_eq!(page.run::<Vec<String>>(STRAY_COORDINATES, &[]), [""; 0]);

        let mut game = Match::start(page, site, Opponent::Friend, first);
        let script = "const middle = centre(find('.board'))[1];
            return shown('[data-mark]').every(each => (centre(each)[1] > middle) == (each.dataset.mark == 'x'))";
        assert!(game.page.run::<bool>(script, &[]), "the first seat is not at the bottom in {}", game.model);
        game.play_named("c3-d4 f6-e5 d4-f6");
    }
}
