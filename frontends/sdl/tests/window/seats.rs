//! Songs, showdowns, and the way to a lobby.

use tomlquest_engine::pack::Direction;
use tomlquest_sdl::{Control, Input};

use crate::Bench;

/// With the first row of a chart on the line.
fn song(chart: &str) -> Bench {
    let mut bench = Bench::with(|options| {
        options.pack = Some("keyboard-hero".into());
        options.settings = vec![
            format!("songs.porch-light={{ beat_ms = 500, chart = '{chart}' }}").parse().unwrap(),
        ];
    });
    bench.app.resize((640, 480));
    bench.script("visit busker, 1, wait 8");
    bench.frame(0);
    bench
}

impl Bench {
    fn score(&self) -> u32 {
        self.app.driver().view().performance().unwrap().tallies[0].score
    }

    fn pixels(&mut self) -> Vec<u32> {
        self.frame(0).rows().flatten().copied().collect()
    }

    fn beats(&mut self, count: usize) {
        (0..2 * count).for_each(|_| _ = self.frame(250));
    }
}

#[test]
fn a_key_and_a_strike_each_show_in_the_very_next_frame() {
    let mut bench = song("13");
    for key in ["W", "S", "Space"] {
        let before = bench.pixels();
        bench.input(Input::Key(key, true));
        assert!(
            bench.app.next_wake(bench.now) == Some(bench.now) && bench.pixels() != before,
            "{key}"
        );
    }
    assert_eq!(bench.score(), 50);
}

#[test]
fn a_long_note_lasts_for_as_long_as_its_key_is_down() {
    for (beats, score) in [(2, 75), (1, 0)] {
        let mut bench = song("2 - - . .");
        bench.input(Input::Key("A", true));
        bench.tap("Space");
        bench.beats(beats);
        bench.input(Input::Key("A", false));
        bench.beats(2);
        assert_eq!(bench.score(), score);
    }
}

#[test]
fn a_controller_and_the_mouse_each_play_a_chord() {
    let mut bench = song("14 2");
    [Control::Recipes, Control::Skills, Control::Move(Direction::Down)]
        .into_iter()
        .for_each(|button| bench.input(Input::Button(button, true)));
    [Control::Recipes, Control::Skills]
        .into_iter()
        .for_each(|button| bench.input(Input::Button(button, false)));
    bench.beats(1);
    for label in ["X", "Hold the chord"] {
        bench.frame(0);
        let (_, (x, y)) = bench.app.choices().find(|(other, _)| other.starts_with(label)).unwrap();
        bench.input(Input::Click(x, y));
    }
    assert_eq!(bench.score(), 100);
}

#[test]
fn a_songs_tune_begins_as_its_first_row_crosses_the_line_and_stops_for_a_pause() {
    let (mut bench, mut samples) = (song("1 2 3 4"), vec![[0.0; 2]; 8000]);
    let mut first_sound = |bench: &Bench| {
        bench.app.mixer().lock().unwrap().fill(&mut samples, 8000);
        samples.iter().position(|&sample| sample != [0.0; 2]).map(|index| index / 8)
    };
    assert_eq!(first_sound(&bench), Some(250));
    bench.tap("Escape");
    bench.frame(0);
    first_sound(&bench);
    assert_eq!(first_sound(&bench), None);
}

#[test]
fn one_person_plays_a_whole_showdown_against_bots() {
    let mut bench = Bench::with(|options| {
        options.pack = Some("sheriff".into());
        options.settings = ["phases.discussion.turns=40", "player.kit.points=500"]
            .map(|setting| setting.parse().unwrap())
            .into();
    });
    bench.app.resize((640, 480));
    bench.tap("F5");
    assert_eq!(bench.app.screen().title, "Perks");
    bench.tap("F5");
    bench.tap("V");
    bench.tap("1");
    assert_eq!(bench.app.driver().view().votes().count(), 1);
    while bench.app.driver().view().pace().is_some() {
        if !bench.app.driver().is_bot_playing() {
            bench.tap("Space");
        }
        bench.frame(250);
    }
    assert!(bench.app.screen().to_text().contains("Winner"));
}

#[test]
fn the_menu_hosts_under_a_typed_name_and_says_why_it_cannot_join() {
    let mut bench =
        Bench::with(|options| (options.seed, options.pack) = (None, Some("sheriff".into())));
    let enter = |bench: &mut Bench, field: &str, text: &str| {
        bench.click(field);
        text.chars().for_each(|letter| bench.input(Input::Letter(letter)));
        bench.keys("Backspace Return");
    };
    bench.click("Play together");
    enter(&mut bench, "Your name", "Zoé!");
    enter(&mut bench, "The host", ":x!");
    bench.click("Join");
    while bench.app.driver().is_knocking() {
        bench.app.listen(bench.now);
    }
    assert!(
        bench
            .app
            .driver()
            .log()
            .lines()
            .any(|line| line.to_string().contains("Cannot reach 127.0.0.1:x"))
    );
    bench.click("Host, for this computer");
    assert_eq!(
        (
            bench.app.settings().name.as_str(),
            bench.app.driver().lobby().unwrap().members[0].name.as_str()
        ),
        ("Zoé", "Zoé")
    );
    bench.click("Start");
    bench.tap("T");
    "hi".chars().for_each(|letter| bench.input(Input::Letter(letter)));
    bench.keys("Return");
    assert!(
        bench.app.driver().view().turn() > 0
            && bench.app.driver().log().lines().any(|line| line.to_string() == "<Zoé> hi")
    );
}

#[test]
fn a_songs_results_offer_only_what_can_be_done_then() {
    let mut bench = song("1 2 3 4");
    (0..400).for_each(|_| _ = bench.frame(50));
    let menu = &bench.app.screen().menu;
    assert!(menu.len() == 2 && menu.iter().all(|entry| entry.refusal.is_none()));
}
