//! A place in a tree, known by its dotted key, for reading there and for saying what is wrong.

use super::files::Span;
use super::report::Fault;
use super::text::nearest;
use super::tree::{Node, Value};

#[derive(Clone, Copy)]
enum Step<'a> {
    Root,
    Key(&'a At<'a>, &'a str),
    Index(&'a At<'a>),
}

/// Where there is no value, the spans are those of the nearest key above.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    step: Step<'a>,
    pub node: Option<&'a Node>,
    pub key_span: Span,
}

impl<'a> At<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self { step: Step::Root, node: Some(node), key_span: node.span }
    }

    pub fn key<'b>(&'b self, key: &'b str) -> At<'b> {
        let entry = self.node.and_then(|node| node.entries()?.get(key));
        At {
            step: Step::Key(self, key),
            node: entry.map(|entry| &entry.node),
            key_span: entry.map_or(self.key_span, |entry| entry.key_span),
        }
    }

    /// Where a key below this one is written, or else the nearest key above it.
    pub fn key_span_of(&self, path: &[&str]) -> Span {
        match path {
            [] => self.key_span,
            [key, rest @ ..] => self.key(key).key_span_of(rest),
        }
    }

    /// Each key of the table here, in the author's order.
    pub fn entries<'b>(&'b self) -> impl Iterator<Item = (&'b str, At<'b>)> + Clone {
        let entries = self.node.and_then(Node::entries).into_iter().flatten();
        entries.map(move |(key, entry)| {
            let at = At {
                step: Step::Key(self, key),
                node: Some(&entry.node),
                key_span: entry.key_span,
            };
            (key.as_str(), at)
        })
    }

    /// An element of the list here that was parsed apart from it.
    pub fn element<'b>(&'b self, node: &'b Node) -> At<'b> {
        At { step: Step::Index(self), node: Some(node), key_span: node.span }
    }

    /// Each element of the list here.
    pub fn elements<'b>(&'b self) -> impl Iterator<Item = At<'b>> {
        let nodes = match self.node.map(|node| &node.value) {
            Some(Value::List(nodes)) => nodes.as_slice(),
            _ => &[],
        };
        nodes.iter().map(move |node| self.element(node))
    }

    pub fn text(&self) -> Option<&'a str> {
        self.node?.text()
    }

    pub fn integer(&self) -> Option<i64> {
        match self.node?.value {
            Value::Integer(number) => Some(number),
            _ => None,
        }
    }

    pub fn flag(&self) -> Option<bool> {
        match self.node?.value {
            Value::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    /// The value of another key of the table that this one is in.
    pub fn sibling(&self, key: &str) -> Option<&'a Node> {
        if let Step::Key(parent, _) = self.step { parent.node?.get(key) } else { None }
    }

    pub fn last_key(&self) -> &'a str {
        if let Step::Key(_, key) = self.step { key } else { "" }
    }

    pub fn path(&self) -> String {
        match self.step {
            Step::Root => String::new(),
            Step::Index(parent) => parent.path(),
            Step::Key(parent, key) => match parent.path() {
                above if above.is_empty() => key.to_owned(),
                above => format!("{above}.{key}"),
            },
        }
    }

    pub fn span(&self) -> Span {
        match self.node {
            Some(node) if node.span != Span::default() => node.span,
            _ => self.key_span,
        }
    }

    /// A fault in the value. `problem` follows the dotted key in a sentence.
    pub fn fault(&self, problem: impl Into<String>) -> Fault {
        Fault::new(self.span(), problem).of(self.path())
    }

    /// A fault in the key.
    pub fn key_fault(&self, problem: impl Into<String>) -> Fault {
        self.fault(problem).at(self.key_span)
    }

    /// The fault of lacking `key`. There is none if it is there but mistyped or misspelt, as that
    /// has been reported already.
    pub fn lacks(&self, key: &str, known: &[&str]) -> Option<Fault> {
        let meant = |written: &str| {
            written == key || (!known.contains(&written) && nearest(written, [key]).is_some())
        };
        let attempted = self.entries().any(|(written, _)| meant(written));
        (!attempted).then(|| self.key_fault(format!("needs the key `{key}`")))
    }
}
