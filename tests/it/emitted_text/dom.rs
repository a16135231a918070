//! The page as html5ever parses it, with the state of its inputs, for Servo's selector engine.

use std::cell::RefCell;
use std::fmt;

use cssparser::{CowRcStr, ParseError, ToCss};
use itertools::Itertools;
use scraper::selector::{CssLocalName, CssString, Simple};
use scraper::{ElementRef, Html};
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::matching::{self, MatchingContext};
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorImpl, SelectorList};

/// One bit for each input, in the order of the page.
pub type Checked = u128;
pub type Selector = parser::Selector<Engine>;
type Namespace = <Simple as SelectorImpl>::NamespaceUrl;

/// Elements are known by their place in `nodes`.
pub struct Dom {
    pub nodes: Vec<Node>,
}

#[derive(Debug)]
pub struct Node {
    pub parent: Option<usize>,
    previous: Option<usize>,
    next: Option<usize>,
    name: CssLocalName,
    id: Option<CssLocalName>,
    classes: Vec<CssLocalName>,
    attributes: Vec<(CssLocalName, String)>,
    /// The bit of an input, and those of a radio's whole group.
    pub bit: Checked,
    pub group: Checked,
}

impl Node {
    pub fn is(&self, name: &str) -> bool {
        &*self.name.0 == name
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| &*key.0 == name).map(|(_, value)| value.as_str())
    }
}

impl Dom {
    pub fn parse(html: &str) -> Self {
        let document = Html::parse_document(html);
        let elements = document.root_element().descendent_elements().collect_vec();
        let place = |wanted: Option<ElementRef<'_>>| elements.iter().position(|element| Some(*element) == wanted);
        let inputs = elements.iter().filter(|element| element.value().name() == "input").collect_vec();
        assert!(inputs.len() <= Checked::BITS as usize);
        let bits = |wanted: &dyn Fn(&ElementRef<'_>) -> bool| {
            inputs.iter().positions(|input| wanted(input)).map(|bit| 1 << bit).sum()
        };
        let group = |input: &ElementRef<'_>| {
            let name = input.attr("name").filter(|_| input.attr("type") == Some("radio"))?;
            Some((name.to_owned(), input.attr("form").map(String::from)))
        };
        let node = |element: &ElementRef<'_>| Node {
            parent: place(element.parent().and_then(ElementRef::wrap)),
            previous: place(element.prev_siblings().find_map(ElementRef::wrap)),
            next: place(element.next_siblings().find_map(ElementRef::wrap)),
            name: element.value().name().into(),
            id: element.value().id().map(Into::into),
            classes: element.value().classes().map(Into::into).collect(),
            attributes: element.value().attrs().map(|(key, value)| (key.into(), value.into())).collect(),
            bit: bits(&|input| input == element),
            group: group(element).map_or(0, |own| bits(&|input| group(input).as_ref() == Some(&own))),
        };
        Self { nodes: elements.iter().map(node).collect() }
    }

    /// The element and then its ancestors.
    pub fn lineage(&self, element: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(element), |&element| self.nodes[element].parent)
    }

    /// Whether the selector matches, and the inputs that the engine looked at to find out, in order.
    pub fn matches(&self, selector: &Selector, element: usize, checked: Checked) -> (bool, Vec<Checked>) {
        let (visit, mut caches) = (Visit { dom: self, checked, asked: RefCell::default() }, Default::default());
        let mut context = MatchingContext::new(
            matching::MatchingMode::Normal,
            None,
            &mut caches,
            matching::QuirksMode::NoQuirks,
            matching::NeedsSelectorFlags::No,
            matching::MatchingForInvalidation::No,
        );
        let matches = matching::matches_selector(selector, 0, None, &Element(&visit, element), &mut context);
        (matches, visit.asked.into_inner())
    }
}

/// Fails on anything unknown, also inside `:is()` and `:where()`, where a browser would forgive it.
pub fn parse_selectors(text: &str) -> Vec<Selector> {
    let list = SelectorList::parse(&Engine, &mut cssparser::Parser::new(text), ParseRelative::No);
    list.unwrap_or_else(|error| panic!("`{text}` is not understood: {error:?}")).slice().to_vec()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Engine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pseudo {
    Checked,
    Indeterminate,
    /// Never matches: the page is read at rest, and for its elements alone.
    Absent,
}

impl ToCss for Pseudo {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{self:?}")
    }
}

impl parser::PseudoElement for Pseudo {}

impl parser::NonTSPseudoClass for Pseudo {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

impl SelectorImpl for Engine {
    type ExtraMatchingData<'a> = ();
    type AttrValue = CssString;
    type Identifier = CssLocalName;
    type LocalName = CssLocalName;
    type BorrowedLocalName = CssLocalName;
    type NamespacePrefix = CssLocalName;
    type NamespaceUrl = Namespace;
    type BorrowedNamespaceUrl = Namespace;
    type NonTSPseudoClass = Pseudo;
    type PseudoElement = Pseudo;
}

impl<'i> parser::Parser<'i> for Engine {
    type Impl = Engine;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn allow_forgiving_selectors(&self) -> bool {
        false
    }

