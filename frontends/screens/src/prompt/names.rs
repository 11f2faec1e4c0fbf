//! Finds the record that a player means, by its id, its name, or the start of either.

use tomlquest_engine::game::{Command, Scene, SeatId, Stack, View};
use tomlquest_engine::pack::{
    About, CounterId, DialogueId, Effect, Id, ItemId, KindId, Npc, QuestId, RecipeId, SecretRoleId,
    SongId, StartId, Table, ZoneId,
};
use tomlquest_engine::source::nearest;
use tomlquest_engine::world::Presence;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Subject, Target, Verb};
use crate::words::{SEAT_NUMBERS, Words};

/// Text with case, accents, quotation marks and the kind of separator set aside.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        match c {
            'œ' => folded.push_str("oe"),
            'æ' => folded.push_str("ae"),
            '’' => folded.push('\''),
            '-' | '_' => folded.push(' '),
            '“' | '”' | '«' | '»' | '"' | '#' => {}
            c => folded.push(c),
        }
    }
    folded
}

/// How likely a record is to be the one meant. A prefix need only be unique among the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nearness {
    AtHand,
    Related,
    Elsewhere,
}

pub(super) struct Candidate<'a, T> {
    pub value: T,
    pub id: &'a str,
    pub name: &'a str,
    pub nearness: Nearness,
}

pub(super) enum Miss<'a> {
    Unknown { nearest: Option<&'a str> },
    Ambiguous(Vec<&'a str>),
}

/// Whether the text is a whole id or name.
pub(super) fn is_exact<T>(typed: &str, candidates: &[Candidate<'_, T>]) -> bool {
    let typed = fold(typed);
    candidates.iter().any(|candidate| fold(candidate.id) == typed || fold(candidate.name) == typed)
}

pub(super) fn resolve<'a, T: Copy>(
    typed: &str,
    candidates: &[Candidate<'a, T>],
) -> Result<T, Miss<'a>> {
    if let Some(by_id) = candidates
        .iter()
        .filter(|candidate| candidate.id == typed)
        .min_by_key(|candidate| candidate.nearness)
    {
        return Ok(by_id.value);
    }
    let wanted = fold(typed);
    let folded: Vec<[String; 2]> =
        candidates.iter().map(|candidate| [fold(candidate.id), fold(candidate.name)]).collect();
    let later_word = format!(" {wanted}");
    let likeness = |text: &String| match text {
        _ if wanted.trim().is_empty() => None,
        text if *text == wanted => Some(0),
        text if text.starts_with(&wanted) => Some(1),
        text => text.contains(&later_word).then_some(2),
    };
    let rank = |(candidate, texts): (&Candidate<'a, T>, &[String; 2])| {
        let likeness = texts.iter().filter_map(likeness).min()?;
        Some((likeness > 0, candidate.nearness, likeness))
    };
    let ranks: Vec<_> = candidates.iter().zip(&folded).map(rank).collect();
    let Some(best) = ranks.iter().flatten().min().copied() else {
        let misspelt = nearest(&wanted, folded.iter().flatten().map(String::as_str));
        let meant = misspelt.and_then(|text| {
            folded.iter().position(|texts| texts.iter().any(|other| other == text))
        });
        return Err(Miss::Unknown { nearest: meant.map(|index| candidates[index].name) });
    };
    let matches: Vec<_> = candidates
        .iter()
        .zip(ranks)
        .filter(|(_, rank)| *rank == Some(best))
        .map(|(candidate, _)| candidate)
        .collect();
    match matches[..] {
        [only] => Ok(only.value),
        // Names that are the same cannot tell them apart.
        [first, second, ..] if first.name == second.name => {
            Err(Miss::Ambiguous(matches.iter().map(|candidate| candidate.id).collect()))
        }
        _ => Err(Miss::Ambiguous(matches.iter().map(|candidate| candidate.name).collect())),
    }
}

/// The records that each kind of argument can name.
#[derive(Clone, Copy)]
pub(super) struct Catalogue<'a> {
    pub view: View<'a>,
    pub words: &'a Words,
}

