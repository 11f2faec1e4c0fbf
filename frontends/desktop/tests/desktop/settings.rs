//! The settings file, which people edit and several windows share.

use crate::Desk;

#[test]
fn the_release_s_settings_open_whole() {
    let desk = Desk::new();
    let text = include_str!("../samples/settings-1.toml");
    desk.write("settings.toml", text);
    let (settings, faults) = tomlquest_desktop::settings::read(&desk.path("settings.toml"));
    let (mut now, then) =
        (toml::Table::try_from(&settings).unwrap(), text.parse::<toml::Table>().unwrap());
    now.retain(|key, _| then.contains_key(key));
    assert_eq!((now, faults.len()), (then, 0));
}

#[test]
fn two_windows_each_change_only_what_was_changed_in_them_and_comments_stay() {
    let desk = Desk::new();
    let path = desk.path("settings.toml");
    desk.write("settings.toml", "# mine\nmusic_percent = 20 # quiet\n");
    let (before, _) = tomlquest_desktop::settings::read(&path);
    let (mut one, mut other) = (before.clone(), before.clone());
    (one.music_percent, other.scale) = (30, 4);
    one.keys.insert("bag".into(), "E".into());
    other.keys.insert("map".into(), "M".into());
    [one, other].iter().for_each(|settings| {
        tomlquest_desktop::settings::write_changes(&path, &before, settings).unwrap()
    });
    let (after, _) = tomlquest_desktop::settings::read(&path);
    assert_eq!((after.music_percent, after.scale, after.keys.len()), (30, 4, 2));
    assert!(desk.read("settings.toml").starts_with("# mine\nmusic_percent = 30 # quiet\n"));
}
