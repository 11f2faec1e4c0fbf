//! Changes one value in the text of a TOML file, by cutting and adding as little as can be. Each gives nothing
//! for a file with a fault.

use std::ops::Range;

use toml_edit::{Array, Document, InlineTable, Item, Key, Value};

/// The root, and then each item that some keys lead through, as far as the file has them.
fn follow<'a>(root: &'a Item, keys: &[&str]) -> Vec<&'a Item> {
    let next =
        |item: &'a Item, key: &str| item.get(key).or_else(|| item.get(key.parse::<usize>().ok()?));
    let inner = keys.iter().scan(root, |item, key| next(item, key).inspect(|it| *item = it));
    [root].into_iter().chain(inner).collect()
}

/// How many of some keys, each inside the last, the file has.
pub fn depth_of(text: &str, keys: &[&str]) -> usize {
    Document::parse(text).map_or(0, |it| follow(it.as_item(), keys).len() - 1)
}

fn dotted(keys: &[&str]) -> String {
    Vec::from_iter(keys.iter().map(|&it| Key::new(it).to_string())).join(".")
}

/// A value with no space or comment around it.
pub fn bare(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

/// Whether two values mean the same, however each is written.
pub fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::String(one), Value::String(other)) => {
            one.value().replace("\r\n", "\n") == other.value().replace("\r\n", "\n")
        }
        (Value::Integer(one), Value::Integer(other)) => one.value() == other.value(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Value::InlineTable(one), Value::InlineTable(other)) => {
            one.len() == other.len()
                && one.iter().all(|(key, one)| other.get(key).is_some_and(|it| is_same(one, it)))
        }
        _ => bare(one) == bare(other),
    }
}

fn spliced(text: &str, at: Range<usize>, new: &str) -> Option<String> {
    let new = if text.contains("\r\n") {
        new.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        new.to_owned()
    };
    Some(format!("{}{new}{}", text.get(..at.start)?, text.get(at.end..)?))
}

fn line_start(text: &str, at: usize) -> usize {
    let mark = text.len() - text.trim_start_matches('\u{feff}').len();
    text[..at].rfind('\n').map_or(mark.min(at), |it| it + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |it| at + it)
}

fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |it| at + it + 1)
}

/// The file with a value under some keys. Of a table or a list, only what differs is written anew.
pub fn with_value(text: &str, keys: &[&str], value: &str) -> Option<String> {
    let (document, new) = (Document::parse(text).ok()?, value.trim().parse::<Value>().ok()?);
    let items = follow(document.as_item(), keys);
    let Some(&old) = items.get(keys.len()) else { return with_new_key(text, keys, &items, &new) };
    if old.clone().into_value().is_ok_and(|old| is_same(&old, &new)) {
        return Some(text.to_owned());
    }
    let tables = old.as_array_of_tables().map(|it| it.len());
    match (&new, old.as_table_like(), old.as_array()) {
        (Value::InlineTable(new), Some(old), _) => {
            let set = |text: String, (key, value)| {
                with_value(&text, &[keys, &[key]].concat(), &bare(value))
            };
            let text = new.iter().try_fold(text.to_owned(), set)?;
            let mut gone = old.iter().filter(|(key, _)| !new.contains_key(key));
            gone.try_fold(text, |text, (key, _)| without(&text, &[keys, &[key]].concat()))
        }
        (Value::Array(new), _, list) if list.map(Array::len).or(tables) == Some(new.len()) => {
            let set = |text: String, (nth, value): (usize, _)| {
                with_value(&text, &[keys, &[&nth.to_string()]].concat(), &bare(value))
            };
            new.iter().enumerate().try_fold(text.to_owned(), set)
        }
        (Value::Array(new), _, Some(old)) if !old.is_empty() && !new.is_empty() => {
            with_value(&nearer_in_length(text, old, new)?, keys, value)
        }
        _ if old.is_value() && old.as_table_like().is_none_or(|it| !it.is_dotted()) => {
            spliced(text, old.span()?, &in_the_style_of(&text[old.span()?], &new))
        }
        _ => with_value(&without(text, keys)?, keys, value),
    }
}

/// A drawing stays between the quotes that it had.
fn in_the_style_of(old: &str, new: &Value) -> String {
    let quotes = ["\"\"\"", "'''"].into_iter().find(|it| old.starts_with(it));
    let styled = quotes.zip(new.as_str()).map(|(quotes, text)| {
        let gap = if old[3..].starts_with(['\r', '\n']) { "\n" } else { "" };
        format!("{quotes}{gap}{text}{quotes}")
    });
    styled.filter(|it| it.parse().is_ok_and(|it| is_same(&it, new))).unwrap_or_else(|| bare(new))
}

