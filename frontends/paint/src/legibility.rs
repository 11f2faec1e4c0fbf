//! The texts of a pack that the window cannot show.

use std::collections::{HashMap, HashSet};

use tomlquest_engine::pack::Loaded;
use tomlquest_engine::source::Diagnostics;
use unicode_script::{Script, UnicodeScript};

use crate::Fonts;
use crate::fonts::is_invisible;

/// Whether its characters stand side by side from the left, each in one form. No other is drawn rightly.
fn is_plain(script: Script) -> bool {
    use Script::*;
    matches!(
        script,
        Common
            | Inherited
            | Unknown
            | Latin
            | Greek
            | Cyrillic
            | Armenian
            | Georgian
            | Han
            | Hiragana
            | Katakana
            | Bopomofo
            | Hangul
            | Yi
            | Ethiopic
            | Cherokee
            | Canadian_Aboriginal
            | Tifinagh
            | Vai
            | Runic
            | Ogham
            | Gothic
            | Coptic
            | Glagolitic
            | Deseret
            | Shavian
            | Braille
            | Ol_Chiki
            | Osage
            | Lisu
    )
}

/// A warning for each script, in each language, that no font has or that needs shaping.
pub fn illegible(loaded: &Loaded) -> Diagnostics {
    let (fonts, mut known) = (Fonts::of(&loaded.pack, &[]), HashMap::new());
    let (mut warned, mut warnings) = (HashSet::new(), Vec::new());
    for phrase in loaded.phrases() {
        let all = phrase.lines.iter().flat_map(|line| line.chars());
        for c in all
            .filter(|&c| !c.is_ascii() && !c.is_whitespace() && !c.is_control() && !is_invisible(c))
        {
            let (script, is_drawn) = *known.entry(c).or_insert_with(|| (c.script(), fonts.has(c)));
            // A pack that has fonts lacks only a few characters, and each is worth telling.
            let what = Some(c).filter(|_| is_plain(script) && !loaded.pack.fonts.is_empty());
            if (is_drawn && is_plain(script))
                || !warned.insert((phrase.language.clone(), script, what))
            {
                continue;
            }
            let (name, code) = (script.full_name().replace('_', " "), u32::from(c));
            let (problem, help) = match is_plain(script) {
                true => (
                    format!(
                        "has `{c}` (U+{code:04X}), which no font has, so the window shows `?` for it"
                    ),
                    "put a font that has it in the pack, and name it: `[fonts.some-id]`, `file = \"some.ttf\"`",
                ),
                false => (
                    format!("is in the {name} script, which the window cannot shape"),
                    "it draws each character alone, from the left; a terminal may do better",
                ),
            };
            warnings.push((phrase.clone(), problem, help.to_owned()));
        }
    }
    loaded.warnings_about(warnings)
}
