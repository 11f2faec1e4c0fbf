//! Builds a game from a native save. What the pack could have changed is fitted to it, with a
//! notice; what no game could have come to is a fault.

mod fresh;
mod ground;
mod player;
mod redraw;
mod shops;
mod showdown;
mod story;
mod things;
mod unseen;
mod zones;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;

use super::END;
use super::format::{self as saved, short};
use crate::game::Game;
use crate::pack::{self, About, Id, KindId, Pack, StatusId, Table, ZoneId};
use crate::save::fitting::Fitter;
use crate::save::{Notice, Quantity, Restored};
use crate::sorting::Sort;
use crate::source::{At, Keys, LongFile, Report, decode_any_number, printable};
use crate::state::{Backlog, Clock, Flight, Ground, Intent, Recollection, Round, State};
use crate::world::{Dice, ThingId, World};

pub(super) use self::redraw::Redraw;

/// Finds the records of a table by their ids as saves write them, or by those that they had before.
struct Finder<'a, I, T> {
    table: &'a Table<I, T>,
    others: HashMap<String, I>,
}

impl<'a, I: Id, T> Finder<'a, I, T> {
    fn new(table: &'a Table<I, T>, about: fn(&T) -> &About) -> Self {
        let mut others = HashMap::new();
        for (id, record) in table.iter() {
            let former = about(record).former_ids.iter();
            others.extend(former.flat_map(|former| [(former.clone(), id), (short(former), id)]));
        }
        let shortened = table.ids().map(|id| (short(table.key(id)), id));
        others.extend(shortened.filter(|(key, id)| key != table.key(*id)));
        Self { table, others }
    }

    fn find(&self, id: &str) -> Option<I> {
        self.table.find(id).or_else(|| self.others.get(id).copied())
    }
}

/// A finder for each table that a save names records of.
struct Records<'a> {
    items: Finder<'a, pack::ItemId, pack::Item>,
    affixes: Finder<'a, pack::AffixId, pack::Affix>,
    kinds: Finder<'a, pack::KindId, pack::Kind>,
    terrain: Finder<'a, pack::TerrainId, pack::Terrain>,
    zones: Finder<'a, ZoneId, pack::Zone>,
    counters: Finder<'a, pack::CounterId, pack::Counter>,
    statuses: Finder<'a, StatusId, pack::Status>,
    incidents: Finder<'a, pack::IncidentId, pack::Incident>,
    quests: Finder<'a, pack::QuestId, pack::Quest>,
    dialogues: Finder<'a, pack::DialogueId, pack::Dialogue>,
    starts: Finder<'a, pack::StartId, pack::Start>,
    songs: Finder<'a, pack::SongId, pack::Song>,
    phases: Finder<'a, pack::PhaseId, pack::Phase>,
    shots: Finder<'a, pack::ShotId, pack::Shot>,
    teams: Finder<'a, pack::TeamId, pack::Team>,
    roles: Finder<'a, pack::SecretRoleId, pack::SecretRole>,
}

impl<'a> Records<'a> {
    fn of(pack: &'a Pack) -> Self {
        macro_rules! finders {
            ($($table:ident),*) => {
                Self { $($table: Finder::new(&pack.$table, |record| &record.about)),* }
            };
        }
        finders!(
            items, affixes, kinds, terrain, zones, counters, statuses, incidents, quests,
            dialogues, starts, songs, phases, teams, roles, shots
        )
    }
}

