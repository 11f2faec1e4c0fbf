//! Malloc World's rules on a map that a test draws.

use std::sync::Arc;

use tomlquest_engine::game::*;
use tomlquest_engine::pack::*;
use tomlquest_engine::source::Diagnostics;

const LEGEND: &[(char, &str)] = &[
    ('p', "plant-1"),
    ('r', "rock-1"),
    ('t', "tree-1"),
    ('R', "rock-2"),
    ('D', "rock-3"),
    ('A', "artisan"),
    ('O', "portal-1-2"),
    ('m', "dummy"),
    ('B', "boss"),
    ('+', "door"),
    ('P', "pedlar"),
];

pub fn built_in(id: &str) -> Option<Folder> {
    Some(Folder::in_memory(id, tomlquest_content::files(id)?))
}

pub fn malloc_world() -> Arc<Pack> {
    Loader::new(built_in("malloc-world").unwrap()).load().unwrap().pack
}

pub fn folder(files: &[(&str, &str)]) -> Folder {
    Folder::in_memory("test", files.iter().map(|(name, text)| (*name, text.as_bytes().to_vec())))
}

pub fn load(text: &str, settings: &[&str]) -> Result<Loaded, Diagnostics> {
    Loader::new(folder(&[("pack.toml", text)]))
        .find_bases(&built_in)
        .set(settings.iter().map(|setting| setting.parse().unwrap()))
        .load()
}

pub struct Scenario {
    map: String,
    settings: Vec<String>,
    seed: u64,
}

/// Zone 1 is `map`, with `/` between rows. `m` has 5 HP, deals 10 and gives 4 xp. The bag is empty.
/// `+` needs a key, and `P` sells a potion for 5 coins and buys fir for 2.
pub fn scenario(map: &str) -> Scenario {
    Scenario { map: map.replace('/', "\n"), settings: Vec::new(), seed: 1 }
}

impl Scenario {
    /// Items with commas between them, each with an optional count.
    pub fn carrying(mut self, items: &str) -> Self {
        for item in items.split(", ") {
            let (id, count) = item.split_once(' ').unwrap_or((item, "1"));
            self.settings.push(format!("player.kit.{id}={count}"));
        }
        self
    }

    pub fn with(mut self, setting: &str) -> Self {
        self.settings.push(setting.to_owned());
        self
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn start(self) -> Table {
        let legend = LEGEND.iter().filter(|(glyph, _)| self.map.contains(*glyph));
        let legend: Vec<String> = legend.map(|(glyph, id)| format!("'{glyph}' = '{id}'")).collect();
        let portal = if self.map.contains('O') { "" } else { ", 'portals.portal-1-2'" };
        let text = format!(
            "[pack]\nid = 'scenario'\nextends = 'malloc-world'\nremove = ['player.kit', 'zones.zone-1.place'{portal}]\n\
             [monsters.dummy]\nlike = 'zone-1-bug'\nhp = 5\ndamage = 10\nxp = 4\n\
             [items]\ncoin.takes_slot = false\nkey = {{}}\n[doors.door]\nrequires.key = 1\n\
             [npcs.pedlar]\nservices = ['trade']\nsells.potion-1.coin = 5\nbuys.fir.coin = 2\n\
             [zones.zone-1]\nlegend = {{ {} }}\nmap = '''\n{}'''",
            legend.join(", "),
            self.map
        );
        let settings: Vec<&str> = self.settings.iter().map(String::as_str).collect();
        let pack = load(&text, &settings).unwrap_or_else(|faults| panic!("{faults}")).pack;
        Table { game: Game::new(pack.clone(), self.seed).unwrap(), pack, events: Vec::new() }
    }
}

/// A game being played by a test.
#[derive(Clone)]
pub struct Table {
    pub pack: Arc<Pack>,
    pub game: Game,
    /// Those of the last `play`.
    pub events: Vec<Event>,
}

impl Table {
    pub fn view(&self) -> View<'_> {
        self.game.view(SeatId::FIRST)
    }

    pub fn item(&self, id: &str) -> ItemId {
        self.pack.items.find(id).unwrap()
    }

