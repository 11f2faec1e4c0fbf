//! What needs what, and how each conversation goes, as nodes for the page to lay out.

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::{Value, json};
use tomlquest_authoring::Shape;
use tomlquest_engine::source::Part;

use crate::art::Icons;
use crate::refusal::Answer;
use crate::sheets::name;
use crate::snapshot::Snapshot;
use crate::studio::Studio;

/// More cannot be followed by eye.
const MOST_NODES: usize = 150;

/// Each record, with those that lead to it.
type Graph<'a> = IndexMap<[&'a str; 2], Vec<usize>>;

#[derive(Deserialize)]
pub struct Asked {
    is_of_dialogues: bool,
    /// The record to show the surroundings of.
    focus: Option<[String; 2]>,
}

/// The dialogues that a value names, at any depth.
fn lines_in<'a>(value: Part<'a>, shape: &Shape, found: &mut Vec<&'a str>) {
    found.extend(value.text().filter(|_| shape.names == ["dialogues"]));
    value.elements().for_each(|it| lines_in(it, shape, found));
    value.entries().filter(|&(key, _)| key != "like").for_each(|(key, it)| {
        shape.get(key).into_iter().for_each(|shape| lines_in(it, shape, found))
    });
}

fn dialogues(snapshot: &Snapshot) -> Answer<Graph<'_>> {
    let (top, mut graph) = (snapshot.last_good()?.tables.top(), Graph::new());
    for (table, value, shape) in
        top.entries().filter_map(|(table, value)| Some((table, value, Shape::root().get(table)?)))
    {
        let records = shape.any().map_or(vec![("", value)], |_| value.entries().collect());
        for (id, record) in records {
            let mut lines = Vec::new();
            lines_in(record, shape.any().unwrap_or(shape), &mut lines);
            if table == "dialogues" || !lines.is_empty() {
                let entry = graph.entry([table, id]);
                let place = entry.index();
                entry.or_default();
                lines
                    .into_iter()
                    .for_each(|line| graph.entry(["dialogues", line]).or_default().push(place));
            }
        }
    }
    Ok(graph)
}

/// Some nodes, and then those that they lead to, nearest first.
fn spread<'a>(mut shown: IndexSet<usize>, next: impl Fn(usize) -> &'a [usize]) -> IndexSet<usize> {
    let mut done = 0;
    while let Some(&node) = shown.get_index(done).filter(|_| shown.len() < MOST_NODES) {
        shown.extend(next(node));
        done += 1;
    }
    shown
}

pub fn graph(studio: &Studio, Asked { is_of_dialogues, focus }: Asked) -> Answer {
    let snapshot = studio.now();
    let (top, needs) = (snapshot.last_good()?.tables.top(), snapshot.needs());
    let gaps =
        IndexMap::<_, _>::from_iter(needs.iter().filter_map(|it| {
            Some((it.record.each_ref().map(String::as_str), it.why_not.as_deref()?))
        }));
    let graph = match is_of_dialogues {
        true => dialogues(&snapshot)?,
        false => needs
            .iter()
            .map(|it| (it.record.each_ref().map(String::as_str), it.needs.clone()))
            .collect(),
    };
    let mut after = vec![Vec::new(); graph.len()];
    graph
        .values()
        .enumerate()
        .for_each(|(node, before)| before.iter().for_each(|&it| after[it].push(node)));
    let is_wanted = |node: &usize| is_of_dialogues || graph.keys()[*node][0] != "dialogues";
    let lost = (0..graph.len()).filter(|&it| gaps.contains_key(&graph.keys()[it]));
    let mut shown = match focus
        .as_ref()
        .and_then(|it| graph.get_index_of(&it.each_ref().map(String::as_str)))
    {
        Some(focus) if is_of_dialogues => spread([focus].into(), |it| &after[it]),
        Some(focus) => spread([focus].into(), |it| &graph[it])
            .into_iter()
            .chain(after[focus].iter().copied())
            .collect(),
        None if graph.len() <= MOST_NODES => {
            (0..graph.len()).filter(is_wanted).chain(lost).collect()
        }
        None => spread([0].into_iter().chain(lost.take(MOST_NODES / 3)).collect(), |it| {
            if is_of_dialogues { &after[it] } else { &graph[it] }
        }),
    };
    shown.truncate(MOST_NODES);
    let mut icons = Icons::of(&snapshot);
    let node = |&node: &usize| {
        let keys @ [table, id] = graph.keys()[node];
        let says = top
            .at(&[table, id, "says"])
            .map(|it| Vec::from_iter(it.elements().filter_map(Part::text)).join(" "));
        json!({
            "table": table,
            "id": id,
            "name": top.at(&keys).and_then(name),
            "says": says.filter(|_| is_of_dialogues),
            "icon": icons.of_record(table, id),
            "needs": Value::from_iter(graph[node].iter().filter_map(|it| shown.get_index_of(it))),
            "why_not": gaps.get(&keys),
        })
    };
    let choices = graph
        .iter()
        .filter(|(keys, before)| !is_of_dialogues || (keys[0] != "dialogues" || before.is_empty()));
    Ok(json!({
        "nodes": Value::from_iter(shown.iter().map(node)),
        "total": graph.len(),
        "is_stale": snapshot.loaded().is_err(),
        "choices": Value::from_iter(choices.take(20 * MOST_NODES).map(|(keys, _)| json!(keys))),
    }))
}
