/// Is told the declared keys. A key in angle brackets stands for any name.
pub trait Outline {
    fn heading(&mut self, _title: &str) {}
    fn key(&mut self, key: &'static str, doc: &str);
    fn open(&mut self, key: &'static str);
    fn close(&mut self);
}

/// One owner's keys.
pub struct Block<Write> {
    pub write: Write,
    pub describe: fn(&mut dyn Outline),
}

/// Declares a block of stats. Each key is written once, and gives both its JSON and its line in `docs/stats.md`.
///
/// ```text
/// /// The heading in the docs
/// NAME(cx: &Context) {                     // or (cx: &Context, room: &Room)
///     let pattern = value;
///     if let pattern = value => { ... }       // keys that exist only then
///     /// What it means.
///     "key" = number;                         // left out when it is `None` or not finite
///     "key" { ... }                           // an object
///     /// What each means.
///     "<name>" in pairs;                      // a number for each (name, number)
///     "<name>" for (name, item) in pairs => { ... }    // an object for each
/// }
/// ```
macro_rules! stats {
    ($(#[doc = $title:literal])+ $name:ident($($arg:ident: $type:ty),+) { $($body:tt)* }) => {
        $(#[doc = $title])+
        pub(super) const $name: $crate::kernel::feature::Block<fn(&mut $crate::kernel::feature::Writer, $($type),+)> = $crate::kernel::feature::Block {
            write: |out, $($arg),+| { stats!(@write out; $($body)*); },
            describe: |page| {
                page.heading(concat!($($title),+));
                stats!(@describe page; $($body)*);
            },
        };
    };

    (@write $out:ident;) => {};
    (@write $out:ident; let $pattern:pat = $value:expr; $($rest:tt)*) => {
        let $pattern = $value;
        stats!(@write $out; $($rest)*);
    };
    (@write $out:ident; if let $pattern:pat = $value:expr => { $($body:tt)* } $($rest:tt)*) => {
        if let $pattern = $value {
            stats!(@write $out; $($body)*);
        }
        stats!(@write $out; $($rest)*);
    };
    (@write $out:ident; $(#[doc = $doc:literal])+ $key:literal = $value:expr; $($rest:tt)*) => {
        $out.number($key, $crate::kernel::feature::Figure::figure($value));
        stats!(@write $out; $($rest)*);
    };
    (@write $out:ident; $(#[doc = $doc:literal])+ $key:literal in $pairs:expr; $($rest:tt)*) => {
        for (name, value) in $pairs {
            $out.number_named(&name, $crate::kernel::feature::Figure::figure(value));
        }
        stats!(@write $out; $($rest)*);
    };
    (@write $out:ident; $key:literal { $($body:tt)* } $($rest:tt)*) => {
        $out.open($key);
        { stats!(@write $out; $($body)*); }
        $out.close();
        stats!(@write $out; $($rest)*);
    };
    (@write $out:ident; $key:literal for ($name:ident, $item:pat) in $pairs:expr => { $($body:tt)* } $($rest:tt)*) => {
        for ($name, $item) in $pairs {
            $out.open_named(&$name);
            stats!(@write $out; $($body)*);
            $out.close();
        }
        stats!(@write $out; $($rest)*);
    };

    (@describe $page:ident;) => {};
    (@describe $page:ident; let $pattern:pat = $value:expr; $($rest:tt)*) => {
        stats!(@describe $page; $($rest)*);
    };
    (@describe $page:ident; if let $pattern:pat = $value:expr => { $($body:tt)* } $($rest:tt)*) => {
        stats!(@describe $page; $($body)*);
        stats!(@describe $page; $($rest)*);
    };
    (@describe $page:ident; $(#[doc = $doc:literal])+ $key:literal $(=)? $(in)? $value:expr; $($rest:tt)*) => {
        $page.key($key, concat!($($doc),+));
        stats!(@describe $page; $($rest)*);
    };
    (@describe $page:ident; $key:literal $(for $item:tt in $pairs:expr =>)? { $($body:tt)* } $($rest:tt)*) => {
        $page.open($key);
        stats!(@describe $page; $($body)*);
        $page.close();
        stats!(@describe $page; $($rest)*);
    };
}
pub(crate) use stats;
