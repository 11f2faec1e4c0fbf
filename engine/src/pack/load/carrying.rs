//! What of a pack goes with its game when that is given away.

use std::collections::BTreeSet;

use super::Loaded;
use super::rules::one_record_to_a_line;
use crate::pack::Folder;
use crate::pack::folder::{DIFFICULTIES, LOCALE, Unreadable};
use crate::source::{Diagnostic, Diagnostics, Report, decode_text, parse};

/// A text file with one of these in its name says who made something, or on what terms.
const NOTICE_WORDS: [&str; 9] = [
    "licence",
    "license",
    "copying",
    "copyright",
    "credits",
    "authors",
    "notice",
    "attribution",
    "ofl",
];

fn unreadable(folder: &Folder, file: &str, cause: &Unreadable) -> Diagnostics {
    Diagnostic::error(&format!("`{}` {cause}", folder.label(file)), None).into()
}

fn has_notice_word(name: &str) -> bool {
    let is_it = |word: &str| {
        NOTICE_WORDS.contains(&word) || NOTICE_WORDS.contains(&word.trim_end_matches('s'))
    };
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_it)
}

fn is_prose(name: &str) -> bool {
    name.rsplit_once('.').is_none_or(|(_, ending)| {
        ending.bytes().all(|it| it.is_ascii_digit())
            || ["txt", "md", "rst", "mit", "lesser"]
                .iter()
                .any(|it| ending.eq_ignore_ascii_case(it))
    })
}

impl Folder {
    /// Each TOML file that a loader reads, by its path. Comments and `extends` are left out, since they
    /// may hold the author's notes and paths.
    pub fn bare_texts(&self) -> Result<Vec<(String, String)>, Diagnostics> {
        let mut texts = Vec::new();
        for subfolder in ["", LOCALE, DIFFICULTIES] {
            for file in
                self.toml_files(subfolder).map_err(|it| unreadable(self, subfolder, &it.into()))?
            {
                let (bytes, mut report) = (self.read(&file), Report::default());
                let bytes = bytes.map_err(|cause| unreadable(self, &file, &cause))?;
                let mut tree = parse(&self.label(&file), &bytes, &mut report)
                    .ok_or_else(|| report.finish())?;
                tree.get_mut("pack").and_then(|pack| pack.take("extends"));
                texts.push((file, one_record_to_a_line(&tree)));
            }
        }
        Ok(texts)
    }
}

impl Loaded {
    /// One of its `assets`, and the place among its `layers` of the one that gave it.
    pub fn asset(&self, path: &str) -> Option<(usize, Vec<u8>)> {
        let mut layers = self.layers.iter().enumerate().rev();
        layers.find_map(|(place, (_, folder))| {
            Some((place, folder.read_up_to(path, u64::MAX).ok()?.into_owned()))
        })
    }

    /// The path and the text of each licence and list of credits: those in the folder of a layer, above
    /// a file that it reads, or in a folder that is named for them.
    pub fn notices(&self) -> Vec<(String, String)> {
        let above = |path: &'_ str| {
            Vec::from_iter(path.match_indices('/').map(|(at, _)| path[..=at].to_owned()))
        };
        let near = self.assets.iter().flat_map(|(path, _)| above(path));
        let near = BTreeSet::from_iter(near.chain([String::new()]));
        let mut notices = Vec::new();
        for (_, folder) in self.layers.iter().rev() {
            let paths_in = |prefix: &str| {
                let names = folder.names_in(prefix.trim_end_matches('/')).unwrap_or_default();
                Vec::from_iter(names.into_iter().map(|name| (format!("{prefix}{name}"), name)))
            };
            let named =
                near.iter().flat_map(|it| paths_in(it)).filter(|(_, name)| has_notice_word(name));
            for (path, _) in named
                .flat_map(|own| paths_in(&format!("{}/", own.0)).into_iter().chain([own]))
                .filter(|(_, name)| is_prose(name))
            {
                notices
                    .extend(folder.read(&path).ok().map(|bytes| (path, decode_text(&bytes).text)));
            }
        }
        notices
    }
}
