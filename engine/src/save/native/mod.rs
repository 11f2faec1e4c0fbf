//! The native save: versioned TOML that holds a whole game, keyed by ids. `docs/saves.md`
//! describes it.

mod describe;
mod format;
mod refit;
mod restore;
mod write;

use std::sync::Arc;

pub(super) use describe::Describer;
pub use format::{Header, Layer};
pub use refit::{refit, refresh};
pub use write::write;

use super::{Restored, check_size};
use crate::pack::Pack;
use crate::source::{
    At, Diagnostic, Diagnostics, Keys, LongFile, Node, Report, add_text, decode_any_number,
    decode_text, has_table, parse,
};

/// The version of the format that is written. Every earlier one is still read.
pub const FORMAT: u32 = 2;

/// The table that comes last, since TOML that is cut off often still parses.
const END: &str = "end";

/// A save that has been parsed, and waits for its pack.
pub struct SaveFile {
    header: Header,
    /// All but the zones, which `file` gives one at a time.
    tree: Node,
    file: LongFile,
    report: Report,
}

impl SaveFile {
    /// Parses a file, which `name` stands for in messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        check_size(name, bytes.len() as u64)?;
        let (decoded, mut report) = (decode_text(bytes), Report::default());
        let text = &decoded.text;
        if !text.contains(&format!("[{END}]")) && (text.contains("[save]") || text.is_empty()) {
            // A newer format may end otherwise.
            let head = parse(name, head(text).as_bytes(), &mut report).filter(is_newer);
            let Some(head) = head else { return Err(cut_off(name, text)) };
            header_of(&head, &mut report);
            return Err(report.finish());
        }
        let opened = add_text(name, decoded, &mut report)
            .and_then(|start| LongFile::open(start, "zones", &mut report))
            .and_then(|(file, tree)| Some((header_of(&tree, &mut report)?, tree, file)));
        match opened.filter(|_| !report.has_errors()) {
            Some((header, tree, file)) => Ok(Self { header, tree, file, report }),
            None => Err(report.finish()),
        }
    }

    /// Whether the first bytes of a file are those of a native save, sound or not.
    pub fn begins(first_bytes: &[u8]) -> bool {
        has_table(&decode_text(first_bytes).text, "save")
    }

    /// The header at the start of a file, without reading the game after it.
    pub fn peek(first_bytes: &[u8]) -> Option<Header> {
        let (text, mut report) = (decode_text(first_bytes).text, Report::default());
        header_of(&parse("", head(&text).as_bytes(), &mut report)?, &mut report)
            .filter(|_| !report.has_errors())
    }

    /// Whether the last bytes of a file have the marker that ends a save.
    pub fn is_whole(last_bytes: &[u8]) -> bool {
        // They have no byte order mark, and in UTF-16 every other one is 0.
        let letters: Vec<u8> = last_bytes.iter().copied().filter(|&byte| byte != 0).collect();
        letters.windows(END.len() + 2).any(|word| word == format!("[{END}]").as_bytes())
    }

    /// What it says of itself and of its pack.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The game, under the rules of `pack`.
    pub fn restore(self, pack: Arc<Pack>) -> Result<Restored, Diagnostics> {
        self.restore_with(pack, None)
    }

    /// With the moment that `restart` goes back to, if that still opens.
    fn restore_with(
        self,
        pack: Arc<Pack>,
        redraw: Option<restore::Redraw<'_>>,
    ) -> Result<Restored, Diagnostics> {
        let entry = At::root(&self.tree)
            .key("game")
            .key("restart")
            .text()
            .filter(|_| pack.player.can_restart)
            .map(str::to_owned);
        let mut restored = self.restore_alone(pack.clone(), redraw)?;
        let entry = entry.and_then(|text| {
            Self::parse("", text.as_bytes()).ok()?.restore_alone(pack, redraw).ok()
        });
        if let Some(past) = entry.and_then(|it| it.game.past)
            && restored.game.past.is_some()
        {
            restored.game.past = Some(past);
        }
        Ok(restored)
    }

    fn restore_alone(
        mut self,
        pack: Arc<Pack>,
        redraw: Option<restore::Redraw<'_>>,
    ) -> Result<Restored, Diagnostics> {
        let root = At::root(&self.tree);
        let restored = restore::restore(pack, &root, &self.file, redraw, &mut self.report);
        restored.filter(|_| !self.report.has_errors()).ok_or_else(|| self.report.finish())
    }
}

/// The text before the game, or as much of it as any header takes.
fn head(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(1 << 20)];
    text.split_once("\n[game]").map_or(text, |(head, _)| head)
}

fn is_newer(tree: &Node) -> bool {
    At::root(tree).key("save").key("format").integer() > Some(FORMAT.into())
}

fn header_of(tree: &Node, report: &mut Report) -> Option<Header> {
    let root = At::root(tree);
    let (at, format) = (root.key("save"), root.key("save").key("format").integer());
    let fault = match format {
        _ if at.node.is_none() => {
            root.fault("this is not a tomlquest save: it has no `[save]` table")
        }
        Some(newer) if is_newer(tree) => {
            let fault = at.key("format").fault(format!("is {newer}: the save was made by a newer version, and this one reads up to {FORMAT}"));
            fault.help("update tomlquest to open it")
        }
        Some(..=0) => at.key("format").fault("must be 1 or more"),
        _ => {
            let header: Header = decode_any_number(&at, Keys::NO_OTHER, report)?;
            if !header.packs.is_empty() {
                return Some(header);
            }
            at.key("packs").fault("must name the pack that the game was played with")
        }
    };
    report.add(fault);
    None
}

fn cut_off(name: &str, text: &str) -> Diagnostics {
    let last = text.lines().last().unwrap_or_default();
    let fault = Diagnostic::error(
        "this save is cut off: it does not finish with `[end]`",
        Some("the file stops here; load another save"),
    );
    fault.at(name, text.lines().count().max(1), last, last.len()..last.len()).into()
}
