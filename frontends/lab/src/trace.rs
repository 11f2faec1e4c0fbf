//! What is noted of one game as it goes, beyond how it ends.

use tomlquest_bots::Temperament;
use tomlquest_engine::game::{Command, Culprit, Event, Game, SeatId, View};
use tomlquest_engine::pack::{CounterId, Id, ItemId, KindId, Pos, RecipeId, ZoneId};

use crate::game::{Activities, Budget, Ending, Played, Step, fall, play_for};
use crate::stuck::Standstill;

/// The sums over some turns that were spent in one zone, or at one level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stay {
    /// How many games these are of.
    pub games: u64,
    pub turns: u64,
    pub walking: u64,
    pub waiting: u64,
    /// The damage taken, in thousandths of full health.
    pub harm: u64,
    /// For each game, the most health that it lacked at once, likewise.
    pub deepest_wound: u64,
    pub xp: u64,
    pub items: u64,
    /// The defeats, and the games that were stuck.
    pub falls: u64,
    /// For each game, its most health and the hundredths of its best blow when it last left.
    pub max_hp: u64,
    pub blow: u64,
}

impl Stay {
    /// Adds those of other games.
    pub fn absorb(&mut self, other: &Self) {
        *self = Self {
            games: self.games + other.games,
            turns: self.turns + other.turns,
            walking: self.walking + other.walking,
            waiting: self.waiting + other.waiting,
            harm: self.harm + other.harm,
            deepest_wound: self.deepest_wound + other.deepest_wound,
            xp: self.xp.saturating_add(other.xp),
            items: self.items.saturating_add(other.items),
            falls: self.falls + other.falls,
            max_hp: self.max_hp + other.max_hp,
            blow: self.blow.saturating_add(other.blow),
        }
    }

    /// Adds a later one of the same game.
    fn go_on(&mut self, later: &Self) {
        let deepest_wound = self.deepest_wound.max(later.deepest_wound);
        self.absorb(later);
        *self = Self { games: 1, deepest_wound, max_hp: later.max_hp, blow: later.blow, ..*self };
    }
}

/// A zone or a level that a game came to, with the turn of that and all its time there.
pub(crate) type Stays<Key> = Vec<(Key, u64, Stay)>;

/// What a game did with an item or a skill.
#[derive(Clone, Copy, Default)]
pub(crate) struct Holding {
    /// The most that it had at once.
    pub most: u64,
    pub is_used: bool,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub zones: Stays<ZoneId>,
    pub levels: Stays<u32>,
    pub recipes: Vec<RecipeId>,
    pub items: Vec<Holding>,
    pub skills: Vec<Holding>,
    /// Whether one of each kind of thing was cleared or visited.
    pub is_met: Vec<bool>,
    pub revivals: Vec<Option<Culprit>>,
    /// Where it fell or was stuck.
    pub falls: Vec<(ZoneId, Pos)>,
    /// What each number that is shown was at the end.
    pub counters: Vec<(CounterId, u32)>,
    pub standstill: Option<Standstill>,
}

/// A game's trace so far.
struct Tracer {
    trace: Trace,
    /// The stay under way, with where, at what level, and what the turns had gone on before it.
    stay: Stay,
    zone: ZoneId,
    level: u32,
    before: Activities<u32>,
    /// Where the player was before the last command.
    last_pos: Pos,
}

/// Has a bot play a game to its end. Its trace holds only how it was stuck, unless it `is_detailed`.
pub(crate) fn play_traced(bot: Temperament, game: &mut Game, is_detailed: bool) -> (Played, Trace) {
    let budget = Budget::usual(game.pack());
    if !is_detailed {
        let (played, standstill) = play_for(bot, game, budget, |_| {});
        return (played, Trace { standstill, ..Trace::default() });
    }
    let mut tracer = Tracer::new(game.view(SeatId::FIRST));
    let (played, standstill) = play_for(bot, game, budget, |step| tracer.note(&step));
    (played, Trace { standstill, ..tracer.finish(game.view(SeatId::FIRST), &played) })
}

fn stay_of<Key: PartialEq>(stays: &mut Stays<Key>, key: Key, turn: u64) -> &mut Stay {
    let index = stays.iter().rposition(|it| it.0 == key).unwrap_or_else(|| {
        stays.push((key, turn, Stay { games: 1, ..Stay::default() }));
        stays.len() - 1
    });
    &mut stays[index].2
}

impl Tracer {
    fn new(view: View<'_>) -> Self {
        let (pack, player, actor) = (view.pack(), view.player(), view.actor());
        let mut trace = Trace {
            items: vec![Holding::default(); pack.items.len()],
            skills: vec![Holding::default(); pack.counters.len()],
            is_met: vec![false; pack.kinds.len()],
            ..Trace::default()
        };
        stay_of(&mut trace.zones, actor.zone, view.turn());
        stay_of(&mut trace.levels, player.level, view.turn());
        let (zone, level, last_pos) = (actor.zone, player.level, actor.pos);
        let mut tracer = Self {
            trace,
            stay: Stay::default(),
            zone,
            level,
            before: Activities::default(),
            last_pos,
        };
        player
            .bag
            .stacks()
            .iter()
            .chain(player.chest.stacks())
            .for_each(|it| tracer.have(view, it.item));
        tracer
    }

