//! Benchmarks and evaluations of astgen.

mod causes;
mod coverage;
mod defects;
mod faults;
mod footprint;
mod generators;
mod grammars;
mod java;
mod lints;
mod misbehaving;
mod misbehaving_server;
mod pasted;
mod plain_loop;
mod recovery;
mod repairs;
mod speed;
mod table;
mod validity;

use std::{env, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use astgen::{EngineSetup, Rustc};
use clap::{Parser, Subcommand};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// With this variable set, the executable is astgen itself, plus engines that misbehave.
const AS_ASTGEN: &str = "ASTGEN_BENCH_AS_ASTGEN";
/// For rust-analyzer in this process.
const STACK_BYTES: usize = 64 << 20;

/// Benchmarks and evaluations of astgen.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The `library` folder of the std source
    #[arg(long, global = true, value_name = "DIR")]
    rust_src: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Time astgen beside the plain loop and the engine alone, on the same cases and cores
    Speed(speed::Workload),
    /// Time a run on Java beside a plain loop with `javac` and `java`; Eclipse is found as a run finds it
    Java(java::Arguments),
    /// Give the inputs, the time and each oracle's defects by refactoring, for the output folder of a run
    Table { folder: PathBuf },
    /// Time clippy's fixes through `clippy-driver` beside those through Cargo
    Lints {
        /// How many programs each way gets
        #[arg(long, default_value_t = 1000)]
        cases: usize,
    },
    /// Give the time and the peak memory of a command of astgen, such as `run rename-field`
    Footprint {
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Time the generators beside `exhaustigen`, and count coverings beside `bnf`
    Generators(generators::Sizes),
    /// Time the strings of an ANTLR grammar beside Grammarinator's, and count those that cover its 3-paths
    Grammars(grammars::Arguments),
    /// Corrupt expected literals in the passing tests of some crates, and count what repair recovers
    Recovery(recovery::Arguments),
    /// Lay the old tests of published crates over their newer code, and count what repair mends
    Repairs(repairs::Arguments),
    /// List the lines of rust-analyzer's handlers that a command of astgen never reaches
    Coverage(coverage::Arguments),
    /// Group labelled reproducers, and count the findings of each cause and those that mix causes
    Causes(causes::Arguments),
    /// Run the `test.rs` files of a run in copies of rust-analyzer's own suites
    Pasted(pasted::Arguments),
    /// Judge the fixtures of docs/defects, and print docs/defects.md
    Defects,
    /// Seed faults into `reference`, and show which oracles catch each
    Faults,
    /// List the generated programs that do not compile
    Validity(validity::Arguments),
    #[command(hide = true)]
    PlainLoop(speed::Workload),
    #[command(hide = true)]
    EngineAlone(speed::Workload),
    #[command(hide = true)]
    MisbehavingServer { manner: String },
}

fn main() -> Result<ExitCode> {
    if env::var_os(coverage::AS_WRAPPER).is_some() {
        return coverage::wrap_rustc().map(|()| ExitCode::SUCCESS);
    }
    if env::var_os(AS_ASTGEN).is_some()
        && env::args().nth(1).is_none_or(|it| it != "misbehaving-server")
    {
        let registry = faults::add_to(misbehaving::add_to(astgen::registry()));
        let status = astgen::main(lints::add_to(registry));
        return speed::write_split().map(|()| status);
    }
    let arguments = Arguments::parse();
    let tools = || -> Result<_> {
        let rustc = Rustc::find()?;
        let setup = astgen::engine_setup(&rustc, arguments.rust_src.as_deref())?;
        let advice =
            "this needs the std source: set RUST_SRC_PATH to what `cargo xtask std-source` prints";
        let std_source = setup.std_source.clone().context(advice)?;
        Ok((rustc, setup, std_source))
    };
    match &arguments.command {
        Command::Validity(arguments) => validity::report(arguments, &Rustc::find()?)?,
        Command::Speed(workload) => speed::compare(workload, &tools()?.2)?,
        Command::PlainLoop(workload) => {
            tools().and_then(|(rustc, setup, _)| plain_loop::run(workload, Some(&rustc), &setup))?
        }
        Command::Java(arguments) => java::compare(arguments)?,
        Command::Table { folder } => table::report(folder)?,
        Command::Lints { cases } => lints::compare(*cases)?,
        Command::Causes(arguments) => causes::report(arguments)?,
        Command::Defects => defects::print_page()?,
        Command::Pasted(arguments) => pasted::report(arguments)?,
        Command::Coverage(arguments) => coverage::report(arguments)?,
        Command::Footprint { arguments } => footprint::report(arguments)?,
        Command::Generators(sizes) => generators::compare(sizes)?,
        Command::Grammars(arguments) => grammars::compare(arguments)?,
        Command::Recovery(arguments) => {
            on_large_stacks(1, &EngineSetup::default(), |_| recovery::tabulate(arguments))
                .map(drop)?
        }
        Command::Repairs(arguments) => {
            on_large_stacks(1, &EngineSetup::default(), |_| repairs::tabulate(arguments))
                .map(drop)?
        }
        Command::EngineAlone(workload) => plain_loop::run(workload, None, &tools()?.1)?,
        Command::Faults => {
            let (rustc, setup, _) = tools()?;
            on_large_stacks(1, &setup, |setup| faults::tabulate(&rustc, setup))?;
        }
        Command::MisbehavingServer { manner } => misbehaving_server::serve(manner)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs `work` on `jobs` threads at once.
fn on_large_stacks<T: Send>(
    jobs: usize,
    setup: &EngineSetup,
    work: impl Fn(&EngineSetup) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    std::thread::scope(|scope| {
        let spawn = |_| {
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(setup))
        };
        let threads: Vec<_> = (0..jobs).map(spawn).collect::<Result<_, _>>()?;
        threads.into_iter().map(|thread| thread.join().ok().context("a job panicked")?).collect()
    })
}
