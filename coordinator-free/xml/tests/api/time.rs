use jiff::Timestamp;
use staffel_xml::{add_duration, parse_deadline};

#[track_caller]
fn check(read: fn(&str) -> Option<Timestamp>, valid: &[(&str, &str)], invalid: &[&str]) {
    for (text, expected) in valid {
        assert_eq!(read(text), Some(expected.parse().unwrap()), "{text}");
    }
    for text in invalid {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn durations() {
    check(
        |text| add_duration("2024-01-31T00:00:00Z".parse().unwrap(), text),
        &[
            (" PT1S\n", "2024-01-31T00:00:01Z"),
            ("PT0.25S", "2024-01-31T00:00:00.25Z"),
            ("PT0.1234567891S", "2024-01-31T00:00:00.123456789Z"),
            ("P1M", "2024-02-29T00:00:00Z"),
            ("PT1M", "2024-01-31T00:01:00Z"),
            ("P1M1D", "2024-03-01T00:00:00Z"),
            ("P1Y2M3DT4H5M6S", "2025-04-03T04:05:06Z"),
            ("P0Y0M0DT0H0M1.0S", "2024-01-31T00:00:01Z"),
            ("-P2MT1S", "2023-11-29T23:59:59Z"),
            ("PT100H", "2024-02-04T04:00:00Z"),
        ],
        &["", "P", "PT", "P1DT", "P1W", "PT1.5H", "5", "P1S", "P-1D", "P1D1M", "PT1S1M", "PT1.S", "+P1D", "p1d", "PTé"],
    );
}

#[test]
fn deadlines() {
    check(
        parse_deadline,
        &[
            ("2024-02-29T12:30:00Z", "2024-02-29T12:30:00Z"),
            (" 2024-02-29T12:30:00.5 ", "2024-02-29T12:30:00.5Z"),
            ("2024-02-29T12:30:00+02:00", "2024-02-29T10:30:00Z"),
            ("2024-12-31T24:00:00", "2025-01-01T00:00:00Z"),
            ("2024-02-29", "2024-02-29T00:00:00Z"),
            ("2024-02-29-05:00", "2024-02-29T05:00:00Z"),
        ],
        &["", "5", "2023-02-29", "24-01-01", "2024-1-1", "2024-01-01T12:30", "2024-01-01T24:00:01", "2024-01-01+15:00"],
    );
}

#[test]
fn what_lies_beyond_the_calendar_is_clamped() {
    assert_eq!(parse_deadline("9999-12-31T23:59:59Z"), Some(Timestamp::MAX));
    assert_eq!(parse_deadline("123456-01-01"), Some(Timestamp::MAX));
    assert_eq!(add_duration(Timestamp::UNIX_EPOCH, "P99999999999999999999Y"), Some(Timestamp::MAX));
    assert_eq!(add_duration(Timestamp::UNIX_EPOCH, "-P99999999999999999999DT9.9S"), Some(Timestamp::MIN));
}
