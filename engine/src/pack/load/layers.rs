//! Follows `extends`, and lays each pack over its bases.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::merge::Merged;
use super::{Loader, merge, rules, strays};
use crate::pack::folder::{DIFFICULTIES, Folder, LOCALE, MAX_PACK_BYTES, MAX_VALUES, Unreadable};
use crate::pack::{FORMAT, format};
use crate::source::{
    At, Entries, Entry, Fault, Help, Keys, MAX_DEPTH, Node, Report, Span, count_values, decode,
    decode_text, grouped, nearest, parse_what_is_sound, printable,
};

pub(super) fn merge_all(loader: &Loader<'_>, report: &mut Report) -> Option<Merged> {
    let empty = || Node::of_entries(Entries::new());
    let mut layers = Layers {
        merged: Merged {
            tables: empty(),
            locales: empty(),
            layers: Vec::new(),
            difficulties: IndexMap::new(),
            files: Vec::new(),
            shelves: Vec::new(),
        },
        loader,
        report,
        chain: Vec::new(),
        done: Vec::new(),
        bytes: 0,
        values: 0,
    };
    for folder in loader.bases.iter().chain([&loader.folder]) {
        layers.add(folder, Span::default())?;
    }
    Some(layers.merged)
}

struct Layers<'a> {
    merged: Merged,
    loader: &'a Loader<'a>,
    report: &'a mut Report,
    /// The packs that are waiting for their bases, with their ids.
    chain: Vec<(PathBuf, String)>,
    done: Vec<PathBuf>,
    bytes: u64,
    values: usize,
}

