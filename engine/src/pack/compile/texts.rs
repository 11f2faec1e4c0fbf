//! Names, descriptions, their translations, and looks.

use super::Compiler;
use crate::pack::{About, Color, Look, SpriteId, Text, USUAL_DIFFICULTY, format};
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

/// Frontends wrap text themselves, so the author's line breaks are only spaces.
fn one_line(text: &str) -> String {
    printable(&text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
