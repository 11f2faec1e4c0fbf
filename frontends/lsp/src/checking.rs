//! Checks packs beside the work of answering: quickly after each key, and wholly once the keys stop.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use lsp_server::Notification;
use serde_json::{Value, json};

use crate::workspace::Desk;
use crate::{faults, wire};

const QUIET: Duration = Duration::from_millis(400);

enum Work {
    Check(Desk),
    /// A whole check has ended.
    Publish,
}

pub struct Checker(Sender<Work>);

/// The faults that the editor has of each file, and the version that they were of.
type Published = BTreeMap<String, (Value, Vec<Value>)>;

impl Checker {
    pub fn start() -> Self {
        let (sender, work) = mpsc::channel();
        let own = sender.clone();
        std::thread::spawn(move || run(&work, &own));
        Self(sender)
    }

    pub fn check(&self, desk: Desk) {
        let _ = self.0.send(Work::Check(desk));
    }
}

fn run(work: &Receiver<Work>, own: &Sender<Work>) {
    let (mut desk, mut published, mut is_busy) = (Desk::default(), Published::new(), false);
    loop {
        let next = desk.packs.values().find(|it| it.all.get().is_none() && !is_busy).cloned();
        match (work.recv_timeout(if next.is_some() { QUIET } else { Duration::MAX }), next) {
            (Ok(first), _) => {
                for each in [first].into_iter().chain(work.try_iter()) {
                    match each {
                        Work::Check(newer) => desk = newer,
                        Work::Publish => is_busy = false,
                    }
                }
                publish(&desk, &mut published);
            }
            (Err(RecvTimeoutError::Timeout), Some(pack)) => {
                let own = own.clone();
                is_busy = true;
                std::thread::spawn(move || {
                    pack.all.get_or_init(|| {
                        tomlquest_authoring::check(pack.project.draft(), None).faults
                    });
                    own.send(Work::Publish)
                });
            }
            (Err(_), _) => return,
        }
    }
}

fn publish(desk: &Desk, published: &mut Published) {
    let mut all =
        Published::from_iter(published.keys().map(|uri| (uri.clone(), Default::default())));
    for pack in desk.packs.values() {
        let open =
            pack.project.sources.iter().filter_map(|it| desk.documents.get(it.path.as_ref()?));
        open.for_each(|it| all.entry(it.uri.clone()).or_default().0 = it.version.clone());
        for (uri, fault) in faults::placed(desk, pack) {
            let (_, faults) = all.entry(uri).or_default();
            faults.extend((!faults.contains(&fault)).then_some(fault));
        }
    }
    for (uri, (version, faults)) in all.iter().filter(|&(uri, it)| published.get(uri) != Some(it)) {
        let mut params = json!({ "uri": uri, "diagnostics": faults });
        if !version.is_null() {
            params["version"] = version.clone();
        }
        wire::send(Notification::new("textDocument/publishDiagnostics".into(), params));
    }
    *published = all;
}
