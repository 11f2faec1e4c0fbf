//! What a host and a guest send each other once they are connected, with no socket between. An input's
//! first byte picks the pack and the side that hears it, and the rest is lines.

use std::cell::RefCell;

use tomlquest_common::driver::Driver;
use tomlquest_common::net::StandIn;

use crate::monkey::{Monkey, bundled, show};

const MOST_LINES: usize = 60;
/// Long enough for a tick of any pack to fall due now and then.
const MS_A_LINE: u64 = 200;

fn hostable() -> impl Iterator<Item = Driver> {
    tomlquest_content::ids().map(bundled).filter(Driver::can_host)
}

thread_local! {
    /// Kept from one input to the next, since loading a pack takes longer than playing it.
    static DRIVERS: RefCell<Vec<Driver>> = RefCell::new(hostable().collect());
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
        let driver = &mut drivers[usize::from(first / 2) % count];
        let peer = if first % 2 == 0 { driver.host_stand_in() } else { driver.join_stand_in() };
        for (index, line) in (0..).zip(lines.split(|&byte| byte == b'\n').take(MOST_LINES)) {
            peer.say(line);
            go_on(driver, &mut monkey, index * MS_A_LINE);
        }
    });
}

/// What a host and a guest really say, as each plays at random.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (index, (mut host, mut guest)) in (0..).zip(hostable().zip(hostable())) {
        let (hosts_end, guests_end) = (host.host_stand_in(), guest.join_stand_in());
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
