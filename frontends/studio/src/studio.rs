//! The pack that is open: its folder, what it is now, and the one way in which it is changed.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tomlquest_authoring::Project;
use tomlquest_authoring::edit::Edit;
use tomlquest_authoring::export::Runtime;
use tomlquest_desktop::FolderWatcher;
use tomlquest_desktop::scaffold::{self, Start};
use tomlquest_driver::library::{DEFAULT_PACK, Library};
use tomlquest_driver::outside::Watcher;
use tomlquest_engine::pack::Folder;
use tomlquest_engine::source::Diagnostics;

use crate::history::{Change, History};
use crate::measuring::Measuring;
use crate::refusal::Answer;
use crate::snapshot::Snapshot;

/// A page that waits for news is answered after this long, with none.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

/// One pack, for any number of tabs.
pub struct Studio {
    pub(crate) library: Library,
    open: Mutex<Open>,
    /// It counts the changes, from anywhere.
    pub(crate) revision: AtomicU64,
    news: Condvar,
    look_again: Sender<()>,
    pub(crate) measuring: Measuring,
}

struct Open {
    snapshot: Arc<Snapshot>,
    history: History,
}

#[derive(Deserialize)]
pub(crate) struct Since {
    /// The revision that the page has.
    after: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Beginning {
    Template(String),
    /// Of the pack with this id.
    Overlay(String),
}

#[derive(Deserialize)]
pub(crate) struct Undoing {
    /// The step that the page shows as next.
    step: u64,
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_vacant(folder: &Path) -> bool {
    folder.is_dir() && scaffold::check_vacant(folder).is_ok()
}

/// The files as an edit leaves them.
pub(crate) fn changes_of(edit: Edit<'_>) -> Vec<Change> {
    let each = |(source, text): (Arc<tomlquest_authoring::Source>, String)| {
        Some(Change::of_text(source.path.clone()?, &source.text, text))
    };
    edit.finish().into_iter().filter_map(each).collect()
}

impl Studio {
    /// Opens a pack by its folder or id, or an empty folder. With neither, it is the working folder if that is one, or else the usual pack.
    pub fn open(library: Library, pack: Option<&str>) -> Result<Arc<Self>, Diagnostics> {
        let is_here = is_vacant(Path::new(".")) || Folder::on_disk(".").is_pack();
        let name = pack.unwrap_or(if is_here { "." } else { DEFAULT_PACK });
        let folder = if is_vacant(Path::new(name)) {
            Folder::on_disk(name)
        } else {
            library.resolve(name)?
        };
        let whole = folder.path().and_then(|it| it.canonicalize().ok()).map(Folder::on_disk);
        let snapshot = Snapshot::new(
            Project::new(library.clone(), whole.unwrap_or(folder), Arc::default()),
            None,
        );
        let (look_again, edits) = mpsc::channel();
        let studio = Arc::new(Self {
            library,
            open: Mutex::new(Open { snapshot: Arc::new(snapshot), history: History::default() }),
            revision: AtomicU64::new(1),
            news: Condvar::new(),
            look_again: look_again.clone(),
            measuring: Measuring::default(),
        });
        let watching = studio.clone();
        std::thread::spawn(move || {
            // Without one, a change from elsewhere still shows with the page's next question.
            let mut watcher = FolderWatcher::new(move || _ = look_again.send(())).ok();
            for () in [()].into_iter().chain(&edits) {
                let is_edited = watcher.as_mut().is_some_and(|it| it.take_edit());
                let snapshot =
                    if is_edited { watching.look_at_every_file() } else { watching.now() };
                let folders =
                    snapshot.project.layers.iter().filter_map(|it| it.path()?.canonicalize().ok());
                watcher.iter_mut().for_each(|it| _ = it.follow(folders.clone().collect()));
            }
        });
        Ok(studio)
    }

    fn announce(&self, open: &mut Open, snapshot: Option<Snapshot>) {
        open.snapshot = snapshot.map_or(open.snapshot.clone(), Arc::new);
        self.revision.fetch_add(1, Ordering::SeqCst);
        self.news.notify_all();
        let _ = self.look_again.send(());
    }

    /// With the text of the pack as it is on the disk.
    fn fresh(&self) -> MutexGuard<'_, Open> {
        let mut open = locked(&self.open);
        let project = open.snapshot.project.again(Arc::default());
        if !open.snapshot.project.has_the_text_of(&project) {
            let snapshot = Snapshot::new(project, Some(&open.snapshot));
            self.announce(&mut open, Some(snapshot));
        }
        open
    }

    pub(crate) fn now(&self) -> Arc<Snapshot> {
        self.fresh().snapshot.clone()
    }

    fn look_at_every_file(&self) -> Arc<Snapshot> {
        let seen = self.now();
        let again = Snapshot::new(seen.project.again(Arc::default()), Some(&seen));
        if !seen.is_as(&again) {
            let mut open = locked(&self.open);
            if Arc::ptr_eq(&open.snapshot, &seen) {
                self.announce(&mut open, Some(again));
            }
        }
        self.now()
    }

