//! How long `check` takes, as a whole process, on Malloc World and on generated packs.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const PROGRAM: &str = env!("CARGO_BIN_EXE_tomlquest");

const HEAD: &str = "pack.id = 'big'\nterrain = { floor = {}, wall.blocks = true }\nnpcs.smith.services = ['craft']\n\
                    player.kit.knife = 1\nitems.knife.weapon.damage = 1\n";

/// Items, recipes, resources and monsters in equal numbers, in zones that portals join in a line.
fn wide(records: usize) -> Result<String, std::fmt::Error> {
    let (mut text, count) = (HEAD.to_owned(), records / 5);
    for n in 0..count {
        writeln!(
            text,
            "[items.ore-{n}]\nname = 'Ore {n}'\nstack = 20\n[items.blade-{n}]\nlike = 'knife'\ndurability = 9"
        )?;
        writeln!(
            text,
            "[recipes.blade-{n}]\nneeds.ore-{n} = 3\n[resources.vein-{n}]\ngives.ore-{n} = [1, 4]\nrespawn = 9"
        )?;
        writeln!(
            text,
            "[monsters.bug-{n}]\nhp = 9\ndamage = [1, 3]\non_defeat = [{}]",
            if n + 1 == count { "'win'" } else { "" }
        )?;
    }
    for zone in 0..count.div_ceil(50) {
        let place: Vec<String> = (zone * 50..count.min(zone * 50 + 50))
            .map(|n| format!("vein-{n} = 1, bug-{n} = 1"))
            .collect();
        writeln!(
            text,
            "[zones.z{zone}]\nfloor = 'floor'\nwall = 'wall'\nsize = [40, 30]\nplace = {{ smith = 1, {} }}",
            place.join(", ")
        )?;
        if zone > 0 {
            writeln!(text, "[portals.p{zone}]\nbetween = ['z{}', 'z{zone}']", zone - 1)?;
        }
    }
    Ok(text)
}

/// Each item is made from the one before, and the last wins. They are written from the last down.
fn chain(records: usize, first_source: &str) -> Result<String, std::fmt::Error> {
    let (mut text, last) = (HEAD.to_owned(), records / 2);
    writeln!(
        text,
        "resources.vein = {{ gives.{first_source} = 1, respawn = 1 }}\nitems.link-0 = {{}}"
    )?;
    writeln!(
        text,
        "zones.z = {{ floor = 'floor', wall = 'wall', size = [9, 9], place = {{ smith = 1, vein = 1 }} }}"
    )?;
    for n in (1..=last).rev() {
        writeln!(
            text,
            "[items.link-{n}]\non_use = [{}]\n[recipes.link-{n}]\nneeds.link-{} = 1",
            if n == last { "'win'" } else { "" },
            n - 1
        )?;
    }
    Ok(text)
}

/// The median time, and the last line printed.
fn time(home: &Path, pack: &str, runs: usize) -> Result<(Duration, String), Box<dyn Error>> {
    let (mut times, mut said) = (Vec::new(), String::new());
    for _ in 0..runs {
        let start = Instant::now();
        let output = Command::new(PROGRAM)
            .current_dir(home)
            .env("HOME", home)
            .args(["check", pack])
            .output()?;
        times.push(start.elapsed());
        said = String::from_utf8(output.stdout)?.trim().replace('\n', "; ");
    }
    times.sort();
    Ok((times[runs / 2], said))
}

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let (median, said) = time(home.path(), "malloc-world", 51)?;
    println!("{median:>9.1?}  {said}");
    for records in [7_500, 15_000, 30_000, 60_000] {
        for (shape, text) in [
            ("wide", wide(records)?),
            ("chain", chain(records, "link-0")?),
            ("broken-chain", chain(records, "knife")?),
        ] {
            let name = format!("{shape}-{records}");
            std::fs::create_dir(home.path().join(&name))?;
            std::fs::write(home.path().join(&name).join("pack.toml"), text)?;
            let (median, said) = time(home.path(), &name, 5)?;
            println!("{median:>9.1?}  {said}");
        }
    }
    Ok(())
}
