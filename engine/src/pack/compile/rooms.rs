//! `[rooms]`, and the zones that stamp them.

use indexmap::IndexMap;

use super::Compiler;
use super::names::Counted;
use super::site::Setting;
use crate::pack::{Draw, Drawing, Id, Room, Size, TerrainId, format, shelve};
use crate::source::At;

/// Each room as written, and whether a zone has stamped it.
pub(super) type Rooms = IndexMap<String, (format::Room, bool)>;

type Ground = (Option<TerrainId>, Option<TerrainId>);

impl Compiler<'_> {
    pub(super) fn read_rooms(&mut self) -> Rooms {
        let mut rooms = Rooms::new();
        self.each_record("rooms", format::PLAIN_RECORD, |this, id, at, written: format::Room| {
            if at.key("tiled").node.is_none() {
                this.required::<format::Room, _>(at, "map", written.map.as_ref());
            }
            rooms.insert(id.to_owned(), (written, false));
        });
        rooms
    }

    /// The rooms counted at `at`, each drawn in the zone's own floor and wall unless it has others.
    pub(super) fn stamps(
        &mut self,
        at: &At<'_>,
        counts: &IndexMap<String, Draw>,
        (rooms, ground): (&mut Rooms, Ground),
        setting: &Setting<'_>,
    ) -> Vec<Room> {
        let mut stamps = Vec::new();
        for (id, &count) in counts {
            let Some((written, is_used)) = rooms.get_mut(id) else {
                let fault = at
                    .fault(format!("names `{id}`, which is not in `rooms`"))
                    .at(at.key(id).key_span);
                self.dangling(fault, id, &["rooms"], rooms.keys().map(String::as_str));
                continue;
            };
            *is_used = true;
            if !count.is_nothing() {
                let drawing = self.room(id, written, ground, setting);
                stamps.extend(drawing.map(|drawing| Room { id: id.clone(), drawing, count }));
            }
        }
        stamps
    }

    fn room(
        &mut self,
        id: &str,
        written: &format::Room,
        (floor, wall): Ground,
        setting: &Setting<'_>,
    ) -> Option<Drawing> {
        let table = self.root.key("rooms");
        let at = table.key(id);
        let own = (
            self.ground(&at.key("floor"), setting, false),
            self.ground(&at.key("wall"), setting, true),
        );
        Some(self.drawing(&at, written, (own.0.or(floor), own.1.or(wall)), setting)?.0)
    }

    /// The row of floor below the rooms when they are packed, if the most that may come all fit.
    pub(super) fn check_rooms_fit(
        &mut self,
        zone: &At<'_>,
        size: Size,
        rooms: &[Room],
    ) -> Option<u16> {
        let sizes = rooms.iter().flat_map(|room| {
            std::iter::repeat_n(room.drawing.terrain.size(), room.count.most() as usize)
        });
        let packed = shelve(size, sizes).map(|(_, floor_row)| floor_row);
        if packed.is_none() {
            let fault = zone.key("size").fault(format!(
                "is too small: {} x {} cannot hold its rooms, each with a path all round it",
                size.width, size.height
            ));
            let fault = fault.help("make the zone larger, or stamp fewer rooms");
            self.report.add(fault.related(zone.key("rooms").key_span, "its rooms"));
        }
        packed
    }

    /// Finds the faults of the rooms that no zone has drawn.
    pub(super) fn check_unused_rooms(&mut self, rooms: &Rooms, setting: &Setting<'_>) {
        let any = (!setting.terrain.is_empty()).then(|| TerrainId::from_index(0));
        let (table, had_errors) = (self.root.key("rooms"), self.report.has_errors());
        for (id, (written, _)) in rooms.iter().filter(|(_, (_, is_used))| !is_used) {
            self.room(id, written, (any, any), setting);
            if !had_errors {
                let fault = table.key(id).key_fault("is stamped into no zone");
                self.report.add(
                    fault.help(format!("give a generated zone `rooms = {{ {id} = 1 }}`")).warning(),
                );
            }
        }
    }
}
