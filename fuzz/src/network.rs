//! What a host and a guest send each other once they are connected, with no socket between. An input's
//! first byte picks the pack and the side that hears it, and the rest is lines.

use std::cell::RefCell;
use std::sync::Arc;

use tomlquest_desktop::Place;
use tomlquest_driver::{Driver, Options};
use tomlquest_screens::prompt::{Request, Together};

use crate::monkey::{Monkey, show};
use crate::stand_in::StandIn;

const MOST_LINES: usize = 60;
/// Long enough for a tick of any pack to fall due now and then.
const MS_A_LINE: u64 = 200;

fn hostable() -> impl Iterator<Item = (Driver, StandIn)> {
    let all = tomlquest_content::ids().map(|id| {
        let (mut options, peer) = (Options::default(), StandIn::with_pack(id));
        (options.pack, options.seed) = (Some(id.to_owned()), Some(1));
        options.outside = tomlquest_desktop::outside(Place::Nowhere);
        options.outside.network = Some(Arc::new(peer.clone()));
        (Driver::start(options).expect("a bundled pack starts").0, peer)
    });
    all.filter(|(driver, _)| driver.can_host())
}

/// In place of any party that it is in.
fn meet(driver: &mut Driver, is_host: bool) {
    if driver.perform(Request::Title(None)).refusal.is_some() {
        driver.perform(Request::Yes);
    }
    let how = if is_host {
        Together::Host(Default::default())
    } else {
        Together::Join(Default::default())
    };
    assert_eq!(driver.perform(Request::Together(how)).refusal, None);
}

thread_local! {
    /// Kept from one input to the next, since loading a pack takes longer than playing it.
    static DRIVERS: RefCell<Vec<(Driver, StandIn)>> = RefCell::new(hostable().collect());
}

/// Hears what has come, lets time pass, and does something of its own.
fn go_on(driver: &mut Driver, monkey: &mut Monkey, now: u64) {
    let heard = driver.listen(now).unwrap_or_default();
    show(driver, &heard);
    if driver.lobby().is_some() {
        driver.submit(if driver.invitation().is_some() { "start" } else { "ready" });
    } else if driver.is_in_party() {
        driver.keep_time(now);
        monkey.play(driver, 1);
    }
}

pub(crate) fn feed(input: &[u8]) {
    let Some((&first, lines)) = input.split_first() else { return };
    DRIVERS.with_borrow_mut(|drivers| {
        let (count, mut monkey) = (drivers.len(), Monkey::new(0));
        let (driver, peer) = &mut drivers[usize::from(first / 2) % count];
        meet(driver, first % 2 == 0);
        for (index, line) in (0..).zip(lines.split(|&byte| byte == b'\n').take(MOST_LINES)) {
            peer.say(line);
            go_on(driver, &mut monkey, index * MS_A_LINE);
        }
    });
}

/// What a host and a guest really say, as each plays at random.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (index, ((mut host, hosts_end), (mut guest, guests_end))) in
        (0..).zip(hostable().zip(hostable()))
    {
        meet(&mut host, true);
        meet(&mut guest, false);
        let (mut to_host, mut to_guest) = (vec![2 * index], vec![2 * index + 1]);
        let pass = |from: &StandIn, to: &StandIn, kept: &mut Vec<u8>| {
            for line in from.heard() {
                to.say(&line);
                kept.extend(line);
            }
        };
        let mut monkey = Monkey::new(0);
        for step in 0..MOST_LINES as u64 / 2 {
            go_on(&mut host, &mut monkey, step * MS_A_LINE);
            pass(&hosts_end, &guests_end, &mut to_guest);
            go_on(&mut guest, &mut monkey, step * MS_A_LINE);
            pass(&guests_end, &hosts_end, &mut to_host);
            if step == 2 {
                guest.submit("chat hello");
            }
            if step % 10 == 4 {
                seeds.extend([to_host.clone(), to_guest.clone()]);
            }
        }
    }
    seeds
}
