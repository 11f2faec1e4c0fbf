//! Every sentence that a player reads, in their language. The sentences are in `locale/*.ftl`;
//! the files here choose which one fits an event, a refusal or a record.

mod events;
mod facts;
mod fights;
mod gear;
mod ground;
mod line;
mod notices;
mod parting;
mod refusals;
mod seats;
mod story;
mod vocabulary;

use std::fmt;
use std::str::FromStr;

pub use fluent_bundle::FluentArgs;
use fluent_bundle::{FluentBundle, FluentResource};
pub use line::{Line, Span, Tone};
pub(crate) use seats::SEAT_NUMBERS;
use tomlquest_engine::pack::{About, Text};
use unic_langid::LanguageIdentifier;
pub(crate) use vocabulary::Scale;

/// A language that the program speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// French.
    French,
}

impl Language {
    /// Each of them.
    pub const ALL: &[Self] = &[Self::English, Self::French];

    /// Its code, as in `--lang` and in a pack's `locale/`.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::French => "fr",
        }
    }

    fn sentences(self) -> &'static str {
        match self {
            Self::English => include_str!("../../locale/en.ftl"),
            Self::French => include_str!("../../locale/fr.ftl"),
        }
    }
}

impl FromStr for Language {
    type Err = &'static str;

    /// Takes a code or a whole locale, such as `fr_CA.UTF-8`.
    fn from_str(locale: &str) -> Result<Self, Self::Err> {
        let code = locale.split(['-', '_', '.', '@']).next().unwrap_or(locale);
        Self::ALL
            .iter()
            .copied()
            .find(|language| language.code().eq_ignore_ascii_case(code))
            .ok_or("the languages are en and fr")
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// The sentence with an id, its blanks filled: `say!(words, "needs-level", level = 3)`.
#[macro_export]
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut blanks = $crate::words::FluentArgs::new();
        $(blanks.set(stringify!($name), $value);)*
        $words.fill($id, &blanks)
    }};
}
pub use say;

/// The sentences of one language.
pub struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
    /// What the people in the first seats call themselves.
    names: Vec<String>,
}

impl Words {
    /// The sentences of a language.
    pub fn new(language: Language) -> Self {
        let locale: LanguageIdentifier = language.code().parse().unwrap_or_default();
        let mut bundle = FluentBundle::new(vec![locale]);
        // Or U+2068 would surround every blank.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(language.sentences().to_owned());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(sound_part, _)| sound_part));
        Self { language, bundle, names: Vec::new() }
    }

    /// Their language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// A sentence that has no blanks.
    pub fn say(&self, id: &str) -> String {
        say!(self, id)
    }

    /// A sentence whose one blank is `$what`.
    pub fn say_of(&self, id: &str, what: &str) -> String {
        say!(self, id, what = what)
    }

    pub fn fill(&self, id: &str, blanks: &FluentArgs<'_>) -> String {
        let mut errors = Vec::new();
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        let sentence =
            pattern.map(|pattern| self.bundle.format_pattern(pattern, Some(blanks), &mut errors));
        debug_assert!(
            sentence.is_some() && errors.is_empty(),
            "sentence `{id}` in {}: {errors:?}",
            self.language
        );
        sentence.map_or_else(|| id.to_owned(), Into::into)
    }

    /// A pack's text.
    pub fn text<'a>(&self, text: &'a Text) -> &'a str {
        text.get(self.language.code())
    }

    /// A record's name.
    pub fn name<'a>(&self, about: &'a About) -> &'a str {
        self.text(&about.name)
    }
}
