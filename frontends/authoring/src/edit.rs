//! Changes to a pack's own files, by what its merged values should become. Nothing is written to the disk.

use std::sync::Arc;

use indexmap::IndexMap;
use toml_edit::Value;
use tomlquest_desktop::rewriting::text;

use crate::{Project, Source};

/// Why a change cannot be made, for whoever asked for it.
pub type Refusal = String;

/// Some changes, as the new text of each file.
pub struct Edit<'a> {
    project: &'a Project,
    /// By the files' labels.
    texts: IndexMap<&'a str, (&'a Arc<Source>, String)>,
}

/// Whether two TOML values mean the same.
pub fn is_same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|it| it.trim().parse::<Value>().ok());
    one.zip(other).is_some_and(|(one, other)| text::is_same(&one, &other))
}

/// A text as a TOML value.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

impl<'a> Edit<'a> {
    /// None so far.
    pub fn new(project: &'a Project) -> Self {
        Self { project, texts: IndexMap::new() }
    }

    /// Each file that has changed, with its new text.
    pub fn finish(self) -> Vec<(Arc<Source>, String)> {
        let changed = self.texts.into_values().filter(|(source, text)| source.text != *text);
        changed.map(|(source, text)| (source.clone(), text)).collect()
    }

    /// Changes the text of one file. `what` says what that is for.
    pub(crate) fn rewrite(
        &mut self,
        source: &'a Arc<Source>,
        what: &str,
        change: impl FnOnce(&str) -> Option<String>,
    ) -> Result<(), Refusal> {
        let (_, text) =
            self.texts.entry(&source.label).or_insert_with(|| (source, source.text.clone()));
        let refusal = |help| format!("{what} cannot be written into `{}`: {help}", source.file);
        if source.is_damaged {
            return Err(refusal("save that file as UTF-8 first"));
        }
        *text = change(text).ok_or_else(|| {
            refusal("mend the faults of that file first, or write it there as text")
        })?;
        Ok(())
    }

    /// The pack's own file that has the record, or else most of its table, or else `[pack]`.
    fn home(&self, keys: &[&str]) -> Result<&'a Arc<Source>, Refusal> {
        let project = self.project;
        let rank = |source: &&Arc<Source>| {
            let has_table = |name: &str| {
                source.scan.words.iter().any(|it| it.depth == 0 && it.text(&source.text) == name)
            };
            let records = keys.first().and_then(|&table| source.records.get(table));
            let has_record =
                records.zip(keys.get(1)).is_some_and(|(records, &id)| records.contains_key(id));
            (
                has_record,
                records.map(IndexMap::len),
                keys.first().is_some_and(|it| has_table(it)),
                has_table("pack"),
            )
        };
        let own = project.sources.iter().filter(|it| project.is_own(it) && it.is_main());
        own.max_by_key(rank).ok_or_else(|| "the pack has no file that can be read".to_owned())
    }

    /// Puts a TOML value under some keys in the pack's own files, whatever they inherit.
    pub fn write(&mut self, keys: &[&str], value: &str) -> Result<(), Refusal> {
        self.rewrite(self.home(keys)?, &format!("`{}`", keys.join(".")), |old| {
            text::with_value(old, keys, value)
        })
    }

    /// A key that `like` brought can only be replaced whole, so it is copied before a part of it changes.
    fn make_own(&mut self, keys: &[&str]) -> Result<(), Refusal> {
        let Some(outer) = keys.get(..3).filter(|_| keys.len() > 3) else { return Ok(()) };
        let is_copied = self
            .texts
            .get(&*self.home(keys)?.label)
            .is_some_and(|(_, it)| text::depth_of(it, outer) == 3);
        match self.project.value(outer).filter(|it| it.like().is_some() && !is_copied) {
            Some(whole) => self.write(outer, &whole.to_string()),
            None => Ok(()),
        }
    }

    /// Makes the merged value under some keys this one, by writing no more than that takes.
    pub fn set(&mut self, keys: &[&str], value: &str) -> Result<(), Refusal> {
        let new: Value = value.trim().parse().map_err(|error: toml_edit::TomlError| {
            format!("this is not a TOML value: {}", error.message())
        })?;
        let old = self.project.value(keys);
        let (Some(old), Some(new)) = (old.filter(|it| it.is_table()), new.as_inline_table()) else {
            self.make_own(keys)?;
            return self.write(keys, value);
        };
        for (key, value) in new.iter().map(|(key, value)| (key, text::bare(value))) {
            if old.get(key).is_none_or(|old| !is_same(&old.to_string(), &value)) {
                self.set(&[keys, &[key]].concat(), &value)?;
            }
        }
        let mut gone = old.entries().filter(|(key, _)| !new.contains_key(key));
        gone.try_for_each(|(key, _)| self.remove(&[keys, &[key]].concat()))
    }

    /// Takes a key out of the pack's own files, so that it has what it inherits.
    pub fn revert(&mut self, keys: &[&str]) -> Result<(), Refusal> {
        self.rewrite(self.home(keys)?, &format!("`{}`", keys.join(".")), |old| {
            text::without(old, keys)
        })
    }

    /// Takes a key out of the merged pack, even if a base has it. A record goes with its translations.
    pub fn remove(&mut self, keys: &[&str]) -> Result<(), Refusal> {
        let (project, dotted) = (self.project, keys.join("."));
        self.make_own(keys)?;
        self.revert(keys)?;
        let writes = |source: &&Arc<Source>| {
            keys.get(1).is_some_and(|id| source.text.contains(id))
                && text::depth_of(&source.text, keys) == keys.len()
        };
        for source in project
            .sources
            .iter()
            .filter(|it| project.is_own(it) && it.is_translation())
            .filter(writes)
        {
            self.rewrite(source, &format!("`{dotted}`"), |old| text::without(old, keys))?;
        }
        if project
            .sources
            .iter()
            .filter(|it| !project.is_own(it) && it.is_main())
            .any(|it| writes(&it))
        {
            let list = ["pack", "remove"];
            self.rewrite(self.home(&list)?, "`pack.remove`", |old| {
                text::with_element(old, &list, &dotted)
            })?;
        }
        Ok(())
    }
}
