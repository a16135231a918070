//! Variables, and the blocks that assign them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Expr, Var};

#[derive(Clone, Debug)]
pub(super) struct Declaration {
    pub name: String,
    pub inherits: bool,
    pub initial: i32,
    /// Whether readers carry the initial value as a fallback.
    pub sparse: bool,
}

/// Assignments that apply together. `W`, the wiring, says to which elements and when.
#[derive(Clone, Debug)]
pub struct Block<W> {
    pub wiring: W,
    pub assignments: Vec<(Var, Expr)>,
}

#[derive(Clone, Debug)]
pub struct Circuit<W> {
    pub(super) declarations: Vec<Declaration>,
    pub(super) blocks: Vec<Block<W>>,
    /// How many variables share each stem.
    stems: BTreeMap<String, usize>,
}

impl<W> Default for Circuit<W> {
    fn default() -> Self {
        Self { declarations: Vec::new(), blocks: Vec::new(), stems: BTreeMap::new() }
    }
}

impl<W> Circuit<W> {
    fn declare(&mut self, name: &str, inherits: bool, initial: i32) -> Var {
        let name = match name.strip_suffix('#') {
            Some(stem) => {
                let count = self.stems.entry(stem.into()).or_default();
                *count += 1;
                format!("{stem}{}", *count - 1)
            }
            None => name.into(),
        };
        self.declarations.push(Declaration { name, inherits, initial, sparse: false });
        Var(self.declarations.len() as u32 - 1)
    }

    /// A variable that keeps its value down the tree. A name that ends in `#` gets the next free number.
    pub fn state(&mut self, name: &str, initial: i32) -> Var {
        self.declare(name, true, initial)
    }

    /// As [`Circuit::state`], for a variable that only holds copies and is in no style query. It is
    /// left unset until first assigned, which spares both bytes and the browser's table of inherited values.
    pub fn sparse(&mut self, name: &str, initial: i32) -> Var {
        let var = self.state(name, initial);
        self.declarations[var.index()].sparse = true;
        var
    }

    /// A variable that starts afresh on each element, and so costs the descendants nothing.
    pub fn local(&mut self, name: &str, initial: i32) -> Var {
        self.declare(name, false, initial)
    }

    pub fn assign(&mut self, wiring: W, assignments: impl IntoIterator<Item = (Var, Expr)>) {
        let assignments: Vec<(Var, Expr)> = assignments.into_iter().collect();
        if !assignments.is_empty() {
            self.blocks.push(Block { wiring, assignments });
        }
    }

    /// Adds one block, of the gates that `build` makes.
    pub fn block<T>(&mut self, wiring: W, build: impl FnOnce(&mut Gates<'_, W>) -> T) -> T {
        let mut gates = Gates { circuit: self, assignments: Vec::new(), known: FxHashMap::default() };
        let result = build(&mut gates);
        let assignments = gates.assignments;
        self.assign(wiring, assignments);
        result
    }

    pub fn blocks(&self) -> &[Block<W>] {
        &self.blocks
    }
}

/// A block under construction.
pub struct Gates<'c, W> {
    circuit: &'c mut Circuit<W>,
    assignments: Vec<(Var, Expr)>,
    known: FxHashMap<Expr, Var>,
}

impl<W> Gates<'_, W> {
    pub fn set(&mut self, var: Var, value: impl Into<Expr>) {
        self.assignments.push((var, value.into()));
    }

    /// Has `value` computed once, however often it is read or asked for.
    pub fn keep(&mut self, name: &str, value: Expr) -> Expr {
        if matches!(value, Expr::Const(_) | Expr::Var(_)) {
            return value;
        }
        if let Some(var) = self.known.get(&value) {
            return var.get();
        }
        let var = self.circuit.local(name, 0);
        self.known.insert(value.clone(), var);
        self.set(var, value);
        var.get()
    }
}
