//! `studio`'s server: who gets in, and what becomes of the files. The page has its own tests, in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{run_in, tomlquest, write};

const PACK: &str = "\u{feff}# Mine\r\n[pack]\r\nid = 'small'\r\n\r\n[terrain]\r\nfloor = {}\r\nwall.blocks = true\r\n\r\n\
    [monsters.rat] # a rat\r\nhp   = 1 # low\r\non_defeat = ['win']\r\n\r\n[fight]\r\nunarmed_damage = 1\r\n\r\n\
    [zones.hall]\r\nfloor = 'floor'\r\nwall = 'wall'\r\nmap = '''\r\n  @..\r\n  ...\r\n'''\r\n";

struct Studio {
    root: TempDir,
    server: Child,
    host: String,
    token: String,
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

impl Studio {
    fn of(pack: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), "small/pack.toml", PACK);
        write(root.path(), "secret.toml", "secret");
        let mut server = tomlquest(root.path(), &["studio", pack, "--no-open"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let address =
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = Vec::from_iter(address.split('/'))[..] else {
            panic!("{address}")
        };
        assert!(host.starts_with("127.0.0.1:") && token.len() == 32);
        Self { root, server, host: host.to_owned(), token: token.to_owned() }
    }

    fn exchange(&self, request: &str, headers: &str, body: &[u8]) -> (u16, Value) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        write!(stream, "{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        (
            answer[9..12].parse().unwrap(),
            serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap_or_default(),
        )
    }

    fn post(&self, path: &str, body: &[u8]) -> (u16, Value) {
        self.exchange(
            &format!("POST /{}/{path}", self.token),
            &format!("Host: {}\r\nContent-Length: {}", self.host, body.len()),
            body,
        )
    }

    fn try_to(&self, path: &str, body: Value) -> (u16, Value) {
        self.post(path, body.to_string().as_bytes())
    }

    #[track_caller]
    fn ask(&self, path: &str, body: Value) -> Value {
        let (status, answer) = self.try_to(path, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    fn turn(&self, way: &str) -> u16 {
        self.try_to("undo", self.ask("state", json!({}))[way].take()).0
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.root.path().join("small/pack.toml")).unwrap()
    }

    fn elsewhere(&self, old: &str, new: &str) {
        write(self.root.path(), "small/pack.toml", &self.text().replace(old, new));
    }
}

fn hp(value: &str, was: &str) -> Value {
    json!({ "keys": ["monsters", "rat", "hp"], "value": value, "was": was })
}

#[test]
fn only_its_own_page_gets_in() {
    let studio = Studio::of("small");
    let (page, own) = (format!("GET /{}/", studio.token), format!("Host: {}", studio.host));
    let status = |request: &str, headers: &str| studio.exchange(request, headers, b"").0;
    assert_eq!(status(&page, &format!("{own}\r\nOrigin: http://{}", studio.host)), 200);
    assert_eq!(status(&page, &own.replace("127.0.0.1", "localhost")), 200);
    for request in [
        "GET /",
        "GET /main.js",
        "POST /state",
        &format!("GET /{}/", "0".repeat(32)),
        &format!("GET /{}/", &studio.token[1..]),
    ] {
        assert_eq!(status(request, &own), 403, "{request}");
    }
    for headers in [
        own.replace("127.0.0.1", "other.test"),
        "Host: 127.0.0.1:1".into(),
        format!("{own}\r\nOrigin: http://other.test"),
        format!("{own}\r\nOrigin: null"),
        format!("{own}\r\n{own}"),
    ] {
        assert_eq!(status(&page, &headers), 403, "{headers}");
    }
    assert_eq!(status(&format!("{page}undo"), &own), 404);
    assert_eq!(status(&format!("{page}../../Cargo.toml"), &own), 404);
    assert_eq!(
        status(
            &format!("POST /{}/save", studio.token),
            &format!("{own}\r\nContent-Length: 99999999999")
        ),
        413
    );
    assert_eq!(studio.post("set", &[b'['; 100_000]).0, 400);
}

#[test]
fn nothing_outside_the_pack_is_read_or_written() {
    let studio = Studio::of("small");
    let (root, secret) = (studio.root.path(), studio.root.path().join("secret.toml"));
    let mut files = vec![
        "../secret.toml",
        secret.to_str().unwrap(),
        ".git/config.toml",
        "run.sh",
        "a/../../secret.toml",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, root.join("small/link.toml")).unwrap();
        std::os::unix::fs::symlink(root, root.join("small/sound")).unwrap();
        std::os::unix::fs::symlink(root.join("absent.toml"), root.join("small/loose.toml"))
            .unwrap();
        files.extend(["link.toml", "sound/secret.toml", "sound/new.toml", "loose.toml"]);
    }
    for file in files {
        assert_eq!(studio.try_to("file", json!({ "file": file })).0, 400, "{file}");
        assert_eq!(studio.try_to("save", json!({ "file": file, "text": "x" })).0, 400, "{file}");
    }
    assert!(!studio.ask("faults", json!({})).to_string().contains("secret"));
    assert_eq!(
        (std::fs::read_to_string(secret).unwrap().as_str(), root.read_dir().unwrap().count()),
        ("secret", 2)
    );
}

