//! Reduces and groups cases that come from no run, such as those of bug reports.

use std::cell::RefCell;

use astgen_core::{Case, Fault};
use itertools::Itertools;

use super::{
    examine::{Examiner, TOGETHER},
    facts::subject_of,
    join::by_cause,
    project,
    subject::{Subject, Trials},
};
use crate::{
    fixture::is_of_project,
    judge::Judge,
    registry::{NamedEngine, Registry},
};

/// A case that shows a defect, after triage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExaminedCase {
    /// As small as it could be made, if it was to be reduced.
    pub case: Case,
    /// What goes wrong, and when.
    pub title: String,
    /// The position of the simplest case that has the same cause. It may be its own.
    pub leader: usize,
}

/// Examines `cases` as a run does its failures. `None` for each in which the last of `engines` shows
/// no defect.
pub fn examine_cases(
    cases: &[Case],
    judge: &Judge<'_>,
    engines: &mut [NamedEngine<'_>],
    reduces: bool,
) -> Result<Vec<Option<ExaminedCase>>, Fault> {
    let mut subjects = cases.iter().map(|it| Subject::new(it.clone(), &[], None)).collect_vec();
    let examiner = Examiner { judge, checking: None, reduces, together: TOGETHER };
    let trials = &mut Trials { judge, engines };
    let files = judge.registry().source_files();
    let (in_project, alone): (Vec<_>, Vec<_>) =
        subjects.iter_mut().partition(|it| is_of_project(&it.case.program, files));
    for subject in in_project {
        trials.first_look(&mut [subject])?;
        if subject.failure.is_some() && examiner.may_cut(subject) {
            project::slice(subject, trials)?;
            project::cut(subject, trials)?;
        }
    }
    let queue = RefCell::new(alone.into_iter());
    let take = |count| queue.borrow_mut().by_ref().take(count).collect();
    examiner.examine_all(&take, TOGETHER, trials)?;
    examiner.conclude(subjects.iter_mut());

    let mut leaders = vec![0; cases.len()];
    for group in by_cause(&subjects.iter().map(|it| it.facts.as_ref()).collect_vec()) {
        group.iter().for_each(|&at| leaders[at] = group[0]);
    }
    let examined =
        subjects.into_iter().zip(leaders).map(|(Subject { case, facts, .. }, leader)| {
            let title = facts?.title(subject_of(&case.request.refactoring, 1, judge.registry()));
            Some(ExaminedCase { title, case, leader })
        });
    Ok(examined.collect())
}

/// `case`, a version of a project, as one file that stands alone. It need not build, nor fail.
pub fn as_one_file(case: &Case, registry: &Registry) -> Option<Case> {
    project::standalone(case, registry.language(), registry.source_files())
}
