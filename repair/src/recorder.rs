//! Becomes the module `__astgen` of each instrumented test program, in whatever edition that has,
//! with or without std. It writes a line for each event: the process, the test, the site, whether it
//! passed, and for each operand its slot, type, `Debug` text and `Display` text.
#![allow(
    dead_code,
    unused_macros,
    unused_imports,
    clippy::uninlined_format_args,
    unreachable_pub,
    missing_docs
)]

extern crate std;

pub use self::std::vec::Vec as List;
use self::std::{
    cell::{Cell, RefCell},
    env,
    fmt::{self, Debug, Display, Write as FmtWrite},
    format,
    fs::{self, File},
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    path::PathBuf,
    process,
    string::String,
    sync::{Mutex, OnceLock},
    thread, thread_local,
    vec::Vec,
};

/// Past this many events of a test, only its failures are written.
const MOST_EVENTS: usize = 50_000;
/// A test that goes on after a failure may never end.
const MOST_FAILURES: usize = 10_000;
const MOST_BYTES: usize = 1 << 16;

struct Log {
    file: Mutex<File>,
    /// The tests that go on after a failure.
    failing: String,
}

thread_local! {
    static COUNTS: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
    /// The operands of the assertions that are under way.
    static NOTES: RefCell<Vec<(usize, usize, String)>> = const { RefCell::new(Vec::new()) };
}

fn log() -> Option<&'static Log> {
    static LOG: OnceLock<Option<Log>> = OnceLock::new();
    let open = || {
        // One cargo command can run several programs, so each has files of its own.
        let program = env::current_exe().ok()?.file_name()?.to_string_lossy().into_owned();
        let folder = PathBuf::from(env::var_os("ASTGEN_RECORDING")?);
        let failing = fs::read_to_string(folder.join(format!("{}.failing", program))).ok()?;
        let file =
            File::options().append(true).open(folder.join(format!("{}.log", program))).ok()?;
        Some(Log { file: Mutex::new(file), failing })
    };
    LOG.get_or_init(open).as_ref()
}

pub fn is_listening() -> bool {
    COUNTS.try_with(|it| it.get().0 < MOST_EVENTS).unwrap_or(false)
}

pub fn note<T: ?Sized>(
    site: usize,
    slot: usize,
    _: &T,
    debug: Option<String>,
    display: Option<String>,
) {
    let field =
        |text: Option<String>| text.map_or(String::new(), |it| format!("={}", it.escape_default()));
    let line =
        format!("\t{}\t{}\t{}\t{}", slot, std::any::type_name::<T>(), field(debug), field(display));
    let _ = NOTES.try_with(|notes| {
        let mut notes = notes.borrow_mut();
        // A `match` that passes writes no event, and leaves its note behind.
        notes.retain(|it| (it.0, it.1) != (site, slot));
        notes.push((site, slot, line));
    });
}

#[track_caller]
pub fn event(site: usize, passed: bool) {
    if !report(site, passed) {
        std::panic!("assertion failed");
    }
}

/// What an `if` that panics unless its condition is `passes_when` is to take as that condition.
pub fn condition(site: usize, passes_when: bool, condition: bool) -> bool {
    if report(site, condition == passes_when) { passes_when } else { condition }
}

/// Reports a failure, and gives a value with which to go on, if the code needs none but `()`.
pub fn survive<T>(site: usize) -> Option<T> {
    let goes_on = report(site, false) && std::any::type_name::<T>() == "()";
    // SAFETY: `T` is `()`, which has no bytes.
    if goes_on { Some(unsafe { std::mem::zeroed() }) } else { None }
}

/// Runs an `assertion` of another crate, which fails by a panic.
pub fn caught<T, F: FnOnce() -> T>(site: usize, assertion: F) -> T {
    let result = catch_unwind(AssertUnwindSafe(assertion));
    if result.is_ok() {
        report(site, true);
    }
    result.unwrap_or_else(|panic| survive(site).unwrap_or_else(|| resume_unwind(panic)))
}

/// Writes the event, and says whether the test is to go on.
fn report(site: usize, passed: bool) -> bool {
    let is_wanted = is_listening() || !passed;
    let count = |counts: &Cell<(usize, usize)>| {
        counts.replace((counts.get().0 + 1, counts.get().1 + !passed as usize))
    };
    let (_, failures) = COUNTS.try_with(count).unwrap_or((0, 0));
    let mut goes_on = passed;
    if let (true, Some(log), Some(test)) = (is_wanted, log(), thread::current().name()) {
        let mut line = format!("{}\t{}\t{}\t{}", process::id(), test, site, passed);
        let take = |it: &(usize, usize, String)| it.0 != site || line.write_str(&it.2).is_err();
        let _ = NOTES.try_with(|notes| notes.borrow_mut().retain(take));
        line.push('\n');
        let _ = log.file.lock().map(|mut file| file.write_all(line.as_bytes()));
        goes_on = passed || failures < MOST_FAILURES && log.failing.lines().any(|it| it == test);
    }
    goes_on
}

