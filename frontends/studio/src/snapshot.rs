//! The pack at one moment, and all that has been worked out of it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use tomlquest_authoring::Project;
use tomlquest_engine::analysis::{Need, needs};
use tomlquest_engine::pack::Loaded;
use tomlquest_engine::source::Diagnostics;
use tomlquest_lab::{Verdict, check_quickly};

use crate::refusal::Answer;

pub struct Snapshot {
    pub project: Project,
    loaded: OnceLock<Result<Loaded, Diagnostics>>,
    /// The pack as it was when it last loaded.
    earlier: Option<Loaded>,
    quick: OnceLock<(Diagnostics, Verdict)>,
    whole: OnceLock<(Diagnostics, Verdict)>,
    needs: OnceLock<Vec<Need>>,
}

/// A short text that differs when a value does.
pub fn stamp(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl Snapshot {
    pub fn new(project: Project, before: Option<&Self>) -> Self {
        let earlier = before
            .and_then(|it| it.loaded.get().and_then(|it| it.as_ref().ok()).or(it.earlier.as_ref()))
            .cloned();
        Self {
            project,
            earlier,
            loaded: OnceLock::new(),
            quick: OnceLock::new(),
            whole: OnceLock::new(),
            needs: OnceLock::new(),
        }
    }

    pub fn loaded(&self) -> &Result<Loaded, Diagnostics> {
        self.loaded.get_or_init(|| self.project.draft()?.compile(None))
    }

    /// The pack, or while it has errors, the pack as it last was without.
    pub fn last_good(&self) -> Answer<&Loaded> {
        self.loaded()
            .as_ref()
            .or_else(|faults| self.earlier.as_ref().ok_or_else(|| faults.clone().into()))
    }

    /// Whether the same text gives the same game, which it may not if a picture, a sound or a map has changed.
    pub fn is_as(&self, other: &Self) -> bool {
        let [own, other] =
            [self, other].map(|it| it.loaded().as_ref().map(|it| (&it.assets, &it.warnings)));
        own == other
    }

    /// With `is_whole`, a bot tries to win it too.
    pub fn faults(&self, is_whole: bool) -> &(Diagnostics, Verdict) {
        let wholly = || {
            let checked = tomlquest_authoring::check(self.project.draft(), None);
            (checked.faults, checked.verdicts.first().map_or(Verdict::Broken, |it| it.1))
        };
        match is_whole || self.whole.get().is_some() {
            true => self.whole.get_or_init(wholly),
            false => self.quick.get_or_init(|| check_quickly(self.loaded())),
        }
    }

    pub fn needs(&self) -> &[Need] {
        self.needs.get_or_init(|| self.last_good().map(needs).unwrap_or_default())
    }
}