/// With the new list's last elements added, or without the first element that it lacks.
fn nearer_in_length(text: &str, old: &Array, new: &Array) -> Option<String> {
    if old.len() > new.len() {
        let kept = old.iter().zip(new).take_while(|(old, new)| is_same(old, new)).count();
        return without_entry(text, old.get(kept)?.span()?);
    }
    let (last, added) = (old.iter().last()?.span()?, new.iter().skip(old.len()).map(bare));
    let margin = &text[line_start(text, last.start)..last.start];
    let end = line_end(text, last.end);
    if margin.trim().is_empty() && old.trailing_comma() && end < old.span()?.end {
        return spliced(
            text,
            end..end,
            &String::from_iter(added.map(|it| format!("\n{margin}{it},"))),
        );
    }
    spliced(text, last.end..last.end, &String::from_iter(added.map(|it| format!(", {it}"))))
}

/// `items` are those that the keys lead through.
fn with_new_key(text: &str, keys: &[&str], items: &[&Item], value: &Value) -> Option<String> {
    // The last table on the way that is written out, and not only implied by a dotted key or a header.
    let is_written = |item: &Item| match item {
        Item::Table(table) => !table.is_dotted() && !table.is_implicit(),
        other => other.as_inline_table().is_some_and(|it| !it.is_dotted()),
    };
    let depth = (1..items.len()).rfind(|&depth| is_written(items[depth])).unwrap_or(0);
    let line = |keys: &[&str], value| format!("{} = {}", dotted(keys), bare(value));
    let (home, entry) = (items[depth], line(&keys[depth..], value));
    let values = home.as_table_like()?.get_values();
    let last_end = values.iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
    let inside = match (home.is_inline_table(), last_end) {
        (true, Some(end)) => spliced(text, end..end, &format!(", {entry}")),
        (true, None) => spliced(text, home.span()?, &format!("{{ {entry} }}")),
        (false, end) => {
            end.or(home.span().map(|it| it.start).filter(|_| depth > 0)).and_then(|from| {
                let end = line_end(text, from);
                spliced(text, end..end, &format!("\n{entry}"))
            })
        }
    };
    let record: Option<&InlineTable> = value.as_inline_table().filter(|_| keys.len() <= 2);
    let (table, inner) = keys.split_at(record.map_or((keys.len() - 1).min(2), |_| keys.len()));
    let lines = match record {
        Some(record) => {
            String::from_iter(record.iter().map(|(key, value)| line(&[key], value) + "\n"))
        }
        None => line(inner, value) + "\n",
    };
    let gap = "\n".repeat(if text.is_empty() { 0 } else { 2 - usize::from(text.ends_with('\n')) });
    let appended =
        spliced(text, text.len()..text.len(), &format!("{gap}[{}]\n{lines}", dotted(table)));
    let is_dotted_at_top =
        items.get(1).and_then(|it| it.as_table()).is_some_and(|it| it.is_dotted());
    // A record joins others that are on one line each, unless it is new or has a drawing.
    let has_own_header = depth < 2 && (entry.contains('\n') || (keys.len() > 2 && items.len() < 3));
    let is_inside = (depth > 0 && !has_own_header) || is_dotted_at_top;
    let ways = if is_inside { [inside, appended] } else { [appended, inside] };
    ways.into_iter().flatten().find(|it| depth_of(it, keys) == keys.len())
}

/// The file with a text at the end of a list, which is begun if need be.
pub fn with_element(text: &str, keys: &[&str], element: &str) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let old = follow(document.as_item(), keys).get(keys.len()).and_then(|it| it.as_array());
    let others = old.into_iter().flatten().filter_map(Value::as_str).filter(|&it| it != element);
    with_value(text, keys, &Array::from_iter(others.chain([element])).to_string())
}

/// Cuts one entry of a list or an inline table, with its comma, and its line if it has one to itself.
fn without_entry(text: &str, entry: Range<usize>) -> Option<String> {
    let (before, after) = (
        text[..entry.start].trim_end_matches([' ', '\t']),
        text[entry.end..].trim_start_matches([' ', '\t']),
    );
    let rest = after.strip_prefix(',').unwrap_or(after).trim_start_matches([' ', '\t']);
    let cut = match before.strip_suffix(',') {
        _ if before.ends_with('\n') && rest.starts_with(['#', '\r', '\n']) => {
            before.len()..next_line(text, entry.end)
        }
        _ if after.starts_with(',') => entry.start..text.len() - rest.len(),
        Some(before) => before.len()..entry.end,
        None => before.len()..text.len() - rest.len(),
    };
    spliced(text, cut, "")
}

