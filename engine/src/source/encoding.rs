//! From the bytes of a file to its text.

/// The text of a file, with `\n` for every line end, which `toml` would otherwise keep as `\r\n`
/// inside a drawn map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// With U+FFFD for what could not be read.
    pub text: String,
    /// Where in `text` the first such place is, and the cause.
    pub flaw: Option<(usize, &'static str)>,
}

impl Decoded {
    /// The line that a place in the text is on, from 1.
    pub fn line_at(&self, at: usize) -> usize {
        1 + self.text.bytes().take(at).filter(|&byte| byte == b'\n').count()
    }
}

/// How to mend a [`Decoded::flaw`].
pub(crate) const SAVE_AS_UTF_8: &str = "save the file as UTF-8";

/// Reads UTF-8, or what a byte order mark names.
pub fn decode_text(bytes: &[u8]) -> Decoded {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    };
    let cause = match encoding == encoding_rs::UTF_8 {
        true => "this file is not UTF-8; it may be in Latin-1 or Windows-1252",
        false => "this file is UTF-16, and damaged",
    };
    let damage = is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let zero = text
        .find('\0')
        .map(|at| (at, "this file has a zero byte; it may be UTF-16 with no byte order mark"));
    Decoded { flaw: damage.map(|at| (at, cause)).into_iter().chain(zero).min(), text }
}
