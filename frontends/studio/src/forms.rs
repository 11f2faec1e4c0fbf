//! What can be put in a value that is edited as TOML, such as each effect or condition.

use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::Key;
use tomlquest_authoring::edit::quoted;
use tomlquest_authoring::{Project, Shape};

use crate::refusal::Answer;
use crate::studio::Studio;

#[derive(Deserialize)]
pub struct Asked {
    keys: Vec<String>,
}

/// A value to start from, with ids of the pack's own.
fn sample(project: &Project, shape: &Shape) -> String {
    let first = |tables| project.ids(tables, false).first().map_or("some-id", |it| it.1);
    let text = || quoted(shape.words.first().map_or_else(|| first(&shape.names), |it| it.0));
    match shape.any() {
        _ if shape.takes("boolean") => "true".to_owned(),
        _ if shape.takes("integer") => "1".to_owned(),
        _ if shape.takes("string") => text(),
        Some(inner) => {
            format!("{{ {} = {} }}", Key::new(first(&shape.key_names)), sample(project, inner))
        }
        None if shape.takes("array") => "[]".to_owned(),
        None if shape.takes("object") => "{}".to_owned(),
        None => text(),
    }
}

/// Each word that it can be and each key that it can have, with its meaning.
pub fn forms(studio: &Studio, Asked { keys }: Asked) -> Answer {
    let (snapshot, shape) = (studio.now(), Shape::at(&keys).ok_or("a pack has no such key")?);
    let words = shape.words.iter().map(|(word, about)| json!({ "name": word, "about": about }));
    let keys = shape.keys().map(|(key, inner)| {
        json!({ "name": key, "about": inner.description, "sample": sample(&snapshot.project, inner) })
    });
    Ok(json!({ "is_list": shape.takes("array"), "forms": Value::from_iter(words.chain(keys)) }))
}
