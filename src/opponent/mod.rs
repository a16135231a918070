//! How the computer chooses its moves. Nothing here knows of CSS.

pub mod rule_list;
pub mod solver;
