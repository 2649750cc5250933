//! The program that `qm replay --native` builds and runs.

fn main() {
    quartermaster::host::replay();
}
