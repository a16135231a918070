//! Breaks a long calculation into lines, at its outermost and weakest operators first.
//!
//! A break only ever takes the place of a space, so a minifier gives the same bytes for the wrapped text.

use itertools::Itertools;

/// No line of a declaration is longer, unless it has no place to break.
pub const WIDTH: usize = 116;
/// Deeper nesting is indented no further, or there would be no room left.
const DEEPEST_INDENT: usize = 24;

/// A space at which a line may end.
#[derive(Clone, Copy)]
struct Gap {
    at: usize,
    /// How deep in brackets it lies, and how tightly its operator binds. The least is broken first.
    strength: (usize, u8),
}

/// `text`, for a line that starts `indent` spaces in. A value that holds a string is left whole.
pub fn wrapped(text: &str, indent: usize) -> String {
    if indent + text.len() <= WIDTH || text.contains(['"', '\'']) {
        return text.into();
    }
    let mut lines = Lines { text, out: String::new(), column: indent };
    lines.lay(0, text.len(), &gaps(text), indent);
    lines.out
}

fn gaps(text: &str) -> Vec<Gap> {
    let mut depth = 0_usize;
    let gap = |(before, (previous, this, next)): (usize, (u8, u8, u8))| {
        depth = (depth + usize::from(previous == b'(')).saturating_sub(usize::from(previous == b')'));
        let is_operator = text.as_bytes().get(before + 3) == Some(&b' ');
        let binding = match (previous, this, next) {
            (b',', b' ', _) => 0,
            (_, b' ', b'+' | b'-') if is_operator => 1,
            (_, b' ', b'*' | b'/') if is_operator => 2,
            _ => return None,
        };
        Some(Gap { at: before + 1, strength: (depth, binding) })
    };
    text.bytes().tuple_windows().enumerate().filter_map(gap).collect()
}

struct Lines<'a> {
    text: &'a str,
    out: String,
    column: usize,
}

impl Lines<'_> {
    /// Writes the text from `start` to `end`, within which `gaps` lie.
    fn lay(&mut self, start: usize, end: usize, gaps: &[Gap], indent: usize) {
        let weakest = gaps.iter().map(|gap| gap.strength).min().filter(|_| self.column + end - start > WIDTH);
        let Some(weakest) = weakest else {
            self.out += &self.text[start..end];
            self.column += end - start;
            return;
        };
        let indent = (indent + 2).min(DEEPEST_INDENT);
        let ends = gaps.iter().filter(|gap| gap.strength == weakest).map(|gap| gap.at).chain([end]);
        let (mut from, mut was_broken) = (start, false);
        for (to, inner) in ends.zip(gaps.split(|gap| gap.strength == weakest)) {
            if from > start && (was_broken || self.column + 1 + to - from > WIDTH) {
                self.out += &format!("\n{:indent$}", "");
                self.column = indent;
            } else if from > start {
                self.out.push(' ');
                self.column += 1;
            }
            was_broken = self.column + to - from > WIDTH;
            self.lay(from, to, inner, indent);
            from = to + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::{WIDTH, wrapped};

    #[test]
    fn a_calculation_breaks_between_its_outermost_terms() {
        let terms = (0..9).map(|number| format!("clamp(0, var(--left-{number}) - 1, 1) * -2")).join(" + ");
        let text = format!("--sum: calc({terms});");
        let lines = wrapped(&text, 2);
        assert_eq!(lines.lines().map(str::trim_start).join(" "), text);
        assert!(lines.lines().count() > 2 && lines.lines().all(|line| line.len() <= WIDTH), "{lines}");
        assert!(lines.lines().skip(1).all(|line| line.starts_with("    + clamp(")), "{lines}");
    }

    #[test]
    fn a_string_is_never_broken() {
        let text = format!("content: \"{}\";", "a, b + c ".repeat(30));
        assert_eq!(wrapped(&text, 2), text);
    }
}
