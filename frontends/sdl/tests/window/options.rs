//! Options, key bindings and sound.

use crate::Bench;

#[test]
fn options_and_keys_are_kept() {
    let mut bench = Bench::new();
    bench.keys("Escape 6 Left Down Down Right Down Right Right Down Return Down Down Down Return Escape 7 Return D Escape Escape");
    let (kept, faults) =
        tomlquest_desktop::settings::read(&bench.home.path().join("settings.toml"));
    assert!(faults.is_empty() && kept == *bench.app.settings());
    assert_eq!(
        (kept.music_percent, kept.brightness_percent, kept.scale, kept.full_screen),
        (40, 110, 2, true)
    );
    assert_eq!(
        (kept.language.as_deref(), bench.app.screen().title.as_str()),
        (Some("fr"), "La Pile")
    );
    let (x, y) = bench.pos();
    bench.keys("D W");
    assert_eq!(bench.pos(), (x + 1, y - 1), "up took the key of right, which got up's");
}

#[test]
fn a_settings_file_with_a_fault_gives_what_is_sound_and_is_copied_before_it_is_replaced() {
    let home = tempfile::tempdir().unwrap();
    let (path, text) = (home.path().join("settings.toml"), "music_percent = 'loud'\nscale = 4\n");
    std::fs::write(&path, text).unwrap();
    let (settings, faults) = tomlquest_desktop::settings::read(&path);
    assert_eq!(
        (settings.music_percent, settings.scale, faults[0].place.as_ref().unwrap().line),
        (50, 4, 1)
    );
    let mut changed = settings.clone();
    changed.full_screen = true;
    tomlquest_desktop::settings::write_changes(&path, &settings, &changed).unwrap();
    assert_eq!(tomlquest_desktop::settings::read(&path), (changed, Default::default()));
    assert_eq!(std::fs::read_to_string(home.path().join("settings.toml.bak")).unwrap(), text);
}

pub fn listen(bench: &Bench) -> Vec<f32> {
    let mut second = vec![[0.0; 2]; 44_100];
    second
        .chunks_mut(1000)
        .for_each(|buffer| bench.app.mixer().lock().unwrap().fill(buffer, 44_100));
    second.into_iter().map(|[left, _]| left).collect()
}

#[test]
fn a_note_has_its_pitch_and_the_volumes_apply() {
    let tune = "music.zone-1={ note_ms = 500, voices = [{ wave = 'sine', notes = 'A4 .' }] }";
    let mut bench = Bench::with(|options| options.settings = vec![tune.parse().unwrap()]);
    let (sound, rises) = (listen(&bench), |sound: &[f32]| {
        sound.windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count()
    });
    assert!(
        rises(&sound[..22_050]).abs_diff(220) <= 1
            && sound[22_050..].iter().all(|&sample| sample == 0.0)
    );
    assert!(rises(&listen(&bench)).abs_diff(220) <= 1, "it loops");
    bench.keys("Escape 6 Left Left Left Left Left Escape Escape");
    assert!(
        rises(&listen(&bench)) > 0 && rises(&listen(&bench)) == 0,
        "the menu's sounds end, and the music is off"
    );
}
