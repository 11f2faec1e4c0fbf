//! The pack's faults, and its files as text.

use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use tomlquest_engine::source::{Diagnostic, Excerpt, Severity, decode_text};

use tomlquest_lab::Verdict;

use crate::history::{Change, inside};
use crate::refusal::{Answer, Refusal};
use crate::snapshot::{Snapshot, stamp};
use crate::studio::Studio;

const TEXT_ENDINGS: [&str; 11] =
    ["toml", "tmx", "tsx", "tx", "xml", "tmj", "tsj", "tj", "json", "txt", "md"];
const MOST_BYTES: u64 = 16 << 20;

/// What the page calls a file: its path inside the pack, or for a base's, the base's folder and that.
pub fn name_of(snapshot: &Snapshot, label: &str) -> String {
    let project = &snapshot.project;
    let own = project.folder().path().and_then(|root| Path::new(label).strip_prefix(root).ok());
    match project.source(label) {
        Some(source) if project.is_own(source) && source.path.is_some() => source.file.clone(),
        Some(source) => format!(
            "{}: {}",
            project.layers[source.layer].label("").rsplit(['/', '\\']).next().unwrap_or_default(),
            source.file
        ),
        None => own.map_or(label.to_owned(), |it| it.display().to_string()),
    }
}

fn is_text(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, ending)| TEXT_ENDINGS.contains(&&*ending.to_lowercase()))
}

#[derive(Deserialize)]
pub struct Depth {
    #[serde(default)]
    is_whole: bool,
}

/// Every fault and every file.
pub fn faults(studio: &Studio, Depth { is_whole }: Depth) -> Answer {
    let snapshot = studio.now();
    let (project, (faults, verdict)) = (&snapshot.project, snapshot.faults(is_whole));
    let place = |it: &Excerpt| json!({ "file": name_of(&snapshot, &it.file), "line": it.line, "column": it.column, "end_line": it.end_line, "end_column": it.end_column });
    let fault = |it: &Diagnostic| {
        json!({
            "is_error": it.severity == Severity::Error,
            "message": it.message,
            "help": it.help,
            "place": it.place.as_ref().map(place),
            "fixes": Value::from_iter(it.fixes.iter().map(|fix| json!({ "place": place(&fix.place), "text": fix.text }))),
        })
    };
    let mut files = IndexMap::<_, _>::from_iter(
        project
            .sources
            .iter()
            .map(|it| (name_of(&snapshot, &it.label), project.is_own(it) && it.path.is_some())),
    );
    let maps = snapshot.last_good().into_iter().flat_map(|it| &it.assets).map(|(file, _)| file);
    let is_own = |file: &&String| {
        is_text(file) && project.folder().path().is_some_and(|root| root.join(file).is_file())
    };
    files.extend(maps.filter(is_own).map(|file| (file.clone(), true)));
    Ok(json!({
        "faults": Value::from_iter(faults.iter().map(fault)),
        "loads": snapshot.loaded().is_ok(),
        "verdict": verdict.sentence().filter(|_| *verdict != Verdict::Untried),
        "files": Value::from_iter(files.iter().map(|(name, is_own)| json!({ "name": name, "is_own": is_own }))),
    }))
}

#[derive(Deserialize)]
pub struct Named {
    file: String,
}

/// The bytes of one of the pack's own files of text, if it is there.
fn own_bytes(root: &Path, file: &str) -> Answer<Option<Vec<u8>>> {
    let path = inside(root, Path::new(file))?;
    match path.metadata() {
        _ if !is_text(file) => {
            Err(format!("`{file}` is not a file of text, such as `monsters.toml`").into())
        }
        Ok(data) if data.len() > MOST_BYTES => {
            Err(format!("`{file}` is larger than the limit of 16 MiB").into())
        }
        Ok(_) => Ok(Some(tomlquest_desktop::files::read(&path)?)),
        Err(_) => Ok(None),
    }
}

fn shown(bytes: Option<&[u8]>, is_own: bool) -> Value {
    let decoded = decode_text(bytes.unwrap_or_default());
    json!({ "text": decoded.text, "stamp": bytes.map(stamp), "is_own": is_own, "damage": decoded.flaw.map(|(_, cause)| cause) })
}

pub fn read(studio: &Studio, Named { file }: Named) -> Answer {
    let snapshot = studio.now();
    let project = &snapshot.project;
    let of_a_base = project.sources.iter().find(|it| {
        !(project.is_own(it) && it.path.is_some()) && name_of(&snapshot, &it.label) == file
    });
    match (of_a_base, project.folder().path()) {
        (Some(source), _) => Ok(shown(Some(source.text.as_bytes()), false)),
        (None, Some(root)) => Ok(shown(own_bytes(root, &file)?.as_deref(), true)),
        (None, None) => Err(format!("the pack has no file `{file}`").into()),
    }
}

#[derive(Deserialize)]
pub struct Saving {
    file: String,
    text: String,
    /// That of the file when the page read it. There is none for a new one.
    stamp: Option<String>,
}

/// A text with the byte order mark and the line ends of the file that it was read from.
fn in_the_form_of(old: &str, new: &str) -> String {
    let body = old.strip_prefix('\u{feff}').unwrap_or(old);
    let [before, after] = [body, new].map(|it| Vec::from_iter(it.split_inclusive('\n')));
    let is_same = |(old, new): &(&&str, &&str)| old.replace("\r\n", "\n") == **new;
    let start = before.iter().zip(&after).take_while(is_same).count();
    let end =
        before[start..].iter().rev().zip(after[start..].iter().rev()).take_while(is_same).count();
    let middle = after[start..after.len() - end].concat();
    let middle = if body.contains("\r\n") {
        middle.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        middle
    };
    [
        &old[..old.len() - body.len()],
        &before[..start].concat(),
        &middle,
        &before[before.len() - end..].concat(),
    ]
    .concat()
}

pub fn save(studio: &Studio, Saving { file, text, stamp: seen }: Saving) -> Answer {
    let mut written = Vec::new();
    studio.change(&format!("Edit {file}"), |_, root| {
        let before = own_bytes(root, &file)?;
        if before.as_deref().map(stamp) != seen {
            return Err(Refusal::Overtaken(
                format!("`{file}` has been changed elsewhere"),
                shown(before.as_deref(), true),
            ));
        }
        if let Some((_, cause)) = before.as_ref().and_then(|it| decode_text(it).flaw) {
            return Err(format!("{cause}: save it as UTF-8 in another editor first").into());
        }
        written = in_the_form_of(
            before.as_deref().and_then(|it| str::from_utf8(it).ok()).unwrap_or_default(),
            &text,
        )
        .into();
        if written.len() as u64 > MOST_BYTES {
            return Err("the text is larger than the limit of 16 MiB for one file".into());
        }
        let change = Change { path: root.join(&file), after: Some(written.clone()), before };
        Ok(Vec::from_iter((change.before != change.after).then_some(change)))
    })?;
    Ok(json!({ "stamp": stamp(&written[..]) }))
}
