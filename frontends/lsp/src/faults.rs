//! Faults, and their quick fixes, as the protocol has them.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use serde_json::{Value, json};
use tomlquest_authoring::Source;
use tomlquest_desktop::rewriting::text;
use tomlquest_engine::source::{Diagnostic, Excerpt, Severity};

use crate::places::Lines;
use crate::workspace::{Asked, Desk, Pack};

fn bytes_of(lines: &Lines<'_>, place: &Excerpt) -> Range<usize> {
    lines.offset_of(place.line, place.column)..lines.offset_of(place.end_line, place.end_column)
}

fn as_json(fault: &Diagnostic, range: &Value) -> Value {
    let message =
        fault.help.iter().fold(fault.message.clone(), |text, help| format!("{text}; {help}"));
    json!({ "range": range, "severity": if fault.severity == Severity::Error { 1 } else { 2 }, "source": "tomlquest", "message": message })
}

/// Each fault of a pack, with its file. One that is in no file on the disk goes on `[pack]`.
pub fn placed(desk: &Desk, pack: &Pack) -> Vec<(String, Value)> {
    let (project, mut lines) = (&pack.project, HashMap::new());
    let mut locate = |place: &Excerpt| match project.source(&place.file) {
        Some(source) => {
            let lines = lines.entry(&source.label).or_insert_with(|| Lines::of(&source.text));
            Some((desk.uri(source.path.as_ref()?), lines.range(&bytes_of(lines, place))))
        }
        None => {
            let at =
                |line: usize, column: usize| json!({ "line": line - 1, "character": column - 1 });
            let range = json!({ "start": at(place.line, place.column), "end": at(place.end_line, place.end_column) });
            Some((desk.uri(&Path::new(&place.file).canonicalize().ok()?), range))
        }
    };
    let header = |source: &Source| {
        source
            .scan
            .words
            .iter()
            .find(|it| it.depth == 0 && it.text(&source.text) == "pack")
            .map(|it| it.range.clone())
    };
    let own = project.sources.iter().filter(|it| project.is_own(it) && it.is_main());
    let home = own.max_by_key(|it| (header(it).is_some(), it.file == "pack.toml"));
    let home = home.and_then(|it| {
        Some((desk.uri(it.path.as_ref()?), Lines::of(&it.text).range(&header(it).unwrap_or(0..0))))
    });
    let each = |fault: &Diagnostic| {
        let Some((uri, range)) = fault.place.as_ref().and_then(&mut locate) else {
            let (uri, range) = home.clone()?;
            let mut json = as_json(fault, &range);
            json["message"] = fault.brief().into();
            return Some((uri, json));
        };
        let mut json = as_json(fault, &range);
        if let Some(((uri, range), part)) =
            fault.related.as_ref().and_then(|(place, part)| Some((locate(place)?, part)))
        {
            json["relatedInformation"] =
                json!([{ "location": { "uri": uri, "range": range }, "message": part }]);
        }
        Some((uri, json))
    };
    pack.faults().iter().filter_map(each).collect()
}

/// Those of the faults on some lines.
pub fn quick_fixes(asked: &Asked<'_>) -> Result<Value, String> {
    let Asked { source, lines, params, .. } = asked;
    let [first, last] =
        ["start", "end"].map(|it| params["range"][it]["line"].as_u64().unwrap_or(0) as usize);
    let mut actions = Vec::new();
    for fault in asked.pack.faults().iter() {
        let is_here =
            |it: &&Excerpt| it.file == source.label && it.line - 1 <= last && it.end_line > first;
        let Some(bytes) = fault.place.as_ref().filter(is_here).map(|it| bytes_of(lines, it)) else {
            continue;
        };
        let swaps = fault.fixes.iter().map(|fix| {
            let edit =
                json!({ "range": lines.range(&bytes_of(lines, &fix.place)), "newText": fix.text });
            (format!("Write `{}`", fix.text.trim()), vec![edit])
        });
        let removal =
            source.scan.word_at(bytes.start).filter(|_| fault.is_idle_key).and_then(|word| {
                let keys = source.keys(Some(word));
                let rest =
                    text::without(&source.text, &Vec::from_iter(keys.iter().map(|it| &**it)))
                        .filter(|it| *it != source.text)?;
                Some((format!("Take out `{}`", source.word(word)), lines.edits_to(&rest)))
            });
        actions.extend(swaps.chain(removal).map(|(title, edits)| {
            json!({
                "title": title,
                "kind": "quickfix",
                "isPreferred": fault.fixes.len() == 1,
                "diagnostics": [as_json(fault, &lines.range(&bytes))],
                "edit": { "changes": { params["textDocument"]["uri"].as_str().unwrap_or_default(): edits } },
            })
        }));
    }
    Ok(actions.into())
}
