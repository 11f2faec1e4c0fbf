//! From a game to the shape of a save. Each part is taken apart field by field, so that a new field
//! cannot be forgotten.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::format::{self as saved, Digits, TileNumber, short};
use crate::game::{
    Ballot, Bout, Camp, Clue, Date, Flight, Game, Outcome, Performance, Player, Powers, QuestState,
    Remark, Round, Scene, SeatId, Secrets, Stack, Statement, Story, Streak, Tally,
};
use crate::pack::{Direction, Id, KindId, Mark, Pack, Pos, Table, TerrainId, ZoneId};
use crate::save::plan::Plan;
use crate::state::{Alarm, Backlog, Intent, Pile, Prompt, Recollection, Shop, State};
use crate::world::{Dice, Presence, Thing, ThingId};

pub(in crate::save) struct Describer<'a> {
    game: &'a Game,
    pack: &'a Pack,
    state: &'a State,
    /// The ticks until each alarm.
    due: BTreeMap<Alarm, u64>,
}

/// TOML's numbers stop at 2^63.
pub(super) fn bounded(number: u64) -> u64 {
    number.min(i64::MAX.cast_unsigned())
}

fn id<I: Id, T>(table: &Table<I, T>, id: I) -> String {
    short(table.key(id))
}

fn pair(pos: Pos) -> (u32, u32) {
    (pos.x.into(), pos.y.into())
}

fn seat(seat: &SeatId) -> u32 {
    seat.index() as u32
}

impl<'a> Describer<'a> {
    pub fn new(game: &'a Game) -> Self {
        let due = game.state.clock.timers().map(|(ticks, alarm)| (alarm, bounded(ticks))).collect();
        Self { game, pack: &game.pack, state: &game.state, due }
    }

    pub fn game(&self) -> saved::Game {
        let pack = self.pack;
        // The rest belongs to the players, the zones and the things.
        let State {
            seed,
            clock,
            yields,
            fights,
            moves,
            date: Date { day, is_night, turns_left },
            performance,
            round,
            world,
            shops,
            guises,
            floors: _,
            ground: _,
            backlog: _,
            players: _,
            statuses: _,
            intents: _,
            flights: _,
        } = self.state;
        let stream = |dice: &Dice| {
            let (number, position) = dice.position();
            saved::Stream { number: Digits(number), position: Digits(position) }
        };
        let date = saved::Date { day: *day, night: *is_night, turns_left: *turns_left };
        saved::Game {
            seed: Digits(*seed),
            tick: bounded(clock.now),
            unlocked: world.unlocked.iter().map(|&portal| id(&pack.kinds, portal)).collect(),
            streams: saved::Streams {
                yields: stream(yields),
                fights: stream(fights),
                moves: Some(stream(moves)),
            },
            date: pack.calendar.as_ref().map(|_| date),
            song: performance.as_ref().map(|performance| self.song(performance, 0)),
            showdown: round.as_ref().map(|round| self.showdown(round)),
            events: self.events(Some(SeatId::FIRST)),
            guises: guises
                .iter()
                .filter_map(|(&item, &guise)| {
                    Some((id(&pack.items, item), id(&pack.items, guise?)))
                })
                .collect(),
            known_items: pack
                .items
                .iter()
                .filter(|(item, it)| !it.appears_as.is_empty() && !guises.contains_key(item))
                .map(|(item, _)| id(&pack.items, item))
                .collect(),
            restart: None,
            shops: shops
                .iter()
                .map(|(&trader, shop)| (id(&pack.kinds, trader), self.shop(trader, shop)))
                .collect(),
        }
    }

    fn shop(&self, trader: KindId, Shop { sold, shelf }: &Shop) -> saved::Shop {
        saved::Shop {
            sold: sold.iter().map(|(&item, &count)| (id(&self.pack.items, item), count)).collect(),
            restock_in_ticks: self.due.get(&Alarm::Restock(trader)).copied(),
            shelf: shelf.stacks().iter().map(|it| self.stack(it)).collect(),
        }
    }

    fn stack(&self, &Stack { item, count, durability, worn, affixes }: &Stack) -> saved::Stack {
        let affixes =
            affixes.iter().map(|(affix, power)| (id(&self.pack.affixes, affix), power)).collect();
        saved::Stack {
            item: id(&self.pack.items, item),
            count: count.into(),
            durability,
            worn,
            affixes,
        }
    }

