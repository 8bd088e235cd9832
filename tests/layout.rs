//! The modules depend on each other in the order that `src/lib.rs` lists them, and so have no cycle.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The first word of each path that starts at `crate::`, as in `crate::a::b` or `crate::{a, b::c}`.
fn used(source: &str) -> Vec<&str> {
    let paths = source
        .split("crate::")
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
    paths
        .filter_map(|path| {
            path.trim()
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
        })
        .collect()
}

#[test]
fn a_module_uses_only_those_in_the_groups_above_it() {
    let is_module = |line: &'static str| line.strip_prefix("mod ")?.strip_suffix(';');
    let groups: Vec<Vec<_>> = include_str!("../src/lib.rs")
        .split("\n\n")
        .map(|group| group.lines().filter_map(is_module).collect())
        .collect();
    let (modules, mut uses) = (groups.concat(), 0);
    for (height, module) in groups
        .iter()
        .enumerate()
        .flat_map(|(i, group)| group.iter().map(move |name| (i, name)))
    {
        let above = groups[..height].concat();
        for path in sources(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("src")
                .join(module),
        ) {
            let source = std::fs::read_to_string(&path).unwrap();
            for other in used(&source)
                .into_iter()
                .filter(|other| other != module && modules.contains(other))
            {
                assert!(
                    above.contains(&other),
                    "{} uses {other}, which is not above {module}",
                    path.display()
                );
                uses += 1;
            }
        }
    }
    assert!(uses > modules.len());
}