    fn parse_non_ts_pseudo_class(&self, name: CowRcStr<'i>) -> Result<Pseudo, ParseError<Self::Error>> {
        match &*name {
            "checked" => Ok(Pseudo::Checked),
            "indeterminate" => Ok(Pseudo::Indeterminate),
            "hover" | "active" | "focus" | "focus-visible" | "focus-within" | "popover-open" => Ok(Pseudo::Absent),
            _ => Err(ParseError::unexpected_token()),
        }
    }

    fn parse_pseudo_element(&self, name: CowRcStr<'i>) -> Result<Pseudo, ParseError<Self::Error>> {
        let is_known = matches!(&*name, "before" | "after" | "backdrop" | "first-letter" | "first-line");
        is_known.then_some(Pseudo::Absent).ok_or_else(ParseError::unexpected_token)
    }
}

struct Visit<'a> {
    dom: &'a Dom,
    checked: Checked,
    asked: RefCell<Vec<Checked>>,
}

impl Visit<'_> {
    fn any_checked(&self, inputs: Checked) -> bool {
        let mut asked = self.asked.borrow_mut();
        if inputs != 0 && !asked.contains(&inputs) {
            asked.push(inputs);
        }
        self.checked & inputs != 0
    }
}

#[derive(Clone, Copy)]
struct Element<'a>(&'a Visit<'a>, usize);

impl Element<'_> {
    fn node(&self) -> &Node {
        &self.0.dom.nodes[self.1]
    }

    fn at(&self, place: Option<usize>) -> Option<Self> {
        place.map(|place| Self(self.0, place))
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.node().fmt(f)
    }
}

#[rustfmt::skip]
impl selectors::Element for Element<'_> {
    type Impl = Engine;

    fn match_non_ts_pseudo_class(&self, class: &Pseudo, _: &mut MatchingContext<'_, Engine>) -> bool {
        match class {
            Pseudo::Checked => self.0.any_checked(self.node().bit),
            Pseudo::Indeterminate => self.node().group != 0 && !self.0.any_checked(self.node().group),
            Pseudo::Absent => false,
        }
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Namespace>,
        name: &CssLocalName,
        test: &AttrSelectorOperation<&CssString>,
    ) -> bool {
        self.node().attributes.iter().any(|(key, value)| key == name && test.eval_str(value))
    }

    fn first_element_child(&self) -> Option<Self> {
        self.at(self.0.dom.nodes.get(self.1 + 1).filter(|next| next.parent == Some(self.1)).map(|_| self.1 + 1))
    }

    fn opaque(&self) -> OpaqueElement { OpaqueElement::new(self.node()) }
    fn parent_element(&self) -> Option<Self> { self.at(self.node().parent) }
    fn prev_sibling_element(&self) -> Option<Self> { self.at(self.node().previous) }
    fn next_sibling_element(&self) -> Option<Self> { self.at(self.node().next) }
    fn has_local_name(&self, name: &CssLocalName) -> bool { self.node().name == *name }
    fn has_id(&self, id: &CssLocalName, _: CaseSensitivity) -> bool { self.node().id.as_ref() == Some(id) }
    fn has_class(&self, class: &CssLocalName, _: CaseSensitivity) -> bool { self.node().classes.contains(class) }
    fn is_same_type(&self, other: &Self) -> bool { self.node().name == other.node().name }
    fn is_root(&self) -> bool { self.node().parent.is_none() }
    fn is_empty(&self) -> bool { panic!(":empty is not understood") }
    fn is_html_element_in_html_document(&self) -> bool { true }
    fn has_namespace(&self, _: &Namespace) -> bool { true }
    fn match_pseudo_element(&self, _: &Pseudo, _: &mut MatchingContext<'_, Engine>) -> bool { false }
    fn is_pseudo_element(&self) -> bool { false }
    fn is_link(&self) -> bool { false }
    fn is_html_slot_element(&self) -> bool { false }
    fn is_part(&self, _: &CssLocalName) -> bool { false }
    fn has_custom_state(&self, _: &CssLocalName) -> bool { false }
    fn parent_node_is_shadow_root(&self) -> bool { false }
    fn containing_shadow_host(&self) -> Option<Self> { None }
    fn imported_part(&self, _: &CssLocalName) -> Option<CssLocalName> { None }
    fn add_element_unique_hashes(&self, _: &mut selectors::bloom::BloomFilter) -> bool { false }
    fn apply_selector_flags(&self, _: matching::ElementSelectorFlags) {}
}
