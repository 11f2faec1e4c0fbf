//! The planner's requirements for what grows: reaping, keeping the ground right, selling, buying seed and sowing.

use super::advice::Step;
use super::planner::{Halt, Planner, Progress, first_of, next, or_else};
use super::trails::Spot;
use crate::analysis::Scope;
use crate::pack::{
    Asset, Consequence, Deal, Effect, ItemId, KindId, Pack, Period, Placeable, Requirement,
    Service, TerrainId, Trigger,
};
use crate::scenes::Command;
use crate::state::{Count, Pick, Refusal};
use crate::world::{Presence, Thing, Tile};

/// No more than this is kept growing, so that something is put by.
const MOST_CROPS: u32 = 12;
const MOST_STAGES: usize = 32;

/// What a kind ends as, and how many periods that takes.
fn ripened(pack: &Pack, first: KindId) -> (KindId, u32) {
    let (mut kind, mut time) = (first, 0);
    for _ in 0..MOST_STAGES {
        let Some(growth) =
            pack[kind].nature.growth.as_ref().filter(|_| pack[kind].harvest.is_none())
        else {
            break;
        };
        let into =
            growth.effects.last().filter(|it| it.replaces()).and_then(|it| it.account().next());
        let Some(Consequence::Spawns(Placeable::Thing(into))) = into else { break };
        (kind, time) = (
            into,
            time + match growth.period {
                Period::Days(days) => days.into(),
                Period::Turns(_) => 1,
            },
        );
    }
    (kind, time)
}

/// What an item sows, if that grows into something to reap.
fn crop_of(pack: &Pack, seed: ItemId) -> Option<KindId> {
    pack[seed].on_use.iter().find_map(Effect::builds).filter(|&it| {
        pack[it].nature.growth.is_some() && pack[ripened(pack, it).0].harvest.is_some()
    })
}

fn yield_of(pack: &Pack, crop: KindId) -> impl Iterator<Item = (ItemId, u32)> {
    Effect::gifts(pack[ripened(pack, crop).0].spoils())
        .map(|(item, draw)| (item, draw.count.usual()))
}

fn deals(
    pack: &Pack,
    list: fn(&crate::pack::Npc) -> &[Deal],
) -> impl Iterator<Item = (KindId, &Deal)> {
    let traders = pack.kinds.iter().filter(|(_, it)| it.offers(Service::Trade));
    traders.flat_map(move |(id, it)| it.npc.iter().flat_map(list).map(move |deal| (id, deal)))
}

impl<'a> Planner<'a> {
    pub fn tend(&mut self) -> Progress {
        let (pack, world) = (self.pack, self.view.world());
        let standing =
            world.things().filter(|(_, it)| it.presence == Presence::Here && it.is_built);
        let growing = Vec::from_iter(
            standing
                .filter(|(_, it)| {
                    pack[it.kind].nature.growth.is_some() && ripened(pack, it.kind).0 != it.kind
                })
                .map(|(_, it)| it),
        );
        let is_ripe = |thing| {
            world[thing].is_built
                && pack[world[thing].kind].harvest.is_some()
                && pack[world[thing].kind].when.is_empty()
                && self.view.check_touch(thing).is_ok()
        };
        let is_grown = |thing| {
            pack.items
                .ids()
                .filter_map(|it| crop_of(pack, it))
                .any(|it| ripened(pack, it).0 == world[thing].kind)
                || Effect::gifts(pack[world[thing].kind].spoils()).next().is_none()
        };
        or_else(
            self.trail(|_, tile| tile.thing.is_some_and(|it| is_ripe(it) && is_grown(it)))
                .and_then(|trail| trail.step()),
        )?;
        or_else(self.water())?;
        or_else(self.sow())?;
        let asked = Vec::from_iter(
            Scope::of(self.view).asks(pack).iter().flat_map(|it| Vec::from_iter(it.requirements())),
        );
        let wanted = |item| {
            asked
                .iter()
                .filter_map(|it| {
                    if let &Requirement::Having(Asset::Item(own), count) = it {
                        (own == item).then_some(count)
                    } else {
                        None
                    }
                })
                .max()
        };
        or_else(self.sell_crops(&wanted))?;
        or_else(self.buy_seed(&growing, &wanted))?;
        match growing
            .first()
            .and_then(|it| pack[it.kind].nature.growth.as_ref())
            .ok_or(Halt::Stuck)?
            .period
        {
            Period::Days(_) => {
                or_else(self.bring_about(|it| it == Consequence::LeadsTo(Trigger::Time)))
            }
            Period::Turns(_) => Ok(()),
        }?;
        next(Step::Do(Command::Wait))
    }

