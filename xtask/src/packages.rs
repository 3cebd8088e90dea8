//! The package managers that can unpack into a folder of our choosing.

use std::{fs, io, path::Path, process::Command};

use crate::run;

/// One thing, under its name in conda-forge and in Debian.
pub(crate) struct Package<'a> {
    pub(crate) conda: &'a str,
    pub(crate) debian: &'a str,
}

impl Package<'_> {
    /// Fills `folder` through the first package manager that works.
    pub(crate) fn unpack(&self, folder: &Path) -> io::Result<()> {
        unpack(self.conda, Some(self.debian), folder)
    }
}

/// Fills `folder` with `packages` that Debian lacks, which have spaces between them.
pub(crate) fn unpack_from_conda(packages: &str, folder: &Path) -> io::Result<()> {
    unpack(packages, None, folder)
}

fn unpack(conda: &str, debian: Option<&str>, folder: &Path) -> io::Result<()> {
    let mut failures = String::new();
    for manager in ["micromamba", "conda", "apt-get"] {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        let unpacked = match (manager, debian) {
            ("apt-get", Some(debian)) => unpack_debian(&[debian], folder),
            ("apt-get", None) => continue,
            _ => unpack_conda(manager, conda, folder),
        };
        match unpacked {
            Ok(()) => return Ok(()),
            Err(error) => failures += &format!("\n  {error}"),
        }
    }
    Err(io::Error::other(format!("cannot install {conda}:{failures}")))
}

fn unpack_conda(manager: &str, packages: &str, folder: &Path) -> io::Result<()> {
    let options =
        ["create", "--quiet", "--yes", "--override-channels", "--channel=conda-forge", "--prefix"];
    run(Command::new(manager).args(options).arg(folder).args(packages.split(' ')))
}

/// Fills `folder` with Debian's `packages`. Each may end in `=<version>`, with `*` for any text.
pub(crate) fn unpack_debian(packages: &[&str], folder: &Path) -> io::Result<()> {
    unpack_downloads(&[&["download"], packages].concat(), folder)
}

/// Fills `folder` with Debian's `packages`, and with those of their dependencies that the machine lacks.
pub(crate) fn unpack_debian_with_dependencies(packages: &[&str], folder: &Path) -> io::Result<()> {
    let archives = format!("-oDir::Cache::archives={}", folder.join("downloads").display());
    let options = [&archives, "-oDebug::NoLocking=1", "--download-only", "--no-install-recommends"];
    unpack_downloads(&[&["install"], &options[..], packages].concat(), folder)
}

/// `download` has the arguments with which apt puts packages into `folder/downloads`.
fn unpack_downloads(download: &[&str], folder: &Path) -> io::Result<()> {
    // With package lists of its own, apt needs no root.
    let downloads = folder.join("downloads");
    fs::create_dir_all(downloads.join("lists/partial"))?;
    fs::create_dir_all(downloads.join("partial"))?;
    let apt = |arguments: &[&str]| {
        let lists = format!("-oDir::State::Lists={}/lists", downloads.display());
        let options = [
            "-qq",
            "-oDir::Cache::pkgcache=",
            "-oDir::Cache::srcpkgcache=",
            "-oAPT::Sandbox::User=root",
        ];
        run(Command::new("apt-get")
            .current_dir(&downloads)
            .arg(lists)
            .args(options)
            .args(arguments))
    };
    apt(&["update"])?;
    apt(download)?;
    for entry in fs::read_dir(&downloads)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "deb") {
            run(Command::new("dpkg").arg("-x").arg(path).arg(folder))?;
        }
    }
    fs::remove_dir_all(downloads)
}
