//! The keys, ids and words that could be typed at a place.

use serde_json::{Value, json};
use toml_edit::Key;
use tomlquest_authoring::edit::quoted;
use tomlquest_authoring::scan::{Next, Scan};
use tomlquest_authoring::{Project, Shape, in_stock, tables_of};
use tomlquest_engine::pack::Term;

use crate::workspace::Asked;

/// With more, the editor asks again as the word grows.
const MOST: usize = 300;
const TRANSLATED: [&str; 5] = ["name", "plural", "description", "says", "epilogue"];

/// The protocol's numbers for them.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Function = 3,
    Key = 10,
    Flag = 12,
    Word = 14,
    Id = 18,
}

struct Offer<'a> {
    label: &'a str,
    kind: Kind,
    /// Its table, its usage or its meaning.
    about: &'a str,
}

fn offers<'a>(kind: Kind, all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Offer<'a>> {
    all.into_iter().map(|(label, about)| Offer { label, kind, about }).collect()
}

fn ids<'a>(project: &'a Project, tables: &[&'static str], with_templates: bool) -> Vec<Offer<'a>> {
    offers(Kind::Id, project.ids(tables, with_templates).into_iter().map(|(table, id)| (id, table)))
}

fn in_formula<'a>(project: &'a Project, before: &str) -> Vec<Offer<'a>> {
    let term = Term::after(before);
    let own = term.words().into_iter().map(|(label, about)| Offer {
        label,
        kind: if label == about { Kind::Word } else { Kind::Function },
        about,
    });
    ids(project, &tables_of(term), false).into_iter().chain(own).collect()
}

/// A dotted key of the pack, after the keys in `before`.
fn in_dotted<'a>(project: &'a Project, before: &str) -> Vec<Offer<'a>> {
    let shape = Shape::at(&Vec::from_iter(before.split_terminator('.')));
    shape.map(|it| keys_of(project, it)).unwrap_or_default()
}

fn keys_of<'a>(project: &'a Project, shape: &Shape) -> Vec<Offer<'a>> {
    let keys = offers(Kind::Key, shape.keys().map(|(key, inner)| (key, inner.description)));
    keys.into_iter().chain(ids(project, &shape.key_names, false)).collect()
}

fn values_of<'a>(project: &'a Project, shape: &Shape, key: &str) -> Vec<Offer<'a>> {
    let stock =
        shape.names.iter().flat_map(|table| in_stock(table)).map(|it| (it.as_str(), "the stock"));
    let flags = [("true", ""), ("false", "")].into_iter().filter(|_| shape.takes("boolean"));
    let wears = project.value(&["player", "wears"]).filter(|_| key == "worn");
    let places = wears.into_iter().flat_map(|it| it.elements()).filter_map(|it| it.text());
    let all = [
        offers(Kind::Word, shape.words.clone()),
        offers(Kind::Word, places.map(|it| (it, "player.wears"))),
        offers(Kind::Flag, flags),
        ids(project, &shape.names, key == "like"),
        offers(Kind::Id, stock),
    ];
    all.into_iter().flatten().collect()
}

pub fn complete(asked: &Asked<'_>) -> Result<Value, String> {
    let (project, text, at) = (&asked.pack.project, &asked.source.text, asked.at);
    let scan = Scan::of(&text[..at]);
    let begun = scan.words.last().filter(|it| it.range.end == at);
    let (parent, is_key, is_nested) = match scan.next {
        Next::Key(parent, is_header) => (begun.map_or(parent, |it| it.parent), true, is_header),
        Next::Value(parent, is_in_list) => (parent, false, is_in_list),
        Next::Nothing => return Ok(json!([])),
    };
    let keys = scan.keys(text, parent);
    let Some(shape) = Shape::at(&keys) else { return Ok(json!([])) };
    let (is_in_quotes, first) = begun.map_or((false, at), |it| (it.is_quoted(), it.range.start));
    let is_of_a_word = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let is_in_parts = !is_key && is_in_quotes && (shape.is_formula || shape.is_dotted);
    let start = if is_in_parts {
        first + text[first..at].trim_end_matches(is_of_a_word).len()
    } else {
        first
    };
    let rest = text[at..].trim_start_matches(|c| is_of_a_word(c) || (c == '/' && !is_in_parts));
    let mut all = match shape {
        _ if is_key => keys_of(project, shape),
        Shape { is_formula: true, .. } if is_in_quotes => in_formula(project, &text[first..start]),
        Shape { is_dotted: true, .. } if is_in_quotes => in_dotted(project, &text[first..start]),
        _ => values_of(project, shape, keys.last().map_or("", |it| it)),
    };
    let siblings = scan.words.iter().filter(|it| {
        is_key && !is_nested && parent.is_some() && it.parent == parent && it.range.end < at
    });
    let written = std::collections::HashSet::<_>::from_iter(
        siblings
            .filter(|it| text[it.whole.end..].trim_start().starts_with('='))
            .map(|it| it.text(text)),
    );
    let is_text_only = asked.source.is_translation() && !keys.is_empty() && keys.len() < 3;
    all.retain(|it| {
        !written.contains(it.label)
            && (it.kind != Kind::Key || !is_text_only || TRANSLATED.contains(&it.label))
    });
    let is_incomplete = all.len() > MOST;
    all.retain(|it| !is_incomplete || it.label.contains(&text[start..at]));
    let (range, is_bare_key) =
        (asked.lines.range(&(start..text.len() - rest.len())), is_key && !is_in_quotes);
    let needs_sign =
        is_bare_key && !is_nested && !rest.trim_start_matches([' ', '\t']).starts_with(['=', '.']);
    let item = |(nth, Offer { label, kind, about }): (usize, Offer<'_>)| {
        let typed = match kind {
            _ if is_bare_key => {
                format!("{}{}", Key::new(label), if needs_sign { " = " } else { "" })
            }
            _ if is_in_quotes || kind == Kind::Flag => label.to_owned(),
            _ if shape.takes("array") && !shape.takes("string") && !is_nested => {
                format!("[{}]", quoted(label))
            }
            _ => quoted(label),
        };
        let mut item = json!({ "label": label, "kind": kind as u8, "sortText": format!("{nth:03}"), "textEdit": { "range": range, "newText": typed } });
        item[if kind == Kind::Key { "documentation" } else { "detail" }] = about.into();
        item
    };
    Ok(
        json!({ "isIncomplete": is_incomplete, "items": Value::from_iter(all.into_iter().take(MOST).enumerate().map(item)) }),
    )
}
