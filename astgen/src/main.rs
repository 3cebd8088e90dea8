//! The `astgen` command.

use std::process::ExitCode;

// rust-analyzer and `syn` spend much of their time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    astgen::main(astgen::registry())
}
