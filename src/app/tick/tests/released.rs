//! What a release saved is read without the loss of any field.

use std::collections::BTreeMap;
use std::fs;
use std::rc::Rc;

use serde_json::Value as Json;

use crate::app::empire::Empire;
use crate::kernel::world::fake::FakeHost;

/// The first path at which `new` lacks something that `old` has.
fn loss(old: &Json, new: &Json) -> Option<String> {
    match (old, new) {
        (Json::Object(old), Json::Object(_)) => {
            old.iter().find_map(|(key, it)| Some(format!(".{key}{}", loss(it, &new[key])?)))
        }
        (Json::Array(old), Json::Array(_)) => {
            old.iter().enumerate().find_map(|(at, it)| Some(format!("[{at}]{}", loss(it, &new[at])?)))
        }
        _ => (old != new).then(|| format!(": {old} became {new}")),
    }
}

fn reload(sections: &BTreeMap<String, Json>) -> BTreeMap<String, Json> {
    let host = Rc::new(FakeHost::default());
    host.record_mut().sections = sections.iter().map(|(name, section)| (name.clone(), section.to_string())).collect();
    let mut read = BTreeMap::new();
    Empire::new(host.clone()).each_section(&mut |world, section| {
        section.load(world.host());
        read.insert(section.name().to_owned(), section.data());
    });
    assert_eq!(host.record().aside, BTreeMap::new());
    read
}

#[test]
fn every_section_of_every_release_is_read_whole() {
    let releases = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released")).unwrap();
    let files =
        releases.flat_map(|release| fs::read_dir(release.unwrap().path()).unwrap()).map(|file| file.unwrap().path());
    let memories: Vec<_> = files.filter(|path| path.to_string_lossy().ends_with(".memory.json")).collect();
    assert!(memories.len() >= 3);
    for path in memories {
        let memory: BTreeMap<String, Json> = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        let sections = memory.into_iter().filter_map(|(key, it)| Some((key.strip_prefix("qm_")?.to_owned(), it)));
        let sections: BTreeMap<_, _> = sections.filter(|(_, section)| section.get("data").is_some()).collect();
        let mut read = reload(&sections);
        let expansion = read["expansion"].clone();
        read.get_mut("colonising").unwrap()["expansion"] = expansion;
        for (name, section) in &sections {
            assert_eq!(loss(&section["data"], &read[name]), None, "{name} in {}", path.display());
        }
    }
}

#[test]
fn expansion_takes_its_state_from_the_section_that_once_held_it() {
    let old = serde_json::json!({ "v": 1, "data": { "expansion": { "tried": { "W1N1": 70 } } } });
    assert_eq!(reload(&[("colonising".into(), old)].into())["expansion"]["tried"]["W1N1"], 70);
}
