//! From a game file to the text of its page, in memory.

use cssttt::internals::encode::circuit::Machine;
use cssttt::internals::encode::{Effort, Encoding, Logic};
use cssttt::internals::page::{self, Form, Format};
use cssttt::internals::search::Budget;
use cssttt::internals::spec::{Source, Spec};
use scraper::{ElementRef, Html, Selector};

pub const READABLE: Format = Format { form: Form::Linked, minify: false };
pub const MINIFIED: Format = Format { form: Form::Linked, minify: true };

/// Every form, readable and minified.
pub fn formats() -> impl Iterator<Item = Format> {
    let forms = [Form::Linked, Form::Inline, Form::Embed("post".into())].into_iter();
    forms.flat_map(|form| [false, true].map(|minify| Format { form: form.clone(), minify }))
}

pub struct Built {
    pub file: String,
    pub spec: Spec,
    pub logic: Logic,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Text {
    pub html: String,
    /// From `style.css`, or else from the `<style>` element.
    pub css: String,
}

impl Built {
    pub fn new(file: &str) -> Self {
        Self::with(file, Effort::default())
    }

    /// With no budget for the solver, so that `hard` plays by its score.
    pub fn unsolved(file: &str) -> Self {
        Self::with(file, Effort { budget: Budget { positions: 0 }, ..Effort::default() })
    }

    pub fn exhaustive(file: &str) -> Self {
        Self::with(file, Effort { exhaustive: true, ..Effort::default() })
    }

    fn with(file: &str, effort: Effort<'_>) -> Self {
        let spec = Spec::load(&Source::Text { name: "game.toml".into(), text: file.into() }, &[]);
        let built = spec.and_then(|spec| Ok(Self { file: file.into(), logic: Logic::new(&spec, effort)?, spec }));
        built.unwrap_or_else(|problem| panic!("{file}\nwas refused:\n{}", problem.plain()))
    }

    pub fn explained(self) -> Self {
        Self { logic: self.logic.explained(&self.spec, Budget::default()).unwrap(), ..self }
    }

    pub fn text(&self, format: &Format) -> Text {
        let page = page::render(&self.spec, &self.logic, format).unwrap();
        let file = |place: usize| String::from_utf8(page.files[place].bytes.clone()).unwrap();
        let html = file(0);
        let css = if format.form == Form::Linked { file(1) } else { inline_sheet(&html) };
        Text { html, css }
    }

    pub fn machine(&self) -> &Machine {
        let Encoding::Circuit(machine) = &self.logic.encoding else { panic!("{} is no circuit", self.file) };
        machine
    }
}

pub fn inline_sheet(html: &str) -> String {
    let document = Html::parse_document(html);
    let [style] = select(&document, "style")[..] else { panic!("the page must have one <style>") };
    style.text().collect()
}

pub fn select<'a>(document: &'a Html, selector: &str) -> Vec<ElementRef<'a>> {
    document.select(&Selector::parse(selector).unwrap()).collect()
}
