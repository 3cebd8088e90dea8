//! Chooses the parts of `minicore`, the stand-in for `core` in rust-analyzer's tests.

use astgen_core::Program;
use astgen_rust::syntax::names;
use itertools::Itertools;

/// Each flag, with the words and the signs that call for it.
pub(super) const FLAGS: [(&str, &[&str]); 32] = [
    ("add", &["Add", "AddAssign"]),
    ("as_ref", &["AsRef"]),
    ("assert", &["assert"]),
    ("bool_impl", &["then", "then_some"]),
    ("cell", &["Cell"]),
    ("clone", &["Clone", "clone"]),
    ("coerce_unsized", &["dyn"]),
    ("copy", &["Copy"]),
    ("default", &["Default"]),
    ("deref_mut", &["Deref", "DerefMut"]),
    ("derive", &["derive"]),
    ("drop", &["Drop", "drop"]),
    ("eq", &["PartialEq", "Eq"]),
    ("fmt", &["Debug", "Display", "format_args", "print", "println"]),
    ("fn", &["Fn", "FnMut", "FnOnce", "|"]),
    ("from", &["From", "Into", "TryFrom", "into"]),
    ("future", &["Future", "async"]),
    ("hash", &["Hash"]),
    ("index", &["Index", "IndexMut"]),
    ("iterators", &["Iterator", "IntoIterator", "in", "into_iter", "iter"]),
    ("matches", &["matches"]),
    ("option", &["Option", "Some", "None"]),
    ("ord", &["PartialOrd", "Ord"]),
    ("panic", &["panic", "unreachable"]),
    ("phantom_data", &["PhantomData"]),
    ("range", &[".."]),
    ("result", &["Result", "Ok", "Err"]),
    ("send", &["Send"]),
    ("sized", &["Sized"]),
    ("slice", &["len"]),
    ("todo", &["todo"]),
    ("try", &["?", "ControlFlow"]),
];

/// What an engine may consult although the program does not name it.
pub(super) const UNNAMED: [&str; 12] = [
    "add",
    "builtin_impls",
    "copy",
    "default",
    "deref",
    "fn",
    "index",
    "iterator",
    "option",
    "result",
    "slice",
    "try",
];

/// The sets of flags to try for `program`, the smallest first.
pub(super) fn flag_sets(program: &Program) -> Vec<Vec<&'static str>> {
    let words = names(program);
    let has = |sign: &&str| match sign.starts_with(char::is_alphabetic) {
        true => words.contains(sign),
        false => program.files().any(|(_, text)| text.contains(sign)),
    };
    let named = FLAGS.iter().filter(|(_, signs)| signs.iter().any(has)).map(|(flag, _)| *flag);
    let with = |more: &[&'static str]| {
        named.clone().chain(more.iter().copied()).sorted().dedup().collect_vec()
    };
    // Without `Copy` for numbers, every use of one would look like a move.
    vec![with(&["builtin_impls", "copy"]), with(&UNNAMED)]
}
