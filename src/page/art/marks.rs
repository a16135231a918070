//! Text or emoji in place of the drawn pieces.

use unicode_width::UnicodeWidthStr;

use crate::css;
use crate::spec::Theme;

pub struct CustomMarks {
    /// As CSS strings.
    pub x: String,
    pub o: String,
    /// The font size, in cells, at which the longer mark fits.
    pub size: String,
}

impl CustomMarks {
    pub fn of(theme: &Theme) -> Option<Self> {
        let marks = theme.marks.as_ref()?;
        let widest = marks.x.width().max(marks.o.width()).max(1);
        let size = format!(".{:02}", (130 / widest).clamp(4, 62));
        Some(Self { x: css::string(&marks.x), o: css::string(&marks.o), size })
    }
}
