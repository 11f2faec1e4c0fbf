//! Builds a game from a native save. What the pack could have changed is fitted to it, with a
//! notice; what no game could have come to is a fault.

mod player;
mod story;
mod zones;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;

use super::format as saved;
use crate::game::Game;
use crate::pack::{About, Id, ItemId, KindId, Pack, StatusId, Table, TerrainId, ZoneId};
use crate::rules::{Clock, Intent, State};
use crate::save::fitting::Fitter;
use crate::save::{Notice, Quantity, Restored};
use crate::source::{At, Fault, printable};
use crate::world::{Dice, ThingId, World};

type Checked<T> = Result<T, Box<Fault>>;

fn fail<T>(at: &At<'_>, problem: impl Into<String>) -> Checked<T> {
    Err(Box::new(at.fault(problem)))
}

/// Finds the records of a table by their ids, or by those that they had before.
struct Finder<'a, I, T> {
    table: &'a Table<I, T>,
    former: HashMap<&'a str, I>,
}

impl<'a, I: Id, T> Finder<'a, I, T> {
    fn new(table: &'a Table<I, T>, about: fn(&T) -> &About) -> Self {
        let former = table.iter().flat_map(|(id, record)| {
            about(record).former_ids.iter().map(move |former| (former.as_str(), id))
        });
        Self { table, former: former.collect() }
    }

    fn find(&self, id: &str) -> Option<I> {
        self.table.find(id).or_else(|| self.former.get(id).copied())
    }
}

struct Restorer<'a> {
    pack: &'a Pack,
    items: Finder<'a, ItemId, crate::pack::Item>,
    kinds: Finder<'a, KindId, crate::pack::Kind>,
    terrain: Finder<'a, TerrainId, crate::pack::Terrain>,
    fitter: Fitter<'a>,
    redrawn: Option<&'a [ZoneId]>,
    /// How many there were of each record that the pack no longer has.
    vanished: IndexMap<&'a str, u64>,
    world: World,
    clock: Clock,
    statuses: BTreeMap<(ThingId, StatusId), Option<u32>>,
    intents: BTreeMap<ThingId, Intent>,
    tiles: usize,
    things: u64,
}

/// `redrawn` is given for a game in play whose pack was edited: those zones are made afresh.
pub(super) fn restore(
    shared: Arc<Pack>,
    body: &saved::Body,
    root: &At<'_>,
    redrawn: Option<&[ZoneId]>,
) -> Checked<Restored> {
    let (pack, seed) = (&*shared, body.game.seed.0);
    let [saved_player] = &body.players[..] else {
        return fail(&root.key("players"), "must hold exactly one player");
    };
    if pack.showdown.is_some() {
        return fail(
            &root.key("players"),
            "is one player, and the pack has become a game of several seats",
        );
    }
    let mut restorer = Restorer {
        pack,
        items: Finder::new(&pack.items, |item| &item.about),
        kinds: Finder::new(&pack.kinds, |kind| &kind.about),
        terrain: Finder::new(&pack.terrain, |terrain| &terrain.about),
        fitter: Fitter { pack, notices: Vec::new() },
        redrawn,
        vanished: IndexMap::new(),
        world: World::default(),
        clock: Clock::default(),
        statuses: BTreeMap::new(),
        intents: BTreeMap::new(),
        tiles: 0,
        things: 0,
    };
    restorer.clock.now = body.game.tick;
    let unlocked = body.game.unlocked.iter().filter_map(|id| restorer.kinds.find(id));
    restorer.world.unlocked = unlocked.filter(|&kind| pack[kind].portal.is_some()).collect();
    let players = root.key("players");
    let at = players.elements().next().unwrap_or(players);
    if !body.zones.contains_key(&saved_player.zone) {
        return fail(&at.key("zone"), "is not one of this save's zones");
    }
    let company = restorer.zones(body, &root.key("zones"), &saved_player.zone)?;
    let (player, scene) = restorer.player(saved_player, &at, company, seed)?;

    let (date, scene) = (restorer.date(&body.game), scene.or_pending(&player));
    let performance = restorer.performance(&body.game, &player.story);
    let Restorer { mut fitter, vanished, world, clock, statuses, mut intents, .. } = restorer;
    intents.retain(|&thing, _| world[thing].zone == world[player.actor].zone);
    let others = std::mem::take(&mut fitter.notices);
    let vanished = vanished
        .into_iter()
        .map(|(id, count)| Notice::Vanished { id: printable(id).into_owned(), count });
    vanished.chain(others).for_each(|notice| fitter.note(notice));
    let dice = |stream: &saved::Stream| Dice::resume(seed, (stream.number.0, stream.position.0));
    let (yields, fights) = (dice(&body.game.streams.yields), dice(&body.game.streams.fights));
    let mut state = State {
        clock,
        yields,
        fights,
        date,
        statuses,
        intents,
        performance,
        ..State::at_dawn(pack, seed, world, player)
    };
    state.moves = body.game.streams.moves.as_ref().map_or(state.moves, dice);
    state.add_up_powers(pack, 0);
    let (actor, most) = (state.players[0].actor, state.players[0].max_hp(pack));
    state.world.set_hp(actor, fitter.clamp(Quantity::Hp, state.world[actor].hp.into(), 0, most));
    Ok(Restored {
        notices: fitter.notices,
        game: Game { pack: shared, state, scenes: vec![scene] },
    })
}

/// The player's zone, if the pack still has it, and what became of each thing saved there.
type Company = Option<(ZoneId, Vec<Option<ThingId>>)>;

impl<'a> Restorer<'a> {
    fn vanish(&mut self, id: &'a str, count: u64) {
        let total = self.vanished.entry(id).or_default();
        *total = total.saturating_add(count);
    }
}
