//! A board of any size.

/// Square locales, `metres` wide, numbered row by row. The Austrians enter at 1, and the French stand in the last.
pub fn grid(columns: i32, rows: i32, metres: i32) -> String {
    let last = columns * rows;
    let mut text = format!(
        r#"format = 1
        name = "grid"
        title = "Grid"
        rounds = ["Dawn", "Noon", "Dusk"]
        morale = {{ austrian = 5, french = 5 }}
        victory = {{ side = "austrian", colours = 1, objectives = {{ hill = [{last}] }} }}
        entry = [{{ name = "Gate", locale = 1, road = "Way" }}]
        road = [{{ name = "Way", class = "primary", through = [1, 2] }}]
        group = [
            {{ name = "Guard", side = "french", blocks = {{ inf2 = 1, cav2 = 1 }}, setup = [{last}, {last}] }},
            {{ name = "Host", side = "austrian", blocks = {{ inf3 = 3 }}, from = "Dawn", entries = ["Gate"] }},
        ]
        "#
    );
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let number = |x, y| {
            ((0..columns).contains(&x) && (0..rows).contains(&y)).then_some(1 + x + y * columns)
        };
        let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            .into_iter()
            .filter_map(|(x, y)| number(x, y));
        let approaches: Vec<_> = neighbours
            .map(|n| format!(r#"{n} = "wide inf1 cav9""#))
            .collect();
        let outline = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
            .map(|corner| corner.map(|n| n * metres));
        let (id, approaches) = (1 + x + y * columns, approaches.join(", "));
        text += &format!(
            "[[locale]]\nnumber = {id}\nname = \"Field {id}\"\ncapacity = 4\nground = \"woods\"\n"
        );
        text += &format!("approaches = {{ {approaches} }}\noutline = {outline:?}\n");
    }
    text
}
