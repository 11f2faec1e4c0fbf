//! Difficulties: overlays inside a pack, of which a game uses one.

use super::merge;
use super::merge::Merged;
use crate::pack::folder::DIFFICULTIES;
use crate::pack::{TOGGLE_MARK, USUAL_DIFFICULTY, format};
use crate::sorting::Sort;
use crate::source::{
    At, Entries, Entry, Fault, Keys, Node, Report, Span, choices, decode, nearest,
};

/// Lays the chosen difficulty over the pack, and then each toggle that is added to it. Gives each one's `[difficulty]` table, by its id.
pub(super) fn apply(merged: &mut Merged, chosen: &str, report: &mut Report) -> Option<Node> {
    let mut headers = Node::of_entries(Entries::new());
    let files = std::mem::take(&mut merged.difficulties);
    let parts =
        if files.contains_key(chosen) { vec![chosen] } else { chosen.split(TOGGLE_MARK).collect() };
    if let Some(&chosen) =
        parts.iter().find(|&&id| !files.contains_key(id) && id != USUAL_DIFFICULTY)
    {
        let known = files.keys().map(String::as_str).chain([USUAL_DIFFICULTY]);
        let help = match files.len() {
            0 => format!("it has only `{USUAL_DIFFICULTY}`; add `{DIFFICULTIES}/{chosen}.toml`")
                .into(),
            _ => choices(chosen, known),
        };
        let fault = Fault::new(Span::default(), format!("the pack has no difficulty `{chosen}`"));
        report.add(fault.help(help).certain());
        return None;
    }
    let is_toggle = |id: &str| {
        let mut headers = files.get(id).into_iter().flatten().rev();
        headers.find_map(|it| At::root(it).key("difficulty").key("toggle").flag()) == Some(true)
    };
    if let Some(id) = parts.iter().skip(1).find(|id| !is_toggle(id)) {
        let fault = Fault::new(Span::default(), format!("`{id}` cannot be added to a difficulty"));
        report.add(fault.help("only one that has `toggle = true` can").certain());
        return None;
    }
    let mut changes = Vec::new();
    for (id, mut file) in files
        .into_iter()
        .flat_map(|(id, files)| files.into_iter().map(move |file| (id.clone(), file)))
    {
        let root = At::root(&file);
        let at = root.key("difficulty");
        decode::<format::Difficulty>(&at, Keys::Also(&["name", "description"]), report);
        if root.key("pack").node.is_some() {
            let fault = Fault::new(root.key("pack").key_span, "a difficulty has no `[pack]` table");
            report.add(fault.help("write `[difficulty]`, with a `name` and a `description`"));
        }
        let is_misspelt = |(name, _): &(&str, At<'_>)| {
            *name != "difficulty" && nearest(name, ["difficulty"]).is_some()
        };
        if let Some((name, table)) = root.entries().find(is_misspelt) {
            report.add(
                Fault::new(table.key_span, format!("a difficulty has no table `{name}`"))
                    .help(crate::source::Help::did_you_mean(name, "difficulty")),
            );
            return None;
        }
        file.take("pack");
        let blank = || Entry::new(file.span, Node::of_entries(Entries::new()));
        let header = file
            .entries()
            .and_then(|tables| tables.get("difficulty"))
            .cloned()
            .unwrap_or_else(blank);
        file.take("difficulty");
        changes.extend(
            parts.iter().position(|&it| it == id).map(|place| (place, header.node.clone(), file)),
        );
        merge::overlay(&mut headers, Node::of_entries(Entries::from([(id, header)])));
    }
    changes.order_by(|it| it.0);
    for (_, header, file) in changes {
        let root = Node::of_entries(Entries::from([(
            "difficulty".to_owned(),
            Entry::new(header.span, header),
        )]));
        At::root(&root)
            .key("difficulty")
            .key("remove")
            .elements()
            .for_each(|key| merge::remove(merged, &key, report));
        merge::change(merged, file);
    }
    Some(headers)
}