impl Layers<'_> {
    fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        self.report.add(fault.certain());
        None
    }

    /// Merges a pack's bases and then the pack. `named_at` is the `extends` that led here.
    fn add(&mut self, folder: &Folder, named_at: Span) -> Option<()> {
        let identity = folder.identity();
        if self.done.contains(&identity) {
            return Some(());
        }
        self.check_chain(&identity, named_at)?;
        let folder = &folder.over(&[]).unsaved_as(&self.loader.folder);
        let (files, mut read) = (self.list(folder, "", named_at)?, Vec::new());
        let mut tables = Node::of_entries(Entries::new());
        let links = self.read_into(&mut tables, folder, files, true, &mut read)?;
        let Some(header) = tables.get("pack") else {
            // A link that leads outside may be the reason.
            self.read_into(&mut tables, folder, links, false, &mut read)?;
            if self.report.has_gaps() {
                return None;
            }
            let root = At::root(&tables);
            if let Some((name, at)) =
                root.entries().find(|(name, _)| nearest(name, ["pack"]).is_some())
            {
                return self.fail(
                    Fault::new(at.key_span, format!("a pack has no table `{name}`"))
                        .help(Help::did_you_mean(name, "pack")),
                );
            }
            let fault = Fault::new(
                named_at,
                format!("no file in `{}` has a `[pack]` table", folder.label("")),
            );
            return self.fail(fault.help("a pack has one, with at least an `id`"));
        };
        let id = header.get("id").and_then(Node::text).unwrap_or_default();
        self.chain.push((identity.clone(), id.to_owned()));
        self.add_bases(folder, &At::root(&tables).key("pack"))?;
        let (_, id) = self.chain.pop()?;
        let folder = &folder.over(&self.done);
        self.merged.layers.push((id, folder.clone()));
        self.weigh(folder, &links, named_at)?;
        self.read_into(&mut tables, folder, links, false, &mut read)?;
        merge::keep_tile_size(&mut self.merged.tables, &tables);
        merge::change(&mut self.merged, tables);
        for (id, node) in self.read_by_stem(folder, DIFFICULTIES, named_at, &mut read)? {
            let earlier = self.merged.difficulties.entry(id.clone()).or_default();
            let none = Node::of_entries(Entries::new());
            if let (Some(old), Some(new)) = (earlier.last(), node.get("difficulty")) {
                let old = old.get("difficulty").unwrap_or(&none);
                merge::forget_translations(
                    &mut self.merged.locales,
                    &[DIFFICULTIES, &id],
                    old,
                    new,
                );
            }
            earlier.push(node);
        }
        self.merged.files.push(read);
        for (language, node) in self.read_by_stem(folder, LOCALE, named_at, &mut Vec::new())? {
            let language = super::language_tag(&language).unwrap_or(language);
            let locale = Entries::from([(language, Entry::new(node.span, node))]);
            merge::overlay(&mut self.merged.locales, Node::of_entries(locale));
        }
        strays::warn(folder, self.report);
        self.done.push(identity);
        Some(())
    }

    fn check_chain(&mut self, identity: &Path, named_at: Span) -> Option<()> {
        if let Some(first) = self.chain.iter().position(|(waiting, _)| waiting == identity) {
            let ids: Vec<&str> = self.chain[first..]
                .iter()
                .chain([&self.chain[first]])
                .map(|(_, id)| id.as_str())
                .collect();
            return self.fail(
                Fault::new(
                    named_at,
                    format!("`extends` goes round in a cycle: {}", ids.join(" -> ")),
                )
                .help("take `extends` out of one of them"),
            );
        }
        if self.chain.len() > MAX_DEPTH {
            return self.fail(Fault::new(
                named_at,
                format!("the chain of `extends` is longer than the limit of {MAX_DEPTH}"),
            ));
        }
        Some(())
    }

    /// The TOML files of a subfolder, or of the folder itself for "", if their size is within the limit.
    fn list(&mut self, folder: &Folder, subfolder: &str, named_at: Span) -> Option<Vec<String>> {
        let label = folder.label(subfolder);
        if folder.leads_outside(subfolder) {
            return self.fail(Fault::new(named_at, format!("`{label}` {}", Unreadable::Outside)));
        }
        match folder.toml_files(subfolder) {
            Ok(files) => self.weigh(folder, &files, named_at).map(|()| files),
            Err(error) => {
                self.fail(Fault::new(named_at, format!("`{label}` cannot be read: {error}")))
            }
        }
    }

    fn weigh(&mut self, folder: &Folder, files: &[String], named_at: Span) -> Option<()> {
        let sizes = files.iter().map(|file| folder.size_of(file));
        // A single file past the limit gets its own, more useful, error.
        self.bytes += sizes.filter(|&size| size <= MAX_PACK_BYTES).sum::<u64>();
        if self.bytes > MAX_PACK_BYTES {
            let (label, limit) = (folder.label(""), MAX_PACK_BYTES >> 20);
            return self.fail(Fault::new(
                named_at,
                format!("`{label}` is larger than the limit of {limit} MiB for a whole pack"),
            ));
        }
        Some(())
    }

    /// Adds the files to one pack's tables. With `defer_links`, those that lead outside the
    /// folder are returned instead, to be tried again once the bases are known.
    fn read_into(
        &mut self,
        tables: &mut Node,
        folder: &Folder,
        files: Vec<String>,
        defer_links: bool,
        read: &mut Vec<(String, usize)>,
    ) -> Option<Vec<String>> {
        let (mut deferred, mut is_sound) = (Vec::new(), true);
        for file in files {
            match folder.read(&file) {
                Err(Unreadable::Outside) if defer_links => deferred.push(file),
                bytes => match self.parse(folder, &file, bytes, read) {
                    Some(tree) => merge::add_file(tables, tree, self.report),
                    None => is_sound = false,
                },
            }
        }
        is_sound.then_some(deferred)
    }

    fn parse(
        &mut self,
        folder: &Folder,
        file: &str,
        bytes: Result<impl AsRef<[u8]>, Unreadable>,
        read: &mut Vec<(String, usize)>,
    ) -> Option<Node> {
        self.values +=
            bytes.as_ref().map_or(0, |bytes| count_values(&decode_text(bytes.as_ref()).text));
        match bytes {
            Ok(_) if self.values > MAX_VALUES => {
                let problem = format!(
                    "`{}` takes the pack past the limit of {} keys and values",
                    folder.label(file),
                    grouped(MAX_VALUES as u64)
                );
                self.fail(Fault::new(Span::default(), problem))
            }
            Ok(bytes) => {
                read.push((file.to_owned(), self.report.files.next_start()));
                let mut tree =
                    parse_what_is_sound(&folder.label(file), bytes.as_ref(), self.report);
                if !self.loader.has_art {
                    rules::strip_art(&mut tree);
                }
                Some(tree)
            }
            Err(cause) => {
                self.fail(Fault::new(Span::default(), format!("`{}` {cause}", folder.label(file))))
            }
        }
    }

    /// Merges what a `[pack]` table extends, less what it removes.
    fn add_bases(&mut self, folder: &Folder, at: &At<'_>) -> Option<()> {
        let header: format::Pack = decode(at, Keys::Any, self.report)?;
        check_format(&at.key("format"), header.format.map(i64::from), self.report)?;
        at.lacks("id", &[]).into_iter().for_each(|fault| self.report.add(fault));
        let extends = at.key("extends");
        let names = extends.elements().chain([extends]).filter(|name| name.text().is_some());
        let mut count = 0;
        for name in names {
            let base = self.find(folder, &name)?;
            self.add(&base, name.span())?;
            count += 1;
        }
        // Without its bases, all else in the pack would seem at fault.
        if count != header.extends.map_or(usize::from(extends.node.is_some()), |list| list.0.len())
        {
            return None;
        }
        for key in at.key("remove").elements() {
            merge::remove(&mut self.merged, &key, self.report);
        }
        Some(())
    }

    fn find(&mut self, from: &Folder, at: &At<'_>) -> Option<Folder> {
        let name = at.text()?;
        let pack_at = |name: &str| {
            from.path().map(|path| Folder::on_disk(path.join(name))).filter(Folder::is_pack)
        };
        match pack_at(name).or_else(|| (self.loader.find_base)(name)) {
            Some(base) => Some(base),
            None => {
                let fault = at.fault(format!(
                    "names `{name}`, which is neither a pack's id nor a folder with a `[pack]` table"
                ));
                let ids = (self.loader.known_ids)();
                let meant = nearest(name, ids.iter().map(String::as_str))
                    .map(str::to_owned)
                    .or_else(|| nearest_pack(from, name));
                self.fail(
                    fault.help(match meant.filter(|meant| meant != name) {
                        Some(meant) => Help::did_you_mean(name, &meant),
                        None => {
                            "`tomlquest packs` lists the ids; a path starts from this pack's folder"
                                .into()
                        }
                    }),
                )
            }
        }
    }

    /// Each file of a subfolder, with its name less the ending.
    fn read_by_stem(
        &mut self,
        folder: &Folder,
        subfolder: &str,
        named_at: Span,
        read: &mut Vec<(String, usize)>,
    ) -> Option<Vec<(String, Node)>> {
        let files = self.list(folder, subfolder, named_at)?;
        let each = |file: &String| {
            let node = self.parse(folder, file, folder.read(file), read)?;
            Some((printable(&Path::new(file).file_stem()?.to_string_lossy()).into_owned(), node))
        };
        files.iter().map(each).collect()
    }
}

/// The pack beside a path that leads to none, whose name is most like it.
fn nearest_pack(from: &Folder, path: &str) -> Option<String> {
    let (above, name) = path.rsplit_once('/').unwrap_or((".", path));
    let above_path = from.path()?.join(above);
    let names = Folder::on_disk(&above_path).names_in("").ok()?;
    let meant = nearest(name, names.iter().map(String::as_str))
        .filter(|meant| Folder::on_disk(above_path.join(meant)).is_pack())?;
    Some(format!("{}{meant}", path.strip_suffix(name)?))
}

/// `key` is where the format is written, if it is.
pub(super) fn check_format(key: &At<'_>, format: Option<i64>, report: &mut Report) -> Option<()> {
    let known = FORMAT.into();
    let Some(format) = format.filter(|&format| format != known) else { return Some(()) };
    let help =
        if format > known { "the pack needs a newer tomlquest" } else { "write `format = 1`" };
    let fault = key.fault(format!("is {format}, and this program reads format {FORMAT}"));
    report.add(fault.help(help).certain());
    None
}
