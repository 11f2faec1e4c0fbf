//! Every screen, in both languages, at two sizes and on a phone either way up. With `SCREENSHOTS` naming a folder, a picture
//! of each is left there.

use std::collections::HashSet;

use tomlquest_bots::{Bot, Temperament};
use tomlquest_engine::game::Scene;
use tomlquest_screens::words::Language;
use tomlquest_sdl::{Canvas, Input, Rect};

use crate::{Bench, WIN};

/// At two pixels to a point, with a browser's bars taken off.
const PHONES: [(u32, u32); 2] = [(720, 1120), (1320, 660)];

fn keep_picture(frame: &Canvas, name: &str) {
    if let Ok(folder) = std::env::var("SCREENSHOTS") {
        std::fs::create_dir_all(&folder).unwrap();
        frame.write_png(std::fs::File::create(format!("{folder}/{name}.png")).unwrap()).unwrap();
    }
}

struct Tour {
    bench: Bench,
    name: String,
    seen: HashSet<Vec<u32>>,
}

impl Tour {
    /// At a pack's title.
    fn of(pack: &str, language: Language, size: (u32, u32)) -> Self {
        let mut bench = Bench::with(|options| {
            (options.language, options.seed, options.pack) =
                (language.clone(), None, Some(pack.into()))
        });
        bench.app.resize(size);
        Self { bench, name: format!("{pack}-{language}-{}", size.0), seen: HashSet::new() }
    }

    fn look(&mut self, screen: &str) {
        let frame = self.bench.frame(0);
        keep_picture(frame, &format!("{}-{screen}", self.name));
        let (width, height) = frame.size();
        assert!(
            self.seen.insert(frame.rows().step_by(7).flatten().copied().collect()),
            "{screen} looks like an earlier screen"
        );
        assert_eq!(self.bench.app.cut_texts(), &[] as &[String], "on {screen} of {}", self.name);
        assert!(
            self.bench.app.choices().all(|(_, (x, _))| (0..width as i32).contains(&x))
                && height > 0
        );
        for size in PHONES {
            self.look_on_a_phone(screen, size);
        }
        self.bench.app.set_least_type(0);
        self.bench.app.resize((width, height));
        self.bench.frame(0);
    }

    /// Whatever has a name is large enough for a finger, on the screen, and apart from the rest.
    fn look_on_a_phone(&mut self, screen: &str, size: (u32, u32)) {
        let (app, name) = (&mut self.bench.app, format!("{}-{screen}-{}", self.name, size.0));
        app.set_least_type(30);
        app.resize(size);
        app.expect_touch();
        keep_picture(app.frame(self.bench.now), &name);
        let (whole, mut faults) =
            (Rect::new(0, 0, size.0 as i32, size.1 as i32), app.cut_texts().to_vec());
        let targets = Vec::from_iter(app.targets().filter(|(label, _)| !label.is_empty()));
        for (nth, &(label, area)) in targets.iter().enumerate() {
            let is_over = |&&(other, own): &&(&str, Rect)| {
                other != label && area.within(own).w.min(area.within(own).h) > 4
            };
            let is_an_arrow = ["←", "→", "×"].contains(&label);
            faults.extend(
                targets[..nth]
                    .iter()
                    .find(is_over)
                    .filter(|_| !is_an_arrow)
                    .filter(|it| it.0 != "×")
                    .map(|it| format!("{label} is over {}", it.0)),
            );
            faults.extend((area.w.min(area.h) < 72).then(|| format!("{label} is small")));
            faults.extend(
                (!whole.contains(area.centre())).then(|| format!("{label} is off the screen")),
            );
        }
        assert_eq!(faults, [""; 0], "on {name}");
        app.input(Input::Key("", true), self.bench.now);
    }

    fn after(&mut self, keys: &str, screen: &str) {
        self.bench.keys(keys);
        self.look(screen);
    }

