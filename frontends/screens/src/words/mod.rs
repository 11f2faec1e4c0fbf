//! Every sentence that a player reads, in their language. The sentences are in `locale/*.ftl`;
//! the files here choose which one fits an event, a refusal or a record.

mod events;
mod facts;
mod fights;
mod gear;
mod ground;
mod language;
mod line;
mod notices;
mod parting;
mod plurals;
mod refusals;
mod seats;
mod sentences;
mod story;
mod vocabulary;

pub use fluent_bundle::FluentArgs;
use fluent_bundle::{FluentBundle, FluentResource};
pub use language::Language;
use language::{BUILT_IN, ENGLISH};
pub use line::{Line, Span, Tone, unspaced_pieces};
pub use plurals::plural_forms;
pub(crate) use seats::SEAT_NUMBERS;
pub use sentences::{faulty_sentences, lacking_sentences};
use tomlquest_engine::pack::{About, Pack, Text};
use tomlquest_engine::source::printable;
pub(crate) use vocabulary::Scale;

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

/// The sentences of a player's language, and of those that it falls back on.
pub struct Words {
    language: Language,
    /// The tags that are tried, which end with English.
    order: Vec<String>,
    /// The same for a pack's texts, where `""` is as the pack wrote them.
    texts: Vec<String>,
    pack_language: Option<String>,
    /// Each with whether it is the pack's.
    bundles: Vec<(FluentBundle<FluentResource>, bool)>,
    /// What the people in the first seats call themselves.
    names: Vec<String>,
}

fn bundle(
    tag: &str,
    resources: impl Iterator<Item = FluentResource>,
) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(vec![tag.parse().unwrap_or_default()]);
    // Or U+2068 would surround every blank.
    bundle.set_use_isolating(false);
    bundle.add_builtins().expect("a new bundle has no function yet");
    resources.for_each(|resource| bundle.add_resource_overriding(resource));
    bundle
}

impl Words {
    /// Those of a language, with a pack's own.
    pub fn new(language: Language, pack: Option<&Pack>) -> Self {
        let (mut order, pack_language) =
            (language.order(pack), pack.and_then(|it| it.language.clone()));
        let or_own = |tag: &String| {
            [tag.clone()].into_iter().chain((pack_language.as_ref() == Some(tag)).then(String::new))
        };
        let (texts, mut bundles) = (order.iter().flat_map(or_own).collect(), Vec::new());
        order.push(ENGLISH.to_owned());
        for tag in &order {
            let own =
                pack.into_iter().flat_map(|it| &it.translations).find(|it| it.language == *tag);
            bundles.extend(own.filter(|it| !it.sentences.is_empty()).map(|own| {
                (
                    bundle(
                        tag,
                        own.sentences
                            .iter()
                            .filter_map(|(id, it)| sentences::resource(id, it).ok()),
                    ),
                    true,
                )
            }));
            // The program's own are whole, so nothing after them is needed.
            let is_last_of_its_kind = order
                .iter()
                .rfind(|it| language::is_in(it, tag) && *it != ENGLISH)
                .is_none_or(|it| it == tag);
            if let Some((_, file)) = BUILT_IN
                .iter()
                .find(|(own, _)| own == tag || (language::is_in(tag, own) && is_last_of_its_kind))
            {
                let resource = FluentResource::try_new((*file).to_owned())
                    .unwrap_or_else(|(sound_part, _)| sound_part);
                bundles.push((bundle(tag, [resource].into_iter()), false));
                break;
            }
        }
        Self { language, order, texts, pack_language, bundles, names: Vec::new() }
    }

    /// The language that was asked for.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The tags that are tried for it, in order.
    pub fn order(&self) -> &[String] {
        &self.order
    }

    /// What the language that is spoken calls itself, or else its tag.
    pub fn language_name(&self) -> String {
        const ID: &str = "window-language-name";
        let is_own = |(bundle, _): &(FluentBundle<_>, bool)| {
            bundle.locales[0].to_string() == self.order[0] && bundle.has_message(ID)
        };
        if self.bundles.iter().any(is_own) { self.say(ID) } else { self.order[0].clone() }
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
        let sentence = self.bundles.iter().find_map(|(bundle, is_packs)| {
            let mut errors = Vec::new();
            let text =
                bundle.format_pattern(bundle.get_message(id)?.value()?, Some(blanks), &mut errors);
            debug_assert!(*is_packs || errors.is_empty(), "sentence `{id}`: {errors:?}");
            match is_packs {
                true => errors.is_empty().then(|| printable(&text.replace('\n', " ")).into_owned()),
                false => Some(text.into_owned()),
            }
        });
        debug_assert!(sentence.is_some(), "there is no sentence `{id}`");
        sentence.unwrap_or_else(|| id.to_owned())
    }

    /// A pack's text.
    pub fn text<'a>(&self, text: &'a Text) -> &'a str {
        text.first_of(&self.texts).1
    }

    /// A record's name.
    pub fn name<'a>(&self, about: &'a About) -> &'a str {
        self.text(&about.name)
    }
}
