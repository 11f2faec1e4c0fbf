//! Finds events that set each other off without end.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::facts::live;
use super::naming::{listed, trigger_path};
use crate::pack::{Consequence, Effect, Id, IncidentId, Pack, Trigger};
use crate::source::{At, Fault, Report};

/// Events that set each other off at once, with nothing that could stop them.
pub(super) fn warn_of_runaways(pack: &Pack, root: &At<'_>, report: &mut Report) {
    let sure = pack.incidents.iter().filter(|(_, incident)| {
        incident.after == 0 && incident.when.is_empty() && incident.is_sure()
    });
    let edges = sure.flat_map(|(id, incident)| {
        Effect::accounts(live(&incident.effects)).filter_map(move |it| {
            let Consequence::LeadsTo(Trigger::Incident(next)) = it else { return None };
            Some((id.index() as u32, next.index() as u32))
        })
    });
    let graph = DiGraph::<(), ()>::from_edges(edges);
    for mut ring in kosaraju_scc(&graph)
        .into_iter()
        .filter(|ring| ring.len() > 1 || graph.contains_edge(ring[0], ring[0]))
    {
        ring.sort();
        let path = |node: &petgraph::graph::NodeIndex| {
            trigger_path(pack, Trigger::Incident(IncidentId::from_index(node.index())))
        };
        let names = listed(ring.iter().map(|node| format!("`{}`", path(node).join("."))), "and");
        let problem = format!(
            "{names} {} off without end, and would be stopped",
            if ring.len() > 1 { "set each other" } else { "sets itself" }
        );
        report.add(
            Fault::new(root.key_span_of(&path(&ring[0])), problem)
                .help("give one of them a `when`, a `chance_percent` or an `after`")
                .warning(),
        );
    }
}
