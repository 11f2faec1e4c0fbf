//! Follows `extends`, and lays each pack over its bases.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::{merge, strays};
use crate::pack::folder::{Folder, MAX_PACK_BYTES, MAX_VALUES, Unreadable};
use crate::pack::{FORMAT, format};
use crate::source::{
    At, Entries, Entry, Fault, Keys, MAX_DEPTH, Node, Report, Span, count_values, decode, grouped,
    nearest, parse_what_is_sound,
};

pub(super) const LOCALE: &str = "locale";
pub(super) const DIFFICULTIES: &str = "difficulties";

/// A pack and its bases as one.
#[derive(Clone)]
pub(super) struct Merged {
    pub tables: Node,
    /// A table like `tables` for each language.
    pub locales: Node,
    /// Each pack's id and folder, in the order of the merge.
    pub layers: Vec<(String, Folder)>,
    /// The files of each difficulty, in the same order.
    pub difficulties: IndexMap<String, Vec<Node>>,
}

pub(super) fn merge_all(
    folder: &Folder,
    find_base: &dyn Fn(&str) -> Option<Folder>,
    known_ids: &dyn Fn() -> Vec<String>,
    report: &mut Report,
) -> Option<Merged> {
    let empty = || Node::of_entries(Entries::new());
    let mut layers = Layers {
        merged: Merged {
            tables: empty(),
            locales: empty(),
            layers: Vec::new(),
            difficulties: IndexMap::new(),
        },
        find_base,
        known_ids,
        report,
        chain: Vec::new(),
        done: Vec::new(),
        bytes: 0,
        values: 0,
    };
    layers.add(folder, Span::default())?;
    Some(layers.merged)
}

struct Layers<'a> {
    merged: Merged,
    find_base: &'a dyn Fn(&str) -> Option<Folder>,
    known_ids: &'a dyn Fn() -> Vec<String>,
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
        let [files, locale_files, difficulty_files] = self.list(folder, named_at)?;
        let mut tables = Node::of_entries(Entries::new());
        let links = self.read_into(&mut tables, folder, files, true)?;
        let Some(header) = tables.get("pack") else {
            // A link that leads outside may be the reason.
            self.read_into(&mut tables, folder, links, false)?;
            if self.report.has_gaps() {
                return None;
            }
            let root = At::root(&tables);
            if let Some((name, at)) =
                root.entries().find(|(name, _)| nearest(name, ["pack"]).is_some())
            {
                return self.fail(
                    Fault::new(at.key_span, format!("a pack has no table `{name}`"))
                        .help("did you mean `pack`?"),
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
        self.merged.layers.push((id, folder.clone()));
        self.read_into(&mut tables, folder, links, false)?;
        merge::overlay(&mut self.merged.tables, tables);
        for (language, node) in self.read_by_stem(folder, &locale_files)? {
            let language = language.split(['-', '_']).next().unwrap_or_default();
            let locale = Entries::from([(language.to_lowercase(), Entry::new(node.span, node))]);
            merge::overlay(&mut self.merged.locales, Node::of_entries(locale));
        }
        for (id, node) in self.read_by_stem(folder, &difficulty_files)? {
            self.merged.difficulties.entry(id).or_default().push(node);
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

    /// The pack's own files, its translations and its difficulties, if their size is within the limit.
    fn list(&mut self, folder: &Folder, named_at: Span) -> Option<[Vec<String>; 3]> {
        let label = folder.label("");
        let lists = match folder
            .toml_files("")
            .and_then(|own| Ok([own, folder.toml_files(LOCALE)?, folder.toml_files(DIFFICULTIES)?]))
        {
            Ok(lists) => lists,
            Err(error) => {
                return self
                    .fail(Fault::new(named_at, format!("`{label}` cannot be read: {error}")));
            }
        };
        let sizes = lists.iter().flatten().map(|file| folder.size_of(file));
        // A single file past the limit gets its own, more useful, error.
        self.bytes += sizes.filter(|&size| size <= MAX_PACK_BYTES).sum::<u64>();
        if self.bytes > MAX_PACK_BYTES {
            let limit = MAX_PACK_BYTES >> 20;
            return self.fail(Fault::new(
                named_at,
                format!("`{label}` is larger than the limit of {limit} MiB for a whole pack"),
            ));
        }
        Some(lists)
    }

    /// Adds the files to one pack's tables. With `defer_links`, those that lead outside the
    /// folder are returned instead, to be tried again once the bases are known.
    fn read_into(
        &mut self,
        tables: &mut Node,
        folder: &Folder,
        files: Vec<String>,
        defer_links: bool,
    ) -> Option<Vec<String>> {
        let (mut deferred, mut is_sound) = (Vec::new(), true);
        for file in files {
            match folder.read(&file, &self.done) {
                Err(Unreadable::Outside) if defer_links => deferred.push(file),
                bytes => match self.parse(folder, &file, bytes) {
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
    ) -> Option<Node> {
        self.values += bytes.as_ref().map_or(0, |bytes| count_values(bytes.as_ref()));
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
                Some(parse_what_is_sound(&folder.label(file), bytes.as_ref(), self.report))
            }
            Err(cause) => {
                self.fail(Fault::new(Span::default(), format!("`{}` {cause}", folder.label(file))))
            }
        }
    }

    /// Merges what a `[pack]` table extends, less what it removes.
    fn add_bases(&mut self, folder: &Folder, at: &At<'_>) -> Option<()> {
        let header: format::Pack = decode(at, Keys::Any, self.report)?;
        if let Some(format) = header.format.filter(|&format| format != FORMAT) {
            let fault = at
                .key("format")
                .fault(format!("is {format}, and this program reads format {FORMAT}"));
            return self.fail(fault.help(if format > FORMAT {
                "the pack needs a newer tomlquest"
            } else {
                "write `format = 1`"
            }));
        }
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
        let beside =
            from.path().map(|path| Folder::on_disk(path.join(name))).filter(Folder::has_toml);
        match (beside, (self.find_base)(name)) {
            (Some(beside), Some(by_id)) if beside.heading().is_none() => Some(by_id),
            (Some(base), _) | (None, Some(base)) => Some(base),
            (None, None) => {
                let fault = at.fault(format!(
                    "names `{name}`, which is neither a pack's id nor a pack's folder"
                ));
                let meant = from.other_spelling(name).or_else(|| {
                    let (ids, beside) = ((self.known_ids)(), from.nearest_file(name));
                    nearest(name, ids.iter().map(String::as_str)).map(str::to_owned).or(beside)
                });
                self.fail(
                    fault.help(match meant.filter(|meant| meant != name) {
                        Some(meant) => format!("did you mean `{meant}`?"),
                        None => {
                            "`tomlquest packs` lists the ids; a path starts from this pack's folder"
                                .to_owned()
                        }
                    }),
                )
            }
        }
    }

    /// Each file with its name, less the folder and the ending.
    fn read_by_stem(&mut self, folder: &Folder, files: &[String]) -> Option<Vec<(String, Node)>> {
        let read = |file: &String| {
            let node = self.parse(folder, file, folder.read(file, &self.done))?;
            Some((Path::new(file).file_stem()?.to_string_lossy().into_owned(), node))
        };
        files.iter().map(read).collect()
    }
}
