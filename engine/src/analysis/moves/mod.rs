//! Every move of a game of one seat, by the real rules. Where the game is at rest, a walk is part of
//! the move that it leads to. Elsewhere each step is a move.

mod boons;
mod burdens;
mod pushing;
mod rest;
mod shortcuts;

use self::rest::{Region, Stance, take_stance};
use self::shortcuts::Shortcuts;
use crate::game::{Fall, Falls, Game, StateKey, View};
use crate::pack::{Asset, Direction, Effect, Id, ItemId, MAX_SIGHT, Pack, Pos, Trigger};
use crate::scenes::Command;
use crate::state::{Count, Event, Events, Refusal, SeatId};

const SEAT: SeatId = SeatId::FIRST;
/// Making more at once may fit in the bag where one does not. Up to so many are tried.
const LARGEST_BATCH: u32 = 100;

/// Which items may be dropped or stored. Each can lie on any tile, so the fewer the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    /// None.
    #[default]
    Hold,
    /// Those that it may be better not to carry.
    Burdens,
    /// Any, as matters only once the bag has been short of room.
    All,
}

/// What the moves of a state left out, or took for granted.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Doubts {
    /// The freedom that it takes to miss nothing.
    pub needs: Freedom,
    /// Whether any move could end in more than one way.
    pub has_luck: bool,
    /// Whether some were not tried, as there were too many or the search was told to stop.
    pub is_partial: bool,
    /// What met a limit, where shortcuts trust that there is none.
    pub limited: Option<Asset>,
}

/// A command, with the walk before it and the way that the dice fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    stance: Option<Stance>,
    command: Command,
    fall: Fall,
}

/// Equal for two games from which the same can be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    key: StateKey,
    /// Whether the player could stay in it for ever, and walk about, with nothing changing.
    pub is_at_rest: bool,
}

/// Lists the moves of one pack's games.
#[derive(Clone, Debug)]
pub struct Moves {
    freedom: Freedom,
    /// If not, every way that dice can fall is a move of its own.
    has_own_dice: bool,
    is_burden: Vec<bool>,
    /// Whether what may follow any deed depends on where the player stands.
    has_placed_sequels: bool,
    shortcuts: Option<Shortcuts>,
    pushes: Option<pushing::Pushes>,
}

/// Is shown each move, the game after it, and what happened. Says whether to go on.
type Visit<'a> = &'a mut dyn FnMut(Move, Game, &Events) -> bool;

impl Moves {
    /// With `has_own_dice`, the dice fall as the game's seed has them. Without, they fall in every way.
    pub fn new(pack: &Pack, freedom: Freedom, has_own_dice: bool) -> Self {
        let is_placed_sequel = |(trigger, effects): &(Trigger, &[Effect])| {
            matches!(
                trigger,
                Trigger::Finishing(_)
                    | Trigger::Saying(_)
                    | Trigger::Entering(_)
                    | Trigger::Time
                    | Trigger::Reaching(_)
                    | Trigger::Living(_)
            ) && pack.depends_on_place(effects)
        };
        Self {
            freedom,
            has_own_dice,
            is_burden: burdens::find(pack, has_own_dice),
            has_placed_sequels: pack.triggers().iter().any(is_placed_sequel),
            shortcuts: None,
            pushes: None,
        }
    }

    /// All the moves of a pack with pushables, for a search that takes the most promising first.
    pub fn for_puzzles(start: &Game) -> Option<Self> {
        let moves = || Self {
            pushes: Some(pushing::Pushes::of(start)),
            ..Self::new(start.pack(), Freedom::Hold, true)
        };
        start.pack().has_puzzles().then(moves)
    }

    /// That of a game. With shortcuts, health is no part of it.
    pub fn position(&self, game: &Game) -> Position {
        let key_of =
            |game: &Game| if self.has_own_dice { game.key_with_dice() } else { game.key() };
        let view = game.view(SEAT);
        let stance = Region::of(game)
            .and_then(|it| it.usual_stance(view.actor().pos, view.player().powers.facing));
        if stance.is_none() && self.shortcuts.is_none() && !view.pack().has_puzzles() {
            return Position { key: key_of(game), is_at_rest: false };
        }
        let mut usual = game.clone();
        stance.into_iter().for_each(|stance| take_stance(&mut usual, stance));
        if view.pack().has_puzzles() {
            pushing::sort_pushables(&mut usual);
        }
        if self.shortcuts.is_some() {
            usual.state.world.set_hp(view.player().actor, 1);
        }
        Position { key: key_of(&usual), is_at_rest: stance.is_some() }
    }

