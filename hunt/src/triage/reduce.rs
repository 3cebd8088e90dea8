//! Makes one reproducer small, a round at a time: cuts until none helps, then plain names, then the
//! usual layout. A change is kept only if the input stays valid and fails as before.
//!
//! It only proposes cases and takes the answers, so that many reproducers can share each build.

use std::collections::HashMap;

use astgen_core::{Case, Language, Program, Reduction};
use itertools::{Itertools, izip};

use super::{
    cut::{apply_cut, compatible, texts_of},
    layout::{layout, without_blank_lines},
    subject::{SeenFailure, Subject},
};
use crate::registry::Registry;

/// A round tries the largest cuts only, since a large one that works does away with many small ones.
const CUTS_A_ROUND: usize = 16;
/// A guard against a language whose cuts do not all shrink the program.
const MOST_ROUNDS: usize = 300;
/// For a subject that [is slow to judge](Subject::is_slow_to_judge): the cuts of a round, and the rounds.
const WHEN_SLOW: (usize, usize) = (3, 8);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Programs of one edition share their builds, so this comes first as well as after the cuts.
    Edition,
    Cuts,
    EditionAgain,
    AllNames,
    SingleNames,
    Layout,
    BlankLines,
    Done,
}

/// How far one subject has come.
pub(super) struct Reducer {
    stage: Stage,
    rounds: usize,
    /// How often the case has changed.
    version: usize,
    /// For each cut that did not work, the version on which it was last tried.
    failed: HashMap<String, usize>,
    /// This round's cases, each with the cut that made it, or with none if several did.
    proposed: Vec<(Case, Option<Reduction>)>,
    /// Cases made by several cuts that worked alone, the smallest first. At the start, the oracle's own.
    combined: Vec<Case>,
}

impl Reducer {
    pub(super) fn new(subject: &Subject) -> Self {
        let of_oracle = subject.failure.iter().flat_map(|it| it.smaller.as_deref()).cloned();
        let (proposed, combined) = (Vec::new(), of_oracle.collect());
        Reducer {
            stage: Stage::Edition,
            rounds: 0,
            version: 0,
            failed: HashMap::new(),
            proposed,
            combined,
        }
    }

    pub(super) fn proposed(&self) -> impl Iterator<Item = &Case> {
        self.proposed.iter().map(|(case, _)| case)
    }

    /// Plans the next round. Gives `false` once there is nothing left to try.
    pub(super) fn propose(&mut self, subject: &mut Subject, registry: &Registry) -> bool {
        let language = registry.language();
        self.proposed = self.combined.drain(..).map(|case| (case, None)).collect();
        while self.proposed.is_empty() {
            let program = &subject.case.program;
            let cuts = match self.stage {
                Stage::Edition | Stage::EditionAgain => {
                    let plain = in_default_edition(&subject.case, registry);
                    self.proposed.extend(plain.map(|it| (it, None)));
                    let is_first = self.stage == Stage::Edition;
                    self.stage = if is_first { Stage::Cuts } else { Stage::AllNames };
                    continue;
                }
                Stage::Cuts => {
                    self.proposed = self.next_cuts(subject, language);
                    if !self.proposed.is_empty() {
                        break;
                    }
                    self.stage = Stage::EditionAgain;
                    continue;
                }
                Stage::AllNames => vec![language.renamings(program).concat()],
                Stage::SingleNames if subject.is_slow_to_judge() => Vec::new(),
                Stage::SingleNames => language.renamings(program),
                Stage::Layout => vec![layout(program, registry)],
                Stage::BlankLines => vec![without_blank_lines(program)],
                Stage::Done => break,
            };
            self.proposed = applied(&subject.case, cuts.into_iter(), language).collect();
            self.stage = match self.stage {
                Stage::AllNames => Stage::SingleNames,
                Stage::SingleNames => Stage::Layout,
                Stage::Layout => Stage::BlankLines,
                _ => Stage::Done,
            };
        }
        !self.proposed.is_empty()
    }

    /// Cuts that were never tried. When those run out, the ones that failed on a larger program.
    fn next_cuts(
        &mut self,
        subject: &mut Subject,
        language: &dyn Language,
    ) -> Vec<(Case, Option<Reduction>)> {
        let (most, rounds) =
            if subject.is_slow_to_judge() { WHEN_SLOW } else { (CUTS_A_ROUND, MOST_ROUNDS) };
        self.rounds += 1;
        if self.rounds > rounds {
            return Vec::new();
        }
        let case = &subject.case;
        let cuts = language.reductions(&case.program);
        let most = if subject.is_slow_to_judge() { most } else { most.max(cuts.len() / 8) };
        let tried_on = |cut: &Reduction| self.failed.get(&texts_of(&case.program, cut));
        let (untried, tried): (Vec<_>, Vec<_>) =
            cuts.into_iter().partition(|it| tried_on(it).is_none());
        let mut next = applied(case, untried.into_iter(), language).take(most).collect_vec();
        if next.is_empty() && !subject.is_slow_to_judge() {
            let stale = tried.into_iter().filter(|it| tried_on(it) != Some(&self.version));
            next = applied(case, stale, language).collect();
            subject.is_minimal = next.is_empty();
        }
        next
    }

    /// `answers` says for each proposed case how it fails, if it does so as before.
    pub(super) fn accept(&mut self, subject: &mut Subject, answers: Vec<Option<SeenFailure>>) {
        let mut kept = Vec::new();
        for ((case, cut), answer) in izip!(self.proposed.drain(..), answers) {
            match (answer, cut) {
                (Some(failure), cut) => kept.push((case, cut, failure)),
                (None, Some(cut)) => {
                    self.failed.insert(texts_of(&subject.case.program, &cut), self.version);
                }
                (None, None) => {}
            }
        }
        // Cuts that work alone usually work together. If not, the larger half of them may.
        let cuts = compatible(kept.iter().filter_map(|(_, cut, _)| cut.as_ref()));
        let counts = std::iter::successors(Some(cuts.len()), |it| Some(it.div_ceil(2)));
        let combined = counts.take_while(|&it| it > 1).filter_map(|count| {
            apply_cut(&subject.case, &cuts[..count].iter().copied().flatten().cloned().collect())
        });
        self.combined = combined.take(if subject.is_slow_to_judge() { 1 } else { 3 }).collect();
        if let Some((case, _, failure)) = kept.into_iter().next() {
            (subject.case, subject.failure) = (case, Some(failure));
            self.version += 1;
        }
    }
}

/// `None` if `case` has that edition already.
fn in_default_edition(case: &Case, registry: &Registry) -> Option<Case> {
    let (old, edition) = (&case.program, registry.source_files().default_edition);
    let mut plain = case.clone();
    plain.program = Program::new(old.root(), "", edition);
    old.files().for_each(|(path, text)| plain.program.set_file(path, text));
    (old.edition() != edition).then_some(plain)
}

/// The cases that `cuts` make. One that no longer parses is not worth a build.
fn applied(
    case: &Case,
    cuts: impl Iterator<Item = Reduction>,
    language: &dyn Language,
) -> impl Iterator<Item = (Case, Option<Reduction>)> {
    let parses = language.parses(&case.program);
    let cases = cuts.filter_map(|cut| Some((apply_cut(case, &cut)?, Some(cut))));
    let cases =
        cases.filter(move |(it, _)| it != case && (!parses || language.parses(&it.program)));
    cases.unique_by(|(it, _)| (it.program.clone(), it.request.clone()))
}
