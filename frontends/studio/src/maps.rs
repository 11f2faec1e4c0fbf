//! Showing zones and rooms, painting them, and joining them with portals.

use serde::Deserialize;
use serde_json::{Value, json};
use tomlquest_authoring::edit::{Edit, quoted};
use tomlquest_authoring::rename::check_new_id;
use tomlquest_authoring::{Project, naming};
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::ZoneId;
use tomlquest_paint::Preview;

use crate::art::{Icons, data_url};
use crate::drawing::{Drawing, Mark, Paint, START};
use crate::records::{inline, name_for};
use crate::refusal::{Answer, Refusal};
use crate::snapshot::{Snapshot, stamp};
use crate::studio::Studio;

const SIDES: std::ops::RangeInclusive<usize> = 3..=1024;
const OF_A_GENERATOR: [&str; 7] =
    ["size", "generator", "wall_percent", "place", "rooms", "corridor", "doorway"];

#[derive(Deserialize)]
pub struct Map {
    table: String,
    id: String,
    #[serde(default)]
    seed: u64,
}

impl Map {
    fn keys(&self) -> Answer<[&str; 2]> {
        if ["zones", "rooms"].contains(&&*self.table) {
            Ok([&self.table, &self.id])
        } else {
            Err("only zones and rooms have maps".into())
        }
    }

    /// A new game of its seed, with nothing hidden.
    fn game(&self, snapshot: &Snapshot) -> Answer<(Game, ZoneId)> {
        let pack = &snapshot.last_good()?.pack;
        let zone = pack
            .zones
            .find(&self.id)
            .filter(|_| self.table == "zones")
            .ok_or("this has no picture of its own")?;
        Ok((Game::new(pack.clone(), self.seed).map_err(|it| it.to_string())?.laid_open(), zone))
    }
}

fn stamp_of(drawing: &Drawing<'_>) -> String {
    stamp(Vec::from_iter(
        drawing
            .rows
            .iter()
            .map(|row| Vec::from_iter(row.iter().map(|it| (it, drawing.legend.get(it))))),
    ))
}