    /// Shows `visit` each move from a game, until it says to stop.
    pub fn each(&self, game: &Game, visit: Visit<'_>) -> Doubts {
        let (view, mut doubts) = (game.view(SEAT), Doubts::default());
        let is_burden = |item: ItemId| {
            self.is_burden[item.index()]
                && self.shortcuts.as_ref().is_none_or(|it| !it.is_boon(Asset::Item(item)))
        };
        if view.player().bag.stacks().iter().any(|stack| is_burden(stack.item)) {
            doubts.needs = Freedom::Burdens;
        }
        let Some(region) = Region::of(game) else {
            for command in self.commands(view, &mut doubts) {
                self.try_all_ways(game, (None, command), &mut doubts, visit);
            }
            return doubts;
        };
        if let Some((step, after, events)) = self.free_move(game, &region, &mut doubts) {
            visit(step, after, &events);
            return doubts;
        }
        let is_errand = |from: Pos, command| match command {
            Command::Move(way) => !region.has(from.step(way)),
            _ => !matches!(command, Command::Wait | Command::Face(_)),
        };
        let (mut done, mut needs_every_tile) = (Vec::new(), !game.state.ground.is_empty());
        for command in self
            .commands(view, &mut doubts)
            .into_iter()
            .filter(|&it| is_errand(view.actor().pos, it))
        {
            let mut is_local = self.could_be_local(view, command);
            self.try_all_ways(game, (None, command), &mut doubts, &mut |step, after, events| {
                is_local &= after.state.ground == game.state.ground && Region::of(&after).is_some();
                visit(step, after, events)
            });
            done.extend(is_local.then_some(command));
            needs_every_tile |= !is_local && !matches!(command, Command::Move(_));
        }
        for &pos in &region.tiles {
            let leads_on = |&way: &Direction| {
                let tile = view.map().get(pos.step(way)).filter(|_| !region.has(pos.step(way)));
                let is_joined = view.map().get(pos.step(way)).is_none()
                    && view.pack()[view.actor().zone].edges[way as usize].is_some();
                is_joined || tile.is_some_and(|tile| tile.thing.is_some() || view.can_cross(tile))
            };
            let exits =
                Vec::from_iter(Direction::ALL.into_iter().filter(leads_on).map(Command::Move));
            for stance in region.stances_at(pos).filter(|_| needs_every_tile || !exits.is_empty()) {
                if doubts.is_partial {
                    return doubts;
                }
                let mut there = game.clone();
                take_stance(&mut there, stance);
                let commands = match needs_every_tile {
                    true => self.commands(there.view(SEAT), &mut doubts),
                    false => exits.clone(),
                };
                for command in
                    commands.into_iter().filter(|it| is_errand(pos, *it) && !done.contains(it))
                {
                    self.try_all_ways(&there, (Some(stance), command), &mut doubts, visit);
                }
            }
        }
        doubts
    }

    /// Makes a move by ordinary commands, its walk included. `watch` is shown the game before each, and what it did.
    pub fn play(
        &self,
        game: &mut Game,
        step: Move,
        mut watch: impl FnMut(&Game, Command, &Events),
    ) -> Result<(), Refusal> {
        let here = game.view(SEAT).actor().pos;
        let walk = step.stance.and_then(|stance| Some(Region::of(game)?.steps(here, stance)));
        let walk = walk.into_iter().flatten().map(|way| Move {
            stance: None,
            command: Command::Move(way),
            fall: Fall::default(),
        });
        let (mut trial, mut events) = (game.clone(), Events::default());
        step.stance.into_iter().for_each(|stance| take_stance(&mut trial, stance));
        let (_, blows) = self.apply(&mut trial, step, &mut events, false)?;
        let blow = Move { stance: None, command: Command::Attack, fall: Fall::default() };
        let turn = step
            .stance
            .and_then(|(_, facing)| facing)
            .filter(|_| game.pack().has_turning())
            .map(|way| Move { command: Command::Face(way), ..blow });
        for step in walk.chain(turn).chain([step]).chain((0..blows).map(|_| blow)) {
            let (before, mut events) = (game.clone(), Events::default());
            if step.command == Command::Face(game.view(SEAT).player().powers.facing) {
                continue;
            }
            self.give(game, step, &mut events)?;
            watch(&before, step.command, &events);
        }
        Ok(())
    }

    /// Makes a move that was listed for this game, with no walking.
    pub fn make(&self, game: &mut Game, step: Move) -> Result<(), Refusal> {
        step.stance.into_iter().for_each(|stance| take_stance(game, stance));
        self.apply(game, step, &mut Events::default(), false).map(drop)
    }

    /// Says in how many ways the dice could have fallen, and how many blows followed the command.
    fn apply(
        &self,
        game: &mut Game,
        step: Move,
        events: &mut Events,
        is_unhurt: bool,
    ) -> Result<([u64; 3], u32), Refusal> {
        let ways = self.give(game, step, events)?;
        Ok(if ways == [1; 3] { self.fight_on(game, events, is_unhurt) } else { (ways, 0) })
    }

