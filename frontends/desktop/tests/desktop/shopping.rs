//! Shops, talk and locks, as a player meets them.

use crate::reloading::author;
use crate::{Desk, owned, play, refusal};

#[test]
fn a_shop_is_used_by_its_menus_or_by_name() {
    let desk = Desk::new();
    let mut driver = author(&desk, &["player.kit.wood=9"]);
    play(&mut driver, "talk smith");
    let screen = driver.screen();
    assert!(screen.to_text().contains("“The bandit has the key"));
    assert_eq!(
        screen.menu.iter().map(|entry| entry.label.as_str()).collect::<Vec<_>>()[..3],
        ["Craft…", "Buy…", "Sell…"]
    );
    assert_eq!(refusal(&mut driver, "buy tonic"), "Missing 4 Coins.");
    play(&mut driver, "3, 1, 1, sell wo all, buy ton 2");
    assert_eq!(["wood", "coin", "tonic"].map(|item| owned(&driver, item)), [0, 1, 2]);
    assert_eq!(refusal(&mut driver, "sell wood"), "You carry no Wood. (pays 1 Coin each)");
    assert_eq!(driver.screen().status.unwrap().facts[1], "Bag 3/8");
}

#[test]
fn a_lock_says_what_it_needs_and_where_that_is() {
    let desk = Desk::new();
    let mut driver = author(&desk, &["portals.gate={ level = 1, requires.hatchet = 1 }"]);
    play(&mut driver, "visit smith, store hatchet");
    assert!(refusal(&mut driver, "enter gate").contains("`take` the rest from the chest"));
    play(&mut driver, "take hatchet, enter gate");
    assert_eq!(refusal(&mut driver, "open"), "Iron door: Locked. It needs Iron key.");
}

#[test]
fn a_person_is_asked_before_dropping_what_a_lock_needs() {
    let settings = ["player.kit.herb=2", "player.kit.fir=1", "portals.portal-1-2.requires.herb=1"];
    let started = crate::Desk::new().try_start(|options| {
        options.settings = settings.map(|setting| setting.parse().unwrap()).into();
        (options.is_interactive, options.outside) = (true, Default::default());
    });
    let mut driver = started.unwrap().0;
    crate::play(&mut driver, "drop fir");
    assert!(crate::refusal(&mut driver, "drop herb").contains("A lock needs that"));
    crate::play(&mut driver, "yes");
    assert_eq!(crate::owned(&driver, "herb"), 1);
}
