//! The list of the refactorings that have a file of their own, in the order of the catalog. To add
//! one, write its file and add one line here.
//!
//! `cargo fmt` does not see modules that a macro declares, so format these with `cargo xtask fmt`.

use astgen_core::{BoxGen, Case};

use crate::entry::Entry;

/// Declares each module, and lists its function `entry`.
macro_rules! refactorings {
    (standalone { $($standalone:ident,)* } on_all_programs { $($on_all:ident,)* }) => {
        $(mod $standalone;)*
        $(mod $on_all;)*

        pub(crate) const STANDALONE: &[fn() -> Entry] = &[$($standalone::entry),*];
        pub(crate) const ON_ALL_PROGRAMS: &[fn(BoxGen<Case>) -> Entry] = &[$($on_all::entry),*];
    };
}

refactorings! {
    standalone {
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
        // Add a new one here, so that the cases of the sweep keep their order.

        // These have no cases of their own.
        convert_from_to_tryfrom,
        destructure_tuple_binding_in_sub_pattern,
        desugar_try_expr_let_else,
        desugar_try_expr_match,
        extract_expressions_from_format_string,
        extract_static,
        generate_derive,
        generate_fn_type_alias_named,
        generate_fn_type_alias_unnamed,
        inline_type_alias_uses,
        read,
        remove_else_branches,
        replace_arith_with_checked,
        replace_arith_with_strict,
        ssr,

        // These sweep programs of their own.
        sweep_bodies,
        sweep_items,
        sweep_seeds,
    }

    // Each of these is given the cases of all those above, and uses their programs.
    on_all_programs {
        sweep,
        rewrite,
        clippy_fix,
        edition_migration,
        format,
        quick_fix,
    }
}
