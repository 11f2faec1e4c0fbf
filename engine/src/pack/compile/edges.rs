//! Zones that join at their edges.

use super::Compiler;
use crate::pack::{Direction, Layout, Table, Zone, ZoneId};

impl Compiler<'_> {
    /// Gives each edge its way back, unless that one leads elsewhere.
    pub(super) fn join_edges(&mut self, zones: &mut Table<ZoneId, Zone>) {
        if zones.len() != self.names.zones.len() {
            return;
        }
        let (table, mut joints) = (self.root.key("zones"), Vec::new());
        for (id, way) in zones.ids().flat_map(|id| Direction::ALL.map(|way| (id, way))) {
            let record = table.key(zones.key(id));
            let list = record.key("edges");
            let Some(other) = self.zone(&list.key(way.word())) else { continue };
            let is_walled = |&id: &ZoneId| matches!(zones[id].layout, Layout::Generated { .. });
            if let Some(walled) = [id, other].into_iter().find(is_walled) {
                let fault = list.key(way.word()).fault(format!(
                    "joins `{}`, which is generated and so has a wall all round",
                    zones.key(walled)
                ));
                self.report.add(fault.help("draw that zone, or join the two with a portal"));
            }
            joints.push((id, way, other));
        }
        let back = joints.iter().map(|&(id, way, other)| (other, way.opposite(), id));
        for (id, way, other) in back.chain(joints.iter().copied()) {
            zones.get_mut(id).into_iter().for_each(|zone| zone.edges[way as usize] = Some(other));
        }
    }
}
