//! What can happen: the closed vocabulary that packs combine.

use super::{
    AffixId, Amount, CounterId, DialogueId, Draw, ElementId, IncidentId, ItemId, KindId, Moment,
    Placeable, QuestId, SongId, StartId, StatusId, TeamId, TerrainId, WearId, ZoneId,
};

/// One thing that happens when a trigger fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What happens.
    pub verb: Verb,
    /// To whom.
    pub area: Area,
    /// A counter whose value is added to the area's range.
    pub(crate) range_with: Option<CounterId>,
    /// Whether walls do not stop the area.
    pub(crate) through_walls: bool,
    /// Tiles nearer than this to the middle of the area are left out.
    pub(crate) hollow: u8,
    /// The safe tiles that must be within a walk of one that is spawned on.
    pub(crate) leeway: u8,
    /// Whether a monster's area reaches other monsters.
    pub(crate) friendly_fire: bool,
    /// The kind of its damage.
    pub element: Option<ElementId>,
    /// Whether it only tells what a shot would do along its way.
    pub(crate) is_shot: bool,
}

/// What an [`Effect`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Takes hit points, less what armour resists.
    Damage(Amount),
    /// Gives hit points back.
    Heal(Amount),
    /// Puts items in the bag, and those that do not fit on the ground.
    Give(ItemId, Draw),
    /// Takes items from the bag, as many as it holds.
    Take(ItemId, Amount),
    /// Gives experience.
    Xp(Amount),
    /// Wins the game.
    Win,
    /// Loses it.
    Lose,
    /// Gives back this share of the most hit points.
    HealPercent(Amount),
    /// Raises a counter.
    Add(CounterId, Amount),
    /// Lowers one.
    Subtract(CounterId, Amount),
    /// Gives one a value.
    Set(CounterId, Amount),
    /// Starts a status, or makes it last longer.
    Afflict(StatusId),
    /// Ends one.
    Cure(StatusId),
    /// Puts new things on free tiles.
    Spawn(Placeable, Draw),
    /// Turns one terrain into another.
    Change(TerrainId, TerrainId),
    /// Moves the player to a zone.
    Teleport(ZoneId),
    /// Sets more effects off.
    Trigger(IncidentId),
    /// Starts a conversation.
    Talk(DialogueId),
    /// Offers a quest, to accept or refuse.
    Offer(QuestId),
    /// Starts one without asking.
    Assign(QuestId),
    /// Makes the player's tile the one that they come back to when defeated.
    Checkpoint,
    /// Turns day to night, or night to day.
    PassTime,
    /// Harvests, defeats or opens the things of a kind.
    Clear(KindId),
    /// Makes the zone again as a new game had it.
    Rebuild,
    /// Starts a song.
    Play(SongId),
    /// Tells the seat the role of whoever it last faced in a duel.
    Unmask,
    /// Tells it whether either of the last two seats out was of a team.
    Inquest(TeamId),
    /// Starts the fight scene against foes that are on no tile, or has them join the fight under way.
    Fight(Placeable, Draw),
    /// Puts a new thing in the place of another.
    Become(KindId),
    /// Leaves the fight.
    Flee,
    /// Changes what is worn.
    Refit(Refit),
    /// Builds a thing on the tile ahead.
    Place(KindId),
    /// Makes something known.
    Reveal(Mystery),
    /// Takes the player a floor down, or with `false`, up.
    Descend(bool),
    /// Lets the time until dawn go by.
    Sleep,
    /// Drives fighters so many tiles away from where it comes from.
    Knock(Amount),
}

/// Something that a player may not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Mystery {
    /// The hidden terrain of the area, or with none, of the zone.
    Secrets,
    /// The ground of the zone, but for its secrets.
    Map,
    /// What each item in the bag is.
    Items,
}

/// A change to what a player wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refit {
    /// Puts on an item that is in the bag.
    Equip(ItemId),
    /// Takes off what is worn in a place, cursed or not.
    Unequip(WearId),
    /// Gives the piece that is worn in a place an affix, or more of it.
    Enchant(WearId, AffixId),
    /// Takes an affix off all that is in the bag.
    Disenchant(AffixId),
}

