//! The errands that are worth trying from where a player stands.

use rustc_hash::FxHashMap;
use tomlquest_engine::game::{Command, Count, Pick, Scene, View};
use tomlquest_engine::pack::{
    Asset, Consequence, Direction, Effect, Id, IncidentId, KindId, Pack, Placeable, Pos,
};
use tomlquest_engine::world::{Pathfinder, Presence, ThingId};

use super::Errand;
use super::ways::Edge;
use crate::trials::Trials;

/// Where there are no more than this of a kind, it may matter which comes first.
const FEW: usize = 6;
/// No more than this many of each sort of place are tried.
const MOST_PLACES: usize = 8;

/// What the scene offers, other than on the map.
pub(crate) fn menu(view: View<'_>, trials: &Trials) -> Vec<Errand> {
    let is_full = view.player().bag.slots().len() + 1 >= view.pack().player.slots as usize;
    let can_be_taken =
        |pick| matches!(pick, Pick::Item(item) if trials.can_be_taken.contains(&item));
    let open = view.choices().into_iter().filter(|choice| choice.refusal.is_none());
    let worthwhile = open.filter_map(|choice| match choice.command {
        Command::Store(pick, _) => {
            (is_full || can_be_taken(pick)).then_some(Command::Store(pick, Count::All))
        }
        Command::Take(pick, _) => Some(Command::Take(pick, Count::All)),
        Command::Leave if matches!(view.scene(), Scene::Npc(_)) => None,
        Command::Equip(_) | Command::Unequip(_) => None,
        command => Some(command),
    });
    worthwhile.map(Errand::Do).collect()
}

/// What a survey of the zone found.
#[derive(Default)]
pub(crate) struct Options {
    /// The things that can be walked up to, the nearest first, with where from.
    things: Vec<(ThingId, Edge)>,
    /// What stands first between the player and something.
    obstacles: Vec<Edge>,
    hazards: Vec<Edge>,
    /// The nearest tile of each terrain that might be got past.
    walls: Vec<Edge>,
    /// The nearest that the player can come to each foe that cannot be walked up to.
    vantages: Vec<Edge>,
    /// Tiles that do more than harm to whoever stands there.
    sites: Vec<Pos>,
    has_facings: bool,
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, new: Option<T>) {
    if let Some(new) = new.filter(|new| list.len() < MOST_PLACES && !list.contains(new)) {
        list.push(new);
    }
}

impl Options {
    /// For a player who is on the map.
    pub fn on_the_map(view: View<'_>, trials: &mut Trials) -> Vec<Errand> {
        let found = Self::survey(view, trials);
        let mut all = found.meetings(view);
        all.extend(found.sites.iter().map(|&pos| Errand::Walk(pos)));
        for way in Direction::ALL
            .into_iter()
            .filter(|&way| view.pack()[view.actor().zone].edges[way as usize].is_some())
        {
            // One tile of each stretch that leads across.
            let leads_across = |pos: Pos| {
                view.map()[pos].is_free()
                    && view.check_crossing((view.actor().zone, pos), way).is_ok()
            };
            let rim = Vec::from_iter(
                view.map()
                    .size()
                    .edge(way)
                    .filter(|&pos| leads_across(pos) || pos == view.actor().pos),
            );
            let stretches = rim.chunk_by(|one, next| one.distance(*next) == 1).take(MOST_PLACES);
            all.extend(stretches.map(|tiles| Errand::DoAt(tiles[0], None, Command::Move(way))));
        }
        let is_full = view.player().bag.slots().len() >= view.pack().player.slots as usize;
        for choice in view.choices() {
            let (command, is_open) = (choice.command, choice.refusal.is_none());
            match command {
                Command::Use(_) | Command::Cast(..) => found.add_uses(view, command, &mut all),
                Command::Throw(pick, _) => {
                    all.extend(is_open.then_some(Errand::Do(command)));
                    let foes = found
                        .things
                        .iter()
                        .filter(|it| view.pack()[view.world()[it.0].kind].body.is_some());
                    all.extend(foes.take(FEW).map(|&(_, (from, way))| {
                        Errand::DoAt(from, None, Command::Throw(pick, from.step(way)))
                    }));
                }
                Command::Say(_) | Command::Learn(_) | Command::Equip(_) | Command::Craft(..)
                    if is_open =>
                {
                    all.push(Errand::Do(command))
                }
                Command::Drop(pick, _) if is_open && (is_full || has_rival(view, pick)) => {
                    all.push(Errand::Do(Command::Drop(pick, Count::All)))
                }
                _ => {}
            }
        }
        let piles = view.world().piles(view.actor().zone);
        // What is loose comes to whoever steps on it.
        let lying = piles.flat_map(|(pos, pile)| {
            let dropped = pile.stacks().skip(pile.loose().len());
            let takings = dropped.map(move |it| {
                Errand::DoAt(pos, None, Command::Take(Pick::Item(it.item), Count::All))
            });
            takings.chain((!pile.loose().is_empty()).then_some(Errand::Walk(pos)))
        });
        all.extend(lying.take(MOST_PLACES));
        all.extend(worth_waiting(view).filter(|&turns| turns > 1).map(Errand::Wait));
        all.push(Errand::Wait(1));
        all
    }

