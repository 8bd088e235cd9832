//! Standings as text, CSV and JSON.

use super::{Row, Standings};
use crate::text::{count, list};

impl Row {
    /// "withdrawn", "for Ann", or nothing.
    pub fn remark(&self) -> String {
        let replaces =
            (!self.replaces.is_empty()).then(|| format!("for {}", list(&self.replaces, "and")));
        crate::text::join(
            replaces
                .into_iter()
                .chain(self.withdrawn.then(|| "withdrawn".to_owned())),
            "; ",
        )
    }
}

impl Standings {
    pub fn heading(&self) -> String {
        let stage = if self.finished {
            "final standings".to_owned()
        } else {
            format!("round {} of {}", self.round, self.rounds)
        };
        format!("{}, {}: {stage}", self.season, self.system.name())
    }

    /// A line for each player.
    pub fn lines(&self) -> Vec<String> {
        let line = |row: &Row| {
            let remark = Some(row.remark())
                .filter(|remark| !remark.is_empty())
                .map(|remark| format!(" ({remark})"));
            let byes = if row.byes > 0 {
                format!(", {}", count(row.byes, "bye"))
            } else {
                String::new()
            };
            let Row {
                rank,
                name,
                points,
                won,
                drawn,
                lost,
                rating,
                deviation,
                tie_breaks: [first, second, _],
                ..
            } = row;
            let unit = if *points == 1.0 { "point" } else { "points" };
            format!(
                "{rank}. {name}{}: {points} {unit} (won {won}, drawn {drawn}, lost {lost}{byes}); tie-breaks {first} and {second}; rating {rating} +/- {deviation}",
                remark.unwrap_or_default()
            )
        };
        self.rows.iter().map(line).collect()
    }

    pub fn json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    /// It starts with a byte order mark, without which Excel doesn't take it for UTF-8.
    pub fn csv(&self) -> String {
        let [first, second, _] = self.tie_breaks;
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        let heading = [
            "Rank",
            "Name",
            "Points",
            "Won",
            "Drawn",
            "Lost",
            "Byes",
            first,
            second,
            "Rating",
            "Deviation",
            "Remark",
        ];
        let written = writer.write_record(heading).and_then(|()| {
            self.rows.iter().try_for_each(|row| {
                let (results, [first, second, _]) =
                    ((row.won, row.drawn, row.lost, row.byes), row.tie_breaks);
                let (points, first, second) = (
                    row.points.to_string(),
                    first.to_string(),
                    second.to_string(),
                );
                writer.serialize((
                    row.rank,
                    as_text(&row.name),
                    points,
                    results,
                    first,
                    second,
                    row.rating,
                    row.deviation,
                    row.remark(),
                ))
            })
        });
        let bytes = written
            .ok()
            .and_then(|()| writer.into_inner().ok())
            .expect("rows of one length can be written to memory");
        format!("\u{feff}{}", String::from_utf8_lossy(&bytes))
    }
}

/// A spreadsheet would run a cell that starts like a formula, quoted or not. An apostrophe in front keeps it text.
fn as_text(cell: &str) -> String {
    let formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠']);
    if formula {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
