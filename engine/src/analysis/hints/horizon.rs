//! Whether anything that wins is still in the game, however hard it may be to come to.

use std::collections::{HashMap, HashSet};

use crate::game::View;
use crate::pack::{Consequence, Effect, KindId, Placeable, Trigger, ZoneId};
use crate::scenes::Scene;
use crate::state::QuestState;
use crate::world::Presence;

/// It heeds no condition and no wall, so it is wrong only in the player's favour.
pub fn is_win_in_sight(view: View<'_>) -> bool {
    let (pack, world, story) = (view.pack(), view.world(), &view.player().story);
    let lists = pack.triggers();
    let is_always_open = |trigger: &Trigger| match trigger {
        Trigger::Choosing(_) => matches!(view.scene(), Scene::Choosing(_)),
        Trigger::Saying(_) => !story.prompts.is_empty() || !story.unanswered.is_empty(),
        Trigger::Finishing(quest) => {
            !story.prompts.is_empty() || matches!(story.quest(*quest), QuestState::Open { .. })
        }
        Trigger::Incident(id) => view.is_pending(*id),
        Trigger::Clearing(_) | Trigger::Visiting(_) | Trigger::Blow(_) | Trigger::GoingOff(_) => {
            false
        }
        Trigger::Entering(_) | Trigger::Emptying(_) => false,
        Trigger::Using(_) | Trigger::Casting(_) | Trigger::Bearing(_) | Trigger::Standing(_) => {
            true
        }
        Trigger::Breaking(_) | Trigger::Playing(_) | Trigger::Buying(_) | Trigger::Time => true,
    };
    // Any zone may be made afresh, so what is gone counts too if some effect does that.
    let renews = lists
        .iter()
        .any(|(_, effects)| Effect::accounts(effects).any(|it| it == Consequence::Renews));
    let mut kinds_in = HashMap::<ZoneId, HashSet<KindId>>::default();
    for (_, thing) in world.things().filter(|(_, it)| renews || it.presence != Presence::Gone) {
        kinds_in.entry(thing.zone).or_default().insert(thing.kind);
    }
    let mut effects_of = HashMap::<Trigger, Vec<&[Effect]>>::default();
    lists
        .iter()
        .for_each(|&(trigger, effects)| effects_of.entry(trigger).or_default().push(effects));

    let mut next = Vec::from_iter(lists.iter().map(|&(trigger, _)| trigger).filter(is_always_open));
    next.extend(
        [view.actor().zone]
            .into_iter()
            .chain(story.checkpoint.map(|it| it.0))
            .map(Trigger::Entering),
    );
    next.extend(view.situation().state.backlog.keys().map(|&(_, kind)| Trigger::Visiting(kind)));
    let mut seen = HashSet::new();
    while let Some(trigger) = next.pop() {
        if !seen.insert(trigger) {
            continue;
        }
        if let Trigger::Entering(zone) = trigger {
            next.push(Trigger::Emptying(zone));
            next.extend(
                kinds_in.get(&zone).into_iter().flatten().map(|&kind| Trigger::Visiting(kind)),
            );
        } else if let Trigger::Visiting(kind) = trigger {
            next.extend([Trigger::Clearing(kind), Trigger::Blow(kind), Trigger::GoingOff(kind)]);
            next.extend(
                pack[kind].portal.iter().flat_map(|portal| portal.between).map(Trigger::Entering),
            );
            next.extend(
                pack[kind].npc.iter().flat_map(|npc| &npc.topics).map(|&it| Trigger::Saying(it)),
            );
            next.extend(
                pack[kind].npc.iter().flat_map(|npc| &npc.quests).map(|&it| Trigger::Finishing(it)),
            );
        } else if let Trigger::Saying(line) = trigger {
            next.extend(pack[line].choices.iter().map(|&it| Trigger::Saying(it)));
        }
        for consequence in
            effects_of.get(&trigger).into_iter().flatten().flat_map(|it| Effect::accounts(it))
        {
            match consequence {
                Consequence::Wins => return true,
                Consequence::LeadsTo(trigger) => next.push(trigger),
                Consequence::Moves(zone) => next.push(Trigger::Entering(zone)),
                Consequence::Spawns(what) => next.extend(pack.outcomes(what).filter_map(|it| {
                    if let Placeable::Thing(kind) = it {
                        Some(Trigger::Visiting(kind))
                    } else {
                        None
                    }
                })),
                _ => {}
            }
        }
    }
    false
}
