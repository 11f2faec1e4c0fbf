//! Keeping alive through whatever the turns themselves do: a poison, a hunger, the ground.

use tomlquest_engine::game::{Command, Game, Pick, Scene, View};
use tomlquest_engine::pack::ItemId;

use crate::trials::{Trials, Tried};

/// Each item that could be used or thrown now, and each skill.
pub(crate) fn means_at_hand(view: View<'_>) -> impl Iterator<Item = Command> {
    let stacks = view.player().bag.stacks();
    let firsts = stacks.iter().enumerate().filter(move |&(slot, stack)| {
        !view.pack()[stack.item].on_use.is_empty()
            && stacks[..slot].iter().all(|it| it.item != stack.item)
    });
    let known = view.pack().skills().filter(move |&(id, _)| view.player().powers[id] > 0);
    (firsts.map(|(_, stack)| Command::Use(Pick::Item(stack.item))))
        .chain(stacks.iter().filter_map(move |it| {
            let mark = *view.marks(view.pack()[it.item].throw.as_ref()?.range).first()?;
            Some(Command::Throw(Pick::Item(it.item), mark))
        }))
        .chain(known.flat_map(|(id, _)| [Command::Cast(id, None), Command::Charge(id)]))
        .filter(move |&command| view.check(command).is_ok())
}

/// Whether there may be more to do in a fight than to strike with the best weapon and to heal.
pub(crate) fn has_means_in_a_fight(view: View<'_>) -> bool {
    let (pack, player) = (view.pack(), view.player());
    let is_special =
        |item: ItemId| !pack[item].on_use.is_empty() && view.healing_of(item).is_none();
    player.bag.stacks().iter().any(|stack| is_special(stack.item))
        || pack.skills().any(|(id, _)| player.powers[id] > 0)
}

fn is_exposed(view: View<'_>, intended: Command) -> bool {
    let (pack, mut borne) = (view.pack(), view.statuses(view.player().actor));
    let ahead = if let Command::Move(way) = intended { view.tile_towards(way) } else { None };
    let mut tiles = ahead.into_iter().chain([&view.map()[view.actor().pos]]);
    borne.any(|(status, turns)| !pack[status].on_turn.is_empty() || turns.is_some_and(|it| it <= 2))
        || tiles.any(|tile| !pack[tile.terrain].on_stand.is_empty())
        || view.turns_to_next_change().is_some_and(|turns| turns <= 2)
}

/// What to do first, if the command that is intended would kill. One who `is_prompt` also ends what only hurts.
pub(crate) fn care(
    view: View<'_>,
    intended: Command,
    is_prompt: bool,
    trials: &mut Trials,
) -> Option<Command> {
    let is_in_play = matches!(view.scene(), Scene::Explore | Scene::Fight(_));
    if !(trials.can_time_harm && is_in_play && is_exposed(view, intended)) {
        return None;
    }
    let means = Vec::from_iter(means_at_hand(view));
    means.first()?;
    let (now, hp) = (trials.imagine(view, 0), view.actor().hp);
    let mut after = |game: &Game, command: Command| {
        let mut game = game.clone();
        let has_fallen = trials.apply(&mut game, command) == Tried::Fell;
        Some((game.view(view.seat()).actor().hp, game)).filter(|_| !has_fallen)
    };
    // Using a thing takes a turn too, so the last moment for it is a command earlier.
    let hp_in_two = after(&now, intended).and_then(|(next, game)| {
        let is_fight = matches!(view.scene(), Scene::Fight(_));
        let then = after(&game, if is_fight { intended } else { Command::Wait });
        then.map(|_| next).or(Some(next).filter(|&next| next >= hp || is_fight))
    });
    if hp_in_two.is_some_and(|next| next >= hp || !is_prompt) {
        return None;
    }
    let outcome = |command: Command| {
        let (first, game) = after(&now, command)?;
        let (second, _) = after(&game, intended)?;
        let has_ended_it = second >= first && first >= hp;
        (has_ended_it || (hp_in_two.is_none() && first >= hp))
            .then_some(((has_ended_it, second), command))
    };
    means.into_iter().filter_map(outcome).rev().max_by_key(|&(worth, _)| worth).map(|it| it.1)
}
