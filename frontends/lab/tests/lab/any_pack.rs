//! Small packs drawn at random from the whole vocabulary. Nothing makes them winnable or sensible.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Each kind of effect. A capital letter stands for a number or an id that is drawn.
const EFFECTS: &[&str] = &[
    "'win'",
    "'lose'",
    "'checkpoint'",
    "'pass-time'",
    "'rebuild'",
    "'unmask'",
    "{ inquest = 'team' Q}",
    "{ damage = A Q}",
    "{ damage = A Q}",
    "{ damage = A, area = 'self' Q}",
    "{ damage = A, area = R Q}",
    "{ heal = A Q}",
    "{ heal = A, area = R Q}",
    "{ heal_percent = 40 Q}",
    "{ give = { I = A } Q}",
    "{ give = { I = 1 } Q}",
    "{ take = { I = 1 } Q}",
    "{ xp = A Q}",
    "{ add = { C = A } Q}",
    "{ subtract = { C = N } Q}",
    "{ set = { C = N } Q}",
    "{ status = 'S' Q}",
    "{ status = 'S' Q}",
    "{ status = 'S', area = 'self' Q}",
    "{ status = 'S', area = R Q}",
    "{ cure = 'S' Q}",
    "{ spawn = { K = 1 } Q}",
    "{ change = { T = 'T' }, area = R Q}",
    "{ clear = 'K', area = R Q}",
    "{ teleport = 'Z' Q}",
    "{ trigger = 'E' Q}",
    "{ talk = 'line' Q}",
    "{ offer = 'errand' Q}",
    "{ assign = 'errand' Q}",
    "{ play = 'tune' Q}",
];

/// Those of packs with gear and formulas.
const RICH_EFFECTS: &[&str] = &[
    "'flee'",
    "{ fight = { rat = N } Q}",
    "{ fight = { rat = 1 } Q}",
    "{ become = 'K' Q}",
    "{ become = 'rat', area = R Q}",
    "{ equip = 'helm' Q}",
    "{ unequip = 'head' Q}",
    "{ enchant = { head = 'keen' } Q}",
    "{ disenchant = 'keen' Q}",
    "{ damage = A, element = 'fire' Q}",
    "{ heal = A, area = 'ally' Q}",
    "{ give = { helm = 1 } Q}",
    "{ one_of = [{ heal = A }, { damage = A, weight = 2 }, { xp = 1, when = W }] Q}",
    "{ then = ['checkpoint'] Q}",
];

/// Those of packs that are explored and changed.
const WIDE_EFFECTS: &[&str] = &[
    "'descend'",
    "'ascend'",
    "'sleep'",
    "{ place = 'post' Q}",
    "{ place = 'K' Q}",
    "{ reveal = 'secrets' Q}",
    "{ reveal = 'map' Q}",
    "{ reveal = 'items' Q}",
    "{ give = { tonic = 1 } Q}",
    "{ change = { floor = 'ice' }, area = R Q}",
    "{ shoot = 'pellet' Q}",
    "{ knockback = 2, area = R Q}",
];

const WIDE_RECORDS: &str = "
[shots]
pellet = { effects = J <<, pierces = true>> <<, returns = true>> }
[scenery]
post = { on_touch = L <<, when = W>> <<, present = W>> <, light = 1> <<, opaque = true>> <<, grows = { turns = N, into = 'K', effects = L }>> }
[containers]
box = { holds = { I = N }, on_open = L }
[pushables]
cask = { <<when = W>> }
[items.tonic]
on_use = F
appears_as = 'flask'
<throw = { range = 3, effects = F <, breaks_percent = 50> }>
[items.flask]
[terrain.ice]
<slides = 'onward'>
on_cover = L
on_leave = L
[terrain.snare]
hidden_as = 'T'
on_step = L
";

