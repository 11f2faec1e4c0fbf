//! Short phrases about items, recipes and fights.

use tomlquest_engine::game::{Odds, Stack, Verdict, View};
use tomlquest_engine::pack::{ItemId, Npc, RecipeId};

use super::{Span, Tone, Words, say};

impl Words {
    /// What an item is good for, such as "damage 3, 8 uses". Empty for a mere material.
    pub fn item_facts(&self, view: View<'_>, item: ItemId) -> String {
        let uses = view.pack()[item].durability.map(|uses| say!(self, "fact-uses", uses = uses));
        self.powers(view, &Stack::new(view.pack(), item, 1))
            .into_iter()
            .chain(uses)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The same for one that is owned, with its wear.
    pub fn stack_facts(&self, view: View<'_>, stack: &Stack) -> String {
        let wear =
            stack.durability.zip(view.pack()[stack.item].durability).map(
                |(left, full)| match left {
                    0 => self.say("fact-broken"),
                    _ => say!(self, "fact-uses-left", left = left, uses = full),
                },
            );
        (stack.worn > 0)
            .then(|| self.say("fact-worn"))
            .into_iter()
            .chain(self.powers(view, stack))
            .chain(wear)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn powers(&self, view: View<'_>, piece: &Stack) -> Vec<String> {
        let (pack, item) = (view.pack(), &view.pack()[piece.item]);
        let blow = if pack.has_rich_fights() {
            view.blow_of_piece(*piece, None)
        } else {
            view.blow_with(Some(piece.item), None)
        };
        let weapon = blow.map(|blow| self.damage(pack, blow.range(), item.element));
        let tool = item.tool.map(|tool| say!(self, "fact-tier", tier = tool.tier));
        let armor = item.armor.map(|percent| say!(self, "fact-resist", percent = percent));
        weapon
            .into_iter()
            .chain(tool)
            .chain(armor)
            .chain(self.influences(view, piece))
            .chain(
                (!item.takes_slot && item.stack < u32::MAX)
                    .then(|| say!(self, "fact-most", most = item.stack)),
            )
            .chain(item.is_a_guise.then(|| self.say("fact-unknown")))
            .chain(self.effects(view, &item.on_use))
            .chain(item.throw.iter().filter(|_| !item.is_a_guise).map(|it| {
                say!(
                    self,
                    "fact-thrown",
                    tiles = it.range,
                    what = self.effects(view, &it.effects).join(", ")
                )
            }))
            .collect()
    }

    /// Items with their counts, such as "3 Twig, 1 Sting".
    pub(crate) fn counted(
        &self,
        view: View<'_>,
        counts: impl IntoIterator<Item = (ItemId, u64)>,
    ) -> String {
        let each = |(item, count): (ItemId, u64)| {
            say!(self, "counted", count = count, item = self.name_for(&view.pack()[item], count))
        };
        counts.into_iter().map(each).collect::<Vec<_>>().join(", ")
    }

    /// The same for a recipe's needs, a price or a lock.
    pub(crate) fn cost(&self, view: View<'_>, counts: &[(ItemId, u32)]) -> String {
        self.counted(view, counts.iter().map(|&(item, count)| (item, count.into())))
    }

    /// The zones that offer a recipe, as a sentence.
    pub(crate) fn where_crafted(&self, view: View<'_>, recipe: RecipeId) -> String {
        let pack = view.pack();
        let lists_it = |npc: &Npc| npc.recipes.as_ref().is_some_and(|own| own.contains(&recipe));
        let crafters =
            pack.kinds.iter().filter(|(_, kind)| kind.npc.as_ref().is_some_and(lists_it));
        let places = pack[recipe].zones.iter().flatten().map(|&zone| &pack[zone].about);
        let zones: Vec<&str> = places
            .chain(crafters.map(|(_, kind)| &kind.about))
            .map(|about| self.name(about))
            .collect();
        if zones.is_empty() {
            self.say("no-crafted-nowhere")
        } else {
            say!(self, "no-crafted-elsewhere", zones = zones.join(", "))
        }
    }

    /// How a fight would go, in a word or a few.
    pub fn outlook(&self, odds: &Odds) -> Span {
        let Span { text, tone } = self.verdict(odds.verdict);
        match odds.doses {
            0 if odds.is_light => Tone::Good.of(self.say("odds-easy")),
            0 => tone.of(text),
            // To need healing is a warning in itself.
            doses => Tone::Warning.of(say!(self, "odds-healing", verdict = text, doses = doses)),
        }
    }

    fn verdict(&self, verdict: Verdict) -> Span {
        match verdict {
            Verdict::Safe => Tone::Good.of(self.say("odds-safe")),
            Verdict::Risky => Tone::Warning.of(self.say("odds-risky")),
            Verdict::Deadly => Tone::Bad.of(self.say("odds-deadly")),
            Verdict::Unwinnable(_) => Tone::Bad.of(self.say("odds-too-tough")),
        }
    }

    /// The verdict, the blows to win, the damage to expect, and whether the weapon will last.
    pub fn odds(&self, view: View<'_>, odds: &Odds, foe_hp: u32) -> Span {
        let Span { text: verdict, tone } = self.outlook(odds);
        if let Verdict::Unwinnable(dealt) = odds.verdict {
            return tone.of(say!(
                self,
                "odds-short",
                verdict = verdict,
                dealt = dealt,
                hp = foe_hp
            ));
        }
        let (pack, blows, damage) = (view.pack(), odds.blows, odds.expected_damage);
        let weapon = match (odds.skill, odds.first_weapon) {
            (Some(skill), _) if pack.player.strike == Some(skill) && pack.fight.on_map => {
                return tone.of(say!(
                    self,
                    "odds-on-map",
                    verdict = verdict,
                    blows = blows,
                    damage = damage
                ));
            }
            (Some(skill), _) => say!(self, "odds-with", name = self.name(&pack[skill].about)),
            (None, None) => self.say("odds-unarmed"),
            (None, Some(slot))
                if let Some(weapon) =
                    view.player().bag.stacks().get(slot).filter(|it| it.durability.is_none()) =>
            {
                say!(self, "odds-with", name = self.name(&pack[weapon.item].about))
            }
            (None, Some(_)) => {
                self.say(if odds.first_weapon_lasts { "odds-lasts" } else { "odds-breaks" })
            }
        };
        tone.of(say!(
            self,
            "odds",
            verdict = verdict,
            blows = blows,
            damage = damage,
            weapon = weapon
        ))
    }
}
