//! The child's side.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufReader},
    os::{
        fd::{AsFd, AsRawFd},
        unix::net::UnixStream,
    },
    thread,
};

use astgen_core::{Case, Engine, Fault, Offers, Step, catch_crash};
use itertools::Itertools;

use super::protocol::{EngineFacts, TestRequest, WorkerReply, WorkerRequest, receive, send};
use crate::registry::Registry;

/// What rust-analyzer's server gives its threads, so that an overflow here is one there too.
const STACK_BYTES: usize = 16 << 20;

type StartedEngines = HashMap<String, Box<dyn Engine>>;

/// Serves the process that started this one, until it hangs up.
pub fn serve(registry: &Registry) -> io::Result<()> {
    let channel = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let nothing = File::open("/dev/null")?;
    // SAFETY: both descriptors are open, and nothing in this process has read from the second.
    unsafe { libc::dup2(nothing.as_raw_fd(), libc::STDIN_FILENO) };
    thread::scope(|scope| {
        let engine = thread::Builder::new().name("engine".to_owned()).stack_size(STACK_BYTES);
        engine.spawn_scoped(scope, || answer_requests(registry, &channel))?.join().unwrap_or(Ok(()))
    })
}

fn answer_requests(registry: &Registry, channel: &UnixStream) -> io::Result<()> {
    let mut requests = BufReader::new(channel);
    let mut engines = StartedEngines::new();
    while let Ok(request) = receive(&mut requests) {
        let reply =
            catch_crash(|| handle(registry, &mut engines, request)).unwrap_or_else(|crash| {
                Err(Fault::Engine(format!("it panicked outside any request: {crash}")))
            });
        send(channel, &reply.unwrap_or_else(WorkerReply::Fault))?;
        registry.language().release();
    }
    Ok(())
}

fn handle(
    registry: &Registry,
    engines: &mut StartedEngines,
    request: WorkerRequest,
) -> Result<WorkerReply, Fault> {
    match request {
        WorkerRequest::Start { engine: name, setup } => {
            let entry = registry.engine(&name).map_err(|error| Fault::Engine(error.to_string()))?;
            let engine = engines.entry(name).or_insert(entry.start(&setup)?);
            Ok(WorkerReply::Ready(EngineFacts {
                version: engine.version(),
                program_files: engine.program_files(),
                batch_size: engine.batch_size(),
                is_formatter: engine.is_formatter(),
                bounds_its_memory: engine.bounds_its_memory(),
                companions: engine.companions(),
            }))
        }
        WorkerRequest::Refactor { engine, batch, each_offer } => {
            let engine = started(engines, &engine)?;
            let batch = batch.iter().map(|(program, request)| (program, request)).collect_vec();
            let answer = |step: Step| (step.request, step.outcome);
            Ok(WorkerReply::Outcomes(if each_offer {
                let answers = engine.refactor_each_offer(&batch)?.into_iter();
                answers.map(|steps| steps.into_iter().map(answer).collect()).collect()
            } else {
                let outcomes = engine.refactor_batch(&batch)?.into_iter().zip(&batch);
                outcomes.map(|(outcome, &(_, request))| vec![(request.clone(), outcome)]).collect()
            }))
        }
        WorkerRequest::Offers { engine, program, target } => {
            let engine = started(engines, &engine)?;
            let offers = catch_crash(|| engine.offers(&program, &target));
            Ok(WorkerReply::Offers(
                offers.unwrap_or_else(|crash| Ok(Offers::Failed(crash.into())))?,
            ))
        }
        WorkerRequest::WriteTest(request) => {
            let TestRequest { engine, name, program, request, after, frame } = *request;
            let writer = registry.engine(&engine).ok().and_then(|it| it.test_writer);
            let write = writer.ok_or_else(|| Fault::Engine("it has no test writer".to_owned()))?;
            let test = catch_crash(|| {
                write(&name, &Case::new(program, request), after.as_ref(), frame.as_deref())
            });
            Ok(WorkerReply::Test(
                test.unwrap_or_else(|crash| Err(format!("its writer panicked: {crash}"))),
            ))
        }
    }
}

fn started<'e>(engines: &'e mut StartedEngines, name: &str) -> Result<&'e mut dyn Engine, Fault> {
    let engine = engines.get_mut(name).map(|it| &mut **it as _);
    engine.ok_or_else(|| Fault::Engine("it was never started".to_owned()))
}