struct Bounded(String);

impl FmtWrite for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MOST_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}

pub fn text(arguments: fmt::Arguments<'_>) -> Option<String> {
    let mut text = Bounded(String::new());
    text.write_fmt(arguments).ok().map(|()| text.0)
}

/// Method lookup takes `Seen` before `&Seen`, so each first trait applies where its bound holds.
pub struct Seen<'a, T: ?Sized>(pub &'a T);

macro_rules! where_possible {
    ($able:ident $unable:ident $method:ident $bound:ident $format:tt) => {
        pub trait $able {
            fn $method(&self) -> Option<String>;
        }
        impl<T: $bound + ?Sized> $able for Seen<'_, T> {
            fn $method(&self) -> Option<String> {
                text(format_args!($format, self.0))
            }
        }
        pub trait $unable {
            fn $method(&self) -> Option<String> {
                None
            }
        }
        impl<T: ?Sized> $unable for &Seen<'_, T> {}
    };
}

where_possible!(WithDebug NoDebug astgen_debug Debug "{:?}");
where_possible!(WithDisplay NoDisplay astgen_display Display "{}");
where_possible!(WithScalar NoScalar astgen_scalar Scalar "{:?}");

pub trait Scalar: Debug {}

macro_rules! scalars {
    ($($scalar:ty),+) => { $(impl Scalar for $scalar {})+ };
}

scalars!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, String, &str);

macro_rules! __astgen_note {
    (full $site:tt $slot:tt $value:expr) => {{
        use $crate::__astgen::{NoDebug, NoDisplay, Seen, WithDebug, WithDisplay};
        $crate::__astgen::note(
            $site,
            $slot,
            $value,
            (&Seen($value)).astgen_debug(),
            (&Seen($value)).astgen_display(),
        );
    }};
    (plain $site:tt $slot:tt $value:expr) => {
        $crate::__astgen::note(
            $site,
            $slot,
            $value,
            $crate::__astgen::text(format_args!("{:?}", $value)),
            None,
        )
    };
}

macro_rules! __astgen_compare {
    ($depth:tt $site:tt $relation:tt $left:expr, $right:expr $(, $($message:tt)*)?) => {
        match (&$left, &$right) {
            (left, right) => {
                let passed = *left $relation *right;
                if !passed || $crate::__astgen::is_listening() {
                    __astgen_note!($depth $site 0 left);
                    __astgen_note!($depth $site 1 right);
                }
                $crate::__astgen::event($site, passed)
            }
        }
    };
}

macro_rules! __astgen_assert {
    ($site:tt $condition:expr $(, $($message:tt)*)?) => {
        if !$condition {
            $crate::__astgen::event($site, false)
        } else {
            $crate::__astgen::event($site, true)
        }
    };
}

macro_rules! __astgen_operand {
    (borrowed $site:tt $slot:tt $operand:expr) => {
        (*match &$operand {
            operand => {
                if $crate::__astgen::is_listening() {
                    __astgen_note!(full $site $slot operand);
                }
                operand
            }
        })
    };
    (moved $site:tt $slot:tt $operand:expr) => {
        match $operand {
            operand => {
                let _ = &__astgen_operand!(borrowed $site $slot operand);
                operand
            }
        }
    };
    (items $site:tt $slot:tt $operand:expr) => {
        match $operand.collect::<$crate::__astgen::List<_>>() {
            items => {
                let _ = &__astgen_operand!(borrowed $site $slot items);
                items.into_iter()
            }
        }
    };
}

macro_rules! __astgen_condition {
    ($site:tt $passes_when:tt $condition:expr) => {
        $crate::__astgen::condition($site, $passes_when, $condition)
    };
}

macro_rules! __astgen_panicking {
    ($site:tt $branch:expr) => {
        match $crate::__astgen::survive($site) {
            Some(unit) => unit,
            None => $branch,
        }
    };
}

macro_rules! __astgen_stopping {
    ($site:tt $branch:expr) => {{
        $crate::__astgen::survive::<bool>($site);
        $branch
    }};
}

macro_rules! __astgen_caught {
    ($site:tt $assertion:expr) => {
        $crate::__astgen::caught($site, || $assertion)
    };
}

macro_rules! __astgen_let {
    ($site:tt $variable:ident) => {
        if $crate::__astgen::is_listening() {
            use $crate::__astgen::{NoScalar, Seen, WithScalar};
            $crate::__astgen::note($site, 0, &$variable, (&Seen(&$variable)).astgen_scalar(), None);
            $crate::__astgen::event($site, true);
        }
    };
}

macro_rules! __astgen_at {
    ($site:tt) => {
        $crate::__astgen::event($site, true)
    };
}
