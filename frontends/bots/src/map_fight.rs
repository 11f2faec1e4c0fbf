//! What to do with one action of a fight on the map.

use tomlquest_engine::game::{Command, Danger, Odds, Pick, Verdict, View};
use tomlquest_engine::pack::{Asset, Consequence, CounterId, Direction, Effect, Pos, Skill};
use tomlquest_engine::world::{Pathfinder, Route, ThingId};

/// A foe that takes more steps than this to get at is left alone.
const MOST_STEPS: usize = 12;
/// A fight is worth a boost once it has this many blows left in it.
const LONG_FIGHT: u64 = 5;

/// What a careful player does next, if a monster is after them on the map.
pub fn careful_action(view: View<'_>, paths: &mut Pathfinder) -> Option<Command> {
    action(view, paths, true, || false)
}

/// `lapses` is asked when there is a warning or health is low, and says whether that goes unnoticed.
pub(crate) fn action(
    view: View<'_>,
    paths: &mut Pathfinder,
    may_close_in: bool,
    lapses: impl FnOnce() -> bool,
) -> Option<Command> {
    if !view.pack().fight.on_map {
        return view.pursuers().next().and_then(|_| confront(view));
    }
    let foes: Vec<ThingId> = view.pursuers().filter(|&foe| must_be_fought(view, foe)).collect();
    if let Some(precaution) = sidestep(view, &foes)
        .or_else(|| brace(view))
        .or_else(|| remedy(view, &foes))
        .filter(|_| !lapses())
    {
        return Some(precaution);
    }
    let nearest = foes.iter().map(|&foe| view.world()[foe].pos.distance(view.actor().pos)).min()?;
    (boost(view, &foes).filter(|_| nearest <= 2))
        .or_else(|| hinder(view, &foes).filter(|_| nearest <= 2))
        .or_else(|| last_resort(view, &foes).filter(|_| nearest <= 2))
        .or_else(|| attack(view, &foes, nearest))
        .or_else(|| shoot(view, &foes))
        .or_else(|| outflank(view, &foes))
        .or_else(|| throw(view, &foes).filter(|_| nearest > 1))
        .or_else(|| lie_in_wait(view, &foes).filter(|_| nearest == 2))
        .or_else(|| {
            // One that shoots from where it stands may have no safe way up to it.
            let is_a_turret = |&foe: &ThingId| {
                view.pack().has_sight() && !view.pack()[view.world()[foe].kind].gives_chase()
            };
            let near = foes.iter().copied().filter(|foe| {
                let distance = view.world()[*foe].pos.distance(view.actor().pos);
                distance <= 1 || (may_close_in && (distance <= 2 || !is_a_turret(foe)))
            });
            close_in(view, &Vec::from_iter(near), paths)
        })
}

/// One that stays on its tile can be walked away from, unless it is at hand and a light task, or the fight is going well.
fn must_be_fought(view: View<'_>, foe: ThingId) -> bool {
    let (thing, kind) = (&view.world()[foe], &view.pack()[view.world()[foe].kind]);
    let is_going_well = |odds: Odds| {
        let is_light = odds.is_easy()
            && 4 * odds.expected_damage < view.actor().hp.into()
            && odds.first_weapon_lasts;
        is_light || (thing.hp < view.max_hp_of(foe) && odds.verdict <= Verdict::Risky)
    };
    // One that cannot be beaten, and will leave by itself, is better kept ahead of.
    let is_hopeless = |odds: Odds| odds.verdict > Verdict::Risky;
    if kind.lasts.is_some() && view.pack().has_sight() && view.odds(foe).is_some_and(is_hopeless) {
        return false;
    }
    // Nor is one that only shoots from where it stands.
    if !(view.pack().shots.is_empty() || kind.gives_chase())
        && view.odds(foe).is_none_or(is_hopeless)
    {
        return false;
    }
    kind.moves()
        || view.pack().player.strike.is_some()
        || kind.body.as_ref().is_some_and(|body| !body.skills.is_empty())
        || (thing.pos.distance(view.actor().pos) == 1 && view.odds(foe).is_some_and(is_going_well))
}

