//! Numbers as digits. None passes through a float, so none loses precision.

use std::borrow::Cow;

use crate::shapes::Scalar;

/// Exponents up to this are written out, since XPath 1.0 reads none. Larger ones would let a few bytes become many.
const EXPONENT_MAX: u32 = 40;

struct Number<'a> {
    negative: bool,
    whole: &'a str,
    fraction: Option<&'a str>,
    exponent: Option<&'a str>,
}

impl<'a> Number<'a> {
    /// Takes the forms of XML Schema, which include those of JSON.
    fn parse(text: &'a str) -> Option<Number<'a>> {
        let unsigned = |text: &'a str| text.strip_prefix(['+', '-']).unwrap_or(text);
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let (mantissa, exponent) = split(unsigned(text), &['e', 'E']);
        let (whole, fraction) = split(mantissa, &['.']);
        let is_valid = !matches!(mantissa, "" | ".")
            && is_digits(whole)
            && fraction.is_none_or(is_digits)
            && exponent.map(unsigned).is_none_or(|digits| !digits.is_empty() && is_digits(digits));
        is_valid.then_some(Number { negative: text.starts_with('-'), whole, fraction, exponent })
    }

    fn without_exponent(&self, exponent: &str) -> Option<String> {
        let exponent = exponent.parse::<i32>().ok().filter(|exponent| exponent.unsigned_abs() <= EXPONENT_MAX)?;
        let padding = "0".repeat(exponent.unsigned_abs() as usize);
        let fraction = self.fraction.unwrap_or("");
        let (digits, point) = if exponent < 0 {
            ([&padding, self.whole, fraction].concat(), self.whole.len())
        } else {
            (
                [self.whole, fraction, &padding[fraction.len().min(padding.len())..]].concat(),
                self.whole.len() + padding.len(),
            )
        };
        let (whole, fraction) = digits.split_at(point);
        Some(Number { whole, fraction: Some(fraction), exponent: None, ..*self }.pieces().concat())
    }

    /// Together, the number as JSON allows it: no plus sign, no leading zeros, digits on both sides of a point.
    fn pieces(&self) -> [&'a str; 6] {
        let whole = self.whole.trim_start_matches('0');
        let (fraction, exponent) = (self.fraction.unwrap_or(""), self.exponent.unwrap_or(""));
        let only_if = |condition, piece| if condition { piece } else { "" };
        [
            only_if(self.negative, "-"),
            if whole.is_empty() { "0" } else { whole },
            only_if(!fraction.is_empty(), "."),
            fraction,
            only_if(!exponent.is_empty(), "e"),
            exponent,
        ]
    }
}

fn split<'a>(text: &'a str, separators: &[char]) -> (&'a str, Option<&'a str>) {
    text.split_once(separators).map_or((text, None), |(before, after)| (before, Some(after)))
}

fn is_within(integer: &str, min: i128, max: i128) -> bool {
    (min..=max).contains(&integer.parse().unwrap_or(if integer.starts_with('-') { i128::MIN } else { i128::MAX }))
}

/// The text of a JSON number in XML, if it is a value of that kind.
pub(super) fn to_xml(json: &str, scalar: Scalar) -> Option<Cow<'_, str>> {
    let number = Number::parse(json)?;
    let plain = match number.exponent {
        None => Some(Cow::Borrowed(json)),
        Some(exponent) => number.without_exponent(exponent).map(Cow::Owned),
    };
    match scalar {
        Scalar::String | Scalar::Boolean => None,
        Scalar::Any | Scalar::Float => plain.or(Some(json.into())),
        Scalar::Decimal => plain,
        Scalar::Integer { min, max } => {
            let mut plain = plain?;
            if let Some(point) = plain.find('.') {
                let fraction = plain.to_mut().split_off(point);
                fraction[1..].bytes().all(|digit| digit == b'0').then_some(())?;
            }
            is_within(&plain, min, max).then_some(plain)
        }
    }
}

/// The pieces of the JSON number for a text from XML, if it is a value of that kind.
pub(super) fn to_json(xml: &str, scalar: Scalar) -> Option<[&str; 6]> {
    let number = Number::parse(xml)?;
    let fits = match scalar {
        Scalar::Any | Scalar::String | Scalar::Boolean => false,
        Scalar::Float => true,
        Scalar::Decimal => number.exponent.is_none(),
        Scalar::Integer { min, max } => number.exponent.or(number.fraction).is_none() && is_within(xml, min, max),
    };
    fits.then(|| number.pieces())
}
