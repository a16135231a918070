//! Files on disk, and the preview server.
