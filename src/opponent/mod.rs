//! How the computer chooses its moves. Nothing here knows of CSS.

pub mod ahead;
pub mod answers;
pub mod attempts;
pub mod casual;
pub mod features;
pub mod placement;
pub mod policy;
pub mod promises;
pub mod rule_list;
pub mod scoring;
pub mod shelf;
pub mod signature;
pub mod tier;
pub mod weights;
