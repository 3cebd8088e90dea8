//! Java, as one value for a registry.

use std::path::PathBuf;

use astgen_core::{
    Case, Diagnosis, Fault, Language, Program, Reduction, SourceFiles, Symptom, Toolchain,
};

use crate::{compiler::Javac, eclipse::find_jdtls, files::FILES, jdk::Jdk, syntax};

/// Java's syntax and its compiler.
#[derive(Clone, Debug, Default)]
pub struct Java {
    jdtls: Option<PathBuf>,
}

impl Java {
    /// Its JDK is the one that [`Eclipse`](crate::Eclipse) runs on, for the `jdtls` at that path or
    /// else the one that is found.
    pub fn new(jdtls: Option<PathBuf>) -> Java {
        Java { jdtls }
    }
}

impl Language for Java {
    fn source_files(&self) -> Option<SourceFiles> {
        Some(FILES.with_nesting_check(syntax::check_nesting))
    }

    fn toolchain(&self) -> Result<Option<Toolchain>, Fault> {
        let jdk = match find_jdtls(self.jdtls.as_deref()) {
            Ok(jdtls) => Jdk::find(Some(&jdtls))?,
            // Where both are missing, installing jdtls mends both.
            Err(no_jdtls) => Jdk::find(None).map_err(|_| no_jdtls)?,
        };
        let version = format!("javac {}", jdk.version());
        let javac = Javac::new(jdk);
        Ok(Some(Toolchain::new(javac.alone(), version).with_batched(javac)))
    }

    fn parses(&self, program: &Program) -> bool {
        syntax::parses(program)
    }

    fn normalise(&self, program: &Program, original: &Program) -> Option<Vec<String>> {
        syntax::normalise(program, original)
    }

    fn reductions(&self, program: &Program) -> Vec<Reduction> {
        syntax::reductions(program)
    }

    fn renamings(&self, program: &Program) -> Vec<Reduction> {
        syntax::renamings(program)
    }

    fn layout(&self, program: &Program) -> Reduction {
        syntax::layout(program)
    }

    fn diagnose(&self, case: &Case, after: Option<&Program>, symptom: &Symptom) -> Diagnosis {
        syntax::diagnose(case, after, symptom)
    }

    fn lost_comment(&self, before: &Program, after: &Program) -> Option<(String, String)> {
        syntax::lost_comment(before, after)
    }
}

/// Why running `program` cannot show what it computes, if its text says so.
pub fn why_unobserved(program: &Program) -> Option<&'static str> {
    let tree = syntax::Tree::of(program)?;
    let main = tree.type_named("Main").filter(|it| it.path() == program.root());
    if main.is_none_or(|it| it.members_named("main").next().is_none() && it.superclass().is_none())
    {
        Some("the root file has no class `Main` with a method `main`")
    } else if tree.tokens().all(|it| !matches!(it.text(), "out" | "IO")) {
        Some("it prints nothing to standard output")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_observed_if_its_main_is_run_and_it_prints() {
        let is_observed = |class: &str, method: &str, stream: &str| {
            let body =
                format!("public static void {method}(String[] a) {{ System.{stream}.print(1); }}");
            why_unobserved(&Program::new("Main.java", format!("class {class} {{ {body} }}"), ""))
                .is_none()
        };
        assert!(is_observed("Main", "main", "out"));
        assert!(!is_observed("App", "main", "out"));
        assert!(!is_observed("Main", "start", "out"));
        assert!(!is_observed("Main", "main", "err"));
    }
}
