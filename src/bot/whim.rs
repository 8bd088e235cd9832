//! Leanings that make one plan differ from another.

#[derive(Clone, Copy)]
pub struct Whim {
    numbers: [u8; 16],
    /// How far they count, from 0 to 1.
    pub sway: f32,
}

impl Whim {
    /// Made from the game's id, so that games differ but a plan is kept to from turn to turn.
    pub fn usual(numbers: [u8; 16]) -> Whim {
        Whim { numbers, sway: 0.1 }
    }

    pub fn wild(numbers: [u8; 16]) -> Whim {
        Whim { numbers, sway: 1.0 }
    }

    /// From 0 to 1.
    pub fn about(self, subject: usize) -> f32 {
        f32::from(self.numbers[subject % 16] ^ self.numbers[subject / 16 % 16].rotate_left(3))
            / 255.0
    }
}
