//! Plays a recording back, and finds where it first differs. It runs only game commands, and its
//! driver has nowhere to write.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use tomlquest_engine::game::Seating;
use tomlquest_engine::save::MAX_BYTES;
use tomlquest_engine::save::native::Layer;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use crate::args::Changes;
use crate::driver::{Driver, Options};
use crate::library::{Library, Origin};
use crate::prompt::{self, Request};
use crate::recording::{FIRST_WORDS, FORMAT, SAVE_MARK, checksum, scene_name};

/// The longest line that is read. A row of a saved map, or a setting, is well within it.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// A recording that played back the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    /// The commands that were played.
    pub commands: u64,
    /// The checksums that were compared.
    pub checksums: u64,
    /// The lines that were not game commands, and so were passed over.
    pub skipped: u64,
    /// The scene that it ends in, as scripts know it.
    pub scene: &'static str,
    /// The turn that it ends on.
    pub turn: u64,
}

/// Plays a recording with the pack that it names, or with `pack`, and `changes` on top of its own.
pub fn replay(
    path: &Path,
    library: Library,
    pack: Option<String>,
    changes: Changes,
) -> Result<Replayed, Diagnostics> {
    let file = path.display().to_string();
    let unreadable = |error: std::io::Error| {
        Diagnostics::from(Diagnostic::error(&format!("`{file}` cannot be read: {error}"), None))
    };
    let mut input = BufReader::new(File::open(path).map_err(unreadable)?);
    let mut options = Options::default();
    (options.library, options.pack) = (library, pack);
    (options.settings, options.difficulty) = (changes.set, changes.difficulty);
    let mut replay = Replay {
        file: &file,
        options,
        origin: Origin::default(),
        driver: None,
        save: String::new(),
        last: (1, String::new()),
        counts: [0; 3],
    };
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(unreadable)?
            == 0
        {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if bytes.len() as u64 == MAX_LINE_BYTES || bytes.contains(&0) {
            return Err(replay.fault(
                (number, ""),
                "this is not a recording: it is not lines of UTF-8 text",
                None,
            ));
        }
        replay.line((number, line))?;
    }
    let driver = replay.driver.as_ref().ok_or_else(|| replay.has_no_start((1, "")))?;
    let [commands, checksums, skipped] = replay.counts;
    Ok(Replayed {
        commands,
        checksums,
        skipped,
        scene: scene_name(driver.view().scene()),
        turn: driver.view().turn(),
    })
}

/// A line's number and text.
type Line<'a> = (usize, &'a str);

struct Replay<'a> {
    file: &'a str,
    options: Options,
    origin: Origin,
    driver: Option<Driver>,
    /// The lines so far of a save that is copied in.
    save: String,
    /// The line that last changed the game.
    last: (usize, String),
    /// Commands, checksums and lines skipped.
    counts: [u64; 3],
}

