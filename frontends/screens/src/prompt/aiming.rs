//! The arguments that say where: a direction, a tile or a foe.

use tomlquest_engine::game::Command;
use tomlquest_engine::pack::{Direction, Pos};

use super::names::{is_exact, resolve};
use super::parse::Parser;
use super::{Errand, Request, Target, Verb};
use crate::words::say;

/// Such as "3,4".
pub(super) fn tile(typed: &str) -> Option<Pos> {
    let (x, y) = typed.split_once(',')?;
    Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

impl Parser<'_> {
    pub(super) fn direction(&self, typed: &str) -> Option<Direction> {
        let verb = Verb::named(typed, self.catalogue.words)?;
        Direction::ALL.into_iter().find(|&way| Verb::from(way) == verb)
    }

    /// An item, and perhaps the way to turn first.
    pub(super) fn use_item(&self) -> Result<Request, String> {
        let items = self.items();
        Ok(match self.aimed() {
            (name, Some(way))
                if self.catalogue.view.pack().has_turning() && !is_exact(self.rest, &items) =>
            {
                Request::Errand(Errand::UseTowards(self.pick(name, &items)?, way))
            }
            _ => Request::Play(Command::Use(self.pick(self.rest, &items)?)),
        })
    }

    /// An item, and perhaps where. The item is the longest start of the text that names one.
    pub(super) fn throw(&self) -> Result<Request, String> {
        let (view, items) = (self.catalogue.view, self.items());
        let splits =
            self.rest.rmatch_indices(' ').map(|(at, _)| (&self.rest[..at], &self.rest[at + 1..]));
        let mut readings = [(self.rest, "")].into_iter().chain(splits);
        let throws = Vec::from_iter(view.choices().into_iter().filter_map(|it| {
            if let Command::Throw(pick, _) = it.command { Some(pick) } else { None }
        }));
        let (pick, place) = match (
            readings.find_map(|(name, place)| Some((self.pick(name, &items).ok()?, place))),
            &throws[..],
        ) {
            (Some(reading), _) => reading,
            (None, &[only]) if self.rest.is_empty() || self.place(self.rest, 1).is_ok() => {
                (only, self.rest)
            }
            (None, _) => (self.pick(self.aimed().0, &items)?, ""),
        };
        Ok(Request::Play(Command::Throw(pick, self.place(place, view.range_of(pick))?)))
    }

    /// With nothing said, it is the nearest foe, or else straight ahead.
    fn place(&self, typed: &str, range: u32) -> Result<Pos, String> {
        let (view, words) = (self.catalogue.view, self.catalogue.words);
        let typed = typed
            .split_once(' ')
            .filter(|(first, _)| self.is_word(first, "at"))
            .map_or(typed, |it| it.1);
        let marks = view.marks(range);
        if typed.is_empty() {
            return Ok(view.usual_mark(range));
        }
        if let Some(pos) =
            tile(typed).or_else(|| Some(view.mark_towards(self.direction(typed)?, range)))
        {
            return Ok(pos);
        }
        let Ok(Target::Kind(kind)) = resolve(typed, &self.catalogue.targets(Some(Verb::Fight)))
        else {
            return Err(self.usage());
        };
        let is_meant =
            |pos: &Pos| view.map()[*pos].thing.is_some_and(|it| view.world()[it].kind == kind);
        marks.into_iter().find(is_meant).ok_or_else(|| {
            say!(words, "typed-no-mark", name = words.name(&view.pack()[kind].about), tiles = range)
        })
    }
}
