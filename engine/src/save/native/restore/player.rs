//! The player of a save: their progress, their place, their scene and their belongings.

use super::{Checked, Company, Restorer, fail, saved};
use crate::game::{Outcome, Player, Scene, Stack};
use crate::pack::{Pos, ZoneId};
use crate::save::{Notice, Quantity};
use crate::source::{At, grouped};
use crate::world::{Presence, Thing, nearest_free_tile};

impl<'a> Restorer<'a> {
    /// Those of a list whose items still exist, each with its position in the list.
    fn stacks(&mut self, saved: &'a [saved::Stack], list: &At<'_>) -> Checked<Vec<(u32, Stack)>> {
        let mut stacks = Vec::new();
        for ((index, stack), at) in (0..).zip(saved).zip(list.elements()) {
            let Ok(count @ 1..) = u32::try_from(stack.count) else {
                return fail(&at.key("count"), format!("must be from 1 to {}", grouped(u32::MAX)));
            };
            match self.items.find(&stack.item) {
                Some(item) => stacks
                    .push((index, self.fitter.stack(item, count, stack.durability.map(i64::from)))),
                None => self.vanish(&stack.item, stack.count),
            }
        }
        Ok(stacks)
    }

    pub(super) fn player(
        &mut self,
        saved: &'a saved::Player,
        at: &At<'_>,
        company: Company,
        seed: u64,
    ) -> Checked<(Player, Scene)> {
        let pack = self.pack;
        if saved.level == 0 || (saved.hp == 0 && saved.scene != saved::Scene::Lost) {
            return fail(
                &at.key(if saved.level == 0 { "level" } else { "hp" }),
                "must be 1 or more",
            );
        }
        let mut level =
            self.fitter.clamp(Quantity::Level, saved.level.into(), 1, pack.last_level());
        let (mut xp, mut hp) = (saved.xp, saved.hp);
        // Thresholds may have been lowered, and xp that was earned is not lost.
        while let Some(needed) = pack.xp_to_leave(level).filter(|&needed| xp >= needed && hp > 0) {
            (xp, level, hp) = (xp - needed, level + 1, pack.max_hp(level + 1));
        }
        if level > saved.level {
            self.fitter.note(Notice::Adjusted {
                what: Quantity::Level,
                was: saved.level.into(),
                now: level,
            });
        }
        let xp = self.fitter.xp(level, xp.into());
        let (zone, pos) = match &company {
            Some((zone, _)) if self.is_redrawn(*zone) => {
                let pos = self.free_tile_near(*zone, Pos::new(saved.x as u16, saved.y as u16));
                (*zone, pos.map_or_else(|| fail(&at.key("zone"), "has no free tile left"), Ok)?)
            }
            Some((zone, _)) => (
                *zone,
                self.out_of_walls(*zone, self.position(*zone, (saved.x, saved.y), true, at)?),
            ),
            None => self.refuge(at)?,
        };
        let actor =
            self.world.add(pack, Thing { hp, ..Thing::new(pack, pack.player.kind, zone, pos) });
        self.join_new_zones(seed);
        let scene = self.scene(saved, at, company)?;

        let (carried, stored) = (
            self.stacks(&saved.bag, &at.key("bag"))?,
            self.stacks(&saved.chest, &at.key("chest"))?,
        );
        let only_stacks =
            |list: &[(u32, Stack)]| list.iter().map(|&(_, stack)| stack).collect::<Vec<_>>();
        let (mut bag, chest) =
            self.fitter.belongings(&only_stacks(&carried), &only_stacks(&stored));
        if let Some(slot) = carried
            .iter()
            .position(|&(index, _)| Some(index) == saved.in_hand)
            .filter(|_| !matches!(scene, Scene::Explore | Scene::Npc(_)))
        {
            // Slots before it may have gone to the chest.
            let alike = bag
                .sound_weapons(pack)
                .filter(|&other| other <= slot && bag.stacks()[other] == carried[slot].1)
                .last();
            bag.set_in_hand(alike);
        }
        let outcome = if let Scene::Over(outcome) = scene { Some(outcome) } else { None };
        saved.powers.iter().for_each(|powers| self.statuses(actor, &powers.statuses));
        let (powers, story) =
            (self.powers(saved.powers.as_ref()), self.story(saved.story.as_ref()));
        Ok((
            Player {
                actor,
                level,
                xp,
                bag,
                chest,
                outcome,
                powers,
                story,
                secrets: Default::default(),
            },
            scene,
        ))
    }

    /// A terrain may have come to block.
    fn out_of_walls(&mut self, zone: ZoneId, pos: Pos) -> Pos {
        let map = self.world.map(zone);
        let free = (map[pos].blocks && !self.pack[map[pos].terrain].is_low)
            .then(|| nearest_free_tile(map, pos, |pos| map[pos].is_free()))
            .flatten();
        free.inspect(|_| self.fitter.note(Notice::Unwalled)).unwrap_or(pos)
    }

    fn free_tile_near(&self, zone: ZoneId, pos: Pos) -> Option<Pos> {
        let map = self.world.map(zone);
        let pos = Pos::new(pos.x.min(map.size().width - 1), pos.y.min(map.size().height - 1));
        Some(pos)
            .filter(|&pos| map[pos].is_free())
            .or_else(|| nearest_free_tile(map, pos, |pos| map[pos].is_free()))
    }

    /// Where a player goes whose zone is gone.
    fn refuge(&mut self, at: &At<'_>) -> Checked<(ZoneId, Pos)> {
        let (zone, size) = (self.pack.player.start, self.world.map(self.pack.player.start).size());
        let Some(pos) = self.free_tile_near(zone, Pos::new(size.width / 2, size.height / 2)) else {
            return fail(
                &at.key("zone"),
                "is no longer in the pack, and the first zone has no free tile",
            );
        };
        self.fitter.note(Notice::Displaced(zone));
        Ok((zone, pos))
    }

    /// A visit or a fight ends if the other party is no longer what it was.
    fn scene(&self, saved: &saved::Player, at: &At<'_>, company: Company) -> Checked<Scene> {
        let other = match (saved.scene, company) {
            (saved::Scene::Won, _) => return Ok(Scene::Over(Outcome::Won)),
            (saved::Scene::Lost, _) => return Ok(Scene::Over(Outcome::Lost)),
            (saved::Scene::Explore, _) | (_, None) => None,
            (_, Some((_, things))) => match saved.with.and_then(|index| things.get(index as usize))
            {
                Some(thing)
                    if thing.is_none_or(|thing| self.world[thing].presence == Presence::Here) =>
                {
                    *thing
                }
                _ => {
                    return fail(
                        &at.key("with"),
                        "must be the position, in the zone's things, of one that is on its tile",
                    );
                }
            },
        };
        Ok(match other.map(|thing| (thing, &self.pack[self.world[thing].kind])) {
            Some((npc, kind)) if saved.scene == saved::Scene::Npc && kind.npc.is_some() => {
                Scene::Npc(npc)
            }
            Some((foe, kind)) if saved.scene == saved::Scene::Fight && kind.body.is_some() => {
                Scene::Fight(foe)
            }
            _ => Scene::Explore,
        })
    }
}
