//! A tool that works on one configuration does not see the code that `cfg` switches off.
//!
//! ```text
//! fn $0f() {}  #[cfg(windows)] fn g() { f() }    ->  fn h() {}  #[cfg(windows)] fn g() { f() }
//! ```

use astgen_core::{Failure, Trial};

/// The reason that [`breaks`] tests.
pub(crate) const REASON: &str =
    "it works on one configuration, and leaves code that is switched off as it is";

/// Under another setting, the compiler rejects a line that the edit did not touch.
pub(crate) fn breaks(trial: &Trial<'_>, failure: &Failure) -> bool {
    let is_untouched = || {
        let place = failure.compile_error()?.place.as_ref()?;
        let line = trial.after()?.file(&place.file)?.lines().nth(place.line.checked_sub(1)?)?;
        Some(trial.case.program.files().any(|(_, text)| text.contains(line.trim())))
    };
    failure.setting.is_some() && is_untouched() == Some(true)
}
