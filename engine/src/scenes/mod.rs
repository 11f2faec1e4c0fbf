//! What may be done right now. Each scene has a `check`, which alone decides what is legal and
//! returns the deed that it would be, a `perform` of that deed, and the `choices` to offer.
//! This module imports `rules`, `world` and `pack`.

mod choices;
mod command;
mod explore;
mod fight;
mod prompt;
mod scene;
mod showdown;
mod song;
mod visit;

use crate::rules::{Rules, Situation};
use crate::state::{Player, Prompt, Refusal, SeatId, State};
use crate::world::{Presence, ThingId};

pub use command::Command;
pub(crate) use explore::check_touch;
pub use scene::Scene;

/// A command that has passed its scene's check, with all that the check worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Explore(explore::Deed),
    Visit(visit::Deed),
    Fight(ThingId, Command, fight::Deed),
    Prompt(prompt::Deed),
    Rhythm(song::Deed),
    Showdown(showdown::Deed),
}

impl Scene {
    /// That of a seat which is with no NPC.
    pub(crate) fn at_start(state: &State, seat: SeatId) -> Self {
        let usual = match (&state.round, &state.performance) {
            (Some(_), _) => Self::Showdown,
            (_, Some(_)) => Self::Rhythm,
            (None, None) => Self::Explore,
        };
        let player = state.player(seat);
        player.fight.foes.first().map_or(usual, |&foe| Self::Fight(foe)).or_pending(player)
    }

    /// That which follows from what effects have asked for, outside any command.
    pub(crate) fn opening(rules: &mut Rules<'_>) -> Self {
        Self::Explore.with_challengers(rules).or_pending(rules.player())
    }

    #[inline]
    pub(crate) fn foe(self) -> Option<ThingId> {
        if let Self::Fight(foe) = self { Some(foe) } else { None }
    }

    /// The NPC or the foe.
    pub(crate) fn other_party(self) -> Option<ThingId> {
        if let Self::Npc(thing) | Self::Fight(thing) = self { Some(thing) } else { None }
    }

    #[inline(always)]
    pub(crate) fn check(self, at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
        match self {
            Self::Over(_) => Err(Refusal::GameOver),
            _ if command.is_foreign_to(at.pack) => Err(Refusal::Foreign),
            Self::Explore => explore::check(at, command).map(Deed::Explore),
            Self::Rhythm => song::check(at, command).map(Deed::Rhythm),
            Self::Showdown => showdown::check(at, command).map(Deed::Showdown),
            Self::Npc(npc) => visit::check(at, npc, command).map(Deed::Visit),
            Self::Fight(foe) => {
                fight::check(at, foe, command).map(|deed| Deed::Fight(foe, command, deed))
            }
            Self::Talk(line) => prompt::check(at, Prompt::Talk(line), command).map(Deed::Prompt),
            Self::Offer(quest) => {
                prompt::check(at, Prompt::Offer(quest), command).map(Deed::Prompt)
            }
            Self::Choosing(facet) => {
                prompt::check(at, Prompt::Choose(facet), command).map(Deed::Prompt)
            }
        }
    }

    /// Carries a deed out, and moves on to the scene that follows it.
    #[inline(always)]
    pub(crate) fn perform(&mut self, rules: &mut Rules<'_>, deed: Deed) {
        let next = match deed {
            Deed::Explore(deed) => explore::perform(rules, deed),
            Deed::Visit(deed) => visit::perform(rules, deed).unwrap_or(*self),
            Deed::Fight(foe, command, deed) => fight::perform(rules, foe, command, deed),
            Deed::Rhythm(deed) => {
                song::perform(rules, deed);
                Self::Explore
            }
            Deed::Showdown(deed) => {
                showdown::perform(rules, deed);
                Self::Showdown
            }
            Deed::Prompt(deed) => {
                prompt::perform(rules, deed);
                Self::Explore
            }
        };
        let is_calm = next == Self::Explore && rules.foe.or(rules.ambusher).is_none();
        let next = if is_calm && rules.is_settled() { next } else { next.settled(rules) };
        *self = next.or_pending(rules.player());
    }

    /// A visit or a fight is over if the player has fallen or been taken away, and a monster that
    /// has caught them starts one.
    #[inline(never)]
    fn settled(self, rules: &mut Rules<'_>) -> Self {
        let has_fallen = rules.situation().actor.hp == 0;
        rules.settle();
        rules.begin_song_if_due();
        let (at, ambusher) = (rules.situation(), rules.ambusher);
        let is_at_hand = |thing: ThingId| {
            let thing = &at.state.world[thing];
            !has_fallen
                && thing.presence == Presence::Here
                && thing.zone == at.actor.zone
                && thing.pos.distance(at.actor.pos) == 1
        };
        match (self, ambusher) {
            (Self::Npc(npc), _) if !is_at_hand(npc) => Self::Explore,
            (Self::Fight(_), _) if has_fallen => fight::end(rules),
            (Self::Explore, Some(foe))
                if is_at_hand(foe) && rules.is_standing() && at.foe.is_none() =>
            {
                let scene = fight::begin(rules, foe);
                scene.after_ambush(rules)
            }
            _ if at.foe.is_some() || matches!(self, Self::Fight(_)) => fight::go_on(rules),
            _ => self,
        }
        .with_challengers(rules)
    }

    /// A fight that an effect has asked for begins, and ends any visit.
    #[inline]
    fn with_challengers(self, rules: &mut Rules<'_>) -> Self {
        match !matches!(self, Self::Fight(_)) && rules.meet_challengers() {
            true => fight::open(rules).after_ambush(rules),
            false => self,
        }
    }

    /// One may have felled the player, or ended the fight.
    fn after_ambush(self, rules: &mut Rules<'_>) -> Self {
        if rules.pack.fight.ambush_percent.is_zero() {
            return self;
        }
        rules.settle();
        fight::go_on(rules)
    }

    /// The end of the game comes first, then a fight, and then whatever waits for an answer.
    #[inline(always)]
    pub(crate) fn or_pending(self, player: &Player) -> Self {
        match (player.outcome, self, player.story.prompts.front()) {
            (Some(outcome), ..) => Self::Over(outcome),
            (_, Self::Fight(_), _) | (.., None | Some(Prompt::Foes { .. })) => self,
            (.., Some(Prompt::Song(_))) => Self::Rhythm,
            (.., Some(&Prompt::Talk(line))) => Self::Talk(line),
            (.., Some(&Prompt::Offer(quest))) => Self::Offer(quest),
            (.., Some(&Prompt::Choose(facet))) => Self::Choosing(facet),
        }
    }

    /// The commands that a menu shows, legal or not.
    pub(crate) fn choices(self, at: Situation<'_>) -> Vec<Command> {
        match self {
            Self::Explore => explore::choices(at),
            Self::Npc(npc) => visit::choices(at, npc),
            Self::Fight(_) => fight::choices(at),
            Self::Talk(line) => prompt::choices(at, Prompt::Talk(line)),
            Self::Offer(quest) => prompt::choices(at, Prompt::Offer(quest)),
            Self::Choosing(facet) => prompt::choices(at, Prompt::Choose(facet)),
            Self::Rhythm => song::choices(at),
            Self::Showdown => showdown::choices(at),
            Self::Over(_) => Vec::new(),
        }
    }
}
