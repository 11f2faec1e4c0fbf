//! Nothing is destroyed or wasted, and nobody is trapped, in packs drawn from the whole vocabulary.
//! `PACKS=100000` tries more of them.

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};
use std::mem::discriminant;
use std::sync::Arc;

use tomlquest_driver::{Driver, Options};
use tomlquest_engine::game::*;
use tomlquest_engine::pack::*;
use tomlquest_engine::save::native::{self, Header, SaveFile};

use crate::any_pack::Draws;
use crate::one_rulebook::{SEAT, any_command, load, play, seeds};

struct Step<'a> {
    before: &'a Game,
    command: Command,
    events: &'a [Event],
    after: &'a Game,
}

/// Plays each pack at random, and names the pack if `check` fails. Gives how many steps it found worth counting.
fn each_step(packs: u64, check: impl Fn(&Step<'_>) -> Result<bool, String>) -> usize {
    let mut counted = 0;
    for seed in seeds(packs) {
        let mut draws = Draws::new(seed);
        let text = draws.world();
        let (mut game, mut commands) =
            (Game::new(load(&text).pack, seed).unwrap().laid_open(), Vec::new());
        for _ in 0..150 {
            let Some(command) = any_command(game.view(SEAT), &mut draws) else { break };
            let before = game.clone();
            let events = play(&mut game, command).unwrap();
            commands.push(tomlquest_screens::prompt::spell(game.pack(), command));
            // Nobody can foresee what a secret does, or count what a look, a container or another floor holds.
            let is_surprise =
                |it: &Event| matches!(it, Event::Identified { .. } | Event::Found { .. });
            let is_at_a_box = |game: &Game| matches!(game.view(SEAT).scene(), Scene::Npc(it) if game.pack().kinds.key(game.view(SEAT).world()[it].kind) == "box");
            if events.iter().any(is_surprise)
                || is_at_a_box(&game)
                || (text.contains("floors")
                    && events.iter().any(|it| matches!(it, Event::Entered { .. })))
            {
                continue;
            }
            match check(&Step { before: &before, command, events: &events, after: &game }) {
                Ok(counts) => counted += usize::from(counts),
                Err(fault) => {
                    panic!("{seed}: {fault}\n{}\n{events:?}\n{text}", commands.join(", "))
                }
            }
        }
    }
    counted
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

/// In the bag, in the chest and on the ground.
fn all_items(game: &Game) -> BTreeMap<ItemId, i64> {
    let (view, mut all) = (game.view(SEAT), BTreeMap::new());
    let piles = view.pack().zones.ids().flat_map(|zone| view.world().piles(zone));
    let own = view.player().bag.stacks().iter().chain(view.player().chest.stacks());
    for stack in own.chain(piles.flat_map(|(_, pile)| pile.stacks())) {
        *all.entry(stack.item).or_default() += i64::from(stack.count);
    }
    all
}

#[test]
fn what_is_given_arrives_and_what_lies_can_be_reached_and_is_saved() {
    let set_down = each_step(600, |&Step { before, events, after, .. }| {
        let (pack, view, mut expected) = (after.pack(), after.view(SEAT), all_items(before));
        for event in events {
            let (item, change) = match *event {
                Event::Gained { origin: Origin::Ground, .. } => continue,
                Event::Gained { item, count, .. } | Event::SetDown { item, count, .. } => {
                    (item, i64::from(count))
                }
                Event::Spent { item, count } | Event::Sold { item, count } => {
                    (item, -i64::from(count))
                }
                Event::Used { item } if !pack[item].has_charges() => (item, -1),
                Event::Threw { .. } => return Ok(false),
                Event::LeftBehind { .. } => return Err("something is lost".to_owned()),
                _ => continue,
            };
            *expected.entry(item).or_default() += change;
        }
        expected.retain(|_, count| *count != 0);
        ensure(expected == all_items(after), "the events do not account for the items")?;
        // Every rat drops one item, whatever fells it and however full the bag.
        let count = |is_wanted: &dyn Fn(&Event) -> u32| events.iter().map(is_wanted).sum::<u32>();
        let rats = count(&|it| {
            matches!(it, Event::Defeated { kind, .. } if pack.kinds.key(*kind) == "rat").into()
        });
        let gifts = count(&|it| match *it {
            Event::Gained { count, .. } | Event::SetDown { count, .. } => count,
            _ => 0,
        });
        let is_cut_short =
            events.iter().any(|it| matches!(it, Event::Ended { .. } | Event::Runaway));
        ensure(gifts >= rats || is_cut_short, "a drop did not arrive")?;
        let has_floor = view
            .map()
            .rows()
            .flatten()
            .any(|tile| tile.is_free() && pack[tile.terrain].is_harmless());
        let is_set_down = events.iter().any(|it| matches!(it, Event::SetDown { .. }));
        if is_set_down {
            let mut piles = view.world().piles(view.actor().zone);
            ensure(
                !has_floor || piles.any(|(pos, _)| !view.map()[pos].blocks),
                "it lies in a wall",
            )?;
            let text = native::write(after, &Header::default()).unwrap();
            let loaded =
                SaveFile::parse("s", text.as_bytes()).unwrap().restore(pack.clone()).unwrap().game;
            ensure(all_items(&loaded.laid_open()) == expected, "a save loses it")?;
        }
        Ok(is_set_down)
    });
    assert!(set_down > 100, "{set_down}");
}

/// Whether an event shows that an effect did something.
fn is_a_change(event: &Event) -> bool {
    !matches!(
        event,
        Event::Used { .. }
            | Event::Cast { .. }
            | Event::Swept { .. }
            | Event::Healed { amount: 0, .. }
            | Event::Damaged { amount: 0, .. }
            | Event::Broke { .. }
            | Event::Entered { .. }
    )
}

#[test]
fn a_use_is_refused_only_if_it_would_change_nothing_and_is_accepted_only_if_it_could() {
    let (mut refused, mut accepted) = (0, 0);
    for seed in seeds(1500) {
        // The same effects are had for nothing from `twin`, whose first effect makes it always worth using.
        let mut draws = Draws::new(seed);
        let (text, effects) = (draws.still_world(), draws.effects_in_a_turn());
        let items = format!(
            "[items]\nown = {{ takes_slot = false, on_use = [{effects}] }}\ntwin = {{ takes_slot = false, on_use = [{{ give.token = 1 }}, {effects}] }}\ntoken.takes_slot = false"
        );
        let pack =
            load(&text.replace("[items]", &items).replace("kit = {", "kit = { own = 1, twin = 1,"))
                .pack;
        let [own, twin, token] = ["own", "twin", "token"].map(|id| pack.items.find(id).unwrap());
        let lapses = Cell::new(false);
        let changes = |dice| {
            let mut game = Game::new(pack.clone(), 1).unwrap().view(SEAT).knowledge().imagine(dice);
            let mut waited = game.clone();
            let events = play(&mut game, Command::Use(Pick::Item(twin)))?;
            let anyway = play(&mut waited, Command::Wait)?;
            let is_own = |it: &&Event| {
                !anyway.contains(it) && !matches!(it, Event::Gained { item, .. } if *item == token)
            };
            let [one, other] = [&game, &waited].map(|it| it.view(SEAT));
            let statuses = |view: View<'_>| view.statuses(view.player().actor).collect::<Vec<_>>();
            let is_unseen = one.player().powers != other.player().powers
                || statuses(one) != statuses(other)
                || one.scene() != other.scene()
                || one.actor() != other.actor();
            // To cure what would have lapsed in this turn ends it that much sooner.
            let is_sooner = effects.contains("cure")
                && anyway.iter().any(|it| matches!(it, Event::Cured { .. }));
            lapses.set(is_sooner);
            Some(is_unseen || events.iter().filter(is_own).any(is_a_change))
        };
        let Some(tries) = (0..12).map(changes).collect::<Option<Vec<bool>>>() else { continue };
        match Game::new(pack.clone(), 1).unwrap().view(SEAT).check(Command::Use(Pick::Item(own))) {
            Ok(()) => {
                // An event that is yet to come, a secret and a chance that never came up leave no trace.
                let is_deferred =
                    ["'later'", "'soon'", "chance_percent"].iter().any(|it| effects.contains(it));
                let is_a_round_trip = effects.matches("teleport").count() > 1;
                assert!(
                    tries.contains(&true) || is_deferred || is_a_round_trip || lapses.get(),
                    "{seed}: wasted {effects}\n{text}"
                );
                accepted += 1;
            }
            Err(refusal) => {
                let is_price = effects.contains("take") || matches!(refusal, Refusal::LastGear(_));
                assert!(
                    !tries.contains(&true) || is_price,
                    "{seed}: {refusal:?} {effects}\n{text}"
                );
                refused += 1;
            }
        }
    }
    assert!(refused > 200 && accepted > 200, "{refused}, {accepted}");
}

#[test]
fn the_last_weapon_never_leaves_a_borrowed_tool_keeps_its_wear_and_part_stacks_merge() {
    let guarded = each_step(600, |&Step { before, command, after, .. }| {
        let pack = after.pack();
        let weapons = |game: &Game| {
            let player = game.view(SEAT).player();
            player
                .bag
                .stacks()
                .iter()
                .chain(player.chest.stacks())
                .filter(|it| pack[it.item].weapon.is_some())
                .count()
        };
        let lies_beside = |game: &Game| {
            let view = game.view(SEAT);
            let piles = view
                .world()
                .piles(view.actor().zone)
                .filter(|it| it.0.distance(view.actor().pos) <= 1);
            piles.flat_map(|it| it.1.stacks()).any(|it| pack[it.item].weapon.is_some())
        };
        let keeps = pack.about.name.get("") == "keeper";
        // A weapon that takes the place of the last may have to wait for room.
        let has_one = weapons(after) > 0
            || all_items(after).keys().any(|&item| pack[item].weapon.is_some())
                && (!matches!(command, Command::Drop(..)) || lies_beside(before));
        let is_over = matches!(after.view(SEAT).scene(), Scene::Over(_));
        ensure(!keeps || weapons(before) == 0 || has_one || is_over, "the last weapon is gone")?;
        let mut parts = after
            .view(SEAT)
            .player()
            .bag
            .stacks()
            .iter()
            .filter(|it| it.count < pack[it.item].stack);
        let mut seen = HashSet::new();
        ensure(parts.all(|it| seen.insert(it.item)), "two part stacks")?;
        let sticks = |game: &Game| {
            let bag = game.view(SEAT).player().bag.stacks().iter();
            bag.filter(|it| pack.items.key(it.item) == "stick")
                .map(|it| it.durability)
                .collect::<Vec<_>>()
        };
        let is_whittled =
            matches!(command, Command::Craft(recipe, _) if pack.recipes.key(recipe) == "whittle");
        ensure(
            !is_whittled || sticks(after).starts_with(&sticks(before)),
            "the stick was renewed",
        )?;
        Ok(keeps && weapons(before) == 1)
    });
    assert!(guarded > 1000, "{guarded}");
}

#[test]
fn a_fall_is_always_foreseen() {
    let falls = each_step(600, |&Step { before, command, events, .. }| {
        let has_fallen = events.iter().any(|it| {
            matches!(it, Event::Revived { .. } | Event::Ended { outcome: Outcome::Lost })
        });
        ensure(!has_fallen || before.view(SEAT).could_kill(command), "it was not")?;
        Ok(has_fallen)
    });
    assert!(falls > 100, "{falls}");
}

fn driver(text: &str, seed: u64) -> (tempfile::TempDir, Driver) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pack.toml"), text).unwrap();
    let mut options = Options::default();
    (options.pack, options.seed) = (Some(folder.path().display().to_string()), Some(seed));
    (folder, Driver::start(options).unwrap().0)
}

#[test]
fn no_errand_kills_and_each_event_reaches_scripts() {
    const ERRANDS: &[&str] = &[
        "go boss",
        "go sage",
        "gather bush 3",
        "gather gem",
        "fight rat",
        "fight boss",
        "attack all",
        "wait 30",
        "enter arch",
        "open gate",
        "visit sage",
        "leave",
        "take coin",
    ];
    let (mut stopped, mut kinds) = (0, HashSet::new());
    for seed in seeds(400) {
        let mut draws = Draws::new(seed);
        let text = draws.world();
        let (_folder, mut driver) = driver(&text, seed);
        // Nobody can foresee what a device that they have not seen will do.
        let has_a_hidden_end = driver.pack().has_sight()
            && text.lines().any(|it| it.starts_with("trap =") && it.contains("'lose'"));
        for _ in 0..40 {
            let line = ERRANDS[draws.below(ERRANDS.len())];
            // In a song, `wait` is the beat.
            let line = if driver.view().pace().is_some() { "leave" } else { line };
            let mut reply = driver.submit(line).unwrap();
            let falls = |it: &Event| {
                matches!(it, Event::Revived { .. } | Event::Ended { outcome: Outcome::Lost })
            };
            let is_errand = !["leave", "take coin"].contains(&line) && !has_a_hidden_end;
            assert!(!is_errand || !reply.events.iter().any(falls), "{seed}: {line}\n{text}");
            stopped += usize::from(
                reply.refusal.iter().chain(&reply.remark).any(|it| it.contains("could")),
            );
            reply
                .events
                .retain(|it| !matches!(it, Event::Swept { .. }) && kinds.insert(discriminant(it)));
            let told = tomlquest_driver::json::answer(&mut driver, &reply)["events"]
                .as_array()
                .unwrap()
                .len();
            assert_eq!(told, reply.events.len(), "{:?}", reply.events);
        }
    }
    assert!(stopped > 100 && kinds.len() > 30, "{stopped}, {}", kinds.len());
}

/// The floors that can be come to from a tile, and all that borders them.
fn region(view: View<'_>, from: Pos, can_pass: impl Fn(Pos) -> bool) -> HashSet<Pos> {
    let (mut seen, mut next) = (HashSet::from([from]), vec![from]);
    while let Some(pos) = next.pop() {
        let new = pos
            .neighbours()
            .into_iter()
            .filter(|&it| view.map().get(it).is_some() && seen.insert(it));
        next.extend(new.filter(|&it| can_pass(it)));
    }
    seen
}

#[test]
fn a_teleport_or_a_revival_ends_on_safe_ground_and_any_talk_can_be_left() {
    let arrivals = each_step(1000, |&Step { before, events, after, .. }| {
        let (view, pack): (_, &Arc<Pack>) = (after.view(SEAT), after.pack());
        ensure(
            !matches!(view.scene(), Scene::Talk(_)) || view.check(Command::Leave).is_ok(),
            "no way out of the talk",
        )?;
        let here = view.actor().pos;
        let Some(last) = events.iter().rposition(|it| {
            matches!(it, Event::Entered { .. } | Event::Revived { .. } | Event::Rebuilt { .. })
        }) else {
            return Ok(false);
        };
        // A portal lets out where its author drew it, and what happens after arriving is not the arrival's doing.
        let is_by_portal = Direction::ALL
            .into_iter()
            .filter_map(|way| before.view(SEAT).tile_towards(way)?.thing)
            .any(|it| pack[before.view(SEAT).world()[it].kind].portal.is_some());
        let is_changed_since = events[last..].iter().any(|it| {
            matches!(
                it,
                Event::Changed { .. }
                    | Event::Defeated { .. }
                    | Event::Cleared { .. }
                    | Event::Expired { .. }
                    | Event::Moved { .. }
            )
        });
        if is_by_portal || is_changed_since {
            return Ok(false);
        }
        let is_safe =
            |pos: Pos| !view.map()[pos].blocks && pack[view.map()[pos].terrain].is_harmless();
        let has_safe_tile =
            view.map().size().positions().any(|pos| is_safe(pos) && view.map()[pos].is_free());
        ensure(
            is_safe(here)
                || !has_safe_tile
                || events.iter().any(|it| matches!(it, Event::WentOff { .. })),
            "the ground is not safe",
        )?;
        let reached = region(view, here, |pos| !view.map()[pos].blocks);
        let is_portal = |pos: &Pos| {
            view.map()[*pos].thing.is_some_and(|it| pack[view.world()[it].kind].portal.is_some())
        };
        let is_teleport = matches!(events[last], Event::Entered { .. })
            && pack.zones.key(view.actor().zone) == "far";
        let portal_has_room = view
            .map()
            .size()
            .positions()
            .filter(is_portal)
            .flat_map(Pos::neighbours)
            .any(|pos| view.map().get(pos).is_some_and(|it| it.is_free() && is_safe(pos)));
        ensure(
            !is_teleport || !portal_has_room || reached.iter().any(is_portal),
            "cut off from the portal",
        )?;
        Ok(true)
    });
    assert!(arrivals > 200, "{arrivals}");
}

#[test]
fn a_bush_does_not_grow_back_to_cut_off_one_who_could_not_clear_it() {
    let regrown = each_step(1500, |&Step { events, after, .. }| {
        let (view, pack) = (after.view(SEAT), after.pack());
        let Some(&Event::Appeared { thing, kind, pos }) = events.last() else { return Ok(false) };
        let has_means = pack.skills().any(|(id, _)| view.player().powers[id] > 0)
            || view.player().bag.stacks().iter().any(|it| !pack[it.item].on_use.is_empty());
        let is_spawned = pack
            .triggers()
            .iter()
            .flat_map(|(_, it)| *it)
            .any(|it| matches!(it.verb, Verb::Spawn(..)));
        let is_stuck = matches!(
            view.check_touch(thing),
            Err(Refusal::Unmet(_) | Refusal::NeedsTool(_) | Refusal::Broken(_))
        );
        if pack.kinds.key(kind) != "bush" || is_spawned || has_means || !is_stuck {
            return Ok(false);
        }
        let things = |is_there: bool| {
            let region = region(view, view.actor().pos, |it| {
                view.map()[it].is_free() || (it == pos && !is_there)
            });
            region.into_iter().filter(|&it| it != pos && view.map()[it].thing.is_some()).count()
        };
        let can_get_round =
            region(view, view.actor().pos, |it| view.map()[it].is_free()).into_iter().any(|it| {
                it != pos
                    && view.map()[it].thing.is_some_and(|thing| {
                        thing != view.player().actor
                            && (view.check_touch(thing).is_ok()
                                || pack[view.world()[thing].kind].moves())
                            && pack[view.world()[thing].kind].npc.is_none()
                            && pack[view.world()[thing].kind].portal.is_none()
                    })
            });
        ensure(things(true) == things(false) || can_get_round, "it cuts something off")?;
        Ok(true)
    });
    assert!(regrown > 5, "{regrown}");
}
