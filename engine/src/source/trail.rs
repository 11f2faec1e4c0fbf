//! Following a dotted key through tables and lists.

use super::diagnostic::Diagnostic;
use super::help::choices;
use super::tree::{Node, Value, Via};

/// The way to a value.
pub(crate) struct Trail<'a> {
    /// Each key, with the place in each list written out.
    pub path: Vec<String>,
    pub node: &'a Node,
    pub via: Vec<Via>,
    /// How many keys lead to the first list on the way, or to the first value that `like` brought.
    /// An overlay can only replace such a value whole.
    pub whole_at: Option<usize>,
}

impl<'a> Trail<'a> {
    /// A list's elements count from 0. The number may be left out where only one of them has the next key.
    pub fn follow(root: &'a Node, keys: &[&str]) -> Result<Self, Box<Diagnostic>> {
        let mut trail = Self { path: Vec::new(), node: root, via: Vec::new(), whole_at: None };
        for &key in keys {
            if let Value::List(nodes) = &trail.node.value {
                trail.whole_at.get_or_insert(trail.path.len());
                let index = trail.index_in(nodes, key)?;
                trail.path.push(index.to_string());
                trail.node = &nodes[index];
                if key.parse::<usize>().is_ok() {
                    continue;
                }
            }
            let entries = trail.node.entries();
            let entry = entries.and_then(|entries| entries.get(key)).ok_or_else(|| {
                let known = entries.into_iter().flat_map(|it| it.keys()).map(String::as_str);
                trail.lacks(key, &choices(key, known).text)
            })?;
            trail.path.push(key.to_owned());
            trail.via.extend(&entry.via);
            trail.node = &entry.node;
            if entry.via.iter().any(|&(word, _)| word == "like") {
                trail.whole_at.get_or_insert(trail.path.len());
            }
        }
        Ok(trail)
    }

    fn index_in(&self, nodes: &[Node], key: &str) -> Result<usize, Box<Diagnostic>> {
        if let Ok(index) = key.parse() {
            let help = format!("the list has {}, which count from 0", nodes.len());
            return if index < nodes.len() { Ok(index) } else { Err(self.lacks(key, &help)) };
        }
        let mut holders = (0..nodes.len()).filter(|&index| nodes[index].get(key).is_some());
        match (holders.next(), holders.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(_)) => {
                let list = self.path.join(".");
                let problem = format!("several elements of `{list}` have `{key}`");
                let help = format!("say which, from 0, as in `{list}.{first}.{key}`");
                Err(Diagnostic::error(&problem, Some(&help)).into())
            }
            _ => {
                let known = nodes.iter().filter_map(Node::entries).flat_map(|it| it.keys());
                Err(self.lacks(key, &choices(key, known.map(String::as_str)).text))
            }
        }
    }

    fn lacks(&self, key: &str, help: &str) -> Box<Diagnostic> {
        let path = Vec::from_iter(self.path.iter().map(String::as_str).chain([key]));
        Diagnostic::error(&format!("there is no `{}`", path.join(".")), Some(help)).into()
    }
}

impl Node {
    /// The value at the end of a trail's path.
    pub fn at_mut(&mut self, path: &[String]) -> Option<&mut Node> {
        path.iter().try_fold(self, |node, key| match &mut node.value {
            Value::List(nodes) => nodes.get_mut(key.parse::<usize>().ok()?),
            Value::Table(entries) => Some(&mut entries.get_mut(key)?.node),
            Value::Bool(_)
            | Value::Integer(_)
            | Value::Float(_)
            | Value::Text(_)
            | Value::Date(_) => None,
        })
    }
}
