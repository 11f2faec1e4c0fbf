//! The menus of chores, and the recipe that is pinned.

use tomlquest_engine::analysis::Chore;
use tomlquest_engine::game::Count;
use tomlquest_engine::pack::{RecipeId, Service};

use crate::Scribe;
use crate::parts::{Body, Entry, Screen};
use crate::prompt::{Errand, Request, Submenu, Verb};
use crate::words::{Tone, say};

fn doing(chore: Chore) -> Request {
    Request::Errand(Errand::Chore(chore))
}

impl Scribe<'_> {
    /// Whether anything wants repairing or storing that somebody in the pack would see to.
    pub(crate) fn is_untidy(&self) -> bool {
        let is_offered =
            |service: Service| self.pack.kinds.iter().any(|(_, it)| it.offers(service));
        Chore::Tidy.upkeep(self.view).any(|(service, _)| is_offered(service))
    }

    /// Those that the pack has a use for.
    pub(super) fn chore_entries(&self) -> impl Iterator<Item = Entry> {
        let tidy = Verb::Tidy.applies_to(self.pack).then(|| Entry {
            detail: Tone::Faint.of(self.words.say("menu-tidy-detail")).into(),
            refusal: (!self.is_untidy()).then(|| self.words.say("chore-none")),
            ..self.labelled("menu-tidy", doing(Chore::Tidy))
        });
        let make = Verb::Make
            .applies_to(self.pack)
            .then(|| self.labelled("menu-make", Request::Open(Submenu::Make)));
        make.into_iter().chain(tidy).filter(|_| self.view.pace().is_none())
    }

    /// Every recipe, with those of this zone first.
    pub(super) fn recipes_to_make(&self) -> Screen {
        let mut recipes = Vec::from_iter(self.pack.recipes.ids());
        recipes.sort_by_key(|&id| !self.pack[id].is_offered_in(self.view.actor().zone));
        let entry =
            |id| Entry { request: Request::Open(Submenu::Recipe(id)), ..self.recipe_entry(id) };
        self.chore_menu(self.words.say("title-make"), recipes.into_iter().map(entry).collect())
    }

    pub(super) fn about_making(&self, id: RecipeId) -> Screen {
        let about = |label: &str, request| Entry {
            label: self.words.say(label),
            request,
            ..self.recipe_entry(id)
        };
        let is_pinned = self.around.pinned == Some(id);
        let fetch = Entry {
            refusal: self
                .missing(&self.pack[id].needs, Count::ONE)
                .is_none()
                .then(|| self.words.say("chore-lacks-nothing")),
            ..about("menu-fetch", doing(Chore::Fetch(id, 1)))
        };
        let pin = about(
            if is_pinned { "menu-unpin" } else { "menu-pin" },
            Request::Pin((!is_pinned).then_some(id)),
        );
        self.chore_menu(
            self.words.name(&self.pack[id].about).to_owned(),
            vec![about("menu-make-it", doing(Chore::Make(id, 1))), fetch, pin],
        )
    }

    fn chore_menu(&self, title: String, menu: Vec<Entry>) -> Screen {
        Screen {
            title,
            status: Some(self.status()),
            body: Body::menu(None),
            menu,
            ..Screen::default()
        }
    }

    pub(super) fn pinned(&self) -> Option<Entry> {
        let id = self.around.pinned?;
        let detail = match self.missing(&self.pack[id].needs, Count::ONE) {
            Some(missing) => Tone::Warning.of(missing),
            None => Tone::Good.of(self.words.say("chore-lacks-nothing")),
        };
        let label = say!(self.words, "pinned", name = self.words.name(&self.pack[id].about));
        Some(Entry {
            label,
            detail: detail.into(),
            request: doing(Chore::Make(id, 1)),
            ..self.recipe_entry(id)
        })
    }
}
