//! The shape of `src/`: a group uses only those before it, no mission uses another, and no folder has an import cycle.
//! Tests may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

const GROUPS: [&str; 7] = ["kernel", "services", "colony", "missions", "empire", "app", "host"];
const TEST_ONLY: [&str; 4] = ["tests", "fake", "rig", "manual"];

/// A path from the crate's root.
type Module = Vec<String>;

/// Each module with the paths that its text names.
#[derive(Default)]
struct Sources(BTreeMap<Module, Vec<String>>);

/// `a::{b, c::{d, e}}` gives three paths.
fn expand(tree: &str) -> Vec<String> {
    let innermost = Regex::new(r"([\w:]+)::\{([^{}]*)\}").unwrap();
    let mut flat = tree.to_owned();
    while let Some(found) = innermost.captures(&flat) {
        let items = found[2].split(',').map(str::trim).filter(|item| !item.is_empty());
        let paths: Vec<_> = items.map(|item| format!("{}::{item}", &found[1])).collect();
        flat = flat.replacen(&found[0], &paths.join(","), 1);
    }
    flat.split(',').filter_map(|path| path.split_whitespace().next()).map(str::to_owned).collect()
}

impl Sources {
    fn of_crate() -> Sources {
        let mut sources = Sources::default();
        sources.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        assert!(sources.0.len() > 200, "only {} modules were found", sources.0.len());
        sources
    }

    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let module = if name == "mod" || name == "lib" {
                parent.to_vec()
            } else {
                [parent, std::slice::from_ref(&name)].concat()
            };
            match path.is_dir() {
                _ if TEST_ONLY.contains(&name.as_str()) => {}
                true => self.read(&path, &module),
                false => self.add(module, &fs::read_to_string(&path).unwrap()),
            }
        }
    }

    fn add(&mut self, module: Module, text: &str) {
        let code = Regex::new(r"(?s)//[^\n]*|#\[cfg\(test\)\]\s*mod tests \{.*").unwrap().replace_all(text, "");
        let named = Regex::new(r"\buse ([^;]*);|\b((?:crate|super)::[\w:]+)").unwrap();
        let trees = named.captures_iter(&code).filter_map(|found| found.get(1).or(found.get(2)));
        self.0.insert(module, trees.flat_map(|tree| expand(tree.as_str())).collect());
    }

    /// The module that defines what a path names, past a folder's own exports. `None` for another crate's.
    fn resolve(&self, from: &Module, path: &str) -> Option<Module> {
        let mut at = from.clone();
        for (place, word) in path.split("::").enumerate() {
            let child = [&at[..], &[word.to_owned()]].concat();
            match word {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if place == 0 => return None,
                _ => {
                    let is_own = |path: &str| !path.starts_with("crate::") && !path.starts_with("super::");
                    let is_import = |other: &&String| other.ends_with(&format!("::{word}")) && is_own(other);
                    return self.0[&at]
                        .iter()
                        .find(is_import)
                        .map_or(Some(at.clone()), |import| self.resolve(&at, import));
                }
            }
        }
        Some(at)
    }

    fn uses(&self) -> impl Iterator<Item = (&Module, Module)> {
        self.0
            .iter()
            .flat_map(move |(from, paths)| paths.iter().filter_map(move |path| Some((from, self.resolve(from, path)?))))
    }

    /// The uses between two members of a folder that lie on a cycle.
    fn cycles(&self) -> Vec<(String, String)> {
        let between_siblings = self.uses().filter_map(|(from, to)| {
            let fork = from.iter().zip(&to).position(|(a, b)| a != b)?;
            Some((from[..=fork].join("::"), to[..=fork].join("::")))
        });
        let mut edges: BTreeSet<(String, String)> = between_siblings.collect();
        loop {
            let before = edges.clone();
            edges.retain(|(from, to)| before.iter().any(|it| it.1 == *from) && before.iter().any(|it| it.0 == *to));
            if edges == before {
                return edges.into_iter().collect();
            }
        }
    }
}

#[test]
fn a_group_uses_only_those_before_it() {
    let place = |module: &Module| module.first().map(|group| GROUPS.iter().position(|it| it == group).expect(group));
    let sources = Sources::of_crate();
    let upward: Vec<_> = sources.uses().filter(|(from, to)| !from.is_empty() && place(to) > place(from)).collect();
    assert_eq!(upward, []);
}

#[test]
fn no_mission_uses_another_and_their_common_part_uses_none() {
    let sources = Sources::of_crate();
    let is_folder = |module: &[String]| sources.0.keys().any(|other| other.len() > 2 && other[..2] == module[..2]);
    let crosses = |(from, to): &(&Module, Module)| {
        from[..1] == ["missions"] && to.len() > 1 && to[0] == from[0] && from.get(1) != to.get(1) && is_folder(to)
    };
    assert_eq!(sources.uses().filter(|(from, _)| !from.is_empty()).filter(crosses).collect::<Vec<_>>(), []);
}

#[test]
fn no_folder_has_an_import_cycle() {
    assert_eq!(Sources::of_crate().cycles(), []);
}

#[test]
fn a_cycle_is_found_through_a_folders_own_exports() {
    let mut sources = Sources::default();
    let files = [("f", "pub use a::{A, other::B};"), ("f a", "use super::b::C;"), ("f b", "use crate::f::{A as D};")];
    files.into_iter().for_each(|(path, text)| sources.add(path.split(' ').map(str::to_owned).collect(), text));
    assert_eq!(sources.cycles(), [("f::a".into(), "f::b".into()), ("f::b".into(), "f::a".into())]);
}
