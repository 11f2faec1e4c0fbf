//! What to do with one round of a fight.

use tomlquest_engine::game::{Command, Odds, Pick, Scene, Verdict, View};

use crate::temperament::{Temperament, Traits};

/// So close to the end, pressing on is a better bet than running.
const BLOWS_WORTH_A_GAMBLE: u64 = 3;

/// What a careful player does with the next round, if they are in a fight.
pub fn careful_round(view: View<'_>) -> Option<Command> {
    round(view, &Temperament::Careful.traits(), || false)
}

/// `lapses` is asked when the next blow looks deadly, and says whether that goes unnoticed.
pub(crate) fn round(
    view: View<'_>,
    traits: &Traits,
    lapses: impl FnOnce() -> bool,
) -> Option<Command> {
    let Scene::Fight(foe) = view.scene() else { return None };
    let odds = view.odds(foe)?;
    if let Some(slot) = odds.first_weapon.filter(|_| view.player().bag.in_hand().is_none()) {
        return Some(Command::Wield(view.player().bag.pick(slot)));
    }
    let is_afraid =
        odds.next_blow_could_kill && traits.fears(odds.foe_blow) >= view.actor().hp && !lapses();
    let is_worth_running =
        traits.flees && odds.blows > BLOWS_WORTH_A_GAMBLE && view.pack().fight.flee_percent > 0;
    Some(match is_afraid.then(|| healing(view, &odds)).flatten() {
        Some(healing) => healing,
        None if matches!(odds.verdict, Verdict::Unwinnable(_))
            || (is_afraid && is_worth_running) =>
        {
            Command::Flee
        }
        None => Command::Attack,
    })
}

/// The remedy that heals most, if it is likely to heal more than the round costs.
fn healing(view: View<'_>, odds: &Odds) -> Option<Command> {
    let missing = view.max_hp() - view.actor().hp;
    let remedies = view
        .player()
        .bag
        .stacks()
        .iter()
        .filter_map(|stack| Some((view.pack()[stack.item].remedy()?, stack.item)));
    let (heals, item) =
        remedies.max_by_key(|&(heals, _)| (heals.min(missing), std::cmp::Reverse(heals)))?;
    (2 * u64::from(heals.min(missing)) > odds.foe_blow.double_mean())
        .then_some(Command::Use(Pick::Item(item)))
}
