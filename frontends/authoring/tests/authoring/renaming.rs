//! Every mention of an id is known, and a renamed record leaves the game as it was.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use tomlquest_authoring::rename::rename;
use tomlquest_authoring::{Project, Shape};
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Folder, Loaded, Loader, Pack, Unsaved};

use crate::{open, write};

/// Under one root, where each finds its base.
fn every_pack(root: &Path) -> Vec<String> {
    let bundled = tomlquest_content::ids().map(|id| (id, tomlquest_content::files(id).unwrap()));
    let templates = tomlquest_content::templates().map(|id| (id, tomlquest_content::template(id)));
    let each = |(id, files): (&str, Vec<(String, &[u8])>)| {
        for (name, bytes) in files {
            let text =
                str::from_utf8(bytes).map(|it| it.replace("extends = \"", "extends = \"../"));
            write(&root.join(id), &name, text.as_ref().map_or(bytes, |it| it.as_bytes()));
        }
        id.to_owned()
    };
    bundled.chain(templates).map(each).collect()
}

#[test]
fn with_each_known_mention_changed_every_pack_still_loads_and_has_no_old_id() {
    let root = tempfile::tempdir().unwrap();
    every_pack(root.path()).par_iter().for_each(|id| {
        let project = open(&root.path().join(id));
        let mut unsaved = Unsaved::new();
        for source in &project.sources {
            let mut text = source.text.clone();
            let mentions =
                (0..source.scan.words.len()).flat_map(|it| project.mentions_in(source, it));
            let is_free = |table| {
                !["levels", "editions", "sounds", "music", "sprites", "sentences"].contains(&table)
            };
            for mention in Vec::from_iter(mentions.filter(|it| is_free(it.table))).iter().rev() {
                text.insert(mention.range.end, 'q');
            }
            unsaved.insert(source.path.clone().unwrap(), text.into());
        }
        let folder = Folder::on_disk(root.path().join(id));
        let drafts = [folder.clone(), folder.with_unsaved(Arc::new(unsaved))]
            .map(|it| Loader::new(it).without_art().read().unwrap());
        for difficulty in drafts[0].difficulties().map(Some).chain([None]) {
            let [before, after] = drafts
                .each_ref()
                .map(|it| tomlquest_lab::check_quickly(&it.clone().compile(difficulty)).0);
            assert_eq!(before.len(), after.len(), "{id}\n{after}");
        }
        assert!(
            drafts[1].clone().compile(None).unwrap().pack.zones.keys().all(|it| it.ends_with('q'))
        );
    });
}

#[test]
fn each_key_of_the_format_that_takes_text_is_known_to_name_something_or_not() {
    const PLAIN: &str = "id name description plural epilogue language version credits extends tags former_ids glyph color says \
        wears worn unequip kind map tiled above hide bot difficulty chart notes file sheet frames variants languages stock table tag \
        tint colors recolor zero one two few many other alone row column cross inside up down left right";
    let (mut pile, mut seen, mut unknown) = (vec![("", Shape::root())], Vec::new(), Vec::new());
    while let Some((key, shape)) = pile.pop() {
        if !seen.contains(&std::ptr::from_ref(shape)) && key != "sentences" {
            seen.push(std::ptr::from_ref(shape));
            pile.extend(shape.keys().chain(shape.any().map(|it| (key, it))));
            let is_known = shape.is_formula
                || shape.is_dotted
                || !shape.names.is_empty()
                || PLAIN.split_whitespace().any(|it| it == key);
            unknown.extend((shape.takes("string") && !is_known).then_some(key));
        }
    }
    assert!(
        unknown.is_empty() && seen.len() > 500,
        "add to `naming.rs`, or to this test: {unknown:?}"
    );
}

fn renamed(project: &Project, table: &'static str, old: &str, new: &str) -> Project {
    let files = rename(project, table, old, new).unwrap_or_else(|it| panic!("{table}.{old}: {it}"));
    project.again(Arc::new(files.into_iter().map(|it| (it.path, it.after.into())).collect()))
}

fn load(project: &Project) -> Loaded {
    project.draft().unwrap().compile(None).unwrap_or_else(|it| panic!("{it}"))
}

/// The picture of each item, thing and terrain, and the tune of each zone.
fn art(pack: &Pack) -> String {
    let looks = (pack.items.iter().map(|it| &it.1.look))
        .chain(pack.kinds.iter().map(|it| &it.1.look))
        .chain(pack.terrain.iter().map(|it| &it.1.look));
    let tunes = pack.zones.keys().map(|id| pack.music.find(id).map(|it| &pack.music[it]));
    format!(
        "{:?} {:?}",
        Vec::from_iter(looks.map(|it| it.sprite.map(|it| &pack.sprites[it].pictures[0]))),
        Vec::from_iter(tunes)
    )
}

