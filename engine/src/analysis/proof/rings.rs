//! Finds conversations that go round with no end.

use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::naming::listed;
use crate::pack::{DialogueId, Effect, Id, Pack};
use crate::source::{At, Fault, Report};

/// Dialogues whose every choice leads to another of them.
pub(super) fn warn_of_rings(pack: &Pack, root: &At<'_>, report: &mut Report) {
    let edges = pack.dialogues.iter().flat_map(|(id, line)| {
        line.choices.iter().map(move |next| (id.index() as u32, next.index() as u32))
    });
    for ring in kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)) {
        let ring: BTreeSet<DialogueId> =
            ring.into_iter().map(|node| DialogueId::from_index(node.index())).collect();
        let stays_in = |&id: &DialogueId| {
            let (choices, effects) = (&pack[id].choices, &pack[id].effects);
            let ends_the_game = Effect::wins(effects) || Effect::loses(effects);
            !choices.is_empty() && !ends_the_game && choices.iter().all(|next| ring.contains(next))
        };
        if let Some(&first) = ring.first().filter(|_| ring.iter().all(stays_in)) {
            let names = ring.iter().map(|&id| format!("`dialogues.{}`", pack.dialogues.key(id)));
            let problem = format!(
                "a conversation never ends unless the player walks off: it goes round {}",
                listed(names, "and")
            );
            let fault =
                Fault::new(root.key_span_of(&["dialogues", pack.dialogues.key(first)]), problem);
            report.add(fault.help("give one of them a choice that has no `choices`").warning());
        }
    }
}
