//! How the computer chooses its moves. Nothing here knows of CSS.