#[test]
fn any_record_of_the_starter_can_be_renamed_and_the_game_its_art_and_its_saves_stay() {
    let root = tempfile::tempdir().unwrap();
    tomlquest_content::template("starter")
        .iter()
        .for_each(|(name, bytes)| write(root.path(), name, bytes));
    let project = open(root.path());
    let before = load(&project);
    let play = |pack: &Arc<Pack>| {
        tomlquest_lab::play(&mut Game::new(pack.clone(), 1).unwrap(), |_, _| {}).turns
    };
    let records = project.ids(
        &[
            "items",
            "recipes",
            "monsters",
            "resources",
            "npcs",
            "portals",
            "doors",
            "terrain",
            "zones",
        ],
        true,
    );
    assert!(records.len() > 20);
    records.par_iter().for_each(|&(table, id)| {
        let after = load(&renamed(&project, table, id, "épée"));
        assert!(
            after.warnings.is_empty() && art(&after.pack) == art(&before.pack),
            "{id}\n{}",
            after.warnings
        );
        assert_eq!(play(&after.pack), play(&before.pack), "{id}");
        let restored = tomlquest_engine::save::native::refit(
            &Game::new(before.pack.clone(), 1).unwrap(),
            after.pack,
        )
        .unwrap();
        assert!(restored.notices.iter().all(|it| !it.is_loss()), "{id}: {:?}", restored.notices);
    });
}

#[test]
fn a_rename_reaches_tiled_maps_and_files_with_faults_and_leaves_namesakes_of_other_tables() {
    let root = tempfile::tempdir().unwrap();
    let map = "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'><objectgroup name=\"rat\">\
        <object name=\"@\" x='0' y='0'/><object class=\"rat\" x='16' y='0'/><object name=\"rat\" x='32' y='0'/></objectgroup></map>";
    write(root.path(), "hall.tmx", map);
    write(
        root.path(),
        "pack.toml",
        "pack.id = 'a'\nterrain.floor = {}\nzones.hall = { floor = 'floor', tiled = 'hall.tmx' }\nitems.rat = {}\n",
    );
    write(root.path(), "foes.toml", "[monsters.rat] # rat\nhp = 1\ndrops.rat = 1\nxp = \n");
    let files = rename(&open(root.path()), "monsters", "rat", "mouse").unwrap();
    let [foes, hall] = &files[..] else { panic!("{files:?}") };
    assert_eq!(
        foes.after,
        "[monsters.mouse] # rat\nformer_ids = [\"rat\"]\nhp = 1\ndrops.rat = 1\nxp = \n"
    );
    assert_eq!(hall.after, map.replace("rat\" x", "mouse\" x"));
}

#[test]
fn an_id_that_is_taken_unfit_or_built_in_is_refused() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        "pack.toml",
        "pack = { id = 'a', extends = 'malloc-world' }\nmonsters.rat.hp = 1\n",
    );
    let refusal = |old, new| rename(&open(root.path()), "monsters", old, new).unwrap_err();
    assert!(refusal("rat", "artisan").contains("`npcs` has `artisan` already"));
    assert!(refusal("rat", "a.b").contains("cannot be an id"));
    assert!(refusal("boss", "chief").contains("cannot be changed"));
}

#[test]
fn a_rename_takes_no_word_of_formulas_and_no_other_picture_and_can_be_taken_back() {
    let root = tempfile::tempdir().unwrap();
    let pack = "pack.id = 'a'\nterrain.floor = {}\nzones.z = { floor = 'floor', map = '@' }\n\
        formulas.edge = 1\nstats.might = {}\nitems.gold = {}\n\
        sprites = { gold.like = 'rpg/skeleton', crab.like = 'rpg/troll' }\n";
    write(root.path(), "pack.toml", pack);
    let project = open(root.path());
    for (table, old, new, cause) in [
        ("formulas", "edge", "depth", "meaning of its own"),
        ("stats", "might", "level", "meaning of its own"),
        ("items", "gold", "crab", "`sprites` has `crab`"),
    ] {
        assert!(rename(&project, table, old, new).unwrap_err().contains(cause), "{new}");
    }
    let back = renamed(&renamed(&project, "items", "gold", "coin"), "items", "coin", "gold");
    assert_eq!(back.value(&["items", "gold", "former_ids"]).unwrap().to_string(), r#"["coin"]"#);
}
