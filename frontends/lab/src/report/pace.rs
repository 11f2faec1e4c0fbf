//! The course of a game, and why it is lost.

use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;

use super::{SHADES, figure, listed, table};
use crate::downfall::{Downfall, Fight};
use crate::pace::{Pace, Stage};
use crate::summary::Summary;

/// A map of falls is shrunk to so many columns and rows.
const MAP_SIZE: [u16; 2] = [40, 16];
const MOST_MAPS: usize = 3;
const MOST_FINDINGS: usize = 6;

pub(crate) const PACE_COLUMNS: [&str; 11] = [
    "games", "turns", "danger", "lowest", "falls", "health", "blow", "xp", "items", "waiting",
    "walking",
];

pub(crate) fn pace_cells(stage: &Stage) -> [String; 11] {
    let (whole, percent) = (|it: f64| figure(it.round()), |it: f64| format!("{it:.0}%"));
    [
        whole(stage.games as f64),
        whole(stage.turns),
        whole(stage.danger),
        percent(stage.lowest_health_percent),
        whole(stage.falls as f64),
        whole(stage.max_hp),
        figure(stage.blow),
        whole(stage.xp),
        whole(stage.items),
        percent(stage.waiting_percent),
        percent(stage.walking_percent),
    ]
}

impl Summary {
    /// A line for the walls, for what is dull, and for what no game came to.
    pub(crate) fn findings(&self) -> Vec<String> {
        let (stages, it) = (self.pace.stages(), &self.unreached);
        let walls = stages
            .clone()
            .filter(|it| it.1.is_a_wall)
            .map(|(name, it)| format!("{name} ({} falls in {} games)", it.falls, it.games));
        let mut dull = IndexMap::<&str, Vec<String>>::new();
        for (name, reason) in
            stages.filter_map(|(name, it)| Some((name, it.dull?))).take(MOST_FINDINGS)
        {
            dull.entry(reason).or_default().push(name.to_string());
        }
        let dull = dull.iter().map(|(reason, names)| format!("{} ({reason})", names.join(", ")));
        let levels = it.levels.map(|[first, last]| {
            if first == last {
                format!("level {first}")
            } else {
                format!("levels {first} to {last}")
            }
        });
        let tiers = it.tiers.iter().map(|it| format!("tier {it}"));
        let gear = it
            .gear
            .iter()
            .filter(|it| !self.never_made.contains(it) && !self.out_of_reach.contains(it));
        let lists: [(&str, Vec<String>); 4] = [
            ("a wall", walls.take(MOST_FINDINGS).collect()),
            ("dull", dull.collect()),
            (
                "no game reaches",
                levels.into_iter().chain(it.zones.iter().cloned()).chain(tiers).collect(),
            ),
            ("no game has", gear.cloned().collect()),
        ];
        lists
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(label, all)| format!("{label}: {}", listed(all)))
            .collect()
    }
}

fn map_of_falls(spots: &[(u16, u16, usize)]) -> Vec<String> {
    let ends = |of: fn(&(u16, u16, usize)) -> u16| {
        [spots.iter().map(of).min().unwrap_or(0), spots.iter().map(of).max().unwrap_or(0)]
    };
    let ([left, right], [top, bottom]) = (ends(|it| it.0), ends(|it| it.1));
    let scale = ((right - left) / MAP_SIZE[0]).max((bottom - top) / MAP_SIZE[1]) + 1;
    let mut cells = IndexMap::<(u16, u16), usize>::new();
    spots.iter().for_each(|&(x, y, count)| {
        *cells.entry(((x - left) / scale, (y - top) / scale)).or_default() += count
    });
    let most = cells.values().copied().max().unwrap_or(1);
    let shade = |cell| {
        SHADES[cells.get(&cell).map_or(0, |count| (count * (SHADES.len() - 1)).div_ceil(most))]
    };
    let rows = (0..=(bottom - top) / scale)
        .map(|y| String::from_iter((0..=(right - left) / scale).flat_map(|x| [shade((x, y)); 2])));
    let (x, y, count) = spots[0];
    let title =
        format!("columns {left} to {right}, rows {top} to {bottom}; most at {x},{y} ({count})");
    [title].into_iter().chain(rows.map(|row| format!("  {row}"))).collect()
}

