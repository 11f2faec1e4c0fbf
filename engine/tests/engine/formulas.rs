//! Formulas that are refused. The manual's examples, which a test runs, show those that are not.

use crate::scenario::load;

/// The message, and the text that it points at.
fn fault(records: &str) -> (String, String) {
    let text = format!(
        "pack.id = 'p'\nstats.attack = {{}}\nterrain.floor = {{}}\nzones.z = {{ floor = 'floor', map = '@' }}\n{records}"
    );
    let faults = load(&text, &[]).map(drop).expect_err(records);
    let place = faults[0].place.as_ref().unwrap();
    let line = text.lines().nth(place.line as usize - 1).unwrap();
    (faults.render(false), line.chars().skip(place.column as usize - 1).collect())
}

#[test]
fn a_fault_is_at_its_column_with_a_suggestion() {
    for (formula, at, help) in [
        ("1 + self.atack", "atack'", "attack"),
        ("2 * mxa(1, 2)", "mxa(1, 2)'", "max"),
        ("1 + attack", "attack'", "self.attack"),
        ("self.attack = 1", "= 1'", "=="),
        ("self.attack && 1", "&& 1'", "and"),
        ("1 + 1.5", ".5'", "whole"),
        ("clamp(1, 2)", "clamp(1, 2)'", "clamp(x, low, high)"),
    ] {
        let (message, rest) = fault(&format!("fight.unarmed_damage = '{formula}'"));
        assert!(rest == at && message.contains(help), "{formula}: at {rest}: {message}");
    }
}

#[test]
fn one_that_is_too_long_too_deep_or_too_large_or_refers_to_itself_is_refused() {
    let doubling: String =
        (0..60).map(|it| format!("formulas.f{it} = 'f{0} + f{0}'\n", it + 1)).collect();
    let chain: String = (0..5000).map(|it| format!("formulas.f{it} = 'f{}'\n", it + 1)).collect();
    for (records, cause) in [
        (format!("formulas.f = '{}1'", "1 + ".repeat(1001)), "4,000"),
        (format!("formulas.f = '{}1{}'", "(".repeat(1500), ")".repeat(1500)), "deep"),
        (format!("formulas.f = '{}1'", "-".repeat(3000)), "deep"),
        (doubling + "formulas.f60 = 'self.attack'", "5,000"),
        (chain + "formulas.f5000 = '1'", "deep"),
        ("formulas.f = '999999d6'".to_owned(), "5,000"),
        ("formulas = { f = 'g + 1', g = 'f' }".to_owned(), "f -> g -> f"),
        ("doors.gate.when = '1d6 > 3'".to_owned(), "asking must change nothing"),
    ] {
        let (message, _) = fault(&records);
        assert!(message.contains(cause), "{cause}: {}", &message[..message.len().min(600)]);
    }
}
