//! The executable itself. Those that open a real window need Xvfb and xdotool.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use tomlquest_driver::{Driver, Options};
use tomlquest_engine::game::{Outcome, Scene};

use crate::{Bench, WIN};

/// Only how long a failing test takes to say so.
const PATIENCE: Duration = Duration::from_secs(30);

fn program(home: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tomlquest-sdl"));
    command
        .current_dir(home)
        .env_clear()
        .env("HOME", home)
        .args(args.split(' '))
        .args(["--lang", "en", "--saves", "."]);
    command
}

fn unseen(home: &Path, args: &str) -> Output {
    program(home, args).env("SDL_VIDEODRIVER", "dummy").output().unwrap()
}

/// A save as the terminal's driver opens it.
fn load(path: &Path) -> Driver {
    let mut options = Options::default();
    (options.load, options.outside) =
        (Some(path.to_owned()), tomlquest_desktop::outside(Default::default()));
    Driver::start(options).unwrap().0
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = Command::new("kill")
            .arg(self.0.id().to_string())
            .stderr(Stdio::null())
            .status()
            .and_then(|_| self.0.wait());
    }
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "never: {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// The real window, and beside it a twin in this process that knows where things are on screen.
struct Desktop {
    display: String,
    window: String,
    twin: Bench,
    recording: std::path::PathBuf,
}

impl Desktop {
    fn xdotool(&self, args: &str) -> String {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(args.split(' '))
            .output()
            .expect("xdotool is needed");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Waits until the window's game has come as far as the twin's.
    fn catch_up(&self) {
        let wanted =
            format!("# = {:08x}", tomlquest_engine::save::checksum(self.twin.app.driver().game()));
        wait_until("the window catches up", || {
            std::fs::read_to_string(&self.recording)
                .is_ok_and(|text| text.lines().last().is_some_and(|line| line.starts_with(&wanted)))
        });
        // An errand ends a moment after its last command.
        std::thread::sleep(Duration::from_millis(600));
    }

    fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.twin.keys(key);
            self.xdotool(&format!("key {key}"));
            self.catch_up();
        }
    }

    fn click_at(&mut self, (x, y): (i32, i32)) {
        self.twin.input(tomlquest_sdl::Input::Click(x, y));
        self.twin.settle();
        self.xdotool(&format!("mousemove --window {} {x} {y} click 1", self.window));
        self.catch_up();
    }

    fn click(&mut self, label: &str) {
        self.twin.frame(0);
        let point =
            self.twin.app.choices().find(|(other, _)| other.starts_with(label)).expect(label).1;
        self.click_at(point);
    }

    fn click_thing(&mut self, id: &str) {
        self.twin.frame(0);
        let view = self.twin.app.driver().view();
        let things = view.world().things().map(|(_, thing)| thing).filter(|thing| {
            view.pack().kinds.key(thing.kind) == id && thing.zone == view.actor().zone
        });
        let pos =
            things.map(|thing| thing.pos).min_by_key(|pos| pos.distance(view.actor().pos)).unwrap();
        self.click_at(self.twin.app.pixel_of(pos).unwrap());
    }
}

#[test]
fn a_real_window_is_driven_through_harvesting_crafting_a_fight_saving_and_loading() {
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut server = Running(server.expect("Xvfb is needed"));
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let home = tempfile::tempdir().unwrap();
    let mut game = Running(
        program(home.path(), "--seed 1 --record game.rec")
            .env("DISPLAY", &display)
            .env("SDL_AUDIODRIVER", "none-such")
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let mut desktop = Desktop {
        display,
        window: String::new(),
        twin: Bench::new(),
        recording: home.path().join("game.rec"),
    };
    wait_until("a window opens", || {
        desktop.window = desktop.xdotool("search --onlyvisible --name Malloc");
        !desktop.window.is_empty()
    });
    desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
    desktop.catch_up();

    desktop.keys("Right Left");
    // The goal is to make a hammer, from start to finish.
    desktop.keys("Return");
    desktop.click_thing("tree-1");
    desktop.click_thing("artisan");
    desktop.click("Repair");
    desktop.click("Craft");
    desktop.keys("Escape Escape");
    let view = desktop.twin.app.driver().view();
    assert_eq!(view.player().owned(view.pack().items.find("stone-hammer").unwrap()), 1);
    desktop.click_thing("stray-bit");
    desktop.keys("2 Escape");
    desktop.click("Save");
    desktop.keys("Return");
    let saved_turn = desktop.twin.app.driver().view().turn();
    desktop.keys("X X Escape 3 1 X");
    assert!(
        desktop.twin.app.driver().view().turn() == saved_turn + 1
            && desktop.twin.app.driver().view().player().xp > 0
    );

    Command::new("kill").arg(game.0.id().to_string()).status().unwrap();
    assert!(game.0.wait().unwrap().success());
    assert_eq!(
        ["save 1.toml", "autosave.toml", "autosave-2.toml"].map(|file| load(
            &home.path().join(file)
        )
        .view()
        .turn()),
        [saved_turn, saved_turn + 2, saved_turn + 1]
    );
}

#[test]
fn a_recorded_win_through_script_reaches_the_victory_screen() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("win.txt"), WIN).unwrap();
    let output = unseen(home.path(), "--seed 1 --script win.txt --screenshot end.png");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(load(&home.path().join("autosave.toml")).view().scene(), Scene::Over(Outcome::Won));
    let (mut twin, mut expected) = (Bench::new(), Vec::new());
    WIN.lines().for_each(|line| drop(twin.app.submit(line)));
    twin.app.frame(0).write_png(&mut expected).unwrap();
    assert!(
        twin.app.screen().title == "Victory!"
            && std::fs::read(home.path().join("end.png")).unwrap() == expected
    );
}

#[test]
fn the_terminal_s_save_goes_on_in_the_window() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("old.toml"), include_str!("../../../../saves/sample.toml"))
        .unwrap();
    std::fs::write(home.path().join("script"), "flee\nsave new\nquit\n").unwrap();
    assert!(unseen(home.path(), "--load old.toml --script script").status.success());
    let mut terminal = load(&home.path().join("old.toml"));
    terminal.submit("flee");
    assert_eq!(load(&home.path().join("new.toml")).view().actor(), terminal.view().actor());
}

#[test]
fn no_display_a_missing_sprite_and_a_bad_png_each_name_the_cause() {
    let home = tempfile::tempdir().unwrap();
    let said = |output: Output| (output.status.code(), String::from_utf8(output.stderr).unwrap());
    let (code, message) = said(program(home.path(), "--screenshot x.png").output().unwrap());
    assert!(code == Some(1) && message.contains("no display"), "{message}");
    let (code, message) =
        said(unseen(home.path(), "--set monsters.boss.sprite=bos --screenshot x.png"));
    assert!(code == Some(0) && message.contains("did you mean `boss`?"), "{message}");
    std::fs::write(home.path().join("sheet.png"), "not a picture").unwrap();
    std::fs::write(home.path().join("pack.toml"), "[pack]\nid = 'o'\nextends = 'malloc-world'\n[sprites.boss]\nsheet = 'sheet.png'\nframes = [[0, 0]]").unwrap();
    let (code, message) = said(unseen(home.path(), ". --screenshot x.png"));
    assert!(code == Some(1) && message.contains("`sheet.png`, which is not a PNG"), "{message}");
}
