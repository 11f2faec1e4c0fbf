//! What records are called and how they look.

use serde::Deserialize;

use super::SpriteId;

/// A pack's text with its translations. It holds no control character.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub(crate) original: String,
    pub(crate) translations: Vec<(String, String)>,
}

impl Text {
    /// As the pack wrote it, and then each translation.
    pub fn in_each_language(&self) -> impl Iterator<Item = &str> {
        [&*self.original].into_iter().chain(self.translations.iter().map(|(_, text)| &**text))
    }

    /// The text in the first of some languages that it has, with that language. `""` stands for the
    /// pack's own, which is also the last resort.
    pub fn first_of(&self, languages: &[String]) -> (&str, &str) {
        let wanted = languages.iter().take_while(|language| !language.is_empty());
        let mut found =
            wanted.filter_map(|wanted| self.translations.iter().find(|(own, _)| own == wanted));
        found.next().map_or(("", &self.original), |(language, text)| (language, text))
    }

    /// The text in a language, such as `fr`, or else as the pack wrote it.
    pub fn get(&self, language: &str) -> &str {
        let is_regional =
            |code: &str| code.strip_prefix(language).is_some_and(|it| it.starts_with('-'));
        let translation = self.translations.iter().find(|(code, _)| code == language);
        let translation =
            translation.or_else(|| self.translations.iter().find(|(code, _)| is_regional(code)));
        translation.map_or(&self.original, |(_, text)| text)
    }
}

/// What some number of an item are called.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plural {
    /// The translation that it is from, or `""`.
    pub language: String,
    /// The numbers that it is for, as Unicode names them: `one`, `few`, `other` and so on.
    pub category: String,
    /// The name.
    pub text: String,
}

/// A language that a pack has a file for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translation {
    /// Its tag, such as `pt-BR`.
    pub language: String,
    /// The pack's words for the program's own sentences, each under its id.
    pub sentences: Vec<(String, String)>,
}

/// A file of type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Font {
    /// TrueType or OpenType.
    pub bytes: std::sync::Arc<[u8]>,
    /// The languages in which it comes before the others.
    pub languages: Vec<String>,
}

/// What any record may say of itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct About {
    /// Its name, which is its id if it has none.
    pub name: Text,
    /// Empty if it has none.
    pub description: Text,
    /// The author's own groupings.
    pub tags: Vec<String>,
    /// What older saves may call it.
    pub former_ids: Vec<String>,
}

/// How a record is drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Look {
    /// One printable character.
    pub glyph: char,
    /// The glyph's colour.
    pub color: Color,
    /// The picture that the window draws in place of the glyph.
    pub sprite: Option<SpriteId>,
    /// Its number in classic saves.
    pub code: Option<i32>,
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub u8, pub u8, pub u8);

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text
            .strip_prefix('#')
            .filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
        let number = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let [_, red, green, blue] = number
            .ok_or("must be a colour written \"#rrggbb\", such as \"#ff8800\"")?
            .to_be_bytes();
        Ok(Self(red, green, blue))
    }
}

/// One character that a terminal shows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Glyph(pub char);

impl TryFrom<String> for Glyph {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // Emoji pickers add a variation selector that nobody sees.
        let mut chars = text.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
        match (chars.next(), chars.next()) {
            (Some(glyph), None) if crate::source::printable(&text) == text => Ok(Self(glyph)),
            (Some(_), None) => Err("cannot be a control character"),
            _ => Err("must be exactly one character"),
        }
    }
}
