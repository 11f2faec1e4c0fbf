//! A seat's knowledge as it is sent to a player on another computer, who trusts none of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Knowledge, View};
use crate::pack::{
    Grid, Id, ItemId, KindId, MAX_SEATS, MAX_THINGS, Mark, Pack, Pos, Size, StartId, StatusId,
    TerrainId, ZoneId,
};
use crate::scenes::Scene;
use crate::state::{
    Date, Event, Outcome, Performance, Player, Prompt, Round, SeatId, Secrets, Stack, State,
};
use crate::world::{Presence, Thing, ThingId, Tile, World};

/// Things are numbered below this.
const MOST_THINGS: u32 = 2 * MAX_THINGS as u32;

/// The [`Knowledge`] of a seat among others, as plain data. It serialises in a shape that only the same
/// version reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    seat: SeatId,
    tick: u64,
    date: Date,
    zone: ZoneId,
    width: u16,
    /// Runs of one terrain, by its index and their length.
    ground: Vec<(u32, u32)>,
    /// Those of the zone by their index: a kind's index, a column, a row, and whether it is there.
    things: BTreeMap<u32, (u32, u16, u16, bool)>,
    actors: Vec<ThingId>,
    own: Own,
    performance: Option<Performance>,
    round: Option<Round>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Own {
    level: u32,
    xp: u32,
    hp: u32,
    bag: Vec<(ItemId, u32, Option<u32>)>,
    counters: Vec<u32>,
    busy_until: u64,
    statuses: Vec<(StatusId, Option<u32>)>,
    starts: [Option<StartId>; 2],
    deeds: Vec<(Mark, u32)>,
    secrets: Secrets,
    outcome: Option<Outcome>,
}

impl Knowledge {
    /// What is to be sent to the seat.
    pub fn to_sight(&self) -> Sight {
        let (state, seat) = (&self.state, self.seat);
        let (player, actor) = (state.player(seat), state.actor(seat));
        let map = state.world.map(actor.zone);
        let runs =
            map.rows().flat_map(|row| row.chunk_by(|tile, next| tile.terrain == next.terrain));
        let near = state.world.things().filter(|(_, thing)| thing.zone == actor.zone);
        Sight {
            seat,
            tick: state.clock.now,
            date: state.date,
            zone: actor.zone,
            width: map.size().width,
            ground: runs.map(|run| (run[0].terrain.index() as u32, run.len() as u32)).collect(),
            things: near
                .map(|(id, thing)| {
                    (
                        id.index() as u32,
                        (
                            thing.kind.index() as u32,
                            thing.pos.x,
                            thing.pos.y,
                            thing.presence == Presence::Here,
                        ),
                    )
                })
                .collect(),
            actors: state.players.iter().map(|player| player.actor).collect(),
            own: Own {
                level: player.level,
                xp: player.xp,
                hp: actor.hp,
                bag: player
                    .bag
                    .stacks()
                    .iter()
                    .map(|stack| (stack.item, stack.count, stack.durability))
                    .collect(),
                counters: player.powers.values.clone(),
                busy_until: player.powers.busy_until,
                statuses: state.statuses_of(player.actor).collect(),
                starts: player.story.starts,
                deeds: player.story.deeds.iter().map(|(&mark, &count)| (mark, count)).collect(),
                secrets: state.secrets(seat).clone(),
                outcome: player.outcome,
            },
            performance: state.performance.clone(),
            round: state.round.clone().map(|round| Round {
                firing: Vec::new(),
                secrets: Vec::new(),
                ..round
            }),
        }
    }
}

impl View<'_> {
    /// Whether all that an event from elsewhere names is in this game.
    pub fn admits(&self, event: &Event) -> bool {
        let (seats, things) = (self.at.state.players.len(), self.at.state.world.things().count());
        Bounds { pack: self.pack(), seats, things, size: self.map().size() }.hold(event)
    }
}

/// What the ids and the tiles in data from elsewhere must be within.
struct Bounds<'a> {
    pack: &'a Pack,
    seats: usize,
    things: usize,
    size: Size,
}

impl Bounds<'_> {
    /// Every id serialises with its type's name, so none can be overlooked when a field is added.
    fn hold(&self, data: &impl Serialize) -> bool {
        serde_json::to_value(data).is_ok_and(|value| self.hold_value(&value))
    }

    fn hold_value(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => text.split_once(' ').is_none_or(|(sort, index)| {
                index.parse().is_ok_and(|index: usize| index < self.count(sort))
            }),
            Value::Array(values) => values.iter().all(|value| self.hold_value(value)),
            Value::Object(fields) if fields.contains_key("x") => {
                Pos::deserialize(value).is_ok_and(|pos| self.size.contains(pos))
            }
            Value::Object(fields) => fields.values().all(|value| self.hold_value(value)),
            _ => true,
        }
    }

    fn count(&self, sort: &str) -> usize {
        let pack = self.pack;
        match sort {
            "SeatId" => self.seats,
            "ThingId" => self.things,
            "ItemId" => pack.items.len(),
            "KindId" => pack.kinds.len(),
            "TerrainId" => pack.terrain.len(),
            "ZoneId" => pack.zones.len(),
            "CounterId" => pack.counters.len(),
            "StatusId" => pack.statuses.len(),
            "IncidentId" => pack.incidents.len(),
            "QuestId" => pack.quests.len(),
            "DialogueId" => pack.dialogues.len(),
            "StartId" => pack.starts.len(),
            "SongId" => pack.songs.len(),
            "ShotId" => pack.shots.len(),
            "PhaseId" => pack.phases.len(),
            "TeamId" => pack.teams.len(),
            "SecretRoleId" => pack.roles.len(),
            "AffixId" => pack.affixes.len(),
            "ElementId" => pack.elements.len(),
            _ => 0,
        }
    }
}

