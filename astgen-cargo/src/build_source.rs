//! Cargo in the user's own tree or in its copy, with the user's configuration in both.

use std::process::Command;

use crate::{Workspace, WorkspaceCopy, workspace::cargo, wrapper};

/// Where cargo runs, and which source it builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildSource {
    /// The user's tree, as a plain `cargo` sees it.
    Real,
    /// The user's tree, but the test programs are compiled from the copy's files. That shows what an
    /// edit of test code would do, without making it.
    RealWithCopiedTests {
        /// Whether lints that are denied only warn.
        caps_lints: bool,
    },
    /// The copy, with lints capped.
    Copy,
}

impl Workspace {
    /// `cargo <subcommand>` in the `folder` of `tree`, given from its root. Unlike
    /// [`WorkspaceCopy::cargo`], it changes no profile and no temporary folder, which a test can see.
    pub fn cargo(
        &self,
        copy: &WorkspaceCopy,
        tree: BuildSource,
        folder: &str,
        subcommand: &str,
    ) -> Command {
        let mut command = Command::new(cargo());
        let root = if tree == BuildSource::Copy { copy.root() } else { self.root() };
        command.current_dir(root.join(folder)).args([subcommand, "--color=never"]);
        match tree {
            // Even the build folder is the user's: a test may look for a program there.
            BuildSource::Real => return command,
            BuildSource::RealWithCopiedTests { .. } => {
                copy.wrapper.use_in_real_tree(&mut command, copy.root());
            }
            BuildSource::Copy => copy.wrapper.use_in_copy(&mut command),
        }
        if matches!(tree, BuildSource::Copy | BuildSource::RealWithCopiedTests { caps_lints: true })
        {
            wrapper::cap_lints(&mut command);
        }
        wrapper::build_once(&mut command);
        // Use flags and not environment variables, which the tests would inherit.
        let builds = copy.builds().to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        command.arg("--target-dir").arg(copy.builds());
        command.arg(format!("--config=build.build-dir=\"{builds}\""));
        command
    }
}
