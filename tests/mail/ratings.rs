//! Ratings, against Glickman's "Example of the Glicko-2 system".

use super::club::{Club, GAME, JOIN};
use std::f64::consts::PI;

/// The rating, its deviation and the volatility.
type Rating = [f64; 3];

pub const NEWCOMER: Rating = [1500.0, 350.0, 0.06];

/// One rating period by the paper's steps 2 to 8, with τ = 0.5.
pub fn glicko([rating, deviation, sigma]: Rating, games: &[(Rating, f64)]) -> Rating {
    const SCALE: f64 = 173.7178;
    let (mu, phi) = ((rating - 1500.0) / SCALE, deviation / SCALE);
    let (mut information, mut surprise) = (0.0, 0.0);
    for &([rating, deviation, _], score) in games {
        let g = 1.0 / (1.0 + 3.0 * (deviation / SCALE / PI).powi(2)).sqrt();
        let expected = 1.0 / (1.0 + (-g * (mu - (rating - 1500.0) / SCALE)).exp());
        information += g * g * expected * (1.0 - expected);
        surprise += g * (score - expected);
    }
    let (v, a) = (1.0 / information, (sigma * sigma).ln());
    let f = |x: f64| {
        let spread = phi * phi + v + x.exp();
        x.exp() * ((v * surprise).powi(2) - spread) / (2.0 * spread * spread) - (x - a) / 0.25
    };
    let halve = |(low, high): (f64, f64), _| match (low + high) / 2.0 {
        middle if f(middle) > 0.0 => (middle, high),
        middle => (low, middle),
    };
    let sigma = ((0..60).fold((a - 5.0, a + 5.0), halve).0 / 2.0).exp();
    let phi = 1.0 / (1.0 / (phi * phi + sigma * sigma) + information).sqrt();
    [
        1500.0 + SCALE * (mu + phi * phi * surprise),
        SCALE * phi,
        sigma,
    ]
}

#[test]
fn the_formula_gives_the_papers_example() {
    let games = [
        ([1400.0, 30.0, 0.06], 1.0),
        ([1550.0, 100.0, 0.06], 0.0),
        ([1700.0, 300.0, 0.06], 0.0),
    ];
    let [rating, deviation, sigma] = glicko([1500.0, 200.0, 0.06], &games);
    assert!(
        (rating - 1464.06).abs() < 0.02
            && (deviation - 151.52).abs() < 0.01
            && (sigma - 0.05999).abs() < 1e-5
    );
}

#[test]
fn ratings_carry_across_seasons_and_follow_the_game_files() {
    let mut club = Club::playing("");
    let ratings = |club: &Club, flags: &str| {
        let standings = club.folder.json(&format!("league standings judge {flags}"));
        [0, 1].map(|row| {
            ["rating", "deviation"].map(|name| standings["rows"][row][name].as_f64().unwrap())
        })
    };
    let shown = |ratings: [Rating; 2]| ratings.map(|rating| [rating[0].round(), rating[1].round()]);
    club.play("ann", "resign");
    let [bob, ann] = [1.0, 0.0].map(|score| glicko(NEWCOMER, &[(NEWCOMER, score)]));
    club.start("");
    ["ann", "bob"]
        .into_iter()
        .for_each(|name| club.play(name, JOIN));
    club.play("bob", "resign");
    assert_eq!(ratings(&club, "--season 1"), shown([bob, ann]));
    assert_eq!(
        ratings(&club, ""),
        shown([glicko(ann, &[(bob, 1.0)]), glicko(bob, &[(ann, 0.0)])])
    );

    // With the first game annulled, the second is a game between newcomers.
    club.command(&format!("moderate {GAME} annul --reason 'A sample reason'"));
    assert_eq!(ratings(&club, ""), shown([bob, ann]));
}
