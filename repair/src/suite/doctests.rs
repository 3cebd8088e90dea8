//! Runs the doctests of the real tree.

use std::time::Duration;

use astgen_cargo::{BuildSource, CargoOutput, Target};
use itertools::Itertools;

use super::{OtherChecks, Suite, libtest};
use crate::{Declined, Error, Failing};

/// Each doctest is compiled as it is run, so each adds this to the time limit.
const COMPILE_TIME: Duration = Duration::from_secs(5);

impl Suite {
    pub(crate) fn doctests(&self) -> Result<OtherChecks, Error> {
        let Some(selection) = self.doctest_selection() else { return Ok(OtherChecks::default()) };
        let run = |arguments: &[&str], time| {
            astgen_process::run(
                self.cargo_test(BuildSource::Real, &selection).args(arguments),
                &self.limits(time),
            )
        };
        let list = run(&["--", "--list"], self.build_time())?;
        list.status.ok_or_else(|| self.endless_build())?;
        let count = libtest::listed(&list.stdout).count();
        if list.succeeded() && count == 0 {
            return Ok(OtherChecks::default());
        }
        let compiling = COMPILE_TIME.saturating_mul(count.try_into().unwrap_or(u32::MAX));
        let time = self.options.timeout.saturating_add(compiling.min(self.build_time()));
        let ran = run(&["--no-fail-fast"], time)?;

        let declined = |target: &str, name: &str, failure, reason| Declined {
            test: Failing { target: target.to_owned(), name: name.to_owned(), failure },
            reason,
        };
        let failed = libtest::ended_with(&ran.stdout, "FAILED").filter(|_| !ran.succeeded());
        let failed = failed.unique().map(|name| {
            let file = name.split_once(" - ").map_or(name, |(file, _)| file);
            let said =
                libtest::failure_text(&ran.stdout, name.split(" - compile").next().unwrap_or(name));
            declined(file, name, said, "its code could not be taken from the comment".to_owned())
        });
        let mut failed = failed.collect_vec();
        let reason = match ran.status {
            None => Some(format!("they do not end within {time:?}")),
            Some(_) if ran.succeeded() || !failed.is_empty() => None,
            Some(_) => Some(format!("they fail: {}", ran.complaint().lines().take(1).join(""))),
        };
        failed.extend(reason.map(|it| declined("Cargo.toml", "doctests", ran.complaint(), it)));
        let passed = libtest::ended_with(&ran.stdout, "ok").map(str::to_owned).collect();
        Ok(OtherChecks { passed, failed })
    }

    /// Cargo's arguments for the doctests, if any package can have some.
    fn doctest_selection(&self) -> Option<Vec<String>> {
        let (flags, packages) = self.package_selections().pop()?;
        let has = |is_wanted: fn(&Target) -> bool| {
            packages.iter().filter(move |package| package.targets.iter().any(is_wanted))
        };
        let wanted = has(|it| it.doctest).map(|it| format!("--package={}", it.id)).collect_vec();
        // `--doc` alone would also take a library that has `doctest = false`.
        let flags = match wanted.len() {
            0 => return None,
            count
                if count < has(|it| it.is_lib() || it.is_rlib() || it.is_proc_macro()).count() =>
            {
                wanted
            }
            _ => flags,
        };
        Some([flags, vec!["--doc".to_owned()]].concat())
    }
}