/// Where fights are a scene: a pursuer that is at hand and no danger is fought, since it would stay in the way.
fn confront(view: View<'_>) -> Option<Command> {
    let is_easy = |foe| {
        view.pursuers().any(|other| other == foe)
            && view.odds(foe).is_some_and(|odds| odds.is_easy())
    };
    let ways = Direction::ALL
        .into_iter()
        .filter(|&way| view.tile_towards(way).and_then(|tile| tile.thing).is_some_and(is_easy));
    ways.map(Command::Move).find(|&command| view.check(command).is_ok())
}

/// In real time, a shot that is still some steps off leaves time to cross its line.
pub(crate) fn near_threats(view: View<'_>) -> Vec<Pos> {
    if view.pace().is_none() || view.flights().is_empty() {
        return view.threats();
    }
    let is_near = |it: &Danger| it.turns <= 2 * view.turns_per_step() + 1;
    view.dangers().into_iter().filter(is_near).map(|it| it.pos).collect()
}

/// Off a tile that is threatened or harmful, and no further from the foes than need be.
fn sidestep(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let (threats, here) = (near_threats(view), view.actor().pos);
    let hurts =
        |pos| !view.player().powers.flies && !view.pack()[view.map()[pos].terrain].is_harmless();
    let is_bad = |pos| threats.contains(&pos) || hurts(pos);
    let ways = Direction::ALL
        .into_iter()
        .filter(|&way| is_bad(here) && view.can_step(way) && !is_bad(here.step(way)))
        .filter(|&way| view.check(Command::Move(way)).is_ok());
    // In the dark every blow counts, so it leaves at the last moment.
    let has_time = || {
        view.pack().has_sight()
            && view.pace().is_none()
            && !hurts(here)
            && view.countdowns().get(&here).is_some_and(|&it| it > 1)
    };
    let is_worth_it = (threats.contains(&here) || !foes.is_empty())
        && !(foes.iter().any(|&it| view.world()[it].pos.distance(here) == 1) && has_time());
    ways.filter(|_| is_worth_it)
        .min_by_key(|&way| {
            foes.iter().map(|&foe| view.world()[foe].pos.distance(here.step(way))).min()
        })
        .map(Command::Move)
}

fn remedy(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let (stacks, hp) = (view.player().bag.stacks().iter(), view.actor().hp);
    let is_deadly = |&foe: &ThingId| view.odds(foe).is_some_and(|odds| odds.next_blow_could_kill);
    let has_any = !foes.is_empty() && stacks.clone().any(|it| view.healing_of(it.item).is_some());
    let is_due =
        has_any && hp < view.max_hp() && (hp <= view.max_hp() / 3 || foes.iter().any(is_deadly));
    let stacks = stacks.filter(|_| is_due);
    let (_, item) =
        stacks.filter_map(|stack| Some((view.healing_of(stack.item)?, stack.item))).max()?;
    Some(Command::Use(Pick::Item(item)))
}

pub(crate) fn usable<'a>(view: View<'a>) -> impl Iterator<Item = (CounterId, &'a Skill)> {
    view.pack().skills().filter(move |&(id, _)| {
        view.player().powers[id] > 0 && view.check(Command::Cast(id, None)).is_ok()
    })
}

/// Where a marked tile cannot be left: a skill that softens the blow.
fn brace(view: View<'_>) -> Option<Command> {
    let softens = |it| matches!(it, Consequence::Gives(Asset::Status(status), _) if view.pack()[status].turns == Some(1) && view.pack()[status].modifiers.resist_percent > 0);
    let (id, _) =
        usable(view).find(|(_, skill)| Effect::accounts_for_actor(&skill.effects).any(softens))?;
    (view.countdowns().get(&view.actor().pos) == Some(&1)).then_some(Command::Cast(id, None))
}

