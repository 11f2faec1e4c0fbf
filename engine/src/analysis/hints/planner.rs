//! From an aim down to the first thing to do about it.
//!
//! Each method states one requirement. It returns `Ok` if that is met, and otherwise halts with
//! the step towards it, so a plan reads as a list of requirements joined by `?`.

use super::advice::{Step, Want};
use super::atlas::PlaceId;
use super::gear::{Gear, Loadout, Readiness};
use super::habits::Habits;
use super::needs::{Fact, How};
use super::reachable::{MAX_DEPTH, Reachable};
use crate::game::View;
use crate::pack::{
    Body, Direction, Effect, Id, ItemId, KindId, Lock, Pack, Pos, QuestId, Service, Tool,
};
use crate::rules::{Blow, Odds, tool_for};
use crate::scenes::{Command, Scene};
use crate::state::{Pick, Stack};
use crate::world::{Pathfinder, Presence, ThingId, Tile};

const MOST_DETOURS: u32 = 40;
const MOST_TRIGGERS: u32 = 300;

pub(super) enum Halt {
    Next(Step),
    Stuck,
}

/// What a plan counts on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// So many may be stored, but not dropped.
    Owned(ItemId, u64),
    /// So many stay in the bag.
    Carried(ItemId, u32),
}

pub(super) type Progress = Result<(), Halt>;

pub(super) fn next(step: Step) -> Progress {
    Err(Halt::Next(step))
}

pub(super) struct Planner<'a> {
    pub pack: &'a Pack,
    pub view: View<'a>,
    pub reachable: &'a Reachable,
    pub loadout: Loadout<'a>,
    pub habits: Habits,
    pub paths: &'a mut Pathfinder,
    /// Whether a plan must not lead to another zone.
    pub stays_in_zone: bool,
    /// How many more triggers and conditions may be followed.
    pub effort: u32,
    /// What must come before the walk that the step is: taking off, or landing.
    pub prelude: Option<Command>,
    /// The quest that the step is for.
    pub quest: Option<QuestId>,
    /// The last foe that was found too strong.
    pub want: Option<Want>,
    /// What the requirements under way count on.
    pub keep: Vec<Keep>,
    /// The requirements under way, so that none is pursued for its own sake.
    pub open: Vec<Fact>,
    /// How many more times a way may be tried that is not the one the graph settled on.
    pub detours: u32,
    /// The last item found wanting, and by how many.
    pub lack: Option<(ItemId, u64)>,
    /// What the step is a walk to an NPC for.
    pub errand: Option<Command>,
    /// Whether the step is on the way to a rest.
    pub needs_rest: bool,
    /// Whether it is on the way back up.
    pub is_climbing: bool,
}

impl<'a> Planner<'a> {
    pub fn new(
        view: View<'a>,
        habits: Habits,
        reachable: &'a Reachable,
        paths: &'a mut Pathfinder,
    ) -> Self {
        Self {
            pack: view.pack(),
            view,
            reachable,
            loadout: Loadout::new(view, habits),
            habits,
            paths,
            stays_in_zone: false,
            effort: MOST_TRIGGERS,
            prelude: None,
            quest: None,
            want: None,
            keep: Vec::with_capacity(32),
            open: Vec::with_capacity(16),
            detours: MOST_DETOURS,
            lack: None,
            errand: None,
            needs_rest: false,
            is_climbing: false,
        }
    }

    /// Forgets the last plan.
    pub fn start_over(&mut self) {
        self.keep.clear();
        self.is_climbing = false;
        (self.lack, self.errand, self.detours) = (None, None, MOST_DETOURS);
        (self.stays_in_zone, self.effort, self.prelude, self.quest) =
            (false, MOST_TRIGGERS, None, None);
    }

    pub fn pursue(&mut self, fact: Fact, plan: impl FnOnce(&mut Self) -> Progress) -> Progress {
        if self.open.len() >= MAX_DEPTH || self.open.contains(&fact) {
            return Err(Halt::Stuck);
        }
        let kept = self.keep.len();
        self.open.push(fact);
        let progress = plan(self);
        self.open.pop();
        self.keep.truncate(kept);
        progress
    }

    pub fn win(&mut self) -> Progress {
        match self.reachable.way(Fact::Win).map(|way| way.how) {
            Some(How::Clearing(kind)) => self.clear(kind, None),
            Some(How::Using(item)) => self.use_one(item, None),
            _ => Err(Halt::Stuck),
        }
    }

