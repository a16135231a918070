//! The integration tests: one binary, with one module a topic.

mod game_files;
