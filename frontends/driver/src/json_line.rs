//! JSON that is safe to print.

use serde_json::Value;

/// A value on one line. The controls that JSON allows raw are escaped too, for terminals' sake.
pub fn json_line(value: &Value) -> String {
    let text = value.to_string();
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text;
    }
    text.chars()
        .map(|c| if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect()
}
