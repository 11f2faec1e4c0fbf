//! Lists of effects.

use indexmap::IndexMap;

use super::Compiler;
use crate::pack::format::{self, EffectTable, EffectWord};
use crate::pack::{Area, Draw, Effect, Verb};
use crate::source::{At, Node};

/// Whether a trigger can fire with a foe at hand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    MayHaveFoe,
    HasNoFoe,
}

impl Compiler<'_> {
    pub(super) fn effects(
        &mut self,
        at: &At<'_>,
        written: &[format::Effect],
        trigger: Trigger,
    ) -> Vec<Effect> {
        let mut effects = Vec::new();
        // With an element left out as faulty, the others no longer line up with their places.
        if written.len() != at.elements().count() {
            return effects;
        }
        for (effect, at) in written.iter().zip(at.elements()) {
            match effect {
                format::Effect::Word(EffectWord::Win) => effects.push(Effect::on_actor(Verb::Win)),
                format::Effect::Word(EffectWord::Lose) => {
                    effects.push(Effect::on_actor(Verb::Lose))
                }
                format::Effect::Table(table) => self.add_table(&mut effects, &at, table, trigger),
            }
        }
        effects
    }

    /// The effects that give the items counted at `at`.
    pub(super) fn gifts(&mut self, at: &At<'_>, counts: &IndexMap<String, Draw>) -> Vec<Effect> {
        let counts = self.item_counts(at, counts).into_iter();
        counts.map(|(item, amount)| Effect::on_actor(Verb::Give(item, amount))).collect()
    }

    fn add_table(
        &mut self,
        effects: &mut Vec<Effect>,
        at: &At<'_>,
        table: &EffectTable,
        trigger: Trigger,
    ) {
        if at.node.and_then(Node::entries).is_some_and(|keys| keys.keys().all(|key| key == "area"))
        {
            self.report.add(
                at.fault("has an effect that does nothing")
                    .help("give it `heal`, `damage`, `give`, `take` or `xp`"),
            );
        }
        if table.area == Some(Area::Foe) && trigger == Trigger::HasNoFoe {
            self.report.add(
                at.key("area")
                    .fault("cannot be \"foe\" here, where there is none")
                    .help("write \"self\""),
            );
        }
        let usual_victim = if trigger == Trigger::MayHaveFoe { Area::Foe } else { Area::Actor };
        let aimed = |verb, usual| Effect { verb, area: table.area.unwrap_or(usual) };
        effects.extend(table.heal.map(|amount| aimed(Verb::Heal(amount), Area::Actor)));
        effects.extend(table.damage.map(|amount| aimed(Verb::Damage(amount), usual_victim)));
        let taken = self.item_counts(&at.key("take"), &table.take).into_iter();
        effects.extend(taken.map(|(item, amount)| Effect::on_actor(Verb::Take(item, amount))));
        effects.extend(self.gifts(&at.key("give"), &table.give));
        effects.extend(table.xp.map(|amount| Effect::on_actor(Verb::Xp(amount))));
    }
}
