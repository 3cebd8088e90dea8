//! Finds bugs in refactoring engines: generators produce every small program of some shape, an
//! engine refactors each, and oracles judge the results.
//!
//! The default feature `embedded` compiles rust-analyzer, which takes ten to twenty minutes on two
//! cores. To test anything else, leave it out:
//!
//! ```toml
//! [dependencies]
//! astgen = { version = "0.1", default-features = false }
//! ```
//!
//! | To | Start with |
//! |---|---|
//! | Generate values | [`Gen`], which must be in scope for its methods; [`choices`]; [`derive@Enumerate`] |
//! | Generate Rust | [`rust`], which exports the `syn`, `quote` and `proc_macro2` that it uses |
//! | Test each value | [`Gen::check`] |
//! | Build and run many programs | [`Gen::iter_with_choices`], then [`Compiler::execute`] of [`Rustc`] |
//! | Draw values in `proptest` | `strategy`, with the feature `proptest` |
//! | Draw values in a fuzzer | `from_unstructured`, with the feature `arbitrary` |
//! | Test a refactoring of your own | [`Entry`], [`Engine`] and [`main()`] |
//!
//! The whole command line, with parts of your own added to the [`Registry`]:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     astgen::main(astgen::registry())
//! }
//! ```
//!
//! With `embedded`, build rust-analyzer as its releases are built. With debug assertions it panics
//! where they log and go on, which changes verdicts. In your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 2
//! debug-assertions = false
//! overflow-checks = false
//! ```

pub mod fixture;

mod around;
mod cli;
mod compilers;
mod config;
mod generator_file;
mod grammar_file;
mod lints;
mod real_code;
mod seeds;
mod std_source;
mod user_file;

pub use astgen_cargo::Rustc;
pub use astgen_core::*;
pub use astgen_derive::Enumerate;
pub use astgen_engines::{Action, Clippy, Invocation, LanguageServer, Rewriter, ServerSettings};
#[cfg(feature = "embedded")]
pub use astgen_engines::{Reference, RustAnalyzer};
pub use astgen_generators::Entry;
pub use astgen_grammar as grammar;
pub use astgen_hunt::{
    EngineEntry, Error, Judge, Judgement, NamedEngine, Objection, Registry, TestWriter,
};
pub use astgen_repair as repair;
pub use astgen_rust as rust;
pub use cli::main;
pub use std_source::engine_setup;

/// Every refactoring, engine, oracle and generator that astgen ships.
pub fn registry() -> Registry {
    let mut registry = Registry::new(astgen_rust::Rust).with_formatter(astgen_cargo::rustfmt);
    #[cfg(feature = "embedded")]
    {
        use astgen_engines::Embedded;
        registry = registry
            .with_engine(
                Embedded::RUST_ANALYZER,
                "the embedded rust-analyzer: assists, quick fixes, rename and SSR",
                Embedded::rust_analyzer,
            )
            .with_engine(
                Embedded::REFERENCE,
                "astgen's own encapsulate-field and rename-field",
                Embedded::reference,
            )
            .with_default_engine("rust-analyzer")
            .with_checked_test_writer("rust-analyzer", astgen_engines::upstream_test)
            .with_locator("rust-analyzer", astgen_engines::location);
    }
    #[cfg(not(feature = "embedded"))]
    {
        let start = |setup: &EngineSetup| {
            let server = ServerSettings::new(Invocation::new(["rust-analyzer"]));
            LanguageServer::start(server, setup).map_err(|fault| match fault {
                Fault::Engine(cause) => Fault::Engine(format!(
                    "{cause}\n  this build uses the toolchain's server: `rustup component add rust-analyzer rust-src`"
                )),
                other => other,
            })
        };
        registry = registry
            .with_engine("rust-analyzer", "the toolchain's rust-analyzer, over LSP", start)
            .with_default_engine("rust-analyzer");
    }
    registry = registry
        .with_engine("clippy", "`cargo clippy --fix`, for clippy-fix", |setup| {
            Clippy::start(Invocation::new(["cargo"]), Vec::new(), setup)
        })
        .with_engine("cargo-fix", "`cargo fix --edition`, for edition-migration", |setup| {
            astgen_engines::EditionFix::start(Invocation::new(["cargo"]), setup)
        })
        .with_engine(
            "rustfmt",
            "the toolchain's rustfmt, for format",
            astgen_engines::Rustfmt::start,
        )
        .with_engine_kind("lsp", "a language server on standard input and output", |line, setup| {
            LanguageServer::start(
                ServerSettings::new(config::invocation(line).map_err(Fault::Engine)?),
                setup,
            )
        })
        .with_engine_kind(
            "cmd",
            "a program that rewrites files, with placeholders such as {file}",
            |line, setup| Rewriter::start(config::invocation(line).map_err(Fault::Engine)?, setup),
        );
    registry = cli::add_eclipse(registry);
    for (name, programs) in astgen_generators::programs() {
        registry = registry
            .with_generator(name, programs.map(|program| fixture::render_program(&program, None)));
    }
    registry = astgen_generators::catalog().into_iter().fold(registry, Registry::with_refactoring);
    registry = cli::PARSER_TASKS.into_iter().fold(registry, Registry::with_refactoring);
    oracles().into_iter().fold(registry, Registry::with_oracle)
}

/// Every oracle that astgen ships. They know no language, so a [`Registry`] for another can use them.
pub fn oracles() -> Vec<Box<dyn Oracle>> {
    astgen_oracles::all()
}
