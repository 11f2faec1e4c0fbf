//! Seeing and hearing a pack's art and the stock's, and choosing from the stock or from a file.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};
use tomlquest_authoring::edit::{Edit, quoted};
use tomlquest_authoring::{Project, Shape, in_stock};
use tomlquest_driver::library::of_the_stock;
use tomlquest_engine::pack::{CUES, Folder, Loader, Pack};
use tomlquest_paint::{Art, Canvas, Fonts, Pose};
use tomlquest_screens::Icon;
use tomlquest_sound::Mixer;

use crate::history::Change;
use crate::records::{check_seen, inline};
use crate::refusal::Answer;
use crate::sheets::{PAGE, matches, name};
use crate::snapshot::Snapshot;
use crate::studio::{Studio, changes_of};

/// The page takes sound as pairs of 32-bit floats, so many a second.
const RATE: usize = 44_100;
const MOST_SECONDS: usize = 20;
const LARGEST_ICON: i32 = 64;

pub fn data_url(picture: &Canvas) -> String {
    let mut png = Vec::new();
    // Writing to memory cannot fail.
    let _ = picture.write_png(&mut png);
    format!("data:image/png;base64,{}", STANDARD.encode(png))
}

/// Draws records as the window does.
pub struct Icons<'a> {
    pack: Option<&'a Pack>,
    art: Art,
    fonts: Fonts,
}

impl<'a> Icons<'a> {
    fn new(pack: Option<&'a Pack>) -> Self {
        Self {
            pack,
            art: Art::default(),
            fonts: pack.map(|it| Fonts::of(it, &[])).unwrap_or_default(),
        }
    }

    pub fn of(snapshot: &'a Snapshot) -> Self {
        Self::new(snapshot.last_good().ok().map(|it| &*it.pack))
    }

    pub fn of_record(&mut self, table: &str, id: &str) -> Option<String> {
        let pack = self.pack?;
        let icon = match table {
            "player" => Icon::Kind(pack.player.kind),
            "items" => Icon::Item(pack.items.find(id)?),
            "recipes" => Icon::Item(pack[pack.recipes.find(id)?].makes.first()?.0),
            "terrain" => Icon::Terrain(pack.terrain.find(id)?),
            "sprites" => Icon::Sprite(pack.sprites.find(id)?),
            "statuses" => Icon::Status(pack.statuses.find(id)?),
            "classes" | "modes" => Icon::Start(pack.starts.find(id)?),
            "shots" => Icon::Shot(pack.shots.find(id)?),
            "roles" => Icon::Role(pack.roles.find(id)?),
            "seats" => Icon::Persona(pack.personas.find(id)?),
            "counters" | "stats" | "gauges" | "skills" | "perks" => {
                Icon::Counter(pack.counters.find(id)?)
            }
            _ => Icon::Kind(pack.kinds.find(id).filter(|_| is_drawn(table))?),
        };
        let sprite = Art::sprite(pack, icon);
        let side = sprite.map_or(32, |it| i32::from(it.tile).min(LARGEST_ICON));
        Some(data_url(&self.art.image(
            pack,
            &mut self.fonts,
            icon,
            Pose::still(sprite),
            (side, side),
        )))
    }
}

fn is_drawn(table: &str) -> bool {
    Shape::at(&[table, "", "glyph"]).is_some()
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Medium {
    Sprites,
    Sounds,
    Music,
}

impl Medium {
    fn table(self) -> &'static str {
        ["sprites", "sounds", "music"][self as usize]
    }
}

#[derive(Deserialize)]
pub struct Listing {
    medium: Medium,
    #[serde(default)]
    filter: String,
}

/// A record that is drawn, or an occasion for sound.
#[derive(Deserialize)]
pub struct Use {
    table: String,
    id: String,
    /// The TOML that said what it had, as the page saw it.
    was: Option<String>,
}

/// Those of the value that says what a record or an occasion has.
fn keys_of<'a>(table: &'a str, id: &'a str) -> Vec<&'a str> {
    match table {
        "player" => vec![table, "sprite"],
        "sounds" | "music" => vec![table, id],
        _ => vec![table, id, "sprite"],
    }
}

