//! Chromium, for the tests of `report.html`.

use std::{
    env, fs, io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use crate::{install, on_path, packages::unpack_debian_with_dependencies};

/// Starts an unpacked Chromium with the libraries and the fonts that were unpacked beside it.
const LAUNCHER: &str = r#"#!/bin/sh
here=$(dirname "$0")
libraries=$(find "$here/usr/lib" "$here/lib" -maxdepth 2 -type d 2>/dev/null | tr '\n' :)
export LD_LIBRARY_PATH="$libraries$LD_LIBRARY_PATH" FONTCONFIG_FILE="$here/fonts.conf"
exec "$here/usr/lib/chromium/chromium" "$@"
"#;
const FONTS: &str = r#"<fontconfig><dir prefix="relative">usr/share/fonts</dir><dir>/usr/share/fonts</dir></fontconfig>"#;

/// The browser that `CHROMIUM` names, or one on the `PATH`, or else Debian's in `.tools/`.
pub fn browser() -> io::Result<PathBuf> {
    let installed = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(on_path);
    if let Some(found) = env::var_os("CHROMIUM").map(PathBuf::from).or(installed) {
        return Ok(found);
    }
    let unpack = |folder: &Path| {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        unpack_debian_with_dependencies(&["chromium", "fonts-dejavu-core"], folder)?;
        fs::write(folder.join("fonts.conf"), FONTS)?;
        fs::write(folder.join("launch"), LAUNCHER)?;
        fs::set_permissions(folder.join("launch"), fs::Permissions::from_mode(0o755))
    };
    install("chromium", unpack, |path| path.ends_with("chromium/launch"))
}
