//! Making a twin's deals and shuffles come out differently.

use estafette::unstable::scenario::{Face, Label, Side};
use estafette::unstable::view::Faces;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Twist {
    pub side: Side,
    /// The first action that it applies to, from 0.
    pub from: u32,
    /// By action and block: the faces from that deal or shuffle that are going to be shown.
    pub pinned: BTreeMap<(u32, Label), Face>,
}

impl Twist {
    pub fn during<T>(&self, play: impl FnOnce() -> T) -> T {
        let twist = self.clone();
        estafette::unstable::seat::twin::rearranging(
            move |faces, sets, action| twist.rearrange(faces, sets, action),
            play,
        )
    }

    fn rearrange(&self, faces: &mut Faces, sets: &[Vec<Label>], action: u32) {
        if self.side != faces.side || action < self.from {
            return;
        }
        for set in sets {
            let fair: Vec<_> = set.iter().map(|&label| faces.dealt(label)).collect();
            set.iter()
                .zip(self.arrange(set, &fair, action))
                .for_each(|(&label, face)| faces.deal(label, face));
        }
    }

    /// Another order for the faces of a set, with each pinned one in its place if the set has such a face.
    fn arrange(&self, set: &[Label], fair: &[Face], action: u32) -> Vec<Face> {
        let mut rng = ChaCha8Rng::seed_from_u64(u64::from(action) << 8 | u64::from(set[0].number));
        let pin = |label: &Label| self.pinned.get(&(action, *label));
        let mut attempt = || {
            let mut free = fair.to_vec();
            free.shuffle(&mut rng);
            let mut take = |face| {
                free.iter()
                    .position(|other| other == face)
                    .map(|i| free.remove(i))
            };
            let pinned: Vec<_> = set
                .iter()
                .map(|label| pin(label).and_then(&mut take))
                .collect();
            pinned
                .into_iter()
                .map(|face| face.or_else(|| free.pop()).unwrap())
                .collect::<Vec<_>>()
        };
        (0..8)
            .map(|_| attempt())
            .find(|faces| faces != fair)
            .unwrap_or(fair.to_vec())
    }
}