const FORMULAS: &[&str] = &[
    "'1d4'",
    "'max(1, 3 + self.might - foe.might)'",
    "'roll(0, self.level + 4)'",
    "'if(self.hp < 8, 7, 2)'",
    "'foe.hp / 4 + round'",
    "'2 + player.carries(coin)'",
];

const CONDITIONS: &[&str] = &[
    "level = 2",
    "carries = { I = N }",
    "cleared = { K = N }",
    "at_least = { C = N }",
    "at_most = { C = N }",
    "every = { C = 2 }",
    "with = 'S'",
    "without = 'S'",
    "done = 'errand'",
    "zone = 'Z'",
    "chose = 'hero'",
    "night = B",
    "calm = B",
    "open_ground = B",
    "seats_out = 0",
    "duelled = false",
];

/// `L` is a list of effects that is often empty, `F` one that is not, `W` a condition, and `M` modifiers.
/// What is between `<` and `>` is there half of the time, and what is between `«` and `»` only in a rich pack.
const RECORDS: &str = "
pack.id = 'any'
levels = { 1 = { hp = H }, 2 = { xp = 4, hp = 10 }, 3 = { xp = 9, hp = 10 «<, perks = ['might', 'jab']> <, stats = { might = 1 }>» } }
fight = { on_map = B, flee_percent = 70 <<, unarmed_damage = A>> «<<, hit_percent = 80>> <<, critical_percent = 20>> <<, ambush_percent = 30>> <<, initiative = A>>» }
«elements.fire = {}
affixes.keen = { power = [1, 2], stats = { might = 1 } <<, cursed = true>> <<, on_kill = L>> }»
counters.mark = {}
stats.might = { max = 4, per_point = M <, start = N> <, price = { coin = 1 }> }
gauges.mana = { max = 6, refill = 1 }
teams.team = {}
classes.hero = {}
[items]
stick = { weapon.damage = A, durability = N, tool.kind = 'edge' }
blade = { weapon.damage = A <, durability = 6> }
mail = { armor.resist_percent = 30 <, durability = N> }
salve = { stack = 5, on_use = [{ <heal = 25, >heal_percent = 20 }] }
dart = { <<durability = N, >>stack = 3, on_use = [{ damage = A }] }
charm = { stack = 2, on_use = F }
key = {}
«helm = { worn = 'head' <, stats = { might = N }> <, resists = { fire = D }> <, affixes = { keen = 50 }> <<, when = W>> <<, on_hurt = F>> <<, on_step = L>> <<, on_turn = L>> <<, on_death = F>> }»
coin = { stack = 9 <<, takes_slot = false>> }
[skills]
jab = { max = 3, effects = [{ damage = A }] <<, start = 1>> <, cost = { mana = 3 }> <, per_level_percent = 50> }
trick = { effects = F <<, start = 1>> <, cooldown = N> <, warns = true> }
[statuses]
venom = { on_turn = [{ damage = A }], turns = N }
mood = { modifiers = M, on_turn = L, on_end = L <, turns = N> «<<, skips_percent = 50>> <<, strays_percent = 50>> <<, forbids = ['jab', 'salve']>> <<, stats = { might = 2 }>> <<, on_hit = F>>» }
ward = { turns = N <, shields = true> <<, immune = true>> <<, flies = true>> }
[events]
soon = { effects = F <, when = W> }
later = { effects = F, after = N <, per = { mark = 50 }> }
[terrain]
floor = {}
wall = { blocks = true <, low = true> <<, hp = 3, on_break = L>> }
mire = { «on_step = L, »on_stand = L <<, becomes = 'T', lasts = 2, on_end = L>> }
[monsters]
boss = { hp = H, damage = A, on_hit = L, on_defeat = ['win'] «<, stats = { might = N }> <<, resists = { fire = D }>> <<, tactics = { attack = 2, trick = N } <, foretells = true>>> <<, on_hurt = F>>» <<, skills = ['jab', 'trick']>> <<, moves = V>> }
rat = { hp = Y, damage = A, xp = N, drops = { I = 1 }, on_hit = L, on_defeat = L <, respawn = 5> <<, lasts = N>> <<, moves = V>> }
[resources]
bush = { gives = { I = N }, on_harvest = L <, respawn = 4> <<, when = W>> <, tool.kind = 'edge', wear_percent = 100> }
[pickups]
gem = { on_touch = F }
[devices]
trap = { lasts = 2, effects = F <, solid = true> }
[doors]
gate = { requires = { I = N }, on_open = L <<, when = W>> }
[npcs.sage]
services = ['trade' <, 'repair'> <, 'craft'>]
sells = { I = { coin = N } «, helm = { coin = 'player.level' }» }
«<stock = { helm = 1 }>»
buys = { stick = { coin = 1 } «, helm = { coin = 1 }» }
teaches = ['might' <, 'jab'>]
on_visit = L
<topics = ['line']>
<quests = ['errand']>
[recipes]
forge = { needs = { coin = N }, makes = { I = 1 } }
whittle = { needs = { stick = 1 }, makes = { stick = 1, key = 1 } }
melt = { needs = { stick = 1 }, makes = { coin = 1 } }
[dialogues]
line = { says = ['well.'], effects = L <, when = W> <, choices = ['reply']> }
reply = { effects = L <, choices = ['line']> }
[quests]
errand = { reward = F, <clear = { K = N }, >carry = { I = 1 } }
[songs]
tune = { chart = '1 2', pass_percent = 0, on_success = L }
";

