//! What to do with one round of the fight scene.

use tomlquest_engine::game::{Command, Odds, Pick, Scene, Verdict, View};
use tomlquest_engine::pack::{CounterId, Skill};
use tomlquest_engine::world::ThingId;

use crate::map_fight::usable;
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
    let hp = view.actor().hp;
    // What is not the plain blow's doing cannot be hoped away.
    let looks_deadly = odds.foe_blow.most() < hp || traits.fears(odds.foe_blow) >= hp;
    let is_afraid = odds.next_blow_could_kill && looks_deadly && !lapses();
    let is_worth_running =
        traits.flees && odds.blows > BLOWS_WORTH_A_GAMBLE && view.pack().fight.flee_percent > 0;
    Some(match is_afraid.then(|| healing(view, &odds)).flatten() {
        Some(healing) => healing,
        None if is_afraid && is_worth_running => Command::Flee,
        None if let Some(cast) = better_skill(view, foe) => cast,
        None if matches!(odds.verdict, Verdict::Unwinnable(_)) => Command::Flee,
        None => odds.skill.map_or(Command::Attack, |skill| Command::Cast(skill, None)),
    })
}

/// The round of one who does not run while they can strike.
pub(crate) fn to_the_end(view: View<'_>, lapses: impl FnOnce() -> bool) -> Command {
    let traits = Traits { flees: false, ..Temperament::Careful.traits() };
    let usual = round(view, &traits, lapses).filter(|&command| command != Command::Flee);
    let mut options = usual.into_iter().chain([Command::Attack]);
    options.find(|&command| view.check(command).is_ok()).unwrap_or(Command::Flee)
}

/// The skill that deals most, if that is more than an attack would.
fn better_skill(view: View<'_>, foe: ThingId) -> Option<Command> {
    let dealt = |(id, _): (CounterId, &Skill)| {
        let (_, blow) =
            view.forecast(id, None)?.foes.into_iter().find(|&(other, _)| other == foe)?;
        Some((blow.mean_hundredths(), id))
    };
    let (most, id) = usable(view).filter_map(dealt).max()?;
    let bag = &view.player().bag;
    let attack = view.blow_with(bag.in_hand().map(|slot| bag.stacks()[slot].item), Some(foe))?;
    (most > attack.mean_hundredths()).then_some(Command::Cast(id, None))
}

/// The remedy that heals most, if it is likely to heal more than the round costs.
fn healing(view: View<'_>, odds: &Odds) -> Option<Command> {
    let missing = view.max_hp() - view.actor().hp;
    let remedies = view
        .player()
        .bag
        .stacks()
        .iter()
        .filter_map(|stack| Some((view.healing_of(stack.item)?, stack.item)));
    let (heals, item) =
        remedies.max_by_key(|&(heals, _)| (heals.min(missing), std::cmp::Reverse(heals)))?;
    (100 * u64::from(heals.min(missing)) > odds.foe_blow.mean_hundredths())
        .then_some(Command::Use(Pick::Item(item)))
}
