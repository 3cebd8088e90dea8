//! A scratch folder that holds a release's files, in which astgen is run.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;
use walkdir::WalkDir;

pub(crate) struct Desk {
    binary: PathBuf,
    folder: TempDir,
    cache: TempDir,
    std_source: PathBuf,
}

/// The folder of the release `name`.
pub(crate) fn release(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

/// The path of each file at or below `folder`, from there.
pub(crate) fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(folder).unwrap().to_owned()).collect()
}

impl Desk {
    /// Starts with a copy of the files in `inputs`.
    pub(crate) fn new(binary: impl AsRef<Path>, inputs: &Path) -> Desk {
        let desk = Desk {
            binary: binary.as_ref().canonicalize().unwrap(),
            folder: TempDir::new().unwrap(),
            cache: TempDir::new().unwrap(),
            std_source: astgen_xtask::std_source().unwrap(),
        };
        for file in files(inputs) {
            fs::create_dir_all(desk.path(&file).parent().unwrap()).unwrap();
            fs::copy(inputs.join(&file), desk.path(&file)).unwrap();
        }
        desk
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn read(&self, name: impl AsRef<Path>) -> String {
        let path = self.path(name);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    /// `line` is split as by a shell, and the words `$STD` and `$Z3` stand for those tools.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(shlex::split(line).unwrap().into_iter().map(|word| match word.as_str() {
            "$STD" => self.std_source.clone(),
            "$Z3" => astgen_xtask::program("z3").unwrap(),
            _ => word.into(),
        }));
        command.current_dir(&self.folder).env("RUST_SRC_PATH", &self.std_source);
        command.env("ASTGEN_CACHE_DIR", self.cache.path());
        command
    }

    /// The standard output of `line`, which has to exit with `status`.
    #[track_caller]
    pub(crate) fn astgen(&self, status: i32, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(status), "astgen {line}\n{stdout}{stderr}");
        stdout
    }
}
