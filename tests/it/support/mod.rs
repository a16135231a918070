//! What several topics share.

pub mod built;
pub mod random;
pub mod reference;
pub mod sandbox;
pub mod sheet;
