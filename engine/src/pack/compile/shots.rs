//! `[shots]`, the effect that lets one fly, and guards.

use super::Compiler;
use super::effects::Setting;
use crate::pack::format::{self, EffectTable, Shape};
use crate::pack::{Area, Color, Effect, Guard, Id, Incident, Shot};
use crate::source::At;

const MOST_SPEED_PERCENT: u32 = 3200;
const EVERY_BLOW: &str = "blows";
const EVERY_SHOT: &str = "shots";

impl Compiler<'_> {
    /// They come before all that could shoot one.
    pub(super) fn compile_shots(&mut self) {
        let keys = Vec::from_iter(format::DRAWN_RECORD.iter().copied().filter(|&it| it != "code"));
        self.each_record("shots", &keys, |this, id, at, written: format::Shot| {
            let range = this.within(&at.key("range"), written.range, 1..=Area::MAX_RANGE.into());
            let speed = this.within(
                &at.key("speed_percent"),
                written.speed_percent,
                10..=MOST_SPEED_PERCENT,
            );
            let shot = Shot {
                about: this.about(at, &["shots", id], id),
                look: this.look(at, '•', Color(0xff, 0xe0, 0x90)),
                range: range.unwrap_or(8) as u8,
                speed_percent: speed.unwrap_or(300),
                pierces: written.pierces,
                returns: written.returns,
                effects: this.effects(&at.key("effects"), &written.effects, Setting::Shot),
            };
            this.shots.insert(id, shot);
        });
    }

    /// Whatever foretells a blow reads it as the shot's effects along a line, and so needs no word for shots.
    pub(super) fn shooting(&mut self, at: &At<'_>, table: &EffectTable) -> Option<Incident> {
        let id = self.named(&self.names.shots, "shots", &at.key("shoot"))?;
        if id.index() >= self.shots.len() {
            let fault = at.key("shoot").fault("names a shot that does not come before this one");
            return self.fail(fault.help("write that shot first: none may lead back to itself"));
        }
        let (shot, is_all_ways) = (&self.shots[id], table.area == Some(Shape::Cross));
        let area = if is_all_ways { Area::Cross(shot.range) } else { Area::Line(shot.range) };
        let along = |it: Effect| {
            if it.area.is_for_own_side() {
                Effect { is_shot: true, ..it }
            } else {
                Effect { area, hollow: 0, is_shot: true, ..it }
            }
        };
        // Shots that each split into several would make a list of any length.
        let mut effects = Vec::new();
        for effect in self.unguarded(&shot.effects) {
            let is_repeat = effect.is_shot && effects.contains(&along(effect));
            effects.extend((!is_repeat).then(|| along(effect)));
        }
        Some(Incident { shot: Some((id, is_all_ways)), effects, ..Incident::default() })
    }

    pub(super) fn guard(&mut self, list: &At<'_>) -> Guard {
        let (mut guard, shots) = (Guard::default(), &self.names.shots);
        for at in [*list].into_iter().chain(list.elements()) {
            match at.text().map(|word| (word, shots.find(word))) {
                Some((_, Some(shot))) => guard.shots.push(shot),
                Some((EVERY_BLOW, _)) => guard.blows = true,
                Some((EVERY_SHOT, _)) => guard.shots.extend(shots.ids()),
                Some((id, _)) => {
                    let problem = format!(
                        "names `{id}`, which is not \"{EVERY_BLOW}\", \"{EVERY_SHOT}\" or in `shots`"
                    );
                    self.dangling(
                        at.fault(problem),
                        id,
                        &["shots"],
                        shots.keys().chain([EVERY_BLOW, EVERY_SHOT]),
                    );
                }
                None => {}
            }
        }
        guard
    }
}