    pub fn use_one(&mut self, item: ItemId, gift: Option<ItemId>) -> Progress {
        self.own(item, 1)?;
        self.carry(item, 1)?;
        if self.view.player().bag.count(item) > 1 {
            gift.map_or(Ok(()), |gift| self.have_room_for(gift))?;
        }
        let command = Command::Use(Pick::Item(item));
        self.view.check_on_map(command).map_or(Err(Halt::Stuck), |()| next(Step::Do(command)))
    }

    /// Harvests or beats the nearest thing of a kind, with room for `prize`.
    pub fn clear(&mut self, kind: KindId, prize: Option<ItemId>) -> Progress {
        self.pursue(Fact::Meet(kind), |this| {
            let (place, things) = this.site_for(Fact::Meet(kind))?;
            // Getting a key may take another gear, so it comes before this one is packed.
            this.have_keys_for(&this.obstacles_before(place))?;
            this.be_able_to_clear(kind, prize)?;
            this.reach(place)?;
            this.touch(|this, thing| this.view.world()[thing].kind == kind)?;
            this.get_past_creatures(things)?;
            this.await_return(kind, things)
        })
    }

    fn be_able_to_clear(&mut self, kind: KindId, prize: Option<ItemId>) -> Progress {
        let (record, lack) = (&self.pack[kind], self.lack);
        if let Some(need) = record.harvest.as_ref().and_then(|harvest| harvest.tool) {
            self.have_tool(need)?;
        }
        if let Some(foe) = &record.body {
            self.be_ready_for(kind, foe)?;
        }
        self.have_keys(record.lock.as_ref().filter(|_| record.door.is_some()))?;
        self.lack = lack;
        self.shed_junk_for(record.spoils())?;
        let harvested =
            record.harvest.as_ref().and_then(|harvest| Effect::gifts(&harvest.on_harvest).next());
        let Some(prize) = prize.or(harvested.map(|(item, _)| item)) else { return Ok(()) };
        let is_lone_dose = |stack: &Stack| {
            stack.count == 1 && self.pack[stack.item].remedy(self.view.max_hp()).is_some()
        };
        let needs_a_dose = |odds: Odds| odds.expected_damage >= self.view.actor().hp.into();
        // A dose that is drunk in the fight leaves its slot for the prize.
        match self.view.player().bag.slots().iter().any(is_lone_dose)
            && self.view.odds_against_kind(kind).is_some_and(needs_a_dose)
        {
            true => Ok(()),
            false => self.have_room_for(prize),
        }
    }

    fn have_keys(&mut self, lock: Option<&Lock>) -> Progress {
        let keys = || lock.iter().flat_map(|lock| &lock.requires);
        self.keep.extend(keys().map(|&(item, count)| Keep::Owned(item, count.into())));
        keys().try_for_each(|&(item, count)| self.own(item, count.into()))?;
        keys().try_for_each(|&(item, count)| self.carry(item, count))
    }

    fn have_tool(&mut self, need: Tool) -> Progress {
        let (pack, player) = (self.pack, self.view.player());
        if let Ok(slot) = tool_for(pack, &player.bag, need) {
            let tool = player.bag.stacks()[slot];
            self.keep.push(Keep::Carried(tool.item, 1));
            return self.have_spare_for(tool.item, need);
        }
        let (Fact::Sound(item), how) =
            self.reachable.resolve(Fact::Equipped(need), |fact| matches!(fact, Fact::Sound(_)))
        else {
            return Err(Halt::Stuck);
        };
        match how {
            None => self.carry_sound(item, 1)?,
            Some(How::Repairing) if player.owned(item) > 0 => {
                self.lack = None;
                self.carry(item, 1)?;
                self.at_npc(Fact::Served(Service::Repair), Command::Repair)?;
            }
            Some(_) => self.own(item, player.owned(item) + 1)?,
        }
        Err(Halt::Stuck)
    }

