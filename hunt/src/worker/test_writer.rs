//! Has a worker write tests for an engine's suite. A writer runs the engine to check its test, and
//! an abort or a hang there must not end the run.

use astgen_core::Fault;

use super::{
    options::WorkerOptions,
    process::WorkerProcess,
    protocol::{TestRequest, WorkerReply, WorkerRequest},
};

#[derive(Default)]
pub(crate) struct RemoteTestWriter {
    process: Option<WorkerProcess>,
}

impl RemoteTestWriter {
    /// The test, or why there is none.
    pub(crate) fn write(
        &mut self,
        request: TestRequest,
        options: &WorkerOptions,
    ) -> Result<Result<String, String>, Fault> {
        let process = self.process.take().map_or_else(WorkerProcess::spawn, Ok);
        let mut process = process.map_err(|error| Fault::Engine(error.to_string()))?;
        match process.ask(&WorkerRequest::WriteTest(Box::new(request)), options.timeout, options)? {
            Ok(WorkerReply::Test(test)) => {
                self.process = (!process.has_grown_too_large()).then_some(process);
                Ok(test)
            }
            _ => Ok(Err("the engine hangs or aborts on it".to_owned())),
        }
    }
}
