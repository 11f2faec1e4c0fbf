//! The examples of the manual. A TOML block whose first line is `# some/path.toml` is that file, and
//! a console block is commands, each with some lines of what it prints.

use std::path::Path;

use crate::{run_in, write};

fn follow(page: &str) {
    let text = std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page),
    )
    .unwrap();
    let (home, mut commands) = (tempfile::tempdir().unwrap(), 0);
    for (language, block) in
        text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        if language == "toml" {
            let path = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .unwrap_or_else(|| panic!("no file is named for:\n{block}"));
            write(home.path(), path, block);
        }
        for step in
            format!("\n{block}").split("\n$ tomlquest ").skip(1).filter(|_| language == "console")
        {
            let (args, wanted) = step.split_once('\n').unwrap_or((step, ""));
            let run = run_in(home.path(), args, "");
            let printed = run.err + &run.out;
            assert_eq!(run.code, Some(wanted.contains("error: ").into()), "{args}:\n{printed}");
            for part in wanted.lines().flat_map(|line| line.split("...")) {
                assert!(
                    printed.contains(part.trim()),
                    "`{args}` does not print {part:?}:\n{printed}"
                );
            }
            commands += 1;
        }
    }
    assert!(commands > 0);
}

#[test]
fn the_tutorial() {
    follow("tutorial.md");
}

#[test]
fn the_cookbook() {
    follow("cookbook.md");
}

#[test]
fn the_reference() {
    follow("pack-reference.md");
    follow("action-and-story.md");
    follow("effects.md");
    follow("fights.md");
    follow("real-time.md");
    follow("rhythm.md");
    follow("showdown.md");
}

#[test]
fn the_lab() {
    follow("balance.md");
}

#[test]
fn the_tools() {
    follow("authoring.md");
    follow("languages.md");
    follow("solving.md");
    follow("worlds.md");
}

#[test]
fn the_reference_has_every_key_of_the_schema() {
    fn keys<'a>(schema: &'a serde_json::Value, found: &mut Vec<&'a str>) {
        let own = schema.get("properties").and_then(|keys| keys.as_object());
        found.extend(own.into_iter().flat_map(|keys| keys.keys().map(String::as_str)));
        // One of a pack's own keys is called `properties` too.
        let others =
            schema.as_object().into_iter().flatten().filter(|(key, _)| *key != "properties");
        let inner = others
            .chain(own.into_iter().flatten())
            .map(|(_, inner)| inner)
            .chain(schema.as_array().into_iter().flatten());
        inner.for_each(|inner| keys(inner, found));
    }
    let (schema, mut found) =
        (serde_json::from_str(tomlquest_engine::pack::SCHEMA).unwrap(), Vec::new());
    keys(&schema, &mut found);
    let pages = [
        include_str!("../../../../docs/pack-reference.md"),
        include_str!("../../../../docs/art-and-sound.md"),
        include_str!("../../../../docs/action-games.md"),
        include_str!("../../../../docs/languages.md"),
        include_str!("../../../../docs/tiled.md"),
        include_str!("../../../../docs/action-and-story.md"),
        include_str!("../../../../docs/effects.md"),
        include_str!("../../../../docs/fights.md"),
        include_str!("../../../../docs/worlds.md"),
        include_str!("../../../../docs/real-time.md"),
        include_str!("../../../../docs/rhythm.md"),
        include_str!("../../../../docs/showdown.md"),
    ]
    .concat();
    let code: Vec<&str> = pages
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    found.retain(|key| !code.contains(key));
    assert_eq!(found, [""; 0]);
}
