//! A host and its guests on loopback, with the clock in the test's hand, and those who do not behave.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tomlquest_driver::{Driver, Options};
use tomlquest_screens::prompt::{Request, Together};
use tomlquest_screens::together::{Hosting, Joining};

use crate::{Desk, play, refusal};

/// Only how long a failing test takes to say so.
const PATIENCE: Duration = Duration::from_secs(30);
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+1");

fn at_title(change: impl FnOnce(&mut Options)) -> Driver {
    let mut options = Options::default();
    options.outside = tomlquest_desktop::outside(Default::default());
    options.stays_at_title = true;
    change(&mut options);
    Driver::start(options).unwrap().0
}

fn state(driver: &mut Driver) -> Value {
    tomlquest_driver::json::answer(driver, &Default::default())
}

fn log(driver: &mut Driver) -> String {
    driver.log().lines().map(|line| format!("{line}\n")).collect()
}

#[track_caller]
fn until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Has a guest listen until something holds, and gives its warnings.
#[track_caller]
fn hears(guest: &mut Driver, mut holds: impl FnMut(&mut Driver) -> bool) -> String {
    let mut warnings = String::new();
    until(|| {
        warnings.extend(guest.listen(0).into_iter().flat_map(|reply| reply.warnings));
        holds(guest)
    });
    warnings
}

type Task = Box<dyn FnOnce(&mut Driver) + Send>;

/// It listens on a thread of its own, since joining waits for it.
struct Host {
    tasks: Sender<Task>,
    address: String,
    now: u64,
}

impl Host {
    fn with(
        pack: &'static str,
        asks_code: bool,
        change: impl FnOnce(&mut Options) + Send + 'static,
    ) -> Self {
        let (tasks, todo) = channel::<Task>();
        std::thread::spawn(move || {
            let mut driver = at_title(|options| {
                (options.pack, options.seed) = (Some(pack.into()), Some(1));
                change(options);
            });
            let mut hosting = Hosting::default();
            (hosting.listen, hosting.ask_code) = (Some("127.0.0.1:0".into()), asks_code);
            assert_eq!(driver.perform(Request::Together(Together::Host(hosting))).refusal, None);
            loop {
                driver.listen(0);
                match todo.try_recv() {
                    Ok(task) => task(&mut driver),
                    Err(TryRecvError::Empty) => std::thread::sleep(Duration::from_millis(1)),
                    Err(TryRecvError::Disconnected) => break,
                }
            }
        });
        let mut host = Self { tasks, address: String::new(), now: 0 };
        host.address = host.call(|driver| driver.invitation().unwrap().0.to_string());
        host
    }

    fn of(pack: &'static str) -> Self {
        Self::with(pack, false, |_| {})
    }

    fn call<T: Send + 'static>(&self, task: impl FnOnce(&mut Driver) -> T + Send + 'static) -> T {
        let (tell, told) = channel();
        self.tasks.send(Box::new(move |driver| tell.send(task(driver)).unwrap())).unwrap();
        told.recv().unwrap()
    }

    fn try_join(&self, name: &str, code: &str) -> Result<Driver, String> {
        join(&self.address, name, code)
    }

    fn ready_guest(&self, name: &str) -> Driver {
        let mut guest = self.try_join(name, "").unwrap();
        play(&mut guest, "ready");
        guest
    }

    fn start(&mut self) {
        until(|| self.call(|driver| driver.submit("start").unwrap().refusal.is_none()));
        self.pass(0);
    }

    fn pass(&mut self, ms: u64) {
        self.now += ms;
        let now = self.now;
        self.call(move |driver| drop(driver.keep_time(now)));
    }
}

fn join(address: &str, name: &str, code: &str) -> Result<Driver, String> {
    let (mut guest, mut joining) = (at_title(|_| {}), Joining::default());
    (joining.address, joining.name, joining.code) =
        (address.into(), Some(name.into()), Some(code.into()));
    guest.perform(Request::Together(Together::Join(joining))).refusal.map_or(Ok(guest), Err)
}

