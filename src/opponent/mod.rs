//! How the computer chooses its moves. Nothing here knows of CSS.

pub mod answers;
pub mod attempts;
pub mod bitboard;
pub mod book;
pub mod casual;
pub mod expert;
pub mod features;
pub mod fit;
pub mod plan;
pub mod policy;
pub mod practice;
pub mod promise;
pub mod rule_list;
pub mod scoring;
pub mod shelf;
pub mod signature;
pub mod solver;
pub mod tuning;
pub mod weights;