impl Display for Pace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let heading = [""].into_iter().chain(PACE_COLUMNS).map(str::to_owned).collect();
        let row =
            |(name, stage): (String, &Stage)| [name].into_iter().chain(pace_cells(stage)).collect();
        table(
            f,
            &Vec::from_iter([heading].into_iter().chain(self.stages().map(row))),
            PACE_COLUMNS.len(),
        )?;
        writeln!(
            f,
            "danger is the % of full health lost in 100 turns, and xp and items are gains in 100 turns."
        )?;
        writeln!(f, "lowest is how low health gets. health and blow are as on leaving.")?;
        let mut zones = Vec::from_iter(&self.falls);
        zones.sort_by_key(|it| std::cmp::Reverse(self.zones.get(it.0).map(|it| it.falls)));
        zones.into_iter().take(MOST_MAPS).try_for_each(|(zone, spots)| {
            writeln!(f, "\nfalls in {zone}: {}", map_of_falls(spots).join("\n"))
        })
    }
}

impl Fight {
    fn arms(&self) -> String {
        let mut counts = IndexMap::<&str, usize>::new();
        self.weapons.iter().for_each(|it| *counts.entry(it).or_default() += 1);
        let counted = counts
            .iter()
            .map(|(id, &count)| if count > 1 { format!("{count} {id}") } else { (*id).to_owned() });
        Some(Vec::from_iter(counted).join(", "))
            .filter(|it| !it.is_empty())
            .unwrap_or("no weapon".to_owned())
    }

    pub(crate) fn sentences(&self) -> Vec<String> {
        let Self { foe, blows, .. } = self;
        let [hp, damage, health, healing] =
            [self.foe_hp.into(), self.damage, self.health.into(), self.healing]
                .map(|it: u64| figure(it as f64));
        let whose = if self.is_at_best { "The best that it can bring" } else { "What it brought" };
        let can_take = u64::from(self.health) + self.healing;
        match self.runs_out_at {
            Some(dealt) => vec![format!("{whose} ({}) deals {} in all, and {foe} has {hp} health.", self.arms(), figure(dealt as f64))],
            None => vec![
                format!("{whose} ({}) takes {blows} blows to deal {foe}'s {hp} health.", self.arms()),
                format!("Meanwhile it would take about {damage} damage, and it can take {}: {health} health and {healing} from healing.", figure(can_take as f64)),
            ]
            .into_iter()
            .chain((self.damage < can_take).then(|| "That sum holds for this foe alone at usual luck, so bad rolls, other foes or the bot's own caution decide.".to_owned()))
            .collect(),
        }
    }
}

impl Downfall {
    pub(crate) fn sentences(&self) -> Vec<String> {
        let Self { cause, games, seed, zone, level, turn, .. } = self;
        let how = match (self.is_stuck, cause.is_empty()) {
            (true, _) => format!("stuck trying to {cause}"),
            (false, true) => "lost".to_owned(),
            (false, false) => format!("lost to {cause}"),
        };
        let games = if *games == 1 {
            "1 game was".to_owned()
        } else {
            format!("{} games were", figure(*games as f64))
        };
        let first = format!(
            "{games} {how}. On seed {seed} that was in {zone}, at level {level}, on turn {}.",
            figure((*turn).into())
        );
        [first].into_iter().chain(self.fight.iter().flat_map(Fight::sentences)).collect()
    }
}

impl Display for Downfall {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "why games are not won")?;
        self.sentences().iter().try_for_each(|it| writeln!(f, "  {it}"))
    }
}
