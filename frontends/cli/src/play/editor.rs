//! The line editor: history, completion, arrow keys that move on an empty line, and
//! the keys of a game in real time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Editor, Event, EventContext,
    EventHandler, KeyCode, KeyEvent, Modifiers, RepeatCount,
};
use tomlquest_driver::Push;
use tomlquest_engine::pack::Direction;
use tomlquest_engine::source::printable;
use tomlquest_screens::prompt::Completions;

use super::heard::{Input, Key};
use super::releases;

pub const PROMPT: &str = "> ";

/// What the editor's callbacks have seen of the line under way.
#[derive(Default)]
pub struct Typed {
    /// The text, and any arrow that ended it.
    line: Mutex<(String, Option<Direction>)>,
    is_live: AtomicBool,
    can_chat: AtomicBool,
    /// Whether the last keys may be the terminal's answer about its protocol.
    is_in_answer: AtomicBool,
}

impl Typed {
    fn with<T>(&self, change: impl FnOnce(&mut (String, Option<Direction>)) -> T) -> T {
        change(&mut self.line.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// While a game is live, each key is passed on as it is pressed, and none is typed.
    pub fn set_live(&self, is_live: bool, can_chat: bool) {
        self.can_chat.store(can_chat, Ordering::SeqCst);
        if !self.is_live.swap(is_live, Ordering::SeqCst) && is_live {
            releases::ask();
        }
    }

    pub fn line(&self) -> String {
        self.with(|(text, _)| format!("{PROMPT}{}", printable(text)))
    }
}

/// Reads one line each time that it is asked.
pub fn serve(
    asked: &Receiver<Completions>,
    tell: &SyncSender<Input>,
    typed: Arc<Typed>,
) -> rustyline::Result<()> {
    // Without bracketed paste, pasted lines run one by one.
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .bracketed_paste(false)
        .keyseq_timeout(Some(100))
        .max_history_size(1000)?
        .build();
    let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))?;
    editor.bind_sequence(
        Event::Any,
        EventHandler::Conditional(Box::new(Keys { typed: typed.clone(), tell: tell.clone() })),
    );
    for completions in asked {
        editor.set_helper(Some(Helper { completions, typed: typed.clone() }));
        let line = match editor.readline(PROMPT) {
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                char::REPLACEMENT_CHARACTER.to_string()
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof)
                if tell.send(Input::Interrupt).is_ok() =>
            {
                continue;
            }
            line => line?,
        };
        // A menu's number means something else by the next screen.
        if line.trim().parse::<u32>().is_err() {
            editor.add_history_entry(&line)?;
        }
        let input = typed.with(std::mem::take).1.map_or(Input::Line(line), Input::Arrow);
        if tell.send(input).is_err() {
            break;
        }
    }
    Ok(())
}

struct Keys {
    typed: Arc<Typed>,
    tell: SyncSender<Input>,
}

impl ConditionalEventHandler for Keys {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext<'_>,
    ) -> Option<Cmd> {
        let code = match *event.get(0)? {
            KeyEvent(code, Modifiers::NONE) => code,
            KeyEvent(KeyCode::Char(letter @ ('L' | 'Z')), Modifiers::CTRL) => {
                // The editor's own would leave only the prompt, and the shell a raw terminal.
                if letter == 'L' {
                    drop(self.tell.send(Input::Repaint))
                } else {
                    super::tty::suspend()
                }
                return Some(Cmd::Noop);
            }
            _ => return None,
        };
        match (self.typed.is_in_answer.swap(code == KeyCode::UnknownEscSeq, Ordering::SeqCst), code)
        {
            (true, KeyCode::Char('u')) => return Some(self.hear_releases(context)),
            (true, KeyCode::Char('0'..='9')) => {
                self.typed.is_in_answer.store(true, Ordering::SeqCst);
                return Some(Cmd::Noop);
            }
            _ => {}
        }
        let arrows = [KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right];
        let arrow = arrows
            .into_iter()
            .zip(Direction::ALL)
            .find(|&(key, _)| key == code)
            .map(|(_, direction)| direction);
        if !self.typed.is_live.load(Ordering::SeqCst) {
            self.typed.with(|(_, pressed)| *pressed = arrow.filter(|_| context.line().is_empty()));
            return arrow.filter(|_| context.line().is_empty()).map(|_| Cmd::AcceptLine);
        }
        let key = match (arrow, code) {
            (Some(direction), _) => Key::Arrow(direction),
            (_, KeyCode::Enter | KeyCode::Esc) => Key::Pause,
            (_, KeyCode::Char(letter)) => Key::of_letter(letter),
            _ => return Some(Cmd::Noop),
        };
        Some(self.pass_on(Input::Key(key, None), context))
    }
}

impl Keys {
    fn pass_on(&self, input: Input, context: &EventContext<'_>) -> Cmd {
        let chats = matches!(input, Input::Key(Key::Letter('t'), None | Some(Push::Hold)))
            && self.typed.can_chat.load(Ordering::SeqCst);
        let input = if chats { Input::Key(Key::Pause, None) } else { input };
        // What is typed after a pause is a command, however soon it comes.
        if matches!(input, Input::Key(Key::Pause, _)) {
            self.typed.set_live(false, false);
        }
        // If nobody is listening, the program is ending.
        let _ = self.tell.send(input);
        if chats && context.line().is_empty() {
            Cmd::Insert(1, "chat ".to_owned())
        } else {
            Cmd::Noop
        }
    }

    fn hear_releases(&self, context: &EventContext<'_>) -> Cmd {
        let (mut last, is_live) = (Cmd::Noop, || self.typed.is_live.load(Ordering::SeqCst));
        match is_live()
            .then(|| releases::listen(is_live, |input| last = self.pass_on(input, context)))
        {
            Some(Ok(Some('z'))) => super::tty::suspend(),
            Some(Ok(Some(_)) | Err(_)) => return Cmd::Interrupt,
            _ => {}
        }
        last
    }
}

struct Helper {
    completions: Completions,
    typed: Arc<Typed>,
}

impl rustyline::completion::Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.completions.complete(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;

    /// Gives no hint. It is asked at each key, which is how the line is known when repainting.
    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<String> {
        self.typed.with(|(text, _)| line[..cursor].clone_into(text));
        None
    }
}

impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}
