//! Changes one value of an input's JSON. A change of bytes nearly always ends at the JSON's syntax.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

pub fn mutate(input: &mut [u8], size: usize, room: usize, seed: u32) -> usize {
    let mut chance = Rng::with_seed(seed.into());
    let start = input[..size].iter().position(|byte| *byte == b'{').filter(|_| chance.u8(..8) > 0);
    if let Some(start) = start
        && let Ok(mut value) = serde_json::from_slice::<Value>(&input[start..size])
    {
        let other = any_part(&mut value, &mut chance).clone();
        change(any_part(&mut value, &mut chance), other, &mut chance);
        let written = value.to_string();
        let end = start + written.len();
        if end <= room {
            input[start..end].copy_from_slice(written.as_bytes());
            return end;
        }
    }
    fuzzer_mutate(input, size, room)
}

fn parts(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(parts).sum(),
        Value::Object(fields) => fields.values().map(parts).sum(),
        _ => 0,
    }
}

/// Each part is as likely as any other, however deep it lies.
fn any_part<'a>(mut value: &'a mut Value, chance: &mut Rng) -> &'a mut Value {
    let mut left = chance.usize(..parts(value));
    while left > 0 {
        left -= 1;
        let children: Vec<&mut Value> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => unreachable!("a scalar has no part but itself"),
        };
        let holds = |child: &&mut Value| left.checked_sub(parts(child)).map(|rest| left = rest).is_none();
        value = children.into_iter().find(holds).expect("one of them holds it");
    }
    value
}

fn change(value: &mut Value, other: Value, chance: &mut Rng) {
    match value {
        _ if chance.u8(..8) == 0 => *value = if chance.bool() { other } else { Value::Null },
        Value::String(text) => {
            let mut bytes = std::mem::take(text).into_bytes();
            let size = bytes.len();
            bytes.resize(size + 64, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 64);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        Value::Number(_) => {
            let edges = json!([
                0,
                1,
                2,
                3,
                -1,
                255,
                65535,
                i32::MAX,
                u32::MAX,
                i64::MAX,
                i64::MIN,
                u64::MAX,
                1e300,
                0.5
            ]);
            *value = edges.get(chance.usize(..18)).cloned().unwrap_or_else(|| chance.u16(..600).into());
        }
        Value::Array(items) if !items.is_empty() => match chance.usize(..items.len()) {
            at if chance.bool() => items.push(items[at].clone()),
            at => items.truncate(at),
        },
        Value::Object(fields) if !fields.is_empty() => {
            let mut kept =
                (0..).zip(std::iter::repeat(chance.usize(..fields.len()))).map(|(at, gone)| at != gone);
            fields.retain(|_, _| kept.next() == Some(true));
        }
        Value::Bool(truth) => *truth = !*truth,
        _ => *value = other,
    }
}
