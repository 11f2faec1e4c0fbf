//! Plays a recording back, and finds where it first differs. It runs only game commands, and its
//! driver has nowhere to write.

use tomlquest_engine::game::Seating;
use tomlquest_engine::pack::{Loaded, Loader, PackRules, Setting};
use tomlquest_engine::save::native::{Layer, SaveFile};
use tomlquest_engine::save::{checksum, world_checksum};
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use tomlquest_screens::prompt::{self, Request};

use crate::Driver;
use crate::library::{Library, Origin};
use crate::options::Options;
use crate::recording::{
    FIRST_WORDS, FORMAT, RULES_MARK, SAVE_MARK, first_format_checksum, scene_name,
};

/// What to try a recording with.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Changes to single values.
    pub set: Vec<Setting>,
    /// The id of another difficulty.
    pub difficulty: Option<String>,
}

/// A recording that played back the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    /// The commands that were played.
    pub commands: u64,
    /// The checksums that were compared.
    pub checksums: u64,
    /// Whether the last command is followed by all the checksums that end a recording.
    pub is_end_checked: bool,
    /// The lines that were not game commands, and so were passed over.
    pub skipped: u64,
    /// The scene that it ends in, as scripts know it.
    pub scene: &'static str,
    /// The turn that it ends on.
    pub turn: u64,
    /// The id of its last pack, if one of that id is at hand and has other rules now.
    pub changed_pack: Option<String>,
}

/// Plays the text of a recording, which `file` stands for in messages, under the rules that it was made
/// under or those of `pack`, with `changes` on top.
pub fn replay(
    file: &str,
    text: &str,
    library: Library,
    pack: Option<String>,
    changes: Changes,
) -> Result<Replayed, Diagnostics> {
    let version = |line: &str| line.trim().strip_prefix(FIRST_WORDS)?.trim().parse().ok();
    let format: Option<u32> = text.lines().find_map(version);
    let run = |library: &Library, changes: &Changes| {
        let mut options = Options::default();
        (options.library, options.pack) = (library.clone(), pack.clone());
        Replay::new(file, format, options, changes.clone()).run(text)
    };
    if format != Some(1) || pack.is_some() {
        return run(&library, &changes);
    }
    // It only names its pack. That was a bundled one as released, unless its maker had edited it.
    let (earlier, unchanged) = (library.as_of(1), Changes::default());
    let as_recorded = match run(&earlier, &unchanged) {
        Ok(replayed) => Ok((replayed, &earlier)),
        Err(faults) => run(&library, &unchanged).map(|it| (it, &library)).map_err(|_| faults),
    };
    match changes.set.is_empty() && changes.difficulty.is_none() {
        true => as_recorded.map(|(replayed, _)| replayed),
        false => run(as_recorded.map_or(&earlier, |(_, library)| library), &changes),
    }
}

/// A line's number and text.
type Line<'a> = (usize, &'a str);

struct Replay<'a> {
    file: &'a str,
    format: Option<u32>,
    options: Options,
    changes: Changes,
    /// What the game under way is played with, and the rules of that if they are carried.
    origin: Origin,
    rules: Vec<PackRules>,
    driver: Option<Driver>,
    /// The lines so far of a save that is copied in.
    save: String,
    /// The line that last changed the game.
    last: (usize, String),
    /// Commands, checksums and lines skipped.
    counts: [u64; 3],
    /// How many commands had been played when the whole world was last compared.
    checked_up_to: u64,
}

impl<'a> Replay<'a> {
    fn new(file: &'a str, format: Option<u32>, options: Options, changes: Changes) -> Self {
        Self {
            file,
            format,
            options,
            changes,
            origin: Origin::default(),
            rules: Vec::new(),
            driver: None,
            save: String::new(),
            last: (1, String::new()),
            counts: [0; 3],
            checked_up_to: 0,
        }
    }

