//! `stock`: the art that any pack can use by name.

use std::io::{self, Write};

use serde_json::json;
use tomlquest_desktop::files::{Inputs, Output};
use tomlquest_driver::library;
use tomlquest_engine::pack::{Color, Picture, Pos};
use tomlquest_engine::source::{Diagnostic, nearest};
use tomlquest_screens::words::Tone;

use crate::args;
use crate::draw::{Colors, Text};
use crate::failure::Failure;
use crate::survey::{print_json, print_lines};

const TABLES: [&str; 3] = ["sprites", "sounds", "music"];
const WIDTH: usize = 100;
const HOW: &str = "Name a sprite in any record, as in sprite = \"rpg/throne\". Take a sound, a tune or a sprite to change with `like`, \
as in [music.cellar] like = \"rpg/cave\". With [art] stock = \"rpg\", each id that has nothing takes the shelf's of the same \
name. `tomlquest stock rpg/throne` shows one sprite, and --png FILE all that are listed.";

pub fn run(args: &args::Stock) -> Result<(), Failure> {
    let (all, word) = (
        TABLES.map(|table| library::of_the_stock(table, &[]).stock_of(table)),
        args.word.as_deref().unwrap_or_default(),
    );
    let is_whole = all[0].iter().any(|name| name == word);
    let is_wanted =
        |name: &&String| if is_whole { *name == word } else { name.contains(&word.to_lowercase()) };
    let found = all.each_ref().map(|names| Vec::from_iter(names.iter().filter(is_wanted).cloned()));
    if found.iter().all(Vec::is_empty) {
        let ids = all
            .iter()
            .flatten()
            .flat_map(|name| [name.as_str(), name.split_once('/').unwrap_or_default().1]);
        let help = nearest(word, ids).map(|meant| format!("did you mean `{meant}`?"));
        return Err(Diagnostic::error(
            &format!("the stock has nothing with `{word}` in its name"),
            help.as_deref(),
        )
        .into());
    }
    if args.png.is_some() || (is_whole && !args.json) {
        let pack = library::of_the_stock("sprites", &found[0]).load()?.pack;
        let sprites = Vec::from_iter(
            found[0].iter().map(String::as_str).zip(pack.sprites.iter().map(|(_, it)| it)),
        );
        match &args.png {
            Some(path) => {
                let picture = tomlquest_paint::contact_sheet(&sprites);
                Output::write(path, &Inputs::default(), |file| picture.write_png(file))?
                    .commit()?;
            }
            None => return show(&sprites[0].1.pictures[0]),
        }
    }
    if args.json {
        return print_json(&json!({ "sprites": found[0], "sounds": found[1], "music": found[2] }));
    }
    let mut lines = Vec::new();
    for (shelf, _) in library::stock().iter().filter(|_| args.png.is_none()) {
        let prefix = format!("{shelf}/");
        let of_table = |(table, names): (&&str, &Vec<String>)| {
            let ids = Vec::from_iter(names.iter().filter_map(|name| name.strip_prefix(&prefix)));
            (!ids.is_empty())
                .then(|| Text::plain(&format!("  {table:<8} {}", ids.join(" "))).wrap(WIDTH, 11))
        };
        let own = Vec::from_iter(TABLES.iter().zip(&found).filter_map(of_table).flatten());
        lines.extend(
            (!own.is_empty()).then(|| Text::toned(Tone::Strong, &prefix)).into_iter().chain(own),
        );
    }
    let how = [Text::default()].into_iter().chain(Text::plain(HOW).wrap(WIDTH, 0));
    print_lines(lines.into_iter().chain(how.filter(|_| args.png.is_none())))
}

/// Two characters to a pixel, and then its colours, for `recolor`.
fn show(picture: &Picture) -> Result<(), Failure> {
    let (mut colors, has_color) = (Vec::new(), Colors::of(&io::stdout()) != Colors::None);
    let mut pixel = |pos: Pos| {
        let [red, green, blue, opacity] = picture[pos];
        let color = Color(red, green, blue);
        colors.extend((opacity > 0 && !colors.contains(&color)).then_some(color));
        let shade = if has_color {
            "██"
        } else {
            ["░░", "▒▒", "▓▓", "██"][usize::from(red.max(green).max(blue) / 64)]
        };
        if opacity == 0 { Text::plain("  ") } else { Text::colored(color, shade) }
    };
    let size = picture.size();
    let rows =
        Vec::from_iter((0..size.height).map(|y| {
            (0..size.width).fold(Text::default(), |row, x| row.then(&pixel(Pos::new(x, y))))
        }));
    print_lines(rows)?;
    writeln!(io::stdout(), "\nIts colours, which `recolor` can swap:")?;
    let each = |color @ Color(red, green, blue)| {
        Text::colored(color, "██").then(&Text::plain(&format!(" #{red:02x}{green:02x}{blue:02x}")))
    };
    print_lines(colors.into_iter().map(each))
}
