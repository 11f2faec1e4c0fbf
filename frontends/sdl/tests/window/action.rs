//! Buttons, aiming, rooms, announcements, and the timing of songs.

use tomlquest_engine::game::SeatId;
use tomlquest_engine::pack::Direction;
use tomlquest_sdl::Input;

use crate::Bench;

const FIELD: &str = "
pack.id = 'field'
fight.on_map = true
terrain.floor = {}
gauges.fire.max = 100
player.kit.flare = 2
items.flare = { stack = 5, on_use = [{ add.flares = 1, trigger = 'news' }] }
counters.flares = {}
events.news.description = 'Hear ye'
shots.ball = { speed_percent = 800, effects = [{ damage = 10 }] }
skills.ball = { start = 1, charge = { most = 2, percent = 100 }, effects = [{ shoot = 'ball' }] }
skills.breath = { start = 1, sustain = 3, cooldown = 900, cost.fire = 10, effects = [{ damage = 1, area = 'cone', range = 2 }] }
skills.unlearnt.effects = [{ damage = 1 }]
monsters.post.hp = 100
hud.buttons = ['ball', 'unlearnt', 'breath', 'flare']
zones.field = { floor = 'floor', legend.p = 'post', map = '''\n..p.........\n............\n..@.p.......\n............''' }
";

/// The folder lasts as long as the game.
fn field(settings: &[&str]) -> (Bench, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pack.toml"), FIELD).unwrap();
    let mut bench = Bench::with(|options| {
        options.pack = Some(folder.path().display().to_string());
        options.settings = settings.iter().map(|it| it.parse().unwrap()).collect();
    });
    bench.app.resize((640, 480));
    bench.frame(0);
    (bench, folder)
}

impl Bench {
    fn number(&self, id: &str) -> u32 {
        let view = self.app.driver().view();
        view.player().powers[view.pack().counters.find(id).unwrap()]
    }

    /// Those of the post above and of the post to the right.
    fn wounds(&self) -> Vec<u32> {
        let view = self.app.driver().view();
        let posts =
            view.world().things().filter(|(_, it)| view.pack().kinds.key(it.kind) == "post");
        posts.map(|(_, it)| 100 - it.hp).collect()
    }

    fn picture(&mut self, after_ms: u64) -> Vec<u32> {
        self.frame(after_ms).rows().flatten().copied().collect()
    }
}

#[test]
fn each_button_keeps_the_number_that_the_pack_gave_it_and_an_item_needs_no_menu() {
    for settings in [&[][..], &["clock={}"]] {
        let (mut bench, _folder) = field(settings);
        let numbers = Vec::from_iter(bench.app.driver().scribe().buttons().iter().map(|it| it.0));
        bench.keys("2 4");
        assert_eq!((numbers, bench.number("flares")), (vec![1, 3, 4], 1));
    }
}

#[test]
fn a_held_shot_is_charged_and_aimed_and_flies_when_it_is_let_go() {
    let (mut bench, _folder) = field(&["clock={}"]);
    bench.input(Input::Key("1", true));
    bench.frames(60);
    bench.tap("Up");
    bench.frames(5);
    assert_eq!((bench.wounds(), bench.pos()), (vec![0, 0], (2, 2)));
    bench.input(Input::Key("1", false));
    bench.frames(30);
    assert_eq!(
        (bench.wounds(), bench.app.driver().view().player().powers.facing),
        (vec![30, 0], Direction::Up)
    );
}

#[test]
fn a_held_breath_is_kept_up_and_a_tapped_one_is_not() {
    for (is_held, fire) in [(true, 70), (false, 90)] {
        let (mut bench, _folder) = field(&["clock={}"]);
        bench.input(Input::Key("3", true));
        bench.input(Input::Key("3", is_held));
        bench.frames(90);
        assert_eq!(bench.number("fire"), fire);
    }
}

