//! A formatter must keep what a program does and its comments, and must leave its own result alone.
//! Each program is also given comments, odd spacing, long lines and macros, and the main options.
//!
//! ```text
//! fn f( /* why */ ){g( 1 )}    ->  fn f(/* why */) { g(1) }
//! ```

use astgen_core::{BoxGen, Case, Contract, Gen, NamedCases, Program, Request, Target, choices};
use astgen_rust::{ROOT, Source, nested, syntax::of_layout};

use crate::{
    entry::Entry,
    exemptions::values::{POSITION_REASON, prints_position},
    programs::whole_programs::as_whole_programs,
};

const NAME: &str = "format";
/// rustfmt's stable options that change more than the width of a space.
const OPTIONS: [&str; 12] = [
    "max_width=40",
    "max_width=20",
    "use_small_heuristics=Max",
    "use_small_heuristics=Off",
    "hard_tabs=true",
    "newline_style=Windows",
    "style_edition=2024",
    "fn_params_layout=Vertical",
    "match_arm_leading_pipes=Always",
    "match_block_trailing_comma=true",
    "use_field_init_shorthand=true",
    "use_try_shorthand=true",
];
const OPTIONS_A_PROGRAM: usize = 3;

pub(super) fn entry(programs: BoxGen<Case>) -> Entry {
    let whole =
        |source: Source| Case::new(source.program(), Request::new(NAME, Target::cursor(ROOT, 0)));
    let sources = [
        ("tables", as_whole_programs(NAME, programs).boxed()),
        ("items", nested::item_structures().map(whole).boxed()),
    ];
    Entry::bare(NAME, Contract::same_behaviour())
        .of_whole_programs()
        .idempotent()
        .with_cases(choices("programs", sources).and_then(Clone::clone))
        .varying(variations)
        .except_if_explained("position", POSITION_REASON, prints_position)
        .with_engines(&["rustfmt"])
}

/// Options are not combined with the other variations, or each of their defects would be reported
/// again under each option.
fn variations(case: &Case, _: Option<&Program>) -> NamedCases {
    let first = case.program.files().map(|(_, text)| text.len()).sum::<usize>() % OPTIONS.len();
    let with_option = |option: &&str| {
        (
            format!("option/{option}"),
            Case::new(case.program.clone(), case.request.clone().with_rule(*option)),
        )
    };
    OPTIONS
        .iter()
        .cycle()
        .skip(first)
        .take(OPTIONS_A_PROGRAM)
        .map(with_option)
        .chain(of_layout(case))
        .collect()
}