/// One end of a connection, written by hand.
struct Raw(BufReader<TcpStream>);

impl Raw {
    fn of(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    fn connect(host: &Host) -> Self {
        Self::of(TcpStream::connect(&host.address).unwrap())
    }

    /// The other end may have closed.
    fn send(&mut self, text: impl std::fmt::Display) {
        let _ = self.0.get_mut().write_all(format!("{text}\n").as_bytes());
    }

    /// The value of the next message of a sort.
    #[track_caller]
    fn next(&mut self, sort: &str) -> Value {
        let mut messages = (&mut self.0)
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(&line.unwrap()).ok());
        messages
            .find_map(|message| message.get(sort).cloned())
            .unwrap_or_else(|| panic!("no {sort} came"))
    }

    fn hello(&mut self, version: &str) {
        self.send(
            json!({ "hello": { "version": version, "name": "Raw", "code": "", "language": "en" } }),
        );
    }

    /// In the lobby and ready, with the fingerprint that a true guest gives.
    fn ready(host: &Host, pack: &str) -> Self {
        let (mut raw, fingerprint) = (Self::connect(host), mock_host(pack, json!([{}, {}])).2);
        raw.hello(VERSION);
        raw.next("offer");
        raw.send(json!({ "pack": fingerprint }));
        raw.next("lobby");
        raw.send(json!({ "ready": true }));
        raw
    }
}

/// A guest who has joined a host that is written by hand, that host, and the guest's fingerprint.
fn mock_host(pack: &str, members: Value) -> (Result<Driver, String>, Raw, Value) {
    let (listener, pack) = (TcpListener::bind("127.0.0.1:0").unwrap(), pack.to_owned());
    let address = listener.local_addr().unwrap().to_string();
    let host = std::thread::spawn(move || {
        let mut raw = Raw::of(listener.accept().unwrap().0);
        raw.next("hello");
        raw.send(json!({ "offer": { "pack": pack, "settings": [] } }));
        let fingerprint = if pack.contains('/') { Value::Null } else { raw.next("pack") };
        let members: Value = members.as_array().unwrap().iter().map(|member| json!({ "name": member["name"].as_str().unwrap_or("x"), "is_ready": true })).collect();
        raw.send(json!({ "lobby": { "members": members, "own": 1, "song": (pack != "sheriff").then_some("porch-light"), "seats": 8 } }));
        (raw, fingerprint)
    });
    let (guest, (raw, fingerprint)) = (join(&address, "", ""), host.join().unwrap());
    (guest, raw, fingerprint)
}

#[test]
fn the_host_starts_only_when_all_are_ready_and_lets_nobody_in_after() {
    let mut host = Host::of("keyboard-hero");
    assert_eq!(host.call(|driver| refusal(driver, "start")), "Nobody has joined yet.");
    let mut guest = host.try_join("Ann", "").unwrap();
    assert_eq!(host.call(|driver| refusal(driver, "start")), "Waiting for Ann.");
    assert!(refusal(&mut guest, "start").contains("Only the host"));
    play(&mut guest, "ready");
    host.start();
    hears(&mut guest, |guest| state(guest)["scene"] == "rhythm");
    assert!(host.try_join("Bob", "").err().unwrap().contains("the game has begun"));
    for line in ["wait", "save a", "load a", "reload", "new"] {
        refusal(&mut guest, line);
        host.call(move |driver| refusal(driver, line));
    }
    host.call(|driver| drop((driver.submit("lobby"), driver.submit("yes"))));
    hears(&mut guest, |guest| {
        state(guest)["lobby"]["members"][1] == json!({ "name": "Ann", "ready": false })
    });
}

