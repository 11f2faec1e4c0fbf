//! The effects' part of the graph: what sets each list off, and all that its account says it can do.
//! Only what can happen counts, so a record that nothing uses changes no verdict.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use indexmap::IndexSet;

use super::facts::{ENDLESS, Fact, Facts, Site, is_counted, live};
use super::most_damage::can_harm;
use crate::pack::{Area, Asset, Consequence, Pack, Placeable, Service, Trigger};

impl Facts {
    /// It comes after the zones, and before all that asks how many of a thing there are.
    pub(super) fn add_effects(&mut self, pack: &Pack) {
        self.add_terrain(pack);
        for (id, kind) in pack.kinds.iter() {
            for &skill in kind.body.iter().flat_map(|body| &body.skills) {
                self.add_foes_trigger(Trigger::Casting(skill), &[Fact::Meets(id)]);
            }
        }
        self.add_bonuses(pack);
        for (id, item) in pack.items.iter() {
            item.appears_as.iter().for_each(|&guise| self.way(Fact::Has(guise), &[Fact::Has(id)]));
        }
        // Terrain that changes of itself may have been a wall.
        if pack.terrain.iter().any(|(_, it)| it.blocks && it.overnight.is_some()) {
            self.way(Fact::NoWalls, &[Fact::Always]);
        }
        for (trigger, effects) in pack.triggers() {
            for effect in live(effects) {
                effect
                    .account()
                    .for_each(|it| self.add_consequence(pack, trigger, effect.area, it));
            }
            self.add_causes(pack, trigger);
        }
    }

    fn add_terrain(&mut self, pack: &Pack) {
        let mut drawn =
            IndexSet::<Placeable>::from_iter(pack.zones.iter().flat_map(|(_, zone)| zone.parts()));
        // A group's members join the end of the list, so each is looked at once.
        let mut next = 0;
        while let Some(&what) = drawn.get_index(next) {
            match what {
                Placeable::Terrain(id) => self.way(Fact::Lies(id), &[Fact::Always]),
                Placeable::Group(id) => {
                    drawn.extend(pack.groups[id].members.iter().map(|&(member, _)| member))
                }
                Placeable::Thing(_) => {}
            }
            next += 1;
        }
        for (id, terrain) in pack.terrain.iter() {
            let later = terrain
                .decay
                .map(|(next, _)| next)
                .into_iter()
                .chain(terrain.breaks_into)
                .chain(terrain.overnight)
                .chain(terrain.hidden_as);
            later.for_each(|next| self.way(Fact::Lies(next), &[Fact::Lies(id)]));
            if terrain.hp.is_some() {
                self.way(Fact::Changes(id), &[Fact::Blast]);
            }
            if !terrain.on_end.is_empty() {
                self.way(Fact::Changes(id), &[Fact::Lies(id)]);
            }
        }
    }

    /// What raises a number with no effect.
    fn add_bonuses(&mut self, pack: &Pack) {
        let influences = (pack.items.iter().map(|(id, it)| (&it.influence, Fact::Has(id))))
            .chain(pack.statuses.iter().map(|(id, it)| (&it.influence, Fact::Bears(id))))
            .chain(pack.affixes.iter().map(|(_, it)| (&it.influence, Fact::Always)));
        for (influence, need) in influences {
            influence.stats.iter().for_each(|&(id, _)| self.way(Fact::Raised(id), &[need]));
        }
        for (number, level) in (1..).zip(&pack.levels) {
            level.perks.iter().for_each(|&id| self.way(Fact::Raised(id), &[Fact::Level(number)]));
        }
        // A confused foe strikes itself.
        for (id, _) in pack.statuses.iter().filter(|(_, it)| !it.strays_percent.is_zero()) {
            self.way(Fact::Overpowers, &[Fact::ByFoe(Trigger::Bearing(id))]);
        }
    }

    fn add_foes_trigger(&mut self, trigger: Trigger, needs: &[Fact]) {
        for fact in [Fact::Fires(trigger), Fact::ByFoe(trigger), Fact::InFight(trigger)] {
            self.way(fact, needs);
        }
    }

