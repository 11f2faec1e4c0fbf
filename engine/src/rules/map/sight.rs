//! What a player sees, and what they find out.

use crate::pack::{Area, Effect, Id, Mystery, Pos, ZoneId};
use crate::rules::{Cause, Rules, Situation};
use crate::state::{Event, Refusal, is_in_view};
use crate::world::{Field, ThingId, tiles_between};

impl Situation<'_> {
    fn field_of_view(&self) -> Field {
        let (zone, parties) = (self.actor.zone, self.usual_parties());
        let vision = self.pack[zone].vision;
        let Some(sight) = vision.sight else { return Field::whole(zone) };
        let radii = [sight, vision.light.unwrap_or(sight)].map(|it| self.size(it, &parties).low);
        Field::of(self.pack, &self.state.world, (zone, self.actor.pos), radii)
    }

    /// Tells the tiles of the player's zone that they saw as the command began.
    pub fn eyes(&self) -> impl Fn(Pos) -> bool {
        let (zone, kept) = (self.actor.zone, self.player.memory.as_ref().map(|it| &it.field));
        let fresh = (self.pack.needs.sight && kept.is_none()).then(|| self.field_of_view());
        move |pos| kept.or(fresh.as_ref()).is_none_or(|field| field.has(zone, pos))
    }

    /// Whether an effect's area may hold what the player does not know of. It is then never refused as
    /// pointless, since that would tell them.
    pub fn reaches_the_unknown(&self, effect: &Effect, cause: Cause) -> bool {
        let (pack, map) = (self.pack, self.map());
        if !(pack.needs.sight || pack.needs.secrets)
            || !effect.area.is_of_tiles()
            || self.foe.is_some()
        {
            return false;
        }
        let is_touched = |id| effect.account().any(|it| it.could_alter(pack, id));
        let disguises = Vec::from_iter(
            pack.terrain.iter().filter_map(|(id, it)| it.hidden_as.filter(|_| is_touched(id))),
        );
        let sees = self.eyes();
        self.tiles(effect, cause)
            .into_iter()
            .any(|pos| !sees(pos) || disguises.contains(&map[pos].terrain))
    }

    pub fn check_reveal(&self, what: Mystery) -> Result<(), Refusal> {
        let is_worthwhile = match what {
            Mystery::Secrets => self.pack.needs.secrets,
            Mystery::Map => self.pack[self.actor.zone].vision.sight.is_some(),
            Mystery::Items => {
                self.player.bag.stacks().iter().any(|it| self.pack[it.item].is_a_guise)
            }
        };
        if is_worthwhile { Ok(()) } else { Err(Refusal::NoEffect) }
    }
}

impl Rules<'_> {
    /// After a command. Of its events, which begin at `first`, the player keeps those that they could see.
    pub fn look_around(&mut self, first: usize) {
        let (field, here) = (self.situation().field_of_view(), self.situation().actor.pos);
        let (pack, seat, state, events) =
            (self.pack, self.seat, &mut *self.state, &mut *self.events);
        let Some(memory) = &mut state.players[seat.index()].memory else { return };
        let (truth, memory) = (&state.world, &mut **memory);
        let sees = |pos| field.has(field.zone, pos) || memory.field.has(field.zone, pos);
        let saw = |id: ThingId| {
            id.index() < memory.world.count_things() && is_in_view(&memory.world[id], &memory.field)
        };
        let knows = |id: ThingId| {
            truth[id].is_off_map() || saw(id) || field.has(truth[id].zone, truth[id].pos)
        };
        let is_about = |kind| {
            truth.active(field.zone).iter().all(|&id| truth[id].kind != kind)
                || truth.active(field.zone).iter().any(|&id| truth[id].kind == kind && knows(id))
        };
        events.revise(first, seat, |event| {
            if let Event::Damaged { by, .. } = event {
                by.take_if(|kind| !is_about(*kind));
            }
            // Where it stopped in the dark would tell of what stopped it.
            if let Event::Threw { to, .. } = event
                && !sees(*to)
            {
                let seen = tiles_between(here, *to).filter(|&it| sees(it));
                *to = seen.max_by_key(|it| it.distance(here)).unwrap_or(here);
            }
            if let Event::Moved { kind, from, to, .. } = *event {
                return kind == pack.player.kind || (sees(from) && sees(to));
            }
            event.tile().map_or_else(|| event.thing().is_none_or(knows), sees)
        });
        let is_told = |events: &crate::state::Events, id| {
            events.since(first).any(|it| matches!(it, Event::Appeared { thing, .. } | Event::Transformed { thing, .. } if thing == id))
        };
        memory.look(pack, (truth, &state.ground), field, &mut |event| {
            if !event.thing().is_some_and(|id| is_told(events, id)) {
                events.push(Some(seat), event);
            }
        });
    }

    /// The secret of a tile, if it has one, takes the place of its disguise.
    pub fn uncover(&mut self, zone: ZoneId, pos: Pos) {
        let Some(&terrain) = self.state.world.secrets.get(&(zone, pos.y, pos.x)) else { return };
        self.state.world.set_terrain(self.pack, zone, pos, terrain);
        if zone == self.situation().actor.zone {
            if let Some(memory) = &mut self.state.players[self.seat.index()].memory {
                memory.world.learn_terrain(self.pack, zone, pos, terrain);
            }
            self.tell(Event::Found { pos, terrain });
        }
    }

    pub fn make_known(&mut self, what: Mystery, effect: &Effect, cause: Cause) {
        let (pack, zone) = (self.pack, cause.place.0);
        match what {
            Mystery::Secrets => {
                let all = self.state.world.secrets.range((zone, 0, 0)..=(zone, u16::MAX, u16::MAX));
                let tiles = match effect.area == Area::Actor {
                    true => all.map(|(&(_, y, x), _)| Pos::new(x, y)).collect(),
                    false => self.tiles(effect, cause),
                };
                tiles.into_iter().for_each(|pos| self.uncover(zone, pos));
            }
            Mystery::Map => {
                let (state, seat) = (&mut *self.state, self.seat.index());
                let map = state.world.map(zone);
                self.chain.add_work(map.size().area());
                let is_open = |pos: Pos| map.get(pos).is_some_and(|it| !it.blocks);
                let is_near_floor =
                    |pos: &Pos| (-1..=1).any(|dy| (-1..=1).any(|dx| is_open(pos.offset(dx, dy))));
                if let Some(memory) = &mut state.players[seat].memory {
                    map.size().positions().filter(is_near_floor).for_each(|pos| {
                        memory.world.learn_terrain(pack, zone, pos, map[pos].terrain)
                    });
                    let is_a_way_on = |id: &ThingId| pack[state.world[*id].kind].leads_elsewhere();
                    state
                        .world
                        .ids_in(pack, zone)
                        .into_iter()
                        .filter(is_a_way_on)
                        .for_each(|id| memory.world.learn_thing(pack, id, state.world[id]));
                }
                self.tell(Event::Mapped);
            }
            Mystery::Items => {
                for stack in self.player().bag.stacks().to_vec() {
                    self.state
                        .under_guise(stack.item)
                        .into_iter()
                        .for_each(|item| self.identify(item));
                }
            }
        }
    }

    /// From now on an item is found as itself.
    pub fn identify(&mut self, item: crate::pack::ItemId) {
        if let Some(guise) = self.state.unmask_item(self.pack, item) {
            self.roll_affixes_of(item);
            self.tell(Event::Identified { guise, item });
        }
    }
}
