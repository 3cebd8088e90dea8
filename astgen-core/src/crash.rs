//! Catches a panic, with its message and its site.

use std::{
    any::Any,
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
        let message = text(&*payload).unwrap_or("panicked");
        Crash { message: message.to_owned(), site: SITE.take() }
    })
}

/// Goes on with a panic that was caught, with the message that `change` makes of its own. A payload
/// that is no text may be a signal to whoever catches it, so it stays as it is.
pub(crate) fn reword(payload: Box<dyn Any + Send>, change: impl FnOnce(&str) -> String) -> ! {
    let Some(message) = text(&*payload) else { panic::resume_unwind(payload) };
    let site = SITE.take();
    let message = change(message);
    if CATCHING.get() {
        // Resuming passes over the hook, so the site stays that of the first panic.
        SITE.set(site);
        panic::resume_unwind(Box::new(message));
    }
    panic!("{message}");
}

fn text(payload: &(dyn Any + Send)) -> Option<&str> {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied())
}

/// The location from its package's folder on, so that it is the same on every machine.
fn site(location: &Location<'_>) -> String {
    let file = location.file();
    let package = file.rfind("/src/").and_then(|source| file[..source].rfind('/'));
    format!("{}:{}", &file[package.map_or(0, |slash| slash + 1)..], location.line())
}
