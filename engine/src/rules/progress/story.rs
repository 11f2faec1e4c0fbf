//! Who a player is and what they have done: their class and mode, their deeds and their conversations.

use crate::pack::{Facet, Mark, StartId};
use crate::rules::{Rules, Situation};
use crate::state::{Event, Prompt};

impl Situation<'_> {
    fn unlocked(&self, facet: Facet) -> impl Iterator<Item = StartId> {
        self.pack
            .starts
            .iter()
            .filter(move |(_, start)| start.facet == facet && self.check_all(&start.when).is_ok())
            .map(|(id, _)| id)
    }
}

impl Rules<'_> {
    #[inline]
    pub fn mark(&mut self, mark: Mark) {
        let count = self.player().story.deeds.entry(mark).or_default();
        *count = count.saturating_add(1);
    }

    /// The same one is not asked for twice.
    pub fn prompt(&mut self, prompt: Prompt) {
        let prompts = &mut self.player().story.prompts;
        if !prompts.contains(&prompt) {
            prompts.push_back(prompt);
        }
    }

    /// Settles the mode and the class, stopping at the first that the player must choose. With both
    /// settled, the game begins.
    pub fn set_out(&mut self) {
        let (pack, actor) = (self.pack, self.actor());
        for &facet in Facet::ALL {
            let at = self.situation();
            let fixed =
                pack.player.fixed_starts.iter().copied().find(|&start| pack[start].facet == facet);
            let settled = at.player.story.chosen(facet).or(fixed);
            if settled.is_none() && !at.state.has_referee() && at.unlocked(facet).nth(1).is_some() {
                return self.prompt(Prompt::Choose(facet));
            }
            let only = at.unlocked(facet).next();
            self.player().story.starts[facet as usize] = settled.or(only);
        }
        let (zone, [mode, class]) = (self.state.world[actor].zone, self.player().story.starts);
        for &(item, count) in pack.player.kit.iter().filter(|&&(item, _)| !pack[item].takes_slot) {
            self.owe(item, count.saturating_sub(pack[item].stack));
        }
        self.is_growing = true;
        [class, mode]
            .into_iter()
            .flatten()
            .for_each(|start| self.apply(&pack[start].on_start, self.cause(actor)));
        self.reach_level(1);
        self.apply(&pack.player.on_start, self.cause(actor));
        self.is_growing = false;
        if self.state.world[actor].zone == zone {
            self.greet_zone(zone);
            self.apply(&pack[zone].on_enter, self.cause(actor));
        }
        if pack.player.lives.is_some() && !self.state.has_referee() {
            let here = self.cause(actor).place;
            self.player().story.checkpoint.get_or_insert(here);
        }
        self.settle();
    }

    pub fn choose(&mut self, start: StartId) {
        let facet = self.pack[start].facet;
        self.player().story.starts[facet as usize] = Some(start);
        self.tell(Event::Chose { start });
        self.set_out();
    }
}
