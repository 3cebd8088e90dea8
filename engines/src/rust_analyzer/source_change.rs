//! Applies rust-analyzer's changes to a program, as an editor would.

use astgen_core::{Outcome, Program};
use itertools::Itertools;
use ra_ap_ide::{FileId, FileSystemEdit, SourceChange};
use ra_ap_ide_db::base_db::AnchoredPathBuf;

use crate::{edit, workspace::Workspace};

pub(super) fn apply(workspace: &Workspace, program: &Program, change: &SourceChange) -> Outcome {
    let warnings = change.annotations.values().filter(|annotation| annotation.needs_confirmation);
    let warnings = warnings.map(|annotation| annotation.label.clone()).sorted().collect();
    match edited(workspace, program.clone(), change) {
        Ok(program) => Outcome::Applied { program, warnings },
        Err(reason) => Outcome::BadEdit(reason),
    }
}

fn edited(
    workspace: &Workspace,
    mut program: Program,
    change: &SourceChange,
) -> Result<Program, String> {
    let path = |file: FileId| workspace.path(file).ok_or("it edits a library");
    let anchored = |place: &AnchoredPathBuf| resolve(path(place.anchor)?, &place.path);

    for (&file, (indels, _)) in &change.source_file_edits {
        let edits = indels.iter().map(|indel| (indel.delete.into(), indel.insert.as_str()));
        edit::apply(&mut program, path(file)?, edits)?;
    }
    for file_edit in &change.file_system_edits {
        match file_edit {
            FileSystemEdit::CreateFile { dst, initial_contents } => {
                edit::create(&mut program, &anchored(dst)?, initial_contents)?;
            }
            FileSystemEdit::MoveFile { src, dst } => {
                edit::rename(&mut program, path(*src)?, &anchored(dst)?)?
            }
            FileSystemEdit::MoveDir { src, dst, .. } => {
                edit::rename(&mut program, &anchored(src)?, &anchored(dst)?)?
            }
        }
    }
    Ok(program)
}

/// `relative`, seen from the folder of the file `anchor`.
fn resolve(anchor: &str, relative: &str) -> Result<String, String> {
    let mut parts = anchor.split('/').dropping_back(1).collect_vec();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.pop().is_some() => {}
            ".." => return Err(format!("`{relative}` lies outside the program")),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}
