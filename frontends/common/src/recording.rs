//! A game as the list of its commands, with checksums in `#` lines so that it can be piped into
//! the prompt as it is.

use std::io::{self, Write};

use tomlquest_engine::game::{Command, Outcome, Scene, View};

use crate::library::PackChoice;
use crate::prompt::spell;

/// The version of the recording format.
const FORMAT: u32 = 1;

/// The name that scripts know a scene by.
pub fn scene_name(scene: Scene) -> &'static str {
    match scene {
        Scene::Npc(_) => "npc",
        Scene::Fight(_) => "fight",
        Scene::Over(Outcome::Won) => "won",
        Scene::Over(_) => "lost",
        _ => "explore",
    }
}

/// A hash of the scene, the turn, the player and the bag: 32-bit FNV-1a of their values, each
/// followed by a space. It is fixed for good, which no hasher of the standard library is.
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
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Writes a recording as the game goes.
pub struct Recorder<W: Write>(W);

impl<W: Write> Recorder<W> {
    /// Begins the recording of a new game.
    pub fn start(mut out: W, choice: &PackChoice, seed: u64, view: View<'_>) -> io::Result<Self> {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        writeln!(out, "# tomlquest recording {FORMAT}\n# pack {}", quoted(&choice.pack))?;
        for setting in &choice.settings {
            writeln!(out, "# set {}", quoted(&setting.to_string()))?;
        }
        writeln!(out, "# seed {seed}\n# = {:08x}", checksum(view))?;
        Ok(Self(out))
    }

    /// Adds a command that was accepted, and the view after it.
    pub fn record(&mut self, command: Command, view: View<'_>) -> io::Result<()> {
        writeln!(self.0, "{}\n# = {:08x}", spell(view.pack(), command), checksum(view))
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
