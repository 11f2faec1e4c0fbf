//! A game that begins further on, for an author to try one part of it.

use std::sync::Arc;

use super::{Command, Events, Game, Scene, SeatId, StartError};
use crate::pack::{ItemId, Pack, Pos, Refit, ZoneId};
use crate::rules::Rules;

/// What a staged game has otherwise than a new one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stage {
    /// The zone to be in, and the tile if not its entrance. The nearest that is safe is taken.
    pub place: Option<(ZoneId, Option<Pos>)>,
    /// The level to have at least.
    pub level: u32,
    /// What to have besides the kit. What can be worn is put on.
    pub items: Vec<(ItemId, u32)>,
}

impl Game {
    /// A new game at a stage, as the first class and mode on offer. A showdown or a song begins as ever.
    pub fn staged(pack: Arc<Pack>, seed: u64, stage: &Stage) -> Result<Self, StartError> {
        let (mut game, mut events, seat) =
            (Self::new(pack.clone(), seed)?, Events::default(), SeatId::FIRST);
        let is_plain = stage.place.is_none() && stage.level <= 1 && stage.items.is_empty();
        while !is_plain
            && matches!(game.scenes[0], Scene::Choosing(_))
            && pack
                .starts
                .ids()
                .any(|id| game.apply(seat, Command::Choose(id), &mut events).is_ok())
        {}
        if is_plain
            || matches!(
                game.scenes[0],
                Scene::Rhythm | Scene::Showdown | Scene::Fight(_) | Scene::Over(_)
            )
        {
            return Ok(game);
        }
        let mut rules = Rules::new(&pack, &mut game.state, &mut events, seat, None);
        for level in 1..stage.level.min(pack.last_level()) {
            if rules.player().level == level {
                let lacking =
                    pack.xp_to_leave(level).unwrap_or(0).saturating_sub(rules.player().xp);
                rules.gain_xp(lacking.max(1));
            }
        }
        if let Some((zone, pos)) = stage.place {
            rules.drop_in(zone, pos.unwrap_or_else(|| rules.situation().entrance(zone)));
        }
        for &(item, count) in &stage.items {
            rules.give(item, count, rules.cause(rules.actor()));
            rules.deliver();
            rules.refit(Refit::Equip(item));
        }
        rules.settle();
        Scene::opening(&mut rules);
        Ok(Self::of(pack, game.state))
    }
}
