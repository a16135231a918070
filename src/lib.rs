//! A static-site generator for board games that run on HTML and CSS alone.

pub mod game;
pub mod opponent;
pub mod site;
pub mod spec;
