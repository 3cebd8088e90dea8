//! rust-analyzer's quick fixes. Each is a refactoring of its own, whose cases are valid programs with
//! one fault put into them.
//!
//! ```text
//! show(&a)    broken as    show($0a)    ->  show(&a)
//! ```

mod hosts;
mod surroundings;

use astgen_core::{Case, Contract, Gen, NamedCases, Program, Request};
use astgen_rust::syntax::{Broken, faults};
use itertools::Itertools;

use crate::{
    assist::assist,
    entry::Entry,
    exemptions::{
        fixes, inactive_code,
        placeholders::leaves_placeholder,
        values::{POSITION_REASON, prints_position},
    },
};
use Cure::{Part, Style, Whole};
use hosts::Hosts;

/// At how many places of one program each fault is put.
const MOST_PLACES: usize = 2;

/// What a fix does about the fault that it is tried on.
#[derive(Clone, Copy)]
enum Cure {
    /// It undoes an error with one of these codes, so the result has to build.
    Whole(&'static [&'static str]),
    /// It takes such an error away, and may leave others for the user.
    Part(&'static [&'static str]),
    /// The program builds, and has to do the same afterwards.
    Style,
}

const MISMATCH: &[&str] = &["E0308"];
const NO_FIELD: &[&str] = &["E0026", "E0559", "E0560", "E0609"];
const UNRESOLVED: &[&str] =
    &["E0405", "E0412", "E0422", "E0423", "E0425", "E0433", "E0531", "E0532", "E0574"];
/// The code of an error that has none.
const UNCODED: &[&str] = &[""];

/// Each fix, its cure, the faults that it is tried on, and the programs of its own table.
#[rustfmt::skip]
const FIXES: &[(&str, Cure, &[&str], Option<Hosts>)] = &[
    ("add-reference-here", Whole(MISMATCH), &["missing-reference"], Some(hosts::references)),
    ("make-reference-mutable", Whole(MISMATCH), &["shared-reference"], Some(hosts::mutable_references)),
    ("add-deref-here", Whole(&["E0308", "E0384"]), &["missing-dereference"], Some(hosts::writes_through_references)),
    ("wrap-in-constructor", Whole(MISMATCH), &["missing-wrapper"], Some(hosts::wrapped_values)),
    ("insert-wrapped-unit", Whole(&["E0069", "E0308", "E0317"]), &["missing-wrapped-unit"], Some(hosts::wrapped_units)),
    ("remove-unnecessary-wrapper", Whole(MISMATCH), &["extra-wrapper"], Some(hosts::passed_values)),
    ("remove-semicolon", Whole(MISMATCH), &["extra-semicolon"], Some(hosts::tails)),
    ("str-ref-to-owned", Whole(MISMATCH), &["missing-conversion"], Some(hosts::owned_strings)),
    ("add-await", Whole(MISMATCH), &["missing-await"], Some(hosts::awaits)),
    ("array-length", Whole(MISMATCH), &["wrong-array-length"], Some(hosts::arrays)),
    ("add-unsafe", Whole(&["E0133"]), &["missing-unsafe"], Some(hosts::unsafe_operations)),
    ("fill-missing-fields", Whole(&["E0027", "E0063", ""]), &["missing-field-value"], Some(hosts::struct_literals)),
    ("create-field", Part(NO_FIELD), &["missing-field"], Some(hosts::initialised_fields)),
    ("add-field-to-record-struct", Part(NO_FIELD), &["missing-accessed-field"], Some(hosts::accessed_fields)),
    ("add-variant-to-union", Part(NO_FIELD), &["missing-accessed-field"], Some(hosts::union_fields)),
    ("convert-unit-struct-to-record-struct", Part(NO_FIELD), &["missing-accessed-field"], Some(hosts::only_fields)),
    ("increase-field-visibility", Part(&["E0451", "E0616"]), &["private-field"], Some(hosts::public_fields)),
    ("expected-field-found-method-call-fix", Whole(&["E0615"]), &["missing-call"], Some(hosts::method_calls)),
    ("expected-method-found-field-fix", Whole(&["E0599"]), &["field-called-as-method"], Some(hosts::called_fields)),
    ("method-call-to-assoc-func-call-fix", Whole(&["E0599"]), &["function-called-as-method"], Some(hosts::associated_functions)),
    ("use-drop-function", Whole(&["E0040", "E0596"]), &["destructor-called-as-method", "destructor-called-by-path"], Some(hosts::drops)),
    ("remove-generic-args", Whole(&["E0109"]), &["extra-generic-arguments"], Some(hosts::plain_names)),
    ("add-let-else-block", Whole(&["E0005"]), &["missing-else"], Some(hosts::let_elses)),
    ("add-assoc-item-def-into-trait-def", Whole(&["E0407", "E0437", "E0438", "E0599"]), &["missing-trait-item"], Some(hosts::trait_items)),
    ("typed-hole", Part(UNCODED), &["hole"], Some(hosts::passed_values)),
    ("convert-json-to-struct", Whole(UNCODED), &["pasted-json"], Some(hosts::unused_structs)),
    ("create-module", Part(&["E0425", "E0432", "E0433", "E0583"]), &["missing-module-file"], Some(hosts::file_modules)),
    ("add-mod-declaration", Part(UNRESOLVED), &["missing-module"], Some(hosts::file_modules)),
    ("add-pub-mod-declaration", Part(UNRESOLVED), &["missing-module"], Some(hosts::file_modules)),
    ("add-pub-crate-mod-declaration", Part(UNRESOLVED), &["missing-module"], Some(hosts::file_modules)),
    ("use-expr-field-shorthand", Style, &["longhand-field"], Some(hosts::shorthand_literals)),
    ("use-pat-field-shorthand", Style, &["longhand-field-pattern"], Some(hosts::shorthand_patterns)),
    ("remove-trailing-return", Style, &["trailing-return"], Some(hosts::returned_values)),
    ("remove-unnecessary-else", Style, &["unnecessary-else"], Some(hosts::early_exits)),
    ("replace-with-find-map", Style, &["filter-map-then-next"], Some(hosts::find_maps)),
    ("remove-braces", Style, &["extra-braces"], Some(hosts::imports)),
    ("change-case", Style, &["wrong-case"], Some(hosts::declarations)),
    // Only older servers have these two.
    ("add-mut", Whole(&["E0384", "E0594", "E0596"]), &["missing-mut"], None),
    ("unscore-unused-variable-name", Style, &["unused-variable"], None),
];

