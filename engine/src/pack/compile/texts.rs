//! Names, descriptions, their translations, and looks.

use super::Compiler;
use crate::pack::{About, Color, Look, Text, format};
use crate::source::{At, Keys, Node, choices, decode, printable};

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
    fn read_part<T: serde::de::DeserializeOwned + Default>(&mut self, at: &At<'_>) -> T {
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
        let translation = |(language, locale): (&String, &crate::source::Entry)| {
            let text = path
                .iter()
                .chain([&key])
                .try_fold(&locale.node, |node, key| node.get(key))?
                .text()?;
            Some((language.clone(), one_line(text))).filter(|(_, text)| !text.is_empty())
        };
        let translations =
            self.locales.entries().into_iter().flatten().filter_map(translation).collect();
        Text { original: one_line(original), translations }
    }

    fn warn_of_controls(&mut self, at: &At<'_>) {
        if at.text().is_some_and(|text| text.split_whitespace().any(|word| printable(word) != word))
        {
            self.report.add(
                at.fault("has a control character, which is shown as \u{fffd}")
                    .help("take it out")
                    .warning(),
            );
        }
    }

    /// Finds what a locale file translates that the pack does not have.
    pub(super) fn check_locales(&mut self) {
        let (root, locales) = (self.root, self.locales);
        for locale in locales.entries().into_iter().flat_map(|locales| locales.values()) {
            for (table, at) in At::root(&locale.node).entries() {
                if format::RECORD_TABLES.contains(&table)
                    && at.node.and_then(Node::entries).is_some()
                {
                    let originals = root.key(table);
                    at.entries()
                        .for_each(|(id, at)| self.check_translated_record(id, &at, &originals));
                } else if matches!(table, "pack" | "player") {
                    self.check_translation(&at);
                } else {
                    let tables = ["pack", "player"].iter().chain(format::RECORD_TABLES).copied();
                    self.report.add(
                        at.key_fault("is not a table with text to translate")
                            .help(choices(table, tables)),
                    );
                }
            }
        }
    }

    fn check_translated_record(&mut self, id: &str, at: &At<'_>, originals: &At<'_>) {
        self.check_translation(at);
        if originals.key(id).node.is_none() && !self.report.is_full() {
            let fault = at.key_fault("is translated, but is not in the pack").warning();
            self.report.add(fault.help(choices(id, originals.entries().map(|(id, _)| id))));
        }
    }

    fn check_translation(&mut self, record: &At<'_>) {
        if record.node.and_then(Node::entries).is_none() {
            self.report.add(record.fault("must be a table, such as { name = \"...\" }"));
        }
        for (key, at) in record.entries() {
            if format::TEXT_KEYS.contains(&key) {
                decode::<String>(&at, Keys::NO_OTHER, self.report);
                self.warn_of_controls(&at);
            } else {
                let fault =
                    record.fault(format!("has no text `{key}` to translate")).at(at.key_span);
                self.report.add(fault.help(choices(key, format::TEXT_KEYS.iter().copied())));
            }
        }
    }
}

/// Frontends wrap text themselves, so the author's line breaks are only spaces.
fn one_line(text: &str) -> String {
    printable(&text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
