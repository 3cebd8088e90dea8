//! One running jdtls, with the bundle loaded and all its state in a scratch folder.

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::Command,
    slice,
    time::Duration,
};

use astgen_core::{Fault, Outcome, Program, Request, Target};
use astgen_engines::CommandClient;
use astgen_process::ScratchFolder;
use serde_json::{Value, json};
use tracing::debug;

use super::{
    bundle,
    cache::Cache,
    installation::{Installation, Plugins},
    question::Question,
};
use crate::files::ROOT;

/// For each step of the start. Without a cache, one of them indexes the JDK.
const START_TIME: Duration = Duration::from_secs(280);

const JVM_OPTIONS: &[&str] = &[
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xms256m",
    "-Xmx1g",
    "-XX:+ExitOnOutOfMemoryError",
    // A killed JVM would leave its counters in /tmp.
    "-XX:-UsePerfData",
    // Otherwise an exception that is thrown often loses its site.
    "-XX:-OmitStackTraceInFastThrow",
    "--add-opens=java.base/java.util=ALL-UNNAMED",
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    "-Duser.language=en",
    // A request takes one thread of this pool and may wait for searches in it. On two cores the pool
    // would have no other, and the request would hang.
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=4",
    // An index of indexes, which every start would make anew, though there are only two.
    "-Dorg.eclipse.jdt.disableMetaIndex=true",
    "-Djdk.xml.maxGeneralEntitySizeLimit=0",
    "-Djdk.xml.totalEntitySizeLimit=0",
    "-Declipse.application=org.eclipse.jdt.ls.core.id1",
    "-Declipse.product=org.eclipse.jdt.ls.core.product",
    "-Dosgi.bundles.defaultStartLevel=4",
    "-Dosgi.configuration.cascaded=true",
    "-Dosgi.sharedConfiguration.area.readOnly=true",
];

/// The folder with the index of the JDK.
const INDEX: &str = "index";

const CONFIGURATION: &str = if cfg!(target_os = "macos") { "config_mac" } else { "config_linux" };

pub(super) struct Server {
    client: CommandClient,
    source_folder: PathBuf,
    /// After the client, so that it is removed once nothing writes to it.
    scratch: ScratchFolder,
}

impl Server {
    /// Each request after the start may take `timeout`.
    pub(super) fn start(
        installation: &Installation,
        plugins: &Plugins,
        timeout: Duration,
    ) -> Result<Server, Fault> {
        let scratch = ScratchFolder::new().map_err(unwritable)?;
        let programs = [plugins.with_refactorings(), vec![installation.java.clone()]].concat();
        let cache = Cache::new(installation.cache.as_deref(), &programs);
        let has_index = cache.fetch(INDEX, &scratch.path().join(INDEX));
        let jar = bundle::jar(installation, plugins, &cache, &scratch)?;
        let command = command(installation, plugins, &scratch, has_index)?;
        let mut client = CommandClient::spawn(command, START_TIME).map_err(|error| {
            Fault::Engine(format!("cannot run {}: {error}", installation.java.display()))
        })?;
        let source_folder = prepare(&mut client, &jar).map_err(failed_start)?;
        let mut server = Server { client, source_folder, scratch };
        server.run_canary()?;
        if !has_index {
            server.keep_index(&cache);
        }
        server.client.set_timeout(timeout);
        Ok(server)
    }

    /// After an error, the server is of no more use.
    pub(super) fn ask(&mut self, question: &Question) -> Result<Outcome, Outcome> {
        let answer =
            self.client.execute("astgen.refactor", slice::from_ref(question.argument()))?;
        Ok(question.outcome(answer, &self.source_folder))
    }

    fn keep_index(&mut self, cache: &Cache) {
        let folder = self.scratch.path().join(INDEX);
        match self.client.execute("astgen.exportIndex", &[json!(folder.to_string_lossy())]) {
            Ok(Value::Bool(true)) => cache.keep(INDEX, &folder),
            other => debug!("jdtls gives no index of the JDK: {other:?}"),
        }
    }

