//! How the computer chooses its moves. Nothing here knows of CSS.

pub mod casual;
pub mod features;
pub mod policy;
pub mod rule_list;
pub mod scoring;
pub mod solver;
