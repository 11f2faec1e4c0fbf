//! A game as the list of its commands, with checksums in `#` lines so that it can be piped into
//! the prompt as it is.

use std::io::{self, Write};

use tomlquest_engine::game::{Command, Outcome, Scene, SeatId, Seating, View};
use tomlquest_engine::pack::Id;

use crate::library::Origin;
use crate::prompt::spell;
use crate::saves::fnv;

/// The version of the recording format.
pub(crate) const FORMAT: u32 = 1;
pub(crate) const FIRST_WORDS: &str = "# tomlquest recording";
/// Begins each line of a save that is copied in.
pub(crate) const SAVE_MARK: &str = "#|";

/// The name that scripts know a scene by.
pub(crate) fn scene_name(scene: Scene) -> &'static str {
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
        writeln!(out, "{FIRST_WORDS} {FORMAT}")?;
        let mut recorder = Self(out);
        recorder.origin(origin).map(|()| recorder)
    }

    /// What follows is played with another pack, and begins as a recording does.
    pub(crate) fn another(&mut self, origin: &Origin) -> io::Result<()> {
        writeln!(self.0, "# another pack")?;
        self.origin(origin)
    }

    fn origin(&mut self, origin: &Origin) -> io::Result<()> {
        let (out, quoted) = (&mut self.0, |text: &str| serde_json::Value::from(text).to_string());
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
            .try_for_each(|setting| writeln!(out, "# set {}", quoted(&setting.to_string())))
    }

    /// The recording's first game is a new one.
    pub fn first_game(&mut self, seed: u64, view: View<'_>) -> io::Result<()> {
        self.line(&format!("# seed {seed}"), view)
    }

    /// Another new game begins.
    pub(crate) fn new_game(&mut self, seed: u64, view: View<'_>) -> io::Result<()> {
        self.line(&format!("new {seed}"), view)
    }

    /// A hosted game begins. This line is the only place where the key to its secrets is kept.
    pub(crate) fn seated_game(
        &mut self,
        seed: u64,
        seating: Seating,
        view: View<'_>,
    ) -> io::Result<()> {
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
    pub(crate) fn loaded_game(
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
