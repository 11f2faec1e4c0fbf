//! The text of commands: from a typed line to a [`Request`], and back.

mod aiming;
mod complete;
mod names;
mod parse;
mod remarks;
mod spell;
mod verbs;

use tomlquest_bots::Temperament;
use tomlquest_engine::game::{Command, Count, Pick, Remark, Seating};
use tomlquest_engine::pack::{
    CounterId, Direction, Effect, ItemId, KindId, Pos, RecipeId, SongId, StatusId, TerrainId,
    ZoneId,
};
use tomlquest_engine::world::ThingId;

use crate::together::{Hosting, Joining};

pub use complete::Completions;
pub(crate) use names::fold;
pub use parse::{MAX_LINE_BYTES, parse};
pub use parse::{echo, is_skipped};
pub(crate) use spell::Speller;
pub use spell::spell;
pub use verbs::Verb;

/// Anything that a player can ask for, by typing or by choosing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// One action in the game.
    Play(Command),
    /// Several, until there is a reason to stop.
    Errand(Errand),
    /// Has a bot play on, until the next request.
    Auto(Option<Temperament>),
    /// The entry of the menu with this number, from 1.
    Choose(usize),
    /// Something to read.
    Show(Sheet),
    /// A further menu.
    Open(Submenu),
    /// Closes the sheet, or else the last menu opened.
    Back,
    /// Starts again, in the world of this seed if one is given.
    New(Option<u64>),
    /// Starts again, at the difficulty with this id.
    NewAt(String),
    /// Adds this to the difficulty that is about to be chosen, or takes it off.
    Toggle(String),
    /// Starts again, in the mode with this id.
    NewIn(String),
    /// Starts again, in the world that everyone gets today.
    Daily,
    /// Keeps what a recipe lacks on show, or stops doing so.
    Pin(Option<RecipeId>),
    /// Says how much the goal line gives away.
    Hints(crate::runs::Hints),
    /// Reads the pack again, and goes on with it.
    Reload,
    /// Makes afresh a zone that is not as the pack now makes it, or each such.
    Refresh(Option<ZoneId>),
    /// Goes to the title menu, of the pack with this id if one is given.
    Title(Option<String>),
    /// Saves under this name.
    Save(String),
    /// Loads the save with this name.
    Load(String),
    /// Deletes the save with this name.
    Delete(String),
    /// Something to do with other players.
    Together(Together),
    /// Agrees to the question that was just asked.
    Yes,
    /// Ends the program.
    Quit,
}

/// What is asked for around a game with other people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Together {
    /// Opens a lobby for the pack in play.
    Host(Hosting),
    /// Goes to another's lobby.
    Join(Joining),
    /// The same from the title, without waiting for the answer.
    Knock(Joining),
    /// Says whether a guest is ready.
    Ready(bool),
    /// The host says what is to be played.
    Choose(Seating),
    /// The host starts that, or this.
    Start(Option<Seating>),
    /// The host brings everyone back to the lobby.
    Lobby,
    /// Says something to those who can hear.
    Chat(String),
}

/// A run of game commands that spares the typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Walks up to the nearest target.
    Go(Target),
    /// Walks up to it, and moves onto it.
    Touch(Target),
    /// Harvests until so many of an item are gained, or so many times.
    Gather(Target, u32),
    /// Walks to where an item lies, and takes so many.
    Fetch(ItemId, Count),
    /// Lets so many turns pass.
    Wait(u32),
    /// Walks to ground that has not been seen, until something new comes into view.
    Explore,
    /// Does a whole chore.
    Chore(tomlquest_engine::analysis::Chore),
    /// Turns a way, and uses an item.
    UseTowards(Pick, Direction),
    /// Walks onto a tile.
    WalkTo(Pos),
    /// Attacks until the foe falls, the weapon breaks or the next blow could kill.
    AttackAll,
    /// Aims at the foe in this place of the fight, and attacks once.
    Attack(u32),
}

/// What an errand is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Any thing of this kind.
    Kind(KindId),
    /// Any thing that gives this item.
    SourceOf(ItemId),
    /// A portal that leads to this zone.
    WayTo(ZoneId),
    /// This very thing.
    Thing(ThingId),
}

impl Target {
    /// Whether a thing is what is meant.
    pub fn matches(self, view: tomlquest_engine::game::View<'_>, id: ThingId) -> bool {
        let thing = &view.world()[id];
        let kind = &view.pack()[thing.kind];
        match self {
            Self::Kind(wanted) => thing.kind == wanted,
            Self::SourceOf(wanted) => Effect::gifts(kind.spoils()).any(|(item, _)| item == wanted),
            Self::WayTo(wanted) => kind
                .portal
                .and_then(|portal| portal.from(thing.zone))
                .is_some_and(|(zone, _)| zone == wanted),
            Self::Thing(wanted) => id == wanted,
        }
    }
}

