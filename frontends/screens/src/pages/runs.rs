//! The summary of a game that has ended, and the page of all that have.

use tomlquest_engine::source::printable;

use crate::Scribe;
use crate::parts::{Panel, Row};
use crate::runs::Run;
use crate::words::{Line, Tone, say};

/// Of what was made or beaten, no more sorts are named.
const MOST_SORTS: usize = 6;
const MOST_LISTED: usize = 30;

fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Scribe<'_> {
    /// Or of a terrain or a status, which can kill too.
    fn name_of_kind(&self, id: &str) -> String {
        let pack = self.pack;
        let other = pack
            .terrain
            .find(id)
            .map(|it| &pack[it].about)
            .or_else(|| Some(&pack[pack.statuses.find(id)?].about));
        let other = || {
            other.map_or_else(|| printable(id).into_owned(), |it| self.words.name(it).to_owned())
        };
        pack.kinds.find(id).map_or_else(other, |it| self.kind_name(it))
    }

    /// The latest sorts first, since those are the feats.
    fn tallied(
        &self,
        text: &str,
        counts: &[(String, u32)],
        name: impl Fn(&str) -> String,
    ) -> Option<Line> {
        let named = counts.iter().rev().take(MOST_SORTS).map(|(id, count)| {
            if *count > 1 { format!("{} ×{count}", name(id)) } else { name(id) }
        });
        let names =
            Vec::from_iter(named.chain((counts.len() > MOST_SORTS).then(|| "…".to_owned())))
                .join(", ");
        let total: u64 = counts.iter().map(|it| u64::from(it.1)).sum();
        (total > 0).then(|| say!(self.words, text, total = total, names = names).into())
    }

    pub(crate) fn summary(&self, is_won: bool) -> Vec<Line> {
        let (words, tally) = (self.words, self.around.tally);
        let item_name = |id: &str| {
            self.pack
                .items
                .find(id)
                .map_or_else(|| printable(id).into_owned(), |it| self.item_name(it).to_owned())
        };
        let time = (self.pack.clock.is_none() && tally.seconds > 0)
            .then(|| say!(words, "summary-time", time = clock(tally.seconds)).into());
        let made = self.tallied("summary-made", &tally.made, item_name);
        let beaten = self.tallied("summary-beaten", &tally.beaten, |id| self.name_of_kind(id));
        let death = if is_won { Vec::new() } else { self.post_mortem() };
        death.into_iter().chain(time).chain(made).chain(beaten).collect()
    }

    /// What did it, and what might have helped.
    fn post_mortem(&self) -> Vec<Line> {
        let (words, view, blows) = (self.words, self.view, &self.around.tally.last_blows);
        let Some((killer, _)) = blows.last().filter(|_| view.actor().hp == 0) else {
            return Vec::new();
        };
        let name = |by: &Option<String>| {
            by.as_deref()
                .map_or_else(|| words.say("summary-other-harm"), |id| self.name_of_kind(id))
        };
        let each =
            Vec::from_iter(blows.iter().map(|(by, amount)| format!("{} {amount}", name(by))))
                .join(", ");
        let remedies =
            view.player().bag.stacks().iter().filter(|it| view.healing_of(it.item).is_some());
        let unused = words.counted(
            view,
            std::collections::BTreeSet::from_iter(remedies.map(|it| it.item))
                .into_iter()
                .map(|it| (it, view.player().bag.count(it).into())),
        );
        let mut line = vec![Tone::Bad.of(say!(words, "summary-killer", name = name(killer)))];
        line.extend(
            (view.max_hp() > 1).then(|| Tone::Plain.of(say!(words, "summary-blows", blows = each))),
        );
        line.extend(
            (!unused.is_empty())
                .then(|| Tone::Warning.of(say!(words, "summary-unused", items = unused))),
        );
        vec![Line(line)]
    }

    fn run_row(&self, heading: String, run: &Run) -> Row {
        let (words, pack) = (self.words, self.pack);
        let zone = pack.zones.find(&run.zone).map_or_else(
            || printable(&run.zone).into_owned(),
            |it| words.name(&pack[it].about).to_owned(),
        );
        let zone = run
            .depth
            .map_or(zone.clone(), |depth| say!(words, "zone-floor", name = &zone, depth = depth));
        let end = match (&run.killer, run.won) {
            (_, true) => Tone::Good.of(words.say("title-victory")),
            (Some(killer), _) => Tone::Bad.of(format!("{} ({zone})", self.name_of_kind(killer))),
            (None, _) => Tone::Bad.of(format!("{} ({zone})", words.say("title-defeat"))),
        };
        let class = run
            .class
            .as_deref()
            .and_then(|id| pack.starts.find(id))
            .map(|it| words.name(&pack[it].about).to_owned());
        let facts = [
            class,
            run.difficulty.as_deref().map(|id| self.difficulty_name(id)),
            (pack.last_level() > 1).then(|| say!(words, "status-level", level = run.level)),
            Some(say!(words, "slot-turn", turn = run.turns)),
            Some(clock(run.seconds.into())),
            Some(say!(words, "runs-seed", seed = printable(&run.seed))),
            run.assisted.then(|| words.say("runs-assisted")),
        ];
        Row {
            icon: None,
            cells: vec![
                Tone::Plain.of(heading),
                end,
                Tone::Faint.of(Vec::from_iter(facts.into_iter().flatten()).join(", ")),
            ],
        }
    }

    pub(super) fn runs_page(&self) -> Vec<Panel> {
        let (words, career) = (self.words, self.around.career);
        let tally = say!(
            words,
            "runs-tally",
            games = career.runs.len(),
            wins = career.runs.iter().filter(|it| it.won).count()
        );
        let bests =
            ["runs-fewest-turns", "runs-quickest", "runs-deepest"].into_iter().zip(career.bests());
        let bests = bests.filter_map(|(id, run)| Some(self.run_row(words.say(id), run?)));
        let latest = career
            .runs
            .iter()
            .rev()
            .take(MOST_LISTED)
            .map(|run| self.run_row(printable(&run.date).into_owned(), run));
        vec![Panel::Text(vec![tally.into()]), Panel::Table(bests.chain(latest).collect())]
    }
}