    fn add_causes(&mut self, pack: &Pack, trigger: Trigger) {
        let fires = Fact::Fires(trigger);
        if matches!(
            trigger,
            Trigger::Using(_)
                | Trigger::Casting(_)
                | Trigger::Bearing(_)
                | Trigger::Wearing(_)
                | Trigger::Enchanted(_)
                | Trigger::Living(_)
                | Trigger::Reaching(_)
        ) {
            self.way(Fact::InFight(trigger), &[fires]);
        }
        let need = match trigger {
            Trigger::Blow(kind) | Trigger::GoingOff(kind) => {
                return self.add_foes_trigger(trigger, &[Fact::Meets(kind)]);
            }
            Trigger::Clearing(kind) => Fact::Takes(kind),
            Trigger::Visiting(kind) => Fact::Meets(kind),
            Trigger::Using(item) | Trigger::Wearing(item) | Trigger::Throwing(item) => {
                Fact::Has(item)
            }
            Trigger::Stepping(terrain) | Trigger::Covering(terrain) => Fact::Lies(terrain),
            Trigger::Reaching(level) => Fact::Level(level),
            Trigger::Casting(skill) if pack[skill].start == 0 && !pack[skill].is_lasting => {
                Fact::Raised(skill)
            }
            Trigger::Bearing(status) => Fact::Bears(status),
            Trigger::Standing(terrain) => {
                self.way(Fact::ByFoe(trigger), &[fires, Fact::Creature]);
                Fact::Lies(terrain)
            }
            Trigger::Breaking(terrain) => Fact::Changes(terrain),
            Trigger::Entering(zone) | Trigger::Emptying(zone) | Trigger::Roaming(zone) => {
                Fact::In(zone)
            }
            Trigger::Casting(_)
            | Trigger::Buying(_)
            | Trigger::Enchanted(_)
            | Trigger::Living(_)
            | Trigger::Time => Fact::Always,
            // What is placed grows whether or not it can be reached.
            Trigger::Growing(kind)
                if self.sites.iter().any(|it| it.kind == kind && it.most != ENDLESS) =>
            {
                Fact::Always
            }
            Trigger::Growing(kind) => Fact::Meets(kind),
            // These have conditions, and are the story's.
            Trigger::Incident(_)
            | Trigger::Finishing(_)
            | Trigger::Saying(_)
            | Trigger::Playing(_)
            | Trigger::Choosing(_) => return,
        };
        self.way(fires, &[need]);
    }

