//! What a search of a plain pack can leave out, and still miss no win and no better one. A fight with no
//! choice in it is one move. What is free is taken at once. Of two states that differ only in health, the
//! healthier stands for both.

use super::rest::{Region, take_stance};
use super::{Doubts, Freedom, Move, Moves, SEAT, boons};
use crate::game::{Fall, Game, View};
use crate::pack::{Asset, Direction, FormulaId, Id, Pos};
use crate::scenes::{Command, Scene};
use crate::state::{Event, Events};
use crate::world::{Presence, ThingId};

#[derive(Clone, Debug)]
pub(super) struct Shortcuts {
    boons: Vec<Asset>,
    /// For each kind.
    is_windfall: Vec<bool>,
}

impl Shortcuts {
    fn new(start: &Game, boons: Vec<Asset>) -> Self {
        let (pack, world) = (start.pack(), &start.state.world);
        // Otherwise clearing a thing far from a portal could change where it lands the player.
        let has_landings = pack.zones.ids().all(|zone| {
            let is_landing = |pos| {
                world
                    .map(zone)
                    .get(pos)
                    .is_some_and(|it| it.is_free() && pack[it.terrain].is_harmless())
            };
            world.portal_ends(zone).all(|(_, end)| end.neighbours().into_iter().any(is_landing))
        });
        let is_windfall: Vec<bool> =
            boons::windfalls(pack, &boons).into_iter().map(|it| it && has_landings).collect();
        Self { boons, is_windfall }
    }

    pub fn is_boon(&self, asset: Asset) -> bool {
        self.boons.contains(&asset)
    }
}

/// How much of it the player has, and the most that they could.
fn amount(view: View<'_>, asset: Asset) -> (u32, u32) {
    match asset {
        Asset::Item(item) => (view.player().bag.count(item), view.pack()[item].stack),
        Asset::Counter(id) => (view.player().powers.own(id), view.pack()[id].max),
        _ => (view.actor().hp, view.max_hp()),
    }
}

impl Moves {
    /// Only those that are worth making, if the pack is plain enough to tell. They hold while no dice are rolled.
    /// `prize` is a formula that is to be high at the win.
    pub fn with_shortcuts(start: &Game, prize: Option<FormulaId>) -> Option<Self> {
        let boons = Some(boons::find(start.pack(), prize)).filter(|it| !it.is_empty())?;
        let shortcuts = Shortcuts::new(start, boons);
        Some(Self { shortcuts: Some(shortcuts), ..Self::new(start.pack(), Freedom::Hold, false) })
    }

    /// The same with no trust in what met a limit, unless that leaves no shortcut.
    pub fn without(&self, start: &Game, limited: Asset) -> Option<Self> {
        let mut boons = self.shortcuts.as_ref()?.boons.clone();
        boons.retain(|&it| it != limited);
        let is_sound = limited != Asset::Health || !boons::can_refuse_healing(start.pack());
        is_sound.then(|| Self { shortcuts: Some(Shortcuts::new(start, boons)), ..self.clone() })
    }

    /// A search takes the lowest first. With shortcuts it can only grow as a game goes on, so that each state is come to
    /// at its healthiest. For puzzles it is how far off the end seems.
    pub fn rank(&self, game: &Game) -> u32 {
        if let Some(pushes) = &self.pushes {
            return pushes.remoteness(game);
        }
        let things = self.shortcuts.iter().flat_map(|_| game.state.world.things());
        things.filter(|(_, thing)| thing.presence == Presence::Gone).count() as u32
    }