/// Each method that gives nothing has reported why.
struct Restorer<'a> {
    pack: &'a Pack,
    records: &'a Records<'a>,
    file: &'a LongFile,
    report: &'a mut Report,
    seed: u64,
    fitter: Fitter<'a>,
    redraw: Option<Redraw<'a>>,
    /// How many there were of each record that the pack no longer has.
    vanished: IndexMap<String, u64>,
    world: World,
    /// Made when first needed.
    fresh: Option<Option<fresh::Fresh>>,
    old_plans: BTreeMap<ZoneId, String>,
    clock: Clock,
    statuses: BTreeMap<(ThingId, StatusId), Option<u32>>,
    intents: BTreeMap<ThingId, Intent>,
    flights: Vec<Flight>,
    /// The percentage that skills and events can stretch each status's turns to.
    stretches: BTreeMap<StatusId, u32>,
    ground: Ground,
    backlog: BTreeMap<(ZoneId, KindId), Backlog>,
    tiles: usize,
    /// Those of the zones that have been read.
    recollections: Vec<(ZoneId, Recollection)>,
    /// The key, the zone and the depth of each floor that is kept.
    floors: Vec<(String, ZoneId, u32)>,
}

/// `redraw` is given for a game in play.
pub(super) fn restore(
    shared: Arc<Pack>,
    root: &At<'_>,
    file: &LongFile,
    redraw: Option<Redraw<'_>>,
    report: &mut Report,
) -> Option<Restored> {
    let body: saved::Body = decode_any_number(root, Keys::Also(&["save", "zones", END]), report)
        .filter(|_| !report.has_errors())?;
    let (pack, seed) = (&*shared, body.game.seed.0);
    let mut restorer = Restorer {
        pack,
        records: &Records::of(pack),
        file,
        report,
        seed,
        fitter: Fitter { pack, notices: Vec::new() },
        redraw,
        vanished: IndexMap::new(),
        world: World::default(),
        fresh: None,
        old_plans: BTreeMap::new(),
        clock: Clock::default(),
        statuses: BTreeMap::new(),
        intents: BTreeMap::new(),
        flights: Vec::new(),
        stretches: pack.stretches(),
        ground: Ground::default(),
        backlog: BTreeMap::new(),
        tiles: 0,
        recollections: Vec::new(),
        floors: Vec::new(),
    };
    let (state, scenes) = restorer.state(&body, root)?;
    let Restorer { mut fitter, vanished, old_plans, .. } = restorer;
    let others = std::mem::take(&mut fitter.notices);
    let vanished = vanished
        .into_iter()
        .map(|(id, count)| Notice::Vanished { id: printable(&id).into_owned(), count });
    vanished.chain(others).for_each(|notice| fitter.note(notice));
    Some(Restored {
        notices: fitter.notices,
        game: Game { old_plans, ..Game::in_scenes(shared, state, scenes) },
    })
}

