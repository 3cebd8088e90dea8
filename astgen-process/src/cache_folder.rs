//! Where files are kept from one run to the next.

use std::{env, path::PathBuf};

/// `ASTGEN_CACHE_DIR`, or else `astgen` in the user's cache. It may not exist yet.
pub fn cache_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
    let all = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    variable("ASTGEN_CACHE_DIR").or_else(|| Some(all()?.join("astgen")))
}
