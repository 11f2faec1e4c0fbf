//! Why a command cannot be carried out.

use crate::pack::{
    Condition, CounterId, ItemId, KindId, QuestId, RecipeId, Service, StatusId, TerrainId, Tool,
};

/// The reason, with all that a message about it needs. A refused command changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the command was refused: {self:?}")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Refusal {
    /// The game is over.
    GameOver,
    /// That is done only while exploring.
    NotExploring,
    /// That is done only with an NPC.
    NotVisiting,
    /// That is done only in a fight.
    NotFighting,
    /// The command names a seat or a record that this game does not have.
    Foreign,
    /// The map ends there.
    EdgeOfMap,
    /// That terrain cannot be walked on.
    Blocked(TerrainId),
    /// That thing is in the way, and nothing can be done with it.
    InTheWay(KindId),
    /// The portal needs this level.
    NeedsLevel(u32),
    /// The door or the portal needs more of an item in the bag.
    Locked { item: ItemId, have: u32, need: u32 },
    /// The portal has no other end to arrive at.
    LeadsNowhere(KindId),
    /// The bag has no such tool.
    NeedsTool(Tool),
    /// The tool or weapon that would do is broken.
    Broken(ItemId),
    /// The bag has no slot for this.
    NoRoom(ItemId),
    /// The bag may hold only so many weapons.
    TooManyWeapons(u32),
    /// The bag may hold only so much armour.
    TooMuchArmor(u32),
    /// The bag has no slot in use with this index.
    NoSuchSlot(u32),
    /// The bag has only so many of an item.
    NotInBag { item: ItemId, have: u32 },
    /// The chest has only so many of an item.
    NotInChest { item: ItemId, have: u32 },
    /// Only so many of an item lie underfoot or beside the player.
    NotOnGround { item: ItemId, have: u32 },
    /// A count of 0 asks for nothing.
    ZeroCount,
    /// It is the player's last weapon, or last tool of its kind.
    LastGear(ItemId),
    /// Using this item does nothing.
    NotUsable(ItemId),
    /// It would heal, and the player is whole.
    FullHealth,
    /// It would reach nobody, and nothing that it could change.
    NothingInReach,
    /// It would harm only this foe, whom nothing can harm now.
    Warded(KindId),
    /// It would give experience, and there is no further level.
    LastLevel,
    /// It would leave this number as it is.
    Unchanged(CounterId),
    /// This status is borne already, for as long.
    AlreadyUnder(StatusId),
    /// It would end this status, which is not borne.
    NotUnder(StatusId),
    /// It would change nothing, for another reason.
    NoEffect,
    /// This NPC does not do that.
    NotOffered(Service),
    /// The recipe is not offered in this zone.
    NotCraftedHere(RecipeId),
    /// This NPC has a list of recipes, and it lacks that one.
    NotTheirCraft(RecipeId),
    /// This NPC does not sell that.
    NotSoldHere(ItemId),
    /// This NPC does not buy that.
    NotBoughtHere(ItemId),
    /// Bag and chest together have too few of an ingredient, or of a price.
    Lacks { item: ItemId, have: u64, need: u64 },
    /// The player has no unbroken weapon.
    NoWeapon,
    /// The player has several weapons, and none in hand.
    MustWield,
    /// This item is not a weapon.
    NotAWeapon(ItemId),
    /// This weapon is in hand already.
    AlreadyInHand(ItemId),
    /// This item has no place where it is worn.
    NotWearable(ItemId),
    /// It is not being worn.
    NotWorn(ItemId),
    /// It is, or one just like it.
    AlreadyWorn(ItemId),
    /// It is cursed, and stays on.
    Cursed(ItemId),
    /// This status forbids it.
    Forbidden(StatusId),
    /// The fight has no foe in this place, from 0.
    NoSuchFoe(u32),
    /// That foe is the target already.
    AlreadyAimedAt,
    /// The seller has only so many left.
    SoldOut { item: ItemId, left: u32 },
    /// Each changes the price of the next, so only so many change hands at once.
    TooManyAtOnce(u32),
    /// In real time, the last action takes so many turns more.
    Busy(u32),
    /// A solid device lies there.
    Barred,
    /// This must be so first.
    Unmet(Condition),
    /// The player does not know this skill.
    UnknownSkill(CounterId),
    /// The skill can be used again in so many turns.
    CoolingDown { skill: CounterId, turns: u32 },
    /// A gauge or a counter is too low to pay for it.
    TooLow { counter: CounterId, have: u32, need: u32 },
    /// No foe is in sight within this range.
    NoTarget(u32),
    /// This skill is not one that is charged.
    CannotCharge(CounterId),
    /// It is charged as far as it goes.
    FullyCharged(CounterId),
    /// Nobody can stand on this terrain.
    CannotLand(TerrainId),
    /// This NPC does not teach that.
    NotTaught(CounterId),
    /// It can be raised no further.
    AtMaximum(CounterId),
    /// The quest is under way, or finished.
    QuestTaken(QuestId),
    /// That quest, answer, class or mode is not on offer now.
    NotOnOffer,
    /// One of the choices on offer must be made first.
    MustChoose,
    /// There is no free floor behind this pushable.
    WillNotBudge(KindId),
    /// The tile ahead would have to be of this terrain.
    WrongGround(TerrainId),
    /// Items lie on it.
    Littered,
    /// One of these there would cut the player off from something.
    WouldShutIn(KindId),
    /// This item is not one to throw.
    NotThrown(ItemId),
    /// A throw must be at another tile, within this range.
    OutOfRange(u32),
    /// The zone has no floor that way.
    NoSuchFloor,
    /// This recipe takes an NPC.
    NotByHand(RecipeId),
    /// The player faces that way already, or in this pack turns only by a step.
    CannotTurn,
    /// The pack has no such way back.
    NoGoingBack,
    /// There is no earlier moment to go back to.
    NothingToUndo,
    /// That is done only in a song.
    NotPlaying,
    /// That cannot be done in a song.
    InSong,
    /// That beat is yet to come, or too long gone.
    OffTheBeat,
    /// That row has had its strike.
    AlreadyJudged,
    /// No long note of those lanes is in hand.
    NothingToHold,
    /// Among several seats, only the first sends ticks and starts again.
    OnlyFirstSeat,
    /// That is done only in a showdown.
    NotInShowdown,
    /// The phase does not allow it.
    NotInThisPhase,
    /// The seat is out.
    Out,
    /// That seat is not in the voter's camp.
    NotInCamp,
    /// The seat has said that in this round, or as much as it may.
    SaidEnough,
    /// That cannot be said of that seat, or not yet.
    NothingToSay,
    /// This shot has yet to come back.
    NotBack(crate::pack::ShotId),
    /// The seat has nobody to fire at.
    NotDuelling,
}
