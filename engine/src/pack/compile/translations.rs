//! The files under `locale/`, and the fonts that a language may need.

use super::Compiler;
use crate::pack::load::language_tag;
use crate::pack::{Font, Translation, USUAL_DIFFICULTY, format};
use crate::source::{At, Keys, Node, choices, decode};

impl Compiler<'_> {
    pub(super) fn translations(&self) -> Vec<Translation> {
        let locales = At::root(self.locales);
        let each = |(language, locale): (&str, At<'_>)| {
            let table = locale.key(format::SENTENCES);
            let sentences =
                table.entries().filter_map(|(id, at)| Some((id.to_owned(), at.text()?.to_owned())));
            Translation {
                language: language.to_owned(),
                sentences: sentences.filter(|(_, it)| !it.is_empty()).collect(),
            }
        };
        locales.entries().map(each).collect()
    }

    /// The tag that is written at `at`, in its usual form.
    pub(super) fn language(&mut self, at: &At<'_>) -> Option<String> {
        language_tag(at.text()?).or_else(|| {
            self.fail(
                at.fault("is not a language's tag")
                    .help("write one such as \"de\", \"pt-BR\" or \"zh-Hant\""),
            )
        })
    }

    pub(super) fn fonts(&mut self) -> Vec<Font> {
        let mut fonts = Vec::new();
        self.each_record("fonts", format::PLAIN_RECORD, |this, _, at, written: format::Font| {
            let list = at.key("languages");
            let languages = written
                .languages
                .iter()
                .zip(this.report.sound_elements(&list))
                .map(|(_, at)| at)
                .filter_map(|it| this.language(&it))
                .collect();
            match this
                .required::<format::Font, _>(at, "file", written.file)
                .map(|it| this.assets.font(&it))
            {
                Some(Ok(bytes)) => fonts.push(Font { bytes, languages }),
                Some(Err(cause)) => this.report.add(cause.at(&at.key("file"))),
                None => {}
            }
        });
        fonts
    }

    /// Finds what a locale file translates that the pack does not have.
    pub(super) fn check_locales(&mut self, difficulties: &At<'_>) {
        let (root, locales) = (self.root, self.locales);
        for locale in locales.entries().into_iter().flat_map(|locales| locales.values()) {
            for (table, at) in At::root(&locale.node).entries() {
                let is_table = at.node.and_then(Node::entries).is_some();
                match table {
                    "pack" | "player" => self.check_translation(table, &at, &root.key(table)),
                    format::SENTENCES if is_table => {
                        at.entries().for_each(|(_, at)| {
                            drop(decode::<String>(&at, Keys::NO_OTHER, self.report))
                        });
                    }
                    "difficulties" if is_table => self.check_records(table, &at, difficulties),
                    _ if is_table && format::RECORD_TABLES.contains(&table) => {
                        self.check_records(table, &at, &root.key(table))
                    }
                    _ => {
                        let tables = ["pack", "player", "difficulties", format::SENTENCES]
                            .iter()
                            .chain(format::RECORD_TABLES);
                        let fault = at.key_fault("is not a table with text to translate");
                        self.report.add(fault.help(choices(table, tables.copied())).certain());
                    }
                }
            }
        }
    }

    fn check_records(&mut self, table: &str, records: &At<'_>, originals: &At<'_>) {
        for (id, at) in records.entries() {
            self.check_translation(table, &at, &originals.key(id));
            if originals.key(id).node.is_none() && (table, id) != ("difficulties", USUAL_DIFFICULTY)
            {
                let help = self.report.choices(id, originals.entries().map(|(id, _)| id));
                self.report.add(
                    at.key_fault("is translated, but is not in the pack").help(help).warning(),
                );
            }
        }
    }

    fn check_translation(&mut self, table: &str, record: &At<'_>, original: &At<'_>) {
        if record.node.and_then(Node::entries).is_none() {
            self.report.add(record.fault("must be a table, such as { name = \"...\" }"));
        }
        let known = format::text_keys(table);
        for (key, at) in record.entries() {
            if !known.contains(&key) {
                let fault =
                    record.fault(format!("has no text `{key}` to translate")).at(at.key_span);
                self.report.add(fault.help(choices(key, known.iter().copied())).certain());
            } else if key == "plural" {
                decode::<format::Plural>(&at, Keys::NO_OTHER, self.report);
            } else if key == "says" {
                self.check_lines(&at, &original.key(key));
            } else {
                decode::<String>(&at, Keys::NO_OTHER, self.report);
                self.warn_of_controls(&at);
            }
        }
    }

    fn check_lines(&mut self, at: &At<'_>, original: &At<'_>) {
        let (lines, wanted) = (at.elements().count(), original.elements().count());
        if decode::<Vec<String>>(at, Keys::NO_OTHER, self.report).is_some()
            && lines != wanted
            && original.text().is_none()
        {
            let fault = at.fault(format!(
                "has {lines} {}, and the pack's own has {wanted}",
                if lines == 1 { "line" } else { "lines" }
            ));
            self.report.add(fault.help("translate each line, in the same order").warning());
        }
        at.elements().for_each(|line| self.warn_of_controls(&line));
    }
}