    /// Each command that works on the tile ahead, with what it would turn into what.
    fn means(&self) -> Vec<(Command, TerrainId, TerrainId)> {
        let (pack, player) = (self.pack, self.view.player());
        let items = player
            .bag
            .stacks()
            .iter()
            .map(|it| (Command::Use(Pick::Item(it.item)), &pack[it.item].on_use));
        let skills = pack
            .skills()
            .filter(|&(id, _)| player.powers[id] > 0)
            .map(|(id, it)| (Command::Cast(id, None), &it.effects));
        let changes = items
            .chain(skills)
            .flat_map(|(command, effects)| pack.consequences(effects).map(move |it| (command, it)));
        changes
            .filter_map(|(command, it)| {
                if let Consequence::Reshapes(from, to) = it {
                    Some((command, from, to))
                } else {
                    None
                }
            })
            .collect()
    }

    /// Goes to face the nearest tile for which there is a command, and gives that.
    fn work_at(&mut self, command_for: impl Fn(Spot, &Tile) -> Option<Command>) -> Progress {
        let (view, trail) =
            (self.view, self.trail(|spot, tile| command_for(spot, tile).is_some())?);
        let command = command_for(trail.goal, &view.world().map(trail.goal.0)[trail.goal.1])
            .ok_or(Halt::Stuck)?;
        let command = if let Command::Cast(id, _) = command {
            Command::Cast(id, Some(trail.facing))
        } else {
            command
        };
        // What it takes is fetched before setting out.
        match view.check_on_map(command) {
            Err(Refusal::Unmet(condition)) => self.satisfy(condition),
            Err(Refusal::TooLow { counter, need, .. }) => {
                self.satisfy(crate::pack::Condition::AtLeast(counter, need))
            }
            _ if trail.first.is_some() || trail.goal.0 != view.actor().zone => trail.step(),
            _ if view.player().powers.facing != trail.facing && self.pack.needs.turning => {
                next(Step::Do(Command::Face(trail.facing)))
            }
            Ok(()) => next(Step::Do(command)),
            Err(_) => Err(Halt::Stuck),
        }
    }

    fn water(&mut self) -> Progress {
        let (pack, world, means) = (self.pack, self.view.world(), self.means());
        self.work_at(|_, tile| {
            let ground = &pack[world[tile.thing?].kind].nature.growth.as_ref()?.on;
            let is_wrong = !ground.is_empty() && !ground.contains(&tile.terrain);
            means
                .iter()
                .find(|(_, from, to)| is_wrong && *from == tile.terrain && ground.contains(to))
                .map(|it| it.0)
        })
    }

    fn sow(&mut self) -> Progress {
        let (view, pack, means) = (self.view, self.pack, self.means());
        let seeds = view
            .player()
            .bag
            .stacks()
            .iter()
            .filter_map(|it| Some((it.item, crop_of(pack, it.item)?)));
        first_of(seeds, |(seed, crop)| {
            let ground = &pack[crop].nature.placed_on;
            let is_clear = |(zone, pos): Spot, tile: &Tile| {
                tile.is_free()
                    && view.world().pile(zone, pos).is_none()
                    && view.situation().leaves_room_around(zone, pos)
            };
            let suits = |tile: &Tile| ground.is_empty() || ground.contains(&tile.terrain);
            or_else(self.work_at(|spot, tile| {
                (suits(tile) && is_clear(spot, tile)).then_some(Command::Use(Pick::Item(seed)))
            }))?;
            self.work_at(|spot, tile| {
                means
                    .iter()
                    .find(|(_, from, to)| {
                        *from == tile.terrain && ground.contains(to) && is_clear(spot, tile)
                    })
                    .map(|it| it.0)
            })
        })
    }

