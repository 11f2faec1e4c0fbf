//! The native save: versioned TOML that holds a whole game, keyed by ids. `docs/saves.md`
//! describes it.

mod format;
mod refit;
mod restore;
mod write;
mod write_story;

use std::sync::Arc;

pub use format::{Header, Layer};
pub use refit::refit;
pub use write::write;

use super::{Restored, check_size};
use crate::pack::{Pack, ZoneId};
use crate::source::{
    At, Diagnostic, Diagnostics, Keys, NEVER_CLOSED, Node, Report, decode, lossy_text, parse,
};

/// The version of the format that is written. Every earlier one is still read.
pub const FORMAT: u32 = 1;

/// The table that comes last, since TOML that is cut off often still parses.
const END: &str = "end";

/// A save that has been parsed, and waits for its pack.
pub struct SaveFile {
    header: Header,
    tree: Node,
    report: Report,
}

impl SaveFile {
    /// Parses a file, which `name` stands for in messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        check_size(name, bytes.len() as u64)?;
        let mut report = Report::default();
        let Some(tree) = parse(name, bytes, &mut report) else {
            let text = lossy_text(bytes);
            let is_cut_off = text.contains("[save]") && !text.contains(&format!("[{END}]"));
            let faults = report.finish();
            let is_at_end = faults
                .first()
                .and_then(|fault| fault.place.as_ref())
                .is_some_and(|place| place.line + 1 >= text.lines().count());
            let is_left_open =
                faults.first().is_some_and(|fault| fault.message.ends_with(NEVER_CLOSED));
            return Err(if is_cut_off && (is_at_end || is_left_open) {
                cut_off(name, &text)
            } else {
                faults
            });
        };
        let header = header_of(&tree, &mut report);
        if tree.get(END).is_none()
            && !is_newer(&tree)
            && (tree.get("save").is_some()
                || tree.entries().is_some_and(|tables| tables.is_empty()))
        {
            return Err(cut_off(name, &lossy_text(bytes)));
        }
        match header.filter(|_| !report.has_errors()) {
            Some(header) => Ok(Self { header, tree, report }),
            None => Err(report.finish()),
        }
    }

    /// The header at the start of a file, without reading the game after it.
    pub fn peek(first_bytes: &[u8]) -> Option<Header> {
        let (text, mut report) = (lossy_text(first_bytes), Report::default());
        let head = text.split("\n[game]").next()?;
        header_of(&parse("", head.as_bytes(), &mut report)?, &mut report)
            .filter(|_| !report.has_errors())
    }

    /// Whether the last bytes of a file have the marker that ends a save.
    pub fn is_whole(last_bytes: &[u8]) -> bool {
        lossy_text(last_bytes).contains(&format!("[{END}]"))
    }

    /// What it says of itself and of its pack.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The game, under the rules of `pack`.
    pub fn restore(self, pack: Arc<Pack>) -> Result<Restored, Diagnostics> {
        self.restore_with(pack, None)
    }

    fn restore_with(
        mut self,
        pack: Arc<Pack>,
        redrawn: Option<&[ZoneId]>,
    ) -> Result<Restored, Diagnostics> {
        let root = At::root(&self.tree);
        let body = decode(&root, Keys::Also(&["save", END]), &mut self.report)
            .filter(|_| !self.report.has_errors());
        match body.map(|body| restore::restore(pack, &body, &root, redrawn)) {
            Some(Ok(restored)) => return Ok(restored),
            Some(Err(fault)) => self.report.add(*fault),
            None => {}
        }
        Err(self.report.finish())
    }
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
            let header: Header = decode(&at, Keys::NO_OTHER, report)?;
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
