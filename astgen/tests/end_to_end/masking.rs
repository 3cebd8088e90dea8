//! Nothing masks a defect: no flaky case, baseline entry, constant warning or later fix.

use crate::{Desk, PRINT, SPOIL, list, text};

fn has_defect(desk: &Desk) -> bool {
    list(&desk.summary()["findings"])
        .iter()
        .any(|it| it["class"] == "defect" && it["flaky"] == false)
}

#[test]
fn a_case_that_varies_hides_no_defect() {
    let desk = Desk::new();
    desk.tool(SPOIL);
    let hashed = "format!(\"{:?}\", (0..20).collect::<std::collections::HashSet<u8>>())";
    for varies in [hashed, "std::process::id()"] {
        let run = desk.programs(PRINT, &[("good", "1"), ("varies", varies), ("bad", "41")]);
        assert!(desk.astgen(run).status == 1 && has_defect(&desk), "{varies}");
    }
}

#[test]
fn a_case_that_varies_is_not_blamed_on_the_engine() {
    let desk = Desk::new();
    desk.tool(SPOIL);
    let ran = desk.astgen(desk.programs(PRINT, &[("good", "1"), ("varies", "std::process::id()")]));
    assert!(ran.stdout.contains("did not fail again when judged alone"), "{}", ran.stdout);
    let id = text(&desk.summary()["findings"][0]["id"]).to_owned();
    let shown = desk.astgen(&format!("show {id}")).stdout;
    assert!(shown.contains("differs from run to run"), "{shown}");
}

#[test]
fn an_engine_that_fails_only_once_hides_no_defect() {
    let desk = Desk::new();
    desk.tool(&format!(
        "grep -q ', 1)' \"$1\" && mkdir once 2> /dev/null && sed -i 's/, 1)/, 2)/' \"$1\"; {SPOIL}"
    ));
    let ran = desk.astgen(desk.programs(PRINT, &[("once", "1"), ("good", "3"), ("bad", "41")]));
    assert!(ran.status == 1 && has_defect(&desk), "{}", ran.stdout);
}

#[test]
fn a_baseline_hides_no_new_cause() {
    let desk = Desk::new();
    let choices = [("a", "1"), ("b", "2"), ("c", "3"), ("d", "4"), ("bad", "41")];
    let run = format!("{} --baseline known.toml", desk.programs(PRINT, &choices));
    desk.tool(SPOIL);
    desk.astgen(desk.programs(PRINT, &choices));
    desk.astgen("baseline astgen.out --write known.toml");
    let known = desk.read("known.toml");
    assert_eq!(desk.astgen(&run).status, 0);

    // Most neighbours, one neighbour, the simplest case, and the known case in another way.
    for worse in ["s/, [234])/, 0)/", "s/, 3)/, 0)/", "s/, 1)/, 0)/", "s/42/absent/"] {
        desk.write("known.toml", &known);
        desk.tool(&format!("{SPOIL}; sed -i '{worse}' \"$1\""));
        assert_eq!(desk.astgen(&run).status, 1, "{worse}");
        desk.astgen("baseline astgen.out --write known.toml");
        assert_eq!(desk.astgen(&run).status, 0, "{worse}");
    }
}

#[test]
fn a_baseline_hides_no_new_defect_in_real_code() {
    let desk = Desk::new();
    desk.write("code/a.rs", &PRINT.replace("#x", "41"));
    desk.write("code/b.rs", &PRINT.replace("#x", "true"));
    let run = "run rewrite --on code --engine tool";
    desk.tool(SPOIL);
    desk.astgen(run);
    desk.astgen("baseline astgen.out --write known.toml");
    assert_eq!(desk.astgen(&format!("{run} --baseline known.toml")).status, 0);
    desk.tool(&format!("{SPOIL}; sed -i s/true/false/ \"$1\""));
    assert_eq!(desk.astgen(&format!("{run} --baseline known.toml")).status, 1);
}

#[test]
fn only_a_warning_about_the_input_excuses() {
    let desk = Desk::new();
    let run = desk.programs(PRINT, &[("a", "1"), ("b", "41")]);
    for (warning, status) in [
        ("echo 'warning: unused variable in the tool itself' >&2", 1),
        ("echo \"warning: no settings beside $1 at $(date +%N)\" >&2", 1),
        ("echo 'warning: old' >&2; echo \"Warning: read $(wc -c < \"$1\") bytes\" >&2", 1),
        ("echo 'warning: old' >&2; grep -q 41 \"$1\" && echo 'warning: 41 changes' >&2", 0),
    ] {
        desk.tool(&format!("{warning}\n{SPOIL}"));
        assert_eq!(desk.astgen(run).status, status, "{warning}");
    }
}

#[test]
fn a_run_in_which_every_result_has_a_warning_is_not_green() {
    let desk = Desk::new();
    let run = desk.programs(PRINT, &[("a", "1"), ("b", "41")]);
    desk.tool(&format!("grep -q println \"$1\" && echo 'warning: it prints' >&2\n{SPOIL}"));
    desk.astgen(run).fails(3, "warned on every result");
}

#[test]
fn a_baseline_of_all_cases_holds_back_none_that_are_added() {
    let desk = Desk::new();
    desk.tool(SPOIL);
    desk.astgen(&format!("{} --budget 1h", desk.programs(PRINT, &[("a", "1"), ("b", "2")])));
    desk.astgen("baseline astgen.out --write known.toml");
    let run = desk.programs(PRINT, &[("a", "1"), ("b", "2"), ("bad", "41")]);
    assert_eq!(desk.astgen(&format!("{run} --budget 1h --baseline known.toml")).status, 1);
}

#[test]
fn an_older_crash_hides_no_change_of_behaviour() {
    let desk = Desk::new();
    desk.write("code/a.rs", &PRINT.replace("#x", "41"));
    desk.write("old.sh", "exit 101");
    desk.write("new.sh", SPOIL);
    desk.write("astgen.toml", "[engines]\nold.cmd = 'sh old.sh'\nnew.cmd = 'sh new.sh {file}'");
    assert_eq!(desk.astgen("run rewrite --on code --engine old --engine new").status, 1);
    assert_eq!(desk.summary()["findings"][0]["change"], "regression");
}

#[test]
fn a_later_fix_heals_no_broken_one() {
    let room = "fn has_room(used: u8, seats: u32) -> bool { used as u32 + 1 <= seats }";
    let others = ["", "fn one() -> u8 { return 1; }", "fn two() -> u8 { let mut a = 2; a }"];
    let fixtures = others.map(|other| {
        format!("// refactoring: clippy-fix\n$0{room}\n{other}\nfn main() {{ print!(\"{{}}\", has_room(1, 4)); }}")
    });
    for line in Desk::new().check("--engine clippy", fixtures) {
        assert!(
            line["class"] == "defect" && text(&line["verdict"]) == "does-not-compile",
            "{line}"
        );
    }
}

#[test]
fn a_baseline_that_saw_other_cases_says_so() {
    let desk = Desk::new();
    desk.tool(SPOIL);
    let warns = |choices: &[(&str, &str)]| {
        let ran = desk.astgen(&format!("{} --baseline known.toml", desk.programs(PRINT, choices)));
        ran.stdout.contains("write the baseline again")
    };
    let choices = [("good", "1"), ("bad", "41"), ("added", "2")];
    desk.astgen(desk.programs(PRINT, &choices[..2]));
    desk.astgen("baseline astgen.out --write known.toml");
    assert_eq!([warns(&choices[..2]), warns(&choices)], [false, true]);
}
