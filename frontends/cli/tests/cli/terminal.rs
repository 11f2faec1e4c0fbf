//! Playing in a real pseudo-terminal, read through a terminal emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::tomlquest;

/// Only how long a failing test takes to say so.
const PATIENCE: Duration = Duration::from_secs(30);
pub const UP: &str = "\u{1b}[A";
const DOWN: &str = "\u{1b}[B";

pub struct Terminal {
    child: Child,
    keyboard: File,
    device: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    pub fn open(home: &Path, args: &str, variables: &[(&str, &str)]) -> Self {
        let keyboard =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let name = ptsname(&keyboard, Vec::new()).unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let device = File::from(
            rustix::fs::open(name.as_c_str(), flags, rustix::fs::Mode::empty()).unwrap(),
        );
        tcsetwinsize(&device, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let mut command = tomlquest(home, &args.split_whitespace().collect::<Vec<_>>());
        let end = || device.try_clone().unwrap();
        let child = command
            .envs(variables.iter().copied())
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        let (keyboard, (send, output)) = (File::from(keyboard), channel());
        let mut screen = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                send.send(buffer[..count].to_vec()).ok()?;
            }
            Some(())
        });
        Self {
            child,
            keyboard,
            device,
            output,
            emulator: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    /// Types, and waits for the prompt on a screen that shows `wanted`.
    #[track_caller]
    pub fn type_until(&mut self, keys: &str, wanted: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        loop {
            let bytes = self.output.recv_timeout(PATIENCE);
            self.emulator.process(&bytes.unwrap_or_else(|_| {
                panic!("no {wanted:?} in:\n{}", self.emulator.screen().contents())
            }));
            let screen = self.emulator.screen();
            let line = screen.rows(0, 80).nth(screen.cursor_position().0.into()).unwrap();
            if screen.contents().contains(wanted) && line.starts_with('>') {
                return screen.contents();
            }
        }
    }

    fn has_colour(&self) -> bool {
        (0..24).any(|row| {
            (0..80).any(|column| {
                self.emulator.screen().cell(row, column).unwrap().fgcolor() != vt100::Color::Default
            })
        })
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    #[track_caller]
    pub fn assert_ends_cleanly(mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
        assert!(
            tcgetattr(&self.device)
                .unwrap()
                .local_modes
                .contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It has usually ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn a_game_is_played_from_the_title_with_arrows_tab_and_history() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "", &[]);
    terminal.type_until("", "New game");
    terminal.type_until("1\r", "3 Hard");
    terminal.type_until("2\r", "Turn 0");
    terminal.assert_ends_cleanly("quit\r");

    let mut terminal = Terminal::open(home.path(), "play --seed 3", &[]);
    let screen = terminal.type_until("", "Turn 0");
    assert!(
        screen.starts_with("HP █")
            && screen.contains("& Artisan")
            && screen.contains("Goal:")
            && terminal.has_colour()
    );
    terminal.type_until(&[UP, DOWN, DOWN].concat(), "Turn 3");
    terminal.type_until("insp\tarti\t\r", "Repairs for free.");
    terminal.type_until("wait\r", "Turn 4");
    terminal.type_until("\u{10}\r", "Turn 5");
    terminal.type_until("\u{12}insp\r", "Repairs for free.");
    terminal.type_until("\t\r", "Fir (");
    terminal.type_until("help\r", "Enter: more");
    terminal.type_until("\r", "`store ITEM [N]`");
    terminal.type_until("\r", "`quit`");
    terminal.assert_ends_cleanly("\u{4}");
}

#[test]
fn ctrl_c_and_signals_end_cleanly_with_the_terminal_restored() {
    let home = tempfile::tempdir().unwrap();
    for signal in [None, Some(Signal::INT), Some(Signal::TERM), Some(Signal::HUP)] {
        let mut terminal = Terminal::open(home.path(), "play --seed 3", &[("NO_COLOR", "1")]);
        terminal.type_until("", "Turn 0");
        terminal.type_until("half a li", "half a li");
        assert!(!terminal.has_colour());
        signal.into_iter().for_each(|signal| terminal.signal(signal));
        terminal.assert_ends_cleanly(if signal.is_none() { "\u{3}" } else { "" });
    }
}

#[test]
fn a_watched_pack_shows_each_edit_without_a_key_and_keeps_what_is_being_typed() {
    let home = tempfile::tempdir().unwrap();
    let edit = |text: &str| {
        crate::write(
            home.path(),
            "mod/pack.toml",
            &format!("pack = {{ id = 'mod', extends = 'malloc-world' }}\n{text}"),
        )
    };
    edit("");
    let mut terminal = Terminal::open(home.path(), "play mod --seed 1 --watch", &[]);
    terminal.type_until("", "Bag 4/10");
    terminal.type_until("wai", "> wai");
    edit("player.slot = 12");
    terminal.type_until("", "did you mean `slots`?");
    edit("player.slots = 12");
    terminal.type_until("", "player.slots 10 → 12");
    assert!(terminal.type_until("t\r", "Turn 1").contains("Bag 4/12"));
    terminal.assert_ends_cleanly("quit\r");
}

#[test]
fn a_game_in_real_time_takes_keys_at_once_pauses_and_restores_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP)] {
        let mut terminal =
            Terminal::open(home.path(), "play bomber --seed 1 --set monsters.baron.skills=[]", &[]);
        terminal.type_until("", "Bombs");
        terminal.type_until(" ", "0/1");
        if signal.is_none() {
            terminal.type_until("p", "Paused");
            terminal.type_until("wait 72\r", "Lives 2");
            terminal.type_until("\r", "0:04");
        }
        signal.into_iter().for_each(|signal| terminal.signal(signal));
        terminal.assert_ends_cleanly(if signal.is_none() { "\u{3}" } else { "" });
    }
}

