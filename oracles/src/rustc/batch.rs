//! Many programs in one crate, one module each.

use std::{collections::BTreeMap, fs, path::Path};

use astgen_core::{Execution, Fault, Program};
use itertools::Itertools;

use super::{Rustc, dispatcher, scratch, screen, unwritable, write};

/// rustc's search for similar names is quadratic in the size of a crate.
const MOST_PROGRAMS: usize = 384;
const DISPATCHER: &str = "batch.rs";

pub(super) fn execute(rustc: &Rustc, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
    let folder = scratch()?;
    let mut batch = Batch { rustc, folder: folder.path(), programs, done: BTreeMap::new() };
    let mut editions = BTreeMap::<_, Vec<_>>::new();
    for (member, program) in programs.iter().enumerate() {
        match screen::as_module(program, &module(member)) {
            Some(rewritten) => {
                write(&batch.folder.join(module(member)), &rewritten)?;
                editions.entry(program.edition()).or_default().push(member);
            }
            None => batch.execute_alone(member)?,
        }
    }
    for members in editions.values() {
        let crates = members.len().div_ceil(MOST_PROGRAMS);
        for members in members.chunks(members.len().div_ceil(crates)) {
            batch.execute_together(members.to_vec())?;
        }
    }
    Ok(batch.done.into_values().collect())
}

fn module(member: usize) -> String {
    format!("__case{member}")
}

fn member_of(file: &str) -> Option<usize> {
    file.strip_prefix("__case")?.split_once('/')?.0.parse().ok()
}

struct Batch<'a> {
    rustc: &'a Rustc,
    folder: &'a Path,
    programs: &'a [&'a Program],
    done: BTreeMap<usize, Execution>,
}

impl Batch<'_> {
    fn execute_alone(&mut self, member: usize) -> Result<(), Fault> {
        self.done.insert(member, self.rustc.execute_alone(self.programs[member], 1)?);
        Ok(())
    }

    /// One program's error can hide another's, so only a clean build acquits.
    fn execute_together(&mut self, mut members: Vec<usize>) -> Result<(), Fault> {
        while members.len() > 1 {
            fs::write(
                self.folder.join(DISPATCHER),
                dispatcher::source(
                    members.iter().map(|&it| (module(it), self.programs[it].root())),
                ),
            )
            .map_err(unwritable)?;
            let errors = match self.rustc.build(
                self.folder,
                DISPATCHER,
                self.programs[members[0]].edition(),
            )? {
                Ok(executable) => {
                    let runs = dispatcher::run(&executable, members.len())?;
                    self.done.extend(members.into_iter().zip(runs.into_iter().map(Ok)));
                    return Ok(());
                }
                Err(errors) => errors,
            };
            for error in errors {
                if let Ok(member) = error.files().filter_map(member_of).unique().exactly_one() {
                    let prefix = format!("{}::", module(member));
                    self.done.entry(member).or_insert_with(|| Err(error.to_error(&prefix)));
                }
            }
            let before = members.len();
            members.retain(|member| !self.done.contains_key(member));
            if members.len() == before {
                // No error has an owner, so look for it in halves.
                self.execute_together(members.split_off(before / 2))?;
            }
        }
        members.into_iter().try_for_each(|member| self.execute_alone(member))
    }
}
