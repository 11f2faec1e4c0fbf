//! The next goal.

use tomlquest_screens::Stage;
use tomlquest_screens::words::Language;

use crate::{english, play, start};

#[test]
fn typing_each_suggestion_wins_the_game_in_either_language() {
    for (seed, language) in (0..6).zip(Language::BUILT_IN.into_iter().cycle()) {
        let mut driver = start(language, seed, &[]);
        for _ in 0..3000 {
            let Some(goal) = driver.screen().goal else { break };
            play(&mut driver, &goal.command.unwrap());
        }
        assert_eq!(driver.screen().stage(), Stage::Victory, "seed {seed}");
    }
}

#[test]
fn the_goal_comes_from_the_pack() {
    let goal = english(&[
        "recipes.stone-spear.zones=[]",
        "recipes.stone-hammer.needs={ fir = 0, stone = 0, herb = 7 }",
    ])
    .goal()
    .unwrap();
    assert_eq!(
        (goal.aim.as_str(), goal.command.as_deref()),
        ("Get better gear: Stone hammer (damage 4, 5 uses).", Some("make stone hammer"))
    );
}

#[test]
fn no_suggestion_in_a_campaign_of_visits_is_refused() {
    let mut options = tomlquest_driver::Options::default();
    (options.pack, options.seed) = (Some("dragon".to_owned()), Some(3));
    let (mut driver, mut visits) = (tomlquest_driver::Driver::start(options).unwrap().0, 0);
    for _ in 0..1500 {
        // A song has no suggestion.
        let Some(line) = driver.goal().and_then(|it| it.command) else { break };
        visits += u32::from(line == "leave");
        assert_eq!(driver.submit(&line).unwrap().refusal, None, "{line}");
    }
    assert!(visits > 3, "{visits}");
}
