//! A game as the list of its commands, with checksums in `#` lines so that it can be piped into
//! the prompt as it is.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use tomlquest_engine::game::{Command, Outcome, Scene, SeatId, Seating, View};
use tomlquest_engine::pack::Id;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use crate::library::Origin;
use crate::prompt::spell;
use crate::saves::fnv;

/// The version of the recording format.
pub(crate) const FORMAT: u32 = 1;
pub(crate) const FIRST_WORDS: &str = "# tomlquest recording";
/// Begins each line of a save that is copied in.
pub(crate) const SAVE_MARK: &str = "#|";

/// The name that scripts know a scene by.
pub fn scene_name(scene: Scene) -> &'static str {
    match scene {
        Scene::Npc(_) => "npc",
        Scene::Fight(_) => "fight",
        Scene::Talk(_) => "talk",
        Scene::Offer(_) => "offer",
        Scene::Choosing(_) => "choose",
        Scene::Rhythm => "rhythm",
        Scene::Showdown => "showdown",
        Scene::Over(Outcome::Won) => "won",
        Scene::Over(_) => "lost",
        _ => "explore",
    }
}

/// A hash of the scene, the turn, the player and the bag: 32-bit FNV-1a of their values, each
/// followed by a space. In a song, where none of those changes, the beat and the score follow.
pub fn checksum(view: View<'_>) -> u32 {
    let (pack, player, actor) = (view.pack(), view.player(), view.actor());
    let mut text = format!(
        "{} {} {} {} {} {} {} {} {} ",
        scene_name(view.scene()),
        view.turn(),
        player.level,
        player.xp,
        actor.hp,
        view.max_hp(),
        pack.zones.key(actor.zone),
        actor.pos.x,
        actor.pos.y
    );
    for stack in player.bag.stacks() {
        let durability = stack.durability.map_or("null".to_owned(), |left| left.to_string());
        text += &format!("{} {} {durability} ", pack.items.key(stack.item), stack.count);
    }
    if let Some(performance) = view.performance() {
        text +=
            &format!("{} {} ", performance.beat, performance.tallies[view.seat().index()].score);
    }
    fnv(text.as_bytes())
}

/// Writes a recording as the game goes.
pub struct Recorder<W: Write>(W);

impl<W: Write> Recorder<W> {
    /// Begins a recording. A new game or a loaded one comes next.
    pub fn start(mut out: W, origin: &Origin) -> io::Result<Self> {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        writeln!(out, "{FIRST_WORDS} {FORMAT}")?;
        for layer in &origin.layers {
            writeln!(
                out,
                "# pack {}{}",
                layer.id,
                layer
                    .folder
                    .as_ref()
                    .map(|folder| format!(" {}", quoted(folder)))
                    .unwrap_or_default()
            )?;
        }
        origin.difficulty.iter().try_for_each(|id| writeln!(out, "# difficulty {}", quoted(id)))?;
        origin
            .settings
            .iter()
            .try_for_each(|setting| writeln!(out, "# set {}", quoted(&setting.to_string())))?;
        Ok(Self(out))
    }

    /// The recording's first game is a new one.
    pub fn first_game(&mut self, seed: u64, view: View<'_>) -> io::Result<()> {
        self.line(&format!("# seed {seed}"), view)
    }

    /// Another new game begins.
    pub fn new_game(&mut self, seed: u64, view: View<'_>) -> io::Result<()> {
        self.line(&format!("new {seed}"), view)
    }

    /// A hosted game begins. This line is the only place where the key to its secrets is kept.
    pub fn seated_game(&mut self, seed: u64, seating: Seating, view: View<'_>) -> io::Result<()> {
        let secret: String =
            seating.secret.iter().flatten().map(|byte| format!("{byte:02x}")).collect();
        let game = seating.song.map_or_else(
            || format!("secret {secret}"),
            |song| format!("song {}", view.pack().songs.key(song)),
        );
        self.line(&format!("# table {seed} {} {game}", seating.seats), view)
    }

    /// The game goes on from a native save, which is copied in so that a replay needs no other
    /// file. A prompt that the recording is piped into loads it by `name`, if it has one.
    pub fn loaded_game(
        &mut self,
        name: Option<&str>,
        save: &str,
        view: View<'_>,
    ) -> io::Result<()> {
        save.lines().try_for_each(|line| writeln!(self.0, "{SAVE_MARK}{line}"))?;
        self.line(&name.map_or("# load".to_owned(), |name| format!("load {name}")), view)
    }

    /// Adds a command that was accepted, and the view after it of the seat that gave it. Another seat's
    /// is a `#` line, since at a prompt that seat's bot gives it again.
    pub fn record(&mut self, command: Command, view: View<'_>) -> io::Result<()> {
        match (view.seat(), spell(view.pack(), command)) {
            (SeatId::FIRST, line) => self.line(&line, view),
            (seat, line) => writeln!(self.0, "# seat {} {line}", seat.index() + 1),
        }
    }

    fn line(&mut self, line: &str, view: View<'_>) -> io::Result<()> {
        writeln!(self.0, "{line}\n# = {:08x}", checksum(view))
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Whether a recording or a report could be written there, found out with nothing changed. It may
/// replace no file that is being read, be that `loaded` or standard input, and none that looks like
/// a save or a pack's.
pub fn check_writable(path: &Path, loaded: Option<&Path>) -> io::Result<()> {
    let is_precious = || {
        let mut start = Vec::new();
        let is_same = |other: &Path| other.canonicalize().ok() == path.canonicalize().ok();
        let is_read =
            File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok();
        (is_read && matches!(start.trim_ascii_start(), [b'=' | b'[', ..]))
            || path.extension().is_some_and(|extension| extension == "toml")
            || loaded.into_iter().chain([Path::new("/dev/stdin")]).any(is_same)
    };
    if path.symlink_metadata().is_err() {
        return File::create_new(path).and_then(|_| std::fs::remove_file(path));
    }
    // Only a regular file is looked into, since opening a pipe or a device could wait for ever.
    match path.is_file() || path.is_dir() {
        true if is_precious() => {
            Err(io::Error::other("it is a save, a pack or this game's input, and would be lost"))
        }
        true => File::options().append(true).open(path).map(drop),
        false => Ok(()),
    }
}

/// Creates the file of a recording, if [`check_writable`] allows.
pub fn create(path: &Path, loaded: Option<&Path>) -> Result<BufWriter<File>, Diagnostics> {
    check_writable(path, loaded).and_then(|()| File::create(path)).map(BufWriter::new).map_err(
        |error| {
            Diagnostic::error(&format!("`{}` cannot be written: {error}", path.display()), None)
                .into()
        },
    )
}
