//! Where in rust-analyzer's repository a defect is to be looked for.

use super::quick_fixes;
use crate::encapsulate_recipe;

/// The handlers' files that are not named after the assist, each with the assists that it has.
const HANDLERS: [(&str, &[&str]); 36] = [
    ("add_explicit_dot_deref", &["add_explicit_method_call_deref"]),
    ("add_missing_impl_members", &["add_impl_missing_members", "add_impl_default_members"]),
    ("add_turbo_fish", &["add_type_ascription"]),
    ("apply_demorgan", &["apply_demorgan_iterator"]),
    ("convert_bool_then", &["convert_if_to_bool_then", "convert_bool_then_to_if"]),
    ("convert_comment_block", &["block_to_line", "line_to_block"]),
    ("convert_comment_from_or_to_doc", &["comment_to_doc", "doc_to_comment"]),
    ("convert_for_to_while_let", &["convert_for_loop_to_while_let"]),
    ("convert_iter_for_each_to_for", &["convert_for_loop_with_for_each"]),
    ("destructure_tuple_binding", &["destructure_tuple_binding_in_sub_pattern"]),
    ("desugar_try_expr", &["desugar_try_expr_match", "desugar_try_expr_let_else"]),
    ("expand_glob_import", &["expand_glob_reexport"]),
    (
        "expand_rest_pattern",
        &[
            "expand_record_rest_pattern",
            "expand_tuple_struct_rest_pattern",
            "expand_tuple_rest_pattern",
            "expand_slice_rest_pattern",
        ],
    ),
    ("extract_variable", &["extract_constant", "extract_static"]),
    ("flip_binexpr", &["flip_range_expr"]),
    ("generate_documentation_template", &["generate_doc_example"]),
    (
        "generate_enum_projection_method",
        &["generate_enum_try_into_method", "generate_enum_as_method"],
    ),
    ("generate_fn_type_alias", &["generate_fn_type_alias_named", "generate_fn_type_alias_unnamed"]),
    ("generate_getter_or_setter", &["generate_getter", "generate_getter_mut", "generate_setter"]),
    ("generate_impl", &["generate_trait_impl", "generate_impl_trait"]),
    ("inline_call", &["inline_into_callers"]),
    ("inline_type_alias", &["inline_type_alias_uses"]),
    ("move_bounds", &["move_bounds_to_where_clause"]),
    ("move_guard", &["move_guard_to_arm_body", "move_arm_cond_to_match_guard"]),
    ("number_representation", &["reformat_number_literal"]),
    ("raw_string", &["make_raw_string", "make_usual_string", "add_hash", "remove_hash"]),
    ("remove_underscore", &["remove_underscore_from_used_variables"]),
    (
        "replace_arith_op",
        &[
            "replace_arith_with_checked",
            "replace_arith_with_saturating",
            "replace_arith_with_strict",
            "replace_arith_with_wrapping",
        ],
    ),
    ("replace_if_let_with_match", &["replace_match_with_if_let"]),
    (
        "replace_is_method_with_if_let_method",
        &["replace_is_some_with_if_let_some", "replace_is_ok_with_if_let_ok"],
    ),
    ("replace_method_eager_lazy", &["replace_with_lazy_method", "replace_with_eager_method"]),
    ("replace_string_with_char", &["replace_char_with_string"]),
    ("toggle_async_sugar", &["sugar_impl_future_into_async", "desugar_async_into_impl_future"]),
    ("unwrap_branch", &["unwrap_block"]),
    ("unwrap_return_type", &["unwrap_option_return_type", "unwrap_result_return_type"]),
    ("wrap_return_type", &["wrap_return_type_in_option", "wrap_return_type_in_result"]),
];

/// The place of a panic in rust-analyzer's own crates, or else the file of the refactoring's handler.
/// `None` for what has no one handler.
pub fn location(refactoring: &str, frame: Option<&str>) -> Option<String> {
    let own = frame.and_then(|it| it.strip_prefix("ra_ap_")?.split_once("/src/"));
    if let Some((package, place)) = own {
        let name = package.rsplit_once('-').map_or(package, |(name, _version)| name);
        return Some(format!("crates/{}/src/{place}", name.replace('_', "-")));
    }
    let assist = refactoring.replace('-', "_");
    match refactoring {
        "ssr" => Some("crates/ide-ssr/src/replacing.rs".to_owned()),
        quick_fixes::ANY => frame.map(str::to_owned),
        _ if let Some(file) = quick_fixes::handler(refactoring) => {
            Some(format!("crates/ide-diagnostics/src/handlers/{file}.rs"))
        }
        _ if refactoring == "rename" || refactoring.starts_with("rename-") => {
            Some("crates/ide-db/src/rename.rs".to_owned())
        }
        _ if refactoring == encapsulate_recipe::NAME || refactoring.starts_with("sweep") => {
            frame.map(str::to_owned)
        }
        _ => {
            let file = HANDLERS.iter().find(|(_, assists)| assists.contains(&assist.as_str()));
            Some(format!("crates/ide-assists/src/handlers/{}.rs", file.map_or(&*assist, |it| it.0)))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_panic_is_placed_in_the_engine_and_not_in_its_libraries() {
        let at = |frame| location("inline-call", Some(frame)).unwrap();
        assert_eq!(
            at("ra_ap_hir_ty-0.0.1/src/infer/expr.rs:7"),
            "crates/hir-ty/src/infer/expr.rs:7"
        );
        assert_eq!(
            at("rowan-0.15.1/src/cursor.rs:7"),
            "crates/ide-assists/src/handlers/inline_call.rs"
        );
    }

    #[test]
    fn each_assist_is_placed_in_the_file_that_documents_it() {
        let mut metadata = cargo_metadata::MetadataCommand::new();
        let metadata =
            metadata.other_options(["--filter-platform=host-tuple".to_owned()]).exec().unwrap();
        let package = metadata.packages.iter().find(|it| it.name == "ra_ap_ide_assists").unwrap();
        let mut count = 0;
        for entry in
            fs::read_dir(package.manifest_path.with_file_name("src/handlers")).unwrap().flatten()
        {
            let text = fs::read_to_string(entry.path()).unwrap_or_default();
            for assist in text.lines().filter_map(|it| it.strip_prefix("// Assist: ")) {
                let found = location(&assist.replace('_', "-"), None).unwrap();
                assert!(
                    found.ends_with(&format!("/{}", entry.file_name().display())),
                    "{assist}: {found}"
                );
                count += 1;
            }
        }
        assert!(count > 100);
    }
}