    /// Where nobody repairs, a tool may be needed to make its own successor.
    fn have_spare_for(&mut self, tool: ItemId, need: Tool) -> Progress {
        let (pack, player) = (self.pack, self.view.player());
        let Some(full) = pack[tool].durability.filter(|_| {
            self.reachable.renewables[tool.index()] && !self.reachable.is_served(Service::Repair)
        }) else {
            return Ok(());
        };
        let alike = player
            .bag
            .stacks()
            .iter()
            .chain(player.chest.stacks())
            .filter(|stack| pack[stack.item].tool.is_some_and(|other| other.meets(need)));
        let uses_left: u64 = alike
            .map(|stack| u64::from(stack.durability.unwrap_or(u32::MAX)) * u64::from(stack.count))
            .fold(0, u64::saturating_add);
        if uses_left.saturating_mul(3) > u64::from(full) * 2
            || self.open.contains(&Fact::Supply(tool))
        {
            return Ok(());
        }
        // It may take the very material that is being gathered, so it is planned afresh.
        let open = std::mem::take(&mut self.open);
        let progress = self.own(tool, player.owned(tool) + 1);
        self.open = open;
        match progress {
            Err(Halt::Stuck) => Ok(()),
            progress => progress,
        }
    }

    pub fn be_ready_for(&mut self, kind: KindId, foe: &Body) -> Progress {
        let (pack, view) = (self.pack, self.view);
        if pack.has_rich_fights() {
            return self.be_fit_for(kind);
        }
        let readiness = self.loadout.readiness(foe);
        if readiness != Readiness::Ready {
            self.drink_what_is_not_wasted()?;
        }
        if readiness == Readiness::Unready {
            return self.put_on(self.reachable.gear_against(kind).ok_or(Halt::Stuck)?);
        }
        let gear = self.reachable.gear_against(kind);
        let pieces = gear.into_iter().flat_map(|gear| gear.weapons.iter().chain(&gear.armor));
        self.keep.extend(pieces.map(|&item| Keep::Carried(item, 1)));
        if readiness == Readiness::ReadyWithHealing {
            let remedies = view
                .player()
                .bag
                .stacks()
                .iter()
                .filter(|stack| pack[stack.item].remedy(view.max_hp()).is_some());
            self.keep.extend(remedies.map(|stack| Keep::Owned(stack.item, stack.count.into())));
        }
        Ok(())
    }

    /// Whether a foe can be beaten as things stand, with no healing.
    pub fn is_ready_for(&self, kind: KindId) -> bool {
        match self.pack.has_rich_fights() {
            true => self
                .reachable
                .prowess
                .cost(kind)
                .is_some_and(|it| it.damage < self.view.actor().hp.into()),
            false => self.pack[kind]
                .body
                .as_ref()
                .is_some_and(|foe| self.loadout.readiness(foe) == Readiness::Ready),
        }
    }

    pub fn drink_what_is_not_wasted(&mut self) -> Progress {
        let missing = self.view.max_hp().saturating_sub(self.view.actor().hp);
        let remedies = self.view.player().bag.stacks().iter().filter_map(|stack| {
            Some((self.pack[stack.item].remedy(self.view.max_hp())?, stack.item))
        });
        match remedies
            .filter(|&(heals, _)| (1..=missing).contains(&heals))
            .min_by_key(|&(heals, _)| heals)
        {
            Some((_, item)) => self.use_one(item, None),
            None => Ok(()),
        }
    }

    /// First all of it is owned, since making it takes slots; only then is the bag packed.
    fn put_on(&mut self, gear: &Gear) -> Progress {
        let (player, can_repair) = (self.view.player(), self.reachable.is_served(Service::Repair));
        let copies =
            |item: ItemId| gear.weapons.iter().filter(|&&other| other == item).count() as u32;
        let pieces = gear
            .weapons
            .iter()
            .map(|&item| (item, copies(item)))
            .chain(gear.armor.map(|armor| (armor, 1)));
        let load = pieces.chain(gear.remedy.map(|remedy| (remedy.item, remedy.most)));
        let unmade =
            |item: ItemId| gear.new_weapons.iter().filter(|&&new| new == item).count() as u64;
        self.keep.extend(
            load.clone().map(|(item, count)| Keep::Owned(item, u64::from(count) - unmade(item))),
        );
        for &item in &gear.new_weapons {
            self.obtain(item, 1, 0)?;
        }
        gear.armor.map_or(Ok(()), |armor| self.own(armor, 1))?;
        if let Some(spring) = self.reachable.spring.filter(|_| self.view.actor().hp < gear.hp) {
            self.clear(spring, None)?;
        }
        if let Some(remedy) = gear.remedy {
            let to_drink = gear.hp.saturating_sub(self.view.actor().hp).div_ceil(remedy.heals);
            let to_spare = to_drink.min(self.batch(remedy.item));
            match self.stock_up(remedy.item, remedy.most + to_spare) {
                // With no room for more, drinking makes some.
                Ok(()) | Err(Halt::Stuck) if to_drink > 0 && player.owned(remedy.item) > 0 => {
                    self.use_one(remedy.item, None)?
                }
                progress => progress?,
            }
        }
        self.lack = None;
        self.keep.extend(load.clone().map(|(item, count)| Keep::Carried(item, count)));
        for (item, count) in load {
            if can_repair { self.carry(item, count)? } else { self.carry_sound(item, count)? }
        }
        let is_worn = |stack: &Stack| {
            gear.weapons.contains(&stack.item)
                && stack.durability != self.pack[stack.item].durability
        };
        if can_repair && player.bag.stacks().iter().any(is_worn) {
            self.at_npc(Fact::Served(Service::Repair), Command::Repair)?;
        }
        Ok(())
    }

