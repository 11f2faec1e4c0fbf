//! `[targets]`. What a metric or a bot is, is for the lab to say.

use super::Compiler;
use crate::pack::format::{self, PLAIN_RECORD};
use crate::pack::{Setting, Target};
use crate::source::At;

impl Compiler<'_> {
    pub(super) fn targets(&mut self) -> Vec<Target> {
        let mut all = Vec::new();
        self.each_record("targets", PLAIN_RECORD, |this, id, at, written: format::Target| {
            let metric = this.required::<format::Target, _>(at, "metric", written.metric);
            let format::Target { least, most, bot, difficulty, .. } = written;
            if at.key("least").node.or(at.key("most").node).is_none() {
                this.report.add(at.key_fault("needs `least`, `most` or both"));
            } else if least.zip(most).is_some_and(|(least, most)| least > most) {
                this.report.add(at.key("most").fault("is below `least`"));
            } else if least.into_iter().chain(most).any(|it| !it.is_finite()) {
                this.report.add(at.key_fault("must have plain numbers for its bounds"));
            }
            let setting = |at: At<'_>| {
                let parsed = at.text()?.parse::<Setting>();
                parsed.map_err(|help| this.report.add(at.fault("is not a setting").help(help))).ok()
            };
            let settings = at.key("set").elements().filter_map(setting).collect();
            let id = id.to_owned();
            all.extend(metric.map(|metric| Target {
                id,
                metric,
                least,
                most,
                bot,
                difficulty,
                settings,
            }));
        });
        all
    }
}
