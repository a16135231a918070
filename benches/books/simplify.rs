//! Blanks the digits that a plan does not need. The search leaves them random, and random digits do not compress.

use std::collections::BTreeSet;

use cssttt::internals::opponent::promises::plan::{DIGITS, Diagram, Plan, PlanLink, PlanNode};
use cssttt::internals::search::bitboard::{Marks, each};

use crate::diagram::{Reading, Siege};

/// Tried on each cell in this order: the least urgent digit, and the most urgent, which cancels out once it is common.
const BLANKS: [usize; 2] = [DIGITS - 1, 0];
/// One blank can make room for another.
const PASSES: usize = 2;

pub fn simplify(plan: &mut Plan, seed: u64) {
    let (bitboard, starts) = (plan.bitboard, starts(plan));
    let mut siege = Siege::new(bitboard, seed);
    for (node, starts) in plan.nodes.iter_mut().zip(starts) {
        let PlanNode::Diagram(diagram) = node else { continue };
        let mut wins_all = |diagram: Diagram| {
            starts.iter().all(|&start| {
                siege.begin(start);
                siege.is_won_by(&Reading::new(&bitboard, diagram, false))
            })
        };
        let unread = starts.iter().fold(bitboard.all, |cells, start| cells & start.filled());
        *diagram = diagram.with(unread, BLANKS[0]);
        for cell in (0..PASSES).flat_map(|_| each(bitboard.all)) {
            let plainer = BLANKS.into_iter().take_while(|&blank| blank != diagram.digit(cell));
            *diagram = plainer.map(|blank| diagram.with(cell, blank)).find(|&it| wins_all(it)).unwrap_or(*diagram);
        }
    }
}

/// By node, the positions in which the plan comes to it, as that node reads them.
fn starts(plan: &Plan) -> Vec<BTreeSet<Marks>> {
    let (bitboard, mut starts) = (&plan.bitboard, vec![BTreeSet::new(); plan.nodes.len()]);
    let mut pending = vec![(PlanLink::default(), Marks::default())];
    while let Some((link, marks)) = pending.pop() {
        let seen = if link.mirrored { bitboard.mirrored_marks(marks) } else { marks };
        if starts[link.node].insert(seen) && matches!(plan.nodes[link.node], PlanNode::Turn { .. }) {
            let replied = marks.after(plan.reply(link, marks));
            pending.extend(each(bitboard.sensible(replied)).map(|it| (plan.after(link, it), replied.after(it))));
        }
    }
    starts
}