const DUEL: &str = "
[player]
slots = 9
«wears = ['head']»
kit = { <stick = 2, ><blade = 1, ><mail = 1, >salve = N }
on_start = [<<{ status = 'S' },>> <{ status = 'mood' },> <<{ status = 'S', area = 'facing' }>>]
<<strike = 'jab'>>
[zones.near]
floor = 'floor'
legend = { b = 'boss' }
map = '@b'
[zones.far]
floor = 'floor'
map = '..'
";

const WORLD: &str = "
[player]
slots = 4
«wears = ['head']»
kit = { stick = 1 <, I = 1> «<, helm = 1>» }
on_start = L
[portals.arch]
between = ['near', 'far']
<level = 2>
<<when = W>>
[zones.near]
floor = 'floor'
wall = 'wall'
legend = { X }
map = '''
@..PP
..PPP
PPPPo
'''
on_enter = L
[zones.far]
floor = 'floor'
wall = 'wall'
legend = { X }
map = '''
o.PP
.PPb
'''
on_clear = L
";

const LEGEND: &str = "b = 'boss', r = 'rat', u = 'bush', g = 'gem', t = 'trap', d = 'gate', s = 'sage', o = 'arch', m = 'mire'";

pub struct Draws {
    dice: TestRng,
    is_rich: bool,
    /// Whether its world has things to find, build and push, and whether such a world is being drawn.
    can_be_wide: bool,
    is_wide: bool,
}

