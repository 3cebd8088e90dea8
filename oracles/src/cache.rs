//! What became of programs, kept from one run to the next. An engine's answers are never kept.
//!
//! The file is a table of buckets, each a block of lines with the newest first, so its size is fixed
//! and the oldest results fall out. Each line has a checksum. One that is damaged, or torn by another
//! writer, is only a miss, so there is no lock and nothing to repair.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::FileExt,
    path::Path,
};

use astgen_core::{Compiler, Ending, Execution, Fault, Program};
use itertools::{Itertools, izip};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// Holds the format of the table.
const FILE: &str = "executions-1";
/// Part of every key. It has to change with anything that changes how programs are built or run.
const METHOD: u32 = 4;
const BUCKET_BYTES: usize = 4096;
const BUCKETS: u128 = 1 << 16;
/// A file with many holes takes a second to remove.
const TEMPORARY_BUCKETS: u128 = 1 << 11;

/// At most 256 MiB of results, for any number of compilers and processes.
pub struct Cache {
    file: File,
    buckets: u128,
}

impl Cache {
    /// Opens the cache in `folder`, or starts one.
    pub fn open(folder: &Path) -> io::Result<Cache> {
        fs::create_dir_all(folder)?;
        File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join(FILE))
            .map(|file| Cache { file, buckets: BUCKETS })
    }

    /// A small one that starts empty and ends with this process. It spares a run its own repeats.
    pub fn temporary() -> io::Result<Cache> {
        tempfile::tempfile().map(|file| Cache { file, buckets: TEMPORARY_BUCKETS })
    }

    /// `compiler` behind this cache. `identity` names all that decides a program's fate besides the
    /// program, such as the compiler's version, since results are shared among equal identities.
    pub fn over<'a>(
        &'a self,
        compiler: &'a dyn Compiler,
        identity: &str,
    ) -> impl Compiler + use<'a> {
        CachedCompiler { cache: self, compiler, identity: format!("{METHOD} {identity}") }
    }

    fn bucket(&self, key: u128) -> (u64, Vec<u8>) {
        let (offset, mut bytes) =
            ((key % self.buckets) as u64 * BUCKET_BYTES as u64, vec![0; BUCKET_BYTES]);
        let _ = self.file.read_at(&mut bytes, offset);
        (offset, bytes)
    }

    fn get(&self, key: u128) -> Option<Execution> {
        let (name, (_, bucket)) = (format!("{key:032x}"), self.bucket(key));
        bucket
            .split(|&byte| byte == b'\n')
            .filter(|line| line.starts_with(name.as_bytes()))
            .find_map(|line| {
                let (entry, checksum) = str::from_utf8(line).ok()?.rsplit_once(' ')?;
                (checksum.parse() == Ok(xxh3_64(entry.as_bytes())))
                    .then(|| serde_json::from_str(&entry[name.len()..]).ok())?
            })
    }

    /// A full disk only makes the next run slower.
    fn put(&self, key: u128, execution: &Execution) {
        let Ok(json) = serde_json::to_string(execution) else { return };
        let (entry, (offset, old)) = (format!("{key:032x}{json}"), self.bucket(key));
        let line = format!("{entry} {}\n", xxh3_64(entry.as_bytes()));
        if line.len() <= BUCKET_BYTES {
            let _ =
                self.file.write_all_at(&[line.as_bytes(), &old].concat()[..BUCKET_BYTES], offset);
        }
    }
}

struct CachedCompiler<'a> {
    cache: &'a Cache,
    compiler: &'a dyn Compiler,
    identity: String,
}

impl Compiler for CachedCompiler<'_> {
    fn execute(&self, programs: &[&Program]) -> Result<Vec<Execution>, Fault> {
        let keys = programs
            .iter()
            .map(|it| xxh3_128(&serde_json::to_vec(&(&self.identity, it)).unwrap_or_default()))
            .collect_vec();
        let mut known = keys.iter().map(|&key| self.cache.get(key)).collect_vec();
        let missing = known.iter().positions(Option::is_none).collect_vec();
        if !missing.is_empty() {
            for (at, execution) in izip!(
                &missing,
                self.compiler.execute(&missing.iter().map(|&at| programs[at]).collect_vec())?
            ) {
                if is_settled(&execution) {
                    self.cache.put(keys[*at], &execution);
                }
                known[*at] = Some(execution);
            }
        }
        Ok(known.into_iter().flatten().collect())
    }
}

/// Whether it is safe to keep: a busy or failing machine cannot have caused it.
fn is_settled(execution: &Execution) -> bool {
    match execution {
        Ok(run) => {
            let mut parts = [run].into_iter().chain(run.tests.iter().map(|(_, test)| test));
            parts.all(|it| matches!(it.ending, Ending::Exited(_)))
        }
        Err(error) => !error.is_unfinished,
    }
}
