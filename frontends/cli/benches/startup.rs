//! The time from starting the program to its first prompt, and its peak memory over a whole game.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const PROGRAM: &str = env!("CARGO_BIN_EXE_tomlquest");
const STARTS: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let tomlquest = |args: &[&str]| {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&home).env("HOME", home.path()).env_remove("XDG_DATA_HOME").args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    };

    let mut times: Vec<Duration> = Vec::new();
    for seed in 0..STARTS {
        let start = Instant::now();
        let mut child = tomlquest(&["play", "--lang", "en", "--seed", &seed.to_string()])?;
        read_until(&mut child, "Next:")?;
        times.push(start.elapsed());
        child.wait()?;
    }
    times.sort();
    println!(
        "first frame, with its goal: median {:.1?}, slowest {:.1?} of {STARTS}",
        times[STARTS / 2],
        times[STARTS - 1]
    );

    tomlquest(&["sim", "--runs", "1", "--record", "win.txt"])?.wait_with_output()?;
    let mut child = tomlquest(&["play", "--lang", "en", "--seed", "0"])?;
    let (mut keyboard, recording) =
        (child.stdin.take().ok_or("no stdin")?, std::fs::read(home.path().join("win.txt"))?);
    let typist = std::thread::spawn(move || keyboard.write_all(&recording).map(|()| keyboard));
    read_until(&mut child, "Victory!")?;
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .map_or("known only on Linux", str::trim);
    println!("peak memory over a whole game: {peak}");
    drop(typist.join());
    child.wait()?;
    Ok(())
}

fn read_until(child: &mut Child, start: &str) -> Result<(), Box<dyn Error>> {
    let mut lines =
        BufReader::new(child.stdout.as_mut().ok_or("no stdout")?).lines().map_while(Result::ok);
    lines
        .find(|line| line.contains(start))
        .map(drop)
        .ok_or_else(|| format!("`{start}` never came").into())
}
