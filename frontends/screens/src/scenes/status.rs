//! What is always in sight of the player: the usual figures, or those that the pack has chosen.

use tomlquest_engine::pack::Readout;

use crate::words::say;
use crate::{Gauge, GaugeKind, Icon, Scribe, Status};

/// A longer row of icons could not be counted, and is drawn as a bar.
const MOST_ICONS: u32 = 20;

impl Scribe<'_> {
    pub(crate) fn status(&self) -> Status {
        if let Some(round) = self.view.round() {
            return self.showdown_status(round);
        }
        let (pack, player) = (self.pack, self.view.player());
        let mut status = Status { statuses: self.statuses(player.actor), ..Status::default() };
        let usual = self.usual_readouts();
        for &readout in pack.hud.shows.as_ref().unwrap_or(&usual) {
            self.read_out(readout, &mut status);
        }
        status.gauges.extend(self.harvest_gauge());
        if pack.hud.shows.is_none() {
            // There is room for only a few: money and keys, and then the ingredients that were found last.
            let is_ingredient = |item| {
                pack.recipes.iter().any(|(_, it)| it.needs.iter().any(|&(need, _)| need == item))
            };
            let purse =
                player.bag.purse().iter().filter(|it| !usual.contains(&Readout::Item(it.item)));
            let (ingredients, others): (Vec<_>, Vec<_>) =
                purse.partition(|it| is_ingredient(it.item));
            let purse = others.into_iter().chain(ingredients.into_iter().rev());
            status.purse = purse.map(|stack| self.slot(stack, Vec::new())).collect();
            status.facts.extend(self.other_facts().into_iter().chain([self.time()]));
        }
        status
    }

    fn usual_readouts(&self) -> Vec<Readout> {
        let (pack, has_levels) = (self.pack, self.pack.last_level() > 1);
        let words = [
            (self.view.max_hp() > 1, Readout::Health),
            (has_levels, Readout::Experience),
            (has_levels, Readout::Level),
            (self.has_bag(), Readout::Bag),
        ];
        let gauges =
            pack.counters.iter().map(|(id, it)| (it.gauge.is_some(), Readout::Counter(id)));
        let mut all =
            Vec::from_iter(words.into_iter().chain(gauges).filter(|it| it.0).map(|it| it.1));
        let rows =
            Vec::from_iter(pack.hud.rows.iter().map(|it| it.0).filter(|it| !all.contains(it)));
        all.extend(rows);
        all
    }

    fn read_out(&self, readout: Readout, status: &mut Status) {
        let (words, pack, player) = (self.words, self.pack, self.view.player());
        let row = pack.hud.rows.iter().position(|it| it.0 == readout);
        let drawn = |usual, label: &str, value, max: u32| {
            let icons = row.map(|place| (Icon::Row(place), pack.hud.rows[place].1.each));
            let icons = icons.filter(|&(_, each)| max.div_ceil(each) <= MOST_ICONS);
            gauge(
                icons.map_or(usual, |(icon, each)| GaugeKind::Icons(icon, each)),
                label.to_owned(),
                value,
                max,
            )
        };
        let (icon, about, value, max) = match readout {
            Readout::Health => {
                let (hp, max) = (self.view.actor().hp, self.view.max_hp());
                return status.gauges.push(drawn(
                    GaugeKind::Health,
                    &words.say("gauge-hp"),
                    hp,
                    max,
                ));
            }
            Readout::Experience => return status.gauges.push(self.experience()),
            Readout::Level => {
                return status.facts.push(say!(words, "status-level", level = player.level));
            }
            Readout::Bag => {
                let (used, slots) = (player.bag.slots().len(), pack.player.slots);
                return status.facts.push(say!(words, "status-bag", used = used, slots = slots));
            }
            Readout::Time => {
                return status.facts.extend(self.date().into_iter().chain([self.time()]));
            }
            Readout::Counter(id) => {
                let max = pack[id].gauge.as_ref().map(|_| player.powers.max(pack, id));
                (Icon::Counter(id), &pack[id].about, player.powers[id], max)
            }
            Readout::Item(id) => (Icon::Item(id), &pack[id].about, player.bag.count(id), None),
        };
        let (name, bar) = (words.name(about), GaugeKind::Own(icon.look(pack).color));
        let counted = drawn(bar, name, value, max.unwrap_or(value));
        match max {
            Some(_) => status.gauges.push(counted),
            None if counted.kind != bar => {
                status.gauges.push(Gauge { reading: value.to_string(), ..counted })
            }
            None => status.counts.push((icon, name.to_owned(), value)),
        }
    }

    fn experience(&self) -> Gauge {
        let (player, label) = (self.view.player(), self.words.say("gauge-xp"));
        match self.pack.xp_to_leave(player.level) {
            Some(needed) => gauge(GaugeKind::Experience, label, player.xp, needed),
            None => Gauge {
                reading: self.words.say("gauge-full"),
                ..gauge(GaugeKind::Experience, label, 1, 1)
            },
        }
    }

    /// The progress of any harvest under way.
    fn harvest_gauge(&self) -> Option<Gauge> {
        let (pack, view) = (self.pack, self.view);
        let beside =
            view.actor().pos.neighbours().into_iter().filter_map(|pos| view.map().get(pos)?.thing);
        let thing = beside
            .map(|id| view.world().thing(id))
            .find(|it| pack[it.kind].harvest.is_some() && it.hp < it.full_hp(pack))?;
        let (kind, full) = (GaugeKind::Own(pack[thing.kind].look.color), thing.full_hp(pack));
        Some(gauge(kind, self.kind_name(thing.kind), full - thing.hp, full))
    }

    /// The day, and where things grow, the hour.
    fn date(&self) -> Vec<String> {
        let date = self.view.date();
        let day = say!(
            self.words,
            if date.is_night { "status-night" } else { "status-day" },
            day = date.day
        );
        let hour = || self.pack.has_growth().then(|| format!("{}:00", date.hour(self.pack)));
        self.pack
            .calendar
            .as_ref()
            .map(|_| [day].into_iter().chain(hour()).collect())
            .unwrap_or_default()
    }

    /// The date, and the counters that are always in sight.
    pub(crate) fn other_facts(&self) -> Vec<String> {
        let powers = &self.view.player().powers;
        let shown =
            self.pack.counters.iter().filter(|&(id, counter)| counter.is_shown && powers[id] > 0);
        let shown = shown
            .map(|(id, counter)| format!("{} {}", self.words.name(&counter.about), powers[id]));
        self.date().into_iter().chain(shown).collect()
    }

    /// The turn, or in real time the minutes and seconds.
    pub(super) fn time(&self) -> String {
        match self.pack.clock.map(|clock| self.view.turn() / u64::from(clock.turns_per_second)) {
            Some(seconds) => format!("{}:{:02}", seconds / 60, seconds % 60),
            None => say!(self.words, "status-turn", turn = self.view.turn()),
        }
    }
}

pub(super) fn gauge(kind: GaugeKind, label: String, value: u32, max: u32) -> Gauge {
    Gauge { kind, label, value, max, reading: format!("{value}/{max}") }
}
