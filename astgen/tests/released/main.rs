//! What worked with a release works today; see docs/releases.md.

// The released examples import their own library by this name.
extern crate self as astgen_examples;

mod cases;
mod desk;
mod outputs;
mod stored;

// Compiling these is their test. They stay as they were released, so no lint applies.
#[allow(warnings)]
#[rustfmt::skip]
mod efae82a;

use std::{fs, path::Path};

use astgen::rayon::prelude::*;
use itertools::Itertools;

use desk::{Desk, release};
use efae82a::tutorial::field_declarations;

const RELEASES: [&str; 1] = ["efae82a"];
const ASTGEN: &str = env!("CARGO_BIN_EXE_astgen");

/// The rows of a recorded table.
fn rows(release: &Path, name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(release.join(name)).unwrap();
    assert!(!text.trim().is_empty(), "{name} is empty");
    text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn the_released_commands_still_work_and_their_outputs_lose_nothing() {
    for release in RELEASES.map(release) {
        let today = outputs::replay(Path::new(ASTGEN), &release);
        let mut lost = Vec::new();
        for row in rows(&release, "outputs.tsv") {
            let (subject, released) = row.split_first().unwrap();
            match today.get(subject) {
                None => lost.push(format!("`{subject}` is gone")),
                Some(seen) => {
                    let lacking = released.iter().filter(|it| !seen.contains(*it));
                    lost.extend(lacking.map(|it| format!("`{subject}` no longer has {it}")));
                }
            }
        }
        assert!(lost.is_empty(), "since {}:\n{}", release.display(), lost.join("\n"));
    }
}

#[test]
fn the_released_case_ids_give_the_same_programs() {
    for release in RELEASES.map(release) {
        let desk = Desk::new(ASTGEN, &release.join("inputs"));
        let change = |row: Vec<String>| {
            let [generator, id, digest] = <[String; 3]>::try_from(row).unwrap();
            let output = desk.command("gen").args([&generator, "--case", &id]).output().unwrap();
            let today = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            (cases::digest(&today) != digest)
                .then(|| format!("gen {generator} --case {id}\n{today}"))
        };
        let changed: Vec<_> =
            rows(&release, "cases.tsv").into_par_iter().filter_map(change).collect();
        assert!(
            changed.is_empty(),
            "{} cases have changed since {}. The first are now:\n\n{}",
            changed.len(),
            release.display(),
            changed.iter().take(5).join("\n")
        );
    }
}
