//! Decides whether a case's program can be tested on.

use astgen_core::{Case, Ending, Execution, Failure, Fault, Promise, Refactoring, Verdict};
use itertools::{Itertools, izip};

use super::{Judge, Judgement, broken, inconclusive};

impl Judge<'_> {
    /// Each of `cases` as an engine gets it, or its judgement if it cannot be tested on.
    pub(super) fn inputs(
        &self,
        refactoring: Option<&dyn Refactoring>,
        cases: &[Case],
    ) -> Result<Vec<Result<Case, Box<Judgement>>>, Fault> {
        let input = |(case, problem): (&Case, Option<Judgement>)| {
            problem.map(Box::new).map_or(Ok(()), Err)?;
            broken(case, self.registry).ok_or_else(|| {
                let fault = case.request.break_with.as_deref().unwrap_or_default();
                let reason = format!("`{fault}` is not a fault that the selected code can have");
                Box::new(Judgement::new(Err(reason), Vec::new(), None))
            })
        };
        let mut inputs =
            izip!(cases, self.input_problems(refactoring, cases)?).map(input).collect_vec();
        // A fault of style has to leave the program valid.
        let (positions, changed): (Vec<_>, Vec<_>) = izip!(0.., cases, &inputs)
            .filter(|(_, case, _)| case.request.break_with.is_some())
            .filter_map(|(at, _, input)| Some((at, input.as_ref().ok()?.clone())))
            .unzip();
        if !changed.is_empty() {
            for (at, problem) in izip!(positions, self.input_problems(refactoring, &changed)?) {
                problem.into_iter().for_each(|it| inputs[at] = Err(Box::new(it)));
            }
        }
        Ok(inputs)
    }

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
        let mut are_usable = izip!(cases, &inputs).map(is_usable).collect_vec();
        let (positions, to_break): (Vec<_>, Vec<_>) = izip!(0.., cases, &are_usable)
            .filter(|(_, (case, _), is_usable)| **is_usable && case.request.break_with.is_some())
            .map(|(at, (case, _), _)| (at, (*case).clone()))
            .unzip();
        if !to_break.is_empty() {
            izip!(positions, self.inputs(None, &to_break)?)
                .for_each(|(at, it)| are_usable[at] = it.is_ok());
        }
        Ok(are_usable)
    }

    /// For each pair of a case and a cut of it, whether the cut has given the input of a fix more
    /// errors. The fix would be blamed for what it is not to mend.
    pub(crate) fn gain_errors(&self, pairs: &[[&Case; 2]]) -> Result<Vec<bool>, Fault> {
        let is_of_fix = |[case, _]: &&[&Case; 2]| {
            let refactoring = self.registry.refactoring(&case.request.refactoring);
            case.request.break_with.is_none()
                && refactoring.is_ok_and(|it| !it.mended_errors().is_empty())
        };
        let programs = pairs.iter().filter(is_of_fix).flatten().map(|it| &it.program).collect_vec();
        let inputs =
            if programs.is_empty() { Vec::new() } else { self.compiler.execute(&programs)? };
        let counts = inputs.iter().map(|it| it.as_ref().err().map_or(0, |it| it.all().count()));
        let mut gains = counts.tuples().map(|(whole, cut)| cut > whole);
        Ok(pairs.iter().map(|it| is_of_fix(&it) && gains.next() == Some(true)).collect())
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
            && case.request.break_with.is_none()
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
