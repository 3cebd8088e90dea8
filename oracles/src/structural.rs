//! The change that the refactoring promises is absent, or something else changed.
//!
//! ```text
//! struct S { pub $0a: u8 }    ->  accessors added, but still struct S { pub a: u8 }
//! ```

use astgen_core::{Batch, Engine, Failure, Fault, Oracle, Structure, Verdict};
use itertools::{Itertools, izip};

use crate::symptom::generalise;

pub(crate) struct Structural;

impl Oracle for Structural {
    fn name(&self) -> &str {
        "structural"
    }

    fn judge(&self, batch: &Batch<'_>, _: &mut dyn Engine) -> Result<Vec<Option<Failure>>, Fault> {
        let mut structures = batch
            .trials
            .iter()
            .map(|trial| {
                trial.after().map_or(Structure::Holds, |after| {
                    batch.refactoring.structure(trial.case, after)
                })
            })
            .collect_vec();
        while settle_probes(batch, &mut structures)? {}

        let judged = structures.into_iter().map(|structure| match structure {
            Structure::Wrong(detail) => Some(
                Failure::new(Verdict::StructureWrong, &detail).with_symptom(generalise(&detail)),
            ),
            _ => None,
        });
        Ok(judged.collect())
    }
}

/// Puts each probe to the compiler and replaces it by its answer. Says whether there were any.
fn settle_probes(batch: &Batch<'_>, structures: &mut [Structure]) -> Result<bool, Fault> {
    let programs = structures.iter().filter_map(|structure| match structure {
        Structure::Probe { program, .. } => Some(program),
        _ => None,
    });
    let executions = batch.compiler.execute(&programs.collect_vec())?;
    let any = !executions.is_empty();
    let probes = structures.iter_mut().filter(|it| matches!(it, Structure::Probe { .. }));
    for (probe, execution) in izip!(probes, executions) {
        if let Structure::Probe { complaint, otherwise, .. } =
            std::mem::replace(probe, Structure::Holds)
        {
            let proven = execution.is_err_and(|error| error.message.contains(&complaint));
            *probe = if proven { Structure::Wrong(complaint) } else { *otherwise };
        }
    }
    Ok(any)
}
