//! `[rooms]`, and the zones that stamp them.

use indexmap::IndexMap;

use super::Compiler;
use super::names::Counted;
use super::site::Setting;
use crate::pack::{Draw, Drawing, Grid, Id, Room, Size, TerrainId, alternatives, format, shelve};
use crate::source::{At, Fault};

/// Each room as written, and whether a zone has stamped it.
pub(super) type Rooms = IndexMap<String, (format::Room, bool)>;

type Ground = (Option<TerrainId>, Option<TerrainId>);

impl Compiler<'_> {
    pub(super) fn read_rooms(&mut self) -> Rooms {
        let mut rooms = Rooms::new();
        self.each_record("rooms", format::PLAIN_RECORD, |this, id, at, written: format::Room| {
            if at.key("tiled").node.is_none() && written.one_of.is_empty() {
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
            let fault = at.fault(format!("names `{id}`, which is not in `rooms`"));
            let Some(written) = self.take_room(rooms, id, fault.at(at.key(id).key_span)) else {
                continue;
            };
            let choices = self.choices(rooms, id, written);
            if count.is_nothing() {
                continue;
            }
            let drawn = Vec::from_iter(choices.into_iter().filter_map(|(id, written)| {
                self.room(&id, &written, ground, setting).map(|drawing| (id, drawing))
            }));
            let sizes = drawn.iter().map(|(_, (drawing, _))| drawing.terrain.size());
            let size = sizes.fold(Size { width: 0, height: 0 }, |most, it| Size {
                width: most.width.max(it.width),
                height: most.height.max(it.height),
            });
            // With one size, any of them fits wherever the loader has found room.
            stamps.extend(drawn.into_iter().enumerate().map(
                |(nth, (id, (mut drawing, floor)))| {
                    let own = drawing.terrain;
                    drawing.terrain = Grid::from_fn(size, |pos| *own.get(pos).unwrap_or(&floor));
                    Room { id, drawing, count, is_alternative: nth > 0 }
                },
            ));
        }
        stamps
    }

    fn take_room(&mut self, rooms: &mut Rooms, id: &str, fault: Fault) -> Option<format::Room> {
        let Some((written, is_used)) = rooms.get_mut(id) else {
            self.dangling(fault, id, &["rooms"], rooms.keys().map(String::as_str));
            return None;
        };
        *is_used = true;
        Some(written.clone())
    }

    /// The rooms of its `one_of`, or else itself.
    fn choices(
        &mut self,
        rooms: &mut Rooms,
        id: &str,
        written: format::Room,
    ) -> Vec<(String, format::Room)> {
        if written.one_of.is_empty() {
            return vec![(id.to_owned(), written)];
        }
        let table = self.root.key("rooms");
        let record = table.key(id);
        let at = record.key("one_of");
        let choice = |id: String| {
            let fault = at.fault(format!("names `{id}`, which is not in `rooms`"));
            let room = self.take_room(rooms, &id, fault)?;
            if !room.one_of.is_empty() {
                let fault = at.fault(format!("names `{id}`, which is a choice itself"));
                self.report.add(fault.help("list its rooms here"));
                return None;
            }
            Some((id, room))
        };
        written.one_of.into_iter().filter_map(choice).collect()
    }

    /// Its drawing and its floor.
    fn room(
        &mut self,
        id: &str,
        written: &format::Room,
        (floor, wall): Ground,
        setting: &Setting<'_>,
    ) -> Option<(Drawing, TerrainId)> {
        let table = self.root.key("rooms");
        let at = table.key(id);
        let own = (
            self.ground(&at.key("floor"), setting, false),
            self.ground(&at.key("wall"), setting, true),
        );
        Some((self.drawing(&at, written, (own.0.or(floor), own.1.or(wall)), setting)?.0, floor?))
    }

    /// The row of floor below the rooms when they are packed, if the most that may come all fit.
    pub(super) fn check_rooms_fit(
        &mut self,
        zone: &At<'_>,
        size: Size,
        rooms: &[Room],
    ) -> Option<u16> {
        let sizes = alternatives(rooms).map(|set| &set[0]).flat_map(|room| {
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
            if written.one_of.is_empty() {
                self.room(id, written, (any, any), setting);
            }
            if !had_errors {
                let fault = table.key(id).key_fault("is stamped into no zone");
                self.report.add(
                    fault.help(format!("give a generated zone `rooms = {{ {id} = 1 }}`")).warning(),
                );
            }
        }
    }
}
