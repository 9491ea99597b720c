//! Wording helpers, and the one place where a shader's text is made safe to show.

use std::borrow::Cow;

/// `text` on one line, with everything that could steer a terminal or reorder a line spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, |_, _| false)
}

/// Like [`printable`], but tabs and line ends stay.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c, rest| matches!(c, '\t' | '\n') || rest.starts_with("\r\n"))
}

/// Whether `c` could steer a terminal or reorder a line.
pub fn steers_display(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, keep: impl Fn(char, &str) -> bool) -> Cow<'_, str> {
    // No early exit, so that it vectorizes: listings pass hundreds of megabytes through here.
    let plain_ascii = text.bytes().fold(true, |plain, byte| {
        plain & ((b' '..=b'~').contains(&byte) | (byte == b'\n' && keep('\n', "")))
    });
    if plain_ascii {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if steers_display(c) && !keep(c, &text[at..]) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

/// The end of a path of nested names, which could else grow with the square of their depth.
pub fn path_end(path: &str) -> Cow<'_, str> {
    const LONGEST: usize = 256;
    match path.ceil_char_boundary(path.len().saturating_sub(LONGEST)) {
        0 => Cow::Borrowed(path),
        start => Cow::Owned(format!("…{}", &path[start..])),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 part`, `7 parts`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// Exact below a mebibyte, rounded above.
pub fn byte_size(bytes: u32) -> String {
    const MEBIBYTE: u64 = 1 << 20;
    match u64::from(bytes) {
        bytes @ ..MEBIBYTE => format!("{} B", grouped(bytes)),
        bytes => {
            let tenths = (bytes * 10 + MEBIBYTE / 2) / MEBIBYTE;
            format!("{}.{} MiB", tenths / 10, tenths % 10)
        }
    }
}

/// Two lowercase digits a byte, as digests are written.
pub fn hex_string(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