#[test]
fn in_turns_a_shot_asks_its_way_and_its_number_again_charges_it() {
    let (mut bench, _folder) = field(&[]);
    bench.keys("1 1 Right");
    assert_eq!((bench.wounds(), bench.pos()), (vec![0, 20], (2, 2)));
}

#[test]
fn the_camera_stays_on_a_room_and_slides_to_the_next() {
    let (mut bench, _folder) = field(&["hud.room=[6, 4]"]);
    let corner = |bench: &Bench| bench.app.pixel_of(Default::default()).unwrap().0;
    let first = corner(&bench);
    bench.keys("Down Right Right Right");
    assert_eq!(corner(&bench), first);
    bench.tap("Right");
    bench.frame(100);
    let midway = corner(&bench);
    bench.settle();
    assert!(first > midway && midway > corner(&bench) && corner(&bench) == first - 6 * 32);
}

#[test]
fn an_announcement_is_shown_large() {
    let [plain, announced] = [&[][..], &["events.news.announced=true"]].map(|settings| {
        let (mut bench, _folder) = field(settings);
        bench.tap("4");
        bench.picture(900)
    });
    assert!(plain.iter().zip(&announced).filter(|(one, other)| one != other).count() > 640 * 40);
}

#[test]
fn the_list_of_difficulties_has_a_picture_for_each_and_a_toggle_that_adds_to_any() {
    let mut bench =
        Bench::with(|options| (options.pack, options.seed) = (Some("dragon".into()), None));
    bench.click("New game");
    let pictures = std::collections::HashSet::<_>::from_iter(
        bench.app.screen().menu.iter().filter_map(|it| it.icon),
    );
    bench.click("Real time");
    bench.click("Dragon of the Mountains");
    let pack = bench.app.driver().pack();
    assert_eq!(
        (pictures.len(), &*pack.difficulty, pack.clock.is_some()),
        (4, "hard+real-time", true)
    );
}

#[test]
fn the_gear_at_the_title_opens_the_keys() {
    let mut bench =
        Bench::with(|options| (options.pack, options.seed) = (Some("bomber".into()), None));
    bench.click("⚙");
    assert!(bench.app.choices().any(|(label, _)| label == "Set a bomb"));
}

#[test]
fn a_strike_is_early_perfect_or_late_and_scores_the_same() {
    for (after_ms, word) in [(100, "Early, 400 ms"), (560, "Perfect"), (800, "Late, 300 ms")] {
        let mut bench = Bench::with(|options| {
            options.pack = Some("keyboard-hero".into());
            options.settings = vec!["songs.porch-light={beat_ms=1000,chart='1'}".parse().unwrap()];
        });
        bench.script("visit busker, 1, wait 8");
        bench.frame(0);
        bench.input(Input::Key("W", true));
        bench.now += after_ms;
        bench.tap("Space");
        let score = bench.app.driver().view().performance().unwrap().tallies[0].score;
        assert!(
            bench.app.screen().to_text().contains(word) && score == 50,
            "{}",
            bench.app.screen().to_text()
        );
    }
}

#[test]
fn ten_taps_measure_a_delay_and_one_slip_does_not_count() {
    let mut bench =
        Bench::with(|options| (options.pack, options.seed) = (Some("keyboard-hero".into()), None));
    bench.app.resize((1280, 960));
    ["Options", "Sound and screen delay", "Measure the sound delay"]
        .into_iter()
        .for_each(|it| bench.click(it));
    for tap in 0..10 {
        bench.now = 750 * (20 + tap) + if tap == 5 { 400 } else { 120 };
        bench.tap("Space");
    }
    assert_eq!(
        (bench.app.settings().sound_delay_ms, bench.app.settings().screen_delay_ms),
        (120, 0)
    );
}

#[test]
fn a_seat_is_accused_from_the_menu() {
    let mut bench = Bench::with(|options| options.pack = Some("sheriff".into()));
    bench.keys("G 1 1");
    let said = bench.app.driver().view().round().unwrap().statements[0];
    assert!(said.speaker == SeatId::FIRST && format!("{:?}", said.remark).starts_with("Accuse"));
}
