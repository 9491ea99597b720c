//! Byte and word arrays in source text. Any run of numbers is one: braces are not relied on,
//! since generated headers have unbalanced ones in their listings, and some tools write none.

/// No shader is shorter.
const FEWEST_NUMBERS: usize = 3;

pub struct Array {
    /// Its variable's, or else its line.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn find(text: &str) -> impl Iterator<Item = Array> {
    let mut words = Words { text, at: 0 };
    // The last word before a `[` or an `=` since the last array, and the line reached.
    let (mut name, mut previous, mut counted) = (None, "", (0, 1));
    std::iter::from_fn(move || {
        let (mut run, mut start) = (Run::default(), 0);
        loop {
            let before = words.at;
            let word = words.next();
            match word.map(|word| (word, number(word))) {
                Some((",", _)) => {}
                Some((word, Some(number))) => {
                    if run.count == 0 {
                        start = words.at - word.len();
                    }
                    run.push(number);
                }
                _ if run.count >= FEWEST_NUMBERS => {
                    words.at = before;
                    let lines =
                        memchr::memchr_iter(b'\n', &text.as_bytes()[counted.0..start]).count();
                    counted = (start, counted.1 + lines);
                    let name =
                        name.take().map_or_else(|| format!("line {}", counted.1), str::to_owned);
                    return Some(Array { name, bytes: run.bytes });
                }
                Some((word, None)) => {
                    match word {
                        "[" | "=" if previous.starts_with(is_name_start) => name = Some(previous),
                        ";" | "#" => name = None,
                        _ => {}
                    }
                    (previous, run) = (word, Run::default());
                }
                None => return None,
            }
        }
    })
}

fn is_name_start(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_'
}

#[derive(Default)]
struct Run {
    count: usize,
    /// One for each number, until one is met that needs four.
    bytes: Vec<u8>,
    has_words: bool,
}

impl Run {
    fn push(&mut self, number: i64) {
        if !self.has_words && !(-128..256).contains(&number) {
            self.has_words = true;
            self.bytes = self.bytes.iter().flat_map(|&byte| [byte, 0, 0, 0]).collect();
        }
        self.count += 1;
        self.bytes.extend(&number.to_le_bytes()[..if self.has_words { 4 } else { 1 }]);
    }
}

fn number(word: &str) -> Option<i64> {
    let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
    let digits = digits.trim_end_matches(['u', 'U', 'l', 'L']);
    let size = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u32::from_str_radix(&digits[2..], 16).ok()?,
        [b'0'..=b'9', ..] => digits.parse().ok()?,
        _ => return None,
    };
    Some(sign * i64::from(size))
}

/// Names, numbers and single punctuation marks, without C's comments.
struct Words<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        loop {
            let (start, rest) = (self.at, &self.text.as_bytes()[self.at..]);
            self.at += match rest {
                [] => return None,
                [b'/', b'/', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
                [b'/', b'*', body @ ..] => {
                    memchr::memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4)
                }
                // A backslash continues a macro's line.
                [byte, ..] if !byte.is_ascii_graphic() || *byte == b'\\' => 1,
                [first, tail @ ..] => {
                    let goes_on = is_in_word(&first) || *first == b'-';
                    self.at +=
                        1 + if goes_on { tail.iter().take_while(is_in_word).count() } else { 0 };
                    return Some(&self.text[start..self.at]);
                }
            };
        }
    }
}
