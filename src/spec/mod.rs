//! Game files, from text to checked values.
