//! One channel of all that the main loop must hear. Reading a line blocks, so it has a thread.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use tomlquest_screens::prompt::{Completions, MAX_LINE_BYTES};

use super::editor::{self, Typed};
use super::heard::Input;

pub struct Inputs {
    heard: Receiver<Input>,
    tell: SyncSender<Input>,
    /// Asks the line editor, if there is one, for a line.
    editor: Option<(Sender<Completions>, Arc<Typed>)>,
}

impl Inputs {
    pub fn new() -> Self {
        let (tell, heard) = sync_channel(64);
        Self { heard, tell, editor: None }
    }

    /// Starts to hear signals and standard input, through the line editor or as plain lines.
    pub fn start(&mut self, has_editor: bool) {
        listen_for_signals(self.tell.clone());
        let (tell, (ask, asked), typed) =
            (self.tell.clone(), channel(), Arc::new(Typed::default()));
        self.editor = has_editor.then(|| (ask, typed.clone()));
        thread::spawn(move || {
            if has_editor {
                // However it ends, no more input will come.
                let _ = editor::serve(&asked, &tell, typed);
            } else {
                let mut stdin = io::stdin().lock();
                while let Ok(Some(line)) = read_line(&mut stdin) {
                    tell.send(Input::Line(line))?;
                }
            }
            tell.send(Input::End)
        });
    }

    /// What to call when the pack is edited.
    pub fn on_edit(&self) -> impl Fn() + Send + use<> {
        let tell = self.tell.clone();
        move || drop(tell.send(Input::Edited))
    }

    /// And when another player is heard from. If the channel is full, the loop is awake already.
    pub fn on_news(&self) -> impl Fn() + Send + Sync + use<> {
        let tell = self.tell.clone();
        move || drop(tell.try_send(Input::News))
    }

    /// Has the line editor show its prompt.
    pub fn ask(&self, completions: impl FnOnce() -> Completions) {
        if let Some((ask, _)) = &self.editor {
            // If the editor is gone, `next` says so.
            let _ = ask.send(completions());
        }
    }

    /// With a `patience`, nothing if that runs out first.
    pub fn next(&self, patience: Option<Duration>) -> Option<Input> {
        match self.heard.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Timeout) => None,
            heard => Some(heard.unwrap_or(Input::End)),
        }
    }

    pub fn set_live(&self, is_live: bool, can_chat: bool) {
        self.editor.iter().for_each(|(_, typed)| typed.set_live(is_live, can_chat));
    }

    /// The prompt and what has been typed after it.
    pub fn typed(&self) -> String {
        self.editor.as_ref().map(|(_, typed)| typed.line()).unwrap_or_default()
    }
}

/// The next line. Of one that is too long, just enough is kept for it to be refused as such.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|byte| *byte == b'\n').is_none() {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}

#[cfg(unix)]
fn listen_for_signals(tell: SyncSender<Input>) {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};

    /// How long the main loop gets to wind up, in case it is stuck writing to a full pipe.
    const GRACE: Duration = Duration::from_secs(10);

    let Ok(mut signals) = signal_hook::iterator::Signals::new([
        SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    ]) else {
        return;
    };
    thread::spawn(move || {
        for signal in signals.forever() {
            let tell = tell.clone();
            match signal {
                SIGWINCH => drop(tell.try_send(Input::Repaint)),
                SIGTSTP => super::tty::stop(),
                SIGCONT => {
                    super::tty::take_again();
                    drop(tell.try_send(Input::Woken));
                }
                // Caught so that a save past the limit on file size fails, instead of killing the game.
                SIGXFSZ => {}
                _ => {
                    thread::spawn(move || tell.send(Input::End));
                    thread::sleep(GRACE);
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            }
        }
    });
}

#[cfg(not(unix))]
fn listen_for_signals(_: SyncSender<Input>) {}
