//! Keeps count of what a game's summary tells.

use tomlquest_engine::game::{Culprit, Event, Origin, View};
use tomlquest_screens::runs::Tally;

const MOST_BLOWS: usize = 3;

fn add(counts: &mut Vec<(String, u32)>, id: &str, more: u32) {
    match counts.iter_mut().find(|(own, _)| own == id) {
        Some((_, count)) => *count = count.saturating_add(more),
        None => counts.push((id.to_owned(), more)),
    }
}

pub(crate) fn count_into(tally: &mut Tally, view: View<'_>, events: &[Event]) {
    let pack = view.pack();
    for &event in events {
        match event {
            Event::Gained { item, count, origin: Origin::Craft } => {
                add(&mut tally.made, pack.items.key(item), count)
            }
            // What burns out by itself is a hazard, and no foe.
            Event::Defeated { kind, .. } if pack[kind].lasts.is_none() => {
                add(&mut tally.beaten, pack.kinds.key(kind), 1)
            }
            Event::Damaged { thing, by, amount: amount @ 1.., .. }
                if thing == view.player().actor =>
            {
                let by = by
                    .filter(|&it| it != pack.player.kind)
                    .map(Culprit::Thing)
                    .or_else(|| view.lingering_harm());
                tally.last_blows.push((by.map(|it| it.id(pack).to_owned()), amount));
                tally.last_blows.drain(..tally.last_blows.len().saturating_sub(MOST_BLOWS));
            }
            _ => {}
        }
    }
}
