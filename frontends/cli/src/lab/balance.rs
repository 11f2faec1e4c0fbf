//! `balance`.

use serde_json::{Value, json};
use tomlquest_engine::source::Diagnostic;
use tomlquest_lab::{Finding, Standing, balance};

use super::games::Games;
use super::studied::StudyArgs;
use super::tune::target_json;
use crate::failure::Failure;

#[derive(clap::Args)]
#[command(mut_arg("bot", |bot| bot.hide(true)))]
pub struct Balance {
    #[command(flatten)]
    pack: StudyArgs,
    #[command(flatten)]
    games: Games,
}

fn as_json(finding: &Finding) -> Value {
    let mut json = target_json(&finding.target, &finding.result);
    (json["id"], json["difficulty"], json["standing"]) =
        (json!(finding.id), json!(finding.difficulty), json!(finding.standing));
    json
}

impl Balance {
    pub fn run(&self) -> Result<(), Failure> {
        let (subject, plan) = (self.pack.open()?.subject, self.games.plan());
        let (checked, ending) = self.games.in_the_lab(|lab| Ok(balance(lab, &subject, plan)?))?;
        if checked.findings.is_empty() && checked.unchecked == 0 {
            let help = "write one, as in: [targets.fair] metric = \"win_rate.percent\", least = 50, most = 90";
            return Err(Diagnostic::error("the pack has no targets to check", Some(help)).into());
        }
        let missed = checked.findings.iter().filter(|it| it.standing == Standing::Missed);
        let missed = Vec::from_iter(missed.map(|it| format!("`{}`", it.id)));
        let json = || json!({ "balanced": missed.is_empty(), "targets": Value::from_iter(checked.findings.iter().map(as_json)) });
        let printed = self.games.tell(json, || checked.to_string());
        let help = "`tomlquest tune --vary KEY` aims for the pack's targets, and `tomlquest rank` finds keys for it";
        match missed.is_empty() {
            true => printed.and(ending),
            false => Err(Diagnostic::error(
                &format!("the pack misses {}", missed.join(", ")),
                Some(help),
            )
            .into()),
        }
    }
}
