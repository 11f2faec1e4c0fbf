//! What keys and buttons mean. A key is named for its place on a US keyboard, so the same places
//! work on any layout.

use tomlquest_driver::settings::Settings;
use tomlquest_engine::pack::{Direction, Pack};
use tomlquest_screens::prompt::{Order, Sheet, Verb};

/// Something that a key or a controller's button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// Steps, or moves in a menu.
    Move(Direction),
    /// Chooses; on the map, follows the goal.
    Confirm,
    /// Goes back; on the map, opens the menu.
    Back,
    /// Opens the menu.
    Menu,
    /// Lets a turn pass.
    Wait,
    /// Opens or closes the bag.
    Bag,
    /// Opens or closes the recipes.
    Recipes,
    /// Enlarges the map, or closes it.
    Map,
    /// Opens or closes the list of skills.
    Skills,
    /// Opens or closes the journal.
    Journal,
    /// Opens or closes the world map.
    World,
    /// In a showdown, opens the list of whom to vote for.
    Vote,
    /// In a showdown, opens the perks.
    Perks,
    /// In a showdown, opens what can be said.
    Talk,
    /// Starts a line to the other players.
    Chat,
    /// Goes to repair everything, and to store what is not needed.
    Tidy,
    /// Walks to unseen ground.
    Explore,
    /// Takes the last move back.
    Undo,
    /// Puts the room back as it was found.
    Restart,
    /// Asks which way to turn.
    Face,
    /// Starts to aim what can be thrown, or the next such thing.
    Throw,
    /// Applies any edits to the pack.
    Reload,
    /// Chooses the menu's entry with this number.
    Number(usize),
}

impl Control {
    /// Whether a pack has any use for it.
    pub(crate) fn applies_to(self, pack: &Pack) -> bool {
        match self {
            Self::Vote | Self::Perks => Sheet::Seats.applies_to(pack),
            Self::Talk => pack.has_talk(),
            Self::Chat => pack.has_seats(),
            Self::Tidy => Verb::Tidy.applies_to(pack),
            Self::Explore => Verb::Explore.applies_to(pack),
            Self::Undo => Verb::Undo.applies_to(pack),
            Self::Restart => Verb::Restart.applies_to(pack),
            Self::Face => Verb::Face.applies_to(pack),
            Self::Throw => Verb::Throw.applies_to(pack),

            Self::Wait => pack.clock.is_none(),
            Self::Skills => Sheet::Skills.applies_to(pack),
            Self::Journal => Sheet::Journal(Order::Date).applies_to(pack),
            Self::Bag => Sheet::Bag.applies_to(pack),
            Self::Recipes => Sheet::Recipes.applies_to(pack),
            Self::World => Sheet::World.applies_to(pack),
            _ => true,
        }
    }
}

/// A controller's button for each of so many lanes, with its name. The left thumb strikes.
pub(crate) fn lane_buttons(lanes: u8) -> Vec<(Control, &'static str)> {
    let middle = [(Control::Wait, "X"), (Control::Bag, "Y"), (Control::Back, "B")]
        .into_iter()
        .take(usize::from(lanes).saturating_sub(2));
    [(Control::Recipes, "LB")].into_iter().chain(middle).chain([(Control::Skills, "RB")]).collect()
}

/// Those that can be rebound, each with its name in the settings and its usual key.
pub(crate) const BINDABLE: [(Control, &str, &str); 22] = [
    (Control::Move(Direction::Up), "up", "W"),
    (Control::Move(Direction::Down), "down", "S"),
    (Control::Move(Direction::Left), "left", "A"),
    (Control::Move(Direction::Right), "right", "D"),
    (Control::Confirm, "confirm", "Space"),
    (Control::Wait, "wait", "X"),
    (Control::Bag, "bag", "I"),
    (Control::Recipes, "recipes", "R"),
    (Control::Map, "map", "Tab"),
    (Control::Skills, "skills", "K"),
    (Control::Journal, "journal", "J"),
    (Control::World, "world", "N"),
    (Control::Vote, "vote", "V"),
    (Control::Perks, "perks", "B"),
    (Control::Talk, "talk", "G"),
    (Control::Chat, "chat", "T"),
    (Control::Tidy, "tidy", "C"),
    (Control::Explore, "explore", "E"),
    (Control::Undo, "undo", "Z"),
    (Control::Restart, "restart", "Backspace"),
    (Control::Face, "face", "F"),
    (Control::Throw, "throw", "Q"),
];

/// Keys that cannot be rebound, so that no setting can lock the player out.
pub(crate) fn fixed(key: &str) -> Option<Control> {
    Some(match key.trim_start_matches("Keypad ") {
        "Up" => Control::Move(Direction::Up),
        "Down" => Control::Move(Direction::Down),
        "Left" => Control::Move(Direction::Left),
        "Right" => Control::Move(Direction::Right),
        "Return" | "Enter" => Control::Confirm,
        "Escape" => Control::Back,
        "F5" => Control::Reload,
        digit => Control::Number(digit.parse().ok().filter(|number| (1..=9).contains(number))?),
    })
}

pub(crate) fn key_for(settings: &Settings, control: Control) -> Option<&str> {
    let &(_, name, usual) = BINDABLE.iter().find(|(other, ..)| *other == control)?;
    // Settings from before a control existed may have given its usual key away.
    let is_free = !settings.keys.values().any(|it| it == usual);
    settings.keys.get(name).map(String::as_str).or(is_free.then_some(usual))
}

pub(crate) fn control_for(settings: &Settings, key: &str) -> Option<Control> {
    fixed(key).or_else(|| {
        BINDABLE
            .iter()
            .map(|&(control, ..)| control)
            .find(|&control| key_for(settings, control) == Some(key))
            .or((key == "P").then_some(Control::Menu))
    })
}

/// The control that had the key, if any, gets this one's old key, and is returned.
pub(crate) fn bind(settings: &mut Settings, control: Control, key: &str) -> Option<Control> {
    let (old_key, rival) =
        (key_for(settings, control).unwrap_or_default().to_owned(), control_for(settings, key));
    for (other, name, _) in BINDABLE {
        if other == control || Some(other) == rival {
            settings.keys.insert(
                name.to_owned(),
                if other == control { key.to_owned() } else { old_key.clone() },
            );
        }
    }
    rival.filter(|&rival| rival != control && rival != Control::Menu)
}
