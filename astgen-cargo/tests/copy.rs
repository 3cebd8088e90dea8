//! Cargo in a copy, with the real toolchain.

use astgen_cargo::Workspace;
use astgen_process::{Limits, ScratchFolder, run};

#[test]
fn lints_are_capped_and_the_users_rustflags_hold_wherever_they_stand() {
    let library = "#![deny(warnings)]\nfn unused() {}\nconst _: () = assert!(cfg!(flagged));";
    let files = [("Cargo.toml", "[package]\nname = 'c'"), ("src/lib.rs", library)];
    let folder = ScratchFolder::holding(files.into_iter()).unwrap();
    let copy = Workspace::open(&folder.path().join("Cargo.toml")).unwrap().copy().unwrap();
    for config in [
        "[build]\nrustflags = '--cfg flagged'",
        "[build]\nrustflags = ['--cfg', 'flagged']",
        "[target.'cfg(unix)']\nrustflags = '--cfg=flagged'",
    ] {
        copy.write(".cargo/config.toml", config).unwrap();
        let mut cargo = copy.cargo("check");
        cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        let checked = run(&mut cargo, &Limits::default()).unwrap();
        assert!(checked.succeeded(), "{config}: {}", checked.stderr);
    }
}
