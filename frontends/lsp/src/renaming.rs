//! Giving a record another id.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tomlquest_authoring::Mention;
use tomlquest_authoring::rename::{self, Rewritten, check_renaming};

use crate::places::Lines;
use crate::workspace::Asked;

fn renamable(asked: &Asked<'_>) -> Result<Mention, String> {
    let mention = asked.mention().ok_or("only the id of a record can be renamed")?;
    check_renaming(&asked.pack.project, mention.table, &mention.id).map(|()| mention)
}

pub fn prepare(asked: &Asked<'_>) -> Result<Value, String> {
    renamable(asked)
        .map(|it| json!({ "range": asked.lines.range(&it.range), "placeholder": it.id }))
}

pub fn rename(asked: &Asked<'_>) -> Result<Value, String> {
    let (Mention { table, id, .. }, mut changes) = (renamable(asked)?, BTreeMap::new());
    let mut projects = Vec::from_iter(asked.projects());
    // An overlay knows most of what its base's files need.
    projects.sort_by_key(|it| it.layers.len());
    for project in projects {
        for Rewritten { path, before, after } in rename::rename(
            project,
            table,
            &id,
            asked.params["newName"].as_str().unwrap_or_default().trim(),
        )? {
            changes.insert(asked.desk.uri(&path), Lines::of(&before).edits_to(&after));
        }
    }
    Ok(json!({ "changes": changes }))
}
