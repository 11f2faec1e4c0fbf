//! `packs`, `paths`, `show` and `map`: looking at packs without playing them.

use std::io::{self, BufWriter, Write};

use serde_json::{Value, json};
use tomlquest_desktop::files::{Inputs, Output};
use tomlquest_desktop::places::usual_library;
use tomlquest_desktop::{Place, system_language};
use tomlquest_driver::{json, json_line};
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::ZoneId;
use tomlquest_engine::source::{Diagnostic, nearest, printable};
use tomlquest_screens::words::{Tone, Words};

use crate::args;
use crate::draw::{self, Colors, Text};
use crate::failure::Failure;

pub fn print_json(value: &Value) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{}", json_line(value))?)
}

pub fn print_lines(lines: impl IntoIterator<Item = Text>) -> Result<(), Failure> {
    let (colors, mut out) = (Colors::of(&io::stdout()), BufWriter::new(io::stdout()));
    lines.into_iter().try_for_each(|line| writeln!(out, "{}", line.paint(colors)))?;
    Ok(out.flush()?)
}

pub fn packs(as_json: bool) -> Result<(), Failure> {
    let packs = usual_library()
        .list()
        .into_iter()
        .map(|(heading, folder)| (heading, folder.path().map(|path| path.display().to_string())));
    if as_json {
        return print_json(&packs.map(|(heading, path)| json!({ "id": heading.id, "name": heading.name, "path": path })).collect());
    }
    let rows = packs.map(|(heading, path)| {
        let place = printable(path.as_deref().unwrap_or("(built in)")).into_owned();
        vec![
            Text::toned(Tone::Strong, &heading.id),
            Text::plain(&heading.name),
            Text::toned(Tone::Faint, &place),
        ]
    });
    print_lines(draw::columns(&rows.collect::<Vec<_>>(), u16::MAX.into()))
}

pub fn paths() -> Result<(), Failure> {
    let library = usual_library();
    let places = [("saves", Place::usual_root())]
        .into_iter()
        .chain(tomlquest_desktop::settings::usual_path().map(|path| ("settings", path)))
        .chain(library.shelves().iter().map(|shelf| ("packs", shelf.clone())));
    let rows = places.map(|(what, path)| {
        let path = std::path::absolute(&path).unwrap_or(path);
        vec![Text::toned(Tone::Strong, what), Text::plain(&printable(&path.to_string_lossy()))]
    });
    print_lines(draw::columns(&rows.collect::<Vec<_>>(), u16::MAX.into()))
}

pub fn show(args: &args::Show) -> Result<(), Failure> {
    let mut tables = args.pack.load()?.tables;
    if let Some(key) = &args.key {
        tables = tables.get(key).map_err(|mut fault| {
            fault.message += " among the merged tables, which leave templates out";
            *fault
        })?;
    }
    if args.json {
        return print_json(&serde_json::to_value(&tables).map_err(Failure::new)?);
    }
    Ok(write!(io::stdout(), "{tables}")?)
}

pub fn map(args: &args::Map) -> Result<(), Failure> {
    let loaded = args.pack.load()?;
    let (pack, inputs) = (&loaded.pack, Inputs::default().and_pack(&loaded));
    let zones: Vec<ZoneId> = match &args.zone {
        None => pack.zones.ids().collect(),
        Some(id) => vec![pack.zones.find(id).ok_or_else(|| {
            let help = match nearest(id, pack.zones.keys()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "the zones are {}",
                    pack.zones.keys().take(20).collect::<Vec<_>>().join(", ")
                ),
            };
            Diagnostic::error(&format!("there is no zone `{id}`"), Some(&help))
        })?],
    };
    let game = Game::new(pack.clone(), args.seed).map_err(Failure::new)?.laid_open();
    let view = game.view(SeatId::FIRST);
    let words = Words::new(system_language(), Some(pack));
    if let Some(path) = &args.png {
        let named: Vec<_> =
            zones.iter().map(|&zone| (zone, words.name(&pack[zone].about))).collect();
        let (languages, is_bare, scale) = (words.order(), args.bare, args.scale);
        let preview = tomlquest_paint::Preview { view, zones: &named, languages, is_bare, scale };
        let picture = preview.paint().map_err(|(width, height)| {
            let problem = format!(
                "the picture would be {width} x {height}, above the limit of 120 million pixels"
            );
            Diagnostic::error(&problem, Some("leave out --scale, or name one --zone"))
        })?;
        Output::write(path, &inputs, |file| picture.write_png(file))?.commit()?;
    }
    if args.json {
        return print_json(
            &zones
                .into_iter()
                .map(|zone| (pack.zones.key(zone), json::zone_rows(view, zone)))
                .collect(),
        );
    }
    print_lines(
        zones
            .into_iter()
            .filter(|_| args.png.is_none())
            .flat_map(|zone| draw::preview(view, &words, zone)),
    )
}
