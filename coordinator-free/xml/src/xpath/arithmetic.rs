//! Arithmetic on doubles. The library's loses the sign of zero, and takes a stack frame for each operator.

use xsd_schema::xpath::ast::BinaryOpKind;

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub fn of(kind: BinaryOpKind) -> Option<Operator> {
        match kind {
            BinaryOpKind::Add => Some(Operator::Add),
            BinaryOpKind::Sub => Some(Operator::Subtract),
            BinaryOpKind::Mul => Some(Operator::Multiply),
            BinaryOpKind::Div => Some(Operator::Divide),
            BinaryOpKind::Mod => Some(Operator::Remainder),
            _ => None,
        }
    }
}

pub(super) fn calculate(operators: &[Operator], mut operands: impl Iterator<Item = f64>) -> f64 {
    let first = operands.next().expect("there is one operand more than operators");
    operators.iter().zip(operands).fold(first, |left, (operator, right)| match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Remainder => left % right,
    })
}

/// Halves go towards positive infinity.
pub(super) fn round(number: f64) -> f64 {
    (if number - number.floor() < 0.5 { number.floor() } else { number.ceil() }).copysign(number)
}
