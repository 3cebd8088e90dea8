//! Reduces a failure in a project, where each build takes seconds: slices first, then a few cuts,
//! one at a time. What is left may stand alone as one file.

use astgen_core::{Case, Fault, Language, Program, Reduction, SourceFiles};

use super::{
    cut::{apply_cut, texts_of},
    layout::layout,
    subject::{Subject, Trials},
};

/// How many cuts of each sort are tried.
const MOST_TRIES: usize = 30;

/// Reduces `subject` in place, as far as slices go.
pub(super) fn slice(subject: &mut Subject, trials: &mut Trials<'_, '_>) -> Result<(), Fault> {
    let language = trials.judge.registry().language();
    let clue = subject.failure.as_ref().map(|it| it.detail.clone()).unwrap_or_default();
    cut_singly(subject, trials, |case| language.slices(&case.program, &case.request.target, &clue))
}

/// Reduces `subject` further, for when it needs its project.
pub(super) fn cut(subject: &mut Subject, trials: &mut Trials<'_, '_>) -> Result<(), Fault> {
    let language = trials.judge.registry().language();
    cut_singly(subject, trials, |case| language.reductions(&case.program))?;
    let registry = trials.judge.registry();
    cut_singly(subject, trials, |case| vec![layout(&case.program, registry)])
}

/// Takes the first of `cuts` that works, again and again.
fn cut_singly(
    subject: &mut Subject,
    trials: &mut Trials<'_, '_>,
    cuts: impl Fn(&Case) -> Vec<Reduction>,
) -> Result<(), Fault> {
    let mut failed = Vec::new();
    for _ in 0..MOST_TRIES {
        let case = &subject.case;
        let cuts = cuts(case).into_iter().map(|cut| (texts_of(&case.program, &cut), cut));
        let mut smaller =
            cuts.filter(|(texts, _)| !failed.contains(texts)).filter_map(|(texts, cut)| {
                Some((with_all_files(apply_cut(case, &cut)?, &case.program), texts))
                    .filter(|(it, _)| it != case)
            });
        let Some((reduced, texts)) = smaller.next() else { break };
        match trials.repeat(&[(subject, &reduced)])?.pop().flatten() {
            Some(failure) => (subject.case, subject.failure) = (reduced, Some(failure)),
            None => failed.push(texts),
        }
    }
    trials.judge.registry().language().release();
    Ok(())
}

/// A project's files are fixed, so one that a cut removes stays, empty.
pub(super) fn with_all_files(mut reduced: Case, whole: &Program) -> Case {
    for (path, _) in whole.files() {
        if reduced.program.file(path).is_none() {
            reduced.program.set_file(path, "");
        }
    }
    reduced
}

/// `case` as one file that is no part of a project. It need not build.
pub(super) fn standalone(case: &Case, language: &dyn Language, files: SourceFiles) -> Option<Case> {
    let mut case = case.clone();
    while let Some(step) = language.merge_files(&case.program) {
        case = apply_cut(&case, &step).filter(|it| *it != case)?;
    }
    let root = Some(case.program.root()).filter(|it| *it == case.request.target.file)?;
    case.program = Program::new(files.root, case.program.file(root)?, case.program.edition());
    files.root.clone_into(&mut case.request.target.file);
    Some(case)
}