/// All that can have a sprite, a sound or a tune, and what each has.
pub fn uses(studio: &Studio, Listing { medium, filter }: Listing) -> Answer {
    let (snapshot, filter) = (studio.now(), filter.to_lowercase());
    let (project, table, mut icons) = (&snapshot.project, medium.table(), Icons::of(&snapshot));
    let drawn = Vec::from_iter(
        ["monsters", "npcs"]
            .into_iter()
            .chain(Shape::root().keys().map(|(it, _)| it).filter(|it| is_drawn(it))),
    );
    let all = match medium {
        Medium::Sprites => [vec![("player", "player")], project.ids(&drawn, false)].concat(),
        Medium::Sounds => CUES.iter().map(|&id| (table, id)).collect(),
        Medium::Music => ["title", "fight"]
            .into_iter()
            .chain(project.ids(&["zones", "songs", "phases"], false).into_iter().map(|it| it.1))
            .map(|id| (table, id))
            .collect(),
    };
    let found = Vec::from_iter(
        all.into_iter().filter(|&(table, id)| matches(&filter, id, project.value(&[table, id]))),
    );
    let each = |&(table, id): &(&str, &str)| {
        let own = project.value(&keys_of(table, id));
        let source = own.and_then(|it| {
            it.text().or_else(|| {
                it.get("like").or(it.get("file")).map_or(Some("its own notes"), |it| it.text())
            })
        });
        json!({
            "table": table,
            "id": id,
            "name": project.value(&[table, id]).and_then(name),
            "icon": icons.of_record(table, id),
            "source": source,
            "was": own.map(|it| it.to_string()),
        })
    };
    Ok(
        json!({ "total": found.len(), "uses": Value::from_iter(found.iter().take(3 * PAGE).map(each)) }),
    )
}

pub fn stock(_: &Studio, Listing { medium, .. }: Listing) -> Answer {
    let names = in_stock(medium.table());
    let pack = (medium == Medium::Sprites)
        .then(|| of_the_stock("sprites", names).load())
        .transpose()?
        .map(|it| it.pack);
    let mut icons = Icons::new(pack.as_deref());
    Ok(names.iter().enumerate().map(|(nth, name)| json!({ "id": name, "icon": icons.of_record("sprites", &nth.to_string()) })).collect())
}

#[derive(Deserialize)]
pub struct Heard {
    medium: Medium,
    /// An occasion of the pack, or a name of the stock.
    id: String,
}

