//! The durations and deadlines of XML Schema and of settings. Moments beyond the years ±9999 are clamped to that range.

use std::time::Duration;

use jiff::civil::{Date, Time};
use jiff::tz::Offset;
use jiff::{SignedDuration, Span, Timestamp};

use crate::characters::trim;

const SECONDS_PER_DAY: i64 = 86_400;
/// Far beyond any use, and small enough that adding it to a moment cannot overflow.
const DURATION_MAX: Duration = Duration::from_secs(3650 * 86_400);

/// A duration as settings write it, such as `500ms`, `1h30m` or `2d`.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let mut rest = text.trim();
    let mut milliseconds = 0u64;
    loop {
        let (count, tail) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
        let (unit, tail) = tail.split_at(tail.find(|it: char| it.is_ascii_digit()).unwrap_or(tail.len()));
        let unit_milliseconds = match unit.trim() {
            "ms" => 1,
            "s" => 1_000,
            "m" => 60_000,
            "h" => 3_600_000,
            "d" => 86_400_000,
            _ => return None,
        };
        milliseconds = milliseconds.checked_add(count.parse::<u64>().ok()?.checked_mul(unit_milliseconds)?)?;
        rest = tail;
        if rest.is_empty() {
            return Some(Duration::from_millis(milliseconds)).filter(|duration| *duration <= DURATION_MAX);
        }
    }
}

/// Adds an `xsd:duration`: first its months, staying within the month reached, then the rest.
pub fn add_duration(from: Timestamp, duration: &str) -> Option<Timestamp> {
    let duration = trim(duration);
    let (sign, duration) = duration.strip_prefix('-').map_or((1, duration), |rest| (-1, rest));
    let (months, rest) = parse_unsigned_duration(duration)?;
    let add = || {
        let moment = Offset::UTC.to_datetime(from).checked_add(Span::new().try_months(sign * months)?)?;
        Offset::UTC.to_timestamp(moment)?.checked_add(if sign < 0 { -rest } else { rest })
    };
    Some(add().unwrap_or(farthest(sign < 0)))
}

/// Reads an `xsd:dateTime` or `xsd:date`. No zone means UTC.
pub fn parse_deadline(text: &str) -> Option<Timestamp> {
    let (text, offset) = split_zone(trim(text))?;
    let (date, time) = text.split_once('T').unwrap_or((text, "00:00:00"));
    let (negative, date) = date.strip_prefix('-').map_or((false, date), |rest| (true, rest));
    let (year, month_and_day) = date.split_once('-').filter(|(year, _)| year.len() >= 4)?;
    let (month, day) = month_and_day.split_once('-')?;
    let (year, month, day) = (number(year)?, two_digits(month)?, two_digits(day)?);
    let since_midnight = parse_time(time)?;
    if year > 9999 {
        // The calendar repeats every 400 years.
        return Date::new((year % 400) as i16, month, day).ok().map(|_| farthest(negative));
    }
    let midnight = Date::new(if negative { -year } else { year } as i16, month, day).ok()?.at(0, 0, 0, 0);
    let moment = offset.to_timestamp(midnight).and_then(|midnight| midnight.checked_add(since_midnight));
    Some(moment.unwrap_or(farthest(negative)))
}

fn farthest(past: bool) -> Timestamp {
    if past { Timestamp::MIN } else { Timestamp::MAX }
}

fn parse_unsigned_duration(text: &str) -> Option<(i64, SignedDuration)> {
    let text = text.strip_prefix('P').filter(|text| !text.is_empty() && !text.ends_with('T'))?;
    let (mut date, mut time) = text.split_once('T').unwrap_or((text, ""));
    let months = take_amount(&mut date, 'Y', 12)?.saturating_add(take_amount(&mut date, 'M', 1)?);
    let whole_seconds = take_amount(&mut date, 'D', SECONDS_PER_DAY)?
        .saturating_add(take_amount(&mut time, 'H', 3600)?)
        .saturating_add(take_amount(&mut time, 'M', 60)?);
    let seconds = if time.is_empty() { SignedDuration::ZERO } else { parse_seconds(time.strip_suffix('S')?)? };
    date.is_empty().then(|| (months, seconds.saturating_add(SignedDuration::from_secs(whole_seconds))))
}

/// Takes `12H` off the front of `text`, if it has that unit.
fn take_amount(text: &mut &str, unit: char, scale: i64) -> Option<i64> {
    let Some((amount, rest)) = text.split_once(unit) else { return Some(0) };
    *text = rest;
    Some(number(amount)?.saturating_mul(scale))
}

fn parse_seconds(text: &str) -> Option<SignedDuration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    number(fraction)?;
    let nanoseconds = format!("{fraction:0<9.9}").parse().ok()?;
    Some(SignedDuration::new(number(whole)?, nanoseconds))
}

fn parse_time(text: &str) -> Option<SignedDuration> {
    let (hour, rest) = text.split_once(':')?;
    let (minute, seconds) = rest.split_once(':')?;
    let (hour, minute, second) = (two_digits(hour)?, two_digits(minute)?, two_digits(seconds.split('.').next()?)?);
    let seconds = parse_seconds(seconds)?;
    let is_end_of_day = hour == 24 && minute == 0 && seconds.is_zero();
    (is_end_of_day || Time::new(hour, minute, second, 0).is_ok())
        .then(|| SignedDuration::from_mins(i64::from(hour) * 60 + i64::from(minute)) + seconds)
}

fn split_zone(text: &str) -> Option<(&str, Offset)> {
    let sign = match text.as_bytes() {
        [.., b'Z'] => return Some((&text[..text.len() - 1], Offset::UTC)),
        [.., b'+', _, _, b':', _, _] => 1,
        [.., b'-', _, _, b':', _, _] => -1,
        _ => return Some((text, Offset::UTC)),
    };
    let (text, zone) = text.split_at(text.len() - 6);
    let minute = two_digits(&zone[4..]).filter(|&minute| minute < 60)?;
    let minutes = i32::from(two_digits(&zone[1..3])?) * 60 + i32::from(minute);
    Some((text, Offset::from_seconds(sign * minutes * 60).ok().filter(|_| minutes <= 14 * 60)?))
}

fn number(text: &str) -> Option<i64> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(i64::MAX))
}

fn two_digits(text: &str) -> Option<i8> {
    number(text).filter(|_| text.len() == 2).map(|value| value as i8)
}
