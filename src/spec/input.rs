//! Reading files as editors save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(super) const MEGABYTE: usize = 1 << 20;

/// Why a file could not be used: the end of a sentence that starts with its name, and a fix.
pub(super) struct Unusable {
    pub reason: String,
    pub help: String,
}

impl Unusable {
    fn new(reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self { reason: reason.into(), help: help.into() }
    }
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new("does not exist", "check the spelling of the path"),
            _ => Self::new(format!("cannot be read: {error}"), "check that it is a file that you may read"),
        }
    }
}

/// Stops one byte past the limit, so that an endless file costs no more than a long one.
pub(super) fn read(path: &Path, megabytes: usize) -> Result<Vec<u8>, Unusable> {
    let mut bytes = Vec::new();
    File::open(path)?.take((megabytes * MEGABYTE) as u64 + 1).read_to_end(&mut bytes)?;
    check_size(&bytes, megabytes)?;
    Ok(bytes)
}

pub(super) fn check_size(bytes: &[u8], megabytes: usize) -> Result<(), Unusable> {
    if bytes.len() > megabytes * MEGABYTE {
        let help = format!("check that it is the right file, and keep it to {} bytes", megabytes * MEGABYTE);
        return Err(Unusable::new(format!("is larger than the limit of {megabytes} MB"), help));
    }
    Ok(())
}

/// Text from UTF-8 or UTF-16, without byte-order marks, and with every line ended by `\n`.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Unusable> {
    const RESAVE: &str = "save it again with the encoding UTF-8";
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
        text.ok().filter(|_| odd.is_empty()).ok_or_else(|| Unusable::new("is damaged UTF-16", RESAVE))
    };
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(Unusable::new("is UTF-32", RESAVE)),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf16(u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let (valid, rest) = bytes.split_at(error.valid_up_to());
            let line = valid.split(|&byte| byte == b'\n').count();
            Unusable::new(format!("is not UTF-8 text: line {line} has the byte 0x{:02X}", rest[0]), RESAVE)
        })?,
    };
    // A DOS editor may end the file with Ctrl-Z, and a careless conversion doubles the carriage returns.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}