/// A status that makes its bearer hit harder or suffer less.
fn boost(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let is_boost = |it| {
        let Consequence::Gives(Asset::Status(status), _) = it else { return false };
        let gains = view.pack()[status].modifiers;
        gains.damage_percent
            + gains.resist_percent
            + gains.speed_percent * i32::from(view.pack().has_sight())
            > 0
            && view.pack()[status].turns != Some(1)
            && view.statuses(view.player().actor).all(|(borne, _)| borne != status)
    };
    let blows: u64 = foes.iter().filter_map(|&foe| Some(view.odds(foe)?.blows)).sum();
    usable(view)
        .find(|(_, skill)| {
            blows >= LONG_FIGHT && Effect::accounts_for_actor(&skill.effects).any(is_boost)
        })
        .map(|(id, _)| Command::Cast(id, None))
}

/// A skill that only slows or weakens foes, where the fight has enough left in it.
fn hinder(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let weakens = |it| {
        let Consequence::Gives(Asset::Status(status), _) = it else { return false };
        let gains = view.pack()[status].modifiers;
        gains.damage_percent + gains.resist_percent + gains.speed_percent < 0
            && foes.iter().all(|&foe| view.statuses(foe).all(|(borne, _)| borne != status))
    };
    let is_hindrance = |skill: &Skill| {
        Effect::accounts_for_actor(&skill.effects).next().is_none()
            && view.pack().consequences(&skill.effects).all(weakens)
    };
    let (id, _) =
        usable(view).find(|(_, skill)| !skill.effects.is_empty() && is_hindrance(skill))?;
    let blows: u64 = foes.iter().filter_map(|&foe| Some(view.odds(foe)?.blows)).sum();
    (blows >= LONG_FIGHT).then_some(Command::Cast(id, None))
}

/// An item that strikes or stops the foes around, in a fight that may be lost.
fn last_resort(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let pack = view.pack();
    let is_for_foes = |effects: &[Effect]| {
        !effects.is_empty()
            && Effect::accounts_for_actor(effects).next().is_none()
            && effects.iter().all(|it| it.area.is_wide())
    };
    let stacks = view.player().bag.stacks().iter().filter(|_| pack.has_sight());
    let stack = stacks.into_iter().find(|it| is_for_foes(&pack[it.item].on_use))?;
    let is_free =
        |&&foe: &&ThingId| view.statuses(foe).all(|(it, _)| pack[it].skips_percent.is_zero());
    let damage: u64 =
        foes.iter().filter(is_free).filter_map(|&foe| Some(view.odds(foe)?.expected_damage)).sum();
    Some(Command::Use(Pick::Item(stack.item)))
        .filter(|&it| 3 * damage > 2 * u64::from(view.actor().hp) && view.check(it).is_ok())
}

/// Whoever takes the last step is struck first. Now and then it takes that step, in case the foe cannot.
fn lie_in_wait(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let is_coming = |&foe: &ThingId| {
        view.world()[foe].pos.distance(view.actor().pos) == 2
            && view.pack()[view.world()[foe].kind].gives_chase()
            && view.statuses(foe).next().is_none()
    };
    (view.pack().has_sight() && foes.iter().any(is_coming) && view.turn() % 8 < 6)
        .then_some(Command::Wait)
}

/// The skill that deals most, where one that costs nothing is worth a quarter more.
pub(crate) fn attack(view: View<'_>, foes: &[ThingId], nearest: u32) -> Option<Command> {
    let worth = |(id, skill): (CounterId, &Skill)| {
        let forecast = view
            .forecast(id, None)
            .filter(|forecast| forecast.foes.iter().any(|(foe, _)| foes.contains(foe)))?;
        let health = |foe: ThingId| 100 * u64::from(view.world()[foe].hp);
        let each = forecast.foes.iter().map(|&(foe, blow)| (health(foe), blow.mean_hundredths()));
        let dealt: u64 = each.clone().map(|(hp, blow)| hp.min(blow)).sum();
        let is_too_weak = each.clone().any(|(hp, blow)| hp > blow);
        Some((dealt * if skill.cost.is_empty() { 5 } else { 4 }, is_too_weak, id))
            .filter(|_| dealt > 0)
    };
    let (_, is_too_weak, id) = usable(view).filter_map(worth).max()?;
    let has_time = nearest > 2 && is_too_weak && view.check(Command::Charge(id)).is_ok();
    Some(if has_time { Command::Charge(id) } else { Command::Cast(id, None) })
}

