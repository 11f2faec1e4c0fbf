//! `[groups]`.

use super::Compiler;
use super::kinds::Kinds;
use crate::pack::{Group, GroupId, Id, Placeable, Table, format};
use crate::source::{At, MAX_AMOUNT, MAX_DEPTH, grouped};

type Groups = Table<GroupId, Group>;

impl Compiler<'_> {
    pub(super) fn groups(&mut self, kinds: &Kinds) -> Groups {
        let mut groups = Groups::default();
        self.each_record("groups", format::PLAIN_RECORD, |this, id, at, written: format::Group| {
            groups.insert(id, this.group(at, &written, kinds));
        });
        let mut depths = vec![None; groups.len()];
        for id in groups.ids() {
            self.depth(&groups, id, &mut Vec::new(), &mut depths);
        }
        groups
    }

    fn group(&mut self, at: &At<'_>, written: &format::Group, kinds: &Kinds) -> Group {
        let (mut members, mut total, list) = (Vec::new(), 0_u32, at.key("weights"));
        let Some(weights) =
            self.required::<format::Group, _>(at, "weights", written.weights.as_ref())
        else {
            return Group { members, weights: Vec::new() };
        };
        let (weights, mut own) = (self.asked(&list, weights), Vec::new());
        for (id, &amount) in &weights {
            self.check_reads_only_depth(&list.key(id), amount);
            let weight = if amount.formula.is_some() { 1 } else { amount.low };
            let fault = |problem| list.fault(problem).at(list.key(id).key_span);
            match self.placeable(id, fault).filter(|_| weight > 0) {
                Some(Placeable::Thing(kind)) if kinds[kind].portal.is_some() => {
                    let fault =
                        fault(format!("names the portal `{id}`, which cannot be left to chance"));
                    self.report.add(fault.help("take it out: portals are placed for you"));
                }
                member => {
                    total = total.saturating_add(weight);
                    members.extend(member.map(|member| (member, total)));
                    own.extend(member.map(|_| amount));
                }
            }
        }
        if weights.values().all(|weight| weight.is_zero())
            && weights.len() == list.entries().count()
        {
            self.report.add(
                list.fault("is empty, so there is nothing to draw")
                    .help("give one a weight above 0"),
            );
        } else if total > MAX_AMOUNT {
            let fault =
                list.fault(format!("add up to more than the limit of {}", grouped(MAX_AMOUNT)));
            self.report.add(fault.help("only their ratios matter: make them all smaller"));
        }
        let varies = own.iter().any(|it| it.formula.is_some());
        Group { members, weights: if varies { own } else { Vec::new() } }
    }

    /// How many groups a draw may go through. It reports a cycle, and a chain that is too long.
    fn depth(
        &mut self,
        groups: &Groups,
        id: GroupId,
        chain: &mut Vec<GroupId>,
        known: &mut [Option<usize>],
    ) -> usize {
        if let Some(depth) = known[id.index()] {
            return depth;
        }
        let (root, first) = (self.root, chain.iter().position(|&other| other == id));
        let mut depth = MAX_DEPTH + 1;
        if first.is_none() && chain.len() <= MAX_DEPTH {
            chain.push(id);
            let inner = groups[id].members.iter().map(|&(member, _)| match member {
                Placeable::Group(inner) => self.depth(groups, inner, chain, known),
                Placeable::Terrain(_) | Placeable::Thing(_) => 0,
            });
            depth = 1 + inner.max().unwrap_or(0);
            chain.pop();
        }
        if depth > MAX_DEPTH {
            let problem = match first {
                Some(first) => {
                    let ids: Vec<&str> =
                        chain[first..].iter().chain([&id]).map(|&id| groups.key(id)).collect();
                    format!("goes round in a cycle: {}", ids.join(" -> "))
                }
                None => format!("nests groups deeper than the limit of {MAX_DEPTH}"),
            };
            let fault = root.key("groups").key(groups.key(id)).key("weights").fault(problem);
            self.report.add(fault.help("name things in place of one of these groups"));
            depth = 0;
        }
        known[id.index()] = Some(depth);
        depth
    }
}