impl Sight {
    fn size(&self) -> Option<Size> {
        let area: u64 = self.ground.iter().map(|&(_, length)| u64::from(length)).sum();
        let size = Size {
            width: self.width,
            height: area.checked_div(self.width.into())?.try_into().ok()?,
        };
        Some(size).filter(|size| {
            size.area() as u64 == area && size.width.max(size.height) <= Size::MAX_SIDE
        })
    }

    fn fits(&self, pack: &Pack, size: Size) -> bool {
        let (seats, things) = (
            self.actors.len(),
            self.things.last_key_value().map_or(0, |(&last, _)| last.min(MOST_THINGS) + 1),
        );
        let is_player = |actor: &ThingId| {
            self.things
                .get(&(actor.index() as u32))
                .is_some_and(|&(kind, ..)| kind as usize == pack.player.kind.index())
        };
        Bounds { pack, seats, things: things as usize, size }.hold(self)
            && seats <= MAX_SEATS as usize
            && things <= MOST_THINGS
            && self.actors.iter().all(is_player)
            && self.ground.iter().all(|&(terrain, _)| (terrain as usize) < pack.terrain.len())
            && self.things.values().all(|&(kind, x, y, _)| {
                (kind as usize) < pack.kinds.len() && size.contains(Pos::new(x, y))
            })
            && self.own.counters.len() == pack.counters.len()
            && (1..=pack.last_level()).contains(&self.own.level)
            && self.own.bag.len() <= pack.player.slots as usize + pack.items.len()
            && self
                .performance
                .as_ref()
                .map_or(self.round.is_some() && pack.showdown.is_some(), |performance| {
                    performance.tallies.len() == seats && self.round.is_none()
                })
    }

    /// Other zones have no tiles, and their things stand for nothing.
    fn world(&self, pack: &Pack, size: Size) -> World {
        let mut world = World::default();
        let mut tiles = self.ground.iter().flat_map(|&(terrain, length)| {
            std::iter::repeat_n(TerrainId::from_index(terrain as usize), length as usize)
        });
        for zone in pack.zones.ids() {
            let size = if zone == self.zone { size } else { Size::default() };
            world.add_map(Grid::from_fn(size, |_| {
                Tile::of(pack, tiles.next().unwrap_or(pack[zone].floor))
            }));
        }
        for index in 0..=self.things.last_key_value().map_or(0, |(&last, _)| last) {
            let (kind, x, y, is_here) = self.things.get(&index).copied().unwrap_or_default();
            let thing =
                Thing::new(pack, KindId::from_index(kind as usize), self.zone, Pos::new(x, y));
            world.add(
                pack,
                Thing { presence: if is_here { Presence::Here } else { Presence::Gone }, ..thing },
            );
        }
        world
    }
}

impl Knowledge {
    /// What a sight was made from, unless no game of this pack could have made it.
    pub fn from_sight(pack: Arc<Pack>, sight: &Sight) -> Option<Self> {
        let size = sight.size().filter(|&size| sight.fits(&pack, size))?;
        let (own, actor) = (&sight.own, sight.actors[sight.seat.index()]);
        let mut state = State::of_world(&pack, 0, sight.world(&pack, size));
        state.players = sight.actors.iter().map(|&actor| Player::new(&pack, actor)).collect();
        (state.clock.now, state.date) = (sight.tick, sight.date);
        (state.performance, state.round) = (sight.performance.clone(), sight.round.clone());
        if let Some(round) = &mut state.round {
            round.secrets = vec![Secrets::default(); sight.actors.len()];
            round.secrets[sight.seat.index()].clone_from(&own.secrets);
        }
        state.statuses =
            own.statuses.iter().map(|&(status, turns)| ((actor, status), turns)).collect();
        state.world.set_hp(actor, own.hp);
        let player = &mut state.players[sight.seat.index()];
        own.bag.iter().for_each(|&(item, count, durability)| {
            _ = player.bag.add_slot(&pack, Stack { durability, ..Stack::new(&pack, item, count) })
        });
        (player.level, player.xp, player.outcome) = (own.level, own.xp, own.outcome);
        (player.powers.values, player.powers.busy_until) = (own.counters.clone(), own.busy_until);
        (player.story.starts, player.story.deeds) =
            (own.starts, own.deeds.iter().copied().collect());
        player
            .story
            .prompts
            .extend(sight.performance.iter().map(|performance| Prompt::Song(performance.song)));
        state.add_up_powers(&pack, sight.seat.index());
        let scene = Scene::at_start(&state, sight.seat);
        Some(Self { pack, state, seat: sight.seat, scene })
    }
}
