//! Which language the user's system asks for.

use tomlquest_screens::words::Language;

/// The user's own, or else English.
pub fn system_language() -> Language {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    match cfg!(all(unix, not(target_vendor = "apple"))) {
        true => of_variables(variable),
        false => Vec::from_iter(sys_locale::get_locales()).join(":").parse().unwrap_or_default(),
    }
}

/// By locale(7): the first variable that is set decides, and `LANGUAGE` comes before it unless
/// it asks for no translation. `sys_locale` would try each in turn.
fn of_variables(variable: impl Fn(&str) -> Option<String>) -> Language {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(&variable);
    let locale = locale.filter(|it| !matches!(it.split('.').next(), Some("C" | "POSIX")));
    let Some(locale) = locale else { return Language::default() };
    let wishes = variable("LANGUAGE").unwrap_or_default();
    format!("{wishes}:{locale}").parse().unwrap_or_default()
}