/// An item whose shot would reach a foe that is not yet hindered, after turning if need be.
fn shoot(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let (pack, here) = (view.pack(), view.actor().pos);
    view.player().bag.stacks().iter().filter(|_| !pack.shots.is_empty()).find_map(|stack| {
        let (effects, command) = (&pack[stack.item].on_use, Command::Use(Pick::Item(stack.item)));
        let shot = pack.shot_of(effects).filter(|_| view.check(command).is_ok())?;
        let does_harm = Effect::can_harm(pack, &pack[shot].effects);
        let is_worth_it =
            |foe| foes.contains(&foe) && (does_harm || view.statuses(foe).next().is_none());
        let way = Direction::ALL
            .into_iter()
            .find(|&way| view.first_struck(shot, here, way).is_some_and(is_worth_it))?;
        Some(if way == view.player().powers.facing { command } else { Command::Face(way) })
    })
}

/// A step towards an open side of a foe that is near, and has its guard this way.
fn outflank(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    let (here, threats) = (view.actor().pos, view.threats());
    let is_on_guard = |&&foe: &&ThingId| {
        view.world()[foe].pos.distance(here) == 1 && view.guards_against(foe, here)
    };
    let guard = view.world()[*foes.iter().find(is_on_guard)?].pos;
    let is_open = |way: &Direction| view.can_step(*way) && !threats.contains(&here.step(*way));
    let ways = Direction::ALL.into_iter().filter(is_open);
    ways.min_by_key(|&way| {
        here.step(way).way_to(guard) == here.way_to(guard)
            && (here.step(way).x == guard.x || here.step(way).y == guard.y)
    })
    .map(Command::Move)
}

/// Something that does nothing but harm the foe that it hits.
fn throw(view: View<'_>, foes: &[ThingId]) -> Option<Command> {
    view.player().bag.stacks().iter().find_map(|stack| {
        let throw = view.pack()[stack.item]
            .throw
            .as_ref()
            .filter(|it| stack.worn == 0 && Effect::can_harm(view.pack(), &it.effects))?;
        let is_foe = |&pos: &Pos| view.map()[pos].thing.is_some_and(|it| foes.contains(&it));
        let mark = view.marks(throw.range).into_iter().find(is_foe)?;
        Some(Command::Throw(Pick::Item(stack.item), mark)).filter(|&it| view.check(it).is_ok())
    })
}

/// The shortest way to a wanted thing over ground that does no harm.
pub(crate) fn safe_route(
    view: View<'_>,
    paths: &mut Pathfinder,
    is_wanted: impl Fn(ThingId) -> bool,
) -> Option<Route> {
    paths.route_over(view.map(), view.actor().pos, |tile| view.can_cross_safely(tile), is_wanted)
}

/// Up to the nearest foe, and onto it.
fn close_in(view: View<'_>, foes: &[ThingId], paths: &mut Pathfinder) -> Option<Command> {
    let (threats, here) = (view.threats(), view.actor().pos);
    let mut route = safe_route(view, paths, |thing| foes.contains(&thing))
        .filter(|route| route.steps.len() <= MOST_STEPS)?;
    match route.steps.pop() {
        Some(step) if threats.contains(&here.step(step)) => Some(Command::Wait),
        step => Some(Command::Move(step.unwrap_or(route.facing)))
            .filter(|&command| view.check(command).is_ok()),
    }
}
