//! Builds the plug-in in `bundle/` against the jdtls that is to load it.

use std::{env, path::PathBuf, process::Command};

use astgen_core::Fault;
use astgen_process::{Limits, ScratchFolder};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    cache::Cache,
    installation::{Installation, Plugins},
};

macro_rules! sources {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../bundle/", $name)))),*] };
}

const SOURCES: &[(&str, &str)] = sources![
    "MANIFEST.MF",
    "plugin.xml",
    "Bodies.java",
    "Commands.java",
    "Declarations.java",
    "JdkIndex.java",
    "JdkModules.java",
    "Moves.java",
    "Project.java",
    "Refactorings.java",
    "Request.java",
    "Selection.java",
    "Stop.java",
    "Templates.java",
    "Wizard.java",
];

/// The manifest's plug-ins, and those that they pass on.
const CLASS_PATH: [&str; 17] = [
    "com.google.gson",
    "org.eclipse.core.contenttype",
    "org.eclipse.core.jobs",
    "org.eclipse.core.resources",
    "org.eclipse.core.runtime",
    "org.eclipse.equinox.common",
    "org.eclipse.equinox.preferences",
    "org.eclipse.equinox.registry",
    "org.eclipse.jdt.core",
    "org.eclipse.jdt.core.compiler.batch",
    "org.eclipse.jdt.core.manipulation",
    "org.eclipse.jdt.ls.core",
    "org.eclipse.lsp4j",
    "org.eclipse.lsp4j.jsonrpc",
    "org.eclipse.ltk.core.refactoring",
    "org.eclipse.osgi",
    "org.eclipse.text",
];

const JAR: &str = "bundle.jar";

/// The bundle's jar from `cache`, or else one that is built in `scratch`.
pub(super) fn jar(
    installation: &Installation,
    plugins: &Plugins,
    cache: &Cache,
    scratch: &ScratchFolder,
) -> Result<PathBuf, Fault> {
    let sources: String = SOURCES.iter().map(|(_, text)| *text).collect();
    let name = format!("bundle-{:016x}.jar", xxh3_64(sources.as_bytes()));
    let jar = scratch.path().join(&name);
    if cache.fetch(&name, &jar) {
        return Ok(jar);
    }
    let jar = build(installation, plugins, scratch, &[])?;
    cache.keep(&name, &jar);
    Ok(jar)
}

fn build(
    installation: &Installation,
    plugins: &Plugins,
    scratch: &ScratchFolder,
    javac_options: &[&str],
) -> Result<PathBuf, Fault> {
    for (name, text) in SOURCES {
        let written = scratch.write(&format!("bundle/{name}"), text);
        written.map_err(|error| Fault::Engine(ScratchFolder::explain(&error)))?;
    }
    let folder = scratch.path().join("bundle");
    let run = |command: &mut Command| {
        let problem = match astgen_process::run(command.current_dir(&folder), &Limits::default()) {
            Ok(finished) if finished.succeeded() => return Ok(()),
            Ok(finished) => finished.stderr,
            Err(error) => error.to_string(),
        };
        let versions = plugins.versions();
        Err(Fault::Engine(format!("cannot build astgen's plug-in for {versions}: {problem}")))
    };
    let class_path = env::join_paths(CLASS_PATH.iter().filter_map(|it| plugins.jar(it)))
        .map_err(|error| Fault::Engine(format!("the path of jdtls is no class path: {error}")))?;
    run(Command::new(&installation.javac)
        .args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-d", ".", "-cp"])
        .arg(class_path)
        .args(javac_options)
        .args(SOURCES.iter().map(|(name, _)| name).filter(|it| it.ends_with(".java"))))?;
    // As a module, the tool `jar` needs no path of its own.
    run(Command::new(&installation.java)
        .args(["--module", "jdk.jartool/sun.tools.jar.Main", "--create", "--file", JAR])
        .args(["--manifest", "MANIFEST.MF", "plugin.xml", "astgen"]))?;
    Ok(folder.join(JAR))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundle_builds_without_a_warning() {
        let prefix = astgen_xtask::jdtls().unwrap();
        let jdtls = prefix.join("libexec/jdtls");
        let plugins = Plugins::read(&jdtls).unwrap();
        let installation =
            Installation::new(prefix.join("bin/java"), prefix.join("bin/javac"), jdtls);
        let scratch = ScratchFolder::new().unwrap();
        let jar = build(&installation, &plugins, &scratch, &["-Xlint:all", "-Werror"]).unwrap();
        assert!(jar.is_file());
    }
}
