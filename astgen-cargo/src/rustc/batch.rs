//! Many programs in one crate, one module each.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter::successors,
    path::PathBuf,
};

use astgen_core::{Execution, Fault, Program};
use astgen_process::ScratchFolder;
use itertools::Itertools;

use super::{
    BuildTarget, Rustc,
    diagnostic::{Diagnostic, MOST_LATER},
    dispatcher::{self, Entry},
    process,
    screen::{self, BatchModule, NotBatchable},
    sharing::{self, SharedItems},
    unusable,
};

/// The most source in one crate. rustc's memory grows with it, and the time that rustc spends looking
/// for similar names after an error grows with its square.
const MOST_BYTES: usize = 512 << 10;
/// Starts the name of each program's module. A program that has this word in it is built alone.
const MEMBER: &str = "__case";
const CONTAINER: &str = "__case_container";
const ROOT: &str = "__case_root.rs";
/// A file that starts with this is parsed and then dropped, so it can only have syntax errors.
const PARSE_ONLY: &str = "#![cfg(any())] ";
/// rustc words these errors by whether an item is visible in the whole crate, as a member's never is.
const REWORDED: [&str; 2] = ["E0364", "E0365"];

pub(super) fn execute(rustc: &Rustc, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
    let mut batch = BatchCrate {
        rustc,
        folder: ScratchFolder::new().map_err(unusable)?,
        programs,
        done: BTreeMap::new(),
        written: BTreeMap::new(),
    };
    // Programs that start alike go into one crate, where they can share their items.
    let members = (0..programs.len()).sorted_by_key(|&it| programs[it].files().next());
    let editions = members.into_group_map_by(|&member| programs[member].edition());
    for members in editions.values() {
        let texts = members.iter().flat_map(|&member| programs[member].files());
        let crates = texts.map(|(_, text)| text.len()).sum::<usize>().div_ceil(MOST_BYTES).max(1);
        for members in members.chunks(members.len().div_ceil(crates)) {
            let (mut modules, mut unparsed) = (Vec::new(), Vec::new());
            for &member in members {
                match screen::as_module(programs[member]) {
                    Ok(module) => modules.push((member, module)),
                    Err(NotBatchable::Syntax) => unparsed.push(member),
                    Err(NotBatchable::Doubt) => batch.execute_alone(member)?,
                }
            }
            batch.reject_together(unparsed)?;
            batch.execute_together(modules, CommonItems::Shared)?;
        }
    }
    let reworded = batch.done.iter().filter_map(|(&member, execution)| {
        execution.as_ref().is_err_and(|it| it.has_code(&REWORDED)).then_some(member)
    });
    reworded.collect_vec().into_iter().try_for_each(|member| batch.execute_alone(member))?;
    Ok(batch.done.into_values().collect())
}

/// The number in the name of the member's or the container's file or folder, that `path` starts with.
fn number(path: &str, prefix: &str) -> Option<usize> {
    path.strip_prefix(prefix)?.split(['/', '.']).next()?.parse().ok()
}

/// Where the file `path` of a member lies. A program of one file gets no folder, which saves time.
fn location(member: usize, program: &Program, path: &str) -> String {
    match program.files().nth(1) {
        None => format!("{MEMBER}{member}.rs"),
        Some(_) => format!("{MEMBER}{member}/{path}"),
    }
}

/// What becomes of the items that members have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CommonItems {
    Shared,
    Repeated,
}

/// Where the members of a crate are.
struct Layout {
    /// All of them, in the order in which they run.
    order: Vec<usize>,
    /// Those within each container.
    containers: Vec<Vec<usize>>,
    /// Those that have an impl as an extension trait.
    extended: BTreeSet<usize>,
}

struct BatchCrate<'a> {
    rustc: &'a Rustc,
    folder: ScratchFolder,
    programs: &'a [&'a Program],
    done: BTreeMap<usize, Execution>,
    /// The text of each file in the folder.
    written: BTreeMap<String, String>,
}