    fn command(&self, text: &str) -> Command {
        let words: Vec<&str> = text.split(' ').collect();
        let pick = || match words[1].strip_prefix('@') {
            Some(slot) => Pick::Slot(slot.parse::<u32>().unwrap() - 1),
            None => Pick::Item(self.item(words[1])),
        };
        let count = words
            .get(2)
            .map_or(Count::ONE, |count| count.parse().map_or(Count::All, Count::Exactly));
        match words[0] {
            "up" => Command::Move(Direction::Up),
            "down" => Command::Move(Direction::Down),
            "left" => Command::Move(Direction::Left),
            "right" => Command::Move(Direction::Right),
            "wait" => Command::Wait,
            "use" => Command::Use(pick()),
            "drop" => Command::Drop(pick(), count),
            "craft" => Command::Craft(self.pack.recipes.find(words[1]).unwrap(), count),
            "buy" => Command::Buy(self.item(words[1]), count),
            "sell" => Command::Sell(pick(), count),
            "repair" => Command::Repair,
            "store" => Command::Store(pick(), count),
            "take" => Command::Take(pick(), count),
            "leave" => Command::Leave,
            "wield" => Command::Wield(pick()),
            "equip" => Command::Equip(pick()),
            "unequip" => Command::Unequip(pick()),
            "attack" => Command::Attack,
            "flee" => Command::Flee,
            other => panic!("no command {other}"),
        }
    }

    /// Commands with commas between them, all of which must be accepted.
    #[track_caller]
    pub fn play(&mut self, commands: &str) -> &mut Self {
        let mut events = Events::default();
        for text in commands.split(", ") {
            let result = self.game.apply(SeatId::FIRST, self.command(text), &mut events);
            assert_eq!(result, Ok(()), "`{text}` in `{commands}`");
        }
        self.events = events.seen_by(SeatId::FIRST).collect();
        self
    }

    #[track_caller]
    pub fn repeat(&mut self, times: usize, commands: &str) -> &mut Self {
        self.play(&vec![commands; times].join(", "))
    }

    pub fn wait(&mut self, turns: usize) -> &mut Self {
        self.repeat(turns, "wait")
    }

    /// Why a command is refused, having checked that it changed nothing.
    #[track_caller]
    pub fn refuses(&mut self, text: &str) -> Refusal {
        let (before, mut events) = (self.game.clone(), Events::default());
        let refusal =
            self.game.apply(SeatId::FIRST, self.command(text), &mut events).expect_err(text);
        assert!(self.game == before && events == Events::default());
        refusal
    }

    pub fn map(&self) -> String {
        let view = self.view();
        let glyph = |tile: &tomlquest_engine::world::Tile| match tile
            .thing
            .map(|thing| self.pack.kinds.key(view.world()[thing].kind))
        {
            Some(id) => {
                LEGEND.iter().find(|(_, other)| *other == id).map_or('@', |(glyph, _)| *glyph)
            }
            None if tile.blocks => '#',
            None => '.',
        };
        view.map()
            .rows()
            .map(|row| row.iter().map(glyph).collect())
            .collect::<Vec<String>>()
            .join("/")
    }

    /// Such as "wood-axe (9), fir 3".
    fn list(&self, stacks: &[Stack]) -> String {
        let each = |stack: &Stack| match (
            self.pack.items.key(stack.item),
            stack.durability,
            stack.count,
        ) {
            (id, Some(left), _) => format!("{id} ({left})"),
            (id, None, 1) => id.to_owned(),
            (id, None, count) => format!("{id} {count}"),
        };
        stacks.iter().map(each).collect::<Vec<_>>().join(", ")
    }

    pub fn bag(&self) -> String {
        self.list(self.view().player().bag.stacks())
    }

    pub fn chest(&self) -> String {
        self.list(self.view().player().chest.stacks())
    }

    pub fn hp(&self) -> u32 {
        self.view().actor().hp
    }

    pub fn foe_hp(&self) -> Option<u32> {
        let Scene::Fight(foe) = self.view().scene() else { return None };
        Some(self.view().world()[foe].hp)
    }

    /// Level, xp, hit points and their maximum.
    pub fn progress(&self) -> (u32, u32, u32, u32) {
        (self.view().player().level, self.view().player().xp, self.hp(), self.view().max_hp())
    }
}
