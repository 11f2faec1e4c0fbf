//! The program's sentences as a pack translates them: each is a pattern of Fluent's, under its id.

use std::collections::{BTreeSet, HashMap};

use fluent_bundle::FluentResource;
use tomlquest_engine::pack::{Loaded, Pack};
use tomlquest_engine::source::{Diagnostics, nearest};

use super::language::{BUILT_IN, is_in};

/// The parser recurses at each.
const MOST_BRACES: usize = 64;

/// The id and the English pattern of each.
fn english() -> Vec<(&'static str, String)> {
    let mut all: Vec<(&str, String)> = Vec::new();
    for line in BUILT_IN[0].1.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (line.split_once('=').filter(|_| !line.starts_with([' ', '}'])), all.last_mut()) {
            (Some((id, pattern)), _) => all.push((id.trim(), pattern.trim().to_owned())),
            (None, Some((_, pattern))) => {
                *pattern = format!("{pattern}\n{}", line.trim()).trim().to_owned()
            }
            (None, None) => {}
        }
    }
    all
}

pub(super) fn resource(id: &str, pattern: &str) -> Result<FluentResource, String> {
    if pattern.matches(['{', '(']).count() > MOST_BRACES {
        return Err(format!("it has more than the limit of {MOST_BRACES} braces"));
    }
    let lines = Vec::from_iter(pattern.trim().lines().map(str::trim));
    let source = format!("{id} = {}\n", lines.join("\n "));
    FluentResource::try_new(source)
        .map_err(|(_, errors)| errors.first().map(ToString::to_string).unwrap_or_default())
}

fn blanks(pattern: &str) -> BTreeSet<&str> {
    let inside = pattern.split('{').skip(1).filter_map(|rest| rest.trim_start().strip_prefix('$'));
    inside
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next())
        .collect()
}

/// Those that a language lacks, each with its English pattern.
pub fn lacking_sentences(pack: &Pack, language: &str) -> Vec<(&'static str, String)> {
    let serves = |other: &str| language == other || language.starts_with(&format!("{other}-"));
    let own =
        pack.translations.iter().filter(|it| serves(&it.language)).flat_map(|it| &it.sentences);
    let (done, mut all) = (BTreeSet::from_iter(own.map(|(id, _)| id.as_str())), english());
    all.retain(|(id, _)| {
        !done.contains(id) && !BUILT_IN.iter().any(|(tag, _)| is_in(language, tag))
    });
    all
}

/// A warning for each of a pack's that cannot be used, and so is said in another language.
pub fn faulty_sentences(loaded: &Loaded) -> Diagnostics {
    if loaded.pack.translations.iter().all(|it| it.sentences.is_empty()) {
        return Diagnostics::default();
    }
    let known = HashMap::<_, _>::from_iter(english());
    let fault = |id: &str, pattern: &str| {
        let Some(english) = known.get(id) else {
            let meant = nearest(id, BTreeSet::from_iter(known.keys().copied()))
                .map(|it| format!("did you mean `{it}`?"));
            return Some((
                "is none of the program's sentences".to_owned(),
                meant.unwrap_or("`tomlquest translate` lists them".to_owned()),
            ));
        };
        let problem = match resource(id, pattern) {
            Err(cause) => format!("is not a pattern that can be read: {cause}"),
            Ok(_) => format!(
                "has the blank `${}`, which nothing fills",
                blanks(pattern).difference(&blanks(english)).next()?
            ),
        };
        Some((problem, format!("in English it is: {}", english.replace('\n', " "))))
    };
    let sentences = loaded.phrases().into_iter().filter(|it| it.path[0] == "sentences");
    let faults = sentences.filter_map(|it| {
        fault(&it.path[1], &it.lines[0]).map(|(problem, help)| (it, problem, help))
    });
    loaded.warnings_about(faults.take(100).collect())
}