    /// How many of an item are worth making in one trip.
    fn batch(&self, item: ItemId) -> u32 {
        if self.reachable.renewables[item.index()] {
            (self.pack.player.slots / 3).clamp(1, 4)
        } else {
            1
        }
    }

    /// Owns `count` of an item. If a trip is needed anyway, it brings a batch.
    pub fn stock_up(&mut self, item: ItemId, count: u32) -> Progress {
        if self.view.player().owned(item) >= count.into() {
            return Ok(());
        }
        match self.own(item, count.max(self.batch(item)).into()) {
            Err(Halt::Stuck) => self.own(item, count.into()),
            progress => progress,
        }
    }

    /// The place that a fact is reached at, and the things there.
    pub fn site_for(&self, fact: Fact) -> Result<(PlaceId, &'a [ThingId]), Halt> {
        let (_, Some(How::Visiting(site))) = self.reachable.resolve(fact, |_| false) else {
            return Err(Halt::Stuck);
        };
        let (&(place, _), things) =
            self.reachable.atlas.sites.get_index(site).ok_or(Halt::Stuck)?;
        Ok((place, things))
    }

    /// Gives a command to an NPC of the site that `service` is reached at.
    pub fn at_npc(&mut self, service: Fact, command: Command) -> Progress {
        if self.view.check(command).is_ok()
            || matches!(command, Command::Craft(id, _) if self.pack[id].is_by_hand)
        {
            return next(Step::Do(command));
        }
        let (place, npcs) = self.site_for(service)?;
        self.errand = Some(command);
        self.reach(place)?;
        if matches!(self.view.scene(), Scene::Npc(npc) if npcs.contains(&npc)) {
            return Err(Halt::Stuck);
        }
        self.touch(|_, thing| npcs.contains(&thing))?;
        self.get_past_creatures(npcs)?;
        self.await_hours(|thing| npcs.contains(&thing))?;
        Err(Halt::Stuck)
    }

    /// The portals and the things to clear on the way to a place, in order.
    fn obstacles_before(&self, place: PlaceId) -> Vec<ThingId> {
        let (mut fact, mut obstacles) = (Fact::Reach(place), Vec::new());
        while let Some(way) = self.reachable.way(fact) {
            if let How::Passing(thing) = way.how {
                obstacles
                    .extend((self.view.world()[thing].presence == Presence::Here).then_some(thing));
            }
            fact = self.reachable.needs.fact(way.needs[0]);
        }
        obstacles.reverse();
        obstacles
    }

    /// Every key is fetched before setting out, or the way back for one would be the way on again.
    fn have_keys_for(&mut self, obstacles: &[ThingId]) -> Progress {
        for (index, &thing) in obstacles.iter().enumerate() {
            let Some(lock) = self.view.world().lock_on(thing) else { continue };
            match self.pursue(Fact::Passable(thing), |this| this.have_keys(Some(lock))) {
                Err(Halt::Stuck) if index > 0 => break,
                progress => progress?,
            }
            let keys = lock.requires.iter();
            self.keep.extend(keys.flat_map(|&(item, count)| {
                [Keep::Owned(item, count.into()), Keep::Carried(item, count)]
            }));
        }
        Ok(())
    }

    /// Nothing stands between the player and a place.
    fn reach(&mut self, place: PlaceId) -> Progress {
        let obstacles = self.obstacles_before(place);
        let Some(&first) = obstacles.first() else { return Ok(()) };
        self.have_keys_for(&obstacles)?;
        self.pursue(Fact::Passable(first), |this| {
            this.be_able_to_clear(this.view.world()[first].kind, None)?;
            this.touch(|_, thing| thing == first)?;
            this.get_past_creatures(&[first])?;
            Err(Halt::Stuck)
        })
    }