#[test]
fn a_guest_sees_its_strike_at_once_and_is_not_punished_for_a_slow_link() {
    let mut host = Host::with("keyboard-hero", false, |options| {
        options.settings =
            vec!["songs.porch-light={ beat_ms = 250, chart = '1 2' }".parse().unwrap()]
    });
    let mut guest = host.ready_guest("Ann");
    host.start();
    (0..8).for_each(|_| host.pass(250));
    hears(&mut guest, |guest| state(guest)["rhythm"]["beat"] == 8);
    (0..2).for_each(|_| host.pass(250));
    play(&mut guest, "strike 1");
    assert_eq!(state(&mut guest)["rhythm"]["score"], 50);
    until(|| host.call(state)["rhythm"]["ranking"][0]["score"] == 50);
    (0..2).for_each(|_| host.pass(250));
    hears(&mut guest, |guest| state(guest)["rhythm"]["over"] == true);
    assert_eq!(state(&mut guest)["rhythm"]["ranking"], host.call(state)["rhythm"]["ranking"]);
}

#[test]
fn a_name_stays_short_plain_text_and_nobody_can_take_anothers() {
    let host = Host::of("sheriff");
    let _guests = ["\u{1b}[2J`a`\nb\u{202e}cdefghijk", "host", "Boone", " "]
        .map(|name| host.try_join(name, "").unwrap());
    let names: Vec<String> = host.call(|driver| {
        driver.lobby().unwrap().members.into_iter().map(|member| member.name).collect()
    });
    assert_eq!(names, ["Host", "\u{fffd}[2J'a' b\u{fffd}cd", "host 2", "Boone 2", "Guest"]);
}

#[test]
fn another_version_or_pack_is_refused_with_the_reason() {
    let host = Host::of("sheriff");
    let mut raw = Raw::connect(&host);
    raw.send(json!({ "hello": { "version": "9.0.0", "of_another_shape": true } }));
    assert_eq!(raw.next("bye"), json!({ "version": VERSION }));

    let desk = Desk::new();
    desk.write("mine/pack.toml", "pack = { id = 'mine', extends = 'sheriff' }");
    let (mut guest, mut joining) = (at_title(|_| {}), Joining::default());
    (joining.address, joining.pack) =
        (host.address.clone(), Some(desk.path("mine").display().to_string()));
    let refused = guest.perform(Request::Together(Together::Join(joining))).refusal.unwrap();
    assert!(refused.contains("“sheriff” is not the same as yours"), "{refused}");
}

#[test]
fn the_join_code_can_be_tried_only_so_often() {
    let host = Host::with("sheriff", true, |_| {});
    let code = host.call(|driver| driver.invitation().unwrap().1.unwrap().to_lowercase());
    assert!(host.try_join("Ann", &code).is_ok());
    for wrong in ["", "1", "2", "3", "4", "5"] {
        assert!(host.try_join("Bob", wrong).err().unwrap().contains("missing or wrong"));
    }
    assert!(host.try_join("Bob", &code).err().unwrap().contains("too often"));
}

#[test]
fn seats_connections_and_the_handshakes_time_are_bounded() {
    let host = Host::with("sheriff", false, |options| {
        options.settings = vec!["showdown={ seats = 4, max_seats = 4 }".parse().unwrap()]
    });
    let _guests = ["A", "B", "C"].map(|name| host.try_join(name, "").unwrap());
    assert!(host.try_join("D", "").err().unwrap().contains("no room"));
    let mut silent: Vec<Raw> = (0..32).map(|_| Raw::connect(&host)).collect();
    assert_eq!([silent[31].next("bye"), silent[0].next("bye")], ["full", "stalled"]);
}

