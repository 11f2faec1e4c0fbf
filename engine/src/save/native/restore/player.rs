//! A player of a save: their progress, their place, their scene and their belongings.

use indexmap::IndexSet;

use super::zones::Company;
use super::{Restorer, saved};
use crate::game::{Affixes, Bag, Chest, Outcome, Player, Scene, Stack};
use crate::pack::{ItemId, Pos, ZoneId};
use crate::rules::Rules;
use crate::save::{Notice, Quantity};
use crate::source::{At, grouped};
use crate::state::{Events, SeatId, State};
use crate::world::{Presence, Thing, ThingId};

impl Restorer<'_> {
    pub(super) fn player(
        &mut self,
        saved: &saved::Player,
        at: &At<'_>,
        company: Option<&Company>,
    ) -> Option<(Player, Scene)> {
        let pack = self.pack;
        // The blow that wins a game may fell the player too.
        let may_lie =
            matches!(saved.scene, saved::Scene::Lost | saved::Scene::Won) || saved.is_away;
        if saved.level == 0 || (saved.hp == 0 && !may_lie) {
            let key = if saved.level == 0 { "level" } else { "hp" };
            return self.fail(&at.key(key), "must be 1 or more");
        }
        if saved.is_away && pack.showdown.is_none() {
            return self.fail(&at.key("is_away"), "is only for a seat of a showdown");
        }
        let (level, xp, hp) = self.progress(saved);
        let (zone, pos) = self.place(saved, at, company)?;
        let presence = if saved.is_away { Presence::Gone } else { Presence::Here };
        let actor = Thing { hp, presence, ..Thing::new(pack, pack.player.kind, zone, pos) };
        let actor = self.world.add(pack, actor);
        let scene = self.scene(saved, at, company)?;
        let (bag, chest) = self.belongings(saved, at, scene)?;
        let outcome = if let Scene::Over(outcome) = scene { Some(outcome) } else { None };
        saved.powers.iter().for_each(|powers| _ = self.statuses(actor, &powers.statuses));
        self.flights(actor, &saved.shots);
        let (powers, story) =
            (self.powers(saved.powers.as_ref()), self.story(saved.story.as_ref()));
        let mut player =
            Player { level, xp, bag, chest, outcome, powers, story, ..Player::new(pack, actor) };
        if let Some((target, company)) = scene.foe().zip(company) {
            let all = saved
                .foes
                .iter()
                .filter_map(|&index| *company.things.get(index as usize)?)
                .chain([target]);
            let is_up = |&foe: &ThingId| {
                self.world[foe].presence == Presence::Here
                    && pack[self.world[foe].kind].body.is_some()
            };
            player.fight.foes.extend(IndexSet::<ThingId>::from_iter(all.filter(is_up)));
            player.fight.round = if pack.needs.round { saved.round } else { saved.round.min(1) };
        }
        Some((player, scene))
    }

    /// The level, xp and hit points.
    fn progress(&mut self, saved: &saved::Player) -> (u32, u32, u32) {
        let pack = self.pack;
        let mut level =
            self.fitter.clamp(Quantity::Level, saved.level.into(), 1, pack.last_level());
        let (mut xp, mut hp) = (saved.xp, saved.hp);
        // Thresholds may have been lowered, and xp that was earned is not lost.
        while let Some(needed) = pack.xp_to_leave(level).filter(|&needed| xp >= needed && hp > 0) {
            (xp, level, hp) = (xp - needed, level + 1, pack.max_hp(level + 1));
        }
        if level > saved.level {
            let was = saved.level.into();
            self.fitter.note(Notice::Adjusted { what: Quantity::Level, was, now: level });
        }
        // What is left over at the last level is no loss of its own, once the levels are told.
        let is_spent = level > saved.level && pack.xp_to_leave(level).is_none();
        (level, if is_spent { 0 } else { self.fitter.xp(level, xp.into()) }, hp)
    }

    fn place(
        &mut self,
        saved: &saved::Player,
        at: &At<'_>,
        company: Option<&Company>,
    ) -> Option<(ZoneId, Pos)> {
        let (kind, start) = (self.pack.player.kind, self.pack.player.start);
        let (zone, near) = match company {
            Some(&Company { zone, is_redrawn: false, .. }) => {
                return Some((zone, self.position(zone, (saved.x, saved.y), !saved.is_away, at)?));
            }
            Some(company) => (company.zone, (saved.x, saved.y)),
            None => {
                self.fitter.note(Notice::Displaced(start));
                let size = self.world.map(start).size();
                (start, ((size.width / 2).into(), (size.height / 2).into()))
            }
        };
        match self.room_near(kind, zone, near) {
            Some(pos) => Some((zone, pos)),
            None => self.fail(&at.key("zone"), "is gone or has changed, and no tile is free"),
        }
    }

    /// Where an edit has changed the ground, or what keeps them over it, each player is put where they can go
    /// on. Says whether the first was moved.
    pub(super) fn find_footing(
        &mut self,
        state: &mut State,
        first: &saved::Player,
        company: Option<&Company>,
    ) -> bool {
        let (pack, before, mut events) =
            (self.pack, state.actor(SeatId::FIRST).pos, Events::default());
        for seat in state.seats() {
            let (Thing { zone, pos, presence, .. }, flies) =
                (*state.actor(seat), state.player(seat).powers.flies);
            let ground = state.world.map(zone)[pos].terrain;
            let terrain = &pack[ground];
            let is_borne = !terrain.blocks || terrain.is_perch || (terrain.is_low && flies);
            let mut rules = Rules::new(pack, state, &mut events, seat, None);
            let is_doomed = self.redraw.is_some() && !flies && rules.situation().is_lethal(ground);
            let narrow = |value: u32| value.try_into().unwrap_or(u16::MAX);
            let wanted = match company {
                _ if presence != Presence::Here => continue,
                None => rules.situation().entrance(zone),
                Some(company) if company.is_redrawn && seat == SeatId::FIRST => {
                    Pos::new(narrow(first.x), narrow(first.y))
                }
                Some(company) if company.has_new_walls || !is_borne || is_doomed => pos,
                Some(_) => continue,
            };
            let has_room = rules.stand_safely(zone, wanted, None);
            if company.is_some() && rules.situation().actor.pos != wanted {
                rules.leave_dead_end();
            }
            rules.fetch_stranded_piles();
            if has_room && state.actor(seat).pos != wanted && company.is_some() {
                self.fitter.note(Notice::Unwalled);
            }
        }
        state.actor(SeatId::FIRST).pos != before
    }

    /// Fights that cannot go on are ended, and levels that an edit has brought give what they add.
    pub(super) fn catch_up(&self, state: &mut State, saved: &[saved::Player], scenes: &[Scene]) {
        let mut events = Events::default();
        for (seat, (saved, scene)) in state.seats().zip(saved.iter().zip(scenes)) {
            let mut rules = Rules::new(self.pack, state, &mut events, seat, scene.foe());
            if scene.foe().is_none() && !rules.player().fight.foes.is_empty() {
                rules.end_fight();
            }
            (saved.level.saturating_add(1)..=rules.player().level)
                .for_each(|level| rules.reach_level(level));
            rules.set_down_what_is_owed();
        }
        let is_fought =
            |thing| state.players.iter().any(|player| player.fight.foes.contains(&thing));
        let strays = state
            .world
            .things()
            .filter(|&(id, it)| it.is_off_map() && it.presence == Presence::Here && !is_fought(id));
        for thing in Vec::from_iter(strays.map(|(id, _)| id)) {
            Rules::new(self.pack, state, &mut events, SeatId::FIRST, None).take_off_map(thing);
        }
    }

    /// Where nobody opens the chest, what is in it waits at the player's feet.
    pub(super) fn empty_unopenable_chests(&self, state: &mut State) {
        if self.pack.has_storage() {
            return;
        }
        for seat in 0..state.players.len() {
            let Thing { zone, pos, .. } = state.world[state.players[seat].actor];
            let chest = std::mem::take(&mut state.players[seat].chest);
            for &stack in chest.stacks() {
                state.ground.change(zone, pos, |pile| pile.owed.add(stack));
            }
        }
    }

    /// A visit or a fight ends if the other party is no longer what it was.
    fn scene(
        &mut self,
        saved: &saved::Player,
        at: &At<'_>,
        company: Option<&Company>,
    ) -> Option<Scene> {
        let other = match (saved.scene, company) {
            (saved::Scene::Won, _) => return Some(Scene::Over(Outcome::Won)),
            (saved::Scene::Lost, _) => return Some(Scene::Over(Outcome::Lost)),
            _ if self.pack.showdown.is_some() => return Some(Scene::Showdown),
            (saved::Scene::Explore, _) => return Some(Scene::Explore),
            (_, None) => None,
            (_, Some(company)) => {
                let is_here = |thing: &&Option<_>| {
                    thing.is_none_or(|thing| self.world[thing].presence == Presence::Here)
                };
                let thing = saved.with.and_then(|index| company.things.get(index as usize));
                let Some(&thing) = thing.filter(is_here) else {
                    return self.fail(
                        &at.key("with"),
                        "must be the position, in the zone's things, of one that is on its tile",
                    );
                };
                thing
            }
        };
        Some(match other.map(|thing| (thing, &self.pack[self.world[thing].kind])) {
            Some((npc, kind))
                if saved.scene == saved::Scene::Npc
                    && (kind.npc.is_some() || kind.contents.is_some()) =>
            {
                Scene::Npc(npc)
            }
            Some((foe, kind)) if saved.scene == saved::Scene::Fight && kind.body.is_some() => {
                Scene::Fight(foe)
            }
            _ => {
                self.fitter.note(Notice::Interrupted);
                Scene::Explore
            }
        })
    }

    fn belongings(
        &mut self,
        saved: &saved::Player,
        at: &At<'_>,
        scene: Scene,
    ) -> Option<(Bag, Chest)> {
        let carried = self.stacks(&saved.bag, &at.key("bag"))?;
        let stored = self.stacks(&saved.chest, &at.key("chest"))?;
        let only_stacks =
            |list: &[(u32, Stack)]| list.iter().map(|&(_, stack)| stack).collect::<Vec<_>>();
        let (mut bag, chest) =
            self.fitter.belongings(&only_stacks(&carried), &only_stacks(&stored));
        let held = carried.iter().position(|&(index, _)| Some(index) == saved.in_hand);
        if let Some(slot) = held.filter(|_| !matches!(scene, Scene::Explore | Scene::Npc(_))) {
            // Slots before it may have gone to the chest.
            let (stack, item) = (carried[slot].1, &self.pack[carried[slot].1.item]);
            let is_a_weapon = item.weapon.is_some()
                && !stack.is_broken()
                && (item.worn.is_empty() || stack.worn > 0);
            let alike = bag.stacks().iter().take(slot + 1).rposition(|other| *other == stack);
            bag.set_in_hand(alike.filter(|_| is_a_weapon));
        }
        carried.iter().for_each(|(_, stack)| bag.merge(self.pack, stack.item));
        Some((bag, chest))
    }

    /// A piece that shares its slot with others can have none.
    pub(super) fn affixes(&mut self, item: ItemId, saved: &saved::Affixes) -> Affixes {
        let mut affixes = Affixes::default();
        for (affix, &power) in self.known(&self.records.affixes, saved) {
            affixes = if self.pack[item].stack == 1 { affixes.with(affix, power) } else { affixes };
            if affixes.power(affix) != power {
                self.vanish(self.pack.affixes.key(affix), 1);
            }
        }
        affixes
    }

    /// Those of a list whose items still exist, each with its position in the list.
    pub(super) fn stacks(
        &mut self,
        saved: &[saved::Stack],
        list: &At<'_>,
    ) -> Option<Vec<(u32, Stack)>> {
        let mut stacks = Vec::new();
        for ((index, stack), at) in (0..).zip(saved).zip(list.elements()) {
            let Ok(count @ 1..) = u32::try_from(stack.count) else {
                return self
                    .fail(&at.key("count"), format!("must be from 1 to {}", grouped(u32::MAX)));
            };
            let durability = stack.durability.map(i64::from);
            match self.records.items.find(&stack.item) {
                Some(item) => {
                    let affixes = self.affixes(item, &stack.affixes);
                    stacks.push((
                        index,
                        Stack {
                            worn: stack.worn,
                            affixes,
                            ..self.fitter.stack(item, count, durability)
                        },
                    ));
                }
                None => self.vanish(&stack.item, stack.count),
            }
        }
        Some(stacks)
    }
}
