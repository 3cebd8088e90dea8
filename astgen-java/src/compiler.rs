//! Builds and runs Java programs: many in a JVM that stays, or each with plain `javac` and `java`.

mod judge_jvm;
mod plain;
mod rejection;
mod settings;

use std::sync::{Arc, Mutex};

use astgen_core::{Compiler, Execution, Fault, Program};
use tracing::debug;

use crate::jdk::Jdk;
use judge_jvm::JudgeJvm;

/// Judges programs in long-lived JVMs, one for each thread that asks at a time. A program that exits,
/// hangs or is otherwise unusual costs its JVM, and is built and run by itself.
#[derive(Clone)]
pub struct Javac {
    jdk: Jdk,
    idle: Arc<Mutex<Vec<JudgeJvm>>>,
}

/// Builds and runs each program with plain `javac` and `java`.
pub struct PlainJavac(Javac);

impl Javac {
    /// It starts no JVM before it is given a program.
    pub fn new(jdk: Jdk) -> Javac {
        Javac { jdk, idle: Arc::default() }
    }

    /// The compiler that has the last word.
    pub fn alone(&self) -> PlainJavac {
        PlainJavac(self.clone())
    }

    /// `None` if a shared JVM cannot judge `program`.
    fn in_shared_jvm(&self, program: &Program) -> Result<Option<Execution>, Fault> {
        let idle = || self.idle.lock().unwrap_or_else(|it| it.into_inner());
        let kept = idle().pop();
        let mut jvm = kept.map_or_else(|| JudgeJvm::start(&self.jdk), Ok)?;
        let execution = jvm.execute(program);
        if execution.is_none() {
            debug!("a program has cost its JVM: {program:?}");
        }
        idle().extend(execution.is_some().then_some(jvm));
        Ok(execution.flatten())
    }
}

impl Compiler for Javac {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        let execute = |program: &&Program| {
            self.in_shared_jvm(program)?.map_or_else(|| plain::execute(&self.jdk, program), Ok)
        };
        programs.iter().map(execute).collect()
    }
}

impl Compiler for PlainJavac {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        let execute = |program: &&Program| match plain::execute(&self.0.jdk, program)? {
            // The command prints either an error's key or its words, and the shared JVM has both.
            Err(printed) if !printed.is_unfinished => {
                Ok(self.0.in_shared_jvm(program)?.filter(Result::is_err).unwrap_or(Err(printed)))
            }
            other => Ok(other),
        };
        programs.iter().map(execute).collect()
    }
}