#[test]
fn a_songs_keys_light_up_as_they_are_typed_and_count_until_the_next_beat() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(
        home.path(),
        "play keyboard-hero --seed 1 --set songs.porch-light={beat_ms=5000,chart='13'}",
        &[],
    );
    terminal.type_until("", "Goal");
    terminal.type_until("visit busker\r", "Porch Light");
    terminal.type_until("1\r", "Score 0");
    terminal.type_until("p", "Paused");
    terminal.type_until("wait 8\r", "╪▐ W ▌╪═════╪▐ S ▌╪");
    terminal.type_until("\r", "Type the chord");
    terminal.type_until("zs", "[ W ]   A   [ S ]");
    assert!(terminal.type_until(" ", "✓ Early").contains("Score 50"));
    terminal.assert_ends_cleanly("\u{3}");
}

#[test]
fn a_terminal_with_the_kitty_protocol_has_keys_that_stay_down_until_they_are_let_go() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(
        home.path(),
        "play keyboard-hero --seed 1 --set songs.porch-light.beat_ms=200",
        &[],
    );
    terminal.type_until("", "Goal");
    terminal.type_until("visit busker\r", "Porch Light");
    terminal.type_until("1\r", "Type the chord");
    terminal.type_until("\u{1b}[?0u", "Hold the chord");
    terminal.type_until("\u{1b}[119;1:1u", "[ W ]");
    assert!(terminal.type_until("", " 3/64").contains("[ W ]"));
    terminal.type_until("\u{1b}[119;1:3u", "  W     A     S     D");
    terminal.type_until("\u{1b}[112;1:1u", "Paused");
    // Time for the keyboard to be given back, which drops whatever was on its way.
    std::thread::sleep(Duration::from_millis(500));
    terminal.assert_ends_cleanly("quit\r");
}

#[test]
fn ctrl_l_repaints_and_a_game_that_is_left_alone_is_autosaved() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "play --seed 3 --saves here", &[]);
    terminal.type_until("wait\rloo", "> loo");
    terminal.emulator.process(b"\x1b[2J");
    assert!(terminal.type_until("\u{c}", "> loo").contains("Turn 1"));
    let start = std::time::Instant::now();
    while !home.path().join("here/autosave.toml").exists() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn the_game_reads_keys_again_after_a_stop_in_which_the_shell_had_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "play --seed 3", &[]);
    terminal.type_until("", "Turn 0");
    terminal.signal(Signal::STOP);
    let mut modes = tcgetattr(&terminal.device).unwrap();
    modes.local_modes.insert(LocalModes::ECHO | LocalModes::ICANON);
    rustix::termios::tcsetattr(&terminal.device, rustix::termios::OptionalActions::Now, &modes)
        .unwrap();
    terminal.emulator.process(b"\x1b[2J");
    terminal.signal(Signal::CONT);
    terminal.type_until("", "Turn 0");
    terminal.type_until(UP, "Turn 1");
}

#[test]
fn what_is_typed_shows_on_a_terminal_that_the_line_editor_cannot_drive() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "play --seed 3", &[("TERM", "emacs")]);
    terminal.type_until("", "Goal");
    terminal.type_until("wai", "> wai");
}