    /// A move after which the player is no worse off in anything.
    pub(super) fn free_move(
        &self,
        game: &Game,
        region: &Region,
        doubts: &mut Doubts,
    ) -> Option<(Move, Game, Events)> {
        let (shortcuts, view) = (self.shortcuts.as_ref()?, game.view(SEAT));
        let (pack, world, map) = (view.pack(), &game.state.world, view.map());
        let has_portal = |pos: Pos| {
            map.get(pos)
                .and_then(|it| it.thing)
                .is_some_and(|it| pack[world[it].kind].portal.is_some())
        };
        let mut windfalls: Vec<(ThingId, Pos, Direction)> = Vec::new();
        for (pos, way) in region.tiles.iter().flat_map(|&pos| Direction::ALL.map(|way| (pos, way)))
        {
            let thing = map.get(pos.step(way)).and_then(|tile| tile.thing);
            if let Some(thing) = thing.filter(|&it| shortcuts.is_windfall[world[it].kind.index()])
                && !pos.step(way).neighbours().into_iter().any(has_portal)
                && windfalls.iter().all(|&(other, ..)| other != thing)
            {
                windfalls.push((thing, pos, way));
            }
        }
        windfalls.sort_by_key(|&(thing, ..)| pack[world[thing].kind].body.is_some());
        windfalls.into_iter().find_map(|(thing, pos, way)| {
            let step = Move {
                stance: Some((pos, None)),
                command: Command::Move(way),
                fall: Fall::default(),
            };
            let (mut after, mut events) = (game.clone(), Events::default());
            take_stance(&mut after, (pos, None));
            let (ways, _) = self.apply(&mut after, step, &mut events, true).ok()?;
            let then = after.view(SEAT);
            let is_free = ways == [1; 3]
                && after.state.world[thing].presence == Presence::Gone
                && then.scene() == Scene::Explore
                && pack[map[pos.step(way)].terrain].on_step.is_empty()
                && !events.seen_by(SEAT).any(|it| hurts(it, view));
            is_free.then(|| self.note_limits([game, &after], &events, doubts))?;
            Some((step, after, events))
        })
    }

    /// Strikes on while that is all there is to do, and the foe is the worse for it. Says how the dice could
    /// have fallen, and how many blows it struck. With `is_unhurt`, it stops once the player is hurt.
    pub(super) fn fight_on(
        &self,
        game: &mut Game,
        events: &mut Events,
        is_unhurt: bool,
    ) -> ([u64; 3], u32) {
        let (mut blows, health) = (0, game.view(SEAT).actor().hp);
        let is_forced = |view: View<'_>| {
            view.choices().iter().all(|it| matches!(it.command, Command::Attack | Command::Flee))
        };
        while let Scene::Fight(foe) = game.view(SEAT).scene()
            && (blows > 0 || (self.shortcuts.is_some() && is_forced(game.view(SEAT))))
        {
            let before = game.state.world[foe].hp;
            let Ok(ways) = game.apply_with((SEAT, Command::Attack), Fall::default(), events) else {
                break;
            };
            blows += 1;
            if ways != [1; 3]
                || game.state.world[foe].hp == before
                || (is_unhurt && game.view(SEAT).actor().hp < health)
            {
                return (ways, blows);
            }
        }
        ([1; 3], blows)
    }

    /// Sooner is not better for a boon that comes to its most.
    pub(super) fn note_limits(
        &self,
        [game, after]: [&Game; 2],
        events: &Events,
        doubts: &mut Doubts,
    ) {
        let Some(Shortcuts { boons, .. }) = &self.shortcuts else { return };
        let (view, then) = (game.view(SEAT), after.view(SEAT));
        let healed = events
            .seen_by(SEAT)
            .map(|it| if let Event::Healed { amount, .. } = it { amount } else { 0 });
        let healed = healed.fold(0, u32::saturating_add);
        let is_limited = |&asset: &Asset| match (amount(view, asset).0, amount(then, asset)) {
            (had, (_, most)) if asset == Asset::Health => had.saturating_add(healed) >= most,
            (had, (has, most)) => had < has && has >= most,
        };
        doubts.limited = doubts.limited.or(boons.iter().copied().find(is_limited));
    }
}

fn hurts(event: Event, view: View<'_>) -> bool {
    matches!(event, Event::Damaged { thing, amount: 1.., .. } if thing == view.player().actor)
}
