//! Changing a TOML file by its values. Changes to its bytes alone seldom get past the parser.

use libfuzzer_sys::fuzzer_mutate;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use toml::{Table, Value};

/// The ends of the integer types and of the scenario's ranges.
const EDGES: [i64; 14] = [
    -1_000_000,
    -1,
    0,
    1,
    2,
    12,
    250,
    255,
    1000,
    9999,
    65_535,
    1_000_000,
    0xffff_ffff,
    i64::MAX,
];

/// A libFuzzer mutator. One change in four is left to libFuzzer's own, which tries the parser.
pub fn toml(bytes: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed.into());
    let table = str::from_utf8(&bytes[..size])
        .ok()
        .filter(|_| rng.random_ratio(3, 4));
    let changed = table
        .and_then(|text| text.parse::<Table>().ok())
        .and_then(|table| {
            let (original, mut root) = (Value::Table(table.clone()), Value::Table(table));
            let mut values = Vec::new();
            list("", &original, &mut values);
            let mut skip = rng.random_range(0..values.len());
            let key = values[skip].0;
            // A value from under the same key is likely to be of the right type, and wrong here.
            values.retain(|(other, _)| *other == key);
            change(nth(&mut root, &mut skip)?, values.choose(rng)?.1, rng);
            toml::to_string(&root).ok()
        });
    match changed.filter(|text| text.len() <= most) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(bytes, size, most),
    }
}

/// Every value, with the nearest key above it.
fn list<'a>(key: &'a str, value: &'a Value, values: &mut Vec<(&'a str, &'a Value)>) {
    values.push((key, value));
    value
        .as_array()
        .into_iter()
        .flatten()
        .for_each(|item| list(key, item, values));
    value
        .as_table()
        .into_iter()
        .flatten()
        .for_each(|(key, item)| list(key, item, values));
}

/// In the order of [`list`].
fn nth<'a>(value: &'a mut Value, skip: &mut usize) -> Option<&'a mut Value> {
    let Some(left) = skip.checked_sub(1) else {
        return Some(value);
    };
    *skip = left;
    match value {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, skip)),
        Value::Table(table) => table.iter_mut().find_map(|(_, item)| nth(item, skip)),
        _ => None,
    }
}

fn change(value: &mut Value, kin: &Value, rng: &mut ChaCha8Rng) {
    let way = rng.random_range(0..4);
    match value {
        Value::Boolean(flag) => *flag ^= true,
        _ if way == 0 => *value = kin.clone(),
        Value::Integer(number) if way == 1 => *number = EDGES[rng.random_range(0..EDGES.len())],
        Value::Integer(number) => *number = number.saturating_add(rng.random_range(-3..=3)),
        Value::String(text) if way == 1 => {
            let mut bytes = [text.as_bytes(), &[0; 32]].concat();
            let size = fuzzer_mutate(&mut bytes, text.len(), text.len() + 32);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        Value::Array(items) if !items.is_empty() => {
            let [from, to] = [(); 2].map(|()| rng.random_range(0..items.len()));
            match way {
                1 if rng.random() => items.truncate(from),
                1 => drop(items.remove(from)),
                2 => items.insert(to, items[from].clone()),
                _ => items.swap(from, to),
            }
        }
        Value::Table(table) if way == 1 => table.retain(|_, _| rng.random_ratio(4, 5)),
        Value::Table(table) => {
            let pairs = kin
                .as_table()
                .into_iter()
                .flatten()
                .filter(|_| rng.random());
            table.extend(pairs.map(|(key, value)| (key.clone(), value.clone())));
        }
        _ => *value = kin.clone(),
    }
}
