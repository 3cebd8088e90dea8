//! Installs what the tests and the lints need into `.tools/`, without root. Only where
//! that fails does it add a component to the toolchain.

mod browser;
mod packages;
mod servers;

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
};

pub use browser::browser;
use packages::Package;
pub use servers::{Server, servers};

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(".."))
}

/// The `library` folder of the std source: the toolchain's own, or else one in `.tools/`.
pub fn std_source() -> io::Result<PathBuf> {
    const LIBRARY: &str = "lib/rustlib/src/rust/library";
    let own = Path::new(&output(Command::new("rustc").arg("--print=sysroot"))?).join(LIBRARY);
    if own.is_dir() {
        return Ok(own);
    }
    let version = output(Command::new("rustc").arg("--version"))?;
    let version = version.split(' ').nth(1).unwrap_or_default();
    let package = Package { conda: &format!("rust-src={version}"), debian: "rust-web-src" };
    // Debian's package also has a mock `library`, with nothing but each `lib.rs`.
    let installed = install(
        &format!("rust-src-{version}"),
        |folder| package.unpack(folder),
        |path| path.ends_with("library/core/src/option.rs"),
    );
    match installed {
        Ok(core) => Ok(core.ancestors().nth(3).unwrap_or(&core).to_owned()),
        // Last, because it adds to the user's toolchain.
        Err(error) => match run(Command::new("rustup").args(["component", "add", "rust-src"])) {
            Ok(()) => Ok(own),
            Err(rustup) => Err(io::Error::other(format!("{error}\n  {rustup}"))),
        },
    }
}

/// The executable `name`: the one on the path, or else one in `.tools/`.
pub fn program(name: &str) -> io::Result<PathBuf> {
    let package = match name {
        "z3" => Package { conda: "z3-solver", debian: name },
        "tsc" => Package { conda: "typescript", debian: "node-typescript" },
        _ => Package { conda: name, debian: name },
    };
    match on_path(name) {
        Some(found) => Ok(found),
        None => install(
            name,
            |folder| package.unpack(folder),
            |path| path.ends_with(Path::new("bin").join(name)),
        ),
    }
}

/// A conda prefix in `.tools/` with Eclipse's language server, and with a JDK in its `bin`.
pub fn jdtls() -> io::Result<PathBuf> {
    install_jdtls("jdtls", "jdtls=1.57")
}

/// The same with an older server, and the newest JDK that it runs on.
pub fn older_jdtls() -> io::Result<PathBuf> {
    install_jdtls("jdtls-1.40", "jdtls=1.40 openjdk=21")
}

fn install_jdtls(name: &str, packages: &str) -> io::Result<PathBuf> {
    let launcher = install(
        name,
        |folder| packages::unpack_from_conda(packages, folder),
        |path| path.ends_with("libexec/jdtls/bin/jdtls"),
    )?;
    Ok(launcher.ancestors().nth(4).unwrap_or(&launcher).to_owned())
}

fn on_path(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// The file that `wanted` picks out of `.tools/<name>`, after `unpack` has filled that if need be.
fn install(
    name: &str,
    unpack: impl FnOnce(&Path) -> io::Result<()>,
    wanted: impl Fn(&Path) -> bool,
) -> io::Result<PathBuf> {
    let tools = root().join(".tools");
    fs::create_dir_all(&tools)?;
    // Tests ask from many threads and processes at once.
    let lock = File::create(tools.join("lock"))?;
    lock.lock()?;

    let (folder, receipt) = (tools.join(name), tools.join(format!("{name}.installed")));
    if let Some(found) =
        fs::read_to_string(&receipt).ok().map(|it| folder.join(it)).filter(|it| it.is_file())
    {
        return Ok(found);
    }
    eprintln!("installing {name} into .tools/");
    unpack(&folder)?;
    let found = find(&folder, &wanted)
        .ok_or_else(|| io::Error::other(format!("the package of {name} lacks it")))?;
    fs::write(receipt, found.strip_prefix(&folder).unwrap_or(&found).to_string_lossy().as_bytes())?;
    Ok(found)
}

fn find(folder: &Path, wanted: &impl Fn(&Path) -> bool) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => find(&entry.path(), wanted),
        _ => Some(entry.path()).filter(|path| wanted(path)),
    })
}

/// Runs `command` to its end, and fails if it does.
pub fn run(command: &mut Command) -> io::Result<()> {
    let name = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("{name} failed with {status}"))),
        Err(error) => Err(io::Error::other(format!("cannot run {name}: {error}"))),
    }
}

fn output(command: &mut Command) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&command.output()?.stdout).trim().to_owned())
}