    /// Has the bot's commands typed until something holds.
    fn bot_until(&mut self, holds: impl Fn(tomlquest_engine::game::View<'_>) -> bool) {
        let mut bot = Bot::new(Temperament::Careful, self.bench.app.driver().view(), 0);
        while !holds(self.bench.app.driver().view()) {
            let view = self.bench.app.driver().view();
            let line = tomlquest_screens::prompt::spell(view.pack(), bot.command(view).unwrap());
            self.bench.script(&line);
        }
    }

    /// Goes on with the recorded win until something holds.
    fn play_until(
        &mut self,
        lines: &mut std::str::Lines<'_>,
        holds: impl Fn(tomlquest_engine::game::View<'_>) -> bool,
    ) {
        while !holds(self.bench.app.driver().view()) {
            self.bench.app.submit(lines.next().unwrap());
        }
    }
}

fn tour(language: Language, size: (u32, u32)) {
    let bench = Bench::with(|options| (options.language, options.seed) = (language.clone(), None));
    let mut tour = Tour { bench, name: format!("{language}-{}", size.0), seen: HashSet::new() };
    tour.bench.app.resize(size);
    tour.bench.script("new 1, save one, gather fir");
    tour.after("Escape 9", "title");
    tour.after("4", "load");
    tour.after("3 1", "question");
    tour.after("Escape Escape Escape 6", "options");
    tour.after("Escape 7", "controls");
    tour.after("Escape 8", "credits");
    tour.bench.script("new 1");
    tour.bench.frame(0);
    let (x, y) = tour.bench.pos();
    let monster = tour.bench.app.pixel_of(tomlquest_engine::pack::Pos::new(x + 3, y));
    tour.bench.input(Input::Point(monster));
    tour.look("start");
    tour.after("Escape", "menu");
    tour.after("2", "save");

    let lines = &mut WIN.lines();
    tour.play_until(lines, |view| matches!(view.scene(), Scene::Npc(_)));
    tour.look("repair");
    tour.after("Up", "visit");
    tour.after("1", "craft");
    tour.play_until(lines, |view| view.player().level == 2);
    tour.look("level-up");
    tour.play_until(lines, |view| {
        view.player().level == 5 && view.player().bag.in_hand().is_some()
    });
    tour.look("fight");
    tour.play_until(lines, |view| {
        view.player().level == 6 && matches!(view.scene(), Scene::Npc(_))
    });
    tour.after("4", "take");
    tour.play_until(lines, |view| view.scene() == Scene::Explore && view.turn() % 50 == 0);
    tour.look("zone-2");
    tour.after("I", "bag");
    tour.after("R", "recipes");
    tour.after("Tab", "map");
    tour.after("Escape Escape 4", "chest");
    tour.after("Escape Escape 5", "log");
    tour.play_until(lines, |view| {
        view.player().level == 10 && view.scene() == Scene::Explore && view.turn() % 20 == 0
    });
    tour.look("zone-3");
    tour.play_until(lines, |view| matches!(view.scene(), Scene::Fight(foe) if (211..300).contains(&view.world()[foe].hp)));
    tour.look("boss");
    tour.bench.script("save boss");
    tour.play_until(
        lines,
        |view| matches!(view.scene(), Scene::Fight(foe) if view.world()[foe].hp <= 20),
    );
    tour.bench.frame(0);
    tour.bench.input(Input::Key("1", true));
    tour.bench.frame(700);
    tour.look("finale");
    tour.bench.settle();
    tour.look("victory");
    tour.bench.script("load boss");
    while ["attack", "wield diamond-hammer"]
        .iter()
        .any(|line| tour.bench.app.submit(line).unwrap().refusal.is_none())
    {}
    assert_eq!(tour.bench.app.driver().view().actor().hp, 0);
    tour.look("defeat");
}

fn campaign_tour(language: Language, size: (u32, u32)) {
    let mut tour = Tour::of("dragon", language, size);
    tour.look("title");
    tour.after("1", "difficulty");
    tour.bench.script("new 1");
    tour.look("talk");
    tour.after("2 1", "offer");
    tour.after("1 1 1", "start");
    tour.bench.script("visit shrine-vale");
    tour.look("shrine");
    tour.after("1", "lessons");
    tour.bot_until(|view| !view.threats().is_empty());
    tour.look("warning");
    tour.bot_until(|view| view.date().is_night && view.player().powers.flies);
    tour.look("night-flight");
    tour.after("J", "journal");
    tour.after("K", "skills");
    tour.after("N", "world");
    tour.after("Tab", "map");
    tour.after("Escape Escape", "menu");
    tour.bench.script("save one, saves");
    tour.look("load");
    tour.bot_until(|view| matches!(view.scene(), Scene::Over(_)));
    tour.look("ending");
    tour.bench.script("new 2");
    tour.look("modes");
    tour.after("1", "dragons");
}

#[test]
fn no_screen_of_the_campaign_cuts_its_text_off() {
    campaign_tour(Language::ENGLISH, (1280, 720));
    campaign_tour(Language::FRENCH, (800, 600));
}

#[test]
fn no_screen_of_a_game_in_real_time_cuts_its_text_off() {
    for (language, size) in [(Language::ENGLISH, (1280, 720)), (Language::FRENCH, (800, 600))] {
        let mut tour = Tour::of("bomber", language, size);
        tour.look("title");
        tour.after("1", "levels");
        tour.bench.script("new 1");
        tour.look("start");
        tour.bot_until(|view| view.fuses().len() > 1);
        tour.look("fuses");
        tour.bot_until(|view| view.fuses().values().any(|&turns| turns == 1));
        (0..5).for_each(|_| _ = tour.bench.frame(30));
        tour.look("blast");
        tour.after("Escape", "pause");
        tour.bench.keys("Escape");
        tour.bot_until(|view| matches!(view.scene(), Scene::Over(_)));
        tour.look("ending");
    }
}

#[test]
fn no_screen_of_a_song_cuts_its_text_off() {
    for (language, size) in [(Language::ENGLISH, (1280, 720)), (Language::FRENCH, (800, 600))] {
        let mut tour = Tour::of("keyboard-hero", language, size);
        tour.look("title");
        tour.after("3", "together");
        tour.after("Return", "typing");
        tour.bench.script("new 1");
        tour.look("hall");
        tour.bench.script("visit organist");
        tour.look("visit");
        tour.bench.script("1");
        tour.bot_until(|view| {
            view.performance().is_some_and(|performance| {
                let tally = &performance.tallies[0];
                tally.hits == 13
                    && tally.judged <= performance.beat
                    && performance.row(performance.beat).is_head()
            })
        });
        tour.bench.frame(0);
        tour.bench.input(Input::Key("A", true));
        tour.bench.frame(200);
        tour.look("lanes");
        tour.bench.input(Input::Key("Space", true));
        tour.look("strike");
        tour.bot_until(|view| view.pace().is_none());
        tour.look("results");
    }
}

#[test]
fn no_screen_of_a_showdown_cuts_its_text_off() {
    for (language, size) in [(Language::ENGLISH, (1280, 720)), (Language::FRENCH, (800, 600))] {
        let mut tour = Tour::of("sheriff", language, size);
        tour.look("title");
        tour.bench.script("new 5");
        tour.look("start");
        tour.bot_until(|view| view.turn() > 400);
        tour.look("discussion");
        tour.after("V", "vote");
        tour.after("V F5", "perks");
        tour.bench.keys("F5");
        for phase in ["face-off", "duel", "aftermath", "discussion"] {
            tour.bot_until(|view| {
                view.round().is_some_and(|round| view.pack().phases.key(round.phase) == phase)
            });
            tour.look(&format!("then-{phase}"));
        }
        tour.after("Tab", "seats");
        tour.bench.keys("Tab");
        tour.bot_until(|view| view.pace().is_none());
        tour.look("ending");
    }
}

#[test]
fn an_idle_title_fades_to_a_flight_and_an_idle_player_fidgets() {
    let mut bench =
        Bench::with(|options| (options.seed, options.pack) = (None, Some("dragon".into())));
    let choices_after = |bench: &mut Bench, ms| {
        bench.frame(ms);
        bench.app.choices().count()
    };
    assert!(choices_after(&mut bench, 0) > 0 && choices_after(&mut bench, 9900) > 0);
    assert_eq!(choices_after(&mut bench, 1000), 0);
    bench.keys("Return");
    assert!(bench.app.driver().is_at_title() && choices_after(&mut bench, 0) > 0);

    let settings = ["sprites.dragon-fire-idle.palette=dragon-ice"];
    let is_changed_after = |ms| {
        let frames = [&settings[..0], &settings].map(|settings| {
            let mut bench = Bench::with(|options| {
                options.pack = Some("dragon".into());
                options.settings =
                    settings.iter().map(|setting| setting.parse().unwrap()).collect();
            });
            bench.script("say hatching-go, leave, refuse, refuse, refuse");
            bench.frame(0);
            bench.frame(ms).rows().flatten().copied().collect::<Vec<_>>()
        });
        frames[0] != frames[1]
    };
    assert!(!is_changed_after(4900) && is_changed_after(5100));
}

#[test]
fn no_screen_cuts_its_text_off() {
    for language in Language::BUILT_IN {
        tour(language.clone(), (1280, 720));
        tour(language, (800, 600));
    }
}

#[test]
fn nor_does_one_of_gear_or_of_a_fight_with_several_foes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in tomlquest_content::template("quest") {
        std::fs::create_dir_all(folder.path().join(&name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    for (language, size) in Language::BUILT_IN.into_iter().zip([(1280, 720), (800, 600)]) {
        let bench = Bench::with(|options| {
            (options.language, options.pack) =
                (language.clone(), Some(folder.path().display().to_string()))
        });
        let mut tour = Tour { bench, name: format!("quest-{language}"), seen: HashSet::new() };
        tour.bench.app.resize(size);
        tour.after("i", "bag");
        tour.after("Escape Up Up", "smith");
        tour.after("1", "shop");
        tour.bench.keys("Escape Escape");
        tour.bot_until(|view| view.foes().len() > 1);
        tour.look("foes");
    }
}

#[test]
fn a_pack_with_no_art_is_drawn_from_glyphs_at_any_size() {
    let folder = tempfile::tempdir().unwrap();
    let manual = include_str!("../../../../docs/pack-reference.md");
    std::fs::write(
        folder.path().join("pack.toml"),
        manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap(),
    )
    .unwrap();
    for size in [(1280, 720), (640, 480), (3000, 500), (1, 1)] {
        let bench = Bench::with(|options| options.pack = Some(folder.path().display().to_string()));
        let mut tour = Tour { bench, name: format!("glyphs-{}", size.0), seen: HashSet::new() };
        tour.bench.app.resize(size);
        for (screen, script) in [
            ("start", "wait"),
            ("bag", "bag"),
            ("map", "map"),
            ("craft", "visit keeper, 1"),
            ("fight", "fight crab"),
        ] {
            tour.bench.script(script);
            if size.0 == 1280 {
                tour.look(screen)
            } else {
                assert_eq!(tour.bench.frame(0).size(), size)
            }
        }
    }
}

#[test]
fn a_still_screen_asks_for_no_frames_but_those_of_its_sprites() {
    let mut bench = Bench::new();
    bench.keys("Down");
    bench.frame(2000);
    assert!(bench.app.next_wake(bench.now).is_some_and(|wake| wake > bench.now));
    bench.frame(10_000);
    assert_eq!(bench.app.next_wake(bench.now), None, "left alone, even they rest");
    bench.keys("Escape 6 Down Down Down Down Down Return Escape Escape");
    assert!(bench.app.settings().reduced_motion && bench.app.next_wake(bench.now).is_none());
}
