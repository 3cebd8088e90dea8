//! Gives each defect a test for its engine's own suite, or the reason why it has none.

use std::sync::Mutex;

use astgen_core::{Class, Fault};

use super::finding::FindingFiles;
use crate::{
    error::Error,
    fixture,
    plan::RunTools,
    worker::{RemoteTestWriter, TestRequest, in_parallel, lock},
};

/// Takes `findings` in their order, for as long as there is time.
pub(super) fn write_tests(
    findings: &mut [FindingFiles],
    tools: RunTools<'_>,
    jobs: usize,
) -> Result<(), Error> {
    let (registry, files) = (tools.registry, tools.registry.source_files());
    let has_suite = |it: &FindingFiles| {
        registry.engine(&it.finding.engine).is_ok_and(|it| it.test_writer.is_some())
    };
    let queue = Mutex::new(
        findings.iter_mut().filter(|it| it.finding.class == Class::Defect && has_suite(it)),
    );
    let job = |mut writer: RemoteTestWriter| {
        while let Some(it) = { lock(&queue).next() } {
            let test = if fixture::is_of_project(&it.case.program, files) {
                Err("the failure needs the crate in which it was found".to_owned())
            } else {
                match writer.write(request(it), tools.worker_options) {
                    Err(Fault::Interrupted | Fault::OutOfTime) => {
                        Err("the run ended before one was checked".to_owned())
                    }
                    other => other?,
                }
            };
            it.finding.test =
                test.is_ok().then(|| format!("findings/{}/test{}", it.finding.id, files.suffix()));
            (it.test, it.finding.no_test) = (test.clone().ok(), test.err());
        }
        Ok(())
    };
    in_parallel((0..jobs.max(1)).map(|_| RemoteTestWriter::default()), job).map(drop)
}

fn request(FindingFiles { finding, case, after, frame, .. }: &FindingFiles) -> TestRequest {
    TestRequest {
        engine: finding.engine.clone(),
        name: finding.id.replace('-', "_"),
        program: case.program.clone(),
        request: case.request.clone(),
        after: after.clone(),
        frame: frame.clone(),
    }
}