#[test]
fn each_edit_changes_only_what_it_must_and_all_are_undone_and_done_again() {
    let studio = Studio::of("small");
    studio.ask("set", hp("3", "1"));
    let stamp = studio.ask("map", json!({ "table": "zones", "id": "hall" }))["stamp"].take();
    let stroke = json!({ "paint": { "tiles": [[0, 0], [2, 1], [9, 9]], "with": { "id": "rat" } } });
    studio.ask(
        "draw",
        json!({ "map": { "table": "zones", "id": "hall" }, "stroke": stroke, "stamp": stamp }),
    );
    let file = studio.ask("file", json!({ "file": "pack.toml" }));
    let text = file["text"].as_str().unwrap().replace("# Mine", "# Ours");
    studio.ask("save", json!({ "file": "pack.toml", "text": text, "stamp": file["stamp"] }));
    let edited = PACK.replace("= 1 #", "= 3 #").replace("  ...", "  ..r").replace("Mine", "Ours")
        + "legend.r = \"rat\"\r\n";
    assert_eq!(studio.text(), edited);
    assert_eq!(([(); 3].map(|()| studio.turn("undo")), studio.text()), ([200; 3], PACK.to_owned()));
    assert_eq!(([(); 3].map(|()| studio.turn("redo")), studio.text()), ([200; 3], edited));
}

#[test]
fn a_change_from_elsewhere_is_told_and_is_never_written_over() {
    let studio = Studio::of("small");
    studio.ask("set", hp("3", "1"));
    let (state, file) =
        (studio.ask("state", json!({})), studio.ask("file", json!({ "file": "pack.toml" })));
    studio.elsewhere("Mine", "Theirs");
    assert!(
        studio.ask("state", json!({ "after": state["revision"] }))["revision"].as_u64()
            > state["revision"].as_u64()
    );
    assert_eq!(
        studio.try_to("save", json!({ "file": "pack.toml", "text": "", "stamp": file["stamp"] })).0,
        409
    );
    assert_eq!((studio.turn("undo"), studio.text()), (200, PACK.replace("Mine", "Theirs")));

    studio.turn("redo");
    studio.elsewhere("= 3", "= 4");
    let (status, answer) = studio.try_to("set", hp("5", "3"));
    assert_eq!((status, &answer["now"], studio.turn("undo")), (409, &json!("4"), 400));
    assert!(studio.text().contains("hp   = 4"));
}

#[test]
fn the_first_edit_of_a_built_in_pack_makes_an_overlay_and_the_rates_show_its_effect() {
    let studio = Studio::of("malloc-world");
    let rates = |games: u64| {
        let rounds = std::iter::repeat_with(|| studio.ask("rates", json!({})));
        rounds
            .into_iter()
            .find(|it| it["bots"][0]["games"].as_u64() >= Some(games) || it["is_done"] == true)
            .unwrap()
    };
    assert_eq!(rates(10)["bots"][0]["win_rate"]["percent"], 100.0);
    let sheet =
        studio.ask("sheet", json!({ "table": "monsters", "sort": ["hp"], "is_descending": true }));
    let column = sheet["columns"]
        .as_array()
        .unwrap()
        .iter()
        .position(|it| it["keys"] == json!(["hp"]))
        .unwrap();
    assert_eq!(sheet["rows"][0]["id"], "boss");
    studio.ask("set", json!({ "keys": ["monsters", "boss", "hp"], "value": "340", "was": sheet["rows"][0]["cells"][column]["toml"] }));
    assert_eq!(
        run_in(studio.root.path(), "show my-malloc-world --key monsters.boss.hp --json", "").json(),
        [340]
    );
    let shift = rates(10)["bots"][0]["shifts"][0].take();
    assert_eq!((&shift["a"], &shift["significant"]), (&json!(100.0), &json!(true)), "{shift}");
}

#[test]
fn the_graphs_mark_and_explain_what_is_out_of_reach() {
    let studio = Studio::of("small");
    studio.elsewhere(
        "[fight]",
        "[dialogues]\r\nhello = { says = ['Hello'], choices = ['bye'] }\r\nbye = {}\r\n[fight]",
    );
    let nodes = |is_of_dialogues: bool| {
        studio.ask("graph", json!({ "is_of_dialogues": is_of_dialogues }))["nodes"].take()
    };
    let (needs, lines) = (nodes(false), nodes(true));
    assert!(needs[0]["why_not"].as_str().unwrap().contains("winning takes beating rat"), "{needs}");
    assert_eq!(needs[needs[0]["needs"][0].as_u64().unwrap() as usize]["id"], "rat");
    assert_eq!((&lines[1]["id"], &lines[1]["needs"]), (&json!("bye"), &json!([0])));
    assert!(lines[0]["why_not"].as_str().unwrap().contains("nothing leads to"), "{lines}");
}

#[test]
fn a_file_that_is_no_picture_is_refused_and_leaves_nothing() {
    let studio = Studio::of("small");
    let query = json!({ "for": { "table": "monsters", "id": "rat" }, "name": "../rat.png", "cell": [[16, 16], [0, 0]] });
    let (status, answer) =
        studio.post(&format!("upload?{}", query.to_string().replace('"', "%22")), b"not a picture");
    assert!(
        status == 400 && answer["error"].as_str().unwrap().contains("cannot be used"),
        "{answer}"
    );
    assert_eq!(
        (studio.text().as_str(), studio.root.path().join("small").read_dir().unwrap().count()),
        (PACK, 1)
    );
}
