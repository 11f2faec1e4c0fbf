//! The odds, the proof and the bots agree with the rules, on packs drawn from the whole vocabulary.
//! `PACKS=100000` tries more of them.

use std::collections::HashSet;
use std::mem::discriminant;

use tomlquest_bots::{Bot, Temperament};
use tomlquest_engine::analysis::{Winnability, examine};
use tomlquest_engine::game::*;
use tomlquest_engine::pack::*;

use crate::any_pack::Draws;

pub const SEAT: SeatId = SeatId::FIRST;

pub fn load(text: &str) -> Loaded {
    let folder = Folder::in_memory("any", [("pack.toml", text.as_bytes().to_vec())]);
    Loader::new(folder).load().unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PACKS").map_or(usual, |count| count.parse().unwrap())
}

pub fn play(game: &mut Game, command: Command) -> Option<Vec<Event>> {
    let mut events = Events::default();
    game.apply(SEAT, command, &mut events).ok()?;
    Some(events.seen_by(SEAT).collect())
}

/// Any command that is accepted, though seldom one that throws something away.
pub fn any_command(view: View<'_>, draws: &mut Draws) -> Option<Command> {
    let mut open: Vec<Command> =
        view.choices().iter().filter(|it| it.refusal.is_none()).map(|it| it.command).collect();
    let is_rare = |command: &Command| matches!(command, Command::Drop(..) | Command::Flee);
    if draws.below(10) > 0 && !open.iter().all(is_rare) {
        open.retain(|command| !is_rare(command));
    }
    (!open.is_empty()).then(|| open[draws.below(open.len())])
}

#[test]
fn the_packs_use_every_effect() {
    let mut drawn = HashSet::new();
    for seed in 0..300 {
        let pack = load(&Draws::new(seed).world()).pack;
        drawn.extend(pack.triggers().into_iter().flat_map(|(_, it)| it).map(|it| {
            (
                discriminant(&it.verb),
                if let Verb::Refit(refit) = &it.verb { Some(discriminant(refit)) } else { None },
            )
        }));
    }
    // A new effect is one more word or key in the schema, and so fails here until it is drawn.
    let schema: serde_json::Value = serde_json::from_str(SCHEMA).unwrap();
    let words = schema["definitions"]["EffectWord"]["oneOf"].as_array().unwrap().len();
    let keys = schema["definitions"]["EffectTable"]["properties"].as_object().unwrap().len();
    let qualifiers = [
        "area",
        "range",
        "range_with",
        "through_walls",
        "friendly_fire",
        "quiet",
        "hollow",
        "leeway",
        "blast",
        "when",
        "chance_percent",
        "element",
        "then",
        "one_of",
        "weight",
    ];
    // "descend" and "ascend" are one verb, and so are `trigger` and `shoot`.
    assert_eq!(drawn.len() + 2, words + keys - qualifiers.len());
}

/// What the odds take the player to do.
fn as_the_odds_assume(view: View<'_>, odds: &Odds, may_heal: bool) -> Command {
    let bag = &view.player().bag;
    let remedy = bag.stacks().iter().find(|stack| view.healing_of(stack.item).is_some());
    let is_in_scene = matches!(view.scene(), Scene::Fight(_));
    match (odds.first_weapon, remedy.filter(|_| may_heal && odds.next_blow_could_kill), odds.skill)
    {
        (Some(slot), ..) if is_in_scene && bag.in_hand().is_none() => {
            Command::Wield(Pick::Slot(slot as u32))
        }
        (_, Some(stack), _) => Command::Use(Pick::Item(stack.item)),
        (.., Some(skill)) => Command::Cast(skill, Some(Direction::Right)),
        _ if is_in_scene => Command::Attack,
        _ => Command::Move(Direction::Right),
    }
}

