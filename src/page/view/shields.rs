//! Where a page ignores the second half of a double click.

use super::View;
use crate::encode::circuit::classes::DIALOG;

impl View<'_> {
    /// The pseudo-elements that ignore a second click. Each comes and goes with its element.
    pub(super) fn shields(&self) -> Vec<String> {
        let is_selectors = !self.is_circuit();
        let shields = [
            (true, ":where(#rules:popover-open)::after".into()),
            (self.has_dialog, format!(".{DIALOG}::after")),
            (is_selectors && self.has_dialog, "[role=status]::before".into()),
            (is_selectors && self.has_computer(), format!("{}.table [data-status=turn-x]::before", self.solo())),
            (is_selectors, ".verdict::before".into()),
        ];
        shields.into_iter().filter(|(applies, _)| *applies).map(|(_, shield)| shield).collect()
    }
}