impl Draws {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)),
            can_be_wide: seed % 4 == 1,
            is_wide: false,
            is_rich: seed % 3 == 2,
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.dice.random_range(0..bound)
    }

    fn one_of(&mut self, choices: &[&str]) -> String {
        let choice = choices[self.below(choices.len())];
        self.fill(choice)
    }

    fn effects(&mut self, count: usize) -> String {
        format!(
            "[{}]",
            (0..count)
                .map(|_| {
                    let is_rich = self.is_rich && self.below(3) == 0;
                    let is_wide = self.is_wide && self.below(3) == 0;
                    self.one_of(if is_wide {
                        WIDE_EFFECTS
                    } else if is_rich {
                        RICH_EFFECTS
                    } else {
                        EFFECTS
                    })
                })
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    fn fill(&mut self, template: &str) -> String {
        let (mut text, mut skipped) = (String::new(), 0);
        for letter in template.chars() {
            match letter {
                '<' if skipped > 0 || self.below(2) == 0 => skipped += 1,
                '«' if skipped > 0 || !self.is_rich => skipped += 1,
                '>' | '»' if skipped > 0 => skipped -= 1,
                '<' | '>' | '«' | '»' => {}
                _ if skipped > 0 => {}
                _ if letter.is_ascii_uppercase() => text += &self.draw(letter),
                _ => text.push(letter),
            }
        }
        text
    }

    fn draw(&mut self, letter: char) -> String {
        match letter {
            'N' => (1 + self.below(4)).to_string(),
            'H' => (10 + self.below(50)).to_string(),
            'Y' if self.is_rich => self.one_of(&["N", "[1, 6]"]),
'Y' => self.draw('N'),
'A' if self.is_rich && self.below(2) == 0 => FORMULAS[self.below(FORMULAS.len())].to_owned(),
'W' if self.is_rich && self.below(3) == 0 => ["'self.hp * 2 > self.max_hp'", "'player.carries(coin) + self.might >= 2'"][self.below(2)].to_owned(),
'A' => self.one_of(&["N", "[1, 6]", "[3, 9]", "7"]),
            // A shot may not lead back to itself.
            'J' => self.draw('F').replace("shoot = 'pellet'", "damage = 1"),
            'B' => self.one_of(&["true", "false"]),
            'I' => self.one_of(&["blade", "mail", "salve", "dart", "charm", "key", "coin"]),
            'C' => self.one_of(&["mark", "might", "mana", "jab", "trick"]),
            'S' => self.one_of(&["venom", "mood", "ward"]),
            'K' => self.one_of(&["rat", "bush", "gem", "trap", "gate", "boss"]),
            'T' => self.one_of(&["floor", "wall", "mire"]),
            'Z' => self.one_of(&["near", "far"]),
            'E' => self.one_of(&["soon", "later"]),
            'R' => self.one_of(&["'facing'", "'radius', range = 2", "'line', range = 3, through_walls = true", "'target', range = 3", "'cone', range = 2, friendly_fire = true", "'cross', range = 2, hollow = 2"]),
            'Q' => self.one_of(&["", "", "", ", chance_percent = 50", ", when = W"]),
            'W' => format!("{{ {} }}", self.one_of(CONDITIONS)),
            'M' => self.fill("{ <damage_percent = D, ><resist_percent = D, ><<dodge_percent = D, >><<speed_percent = D, >><<<max_hp = D, >>>thrift_percent = 0 }"),
            'D' => self.one_of(&["-30", "-10", "15", "40"]),
            'V' => self.fill("{ sight = 4, roams = 2 <, flies = true> <, speed_percent = 170> <<, stance = 'patrol'>> }"),
            'L' => match self.below(4) {
                0 => self.effects(1),
                _ => "[]".to_owned(),
            },
            'F' => {
                let count = 1 + self.below(2);
                self.effects(count)
            }
            'P' if self.is_wide && self.below(3) == 0 => self.one_of(&["p", "x", "c", "i", "n"]),
            'X' if self.is_wide => format!("{LEGEND}, p = 'post', x = 'box', c = 'cask', i = 'ice', n = 'snare'"),
            'P' => self.one_of(&[".", ".", ".", "#", "#", "r", "u", "g", "t", "d", "s", "m"]),
            'X' => LEGEND.to_owned(),
            other => panic!("nothing is drawn for {other}"),
        }
    }

    /// The player stands beside the boss, and nothing else is there.
    pub fn duel(&mut self) -> String {
        self.fill(RECORDS) + &self.fill(DUEL)
    }

    /// Two small zones, with a little of everything.
    pub fn world(&mut self) -> String {
        self.is_wide = self.can_be_wide;
        let days = self
            .fill("<<calendar = { day_turns = 6, night_turns = 4, on_dawn = L, on_dusk = L }>>");
        let text = days + &self.fill(RECORDS) + &self.fill(WORLD);
        let text = match std::mem::take(&mut self.can_be_wide) {
            true => {
                let (player, far) = (
                    self.fill(
                        "[player]\n<sight = N\n><<light = 1\n>><undo = true\nrestart = true\n>",
                    ),
                    self.fill("[zones.far]\n<floors = 'kept'\n>"),
                );
                text.replace("[player]", &player).replace("[zones.far]", &far)
                    + &self.fill(WIDE_RECORDS)
            }
            false => text,
        };
        match self.below(2) {
            0 => text,
            _ => text
                .replace("[player]", "[player]\nkeep_last_gear = true")
                .replace("pack.id", "pack.name = 'keeper'\npack.id"),
        }
    }

    /// The same, where nothing happens unless the player does it, and they start hurt or under a status.
    pub fn still_world(&mut self) -> String {
        let records = self
            .fill(RECORDS)
            .replace("on_map = true", "on_map = false")
            .replace("refill = 1", "start = 3");
        let is_restless = |line: &&str| {
            ["venom", "mood", "mire", "boss", "rat", "errand"].iter().any(|id| line.starts_with(id))
        };
        let mut lines: Vec<&str> = records.lines().collect();
        for line in lines.iter_mut().filter(|line| is_restless(line)) {
            *line = match line.split(' ').next() {
                Some("venom") => "venom.turns = 3",
                Some("mood") => "mood = {}",
                Some("mire") => "mire = {}",
                Some("boss") => "boss.hp = 50",
                Some("rat") => "rat.hp = 50",
                _ => "errand.carry.key = 9",
            };
        }
        let start = self.fill("on_start = [<{ damage = 3 },> <{ status = 'S' },> <'checkpoint'>]");
        let world = self.fill(
            &WORLD
                .replace("on_start = L", "on_start = []")
                .replace("on_enter = L", "")
                .replace("@..", "@PP"),
        );
        lines.join("\n") + &world.replace("on_start = []", &start)
    }

    /// One zone of a few tiles, with no dice, so that every state can be listed.
    pub fn tiny_world(&mut self) -> String {
        let zones = "[player]\nslots = 2\n«wears = ['head']»\nkit = { <stick = 1, >I = 1 }\non_start = L\n[zones.near]\nfloor = 'floor'\n\
            wall = 'wall'\nlegend = { X }\nmap = \"@.PP\\n.PPb\"\n[zones.far]\nfloor = 'floor'\nmap = '..'";
        let text = self.fill(RECORDS) + &self.fill(zones).replace("o = 'arch', ", "");
        let sure = [
            ("boss = { hp = ", "boss = { hp = 6, xp = "),
            ("[1, 6]", "4"),
            ("[3, 9]", "9"),
            ("1d4", "3"),
            ("roll(0, ", "max(0, "),
            (" + round", ""),
            ("[1, 2]", "1"),
            ("keen = 50", "keen = 100"),
            ("skips_percent = 50", "skips_percent = 100"),
            ("strays_percent = 50", "strays_percent = 0"),
            ("hit_percent = 80", "hit_percent = 100"),
            ("critical_percent = 20", "critical_percent = 100"),
            ("ambush_percent = 30", "ambush_percent = 100"),
            ("one_of", "then"),
            (", weight = 2", ""),
            ("attack = 2", "attack = 0"),
            (", chance_percent = 50", ""),
            ("flee_percent = 70", "flee_percent = 100"),
            ("dodge_percent", "refill_percent"),
            ("roams = 2", "roams = 0, stance = 'hold'"),
            (", stance = 'patrol'", ""),
            ("skills = ['jab', 'trick']", "skills = ['trick']"),
        ];
        sure.into_iter().fold(text, |text, (dice, fixed)| text.replace(dice, fixed))
    }

    /// One or two, with commas between them.
    pub fn effects_in_a_turn(&mut self) -> String {
        let list = self.draw('F');
        list[1..list.len() - 1].to_owned()
    }
}
