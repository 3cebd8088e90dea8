//! The language server's default settings, for a client that takes snippets, groups of actions and
//! change annotations.

use ra_ap_hir::PrefixKind;
use ra_ap_ide::{AssistConfig, DiagnosticsConfig, RenameConfig};
use ra_ap_ide_db::{
    SnippetCap,
    assists::ExprFillDefaultMode,
    imports::insert_use::{ImportGranularity, InsertUseConfig},
};

pub(super) const ASSISTS: AssistConfig = AssistConfig {
    snippet_cap: SnippetCap::new(true),
    allowed: None,
    insert_use: InsertUseConfig {
        granularity: ImportGranularity::Crate,
        prefix_kind: PrefixKind::ByCrate,
        enforce_granularity: false,
        group: true,
        skip_glob_imports: false,
    },
    prefer_no_std: false,
    prefer_prelude: false,
    prefer_absolute: false,
    assist_emit_must_use: false,
    term_search_fuel: 1800,
    code_action_grouping: true,
    expr_fill_default: ExprFillDefaultMode::Todo,
    prefer_self_ty: false,
    show_rename_conflicts: true,
};

/// Each request runs every assist's handler. At a field, most of that time goes to the two that delegate
/// to it, which a client without groups is not offered. No other handler reads that setting.
pub(super) const RECIPE_ASSISTS: AssistConfig = {
    let mut config = ASSISTS;
    config.code_action_grouping = false;
    config
};

pub(super) const RENAME: RenameConfig = RenameConfig {
    prefer_no_std: false,
    prefer_prelude: false,
    prefer_absolute: false,
    show_conflicts: true,
};

/// Unlike the server's default, this has the experimental diagnostics and the style lints on, since
/// they have fixes too.
pub(super) fn diagnostics() -> DiagnosticsConfig {
    DiagnosticsConfig {
        enabled: true,
        proc_macros_enabled: true,
        proc_attr_macros_enabled: true,
        disable_experimental: false,
        disabled: Default::default(),
        expr_fill_default: ASSISTS.expr_fill_default,
        style_lints: true,
        snippet_cap: ASSISTS.snippet_cap,
        insert_use: ASSISTS.insert_use,
        prefer_no_std: ASSISTS.prefer_no_std,
        prefer_prelude: ASSISTS.prefer_prelude,
        prefer_absolute: ASSISTS.prefer_absolute,
        term_search_fuel: ASSISTS.term_search_fuel,
        show_rename_conflicts: ASSISTS.show_rename_conflicts,
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use serde_json::{Value, json};

    use super::*;

    /// A setting's value as the server's configuration spells it.
    fn spelt(value: impl std::fmt::Debug) -> Value {
        json!(format!("{value:?}").to_lowercase().replace("bycrate", "crate"))
    }

    #[test]
    fn they_are_what_the_newest_server_says_of_itself() {
        let server = astgen_xtask::servers().unwrap().pop().unwrap();
        let mut command = Command::new(server.program);
        command.env("LD_LIBRARY_PATH", std::env::join_paths(server.libraries).unwrap());
        let schema = crate::child::run(command.arg("--print-config-schema")).unwrap().stdout;
        let schema: Vec<Value> = serde_json::from_str(&schema).unwrap();
        let default = |key: &str| {
            let mut entries =
                schema.iter().map(|it| &it["properties"][format!("rust-analyzer.{key}")]);
            entries.find(|it| !it.is_null()).expect(key)["default"].clone()
        };

        // No `..`, so that a setting that a later rust-analyzer adds has to be checked too.
        let AssistConfig {
            snippet_cap: _,
            allowed: _,
            code_action_grouping: _,
            insert_use:
                InsertUseConfig {
                    granularity,
                    prefix_kind,
                    enforce_granularity,
                    group,
                    skip_glob_imports,
                },
            prefer_no_std,
            prefer_prelude,
            prefer_absolute,
            assist_emit_must_use,
            term_search_fuel,
            expr_fill_default,
            prefer_self_ty,
            show_rename_conflicts,
        } = ASSISTS;
        for (key, ours) in [
            ("imports.granularity.group", spelt(granularity)),
            ("imports.granularity.enforce", json!(enforce_granularity)),
            ("imports.prefix", spelt(prefix_kind)),
            ("imports.group.enable", json!(group)),
            ("imports.merge.glob", json!(!skip_glob_imports)),
            ("imports.preferNoStd", json!(prefer_no_std)),
            ("imports.preferNoStd", json!(RENAME.prefer_no_std)),
            ("imports.preferPrelude", json!(prefer_prelude)),
            ("imports.preferPrelude", json!(RENAME.prefer_prelude)),
            ("imports.prefixExternPrelude", json!(prefer_absolute)),
            ("imports.prefixExternPrelude", json!(RENAME.prefer_absolute)),
            ("assist.emitMustUse", json!(assist_emit_must_use)),
            ("assist.termSearch.fuel", json!(term_search_fuel)),
            ("assist.expressionFillDefault", spelt(expr_fill_default)),
            ("assist.preferSelf", json!(prefer_self_ty)),
            ("rename.showConflicts", json!(show_rename_conflicts)),
            ("rename.showConflicts", json!(RENAME.show_conflicts)),
            ("cargo.cfgs", json!(crate::workspace::SERVER_CFGS)),
            ("cfg.setTest", json!(true)),
        ] {
            assert_eq!(ours, default(key), "{key}");
        }
    }
}