    fn add_consequence(
        &mut self,
        pack: &Pack,
        trigger: Trigger,
        area: Area,
        consequence: Consequence,
    ) {
        let (fires, in_fight) = (Fact::Fires(trigger), Fact::InFight(trigger));
        // A throw goes where no step does.
        let area = if area.needs_a_foe() && matches!(trigger, Trigger::Throwing(_)) {
            Area::Line(1)
        } else {
            area
        };
        // What must be so for it to reach a monster. The foe of a monster's blow is the player.
        let reaches_foe = match area {
            Area::Actor | Area::Ally | Area::Allies => Some(Fact::ByFoe(trigger)),
            Area::Foe | Area::Foes => (!matches!(trigger, Trigger::Blow(_))).then_some(fires),
            Area::Line(_) | Area::Cone(_) | Area::Cross(_) | Area::Radius(_) | Area::Target(..) => {
                Some(fires)
            }
        };
        let mut gives =
            |need: Fact, facts: &[Fact]| facts.iter().for_each(|&fact| self.way(fact, &[need]));
        match consequence {
            Consequence::Gives(Asset::Item(item), _) => {
                if !is_counted(trigger) {
                    gives(fires, &[Fact::Has(item)]);
                }
                gives(in_fight, &[Fact::FightTurns]);
                if can_harm(&pack[item]) {
                    gives(in_fight, &[Fact::Overpowers]);
                }
            }
            Consequence::Gives(Asset::Xp, _)
                if !is_counted(trigger)
                    || matches!(trigger, Trigger::Using(item) if pack[item].is_kept_when_used()) =>
            {
                gives(fires, &[Fact::EndlessXp])
            }
            Consequence::Gives(Asset::Counter(counter), _) => {
                gives(fires, &[Fact::Raised(counter)])
            }
            Consequence::Gives(Asset::Status(status), _) => {
                gives(fires, &[Fact::Bears(status)]);
                if pack[status].flies {
                    gives(fires, &[Fact::NoWalls]);
                }
                reaches_foe
                    .into_iter()
                    .for_each(|need| gives(need, &[Fact::ByFoe(Trigger::Bearing(status))]));
            }
            // What an item deals to the foe is counted with the weapons.
            Consequence::Harms(_) if area.needs_a_foe() && matches!(trigger, Trigger::Using(_)) => {
            }
            Consequence::Harms(_) if area.needs_a_foe() => {
                reaches_foe.into_iter().for_each(|need| gives(need, &[Fact::Overpowers]))
            }
            Consequence::Harms(_) => {
                let all = [Fact::Overpowers, Fact::NoWalls, Fact::Blast];
                reaches_foe.into_iter().for_each(|need| gives(need, &all));
            }
            Consequence::Moves(zone) => {
                gives(fires, &[Fact::Anywhere(zone)]);
                // The foe that is left behind is not made whole.
                gives(in_fight, &[Fact::Overpowers]);
            }
            Consequence::Reshapes(from, to) => {
                gives(fires, &[Fact::Changes(from), Fact::Lies(to), Fact::NoWalls])
            }
            Consequence::Clears(kind) => gives(fires, &[Fact::Clears(kind), Fact::NoWalls]),
            Consequence::Spawns(what) => {
                // It may take the place of a thing that stood in the way, or of a foe.
                if pack.needs.becoming {
                    gives(fires, &[Fact::NoWalls]);
                    gives(Fact::ByFoe(trigger), &[Fact::Overpowers]);
                }
                pack.outcomes(what).for_each(|what| self.add_spawn(pack, what, fires))
            }
            Consequence::Challenges(what, _) => {
                gives(fires, &[Fact::Creature]);
                pack.outcomes(what).for_each(|what| self.add_spawn(pack, what, fires))
            }
            Consequence::Dismisses => reaches_foe
                .into_iter()
                .for_each(|need| gives(need, &[Fact::Overpowers, Fact::NoWalls])),
            Consequence::Renews | Consequence::Descends(_) => {
                gives(fires, &[Fact::Renewed, Fact::EndlessXp, Fact::NoWalls])
            }
            Consequence::LeadsTo(next) => {
                gives(fires, &[Fact::Asked(next)]);
                gives(in_fight, &[Fact::FightTurns]);
                self.way(Fact::InFight(next), &[Fact::Fires(next), in_fight]);
                self.way(Fact::ByFoe(next), &[Fact::Fires(next), Fact::ByFoe(trigger)]);
            }
            Consequence::Wins if !is_counted(trigger) => gives(fires, &[Fact::Win]),
            // Death and loss are never held against the player, and the rest is counted one by one.
            Consequence::Gives(Asset::Health | Asset::ShareOfHealth | Asset::Xp, _)
            | Consequence::Takes(..)
            | Consequence::Protects
            | Consequence::Refits(_)
            | Consequence::Tells
            | Consequence::Shoves
            | Consequence::Reveals(_)
            | Consequence::Wins
            | Consequence::Loses => {}
        }
    }

    /// It could come in any zone, and any number of times.
    fn add_spawn(&mut self, pack: &Pack, what: Placeable, fires: Fact) {
        let (Placeable::Thing(kind), index) = (what, self.sites.len()) else { return };
        self.sites.push(Site {
            kind,
            zone: pack.player.start,
            most: ENDLESS,
            placing: index,
            drawn_at: None,
        });
        [Fact::Meets(kind), Fact::Spawned(kind)]
            .into_iter()
            .for_each(|fact| self.way(fact, &[fires]));
        if pack[kind].body.is_some() && pack[kind].mind.is_some() {
            self.way(Fact::Creature, &[fires]);
        }
        self.way(Fact::Passes(index), &[fires, Fact::Clears(kind)]);
        let workshops = pack
            .zones
            .ids()
            .map(Some)
            .chain([None])
            .filter(|_| pack[kind].offers(Service::Craft))
            .map(Fact::Workshop);
        let ends =
            pack[kind].portal.into_iter().flat_map(|portal| portal.between).map(Fact::Anywhere);
        workshops.chain(ends).for_each(|fact| self.way(fact, &[fires]));
    }
}