impl BatchCrate<'_> {
    fn build(&self, edition: &str) -> Result<Result<PathBuf, Vec<Diagnostic>>, Fault> {
        self.rustc.build(self.folder.path(), ROOT, edition, BuildTarget::Batch)
    }

    fn execute_alone(&mut self, member: usize) -> Result<(), Fault> {
        self.done.insert(member, self.rustc.execute_alone(self.programs[member], 1)?);
        Ok(())
    }

    /// Gets rustc's syntax errors for programs that `syn` cannot parse. One that rustc does parse is
    /// built alone.
    fn reject_together(&mut self, mut members: Vec<usize>) -> Result<(), Fault> {
        while members.len() > 1 {
            for &member in &members {
                let text = self.programs[member].files().map(|(_, text)| text).join("");
                self.write(format!("{MEMBER}{member}.rs"), format!("{PARSE_ONLY}{text}"))?;
            }
            let modules = members.iter().map(|&member| self.declaration(member)).join("");
            self.write(ROOT.to_owned(), format!("{modules}compile_error!(\"parsed\");"))?;
            let edition = self.programs[members[0]].edition();
            let errors = self.build(edition)?.err();
            self.blame(errors.iter().flatten());
            let before = members.len();
            members.retain(|member| !self.done.contains_key(member));
            if members.len() == before {
                break;
            }
        }
        members.into_iter().try_for_each(|member| self.execute_alone(member))
    }

    /// One program's error can hide another's, so a program counts as building only
    /// once a whole batch has built.
    fn execute_together(
        &mut self,
        mut modules: Vec<(usize, BatchModule<'_>)>,
        items: CommonItems,
    ) -> Result<(), Fault> {
        while modules.len() > 1 {
            let Layout { order, containers, extended } = self.lay_out(&modules, items)?;
            let edition = self.programs[order[0]].edition();
            let errors = match self.build(edition)? {
                Ok(executable) => {
                    let runs = dispatcher::run(&executable, order.len(), &self.rustc.deadline)?;
                    for (member, run) in order.into_iter().zip(runs) {
                        if process::may_be_out_of_memory(&run) {
                            self.execute_alone(member)?;
                        } else {
                            self.done.insert(member, Ok(run));
                        }
                    }
                    return Ok(());
                }
                Err(errors) => errors,
            };
            // An error in a shared item may come from sharing it. It may also have caused errors in the
            // programs that share it, so none of those is blamed yet.
            let files = errors.iter().flat_map(Diagnostic::files);
            let broken = files.filter_map(|file| containers.get(number(file, CONTAINER)?));
            // The same goes for an error in a program whose impl has become a trait.
            let extended = errors.iter().filter_map(owner).filter(|it| extended.contains(it));
            let broken: BTreeSet<_> = broken.flatten().copied().chain(extended).collect();
            self.blame(
                errors.iter().filter(|it| owner(it).is_some_and(|it| !broken.contains(&it))),
            );
            let before = modules.len();
            modules.retain(|(member, _)| !self.done.contains_key(member));
            // These are likely to fail again, and would take the others through a third build.
            let suspects = modules.extract_if(.., |(member, _)| broken.contains(member)).collect();
            self.execute_together(suspects, CommonItems::Repeated)?;
            if modules.len() == before {
                // No error points into one program, so split the batch in two.
                self.execute_together(modules.split_off(before / 2), items)?;
            }
        }
        modules.into_iter().try_for_each(|(member, _)| self.execute_alone(member))
    }

    /// Gives each member its errors.
    fn blame<'e>(&mut self, errors: impl Iterator<Item = &'e Diagnostic>) {
        for (member, error) in errors.filter_map(|error| Some((owner(error)?, error))) {
            let program = self.programs[member];
            let place = error.place(program, |path| location(member, program, path));
            let error = error.to_error(as_if_alone).at(place);
            match self.done.get_mut(&member) {
                Some(Err(first)) if first.later.len() < MOST_LATER => first.later.push(error),
                Some(_) => {}
                None => drop(self.done.insert(member, Err(error))),
            }
        }
    }

    /// Writes the crate.
    fn lay_out(
        &mut self,
        modules: &[(usize, BatchModule<'_>)],
        items: CommonItems,
    ) -> Result<Layout, Fault> {
        let may_share = modules.iter().filter(|_| items == CommonItems::Shared);
        let containers = sharing::gather(may_share.map(|(member, it)| (*member, it.parts())));
        let mut left: BTreeMap<_, _> = modules.iter().map(|(member, it)| (*member, it)).collect();
        let (mut root, mut entries) = (String::new(), Vec::new());
        let (mut paths, mut sources) = (Vec::<String>::new(), Vec::<String>::new());
        let mut within = vec![Vec::new(); containers.len()];
        for (number, container) in containers.iter().enumerate() {
            let name = format!("{CONTAINER}{number}");
            *container.parent.map_or(&mut root, |at| &mut sources[at]) +=
                &format!("#[path = \"{name}.rs\"] pub mod {name};\n");
            let path = container.parent.map_or(name.clone(), |at| format!("{}::{name}", paths[at]));
            let names = container.members.iter().map(|(member, _)| format!("{MEMBER}{member}"));
            let mut source = container.source(&names.collect_vec());
            for (position, (member, share)) in container.members.iter().enumerate() {
                let home = format!("{path}::{MEMBER}{member}");
                if let Some(module) = left.remove(member) {
                    self.place(*member, module, &home, share)?;
                }
                source += &self.declaration(*member);
                let module = if share.has_main() { path.clone() } else { home };
                entries.push((*member, Entry::new(self.programs[*member], module, position)));
                successors(Some(number), |&at| containers[at].parent)
                    .for_each(|at| within[at].push(*member));
            }
            paths.push(path);
            sources.push(source);
        }
        for (number, source) in sources.into_iter().enumerate() {
            self.write(format!("{CONTAINER}{number}.rs"), source)?;
        }
        for (member, module) in left {
            let home = format!("{MEMBER}{member}");
            self.place(member, module, &home, &SharedItems::default())?;
            root += &self.declaration(member);
            entries.push((member, Entry::new(self.programs[member], home, 0)));
        }
        let (order, entries): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        self.write(ROOT.to_owned(), root + &dispatcher::source(&entries))?;
        let members = containers.iter().flat_map(|it| &it.members);
        let extended = members.filter(|(_, it)| it.has_extension()).map(|&(member, _)| member);
        Ok(Layout { order, containers: within, extended: extended.collect() })
    }

    fn declaration(&self, member: usize) -> String {
        let program = self.programs[member];
        let path = location(member, program, program.root());
        format!("#[path = {path:?}] pub mod {MEMBER}{member};\n")
    }

    /// Writes the files of `member`, as the module `crate::<home>`.
    fn place(
        &mut self,
        member: usize,
        module: &BatchModule<'_>,
        home: &str,
        share: &SharedItems<'_>,
    ) -> Result<(), Fault> {
        module.files(home, share).try_for_each(|(path, text)| {
            self.write(location(member, self.programs[member], path), text)
        })
    }

    fn write(&mut self, path: String, text: String) -> Result<(), Fault> {
        if self.written.get(&path) != Some(&text) {
            self.folder.write(&path, &text).map_err(unusable)?;
            self.written.insert(path, text);
        }
        Ok(())
    }
}

/// The one member in whose files `error` lies.
fn owner(error: &Diagnostic) -> Option<usize> {
    error.files().filter_map(|file| number(file, MEMBER)).unique().exactly_one().ok()
}

/// `text` without the modules by which a batch lengthens the paths in it.
fn as_if_alone(text: &str) -> String {
    let text = text.replace(PARSE_ONLY, "");
    let mut pieces = text.split(MEMBER);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let after_name = piece.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        match after_name.strip_prefix("::") {
            Some(rest) => text + rest,
            None => text + MEMBER + piece,
        }
    })
}