    fn survey(view: View<'_>, trials: &mut Trials) -> Self {
        let (pack, mut found) = (view.pack(), Self::default());
        let (mut seen_of, mut walls, mut rims) =
            (vec![0; pack.terrain.len()], Vec::new(), Vec::new());
        let mut sighted = Vec::new();
        let may_fall =
            view.player().story.checkpoint.is_some() && !pack.player.on_revive.is_empty();
        trials.ways.survey(view, |edge @ (from, way), tile, hindrances| {
            let effects = &pack[tile.terrain].on_stand;
            let is_site = is_worth_standing_on(pack, effects)
                || is_worth_standing_on(pack, &pack[tile.terrain].on_step)
                || (may_fall && !effects.is_empty());
            let seen = &mut seen_of[tile.terrain.index()];
            if tile.thing.is_some() || is_site {
                add_once(&mut found.obstacles, hindrances.obstacle);
                add_once(&mut found.hazards, hindrances.hazard);
            }
            sighted.extend(tile.thing);
            rims.extend(
                (tile.blocks && pack[tile.terrain].is_low).then_some((edge, hindrances.obstacle)),
            );
            match tile.thing {
                _ if hindrances.obstacle.is_some() => {}
                Some(thing) => found.things.push((thing, edge)),
                None if is_site && *seen < FEW && view.can_cross(tile) => {
                    *seen += 1;
                    found.sites.push(from.step(way));
                }
                None if tile.blocks && *seen == 0 => {
                    *seen += 1;
                    walls.push(edge);
                }
                None => {}
            }
        });
        trials.work += trials.ways.work() + 4;
        walls.retain(|&(from, way)| trials.ways.may_yield(&view.map()[from.step(way)]));
        let things = view.world().things().filter(|_| !rims.is_empty());
        let here =
            things.filter(|(_, it)| (it.zone, it.presence) == (view.actor().zone, Presence::Here));
        let unseen =
            here.filter(|(id, it)| pack[it.kind].can_be_cleared() && !sighted.contains(id));
        for (_, thing) in unseen.take(MOST_PLACES) {
            match rims.iter().min_by_key(|((from, way), _)| from.step(*way).distance(thing.pos)) {
                Some(&(edge, None)) => add_once(&mut found.vantages, Some(edge)),
                rim => add_once(&mut found.obstacles, rim.and_then(|&(_, obstacle)| obstacle)),
            }
        }
        Self { walls, has_facings: trials.has_facings, ..found }
    }

    fn meetings(&self, view: View<'_>) -> Vec<Errand> {
        let (pack, world, mut all) = (view.pack(), view.world(), Vec::new());
        let mut counts = FxHashMap::<KindId, (usize, usize)>::default();
        self.things
            .iter()
            .for_each(|&(thing, _)| counts.entry(world[thing].kind).or_default().0 += 1);
        for &(thing, (from, way)) in &self.things {
            let (kind, record) = (world[thing].kind, &pack[world[thing].kind]);
            let (count, seen) = counts.entry(kind).or_default();
            let bars = self.obstacles.iter().any(|it| it.0.step(it.1) == from.step(way));
            let stays =
                record.npc.is_some() || record.portal.is_some() || !record.on_touch.is_empty();
            let is_distinct =
                *count <= FEW && record.respawn.is_none() && !stays && !record.moves();
            all.extend(match *seen {
                _ if bars => Some(Errand::Touch(thing)),
                0 => Some(Errand::Meet(kind)),
                _ => is_distinct.then_some(Errand::Touch(thing)),
            });
            *seen += 1;
        }
        for (_, thing) in world.things() {
            if (thing.presence, thing.zone) == (Presence::Returning, view.actor().zone)
                && counts.insert(thing.kind, (0, 0)).is_none()
            {
                all.push(Errand::Meet(thing.kind));
            }
        }
        all
    }

