//! Catches a panic, with its message and its site.

use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe, Location},
    sync::Once,
};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static SITE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A panic that was caught. It converts into [`Outcome::Crashed`](crate::Outcome::Crashed).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} ({})", site.as_deref().unwrap_or("at an unknown place"))]
pub struct Crash {
    pub(crate) message: String,
    pub(crate) site: Option<String>,
}

/// Runs `work`. If it panics, nothing is printed. Panics elsewhere are reported as before.
pub fn catch_crash<T>(work: impl FnOnce() -> T) -> Result<T, Crash> {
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
        Crash { message: message.to_owned(), site: SITE.take() }
    })
}

/// The location from its package's folder on, so that it is the same on every machine.
fn site(location: &Location<'_>) -> String {
    let file = location.file();
    let package = file.rfind("/src/").and_then(|source| file[..source].rfind('/'));
    format!("{}:{}", &file[package.map_or(0, |slash| slash + 1)..], location.line())
}