    fn run(mut self, text: &str) -> Result<Replayed, Diagnostics> {
        (1..).zip(text.lines()).try_for_each(|line| self.line(line))?;
        let driver = self.driver.as_ref().ok_or_else(|| self.has_no_start((1, "")))?;
        let ([commands, checksums, skipped], view) = (self.counts, driver.view());
        let origin = Origin { settings: Vec::new(), ..self.origin.clone() };
        let today =
            self.is_self_contained().then(|| self.options.library.reload(&origin, None).ok());
        let changed_pack = today.flatten().filter(|today| today.rules() != self.rules);
        Ok(Replayed {
            commands,
            checksums,
            is_end_checked: self.checked_up_to == commands,
            skipped,
            scene: scene_name(view.scene()),
            turn: view.turn(),
            changed_pack: changed_pack.map(|today| today.pack.id.clone()),
        })
    }

    fn is_self_contained(&self) -> bool {
        self.options.pack.is_none() && self.rules.iter().any(|layer| !layer.files.is_empty())
    }

    /// The pack of the game under way, with the changes that were asked for.
    fn load(&self) -> Result<(Loaded, Origin), Diagnostics> {
        let mut origin = self.origin.clone();
        origin.settings.extend_from_slice(&self.changes.set);
        origin.difficulty = self.changes.difficulty.clone().or(origin.difficulty);
        let loaded = match self.is_self_contained() {
            true => Loader::of_rules(&self.rules)
                .difficulty(origin.difficulty.clone())
                .set(origin.settings.clone())
                .load(),
            false => self.options.library.reload(&origin, self.options.pack.as_deref()),
        };
        Ok((loaded?, origin))
    }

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
        let (number, whole) = line;
        if let Some(saved) = whole.trim_start().strip_prefix(SAVE_MARK) {
            self.save.extend([saved, "\n"]);
            return Ok(());
        }
        let file = self.rules.last_mut().and_then(|layer| layer.files.last_mut());
        if let (Some(rule), Some((_, text))) = (whole.trim_start().strip_prefix(RULES_MARK), file) {
            text.extend([rule, "\n"]);
            return Ok(());
        }
        let line @ (_, text) = (number, whole.trim());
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
                let sums =
                    rest.split(' ').map(|sum| u32::from_str_radix(sum, 16).map_err(|_| damaged()));
                let (game, is_first_format) = (driver.game(), self.format.is_none_or(|it| it == 1));
                let is_same = match sums.collect::<Result<Vec<u32>, _>>()?[..] {
                    [sum] if is_first_format => sum == first_format_checksum(driver.view()),
                    [sum] => sum == checksum(game),
                    [sum, world] => sum == checksum(game) && world == world_checksum(game),
                    _ => return Err(damaged()),
                };
                if !is_same {
                    return Err(self.differs(driver, "the game is not as it was recorded"));
                }
                self.counts[1] += 1;
                if is_first_format || rest.contains(' ') {
                    self.checked_up_to = self.counts[0];
                }
            }
            ("seat", Some(_)) => return self.command_of_seat(line, rest),
            ("another", Some(_)) if rest == "pack" => {
                (self.driver, self.origin, self.rules) = Default::default()
            }
            ("table", _) => return self.table(line, rest),
            ("pack", None) => {
                let (id, folder) =
                    rest.split_once(' ').map_or((rest, None), |(id, folder)| (id, Some(folder)));
                self.origin
                    .layers
                    .push(Layer::new(id.to_owned(), folder.map(unquoted).transpose()?));
                self.rules.push(PackRules::new(id.to_owned()));
            }
            ("file", None) if self.format > Some(1) => {
                let file = (unquoted(rest)?, String::new());
                self.rules.last_mut().into_iter().for_each(|layer| layer.files.push(file.clone()));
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
        let (terms, mut options) = (self.load()?, self.options.clone());
        options.seed = Some(seed);
        Ok(Driver::with_new_game(options, terms)?.0)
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
        let name = format!("the save copied into {}", self.file);
        let save = SaveFile::parse(&name, std::mem::take(&mut self.save).as_bytes())?;
        // In format 1, it alone says what the game is played with from here on.
        if self.format < Some(2) {
            let header = save.header();
            let settings = header.settings.iter().filter_map(|it| it.parse::<Setting>().ok());
            (self.origin.layers, self.origin.difficulty) =
                (header.packs.clone(), header.difficulty.clone());
            self.origin.settings = settings.collect();
        }
        let (loaded, origin) = self.load()?;
        let game = save.restore(loaded.pack.clone())?.game;
        self.driver = Some(Driver::with_game(self.options.clone(), game, (loaded, origin)));
        Ok(())
    }
}
