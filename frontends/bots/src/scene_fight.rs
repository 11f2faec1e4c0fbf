//! What to do with one round of the fight scene.

use std::cmp::Reverse;

use tomlquest_engine::game::{Blow, Command, Odds, Pick, Scene, Verdict, View};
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
    round_at(view, view.rough_odds(foe)?, traits, lapses)
}

/// The same for one who has the rough odds already.
pub(crate) fn round_at(
    view: View<'_>,
    odds: Odds,
    traits: &Traits,
    lapses: impl FnOnce() -> bool,
) -> Option<Command> {
    let Scene::Fight(foe) = view.scene() else { return None };
    let is_close = u64::from(view.actor().hp)
        <= (3 * view.foes().len() as u64 * u64::from(odds.foe_blow.most()))
            .max((view.max_hp() / 2).into());
    let odds = if is_close && view.pack().has_rich_fights() { view.odds(foe)? } else { odds };
    if let Some(slot) = odds.first_weapon.filter(|_| view.player().bag.in_hand().is_none()) {
        return Some(Command::Wield(view.player().bag.pick(slot)));
    }
    if let Some(place) = better_target(view, foe) {
        return Some(Command::Target(place));
    }
    let (hp, is_rich) = (view.actor().hp, view.pack().has_rich_fights());
    // What is not the plain blow's doing cannot be hoped away.
    let looks_deadly = odds.foe_blow.most() < hp || traits.fears(odds.foe_blow) >= hp;
    let is_in_danger = odds.next_blow_could_kill && looks_deadly;
    // Foes who may act first could strike twice before a remedy works.
    let is_pressed = view.pack().fight.initiative.is_some()
        && odds.blows > 1
        && 2 * hp <= view.max_hp()
        && u64::from(hp) <= 2 * view.foes().len() as u64 * u64::from(traits.fears(odds.foe_blow));
    let is_afraid = (is_in_danger || is_pressed) && !lapses();
    let can_run = view.flee_percent() > 0;
    let is_worth_running = traits.flees && odds.blows > BLOWS_WORTH_A_GAMBLE && can_run;
    let is_outmatched = odds.verdict == Verdict::Deadly && view.world()[foe].is_off_map();
    let is_hopeless = matches!(odds.verdict, Verdict::Unwinnable(_))
        && (can_run || !is_rich || view.check(Command::Attack).is_err());
    Some(match is_afraid.then(|| healing(view, &odds)).flatten() {
        Some(healing) => healing,
        None if is_worth_running && ((is_afraid && is_in_danger) || is_outmatched) => Command::Flee,
        None if let Some(cast) = better_skill(view, foe, &odds) => cast,
        None if is_hopeless => Command::Flee,
        None => odds
            .skill
            .map(|skill| Command::Cast(skill, None))
            .filter(|&it| !is_rich || view.check(it).is_ok())
            .unwrap_or(Command::Attack),
    })
}

/// Whether a fight is worth nothing that must be paid for.
pub(crate) fn is_light(view: View<'_>, odds: &Odds) -> bool {
    view.pack().has_rich_fights()
        && odds.verdict <= Verdict::Risky
        && odds.expected_damage.saturating_mul(3) < view.actor().hp.into()
}

/// Of several foes, the one whose fall saves most for the blows that it takes, unless that is aimed at already.
fn better_target(view: View<'_>, aimed_at: ThingId) -> Option<u32> {
    let urgency = |foe: ThingId| {
        let (thing, dealt) = (&view.world()[foe], view.blow_in_hand(Some(foe)).mean_hundredths());
        let threat =
            view.odds_against_kind(thing.kind).map_or(0, |odds| odds.foe_blow.mean_hundredths());
        (100 + threat) * 1000 / (100 * u64::from(thing.hp)).div_ceil(dealt.max(1)).max(1)
    };
    let foes = Some(view.foes()).filter(|foes| foes.len() > 1)?;
    let (place, &best) = (0..)
        .zip(foes)
        .max_by_key(|&(place, &foe)| (urgency(foe), foe == aimed_at, Reverse(place)))?;
    (best != aimed_at).then_some(place)
}

/// The round of one who does not run while they can strike.
pub(crate) fn to_the_end(view: View<'_>, lapses: impl FnOnce() -> bool) -> Command {
    let traits = Traits { flees: false, ..Temperament::Careful.traits() };
    let usual = round(view, &traits, lapses).filter(|&command| command != Command::Flee);
    let mut options = usual.into_iter().chain([Command::Attack]);
    options.find(|&command| view.check(command).is_ok()).unwrap_or(Command::Flee)
}

/// The skill that deals most, if that is more than an attack would. Where fights come one after another, what
/// must be paid for has to deal half as much again, in a fight that is no light one.
fn better_skill(view: View<'_>, foe: ThingId, odds: &Odds) -> Option<Command> {
    let is_rich = view.pack().has_rich_fights();
    let counted = |foe: ThingId, blow: Blow| {
        blow.mean_hundredths().min(if is_rich {
            100 * u64::from(view.world()[foe].hp)
        } else {
            u64::MAX
        })
    };
    let dealt = |(id, skill): (CounterId, &Skill)| {
        let reached = view
            .forecast(id, None)?
            .foes
            .into_iter()
            .filter(|(other, _)| view.foes().contains(other));
        let dealt: u64 = reached.map(|(foe, blow)| counted(foe, blow)).sum();
        let is_dear = is_rich && !skill.cost.is_empty();
        (!(is_dear && is_light(view, odds)))
            .then_some((if is_dear { dealt * 2 / 3 } else { dealt }, id))
    };
    let (most, id) = usable(view).filter_map(dealt).max()?;
    (most > counted(foe, view.blow_in_hand(Some(foe)))).then_some(Command::Cast(id, None))
}

/// The remedy that heals most, if it is likely to heal more than the round costs. A skill goes before an item.
fn healing(view: View<'_>, odds: &Odds) -> Option<Command> {
    let (missing, is_rich) = (view.max_hp() - view.actor().hp, view.pack().has_rich_fights());
    let stacks = view.player().bag.stacks().iter();
    let items = stacks.filter_map(|stack| {
        Some((view.healing_of(stack.item)?, Command::Use(Pick::Item(stack.item))))
    });
    let skills = usable(view)
        .take_while(|_| is_rich)
        .filter_map(|(id, _)| Some((view.healing_by(id)?, Command::Cast(id, None))));
    let open = items.chain(skills).filter(|&(_, command)| !is_rich || view.check(command).is_ok());
    let (heals, command) = open.max_by_key(|&(heals, command)| {
        (heals.min(missing), matches!(command, Command::Cast(..)), Reverse(heals))
    })?;
    (100 * u64::from(heals.min(missing)) > odds.foe_blow.mean_hundredths()).then_some(command)
}
