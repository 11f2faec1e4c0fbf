//! `tomlquest lsp`: the Language Server Protocol, for the files of packs. It imports `authoring`, which knows
//! what the files mean, and only puts that in the protocol's terms.

mod checking;
mod completion;
mod faults;
mod navigation;
mod places;
mod renaming;
mod wire;
mod workspace;

use std::io;
use std::sync::mpsc;

use lsp_server::{ErrorCode, Message, Request, Response};
use serde_json::{Value, json};
use tomlquest_desktop::FolderWatcher;
use tomlquest_driver::library::Library;
use tomlquest_driver::outside::Watcher;

use crate::checking::Checker;
use crate::workspace::Workspace;

enum News {
    Message(Message),
    /// A file has changed on the disk.
    Edit,
    End(io::Result<()>),
}

fn capabilities() -> Value {
    json!({
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "completionProvider": { "triggerCharacters": [".", "\"", "[", "{", "("] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentSymbolProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "renameProvider": { "prepareProvider": true },
        },
        "serverInfo": { "name": "tomlquest", "version": env!("CARGO_PKG_VERSION") },
    })
}

fn answer(workspace: &mut Workspace, Request { id, method, params }: Request) -> Response {
    let work = match method.strip_prefix("textDocument/") {
        Some("completion") => completion::complete,
        Some("hover") => navigation::hover,
        Some("definition") => navigation::definition,
        Some("references") => navigation::references,
        Some("documentSymbol") => navigation::outline,
        Some("codeAction") => faults::quick_fixes,
        Some("prepareRename") => renaming::prepare,
        Some("rename") => renaming::rename,
        _ => {
            return Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("there is no method `{method}`"),
            );
        }
    };
    match workspace.asked(&params).map_or(Ok(Value::Null), |asked| work(&asked)) {
        Ok(result) => Response::new_ok(id, result),
        Err(refusal) => Response::new_err(id, ErrorCode::RequestFailed as i32, refusal),
    }
}

/// Serves one editor on standard input and output, until it exits or its input ends.
pub fn serve(library: Library) -> io::Result<()> {
    let (tell, news) = mpsc::channel();
    let (of_edits, checker) = (tell.clone(), Checker::start());
    // Without one, a change on the disk shows with the next key.
    let mut watcher = FolderWatcher::new(move || drop(of_edits.send(News::Edit))).ok();
    std::thread::spawn(move || {
        let ended = wire::read_each(&mut io::stdin().lock(), |message| {
            drop(tell.send(News::Message(message)))
        });
        drop(tell.send(News::End(ended)));
    });
    let (mut workspace, mut is_open, mut is_shut_down) = (Workspace::new(library), false, false);
    // Keys that come faster than they can be checked are checked together.
    while let Some(next) = news.try_recv().ok().or_else(|| {
        if let Some(job) = workspace.take_job() {
            watcher.iter_mut().for_each(|it| drop(it.follow(job.folders())));
            checker.check(job);
        }
        news.recv().ok()
    }) {
        match next {
            News::End(result) => return result,
            News::Edit => workspace.forget(watcher.as_mut().is_some_and(|it| it.take_edit())),
            News::Message(Message::Notification(note)) if note.method == "exit" => {
                return if is_shut_down {
                    Ok(())
                } else {
                    Err(io::Error::other("the editor said `exit` before `shutdown`"))
                };
            }
            News::Message(Message::Notification(note)) => {
                workspace.hear(&note.method, &note.params)
            }
            News::Message(Message::Response(_)) => {}
            News::Message(Message::Request(request)) => wire::send(match request.method.as_str() {
                _ if is_shut_down => Response::new_err(
                    request.id,
                    ErrorCode::InvalidRequest as i32,
                    "it has shut down".into(),
                ),
                "initialize" => {
                    is_open = true;
                    Response::new_ok(request.id, capabilities())
                }
                _ if !is_open => Response::new_err(
                    request.id,
                    ErrorCode::ServerNotInitialized as i32,
                    "`initialize` comes first".into(),
                ),
                "shutdown" => {
                    is_shut_down = true;
                    Response::new_ok(request.id, ())
                }
                _ => answer(&mut workspace, request),
            }),
        }
    }
    Ok(())
}
