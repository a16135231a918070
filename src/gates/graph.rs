//! Variables, and the blocks that assign them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::flat::Flat;
use super::{Expr, Flaw, Proof, Var};

#[derive(Clone, Debug)]
pub(super) struct Declaration {
    pub name: String,
    pub inherits: bool,
    pub initial: i32,
    /// Whether readers carry the initial value as a fallback.
    pub sparse: bool,
    /// Whether something outside the graph reads it; once the graph is finished, whether anything does.
    pub needed: bool,
    /// The greatest value that a rule outside the graph gives it.
    pub given: Option<i32>,
}

/// Holds where the parent element's variable has one of these values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub var: Var,
    pub values: Vec<i32>,
}

/// Where in a page a block applies.
pub trait Placement: Sized {
    /// All must hold. They become one style query.
    fn tests(&self) -> &[Test];
    /// Whether one element can be in both places, whatever the tests say.
    fn can_meet(&self, other: &Self) -> bool;
    /// Every element that stands between two of this kind.
    fn between(&self) -> Self;
}

/// Assignments that apply together.
#[derive(Clone, Debug)]
pub struct Block<P> {
    pub placement: P,
    pub assignments: Vec<(Var, Expr)>,
}

#[derive(Clone, Debug)]
pub struct Graph<P> {
    pub(super) declarations: Vec<Declaration>,
    pub(super) blocks: Vec<Block<P>>,
    /// Pairs of variables that never name the same thing at once.
    pub(super) distinct: Vec<(Var, Var)>,
    /// The second name of each running value.
    relays: BTreeMap<Var, Var>,
    /// How many variables share each stem.
    stems: BTreeMap<String, usize>,
    /// Made at the first evaluation after a change.
    pub(super) flat: OnceLock<Flat>,
}

impl<P> Default for Graph<P> {
    fn default() -> Self {
        let (relays, stems, flat) = Default::default();
        Self { declarations: Vec::new(), blocks: Vec::new(), distinct: Vec::new(), relays, stems, flat }
    }
}

impl<P> Graph<P> {
    fn declare(&mut self, name: impl Display, inherits: bool, initial: i32) -> Var {
        let mut name = name.to_string();
        if let Some(stem) = name.strip_suffix('#') {
            let count = self.stems.entry(stem.into()).or_default();
            name = format!("{stem}-{count}");
            *count += 1;
        }
        self.flat.take();
        self.declarations.push(Declaration { name, inherits, initial, sparse: false, needed: false, given: None });
        Var(self.declarations.len() as u32 - 1)
    }

    /// A variable that keeps its value down the tree. A name that ends in `#` gets the next free number.
    pub fn state(&mut self, name: impl Display, initial: i32) -> Var {
        self.declare(name, true, initial)
    }

    /// As [`Graph::state`], for a variable that only holds copies and is in no style query. It is
    /// left unset until first assigned, which spares both bytes and the browser's table of inherited values.
    pub fn sparse(&mut self, name: impl Display, initial: i32) -> Var {
        let var = self.state(name, initial);
        self.declarations[var.index()].sparse = true;
        var
    }

    /// A variable that starts afresh on each element, and so costs the descendants nothing.
    pub fn local(&mut self, name: impl Display, initial: i32) -> Var {
        self.declare(name, false, initial)
    }

    /// As [`Graph::local`], for one that a rule outside the graph sets, to no more than `most`.
    pub fn input(&mut self, name: impl Display, initial: i32, most: i32) -> Var {
        let var = self.local(name, initial);
        self.declarations[var.index()].given = Some(most);
        var
    }

    /// The value that `var` had before this element assigned it.
    ///
    /// A property cannot read its own inherited value, so the element in between copies it to a second name.
    pub fn previous(&mut self, var: Var) -> Expr {
        if !self.relays.contains_key(&var) {
            let Declaration { name, initial, .. } = &self.declarations[var.index()];
            let relay = self.state(format!("last-{name}"), *initial);
            self.relays.insert(var, relay);
        }
        self.relays[&var].get()
    }

    /// Marks the variables in `value` as read from outside. Gates that lead to no such variable are dropped.
    pub fn expose(&mut self, value: impl Into<Expr>) {
        value.into().each_var(&mut |var| self.declarations[var.index()].needed = true);
    }

