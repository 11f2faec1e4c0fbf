//! The first word of a command. The English ones always work, and so do the player's language's.

use tomlquest_engine::pack::{Pack, Role, Service};

use super::names::fold;
use super::{Order, Sheet};
use crate::words::Words;

macro_rules! verbs {
    ($($verb:ident $word:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Verb { $($verb),* }

        impl Verb {
            pub const ALL: &[Self] = &[$(Self::$verb),*];

            /// The word that scripts and recordings use.
            pub fn word(self) -> &'static str {
                match self { $(Self::$verb => $word),* }
            }
        }
    };
}

verbs! {
    Up "up", Down "down", Left "left", Right "right", Wait "wait",
    Go "go", Gather "gather", Visit "visit", Fight "fight", Enter "enter", Open "open", Use "use", Drop "drop", Throw "throw", Face "face", Explore "explore", Undo "undo", Restart "restart",
    Craft "craft", Make "make", Fetch "fetch", Tidy "tidy", Pin "pin", Hints "hints", Runs "runs", Buy "buy", Sell "sell", Repair "repair", Store "store", Take "take", Leave "leave",
    Wield "wield", Equip "equip", Unequip "unequip", Target "target", Attack "attack", Flee "flee",
    Cast "cast", Charge "charge", Learn "learn", Accept "accept", Refuse "refuse", Say "say", Choose "choose",
    Journal "journal", Skills "skills", World "world",
    Strike "strike", Hold "hold", Again "again", Vote "vote", Fire "fire", Seats "seats",
    Claim "claim", Accuse "accuse", Trust "trust", Ask "ask", Report "report",
    Ready "ready", Start "start", Lobby "lobby", Chat "chat",
    Look "look", Map "map", Bag "bag", Chest "chest", Recipes "recipes", Inspect "inspect", Goal "goal", Log "log",
    Save "save", Load "load", Saves "saves", Delete "delete", Yes "yes", No "no",
    Auto "auto", Back "back", Reload "reload", Refresh "refresh", New "new", Help "help", Quit "quit",
}

/// What people type out of habit.
const HABITS: &[(&str, Verb)] = &[
    ("?", Verb::Help),
    ("exit", Verb::Quit),
    ("inventory", Verb::Bag),
    ("quests", Verb::Journal),
    ("eat", Verb::Gather),
    ("manger", Verb::Gather),
    ("talk", Verb::Visit),
    ("unlock", Verb::Open),
    ("harvest", Verb::Gather),
    ("get", Verb::Take),
    ("ramasser", Verb::Take),
    ("parler", Verb::Visit),
    ("boire", Verb::Use),
    ("drink", Verb::Use),
    ("wear", Verb::Equip),
    ("touch", Verb::Enter),
    ("remove", Verb::Unequip),
    ("shoot", Verb::Fire),
];

impl Verb {
    /// The word in the player's language.
    pub fn local(self, words: &Words) -> String {
        words.say(&format!("verb-{}", self.word()))
    }

    /// The word and what follows it, such as "drop ITEM [N]".
    pub fn usage(self, words: &Words) -> String {
        let arguments = match self {
            Self::Go | Self::Inspect => "takes-thing",
            Self::Throw => "takes-aimed-item",
            Self::Face => "takes-direction",
            Self::Gather => "takes-resource",
            Self::Visit => "takes-npc",
            Self::Fight => "takes-monster",
            Self::Enter => "takes-portal",
            Self::Open => "takes-door",
            Self::Target => "takes-monster",
            Self::Use | Self::Wield | Self::Equip | Self::Unequip => "takes-item",
            Self::Buy | Self::Sell | Self::Drop | Self::Store | Self::Take => "takes-items",
            Self::Craft | Self::Make | Self::Fetch => "takes-recipe",
            Self::Pin => "takes-pinned",
            Self::Hints => "takes-hints",
            Self::Attack => "takes-all",
            Self::Save | Self::Load | Self::Delete => "takes-name",
            Self::New => "takes-seed",
            Self::Refresh => "takes-zone",
            Self::Wait => "takes-count",
            Self::Auto => "takes-bot",
            Self::Cast => "takes-aimed-skill",
            Self::Charge | Self::Learn => "takes-skill",
            Self::Accept => "takes-quest",
            Self::Say | Self::Choose => "takes-name",
            Self::Journal => "takes-order",
            Self::Strike | Self::Hold => "takes-lanes",
            Self::Vote | Self::Accuse | Self::Trust | Self::Ask => "takes-seat",
            Self::Claim => "takes-role",
            Self::Report => "takes-report",
            Self::Chat => "takes-text",
            Self::Start => "takes-game",
            _ => return self.local(words),
        };
        format!("{} {}", self.local(words), words.say(arguments))
    }

    /// What it does, in a line.
    pub fn purpose(self, words: &Words) -> String {
        match self {
            Self::Up | Self::Down | Self::Left | Self::Right => words.say("purpose-move"),
            _ => words.say(&format!("purpose-{}", self.word())),
        }
    }