    fn have(&mut self, view: View<'_>, item: ItemId) {
        let (holding, record) = (&mut self.trace.items[item.index()], &view.pack()[item]);
        holding.most = holding.most.max(view.player().owned(item)).max(1);
        // These work from the bag, so to have one is to use it.
        holding.is_used |=
            record.worn.is_empty() && (record.tool.is_some() || record.armor.is_some());
    }

    fn meet(&mut self, kind: KindId) {
        self.trace.is_met[kind.index()] = true;
    }

    #[inline]
    fn note(&mut self, step: &Step<'_>) {
        let view = step.game.view(SeatId::FIRST);
        if let (SeatId::FIRST, Command::Craft(recipe, _)) = (step.seat, step.command)
            && !self.trace.recipes.contains(&recipe)
        {
            self.trace.recipes.push(recipe);
        }
        for event in step.events.seen_by(SeatId::FIRST) {
            if !matches!(event, Event::Moved { .. }) {
                self.note_event(event, step, view);
            }
        }
        self.last_pos = view.actor().pos;
        if (self.zone, self.level) != (view.actor().zone, view.player().level) {
            self.move_on(view, step.spent);
        }
    }

    fn note_event(&mut self, event: Event, step: &Step<'_>, view: View<'_>) {
        let (player, own_kind) = (view.player(), view.actor().kind);
        match event {
            Event::Gained { item, count, .. } => {
                self.stay.items += u64::from(count);
                self.have(view, item);
            }
            Event::Identified { item, .. } | Event::Taken { item, .. } => self.have(view, item),
            Event::Used { item }
            | Event::Threw { item, .. }
            | Event::Spent { item, .. }
            | Event::Sold { item, .. }
            | Event::Broke { item }
            | Event::Wielded { item }
            | Event::Equipped { item, .. } => self.trace.items[item.index()].is_used = true,
            Event::Cast { thing, skill, .. } if thing == player.actor => {
                self.trace.skills[skill.index()] = Holding { most: 1, is_used: true };
            }
            Event::GainedXp { amount } => self.stay.xp += u64::from(amount),
            Event::Damaged { thing, amount, hp, .. } if thing == player.actor => {
                let full = u64::from(view.max_hp().max(1));
                self.stay.harm += 1000 * u64::from(amount).min(full) / full;
                self.stay.deepest_wound = self
                    .stay
                    .deepest_wound
                    .max(1000_u64.saturating_sub(1000 * u64::from(hp) / full));
            }
            Event::Damaged { by, .. } if by == Some(own_kind) => {
                let weapon = player.bag.in_hand().map(|slot| player.bag.stacks()[slot].item);
                weapon.into_iter().for_each(|it| self.trace.items[it.index()].is_used = true);
            }
            Event::Cleared { kind, .. }
            | Event::Defeated { kind, .. }
            | Event::Opened { kind, .. }
            | Event::Touched { kind, .. }
            | Event::Met { kind, .. } => self.meet(kind),
            Event::Revived { .. } => {
                self.trace.revivals.extend(fall(step.events, view));
                self.fall_at(self.last_pos);
            }
            _ => {}
        }
    }

    fn fall_at(&mut self, pos: Pos) {
        self.stay.falls += 1;
        self.trace.falls.push((self.zone, pos));
    }

    /// Ends the stay under way, and begins one where the player now is.
    fn move_on(&mut self, view: View<'_>, spent: &Activities<u32>) {
        let total = |it: &Activities<u32>| {
            it.named().iter().map(|&(_, turns)| u64::from(turns)).sum::<u64>()
        };
        let stay = Stay {
            turns: total(spent) - total(&self.before),
            walking: (spent.walking - self.before.walking).into(),
            waiting: (spent.waiting - self.before.waiting).into(),
            max_hp: view.max_hp().into(),
            blow: view.best_blow().mean_hundredths(),
            ..std::mem::take(&mut self.stay)
        };
        let (turn, level) = (view.turn(), view.player().level);
        stay_of(&mut self.trace.zones, self.zone, turn).go_on(&stay);
        // The health of the next level has just been added.
        let rise = view
            .pack()
            .levels
            .get(level as usize - 1)
            .zip(view.pack().levels.get(self.level as usize - 1));
        let rise = rise.map_or(0, |(now, then)| now.max_hp.saturating_sub(then.max_hp));
        let max_hp = stay.max_hp.saturating_sub(rise.into());
        stay_of(&mut self.trace.levels, self.level, turn).go_on(&Stay { max_hp, ..stay });
        stay_of(&mut self.trace.zones, view.actor().zone, turn);
        self.trace.levels.extend((self.level + 1..=level).map(|it| {
            (it, turn, Stay { games: 1, max_hp: stay.max_hp, blow: stay.blow, ..Stay::default() })
        }));
        (self.zone, self.level, self.before) = (view.actor().zone, level, *spent);
    }

    fn finish(mut self, view: View<'_>, played: &Played) -> Trace {
        if played.ending != Ending::Won && view.round().is_none() {
            self.fall_at(played.pos);
        }
        self.move_on(view, &played.spent);
        let (pack, powers) = (view.pack(), &view.player().powers);
        for (id, _) in pack.skills().filter(|&(id, _)| powers[id] > 0) {
            self.trace.skills[id.index()].most = 1;
        }
        let shown = pack.counters.iter().filter(|(_, it)| it.is_shown);
        Trace { counters: shown.map(|(id, _)| (id, powers[id])).collect(), ..self.trace }
    }
}