    /// Promises that tests of the two for one value never hold together. The evaluator holds the caller to it.
    pub fn distinguish(&mut self, one: Var, other: Var) {
        self.distinct.extend([(one, other), (other, one)]);
    }

    pub fn assign(&mut self, placement: P, assignments: impl IntoIterator<Item = (Var, Expr)>) {
        self.flat.take();
        self.blocks.push(Block { placement, assignments: assignments.into_iter().collect() });
    }

    /// Adds one block, of the gates that `build` makes.
    pub fn block<T>(&mut self, placement: P, build: impl FnOnce(&mut Gates<'_, P>) -> T) -> T {
        let mut gates = Gates { graph: self, assignments: Vec::new(), known: FxHashMap::default() };
        let result = build(&mut gates);
        let assignments = gates.assignments;
        self.assign(placement, assignments);
        result
    }

    /// Those that are read.
    #[cfg(feature = "internals")]
    pub fn vars(&self) -> impl Iterator<Item = Var> {
        (0..).map(Var).zip(&self.declarations).filter(|(_, declared)| declared.needed).map(|(var, _)| var)
    }

    pub fn blocks(&self) -> &[Block<P>] {
        &self.blocks
    }

    pub(super) fn assignments(&self) -> impl Iterator<Item = &(Var, Expr)> {
        self.blocks.iter().flat_map(|block| &block.assignments)
    }

    /// A measure of the work in evaluating every block.
    pub fn size(&self) -> usize {
        self.assignments().map(|(_, expr)| expr.size()).sum()
    }
}

impl<P: Placement + PartialEq> Graph<P> {
    /// Optimises the graph, and proves that a browser computes what [`Graph::evaluate_given`] does.
    pub fn finish_within(&mut self, most_terms: usize) -> Result<Proof, Flaw> {
        self.flat.take();
        self.relay_running_values();
        self.drop_unread();
        if self.size() > most_terms {
            return Err(Flaw::TooLarge { terms: self.size(), most: most_terms });
        }
        self.share_repeats()?;
        self.split_long_calculations();
        self.check_names()?;
        self.check_writes()?;
        let ranges = self.ranges()?;
        self.repeat_negative_remainders(&ranges);
        Ok(self.proof(ranges))
    }

    fn relay_running_values(&mut self) {
        let mut writers: FxHashMap<Var, &P> = FxHashMap::default();
        for block in &self.blocks {
            writers.extend(block.assignments.iter().map(|&(var, _)| (var, &block.placement)));
        }
        let mut copies: Vec<Block<P>> = Vec::new();
        for (var, relay) in std::mem::take(&mut self.relays) {
            // A value that nothing assigns keeps its initial value under both names.
            let Some(placement) = writers.get(&var).map(|writer| writer.between()) else { continue };
            match copies.iter_mut().find(|block| block.placement == placement) {
                Some(block) => block.assignments.push((relay, var.get())),
                None => copies.push(Block { placement, assignments: vec![(relay, var.get())] }),
            }
        }
        self.blocks.extend(copies);
    }
}

/// A block under construction.
pub struct Gates<'g, P> {
    pub graph: &'g mut Graph<P>,
    assignments: Vec<(Var, Expr)>,
    known: FxHashMap<Expr, Var>,
}

impl<P> Gates<'_, P> {
    pub fn set(&mut self, var: Var, value: impl Into<Expr>) {
        self.assignments.push((var, value.into()));
    }

    /// Gives `value` a name on this element, so that it is computed once however often it is read or asked for.
    pub fn bind(&mut self, name: impl Display, value: Expr) -> Expr {
        if matches!(value, Expr::Const(_) | Expr::Var(_)) {
            return value;
        }
        if let Some(var) = self.known.get(&value) {
            return var.get();
        }
        let var = self.graph.local(name, 0);
        self.known.insert(value.clone(), var);
        self.set(var, value);
        var.get()
    }

    /// Gives `value` a name of its own, which is 0 wherever this block does not apply.
    pub fn copy(&mut self, name: impl Display, value: Expr) -> Expr {
        if value.is_false() {
            return value;
        }
        let var = self.graph.local(name, 0);
        self.set(var, value);
        var.get()
    }

    /// Gives `value` a name that descendants inherit.
    pub fn publish(&mut self, name: impl Display, value: Expr) -> Expr {
        if matches!(value, Expr::Const(_)) {
            return value;
        }
        let var = self.graph.state(name, 0);
        self.set(var, value);
        var.get()
    }
}
