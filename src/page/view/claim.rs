//! What the page tells its visitor is proven of `hard`.

use itertools::Itertools;

use super::View;
use crate::opponent::policy::Guarantee;
use crate::opponent::promises::Promise;
use crate::spec::Opponent;

impl View<'_> {
    pub(super) fn claim(&self) -> Option<String> {
        let sentence = |guarantee: Guarantee| match guarantee {
            Guarantee::Perfect => Some(self.text("proven-perfect")),
            Guarantee::MissesNoWin => Some(self.text("proven-misses-no-win")),
            Guarantee::First(Promise::Wins) => Some(self.text("proven-wins")),
            // A promise for one start alone stands alone only on a page that has no other.
            Guarantee::Either(Promise::NeverLoses)
            | Guarantee::First(Promise::NeverLoses)
            | Guarantee::Second(Promise::NeverLoses) => Some(self.text("proven-never-loses")),
            Guarantee::Second(Promise::Holds(moves)) => {
                Some(self.spec.text.get("proven-holds").replace("{moves}", &(moves + 1).to_string()))
            }
            _ => None,
        };
        let line = self.logic.policy.guarantees().into_iter().filter_map(sentence).join(" ");
        (self.logic.play.offers(Opponent::Hard) && !line.is_empty()).then_some(line)
    }
}
