//! The fixes that rust-analyzer offers for its own diagnostics.

use ra_ap_ide::{Analysis, Assist, AssistResolveStrategy, FileId};

use super::defaults::diagnostics;

/// Asks for every fix at a place.
pub(super) const ANY: &str = "quick-fix";

/// The file of each handler that has fixes, with their names.
pub(super) const HANDLERS: [(&str, &[&str]); 21] = [
    ("explicit_drop_method_use", &["use-drop-function"]),
    ("field_shorthand", &["use-expr-field-shorthand", "use-pat-field-shorthand"]),
    ("generic_args_prohibited", &["remove-generic-args"]),
    ("incorrect_case", &["change-case"]),
    ("json_is_not_rust", &["convert-json-to-struct"]),
    ("missing_fields", &["fill-missing-fields"]),
    ("missing_unsafe", &["add-unsafe"]),
    ("no_such_field", &["create-field"]),
    ("non_exhaustive_let", &["add-let-else-block"]),
    ("private_field", &["increase-field-visibility"]),
    ("remove_trailing_return", &["remove-trailing-return"]),
    ("remove_unnecessary_else", &["remove-unnecessary-else"]),
    ("replace_filter_map_next_with_find_map", &["replace-with-find-map"]),
    ("trait_impl_redundant_assoc_item", &["add-assoc-item-def-into-trait-def"]),
    (
        "type_mismatch",
        &[
            "add-await",
            "add-deref-here",
            "add-reference-here",
            "array-length",
            "insert-wrapped-unit",
            "make-reference-mutable",
            "remove-semicolon",
            "remove-unnecessary-wrapper",
            "str-ref-to-owned",
            "wrap-in-constructor",
        ],
    ),
    ("typed_hole", &["typed-hole"]),
    (
        "unlinked_file",
        &["add-mod-declaration", "add-pub-crate-mod-declaration", "add-pub-mod-declaration"],
    ),
    (
        "unresolved_field",
        &[
            "add-field-to-record-struct",
            "add-variant-to-union",
            "convert-unit-struct-to-record-struct",
            "expected-field-found-method-call-fix",
        ],
    ),
    (
        "unresolved_method",
        &["expected-method-found-field-fix", "method-call-to-assoc-func-call-fix"],
    ),
    ("unresolved_module", &["create-module"]),
    ("useless_braces", &["remove-braces"]),
];

/// The file of the handler that has the fix called `refactoring`.
pub(super) fn handler(refactoring: &str) -> Option<&'static str> {
    HANDLERS.iter().find(|(_, names)| names.contains(&refactoring)).map(|(file, _)| *file)
}

pub(super) fn is_fix(refactoring: &str) -> bool {
    refactoring == ANY || handler(refactoring).is_some()
}

/// Each fix with its name as that of a refactoring.
pub(super) type NamedFixes = Vec<(String, Assist)>;

pub(super) fn in_file(
    analysis: &Analysis,
    file: FileId,
    resolve: AssistResolveStrategy,
) -> NamedFixes {
    let found = analysis
        .full_diagnostics(&diagnostics(), resolve, file)
        .expect("nothing writes to the database during a request");
    let fixes = found.into_iter().flat_map(|it| it.fixes.unwrap_or_default());
    fixes.map(|it| (it.id.0.replace(['_', ' '], "-"), it)).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_table_has_each_fix_of_the_handlers_in_its_file() {
        let mut metadata = cargo_metadata::MetadataCommand::new();
        let metadata =
            metadata.other_options(["--filter-platform=host-tuple".to_owned()]).exec().unwrap();
        let package = metadata.packages.iter().find(|it| it.name == "ra_ap_ide_diagnostics");
        let folder = package.unwrap().manifest_path.with_file_name("src/handlers");
        let mut found = Vec::new();
        for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
            let text = fs::read_to_string(&path).unwrap_or_default();
            let code = text.split("mod tests {").next().unwrap();
            let arguments = code.split("fix(").skip(1);
            let ids = arguments.filter_map(|it| it.trim().strip_prefix('"')?.split('"').next());
            let file = path.file_stem().unwrap().display().to_string();
            found.extend(ids.map(|id| (file.clone(), id.replace(['_', ' '], "-"))));
        }
        let listed = HANDLERS
            .iter()
            .flat_map(|(file, ids)| ids.iter().map(|id| (file.to_string(), id.to_string())));
        assert_eq!(found.into_iter().sorted().dedup().collect_vec(), listed.sorted().collect_vec());
    }
}
