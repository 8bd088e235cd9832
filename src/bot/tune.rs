//! TEMPORARY
use std::cell::{Cell, RefCell};
thread_local! {
    pub static SIDE: Cell<usize> = const { Cell::new(0) };
    pub static QUICK: Cell<bool> = const { Cell::new(false) };
    pub static K: RefCell<[[f32; 64]; 2]> = const { RefCell::new([[1.0; 64]; 2]) };
}
pub fn quick() -> bool { QUICK.get() }
#[inline]
pub fn k(i: usize, v: f32) -> f32 { v * K.with_borrow(|k| k[SIDE.get()][i]) }
pub fn load() {
    K.set(["KA", "KF"].map(|v| { let mut m = [1.0; 64]; for v in ["K", v] {
    if let Ok(t) = std::env::var(v) { for p in t.split_whitespace() { let (a, b) = p.split_once('=').unwrap(); m[a.parse::<usize>().unwrap()] = b.parse().unwrap(); } } } m }));
    QUICK.set(std::env::var_os("QUICK").is_some());
}
pub fn spsa(list: &str) {
    use rand::{RngExt, SeedableRng};
    use crate::play::sparring::*;
    use crate::scenario::*;
    load();
    QUICK.set(true);
    let pairings: Vec<_> = list.split(',').map(|n| Pairing { board: std::sync::Arc::new(read(built_in(n).unwrap()).unwrap()), rules: Default::default(), without: vec![], players: BySide::default() }).collect();
    let mut th = K.with_borrow(|k| k[0].map(f32::ln));
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(std::process::id().into());
    for it in 0.. {
        let d: [f32; 64] = std::array::from_fn(|_| if rng.random() { 1.0 } else { -1.0 });
        let v = |s: f32| -> [f32; 64] { std::array::from_fn(|i| (th[i] + s * 0.35 * d[i]).exp()) };
        let (p, seed) = (&pairings[it % pairings.len()], rng.random_range(0..100000));
        let score = |k| { K.set(k); let Ok(b) = p.play(seed) else { return 0.0 }; let t = &b.table;
            let w = b.outcome.winner.map_or(0.0, |w| if w == Side::Austrian { 1.0 } else { -1.0 });
            let sight = crate::view::Faces::new(&t.board, Side::Austrian);
            let f = super::field::Field::new(crate::view::Sight { table: t, faces: &sight }, &super::ground::Ground::new(t));
            0.6 * w + 0.4 * super::objectives::Objectives::new(t).standing(&f, Side::Austrian) + 0.03 * (f32::from(t.army(Side::French).losses) - f32::from(t.army(Side::Austrian).losses)) };
        let g = score([v(1.0), v(-1.0)]) - score([v(-1.0), v(1.0)]);
        for i in 0..64 { th[i] = (th[i] * 0.9998 + 0.006 * g * d[i]).clamp(-1.5, 1.5); }
        if it % 100 == 99 { println!("{it} {}", (0..64).map(|i| format!("{i}={:.2}", th[i].exp())).collect::<Vec<_>>().join(" ")); }
    }
}
