//! Turns an engine's panic into an outcome.

use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe, Location},
    sync::Once,
};

use crate::Outcome;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static SITE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`. If it panics, gives [`Outcome::Crashed`] with the message and the site, and prints
/// nothing. Panics elsewhere are reported as before.
pub fn catch_crash<T>(work: impl FnOnce() -> T) -> Result<T, Outcome> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CATCHING.get() { SITE.set(info.location().map(site)) } else { previous(info) }
        }));
    });

    SITE.set(None);
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panicked");
        Outcome::Crashed { message: message.to_owned(), site: SITE.take() }
    })
}

/// The location from its package's folder on, so that it is the same on every machine.
fn site(location: &Location<'_>) -> String {
    let file = location.file();
    let package = file.rfind("/src/").and_then(|source| file[..source].rfind('/'));
    format!("{}:{}", &file[package.map_or(0, |slash| slash + 1)..], location.line())
}
