//! Rules that are drawn, plainly: every way to lay a picture is tried on the board as it stands.

use itertools::{Itertools, iproduct};

use super::board::{Spot, is_king, owner, piece};
use super::{Entry, Plain, other};

/// Each cell of a picture that asks for something, with its symbols before and after. In the picture's own order.
pub type Laying = Vec<(Spot, char, char)>;

fn rows(text: &str) -> Vec<Vec<char>> {
    text.split('/').map(|row| row.chars().filter(|it| *it != ' ').collect()).collect()
}

/// What a symbol puts on the board.
pub fn drawn(symbol: char, side: char) -> char {
    match symbol {
        'x' | 'k' => piece(side, symbol == 'k'),
        'o' | 'q' => piece(other(side), symbol == 'q'),
        'n' => '1',
        _ => '.',
    }
}

impl Plain {
    /// Every place where the board shows the picture under `key`. An `@` must lie on `last`.
    pub(super) fn layings(&self, rule: &Entry, key: &str, side: char, last: Option<Spot>) -> Vec<Laying> {
        let before = rule.text(key).unwrap();
        let after = rule.text("after").filter(|_| key == "before").unwrap_or(before);
        let is_turned = key == "unless" || rule.list("directions").is_empty();
        let runs = 0..if before.contains('-') { self.board.size().0.max(self.board.size().1) } else { 1 };
        let ways =
            iproduct!(runs, self.board.steps(), [1, -1], -4..self.board.size().0 + 4, -4..self.board.size().1 + 4);
        let laying = |(run, step, mirror, row, column): (i32, Spot, i32, i32, i32)| {
            let [before, after] = [before, after].map(|it| rows(&it.replace('-', &".".repeat(run as usize))));
            let is_straight = before.len() == 1 || step.0 * step.1 == 0;
            if !is_straight || !is_turned && (mirror < 0 || !self.may_go(rule, side, ((0, 0), step), step)) {
                return None;
            }
            let mut laying = Vec::new();
            for (down, along) in iproduct!(0..before.len(), 0..before[0].len()).filter(|&(r, c)| before[r][c] != '?') {
                let (symbol, across) = (before[down][along], down as i32 * mirror);
                let spot = self.board.wrapped((
                    row + along as i32 * step.0 + across * step.1,
                    column + along as i32 * step.1 - across * step.0,
                ))?;
                let there = self.board[spot];
                let fits = match symbol {
                    '#' => there == '#',
                    '@' => Some(spot) == last,
                    '*' => there == '.' && self.lists(self.marked.as_deref(), spot) == Some(true),
                    'X' => owner(there) == Some(side),
                    'O' => owner(there) == Some(other(side)),
                    _ => there == drawn(symbol, side),
                };
                fits.then_some(())?;
                laying.extend((symbol != '#').then_some((spot, symbol, after[down][along])));
            }
            laying.iter().map(|it| it.0).all_unique().then_some(laying)
        };
        ways.filter_map(laying).unique().collect()
    }

    /// Whether a list of cells has `spot`, if there is a list.
    pub(super) fn lists(&self, list: Option<&str>, (row, column): Spot) -> Option<bool> {
        let name = format!("{}{}", char::from(b'a' + column as u8), self.board.size().0 - row);
        Some(list?.split(' ').contains(&name.as_str()))
    }

    pub(super) fn admits(&self, rule: &Entry, spot: Spot) -> bool {
        self.lists(rule.text("on"), spot) != Some(false) && self.lists(rule.text("off"), spot) != Some(true)
    }

    /// Brings about the effects of a move to `to`. Returns the stages that they lead to.
    pub(super) fn apply_effects(&mut self, side: char, to: Spot) -> Vec<String> {
        let due = self.rules.list("effects").into_iter().filter(|rule| rule.is_for(side)).flat_map(|rule| {
            let layings = self.layings(&rule, "before", side, Some(to)).into_iter();
            let layings = layings.filter(|it| it.iter().any(|&(spot, ..)| spot == to));
            let layings =
                layings.filter(|it| it.iter().all(|&(spot, was, now)| was == now || self.admits(&rule, spot)));
            layings.unique_by(|it| it.iter().copied().sorted().collect_vec()).map(|it| (rule.clone(), it)).collect_vec()
        });
        let (due, mut stages) = (due.collect_vec(), Vec::new());
        // Where two disagree on a cell, the last of these stands.
        for symbol in "oqxkn.".chars() {
            let written =
                due.iter().flat_map(|(_, laying)| laying).filter(|(_, was, now)| was != now && *now == symbol);
            written.for_each(|&(spot, ..)| self.board[spot] = drawn(symbol, side));
        }
        for (rule, _) in due {
            self.points[usize::from(side == 'o')] += rule.number("score").unwrap_or(0);
            stages.extend(rule.text("then").map(String::from));
        }
        stages
    }

    /// Those on the board, and unless only one rank counts those in hand.
    pub(super) fn count(&self, side: char, rank: Option<&str>) -> usize {
        let pieces = self.board.pieces(side).into_iter();
        let pieces = pieces.filter(|&spot| rank.is_none_or(|rank| (rank == "kings") == is_king(self.board[spot])));
        pieces.count() + if rank.is_none() { self.hands[usize::from(side == 'o')] } else { 0 }
    }
}
