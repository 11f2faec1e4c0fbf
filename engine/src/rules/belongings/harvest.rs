//! Harvesting a resource.

use crate::pack::{Effect, Harvest, ItemId, Mark, Pack, Tool};
use crate::rules::{Cause, Rules};
use crate::state::{Bag, Event, Origin, Refusal};
use crate::world::{Presence, ThingId};

/// The slot of the tool that would be used, if one is needed.
pub(crate) fn check_harvest(
    pack: &Pack,
    bag: &Bag,
    harvest: &Harvest,
) -> Result<Option<usize>, Refusal> {
    let tool = harvest.tool.map(|need| tool_for(pack, bag, need)).transpose()?;
    // A full purse is no reason to leave a thing standing in the way.
    let has_room = |(item, _): (ItemId, _)| {
        if pack[item].takes_slot { bag.check_room(pack, item, 1) } else { Ok(()) }
    };
    let mut room = Effect::gifts(&harvest.on_harvest).map(has_room);
    match room.next() {
        Some(Err(refusal)) if !room.any(|other| other.is_ok()) => Err(refusal),
        _ => Ok(tool),
    }
}

/// Picks the humblest tool that will do, so that the good ones last.
pub(crate) fn tool_for(pack: &Pack, bag: &Bag, need: Tool) -> Result<usize, Refusal> {
    let tools = bag.stacks().iter().enumerate().filter_map(|(slot, stack)| {
        let tool = pack[stack.item].tool.filter(|tool| tool.meets(need))?;
        Some((stack.is_broken(), tool.tier, slot))
    });
    match tools.min() {
        Some((false, _, slot)) => Ok(slot),
        Some((true, _, slot)) => Err(Refusal::Broken(bag.stacks()[slot].item)),
        None => Err(Refusal::NeedsTool(need)),
    }
}

impl Rules<'_> {
    pub fn harvest(&mut self, thing: ThingId, tool: Option<usize>) {
        let (pack, kind) = (self.pack, self.state.world[thing].kind);
        let Some(harvest) = &pack[kind].harvest else { return };
        if let left @ 1.. = self.state.world[thing].hp.saturating_sub(1) {
            self.state.world.set_hp(thing, left);
            return self.tell(Event::Worked { thing, kind, left });
        }
        self.take_off_map(thing);
        self.mark(Mark::Kind(kind));
        self.tell(Event::Cleared { thing, kind });
        if let Some(slot) = tool {
            let full = pack[self.player().bag.stacks()[slot].item].durability;
            self.wear(slot, harvest.wear(full.unwrap_or(0)));
        }
        let grows_back = self.state.world[thing].presence == Presence::Returning;
        let discards_surplus = pack.player.discards && grows_back;
        self.apply(
            &harvest.on_harvest,
            Cause { discards_surplus, ..self.cause_at(thing, Origin::Harvest) },
        );
    }
}