    fn events(&self, seat: Option<SeatId>) -> IndexMap<String, u64> {
        let events = self.due.iter().filter_map(|(alarm, &ticks)| match *alarm {
            Alarm::Incident(incident, own) => {
                (Some(own) == seat).then(|| (id(&self.pack.incidents, incident), ticks))
            }
            Alarm::Respawn(_)
            | Alarm::Expire(_)
            | Alarm::Grow(_)
            | Alarm::Decay(..)
            | Alarm::Restock(_) => None,
        });
        events.collect()
    }

    /// How one seat stands in a song.
    pub fn song(&self, performance: &Performance, seat: usize) -> saved::Song {
        let Performance { song, key, beat, tallies, rows: _ } = performance;
        let Tally { score, hits, streak, judged, is_holding } = tallies[seat];
        saved::Song {
            id: id(&self.pack.songs, *song),
            key: Digits(*key),
            beat: *beat,
            score: Digits(score),
            hits,
            streak,
            judged,
            holding: is_holding,
        }
    }

    fn showdown(&self, round: &Round) -> saved::Showdown {
        let Round {
            number,
            phase,
            ends_on,
            camps,
            bouts,
            is_duelling,
            fallen,
            winner,
            victory,
            votes,
            firing,
            statements,
            ballots,
            // Each seat's are described with it.
            secrets: _,
        } = round;
        let camp = |Camp { pos, seats }: &Camp| saved::Camp {
            x: pos.x.into(),
            y: pos.y.into(),
            seats: seats.iter().map(seat).collect(),
        };
        let duel =
            |&Bout { seats, fired }| saved::Duel { seats: seats.each_ref().map(seat), fired };
        saved::Showdown {
            round: *number,
            phase: id(&self.pack.phases, *phase),
            ends_on: bounded(*ends_on),
            camps: camps.each_ref().map(camp).into(),
            duels: bouts.iter().map(duel).collect(),
            is_duelling: *is_duelling,
            fallen: fallen.iter().map(seat).collect(),
            winner: winner.map(|team| id(&self.pack.teams, team)),
            victory: *victory,
            votes: votes.iter().map(|(voter, choice)| (seat(voter), seat(choice))).collect(),
            firing: firing.iter().map(seat).collect(),
            statements: statements.iter().map(|it| self.statement(it)).collect(),
            ballots: ballots
                .iter()
                .map(|Ballot { round, voter, choice }| (*round, seat(voter), seat(choice)))
                .collect(),
        }
    }

    fn statement(
        &self,
        &Statement { round, turn, seats_out, speaker, remark }: &Statement,
    ) -> saved::Statement {
        let (says, role) = match remark {
            Remark::Claim(_, role) => (saved::Saying::Claim, Some(id(&self.pack.roles, role))),
            Remark::Report(true) => (saved::Saying::Enemies, None),
            Remark::Report(false) => (saved::Saying::Friends, None),
            Remark::Accuse(_) => (saved::Saying::Accuse, None),
            Remark::Trust(_) => (saved::Saying::Trust, None),
            Remark::Ask(_) => (saved::Saying::Ask, None),
        };
        let of = seat(&remark.subject().unwrap_or(speaker));
        saved::Statement {
            round,
            turn: bounded(turn),
            seats_out,
            speaker: seat(&speaker),
            says,
            of,
            role,
        }
    }

    fn flights_of(&self, thing: ThingId) -> Vec<saved::Flight> {
        let describe = |&Flight {
                            shot,
                            pos,
                            heading,
                            flown,
                            is_returning,
                            has_struck,
                            energy,
                            percent,
                            shooter: _,
                        }| saved::Flight {
            id: id(&self.pack.shots, shot),
            x: pos.x.into(),
            y: pos.y.into(),
            heading,
            flown,
            returning: is_returning,
            has_struck,
            energy,
            percent,
        };
        self.state.flights.iter().filter(|it| it.shooter == thing).map(describe).collect()
    }

    pub fn players(&self) -> Vec<saved::Player> {
        let seats = self.state.players.iter().zip(&self.game.scenes);
        seats.map(|(player, &scene)| self.player(player, scene)).collect()
    }

