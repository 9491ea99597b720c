//! Names for saved shaders, made from names that nobody vouches for.

use super::Entry;

const LONGEST: usize = 100;

/// Only letters, digits and `._-`, with no folder in it, and not hidden or a Windows device.
pub fn file_stem(file: &str, entry: &Entry) -> String {
    let is_line = |name: &&String| name.starts_with("line ");
    let named = entry.path.iter().rfind(|name| !is_line(name)).map_or(file, String::as_str);
    let last = named.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = last.rsplit_once('.').map_or(last, |(stem, _)| stem);
    let safe = |c: char| if c.is_ascii_alphanumeric() || matches!(c, '.' | '-') { c } else { '_' };
    let stem: String = stem.chars().take(LONGEST).map(safe).collect();
    let stem = stem.trim_matches(['.', '-']);

    let first = stem.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let device = first.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_reserved = ["", "CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device);
    let prefix = match (stem, is_reserved) {
        ("", _) => "shader",
        (_, true) => "shader-",
        (_, false) => "",
    };
    let offset = entry.offset.map(|offset| format!("-{offset:#x}")).unwrap_or_default();
    format!("{prefix}{stem}{offset}")
}
