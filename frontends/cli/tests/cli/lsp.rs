//! `lsp`, as an editor drives it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{run, run_in, tomlquest, write};

const PACK: &str = r##"[pack]
id = "small"

[terrain]
floor = {}

[stats.might]
start = 1

[formulas]
edge = "self.might + 1"

[items]
coin = { name = "Coin" }
sword = { weapon.damage = "edge + player.carries(coin)" }

[player]
kit = { sword = 1 }

[zones.hall]
floor = "floor"
legend = { r = "rat" }
map = "@.r"
"##;
const FOES: &str = "[monsters.pest]\ntemplate = true\nhp = 1\n\n[monsters.rat]\nlike = \"pest\"\ndrops = { coin = 1 }\non_defeat = [\"win\"]\n";

struct Editor {
    root: TempDir,
    server: Child,
    heard: Receiver<Value>,
    version: u64,
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        assert!(self.server.wait().unwrap().success() || std::thread::panicking());
    }
}

/// Where `‸` is, as the protocol counts.
fn position(marked: &str) -> Value {
    let before = marked.split('‸').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() })
}

fn applied(text: &str, edits: &Value) -> String {
    let offset = |at: &Value| {
        (0..=text.len())
            .find(|&it| text.is_char_boundary(it) && position(&text[..it]) == *at)
            .unwrap()
    };
    edits.as_array().unwrap().iter().rev().fold(text.to_owned(), |mut text, edit| {
        text.replace_range(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap(),
        );
        text
    })
}

impl Editor {
    fn new() -> Self {
        let root = tempfile::Builder::new().prefix("é ").tempdir().unwrap();
        write(root.path(), "base/pack.toml", PACK);
        write(root.path(), "base/foes.toml", FOES);
        write(root.path(), "base/locale/fr.toml", "[items]\ncoin.name = \"Pièce\"\n");
        write(
            root.path(),
            "mod/pack.toml",
            "[pack]\nid = \"mod\"\nextends = \"../base\"\n\n[monsters.rat]\nxp = 3\ndrops.coin = 2\n",
        );
        let mut server = tomlquest(root.path(), &["lsp"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut out, (tell, heard)) =
            (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            let mut head = String::new();
            while out.read_line(&mut head).unwrap() + out.read_line(&mut head).unwrap() > 0 {
                let mut body = vec![
                    0;
                    std::mem::take(&mut head).trim()["Content-Length: ".len()..]
                        .parse()
                        .unwrap()
                ];
                out.read_exact(&mut body).unwrap();
                let _ = tell.send(serde_json::from_slice(&body).unwrap());
            }
        });
        let mut editor = Self { root, server, heard, version: 0 };
        assert_eq!(
            editor.ask("initialize", json!({ "capabilities": {} }))["result"]["capabilities"]["hoverProvider"],
            true
        );
        editor
    }

    fn uri(&self, file: &str) -> String {
        format!("file://{}", self.root.path().canonicalize().unwrap().join(file).display())
            .replace("é ", "%C3%A9%20")
    }

    fn send(&mut self, message: &Value) {
        let body = message.to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    fn until(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.heard.recv_timeout(Duration::from_secs(60)).unwrap())
            .find(is_it)
            .unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        self.until(|it| it["id"] == 1)
    }

    /// Has the file open with a text that is not saved.
    fn open(&mut self, file: &str, marked: &str) {
        self.version += 1;
        let document = json!({ "uri": self.uri(file), "version": self.version, "text": marked.replace('‸', "") });
        self.send(&json!({ "jsonrpc": "2.0", "method": "textDocument/didOpen", "params": { "textDocument": document } }));
    }

    fn at(&mut self, method: &str, file: &str, marked: &str) -> Value {
        self.open(file, marked);
        let (uri, at) = (self.uri(file), position(marked));
        let params = json!({
            "textDocument": { "uri": uri }, "position": at, "range": { "start": at, "end": at },
            "context": { "includeDeclaration": true }, "newName": "gold",
        });
        self.ask(&format!("textDocument/{method}"), params)["result"].take()
    }

    fn faults(&self, file: &str, are_any: bool) -> Value {
        let is_it = |it: &Value| {
            it["params"]["uri"] == self.uri(file)
                && it["params"]["diagnostics"][0].is_null() != are_any
        };
        self.until(is_it)["params"]["diagnostics"].take()
    }

    fn text(&self, file: &str) -> String {
        std::fs::read_to_string(self.root.path().join(file)).unwrap()
    }
}

#[test]
fn a_fault_in_unsaved_text_is_placed_past_other_scripts_and_goes_when_it_is_typed_away() {
    let mut editor = Editor::new();
    let marked = "[monsters]\nrat = { name = \"🐀 é\", hp = 1, drops = { ‸con = 1 }, on_defeat = [\"win\"] }\n";
    editor.open("base/foes.toml", marked);
    let (faults, end) =
        (editor.faults("base/foes.toml", true), position(&marked.replace("‸con", "con‸")));
    assert_eq!(faults[0]["range"], json!({ "start": position(marked), "end": end }));
    assert!(faults[0]["message"].as_str().unwrap().ends_with("did you mean `coin`?"));
    let change = json!({ "range": faults[0]["range"], "text": "coin" });
    let params = json!({ "textDocument": { "uri": editor.uri("base/foes.toml"), "version": 9 }, "contentChanges": [change] });
    editor.send(&json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params }));
    editor.faults("base/foes.toml", false);
}