    /// Whether a pack has any use for it.
    pub fn applies_to(self, pack: &Pack) -> bool {
        let kinds = || pack.kinds.iter().map(|(_, kind)| kind);
        let is_offered = |service| kinds().any(|kind| kind.offers(service));
        let has = |role| kinds().any(|kind| kind.role == role);
        match self {
            Self::Strike | Self::Hold | Self::Again => !pack.songs.is_empty(),
            Self::Vote | Self::Fire | Self::Seats => pack.showdown.is_some(),
            Self::Claim | Self::Accuse | Self::Trust | Self::Ask => pack.has_talk(),
            Self::Report => {
                pack.has_talk() && pack.showdown.as_ref().is_some_and(|it| it.inquest.is_some())
            }
            Self::Ready | Self::Start | Self::Lobby | Self::Chat => pack.has_seats(),
            Self::Buy => is_offered(Service::Trade) || pack.showdown.is_some(),
            Self::Sell => is_offered(Service::Trade),
            Self::Repair => is_offered(Service::Repair),
            Self::Bag => Sheet::Bag.applies_to(pack),
            Self::World => Sheet::World.applies_to(pack),
            Self::Take if !pack.player.discards => Sheet::Bag.applies_to(pack),
            Self::Store | Self::Take => kinds().any(|kind| kind.stores()),
            Self::Chest => Sheet::Chest.applies_to(pack),
            Self::Use | Self::Drop => Sheet::Bag.applies_to(pack),
            Self::Throw => pack.items.iter().any(|(_, item)| item.throw.is_some()),
            Self::Face => pack.has_turning(),
            Self::Explore => pack.has_sight(),
            Self::Undo => pack.player.can_undo,
            Self::Restart => pack.player.can_restart,
            Self::Gather => has(Role::Resource) || has(Role::Pickup),
            Self::Visit => has(Role::Npc),
            Self::Leave => has(Role::Npc) || has(Role::Container),
            Self::Fight => {
                has(Role::Monster)
                    && (pack.clock.is_none() || pack.player.strike.is_some() || !pack.fight.on_map)
            }
            Self::Enter => has(Role::Portal) || kinds().any(|kind| !kind.on_touch.is_empty()),
            Self::Open => has(Role::Door) || has(Role::Container),
            Self::Charge => pack.skills().any(|(_, skill)| skill.charge.is_some()),
            Self::Cast => pack.skills().next().is_some(),
            Self::Learn | Self::Skills => Sheet::Skills.applies_to(pack),
            Self::Accept | Self::Refuse | Self::Journal => {
                Sheet::Journal(Order::Date).applies_to(pack)
            }
            Self::Say => !pack.dialogues.is_empty(),
            Self::Choose => !pack.starts.is_empty(),
            Self::Wield | Self::Attack | Self::Flee => has(Role::Monster) && !pack.fight.on_map,
            Self::Target => Self::Attack.applies_to(pack) && pack.has_rich_fights(),
            Self::Equip | Self::Unequip => pack.items.iter().any(|(_, item)| !item.worn.is_empty()),
            Self::Tidy => is_offered(Service::Repair) || is_offered(Service::Storage),
            Self::Craft | Self::Make | Self::Fetch | Self::Pin | Self::Recipes => {
                Sheet::Recipes.applies_to(pack)
            }
            _ => true,
        }
    }

    /// Whether it is the one for walking up to a thing of a role, and moving onto it.
    pub(super) fn touches(self, role: Role) -> bool {
        matches!(
            (self, role),
            (Self::Visit, Role::Npc | Role::Scenery | Role::Container)
                | (Self::Fight, Role::Monster)
                | (Self::Enter, Role::Portal | Role::Scenery)
                | (Self::Open, Role::Door | Role::Container)
                | (Self::Gather, Role::Resource | Role::Pickup)
        )
    }

    /// Whether a pack's skill of the same name comes first.
    pub(super) fn gives_way(self) -> bool {
        matches!(
            self,
            Self::Make
                | Self::Fetch
                | Self::Tidy
                | Self::Pin
                | Self::Hints
                | Self::Runs
                | Self::Explore
                | Self::Claim
                | Self::Accuse
                | Self::Trust
                | Self::Ask
                | Self::Report
        )
    }

    /// The command that lists what this one can name.
    pub fn list(self) -> Self {
        match self {
            Self::Use
            | Self::Wield
            | Self::Equip
            | Self::Unequip
            | Self::Drop
            | Self::Throw
            | Self::Sell
            | Self::Store => Self::Bag,
            Self::Take => Self::Chest,
            Self::Claim | Self::Accuse | Self::Trust | Self::Ask => Self::Seats,
            Self::Cast | Self::Charge | Self::Learn => Self::Skills,
            Self::Craft | Self::Make | Self::Fetch | Self::Pin => Self::Recipes,
            _ => Self::Look,
        }
    }

    pub fn named(typed: &str, words: &Words) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.clone().find(|verb| verb.word().eq_ignore_ascii_case(typed)).or_else(|| {
            let typed = fold(typed);
            let habit = HABITS.iter().find(|&&(word, _)| word == typed).map(|&(_, verb)| verb);
            habit.or_else(|| all.find(|verb| fold(&verb.local(words)) == typed))
        })
    }
}