impl Restorer<'_> {
    fn state(
        &mut self,
        body: &saved::Body,
        root: &At<'_>,
    ) -> Option<(State, Vec<crate::game::Scene>)> {
        let (pack, seed, list) = (self.pack, self.seed, root.key("players"));
        self.check_seats(body, &list)?;
        self.clock.now = body.game.tick;
        let unlocked: Vec<_> =
            body.game.unlocked.iter().filter_map(|id| self.find(&self.records.kinds, id)).collect();
        *self.world.unlocked =
            unlocked.into_iter().filter(|&kind| pack[kind].portal.is_some()).collect();

        let first = list.elements().next()?;
        let company = self.zones(&root.key("zones"), &body.players[0].zone, &first)?;
        let seats = body.players.iter().zip(list.elements());
        let (mut players, mut scenes): (Vec<_>, Vec<_>) = seats
            .map(|(player, at)| self.player(player, &at, company.as_ref()))
            .collect::<Option<_>>()?;
        self.fitter.join_zones(&mut self.world, seed, |_| true);

        self.events(body);
        let shops = self.shops(&body.game, &root.key("game").key("shops"))?;
        let date = self.date(&body.game);
        let performance = self.performance(&body.game, &players[0].story);
        let round = match &body.game.showdown {
            Some(saved) => Some(Round {
                secrets: self.all_secrets(&body.players, &list)?,
                ..self.round(saved, &players, &root.key("game").key("showdown"))?
            }),
            None => None,
        };
        let zone = self.world[players[0].actor].zone;
        self.intents.retain(|&thing, _| self.world[thing].zone == zone);
        let (actor, size) = (players[0].actor, self.world.map(zone).size());
        self.flights.retain(|it| {
            self.world[it.shooter].zone == zone && size.contains(it.pos) && round.is_none()
        });
        self.flights.order_by(|it| (it.shooter != actor, it.shooter));
        let (streams, others) = (&body.game.streams, players.split_off(1));
        let dice =
            |stream: &saved::Stream| Dice::resume(seed, (stream.number.0, stream.position.0));
        let mut state = State {
            clock: std::mem::take(&mut self.clock),
            yields: dice(&streams.yields),
            fights: dice(&streams.fights),
            date,
            statuses: std::mem::take(&mut self.statuses),
            intents: std::mem::take(&mut self.intents),
            flights: std::mem::take(&mut self.flights),
            ground: std::mem::take(&mut self.ground),
            backlog: std::mem::take(&mut self.backlog),
            performance,
            round,
            ..State::at_dawn(pack, seed, std::mem::take(&mut self.world), players.pop()?)
        };
        state.moves = streams.moves.as_ref().map_or(state.moves, dice);
        *state.shops = shops;
        state.players.extend(others);
        state.players[0].memory = self.memory(&state.world);
        state.start_growth(pack, None);
        self.guises(&mut state, &body.game);
        self.kept_floors(&mut state, &root.key("zones"))?;
        (0..state.players.len()).for_each(|seat| self.fit_numbers(&mut state, seat));
        state.backlog.retain(|_, backlog| backlog.seat.index() < body.players.len());
        pack.zones.ids().for_each(|zone| state.dig_out_piles(pack, zone));
        if self.find_footing(&mut state, &body.players[0], company.as_ref())
            && scenes[0].other_party().is_some_and(|it| !state.world[it].is_off_map())
        {
            self.fitter.note(Notice::Interrupted);
            scenes[0] = crate::game::Scene::Explore;
        }
        self.catch_up(&mut state, &body.players, &scenes);
        self.empty_unopenable_chests(&mut state);
        let scenes = scenes.into_iter().zip(&state.players);
        let scenes = scenes.map(|(scene, player)| scene.or_pending(player)).collect();
        Some((state, scenes))
    }

    /// Brings a player's counters and hit points within their maximums.
    fn fit_numbers(&mut self, state: &mut State, seat: usize) {
        let (pack, saved) = (self.pack, state.players[seat].powers.clone());
        // The second time, from stats that are within their own.
        (0..2).for_each(|_| state.add_up_powers(pack, seat));
        let player = &state.players[seat];
        for id in pack.counters.ids() {
            self.fitter.clamp(
                Quantity::Counter(id),
                saved.own(id).into(),
                0,
                player.powers.own(id),
            );
        }
        let hp = state.world[player.actor].hp;
        let hp = self.fitter.clamp(Quantity::Hp, hp.into(), 0, player.max_hp(pack));
        state.world.set_hp(player.actor, hp);
    }

    fn fail<T>(&mut self, at: &At<'_>, problem: impl Into<String>) -> Option<T> {
        self.report.add(at.fault(problem));
        None
    }

    fn vanish(&mut self, id: &str, count: u64) {
        let total = self.vanished.entry(id.to_owned()).or_default();
        *total = total.saturating_add(count);
    }

    /// A record, if the pack still has it. If not, the player is told.
    fn find<I: Id, T>(&mut self, finder: &Finder<'_, I, T>, id: &str) -> Option<I> {
        finder.find(id).or_else(|| {
            self.vanish(id, 1);
            None
        })
    }

    /// The same for each entry of a table.
    fn known<'s, I: Id, T, V>(
        &mut self,
        finder: &Finder<'_, I, T>,
        entries: &'s IndexMap<String, V>,
    ) -> Vec<(I, &'s V)> {
        entries.iter().filter_map(|(id, value)| Some((self.find(finder, id)?, value))).collect()
    }
}
