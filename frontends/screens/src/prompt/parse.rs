//! From a typed line to a request, or to a sentence that says what is wrong with it.

use tomlquest_engine::game::{Command, Count, Pick, Refusal, Scene, Seating, View};
use tomlquest_engine::pack::{Chord, Direction, ItemId, Role, TOGGLE_MARK};
use tomlquest_engine::source::{nearest, printable};

use super::aiming::tile;
use super::names::{Candidate, Catalogue, Miss, fold, is_exact, resolve};
use super::{Errand, Order, Request, Sheet, Subject, Submenu, Target, Together, Verb};
use crate::runs::Hints;
use crate::words::{Words, say};
use tomlquest_engine::analysis::Chore;

/// A longer line is refused unread.
pub const MAX_LINE_BYTES: usize = 4096;

/// Whether a line is blank or a comment, and so gets no answer.
pub fn is_skipped(line: &str) -> bool {
    trimmed(line).is_empty() || trimmed(line).starts_with('#')
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// What a line asks for.
pub fn parse(line: &str, view: View<'_>, words: &Words) -> Result<Request, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err(words.say("typed-too-long"));
    }
    let mut parts = trimmed(line).split_whitespace();
    let (first, rest) = (parts.next().unwrap_or_default(), parts.collect::<Vec<_>>().join(" "));
    if rest.is_empty() && is_number(&narrow(first)) {
        return Ok(Request::Choose(narrow(first).parse().unwrap_or(usize::MAX)));
    }
    // A skill's whole name is a command of its own, unless it also reads as another.
    let as_skill = || {
        let parser =
            Parser { catalogue: Catalogue { view, words }, verb: Verb::Cast, rest: trimmed(line) };
        let skills = parser.catalogue.counters(|skill| Command::Cast(skill, None));
        is_exact(parser.aimed().0, &skills).then(|| parser.request())
    };
    let Some(verb) = Verb::named(first, words).filter(|&verb| {
        (!verb.gives_way() && (verb.word() == first || verb.applies_to(view.pack())))
            || as_skill().is_none()
    }) else {
        return as_skill().unwrap_or_else(|| Err(unknown_verb(first, words)));
    };
    let is_free_text =
        matches!(verb, Verb::Chat | Verb::Say | Verb::Save | Verb::Load | Verb::Delete);
    let rest = if is_free_text { rest } else { narrow(&rest) };
    Parser { catalogue: Catalogue { view, words }, verb, rest: &rest }
        .request()
        .or_else(|reason| as_skill().unwrap_or(Err(reason)))
}

/// With ASCII digits for the wide ones that a Chinese or Japanese keyboard gives.
fn narrow(text: &str) -> String {
    let digit = |c: char| char::from_digit(u32::from(c).checked_sub('０'.into())?, 10);
    text.chars().map(|c| digit(c).unwrap_or(c)).collect()
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What the player typed, made fit to show.
pub fn echo(typed: &str) -> String {
    const LONGEST: usize = 30;
    let cut: String = typed.chars().take(LONGEST).collect();
    format!("{}{}", printable(&cut), if cut.len() < typed.len() { "…" } else { "" })
}

fn unknown_verb(typed: &str, words: &Words) -> String {
    let known: Vec<String> =
        Verb::ALL.iter().flat_map(|verb| [verb.local(words), verb.word().to_owned()]).collect();
    let begun = known.iter().find(|word| fold(word).starts_with(&fold(typed)) && typed.len() > 1);
    match begun.map(String::as_str).or_else(|| nearest(typed, known.iter().map(String::as_str))) {
        Some(meant) => say!(words, "typed-misspelt-verb", typed = echo(typed), meant = meant),
        None => say!(words, "typed-unknown-verb", typed = echo(typed)),
    }
}

pub(super) struct Parser<'a> {
    pub catalogue: Catalogue<'a>,
    pub verb: Verb,
    pub rest: &'a str,
}

