//! The program's sentences as a pack translates them: each is a pattern of Fluent's, under its id.

use std::collections::{BTreeSet, HashMap};

use fluent_bundle::FluentResource;
use tomlquest_engine::pack::{Loaded, Pack};
use tomlquest_engine::source::{Diagnostics, nearest};

use super::language::{BUILT_IN, is_in};
use super::plural_forms;
use crate::prompt::{Verb, fold};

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
    let pattern =
        if pattern.trim().contains('\n') { pattern.to_owned() } else { with_breaks(pattern) };
    let lines = Vec::from_iter(pattern.trim().lines().map(str::trim));
    let source = format!("{id} = {}\n", lines.join("\n "));
    FluentResource::try_new(source)
        .map_err(|(_, errors)| errors.first().map(ToString::to_string).unwrap_or_default())
}

/// Fluent wants each variant on a line of its own, and `translate` shows a pattern on one line.
fn with_breaks(line: &str) -> String {
    // For each open brace, whether its variants have begun.
    let (mut broken, mut open, mut is_quoted) = (String::new(), Vec::new(), false);
    for c in line.chars() {
        match (c, open.last_mut()) {
            ('"', Some(false)) => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ('{', _) => open.push(false),
            ('>', Some(has_variants)) if broken.ends_with('-') => *has_variants = true,
            ('[', Some(true)) => {
                broken.insert(broken.strip_suffix('*').unwrap_or(&broken).len(), '\n')
            }
            ('}', _) => broken.extend(open.pop().filter(|&it| it).map(|_| '\n')),
            _ => {}
        }
        broken.push(c);
    }
    broken
}

/// What a pattern asks to have filled: its `$blanks`, and any term, message or function but `NUMBER`.
fn blanks(pattern: &str) -> BTreeSet<&str> {
    let inside = pattern.split('{').skip(1).map(str::trim_start);
    let inside = inside.map(|rest| rest.strip_prefix("NUMBER(").map_or(rest, str::trim_start));
    let words = inside.filter_map(|rest| rest.split([' ', '\n', '}', '(', ')', ',', '>']).next());
    let words = words.map(|word| word.trim_end_matches('-'));
    words.filter(|it| it.trim_start_matches(['$', '-']).starts_with(char::is_alphabetic)).collect()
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

/// A warning for each of a pack's sentences, verbs and plurals that cannot be used.
pub fn faulty_sentences(loaded: &Loaded) -> Diagnostics {
    let pack = &loaded.pack;
    let is_plain = pack.translations.iter().all(|it| it.sentences.is_empty())
        && pack.items.iter().flat_map(|(_, it)| &it.plurals).all(|it| it.category == "other");
    if is_plain {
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
                "has the blank `{}`, which nothing fills",
                blanks(pattern).difference(&blanks(english)).next()?
            ),
        };
        Some((problem, format!("in English it is: {}", english.replace('\n', " "))))
    };
    let mut verbs = HashMap::new();
    let faults = loaded.phrases().into_iter().filter_map(|it| {
        let language = it.language.as_deref().or(pack.language.as_deref());
        let (problem, help) = match &it.path[..] {
            [table, id] if table == "sentences" => fault(id, &it.lines[0]).or_else(|| {
                untypable(id, &it.lines[0], verbs.entry(it.language.clone()).or_default())
            }),
            [.., key] if key == "plural" => unused_form(&it.keys, language?),
            _ => None,
        }?;
        Some((it, problem, help))
    });
    loaded.warnings_about(faults.take(100).collect())
}

/// Why a verb's translation would not be understood, given those that came before it.
fn untypable(id: &str, typed: &str, taken: &mut HashMap<String, Verb>) -> Option<(String, String)> {
    let with_word = |word: &str| Verb::ALL.iter().copied().find(|verb| verb.word() == word);
    let (verb, folded) = (with_word(id.strip_prefix("verb-")?)?, fold(typed.trim()));
    if typed.trim().contains(char::is_whitespace) {
        return Some((
            "cannot be typed, since a verb is one word".into(),
            "join its words with `-`".into(),
        ));
    }
    let other = with_word(&folded).unwrap_or(*taken.entry(folded).or_insert(verb));
    (other != verb).then(|| {
        (
            format!("is also the word for `{}`", other.word()),
            "give each verb a word of its own".into(),
        )
    })
}

fn unused_form(keys: &[String], language: &str) -> Option<(String, String)> {
    let forms = plural_forms(language);
    let unused = keys.iter().find(|key| !forms.contains(&key.as_str()) && *key != "other")?;
    let problem = format!("has the form `{unused}`, which no number takes in `{language}`");
    Some((problem, format!("its forms are: {}", forms.join(", "))))
}
