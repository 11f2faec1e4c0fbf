//! Phrases about what is worn: a piece's name, what it does, and what it would change.

use std::cmp::Ordering;

use tomlquest_engine::game::{Player, Stack, View};
use tomlquest_engine::pack::{AffixId, Guard, Influence, Modifiers, Pack, Threat};

use super::{Scale, Span, Tone, Words, say};

impl Words {
    /// With its affixes, such as "Sword +2 of embers".
    pub fn piece_name(&self, pack: &Pack, piece: &Stack) -> String {
        let affixes = piece.affixes.iter().map(|(id, power)| self.affix_name(pack, id, power));
        Vec::from_iter([self.name(&pack[piece.item].about).to_owned()].into_iter().chain(affixes))
            .join(" ")
    }

    pub(super) fn affix_name(&self, pack: &Pack, affix: AffixId, power: u32) -> String {
        match self.name(&pack[affix].about) {
            sign if sign.ends_with(['+', '-', '−']) => format!("{sign}{power}"),
            name if power > 1 => format!("{name} {power}"),
            name => name.to_owned(),
        }
    }

    pub(crate) fn threat<'a>(&self, pack: &'a Pack, threat: Threat) -> &'a str {
        self.name(match threat {
            Threat::Element(id) => &pack[id].about,
            Threat::Status(id) => &pack[id].about,
        })
    }

    pub(crate) fn resistance(&self, pack: &Pack, threat: Threat, percent: i64) -> String {
        let id = match percent {
            ..0 => "fact-weak-to",
            100.. => "fact-immune-to",
            _ => "fact-resists",
        };
        say!(self, id, name = self.threat(pack, threat), percent = percent.unsigned_abs())
    }

    /// A phrase for each number of an influence that counts so many times.
    pub(crate) fn bonuses(&self, pack: &Pack, influence: &Influence, times: u32) -> Vec<String> {
        let all = |each: i32| i64::from(each) * i64::from(times);
        let stats = influence
            .stats
            .iter()
            .map(|&(id, each)| format!("{} {:+}", self.name(&pack[id].about), all(each)));
        let resists = influence
            .resists
            .iter()
            .map(|&(threat, each)| self.resistance(pack, threat, all(each)));
        stats
            .chain(self.modifiers(Modifiers::default().plus(influence.modifiers, times)))
            .chain(resists)
            .chain(self.guard(pack, &influence.guard))
            .collect()
    }

    /// What is kept off from the front, if anything.
    pub(crate) fn guard(&self, pack: &Pack, guard: &Guard) -> Option<String> {
        let mut all = Vec::from_iter(guard.blows.then(|| self.say("guard-blows")));
        match guard.shots.len() {
            count if count > 1 && count >= pack.shots.len() => all.push(self.say("guard-shots")),
            _ => all.extend(guard.shots.iter().map(|&it| self.name(&pack[it].about).to_owned())),
        }
        (!all.is_empty()).then(|| self.say_of("fact-guards", &all.join(", ")))
    }

    /// The same for each of its triggers.
    pub(crate) fn reactions(
        &self,
        view: View<'_>,
        influence: &Influence,
        scale: Scale,
    ) -> Vec<String> {
        let told = influence
            .reactions
            .iter()
            .map(|(moment, effects)| (moment, self.effects_at(view, effects, scale).join(", ")));
        told.filter(|(_, what)| !what.is_empty())
            .map(|(moment, what)| {
                self.say_of(&format!("fact-{}", moment.key().replace('_', "-")), &what)
            })
            .collect()
    }

    /// All that a piece does while it is worn or wielded.
    pub(super) fn influences(&self, view: View<'_>, piece: &Stack) -> Vec<String> {
        let each = piece.influences(view.pack()).flat_map(|(it, times)| {
            [self.bonuses(view.pack(), it, times), self.reactions(view, it, Scale::OWN)]
        });
        each.flatten()
            .chain(piece.is_cursed(view.pack()).then(|| self.say("fact-cursed")))
            .collect()
    }

    /// What putting a piece on, or taking it in hand, would change.
    pub(crate) fn changes(&self, view: View<'_>, piece: Stack) -> Span {
        let (pack, before, after) = (view.pack(), view.player(), view.wearing(piece));
        if let Some(&unmet) = pack[piece.item].when.iter().find(|&&it| !view.holds(it)) {
            return Tone::Warning.of(self.unmet(view, unmet));
        }
        let mut changes: Vec<(Ordering, String)> = Vec::new();
        let mut compare = |name: &str, of: &dyn Fn(&Player) -> u32| {
            changes.push((
                of(&after).cmp(&of(before)),
                format!("{name} {} → {}", of(before), of(&after)),
            ))
        };
        compare(&self.say("gauge-hp"), &|player| player.max_hp(pack));
        for (id, counter) in pack.counters.iter() {
            compare(self.name(&counter.about), &|player| {
                if counter.gauge.is_some() {
                    player.powers.max(pack, id)
                } else {
                    player.powers[id]
                }
            });
        }
        compare(&self.say("compare-armor"), &|player| player.bag.resist_percent(pack));
        if let Some(new) = view.blow_of_piece(piece, None) {
            let old = view.best_blow();
            changes.push((
                new.mean_hundredths().cmp(&old.mean_hundredths()),
                say!(self, "fact-damage", damage = format!("{} → {}", old.range(), new.range())),
            ));
        }
        changes.retain(|(order, _)| order.is_ne());
        let any = |order: Ordering| changes.iter().any(|it| it.0 == order);
        let tone = match (any(Ordering::Greater), any(Ordering::Less)) {
            (true, false) => Tone::Good,
            (false, true) => Tone::Warning,
            _ => Tone::Plain,
        };
        let on = |player: &Player, piece: &Stack| -> u32 {
            player
                .bag
                .stacks()
                .iter()
                .filter(|it| (it.item, it.affixes) == (piece.item, piece.affixes))
                .map(|it| u32::from(it.worn))
                .sum()
        };
        let leaving = Vec::from_iter(
            before
                .bag
                .stacks()
                .iter()
                .filter(|it| it.worn > 0 && on(&after, it) < on(before, it))
                .map(|it| self.piece_name(pack, it)),
        );
        let what = Some(Vec::from_iter(changes.iter().map(|it| it.1.as_str())).join(", "))
            .filter(|it| !it.is_empty());
        let what = what.unwrap_or_else(|| self.say("compare-no-change"));
        tone.of(match leaving.is_empty() {
            true => format!("{what}."),
            false => say!(self, "compare-in-place", what = what, names = leaving.join(", ")),
        })
    }
}