    /// Halts with the way to the nearest wanted thing, if one can be walked to.
    pub fn touch(&mut self, is_wanted: impl Fn(&Self, ThingId) -> bool) -> Progress {
        let mut paths = std::mem::take(self.paths);
        let (view, here, this) = (self.view, self.view.actor().pos, &*self);
        // On the map, each foe that is passed strikes a blow. The way is as quiet as can be.
        let toll = |pos: Pos| {
            let foes = pos.neighbours().into_iter().filter_map(|it| view.situation().foe_at(it));
            let blows =
                foes.map(|foe| (is_wanted(this, foe), view.blow_of(view.world()[foe].kind)));
            let (sum, wanted) =
                blows.fold((0, 0), |(sum, wanted): (u32, u32), (is_wanted, blow)| {
                    let most = blow.map_or(0, Blow::most);
                    (sum.saturating_add(most), if is_wanted { wanted.max(most) } else { wanted })
                });
            sum - wanted
        };
        // Traps that have been found, and floors that slide, are gone round.
        let is_firm = |tile: &Tile| {
            !tile.blocks && (!this.pack.needs.shifts() || this.pack[tile.terrain].is_harmless())
        };
        let bearable =
            [0, view.actor().hp / 16, view.actor().hp / 6, view.actor().hp / 3].into_iter();
        let quiet = bearable
            .filter(|_| this.pack.fight.on_map || this.pack.needs.shifts())
            .find_map(|most| {
                let can_cross = |pos: Pos, tile: &Tile| is_firm(tile) && toll(pos) <= most;
                paths.route_by(view.map(), here, can_cross, |thing| is_wanted(this, thing))
            });
        let route = quiet.or_else(|| paths.route(view.map(), here, |thing| is_wanted(this, thing)));
        *self.paths = paths;
        route.map_or_else(
            || self.go_round_to(|thing| is_wanted(self, thing)),
            |route| next(Step::Touch(route)),
        )
    }

    /// Halts with what would bring a wanted thing that is away.
    pub fn await_hours(&mut self, is_wanted: impl Fn(ThingId) -> bool) -> Progress {
        let (view, pack) = (self.view, self.pack);
        let mut away = view
            .world()
            .things()
            .take_while(|_| pack.needs.hours)
            .filter(|&(id, it)| it.presence == Presence::Away && is_wanted(id));
        let Some((_, thing)) = away.next() else { return Ok(()) };
        or_else(self.satisfy_all(&pack[thing.kind].nature.present))?;
        or_else(self.travel(thing.zone))?;
        or_else(self.seek_out(thing))?;
        let steps_off = Direction::ALL
            .into_iter()
            .find(|&way| view.actor().pos == thing.home && view.can_step(way));
        steps_off.map_or(Ok(()), |way| next(Step::Do(Command::Move(way))))?;
        if pack.calendar.is_some() { next(Step::Await(thing.kind)) } else { Ok(()) }
    }

    fn await_return(&mut self, kind: KindId, things: &[ThingId]) -> Progress {
        let (world, here) = (self.view.world(), self.view.actor());
        let mut returning = things
            .iter()
            .map(|&thing| &world[thing])
            .filter(|thing| thing.presence == Presence::Returning)
            .peekable();
        if returning.peek().is_none() {
            return self.await_hours(|thing| things.contains(&thing)).and(Err(Halt::Stuck));
        }
        if !returning.any(|thing| (thing.zone, thing.pos) == (here.zone, here.pos)) {
            return next(Step::Await(kind));
        }
        let way_off = Direction::ALL
            .into_iter()
            .find(|&way| self.view.tile_towards(way).is_some_and(|tile| tile.is_free()));
        next(Step::Do(Command::Move(way_off.ok_or(Halt::Stuck)?)))
    }
}

/// The first of some plans that is not stuck.
pub(super) fn first_of<T>(
    options: impl IntoIterator<Item = T>,
    plan: impl FnMut(T) -> Progress,
) -> Progress {
    options
        .into_iter()
        .map(plan)
        .find(|progress| matches!(progress, Err(Halt::Next(_))))
        .unwrap_or(Err(Halt::Stuck))
}

/// Lets a plan go on to its next idea, unless this one has a step.
pub(super) fn or_else(progress: Progress) -> Progress {
    match progress {
        Err(Halt::Stuck) => Ok(()),
        progress => progress,
    }
}
