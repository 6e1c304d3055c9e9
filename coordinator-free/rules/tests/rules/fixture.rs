//! Sending messages, and saying what follows.

use staffel_rules::{Consignment, Message, Optimisation, Pending, Sequel, Stratum};
use uuid::Uuid;

use crate::serial::Serial;

pub fn consignment(number: u128, queue: &str, text: &str) -> Consignment {
    Consignment::of(Pending::new(Uuid::from_u128(number), queue, Message::stored(text.into())))
}

/// It has the queues `in` and `out` besides.
pub fn serial(rules: &str) -> Serial {
    Serial::new(&format!("create queue in; create queue out; {rules}"), Optimisation::Full)
}

impl Serial {
    pub fn send(&mut self, queue: &str, text: &str) -> Stratum {
        self.process(consignment(1, queue, text), false)
    }

    /// All that a message to `in` leads to.
    pub fn tell(&mut self, text: &str) -> String {
        let Stratum { processed, leaving } = self.send("in", text);
        let processed = processed.iter().skip(1).map(|it| it.pending.message.text().to_owned());
        let leaving = leaving.iter().map(|it| match &it.sequel {
            Sequel::Park(Some(part), why) => {
                let (name, ..) = self.application.parts().nth(self.application.number(*part) as usize).unwrap();
                format!("{name} parks {}: {why}", it.consignment.messages[0].message.text())
            }
            other => format!("{other:?} {:?}", Vec::from_iter(it.consignment.messages.iter().map(|it| &it.message))),
        });
        Vec::from_iter(processed.chain(leaving)).join(" ")
    }
}
