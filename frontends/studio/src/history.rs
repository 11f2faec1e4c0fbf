//! Writing the pack's files, whole and only inside its folder, and taking that back.

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde_json::{Value, json};
use tomlquest_desktop::files::{Draft, read};
use tomlquest_engine::pack::Folder;
use tomlquest_engine::source::decode_text;

use crate::refusal::{Answer, Refusal};

const MOST_STEPS: usize = 1000;
const MOST_BYTES: usize = 256 << 20;

/// One file, before and after. With no bytes there is no file.
#[derive(Clone)]
pub struct Change {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl Change {
    /// `before` is a source's text, which for a file in UTF-16 is not its bytes.
    pub fn of_text(path: PathBuf, before: &str, after: String) -> Self {
        let own = read(&path)
            .ok()
            .filter(|it| str::from_utf8(it).is_err() && decode_text(it).text == before);
        Self { before: Some(own.unwrap_or_else(|| before.into())), after: Some(after.into()), path }
    }

    /// The change that takes it back from the file as it is now, unless the same lines have been changed since.
    fn reversed(&self) -> Option<Self> {
        let now = read(&self.path).ok();
        let after = match now == self.after {
            true => self.before.clone(),
            false => {
                let [Some(old), Some(new), Some(now)] =
                    [&self.before, &self.after, &now].map(|it| str::from_utf8(it.as_ref()?).ok())
                else {
                    return None;
                };
                Some(diffy::merge(new, now, old).ok()?.into())
            }
        };
        Some(Self { path: self.path.clone(), before: now, after })
    }
}

/// A path of the pack's folder, unless it is hidden or leads outside.
pub fn inside(root: &Path, file: &Path) -> Answer<PathBuf> {
    let file = file.strip_prefix(root).unwrap_or(file);
    let is_plain = |part| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with(['.', '~']));
    match file.to_str().is_some_and(|it| !it.is_empty() && !Folder::on_disk(root).leads_outside(it))
        && file.components().all(is_plain)
    {
        true => Ok(root.join(file)),
        false => Err(format!(
            "`{}` is not inside the pack's folder, and the studio keeps to that",
            file.display()
        )
        .into()),
    }
}

/// Every file is whole on the disk before any takes its place.
fn write(root: &Path, changes: &[Change]) -> Answer<()> {
    let name = |it: &Change| it.path.strip_prefix(root).unwrap_or(&it.path).display().to_string();
    let failed =
        |it: &Change, error| Refusal::from(format!("`{}` cannot be written: {error}", name(it)));
    let mut drafts = Vec::new();
    for change in changes {
        let path = inside(root, &change.path)?;
        drafts.push(
            change
                .after
                .as_ref()
                .map(|bytes| Draft::of(&path, bytes))
                .transpose()
                .map_err(|it| failed(change, it))?,
        );
    }
    let is_overtaken = |it: &&Change| {
        read(&it.path).ok() != it.before || (it.before.is_none() && it.path.exists())
    };
    if let Some(change) = changes.iter().find(is_overtaken) {
        return Err(format!(
            "`{}` has just been changed elsewhere, so nothing was written",
            name(change)
        )
        .into());
    }
    for (change, draft) in changes.iter().zip(drafts) {
        draft
            .map_or_else(|| fs::remove_file(&change.path), |it| it.commit().map(drop))
            .map_err(|it| failed(change, it))?;
    }
    Ok(())
}

struct Step {
    number: u64,
    what: String,
    changes: Vec<Change>,
}

#[derive(Default)]
pub struct History {
    /// What can be undone, and what can be done again.
    piles: [Vec<Step>; 2],
    count: u64,
}

impl History {
    pub fn make(&mut self, root: &Path, what: &str, changes: Vec<Change>) -> Answer<()> {
        write(root, &changes)?;
        self.piles[1].clear();
        self.keep(false, what.to_owned(), changes);
        Ok(())
    }

    fn keep(&mut self, is_undone: bool, what: String, changes: Vec<Change>) {
        self.count += 1;
        let pile = &mut self.piles[usize::from(is_undone)];
        pile.push(Step { number: self.count, what, changes });
        let bytes = |pile: &[Step]| {
            pile.iter()
                .flat_map(|it| &it.changes)
                .flat_map(|it| [&it.before, &it.after])
                .flatten()
                .map(Vec::len)
                .sum::<usize>()
        };
        while pile.len() > MOST_STEPS || (pile.len() > 1 && bytes(pile) > MOST_BYTES) {
            pile.remove(0);
        }
    }

    pub fn next(&self, is_undone: bool) -> Option<Value> {
        self.piles[usize::from(is_undone)]
            .last()
            .map(|it| json!({ "step": it.number, "what": it.what }))
    }

    /// Undoes the step with a number, or does it again, if it is the next either way.
    pub fn turn(&mut self, root: &Path, number: u64) -> Answer<()> {
        let side = self.piles.iter().position(|it| it.last().is_some_and(|it| it.number == number));
        let side = side.ok_or("another tab has made a change since, so nothing was undone")?;
        let Some(step) = self.piles[side].pop() else { return Ok(()) };
        let changes = step
            .changes
            .iter()
            .map(|it| inside(root, &it.path).ok().and_then(|_| it.reversed()))
            .collect::<Option<Vec<_>>>();
        let changes = changes.ok_or_else(|| {
            format!(
                "\"{}\" stays as it is, since the same lines have been changed elsewhere",
                step.what
            )
        })?;
        match write(root, &changes) {
            Ok(()) => self.keep(side == 0, step.what, changes),
            Err(refusal) => {
                self.piles[side].push(step);
                return Err(refusal);
            }
        }
        Ok(())
    }
}
