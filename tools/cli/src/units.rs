//! Numbers as people read and write them.

use std::{ops::RangeInclusive, time::Duration};

use puzzlebase::build::Estimate;

/// `44.1 MB`.
pub fn size(bytes: impl Into<u128>) -> String {
    let bytes = bytes.into();
    let units = ["kB", "MB", "GB", "TB", "PB", "EB"].into_iter().zip(1..);
    let mut scaled = units.map(|(unit, power)| (bytes as f64 / 1000_f64.powi(power), unit));
    // From 999.95 on, a value would be printed as 1000.0.
    match scaled.find(|&(value, unit)| value < 999.95 || unit == "EB") {
        Some((value, unit)) if bytes >= 1000 => format!("{value:.1} {unit}"),
        _ => format!("{bytes} B"),
    }
}

/// `88,179,840`.
pub fn count(number: impl Into<u128>) -> String {
    let number = number.into();
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// `0.25 s`, `12 s`, `3 min`, `2.5 h`, `4.0 days`.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{seconds:.2} s"),
        ..10.0 => format!("{seconds:.1} s"),
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.1} h", seconds / 3600.0),
        _ => format!("{:.1} days", seconds / 86_400.0),
    }
}

/// A JSON number: exact up to 2^64, rounded beyond.
pub fn json_number(number: u128) -> serde_json::Value {
    u64::try_from(number).map_or_else(|_| (number as f64).into(), Into::into)
}

/// Reads `512M` and `1.5GiB` in powers of 1024, and `2GB` in powers of 1000.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim();
    let mut config = parse_size::Config::new();
    if !text.ends_with(['b', 'B']) {
        config = config.with_binary();
    }
    let bytes = config.parse_size(text).ok();
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| "write a size such as 512M or 1.5G".into())
}

/// Reads `30`, `0.5s`, `200ms`, `5m` and `1h`.
pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    fundu::parse_duration(text).map_err(|_| "give a time such as 30, 0.5s, 200ms or 5m")
}

/// The size of a table that is not built yet.
pub fn file_size(estimate: &Estimate) -> String {
    let [least, most] = [estimate.least_bytes, estimate.bytes].map(size);
    if least == most { most } else { format!("{least}, or {most} if distances pass 14") }
}

/// Reads `5`, `3..7`, `3-7`, `3..` and `..7`. Both ends count.
pub fn range<T: TryFrom<u64>>(text: &str) -> Result<RangeInclusive<T>, String> {
    let most = u64::MAX >> (64 - 8 * size_of::<T>());
    let (low, high) = ["..=", "..", "-"].iter().find_map(|between| text.split_once(between)).unwrap_or((text, text));
    let end = |end: &str, open| if end.is_empty() && !text.is_empty() { Some(open) } else { end.trim().parse().ok() };
    let ends = end(low, 0).zip(end(high, most)).filter(|(low, high)| low <= high);
    let range = ends.and_then(|(low, high)| Some(T::try_from(low).ok()?..=T::try_from(high.min(most)).ok()?));
    range.ok_or_else(|| "write a number or a range, low end first, such as 5, 3..7, 3.. or ..7".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_in_every_common_spelling() {
        for (text, bytes) in [("512M", 512 << 20), ("1.5 GiB", 3 << 29), ("2gb", 2_000_000_000), ("77", 77)] {
            assert_eq!(parse_size(text), Ok(bytes), "{text}");
        }
        for text in ["", "G", "-1G", "0", "1X", "1GBs", "1,5G", "NaN", "一G"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn numbers_are_written_for_people() {
        assert_eq!([size(999_u64), size(999_999_u64), size(44_089_920_u64)], ["999 B", "1.0 MB", "44.1 MB"]);
        assert_eq!(count(88_079_040_u64), "88,079,040");
    }
}