impl<'a> Parser<'a> {
    fn request(&self) -> Result<Request, String> {
        let bare = |request| if self.rest.is_empty() { Ok(request) } else { Err(self.usage()) };
        let play = |command| bare(Request::Play(command));
        let show = |sheet| bare(Request::Show(sheet));
        let chore = |chore| Ok(Request::Errand(Errand::Chore(chore)));
        let named = |request: fn(String) -> Request| {
            if self.rest.is_empty() { Err(self.usage()) } else { Ok(request(self.rest.to_owned())) }
        };
        let catalogue = self.catalogue;
        match self.verb {
            Verb::Up => play(Command::Move(Direction::Up)),
            Verb::Down => play(Command::Move(Direction::Down)),
            Verb::Left => play(Command::Move(Direction::Left)),
            Verb::Right => play(Command::Move(Direction::Right)),
            Verb::Wait if is_number(self.rest) => self
                .rest
                .parse()
                .ok()
                .filter(|&turns| turns > 0)
                .map(|turns| Request::Errand(Errand::Wait(turns)))
                .ok_or_else(|| self.usage()),
            Verb::Wait => play(Command::Wait),
            Verb::Repair if self.is_all(self.rest) => chore(Chore::Repair),
            Verb::Repair => play(Command::Repair),
            Verb::Store
                if self.is_word(self.rest, "spare") && !is_exact(self.rest, &self.items()) =>
            {
                chore(Chore::Store)
            }
            Verb::Tidy => bare(Request::Errand(Errand::Chore(Chore::Tidy))),
            Verb::Make if self.rest.is_empty() => Ok(Request::Open(Submenu::Make)),
            Verb::Make | Verb::Fetch => {
                let recipes = catalogue.recipes();
                let (name, Count::Exactly(times @ 1..)) = self.counted(&recipes)? else {
                    return Err(self.usage());
                };
                chore(if self.verb == Verb::Make { Chore::Make } else { Chore::Fetch }(
                    self.one(name, &recipes)?,
                    times,
                ))
            }
            Verb::Pin if self.rest.is_empty() => Ok(Request::Pin(None)),
            Verb::Pin => Ok(Request::Pin(Some(self.one(self.rest, &catalogue.recipes())?))),
            Verb::Hints => Hints::ALL
                .into_iter()
                .find(|it| self.is_word(self.rest, it.word()))
                .map(Request::Hints)
                .ok_or_else(|| self.usage()),
            Verb::Runs => show(Sheet::Runs),
            Verb::New
                if self.is_word(self.rest, "daily")
                    && !is_exact(self.rest, &catalogue.modes())
                    && !is_exact(self.rest, &catalogue.difficulties()) =>
            {
                Ok(Request::Daily)
            }
            Verb::Leave | Verb::Refuse => play(Command::Leave),
            Verb::Cast => {
                let (name, direction) = self.aimed();
                Ok(Request::Play(Command::Cast(
                    self.one(name, &catalogue.counters(|skill| Command::Cast(skill, None)))?,
                    direction,
                )))
            }
            Verb::Charge => self.offered(&catalogue.counters(Command::Charge), Command::Charge),
            Verb::Learn => self.offered(&catalogue.counters(Command::Learn), Command::Learn),
            Verb::Accept => self.offered(&catalogue.quests(), Command::Accept),
            Verb::Strike => self.lanes(Command::Strike),
            Verb::Hold => self.lanes(Command::Hold),
            Verb::Again => play(Command::Again),
            Verb::Vote => {
                Ok(Request::Play(Command::Vote(self.one(self.rest, &catalogue.seats())?)))
            }
            Verb::Fire
                if Verb::Throw.applies_to(catalogue.view.pack())
                    && catalogue.view.round().is_none() =>
            {
                Parser { verb: Verb::Throw, ..*self }.throw()
            }
            Verb::Fire => play(Command::Fire),
            Verb::Seats => show(Sheet::Seats),
            Verb::Ready if self.rest.is_empty() => Ok(Request::Together(Together::Ready(true))),
            Verb::Ready => Verb::named(self.rest, catalogue.words)
                .filter(|&verb| verb == Verb::No)
                .map(|_| Request::Together(Together::Ready(false)))
                .ok_or_else(|| self.usage()),
            Verb::Start => {
                self.seating().map(|seating| Request::Together(Together::Start(seating)))
            }
            Verb::Lobby => bare(Request::Together(Together::Lobby)),
            Verb::Chat => named(|text| Request::Together(Together::Chat(text))),
            Verb::Say if catalogue.view.seats().count() > 1 => {
                named(|text| Request::Together(Together::Chat(text)))
            }
            Verb::Buy if catalogue.view.round().is_some() => {
                self.offered(&catalogue.counters(Command::Learn), Command::Learn)
            }
            Verb::Say => self.offered(&catalogue.answers(), Command::Say),
            Verb::Choose => self.offered(&catalogue.starts(), Command::Choose),
            Verb::Journal if self.is_word(self.rest, "name") => {
                Ok(Request::Show(Sheet::Journal(Order::Name)))
            }
            Verb::Journal if self.is_word(self.rest, "date") => {
                Ok(Request::Show(Sheet::Journal(Order::Date)))
            }
            Verb::Journal => show(Sheet::Journal(Order::Date)),
            Verb::Skills => show(Sheet::Skills),
            Verb::World => show(Sheet::World),
            Verb::Flee => play(Command::Flee),
            Verb::Attack if self.is_all(self.rest) => Ok(Request::Errand(Errand::AttackAll)),
            Verb::Attack if !self.rest.is_empty() && !catalogue.view.foes().is_empty() => {
                Ok(Request::Errand(Errand::Attack(self.foe()?)))
            }
            Verb::Attack => play(Command::Attack),
            Verb::Target if catalogue.view.foes().is_empty() => {
                Ok(Request::Play(Command::Target(0)))
            }
            Verb::Target => Ok(Request::Play(Command::Target(self.foe()?))),
            Verb::Equip => {
                // A weapon that has no place is taken in hand.
                let (pick, view) = (self.pick(self.rest, &self.items())?, catalogue.view);
                let is_unplaced = matches!(view.check(Command::Equip(pick)), Err(Refusal::NotWearable(item)) if view.pack()[item].weapon.is_some());
                Ok(Request::Play(if is_unplaced {
                    Command::Wield(pick)
                } else {
                    Command::Equip(pick)
                }))
            }
            Verb::Unequip => {
                Ok(Request::Play(Command::Unequip(self.pick(self.rest, &self.items())?)))
            }
            Verb::Buy if let Some(Pick::Slot(place)) = Self::slot(self.rest) => {
                Ok(Request::Play(Command::BuyBack(place)))
            }
            Verb::Go if let Some(pos) = tile(self.rest) => Ok(Request::Errand(Errand::WalkTo(pos))),
            Verb::Go => {
                Ok(Request::Errand(Errand::Go(self.one(self.rest, &catalogue.targets(None))?)))
            }
            Verb::Visit | Verb::Fight | Verb::Enter | Verb::Open => {
                Ok(Request::Errand(Errand::Touch(self.target()?)))
            }
            // Where a pack has no use for one of these, a skill may have its name.
            Verb::Explore
            | Verb::Undo
            | Verb::Restart
            | Verb::Throw
            | Verb::Face
            | Verb::Claim
            | Verb::Accuse
            | Verb::Trust
            | Verb::Ask
            | Verb::Report
                if !self.verb.applies_to(catalogue.view.pack()) =>
            {
                Err(say!(
                    catalogue.words,
                    "typed-needless",
                    verb = self.verb.local(catalogue.words)
                ))
            }
            Verb::Claim | Verb::Accuse | Verb::Trust | Verb::Ask | Verb::Report => self.remark(),
            Verb::Explore => bare(Request::Errand(Errand::Explore)),
            Verb::Undo => play(Command::Undo),
            Verb::Restart => play(Command::Restart),
            Verb::Throw => self.throw(),
            Verb::Face => self
                .direction(self.rest)
                .map(|way| Request::Play(Command::Face(way)))
                .ok_or_else(|| self.usage()),
            Verb::Auto if self.rest.is_empty() => Ok(Request::Auto(None)),
            Verb::Auto => self
                .rest
                .parse()
                .map(|bot| Request::Auto(Some(bot)))
                .map_err(|_| Verb::Auto.purpose(catalogue.words)),
            Verb::Reload => bare(Request::Reload),
            Verb::Refresh if self.rest.is_empty() => Ok(Request::Refresh(None)),
            Verb::Refresh => Ok(Request::Refresh(Some(self.one(self.rest, &catalogue.zones())?))),
            Verb::Sell => self.moving(Command::Sell),
            Verb::Buy => {
                let goods = self.items();
                let (name, count) = self.counted(&goods)?;
                Ok(Request::Play(Command::Buy(self.one(name, &goods)?, count)))
            }
            Verb::Gather => self.gather(),
            Verb::Use => self.use_item(),
            Verb::Wield => Ok(Request::Play(Command::Wield(self.pick(self.rest, &self.items())?))),
            Verb::Drop => self.moving(Command::Drop),
            Verb::Store => self.moving(Command::Store),
            Verb::Take => self.moving(Command::Take).map(|request| self.fetched(request)),
            Verb::Craft => {
                let recipes = catalogue.recipes();
                let (name, count) = self.counted(&recipes)?;
                Ok(Request::Play(Command::Craft(self.one(name, &recipes)?, count)))
            }
            Verb::Look if self.rest.is_empty() => show(Sheet::Look),
            Verb::Look | Verb::Inspect => Ok(Request::Show(Sheet::Inspect(self.subject()?))),
            Verb::Map => show(Sheet::Map),
            Verb::Bag => show(Sheet::Bag),
            Verb::Chest => show(Sheet::Chest),
            Verb::Recipes => show(Sheet::Recipes),
            Verb::Goal => show(Sheet::Goal),
            Verb::Log => show(Sheet::Log),
            Verb::Help => Ok(Request::Show(Sheet::Help)),
            Verb::Save => named(Request::Save),
            Verb::Load => named(Request::Load),
            Verb::Delete => named(Request::Delete),
            Verb::Saves => bare(Request::Open(Submenu::Load)),
            Verb::Yes => bare(Request::Yes),
            Verb::Back | Verb::No => bare(Request::Back),
            Verb::New if self.rest.is_empty() => Ok(Request::New(None)),
            Verb::New if !is_number(self.rest) && is_exact(self.rest, &catalogue.modes()) => {
                Ok(Request::NewIn(self.one(self.rest, &catalogue.modes())?.to_owned()))
            }
            Verb::New if is_number(self.rest) || catalogue.difficulties().is_empty() => {
                self.rest.parse().map(|seed| Request::New(Some(seed))).map_err(|_| self.usage())
            }
            Verb::New => match resolve(self.rest, &catalogue.difficulties()) {
                Ok(id) => Ok(Request::NewAt(id.to_owned())),
                Err(_) => {
                    let all = catalogue.difficulties();
                    let parts: Result<Vec<_>, _> =
                        self.rest.split(TOGGLE_MARK).map(|it| resolve(it.trim(), &all)).collect();
                    parts
                        .map(|ids| Request::NewAt(ids.join(&TOGGLE_MARK.to_string())))
                        .map_err(|_| self.usage())
                }
            },
            Verb::Quit => bare(Request::Quit),
        }
    }

