//! What is wrong, where, and how to mend it.

use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, SourceCode};

/// A text that values come from: a game file, or one `--set` argument.
#[derive(Debug)]
pub(super) struct Document {
    pub name: String,
    pub text: String,
    /// What its paths are relative to.
    pub folder: PathBuf,
}

impl Document {
    /// Where a path that it gives leads. A file written on Windows builds the same everywhere.
    pub fn path_to(&self, written: &str) -> PathBuf {
        self.folder.join(written.replace('\\', "/").trim_start_matches("./"))
    }
}

/// Some bytes of a document.
#[derive(Clone, Debug)]
pub(super) struct TextPlace {
    pub document: Arc<Document>,
    pub span: Range<usize>,
}

impl TextPlace {
    pub fn new(document: &Arc<Document>, span: Range<usize>) -> Self {
        Self { document: Arc::clone(document), span }
    }

    /// The whole of a command's argument.
    pub fn argument(flag: &str, text: &str) -> Self {
        Self::new(&Arc::new(Document { name: flag.into(), text: text.into(), folder: PathBuf::new() }), 0..text.len())
    }

    /// Some bytes of [`TextPlace::text`].
    pub fn part(&self, bytes: Range<usize>) -> TextPlace {
        TextPlace::new(&self.document, self.span.start + bytes.start..self.span.start + bytes.end)
    }

    pub fn through(&self, last: &TextPlace) -> TextPlace {
        TextPlace::new(&self.document, self.span.start..last.span.end)
    }

    pub fn text(&self) -> &str {
        self.document.text.get(self.span.clone()).unwrap_or_default()
    }

    /// Narrows the place of the string `value` to `part` of it, unless escapes have moved its characters.
    pub fn within(&self, value: &str, part: Range<usize>) -> TextPlace {
        self.text().find(value).map_or_else(|| self.clone(), |start| self.part(start + part.start..start + part.end))
    }

    pub fn problem(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        let mut problem = Problem::new(message, help);
        let (text, span) = self.excerpt();
        problem.0.excerpt = Some((NamedSource::new(printable(&self.document.name), text), span));
        problem
    }

    /// The place's first line and the one before, cut to fit a terminal, below enough blank lines to keep their numbers.
    fn excerpt(&self) -> (String, Range<usize>) {
        const REACH: usize = 100;
        let text = &self.document.text;
        // An error at the very end is shown on the last line that has any text.
        let start = (0..=self.span.start.min(text.trim_end().len())).rfind(|&at| text.is_char_boundary(at));
        let (before, rest) = text.split_at(start.unwrap_or(0));
        let mut earlier = before.rsplit('\n');
        let lead = earlier.next().unwrap_or_default();
        let mut shown = "\n".repeat(before.matches('\n').count().saturating_sub(1));
        if let Some(previous) = earlier.next() {
            shown += &clipped(previous, REACH);
            shown.push('\n');
        }
        match lead.char_indices().rev().nth(REACH) {
            Some((cut, _)) => shown += &format!("…{}", printable(&lead[cut..])),
            None => shown += &printable(lead),
        }
        let rest = rest.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at_checked(self.span.len()).unwrap_or((rest, ""));
        let from = shown.len();
        shown += &if marked.is_empty() && after.is_empty() { " ".into() } else { clipped(marked, REACH) };
        let to = shown.len();
        (shown + &clipped(after, REACH), from..to)
    }
}

/// Keeps a file's control characters from reaching the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

/// The user's own words, fit to stand in a message.
pub(super) fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    format!("`{}`", clipped(text, MOST_CHARACTERS))
}

/// A failure that the user can mend. As a [`Diagnostic`], it shows the line at fault and a fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Problem(Box<ProblemDetails>);

#[derive(Clone, Debug)]
struct ProblemDetails {
    message: String,
    help: String,
    excerpt: Option<(NamedSource<String>, Range<usize>)>,
}

pub struct LineAtFault<'a> {
    pub file: &'a str,
    pub number: usize,
    /// What stands before the fault, the fault, and what follows it.
    pub parts: [&'a str; 3],
    pub previous: Option<&'a str>,
}

impl Problem {
    /// A problem without a place in a game file. An empty `help` is left out.
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        let safe = |text: String| text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        Self(Box::new(ProblemDetails { message: safe(message.into()), help: safe(help.into()), excerpt: None }))
    }

    /// The same fault at the same place, once its true cause is known.
    pub(super) fn with_help(mut self, help: String) -> Self {
        self.0.help = help;
        self
    }

    /// How to mend it, if that is known.
    pub fn advice(&self) -> Option<&str> {
        Some(self.0.help.as_str()).filter(|help| !help.is_empty())
    }

    /// The line at fault, for a page to show.
    pub fn line_at_fault(&self) -> Option<LineAtFault<'_>> {
        let (source, span) = self.0.excerpt.as_ref()?;
        let (before, text) = (&source.inner()[..span.start], source.inner());
        let mut lines = before.rsplit('\n');
        Some(LineAtFault {
            file: source.name(),
            number: before.split('\n').count(),
            parts: [lines.next()?, &text[span.clone()], &text[span.end..]],
            previous: lines.next(),
        })
    }

    /// The whole diagnostic without colour, the same on every terminal.
    pub fn plain(&self) -> String {
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none()).with_width(100);
        let handler = handler.with_break_words(false).with_wrap_lines(false);
        let mut text = String::new();
        handler.render_report(&mut text, self).map_or_else(|_| self.to_string(), |()| text)
    }
}

impl Diagnostic for Problem {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.advice().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.0.excerpt.as_ref().map(|(source, _)| source as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let (_, span) = self.0.excerpt.as_ref()?;
        Some(Box::new(std::iter::once(LabeledSpan::new_primary_with_span(None, span.clone()))))
    }
}
