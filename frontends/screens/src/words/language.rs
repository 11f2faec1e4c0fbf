//! The languages that a player asks for, and the order in which a pack's are tried.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use tomlquest_engine::pack::Pack;
use unic_langid::LanguageIdentifier;

/// The languages in which the program has its own sentences.
pub(super) const BUILT_IN: [(&str, &str); 2] =
    [(ENGLISH, include_str!("../../locale/en.ftl")), ("fr", include_str!("../../locale/fr.ftl"))];
pub(super) const ENGLISH: &str = "en";
const MOST_WISHES: usize = 8;

/// A language's tag, or several with `:` between them, of which the first that a game has is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language(Cow<'static, str>);

impl Language {
    pub const ENGLISH: Self = Self(Cow::Borrowed(ENGLISH));
    pub const FRENCH: Self = Self(Cow::Borrowed("fr"));
    /// Those that the program speaks with no pack's help.
    pub const BUILT_IN: [Self; 2] = [Self::ENGLISH, Self::FRENCH];

    /// As in `--lang`.
    pub fn code(&self) -> &str {
        &self.0
    }

    /// Each in which a pack, or the program, has anything.
    pub fn all_for(pack: &Pack) -> Vec<Self> {
        offered(Some(pack)).into_iter().map(|tag| Self(tag.to_string().into())).collect()
    }

    /// The tags to try for a text, in order: the first wish that anything is written in, and its kin; English, if the pack
    /// has it; the pack's own; and English.
    pub(super) fn order(&self, pack: Option<&Pack>) -> Vec<String> {
        let offered = offered(pack);
        let kin = self.0.split(':').filter_map(|wish| wish.parse::<LanguageIdentifier>().ok()).map(
            |wish| {
                let found =
                    negotiate_languages(&[wish], &offered, None, NegotiationStrategy::Filtering);
                Vec::from_iter(found.into_iter().map(ToString::to_string))
            },
        );
        let mut order = kin.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
        if let Some((pack, own)) = pack.and_then(|pack| Some((pack, pack.language.clone()?))) {
            let tags = pack.translations.iter().map(|it| it.language.clone());
            order.extend(
                tags.filter(|tag| is_in(tag, ENGLISH) && !is_in(&own, ENGLISH))
                    .chain([own.clone()]),
            );
        }
        order
    }
}

/// Whether a tag is of a language, in any region or script.
pub(super) fn is_in(tag: &str, language: &str) -> bool {
    tag.split('-').next() == language.split('-').next()
}

fn offered(pack: Option<&Pack>) -> Vec<LanguageIdentifier> {
    let of_pack = pack
        .into_iter()
        .flat_map(|it| it.language.iter().chain(it.translations.iter().map(|it| &it.language)));
    let mut tags: Vec<LanguageIdentifier> = Vec::new();
    for tag in BUILT_IN
        .iter()
        .map(|(tag, _)| *tag)
        .chain(of_pack.map(String::as_str))
        .filter_map(|it| it.parse().ok())
    {
        tags.extend((!tags.contains(&tag)).then_some(tag));
    }
    tags
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl FromStr for Language {
    type Err = &'static str;

    /// Takes tags, or whole locales such as `fr_CA.UTF-8`.
    fn from_str(locales: &str) -> Result<Self, Self::Err> {
        let tag = |locale: &str| {
            let tag: LanguageIdentifier = locale.split(['.', '@']).next()?.parse().ok()?;
            (!tag.language.is_empty() && tag.language.as_str().len() <= 3).then(|| tag.to_string())
        };
        let tags = Vec::from_iter(locales.split(':').filter_map(tag).take(MOST_WISHES));
        match tags.is_empty() {
            true => Err("a language is named by its tag, such as en, fr, pt-BR or zh-Hant"),
            false => Ok(Self(tags.join(":").into())),
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}
