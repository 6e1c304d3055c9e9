//! A colour for each domain. Red is left to the arrows that cross a border.

use staffel_bpel::placement::DomainId;

const CHOSEN: [u32; 12] = [
    0x2563c9, 0xf08c1a, 0x1f8a4c, 0x8a45c4, 0x22c1d6, 0xe8cf2a, 0xf28ac0, 0x85552f, 0x9bd13c, 0x5f6b7a, 0x0b5a63,
    0x8f1d66,
];

pub const WHITE: Colour = Colour([255; 3]);
pub const INK: Colour = Colour([0x1c, 0x23, 0x2d]);
pub const NIGHT: Colour = Colour([0x12, 0x16, 0x1c]);

#[derive(Clone, Copy)]
pub struct Colour([u8; 3]);

impl Colour {
    /// After the chosen colours come paler and darker ones by turns.
    pub fn of(domain: DomainId) -> Colour {
        let index = domain.0 as usize;
        let [_, rgb @ ..] = CHOSEN[index % CHOSEN.len()].to_be_bytes();
        let (other, percent) =
            [(WHITE, 100), (WHITE, 50), (INK, 55), (WHITE, 75), (INK, 78), (WHITE, 30)][index / CHOSEN.len()];
        Colour(rgb).over(other, percent)
    }

    pub fn over(self, ground: Colour, percent: u32) -> Colour {
        let mix =
            |channel: usize| u32::from(self.0[channel]) * percent + u32::from(ground.0[channel]) * (100 - percent);
        Colour(std::array::from_fn(|channel| (mix(channel) / 100) as u8))
    }

    /// For text on it.
    pub fn contrast(self) -> Colour {
        let [red, green, blue] = self.0.map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 135_000 { INK } else { WHITE }
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
