use std::cell::RefCell;

use serde_json::json;

use super::*;

#[derive(Default)]
pub struct Shelf {
    pub text: RefCell<Option<String>>,
    pub aside: RefCell<Option<String>>,
}

impl MemoryBackend for Shelf {
    fn read_section(&self, _: &str, _: bool) -> Option<String> {
        self.text.borrow().clone()
    }

    fn write_section(&self, _: &str, text: &str) {
        self.text.replace(Some(text.to_owned()));
    }

    fn set_aside(&self, _: &str, _: &str) {
        self.aside.replace(self.text.take());
    }
}

/// Version 1 was a bare number, version 2 a list, version 3 has named fields.
#[derive(Default, Serialize, Deserialize)]
struct Tally {
    counts: Vec<u32>,
    #[serde(skip)]
    dirty: Dirty,
}

impl Section for Tally {
    const NAME: &'static str = "tally";
    const VERSION: u32 = 3;

    fn dirty(&mut self) -> &mut Dirty {
        &mut self.dirty
    }

    fn migrate(from: u32, data: Json) -> Result<Json, String> {
        match from {
            1 => Ok(json!([data])),
            2 => Ok(json!({ "counts": data })),
            _ => Err("too old".into()),
        }
    }
}

fn open(text: &str) -> (Shelf, Tally) {
    let shelf = Shelf::default();
    shelf.write_section("tally", text);
    let mut tally = Tally::default();
    tally.load(&shelf);
    (shelf, tally)
}

#[test]
fn old_versions_pass_through_every_migration() {
    assert_eq!(open(r#"{"v":1,"data":7}"#).1.counts, [7]);
    assert_eq!(open(r#"{"v":2,"data":[7,8]}"#).1.counts, [7, 8]);
}

#[test]
fn an_unreadable_section_is_set_aside_and_replaced() {
    for text in [r#"{"v":3,"data":{"counts":"x"}}"#, r#"{"v":0,"data":1}"#, r#"{"v":3}"#, "[]", "17"] {
        let (shelf, mut tally) = open(text);
        tally.save_if_due(&shelf, 1, 0);
        assert_eq!(shelf.aside.take().as_deref(), Some(text));
        assert_eq!(shelf.text.take().as_deref(), Some(r#"{"v":3,"data":{"counts":[]}}"#));
    }
}

#[test]
fn the_cause_names_the_field_that_cannot_be_read() {
    let Err(Unusable::Unreadable(cause)) = read::<Tally>(r#"{"v":3,"data":{"counts":[1,"x"]}}"#) else { panic!() };
    assert!(cause.starts_with(r#"counts[1]: invalid type: string "x""#), "{cause}");
}

#[test]
fn a_newer_section_is_never_overwritten() {
    let newer = r#"{"v":4,"shape":"unknown"}"#;
    let (shelf, mut tally) = open(newer);
    tally.dirty.mark();
    tally.save_if_due(&shelf, 1, 0);
    assert_eq!(shelf.text.take().as_deref(), Some(newer));
}

#[test]
fn decisions_are_saved_at_once_and_evidence_on_a_stagger() {
    let (shelf, mut tally) = (Shelf::default(), Tally::default());
    let mut saves = Vec::new();
    for now in 1..=620 {
        tally.dirty.mark_evidence();
        if now == 560 {
            tally.dirty.mark();
        }
        tally.save_if_due(&shelf, now, 10);
        saves.extend(shelf.text.take().map(|_| now));
    }
    assert!(saves.ends_with(&[490, 540, 560, 590]), "{saves:?}");
    assert!(saves.windows(2).all(|pair| pair[1] - pair[0] <= pair[1].div_ceil(8)), "a young instance saves sooner");
}