    fn player(&self, player: &Player, scene: Scene) -> saved::Player {
        let Player { actor, level, xp, bag, chest, powers, story, fight, outcome: _, memory: _ } =
            player;
        let (pack, thing, seat) =
            (self.pack, &self.state.world[*actor], self.state.seat_of(*actor));
        let neighbours = self
            .state
            .world
            .things()
            .filter(|(_, other)| other.zone == thing.zone && other.kind != thing.kind);
        let position =
            |party: ThingId| Some(neighbours.clone().position(|(id, _)| id == party)? as u32);
        let stack = |stack| self.stack(stack);
        saved::Player {
            scene: match scene {
                Scene::Npc(_) => saved::Scene::Npc,
                Scene::Fight(_) => saved::Scene::Fight,
                Scene::Over(Outcome::Won) => saved::Scene::Won,
                Scene::Over(Outcome::Lost) => saved::Scene::Lost,
                // These follow from the prompts and the showdown.
                Scene::Explore
                | Scene::Rhythm
                | Scene::Showdown
                | Scene::Talk(_)
                | Scene::Offer(_)
                | Scene::Choosing(_) => saved::Scene::Explore,
            },
            with: scene.other_party().and_then(position),
            foes: fight
                .foes
                .iter()
                .copied()
                .filter(|_| fight.foes.len() > 1)
                .filter_map(position)
                .collect(),
            round: fight.round,
            zone: id(&pack.zones, thing.zone),
            x: thing.pos.x.into(),
            y: thing.pos.y.into(),
            is_away: thing.presence != Presence::Here,
            level: *level,
            xp: *xp,
            hp: thing.hp,
            in_hand: bag.in_hand().map(|slot| slot as u32),
            bag: bag.stacks().iter().map(stack).collect(),
            chest: chest.stacks().iter().map(stack).collect(),
            powers: Some(self.powers(powers, *actor)),
            story: Some(self.story(story)),
            shots: self.flights_of(*actor),
            secrets: seat
                .filter(|_| self.state.has_referee())
                .map(|seat| self.secrets(self.state.secrets(seat))),
            events: self.events(seat.filter(|&seat| seat != SeatId::FIRST)),
        }
    }

    fn statuses(&self, thing: ThingId) -> saved::Statuses {
        let each = self.state.statuses_of(thing);
        each.map(|(status, turns)| (id(&self.pack.statuses, status), turns.map_or(-1, i64::from)))
            .collect()
    }

    fn powers(&self, powers: &Powers, actor: ThingId) -> saved::Powers {
        // Those that are left out follow from the stats, the gear and the statuses.
        let Powers {
            values,
            ready_at,
            busy_until,
            streak,
            facing,
            has_paid,
            was_hit,
            modifiers: _,
            lasting: _,
            bonuses: _,
            flies: _,
        } = powers;
        let counters = &self.pack.counters;
        let cooling = counters.keys().zip(ready_at).filter(|&(_, &tick)| tick > 0);
        saved::Powers {
            facing: *facing,
            has_paid: *has_paid,
            was_hit: *was_hit,
            busy_until: bounded(*busy_until),
            counters: counters.keys().map(short).zip(values.iter().copied()).collect(),
            ready_at: cooling.map(|(key, &tick)| (short(key), bounded(tick))).collect(),
            statuses: self.statuses(actor),
            streak: streak.map(|Streak { skill, uses, charges }| saved::Streak {
                skill: id(counters, skill),
                uses,
                charges,
            }),
        }
    }

    fn story(&self, story: &Story) -> saved::Story {
        let (
            pack,
            Story {
                starts,
                quests,
                deeds,
                checkpoint,
                prompts,
                unanswered,
                perk_level,
                perks_drawn,
            },
        ) = (self.pack, story);
        let prompt = |prompt: &Prompt| {
            let (sort, key) = match *prompt {
                Prompt::Choose(facet) => ("choose", facet.word()),
                Prompt::Foes { kind, count, might_percent } => {
                    return (format!("fight {count} {might_percent}"), id(&pack.kinds, kind));
                }
                Prompt::Song(song) => ("song", pack.songs.key(song)),
                Prompt::Talk(line) => ("talk", pack.dialogues.key(line)),
                Prompt::Offer(quest) => ("offer", pack.quests.key(quest)),
            };
            (sort.to_owned(), short(key))
        };
        let quest = |(quest, state): (crate::pack::QuestId, &QuestState)| {
            let (turn, done_on, head_start) = match state {
                QuestState::Unknown => return None,
                QuestState::Done { turn, day } => (*turn, Some(*day), &[][..]),
                QuestState::Open { turn, head_start } => (*turn, None, &head_start[..]),
            };
            let counts = pack[quest].goals.iter().zip(head_start).filter(|&(_, &count)| count > 0);
            let counts = counts.map(|(&(mark, _), &count)| (short(pack.marked(mark).0), count));
            let saved = saved::Quest { turn: bounded(turn), done_on, head_start: counts.collect() };
            Some((id(&pack.quests, quest), saved))
        };
        let mut saved = saved::Story {
            starts: starts.iter().flatten().map(|&start| id(&pack.starts, start)).collect(),
            checkpoint: checkpoint.map(|(zone, pos)| saved::Place {
                zone: id(&pack.zones, zone),
                x: pos.x.into(),
                y: pos.y.into(),
            }),
            prompts: prompts.iter().map(prompt).collect(),
            unanswered: unanswered.iter().map(|&line| id(&pack.dialogues, line)).collect(),
            perk_level: *perk_level,
            perks_drawn: perks_drawn.iter().map(|&perk| id(&pack.counters, perk)).collect(),
            things: IndexMap::new(),
            terrain: IndexMap::new(),
            zones: IndexMap::new(),
            dialogues: IndexMap::new(),
            quests: pack.quests.ids().zip(quests).filter_map(quest).collect(),
        };
        for (&mark, &count) in deeds {
            let table = match mark {
                Mark::Kind(_) | Mark::Item(_) => &mut saved.things,
                Mark::Terrain(_) => &mut saved.terrain,
                Mark::Zone(_) => &mut saved.zones,
                Mark::Dialogue(_) => &mut saved.dialogues,
            };
            table.insert(short(pack.marked(mark).0), count);
        }
        saved
    }