#[test]
fn an_edit_to_a_base_shows_in_its_overlay_whether_or_not_it_is_saved() {
    let mut editor = Editor::new();
    editor.open("mod/pack.toml", &editor.text("mod/pack.toml"));
    editor.faults("mod/pack.toml", false);
    write(editor.root.path(), "base/pack.toml", &PACK.replace("coin", "cash"));
    assert!(
        editor.faults("mod/pack.toml", true)[0]["message"].as_str().unwrap().contains("`coin`")
    );
    editor.open("base/pack.toml", PACK);
    editor.faults("mod/pack.toml", false);
}

#[test]
fn each_suggestion_is_a_quick_fix() {
    let mut editor = Editor::new();
    for (wrong, right) in [
        ("damag = 2", "damage = 2"),
        ("drops = { cion = 1 }", "drops = { coin = 1 }"),
        ("xp = \"edg * 2\"", "xp = \"edge * 2\""),
        ("xp = \"might * 2\"", "xp = \"self.might * 2\""),
        ("xp = \"edge-edge\"", "xp = \"edge - edge\""),
        ("xp = \"edge => 2\"", "xp = \"edge >= 2\""),
        ("respawn = \"5\"", "respawn = 5"),
        ("on_hit = \"lose\"", "on_hit = [\"lose\"]"),
        ("drops = \"coin\"", "drops = { \"coin\" = 1 }"),
        ("name = Rat", "name = \"Rat\""),
        ("sprite = \"rpg/trol\"", "sprite = \"rpg/troll\""),
        ("on_hit = [7, { give.cion = 1 }]", "on_hit = [7, { give.coin = 1 }]"),
    ] {
        let text = |line| format!("[monsters.rat]\nhp = 1\n{line}\n");
        let actions = editor.at("codeAction", "base/foes.toml", &text(format!("‸{wrong}")));
        let edits = &actions[0]["edit"]["changes"][editor.uri("base/foes.toml")];
        assert!(edits.is_array(), "{wrong}");
        assert_eq!(applied(&text(wrong.to_owned()), edits), text(right.to_owned()));
    }
    let idle = "[resources.rat]\ngives.coin = 1\n‸wear_percent = 5\nrespawn = 1\n";
    let actions = editor.at("codeAction", "base/foes.toml", idle);
    let edits = &actions[0]["edit"]["changes"][editor.uri("base/foes.toml")];
    assert_eq!(
        applied(&idle.replace('‸', ""), edits),
        "[resources.rat]\ngives.coin = 1\nrespawn = 1\n"
    );
}

#[test]
fn keys_ids_and_the_words_of_formulas_are_completed_in_text_that_is_not_yet_toml() {
    let mut editor = Editor::new();
    for (marked, label, typed, absent) in [
        ("[mon‸", "monsters", "[monsters", "hp"),
        ("[monsters.rat]\nhp = 1\ndam‸", "damage", "damage = ", "hp"),
        ("[monsters.rat]\nx = [\n[monsters.bat]\ndrops = { ‸", "coin", "{ coin = ", "floor"),
        ("[monsters.rat]\nlike = ‸", "rat", "like = \"rat\"", "coin"),
        ("[monsters.rat]\non_defeat = [\"w‸\"]", "win", "[\"win\"]", "coin"),
        ("[monsters.rat]\non_defeat = [{ teleport = \"‸", "hall", "\"hall", "rat"),
        ("[monsters.rat]\nname = \"é🐀\"\ndamage = \"2 * ed‸\"", "edge", "\"2 * edge\"", "might"),
        ("[monsters.rat]\ndamage = \"foe.‸ + 1\"", "might", "\"foe.might + 1\"", "edge"),
        ("[monsters.rat]\ndamage = \"player.carries(c‸)\"", "coin", "carries(coin)\"", "might"),
    ] {
        let items = editor.at("completion", "base/foes.toml", marked)["items"].take();
        let find = |label: &str| items.as_array().unwrap().iter().find(|it| it["label"] == label);
        let edit = &find(label).unwrap_or_else(|| panic!("{marked}: {items}"))["textEdit"];
        assert!(
            applied(&marked.replace('‸', ""), &json!([edit])).ends_with(typed)
                && find(absent).is_none(),
            "{marked}: {edit}"
        );
    }
}