/// Cuts the first piece of an item, which may be written in several.
fn without_a_piece(text: &str, item: &Item, key: &Key, is_inline: bool) -> Option<String> {
    let is_implied = item.as_table().is_some_and(|it| it.is_implicit())
        || item.as_table_like().is_some_and(|it| it.is_dotted());
    let table = item.as_table().or_else(|| item.as_array_of_tables()?.get(0));
    if is_implied {
        let table = item.as_table_like()?;
        let (key, item) = table.get_key_value(table.iter().next()?.0)?;
        without_a_piece(text, item, key, is_inline)
    } else if let Some(table) = table {
        let start = line_start(text, table.span()?.start);
        let end = table.get_values().iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
        let gap = ["\n\n", "\n\r\n"]
            .iter()
            .find(|it| text[..start].ends_with(*it))
            .map_or(0, |it| it.len() - 1);
        spliced(text, start - gap..next_line(text, end.unwrap_or(start)), "")
    } else if is_inline {
        let start = text[..key.span()?.start].rfind([',', '{', '\n'])? + 1;
        without_entry(text, text.len() - text[start..].trim_start().len()..item.span()?.end)
    } else {
        spliced(text, line_start(text, key.span()?.start)..next_line(text, item.span()?.end), "")
    }
}

/// The file without a key and all that is under it.
pub fn without(text: &str, keys: &[&str]) -> Option<String> {
    let mut text = text.to_owned();
    loop {
        let document = Document::parse(text.as_str()).ok()?;
        let items = follow(document.as_item(), keys);
        let Some(item) = items.get(keys.len()) else { return Some(text) };
        let home = items[keys.len().checked_sub(1)?];
        text = without_a_piece(
            &text,
            item,
            home.as_table_like()?.key(keys.last()?)?,
            home.is_inline_table(),
        )?;
    }
}

#[cfg(test)]
mod tests {
    use super::{with_element, with_value, without};

    fn keys(key: &str) -> Vec<&str> {
        key.split('.').collect()
    }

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
            assert_eq!(with_value(before, &keys(key), "9").as_deref(), Some(after), "{before:?}");
        }
    }

    #[test]
    fn a_table_or_a_list_keeps_all_of_it_that_stays() {
        for (before, value, after) in [
            (
                "[m.a.k] # K\nx = 0x1 # one\ny = 2 # two\n",
                "{ x = 1, z = 3 }",
                "[m.a.k] # K\nx = 0x1 # one\nz = 3\n",
            ),
            ("[m.a]\nk = { x = 1,  y = 2 } # K\n", "{ y = 5 }", "[m.a]\nk = { y = 5 } # K\n"),
            ("[m.a]\nk.x = 1\nn = 1\n", "7", "[m.a]\nn = 1\nk = 7\n"),
            (
                "[m.a]\nk = [\n  1, # one\n  { x = 2 }, # two\n]",
                "[1, { x = 3 }]",
                "[m.a]\nk = [\n  1, # one\n  { x = 3 }, # two\n]",
            ),
            (
                "[m.a]\nk = [\n  1, # one\n  2, # two\n]",
                "[1, 2, 3]",
                "[m.a]\nk = [\n  1, # one\n  2, # two\n  3,\n]",
            ),
            ("[m.a]\nk = [\n  1, # one\n  2, # two\n]", "[2]", "[m.a]\nk = [\n  2, # two\n]"),
            ("[m.a]\nk = ['a', 'b']", "['a']", "[m.a]\nk = ['a']"),
            ("[m.a]\r\nk = '''\r\nab\r\n'''\r\n", "\"ac\\n\"", "[m.a]\r\nk = '''\r\nac\r\n'''\r\n"),
        ] {
            assert_eq!(
                with_value(before, &keys("m.a.k"), value).as_deref(),
                Some(after),
                "{before:?}"
            );
        }
        let longer = with_element("[m]\nk = ['a'] # K\n", &keys("m.k"), "b");
        assert_eq!(longer.as_deref(), Some("[m]\nk = ['a', \"b\"] # K\n"));
    }

    #[test]
    fn only_the_key_goes_however_the_file_is_written() {
        for (before, key, after) in [
            ("[m.a]\r\nx = 1 # one\r\ny = 2\r\n", "m.a.x", "[m.a]\r\ny = 2\r\n"),
            ("m.a = { x = 1, y.z = 2, y.w = 3 }", "m.a.y", "m.a = { x = 1 }"),
            ("m.a = { x = 1 }", "m.a.x", "m.a = {}"),
            (
                "[m.z]\n\n[m.a]\nx = 1\n\n# B\n[m.b]\n[[m.a.on]]\nx = 1\n",
                "m.a",
                "[m.z]\n\n# B\n[m.b]\n",
            ),
            ("[m]\na = 1\n", "m.b", "[m]\na = 1\n"),
        ] {
            assert_eq!(without(before, &keys(key)).as_deref(), Some(after), "{before:?}");
        }
    }
}