    fn secrets(&self, secrets: &Secrets) -> saved::Secrets {
        let (pack, Secrets { role, clues, earned, team_score }) = (self.pack, secrets);
        let clue = |clue: &Clue| match *clue {
            Clue::Role { seat: own, role } => {
                saved::Clue { seats: vec![seat(&own)], id: id(&pack.roles, role), either: None }
            }
            Clue::Inquest { seats, team, either } => saved::Clue {
                seats: seats.iter().map(seat).collect(),
                id: id(&pack.teams, team),
                either: Some(either),
            },
        };
        saved::Secrets {
            role: role.map(|role| id(&pack.roles, role)),
            clues: clues.iter().map(clue).collect(),
            earned: *earned,
            team_score: *team_score,
        }
    }

    pub fn zone(&self, zone: ZoneId, known: Option<&Recollection>) -> saved::Zone {
        let (pack, mut legend, mut map) = (self.pack, Legend::default(), String::new());
        for row in self.state.world.map(zone).rows() {
            for run in row.chunk_by(|tile, next| tile.terrain == next.terrain) {
                let glyph = legend.glyph(run[0].terrain, run[0].blocks);
                map.extend(std::iter::repeat_n(glyph, run.len()));
            }
            map.push('\n');
        }
        let seen = known.map(|known| {
            let rows = known.terrain.rows().flat_map(|row| row.iter().map(Some).chain([None]));
            rows.map(|tile| {
                tile.map_or('\n', |it| {
                    it.map_or(saved::UNSEEN, |id| legend.glyph(id, pack[id].blocks))
                })
            })
            .collect()
        });
        let [floors, walls] = [false, true].map(|blocks| {
            let sort = legend.glyphs.iter().filter(|&(&terrain, _)| pack[terrain].blocks == blocks);
            sort.map(|(&terrain, glyph)| (glyph.to_string(), id(&pack.terrain, terrain))).collect()
        });
        let plan = self.game.old_plans.get(&zone).cloned();
        let plan =
            plan.unwrap_or_else(|| Plan::of(pack, zone).text(|what| short(pack.key_of(what))));
        saved::Zone {
            floors,
            walls,
            map,
            seen,
            depth: self.state.world.depths.get(&zone).copied(),
            plan: Some(plan),
        }
    }

    pub fn cracked(&self, zone: ZoneId) -> impl Iterator<Item = TileNumber> {
        let cracks = self.state.world.cracks.range((zone, 0, 0)..=(zone, u16::MAX, u16::MAX));
        cracks.map(|(&(_, y, x), &hp)| (x.into(), y.into(), hp.into()))
    }

    pub fn decaying(&self, zone: ZoneId) -> impl Iterator<Item = TileNumber> {
        let due = self.due.range(Alarm::Decay(zone, 0, 0)..=Alarm::Decay(zone, u16::MAX, u16::MAX));
        due.filter_map(|(&alarm, &ticks)| {
            let Alarm::Decay(_, y, x) = alarm else { return None };
            Some((x.into(), y.into(), ticks))
        })
    }

    pub fn hidden(&self, zone: ZoneId) -> impl Iterator<Item = (u16, u16, String)> {
        let secrets = self.state.world.secrets.range((zone, 0, 0)..=(zone, u16::MAX, u16::MAX));
        secrets.map(|(&(_, y, x), &terrain)| (x, y, id(&self.pack.terrain, terrain)))
    }