impl<'a> Catalogue<'a> {
    fn of<I: Id, R, T>(
        self,
        table: &'a Table<I, R>,
        about: fn(&R) -> &About,
        value: fn(I) -> T,
        nearness: impl Fn(I) -> Nearness,
    ) -> impl Iterator<Item = Candidate<'a, T>> {
        table.iter().map(move |(id, record)| Candidate {
            value: value(id),
            id: table.key(id),
            name: self.words.name(about(record)),
            nearness: nearness(id),
        })
    }

    /// Items, with those in `stacks` that `suits` at hand.
    pub fn items(
        self,
        stacks: &[Stack],
        suits: impl Fn(ItemId) -> bool,
    ) -> Vec<Candidate<'a, ItemId>> {
        let nearness = |item| match stacks.iter().any(|stack| stack.item == item) {
            true if suits(item) => Nearness::AtHand,
            true => Nearness::Related,
            false => Nearness::Elsewhere,
        };
        self.of(&self.view.pack().items, |item| &item.about, |item| item, nearness).collect()
    }

    /// The name of the item that is called so after some number.
    pub fn singular(self, plural: &str) -> Option<&'a str> {
        let (wanted, mut items) = (fold(plural), self.view.pack().items.iter().map(|(_, it)| it));
        let item = items.find(|item| {
            fold(&self.words.name_for(item, 2_u32)) == wanted
                || item.plurals.iter().any(|form| fold(&form.text) == wanted)
        })?;
        Some(self.words.name(&item.about))
    }

    /// The NPC who is being visited.
    pub fn npc(self) -> Option<&'a Npc> {
        let Scene::Npc(npc) = self.view.scene() else { return None };
        self.view.pack()[self.view.world()[npc].kind].npc.as_ref()
    }

    /// Items, with those that are for sale here at hand.
    pub fn goods(self) -> Vec<Candidate<'a, ItemId>> {
        let sells = self.npc().map_or(&[][..], |npc| &npc.sells);
        let nearness = |item| {
            if sells.iter().any(|deal| deal.item == item) {
                Nearness::AtHand
            } else {
                Nearness::Elsewhere
            }
        };
        self.of(&self.view.pack().items, |item| &item.about, |item| item, nearness).collect()
    }

    /// The records of a table, with those at hand for which the scene has a choice.
    pub fn offered<I: Id, R>(
        self,
        table: &'a Table<I, R>,
        about: fn(&R) -> &About,
        command: impl Fn(I) -> Command,
    ) -> Vec<Candidate<'a, I>> {
        let choices = self.view.choices();
        let nearness = |id| {
            if choices.iter().any(|choice| choice.command == command(id)) {
                Nearness::AtHand
            } else {
                Nearness::Elsewhere
            }
        };
        self.of(table, about, |id| id, nearness).collect()
    }

    pub fn counters(self, command: impl Fn(CounterId) -> Command) -> Vec<Candidate<'a, CounterId>> {
        self.offered(&self.view.pack().counters, |counter| &counter.about, command)
    }

    /// The kinds of those in the fight scene.
    pub fn foes(self) -> Vec<Candidate<'a, KindId>> {
        let is_fought =
            |kind: KindId| self.view.foes().iter().any(|&foe| self.view.world()[foe].kind == kind);
        self.of(&self.view.pack().kinds, |kind| &kind.about, |kind| kind, |_| Nearness::AtHand)
            .filter(|it| is_fought(it.value))
            .collect()
    }

    pub fn quests(self) -> Vec<Candidate<'a, QuestId>> {
        self.offered(&self.view.pack().quests, |quest| &quest.about, Command::Accept)
    }

    pub fn answers(self) -> Vec<Candidate<'a, DialogueId>> {
        self.offered(&self.view.pack().dialogues, |line| &line.about, Command::Say)
    }

    pub fn starts(self) -> Vec<Candidate<'a, StartId>> {
        self.offered(&self.view.pack().starts, |start| &start.about, Command::Choose)
    }

    pub fn songs(self) -> Vec<Candidate<'a, SongId>> {
        self.of(&self.view.pack().songs, |song| &song.about, |song| song, |_| Nearness::AtHand)
            .collect()
    }

    /// A seat's id is its number. Those of the player's camp are at hand.
    pub fn seats(self) -> Vec<Candidate<'a, SeatId>> {
        let nearness = |seat| match self.view.round() {
            Some(round) if round.camp_of(seat) == round.camp_of(self.view.seat()) => {
                Nearness::AtHand
            }
            _ => Nearness::Elsewhere,
        };
        self.view
            .seats()
            .zip(SEAT_NUMBERS)
            .map(|(seat, id)| Candidate {
                value: seat,
                id,
                name: self.words.seat_name(self.view, seat),
                nearness: nearness(seat),
            })
            .collect()
    }

    /// The seats, whatever their camp.
    pub fn everyone(self) -> Vec<Candidate<'a, SeatId>> {
        self.seats().into_iter().map(|it| Candidate { nearness: Nearness::AtHand, ..it }).collect()
    }

    pub fn roles(self) -> Vec<Candidate<'a, SecretRoleId>> {
        self.of(&self.view.pack().roles, |role| &role.about, |role| role, |_| Nearness::AtHand)
            .collect()
    }

    pub fn modes(self) -> Vec<Candidate<'a, &'a str>> {
        let pack = self.view.pack();
        let candidate = |id| Candidate {
            value: pack.starts.key(id),
            id: pack.starts.key(id),
            name: self.words.name(&pack[id].about),
            nearness: Nearness::AtHand,
        };
        self.view.open_modes().into_iter().map(candidate).collect()
    }

    pub fn zones(self) -> Vec<Candidate<'a, ZoneId>> {
        let zones = &self.view.pack().zones;
        let candidate = |id| Candidate {
            value: id,
            id: zones.key(id),
            name: self.words.name(&zones[id].about),
            nearness: Nearness::AtHand,
        };
        zones.ids().map(candidate).collect()
    }

    pub fn difficulties(self) -> Vec<Candidate<'a, &'a str>> {
        let candidate = |(id, about): &'a (String, About)| Candidate {
            value: id.as_str(),
            id,
            name: self.words.name(about),
            nearness: Nearness::AtHand,
        };
        self.view
            .pack()
            .difficulties
            .iter()
            .chain(&self.view.pack().toggles)
            .map(candidate)
            .collect()
    }

    pub fn recipes(self) -> Vec<Candidate<'a, RecipeId>> {
        let (pack, own) = (self.view.pack(), self.npc().and_then(|npc| npc.recipes.as_ref()));
        let nearness = |recipe: RecipeId| {
            let is_offered = (self.npc().is_none() && pack[recipe].is_by_hand)
                || own.map_or(pack[recipe].is_offered_in(self.view.actor().zone), |own| {
                    own.contains(&recipe)
                });
            if is_offered { Nearness::AtHand } else { Nearness::Elsewhere }
        };
        self.of(&pack.recipes, |recipe| &recipe.about, |recipe| recipe, nearness).collect()
    }

    /// For each kind, whether this zone has one.
    fn kinds_here(self) -> Vec<bool> {
        let mut is_here = vec![false; self.view.pack().kinds.len()];
        for (_, thing) in self.view.world().things() {
            is_here[thing.kind.index()] |=
                thing.zone == self.view.actor().zone && thing.presence != Presence::Gone;
        }
        is_here
    }

    /// Things, the items that they give, and zones. With a verb, only those that it touches are at hand.
    pub fn targets(self, verb: Option<Verb>) -> Vec<Candidate<'a, Target>> {
        let (pack, is_here) = (self.view.pack(), self.kinds_here());
        let is_near = |kind| {
            is_here[Id::index(kind)] && verb.is_none_or(|verb| verb.touches(pack.kinds[kind].role))
        };
        let near = || pack.kinds.iter().filter(|&(id, _)| is_near(id)).map(|(_, kind)| kind);
        let gifts: Vec<ItemId> =
            near().flat_map(|kind| Effect::gifts(kind.spoils())).map(|(item, _)| item).collect();
        let exits: Vec<_> =
            near().filter_map(|kind| Some(kind.portal?.from(self.view.actor().zone)?.0)).collect();
        let related = |is_related| if is_related { Nearness::Related } else { Nearness::Elsewhere };
        let kinds = self.of(
            &pack.kinds,
            |kind| &kind.about,
            Target::Kind,
            |kind| if is_near(kind) { Nearness::AtHand } else { Nearness::Elsewhere },
        );
        kinds
            .filter(|candidate| candidate.value != Target::Kind(pack.player.kind))
            .chain(self.of(
                &pack.items,
                |item| &item.about,
                Target::SourceOf,
                |item| related(gifts.contains(&item)),
            ))
            .chain(self.of(
                &pack.zones,
                |zone| &zone.about,
                Target::WayTo,
                |zone| related(exits.contains(&zone)),
            ))
            .collect()
    }

    pub fn subjects(self) -> Vec<Candidate<'a, Subject>> {
        let (pack, is_here) = (self.view.pack(), self.kinds_here());
        let at_hand = |is_at_hand| if is_at_hand { Nearness::AtHand } else { Nearness::Related };
        let hides_items = pack.has_sight() || pack.items.iter().any(|(_, it)| it.is_a_guise);
        let is_described = |about: &About| !about.description.get("").is_empty();
        let statuses =
            self.of(&pack.statuses, |it| &it.about, Subject::Status, |_| Nearness::Elsewhere);
        let songs = self.of(&pack.songs, |it| &it.about, Subject::Song, |_| Nearness::Elsewhere);
        let kinds = self.of(
            &pack.kinds,
            |kind| &kind.about,
            Subject::Kind,
            |kind| {
                if self.view.has_met(kind) {
                    at_hand(is_here[kind.index()])
                } else {
                    Nearness::Elsewhere
                }
            },
        );
        kinds
            .filter(|it| {
                it.value != Subject::Kind(pack.player.kind)
                    || is_described(&pack[pack.player.kind].about)
            })
            .chain(self.of(
                &pack.items,
                |item| &item.about,
                Subject::Item,
                |item| match self.view.player().owned(item) {
                    0 if hides_items => Nearness::Elsewhere,
                    owned => at_hand(owned > 0),
                },
            ))
            .chain(self.of(&pack.zones, |zone| &zone.about, Subject::Zone, |_| Nearness::Related))
            .chain(self.of(
                &pack.counters,
                |counter| &counter.about,
                Subject::Counter,
                |_| Nearness::Elsewhere,
            ))
            // These often share a name with a skill or an item, which says more.
            .chain(statuses.chain(songs).filter(|it| match it.value {
                Subject::Status(id) => {
                    (is_described(&pack[id].about) || pack.has_rich_fights())
                        && pack.counters.find(pack.statuses.key(id)).is_none()
                }
                Subject::Song(id) => is_described(&pack[id].about),
                _ => false,
            }))
            .chain(self.of(
                &pack.terrain,
                |terrain| &terrain.about,
                Subject::Terrain,
                |id| {
                    if pack[id].hidden_as.is_some() {
                        Nearness::Elsewhere
                    } else {
                        Nearness::Related
                    }
                },
            ))
            .chain(self.of(
                &pack.recipes,
                |recipe| &recipe.about,
                Subject::Recipe,
                |_| Nearness::Elsewhere,
            ))
            .collect()
    }
}