    fn move_to(&self, open: &mut Open, folder: &Path, start: Start<'_>) -> Answer<()> {
        scaffold::create(&self.library, folder, start)?;
        let folder = Folder::on_disk(folder.canonicalize().map_err(|it| it.to_string())?);
        let snapshot = Snapshot::new(
            Project::new(self.library.clone(), folder, Arc::default()),
            Some(&open.snapshot),
        );
        self.announce(open, Some(snapshot));
        Ok(())
    }

    /// The pack's folder. One that is built in gets an overlay in the working folder.
    fn own_folder(&self, open: &mut Open) -> Answer<PathBuf> {
        let folder = open.snapshot.project.folder();
        if let (None, Some(base)) = (folder.path(), folder.heading()) {
            let name = |nth| {
                PathBuf::from(if nth == 1 {
                    format!("my-{}", base.id)
                } else {
                    format!("my-{}-{nth}", base.id)
                })
            };
            let vacancy = (1..1000)
                .map(name)
                .find(|it| it.symlink_metadata().is_err())
                .ok_or("there is no free name for an overlay")?;
            self.move_to(open, &vacancy, Start::Overlay(&base.id))?;
        }
        Ok(open.snapshot.project.folder().path().ok_or("the pack has no folder")?.to_owned())
    }

    /// Makes some changes as one step that can be undone. They are worked out from the files as they are now.
    pub(crate) fn change(
        &self,
        what: &str,
        work: impl FnOnce(&Snapshot, &Path) -> Answer<Vec<Change>>,
    ) -> Answer<Arc<Snapshot>> {
        let mut open = self.fresh();
        let root = self.own_folder(&mut open)?;
        let changes = work(&open.snapshot, &root)?;
        if !changes.is_empty() {
            open.history.make(&root, what, changes)?;
            self.note_own_change(&mut open);
        }
        Ok(open.snapshot.clone())
    }

    /// The same for changes to its values.
    pub(crate) fn edit(
        &self,
        what: &str,
        work: impl FnOnce(&Snapshot, &mut Edit<'_>) -> Answer<()>,
    ) -> Answer<Arc<Snapshot>> {
        self.change(what, |snapshot, _| {
            let mut edit = Edit::new(&snapshot.project);
            work(snapshot, &mut edit).map(|()| changes_of(edit))
        })
    }

    fn note_own_change(&self, open: &mut Open) {
        let snapshot =
            Snapshot::new(open.snapshot.project.again(Arc::default()), Some(&open.snapshot));
        self.announce(open, Some(snapshot));
    }

    /// Undoes a step, or does it again.
    pub(crate) fn undo(&self, Undoing { step }: Undoing) -> Answer {
        let mut open = self.fresh();
        let root =
            open.snapshot.project.folder().path().ok_or("there is nothing to undo")?.to_owned();
        let result = open.history.turn(&root, step);
        self.note_own_change(&mut open);
        result.map(|()| Value::Null)
    }

    pub(crate) fn begin(&self, beginning: Beginning) -> Answer {
        let mut open = self.fresh();
        let start = match &beginning {
            Beginning::Template(name) if tomlquest_content::templates().any(|it| it == name) => {
                Start::Game(name)
            }
            Beginning::Overlay(id) if tomlquest_content::ids().any(|it| it == id) => {
                Start::Overlay(id)
            }
            _ => return Err("there is no such game to start from".into()),
        };
        match open.snapshot.project.folder().path().map(Path::to_owned) {
            Some(folder) => self.move_to(&mut open, &folder, start)?,
            None => drop(self.own_folder(&mut open)?),
        }
        Ok(Value::Null)
    }

    /// What the page shows at its top. It is held back until there is a newer revision.
    pub(crate) fn state(&self, Since { after }: Since) -> Answer {
        let revision = || self.revision.load(Ordering::SeqCst);
        let waited =
            self.news.wait_timeout_while(self.fresh(), LONGEST_WAIT, |_| Some(revision()) == after);
        let (open, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let project = &open.snapshot.project;
        let own = |key: &str| {
            project
                .sources
                .iter()
                .rev()
                .filter(|it| it.is_main())
                .find_map(|it| Some(it.word(it.values_at(&["pack", key]).next()?)))
        };
        let is_vacant = project.folder().path().is_some_and(is_vacant);
        let templates = tomlquest_content::templates().filter(|_| is_vacant);
        let packs = is_vacant
            .then(|| self.library.list())
            .into_iter()
            .flatten()
            .filter(|(it, _)| tomlquest_content::ids().any(|id| id == it.id));
        Ok(json!({
            "revision": revision(),
            "id": own("id"),
            "name": own("name").or(own("id")),
            "folder": project.folder().path().map(|it| it.display().to_string()),
            "templates": Value::from_iter(templates.map(|name| json!({ "id": name, "about": scaffold::describe(name) }))),
            "packs": Value::from_iter(packs.map(|(it, _)| json!({ "id": it.id, "about": it.name }))),
            "undo": open.history.next(false),
            "redo": open.history.next(true),
            "no_runtime": after.is_none().then(|| Runtime::find().err()?.first().map(|it| it.brief())),
        }))
    }
}