#[test]
fn the_odds_bound_what_real_fights_do() {
    let (mut safe, mut healed, mut bounded) = (0, 0, 0);
    for seed in seeds(1500) {
        let text = Draws::new(seed).duel();
        let pack = load(&text).pack;
        for dice in 0..4 {
            let mut game = Game::new(pack.clone(), dice).unwrap();
            let (player, foe) = (
                game.view(SEAT).player().actor,
                game.view(SEAT).tile_towards(Direction::Right).unwrap().thing,
            );
            let foe = foe.unwrap();
            if !pack.fight.on_map {
                play(&mut game, Command::Move(Direction::Right));
            }
            // What the step into the fight set off is no part of it.
            let is_undisturbed = game.view(SEAT).world().things().count() == 2
                && game.view(SEAT).actor().pos == Pos::new(0, 0);
            let is_begun = matches!(game.view(SEAT).scene(), Scene::Fight(_)) || pack.fight.on_map;
            let first = game.view(SEAT).odds(foe).unwrap();
            let Some(worst) = first.worst_damage.filter(|_| is_undisturbed && is_begun) else {
                continue;
            };
            let (mut taken, mut is_won, mut odds) = (0, false, first);
            while !is_won && !matches!(game.view(SEAT).scene(), Scene::Over(_)) {
                let command = as_the_odds_assume(game.view(SEAT), &odds, first.doses > 0);
                let events =
                    play(&mut game, command).unwrap_or_else(|| panic!("{command:?}\n{text}"));
                let mut has_fallen = false;
                for event in events {
                    if let Event::Damaged { thing, amount, hp, .. } = event {
                        taken += u64::from(if thing == player { amount } else { 0 });
                        has_fallen |= thing == player && hp == 0;
                    }
                    is_won |= matches!(event, Event::Defeated { .. });
                }
                let was_attack = !matches!(command, Command::Use(_));
                assert!(
                    !has_fallen || !was_attack || odds.next_blow_could_kill,
                    "{seed}: {odds:?}\n{text}"
                );
                assert!(!has_fallen || first.verdict != Verdict::Safe, "{seed}: {first:?}\n{text}");
                odds = game.view(SEAT).odds(foe).unwrap();
                // Other odds are for another way to fight.
                if has_fallen || odds.skill != first.skill {
                    break;
                }
            }
            assert!(
                first.doses > 0 || taken <= worst,
                "{seed}: took {taken}, against {first:?}\n{text}"
            );
            bounded += 1;
            safe += u32::from(first.verdict == Verdict::Safe);
            healed += u32::from(first.verdict == Verdict::Safe && first.doses > 0);
        }
    }
    assert!(bounded > 1000 && safe > 500 && healed > 30, "{bounded}, {safe}, {healed}");
}

/// Most of these packs cannot be won, and a whole search of each would take minutes in all.
const BRIEFLY: u64 = 15_000;

fn is_won_by_any_play(pack: &std::sync::Arc<Pack>, draws: &mut Draws) -> bool {
    (0..12).any(|seed| {
        let mut game = Game::new(pack.clone(), seed).unwrap();
        let mut bot = (seed == 0).then(|| {
            Bot::new(Temperament::Reckless, game.view(SEAT), seed).searching_at_most(BRIEFLY)
        });
        for _ in 0..400 {
            let planned = bot.as_mut().and_then(|bot| bot.command(game.view(SEAT)).ok());
            bot.take_if(|_| planned.is_none());
            let Some(command) = planned.or_else(|| any_command(game.view(SEAT), draws)) else {
                break;
            };
            play(&mut game, command);
        }
        game.view(SEAT).scene() == Scene::Over(Outcome::Won)
    })
}

#[test]
#[ignore = "long: CI runs it"]
fn a_pack_that_any_play_has_won_is_never_called_unwinnable() {
    let mut ruled_out = 0;
    for seed in seeds(3000) {
        let mut draws = Draws::new(seed);
        let text = draws.world();
        let loaded = load(&text);
        let examination = examine(&loaded);
        if examination.winnability != Winnability::Open {
            ruled_out += 1;
            assert!(
                !is_won_by_any_play(&loaded.pack, &mut draws),
                "{seed}: {}\n{text}",
                examination.faults
            );
        }
    }
    assert!(ruled_out > 300, "{ruled_out}");
}

