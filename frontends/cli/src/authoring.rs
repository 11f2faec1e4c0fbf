//! `check`, `new` and `schema`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde_json::{Value, json};
use tomlquest_content::DEFAULT_TEMPLATE;
use tomlquest_desktop::places::usual_library;
use tomlquest_desktop::scaffold::{self, Created, Start};
use tomlquest_driver::library::DEFAULT_PACK;
use tomlquest_engine::source::{Diagnostic, Fix, Severity, printable};
use tomlquest_lab::{Checked, Verdict};

use crate::args;
use crate::failure::{Failure, warn, warn_of};
use crate::survey::print_json;

/// Of the files that `new` has written.
const MOST_LISTED: usize = 12;

pub fn check(args: &args::Check) -> Result<(), Failure> {
    let (library, choice) = (usual_library(), args.pack.changes.to(&args.pack.pack));
    let Checked { mut faults, verdicts, loaded, .. } =
        tomlquest_authoring::check(library.read(&choice), choice.difficulty.as_deref());
    if let Some((loaded, language)) = loaded.zip(args.untranslated.as_ref()) {
        faults.extend(crate::translate::untranslated(&loaded, language));
    }
    if choice.pack == DEFAULT_PACK && Path::new("pack.toml").is_file() {
        warn_of(&[format!(
            "this checks {DEFAULT_PACK}; `tomlquest check .` checks the pack in this folder"
        )]);
    }
    let errors = faults.iter().filter(|fault| fault.severity == Severity::Error).count();
    let count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let tally = format!(
        "{}: {}, {}",
        printable(&choice.pack),
        count(errors, "error"),
        count(faults.len() - errors, "warning")
    );
    let printed = if args.json {
        faults.iter().find(|fault| fault.severity == Severity::Error).into_iter().for_each(
            |first| {
                let _ = writeln!(io::stderr(), "{tally}; the first is {}", first.brief());
            },
        );
        let verdicts: Value = verdicts.iter().map(|(id, verdict)| (id, word(*verdict))).collect();
        print_json(
            &json!({ "diagnostics": faults.iter().map(|fault| as_json(fault, &choice.pack)).collect::<Value>(), "verdicts": verdicts }),
        )
    } else {
        warn(&faults);
        let label = |id: &str| if verdicts.len() > 1 { format!("{id}: ") } else { String::new() };
        let lines = verdicts
            .iter()
            .filter_map(|(id, verdict)| Some(format!("{}{}\n", label(id), verdict.sentence()?)));
        let gap = if faults.is_empty() { "" } else { "\n" };
        write!(io::stdout(), "{gap}{tally}\n{}", lines.collect::<String>()).map_err(Failure::from)
    };
    if errors > 0 { Err(Failure::Told) } else { printed }
}

/// A fault that concerns no line is given the pack for its file, and line 0.
fn as_json(fault: &Diagnostic, pack: &str) -> Value {
    let (file, line, column) =
        fault.place.as_ref().map_or((pack, 0, 0), |place| (&place.file, place.line, place.column));
    let related = fault
        .related
        .iter()
        .map(|(place, part)| format!("; {part}: {}:{}:{}", place.file, place.line, place.column));
    let fix = |Fix { place, text, .. }: &Fix| json!({ "line": place.line, "column": place.column, "end_line": place.end_line, "end_column": place.end_column, "text": text });
    let help = fault.help.iter().map(|help| format!("; {help}"));
    json!({
        "severity": if fault.severity == Severity::Error { "error" } else { "warning" },
        "file": file,
        "line": line,
        "column": column,
        "end_line": fault.place.as_ref().map_or(0, |it| it.end_line),
        "end_column": fault.place.as_ref().map_or(0, |it| it.end_column),
        "fixes": Value::from_iter(fault.fixes.iter().map(fix)),
        "message": help.chain(related).fold(fault.message.clone(), |text, more| text + &more),
    })
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Winnable { .. } => "winnable",
        Verdict::Unwinnable => "unwinnable",
        Verdict::Sandbox => "sandbox",
        Verdict::Broken => "broken",
        _ => "unknown",
    }
}

pub fn new(args: &args::New) -> Result<(), Failure> {
    let start = (args.extends.as_deref().map(Start::Overlay))
        .or(args.copy.as_deref().map(Start::Copy))
        .or(args.from_tiled.as_deref().map(Start::Tiled));
    let template = match &args.template {
        None if start.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal() => {
            scaffold::check_vacant(&args.dir)?;
            ask_template()?
        }
        named => named.as_deref().unwrap_or(DEFAULT_TEMPLATE),
    };
    let Created { mut files, left_out, guesses, .. } =
        scaffold::create(&usual_library(), &args.dir, start.unwrap_or(Start::Game(template)))?;
    let warning = |path: &String| {
        format!(
            "`{path}` is not copied: it is version control's, is no regular file, or leads outside the pack"
        )
    };
    warn_of(&left_out.iter().map(warning).collect::<Vec<_>>());
    let folder = printable(&args.dir.to_string_lossy()).into_owned();
    let typed = crate::shell::quoted(&folder);
    if files.len() > MOST_LISTED {
        let rest = files.drain(MOST_LISTED - 1..).count();
        files.push(format!("and {rest} more"));
    }
    let mut out = io::stdout();
    writeln!(out, "Wrote {} in {folder}.", printable(&files.join(", ")))?;
    if args.from_tiled.is_some() {
        writeln!(out, "\nGuessed, and written in pack.toml for you to correct:\n")?;
        guesses.iter().try_for_each(|guess| writeln!(out, "  - {}", printable(guess)))?;
        writeln!(
            out,
            "\nEdit the copy of the map from now on. In pack.toml, say under `means` what else is a wall,"
        )?;
        writeln!(
            out,
            "and add a monster, an NPC or a door for each class of object; `check` lists those classes."
        )?;
    }
    Ok(writeln!(out, "\nNext:\n\n    tomlquest play {typed} --watch\n    tomlquest check {typed}")?)
}

/// Until the answer is one of them. The end of input makes nothing.
fn ask_template() -> Result<&'static str, Failure> {
    let (mut names, mut out) = (Vec::from_iter(tomlquest_content::templates()), io::stdout());
    names.sort_by_key(|&name| name != DEFAULT_TEMPLATE);
    writeln!(out, "Which game should it start from?\n")?;
    for (number, name) in (1..).zip(&names) {
        writeln!(out, "  {number}. {name:<10}{}", scaffold::describe(name).unwrap_or_default())?;
    }
    loop {
        write!(out, "\nA number or a name, or Enter for {DEFAULT_TEMPLATE}: ")?;
        out.flush()?;
        let mut line = String::new();
        if io::stdin().read_line(&mut line)? == 0 {
            return Err(Failure::new("no template was chosen, so nothing was written"));
        }
        let is_meant = |(number, name): &(usize, &&str)| {
            line.trim() == number.to_string() || name.starts_with(&line.trim().to_lowercase())
        };
        if let Some((_, name)) = (1..).zip(&names).find(is_meant) {
            return Ok(name);
        }
    }
}

pub fn schema() -> Result<(), Failure> {
    Ok(io::stdout().write_all(tomlquest_engine::pack::SCHEMA.as_bytes())?)
}
