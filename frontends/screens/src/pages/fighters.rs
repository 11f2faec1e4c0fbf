//! What `inspect` says of a monster, and of a status.

use std::cell::OnceCell;

use tomlquest_engine::pack::{KindId, StatusId};
use tomlquest_engine::world::Presence;

use crate::Scribe;
use crate::words::{Line, Scale, Tone, say};

/// The chances of beating the monster that a page is about. They take thousands of fights to find, so they are
/// kept for as long as the page is up.
#[derive(Default)]
pub struct Chances(OnceCell<[Option<u32>; 2]>);

impl Scribe<'_> {
    pub(super) fn about_monster(&self, id: KindId, chances: &Chances) -> Vec<Line> {
        let (words, view, pack, kind) = (self.words, self.view, self.pack, &self.pack[id]);
        let Some((body, blow)) = kind.body.as_ref().zip(view.blow_of(id)) else {
            return Vec::new();
        };
        let (hp, as_its_own) =
            (view.amount(body.hp, Some((id, false))), Scale { of: Some((id, true)), ..Scale::OWN });
        let mut lines = vec![
            say!(words, "about-body", hp = hp.to_string(), damage = blow.range().to_string())
                .into(),
        ];
        let is_fought = view.foes().iter().any(|&foe| view.world()[foe].kind == id);
        let [fresh, now] = *chances.0.get_or_init(|| {
            [view.chance_against(id), is_fought.then(|| view.chance_in_fight()).flatten()]
        });
        let chance = |id, thousandths: u32| {
            say!(words, id, whole = thousandths / 10, tenths = thousandths % 10).into()
        };
        lines.extend(fresh.map(|it| chance("about-chance", it)));
        lines.extend(now.map(|it| chance("about-chance-now", it)));
        let things = view
            .world()
            .things()
            .filter(|(_, thing)| thing.kind == id && thing.presence != Presence::Gone);
        let whole = things.max_by_key(|(_, thing)| (thing.presence == Presence::Here, thing.hp));
        let odds = whole.map_or_else(|| view.odds_against_kind(id), |(thing, _)| view.odds(thing));
        lines.extend(odds.map(|odds| {
            Line(vec![Tone::Plain.of(words.say("fight-odds")), words.odds(view, &odds, hp.high)])
        }));
        let stats = kind
            .influence
            .stats
            .iter()
            .map(|&(id, value)| format!("{} {value}", words.name(&pack[id].about)));
        let resists = kind
            .influence
            .resists
            .iter()
            .map(|&(threat, percent)| words.resistance(pack, threat, percent.into()));
        let facts = Vec::from_iter(
            stats
                .chain(resists)
                .chain(words.guard(pack, &kind.influence.guard))
                .chain(words.reactions(view, &kind.influence, as_its_own)),
        );
        lines.extend(self.sentence("about-facts", &facts.join(", ")));
        lines.extend(body.skills.iter().map(|&skill| {
            let effects = pack[skill]
                .skill
                .iter()
                .flat_map(|it| words.effects_at(view, &it.effects, as_its_own));
            say!(
                words,
                "named",
                name = words.name(&pack[skill].about),
                text = Vec::from_iter(effects).join(", ")
            )
            .into()
        }));
        lines
    }

    pub(super) fn about_status(&self, id: StatusId) -> Vec<Line> {
        let (words, view, status) = (self.words, self.view, &self.pack[id]);
        let chances =
            [("fact-skips", status.skips_percent), ("fact-strays", status.strays_percent)]
                .into_iter()
                .filter(|(_, it)| !it.is_zero());
        let each_turn =
            Some(words.effects(view, &status.on_turn).join(", ")).filter(|it| !it.is_empty());
        let facts = [
            chances
                .map(|(id, chance)| say!(words, id, percent = view.amount(chance, None).usual()))
                .collect(),
            words.modifiers(status.modifiers),
            words.bonuses(self.pack, &status.influence, 1),
            Vec::from_iter(each_turn.map(|what| words.say_of("fact-on-turn", &what))),
            words.reactions(view, &status.influence, Scale::OWN),
        ];
        Vec::from_iter(self.sentence("about-facts", &facts.concat().join(", ")))
    }
}
