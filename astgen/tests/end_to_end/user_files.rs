//! astgen deletes and replaces only what it wrote, and says what it does not understand.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use itertools::Itertools;
use walkdir::WalkDir;

use crate::{Desk, PRINT, SPOIL, text};

/// A desk with one run that found a defect, and the arguments of that run.
fn after_a_run() -> (Desk, &'static str) {
    let desk = Desk::new();
    desk.tool(SPOIL);
    let run = desk.programs(PRINT, &[("good", "1"), ("bad", "41")]);
    assert_eq!(desk.astgen(run).status, 1);
    (desk, run)
}

fn contents(desk: &Desk) -> Vec<String> {
    let files = WalkDir::new(desk.path("")).into_iter().flatten();
    files.filter_map(|it| fs::read_to_string(it.path()).ok()).collect()
}

#[test]
fn the_users_files_in_an_output_folder_outlast_every_run() {
    let (desk, run) = after_a_run();
    desk.astgen(run);
    let reproducer = text(&desk.summary()["findings"][0]["reproducer"]).to_owned();
    let mine = [
        "astgen.out/NOTES.md".to_owned(),
        "astgen.out/findings/mine/repro.rs".to_owned(),
        "astgen.out.old/notes/today.md".to_owned(),
        format!("astgen.out/{}", reproducer.replace("repro.rs", "notes.md")),
        // A file of astgen's is the user's once they have edited it.
        format!("astgen.out/{reproducer}"),
        "astgen.out.old/summary.md".to_owned(),
    ];
    mine.iter().for_each(|name| desk.write(name, &format!("my {name}")));
    desk.write("elsewhere/kept", "behind a link");
    symlink(desk.path("elsewhere"), desk.path("astgen.out/link")).unwrap();

    for flags in ["--resume", "", "", ""] {
        assert_eq!(desk.astgen(&format!("{run} {flags}")).status, 1);
    }
    let left = contents(&desk);
    for name in mine {
        assert!(left.contains(&format!("my {name}")), "{name}");
    }
    assert_eq!(desk.read("astgen.out/link/kept"), "behind a link");
    assert!(desk.read(&format!("astgen.out/{reproducer}")).starts_with("// refactoring"));
}

#[test]
fn a_folder_that_only_has_the_name_of_the_old_one_is_left_alone() {
    let (desk, run) = after_a_run();
    desk.write("astgen.out.old/summary.json", "mine");
    desk.astgen(run).fails(2, "is not a folder that astgen wrote");
    assert_eq!(desk.read("astgen.out.old/summary.json"), "mine");
}

#[test]
fn a_merge_keeps_its_inputs() {
    let (desk, run) = after_a_run();
    for flags in [
        "--shard 0/2 --out astgen.out.old",
        "--shard 1/2 --out astgen.out/inner",
        "--shard 1/2 --out 1",
    ] {
        desk.astgen(&format!("{run} {flags}"));
    }
    symlink("1", desk.path("link")).unwrap();
    let before = contents(&desk).into_iter().sorted().collect_vec();
    for arguments in
        ["astgen.out.old 1", "astgen.out.old astgen.out/inner", "astgen.out.old 1 --out link"]
    {
        desk.astgen(&format!("merge --minicore {arguments}")).fails(2, "holds a shard");
    }
    assert_eq!(contents(&desk).into_iter().sorted().collect_vec(), before);
}

#[test]
fn writing_a_baseline_keeps_its_links_comments_and_permissions() {
    let (desk, _) = after_a_run();
    desk.write(
        "real.toml",
        "# above\r\nformat = 1\r\n[applied]\r\n\"rewrite in tool\" = 0.5 # beside\r\n# below\r\n",
    );
    desk.write("known.toml.new", "mine");
    fs::set_permissions(desk.path("real.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.toml", desk.path("known.toml")).unwrap();
    fs::hard_link(desk.path("real.toml"), desk.path("twin.toml")).unwrap();
    assert_eq!(desk.astgen("baseline astgen.out --write known.toml").status, 0);

    let written = desk.read("twin.toml");
    for part in ["# above\r\n", "# beside\r\n", "# below\r\n", "[[finding]]\r\n"] {
        assert!(written.contains(part), "{part}: {written}");
    }
    assert!(desk.path("known.toml").is_symlink() && desk.read("known.toml.new") == "mine");
    assert_eq!(desk.path("real.toml").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    desk.write("bare.toml", "# mine\n");
    desk.astgen("baseline astgen.out --write bare.toml");
    assert!(desk.read("bare.toml").starts_with("# mine\n\nformat = 1\n"));
}

#[test]
fn an_unknown_key_is_named_with_the_right_one() {
    let (desk, run) = after_a_run();
    let with_baseline = format!("{run} --baseline known.toml");
    let generate = "gen g.toml";
    for (file, contents, arguments, advice) in [
        ("known.toml", "[[findings]]\nid = 'a'", with_baseline.as_str(), "`finding`"),
        ("known.toml", "[[finding]]\nid = 'a'\nalias = []", &with_baseline, "`aliases`"),
        ("g.toml", "tempalte = 'a'", generate, "`template`"),
        (
            "g.toml",
            "template = '#a'\ndimensions.a = { pieces = 'expressions', onyl = 'sum' }",
            generate,
            "`only`",
        ),
        (
            "g.toml",
            "template = '#a'\ndimensions.a = { pieces = 'expresions' }",
            generate,
            "`expressions`",
        ),
        (
            "a.rs",
            "// refactoring: rename\n// format: 1\n// expected: refuse\n$0",
            "check a.rs",
            "`expect`",
        ),
        ("astgen.toml", "[engine.a]\ncmd = 'a'", "list", "`engines`"),
        ("astgen.toml", "[engines.a]\nlsp = 'a'\nactions.invert-if.titel = 'a'", "list", "`title`"),
    ] {
        desk.write(file, contents);
        desk.astgen(arguments).fails(2, &format!("did you mean {advice}?"));
    }
}

#[test]
fn control_characters_reach_the_terminal_as_text() {
    let desk = Desk::new();
    let program = "fn main() { println!(\"{}\\x1b[2J\\x07\\u{9b}\", 41); }";
    desk.write("a.rs", &format!("// refactoring: rewrite\n$0{program}"));
    desk.write("b\x1b.rs", "// refactoring: \x1b[2J\n$0");
    let run = desk.programs(&program.replace("41", "#x"), &[("a", "41")]);
    for (script, arguments) in [
        (SPOIL, "check a.rs --engine tool"),
        (SPOIL, "check a.rs --engine tool --json"),
        (SPOIL, run),
        (SPOIL, "check b\x1b.rs"),
        ("printf '\\033[2J' >&2; exit 1", "check a.rs --engine tool"),
        ("printf '// \\033[2J\\r-' >> \"$1\"", "check a.rs --engine tool"),
    ] {
        desk.tool(script);
        let ran = desk.astgen(arguments);
        let said = ran.stdout + &ran.stderr;
        assert!(
            said.contains("[2J") && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
    }
}