    pub(super) fn usage(&self) -> String {
        let words = self.catalogue.words;
        let (verb, usage) = (self.verb.local(words), self.verb.usage(words));
        match self.rest {
            "" => say!(words, "typed-too-little", verb = verb, usage = usage),
            rest if usage == verb => say!(words, "typed-too-much", verb = verb, typed = echo(rest)),
            rest => say!(words, "typed-unsuited", typed = echo(rest), usage = usage),
        }
    }

    /// In English, or in the player's language.
    pub(super) fn is_word(&self, typed: &str, word: &str) -> bool {
        typed.eq_ignore_ascii_case(word)
            || fold(typed) == self.catalogue.words.say(&format!("word-{word}"))
    }

    fn is_all(&self, word: &str) -> bool {
        self.is_word(word, "all")
    }

    /// With nothing named, it is the only one on offer.
    fn offered<T: Copy>(
        &self,
        candidates: &[Candidate<'_, T>],
        command: fn(T) -> Command,
    ) -> Result<Request, String> {
        let mut at_hand = candidates
            .iter()
            .filter(|candidate| candidate.nearness == super::names::Nearness::AtHand);
        match (at_hand.next(), at_hand.next()) {
            (Some(only), None) if self.rest.is_empty() => Ok(only.value),
            _ => self.one(self.rest, candidates),
        }
        .map(|id| Request::Play(command(id)))
    }

    /// Digits, together or apart, and then perhaps `at` and a beat.
    fn lanes(&self, command: fn(Chord, Option<u32>) -> Command) -> Result<Request, String> {
        let (digits, beat) = match self.rest.split_once("at ") {
            Some((digits, beat)) => (digits, Some(beat.parse().map_err(|_| self.usage())?)),
            None => (self.rest, None),
        };
        Chord::from_digits(&digits.replace(' ', ""))
            .map(|chord| Request::Play(command(chord, beat)))
            .ok_or_else(|| self.usage())
    }

    /// A song, a number of seats at the showdown, or nothing.
    fn seating(&self) -> Result<Option<Seating>, String> {
        Ok(match self.rest.parse() {
            _ if self.rest.is_empty() => None,
            Ok(seats) => Some(Seating::new(seats, None)),
            Err(_) => Some(Seating::new(1, Some(self.one(self.rest, &self.catalogue.songs())?))),
        })
    }

    /// Splits a direction off the end.
    pub(super) fn aimed(&self) -> (&'a str, Option<Direction>) {
        let split = self
            .rest
            .rsplit_once(' ')
            .and_then(|(name, last)| Some((name, Some(self.direction(last)?))));
        split.unwrap_or((self.rest, None))
    }

    pub(super) fn items(&self) -> Vec<Candidate<'a, ItemId>> {
        items_for(self.catalogue, self.verb)
    }