    /// Here, and wherever else its account says that it could make a difference.
    fn add_uses(&self, view: View<'_>, command: Command, all: &mut Vec<Errand>) {
        let (pack, effects) = (view.pack(), effects_of(view, command));
        let waits = matches!(command, Command::Cast(..));
        all.extend((waits || view.check(command).is_ok()).then_some(Errand::Do(command)));
        let gives_status = pack
            .consequences(effects)
            .any(|it| matches!(it, Consequence::Gives(Asset::Status(_), _)));
        let is_placed = pack.depends_on_place(effects);
        let mut places: Vec<Edge> = Vec::new();
        if is_placed || gives_status {
            self.obstacles
                .iter()
                .chain(&self.hazards)
                .for_each(|&it| add_once(&mut places, Some(it)));
        }
        if is_placed {
            let (mut kinds, world) = (Vec::new(), view.world());
            places.extend(self.walls.iter().chain(&self.vantages));
            for &(thing, edge) in &self.things {
                let kind = world[thing].kind;
                if !kinds.contains(&kind) && could_reach(pack, effects, kind) {
                    kinds.push(kind);
                    places.extend((kinds.len() <= MOST_PLACES).then_some(edge));
                }
            }
            places.extend(nearest_to_change(view, effects));
        }
        for (pos, way) in places {
            let errand = match command {
                Command::Cast(skill, _) => Errand::DoAt(pos, None, Command::Cast(skill, Some(way))),
                _ => Errand::DoAt(pos, Some(way).filter(|_| self.has_facings), command),
            };
            all.extend((!all.contains(&errand)).then_some(errand));
        }
    }
}

/// The turns until the next change, unless that is sure to lose the game.
pub(crate) fn worth_waiting(view: View<'_>) -> Option<u32> {
    let turns = view.turns_to_next_change()?;
    let is_the_end = |(id, left): (IncidentId, u32)| {
        let event = &view.pack()[id];
        left <= turns && event.when.is_empty() && Effect::loses(&event.effects)
    };
    (!view.pending_events().any(is_the_end)).then_some(turns)
}

fn effects_of(view: View<'_>, command: Command) -> &[Effect] {
    let pack = view.pack();
    match command {
        Command::Use(Pick::Item(item)) => &pack[item].on_use,
        Command::Use(Pick::Slot(slot)) => {
            &pack[view.player().bag.stacks()[slot as usize].item].on_use
        }
        Command::Cast(id, _) => pack[id].skill.as_ref().map_or(&[], |skill| &skill.effects),
        _ => &[],
    }
}

fn is_worth_standing_on(pack: &Pack, effects: &[Effect]) -> bool {
    let is_harm = |it| matches!(it, Consequence::Harms(_) | Consequence::Loses);
    !effects.is_empty() && !pack.consequences(effects).all(is_harm)
}

/// What is spawned may go off, and reach anything.
fn could_reach(pack: &Pack, effects: &[Effect], kind: KindId) -> bool {
    pack.consequences(effects).any(|it| match it {
        Consequence::Clears(cleared) => cleared == kind,
        Consequence::Spawns(_) => pack[kind].npc.is_none() && pack[kind].portal.is_none(),
        _ => pack[kind].body.is_some() && !matches!(it, Consequence::Reshapes(..)),
    })
}

/// Beside the nearest floor that some effects would change.
fn nearest_to_change(view: View<'_>, effects: &[Effect]) -> Option<Edge> {
    let (map, here) = (view.map(), view.actor().pos);
    let terrain = view.pack().consequences(effects).find_map(|it| match it {
        Consequence::Reshapes(from, _) if !view.pack()[from].blocks => Some(from),
        Consequence::Spawns(Placeable::Thing(kind)) => {
            view.pack()[kind].nature.placed_on.first().copied()
        }
        _ => None,
    })?;
    let (steps, way) = Pathfinder::default().approach(
        map,
        here,
        |tile| view.can_cross(tile),
        |_, tile| {
            tile.terrain == terrain
                && !tile.is_unseen
                && (tile.thing.is_none() || effects.iter().all(|it| it.builds().is_none()))
        },
    )?;
    Some((steps.iter().rev().fold(here, |pos, &step| pos.step(step)), way))
}

/// Whether a pack's limit on weapons or on armour may keep a better one out.
fn has_rival(view: View<'_>, pick: Pick) -> bool {
    let (Pick::Item(item), rules) = (pick, &view.pack().player) else { return false };
    let item = &view.pack()[item];
    (item.weapon.is_some() && rules.max_weapons.is_some())
        || (item.armor.is_some() && rules.max_armor.is_some())
}
