//! The `expect` lines of the special rules.

use crate::Checked;
use crate::expect::same;
use crate::play::Game;
use crate::setup::parse;
use crate::setup_special::{bank, bridge, marker};
use estafette::unstable::rules::{Bridges, Marker, Position, Post};
use estafette::unstable::scenario::{GroupId, Level, MarkerId, Side};

impl Game {
    pub fn expect_special(&self, words: &[&str]) -> Checked {
        let table = &self.table;
        match *words {
            ["hour", ref name @ ..] => {
                same(table.board.round_name(table.turn().round), &name.join(" "))
            }
            ["result", ref level @ ..] => same(
                table.outcome().map(|outcome| Level {
                    winner: outcome.winner,
                    degree: outcome.level,
                }),
                if level == ["none"] {
                    None
                } else {
                    Some(parse(&level.join(" "))?)
                },
            ),
            ["bridge", name, points] => {
                let state = &self.bridges()?.each[bridge(name)?];
                let expected = if points == "destroyed" {
                    (0, true)
                } else {
                    (parse(points)?, false)
                };
                same((state.points, state.destroyed), expected)
            }
            ["engineers", ref shares @ ..] if !shares.is_empty() && shares.len() % 2 == 0 => {
                shares.chunks(2).try_for_each(|share| {
                    same(
                        (share[0], self.bridges()?.each[bridge(share[0])?].engineers),
                        (share[0], parse(share[1])?),
                    )
                })
            }
            ["figures", figures] => same(self.bridges()?.figures, parse(figures)?),
            ["banks", name, south, lobau, north] => {
                let formation = self.formation(name)?;
                let found = [0, 1, 2].map(|bank| {
                    table
                        .column(formation)
                        .filter(|pair| pair.1 == bank)
                        .count()
                });
                same(found, [parse(south)?, parse(lobau)?, parse(north)?])
            }
            ["marker", ref words @ ..] => match marker(&table.board, words)? {
                (id, ["has", points]) => same(self.marker(id)?.points, parse(points)?),
                (id, post) => same(self.marker(id)?.post, self.post(post)?),
            },
            _ => Err("unknown expectation".into()),
        }
    }

    fn bridges(&self) -> Checked<&Bridges> {
        self.table.bridges().ok_or("the case has no bridges".into())
    }

    fn formation(&self, name: &str) -> Checked<GroupId> {
        let mut groups = self.table.board.groups_of(Side::French);
        let found = groups.find(|(_, group)| group.name == name && group.bank.is_some());
        found
            .map(|(id, _)| id)
            .ok_or(format!("no formation {name}"))
    }

    /// `Guard/Lobau`, or `Guard/Lobau/left` for the blocks that were left there.
    pub fn bank_position(&self, place: &str) -> Checked<Position> {
        match place.split('/').collect::<Vec<_>>()[..] {
            [name, at] => Ok(Position::Crossing(self.formation(name)?, bank(at)?)),
            [name, at, "left"] => Ok(Position::Left(self.formation(name)?, bank(at)?)),
            _ => Err(format!("no place {place}")),
        }
    }

    pub fn marker(&self, id: MarkerId) -> Checked<Marker> {
        self.table
            .markers()
            .iter()
            .copied()
            .find(|marker| marker.id == id)
            .ok_or("that marker is left out".into())
    }

    pub fn post(&self, words: &[&str]) -> Checked<Post> {
        match *words {
            ["at", name] => self.locale(name).map(Post::At),
            ["off"] => Ok(Post::Reserve),
            ["lost"] => Ok(Post::Lost),
            ["bridge"] => Ok(Post::Bridge),
            _ => Err(
                "a marker is `at` a locale, `off` the map, `lost`, or part of the `bridge`".into(),
            ),
        }
    }
}
