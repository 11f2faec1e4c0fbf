//! Difficulties: overlays inside a pack, of which a game uses one.

use super::merge;
use super::merge::Merged;
use crate::pack::folder::DIFFICULTIES;
use crate::pack::{USUAL_DIFFICULTY, format};
use crate::source::{
    At, Entries, Entry, Fault, Keys, Node, Report, Span, choices, decode, nearest,
};

/// Lays the chosen difficulty over the pack. Gives each one's `[difficulty]` table, by its id.
pub(super) fn apply(merged: &mut Merged, chosen: &str, report: &mut Report) -> Option<Node> {
    let mut headers = Node::of_entries(Entries::new());
    let files = std::mem::take(&mut merged.difficulties);
    if !files.contains_key(chosen) && chosen != USUAL_DIFFICULTY {
        let known = files.keys().map(String::as_str).chain([USUAL_DIFFICULTY]);
        let help = match files.len() {
            0 => format!("it has only `{USUAL_DIFFICULTY}`; add `{DIFFICULTIES}/{chosen}.toml`"),
            _ => choices(chosen, known),
        };
        let fault = Fault::new(Span::default(), format!("the pack has no difficulty `{chosen}`"));
        report.add(fault.help(help).certain());
        return None;
    }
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
                    .help("did you mean `difficulty`?"),
            );
            return None;
        }
        if id == chosen {
            at.key("remove").elements().for_each(|key| merge::remove(merged, &key, report));
        }
        file.take("pack");
        let blank = || Entry::new(file.span, Node::of_entries(Entries::new()));
        let header = file
            .entries()
            .and_then(|tables| tables.get("difficulty"))
            .cloned()
            .unwrap_or_else(blank);
        file.take("difficulty");
        if id == chosen {
            merge::change(merged, file);
        }
        merge::overlay(&mut headers, Node::of_entries(Entries::from([(id, header)])));
    }
    Some(headers)
}
