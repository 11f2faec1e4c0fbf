//! The games that come with tomlquest, as bytes inside the program. It imports no other crate of
//! the workspace.

use include_dir::Dir;

static PACKS: &[(&str, Dir<'static>)] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

/// The id of the pack that is played when none is named.
pub const DEFAULT_PACK: &str = include_str!("../default-pack.txt").trim_ascii();

/// The ids of the built-in packs.
pub fn ids() -> impl Iterator<Item = &'static str> {
    PACKS.iter().map(|&(id, _)| id)
}

/// Each file of a built-in pack, by its path inside the pack.
pub fn files(id: &str) -> Option<Vec<(String, &'static [u8])>> {
    Some(files_in(&PACKS.iter().find(|&&(name, _)| name == id)?.1))
}

/// The rules that a built-in pack had when recordings were of a format that names its pack and does
/// not carry it.
pub fn earlier_files(format: u32, id: &str) -> Option<Vec<(String, &'static [u8])>> {
    static EARLIER: Dir<'static> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/earlier");
    Some(files_under(&EARLIER, &format!("recording-{format}/{id}/")))
        .filter(|files| !files.is_empty())
}

/// The shelves of the stock, each with its name and its files. Each built-in pack is one too.
pub fn stock() -> impl Iterator<Item = (&'static str, Vec<(String, &'static [u8])>)> {
    static STOCK: Dir<'static> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/stock");
    let mut own = Vec::from_iter(STOCK.dirs().filter_map(|folder| folder.path().to_str()));
    own.sort_by_key(|&name| name != DEFAULT_SHELF);
    let own = own.into_iter().map(|name| (name, files_under(&STOCK, &format!("{name}/"))));
    own.chain(PACKS.iter().map(|(id, files)| (*id, files_in(files))))
}

/// The shelf that has what any RPG needs.
pub const DEFAULT_SHELF: &str = "rpg";

static TEMPLATES: Dir<'static> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The small whole game that a new pack starts as, unless another is named.
pub const DEFAULT_TEMPLATE: &str = "starter";

/// The names of the small whole games that a new pack can start as.
pub fn templates() -> impl Iterator<Item = &'static str> {
    TEMPLATES.dirs().filter_map(|folder| folder.path().to_str())
}

/// Each file of one of those, by its path inside the pack. With no such template, there is none.
pub fn template(name: &str) -> Vec<(String, &'static [u8])> {
    files_under(&TEMPLATES, &format!("{name}/"))
}

/// The one file that a new overlay starts as.
pub const OVERLAY: &str = include_str!("../templates/overlay.toml");

/// That of a pack which starts from a Tiled map. The words in capitals are to be filled in.
pub const FROM_TILED: &str = include_str!("../templates/from-tiled.toml");

fn files_under(root: &'static Dir<'static>, prefix: &str) -> Vec<(String, &'static [u8])> {
    let own = |(path, bytes): (String, _)| Some((path.strip_prefix(prefix)?.to_owned(), bytes));
    files_in(root).into_iter().filter_map(own).collect()
}

fn files_in(root: &'static Dir<'static>) -> Vec<(String, &'static [u8])> {
    let (mut files, mut folders) = (Vec::new(), vec![root]);
    while let Some(folder) = folders.pop() {
        files.extend(
            folder
                .files()
                .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents())),
        );
        folders.extend(folder.dirs());
    }
    files
}
