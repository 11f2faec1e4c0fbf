//! Words for the user to type into a shell.

/// A word as this system's usual shell would have it typed.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| {
        c.is_alphanumeric() || "-_./=".contains(c) || (cfg!(windows) && ":\\".contains(c))
    };
    match word.chars().all(is_plain) {
        true => word.to_owned(),
        false if cfg!(windows) => format!("\"{}\"", word.replace('"', "\\\"")),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
