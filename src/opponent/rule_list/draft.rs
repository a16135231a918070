//! A list under construction, with the positions that it answers.

use super::pattern::BitRule;
use super::search::ListNode;

/// A position and what the list does in it.
#[derive(Clone, Copy)]
pub struct Case<const W: usize> {
    pub node: ListNode<W>,
    /// The place of the first rule that fires, or [`NONE`].
    pub rule: u16,
    /// That rule's reply, or [`NONE`].
    pub reply: u16,
}

const NONE: u16 = u16::MAX;

impl<const W: usize> Case<W> {
    /// Tries the rules from place `from` on.
    #[inline]
    pub fn decide(node: ListNode<W>, rules: &[BitRule<W>], from: usize) -> Self {
        match rules[from..].iter().position(|rule| rule.fires(node.state, node.playable)) {
            Some(skipped) => Self { node, rule: (from + skipped) as u16, reply: rules[from + skipped].reply },
            None => Self { node, rule: NONE, reply: NONE },
        }
    }

    #[inline]
    pub fn is_right(&self) -> bool {
        self.reply != NONE && self.node.good.has(self.reply.into())
    }

    #[inline]
    pub fn fires(&self, rule: &BitRule<W>) -> bool {
        rule.fires(self.node.state, self.node.playable)
    }
}

/// Every case is right, and the cases include every position that the rules reach.
#[derive(Clone)]
pub struct Draft<const W: usize> {
    pub rules: Vec<BitRule<W>>,
    pub cases: Vec<Case<W>>,
}

impl<const W: usize> Draft<W> {
    /// Smaller is better.
    pub fn size(&self) -> (usize, usize) {
        (self.rules.len(), self.rules.iter().map(BitRule::tests).sum())
    }
}

/// A set of nodes.
#[derive(Default)]
pub struct NodeSet(Vec<bool>);

impl NodeSet {
    /// Whether `id` was absent.
    #[inline]
    pub fn insert(&mut self, id: u32) -> bool {
        if self.0.len() <= id as usize {
            self.0.resize((id as usize + 1).next_power_of_two(), false);
        }
        !std::mem::replace(&mut self.0[id as usize], true)
    }

    pub fn remove(&mut self, id: u32) {
        self.0[id as usize] = false;
    }
}