    pub(super) fn one<T: Copy>(
        &self,
        typed: &str,
        candidates: &[Candidate<'_, T>],
    ) -> Result<T, String> {
        const MOST_LISTED: usize = 6;
        let words = self.catalogue.words;
        let as_plural = |miss| match miss {
            Miss::Unknown { .. } => self
                .catalogue
                .singular(typed)
                .and_then(|name| resolve(name, candidates).ok())
                .ok_or(miss),
            Miss::Ambiguous(_) => Err(miss),
        };
        resolve(typed, candidates).or_else(as_plural).map_err(|miss| match miss {
            _ if typed.is_empty() => self.usage(),
            Miss::Unknown { nearest: Some(meant) } => {
                say!(words, "typed-misspelt-name", typed = echo(typed), meant = meant)
            }
            Miss::Unknown { nearest: None } => say!(
                words,
                "typed-unknown-name",
                typed = echo(typed),
                list = self.verb.list().local(words)
            ),
            Miss::Ambiguous(mut names) => {
                if names.len() > MOST_LISTED {
                    names.splice(MOST_LISTED.., ["…"]);
                }
                say!(words, "typed-ambiguous", typed = echo(typed), names = names.join(", "))
            }
        })
    }

    /// A foe of the fight, by its place or its name. Of several of a name, it is the one aimed at, or the first.
    fn foe(&self) -> Result<u32, String> {
        let (view, foes) = (self.catalogue.view, self.catalogue.view.foes());
        if is_number(self.rest) {
            return Ok(self
                .rest
                .parse::<u32>()
                .ok()
                .and_then(|it| it.checked_sub(1))
                .unwrap_or(u32::MAX));
        }
        let kind = self.one(self.rest, &self.catalogue.foes())?;
        let alike = (0..).zip(foes).filter(|&(_, &foe)| view.world()[foe].kind == kind);
        Ok(alike
            .min_by_key(|&(_, &foe)| view.scene() != Scene::Fight(foe))
            .map_or(u32::MAX, |(place, _)| place))
    }

    /// A target that suits the verb, so that `visit` never starts a fight.
    fn target(&self) -> Result<Target, String> {
        let view = self.catalogue.view;
        let targets = self.catalogue.targets(Some(self.verb));
        let mut at_hand =
            targets.iter().filter(|target| target.nearness == super::names::Nearness::AtHand);
        let target = match (at_hand.next(), at_hand.next()) {
            (Some(only), None) if self.rest.is_empty() => only.value,
            _ => self.one(self.rest, &targets)?,
        };
        let suits = match target {
            // What looks like a chest may be either of these.
            Target::Kind(kind)
                if self.verb == Verb::Open
                    && matches!(view.pack()[kind].role, Role::Pickup | Role::Scenery) =>
            {
                true
            }
            Target::Kind(kind) => self.verb.touches(view.pack()[kind].role),
            Target::WayTo(_) => self.verb == Verb::Enter,
            _ => false,
        };
        if suits { Ok(target) } else { Err(self.usage()) }
    }

    fn gather(&self) -> Result<Request, String> {
        let targets = self.catalogue.targets(Some(Verb::Gather));
        // With nothing named, it is whatever is beside the player.
        let view = self.catalogue.view;
        let beside = Direction::ALL
            .into_iter()
            .filter_map(|way| view.tile_towards(way)?.thing)
            .map(|thing| view.world()[thing].kind)
            .find(|&kind| view.pack()[kind].harvest.is_some());
        if let Some(kind) = beside.filter(|_| self.rest.is_empty()) {
            return Ok(Request::Errand(Errand::Gather(Target::Kind(kind), 1)));
        }
        let words = self.catalogue.words;
        let (name, count) = self.counted(&targets)?;
        match count {
            _ if name.is_empty() => {
                Err(say!(words, "typed-nothing-to-gather", usage = self.verb.usage(words)))
            }
            Count::Exactly(count @ 1..) => {
                Ok(Request::Errand(Errand::Gather(self.one(name, &targets)?, count)))
            }
            _ => Err(self.usage()),
        }
    }

    fn slot(typed: &str) -> Option<Pick> {
        let number: u32 =
            typed.strip_prefix('@').filter(|digits| is_number(digits))?.parse().ok()?;
        Some(Pick::Slot(number.checked_sub(1)?))
    }

    pub(super) fn pick(
        &self,
        typed: &str,
        items: &[Candidate<'_, ItemId>],
    ) -> Result<Pick, String> {
        match Self::slot(typed) {
            Some(slot) => Ok(slot),
            None if typed.starts_with('@') && !is_exact(typed, items) => {
                Err(self.catalogue.words.say("typed-bad-slot"))
            }
            None => self.one(typed, items).map(Pick::Item),
        }
    }

    fn moving(&self, command: fn(Pick, Count) -> Command) -> Result<Request, String> {
        let items = self.items();
        let (name, count) = self.counted(&items)?;
        Ok(Request::Play(command(self.pick(name, &items)?, count)))
    }

    /// What lies out of reach in this zone is walked to.
    fn fetched(&self, request: Request) -> Request {
        let view = self.catalogue.view;
        match request {
            Request::Play(command @ Command::Take(Pick::Item(item), count))
                if matches!(view.check(command), Err(Refusal::NotOnGround { have: 0, .. }))
                    && view
                        .world()
                        .piles(view.actor().zone)
                        .any(|(_, pile)| pile.count(item) > 0) =>
            {
                Request::Errand(Errand::Fetch(item, count))
            }
            request => request,
        }
    }

    fn subject(&self) -> Result<Subject, String> {
        let Catalogue { view, words } = self.catalogue;
        let Some(Pick::Slot(slot)) = Self::slot(self.rest) else {
            return self.one(self.rest, &self.catalogue.subjects());
        };
        let stack = view
            .player()
            .bag
            .stacks()
            .get(slot as usize)
            .ok_or_else(|| words.refusal(view, Refusal::NoSuchSlot(slot)))?;
        Ok(Subject::Item(stack.item))
    }

    /// Splits a count off the end, unless it is part of a name, as in "Elixir 2". Then `x2` says which is meant.
    fn counted<T>(&self, candidates: &[Candidate<'_, T>]) -> Result<(&'a str, Count), String> {
        let Some((name, last)) = self.rest.rsplit_once(' ') else {
            return Ok((self.rest, Count::ONE));
        };
        let last = last
            .strip_prefix(['x', '×'])
            .filter(|it| is_number(it) || self.is_all(it))
            .unwrap_or(last);
        let looks_like_count = self.is_all(last)
            || last.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        // A name that was made from an id, as "potion-2" is, does not hide a count of "potion".
        let is_whole = |it: &Candidate<'_, T>| {
            fold(it.name) == fold(self.rest) && (it.name != it.id || !is_exact(name, candidates))
        };
        if !looks_like_count || candidates.iter().any(is_whole) {
            return Ok((self.rest, Count::ONE));
        }
        match last.parse() {
            _ if self.is_all(last) => Ok((name, Count::All)),
            Ok(count) if is_number(last) => Ok((name, Count::Exactly(count))),
            _ => Err(say!(self.catalogue.words, "typed-bad-count", typed = echo(last))),
        }
    }
}

/// The items that a verb can name, with those that it is likely to at hand.
pub(super) fn items_for(catalogue: Catalogue<'_>, verb: Verb) -> Vec<Candidate<'_, ItemId>> {
    let (pack, player) = (catalogue.view.pack(), catalogue.view.player());
    match verb {
        Verb::Take if catalogue.view.scene() == Scene::Explore => {
            let piles = catalogue.view.world().piles(catalogue.view.actor().zone);
            catalogue
                .items(&Vec::from_iter(piles.flat_map(|(_, pile)| pile.stacks()).copied()), |_| {
                    true
                })
        }
        Verb::Take => catalogue.items(catalogue.view.chest().stacks(), |_| true),
        Verb::Buy => catalogue.goods(),
        Verb::Sell => {
            let buys = catalogue.npc().map_or(&[][..], |npc| &npc.buys);
            catalogue.items(player.bag.stacks(), |item| buys.iter().any(|deal| deal.item == item))
        }
        Verb::Use => catalogue.items(player.bag.stacks(), |item| {
            !pack[item].on_use.is_empty() || pack[item].is_a_guise
        }),
        Verb::Throw => catalogue.items(player.bag.stacks(), |item| pack[item].throw.is_some()),
        Verb::Equip => catalogue.items(player.bag.stacks(), |item| {
            pack[item].weapon.is_some() || !pack[item].worn.is_empty()
        }),
        Verb::Unequip => catalogue.items(player.bag.stacks(), |item| {
            player.bag.stacks().iter().any(|it| it.item == item && it.worn > 0)
        }),
        Verb::Wield => catalogue.items(player.bag.stacks(), |item| pack[item].weapon.is_some()),
        _ => catalogue.items(player.bag.stacks(), |_| true),
    }
}
