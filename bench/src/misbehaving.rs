//! Engines that do what no library call survives, for the tests of the workers.

use std::{hint::black_box, io::Read, thread, time::Duration};

use astgen::{Engine, Fault, Outcome, Program, Registry, Request};

/// Does what a comment in the program says, and otherwise appends a line to it.
struct Misbehaving;

pub(crate) fn add_to(registry: Registry) -> Registry {
    if std::env::args().any(|argument| argument == "__worker") {
        println!("noise before the worker has started");
    }
    registry
        .with_engine("misbehaving", "obeys comments such as `// abort`", |_| Ok(Misbehaving))
        .with_engine("stillborn", "aborts as it starts", |_| -> Result<Misbehaving, _> {
            std::process::abort()
        })
}

impl Engine for Misbehaving {
    fn version(&self) -> String {
        "0".to_owned()
    }

    fn refactor(&mut self, program: &Program, _: &Request) -> Result<Outcome, Fault> {
        let text = program.file(program.root()).unwrap_or_default();
        let says = |order: &str| text.contains(&format!("// {order}"));
        println!("{{\"Outcomes\": []}}");
        let _ = std::io::stdin().read_to_end(&mut Vec::new());
        // `größe` picks a few cases out of a generated batch.
        if says("abort") || text.contains("größe") {
            std::process::abort();
        } else if says("overflow") {
            black_box(descend(0));
        } else if says("hang") {
            thread::sleep(Duration::MAX);
        } else if says("hoard") {
            let mut hoard = Vec::new();
            while hoard.len() < 1000 {
                hoard.push(black_box(vec![1u8; 1 << 20]));
                thread::sleep(Duration::from_millis(1));
            }
        } else if says("panic") {
            panic!("as asked");
        }
        let mut program = program.clone();
        program.set_file(program.root().to_owned(), format!("{text}\n"));
        Ok(Outcome::applied(program))
    }
}

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box(descend(depth + 1)) + 1 }
}
