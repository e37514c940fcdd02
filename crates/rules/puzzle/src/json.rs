//! Reading and writing the project's JSON files.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Problem;

/// The `format` of every level, save and settings file that this version writes.
pub const FORMAT: u32 = 1;

const LINE_WIDTH: usize = 100;

/// A file's bytes as text, less any byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Whether a file begins as JSON does, and so is no picture or collection.
pub fn is_object(bytes: &[u8]) -> bool {
    decode(&bytes[..bytes.len().min(4096)]).trim_start().starts_with('{')
}

/// Parses `text`. A fault gives its field, line and column.
pub fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    if text.trim_start().is_empty() {
        return Err(Problem::new("line 1", "the file is empty"));
    }
    // Tracking the path costs time, so it is done only to describe a fault.
    serde_json::from_str(text).map_err(|error| {
        let tracked =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
        let place = format!("line {}, column {}", error.line().max(1), error.column());
        let at = match tracked.err().filter(|_| error.is_data()).map(|e| e.path().to_string()) {
            Some(path) if path != "." => format!("{path} ({place})"),
            _ => place,
        };
        let cause = error.to_string();
        Problem::new(at, cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause))
    })
}

/// Reads a whole number however it was exported: `3`, `3.0` or `"3"`. For `deserialize_with`.
pub fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i64, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let exact =
        |number: f64| (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64);
    let number = match &value {
        Value::String(text) => text.trim().parse().ok().and_then(exact),
        other => other.as_i64().or_else(|| other.as_f64().and_then(exact)),
    };
    number.ok_or_else(|| serde::de::Error::custom(format!("{value} is not a whole number")))
}

/// The same for a seed, which may use all 64 bits.
pub fn seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let small = || whole(&value).ok()?.try_into().ok();
    let seed = value.as_u64().or_else(small);
    seed.ok_or_else(|| serde::de::Error::custom(format!("{value} is not a whole number from 0 up")))
}

/// The same for an optional pair, such as a size or a cell.
pub fn pair<'de, D: Deserializer<'de>, T: TryFrom<i64>>(
    deserializer: D,
) -> Result<Option<[T; 2]>, D::Error> {
    let figure = |value: Value| {
        let number = whole(&value).ok().and_then(|number| T::try_from(number).ok());
        number.ok_or_else(|| {
            serde::de::Error::custom(format!("{value} is not a whole number from 0 up"))
        })
    };
    let written = Option::<[Value; 2]>::deserialize(deserializer)?;
    written.map(|[first, second]| Ok([figure(first)?, figure(second)?])).transpose()
}

/// The problem with a file that a newer version wrote, if it is one.
pub fn newer_format(text: &str) -> Option<Problem> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(deserialize_with = "whole")]
        format: i64,
    }
    check_format(serde_json::from_str::<Versioned>(text).ok()?.format).err()
}

pub(crate) fn check_format(format: i64) -> Result<(), Problem> {
    if format > i64::from(FORMAT) {
        let cause = format!("format {format} is from a newer Quintet; this one reads {FORMAT}");
        return Err(Problem::new("format", cause));
    }
    Ok(())
}

/// JSON for people and diffs: whatever fits on a line stays on one.
pub fn write(value: &impl Serialize) -> String {
    let mut text = String::new();
    write_block(&serde_json::to_value(value).expect("keys are strings"), 0, &mut text);
    text + "\n"
}

fn write_block(value: &Value, depth: usize, out: &mut String) {
    let line = one_line(value);
    let fits = depth > 0 && 2 * depth + line.len() <= LINE_WIDTH;
    let (brackets, items): (_, Vec<_>) = match value {
        Value::Array(items) if !fits => ("[]", items.iter().map(|item| (None, item)).collect()),
        Value::Object(map) if !fits => ("{}", map.iter().map(|(k, v)| (Some(k), v)).collect()),
        _ => return out.push_str(&line),
    };
    out.push_str(&brackets[..1]);
    for (index, (key, item)) in items.into_iter().enumerate() {
        out.push_str(if index == 0 { "\n" } else { ",\n" });
        out.push_str(&"  ".repeat(depth + 1));
        out.extend(key.map(|key| label(key)));
        write_block(item, depth + 1, out);
    }
    out.extend(["\n", &"  ".repeat(depth), &brackets[1..]]);
}

fn one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(one_line).collect::<Vec<_>>().join(", "))
        }
        Value::Object(map) => {
            let fields: Vec<_> = map.iter().map(|(k, v)| label(k) + &one_line(v)).collect();
            format!("{{{}}}", fields.join(", "))
        }
        scalar => scalar.to_string(),
    }
}

fn label(key: &str) -> String {
    format!("{}: ", Value::from(key))
}