/// The assists that serve as fixes, each with its errors and its fault. They have contracts of their
/// own, and no table.
const ASSISTS: &[(&str, &[&str], &str)] = &[
    ("auto-import", UNRESOLVED, "missing-import"),
    ("qualify-path", UNRESOLVED, "missing-import"),
    ("fix-visibility", &["E0603", "E0616", "E0624"], "private-item"),
    ("add-missing-match-arms", &["E0004"], "missing-arm"),
];

impl Cure {
    fn errors(self) -> &'static [&'static str] {
        match self {
            Whole(codes) | Part(codes) => codes,
            Style => &[],
        }
    }
}

/// The errors that the assist `name` is a fix for.
pub(crate) fn errors_mended_by(name: &str) -> &'static [&'static str] {
    ASSISTS.iter().find(|it| it.0 == name).map_or(&[], |it| it.1)
}

/// The fixes that have a table.
pub(crate) fn with_tables() -> Vec<&'static str> {
    FIXES.iter().filter(|it| it.3.is_some()).map(|it| it.0).collect()
}

/// Every error that some fix is for.
pub(crate) fn all_errors() -> Vec<&'static str> {
    FIXES.iter().flat_map(|it| it.1.errors()).copied().unique().collect()
}

pub(crate) fn entries() -> impl Iterator<Item = Entry> {
    FIXES.iter().map(|&(name, cure, own_faults, hosts)| {
        let entry = match cure {
            Style if name == "change-case" => assist(name).except(
                "printed-name",
                "the program prints the name that was changed",
                fixes::prints_other_case,
            ),
            Style => assist(name),
            // Valid code has no place for these.
            Part(errors) => fix(name).fixing(errors.to_vec()).with_sites(&[]),
            Whole(errors) => fix(name).fixing(errors.to_vec()).with_sites(&[]).undoing_its_fault(),
        };
        let Some(hosts) = hosts else { return entry };
        let kinds = astgen_core::choices("fault", own_faults.iter().map(|it| (*it, *it)));
        entry.with_cases((surroundings::around(hosts()), kinds).map(move |(source, fault)| {
            let (program, mark) = source.marked().expect("each host has a mark");
            let is_marked = |it: &str, place: &astgen_core::Target| {
                it == fault && place.file == mark.file && place.range.start == mark.range.start
            };
            let broken = faults(&program, 1, is_marked).pop();
            case(name, &program, &broken.expect("the mark is on code that can have the fault"))
        }))
    })
}

/// The contract of a fix for an error.
pub(crate) fn fix(name: &'static str) -> Entry {
    Entry::bare(name, Contract::same_behaviour())
        .except_if_explained(
            "placeholder",
            "it leaves a placeholder for the user",
            leaves_placeholder,
        )
        .except(
            "tab-stop",
            "it leaves `$0` or `_` where the user has to write a value",
            fixes::leaves_gap,
        )
        .except(
            "unknown-value",
            "it guesses a value or a type, which the user has to check",
            fixes::guesses,
        )
        .except("borrow", "it has no borrow checker", fixes::breaks_a_borrow)
        .except(
            "one-branch",
            "it mends one branch, and each other has a fix of its own",
            fixes::mends_one_branch,
        )
        .except(
            "unlinked-file",
            "the error is in the file that was not compiled before",
            fixes::links_broken_file,
        )
        .except_if_explained("position", POSITION_REASON, prints_position)
        .except("inactive-code", inactive_code::REASON, inactive_code::breaks)
}

/// A case for each fault that `program` or its `file` can have, and for each fix of that fault.
pub(crate) fn faulty_cases(program: &Program, file: Option<&str>) -> NamedCases {
    let own = FIXES.iter().flat_map(|it| it.2.iter().map(|fault| (it.0, *fault)));
    let fixes = own.chain(ASSISTS.iter().map(|it| (it.0, it.2))).collect_vec();
    let found = faults(program, MOST_PLACES, |_, place| file.is_none_or(|it| it == place.file));
    let pairs = found.iter().cartesian_product(&fixes).filter(|(it, fix)| it.fault == fix.1);
    pairs.map(|(it, fix)| (format!("fault/{}", it.fault), case(fix.0, program, it))).collect()
}

fn case(name: &str, valid: &Program, broken: &Broken) -> Case {
    let mut request = Request::new(name, broken.origin.clone());
    request.break_with = Some(broken.fault.to_owned());
    Case::new(valid.clone(), request)
}

#[cfg(test)]
mod tests {
    use astgen_core::{Refactoring, Scope};

    use super::*;

    #[test]
    fn every_pair_of_choices_gives_a_program_with_its_fault() {
        for entry in entries() {
            let Some(cases) = entry.cases() else { continue };
            let built = Scope::Medium
                .indices(&cases, 0)
                .unwrap()
                .map(|it| cases.nth(it).unwrap().unwrap().program);
            assert!(built.unique().count() >= 50, "{}", entry.name());
        }
    }
}
