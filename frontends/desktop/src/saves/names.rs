//! The names of saves' files.

use tomlquest_driver::saves::SlotName;

/// The name, with `_` after it if Windows would take it for a device.
pub(super) fn portable(name: &str) -> String {
    let (first, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let word = first.trim_end().to_lowercase();
    let number = word.strip_prefix("com").or_else(|| word.strip_prefix("lpt"));
    let is_port = number.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it));
    match is_port || ["con", "prn", "aux", "nul"].contains(&word.as_str()) {
        true => format!("{first}_{rest}"),
        false => name.to_owned(),
    }
}

/// "name (2)", "name (3)" and so on, each within the limit on length.
pub(super) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    (2_u32..).map(move |number| {
        let ending = format!(" ({number})");
        stem.chars().take(SlotName::MOST_CHARACTERS - ending.len()).chain(ending.chars()).collect()
    })
}