/// A drawing as its rows, and any other map as a picture.
pub fn map(studio: &Studio, asked: Map) -> Answer {
    let snapshot = studio.now();
    let (project, drawing) = (&snapshot.project, Drawing::of(&snapshot.project, asked.keys()?)?);
    let has = |key: &str| project.value(&[&asked.table, &asked.id, key]).is_some();
    if !has("map") {
        let (game, zone) = asked.game(&snapshot)?;
        let view = game.view(SeatId::FIRST);
        let (size, preview) = (
            view.world().map(zone).size(),
            Preview { view, zones: &[(zone, "")], languages: &[], is_bare: false, scale: None },
        );
        let picture = data_url(&preview.paint().map_err(|_| "the map is too large to show")?);
        return Ok(
            json!({ "kind": if has("tiled") { "tiled" } else { "generated" }, "size": [size.width, size.height], "picture": picture, "stamp": stamp_of(&drawing) }),
        );
    }
    let mut icons = Icons::of(&snapshot);
    let ids = drawing
        .legend
        .values()
        .flat_map(|it| [it.terrain.as_deref(), it.thing.as_deref()])
        .chain([drawing.floor])
        .flatten();
    let mut pictures = Value::from_iter(ids.map(|id| {
        (id, project.table_of(&naming::placed(), id).and_then(|table| icons.of_record(table, id)))
    }));
    pictures[START.to_string()] = icons.of_record("player", "").into();
    Ok(json!({
        "kind": "drawn",
        "size": [drawing.rows.iter().map(Vec::len).max(), drawing.rows.len()],
        "rows": Value::from_iter(drawing.rows.iter().map(String::from_iter)),
        "legend": Value::from_iter(drawing.legend.iter().map(|(glyph, mark)| (glyph.to_string(), json!(mark)))),
        "floor": drawing.floor,
        "icons": pictures,
        "has_scatter": has("place"),
        "stamp": stamp_of(&drawing),
    }))
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stroke {
    Paint {
        tiles: Vec<[usize; 2]>,
        with: Paint,
    },
    Resize([usize; 2]),
    /// Makes a drawing of what the generator gives on the seed.
    Keep,
}

#[derive(Deserialize)]
pub struct Drawn {
    map: Map,
    stroke: Stroke,
    /// That of the map as the page saw it.
    stamp: String,
}

fn check_size(size: [usize; 2]) -> Answer<()> {
    if size.iter().all(|it| SIDES.contains(it)) {
        Ok(())
    } else {
        Err(format!("each side of a map is from {} to {} tiles", SIDES.start(), SIDES.end()).into())
    }
}

fn keep(
    snapshot: &Snapshot,
    map: &Map,
    drawing: &mut Drawing<'_>,
    edit: &mut Edit<'_>,
) -> Answer<()> {
    let (game, zone) = map.game(snapshot)?;
    let (pack, world) = (game.pack(), game.view(SeatId::FIRST).world());
    for tiles in world.map(zone).rows() {
        let mut row = Vec::new();
        for tile in tiles {
            let (terrain, kind) = (
                Some(pack.terrain.key(tile.terrain).to_owned()),
                tile.thing.map(|it| world[it].kind),
            );
            let mark = Mark { terrain, thing: kind.map(|it| pack.kinds.key(it).to_owned()) };
            row.push(if kind == Some(pack.player.kind) { START } else { drawing.glyph(mark)? });
        }
        drawing.rows.push(row);
    }
    let is_there = |key: &&&str| snapshot.project.value(&["zones", &map.id, key]).is_some();
    for key in OF_A_GENERATOR.iter().filter(is_there) {
        edit.remove(&["zones", &map.id, key])?;
    }
    let inherits_a_place = snapshot.project.value(&["zones", &map.id, "like"]).is_some();
    Ok(if inherits_a_place { edit.write(&["zones", &map.id, "place"], "{}") } else { Ok(()) }?)
}

pub fn draw(studio: &Studio, Drawn { map, stroke, stamp }: Drawn) -> Answer {
    let keys = map.keys()?;
    let what = match stroke {
        Stroke::Paint { .. } => "Paint",
        Stroke::Resize(_) => "Resize",
        Stroke::Keep => "Keep a seed of",
    };
    let after = studio.edit(&format!("{what} {}", map.id), |snapshot, edit| {
        let (project, mut drawing) = (&snapshot.project, Drawing::of(&snapshot.project, keys)?);
        if stamp_of(&drawing) != stamp {
            return Err(Refusal::Overtaken(
                format!("`{}` has been changed elsewhere, so this stroke was not made", map.id),
                Value::Null,
            ));
        }
        match stroke {
            Stroke::Keep if drawing.rows.is_empty() => keep(snapshot, &map, &mut drawing, edit)?,
            _ if drawing.rows.is_empty() => return Err("only a drawn map can be painted".into()),
            Stroke::Keep => {}
            Stroke::Resize(size) => check_size(size).map(|()| drawing.resize(size))?,
            Stroke::Paint { with: Paint::Id(id) | Paint::Under(id), .. }
                if project.table_of(&naming::placed(), &id).is_none() =>
            {
                return Err(format!("the pack has no `{id}` to paint with").into());
            }
            Stroke::Paint { tiles, with: with @ Paint::Start } => {
                tiles.last().map_or(Ok(()), |&tile| drawing.paint(tile, &with))?;
                if map.table == "zones" {
                    edit.set(&["player", "start"], &quoted(&map.id))?;
                }
            }
            Stroke::Paint { tiles, with } => {
                tiles.into_iter().try_for_each(|tile| drawing.paint(tile, &with))?
            }
        }
        drawing.write(edit)
    })?;
    Ok(json!({ "stamp": stamp_of(&Drawing::of(&after.project, keys)?) }))
}

#[derive(Deserialize)]
pub struct NewZone {
    id: String,
    size: [usize; 2],
    floor: String,
    wall: String,
    /// With none, it is drawn.
    generator: Option<String>,
    like: Option<String>,
}

pub fn add_zone(studio: &Studio, asked: NewZone) -> Answer {
    let NewZone { id, size, floor, wall, generator, like } = asked;
    check_size(size)?;
    let [width, height] = size;
    let row = |y| {
        if y % (height - 1) == 0 {
            "#".repeat(width) + "\n"
        } else {
            format!("#{}#\n", ".".repeat(width - 2))
        }
    };
    let mut entries = vec![("name", name_for(&id))];
    entries.extend(like.map(|it| ("like", quoted(&it))));
    entries.extend([("floor", quoted(&floor)), ("wall", quoted(&wall))]);
    entries.extend(match generator {
        Some(generator) => {
            vec![("size", format!("[{width}, {height}]")), ("generator", quoted(&generator))]
        }
        None => vec![("map", quoted(&String::from_iter((0..height).map(row))))],
    });
    studio.edit(&format!("Add zones.{id}"), |snapshot, edit| {
        check_new_id(&snapshot.project, "zones", &id)?;
        Ok(edit.write(&["zones", &id], &inline(entries))?)
    })?;
    Ok(Value::Null)
}

#[derive(Deserialize)]
pub struct End {
    zone: String,
    /// A generator finds its own.
    tile: Option<[usize; 2]>,
}

#[derive(Deserialize)]
pub struct Joining {
    ends: [End; 2],
}

/// The sprite of one of the pack's portals.
fn look_of_a_portal(project: &Project) -> Option<String> {
    let (id, portal) = project.value(&["portals"])?.entries().next()?;
    portal
        .get("sprite")
        .map(|it| it.to_string())
        .or_else(|| project.value(&["sprites", id]).map(|_| quoted(id)))
}

pub fn join(studio: &Studio, Joining { ends }: Joining) -> Answer {
    let [from, to] = ends.each_ref().map(|it| it.zone.as_str());
    if from == to {
        return Err("a portal joins two different zones".into());
    }
    let mut id = format!("to-{to}");
    studio.edit(&format!("Join {from} and {to}"), |snapshot, edit| {
        let project = &snapshot.project;
        let names = [id.clone()].into_iter().chain((2..100).map(|nth| format!("{id}-{nth}")));
        id = Vec::from_iter(names)
            .into_iter()
            .find(|it| check_new_id(project, "portals", it).is_ok())
            .ok_or("there is no free id for the portal")?;
        let entries = [
            ("name", quoted("Passage")),
            ("between", format!("[{}, {}]", quoted(from), quoted(to))),
        ];
        edit.write(
            &["portals", &id],
            &inline(entries.into_iter().chain(look_of_a_portal(project).map(|it| ("sprite", it)))),
        )?;
        for End { zone, tile } in &ends {
            let mut drawing = Drawing::of(project, ["zones", zone])?;
            if let Some(tile) = tile.filter(|_| !drawing.rows.is_empty()) {
                drawing.paint(tile, &Paint::Id(id.clone()))?;
                drawing.write(edit)?;
            } else if project.value(&["zones", zone, "tiled"]).is_some() {
                edit.set(&["zones", zone, "place", &id], "1")?;
            }
        }
        Ok(())
    })?;
    Ok(json!({ "id": id }))
}
