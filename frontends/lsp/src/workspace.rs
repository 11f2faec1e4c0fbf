//! The files that the editor has open, and the packs that they are of.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde_json::Value;
use tomlquest_authoring::{Project, Source};
use tomlquest_desktop::places::data_folder;
use tomlquest_driver::library::Library;
use tomlquest_engine::pack::{Folder, Unsaved};
use tomlquest_engine::source::Diagnostics;

use crate::places::{Lines, path_of, uri_of};

#[derive(Clone)]
pub struct Document {
    pub uri: String,
    pub version: Value,
    text: Arc<str>,
}

/// A pack at one moment, and its faults once they are known.
pub struct Pack {
    pub project: Project,
    /// The one whose file was last typed in, if any was.
    difficulty: Option<String>,
    quick: OnceLock<Diagnostics>,
    pub all: OnceLock<Diagnostics>,
}

impl Pack {
    /// All of them if a whole check has ended, and otherwise those that take no play to find.
    pub fn faults(&self) -> &Diagnostics {
        let quickly = || {
            tomlquest_lab::check_quickly(
                &self.project.draft().and_then(|it| it.compile(self.difficulty.as_deref())),
            )
            .0
        };
        self.all.get().unwrap_or_else(|| self.quick.get_or_init(quickly))
    }
}

/// All that is open at one moment.
#[derive(Clone, Default)]
pub struct Desk {
    pub documents: BTreeMap<PathBuf, Document>,
    /// By their folders.
    pub packs: BTreeMap<PathBuf, Arc<Pack>>,
}

impl Desk {
    pub fn folders(&self) -> Vec<PathBuf> {
        let layers = self.packs.values().flat_map(|it| &it.project.layers);
        layers.filter_map(|it| it.path()?.canonicalize().ok()).collect()
    }

    /// As the editor spells it, if it has it open.
    pub fn uri(&self, path: &Path) -> String {
        self.documents.get(path).map_or_else(|| uri_of(path), |it| it.uri.clone())
    }

    /// That of a file. One that is built in gets a copy that cannot be changed, with the rest of its pack.
    pub fn uri_of(&self, project: &Project, source: &Source) -> Option<String> {
        if let Some(path) = &source.path {
            return Some(self.uri(path));
        }
        let folder =
            data_folder()?.join("built-in").join(project.layers[source.layer].heading()?.id);
        for Source { file, text, .. } in
            project.sources.iter().filter(|it| it.layer == source.layer).map(|it| &**it)
        {
            let path = folder.join(file);
            if fs::read(&path).ok().is_none_or(|it| it != text.as_bytes()) {
                fs::create_dir_all(path.parent()?).ok()?;
                let _ = fs::remove_file(&path);
                fs::write(&path, text).ok()?;
                let mut permissions = fs::metadata(&path).ok()?.permissions();
                permissions.set_readonly(true);
                fs::set_permissions(&path, permissions).ok()?;
            }
        }
        Some(self.uri(&folder.join(&source.file)))
    }
}

/// A request about a file of a pack.
pub struct Asked<'a> {
    pub desk: &'a Desk,
    pub pack: &'a Pack,
    pub source: &'a Arc<Source>,
    pub lines: Lines<'a>,
    /// The byte of its position, if it has one.
    pub at: usize,
    pub params: &'a Value,
}

impl Asked<'_> {
    /// The file's own pack, and each that is open and extends it.
    pub fn projects(&self) -> impl Iterator<Item = &Project> {
        let all = self.desk.packs.values().map(|it| &it.project);
        all.filter(|it| it.sources.iter().any(|source| source.path == self.source.path))
    }
}

pub struct Workspace {
    library: Library,
    desk: Desk,
    last_typed: Option<PathBuf>,
    /// Whether the packs are to be read again, and whether even those whose text is the same.
    is_stale: bool,
    has_other_edits: bool,
    is_unchecked: bool,
}

