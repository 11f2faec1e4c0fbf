//! A host and its guests, each a process of its own, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::{run, tomlquest};

/// Only how long a failing test takes to say so.
const PATIENCE: Duration = Duration::from_secs(60);
const DELAY: Duration = Duration::from_millis(100);

struct Player {
    child: Child,
    answers: Receiver<Value>,
}

impl Player {
    fn start(home: &Path, args: &str) -> Self {
        let args: Vec<&str> = args.split(' ').chain(["--json"]).collect();
        let mut child = tomlquest(home, &args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (out, (tell, answers)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || {
            out.lines()
                .map_while(Result::ok)
                .try_for_each(|line| tell.send(serde_json::from_str(&line).unwrap()))
        });
        Self { child, answers }
    }

    /// With its address.
    fn host(home: &Path, args: &str) -> (Self, String) {
        let mut host = Self::start(home, &format!("host {args} --listen 127.0.0.1:0"));
        let address = host.until(|_| true)["lobby"]["address"].as_str().unwrap().to_owned();
        (host, address)
    }

    fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| self.answers.recv_timeout(PATIENCE).ok())
            .find(holds)
            .expect("it never came")
    }

    fn start_with(&mut self, guests: usize) {
        self.until(|answer| {
            answer["lobby"]["members"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|member| member["ready"] == true)
                .count()
                > guests
        });
        self.send("start");
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// The address of a relay that holds every line back, both ways.
fn slow_relay(host: String) -> String {
    let pump = |from: TcpStream, mut to: TcpStream| {
        let (hold, held) = channel();
        thread::spawn(move || {
            BufReader::new(from)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| hold.send((Instant::now() + DELAY, line)))
        });
        thread::spawn(move || {
            let _ = held.iter().try_for_each(|(due, line)| {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                to.write_all((line + "\n").as_bytes())
            });
            to.shutdown(Shutdown::Both)
        });
    };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for guest in listener.incoming().flatten() {
            let host = TcpStream::connect(&host).unwrap();
            [&guest, &host].iter().for_each(|end| end.set_nodelay(true).unwrap());
            pump(guest.try_clone().unwrap(), host.try_clone().unwrap());
            pump(host, guest);
        }
    });
    address
}

fn finish_a_song(relay: fn(String) -> String) {
    let home = tempfile::tempdir().unwrap();
    let (mut host, address) = Player::host(
        home.path(),
        "keyboard-hero --set songs.porch-light.beat_ms=100 --record song.rec",
    );
    let address = relay(address);
    let guests = ["careful", "casual", "reckless"]
        .map(|bot| Player::start(home.path(), &format!("join {address} --name {bot} --bot {bot}")));
    host.start_with(3);
    let mut players: Vec<Player> = [host].into_iter().chain(guests).collect();
    let rankings: Vec<Value> = players
        .iter_mut()
        .map(|player| {
            player.until(|answer| answer["rhythm"]["over"] == true)["rhythm"]["ranking"].clone()
        })
        .collect();
    assert!(rankings.iter().all(|ranking| *ranking == rankings[0]), "{rankings:?}");
    let scores: Vec<u64> = rankings[0]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["score"].as_u64().unwrap())
        .collect();
    assert!(
        scores.is_sorted_by(|higher, lower| higher >= lower)
            && scores[2] > 0
            && rankings[0][3]["name"] == "Host",
        "{rankings:?}"
    );
    assert_eq!(crate::run_in(home.path(), "replay song.rec", "").code, Some(0));
}

#[test]
fn a_host_and_three_guests_finish_a_song_with_the_same_ranking() {
    finish_a_song(|address| address);
}

#[test]
fn they_do_so_through_a_relay_that_delays_each_message() {
    finish_a_song(slow_relay);
}

#[test]
fn a_host_and_four_guests_finish_a_showdown() {
    let home = tempfile::tempdir().unwrap();
    let quick = "--set clock.turns_per_second=120 --set phases.discussion.turns=60 --set phases.face-off.turns=2 --set phases.aftermath.turns=2 --set phases.duel.turns=90 --set showdown.shot.bullet=0";
    let (mut host, address) =
        Player::host(home.path(), &format!("sheriff --bot careful --set showdown.seats=6 {quick}"));
    let guests =
        [(); 4].map(|()| Player::start(home.path(), &format!("join {address} --bot careful")));
    host.start_with(4);
    let ends: Vec<Value> = [host]
        .iter_mut()
        .chain(&mut { guests })
        .map(|player| player.until(|answer| answer["showdown"]["winner"].is_string()))
        .collect();
    for end in &ends {
        let (showdown, facts) = (&end["showdown"], |end: &Value| {
            end["showdown"]["seats"]
                .as_array()
                .unwrap()
                .iter()
                .map(|seat| (seat["role"].clone(), seat["out"].clone()))
                .collect::<Vec<_>>()
        });
        assert_eq!(
            (facts(end), &showdown["winner"]),
            (facts(&ends[0]), &ends[0]["showdown"]["winner"])
        );
        assert_eq!(
            end["scene"] == "won",
            (showdown["role"] == "bandit") == (showdown["winner"] == "bandits")
        );
    }
}

#[test]
fn a_guest_whose_host_dies_in_mid_game_says_so_and_fails() {
    let home = tempfile::tempdir().unwrap();
    let (mut host, address) = Player::host(home.path(), "sheriff");
    let mut guest = Player::start(home.path(), &format!("join {address} --bot careful"));
    host.start_with(1);
    guest.until(|answer| answer["scene"] == "showdown");
    drop(host);
    let mut said = String::new();
    guest.child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    assert!(
        said.contains("The host is gone") && guest.child.wait().unwrap().code() == Some(1),
        "{said}"
    );
}

#[test]
fn what_cannot_be_hosted_or_joined_says_why() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    for (args, why) in [
        ("host".to_owned(), "no song and no showdown"),
        (format!("host sheriff --listen {address}"), "Cannot listen"),
        ("join 127.0.0.1:x".to_owned(), "Cannot reach"),
    ] {
        let run = run(&args, "");
        assert!(run.code == Some(1) && run.err.contains(why), "{args}: {}", run.err);
    }
}
