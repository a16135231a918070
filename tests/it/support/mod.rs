//! What several topics share.

pub mod built;
pub mod calc;
pub mod mixes;
pub mod random;
pub mod recorded;
pub mod reference;
pub mod sandbox;
pub mod sheet;
pub mod varied;
