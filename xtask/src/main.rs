//! `cargo xtask`.

use std::{
    env, fs, io,
    path::PathBuf,
    process::{Command, ExitCode},
};

use astgen_xtask::{browser, jdtls, older_jdtls, program, root, run, servers, std_source};

const USAGE: &str = "\
usage: cargo xtask <task>

  test [ARGS]   install what the tests need into .tools/, and run them; ARGS go to `cargo test`
  test --quick  run the tests of the libraries, which need no engine
  fmt           format all code, with the files that `cargo fmt` does not see
  lint          check formatting, lints, scripts and docs
  std-source    install the std source if need be, and print its folder
  servers       install rust-analyzer's servers if need be, and print an astgen.toml for them";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let done = match arguments.split_first() {
        Some((task, [flag, rest @ ..])) if task == "test" && flag == "--quick" => quick_test(rest),
        Some((task, rest)) if task == "test" => test(rest),
        Some((task, [])) if task == "fmt" => format(&[]),
        Some((task, [])) if task == "lint" => lint(),
        Some((task, [])) if task == "std-source" => {
            std_source().map(|folder| println!("{}", folder.display()))
        }
        Some((task, [])) if task == "servers" => {
            servers().map(|all| all.iter().for_each(|it| println!("{}", it.config())))
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    done.inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args(arguments.split(' '));
    // These describe xtask's own package, and build scripts that watch them would run again.
    let inherited = env::vars_os().map(|(name, _)| name);
    for name in inherited.filter(|name| {
        ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|it| name.to_string_lossy().starts_with(it))
    }) {
        command.env_remove(name);
    }
    command
}

fn test(arguments: &[String]) -> io::Result<()> {
    std_source()?;
    servers()?;
    browser()?;
    jdtls()?;
    older_jdtls()?;
    program("z3")?;
    // The release profile shares one build of rust-analyzer with the README's other command.
    run(cargo("test --locked --release --workspace").args(arguments))
}

fn quick_test(arguments: &[String]) -> io::Result<()> {
    /// The packages that are tested by running engines.
    const WITH_ENGINES: [&str; 4] = ["astgen", "astgen-bench", "astgen-examples", "astgen-java"];
    program("z3")?;
    let excluded = WITH_ENGINES.iter().flat_map(|it| ["--exclude", it]);
    // Without its default feature, `engines` leaves rust-analyzer out.
    let mut command = cargo("test --locked --workspace --no-default-features");
    // Elsewhere the examples turn these on.
    command.arg("--features=astgen-core/arbitrary,astgen-core/proptest");
    run(command.args(excluded).args(arguments))
}

fn format(flags: &[&str]) -> io::Result<()> {
    run(cargo("fmt --all").args(flags))?;
    run(cargo("fmt --manifest-path examples/cart/Cargo.toml").args(flags))?;
    // A macro declares these modules, so `cargo fmt` does not find them.
    let entries = fs::read_dir(root().join("generators/src/refactorings"))?;
    let paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let files = paths.iter().filter(|path| path.is_file());
    run(Command::new("rustfmt").args(["--edition", "2024"]).args(flags).args(files))
}

/// The script and the style sheet of `report.html`.
fn lint_page() -> io::Result<()> {
    let (folder, tsc) = (root().join("hunt/src/report/templates"), program("tsc")?);
    let mut biome = Command::new(program("biome")?);
    run(biome.current_dir(&folder).args([
        "lint",
        "--error-on-warnings",
        "report.js",
        "report.css",
    ]))?;
    // It is a script, whose `node` lies beside it.
    let path = env::var_os("PATH").unwrap_or_default();
    let path = tsc.parent().map(PathBuf::from).into_iter().chain(env::split_paths(&path));
    let options = "--noEmit --strict --allowJs --checkJs --target es2022 --moduleDetection force";
    run(Command::new(&tsc)
        .env("PATH", env::join_paths(path).map_err(io::Error::other)?)
        .current_dir(&folder)
        .args(options.split(' '))
        .arg("report.js"))
}

fn lint() -> io::Result<()> {
    format(&["--check"])?;
    run(&mut cargo(
        "clippy --manifest-path examples/cart/Cargo.toml --target-dir target/cart --all-targets -- -D warnings",
    ))?;
    let shellcheck = program("shellcheck")?;
    let scripts = [".ci/run", "contrib/slurm-hunt", "astgen/tests/slurm/sbatch"];
    run(Command::new(&shellcheck).current_dir(root()).args(scripts))?;
    let mut actionlint = Command::new(program("actionlint")?);
    run(actionlint
        .current_dir(root())
        .arg("-shellcheck")
        .arg(shellcheck)
        .args([".github/workflows/nightly.yml", ".github/workflows/release.yml"]))?;
    lint_page()?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    run(&mut cargo("check --locked --workspace"))?;
    run(&mut cargo("check --locked --package astgen --no-default-features"))?;
    run(cargo("doc --locked --workspace --lib --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}