pub fn sound(studio: &Studio, Heard { medium, id }: Heard) -> Answer<Vec<u8>> {
    let (snapshot, is_of_the_stock) = (studio.now(), in_stock(medium.table()).contains(&id));
    let pack = if is_of_the_stock {
        of_the_stock(medium.table(), std::slice::from_ref(&id)).load()?.pack
    } else {
        snapshot.last_good()?.pack.clone()
    };
    let all = if medium == Medium::Music { &pack.music } else { &pack.sounds };
    let found = if is_of_the_stock { all.ids().next() } else { all.find(&id) };
    let (mut mixer, mut bytes) = (Mixer::default(), Vec::new());
    mixer.set_volumes(100, 100);
    mixer.play(all[found.ok_or("there is no sound for that yet")?].clone());
    while !mixer.is_silent() && bytes.len() < 8 * RATE * MOST_SECONDS {
        let mut frames = [[0.0; 2]; 1024];
        mixer.fill(&mut frames, RATE as u32);
        bytes.extend(frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
    }
    Ok(bytes)
}

impl Use {
    /// `value` is the name of a sprite, or a whole sound.
    fn give(&self, project: &Project, edit: &mut Edit<'_>, value: &str) -> Answer<()> {
        let keys = keys_of(&self.table, &self.id);
        Shape::at(&keys).ok_or("that has no sprite or sound")?;
        check_seen(project, &keys, self.was.as_deref())?;
        Ok(edit.write(&keys, value)?)
    }

    fn is_heard(&self) -> bool {
        self.table == "sounds" || self.table == "music"
    }
}

#[derive(Deserialize)]
pub struct Choice {
    #[serde(rename = "for")]
    user: Use,
    name: String,
}

pub fn choose(studio: &Studio, Choice { user, name }: Choice) -> Answer {
    let value = if user.is_heard() { inline([("like", quoted(&name))]) } else { quoted(&name) };
    studio.edit(&format!("Give {} {name}", user.id), |snapshot, edit| {
        user.give(&snapshot.project, edit, &value)
    })?;
    Ok(Value::Null)
}

#[derive(Deserialize)]
pub struct Upload {
    #[serde(rename = "for")]
    user: Use,
    name: String,
    /// Of a picture: the size of a cell, and the column and the row of the one to take.
    #[serde(default)]
    cell: [[u32; 2]; 2],
}

impl Upload {
    fn record(&self, file: &str) -> String {
        let [[width, height], [column, row]] = self.cell;
        match self.user.is_heard() {
            true => inline([("file", quoted(file))]),
            false => inline([
                ("sheet", quoted(file)),
                ("cell", format!("[{width}, {height}]")),
                ("tile_size", width.to_string()),
                ("frames", format!("[[{column}, {row}]]")),
            ]),
        }
    }

    /// By loading a pack that has only this.
    fn check(&self, file: &str, bytes: &[u8]) -> Answer<()> {
        let key = if self.user.is_heard() { "music.title" } else { "sprites.player" };
        let text = format!(
            "pack.id = 'a'\nterrain.a = {{}}\nzones.a = {{ floor = 'a', map = '@' }}\n{key} = {}",
            self.record(file)
        );
        let loaded = Loader::new(Folder::in_memory(
            "",
            [("pack.toml", text.into_bytes()), (file, bytes.to_vec())],
        ))
        .load();
        let cause = |faults: tomlquest_engine::source::Diagnostics| {
            faults.first().map(|it| it.message.replacen(&format!("`{key}."), "its `", 1))
        };
        loaded.map(drop).map_err(|faults| {
            format!("`{}` cannot be used: {}", self.name, cause(faults).unwrap_or_default()).into()
        })
    }
}

/// Copies a file into the pack, under a name that nothing else has, and uses it.
pub fn upload(studio: &Studio, asked: Upload, bytes: &[u8]) -> Answer {
    let plain = |text: &str| {
        String::from_iter(text.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }))
            .to_lowercase()
    };
    let (stem, ending) = asked
        .name
        .rsplit_once('.')
        .map(|(stem, ending)| (plain(stem), plain(ending)))
        .ok_or("the file's name has no ending")?;
    let (user, folder) = (&asked.user, if asked.user.is_heard() { "sound" } else { "art" });
    let numbered =
        |name: &str, nth| if nth == 1 { name.to_owned() } else { format!("{name}-{nth}") };
    asked.check(&format!("{folder}/{stem}.{ending}"), bytes)?;
    studio.change(&format!("Give {} {}", user.id, asked.name), |snapshot, root: &Path| {
        let (project, mut edit) = (&snapshot.project, Edit::new(&snapshot.project));
        let is_same = |file: &str| {
            !project.folder().leads_outside(file)
                && tomlquest_desktop::files::read(&root.join(file)).is_ok_and(|it| it == bytes)
        };
        let mut files = (1..1000).map(|nth| format!("{folder}/{}.{ending}", numbered(&stem, nth)));
        let file = files
            .find(|it| root.join(it).symlink_metadata().is_err() || is_same(it))
            .ok_or("there is no free name for the file")?;
        let mut ids = (1..1000).map(|nth| numbered(&format!("{}-picture", user.id), nth));
        match ids.find(|id| project.value(&["sprites", id]).is_none()).filter(|_| !user.is_heard())
        {
            Some(id) => {
                edit.write(&["sprites", &id], &asked.record(&file))?;
                user.give(project, &mut edit, &quoted(&id))?;
            }
            None => user.give(project, &mut edit, &asked.record(&file))?,
        }
        let copy = (!is_same(&file)).then(|| Change {
            path: root.join(&file),
            before: None,
            after: Some(bytes.to_vec()),
        });
        Ok(copy.into_iter().chain(changes_of(edit)).collect())
    })?;
    Ok(Value::Null)
}
