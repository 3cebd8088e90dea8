//! A stand-in for Slurm, whose jobs a test runs one task at a time.

use std::{
    collections::HashMap,
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use tempfile::TempDir;

/// A working folder, and the queue that the `sbatch` beside this file fills.
pub(crate) struct Cluster(TempDir);

/// One call of `sbatch`.
pub(crate) struct Job {
    pub(crate) id: usize,
    pub(crate) options: HashMap<String, String>,
    script: Vec<String>,
}

impl Cluster {
    pub(crate) fn new() -> Cluster {
        let cluster = Cluster(TempDir::with_prefix("a cluster's 100%a ").unwrap());
        fs::create_dir(cluster.path("queue")).unwrap();
        cluster
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub(crate) fn command(&self, program: impl AsRef<Path>) -> Command {
        let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/slurm");
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths([here].into_iter().chain(env::split_paths(&path))).unwrap();
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.0).env("PATH", path).env("QUEUE", self.path("queue"));
        command.env("ASTGEN", env!("CARGO_BIN_EXE_astgen")).env_remove("BASELINE");
        command.env("ASTGEN_CACHE_DIR", self.path("cache"));
        command.env("RUST_SRC_PATH", astgen_xtask::std_source().unwrap());
        command
    }

    pub(crate) fn slurm_hunt(&self, arguments: &[&str]) -> Output {
        let script = astgen_xtask::root().join("contrib/slurm-hunt");
        self.command(script).args(arguments).output().unwrap()
    }

    /// Every job so far, the oldest first.
    pub(crate) fn jobs(&self) -> Vec<Job> {
        let read = |id| {
            let arguments = fs::read_to_string(self.path(&format!("queue/{id}"))).ok()?;
            Some(Job::parse(id, &arguments))
        };
        (1..).map_while(read).collect()
    }

    /// The job's script, as Slurm would start it.
    pub(crate) fn start(&self, job: &Job) -> Command {
        let mut command = self.command(&job.script[0]);
        command.args(&job.script[1..]).env("SLURM_CPUS_PER_TASK", "1");
        command
    }

    /// Runs `tasks` as if they were the whole array, as `sbatch --array` with those would.
    pub(crate) fn run_tasks(&self, array: &Job, tasks: &[usize]) {
        for task in tasks {
            let mut command = self.start(array);
            command.env("SLURM_ARRAY_TASK_ID", task.to_string());
            command.env("SLURM_ARRAY_TASK_COUNT", tasks.len().to_string());
            let output = command.output().unwrap();
            assert!(output.status.success(), "task {task}: {output:?}");
        }
    }
}

impl Job {
    fn parse(id: usize, arguments: &str) -> Job {
        let mut words = arguments.split_terminator('\0').map(str::to_owned).peekable();
        let mut options = HashMap::new();
        while let Some(option) = words.next_if(|word| word.starts_with("--")) {
            let is_switch = ["--parsable", "--requeue"].contains(&option.as_str());
            options.insert(option, if is_switch { String::new() } else { words.next().unwrap() });
        }
        Job { id, options, script: words.collect() }
    }
}
