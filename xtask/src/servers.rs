//! rust-analyzer's language server, for the tests of the LSP client.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{find, install, packages::unpack_debian, run, std_source};

/// Debian 12's versions, each with the LLVM that its compiler library is linked to.
const DEBIAN: [(&str, &str); 2] = [("1.85", "libllvm19"), ("1.96", "libllvm22")];

/// A server that can be started.
#[derive(Clone, Debug)]
pub struct Server {
    /// `lsp-1.85` or `lsp-1.96` for Debian's, and `lsp` for the toolchain's.
    pub name: String,
    /// The executable.
    pub program: PathBuf,
    /// Where its shared libraries are.
    pub libraries: Vec<PathBuf>,
    /// The std source that goes with it.
    pub std_source: PathBuf,
}

impl Server {
    /// Its table in `astgen.toml`.
    pub fn config(&self) -> String {
        let libraries = std::env::join_paths(&self.libraries).unwrap_or_default();
        format!(
            "[engines.{:?}]\nlsp = [{:?}]\nrust-src = {:?}\nenv = {{ LD_LIBRARY_PATH = {libraries:?} }}\n",
            self.name, self.program, self.std_source
        )
    }
}

/// On Debian 12 its two versions, the older first. Elsewhere the toolchain's own.
pub fn servers() -> io::Result<Vec<Server>> {
    if fs::read_to_string("/etc/os-release")
        .is_ok_and(|it| it.contains("VERSION_CODENAME=bookworm"))
    {
        return DEBIAN.into_iter().map(|(version, llvm)| debian(version, llvm)).collect();
    }
    // Without the component, this is a stub of rustup's that only fails.
    if run(Command::new("rust-analyzer").arg("--version")).is_err() {
        run(Command::new("rustup").args(["component", "add", "rust-analyzer"]))?;
    }
    let (name, program) = ("lsp".to_owned(), "rust-analyzer".into());
    Ok(vec![Server { name, program, libraries: Vec::new(), std_source: std_source()? }])
}

fn debian(version: &str, llvm: &str) -> io::Result<Server> {
    let exact = |package: &str| format!("{package}={version}.*");
    let (server, source, library) =
        (exact("rust-web-analyzer"), exact("rust-web-src"), format!("libstd-rust-web-{version}"));
    // LLVM needs the last three, and a small system may lack them.
    let packages = [&server, &source, &library, llvm, "libz3-4", "libedit2", "libbsd0"];
    let name = format!("lsp-{version}");
    let program = install(
        &name,
        |folder| unpack_debian(&packages, folder),
        |it| it.ends_with("bin/rust-analyzer"),
    )?;

    let usr = program.ancestors().nth(2).unwrap_or(&program);
    let folder_of = |wanted: &dyn Fn(&Path) -> bool, levels: usize| {
        let file = find(usr, &wanted)
            .ok_or_else(|| io::Error::other(format!(".tools/{name} is not complete; remove it")))?;
        io::Result::Ok(file.ancestors().nth(levels).unwrap_or(&file).to_owned())
    };
    let library = |start: &str| {
        folder_of(&|it| it.file_name().is_some_and(|it| it.to_string_lossy().starts_with(start)), 1)
    };
    let mut libraries = vec![library("librustc_driver")?, library("libz3")?];
    libraries.dedup();
    let std_source = folder_of(&|it| it.ends_with("library/core/src/option.rs"), 3)?;
    Ok(Server { name, program, libraries, std_source })
}
