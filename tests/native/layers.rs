//! A module may use only those that `src/lib.rs` lists before it.

use std::fs;
use std::path::{Path, PathBuf};

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| rust_files(&entry.path())).collect(),
        Err(_) => Some(path.with_extension("rs")).into_iter().filter(|file| file.exists()).collect(),
    }
}

/// The top-level modules that a text names by their path from the crate's root.
fn modules_used(text: &str) -> Vec<String> {
    let word = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    text.split("crate::").skip(1).map(word).collect()
}

#[test]
fn modules_use_only_the_layers_below_them() -> std::io::Result<()> {
    let root = fs::read_to_string(source_root().join("lib.rs"))?;
    let declared = root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    let modules: Vec<&str> = declared.map(|name| name.trim_end_matches(';')).collect();
    assert!(modules.len() > 10, "lib.rs should list the modules, but gave {modules:?}");

    for (place, module) in modules.iter().enumerate() {
        let files = rust_files(&source_root().join(module));
        assert!(!files.is_empty(), "{module} has no source");
        for file in files {
            for used in modules_used(&fs::read_to_string(&file)?) {
                // A grouped import, `crate::{a, b}`, would hide its modules from this check.
                assert!(!used.is_empty(), "{} must import each module on a line of its own", file.display());
                assert!(
                    modules[..=place].contains(&used.as_str()),
                    "{} uses {used}, which lies above it",
                    file.display()
                );
            }
        }
    }
    Ok(())
}
