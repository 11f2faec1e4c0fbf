//! Writes a recording as the game goes.

use std::io::{self, Write};

use tomlquest_engine::game::{Command, Game, SeatId, Seating};
use tomlquest_engine::pack::{Id, Loaded, PackRules, Setting, USUAL_DIFFICULTY};
use tomlquest_engine::save::native::{self, Header, Layer};
use tomlquest_engine::save::{checksum, world_checksum, world_checksum_interval};
use tomlquest_screens::prompt::spell;

use super::format::{FIRST_WORDS, FORMAT, RULES_MARK, SAVE_MARK};
use crate::json_line;

/// All that a game is played under.
type Terms = (Vec<PackRules>, String, Vec<Setting>);

/// Writes a recording as the game goes. It holds no path.
pub struct Recorder<W: Write> {
    pub(crate) out: W,
    /// Those of the last game.
    terms: Option<Terms>,
    /// Whether a game has begun under them.
    has_begun: bool,
    /// How many more commands go without a checksum of the whole world.
    until_world: u64,
    /// Whether the last command went without.
    is_world_unchecked: bool,
}

fn quoted(text: &str) -> String {
    json_line(&text.into())
}

impl<W: Write> Recorder<W> {
    /// One that has written nothing yet.
    pub fn new(out: W) -> Self {
        Self { out, terms: None, has_begun: false, until_world: 0, is_world_unchecked: false }
    }

    /// Says what the next game is played under, unless the last was too.
    pub fn under(&mut self, loaded: &Loaded, settings: &[Setting]) -> io::Result<()> {
        let terms = (loaded.rules(), loaded.pack.difficulty.clone(), settings.to_vec());
        match &self.terms {
            Some(last) if *last == terms => return Ok(()),
            Some(_) => writeln!(self.out, "# another pack")?,
            None => writeln!(self.out, "{FIRST_WORDS} {FORMAT}")?,
        }
        let (out, (layers, difficulty, settings)) = (&mut self.out, &terms);
        for layer in layers {
            writeln!(out, "# pack {}", layer.id)?;
            for (path, text) in &layer.files {
                writeln!(out, "# file {}", quoted(path))?;
                text.lines().try_for_each(|line| writeln!(out, "{RULES_MARK}{line}"))?;
            }
        }
        if difficulty != USUAL_DIFFICULTY {
            writeln!(out, "# difficulty {}", quoted(difficulty))?;
        }
        settings.iter().try_for_each(|it| writeln!(out, "# set {}", quoted(&it.to_string())))?;
        (self.terms, self.has_begun) = (Some(terms), false);
        Ok(())
    }

    /// A new game begins, from nothing but its seed.
    pub fn new_game(&mut self, game: &Game) -> io::Result<()> {
        let word = if self.has_begun { "new" } else { "# seed" };
        self.begin(&format!("{word} {}", game.seed()), game)
    }

    /// A hosted game begins. This line is the only place where the key to its secrets is kept.
    pub(crate) fn seated_game(&mut self, seating: Seating, game: &Game) -> io::Result<()> {
        let secret: String =
            seating.secret.iter().flatten().map(|byte| format!("{byte:02x}")).collect();
        let sort = seating.song.map_or_else(
            || format!("secret {secret}"),
            |song| format!("song {}", game.pack().songs.key(song)),
        );
        self.begin(&format!("# table {} {} {sort}", game.seed(), seating.seats), game)
    }

    /// The game goes on from where it stands, and is copied in as a save so that a replay needs no
    /// other file. A prompt that the recording is piped into loads it by `name`, if it has one.
    pub fn loaded_game(&mut self, name: Option<&str>, game: &Game) -> io::Result<()> {
        let mut header = Header::default();
        header.packs = vec![Layer::new(game.pack().id.clone(), None)];
        let save = native::write(game, &header).map_err(io::Error::other)?;
        save.lines().try_for_each(|line| writeln!(self.out, "{SAVE_MARK}{line}"))?;
        self.begin(&name.map_or("# load".to_owned(), |name| format!("load {name}")), game)
    }

    /// Adds a command that was accepted. Another seat's is a `#` line, since at a prompt that seat's
    /// bot gives it again.
    pub fn record(&mut self, seat: SeatId, command: Command, game: &Game) -> io::Result<()> {
        match (seat, spell(game.pack(), command)) {
            (SeatId::FIRST, line) => self.line(&line, game),
            (seat, line) => self.line(&format!("# seat {} {line}", seat.index() + 1), game),
        }
    }

    /// Leaves nothing of a game unchecked.
    pub fn end_game(&mut self, game: &Game) -> io::Result<()> {
        self.until_world = 0;
        if self.is_world_unchecked { self.checksums(game) } else { Ok(()) }
    }

    fn begin(&mut self, line: &str, game: &Game) -> io::Result<()> {
        (self.has_begun, self.until_world) = (true, 0);
        self.line(line, game)
    }

    fn line(&mut self, line: &str, game: &Game) -> io::Result<()> {
        writeln!(self.out, "{line}")?;
        self.checksums(game)
    }

    fn checksums(&mut self, game: &Game) -> io::Result<()> {
        self.is_world_unchecked = self.until_world > 0;
        if self.is_world_unchecked {
            self.until_world -= 1;
            return writeln!(self.out, "# = {:08x}", checksum(game));
        }
        self.until_world = world_checksum_interval(game) - 1;
        writeln!(self.out, "# = {:08x} {:08x}", checksum(game), world_checksum(game))
    }
}
