use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use astgen_core::{Compiler, Execution, Fault, Program};
use itertools::Itertools;

/// Builds each distinct program once.
pub(crate) struct MemoisedCompiler<'a> {
    compiler: &'a dyn Compiler,
    known: Mutex<HashMap<Program, Execution>>,
}

impl<'a> MemoisedCompiler<'a> {
    pub(crate) fn new(compiler: &'a dyn Compiler) -> Self {
        MemoisedCompiler { compiler, known: Mutex::default() }
    }
}

impl Compiler for MemoisedCompiler<'_> {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let unknown =
            programs.iter().copied().filter(|it| !known.contains_key(it)).unique().collect_vec();
        if !unknown.is_empty() {
            let executions = self.compiler.execute(&unknown)?;
            known.extend(unknown.into_iter().cloned().zip(executions));
        }
        let lost = || Fault::Compiler("it did not give one answer for each program".to_owned());
        programs.iter().map(|program| known.get(program).cloned().ok_or_else(lost)).collect()
    }
}