    fn give(&self, game: &mut Game, step: Move, events: &mut Events) -> Result<[u64; 3], Refusal> {
        match self.has_own_dice {
            true => game.apply(SEAT, step.command, events).map(|()| [1; 3]),
            false => game.apply_with((SEAT, step.command), step.fall, events),
        }
    }

    fn try_all_ways(
        &self,
        game: &Game,
        (stance, command): (Option<Stance>, Command),
        doubts: &mut Doubts,
        visit: Visit<'_>,
    ) {
        let is_shortage = |event| matches!(event, Event::SetDown { .. } | Event::LeftBehind { .. });
        if let Err(refusal) = game.view(SEAT).check(command) {
            doubts.needs = if is_for_want_of_room(refusal) { Freedom::All } else { doubts.needs };
            return;
        }
        let (mut falls, mut next, mut events) =
            (Falls::default(), Some(Fall::default()), Events::default());
        while let Some(fall) = next.filter(|_| !doubts.is_partial) {
            let (step, mut after) = (Move { stance, command, fall }, game.clone());
            events.clear();
            let Ok((ways, _)) = self.apply(&mut after, step, &mut events, false) else { return };
            self.note_limits([game, &after], &events, doubts);
            doubts.has_luck |= ways != [1; 3];
            doubts.needs =
                if events.seen_by(SEAT).any(is_shortage) { Freedom::All } else { doubts.needs };
            doubts.is_partial |= !visit(step, after, &events);
            next = falls.after(fall, ways).unwrap_or_else(|()| {
                doubts.is_partial = true;
                None
            });
        }
    }

    /// The scene's menu, with what it leaves to be typed. Some will be refused.
    fn commands(&self, view: View<'_>, doubts: &mut Doubts) -> Vec<Command> {
        let mut all = Vec::new();
        for choice in view.choices() {
            let is_cramped = choice.refusal.is_some_and(is_for_want_of_room);
            doubts.needs = if is_cramped { Freedom::All } else { doubts.needs };
            let batches = (2..=LARGEST_BATCH).filter(|_| is_cramped).map(Count::Exactly);
            match choice.command {
                Command::Drop(pick, _) | Command::Store(pick, _) => {
                    let item = pick.item_in(view.player().bag.stacks());
                    let is_burden = item.is_ok_and(|item| self.is_burden[item.index()]);
                    if self.freedom < if is_burden { Freedom::Burdens } else { Freedom::All } {
                        continue;
                    }
                }
                // In a plain pack it only leaves the foe whole again.
                Command::Flee if self.shortcuts.is_some() => continue,
                Command::Cast(skill, _) if view.pack().has_aimed_areas => {
                    all.extend(Direction::ALL.map(|way| Command::Cast(skill, Some(way))));
                }
                Command::Throw(pick, usual) => {
                    let (here, reach) = (view.actor().pos, MAX_SIGHT as i16);
                    let tiles = (-reach..=reach)
                        .flat_map(|dy| (-reach..=reach).map(move |dx| here.offset(dx, dy)));
                    all.extend(
                        tiles
                            .filter(|&it| it != usual)
                            .map(|it| Command::Throw(pick, it))
                            .filter(|&it| view.check(it).is_ok()),
                    );
                }
                Command::Craft(recipe, _) => {
                    all.extend(batches.map(|count| Command::Craft(recipe, count)))
                }
                Command::Buy(item, _) => all.extend(batches.map(|count| Command::Buy(item, count))),
                Command::Sell(pick, _) => {
                    all.extend(batches.map(|count| Command::Sell(pick, count)))
                }
                _ => {}
            }
            all.push(choice.command);
        }
        // Of two ways to let time pass, the plain one is found first.
        all.sort_by_key(|&command| command != Command::Wait);
        all
    }

    /// Whether by its account, a command does the same on any tile.
    fn could_be_local(&self, view: View<'_>, command: Command) -> bool {
        let pack = view.pack();
        let effects = match command {
            Command::Use(pick) => {
                pick.item_in(view.player().bag.stacks()).ok().map(|item| &pack[item].on_use)
            }
            Command::Equip(_) | Command::Unequip(_) | Command::Craft(..) => {
                return !self.has_placed_sequels;
            }
            Command::Cast(id, _) | Command::Charge(id) => {
                pack[id].skill.as_ref().map(|skill| &skill.effects)
            }
            _ => None,
        };
        // One who flies is over ground of all sorts, and may land on any.
        !self.has_placed_sequels
            && !view.player().powers.flies
            && effects.is_some_and(|effects| !effects.is_empty() && !pack.depends_on_place(effects))
    }
}

fn is_for_want_of_room(refusal: Refusal) -> bool {
    matches!(refusal, Refusal::NoRoom(_) | Refusal::TooManyWeapons(_) | Refusal::TooMuchArmor(_))
}
