//! A stylesheet as Servo's parser reads it. Whatever a browser would skip as malformed is a failure here.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, Token,
};

#[derive(Clone, Debug)]
pub struct Rule {
    /// The at-rules around it, such as `@media (hover: hover)`, outermost first.
    pub within: Vec<String>,
    /// Its selectors, or `@property --name`.
    pub head: String,
    pub declarations: Vec<Declaration>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    pub important: bool,
}

impl Rule {
    pub fn value(&self, name: &str) -> Option<&str> {
        self.declarations.iter().rfind(|declaration| declaration.name == name).map(|found| found.value.as_str())
    }

    pub fn keyframes(&self) -> Option<&str> {
        self.within.last()?.strip_prefix("@keyframes ")
    }
}

pub fn parse(css: &str) -> Vec<Rule> {
    let mut reader = Reader::default();
    assert_eq!(reader.body(&mut Parser::new(css)), [], "declarations outside any rule");
    reader.rules
}

/// Every token but white space and comments, those inside blocks and functions too, each with its spelling.
pub fn tokens(css: &str) -> Vec<(Token<'_>, &str)> {
    fn add<'i>(input: &mut Parser<'i>, list: &mut Vec<(Token<'i>, &'i str)>) {
        loop {
            input.skip_whitespace();
            let start = input.position();
            let Ok(token) = input.next().cloned() else { return };
            assert!(!token.is_parse_error(), "{token:?} in {}", input.current_line());
            list.push((token.clone(), input.slice_from(start)));
            if opens_block(&token) {
                nested(input, |inner| add(inner, list));
            }
        }
    }
    let mut list = Vec::new();
    add(&mut Parser::new(css), &mut list);
    list
}

pub fn opens_block(token: &Token<'_>) -> bool {
    matches!(token, Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock)
}

/// Reads the whole of the block that has just opened.
pub fn nested<'i, T>(input: &mut Parser<'i>, read: impl FnOnce(&mut Parser<'i>) -> T) -> T {
    let result = input.parse_nested_block(|inner| Ok::<_, ParseError<()>>(read(inner)));
    result.unwrap_or_else(|error| panic!("{error:?} in {}", input.current_line()))
}

#[derive(Default)]
struct Reader {
    within: Vec<String>,
    rules: Vec<Rule>,
}

type Parsed<T> = Result<T, ParseError<()>>;

impl Reader {
    fn body(&mut self, input: &mut Parser<'_>) -> Vec<Declaration> {
        let items = RuleBodyParser::new(input, self);
        items.filter_map(|item| item.unwrap_or_else(|(error, text, _)| panic!("{error:?} in `{text}`"))).collect()
    }

    fn block(&mut self, head: String, input: &mut Parser<'_>) -> Parsed<Option<Declaration>> {
        self.within.push(head);
        let declarations = self.body(input);
        let head = self.within.pop().unwrap();
        if !declarations.is_empty() {
            self.rules.push(Rule { within: self.within.clone(), head, declarations });
        }
        Ok(None)
    }
}

fn rest<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}

impl<'i> DeclarationParser<'i> for Reader {
    type Declaration = Option<Declaration>;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Parsed<Self::Declaration> {
        let text = rest(input);
        let value = text.strip_suffix("!important").unwrap_or(text);
        Ok(Some(Declaration { name: name.to_string(), value: value.trim().into(), important: value != text }))
    }
}

impl<'i> QualifiedRuleParser<'i> for Reader {
    type Prelude = String;
    type QualifiedRule = Option<Declaration>;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<String> {
        Ok(rest(input).into())
    }

    fn parse_block(&mut self, head: String, _: &ParserState, input: &mut Parser<'i>) -> Parsed<Option<Declaration>> {
        self.block(head, input)
    }
}

impl<'i> AtRuleParser<'i> for Reader {
    type Prelude = String;
    type AtRule = Option<Declaration>;
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Parsed<String> {
        Ok(format!("@{name} {}", rest(input)))
    }

    fn parse_block(&mut self, head: String, _: &ParserState, input: &mut Parser<'i>) -> Parsed<Option<Declaration>> {
        self.block(head, input)
    }
}

impl RuleBodyItemParser<'_, Option<Declaration>, ()> for Reader {
    fn parse_declarations(&self) -> bool {
        self.within.last().is_some_and(|head| !head.starts_with('@') || head.starts_with("@property"))
    }

    fn parse_qualified(&self) -> bool {
        !self.parse_declarations()
    }
}
