use astgen_process::Finished;
use cargo_metadata::{
    Artifact, Message, Target,
    diagnostic::{Diagnostic, DiagnosticLevel},
};

/// What cargo said of a build with `--message-format=json`.
#[derive(Clone, Debug, Default)]
pub struct BuildMessages {
    /// The compiler's errors, in order.
    pub errors: Vec<Diagnostic>,
    /// The target in whose build each of those came.
    pub targets_of_errors: Vec<Target>,
    /// What was built.
    pub artifacts: Vec<Artifact>,
    /// Whether all of it was.
    pub succeeded: bool,
}

/// The output of a cargo that ran with `--message-format=json`.
pub trait CargoOutput {
    /// Reads cargo's messages, up to the end of the build. Tests print after that.
    fn build(&self) -> BuildMessages;

    /// Why the build failed: the compiler's first error, or else what cargo itself said.
    fn complaint(&self) -> String;
}

impl CargoOutput for Finished {
    fn build(&self) -> BuildMessages {
        let mut build = BuildMessages::default();
        for message in Message::parse_stream(self.stdout.as_bytes()).flatten() {
            match message {
                Message::CompilerMessage(it)
                    if matches!(
                        it.message.level,
                        DiagnosticLevel::Error | DiagnosticLevel::Ice
                    ) =>
                {
                    build.errors.push(it.message);
                    build.targets_of_errors.push(it.target);
                }
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildFinished(end) => {
                    return BuildMessages { succeeded: end.success, ..build };
                }
                _ => {}
            }
        }
        build
    }

    fn complaint(&self) -> String {
        let own = || self.stderr[self.stderr.find("error").unwrap_or_default()..].to_owned();
        let first = self.build().errors.into_iter().next();
        first.and_then(|error| error.rendered).unwrap_or_else(own).trim().to_owned()
    }
}
