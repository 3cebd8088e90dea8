//! A Cargo package in a scratch folder, of which each program is a binary.

use std::{fmt::Write, io, path::Path};

use astgen_core::Program;
use astgen_process::ScratchFolder;
use astgen_rust::syntax::has_tests;
use itertools::Itertools;

use crate::scratch;

pub(crate) struct Package(ScratchFolder);

impl Package {
    /// The positions of `programs`, in groups that can share a package. Cargo can only be asked for
    /// the tests of all of a package's programs at once.
    pub(crate) fn groups(programs: impl Iterator<Item = (usize, Program)>) -> Vec<Vec<usize>> {
        let key = |(at, it): (usize, Program)| {
            ((it.edition().to_owned(), has_tests(&it).then_some(at)), at)
        };
        programs.map(key).into_group_map().into_values().collect()
    }

    pub(crate) fn of<'p>(programs: impl Iterator<Item = &'p Program>) -> io::Result<Package> {
        let (folder, mut programs) = (ScratchFolder::new()?, programs.peekable());
        let edition = programs.peek().map_or("2021", |it| it.edition());
        let mut manifest =
            format!("[package]\nname = \"cases\"\nedition = {edition:?}\n[workspace]\n");
        for (at, program) in programs.enumerate() {
            let name = Package::binary(at);
            let _ = writeln!(
                manifest,
                "[[bin]]\nname = {name:?}\npath = \"{name}/{}\"\ntest = {}",
                program.root(),
                has_tests(program)
            );
            program
                .files()
                .try_for_each(|(path, text)| folder.write(&format!("{name}/{path}"), text))?;
        }
        folder.write("Cargo.toml", &manifest).map(|()| Package(folder))
    }

    /// The name of the binary that is the program at position `member`.
    pub(crate) fn binary(member: usize) -> String {
        format!("case{member}")
    }

    /// Has a `cargo` command work on `members` and their tests.
    pub(crate) fn select(&self, cargo: &mut std::process::Command, members: &[usize]) {
        let folder: &Path = self.0.path();
        cargo.args(["--offline", "--jobs=1", "--manifest-path"]).arg(folder.join("Cargo.toml"));
        cargo
            .arg("--tests")
            .args(members.iter().map(|&at| format!("--bin={}", Package::binary(at))));
        cargo
            .env("CARGO_TARGET_DIR", folder.join("target"))
            .envs([("CARGO_INCREMENTAL", "0"), ("RUSTC_ICE", "0")]);
    }

    /// What has become of `original`, which is at position `member`.
    pub(crate) fn read(&self, member: usize, original: &Program) -> Result<Program, String> {
        scratch::read_program(&self.0.path().join(Package::binary(member)), original)
    }
}