#[test]
fn a_guest_who_misbehaves_is_dropped_with_the_reason_and_a_bot_plays_on_in_their_seat() {
    let mut host = Host::of("sheriff");
    let mut guest = host.ready_guest("Ann");
    let flood = "{\"ready\":true}\n".repeat(500);
    let slips = [
        ("nonsense", "garbage"),
        (r#"{"order":"wait"}"#, "garbage"),
        (r#"{"save":"a"}"#, "garbage"),
        (r#"{"order":"fire","seat":"SeatId 1"}"#, "garbage"),
        (&"x".repeat(1 << 20), "too_long"),
        (&flood, "flood"),
        ("", "stalled"),
    ];
    let mut raws = slips.map(|_| Raw::ready(&host, "sheriff"));
    host.start();
    raws.iter_mut().zip(slips).for_each(|(raw, (line, _))| raw.send(line));
    assert_eq!(raws.each_mut().map(|raw| raw.next("bye")), slips.map(|(_, why)| json!(why)));
    hears(&mut guest, |guest| log(guest).matches("A bot takes their seat").count() == slips.len());
    let before = state(&mut guest)["showdown"]["seats"].clone();
    (0..100).for_each(|_| host.pass(50));
    hears(&mut guest, |guest| guest.view().turn() == 100);
    let (after, place) = (state(&mut guest)["showdown"]["seats"].clone(), |seat: &Value| {
        (seat["x"].clone(), seat["y"].clone())
    });
    assert!(
        (2..9).all(|seat| place(&after[seat]) != place(&before[seat]))
            && place(&after[1]) == place(&before[1])
    );
}

#[test]
fn an_order_that_the_game_refuses_is_answered_with_the_reason() {
    let mut host = Host::of("sheriff");
    let mut raw = Raw::ready(&host, "sheriff");
    host.start();
    for (order, reason) in [
        (json!("fire"), "Not in this phase."),
        (json!({ "vote": "SeatId 4000000000" }), "They are not in your camp."),
    ] {
        raw.send(json!({ "order": order }));
        assert_eq!(raw.next("refused"), reason);
    }
    raw.send(json!({ "order": { "buy": "CounterId 99" } }));
    assert!(raw.next("refused").is_string());
}

#[test]
fn chat_reaches_only_the_speakers_camp() {
    let mut host = Host::with("sheriff", false, |options| {
        options.settings = vec!["showdown.seats=4".parse().unwrap()]
    });
    let mut guests = ["Ann", "Bob", "Cy"].map(|name| host.ready_guest(name));
    host.start();
    host.call(|driver| drop(play(driver, "chat who \u{7}goes?")));
    host.pass(50);
    let heard =
        guests.each_mut().map(|guest| {
            hears(guest, |guest| guest.view().turn() == 1);
            let seats = &state(guest)["showdown"]["seats"];
            (
                seats[0]["camp"]
                    == seats[guest
                        .view()
                        .seats()
                        .position(|seat| seat == guest.view().seat())
                        .unwrap()]["camp"],
                log(guest).contains("<Host> who \u{fffd}goes?"),
            )
        });
    assert!(
        heard.iter().all(|(is_in_camp, has_heard)| is_in_camp == has_heard)
            && heard.iter().filter(|heard| heard.1).count() == 1
    );
}

#[test]
fn guests_are_told_when_the_host_is_gone() {
    let mut host = Host::of("sheriff");
    let mut guest = host.ready_guest("Ann");
    host.start();
    drop(host);
    assert_eq!(
        hears(&mut guest, |guest| !guest.is_in_party()),
        "The host is gone: the connection was closed."
    );
}

#[test]
fn a_guest_distrusts_the_hosts_lines() {
    let (guest, mut host, _) = mock_host("sheriff", json!([{ "name": "\u{1b}]0;x\u{7}" }, {}]));
    let mut guest = guest.unwrap();
    host.send(json!({ "chat": { "name": "\u{1b}c", "text": "\u{9b}2J".repeat(999) } }));
    hears(&mut guest, |guest| guest.log().total() > 0);
    let shown = guest.screen().to_text() + &log(&mut guest);
    assert!(shown.len() < 600 && !shown.contains(|c: char| c.is_control() && c != '\n'));
    assert!(
        mock_host("../content/sheriff", json!([{}, {}]))
            .0
            .err()
            .unwrap()
            .contains("cannot be loaded")
    );

    let sight = serde_json::to_string(
        &at_title(|options| options.pack = Some("sheriff".into())).view().knowledge().to_sight(),
    )
    .unwrap();
    let view = |from: &str, to: &str| {
        format!(r#"{{"view":{{"patch":{},"events":[],"done":0}}}}"#, sight.replacen(from, to, 1))
    };
    for (line, why) in [
        ("[[[[".repeat(999), "no sense"),
        ("x".repeat(2 << 20), "too long"),
        (view("PhaseId 0", "PhaseId 9"), "no sense"),
        (view("\"width\":19", "\"width\":1"), "no sense"),
    ] {
        let (guest, mut host, _) = mock_host("sheriff", json!([{}, {}]));
        let mut guest = guest.unwrap();
        host.send(view("", ""));
        hears(&mut guest, |guest| state(guest)["scene"] == "showdown");
        host.send(line);
        assert!(hears(&mut guest, |guest| !guest.is_in_party()).contains(why));
    }
}

#[test]
fn a_hosted_games_roles_do_not_follow_from_its_seed_and_its_recording_replays() {
    let desk = Desk::new();
    let path = desk.path("game.rec");
    let mut host = Host::with("sheriff", false, move |options| options.record = Some(path));
    let mut roles = std::collections::BTreeSet::new();
    while roles.len() < 2 {
        host.call(|driver| drop((driver.submit("lobby"), driver.submit("yes"))));
        host.start();
        roles.insert(host.call(state)["showdown"]["role"].to_string());
    }
    while host.call(|driver| driver.is_ticking()) {
        host.pass(250);
    }
    let replayed = tomlquest_driver::replay::replay(
        "game.rec",
        &std::fs::read_to_string(desk.path("game.rec")).unwrap(),
        Default::default(),
        None,
        Default::default(),
    )
    .unwrap();
    let end = host.call(state);
    assert_eq!(
        (json!(replayed.scene), json!(replayed.turn)),
        (end["scene"].clone(), end["turn"].clone())
    );
}

#[test]
fn a_guests_menu_closes_when_its_phase_is_over() {
    let mut host = Host::of("sheriff");
    let mut guest = host.ready_guest("Bob");
    host.start();
    hears(&mut guest, |guest| guest.view().round().is_some() && guest.lobby().is_none());
    guest.set_running(true);
    guest.perform(Request::Open(tomlquest_screens::prompt::Submenu::Perks));
    assert!(guest.is_picking() && !guest.is_live());
    while host.call(state)["showdown"]["phase"] == "discussion" {
        host.pass(250);
        guest.listen(0);
    }
    hears(&mut guest, |guest| state(guest)["showdown"]["phase"] == "face-off");
    assert!(guest.is_live());
}

#[test]
fn a_guest_who_leaves_has_their_own_pack_back() {
    let host = Host::with("keyboard-hero", false, |options| {
        options.settings = vec!["levels.1.hp=7".parse().unwrap()];
    });
    let mut guest = host.ready_guest("Bob");
    assert_eq!(guest.view().max_hp(), 7);
    guest.perform(Request::Title(None));
    assert_eq!((guest.pack().id.as_str(), guest.view().max_hp()), ("malloc-world", 100));
}

#[test]
fn a_guest_who_knocks_is_let_in_without_waiting() {
    let (host, mut guest, mut joining) =
        (Host::of("sheriff"), at_title(|_| {}), Joining::default());
    joining.address = host.address.clone();
    let reply = guest.perform(Request::Together(Together::Knock(joining)));
    assert!(reply.remark.unwrap().contains("Reaching") && !guest.is_in_party());
    hears(&mut guest, |guest| guest.lobby().is_some());
    assert_eq!((guest.pack().id.as_str(), guest.is_knocking()), ("sheriff", false));
}
