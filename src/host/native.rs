//! The bridge of a native build. Each call is a line of JSON to `qm replay`, which answers it from a recording.
//! Given a file of those answers, the program runs alone, under a debugger or a profiler.
//! `deploy/replay/native.ts` is the other end.

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::fs::File;
use std::io::{BufRead, BufReader, stdin};

use serde::Deserialize;
use serde_json::{Value as Json, json};

pub trait Argument {
    fn json(&self) -> Json;

    fn as_buffer(&self) -> Option<*mut u32> {
        None
    }
}

/// What does not parse is the type's blank, as for a question that the recording cannot answer.
pub trait Returned {
    fn parse(text: Option<String>) -> Self;
}

macro_rules! plain {
    (arguments: $($argument:ty),*; whole: $($whole:ty),*; others: $($result:ty),*) => {
        $(impl Argument for $argument {
            fn json(&self) -> Json {
                json!(self)
            }
        })*
        // As wasm takes a number from JavaScript: it drops the fraction, and wraps.
        $(impl Returned for $whole {
            fn parse(text: Option<String>) -> Self {
                f64::parse(text) as i64 as Self
            }
        })*
        $(impl Returned for $result {
            fn parse(text: Option<String>) -> Self {
                text.and_then(|text| text.parse().ok()).unwrap_or_default()
            }
        })*
    };
}

plain! {
    arguments: bool, u8, u16, u32, i32, usize, f64, &str, Option<&str>, Option<u32>, &[u8], &[u32];
    whole: u8, u16, u32, i32, usize;
    others: bool, f64, String
}

impl Argument for *mut u32 {
    fn json(&self) -> Json {
        json!(0)
    }

    fn as_buffer(&self) -> Option<*mut u32> {
        Some(*self)
    }
}

impl Returned for () {
    fn parse(_: Option<String>) {}
}

impl<T: Returned> Returned for Option<T> {
    fn parse(text: Option<String>) -> Self {
        text.is_some().then(|| T::parse(text))
    }
}

impl<T: Returned> Returned for Vec<T> {
    fn parse(text: Option<String>) -> Self {
        text.unwrap_or_default().split_terminator(',').map(|item| T::parse(Some(item.into()))).collect()
    }
}

/// An export to run, or the answer to a call.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    name: String,
    args: Vec<String>,
    /// As JavaScript prints it. JSON's parser may miss the last bit of a CPU reading.
    result: Option<String>,
    words: Vec<u32>,
    /// The game threw this, or cut the tick off.
    thrown: Option<String>,
}

thread_local! {
    static INPUT: RefCell<Box<dyn BufRead>> = RefCell::new(open_input());
    static IS_ALONE: bool = std::env::args_os().len() > 1;
}

fn open_input() -> Box<dyn BufRead> {
    let Some(path) = std::env::args_os().nth(1) else { return Box::new(stdin().lock()) };
    match File::open(&path) {
        Ok(file) => Box::new(BufReader::new(file)),
        Err(error) => quit(&format!("Cannot read {} ({error})", path.display())),
    }
}

fn quit(cause: &str) -> ! {
    eprintln!("{cause}. Run 'qm replay --native' again, and use the command that it prints.");
    std::process::exit(1)
}

fn read() -> Option<Line> {
    let text = INPUT.with_borrow_mut(|input| input.lines().next())?.ok()?;
    serde_json::from_str(&text).ok().or_else(|| quit("These are not the answers of a replay"))
}

fn send(message: impl FnOnce() -> Json) {
    if !IS_ALONE.with(|&is_alone| is_alone) {
        println!("{}", message());
    }
}

pub fn call<T: Returned>(name: &str, args: &[&dyn Argument]) -> T {
    send(|| json!({ "call": name, "args": args.iter().map(|arg| arg.json()).collect::<Json>() }));
    let Some(line) = read().filter(|line| line.name == name) else {
        quit(&format!("The answers do not fit this build, which calls {name} here"))
    };
    if let Some(thrown) = line.thrown {
        fail(&thrown);
    }
    if let [.., buffer, capacity] = args
        && let Some(buffer) = buffer.as_buffer()
        && capacity.json().as_u64() >= Some(line.words.len() as u64)
    {
        // SAFETY: whoever calls the bridge lends it a buffer of `capacity` words, as to the loader.
        unsafe { buffer.copy_from_nonoverlapping(line.words.as_ptr(), line.words.len()) };
    }
    T::parse(line.result)
}

/// Ends the program where wasm would trap. Alone it aborts, so that a debugger stops with the stack whole.
pub fn fail(message: &str) -> ! {
    let backtrace = Backtrace::force_capture().to_string();
    send(|| json!({ "failed": message, "backtrace": backtrace }));
    if IS_ALONE.with(|&is_alone| is_alone) {
        eprintln!("{message}\n{backtrace}");
        std::process::abort();
    }
    std::process::exit(1)
}

/// Runs each export that the input names, until it ends.
pub fn serve(run: fn(&str, &[String]) -> Option<String>) {
    while let Some(line) = read() {
        let result = run(&line.name, &line.args);
        send(|| json!({ "returned": result }));
    }
}
