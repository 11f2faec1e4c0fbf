//! Messages to and from the editor.

use std::io::{self, BufRead, Read};

use lsp_server::{ErrorCode, Message, Notification};
use serde_json::json;

/// Four times the largest file of a pack.
const MOST_BYTES: u64 = 64 << 20;
const LONGEST_HEADER: u64 = 1000;

/// An editor that has gone also ends the input, which ends the server.
pub fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// Until the input ends. `Message::read` would take any length at its word, and give up on bad JSON.
pub fn read_each(input: &mut impl BufRead, mut take: impl FnMut(Message)) -> io::Result<()> {
    let mut length = None;
    loop {
        let mut bytes = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        let header = String::from_utf8_lossy(&bytes).trim().to_lowercase();
        if !header.is_empty() {
            length = header
                .strip_prefix("content-length:")
                .and_then(|it| it.trim().parse().ok())
                .or(length);
            continue;
        }
        let refusal = || io::Error::other("a message needs a `Content-Length` of at most 64 MiB");
        bytes.clear();
        input
            .take(length.take().filter(|&it| it <= MOST_BYTES).ok_or_else(refusal)?)
            .read_to_end(&mut bytes)?;
        match serde_json::from_slice(&bytes) {
            Ok(message) => take(message),
            Err(error) => {
                let message = format!(
                    "a message was passed over ({}): {error}",
                    ErrorCode::ParseError as i32
                );
                send(Notification::new(
                    "window/logMessage".into(),
                    json!({ "type": 1, "message": message }),
                ));
            }
        }
    }
}
