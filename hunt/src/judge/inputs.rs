//! Decides whether a case's program can be tested on.

use astgen_core::{Case, Ending, Execution, Failure, Fault, Promise, Refactoring, Verdict};
use itertools::{Itertools, izip};

use super::{Judge, Judgement, inconclusive};

impl Judge<'_> {
    /// Builds and runs the inputs. Gives a judgement for each that cannot be tested on.
    pub(crate) fn input_problems(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[Case],
    ) -> Result<Vec<Option<Judgement>>, Fault> {
        let of =
            |case: &Case| refactoring.or(self.registry.refactoring(&case.request.refactoring).ok());
        let is_program = |case: &&Case| of(case).is_none_or(|it| it.takes_programs());
        let programs = cases.iter().filter(is_program).map(|case| &case.program).collect_vec();
        let mut inputs = self.compiler.execute(&programs)?.into_iter();
        let problem = |case| {
            let input = is_program(&case).then(|| inputs.next())??;
            input_problem(&input).filter(|_| !self.is_to_be_mended(of(case), case, &input))
        };
        Ok(cases.iter().map(problem).collect())
    }

    /// Whether each of `cases` can be tested on, and comes to an end if it is run. Each comes with
    /// whether astgen has changed it. A fix is then tried only if no other error has crept in.
    pub(crate) fn are_usable(&self, cases: &[(&Case, bool)]) -> Result<Vec<bool>, Fault> {
        let inputs = self.compiler.execute(&cases.iter().map(|it| &it.0.program).collect_vec())?;
        let is_usable = |(&(case, is_changed), input): (&(&Case, bool), &Execution)| match input {
            Ok(run) => !run.ending.is_cut_short() && run.ending != Ending::Varies,
            Err(error) => {
                let refactoring = self.registry.refactoring(&case.request.refactoring).ok();
                let mended = refactoring.map_or(&[][..], |it| it.mended_errors());
                let has_other_error =
                    !mended.is_empty() && !error.all().all(|it| it.has_code(mended));
                self.is_to_be_mended(refactoring.filter(|it| it.faults().is_none()), case, input)
                    && !(is_changed && has_other_error)
            }
        };
        Ok(izip!(cases, &inputs).map(is_usable).collect())
    }

    fn is_to_be_mended(
        &self,
        refactoring: Option<&dyn Refactoring>,
        case: &Case,
        input: &Execution,
    ) -> bool {
        let mended = refactoring.map_or(&[][..], |it| it.mended_errors());
        let can_judge = |name| name == "crash" || name == "compile" && !mended.is_empty();
        input.as_ref().is_err_and(|error| !error.is_unfinished)
            && refactoring.is_some_and(|it| it.mends())
            // No other oracle can find a defect on such an input, so it would pass untested.
            && self.oracles.iter().any(|it| can_judge(it.name()))
            && (mended == [""] || self.registry.language().parses(&case.program))
    }
}

/// The judgement of a case that cannot be tested on, given its input's `execution`.
pub(super) fn input_problem(execution: &Execution) -> Option<Judgement> {
    let (reason, is_unknown) = match execution {
        Err(error) if error.is_unfinished => {
            (format!("the build of the input did not finish: {}", error.message), true)
        }
        Err(error) => (error.to_string(), false),
        Ok(run) if run.ending == Ending::Varies => (format!("the input {}", run.ending), false),
        Ok(_) => return None,
    };
    let failure = Failure::new(Verdict::Inconclusive, &reason).breaking(Promise::Compiles);
    let doubts = is_unknown.then(|| inconclusive("compile", failure));
    Some(Judgement::new(Err(reason), doubts.into_iter().collect(), None))
}