    pub fn remembered(&self, &(place, thing): &(usize, Thing)) -> saved::Remembered {
        let Thing { kind, pos, hp, age, is_searched, presence, .. } = thing;
        let (away, returning) = (presence == Presence::Away, presence == Presence::Returning);
        saved::Remembered {
            thing: place as u32,
            id: id(&self.pack.kinds, kind),
            x: pos.x.into(),
            y: pos.y.into(),
            hp,
            age,
            searched: is_searched,
            away,
            returning,
        }
    }

    pub fn ground<'p>(
        &self,
        piles: impl Iterator<Item = (Pos, &'p Pile)>,
    ) -> impl Iterator<Item = saved::Lying> {
        piles.flat_map(move |(pos, Pile { owed, dropped })| {
            let stacks = [(owed, true), (dropped, false)].into_iter();
            let stacks =
                stacks.flat_map(|(part, owed)| part.stacks().iter().map(move |it| (it, owed)));
            stacks.map(move |(stack, owed)| {
                let saved::Stack { item, durability, affixes, count: _, worn: _ } =
                    self.stack(stack);
                saved::Lying {
                    item,
                    count: stack.count,
                    durability,
                    x: pos.x.into(),
                    y: pos.y.into(),
                    owed,
                    affixes,
                }
            })
        })
    }

    pub fn backlog(&self, zone: ZoneId) -> impl Iterator<Item = saved::Backlog> {
        self.state.backlog_of(zone).map(|(kind, Backlog { count, near, might_percent, seat })| {
            saved::Backlog {
                id: id(&self.pack.kinds, kind),
                count,
                x: near.x.into(),
                y: near.y.into(),
                might_percent,
                maker: seat.number(),
            }
        })
    }

    pub fn thing(&self, thing: ThingId) -> saved::Thing {
        let (pack, state) = (self.pack, self.state);
        let Thing {
            kind,
            pos,
            hp,
            presence,
            home,
            might_percent,
            rolled_hp,
            is_spawned,
            maker,
            energy,
            heading,
            rest,
            is_built,
            age,
            is_searched,
            is_asleep,
            trail,
            zone: _,
            layer: _,
        } = state.world[thing];
        let is_hurt =
            matches!(presence, Presence::Here | Presence::Away) && hp != state.max_hp(pack, thing);
        let intent = |&Intent { skill, aim }| saved::Intent {
            skill: id(&pack.counters, skill),
            direction: aim.direction,
            target: aim.target.map(pair),
        };
        saved::Thing {
            id: id(&pack.kinds, kind),
            x: pos.x.into(),
            y: pos.y.into(),
            hp: is_hurt.then_some(hp),
            back_in_ticks: (presence == Presence::Returning)
                .then(|| self.due.get(&Alarm::Respawn(thing)).copied().unwrap_or(0)),
            gone: presence == Presence::Gone,
            home: (home != pos).then(|| pair(home)),
            spawned: is_spawned,
            maker,
            gone_in_ticks: self.due.get(&Alarm::Expire(thing)).copied(),
            might_percent: (might_percent != 100).then_some(might_percent),
            rolled_hp,
            off_map: state.world[thing].is_off_map(),
            energy,
            rest: rest.into(),
            statuses: self.statuses(thing),
            intent: state.intents.get(&thing).map(intent),
            built: is_built,
            away: presence == Presence::Away,
            age,
            grows_in_ticks: self.due.get(&Alarm::Grow(thing)).copied(),
            searched: is_searched,
            asleep: is_asleep,
            trail: (trail.1 > 0).then_some((trail.0.x, trail.0.y, trail.1)),
            heading: (heading != Direction::Right).then_some(heading),
            shots: self.flights_of(thing),
        }
    }
}

/// A character for each terrain of a zone.
#[derive(Default)]
struct Legend {
    glyphs: IndexMap<TerrainId, char>,
    /// Whether a floor has had `.`, and a wall `#`.
    has_usual: [bool; 2],
}

impl Legend {
    fn glyph(&mut self, terrain: TerrainId, blocks: bool) -> char {
        const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let (count, is_usual_taken) = (self.glyphs.len(), &mut self.has_usual[usize::from(blocks)]);
        *self.glyphs.entry(terrain).or_insert_with(|| {
            match std::mem::replace(is_usual_taken, true) {
                false if blocks => '#',
                false => '.',
                true => LETTERS
                    .get(count)
                    .map(|&letter| letter.into())
                    .or(char::from_u32(0x10000 + count as u32))
                    .unwrap_or('?'),
            }
        })
    }
}
