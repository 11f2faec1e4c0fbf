//! What to do with one round of a fight.

use tomlquest_engine::game::{Command, Odds, Pick, Verdict, View};
use tomlquest_engine::world::ThingId;

/// So close to the end, pressing on is a better bet than running.
const BLOWS_WORTH_A_GAMBLE: u64 = 3;

pub(crate) fn round(view: View<'_>, foe: ThingId) -> Option<Command> {
    let odds = view.odds(foe)?;
    if let Some(slot) = odds.first_weapon.filter(|_| view.player().bag.in_hand().is_none()) {
        return Some(Command::Wield(Pick::Slot(slot as u32)));
    }
    let is_hopeless = matches!(odds.verdict, Verdict::Unwinnable(_));
    Some(match healing(view, &odds).filter(|_| odds.next_blow_could_kill) {
        Some(healing) => healing,
        None if is_hopeless => Command::Flee,
        None if odds.next_blow_could_kill
            && odds.blows > BLOWS_WORTH_A_GAMBLE
            && view.pack().fight.flee_percent > 0 =>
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