    /// Shows that Eclipse finds references and edits them, and loads the classes that do so.
    fn run_canary(&mut self) -> Result<(), Fault> {
        const TEXT: &str = "public class Main { String f; int m() { return f.length(); } }\n";
        let program = Program::new(ROOT, TEXT, "");
        let target = Target::cursor(ROOT, TEXT.find("f;").unwrap_or_default());
        let question = Question::new(&program, &Request::new("encapsulate-field", target))
            .map_err(|error| Fault::Engine(error.to_string()))?;
        let outcome = self.ask(&question).map_err(failed_start)?;
        match outcome.program().and_then(|it| it.file(ROOT)) {
            Some(text) if text.contains("getF().length()") => Ok(()),
            _ => {
                Err(Fault::Engine(format!("jdtls fails to encapsulate a plain field: {outcome:?}")))
            }
        }
    }
}

fn command(
    installation: &Installation,
    plugins: &Plugins,
    scratch: &ScratchFolder,
    has_index: bool,
) -> Result<Command, Fault> {
    let launcher = plugins.jar("org.eclipse.equinox.launcher").ok_or_else(|| {
        Fault::Engine(format!("jdtls in {} has no launcher", installation.jdtls.display()))
    })?;
    // No setting stops jdtls from looking up Gradle's versions, but a fresh list of them does.
    scratch.write("cache/tooling/gradle/versions.json", "[]").map_err(unwritable)?;
    // Should anything else try, it finds no other host.
    scratch.write("hosts", "127.0.0.1 localhost\n").map_err(unwritable)?;
    let own = |name| scratch.path().join(name);
    let mut command = Command::new(&installation.java);
    command
        .current_dir(scratch.path())
        .env("XDG_CACHE_HOME", own("cache"))
        // The JVM encodes the names of files as the locale says.
        .env("LC_ALL", "C.UTF-8")
        // With this, jdtls would talk over a socket.
        .env_remove("CLIENT_PORT")
        .args(JVM_OPTIONS)
        .arg(property("jdk.net.hosts.file", &own("hosts")))
        .arg(property("user.home", scratch.path()))
        .arg(property("java.io.tmpdir", scratch.path()))
        .arg(property("osgi.sharedConfiguration.area", &installation.jdtls.join(CONFIGURATION)))
        .args(has_index.then(|| property("jdt.core.sharedIndexLocation", &own(INDEX))))
        .arg("-jar")
        .arg(launcher)
        .arg("-configuration")
        .arg(own("configuration"))
        .arg("-data")
        .arg(own("data"));
    Ok(command)
}

fn property(name: &str, path: &Path) -> OsString {
    let mut option = OsString::from(format!("-D{name}="));
    option.push(path);
    option
}

/// Loads the bundle, which creates the project. Returns the project's source folder.
fn prepare(client: &mut CommandClient, jar: &Path) -> Result<PathBuf, Outcome> {
    let off = json!({"enabled": false});
    let settings = json!({"java": {"autobuild": off, "import": {"gradle": off, "maven": off}}});
    client.initialize(json!({"bundles": [jar.to_string_lossy()], "settings": settings}))?;
    let folder = client.execute("astgen.prepare", &[])?;
    Ok(folder.as_str().unwrap_or_default().into())
}

fn failed_start(outcome: Outcome) -> Fault {
    let reason = match outcome {
        Outcome::Crashed { message, .. } | Outcome::Refused(message) => message,
        _ => "it did not answer".to_owned(),
    };
    Fault::Engine(format!(
        "jdtls did not start: {}\n  an older jdtls needs an older JDK, as in `conda install jdtls=1.40 openjdk=21`",
        reason.trim_end()
    ))
}

fn unwritable(error: io::Error) -> Fault {
    Fault::Engine(ScratchFolder::explain(&error))
}
