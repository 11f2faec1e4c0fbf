//! What it is never worse to have more of, or to have sooner. That can be told only of a plain pack: one
//! in which nothing happens but what the player does, a defeat is final, and a fight is blow for blow.

use crate::pack::formula::{Number, Operator, Part, Reading, Who};
use crate::pack::{
    Amount, Area, Asset, Consequence, Effect, FormulaId, Kind, Mark, Modifiers, Pack, Requirement,
    Role, Trigger,
};

/// Each takes a pass over the pack.
const MOST_ASSETS: usize = 200;

/// All of them, health first. There are none in a pack that is not plain. `prize` is to be as high as it can.
pub(super) fn find(pack: &Pack, prize: Option<FormulaId>) -> Vec<Asset> {
    let is_boon = |&asset: &Asset| {
        is_read_kindly(pack, asset, prize) && is_inert(pack, asset) && is_only_spent(pack, asset)
    };
    if !is_plain(pack) || !is_boon(&Asset::Health) {
        return Vec::new();
    }
    let others = pack.counters.ids().map(Asset::Counter).chain(pack.items.ids().map(Asset::Item));
    [Asset::Health].into_iter().chain(others.take(MOST_ASSETS).filter(is_boon)).collect()
}

/// Whether a deed can be refused because it would heal nothing.
pub(super) fn can_refuse_healing(pack: &Pack) -> bool {
    let is_unbidden =
        |it| matches!(it, Trigger::Clearing(_) | Trigger::Stepping(_) | Trigger::Entering(_));
    let mut chosen = pack.triggers().into_iter().filter(|&(on, _)| !is_unbidden(on));
    chosen.any(|(_, effects)| Effect::heals(effects))
}

/// For each kind, whether clearing one only ever gives fixed amounts of boons.
pub(super) fn windfalls(pack: &Pack, boons: &[Asset]) -> Vec<bool> {
    let is_welcome = |it: Consequence| match it {
        Consequence::Gives(Asset::Xp, _) => pack.last_level() == 1,
        Consequence::Gives(asset, draw) => draw.count.formula.is_none() && boons.contains(&asset),
        _ => false,
    };
    let is_windfall = |(id, kind): (_, &Kind)| {
        let is_the_deed = |it| matches!(it, Requirement::Deed(mark, _) if mark == Mark::Kind(id));
        kind.can_be_cleared()
            && kind.lock.is_none()
            && kind.harvest.as_ref().is_none_or(|it| it.tool.is_none())
            && Effect::accounts(kind.spoils()).all(is_welcome)
            && !(pack.asked_deeds.contains_key(&Mark::Kind(id))
                && is_asked_unbidden(pack, is_the_deed))
    };
    pack.kinds.iter().map(is_windfall).collect()
}

fn is_plain(pack: &Pack) -> bool {
    let is_plain_effect = |effect: &Effect| {
        effect.area == Area::Actor
            && effect.account().all(|it| match it {
                Consequence::Gives(asset, _) | Consequence::Takes(asset, _) => {
                    !matches!(asset, Asset::Status(_))
                }
                Consequence::LeadsTo(Trigger::Incident(id)) => pack[id].after == 0,
                Consequence::LeadsTo(trigger) => matches!(trigger, Trigger::Saying(_)),
                _ => matches!(it, Consequence::Harms(_) | Consequence::Wins | Consequence::Loses),
            })
    };
    let is_plain_trigger = |trigger| {
        use Trigger::{
            Choosing, Clearing, Entering, Incident, Reaching, Saying, Stepping, Time, Using,
            Visiting,
        };
        matches!(
            trigger,
            Clearing(_) | Visiting(_) | Using(_) | Entering(_) | Incident(_) | Saying(_)
        ) || matches!(trigger, Choosing(_) | Stepping(_) | Reaching(_) | Time)
    };
    let is_still = |kind: &Kind| {
        kind.mind.is_none()
            && kind.role != Role::Pushable
            && kind.contents.is_none()
            && kind.nature.present.is_empty()
            && kind.nature.growth.is_none()
            && !kind.nature.spills
            && kind.respawn.is_none()
            && kind.device.is_none()
            && kind.npc.as_ref().is_none_or(|it| it.restock.is_none())
    };
    let (needs, player) = (pack.needs, &pack.player);
    pack.triggers()
        .into_iter()
        .all(|(on, effects)| is_plain_trigger(on) && effects.iter().all(is_plain_effect))
        && pack.kinds.iter().all(|(_, kind)| is_still(kind))
        && pack.counters.iter().all(|(_, it)| it.gauge.is_none() && it.skill.is_none())
        && pack.items.iter().all(|(_, it)| it.durability.is_none() && it.affixes.is_empty())
        && pack.terrain.iter().all(|(_, it)| {
            it.decay.is_none() && it.hp.is_none() && it.slides.is_none() && it.on_leave.is_empty()
        })
        && !needs.hides()
        && !needs.edges
        && pack.shots.is_empty()
        && (pack.clock.is_none() && pack.calendar.is_none() && pack.quests.is_empty())
        && !(needs.turn || needs.round || needs.place || pack.fight.on_map || pack.has_seats())
        && player.lives.is_none()
        && (pack.last_level() == 1 || !player.is_restored_by_levels)
}

