//! The geometry of locales: shared borders, and polygons that overlap. All of it is exact, in integers.

use super::{Board, Fault, Locale, Point};

type Edge = (Point, Point);

impl Locale {
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let corners = self.outline.iter().copied();
        corners.clone().zip(corners.cycle().skip(1)).filter(|(a, b)| a != b)
    }

    /// The edges of this locale that the other has too.
    pub fn border_with(&self, other: &Locale) -> Vec<Edge> {
        self.edges().filter(|&(a, b)| other.edges().any(|edge| edge == (a, b) || edge == (b, a))).collect()
    }

    /// Where the locale's number and reserve are drawn.
    pub fn middle(&self) -> Point {
        let corners = self.outline.len().max(1) as i32;
        self.centre.unwrap_or_else(|| [0, 1].map(|axis| self.outline.iter().map(|p| p[axis]).sum::<i32>() / corners))
    }

    /// Whether the outline runs anticlockwise, with the inside to the left of each edge.
    pub fn anticlockwise(&self) -> bool {
        self.edges().map(|(a, b)| turn([0, 0], a, b)).sum::<i64>() > 0
    }

    /// Whether the midpoint of `a` and `b` lies strictly inside.
    fn holds_midpoint(&self, (a, b): Edge) -> bool {
        let point = [a[0] + b[0], a[1] + b[1]];
        let mut inside = false;
        for (from, to) in self.edges().map(|(from, to)| (from.map(|n| n * 2), to.map(|n| n * 2))) {
            let side = turn(from, to, point);
            if side == 0 && (0..2).all(|i| (from[i].min(to[i])..=from[i].max(to[i])).contains(&point[i])) {
                return false;
            }
            inside ^= (from[1] > point[1]) != (to[1] > point[1]) && (side > 0) == (to[1] > from[1]);
        }
        inside
    }

    fn overlaps(&self, other: &Locale) -> bool {
        let alike = self.anticlockwise() == other.anticlockwise();
        self.edges().any(|edge| {
            // Two polygons that share an edge and lie on the same side of it overlap.
            let same_side = if alike { edge } else { (edge.1, edge.0) };
            other.holds_midpoint(edge)
                || other.holds_midpoint((edge.0, edge.0))
                || other.edges().any(|theirs| theirs == same_side || cross(edge, theirs))
        })
    }

    fn bounds(&self) -> [(i32, i32); 2] {
        [0, 1].map(|i| self.outline.iter().fold((i32::MAX, i32::MIN), |(low, high), p| (low.min(p[i]), high.max(p[i]))))
    }
}

impl Board {
    pub fn has_outlines(&self) -> bool {
        self.locales.iter().all(|locale| !locale.outline.is_empty())
    }
}

/// Positive if `c` lies to the left of the line from `a` to `b`.
fn turn(a: Point, b: Point, c: Point) -> i64 {
    let from_a = |p: Point, axis: usize| i64::from(p[axis]) - i64::from(a[axis]);
    from_a(b, 0) * from_a(c, 1) - from_a(b, 1) * from_a(c, 0)
}

fn cross(a: Edge, b: Edge) -> bool {
    let splits = |(from, to): Edge, (p, q): Edge| turn(from, to, p).signum() * turn(from, to, q).signum() < 0;
    splits(a, b) && splits(b, a)
}

pub(super) fn faults(board: &Board) -> Vec<Fault> {
    let mut faults = Vec::new();
    let bounds: Vec<_> = board.locales.iter().map(Locale::bounds).collect();
    for (i, locale) in board.locales.iter().enumerate().filter(|(_, locale)| !locale.outline.is_empty()) {
        let id = locale.number;
        let mut fault = |key: &str, message| faults.push(Fault::new(format!("locale.{i}.{key}"), message));
        if locale.edges().any(|a| locale.edges().any(|b| cross(a, b))) {
            fault("outline", format!("the outline of locale {id} crosses itself"));
        } else if !locale.holds_midpoint((locale.middle(), locale.middle())) {
            fault("centre", format!("the centre of locale {id} lies outside its outline: give a `centre` inside"));
        }
        for (other, far) in board.locales[..i].iter().zip(&bounds) {
            let near = bounds[i].iter().zip(far).all(|(a, b)| a.0 <= b.1 && b.0 <= a.1);
            let (touch, theirs) = (near && !locale.border_with(other).is_empty(), other.number);
            if near && (locale.overlaps(other) || other.overlaps(locale)) {
                fault("outline", format!("the outlines of locales {id} and {theirs} overlap"));
            } else if touch && !locale.approaches.contains_key(&theirs) {
                fault(
                    "approaches",
                    format!("the outlines of locales {id} and {theirs} touch, but they have no border"),
                );
            } else if !touch && locale.approaches.contains_key(&theirs) {
                fault("outline", format!("locales {id} and {theirs} are neighbours, but their outlines share no edge"));
            }
        }
    }
    faults
}