/// A record of each sort that nothing names. They use most of the vocabulary themselves.
const UNUSED: &[(&str, &str)] = &[
    ("gauges.mana =", "counters.spare = {}\ngauges.mana ="),
    ("gauges.mana =", "stats.spare = { per_point = { damage_percent = 90 } }\ngauges.mana ="),
    (
        "[skills]",
        "spare = { on_use = ['rebuild', 'checkpoint', { teleport = 'far' }, { spawn = { rat = 9 } }] }\n[skills]",
    ),
    (
        "[statuses]",
        "spare = { effects = [{ damage = 99, area = 'cone', range = 9 }, { change = { wall = 'floor' } }] }\n[statuses]",
    ),
    (
        "[events]",
        "spare = { flies = true, modifiers = { damage_percent = 900 }, on_turn = [{ xp = 9 }] }\n[events]",
    ),
    (
        "[terrain]",
        "spare = { when = { cleared = { rat = 2 } }, effects = [{ give = { key = 9 } }] }\n[terrain]",
    ),
    ("[monsters]", "spare = { on_stand = [{ damage = 9 }, { give = { blade = 1 } }] }\n[monsters]"),
    (
        "[resources]",
        "spare = { hp = 1, skills = ['trick'], moves = { flies = true }, xp = 99 }\n[resources]",
    ),
    (
        "[doors]",
        "spare = { lasts = 1, effects = [{ damage = 99, area = 'radius', range = 9 }] }\n[doors]",
    ),
];

/// What a bot does, and how each command leaves its player.
fn bots_game(loaded: &Loaded) -> Vec<String> {
    let (pack, mut told) = (&loaded.pack, Vec::new());
    let mut game = Game::new(pack.clone(), 1).unwrap();
    let mut bot = Bot::new(Temperament::Careful, game.view(SEAT), 1).searching_at_most(BRIEFLY);
    while let Some(command) = bot.command(game.view(SEAT)).ok().filter(|_| told.len() < 150) {
        let events = play(&mut game, command).map(|events| events.len());
        let (view, typed) = (game.view(SEAT), tomlquest_screens::prompt::spell(pack, command));
        told.push(format!(
            "{typed} {events:?} {} {:?} {}",
            view.turn(),
            view.actor().pos,
            view.actor().hp
        ));
    }
    told
}

#[test]
#[ignore = "long: CI runs it"]
fn an_unused_record_changes_no_verdict_and_no_game() {
    for seed in seeds(900) {
        let text = Draws::new(seed).world();
        let (before, record) = UNUSED[seed as usize % UNUSED.len()];
        let [plain, padded] = [load(&text), load(&text.replacen(before, record, 1))];
        assert_eq!(examine(&plain).winnability, examine(&padded).winnability, "{record}\n{text}");
        assert_eq!(bots_game(&plain), bots_game(&padded), "{record}\n{text}");
    }
}

#[test]
fn a_copy_from_what_a_seat_knows_plays_like_the_game_and_tells_nothing_of_its_dice() {
    for seed in seeds(200) {
        let mut draws = Draws::new(seed);
        let text = draws.world();
        let mut game = Game::new(load(&text).pack, seed).unwrap();
        for _ in 0..60 {
            let (view, before) = (game.view(SEAT), game.clone());
            let Some(command) = any_command(view, &mut draws) else { break };
            let mut copy = view.knowledge().imagine(7);
            // A copy cannot have what is hidden from the seat.
            if text.contains("appears_as") {
                assert_eq!(copy.view(SEAT).choices(), view.choices(), "{text}");
                game.apply(SEAT, command, &mut Events::default()).unwrap();
                continue;
            }
            assert_eq!(
                (copy.view(SEAT).choices(), copy.key()),
                (view.choices(), game.key()),
                "{text}"
            );
            assert!(
                copy == view.knowledge().imagine(8).view(SEAT).knowledge().imagine(7),
                "{text}"
            );
            assert!(play(&mut copy, command).is_some() && game == before, "{text}");
            play(&mut game, command);
        }
    }
}
