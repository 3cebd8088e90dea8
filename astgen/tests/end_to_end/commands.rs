use serde_json::Value;

use crate::{Desk, Ran, list};

#[test]
fn gen_counts_indexes_and_samples() {
    let desk = Desk::new();
    let count = |arguments: &str| {
        desk.astgen(&format!("gen --count {arguments}")).stdout.trim().parse::<u64>().unwrap()
    };
    assert!(count("encapsulate-field") >= 1000);
    assert!(count("encapsulate-field --scope large") > 100_000);
    assert_eq!(count("field-declaration --scope large"), 3 * 10 * 5);

    let all = desk.astgen("gen field-declaration --scope small").stdout;
    assert_eq!(all.matches("// case: ").count() as u64, count("field-declaration --scope small"));
    let third = desk.astgen("gen field-declaration --scope small --nth 2").stdout;
    assert_eq!(
        all.split("// case: ").nth(3).unwrap().trim(),
        third.trim_start_matches("// case: ").trim()
    );

    let sample = |seed| {
        desk.astgen(&format!("gen rename_field --scope large --sample 5 --seed {seed}")).stdout
    };
    assert_eq!(sample(1).matches("// refactoring: rename-field").count(), 5);
    assert!(sample(1) == sample(1) && sample(1) != sample(2));

    let pinned = desk
        .astgen("gen encapsulate-field --where type=Vec --where reference=index --nth 0")
        .stdout;
    assert!(pinned.contains("// case: program=single,reference=index,type=Vec\n"), "{pinned}");
    assert_eq!(
        desk.astgen("gen encapsulate-field --case program=single,reference=index,type=Vec").stdout,
        pinned
    );
}

#[test]
fn list_counts_cases_on_request() {
    let row = |flags: &str| {
        let listed = Desk::new().astgen(&format!("list --language java{flags}")).stdout;
        listed.lines().find(|it| it.contains("rename-local")).unwrap().split_whitespace().count()
    };
    assert!(row("") == 2 && row(" --counts") >= 5);
}

#[test]
fn list_names_every_part() {
    let listed: Value = serde_json::from_str(&Desk::new().astgen("list --json").stdout).unwrap();
    let names =
        |part: &str| list(&listed[part]).iter().map(|it| it["name"].clone()).collect::<Vec<_>>();
    assert_eq!(
        names("oracles"),
        [
            "crash",
            "compile",
            "behaviour",
            "warning-status",
            "inverse",
            "structural",
            "differential",
            "comments",
            "cfg",
            "idempotence"
        ]
    );
    assert_eq!(
        names("engines"),
        ["rust-analyzer", "reference", "clippy", "cargo-fix", "rustfmt", "eclipse"]
    );
    assert!(list(&listed["refactorings"][0]["cases"]["dimensions"]["reference"]).len() >= 30);
    for refactoring in list(&listed["refactorings"]) {
        assert_eq!(
            refactoring["contract"] == "same-behaviour",
            refactoring["reason"].is_null(),
            "{refactoring}"
        );
    }
}

#[test]
fn wrong_usage_is_explained() {
    let desk = Desk::new();
    for (arguments, message) in [
        ("run extract-fn", "did you mean `extract-function`?"),
        ("run ssr", "`ssr` has no generator"),
        ("run rename-field --engine refrence", "did you mean `reference`?"),
        ("run rename-field --oracles crash,behavior", "did you mean `behaviour`?"),
        ("run rename-field --where type=Strng", "did you mean `String`?"),
        ("run rename-field --where colour=red", "no dimension named `colour`"),
        (
            "run rename-field --where type=Box --where reference=index",
            "no case has all of those choices",
        ),
        ("run rename-field --case type=Box", "no case has the id"),
        ("run rename-field --budget 10", "with its unit"),
        ("run rename-field --rust-src .", "holds no std source"),
        ("gen field-declaration --nth 99999", "there is no value 99999"),
    ] {
        desk.astgen(arguments).fails(2, message);
    }
    assert!(!desk.path("astgen.out").exists());
}

#[test]
fn a_broken_tool_stops_everything() {
    let desk = Desk::new();
    assert_eq!(desk.astgen("doctor --minicore").status, 0);

    ["core", "alloc", "std"]
        .iter()
        .for_each(|name| desk.write(&format!("hollow/{name}/src/lib.rs"), ""));
    desk.astgen("run rename-field --rust-src hollow").fails(3, "the canary failed");
    assert_eq!(desk.astgen("doctor --rust-src hollow").status, 3);
    Ran::of(desk.command("run rename-field").env("RUSTC", "no-such-rustc"))
        .fails(3, "cannot run `no-such-rustc`");
    assert!(!desk.path("astgen.out").exists());
}

#[test]
fn the_command_behaves_in_a_shell() {
    let desk = Desk::new();
    let is_coloured = |variable| {
        let mut help = desk.command("--help");
        Ran::of(help.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").env(variable, "1"))
            .stdout
            .contains('\x1b')
    };
    assert!(is_coloured("UNRELATED") && !is_coloured("NO_COLOR"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(desk.astgen(&format!("completions {shell}")).stdout.contains("no-cache"));
    }

    for arguments in ["gen rename-field --scope large", "list", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(desk.command(arguments).stdout(writer));
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{arguments}");
    }
}