/// Who or what an [`Effect`] reaches. On tiles, that is the terrain and the actor's opponents, and
/// high walls stop it. Each number is a range in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// The one who acts.
    Actor,
    /// The one whom they are fighting.
    Foe,
    /// All whom they are fighting.
    Foes,
    /// The most hurt of their own side, which they are part of.
    Ally,
    /// All of that side.
    Allies,
    /// The tiles straight ahead.
    Line(u8),
    /// A widening wedge ahead.
    Cone(u8),
    /// Four lines.
    Cross(u8),
    /// All around.
    Radius(u8),
    /// The tile of the nearest opponent in sight, and this radius around it.
    Target(u8, u8),
}

impl Area {
    /// The most tiles that one reaches.
    pub const MAX_RANGE: u8 = 32;

    /// The same shape, so many tiles longer.
    #[must_use]
    pub(crate) fn widened(self, tiles: u32) -> Self {
        let wider =
            |range: u8| tiles.saturating_add(range.into()).min(Self::MAX_RANGE.into()) as u8;
        match self {
            Self::Line(range) => Self::Line(wider(range)),
            Self::Cone(range) => Self::Cone(wider(range)),
            Self::Cross(range) => Self::Cross(wider(range)),
            Self::Radius(range) => Self::Radius(wider(range)),
            Self::Target(range, blast) => Self::Target(wider(range), blast),
            Self::Actor | Self::Foe | Self::Foes | Self::Ally | Self::Allies => self,
        }
    }

    /// How far from the actor it can reach.
    pub(crate) fn range(self) -> u8 {
        if let Self::Target(range, _) = self { range } else { self.spread() }
    }

    /// Whether it is a shape on the map, and not one fighter.
    pub(crate) fn is_of_tiles(self) -> bool {
        !(self.is_for_own_side() || self.needs_a_foe())
    }

    pub(crate) fn is_for_own_side(self) -> bool {
        matches!(self, Self::Actor | Self::Ally | Self::Allies)
    }

    pub(crate) fn needs_a_foe(self) -> bool {
        matches!(self, Self::Foe | Self::Foes)
    }

    /// Whether it reaches each foe of a fight that has no tiles, and not only the one that is aimed at.
    pub fn is_wide(self) -> bool {
        matches!(
            self,
            Self::Foes
                | Self::Line(2..)
                | Self::Cone(_)
                | Self::Cross(_)
                | Self::Radius(_)
                | Self::Target(_, 1..)
        )
    }

    /// Whether it matters which way the actor faces.
    pub fn is_aimed(self) -> bool {
        matches!(self, Self::Line(_) | Self::Cone(_))
    }
}

impl Effect {
    pub(crate) const fn on_actor(verb: Verb) -> Self {
        Self {
            verb,
            area: Area::Actor,
            range_with: None,
            through_walls: false,
            hollow: 0,
            leeway: 0,
            friendly_fire: false,
            element: None,
            is_shot: false,
        }
    }
}

/// What sets a list of effects off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// Harvesting, defeating or opening a thing.
    Clearing(KindId),
    /// Visiting an NPC, opening a container or touching scenery.
    Visiting(KindId),
    /// A monster's blow or its touch.
    Blow(KindId),
    /// A device going off.
    GoingOff(KindId),
    /// Using an item.
    Using(ItemId),
    /// Using a skill.
    Casting(CounterId),
    /// Bearing a status, or its end.
    Bearing(StatusId),
    /// Standing on a terrain.
    Standing(TerrainId),
    /// Breaking one, or its time running out.
    Breaking(TerrainId),
    /// Entering a zone.
    Entering(ZoneId),
    /// Defeating the last monster there.
    Emptying(ZoneId),
    /// Another effect.
    Incident(IncidentId),
    /// Finishing a quest.
    Finishing(QuestId),
    /// A line of dialogue.
    Saying(DialogueId),
    /// Choosing a class or a mode.
    Choosing(StartId),
    /// The end of a song.
    Playing(SongId),
    /// Buying a perk.
    Buying(CounterId),
    /// Stepping onto a terrain, or off it.
    Stepping(TerrainId),
    /// Taking a step in a zone.
    Roaming(ZoneId),
    /// Something that happens to one who wears or wields an item.
    Wearing(ItemId),
    /// The same for a piece with an affix.
    Enchanted(AffixId),
    /// The same for any player.
    Living(Moment),
    /// A thing thriving, or not.
    Growing(KindId),
    /// A pushable coming onto a terrain, or leaving it.
    Covering(TerrainId),
    /// Throwing an item.
    Throwing(ItemId),
    /// Reaching a level.
    Reaching(u32),
    /// The start of a game or of a phase, a revival, dawn or dusk.
    Time,
}
