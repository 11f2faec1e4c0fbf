//! Sets one value in the text of a TOML file, by cutting and adding as little as can be.

use toml_edit::{Document, Item, Key, Value};

/// The root, and then each item that a dotted key leads through, as far as the file has them.
fn follow<'a>(root: &'a Item, keys: &[&str]) -> Vec<&'a Item> {
    let next =
        |item: &'a Item, key: &str| item.get(key).or_else(|| item.get(key.parse::<usize>().ok()?));
    let inner = keys.iter().scan(root, |item, key| next(item, key).inspect(|it| *item = it));
    [root].into_iter().chain(inner).collect()
}

/// How many of a dotted key's parts the file has.
pub(super) fn depth_of(text: &str, key: &str) -> usize {
    Document::parse(text)
        .map_or(0, |it| follow(it.as_item(), &Vec::from_iter(key.split('.'))).len() - 1)
}

fn dotted(keys: &[&str]) -> String {
    Vec::from_iter(keys.iter().map(|&it| Key::new(it).to_string())).join(".")
}

/// There is none if the file has a fault, or has a table where the value should go.
pub(super) fn with_value(text: &str, key: &str, value: &str) -> Option<String> {
    let (document, keys) = (Document::parse(text).ok()?, Vec::from_iter(key.split('.')));
    let (items, newline) =
        (follow(document.as_item(), &keys), if text.contains("\r\n") { "\r\n" } else { "\n" });
    let spliced = |at: std::ops::Range<usize>, new: &str| {
        Some(format!("{}{new}{}", text.get(..at.start)?, text.get(at.end..)?))
    };
    if let Some(old) = items.get(keys.len()) {
        return spliced(old.as_value()?.span()?, value);
    }
    // The last table on the way that is written out, and not only implied by a dotted key or a header.
    let is_written = |item: &Item| match item {
        Item::Table(table) => !table.is_dotted() && !table.is_implicit(),
        other => other.as_inline_table().is_some_and(|it| !it.is_dotted()),
    };
    let depth = (1..items.len()).rfind(|&depth| is_written(items[depth])).unwrap_or(0);
    let (home, line) = (items[depth], format!("{} = {value}", dotted(&keys[depth..])));
    let values = home.as_table_like()?.get_values();
    let last_end =
        values.iter().filter_map(|(_, value): &(_, &Value)| Some(value.span()?.end)).max();
    let inside = match (home.is_inline_table(), last_end) {
        (true, Some(end)) => spliced(end..end, &format!(", {line}")),
        (true, None) => spliced(home.span()?, &format!("{{ {line} }}")),
        (false, end) => {
            end.or(home.span().map(|it| it.start).filter(|_| depth > 0)).and_then(|from| {
                let end = text[from..].find(['\r', '\n']).map_or(text.len(), |it| from + it);
                spliced(end..end, &format!("{newline}{line}"))
            })
        }
    };
    let (table, inner) = keys.split_at((keys.len() - 1).min(2));
    let gap = if text.is_empty() {
        String::new()
    } else {
        newline.repeat(if text.ends_with('\n') { 1 } else { 2 })
    };
    let appended = Some(format!(
        "{text}{gap}[{}]{newline}{} = {value}{newline}",
        dotted(table),
        dotted(inner)
    ));
    let is_dotted_at_top =
        items.get(1).and_then(|it| it.as_table()).is_some_and(|it| it.is_dotted());
    let ways = if depth > 0 || is_dotted_at_top { [inside, appended] } else { [appended, inside] };
    ways.into_iter().flatten().find(|it| depth_of(it, key) == keys.len())
}

#[cfg(test)]
mod tests {
    use super::with_value;

    #[test]
    fn only_the_value_changes_however_the_file_is_written() {
        for (before, key, after) in [
            ("[m.a] # A\r\nhp  =  1 # low\r\n", "m.a.hp", "[m.a] # A\r\nhp  =  9 # low\r\n"),
            (
                "\u{feff}[m]\na = { x = 'é', hp = 1 }",
                "m.a.hp",
                "\u{feff}[m]\na = { x = 'é', hp = 9 }",
            ),
            ("m.a.on = [{ x = 1 }, { x = 2 }]", "m.a.on.1.x", "m.a.on = [{ x = 1 }, { x = 9 }]"),
            ("[[m.a.on]]\nx = 1\n", "m.a.on.0.x", "[[m.a.on]]\nx = 9\n"),
            (
                "[m.a] # A\r\nx = 1 # one\r\n\r\n# B\r\n[m.b]",
                "m.a.hp",
                "[m.a] # A\r\nx = 1 # one\r\nhp = 9\r\n\r\n# B\r\n[m.b]",
            ),
            ("[m.a] # A\n[m.b]", "m.a.hp", "[m.a] # A\nhp = 9\n[m.b]"),
            ("[m]\na = { x = 1 }\nb = {}", "m.a.hp", "[m]\na = { x = 1, hp = 9 }\nb = {}"),
            ("[m]\nb = {}", "m.b.hp", "[m]\nb = { hp = 9 }"),
            ("m.a.x = 1\n[n]", "m.a.hp", "m.a.x = 1\nm.a.hp = 9\n[n]"),
            ("[m.b]\nx = 1", "m.a.hp", "[m.b]\nx = 1\n\n[m.a]\nhp = 9\n"),
            ("", "player.slots", "[player]\nslots = 9\n"),
        ] {
            assert_eq!(with_value(before, key, "9").as_deref(), Some(after), "{before:?}");
        }
    }
}
