//! What happens, and what is refused, in a fight with gear, statuses and several foes.

use tomlquest_engine::game::{Event, Refusal, View};
use tomlquest_engine::pack::{About, KindId, Threat};

use super::{Span, Tone, Words, say};

impl Words {
    pub(super) fn fight_event(&self, view: View<'_>, event: Event) -> Option<Span> {
        let pack = view.pack();
        let named = |id, about: &About| say!(self, id, name = self.name(about));
        // What is bad for the player is good when it befalls a foe.
        let of = |kind: KindId, id: &str, name: &str, is_bad: bool| {
            let is_own = kind == pack.player.kind;
            let text = say!(
                self,
                &format!("{id}{}", if is_own { "" } else { "-foe" }),
                foe = self.name(&pack[kind].about),
                name = name
            );
            (if is_own == is_bad { Tone::Warning } else { Tone::Good }).of(text)
        };
        Some(match event {
            Event::Equipped { item, is_cursed: false } => {
                Tone::Plain.of(named("did-equip", &pack[item].about))
            }
            Event::Equipped { item, .. } => {
                Tone::Bad.of(named("did-equip-cursed", &pack[item].about))
            }
            Event::Unequipped { item } => Tone::Plain.of(named("did-unequip", &pack[item].about)),
            Event::Enchanted { item, affix, power } => Tone::Strong.of(say!(
                self,
                if power == 0 { "did-disenchant" } else { "did-enchant" },
                item = self.name(&pack[item].about),
                name = if power == 0 {
                    self.name(&pack[affix].about).to_owned()
                } else {
                    self.affix_name(pack, affix, power)
                }
            )),
            Event::Ambushed => Tone::Bad.of(self.say("did-ambush")),
            Event::Targeted { kind, .. } => Tone::Faint.of(named("did-target", &pack[kind].about)),
            Event::Critical { kind, .. } => of(kind, "did-critical", "", false),
            Event::Resisted { kind, threat, percent, .. } => {
                let id = match (threat, percent) {
                    (Threat::Status(_), _) => "did-shrug",
                    (_, ..0) => "did-feel",
                    (_, 100..) => "did-ignore",
                    _ => "did-resist",
                };
                of(kind, id, self.threat(pack, threat), percent < 0)
            }
            Event::Skipped { kind, status, .. } => {
                of(kind, "did-skip", self.name(&pack[status].about), true)
            }
            Event::Strayed { kind, status, .. } => {
                of(kind, "did-stray", self.name(&pack[status].about), true)
            }
            Event::Thwarted => Tone::Warning.of(self.say("did-thwart")),
            Event::RanOff { kind, .. } => Tone::Plain.of(named("did-run-off", &pack[kind].about)),
            Event::Transformed { from, kind, .. } => Tone::Strong.of(say!(
                self,
                "did-become",
                foe = self.name(&pack[from].about),
                name = self.name(&pack[kind].about)
            )),
            // On the map, it is seen.
            Event::Cast { kind, skill, .. }
                if kind != pack.player.kind && !pack.fight.on_map && pack.clock.is_none() =>
            {
                Tone::Warning.of(say!(
                    self,
                    "did-cast-foe",
                    foe = self.name(&pack[kind].about),
                    name = self.name(&pack[skill].about)
                ))
            }
            Event::Afflicted { kind, status, .. } if pack.has_rich_fights() => {
                Tone::Strong.of(of(kind, "did-afflict", self.name(&pack[status].about), true).text)
            }
            Event::Cured { kind, status, .. }
                if pack.has_rich_fights()
                    && pack[status].turns != Some(1)
                    // On the map, the list of foes shows what they bear.
                    && (kind == pack.player.kind || !pack.fight.on_map) =>
            {
                Tone::Plain.of(of(kind, "did-cure", self.name(&pack[status].about), false).text)
            }
            _ => return self.ground_event(view, event),
        })
    }

    pub(super) fn fight_refusal(&self, view: View<'_>, refusal: Refusal) -> String {
        let (pack, named) =
            (view.pack(), |id, about: &About| say!(self, id, name = self.name(about)));
        match refusal {
            Refusal::NotWearable(item) => named("no-not-wearable", &pack[item].about),
            Refusal::NotWorn(item) => named("no-not-worn", &pack[item].about),
            Refusal::AlreadyWorn(item) => named("no-worn", &pack[item].about),
            Refusal::Cursed(item) => named("no-cursed", &pack[item].about),
            Refusal::Forbidden(status) => named("unmet-without", &pack[status].about),
            Refusal::NoSuchFoe(_) => say!(self, "no-such-foe", count = view.foes().len()),
            Refusal::AlreadyAimedAt => self.say("no-aimed"),
            Refusal::SoldOut { item, left } => {
                say!(self, "no-stock", name = self.name_for(&pack[item], left.max(1)), left = left)
            }
            Refusal::TooManyAtOnce(most) => say!(self, "no-more-at-once", most = most),
            _ => self.ground_refusal(view, refusal),
        }
    }
}
