//! Keys that are let go, on a terminal that has the kitty keyboard protocol. The line editor cannot
//! read its codes, so while a game is live they are read here instead.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{
    self, DisableFocusChange, EnableFocusChange, Event, KeyCode, KeyEvent, KeyEventKind,
    KeyModifiers, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::execute;
use tomlquest_driver::Push;
use tomlquest_engine::pack::Direction;

use super::heard::{Input, Key};

/// So often, it looks whether the game is still live.
const PATIENCE: Duration = Duration::from_millis(40);

static IS_ON: AtomicBool = AtomicBool::new(false);

/// A terminal that has the protocol answers with `ESC [ ?`, a number and `u`. Others say nothing, and are not waited for.
pub fn ask() {
    let mut out = io::stdout();
    // If it is gone, the next frame says so.
    let _ = out.write_all(b"\x1b[?u").and_then(|()| out.flush());
}

/// Puts the keyboard back as it was.
pub fn end() {
    if IS_ON.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), PopKeyboardEnhancementFlags, DisableFocusChange);
    }
}

/// Tells of each key for as long as the game is live. Gives the letter of a Ctrl-C, Ctrl-D or Ctrl-Z that ends it sooner.
pub fn listen(is_live: impl Fn() -> bool, mut tell: impl FnMut(Input)) -> io::Result<Option<char>> {
    IS_ON.store(true, Ordering::SeqCst);
    execute!(
        io::stdout(),
        PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::all()),
        EnableFocusChange
    )?;
    tell(Input::NoKeyDown);
    let mut signal = None;
    while is_live() && IS_ON.load(Ordering::SeqCst) && signal.is_none() {
        match event::poll(PATIENCE)?.then(event::read).transpose()? {
            Some(Event::Key(KeyEvent {
                code,
                modifiers: KeyModifiers::CONTROL,
                kind: KeyEventKind::Press,
                ..
            })) => match code {
                KeyCode::Char(letter @ ('c' | 'd' | 'z')) => signal = Some(letter),
                _ => tell(Input::Repaint),
            },
            Some(Event::Key(KeyEvent { code, kind: KeyEventKind::Press, .. })) => {
                key_of(code).into_iter().for_each(|key| tell(Input::Key(key, Some(Push::Hold))))
            }
            Some(Event::Key(KeyEvent { code, kind: KeyEventKind::Release, .. })) => key_of(code)
                .into_iter()
                .filter(|&key| key != Key::Pause)
                .for_each(|key| tell(Input::Key(key, Some(Push::Release)))),
            Some(Event::FocusLost) => tell(Input::NoKeyDown),
            _ => {}
        }
    }
    end();
    // Codes that were on their way would be typed into the prompt.
    while event::poll(PATIENCE / 4)? {
        event::read()?;
    }
    Ok(signal)
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Enter | KeyCode::Esc => Key::Pause,
        KeyCode::Char(letter) => Key::of_letter(letter),
        _ => return None,
    })
}
