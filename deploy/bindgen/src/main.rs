//! Writes `quartermaster.js` and `quartermaster_bg.wasm` for a compiled module.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        bail!("usage: quartermaster-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("quartermaster")
        .no_modules(true)?
        .typescript(false)
        .remove_producers_section(true)
        .generate(folder)
}
