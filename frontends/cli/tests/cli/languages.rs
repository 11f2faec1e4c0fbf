//! Packs in any language.

use crate::{run_in, write};

const PACK: &str = "pack = { id = 'p', language = 'ru' }\nterrain.floor = {}\nzones.z = { floor = 'floor', map = '@.' }\nplayer.kit.knife = 30\n\
    items.knife = { name = 'нож', stack = 30, plural = { few = 'ножа', many = 'ножей' } }";

fn home(locales: &[(&str, &str)]) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "p/pack.toml", PACK);
    locales
        .iter()
        .for_each(|(tag, text)| write(home.path(), &format!("p/locale/{tag}.toml"), text));
    home
}

fn drops(home: &tempfile::TempDir, language: &str, count: u32) -> String {
    let run = run_in(
        home.path(),
        &format!("play p --seed 1 --plain --lang {language}"),
        format!("drop knife {count}"),
    );
    assert_eq!(run.code, Some(0), "{}", run.err);
    run.out
}

#[test]
fn a_counted_name_follows_its_languages_rules_in_the_packs_own_sentence() {
    let home = home(&[("ru", "sentences.did-put-down = 'Брошено: { $count } { $item }.'")]);
    for (count, name) in [(1, "нож"), (3, "ножа"), (11, "ножей"), (21, "нож")] {
        assert!(
            drops(&home, "ru", count).contains(&format!("Брошено: {count} {name}.")),
            "{count}"
        );
    }
}

#[test]
fn a_language_falls_back_on_its_kin_then_on_english_then_on_the_packs_own() {
    let named = [
        ("en", "Knife"),
        ("pt", "faca"),
        ("pt_br", "peixeira"),
        ("zh-Hans", "小刀"),
        ("zh-Hant", "刀子"),
    ];
    let texts = named.map(|(tag, name)| (tag, format!("items.knife.name = '{name}'")));
    let all = home(&texts.each_ref().map(|(tag, text)| (*tag, text.as_str())));
    for (language, wanted) in [
        ("pt-BR", "2 peixeira"),
        ("pt-AO", "2 faca"),
        ("zh_TW.UTF-8", "2 刀子"),
        ("de", "2 Knives"),
        ("de:pt", "2 faca"),
    ] {
        assert!(drops(&all, language, 2).contains(wanted), "{language}");
    }
    assert!(drops(&home(&[]), "de", 2).contains("You put down 2 ножа."));
}

#[test]
fn a_sentence_at_fault_is_told_and_is_said_in_english() {
    let home = home(&[(
        "de",
        "[sentences]\ndid-put-down = 'Weg: { $what }'\ndid-wiat = 'Warten'\ndid-use = '{'\ndid-wait = '{\"\\u001b\"}[2J'",
    )]);
    let faults = run_in(home.path(), "check p", "").err;
    for part in ["de.toml:2", "`$what`", "did you mean `did-wait`?", "not a pattern"] {
        assert!(faults.contains(part), "{part}: {faults}");
    }
    assert!(drops(&home, "de", 1).contains("You put down"));
    assert!(!run_in(home.path(), "play p --seed 1 --plain --lang de", "wait").out.contains('\x1b'));
}

#[test]
fn a_pattern_may_be_on_one_line_and_may_format_its_number() {
    let pattern = "{ $count -> [one] Nur { $item }. *[other] { NUMBER($count) } mal { $item }. }";
    let home = home(&[("de", &format!("sentences.did-put-down = '{pattern}'"))]);
    assert!(
        drops(&home, "de", 1).contains("Nur нож.") && drops(&home, "de", 3).contains("3 mal ножа.")
    );
    assert!(!run_in(home.path(), "check p", "").err.contains("did-put-down"));
}

#[test]
fn check_warns_of_a_term_a_verb_or_a_plural_that_would_never_be_used() {
    let home = home(&[(
        "de",
        "items.knife.plural = { few = 'Messer' }\n[sentences]\ndid-wait = '{ -brand }'\n\
        verb-drop = 'lege ab'\nverb-use = 'nimm'\nverb-take = 'nimm'",
    )]);
    let faults = run_in(home.path(), "check p", "").err;
    for part in ["the form `few`", "`-brand`", "a verb is one word", "also the word for `use`"] {
        assert!(faults.contains(part), "{part}: {faults}");
    }
    assert!(!faults.contains("in `ru`"), "{faults}");
}

#[test]
fn a_name_can_be_typed_as_a_plural_and_a_count_in_wide_digits() {
    let run = run_in(home(&[]).path(), "play p --seed 1 --plain --lang en", "drop ножей　１２");
    assert!(run.out.contains("You put down 12 ножей."), "{}", run.out);
}

#[test]
fn translate_makes_room_for_what_is_lacking_and_keeps_what_is_there() {
    let kept = "# Mine.\n[sentences]\ndid-wait = 'Du wartest.'\n";
    let home = home(&[("de", kept)]);
    let listed = run_in(home.path(), "translate p --lang de", "").out;
    assert!(
        listed.contains("[items.knife]\nname = \"\"  # \"нож\"")
            && listed.contains("\nplural = \"\"  # after a number\n")
            && listed.contains("\ndid-use = ")
            && !listed.contains("\ndid-wait = ")
    );
    assert_eq!(run_in(home.path(), "translate p --lang de --write", "").code, Some(0));
    let written = std::fs::read_to_string(home.path().join("p/locale/de.toml")).unwrap();
    assert!(written.starts_with(kept) && written.contains("[items.knife]"));
    assert_eq!(run_in(home.path(), "translate p --lang de", "").out, listed);
}

#[test]
fn check_warns_of_text_that_the_window_cannot_show() {
    let home = home(&[("ja", "items.knife.name = '小刀'"), ("ar", "items.knife.name = 'سكين'")]);
    let faults = run_in(home.path(), "check p", "").err;
    assert!(
        faults.matches("no font has").count() == 1 && faults.contains("Arabic script"),
        "{faults}"
    );
}

#[test]
fn chinese_and_japanese_break_between_characters_and_not_before_a_stop() {
    let pieces = Vec::from_iter(tomlquest_screens::words::unspaced_pieces("「鬼」だ。well-known"));
    assert_eq!(pieces, ["「鬼」", "だ。", "well-known"]);
}
