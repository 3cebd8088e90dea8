//! The change that the refactoring promises is absent, or something else changed.
//!
//! ```text
//! struct S { pub $0a: u8 }    ->  accessors added, but still struct S { pub a: u8 }
//! ```

use astgen_core::{Batch, Engine, Failure, Fault, Oracle, Structure, Verdict};
use itertools::{Itertools, izip};

use crate::{
    callback::call,
    wording::{generalise, unbuilt},
};

pub(crate) struct Structural;

impl Oracle for Structural {
    fn name(&self) -> &str {
        "structural"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        let mut structures: Vec<_> = batch
            .trials
            .iter()
            .map(|trial| {
                trial.after().map_or(Ok(Structure::Holds), |after| {
                    call("structure", trial.case, || batch.refactoring.structure(trial.case, after))
                })
            })
            .try_collect()?;
        let mut unfinished = vec![None; structures.len()];
        while settle_probes(batch, &mut structures, &mut unfinished)? {}

        let judged = izip!(structures, unfinished).map(|(structure, unfinished)| match structure {
            Structure::Wrong(detail) => Some(
                Failure::new(Verdict::StructureWrong, &detail).with_symptom(generalise(&detail)),
            ),
            _ => unfinished,
        });
        Ok(judged.collect())
    }
}

/// Puts each probe to the compiler and replaces it by its answer, or notes in `unfinished` that
/// there was none. Says whether there were any probes.
fn settle_probes(
    batch: &Batch<'_>,
    structures: &mut [Structure],
    unfinished: &mut [Option<Failure>],
) -> Result<bool, Fault> {
    let programs = structures.iter().filter_map(|structure| match structure {
        Structure::Probe { program, .. } => Some(program),
        _ => None,
    });
    let executions = batch.compiler.execute(&programs.collect_vec())?;
    let any = !executions.is_empty();
    let probes =
        izip!(structures, unfinished).filter(|(it, _)| matches!(it, Structure::Probe { .. }));
    for ((probe, unfinished), execution) in izip!(probes, executions) {
        if let Err(error) = &execution
            && error.is_unfinished
        {
            *unfinished = Some(unbuilt(error));
        }
        if let Structure::Probe { complaint, otherwise, .. } =
            std::mem::replace(probe, Structure::Holds)
        {
            let proven = execution.is_err_and(|error| error.message.contains(&complaint));
            *probe = if proven { Structure::Wrong(complaint) } else { *otherwise };
        }
    }
    Ok(any)
}
