//! The list of the refactorings that have a file of their own, in the order of the catalog. To add
//! one, write its file and add one line here.
//!
//! `cargo fmt` does not see modules that a macro declares, so format these with
//! `rustfmt --edition 2024 generators/src/refactorings/*.rs`.

use astgen_core::{BoxGen, Case};

use crate::entry::Entry;

/// Declares each module, and lists its function `entry`.
macro_rules! refactorings {
    (
        first { $($first:ident,)* }
        on_all_programs { $($on_all:ident,)* }
        among_contract_only { $($among:ident before $next:literal,)* }
    ) => {
        $(mod $first;)*
        $(mod $on_all;)*
        $(mod $among;)*

        pub(crate) const FIRST: &[fn() -> Entry] = &[$($first::entry),*];
        pub(crate) const ON_ALL_PROGRAMS: &[fn(BoxGen<Case>) -> Entry] = &[$($on_all::entry),*];
        pub(crate) const AMONG_CONTRACT_ONLY: &[(fn() -> Entry, &str)] =
            &[$(($among::entry, $next)),*];
    };
}

refactorings! {
    // A new refactoring goes here.
    first {
        encapsulate_field,
        rename_field,
        rename_local,
        rename_parameter,
        rename_function,
        rename_constant,
        rename_method,
        rename_type,
        rename_variant,
        rename_type_parameter,
        rename_lifetime,
        rename_label,
        rename_module,
        rename_macro,
        rename,
        extract_function,
        extract_variable,
        extract_constant,
        extract_type_alias,
        inline_local_variable,
        inline_call,
        inline_into_callers,
        inline_type_alias,
        inline_macro,
        generate_trait_from_impl,
        add_impl_default_members,
        generate_delegate_methods,
        generate_delegate_trait,
        remove_unused_param,
        wrap_return_type_in_option,
        wrap_return_type_in_result,
        unwrap_option_return_type,
        unwrap_result_return_type,
        extract_module,
        move_module_to_file,
        convert_closure_to_fn,
        move_const_to_impl,
        promote_local_to_const,
        convert_tuple_struct_to_named_struct,
        convert_named_struct_to_tuple_struct,
        extract_struct_from_enum_variant,
        destructure_tuple_binding,
        destructure_struct_binding,
        convert_bool_to_enum,
        generate_getter,
        generate_getter_mut,
        generate_setter,
        generate_new,
        replace_if_let_with_match,
        replace_match_with_if_let,
        convert_let_else_to_match,
        convert_match_to_let_else,
        merge_match_arms,
        unmerge_match_arm,
        move_guard_to_arm_body,
        move_arm_cond_to_match_guard,
        invert_if,
        convert_to_guarded_return,
        merge_nested_if,
        convert_if_to_bool_then,
        convert_bool_then_to_if,
        pull_assignment_up,
        convert_for_loop_to_while_let,
        convert_for_loop_with_for_each,
        convert_iter_for_each_to_for,
        convert_range_for_to_while,
        convert_while_to_loop,
        apply_demorgan,
        remove_parentheses,
        replace_arith_with_wrapping,
        replace_arith_with_saturating,
        merge_imports,
        unmerge_imports,
        expand_glob_import,
        remove_unused_imports,
        replace_qualified_name_with_use,
    }

    // Each of these is given the cases of all those above, and uses their programs.
    on_all_programs {
        sweep,
        rewrite,
        clippy_fix,
    }

    // These have no cases, so each is listed among the names of `contract_only.rs`.
    among_contract_only {
        read before "add-braces",
        destructure_tuple_binding_in_sub_pattern before "desugar-async-into-impl-future",
        desugar_try_expr_let_else before "expand-glob-reexport",
        desugar_try_expr_match before "expand-glob-reexport",
        extract_expressions_from_format_string before "fix-visibility",
        extract_static before "fix-visibility",
        generate_derive before "generate-doc-example",
        generate_fn_type_alias_named before "generate-from-impl-for-enum",
        generate_fn_type_alias_unnamed before "generate-from-impl-for-enum",
        inline_type_alias_uses before "into-to-qualified-from",
        replace_arith_with_strict before "replace-is-ok-with-if-let-ok",
        ssr before "flip-binexpr",
        remove_else_branches before "unwrap-block",
        replace_arith_with_checked before "add-impl-missing-members",
        convert_from_to_tryfrom before "add-impl-missing-members",
    }
}
