//! The loader's side of the boundary, as `js/bridge/index.ts` provides it.
//!
//! It is the only way to the game, so that a recording holds all that the bot learns. A function takes and returns
//! numbers, text and lists of numbers. One that answers in words ends in `buffer` and `capacity`.
//! One that returns an `i32`, the game's code, is an intent.

macro_rules! imports {
    ($(
        $(#[doc = $doc:literal])*
        $(#[wasm_bindgen(js_name = $js_name:ident)])?
        pub fn $name:ident($($arg:ident: $type:ty),* $(,)?) $(-> $result:ty)?;
    )*) => {
        /// Of each function its names and the type of its result, as in `cpuUsed=cpu_used=f64;`.
        pub const SIGNATURES: &str =
            concat!($($(stringify!($js_name), "=",)? stringify!($name), "=", $(stringify!($result),)? ";"),*);

        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen::prelude::wasm_bindgen(js_namespace = bridge)]
        extern "C" {$(
            $(#[wasm_bindgen(js_name = $js_name)])?
            pub fn $name($($arg: $type),*) $(-> $result)?;
        )*}

        $(#[cfg(not(target_arch = "wasm32"))]
        pub fn $name($($arg: $type),*) $(-> $result)? {
            super::native::call([$(stringify!($js_name),)? stringify!($name)][0], &[$(&$arg),*])
        })*
    };
}

imports! {
    /// Writes an answer to the buffer and returns its length, or only the length if it does not fit.
    pub fn ask(question: u32, subject: u32, buffer: *mut u32, capacity: usize) -> usize;
    pub fn resolve(id: &str, buffer: *mut u32, capacity: usize) -> usize;
    #[wasm_bindgen(js_name = readHits)]
    pub fn read_hits(handles: &[u32], buffer: *mut u32, capacity: usize) -> usize;
    /// Takes [`SIGNATURES`], by which a replay tells intents, questions and output apart.
    pub fn declare(signatures: &str);
    #[wasm_bindgen(js_name = defineCodes)]
    pub fn define_codes(kinds: &str, resources: &str, parts: &str);
    /// Throws unless the loader has exactly the functions of these names.
    #[wasm_bindgen(js_name = bindTables)]
    pub fn bind_tables(questions: &str, orders: &str, properties: &str);
    #[wasm_bindgen(js_name = textAt)]
    pub fn text_at(index: u32) -> String;
    pub fn property(object: u32, property: u32) -> u32;
    /// As JSON.
    pub fn account() -> String;
    #[wasm_bindgen(js_name = cpuUsed)]
    pub fn cpu_used() -> f64;
    /// Empty for a room that does not exist.
    pub fn terrain(room: u32) -> Vec<u8>;
    #[wasm_bindgen(js_name = roomStatus)]
    pub fn room_status(room: u32) -> u32;
    pub fn notify(message: &str) -> i32;
    #[wasm_bindgen(js_name = generatePixel)]
    pub fn generate_pixel() -> i32;
    pub fn order(op: u32, actor: u32, a: u32, b: u32, c: u32) -> i32;
    pub fn spawn(spawn: u32, name: &str, body: &[u8]) -> i32;
    #[wasm_bindgen(js_name = placeSite)]
    pub fn place_site(pos: u32, kind: u32) -> i32;
    pub fn deal(order: &str, amount: u32, room: u32) -> i32;
    #[wasm_bindgen(js_name = placeOrder)]
    pub fn place_order(buys: bool, resource: u32, price: f64, amount: u32, room: u32) -> i32;
    #[wasm_bindgen(js_name = repriceOrder)]
    pub fn reprice_order(order: &str, price: f64) -> i32;
    #[wasm_bindgen(js_name = withdrawOrder)]
    pub fn withdraw_order(order: &str) -> i32;
    #[wasm_bindgen(js_name = orderPowerCreep)]
    pub fn order_power_creep(name: &str, deed: &str, power: u32, target: u32) -> i32;
    pub fn draw(room: u32, lines: &str);
    #[wasm_bindgen(js_name = drawMap)]
    pub fn draw_map(lines: &str);
    pub fn flags(words: &str, buffer: *mut u32, capacity: usize) -> usize;
    pub fn sign(creep: u32, controller: u32, text: &str) -> i32;
    /// An empty name asks for none.
    #[wasm_bindgen(js_name = askForSegment)]
    pub fn ask_for_segment(player: &str, segment: u32);
    pub fn publish(segment: u32, text: &str);
    pub fn log(line: &str);
    pub fn panicked(message: &str);
    #[wasm_bindgen(js_name = readSection)]
    pub fn read_section(name: &str, expendable: bool) -> Option<String>;
    #[wasm_bindgen(js_name = writeSection)]
    pub fn write_section(name: &str, text: &str);
    #[wasm_bindgen(js_name = setAside)]
    pub fn set_aside(name: &str, cause: &str);
    #[wasm_bindgen(js_name = defineStats)]
    pub fn define_stats(paths: &str);
    #[wasm_bindgen(js_name = writeStats)]
    pub fn write_stats(text: &str);
    #[wasm_bindgen(js_name = sendSnapshot)]
    pub fn send_snapshot(room: u32, round: u32) -> Vec<u32>;
    pub fn record(ticks: u32) -> bool;
    pub fn recording() -> String;
    #[wasm_bindgen(js_name = expectRetries)]
    pub fn expect_retries(retries: &[u32]);
    #[wasm_bindgen(js_name = memorySize)]
    pub fn memory_size() -> u32;
}
