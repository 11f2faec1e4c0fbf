//! The difference between two JSON values, as RFC 7386 has it. The `merge` of the `json-patch` crate
//! only applies one, which is the smaller half.

use serde_json::{Map, Value};

/// What turns `old` into `new`, where a null and a missing key are the same.
pub(super) fn between(old: &Value, new: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (old, new) else { return new.clone() };
    let gone =
        old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = new.iter().filter(|&(key, value)| old.get(key) != Some(value));
    gone.chain(
        changed.map(|(key, value)| {
            (key.clone(), between(old.get(key).unwrap_or(&Value::Null), value))
        }),
    )
    .collect::<Map<_, _>>()
    .into()
}

pub(super) fn apply(target: &mut Value, patch: Value) {
    match (target, patch) {
        (Value::Object(target), Value::Object(patch)) => {
            for (key, value) in patch {
                match value {
                    Value::Null => _ = target.swap_remove(&key),
                    value => apply(target.entry(key).or_insert(Value::Null), value),
                }
            }
        }
        (target, patch) => *target = patch,
    }
}