#[test]
fn hovering_shows_a_keys_meaning_or_a_records_values_and_their_origins_despite_errors() {
    let mut editor = Editor::new();
    let text = editor.text("mod/pack.toml") + "hp = \n";
    let mut hover = |marked: String| {
        editor.at("hover", "mod/pack.toml", &marked)["contents"]["value"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!(hover(text.replace("xp", "x‸p")).contains("The experience that its defeat gives"));
    let record = hover(text.replace("rat", "r‸at"));
    let line = |key: &str| record.lines().find(|it| it.starts_with(key)).unwrap();
    assert!(
        line("hp = 1").ends_with("base/foes.toml:3, like pest")
            && line("xp = 3").ends_with("mod/pack.toml:6"),
        "{record}"
    );
}

#[test]
fn hovering_explains_the_words_of_formulas() {
    let marked = PACK.replace("carries", "car‸ries");
    let shown = Editor::new().at("hover", "base/pack.toml", &marked)["contents"]["value"].take();
    assert_eq!(shown, "`carries(item)`: How many of an item are in the bag.");
}

#[test]
fn a_translation_with_a_pack_table_is_no_pack_of_its_own() {
    let (mut editor, marked) =
        (Editor::new(), "[pack]\nname = 'Petit'\n[items]\nco‸in.name = 'Pièce'\n");
    let found = editor.at("definition", "base/locale/fr.toml", marked);
    assert_eq!(found[0]["uri"], editor.uri("base/pack.toml"));
}

#[test]
fn definitions_references_and_the_outline() {
    let mut editor = Editor::new();
    let places = |found: Value| {
        let each = |it: &Value| {
            format!(
                "{}:{}",
                it["uri"].as_str().unwrap().rsplit('/').next().unwrap(),
                it["range"]["start"]["line"]
            )
        };
        Vec::from_iter(found.as_array().unwrap().iter().map(each)).join(" ")
    };
    assert_eq!(
        places(editor.at("definition", "base/pack.toml", &PACK.replace("self.mi", "self.mi‸"))),
        "pack.toml:6"
    );
    assert_eq!(
        places(editor.at("definition", "base/pack.toml", &PACK.replace("@.r", "@.‸r"))),
        "foes.toml:4"
    );
    assert_eq!(
        places(editor.at("references", "base/foes.toml", &FOES.replace("coin", "co‸in"))),
        "foes.toml:6 pack.toml:13 pack.toml:14 fr.toml:1"
    );
    let outline = editor.at("documentSymbol", "base/foes.toml", FOES);
    assert_eq!(
        (&outline[0]["name"], &outline[0]["children"][1]["name"]),
        (&json!("monsters"), &json!("rat"))
    );
    assert_eq!(outline[0]["children"][1]["range"]["end"]["line"], 7);

    let found = editor.at(
        "definition",
        "mod/pack.toml",
        "pack = { id = 'm', extends = 'malloc-world' }\nmonsters.x.like = 'bo‸ss'",
    );
    let copy = found[0]["uri"].as_str().unwrap().replace("%C3%A9%20", "é ");
    assert!(Path::new(&copy["file://".len()..]).metadata().unwrap().permissions().readonly());
}

#[test]
fn a_rename_reaches_formulas_translations_and_open_overlays_and_an_old_save_still_has_its_items() {
    let mut editor = Editor::new();
    let root = editor.root.path().to_owned();
    write(&root, "mod/pack.toml", &(editor.text("mod/pack.toml") + "[player.kit]\ncoin = 1\n"));
    run_in(&root, "play mod --json --saves saves", "save old").json();
    editor.open("mod/pack.toml", &editor.text("mod/pack.toml"));
    let changes =
        editor.at("rename", "base/foes.toml", &FOES.replace("coin", "co‸in"))["changes"].take();
    for file in ["base/pack.toml", "base/foes.toml", "base/locale/fr.toml", "mod/pack.toml"] {
        let (before, after) =
            (editor.text(file), applied(&editor.text(file), &changes[editor.uri(file)]));
        assert_eq!(after.replace(", former_ids = [\"coin\"]", ""), before.replace("coin", "gold"));
        write(&root, file, &after);
    }
    assert_eq!(
        run_in(&root, "play --json --load saves/old.toml --saves saves", "").json()[0]["bag"][1]["item"],
        "gold"
    );
}

#[test]
fn other_files_bad_messages_and_unknown_methods_do_no_harm() {
    let mut editor = Editor::new();
    assert_eq!(editor.at("completion", "Cargo.toml", "[package]\n‸"), Value::Null);
    editor.send(&json!([1]));
    assert_eq!(editor.ask("textDocument/moniker", json!(null))["error"]["code"], -32601);
    editor.open("base/pack.toml", PACK);
    let far = json!({ "textDocument": { "uri": editor.uri("base/pack.toml") }, "position": { "line": u64::MAX, "character": 1 << 30 } });
    assert!(
        editor.ask("textDocument/rename", far)["error"]["message"]
            .as_str()
            .unwrap()
            .contains("only the id")
    );
    let huge = run("lsp", "Content-Length: 99999999999999999\r\n\r\n");
    assert!(huge.code == Some(1) && huge.err.contains("64 MiB"), "{}", huge.err);
}
