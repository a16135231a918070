//! The integration tests: one binary, with one module a topic.

mod conformance;
mod diagnostics;
mod emitted_text;
mod game_files;
mod plain_negamax;
mod solver;
mod support;
mod surakarta;
mod tactics;
