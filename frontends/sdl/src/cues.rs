//! Which sound goes with which event.

use tomlquest_engine::game::{Event, Judgement, Origin, Outcome, View};
use tomlquest_engine::pack::Role;

/// The cue that an event sounds as, if any.
pub(crate) fn cue(event: Event, view: View<'_>) -> Option<&'static str> {
    Some(match event {
        Event::Moved { thing, .. }
            if thing == view.player().actor && !view.player().powers.flies =>
        {
            "step"
        }
        Event::Worked { .. } => "harvest",
        Event::Cast { skill, .. } if view.pack().player.strike != Some(skill) => "cast",
        Event::Dodged { .. } | Event::Guarded { .. } => "dodge",
        Event::Judged { judgement: Judgement::Hit | Judgement::Held, .. } => "hit",
        Event::Judged { judgement: Judgement::Wrong | Judgement::Missed, .. } => "miss",
        Event::SongEnded { is_passed, .. } => {
            if is_passed {
                "quest"
            } else {
                "lose"
            }
        }
        Event::Shot { .. } => "shot",
        Event::PhaseBegun { phase } if !view.pack()[phase].allows.is_empty() => "phase",
        Event::Voted { .. } | Event::Remarked { .. } => "vote",
        Event::Happened { incident } if view.pack()[incident].is_announced => "quest",
        Event::WentOff { kind, .. } if !view.harm_of(kind, view.actor().pos).is_empty() => "blast",
        Event::Cracked { hp: 0, .. } => "break",
        Event::QuestBegun { .. } | Event::QuestDone { .. } => "quest",
        Event::Counted { counter, .. } if view.pack()[counter].price.is_some() => "learn",
        Event::Revived { .. } => "lose",
        Event::Cleared { .. } => "harvest",
        Event::Damaged { thing, .. } if thing == view.player().actor => "hurt",
        Event::Damaged { .. } => "hit",
        Event::Healed { amount: 2.., .. } => "heal",
        Event::Gained { origin: Origin::Craft, .. } => "craft",
        Event::Gained { origin: Origin::Purchase, .. } | Event::Sold { .. } => "trade",
        Event::Opened { .. } | Event::Found { .. } => "open",
        Event::Built { .. } => "craft",
        Event::Touched { .. } => "open",
        Event::Changed { .. } if view.pack().has_turning() => "harvest",
        Event::Moved { kind, .. } if view.pack()[kind].role == Role::Pushable => "push",
        Event::Threw { .. } => "cast",
        Event::Identified { .. } | Event::Mapped => "learn",
        Event::Repaired { .. } | Event::Equipped { .. } | Event::Enchanted { .. } => "repair",
        Event::Broke { .. } => "break",
        Event::Defeated { .. } => "defeat",
        Event::LevelledUp { .. } => "level-up",
        Event::Entered { .. } if view.pack().hud.room.is_none() => "portal",
        Event::Engaged { .. } => "fight",
        Event::Fled | Event::RanOff { .. } => "flee",
        Event::Ended { outcome } => {
            if outcome == Outcome::Won {
                "win"
            } else {
                "lose"
            }
        }
        _ => return None,
    })
}
