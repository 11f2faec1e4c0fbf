//! What hosting costs: the processor time of a host with a full table, and its memory while guests
//! flood it. Every player is a process of its own, on loopback. Linux only, since it reads `/proc`.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;

const SEATS: usize = 12;
const PLAYED: Duration = Duration::from_secs(60);
const FLOODED: Duration = Duration::from_secs(10);

struct Player(Child);

impl Player {
    fn start(home: &Path, args: &str, out: Stdio) -> Fallible<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tomlquest"));
        command.current_dir(home).env("HOME", home).env_remove("XDG_DATA_HOME");
        command.args(args.split(' ')).args(["--json", "--bot", "careful"]);
        Ok(Self(command.stdin(Stdio::piped()).stdout(out).stderr(Stdio::null()).spawn()?))
    }

    fn answers(&mut self) -> Fallible<Receiver<Value>> {
        let (out, (tell, answers)) = (self.0.stdout.take().ok_or("no stdout")?, channel());
        let lines = BufReader::new(out).lines().map_while(Result::ok);
        thread::spawn(move || {
            lines.filter_map(|line| line.parse().ok()).try_for_each(|answer| tell.send(answer))
        });
        Ok(answers)
    }

    /// Of the threads that it has now.
    fn processor_time(&self) -> Fallible<Duration> {
        let mut nanoseconds = 0;
        for thread in std::fs::read_dir(format!("/proc/{}/task", self.0.id()))? {
            let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += figures.split(' ').next().ok_or("no figures")?.parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }

    fn peak_memory(&self) -> Fallible<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        Ok(peak.ok_or("no peak")?.trim().to_owned())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Connects again each time that it is dropped, and gives the bytes that it got rid of.
fn flood(address: &str, filler: u8) -> usize {
    let (began, block, mut sent) = (Instant::now(), [filler; 1 << 16], 0);
    while began.elapsed() < FLOODED {
        let Ok(mut stream) = TcpStream::connect(address) else { break };
        let _ = stream.set_write_timeout(Some(Duration::from_secs(1)));
        while began.elapsed() < FLOODED && stream.write_all(&block).is_ok() {
            sent += block.len();
        }
    }
    sent
}

fn main() -> Fallible<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let home = tempfile::tempdir()?;
    let args = format!("host sheriff --listen 127.0.0.1:0 --set showdown.seats={SEATS}");
    let mut host = Player::start(home.path(), &args, Stdio::piped())?;
    let answers = host.answers()?;
    let address = answers.recv()?["lobby"]["address"].as_str().ok_or("no address")?.to_owned();
    let _guests = (1..SEATS)
        .map(|_| Player::start(home.path(), &format!("join {address}"), Stdio::null()))
        .collect::<Fallible<Vec<_>>>()?;
    let is_full = |answer: &Value| {
        let members = answer["lobby"]["members"].as_array().into_iter().flatten();
        members.filter(|member| member["ready"] == true).count() == SEATS
    };
    answers.iter().find(is_full).ok_or("the lobby never filled")?;
    writeln!(host.0.stdin.as_mut().ok_or("no stdin")?, "start")?;

    let (began, before) = (Instant::now(), host.processor_time()?);
    answers
        .iter()
        .find(|answer| began.elapsed() > PLAYED || answer["showdown"]["winner"].is_string())
        .ok_or("the host stopped")?;
    let (time, used) = (began.elapsed(), host.processor_time()? - before);
    println!(
        "a host of {SEATS} seats: {:.1}% of a core over {time:.0?}, peak memory {}",
        100.0 * used.as_secs_f64() / time.as_secs_f64(),
        host.peak_memory()?
    );

    let sent: usize = thread::scope(|scope| {
        let address = address.as_str();
        let floods: Vec<_> = (b"x\n[".iter().cycle().take(48))
            .map(|&filler| scope.spawn(move || flood(address, filler)))
            .collect();
        floods.into_iter().filter_map(|flood| flood.join().ok()).sum()
    });
    println!("after 48 connections sent it {} MB: peak memory {}", sent >> 20, host.peak_memory()?);
    Ok(())
}
