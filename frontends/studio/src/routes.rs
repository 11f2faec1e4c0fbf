//! All that the page can ask for. Only a POST changes anything.

use include_dir::{Dir, include_dir};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::refusal::Answer;
use crate::studio::Studio;
use crate::{art, files, forms, graphs, maps, measuring, records, sharing, sheets};

pub const UPLOAD: &str = "upload";
pub const GAME: &str = "game.html";
static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

pub struct Reply {
    /// Its media type.
    pub kind: &'static str,
    pub bytes: Vec<u8>,
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self { kind: "application/json", bytes: value.to_string().into() }
    }
}

impl From<Vec<u8>> for Reply {
    fn from(bytes: Vec<u8>) -> Self {
        Self { kind: "application/octet-stream", bytes }
    }
}

pub fn get(studio: &Studio, path: &str) -> Option<Answer<Reply>> {
    let path = if path.is_empty() { "index.html" } else { path };
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let bytes = if path == GAME {
        sharing::page(studio)
    } else {
        Ok(PAGE.get_file(path)?.contents().to_vec())
    };
    Some(bytes.map(|bytes| Reply { kind, bytes }))
}

fn call<T: DeserializeOwned, R: Into<Reply>>(
    studio: &Studio,
    json: &[u8],
    work: impl FnOnce(&Studio, T) -> Answer<R>,
) -> Answer<Reply> {
    let asked = serde_json::from_slice(json)
        .map_err(|error| format!("the request cannot be read: {error}"))?;
    work(studio, asked).map(R::into)
}

pub fn post(studio: &Studio, path: &str, query: &str, body: &[u8]) -> Option<Answer<Reply>> {
    Some(match path {
        "state" => call(studio, body, Studio::state),
        "begin" => call(studio, body, Studio::begin),
        "undo" => call(studio, body, Studio::undo),
        "faults" => call(studio, body, files::faults),
        "file" => call(studio, body, files::read),
        "save" => call(studio, body, files::save),
        "sheet" => call(studio, body, sheets::sheet),
        "ids" => call(studio, body, sheets::ids),
        "set" => call(studio, body, records::set),
        "add" => call(studio, body, records::add),
        "rename" => call(studio, body, records::rename),
        "remove" => call(studio, body, records::remove),
        "uses" => call(studio, body, records::uses),
        "forms" => call(studio, body, forms::forms),
        "map" => call(studio, body, maps::map),
        "draw" => call(studio, body, maps::draw),
        "add-zone" => call(studio, body, maps::add_zone),
        "join" => call(studio, body, maps::join),
        "art" => call(studio, body, art::uses),
        "stock" => call(studio, body, art::stock),
        "sound" => call(studio, body, art::sound),
        "choose" => call(studio, body, art::choose),
        UPLOAD => call(studio, &Vec::from_iter(percent_decode_str(query)), |studio, asked| {
            art::upload(studio, asked, body)
        }),
        "graph" => call(studio, body, graphs::graph),
        "rates" => measuring::rates(studio).map(Reply::from),
        "sweep" => call(studio, body, measuring::sweep),
        "tune" => call(studio, body, measuring::tune),
        "progress" => call(studio, body, measuring::progress),
        "bundle" => sharing::bundle(studio).map(Reply::from),
        "export" => call(studio, body, sharing::export),
        _ => return None,
    })
}
