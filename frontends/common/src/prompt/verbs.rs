//! The first word of a command. The English ones always work, and so do the player's language's.

use tomlquest_engine::pack::Pack;

use super::names::fold;
use crate::words::Words;

macro_rules! verbs {
    ($($verb:ident $word:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Verb { $($verb),* }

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
    Go "go", Gather "gather", Visit "visit", Fight "fight", Enter "enter", Open "open", Use "use", Drop "drop",
    Craft "craft", Buy "buy", Sell "sell", Repair "repair", Store "store", Take "take", Leave "leave",
    Wield "wield", Attack "attack", Flee "flee",
    Cast "cast", Charge "charge", Learn "learn", Accept "accept", Refuse "refuse", Say "say", Choose "choose",
    Journal "journal", Skills "skills", World "world",
    Look "look", Map "map", Bag "bag", Chest "chest", Recipes "recipes", Inspect "inspect", Goal "goal", Log "log",
    Save "save", Load "load", Saves "saves", Delete "delete", Yes "yes", No "no",
    Auto "auto", Back "back", Reload "reload", New "new", Help "help", Quit "quit",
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
    ("parler", Verb::Visit),
    ("boire", Verb::Use),
    ("drink", Verb::Use),
    ("equip", Verb::Wield),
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
            Self::Gather => "takes-resource",
            Self::Visit => "takes-npc",
            Self::Fight => "takes-monster",
            Self::Enter => "takes-portal",
            Self::Open => "takes-door",
            Self::Use | Self::Wield => "takes-item",
            Self::Buy | Self::Sell | Self::Drop | Self::Store | Self::Take => "takes-items",
            Self::Craft => "takes-recipe",
            Self::Attack => "takes-all",
            Self::Save | Self::Load | Self::Delete => "takes-name",
            Self::New => "takes-seed",
            Self::Wait => "takes-count",
            Self::Auto => "takes-bot",
            Self::Cast => "takes-aimed-skill",
            Self::Charge | Self::Learn => "takes-skill",
            Self::Accept => "takes-quest",
            Self::Say | Self::Choose => "takes-name",
            Self::Journal => "takes-order",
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
        match self {
            Self::Cast | Self::Charge => pack.skills().next().is_some(),
            Self::Learn | Self::Skills => pack
                .counters
                .iter()
                .any(|(_, counter)| counter.per_point.is_some() || counter.skill.is_some()),
            Self::Accept | Self::Refuse | Self::Journal => !pack.quests.is_empty(),
            Self::Say => !pack.dialogues.is_empty(),
            Self::Choose => !pack.starts.is_empty(),
            Self::Wield | Self::Attack | Self::Flee => !pack.fight.on_map,
            Self::Craft | Self::Recipes => !pack.recipes.is_empty(),
            _ => true,
        }
    }

    /// The command that lists what this one can name.
    pub fn list(self) -> Self {
        match self {
            Self::Use | Self::Wield | Self::Drop | Self::Sell | Self::Store => Self::Bag,
            Self::Take => Self::Chest,
            Self::Cast | Self::Charge | Self::Learn => Self::Skills,
            Self::Craft => Self::Recipes,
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
