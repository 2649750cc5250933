//! The tables of `docs/stats.md`, and the checks on every declared key.

use crate::kernel::feature::{Outline, is_key_letter};

#[derive(Default)]
pub struct Reference {
    pub markdown: String,
    path: Vec<&'static str>,
    /// The full path of each number.
    declared: Vec<String>,
}

impl Reference {
    pub fn of_all_blocks() -> Reference {
        let mut page = Reference::default();
        crate::app::report::describe(&super::all_hooks(), &mut page);
        page
    }
}

impl Outline for Reference {
    fn heading(&mut self, title: &str) {
        self.markdown += &format!("\n## {}\n\n| Key | Value |\n|---|---|\n", title.trim());
    }

    fn key(&mut self, key: &'static str, doc: &str) {
        self.open(key);
        let path = self.path.join(".");
        assert!(!self.declared.contains(&path), "{path} is declared twice, and JSON would keep only one");
        self.declared.push(path);
        self.markdown += &format!("| `{}` | {} |\n", self.path.join("."), doc.trim());
        self.close();
    }

    fn open(&mut self, key: &'static str) {
        let bare = key.strip_prefix('<').and_then(|key| key.strip_suffix('>')).unwrap_or(key);
        assert!(!bare.is_empty() && bare.chars().all(is_key_letter), "{key} is no valid key");
        self.path.push(key);
    }

    fn close(&mut self) {
        self.path.pop();
    }
}

#[test]
fn the_keys_that_dashboards_rely_on_are_declared() {
    let fixed = "time cpu.used cpu.limit cpu.bucket gcl.level gcl.progress gcl.progressTotal governor.posture \
        governor.tier governor.memory.bytes governor.memory.pressure launch.capacity launch.leases launch.enhancements \
        faults.total rooms.<name>.controllerLevel rooms.<name>.controllerProgress rooms.<name>.controllerProgressTotal \
        rooms.<name>.energyAvailable rooms.<name>.energyCapacityAvailable rooms.<name>.storageEnergy \
        rooms.<name>.terminalEnergy";
    let declared = Reference::of_all_blocks().declared;
    for key in fixed.split(' ') {
        assert!(declared.iter().any(|path| path == key), "{key} is missing");
    }
}

#[test]
fn no_key_lies_where_exporters_write_their_own() {
    let declared = Reference::of_all_blocks().declared;
    assert!(
        !declared
            .iter()
            .filter_map(|path| path.split('.').next())
            .any(|key| ["power", "credits", "leaderboard"].contains(&key))
    );
}