    fn deal(&mut self, trader: KindId, command: Command) -> Progress {
        match self.view.scene() {
            _ if self.view.check(command).is_ok() => next(Step::Do(command)),
            crate::scenes::Scene::Npc(host) if self.view.world()[host].kind == trader => {
                Err(Halt::Stuck)
            }
            _ => self.deal_with(trader).inspect_err(|_| self.errand = Some(command)),
        }
    }

    fn sell_crops(&mut self, wanted: &dyn Fn(ItemId) -> Option<u32>) -> Progress {
        let (pack, bag) = (self.pack, &self.view.player().bag);
        let is_grown = |item| {
            pack.items
                .ids()
                .filter_map(|it| crop_of(pack, it))
                .any(|crop| yield_of(pack, crop).any(|it| it.0 == item))
        };
        first_of(
            deals(pack, |npc| &npc.buys).filter(|(_, it)| is_grown(it.item)),
            |(trader, deal)| match bag
                .count(deal.item)
                .saturating_sub(wanted(deal.item).unwrap_or(0))
            {
                0 => Err(Halt::Stuck),
                spare => {
                    self.deal(trader, Command::Sell(Pick::Item(deal.item), Count::Exactly(spare)))
                }
            },
        )
    }

    /// What pays best for its time, once there is enough growing of all that the rules ask for.
    fn buy_seed(&mut self, growing: &[&Thing], wanted: &dyn Fn(ItemId) -> Option<u32>) -> Progress {
        let (view, pack, player) = (self.view, self.pack, self.view.player());
        let total = |price: &[(ItemId, u32)]| price.iter().map(|it| i64::from(it.1)).sum::<i64>();
        let fetches = |item| {
            deals(pack, |npc| &npc.buys)
                .filter(|it| it.1.item == item)
                .map(|it| total(&it.1.price))
                .max()
                .unwrap_or(0)
        };
        let coming = |item| {
            growing
                .iter()
                .flat_map(|it| yield_of(pack, it.kind))
                .filter(|it| it.0 == item)
                .map(|it| it.1)
                .sum::<u32>()
        };
        let has_seed = player.bag.stacks().iter().any(|it| crop_of(pack, it.item).is_some());
        let room = MOST_CROPS.saturating_sub(growing.len() as u32) * u32::from(!has_seed);
        let offers = deals(pack, |npc| &npc.sells).filter_map(|(trader, deal)| {
            let (crop, price) = (crop_of(pack, deal.item)?, view.price(deal, None));
            let lack = yield_of(pack, crop)
                .map(|(item, each)| {
                    wanted(item)
                        .unwrap_or(0)
                        .saturating_sub(player.bag.count(item) + coming(item))
                        .div_ceil(each.max(1))
                })
                .max()?;
            let profit = yield_of(pack, crop)
                .map(|(item, each)| fetches(item) * i64::from(each))
                .sum::<i64>()
                - total(&price);
            let affordable = price
                .iter()
                .map(|&(coin, each)| player.bag.count(coin) / each.max(1))
                .min()
                .unwrap_or(room);
            let stocked = view
                .stock(trader, deal)
                .unwrap_or(room)
                .min(player.bag.room_for(pack, deal.item).0);
            // What is asked for is not sold, so it must leave enough to go on earning with.
            let is_due = lack > 0 && (affordable >= 3 * lack || profit <= 0);
            let count = room.min(affordable).min(stocked).min(if is_due { lack } else { room });
            let rate = 100 * profit * i64::from(count) / i64::from(ripened(pack, crop).1.max(1));
            (count > 0 && (is_due || profit > 0)).then_some((
                (is_due, rate),
                trader,
                deal.item,
                count,
            ))
        });
        let (_, trader, seed, count) = offers.max().ok_or(Halt::Stuck)?;
        self.deal(trader, Command::Buy(seed, Count::Exactly(count)))
    }
}
