//! Names, descriptions, their translations, and looks.

use super::Compiler;
use crate::pack::{About, Color, Look, Plural, SpriteId, Text, USUAL_DIFFICULTY, format};
use crate::sorting::Sort;
use crate::source::{At, Entry, Keys, Node, Value, decode, printable};

impl Compiler<'_> {
    /// What the record at `at`, whose dotted key is `path`, says of itself.
    pub(super) fn about(&mut self, at: &At<'_>, path: &[&str], default_name: &str) -> About {
        let written: format::About = self.read_part(at);
        let name = written.name.filter(|name| !name.trim().is_empty());
        About {
            name: self.text(at, path, "name", name.as_deref().unwrap_or(default_name)),
            description: self.text(
                at,
                path,
                "description",
                &written.description.unwrap_or_default(),
            ),
            tags: written.tags,
            former_ids: written.former_ids,
        }
    }

    pub(super) fn look(&mut self, at: &At<'_>, glyph: char, color: Color) -> Look {
        let written: format::Look = self.read_part(at);
        Look {
            glyph: written.glyph.map_or(glyph, |glyph| glyph.0),
            color: written.color.unwrap_or(color),
            sprite: self.sprite_of(at, written.sprite.as_deref()),
            code: written.code,
        }
    }

    /// Some keys of a record, whose other keys and own shape are checked elsewhere.
    pub(super) fn read_part<T: serde::de::DeserializeOwned + Default>(&mut self, at: &At<'_>) -> T {
        at.node
            .and_then(Node::entries)
            .and_then(|_| decode(at, Keys::Any, self.report))
            .unwrap_or_default()
    }

    pub(super) fn text(
        &mut self,
        record: &At<'_>,
        path: &[&str],
        key: &str,
        original: &str,
    ) -> Text {
        self.warn_of_controls(&record.key(key));
        self.translated(original, path, key, Node::text)
    }

    /// Those of the item at `at`, in each language.
    pub(super) fn plurals(&self, at: &At<'_>) -> Vec<Plural> {
        let locales = self.locales.entries().into_iter().flatten();
        let translated = locales.map(|(language, it)| {
            (language.as_str(), it.node.get("items").and_then(|it| it.get(at.last_key())))
        });
        let mut plurals = Vec::new();
        for (language, item) in [("", at.node)].into_iter().chain(translated) {
            let Some(plural) = item.and_then(|it| it.get("plural")) else { continue };
            let forms = plural
                .entries()
                .into_iter()
                .flatten()
                .map(|(category, it)| (category.as_str(), &it.node));
            for (category, form) in [("other", plural)].into_iter().chain(forms) {
                let text = form.text().map(one_line).filter(|text| !text.is_empty());
                plurals.extend(text.map(|text| Plural {
                    language: language.to_owned(),
                    category: category.to_owned(),
                    text,
                }));
            }
        }
        plurals
    }

    /// The same for a list of texts, which a translation gives in the same order.
    pub(super) fn lines(
        &mut self,
        record: &At<'_>,
        path: &[&str],
        key: &str,
        originals: &[String],
    ) -> Vec<Text> {
        record.key(key).elements().for_each(|at| self.warn_of_controls(&at));
        let line = |(index, original): (usize, &String)| {
            self.translated(original, path, key, |list| match &list.value {
                Value::List(lines) => lines.get(index)?.text(),
                Value::Bool(_)
                | Value::Integer(_)
                | Value::Float(_)
                | Value::Text(_)
                | Value::Date(_)
                | Value::Table(_) => None,
            })
        };
        originals.iter().enumerate().map(line).collect()
    }

    fn translated(
        &self,
        original: &str,
        path: &[&str],
        key: &str,
        pick: impl Fn(&Node) -> Option<&str>,
    ) -> Text {
        let translation = |(language, locale): (&String, &Entry)| {
            let node =
                path.iter().chain([&key]).try_fold(&locale.node, |node, key| node.get(key))?;
            Some((language.clone(), one_line(pick(node)?))).filter(|(_, text)| !text.is_empty())
        };
        let translations =
            self.locales.entries().into_iter().flatten().filter_map(translation).collect();
        Text { original: one_line(original), translations }
    }

    /// `headers` has the `[difficulty]` table of each. The usual ids come in their usual order.
    pub(super) fn difficulties(&mut self, headers: &At<'_>) -> Vec<(String, About)> {
        let mut ids: Vec<&str> = headers.entries().map(|(id, _)| id).collect();
        ids.extend(
            (!ids.is_empty() && !ids.contains(&USUAL_DIFFICULTY)).then_some(USUAL_DIFFICULTY),
        );
        ids.order_by(|id| {
            ["easy", USUAL_DIFFICULTY, "hard"]
                .iter()
                .position(|usual| usual == id)
                .unwrap_or(usize::MAX)
        });
        let each = |id: &str| {
            (printable(id).into_owned(), self.about(&headers.key(id), &["difficulties", id], ""))
        };
        ids.into_iter().map(each).collect()
    }

    pub(super) fn difficulty_sprites(&mut self, headers: &At<'_>) -> Vec<(String, SpriteId)> {
        let sprite = |(id, at): (&str, At<'_>)| {
            Some((id.to_owned(), self.sprite_of(&at, Some(at.key("sprite").text()?))?))
        };
        headers.entries().filter_map(sprite).collect()
    }

    pub(super) fn warn_of_controls(&mut self, at: &At<'_>) {
        if at.text().is_some_and(|text| text.split_whitespace().any(|word| printable(word) != word))
        {
            self.report.add(
                at.fault("has a control character, which is shown as \u{fffd}")
                    .help("take it out")
                    .warning(),
            );
        }
    }
}

/// Frontends wrap text themselves, so the author's line breaks are only spaces, and in Chinese and
/// Japanese not even that.
pub(super) fn one_line(text: &str) -> String {
    let is_unspaced = |c: char| matches!(c, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ff9f}');
    let mut whole = String::new();
    for line in text.lines() {
        for (nth, word) in line.split_ascii_whitespace().enumerate() {
            let runs_on = nth == 0 && whole.ends_with(is_unspaced) && word.starts_with(is_unspaced);
            whole.extend((!whole.is_empty() && !runs_on).then_some(' '));
            whole.push_str(word);
        }
    }
    printable(&whole).into_owned()
}