impl Replay<'_> {
    fn fault(&self, (number, text): Line<'_>, problem: &str, help: Option<&str>) -> Diagnostics {
        Diagnostic::error(problem, help).at(self.file, number, text, 0..text.len()).into()
    }

    fn has_no_start(&self, line: Line<'_>) -> Diagnostics {
        self.fault(
            line,
            "this is not a recording: it has no `# seed` line before its commands",
            Some("make one with `--record FILE`"),
        )
    }

    fn line(&mut self, line: Line<'_>) -> Result<(), Diagnostics> {
        let (_, text) = line;
        if let Some(saved) = text.strip_prefix(SAVE_MARK) {
            self.save.extend([saved, "\n"]);
            let is_too_long = self.save.len() as u64 > MAX_BYTES;
            return if is_too_long {
                Err(self.fault(line, "the save copied in here is past the limit of 64 MiB", None))
            } else {
                Ok(())
            };
        }
        match text.strip_prefix('#').map(str::trim) {
            _ if text.is_empty() => return Ok(()),
            _ if !self.save.is_empty() => self.resume()?,
            Some(remark) => return self.remark(line, remark),
            None => self.command(line)?,
        }
        self.last = (line.0, text.to_owned());
        Ok(())
    }

    /// A `#` line. Those that mean nothing here are comments.
    fn remark(&mut self, line: Line<'_>, remark: &str) -> Result<(), Diagnostics> {
        let (word, rest) = remark
            .split_once(char::is_whitespace)
            .map_or((remark, ""), |(word, rest)| (word, rest.trim()));
        let damaged = || self.fault(line, "this line of the recording is damaged", None);
        let unquoted = |text: &str| serde_json::from_str::<String>(text).map_err(|_| damaged());
        match (word, &self.driver) {
            ("=", Some(driver)) => {
                if u32::from_str_radix(rest, 16).map_err(|_| damaged())? != checksum(driver.view())
                {
                    return Err(self.differs(driver, "the game is not as it was recorded"));
                }
                self.counts[1] += 1;
            }
            ("seat", Some(_)) => return self.command_of_seat(line, rest),
            ("another", Some(_)) if rest == "pack" => {
                (self.driver, self.origin) = Default::default()
            }
            ("table", _) => return self.table(line, rest),
            ("pack", None) => {
                let (id, folder) =
                    rest.split_once(' ').map_or((rest, None), |(id, folder)| (id, Some(folder)));
                self.origin
                    .layers
                    .push(Layer::new(id.to_owned(), folder.map(unquoted).transpose()?));
            }
            ("difficulty", None) => self.origin.difficulty = Some(unquoted(rest)?),
            ("set", None) => {
                self.origin.settings.push(unquoted(rest)?.parse().map_err(|_| damaged())?)
            }
            ("seed", None) => {
                self.driver = Some(self.new_driver(rest.parse().map_err(|_| damaged())?)?);
                self.last = (line.0, line.1.to_owned());
            }
            _ if line
                .1
                .strip_prefix(FIRST_WORDS)
                .and_then(|version| version.trim().parse::<u64>().ok())
                > Some(FORMAT.into()) =>
            {
                return Err(self.fault(
                    line,
                    "this recording was made by a newer version",
                    Some("update tomlquest to play it"),
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn new_driver(&self, seed: u64) -> Result<Driver, Diagnostics> {
        let (mut options, mut origin) = (self.options.clone(), self.origin.clone());
        options.seed = Some(seed);
        origin.settings.extend_from_slice(&options.settings);
        origin.difficulty = options.difficulty.clone().or(origin.difficulty);
        Ok(Driver::with_new_game(options, origin)?.0)
    }

    /// A seed, a number of seats, and then `song` and its id or `secret` and its key.
    fn table(&mut self, line: Line<'_>, text: &str) -> Result<(), Diagnostics> {
        let mut driver = self.new_driver(0)?;
        let read = || {
            let [seed, seats, sort, value] = text.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            let mut seating = Seating::new(seats.parse().ok()?, None);
            match sort {
                "song" => seating.song = Some(driver.pack().songs.find(value)?),
                _ => {
                    seating.secret = Some(
                        (0..32)
                            .map(|at| u8::from_str_radix(value.get(2 * at..2 * at + 2)?, 16).ok())
                            .collect::<Option<Vec<u8>>>()?
                            .try_into()
                            .ok()?,
                    )
                }
            }
            Some((seed.parse().ok()?, seating))
        };
        let (seed, seating) = read().ok_or_else(|| {
            self.fault(
                line,
                "this line of the recording is damaged, or names a song that is gone",
                None,
            )
        })?;
        driver.seat_game(seed, seating).map_err(|cause| self.fault(line, &cause, None))?;
        (self.driver, self.last) = (Some(driver), (line.0, line.1.to_owned()));
        Ok(())
    }

    fn command_of_seat(&mut self, line: Line<'_>, text: &str) -> Result<(), Diagnostics> {
        let Some(mut driver) = self.driver.take() else { return Err(self.has_no_start(line)) };
        let (number, text) = text.split_once(' ').unwrap_or_default();
        let seat = number
            .parse()
            .ok()
            .and_then(|number: usize| driver.view().seats().nth(number.checked_sub(1)?));
        (self.counts[0], self.last) = (self.counts[0] + 1, (line.0, line.1.to_owned()));
        match (seat, prompt::parse(text, driver.view(), driver.words())) {
            (Some(seat), Ok(Request::Play(command)))
                if driver.apply_as(seat, command, false).is_ok() =>
            {
                self.driver = Some(driver)
            }
            _ => return Err(self.differs(&driver, "that seat's command is refused")),
        }
        Ok(())
    }

    fn differs(&self, driver: &Driver, how: &str) -> Diagnostics {
        let (view, commands) = (driver.view(), self.counts[0]);
        let problem = format!(
            "the replay first differs at line {} (command {commands}, turn {}): {how}",
            self.last.0,
            view.turn()
        );
        let (actor, player) = (view.actor(), view.player());
        let zone = view.pack().zones.key(actor.zone);
        let state = format!(
            "now: {}, level {}, {} xp, {} HP, at {}, {} in {zone}",
            scene_name(view.scene()),
            player.level,
            player.xp,
            actor.hp,
            actor.pos.x,
            actor.pos.y
        );
        self.fault((self.last.0, &self.last.1), &problem, Some(&state))
    }

    fn command(&mut self, line: Line<'_>) -> Result<(), Diagnostics> {
        let Some(mut driver) = self.driver.take() else { return Err(self.has_no_start(line)) };
        let refusal = match prompt::parse(line.1, driver.view(), driver.words()) {
            Ok(
                request @ (Request::Play(_)
                | Request::Errand(_)
                | Request::New(_)
                | Request::NewAt(_)
                | Request::NewIn(_)),
            ) => {
                self.counts[0] += 1;
                driver.dismiss_company();
                driver.perform(request).refusal
            }
            Ok(_) => {
                self.counts[2] += 1;
                None
            }
            Err(reason) => Some(reason),
        };
        if let Some(reason) = refusal {
            self.last = (line.0, line.1.to_owned());
            return Err(self.differs(&driver, &format!("the command is refused. {reason}")));
        }
        self.driver = Some(driver);
        Ok(())
    }

    /// Goes on from the save that was copied in. The line after it only says what was loaded.
    fn resume(&mut self) -> Result<(), Diagnostics> {
        let (options, save) = (&self.options, std::mem::take(&mut self.save));
        let opening = options.opening();
        let opened =
            opening.open(&format!("the save copied into {}", self.file), save.as_bytes())?;
        match &mut self.driver {
            Some(driver) => driver.resume(opened),
            None => self.driver = Some(Driver::with_loaded_game(options.clone(), opened)?.0),
        }
        Ok(())
    }
}