/// A page to read, which changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    /// The surroundings, in words.
    Look,
    /// The whole zone.
    Map,
    /// What is carried.
    Bag,
    /// What is stored.
    Chest,
    /// Every recipe, and what it lacks.
    Recipes,
    /// All about one record.
    Inspect(Subject),
    /// The quests that are open or finished.
    Journal(Order),
    /// Stats and skills.
    Skills,
    /// The zones, and how they are joined.
    World,
    /// The seats of a showdown, and all that is known of them.
    Seats,
    /// The next goal.
    Goal,
    /// The latest messages.
    Log,
    /// The games that have ended, and the best of them.
    Runs,
    /// The commands.
    Help,
}

impl Sheet {
    /// Whether a pack has anything to put on it.
    pub fn applies_to(self, pack: &tomlquest_engine::pack::Pack) -> bool {
        let mut kinds = pack.kinds.iter().map(|(_, kind)| kind);
        match self {
            Self::Bag => {
                pack.items.iter().any(|(_, item)| item.takes_slot || !item.on_use.is_empty())
            }
            Self::Chest => kinds.any(|kind| kind.offers(tomlquest_engine::pack::Service::Storage)),
            Self::Recipes => !pack.recipes.is_empty(),
            Self::Journal(_) => !pack.quests.is_empty(),
            Self::Skills => pack.counters.iter().any(|(_, counter)| {
                counter.per_point.is_some()
                    || counter.skill.is_some()
                    || (counter.perk.is_some() && pack.showdown.is_none())
            }),
            Self::World => {
                kinds.any(|kind| kind.portal.is_some())
                    || pack.zones.iter().any(|(_, it)| it.edges.iter().any(Option::is_some))
            }
            Self::Seats => pack.showdown.is_some(),
            _ => true,
        }
    }
}

/// How a list is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The latest first.
    Date,
    /// Alphabetically.
    Name,
}

/// A record that can be inspected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the record with that id")]
pub enum Subject {
    Item(ItemId),
    Kind(KindId),
    Recipe(RecipeId),
    Terrain(TerrainId),
    Zone(ZoneId),
    Counter(CounterId),
    Status(StatusId),
    Song(SongId),
}

/// A menu that opens from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submenu {
    /// What to craft.
    Craft,
    /// Which recipe to work towards.
    Make,
    /// What to do about this one.
    Recipe(RecipeId),
    /// What to buy.
    Buy,
    /// What to sell.
    Sell,
    /// What to store.
    Store,
    /// What to take from the chest.
    Take,
    /// What to drop.
    Drop,
    /// Which way to turn.
    Face,
    /// What to put on or take off.
    Gear,
    /// What to pick up, which open question to answer, or which perk of a level to choose.
    AtHand,
    /// Which stat or skill to raise.
    Learn,
    /// Which skill to use.
    Cast,
    /// Whom to vote for.
    Vote,
    /// What to say to the other seats.
    Talk(Topic),
    /// Which perk to buy.
    Perks,
    /// Which pack to play.
    Packs,
    /// Which mode to start in.
    Modes,
    /// Which difficulty to start at.
    Difficulty,
    /// Which name to save under.
    Save,
    /// Which save to load.
    Load,
    /// Which save to delete.
    Delete,
}

/// A sort of thing to say in a showdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// One's own role, or one of the others.
    Any,
    /// Whom to accuse.
    Accuse,
    /// Whom to stand up for.
    Trust,
    /// Whom to ask for their role.
    Ask,
    /// What one has found out, or says so.
    Findings,
}

impl Topic {
    pub(crate) fn of(remark: Remark) -> Self {
        match remark {
            Remark::Accuse(_) => Self::Accuse,
            Remark::Trust(_) => Self::Trust,
            Remark::Ask(_) => Self::Ask,
            _ => Self::Findings,
        }
    }

    pub(crate) fn heading(self) -> &'static str {
        ["topic-any", "topic-accuse", "topic-trust", "topic-ask", "topic-findings"][self as usize]
    }
}

impl Submenu {
    /// Whether it is one of a showdown's, in which the clock may be running.
    pub fn is_of_a_showdown(self) -> bool {
        matches!(self, Self::Vote | Self::Perks | Self::Talk(_))
    }

    /// Whether a command is one of those that it offers.
    pub fn holds(self, command: Command) -> bool {
        matches!(
            (self, command),
            (Self::Craft, Command::Craft(..))
                | (Self::Buy, Command::Buy(..) | Command::BuyBack(_))
                | (Self::Gear, Command::Equip(_) | Command::Unequip(_))
                | (Self::Sell, Command::Sell(..))
                | (Self::Store, Command::Store(..))
                | (Self::Take, Command::Take(..))
                | (Self::Drop, Command::Drop(..))
                | (Self::Face, Command::Face(_))
                | (Self::AtHand, Command::Take(..) | Command::Say(_) | Command::Learn(_))
                | (Self::Learn | Self::Perks, Command::Learn(_))
                | (Self::Vote, Command::Vote(_))
                | (Self::Talk(_), Command::Remark(_))
                | (Self::Cast, Command::Cast(..) | Command::Charge(_))
        )
    }
}
