//! The executable, run as users and scripts run it.

mod authoring;
mod commands;
mod examples;
mod export;
mod files;
mod keys;
mod lab;
mod languages;
mod lsp;
mod manual;
mod piped;
mod saves;
mod studio;
#[cfg(unix)]
mod terminal;
mod tiled;
mod together;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The program, in a folder that is also its home, in English.
fn tomlquest(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tomlquest"));
    command
        .current_dir(folder)
        .args(args)
        .env_clear()
        .env("HOME", folder)
        .env("LANG", "en_GB.UTF-8")
        .env("TERM", "xterm-256color");
    command
}

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn of(command: Command, input: impl Into<Vec<u8>>) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        Self {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn json(&self) -> Vec<Value> {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run_in(folder: &Path, args: &str, input: impl Into<Vec<u8>>) -> Run {
    Run::of(tomlquest(folder, &args.split_whitespace().collect::<Vec<_>>()), input)
}

fn run(args: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), args, input)
}

fn write(root: &Path, name: &str, text: &str) {
    std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    std::fs::write(root.join(name), text).unwrap();
}