impl Workspace {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            desk: Desk::default(),
            last_typed: None,
            is_stale: false,
            has_other_edits: false,
            is_unchecked: false,
        }
    }

    pub fn forget(&mut self, has_other_edits: bool) {
        (self.is_stale, self.is_unchecked) = (true, true);
        self.has_other_edits |= has_other_edits;
    }

    pub fn hear(&mut self, method: &str, params: &Value) {
        let document = &params["textDocument"];
        let Some((uri, path)) = document["uri"].as_str().and_then(|it| Some((it, path_of(it)?)))
        else {
            return;
        };
        let old = self.desk.documents.remove(&path);
        let text = match method {
            "textDocument/didOpen" => document["text"].as_str().map(Arc::from),
            "textDocument/didClose" => None,
            _ => {
                let changes = params["contentChanges"].as_array().into_iter().flatten();
                old.as_ref().map(|old| changes.fold(old.text.to_string(), changed).into())
            }
        };
        let version =
            document.get("version").cloned().or(old.map(|it| it.version)).unwrap_or_default();
        self.desk.documents.extend(
            text.map(|text| (path.clone(), Document { uri: uri.to_owned(), version, text })),
        );
        self.last_typed = Some(path);
        self.forget(false);
    }

    /// The folder of the pack that a file is of. One that was a pack stays one while its `[pack]` is being typed.
    fn root_of(&self, path: &Path, unsaved: &Arc<Unsaved>) -> Option<PathBuf> {
        let is_pack = |folder: &&Path| {
            let named = folder.join("pack.toml");
            self.desk.packs.contains_key(*folder)
                || unsaved.contains_key(&named)
                || named.is_file()
                || Folder::on_disk(folder).with_unsaved(unsaved.clone()).is_pack()
        };
        let is_inside =
            path.parent().is_some_and(|it| it.ends_with("locale") || it.ends_with("difficulties"));
        // The outer folder comes first, since a translation may have a `[pack]` table too.
        let folders = Vec::from_iter(path.ancestors().skip(1).take(1 + usize::from(is_inside)));
        folders.into_iter().rfind(is_pack).map(Path::to_owned)
    }

    fn refresh(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let unsaved = Arc::new(Unsaved::from_iter(
            self.desk.documents.iter().map(|(path, it)| (path.clone(), it.text.clone())),
        ));
        let mut packs = BTreeMap::new();
        for root in unsaved.keys().filter_map(|path| self.root_of(path, &unsaved)) {
            let read = |root: &PathBuf| {
                let old = self.desk.packs.get(root);
                let project = match old {
                    Some(old) => old.project.again(unsaved.clone()),
                    None => {
                        Project::new(self.library.clone(), Folder::on_disk(root), unsaved.clone())
                    }
                };
                let typed_in = project
                    .sources
                    .iter()
                    .find(|it| it.path.is_some() && it.path == self.last_typed);
                let difficulty = typed_in.and_then(|it| it.difficulty()).map(str::to_owned);
                let same = old
                    .filter(|old| !self.has_other_edits && old.project.has_the_text_of(&project));
                same.cloned().unwrap_or_else(|| {
                    Arc::new(Pack {
                        project,
                        difficulty,
                        quick: OnceLock::new(),
                        all: OnceLock::new(),
                    })
                })
            };
            packs.entry(root).or_insert_with_key(read);
        }
        (self.desk.packs, self.has_other_edits) = (packs, false);
    }

    /// What is open, if that has changed since this was last asked.
    pub fn take_job(&mut self) -> Option<Desk> {
        self.refresh();
        std::mem::take(&mut self.is_unchecked).then(|| self.desk.clone())
    }

    /// There is none for a file that is of no pack.
    pub fn asked<'a>(&'a mut self, params: &'a Value) -> Option<Asked<'a>> {
        self.refresh();
        let (desk, path) = (&self.desk, path_of(params["textDocument"]["uri"].as_str()?)?);
        let holders = desk.packs.values().filter_map(|pack| {
            Some((pack, pack.project.sources.iter().find(|it| it.path.as_ref() == Some(&path))?))
        });
        let (pack, source) = holders.max_by_key(|(pack, source)| pack.project.is_own(source))?;
        let lines = Lines::of(&source.text);
        Some(Asked {
            desk,
            pack,
            source,
            at: lines.offset(&params["position"]).unwrap_or(0),
            lines,
            params,
        })
    }
}

fn changed(mut text: String, change: &Value) -> String {
    let lines = Lines::of(&text);
    let ends = lines.offset(&change["range"]["start"]).zip(lines.offset(&change["range"]["end"]));
    let (start, end) = ends.unwrap_or((0, text.len()));
    text.replace_range(start..end.max(start), change["text"].as_str().unwrap_or_default());
    text
}