/// Whether a condition asks for it that decides what befalls the player, and not just what they may choose.
fn is_asked_unbidden(pack: &Pack, is_it: impl Fn(Requirement) -> bool) -> bool {
    let count = |all: &mut dyn Iterator<Item = Requirement>| all.filter(|&it| is_it(it)).count();
    count(&mut pack.conditions().map(|it| it.account()))
        > count(&mut pack.gates().map(|it| it.account()))
}

/// Whether no rule but formulas, prices and gates looks at it.
fn is_inert(pack: &Pack, asset: Asset) -> bool {
    let is_had = |it| matches!(it, Requirement::Having(own, _) if own == asset);
    let is_plain = match asset {
        Asset::Item(id) => !pack[id].takes_slot && !pack[id].is_gear(),
        Asset::Counter(id) => {
            let weights =
                pack.incidents.iter().flat_map(|(_, it)| it.per.iter().chain(&it.stronger));
            pack[id].per_point.is_none_or(|it| it == Modifiers::default())
                && pack[id].price.as_ref().is_none_or(|it| it.growth_percent == 0)
                && weights.into_iter().all(|&(own, _)| own != id)
        }
        _ => true,
    };
    is_plain
        && !is_asked_unbidden(pack, is_had)
        && !pack.conditions().any(|it| it.can_fail_for_more(asset))
}

/// Whether all that takes it is a line that asks for as much. Otherwise one who has less may lose less.
fn is_only_spent(pack: &Pack, asset: Asset) -> bool {
    pack.triggers().into_iter().all(|(on, effects)| {
        let mut taken = Effect::accounts(effects).filter_map(|it| match it {
            Consequence::Takes(own, amount) if own == asset => Some(amount),
            _ => None,
        });
        let (Some(price), second) = (taken.next(), taken.next()) else { return true };
        let Trigger::Saying(line) = on else { return false };
        let is_asked = |it| matches!(pack.formulas.part(it), Part::Read(Reading::Of(Who::Own | Who::Player, own)) if own == number_of(asset));
        second.is_none()
            && pack[line].when.iter().any(|it| match (it.account(), it.formula().map(|id| pack.formulas.part(id))) {
                (Requirement::Having(own, least), _) => own == asset && least >= price.high,
                (_, Some(Part::Both(Operator::AtLeast, had, least))) => is_asked(had) && Some(least) == price.formula,
                _ => false,
            })
    })
}

fn number_of(asset: Asset) -> Number {
    match asset {
        Asset::Item(item) => Number::Carries(item),
        Asset::Counter(id) => Number::Counter(id),
        _ => Number::Hp,
    }
}

/// Whether each formula that reads it is a blow or a gate, or the prize, and favours a player who has more.
fn is_read_kindly(pack: &Pack, asset: Asset, prize: Option<FormulaId>) -> bool {
    let number = number_of(asset);
    // A monster's numbers are fixed, but for its health.
    let trend = |id, monster: Option<Who>| {
        let is_it =
            |it| matches!(it, Reading::Of(who, own) if own == number && Some(who) != monster);
        pack.formulas.trend(id, &is_it)
    };
    let is_read = |&id: &FormulaId| !trend(id, None).is_flat();
    let formula = |amount: Amount| amount.formula.filter(|_| number != Number::Hp);
    let own = pack.items.iter().filter_map(|(_, it)| it.weapon).chain([pack.fight.unarmed_damage]);
    let theirs = pack.kinds.iter().filter_map(|(_, kind)| Some(kind.body.as_ref()?.damage));
    let kindly = (own.filter_map(formula).filter(|&id| !trend(id, Some(Who::Foe)).may_fall))
        .chain(theirs.filter_map(formula).filter(|&id| !trend(id, Some(Who::Own)).may_rise))
        .chain(
            pack.gates()
                .filter_map(|it| it.formula())
                .filter(|&id| pack.formulas.goes_on_holding(id, trend(id, None))),
        );
    kindly.filter(is_read).count() == pack.formulas.uses.iter().copied().filter(is_read).count()
        && prize.is_none_or(|id| !trend(id, None).may_fall)
}
