//! Guesses what a map's layers, classes and properties mean, by the words that authors use, and keeps each
//! guess only if the map can then be walked.

use std::fmt::Write;

use indexmap::IndexSet;
use toml_edit::{Key, Value};
use tomlquest_driver::library::stock;
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::{Feature, Folder, Grid, Loader, Pos};
use tomlquest_engine::source::Diagnostics;

use super::gathering::Gathered;

const WALLS: &str = "wall walls collision collisions collide collides collidable collider colliders solid solids obstacle \
    obstacles blocked blocking blocker blockers blocks impassable unwalkable nowalk barrier barriers";
/// Of those, the ones for a layer that is only a mark.
const MARKS: &str = "collision collisions collider colliders collidable blocked blocking blocker blockers nowalk unwalkable";
const OPEN: &str = "walkable passable";
const ABOVE: &str = "above over overlay overhead foreground roof roofs canopy treetops";
const STARTS: &str = "start spawn playerstart startpoint spawnpoint player hero";
/// How many are tried, or listed.
const FEW: usize = 12;

/// Whether a name has one of some words, however it sets them apart.
fn has_word(name: &str, words: &str) -> bool {
    let mut spaced = String::new();
    for c in name.chars() {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.to_lowercase().split(' ').any(|own| words.split(' ').any(|word| word == own))
}

/// A line of the zone, and the reason for it.
#[derive(Clone)]
struct Guess {
    line: String,
    reason: String,
}

fn means(table: &str, key: &str, id: &str) -> String {
    format!("means.{table}.{} = \"{id}\"", Key::new(key))
}

fn start_at(Pos { x, y }: Pos) -> String {
    format!("start = [{x}, {y}]")
}

fn wall_guesses(features: &IndexSet<&Feature>) -> Vec<Guess> {
    let each = |feature: &&Feature| {
        let (table, key, what) = match feature {
            Feature::Layer(name) if has_word(name, WALLS) && !has_word(name, ABOVE) => {
                ("layers", name.clone(), "in the layer")
            }
            Feature::TileClass(class) | Feature::ObjectClass(class) if has_word(class, WALLS) => {
                ("classes", class.clone(), "of the class")
            }
            Feature::Property(name, value)
                if has_word(name, WALLS)
                    && ["true", "1", "yes"].contains(&&*value.to_lowercase()) =>
            {
                ("properties", name.clone(), "with the property")
            }
            Feature::Property(name, value)
                if has_word(name, OPEN) && ["false", "0"].contains(&&*value.to_lowercase()) =>
            {
                ("properties", format!("{name}={value}"), "with the property")
            }
            _ => return None,
        };
        Some((means(table, &key, "wall"), format!("Everything {what} `{key}` is a wall.")))
    };
    let all = indexmap::IndexMap::<_, _>::from_iter(features.iter().filter_map(each));
    all.into_iter().map(|(line, reason)| Guess { line, reason }).collect()
}

fn layers_guess(
    features: &IndexSet<&Feature>,
    words: &str,
    key: &str,
    reason: &str,
) -> Option<Guess> {
    let names = Vec::from_iter(features.iter().filter_map(|it| match it {
        Feature::Layer(name) if has_word(name, words) => Some(name.as_str()),
        _ => None,
    }));
    let line = format!("{key} = {}", Value::from_iter(names.iter().copied()));
    (!names.is_empty())
        .then(|| Guess { line, reason: format!("{reason}: `{}`.", names.join("`, `")) })
}

fn text(gathered: &Gathered, guesses: &[Guess]) -> String {
    let mut zone = format!("tiled = {}\n", Value::from(&gathered.files[0].0));
    // Writing to a string cannot fail.
    guesses.iter().for_each(|it| _ = writeln!(zone, "{}", it.line));
    let tile_size = gathered.tile_width.unwrap_or(16).clamp(4, 1024).to_string();
    tomlquest_content::FROM_TILED.replace("TILE_SIZE", &tile_size).replace("ZONE\n", &zone)
}

/// Which tiles are walls, and where the game starts.
struct Survey {
    walls: Grid<bool>,
    start: Pos,
}

impl Survey {
    /// The largest set of free tiles that are joined to each other.
    fn largest_area(&self) -> Vec<Pos> {
        let (mut is_closed, mut largest) = (self.walls.clone(), Vec::new());
        for first in self.walls.size().positions() {
            let (mut area, mut pile) = (Vec::new(), vec![first]);
            while let Some(pos) = pile.pop() {
                if is_closed.get(pos) == Some(&false) {
                    is_closed[pos] = true;
                    area.push(pos);
                    pile.extend(pos.neighbours());
                }
            }
            largest = if area.len() > largest.len() { area } else { largest };
        }
        largest
    }
}

/// The pack's text, and a sentence for each guess in it.
pub(super) fn pack_for(gathered: &Gathered) -> Result<(String, Vec<String>), Diagnostics> {
    let folder = |text: String, has_pictures: bool| {
        let files = gathered.files.iter().filter(|(_, bytes)| {
            has_pictures || !tomlquest_engine::pack::TiledFile::is_a_picture(bytes)
        });
        Folder::in_memory(
            "(the new pack)",
            files.cloned().chain([("pack.toml".to_owned(), text.into_bytes())]),
        )
    };
    let survey = |guesses: &[Guess], more: &[&str]| -> Result<Survey, Diagnostics> {
        let more = more.iter().map(|&line| Guess { line: line.to_owned(), reason: String::new() });
        let all = Vec::from_iter(guesses.iter().cloned().chain(more));
        let pack = Loader::new(folder(text(gathered, &all), false)).without_art().load()?.pack;
        let game = Game::new(pack, 0).map_err(|error| {
            tomlquest_engine::source::Diagnostic::error(&error.to_string(), None)
        })?;
        let view = game.view(SeatId::FIRST);
        Ok(Survey {
            walls: Grid::from_fn(view.map().size(), |pos| view.map()[pos].blocks),
            start: view.actor().pos,
        })
    };
    const CORNER: &str = "start = [0, 0]";
    let features = IndexSet::from_iter(&gathered.features);
    let mut guesses = wall_guesses(&features);
    let mut ground = survey(&guesses, &[CORNER])?;
    while ground.largest_area().len() < 2 && guesses.pop().is_some() {
        ground = survey(&guesses, &[CORNER])?;
    }
    let empty = Guess {
        line: "means.empty = \"wall\"".to_owned(),
        reason: "Where no layer has a tile is a wall.".to_owned(),
    };
    let walled = survey(&guesses, &[CORNER, &empty.line])?;
    if walled.walls != ground.walls
        && walled.largest_area().len() >= (ground.largest_area().len() / 8).max(4)
    {
        guesses.push(empty);
        ground = walled;
    }
    let marked = |feature: &&Feature| match feature {
        Feature::Name(name) if name == "@" || has_word(name, STARTS) => {
            Some((means("names", name, "@"), name.clone()))
        }
        Feature::ObjectClass(class) if has_word(class, STARTS) => {
            Some((means("classes", class, "@"), class.clone()))
        }
        _ => None,
    };
    let is_roomy = |pos: &Pos| ground.walls.get(*pos) == Some(&false);
    let at_object = features.iter().filter_map(marked).take(FEW).find_map(|(line, name)| {
        let start = survey(&guesses, &[&line]).ok()?.start;
        // A picture stays part of the map.
        let line =
            if features.contains(&Feature::Shown(name.clone())) { start_at(start) } else { line };
        let reason = format!("The game starts at the object `{name}`.");
        (is_roomy(&start) && start.neighbours().iter().any(is_roomy))
            .then_some(Guess { line, reason })
    });
    guesses.push(at_object.unwrap_or_else(|| {
        let (size, area) = (ground.walls.size(), ground.largest_area());
        let start = area
            .into_iter()
            .min_by_key(|pos| pos.distance(Pos::new(size.width / 2, size.height / 2)));
        let reason = "The game starts in the middle of the largest open space.".to_owned();
        Guess { line: start_at(start.unwrap_or_default()), reason }
    }));
    let has_walls = ground.walls.rows().flatten().any(|&it| it);
    guesses.extend(layers_guess(
        &features,
        ABOVE,
        "above",
        "These layers are drawn over the player",
    ));
    guesses.extend(layers_guess(
        &features,
        MARKS,
        "hide",
        "These layers only mark walls, and the game does not draw them",
    ));

    let mut pack = text(gathered, &guesses);
    Loader::new(folder(pack.clone(), true)).stock(stock()).load()?;
    let classes = Vec::from_iter(features.iter().filter_map(|it| match it {
        Feature::ObjectClass(class)
            if !pack.contains(&means("classes", class, "@")) && !has_word(class, WALLS) =>
        {
            Some(class.as_str())
        }
        _ => None,
    }));
    let plain = |class: &str| tomlquest_engine::source::printable(class).into_owned();
    let hints = classes
        .iter()
        .take(FEW)
        .map(|class| format!("# {}\n", means("classes", &plain(class), "some-id")));
    pack = pack.replace("# CLASSES\n", &String::from_iter(hints));
    let mut reasons = Vec::from_iter(guesses.into_iter().map(|it| it.reason));
    reasons.extend(
        features
            .contains(&Feature::Shape)
            .then(|| "A tile's collision shape is a wall.".to_owned()),
    );
    reasons.extend(
        (!has_walls)
            .then(|| "Nothing in the map marks a wall, so all of it can be walked.".to_owned()),
    );
    reasons.extend(
        gathered
            .missing
            .iter()
            .take(FEW)
            .map(|path| format!("`{path}` was not found, and the map can do without it.")),
    );
    Ok((pack, reasons))
}
