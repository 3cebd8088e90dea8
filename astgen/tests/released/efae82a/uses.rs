//! A use of each export of the release. Written by `record-release`; do not edit.
// Needs a name that is not exported: impl From for astgen::repair::Error
const _: () = { const fn f(a0: &[astgen::rust::Tag]) -> astgen::rust::Tags { <astgen::rust::Tags>::of(a0) } };
const _: () = { const fn f<T, const N: usize>(a0: astgen::rust::Tags, a1: fn([&(dyn astgen::rust::quote::ToTokens); N]) -> T) -> astgen::rust::Piece<T, N> { <astgen::rust::Piece<T, N>>::new(a0, a1) } };
const _: () = { fn f() -> &'static [&'static str] { astgen::rust::SUPPORT } };
const _: () = { fn f() -> &'static str { astgen::rust::ROOT } };
const _: () = { fn f() -> astgen::Contract { <astgen::Contract>::same_behaviour() } };
const _: () = { fn f() -> astgen::Registry { astgen::registry() } };
const _: () = { fn f() -> astgen::Table<&'static str> { astgen::rust::binding::new_names() } };
const _: () = { fn f() -> astgen::Table<astgen::rust::Containment> { astgen::rust::containments() } };
const _: () = { fn f() -> astgen::Table<astgen::rust::Edition> { astgen::rust::editions() } };
const _: () = { fn f() -> astgen::Table<astgen::rust::Relation> { astgen::rust::relations() } };
const _: () = { fn f() -> astgen::Table<astgen::rust::field::FieldType> { astgen::rust::field::types() } };
const _: () = { fn f() -> astgen::Table<astgen::rust::field::Receiver> { astgen::rust::field::receivers() } };
const _: () = { fn f() -> astgen::Table<astgen::rust::field::Reference> { astgen::rust::field::references() } };
const _: () = { fn f() -> astgen::Table<astgen::rust::field::Visibility> { astgen::rust::field::visibilities() } };
const _: () = { fn f() -> astgen::Table<std::option::Option<&'static str>> { astgen::rust::field::names() } };
const _: () = { fn f() -> astgen::rust::Containment { <astgen::rust::Containment>::SAME_MODULE } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::Stmts, astgen::rust::syn::Expr, astgen::rust::syn::Expr,), 0> { astgen::rust::function::arguments() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::proc_macro2::TokenStream, astgen::rust::proc_macro2::TokenStream, astgen::rust::proc_macro2::TokenStream, astgen::rust::proc_macro2::TokenStream,), 0> { astgen::rust::generics::trait_generics() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::proc_macro2::TokenStream, astgen::rust::proc_macro2::TokenStream, astgen::rust::proc_macro2::TokenStream,), 0> { astgen::rust::record::siblings() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::proc_macro2::TokenStream, astgen::rust::proc_macro2::TokenStream, astgen::rust::syn::Type, astgen::rust::proc_macro2::TokenStream,), 0> { astgen::rust::generics::type_generics() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::proc_macro2::TokenStream, astgen::rust::proc_macro2::TokenStream,), 1> { astgen::rust::macros::definitions() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::proc_macro2::TokenStream, astgen::rust::syn::Expr,), 1> { astgen::rust::member::members() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::proc_macro2::TokenStream, astgen::rust::syn::Expr,), 2> { astgen::rust::module::import_trees() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::Expr, astgen::rust::syn::Pat, astgen::rust::syn::Expr,), 0> { astgen::rust::iteration::iterables() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::Expr, astgen::rust::syn::Pat, astgen::rust::syn::Pat, astgen::rust::syn::Expr,), 0> { astgen::rust::pattern::alternatives() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::Expr, astgen::rust::syn::Pat, astgen::rust::syn::Pat, astgen::rust::syn::Expr,), 0> { astgen::rust::pattern::refutables() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::Stmts, astgen::rust::syn::Expr,), 2> { astgen::rust::binding::flag_homes() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::Stmts,), 1> { astgen::rust::binding::namesakes() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::proc_macro2::TokenStream, astgen::rust::syn::Type, astgen::rust::proc_macro2::TokenStream, astgen::rust::syn::Expr, astgen::rust::syn::Type,), 0> { astgen::rust::generics::impl_generics() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Expr,), 1> { astgen::rust::module::items() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Expr,), 2> { astgen::rust::binding::parameters() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Expr,), 2> { astgen::rust::types::definitions() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Expr,), 3> { astgen::rust::hosts() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Expr,), 5> { astgen::rust::function::callees() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Path,), 1> { astgen::rust::macros::exports() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Path,), 2> { astgen::rust::module::nestings() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Path,), 2> { astgen::rust::module::routes() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::File, astgen::rust::syn::Type, astgen::rust::syn::Expr,), 2> { astgen::rust::types::aliases() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::Pat, astgen::rust::syn::Expr,), 1> { astgen::rust::pattern::fallbacks() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::Type, astgen::rust::syn::Expr, astgen::rust::syn::Expr,), 0> { astgen::rust::binding::tuples() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::Type, astgen::rust::syn::Expr, astgen::rust::syn::Expr,), 0> { astgen::rust::function::return_types() } };
const _: () = { fn f() -> astgen::rust::Dimension<(astgen::rust::syn::Type, astgen::rust::syn::Expr,), 0> { astgen::rust::types::types() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 0> { astgen::rust::binding::interludes() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::binding::part_uses() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::expression::positions() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::function::callee_bodies() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::function::callers() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::iteration::label_uses() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::statement::enclosures() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::statement::endings() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::statement::statements() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 2> { astgen::rust::binding::bindings() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 2> { astgen::rust::branch::branches() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 2> { astgen::rust::iteration::loop_bodies() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 2> { astgen::rust::types::type_positions() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 3> { astgen::rust::function::tails() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::Stmts, 4> { astgen::rust::binding::binding_modes() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 0> { astgen::rust::expression::arithmetic_operators() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 0> { astgen::rust::expression::logical_operators() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 0> { astgen::rust::iteration::labels() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 0> { astgen::rust::module::import_prefixes() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 0> { astgen::rust::module::import_roots() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 0> { astgen::rust::pattern::guards() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 0> { astgen::rust::remarks() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 2> { astgen::rust::branch::else_branches() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 2> { astgen::rust::branch::let_chains() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::proc_macro2::TokenStream, 3> { astgen::rust::function::parameter_slots() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::record::Layout, 3> { astgen::rust::record::layouts() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 0> { astgen::rust::branch::exits() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 0> { astgen::rust::expression::conditions() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 0> { astgen::rust::expression::expressions() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 0> { astgen::rust::iteration::ranges() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 1> { astgen::rust::macros::wrappers() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 1> { astgen::rust::record::constructions() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 1> { astgen::rust::record::inspections() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::Expr, 2> { astgen::rust::function::closures() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::File, 1> { astgen::rust::generics::lifetime_uses() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::File, 1> { astgen::rust::generics::parameter_uses() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::File, 1> { astgen::rust::macros::declarers() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::File, 2> { astgen::rust::member::member_owners() } };
const _: () = { fn f() -> astgen::rust::Dimension<astgen::rust::syn::File, 3> { astgen::rust::member::holders() } };
const _: () = { fn f() -> std::result::Result<astgen::Rustc, astgen::Fault> { <astgen::Rustc>::find() } };
const _: () = { fn f(_: &dyn astgen::Compiler) {} };
const _: () = { fn f(_: &dyn astgen::Engine) {} };
const _: () = { fn f(_: &dyn astgen::Gen<Item = ()>) {} };
const _: () = { fn f(_: &dyn astgen::Guide) {} };
const _: () = { fn f(_: &dyn astgen::Language) {} };
const _: () = { fn f(_: &dyn astgen::Oracle) {} };
const _: () = { fn f(_: &dyn astgen::Refactoring) {} };
const _: () = { fn f(a0: &'static str, a1: astgen::Contract) -> astgen::Entry { <astgen::Entry>::new(a0, a1) } };
const _: () = { fn f(a0: &[astgen::rust::Tag]) -> astgen::rust::Dimension<astgen::rust::Stmts, 1> { astgen::rust::expression::positions_for(a0) } };
const _: () = { fn f(a0: &astgen::Case) -> std::string::String { astgen::fixture::render(a0) } };
const _: () = { fn f(a0: &astgen::Program) -> std::collections::HashSet<&str> { astgen::rust::syntax::names(a0) } };
const _: () = { fn f(a0: &astgen::Program) -> std::option::Option<std::vec::Vec<(&str, astgen::rust::syn::File,)>> { astgen::rust::syntax::parse(a0) } };
const _: () = { fn f(a0: &astgen::Program) -> std::option::Option<std::vec::Vec<std::string::String>> { astgen::rust::syntax::normal_tokens(a0) } };
const _: () = { fn f(a0: &astgen::Program, a1: std::option::Option<&astgen::Target>) -> std::string::String { astgen::fixture::render_program(a0, a1) } };
const _: () = { fn f(a0: &astgen::Rustc, a1: std::option::Option<&std::path::Path>) -> std::result::Result<astgen::EngineSetup, astgen::Error> { astgen::engine_setup(a0, a1) } };
const _: () = { fn f(a0: &astgen::rust::syn::Pat) -> astgen::rust::proc_macro2::TokenStream { astgen::rust::pattern::unambiguous(a0) } };
const _: () = { fn f(a0: &impl astgen::rust::Tagged, a1: &impl astgen::rust::Tagged, a2: bool) -> bool { astgen::rust::record::suits(a0, a1, a2) } };
const _: () = { fn f(a0: &mut astgen::rust::syn::Macro, a1: &mut (dyn std::ops::FnMut(&mut astgen::rust::syn::Expr))) { astgen::rust::syntax::edit_macro_arguments(a0, a1) } };
const _: () = { fn f(a0: &str) -> &str { astgen::rust::syntax::unraw(a0) } };
const _: () = { fn f(a0: &str) -> bool { <astgen::Program>::is_inner_path(a0) } };
const _: () = { fn f(a0: &str) -> impl std::iter::Iterator<Item = &str> { astgen::rust::syntax::words(a0) } };
const _: () = { fn f(a0: &str) -> std::option::Option<std::vec::Vec<astgen::rust::syntax::Token>> { astgen::rust::syntax::lex(a0) } };
const _: () = { fn f(a0: &str) -> std::result::Result<astgen::Case, astgen::fixture::ParseError> { astgen::fixture::parse(a0) } };
const _: () = { fn f(a0: &str) -> std::result::Result<astgen::Grammar, astgen::GrammarError> { <astgen::Grammar>::parse(a0) } };
const _: () = { fn f(a0: &str, a1: astgen::Target) -> astgen::Request { <astgen::Request>::new(a0, a1) } };
const _: () = { fn f(a0: astgen::Bounds, a1: usize) -> astgen::Bounds { <astgen::Bounds>::with_depth(a0, a1) } };
const _: () = { fn f(a0: astgen::Bounds, a1: usize) -> astgen::Bounds { <astgen::Bounds>::with_repeat(a0, a1) } };
const _: () = { fn f(a0: astgen::Case, a1: astgen::Choices) -> astgen::Case { <astgen::Case>::with_choices(a0, a1) } };
const _: () = { fn f(a0: astgen::Case, a1: astgen::Expectation) -> astgen::Case { <astgen::Case>::expecting(a0, a1) } };
const _: () = { fn f(a0: astgen::Class) -> &'static str { <astgen::Class>::name(a0) } };
const _: () = { fn f(a0: astgen::Contract, a1: &'static str, a2: &'static str, a3: fn(&astgen::Trial<'_>, &astgen::Failure) -> bool) -> astgen::Contract { <astgen::Contract>::except(a0, a1, a2, a3) } };
const _: () = { fn f(a0: astgen::Contract, a1: astgen::Promise, a2: &'static str) -> astgen::Contract { <astgen::Contract>::promising(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::Count) -> std::option::Option<u128> { <astgen::Count>::exact(a0) } };
const _: () = { fn f(a0: astgen::Count) -> u128 { <astgen::Count>::indices(a0) } };
const _: () = { fn f(a0: astgen::Criterion) -> &'static str { <astgen::Criterion>::name(a0) } };
const _: () = { fn f(a0: astgen::EngineSetup, a1: impl std::convert::Into<std::path::PathBuf>) -> astgen::EngineSetup { <astgen::EngineSetup>::with_compiler(a0, a1) } };
const _: () = { fn f(a0: astgen::EngineSetup, a1: std::option::Option<std::path::PathBuf>) -> astgen::EngineSetup { <astgen::EngineSetup>::with_std_source(a0, a1) } };
const _: () = { fn f(a0: astgen::Entry) -> astgen::Entry { <astgen::Entry>::of_whole_programs(a0) } };
const _: () = { fn f(a0: astgen::Entry, a1: &'static [&'static str]) -> astgen::Entry { <astgen::Entry>::with_engines(a0, a1) } };
const _: () = { fn f(a0: astgen::Entry, a1: &'static str) -> astgen::Entry { <astgen::Entry>::in_family(a0, a1) } };
const _: () = { fn f(a0: astgen::Entry, a1: &'static str, a2: &'static str, a3: fn(&astgen::Trial<'_>, &astgen::Failure) -> bool) -> astgen::Entry { <astgen::Entry>::except(a0, a1, a2, a3) } };
const _: () = { fn f(a0: astgen::Entry, a1: impl astgen::Gen<Item = astgen::Case> + 'static) -> astgen::Entry { <astgen::Entry>::with_cases(a0, a1) } };
const _: () = { fn f(a0: astgen::Entry, a1: impl astgen::Gen<Item = astgen::rust::Source> + 'static) -> astgen::Entry { <astgen::Entry>::with_sources(a0, a1) } };
const _: () = { fn f(a0: astgen::Entry, a1: impl std::ops::Fn(&astgen::Case, &astgen::Program) -> astgen::Structure + std::marker::Send + std::marker::Sync + 'static) -> astgen::Entry { <astgen::Entry>::with_structure(a0, a1) } };
const _: () = { fn f(a0: astgen::Entry, a1: impl std::ops::Fn(&astgen::Case, &astgen::Program) -> std::option::Option<astgen::Inverse> + std::marker::Send + std::marker::Sync + 'static) -> astgen::Entry { <astgen::Entry>::with_inverse(a0, a1) } };
const _: () = { fn f(a0: astgen::Failure, a1: astgen::Promise) -> astgen::Failure { <astgen::Failure>::breaking(a0, a1) } };
const _: () = { fn f(a0: astgen::Failure, a1: astgen::Step) -> astgen::Failure { <astgen::Failure>::suspecting(a0, a1) } };
const _: () = { fn f(a0: astgen::Failure, a1: impl std::convert::Into<std::string::String>) -> astgen::Failure { <astgen::Failure>::with_evidence(a0, a1) } };
const _: () = { fn f(a0: astgen::Failure, a1: impl std::convert::Into<std::string::String>) -> astgen::Failure { <astgen::Failure>::with_symptom(a0, a1) } };
const _: () = { fn f(a0: astgen::Invocation) -> astgen::ServerSettings { <astgen::ServerSettings>::new(a0) } };
const _: () = { fn f(a0: astgen::Invocation, a1: &astgen::EngineSetup) -> std::result::Result<astgen::Rewriter, astgen::Fault> { <astgen::Rewriter>::start(a0, a1) } };
const _: () = { fn f(a0: astgen::Invocation, a1: impl std::iter::IntoIterator<Item = (std::string::String, std::string::String,)>) -> astgen::Invocation { <astgen::Invocation>::with_env(a0, a1) } };
const _: () = { fn f(a0: astgen::Invocation, a1: std::vec::Vec<std::string::String>, a2: &astgen::EngineSetup) -> std::result::Result<astgen::Clippy, astgen::Fault> { <astgen::Clippy>::start(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::Program) -> astgen::Outcome { <astgen::Outcome>::applied(a0) } };
const _: () = { fn f(a0: astgen::Program, a1: astgen::Request) -> astgen::Case { <astgen::Case>::new(a0, a1) } };
const _: () = { fn f(a0: astgen::Program, a1: astgen::Request, a2: astgen::Outcome) -> astgen::Step { <astgen::Step>::new(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::Promise) -> &'static str { <astgen::Promise>::name(a0) } };
const _: () = { fn f(a0: astgen::Registry) -> std::process::ExitCode { astgen::main(a0) } };
const _: () = { fn f(a0: astgen::Registry, a1: &str) -> astgen::Registry { <astgen::Registry>::with_default_engine(a0, a1) } };
const _: () = { fn f(a0: astgen::Registry, a1: &str, a2: astgen::TestWriter) -> astgen::Registry { <astgen::Registry>::with_test_writer(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::Registry, a1: &str, a2: impl astgen::Gen<Item = std::string::String> + 'static) -> astgen::Registry { <astgen::Registry>::with_generator(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::Registry, a1: impl astgen::Refactoring + 'static) -> astgen::Registry { <astgen::Registry>::with_refactoring(a0, a1) } };
const _: () = { fn f(a0: astgen::Registry, a1: std::boxed::Box<(dyn astgen::Oracle)>) -> astgen::Registry { <astgen::Registry>::with_oracle(a0, a1) } };
const _: () = { fn f(a0: astgen::Request, a1: impl std::convert::Into<std::string::String>) -> astgen::Request { <astgen::Request>::with_new_name(a0, a1) } };
const _: () = { fn f(a0: astgen::Request, a1: impl std::convert::Into<std::string::String>) -> astgen::Request { <astgen::Request>::with_rule(a0, a1) } };
const _: () = { fn f(a0: astgen::Scope) -> &'static str { <astgen::Scope>::name(a0) } };
const _: () = { fn f(a0: astgen::Scope, a1: &impl astgen::Gen) -> std::result::Result<astgen::Count, astgen::GenError> { <astgen::Scope>::count(a0, a1) } };
const _: () = { fn f(a0: astgen::ServerSettings, a1: &astgen::EngineSetup) -> std::result::Result<astgen::LanguageServer, astgen::Fault> { <astgen::LanguageServer>::start(a0, a1) } };
const _: () = { fn f(a0: astgen::Table<astgen::rust::field::Visibility>) -> impl astgen::Gen<Item = astgen::rust::field::Declaration> { astgen::rust::field::declarations(a0) } };
const _: () = { fn f(a0: astgen::Verdict) -> &'static str { <astgen::Verdict>::name(a0) } };
const _: () = { fn f(a0: astgen::Verdict, a1: impl std::convert::Into<std::string::String>) -> astgen::Failure { <astgen::Failure>::new(a0, a1) } };
const _: () = { fn f(a0: astgen::repair::Options, a1: &(dyn std::ops::Fn(astgen::repair::Stage))) -> std::result::Result<astgen::repair::Session, astgen::repair::Error> { <astgen::repair::Session>::run(a0, a1) } };
const _: () = { fn f(a0: astgen::rust::Body) -> astgen::rust::Body { <astgen::rust::Body>::last(a0) } };
const _: () = { fn f(a0: astgen::rust::Body, a1: &astgen::rust::Host, a2: astgen::rust::Tags) -> astgen::rust::Source { <astgen::rust::Body>::source(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::rust::Body, a1: bool, a2: &'static str) -> astgen::rust::Body { <astgen::rust::Body>::refused_if(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::rust::Body, a1: impl astgen::rust::quote::ToTokens) -> astgen::rust::Body { <astgen::rust::Body>::with_items(a0, a1) } };
const _: () = { fn f(a0: astgen::rust::Dimension<astgen::rust::Stmts, 1>, a1: astgen::rust::Dimension<astgen::rust::syn::Expr, 0>) -> impl astgen::Gen<Item = (astgen::rust::expression::Position, astgen::rust::expression::Expression,)> { astgen::rust::expression::placed(a0, a1) } };
const _: () = { fn f(a0: astgen::rust::Edition) -> &'static str { <astgen::rust::Edition>::year(a0) } };
const _: () = { fn f(a0: astgen::rust::Source) -> astgen::Program { <astgen::rust::Source>::program(a0) } };
const _: () = { fn f(a0: astgen::rust::Source) -> std::result::Result<(astgen::Program, astgen::Target,), astgen::rust::MarkError> { <astgen::rust::Source>::marked(a0) } };
const _: () = { fn f(a0: astgen::rust::Source, a1: &str) -> astgen::Case { <astgen::rust::Source>::case(a0, a1) } };
const _: () = { fn f(a0: astgen::rust::Source, a1: &str, a2: astgen::rust::syn::File) -> astgen::rust::Source { <astgen::rust::Source>::with_file(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::rust::Source, a1: astgen::Expectation) -> astgen::rust::Source { <astgen::rust::Source>::expecting(a0, a1) } };
const _: () = { fn f(a0: astgen::rust::Source, a1: astgen::rust::Edition) -> astgen::rust::Source { <astgen::rust::Source>::in_edition(a0, a1) } };
const _: () = { fn f(a0: astgen::rust::Tag) -> astgen::rust::Dimension<astgen::rust::syn::Expr, 0> { astgen::rust::expression::expressions_of(a0) } };
const _: () = { fn f(a0: astgen::rust::field::Visibility, a1: &astgen::rust::Containment) -> bool { <astgen::rust::field::Visibility>::suits(a0, a1) } };
const _: () = { fn f(a0: astgen::rust::field::Visibility, a1: astgen::rust::field::FieldType, a2: std::option::Option<&'static str>) -> astgen::rust::field::Declaration { <astgen::rust::field::Declaration>::new(a0, a1, a2) } };
const _: () = { fn f(a0: astgen::rust::proc_macro2::TokenStream) -> std::vec::Vec<astgen::rust::syntax::Token> { astgen::rust::syntax::flatten(a0) } };
const _: () = { fn f(a0: astgen::rust::syn::File) -> astgen::rust::Source { <astgen::rust::Source>::new(a0) } };
const _: () = { fn f(a0: char) -> bool { astgen::rust::syntax::is_word_char(a0) } };
const _: () = { fn f(a0: impl astgen::Language + 'static) -> astgen::Registry { <astgen::Registry>::new(a0) } };
const _: () = { fn f(a0: impl astgen::rust::quote::ToTokens) -> astgen::rust::Body { <astgen::rust::Body>::new(a0) } };
const _: () = { fn f(a0: impl astgen::rust::quote::ToTokens) -> astgen::rust::proc_macro2::TokenStream { astgen::rust::cursor(a0) } };
const _: () = { fn f(a0: impl astgen::rust::quote::ToTokens) -> astgen::rust::proc_macro2::TokenStream { astgen::rust::operand(a0) } };
const _: () = { fn f(a0: impl astgen::rust::quote::ToTokens) -> astgen::rust::proc_macro2::TokenStream { astgen::rust::select(a0) } };
const _: () = { fn f(a0: impl std::convert::Into<std::path::PathBuf>) -> astgen::repair::Options { <astgen::repair::Options>::new(a0) } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: impl std::convert::Into<std::string::String>, a2: impl std::convert::Into<std::string::String>) -> astgen::Program { <astgen::Program>::new(a0, a1, a2) } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: std::ops::Range<usize>) -> astgen::Target { <astgen::Target>::new(a0, a1) } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>, a1: usize) -> astgen::Target { <astgen::Target>::cursor(a0, a1) } };
const _: () = { fn f(a0: impl std::iter::IntoIterator<Item = impl std::convert::Into<std::string::String>>) -> astgen::Invocation { <astgen::Invocation>::new(a0) } };
const _: () = { fn f(a0: std::option::Option<std::string::String>, a1: std::string::String, a2: std::string::String) -> astgen::CompileError { <astgen::CompileError>::new(a0, a1, a2) } };
const _: () = { fn f(a0: std::path::PathBuf, a1: std::path::PathBuf, a2: astgen::Program) -> astgen::Project { <astgen::Project>::new(a0, a1, a2) } };
const _: () = { fn f(a0: std::string::String, a1: astgen::Ending) -> astgen::Run { <astgen::Run>::new(a0, a1) } };
const _: () = { fn f(a0: u128) -> astgen::Count { <astgen::Count>::at_most(a0) } };
const _: () = { fn f(a0: u128) -> astgen::Count { <astgen::Count>::exactly(a0) } };
const _: () = { fn f(a0: u128, a1: u64) -> astgen::Shuffled { <astgen::Shuffled>::new(a0, a1) } };
const _: () = { fn f(it: &astgen::Action) { match it { astgen::Action { id: a_id, kind: a_kind, title: a_title, .. } => { let _: *const std::option::Option<std::string::String> = &raw const *a_id; let _: *const std::option::Option<std::string::String> = &raw const *a_kind; let _: *const std::option::Option<std::string::String> = &raw const *a_title; } } } };
const _: () = { fn f(it: &astgen::Bounds) { match it { astgen::Bounds { depth: a_depth, repeat: a_repeat, .. } => { let _: *const std::option::Option<usize> = &raw const *a_depth; let _: *const usize = &raw const *a_repeat; } } } };
const _: () = { fn f(it: &astgen::Case) { match it { astgen::Case { program: a_program, request: a_request, choices: a_choices, expectation: a_expectation, .. } => { let _: *const astgen::Program = &raw const *a_program; let _: *const astgen::Request = &raw const *a_request; let _: *const astgen::Choices = &raw const *a_choices; let _: *const astgen::Expectation = &raw const *a_expectation; } } } };
const _: () = { fn f(it: &astgen::Choice) { match it { astgen::Choice { .. } => { } } } };
const _: () = { fn f(it: &astgen::Choices) { match it { astgen::Choices { .. } => { } } } };
const _: () = { fn f(it: &astgen::Class) { match it { 
    astgen::Class::Defect => { }
    astgen::Class::Recipe => { }
    astgen::Class::Advisory => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Clippy) { match it { astgen::Clippy { .. } => { } } } };
const _: () = { fn f(it: &astgen::CompileError) { match it { astgen::CompileError { code: a_code, message: a_message, rendered: a_rendered, .. } => { let _: *const std::option::Option<std::string::String> = &raw const *a_code; let _: *const std::string::String = &raw const *a_message; let _: *const std::string::String = &raw const *a_rendered; } } } };
const _: () = { fn f(it: &astgen::Contract) { match it { astgen::Contract { .. } => { } } } };
const _: () = { fn f(it: &astgen::Count) { match it { astgen::Count { .. } => { } } } };
const _: () = { fn f(it: &astgen::Covering) { match it { astgen::Covering { strings: a_strings, covered: a_covered, unreached: a_unreached, .. } => { let _: *const std::vec::Vec<std::string::String> = &raw const *a_strings; let _: *const usize = &raw const *a_covered; let _: *const std::vec::Vec<std::string::String> = &raw const *a_unreached; } } } };
const _: () = { fn f(it: &astgen::Crash) { match it { astgen::Crash { .. } => { } } } };
const _: () = { fn f(it: &astgen::Criterion) { match it { 
    astgen::Criterion::Terminal => { }
    astgen::Criterion::Production => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Ending) { match it { 
    astgen::Ending::Exited(a_0) => { let _: *const i32 = &raw const *a_0; }
    astgen::Ending::Killed(a_0) => { let _: *const i32 = &raw const *a_0; }
    astgen::Ending::Never => { }
    astgen::Ending::Varies => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::EngineEntry) { match it { astgen::EngineEntry { .. } => { } } } };
const _: () = { fn f(it: &astgen::EngineSetup) { match it { astgen::EngineSetup { std_source: a_std_source, compiler: a_compiler, project: a_project, timeout: a_timeout, peers: a_peers, .. } => { let _: *const std::option::Option<std::path::PathBuf> = &raw const *a_std_source; let _: *const std::option::Option<std::path::PathBuf> = &raw const *a_compiler; let _: *const std::option::Option<astgen::Project> = &raw const *a_project; let _: *const std::option::Option<std::time::Duration> = &raw const *a_timeout; let _: *const std::vec::Vec<std::string::String> = &raw const *a_peers; } } } };
const _: () = { fn f(it: &astgen::Entry) { match it { astgen::Entry { .. } => { } } } };
const _: () = { fn f(it: &astgen::Error) { match it { 
    astgen::Error::Unknown { kind: a_kind, name: a_name, closest: a_closest, } => { let _: *const &'static str = &raw const *a_kind; let _: *const std::string::String = &raw const *a_name; let _: *const std::option::Option<std::string::String> = &raw const *a_closest; }
    astgen::Error::Usage(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Error::Generator(a_0) => { let _: *const astgen::GenError = &raw const *a_0; }
    astgen::Error::Bug(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Error::Fault(a_0) => { let _: *const astgen::Fault = &raw const *a_0; }
    astgen::Error::Output { path: a_path, cause: a_cause, .. } => { let _: *const std::path::PathBuf = &raw const *a_path; let _: *const std::io::Error = &raw const *a_cause; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Expectation) { match it { 
    astgen::Expectation::Unknown => { }
    astgen::Expectation::Apply => { }
    astgen::Expectation::Refuse(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Failure) { match it { astgen::Failure { verdict: a_verdict, detail: a_detail, symptom: a_symptom, evidence: a_evidence, breaks: a_breaks, suspect: a_suspect, .. } => { let _: *const astgen::Verdict = &raw const *a_verdict; let _: *const std::string::String = &raw const *a_detail; let _: *const std::string::String = &raw const *a_symptom; let _: *const std::string::String = &raw const *a_evidence; let _: *const astgen::Promise = &raw const *a_breaks; let _: *const std::option::Option<std::boxed::Box<astgen::Step>> = &raw const *a_suspect; } } } };
const _: () = { fn f(it: &astgen::Fault) { match it { 
    astgen::Fault::Engine(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Fault::Compiler(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Fault::Oracle(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Fault::Interrupted => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::GenError) { match it { 
    astgen::GenError::Overflow => { }
    astgen::GenError::Unbounded => { }
    astgen::GenError::TooLarge => { }
    astgen::GenError::TooManyParents(a_0) => { let _: *const u128 = &raw const *a_0; }
    astgen::GenError::NoSuchShard { index: a_index, of: a_of, } => { let _: *const u128 = &raw const *a_index; let _: *const u128 = &raw const *a_of; }
    astgen::GenError::OutOfRange { index: a_index, count: a_count, } => { let _: *const u128 = &raw const *a_index; let _: *const u128 = &raw const *a_count; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Grammar) { match it { astgen::Grammar { .. } => { } } } };
const _: () = { fn f(it: &astgen::GrammarError) { match it { astgen::GrammarError { .. } => { } } } };
const _: () = { fn f(it: &astgen::Inverse) { match it { 
    astgen::Inverse::Ask(a_0) => { let _: *const astgen::Request = &raw const *a_0; }
    astgen::Inverse::Undone(a_0) => { let _: *const astgen::Program = &raw const *a_0; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Invocation) { match it { astgen::Invocation { .. } => { } } } };
const _: () = { fn f(it: &astgen::Judgement) { match it { astgen::Judgement { outcome: a_outcome, objections: a_objections, .. } => { let _: *const std::result::Result<astgen::Outcome, std::string::String> = &raw const *a_outcome; let _: *const std::vec::Vec<astgen::Objection> = &raw const *a_objections; } } } };
const _: () = { fn f(it: &astgen::LanguageServer) { match it { astgen::LanguageServer { .. } => { } } } };
const _: () = { fn f(it: &astgen::Objection) { match it { astgen::Objection { oracle: a_oracle, failure: a_failure, class: a_class, excuse: a_excuse, culprit: a_culprit, .. } => { let _: *const std::string::String = &raw const *a_oracle; let _: *const astgen::Failure = &raw const *a_failure; let _: *const astgen::Class = &raw const *a_class; let _: *const std::option::Option<std::string::String> = &raw const *a_excuse; let _: *const std::option::Option<astgen::Step> = &raw const *a_culprit; } } } };
const _: () = { fn f(it: &astgen::Offers) { match it { 
    astgen::Offers::Listed(a_0) => { let _: *const std::vec::Vec<std::string::String> = &raw const *a_0; }
    astgen::Offers::Failed(a_0) => { let _: *const astgen::Outcome = &raw const *a_0; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Outcome) { match it { 
    astgen::Outcome::Applied { program: a_program, warnings: a_warnings, } => { let _: *const astgen::Program = &raw const *a_program; let _: *const std::vec::Vec<std::string::String> = &raw const *a_warnings; }
    astgen::Outcome::NotOffered => { }
    astgen::Outcome::Refused(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Outcome::Crashed { message: a_message, site: a_site, } => { let _: *const std::string::String = &raw const *a_message; let _: *const std::option::Option<std::string::String> = &raw const *a_site; }
    astgen::Outcome::Hung => { }
    astgen::Outcome::BadEdit(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Outcome::Unsupported(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Outcome::Composed(a_0) => { let _: *const std::vec::Vec<astgen::Step> = &raw const *a_0; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Program) { match it { astgen::Program { .. } => { } } } };
const _: () = { fn f(it: &astgen::Project) { match it { astgen::Project { folder: a_folder, builds: a_builds, program: a_program, .. } => { let _: *const std::path::PathBuf = &raw const *a_folder; let _: *const std::path::PathBuf = &raw const *a_builds; let _: *const astgen::Program = &raw const *a_program; } } } };
const _: () = { fn f(it: &astgen::Promise) { match it { 
    astgen::Promise::NeverCrashes => { }
    astgen::Promise::Parses => { }
    astgen::Promise::Compiles => { }
    astgen::Promise::SameBehaviour => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Registry) { match it { astgen::Registry { .. } => { } } } };
const _: () = { fn f(it: &astgen::Request) { match it { astgen::Request { refactoring: a_refactoring, target: a_target, new_name: a_new_name, rule: a_rule, .. } => { let _: *const std::string::String = &raw const *a_refactoring; let _: *const astgen::Target = &raw const *a_target; let _: *const std::option::Option<std::string::String> = &raw const *a_new_name; let _: *const std::option::Option<std::string::String> = &raw const *a_rule; } } } };
const _: () = { fn f(it: &astgen::Rewriter) { match it { astgen::Rewriter { .. } => { } } } };
const _: () = { fn f(it: &astgen::Run) { match it { astgen::Run { output: a_output, ending: a_ending, .. } => { let _: *const std::string::String = &raw const *a_output; let _: *const astgen::Ending = &raw const *a_ending; } } } };
const _: () = { fn f(it: &astgen::Rustc) { match it { astgen::Rustc { .. } => { } } } };
const _: () = { fn f(it: &astgen::Scope) { match it { 
    astgen::Scope::Small => { }
    astgen::Scope::Medium => { }
    astgen::Scope::Large => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::ServerSettings) { match it { astgen::ServerSettings { invocation: a_invocation, options: a_options, capabilities: a_capabilities, actions: a_actions, std_source: a_std_source, .. } => { let _: *const astgen::Invocation = &raw const *a_invocation; let _: *const serde_json::Value = &raw const *a_options; let _: *const serde_json::Value = &raw const *a_capabilities; let _: *const std::collections::BTreeMap<std::string::String, astgen::Action> = &raw const *a_actions; let _: *const std::option::Option<std::path::PathBuf> = &raw const *a_std_source; } } } };
const _: () = { fn f(it: &astgen::Shuffled) { match it { astgen::Shuffled { .. } => { } } } };
const _: () = { fn f(it: &astgen::Sizes) { match it { astgen::Sizes { .. } => { } } } };
const _: () = { fn f(it: &astgen::Step) { match it { astgen::Step { program: a_program, request: a_request, outcome: a_outcome, .. } => { let _: *const astgen::Program = &raw const *a_program; let _: *const astgen::Request = &raw const *a_request; let _: *const astgen::Outcome = &raw const *a_outcome; } } } };
const _: () = { fn f(it: &astgen::Structure) { match it { 
    astgen::Structure::Holds => { }
    astgen::Structure::Wrong(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::Structure::Probe { program: a_program, complaint: a_complaint, otherwise: a_otherwise, } => { let _: *const astgen::Program = &raw const *a_program; let _: *const std::string::String = &raw const *a_complaint; let _: *const std::boxed::Box<astgen::Structure> = &raw const *a_otherwise; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::Target) { match it { astgen::Target { file: a_file, range: a_range, .. } => { let _: *const std::string::String = &raw const *a_file; let _: *const std::ops::Range<usize> = &raw const *a_range; } } } };
const _: () = { fn f(it: &astgen::UnknownName) { match it { astgen::UnknownName { .. } => { } } } };
const _: () = { fn f(it: &astgen::Verdict) { match it { 
    astgen::Verdict::Crash => { }
    astgen::Verdict::Hang => { }
    astgen::Verdict::EmptyEdit => { }
    astgen::Verdict::BadEdit => { }
    astgen::Verdict::DoesNotCompile => { }
    astgen::Verdict::BehaviourChanged => { }
    astgen::Verdict::ShouldRefuse => { }
    astgen::Verdict::ShouldApply => { }
    astgen::Verdict::InverseDiffers => { }
    astgen::Verdict::StructureWrong => { }
    astgen::Verdict::EnginesDiffer => { }
    astgen::Verdict::Ok => { }
    astgen::Verdict::NotOffered => { }
    astgen::Verdict::Refused => { }
    astgen::Verdict::InvalidInput => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::fixture::ParseError) { match it { astgen::fixture::ParseError { .. } => { } } } };
const _: () = { fn f(it: &astgen::repair::Declined) { match it { astgen::repair::Declined { test: a_test, reason: a_reason, .. } => { let _: *const astgen::repair::Failing = &raw const *a_test; let _: *const std::string::String = &raw const *a_reason; } } } };
const _: () = { fn f(it: &astgen::repair::Error) { match it { 
    astgen::repair::Error::Input(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::repair::Error::Changed(a_0) => { let _: *const std::path::PathBuf = &raw const *a_0; }
    astgen::repair::Error::Machine(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    astgen::repair::Error::Interrupted => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::repair::Failing) { match it { astgen::repair::Failing { target: a_target, name: a_name, failure: a_failure, .. } => { let _: *const std::string::String = &raw const *a_target; let _: *const std::string::String = &raw const *a_name; let _: *const std::string::String = &raw const *a_failure; } } } };
const _: () = { fn f(it: &astgen::repair::Options) { match it { astgen::repair::Options { manifest: a_manifest, filter: a_filter, cargo_arguments: a_cargo_arguments, weak: a_weak, solver: a_solver, timeout: a_timeout, stop: a_stop, .. } => { let _: *const std::path::PathBuf = &raw const *a_manifest; let _: *const std::string::String = &raw const *a_filter; let _: *const std::vec::Vec<std::string::String> = &raw const *a_cargo_arguments; let _: *const bool = &raw const *a_weak; let _: *const std::option::Option<std::path::PathBuf> = &raw const *a_solver; let _: *const std::time::Duration = &raw const *a_timeout; let _: *const std::sync::Arc<std::sync::atomic::AtomicBool> = &raw const *a_stop; } } } };
const _: () = { fn f(it: &astgen::repair::Session) { match it { astgen::repair::Session { .. } => { } } } };
const _: () = { fn f(it: &astgen::repair::Stage) { match it { 
    astgen::repair::Stage::Testing => { }
    astgen::repair::Stage::Recording(a_0) => { let _: *const usize = &raw const *a_0; }
    astgen::repair::Stage::Verifying(a_0) => { let _: *const usize = &raw const *a_0; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::repair::Suggestion) { match it { astgen::repair::Suggestion { tests: a_tests, strategies: a_strategies, weak: a_weak, diff: a_diff, .. } => { let _: *const std::vec::Vec<astgen::repair::Failing> = &raw const *a_tests; let _: *const std::vec::Vec<&'static str> = &raw const *a_strategies; let _: *const bool = &raw const *a_weak; let _: *const std::string::String = &raw const *a_diff; } } } };
const _: () = { fn f(it: &astgen::rust::Body) { match it { astgen::rust::Body { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::Containment) { match it { astgen::rust::Containment { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::Edition) { match it { 
    astgen::rust::Edition::E2021 => { }
    astgen::rust::Edition::E2024 => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::rust::MarkError) { match it { 
    astgen::rust::MarkError::Unmarked => { }
    astgen::rust::MarkError::Lost(a_0) => { let _: *const std::string::String = &raw const *a_0; }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::rust::Relation) { match it { astgen::rust::Relation { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::Source) { match it { astgen::rust::Source { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::Stmts) { match it { astgen::rust::Stmts(a_0) => { let _: *const std::vec::Vec<astgen::rust::syn::Stmt> = &raw const *a_0; } } } };
const _: () = { fn f(it: &astgen::rust::Tag) { match it { 
    astgen::rust::Tag::Int => { }
    astgen::rust::Tag::Bool => { }
    astgen::rust::Tag::Show => { }
    astgen::rust::Tag::Callable => { }
    astgen::rust::Tag::Place => { }
    astgen::rust::Tag::Const => { }
    astgen::rust::Tag::Name => { }
    astgen::rust::Tag::SelfType => { }
    astgen::rust::Tag::SelfValue => { }
    astgen::rust::Tag::SelfField => { }
    astgen::rust::Tag::Inherent => { }
    astgen::rust::Tag::Opaque => { }
    astgen::rust::Tag::Generic => { }
    astgen::rust::Tag::ConstGeneric => { }
    astgen::rust::Tag::Lifetime => { }
    astgen::rust::Tag::Async => { }
    astgen::rust::Tag::Try => { }
    astgen::rust::Tag::Exit => { }
    astgen::rust::Tag::Loop => { }
    astgen::rust::Tag::Closed => { }
    astgen::rust::Tag::Moves => { }
    astgen::rust::Tag::Breaks => { }
    astgen::rust::Tag::Parametric => { }
    astgen::rust::Tag::Call => { }
    astgen::rust::Tag::Defines => { }
    astgen::rust::Tag::Mutates => { }
    astgen::rust::Tag::Named => { }
    astgen::rust::Tag::Positional => { }
    astgen::rust::Tag::Struct => { }
    astgen::rust::Tag::Plain => { }
    astgen::rust::Tag::Jumps => { }
    astgen::rust::Tag::Fixed => { }
    astgen::rust::Tag::Recent => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::rust::Tags) { match it { astgen::rust::Tags { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::field::Declaration) { match it { astgen::rust::field::Declaration { visibility: a_visibility, ty: a_ty, name: a_name, .. } => { let _: *const astgen::rust::field::Visibility = &raw const *a_visibility; let _: *const astgen::rust::field::FieldType = &raw const *a_ty; let _: *const std::option::Option<&'static str> = &raw const *a_name; } } } };
const _: () = { fn f(it: &astgen::rust::field::FieldType) { match it { astgen::rust::field::FieldType { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::field::Receiver) { match it { astgen::rust::field::Receiver { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::field::Reference) { match it { astgen::rust::field::Reference { .. } => { } } } };
const _: () = { fn f(it: &astgen::rust::field::Usage) { match it { 
    astgen::rust::field::Usage::Place => { }
    astgen::rust::field::Usage::KeptBorrow => { }
    astgen::rust::field::Usage::Move => { }
    astgen::rust::field::Usage::SplitBorrow => { }
    astgen::rust::field::Usage::TwoPhaseBorrow => { }
    astgen::rust::field::Usage::MoveCapture => { }
    astgen::rust::field::Usage::Pattern => { }
    astgen::rust::field::Usage::RestPattern => { }
    astgen::rust::field::Usage::Literal => { }
    astgen::rust::field::Usage::Update => { }
    astgen::rust::field::Usage::MacroBody => { }
    astgen::rust::field::Usage::Name => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::rust::field::Visibility) { match it { 
    astgen::rust::field::Visibility::Public => { }
    astgen::rust::field::Visibility::Crate => { }
    astgen::rust::field::Visibility::Parent => { }
    astgen::rust::field::Visibility::Private => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::rust::record::Layout) { match it { astgen::rust::record::Layout(a_0) => { let _: *const astgen::rust::syn::Fields = &raw const *a_0; } } } };
const _: () = { fn f(it: &astgen::rust::syntax::Kind) { match it { 
    astgen::rust::syntax::Kind::Word => { }
    astgen::rust::syntax::Kind::Literal => { }
    astgen::rust::syntax::Kind::Punctuation => { }
    astgen::rust::syntax::Kind::Open => { }
    astgen::rust::syntax::Kind::Close => { }
    _ => {}
 } } };
const _: () = { fn f(it: &astgen::rust::syntax::Rust) { match it { astgen::rust::syntax::Rust => { } } } };
const _: () = { fn f(it: &astgen::rust::syntax::Token) { match it { astgen::rust::syntax::Token { kind: a_kind, text: a_text, span: a_span, .. } => { let _: *const astgen::rust::syntax::Kind = &raw const *a_kind; let _: *const std::string::String = &raw const *a_text; let _: *const astgen::rust::proc_macro2::Span = &raw const *a_span; } } } };
const _: () = { fn f(it: &str) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f(it: ()) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: astgen::Action) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Action) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Action) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Action) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::Action) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Action) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Action) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Bounds) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Case) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Case) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Case) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Case) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Case) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Case) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Choice) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Choices) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Class) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::cmp::Ord { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::cmp::PartialOrd { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Class) -> impl std::str::FromStr<Err = astgen::UnknownName> { it } };
const _: () = { fn f(it: astgen::Clippy) -> impl astgen::Engine { it } };
const _: () = { fn f(it: astgen::Clippy) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Clippy) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::CompileError) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Contract) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Contract) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Contract) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Contract) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Count) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Covering) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Covering) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Covering) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Covering) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Covering) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Covering) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Crash) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Criterion) -> impl std::str::FromStr<Err = astgen::UnknownName> { it } };
const _: () = { fn f(it: astgen::Ending) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Ending) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::EngineEntry) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::EngineEntry) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::EngineEntry) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::EngineSetup) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Entry) -> impl astgen::Refactoring { it } };
const _: () = { fn f(it: astgen::Entry) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Entry) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Entry) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Error) -> impl std::convert::From<astgen::Fault> { it } };
const _: () = { fn f(it: astgen::Error) -> impl std::convert::From<astgen::GenError> { it } };
const _: () = { fn f(it: astgen::Error) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::Error) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Error) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Error) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Error) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Execution) -> std::result::Result<astgen::Run, astgen::CompileError> { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Expectation) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Failure) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Failure) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Failure) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Failure) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Failure) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Failure) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Fault) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Fault) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::GenError) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Grammar) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Grammar) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Grammar) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Grammar) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::GrammarError) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Inverse) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Inverse) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Inverse) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Inverse) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Inverse) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Inverse) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Invocation) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Invocation) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Invocation) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Invocation) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Invocation) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Invocation) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Judgement) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Judgement) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Judgement) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Judgement) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::LanguageServer) -> impl astgen::Engine { it } };
const _: () = { fn f(it: astgen::LanguageServer) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Objection) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Objection) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Objection) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Objection) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Offers) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Offers) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Offers) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Offers) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Offers) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Offers) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Offers) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl std::convert::From<astgen::Crash> { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Outcome) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Program) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Program) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Program) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Program) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Program) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Program) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Program) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Program) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Project) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Project) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Project) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Project) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Project) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Project) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Project) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Promise) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::cmp::Ord { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::cmp::PartialOrd { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Promise) -> impl std::str::FromStr<Err = astgen::UnknownName> { it } };
const _: () = { fn f(it: astgen::Reduction) -> std::vec::Vec<(astgen::Target, std::string::String,)> { it } };
const _: () = { fn f(it: astgen::Registry) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Registry) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Request) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Request) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Request) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Request) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Request) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Request) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Request) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Request) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Rewriter) -> impl astgen::Engine { it } };
const _: () = { fn f(it: astgen::Rewriter) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Rewriter) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Run) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Run) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Run) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Run) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Run) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Run) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Run) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Rustc) -> impl astgen::Compiler { it } };
const _: () = { fn f(it: astgen::Rustc) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Rustc) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Rustc) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Rustc) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Scope) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Scope) -> impl std::str::FromStr<Err = astgen::UnknownName> { it } };
const _: () = { fn f(it: astgen::ServerSettings) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::ServerSettings) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::ServerSettings) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::ServerSettings) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Shuffled) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Shuffled) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Shuffled) -> impl std::iter::Iterator<Item = u128> { it } };
const _: () = { fn f(it: astgen::Shuffled) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Shuffled) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Sizes) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::Step) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Step) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Step) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Step) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Step) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Step) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Step) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Structure) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Structure) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Structure) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Structure) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Structure) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Structure) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Target) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Target) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Target) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Target) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Target) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Target) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Target) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Target) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::TestWriter) -> fn(&str, &astgen::Case, std::option::Option<&astgen::Program>) -> std::option::Option<std::string::String> { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::UnknownName) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::cmp::Ord { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::cmp::PartialOrd { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::hash::Hash { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::Verdict) -> impl std::str::FromStr<Err = astgen::UnknownName> { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::fixture::ParseError) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::repair::Declined) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::repair::Declined) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::repair::Declined) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::repair::Declined) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::repair::Declined) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::repair::Error) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::repair::Error) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::repair::Error) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::repair::Error) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::repair::Error) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::repair::Failing) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::repair::Failing) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::repair::Failing) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::repair::Failing) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::repair::Failing) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::repair::Failing) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::repair::Failing) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::repair::Options) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::repair::Options) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::repair::Options) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::repair::Options) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::repair::Stage) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::repair::Stage) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::repair::Stage) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::repair::Stage) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::repair::Stage) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::repair::Stage) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::repair::Stage) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::repair::Suggestion) -> impl serde::Serialize { it } };
const _: () = { fn f(it: astgen::repair::Suggestion) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::repair::Suggestion) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::repair::Suggestion) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::repair::Suggestion) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::Containment) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::Containment) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::Containment) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::Containment) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::Containment) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::Edition) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::Host) -> astgen::rust::Piece<(astgen::rust::syn::File, astgen::rust::syn::Expr,), 3> { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::error::Error { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::fmt::Display { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::MarkError) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::Relation) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::Relation) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::Relation) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::Relation) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::Relation) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::Source) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::Source) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::Stmts) -> impl astgen::rust::quote::ToTokens { it } };
const _: () = { fn f(it: astgen::rust::Stmts) -> impl astgen::rust::syn::parse::Parse { it } };
const _: () = { fn f(it: astgen::rust::Stmts) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::Stmts) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::rust::Stmts) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::Tag) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::Tags) -> impl std::ops::BitOr<Output = astgen::rust::Tags> { it } };
const _: () = { fn f(it: astgen::rust::expression::Expression) -> astgen::rust::Piece<astgen::rust::syn::Expr, 0> { it } };
const _: () = { fn f(it: astgen::rust::expression::Position) -> astgen::rust::Piece<astgen::rust::Stmts, 1> { it } };
const _: () = { fn f(it: astgen::rust::field::Declaration) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::field::Declaration) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::field::Declaration) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::field::Declaration) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::field::Declaration) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::field::FieldType) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::field::FieldType) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::field::FieldType) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::field::FieldType) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::field::FieldType) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::field::Receiver) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::field::Receiver) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::field::Receiver) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::field::Receiver) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::field::Receiver) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::field::Reference) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::field::Reference) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::field::Reference) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::field::Reference) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::field::Reference) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::field::Usage) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::field::Usage) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::rust::field::Usage) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::rust::field::Usage) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::field::Usage) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::field::Usage) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::field::Usage) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl astgen::rust::quote::ToTokens { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::field::Visibility) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::record::Layout) -> impl astgen::rust::syn::parse::Parse { it } };
const _: () = { fn f(it: astgen::rust::syntax::Kind) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::syntax::Kind) -> impl std::cmp::Eq { it } };
const _: () = { fn f(it: astgen::rust::syntax::Kind) -> impl std::cmp::PartialEq { it } };
const _: () = { fn f(it: astgen::rust::syntax::Kind) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::syntax::Kind) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::syntax::Kind) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::syntax::Kind) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::syntax::Rust) -> impl astgen::Language { it } };
const _: () = { fn f(it: astgen::rust::syntax::Rust) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::syntax::Rust) -> impl std::default::Default { it } };
const _: () = { fn f(it: astgen::rust::syntax::Rust) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: astgen::rust::syntax::Rust) -> impl std::marker::Copy { it } };
const _: () = { fn f(it: astgen::rust::syntax::Rust) -> impl std::marker::Send { it } };
const _: () = { fn f(it: astgen::rust::syntax::Rust) -> impl std::marker::Sync { it } };
const _: () = { fn f(it: astgen::rust::syntax::Token) -> impl std::clone::Clone { it } };
const _: () = { fn f(it: astgen::rust::syntax::Token) -> impl std::fmt::Debug { it } };
const _: () = { fn f(it: bool) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: bool) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f(it: char) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: i16) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: i32) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: i64) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: i8) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: isize) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: std::string::String) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: u128) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: u16) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: u32) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: u64) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: u8) -> impl astgen::Enumerate { it } };
const _: () = { fn f(it: usize) -> impl astgen::Enumerate { it } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Batch<'a>) -> std::result::Result<std::vec::Vec<std::option::Option<&'a astgen::Program>>, astgen::Fault> { <astgen::Batch<'a>>::built(a0) } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Batch<'a>, a1: impl std::ops::Fn(&astgen::Trial<'a>) -> std::option::Option<&'a astgen::Program>) -> std::result::Result<std::vec::Vec<std::option::Option<astgen::Execution>>, astgen::Fault> { <astgen::Batch<'a>>::execute(a0, a1) } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Fork<'a>) -> usize { <astgen::Fork<'a>>::ways(a0) } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Fork<'a>, a1: usize) -> std::option::Option<(&'a str, &'a str,)> { <astgen::Fork<'a>>::choice(a0, a1) } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Judge<'a>, a1: &(dyn astgen::Refactoring), a2: &[astgen::Case], a3: &mut [astgen::NamedEngine<'_>]) -> std::result::Result<std::vec::Vec<std::vec::Vec<astgen::Judgement>>, astgen::Fault> { <astgen::Judge<'a>>::judge(a0, a1, a2, a3) } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Judge<'a>, a1: &[astgen::Case], a2: &mut [astgen::NamedEngine<'_>]) -> std::result::Result<std::vec::Vec<std::vec::Vec<astgen::Judgement>>, astgen::Fault> { <astgen::Judge<'a>>::judge_each(a0, a1, a2) } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Judge<'a>, a1: &astgen::Case, a2: &mut (dyn astgen::Engine)) -> std::result::Result<astgen::Judgement, astgen::Fault> { <astgen::Judge<'a>>::judge_one(a0, a1, a2) } };
const _: () = { fn f<'a, 'this>(a0: &'this astgen::Trial<'a>) -> std::option::Option<&'a astgen::Program> { <astgen::Trial<'a>>::after(a0) } };
const _: () = { fn f<'a, S: std::convert::AsRef<str>>(a0: astgen::Judge<'a>, a1: &[S]) -> std::result::Result<astgen::Judge<'a>, astgen::Error> { <astgen::Judge<'a>>::with_oracles::<S>(a0, a1) } };
const _: () = { fn f<'a>(a0: &'a (dyn astgen::Refactoring), a1: &'a [astgen::Trial<'a>], a2: &'a (dyn astgen::Language), a3: &'a (dyn astgen::Compiler)) -> astgen::Batch<'a> { <astgen::Batch<'a>>::new(a0, a1, a2, a3) } };
const _: () = { fn f<'a>(a0: &'a astgen::Case, a1: &'a astgen::Outcome, a2: std::option::Option<(&'a str, &'a astgen::Outcome,)>) -> astgen::Trial<'a> { <astgen::Trial<'a>>::new(a0, a1, a2) } };
const _: () = { fn f<'a>(a0: &'a astgen::Registry, a1: &'a (dyn astgen::Compiler)) -> astgen::Judge<'a> { <astgen::Judge<'a>>::new(a0, a1) } };
const _: () = { fn f<'a>(a0: astgen::Judge<'a>, a1: std::option::Option<astgen::Promise>) -> astgen::Judge<'a> { <astgen::Judge<'a>>::with_promise(a0, a1) } };
const _: () = { fn f<'a>(a0: usize) -> astgen::Fork<'a> { <astgen::Fork<'a>>::unnamed(a0) } };
const _: () = { fn f<'a>(it: &astgen::Batch<'a>) { match it { astgen::Batch { refactoring: a_refactoring, trials: a_trials, language: a_language, compiler: a_compiler, .. } => { let _: *const &'a (dyn astgen::Refactoring) = &raw const *a_refactoring; let _: *const &'a [astgen::Trial<'a>] = &raw const *a_trials; let _: *const &'a (dyn astgen::Language) = &raw const *a_language; let _: *const &'a (dyn astgen::Compiler) = &raw const *a_compiler; } } } };
const _: () = { fn f<'a>(it: &astgen::Fork<'a>) { match it { astgen::Fork { .. } => { } } } };
const _: () = { fn f<'a>(it: &astgen::Judge<'a>) { match it { astgen::Judge { .. } => { } } } };
const _: () = { fn f<'a>(it: &astgen::Trial<'a>) { match it { astgen::Trial { case: a_case, outcome: a_outcome, peer: a_peer, .. } => { let _: *const &'a astgen::Case = &raw const *a_case; let _: *const &'a astgen::Outcome = &raw const *a_outcome; let _: *const std::option::Option<(&'a str, &'a astgen::Outcome,)> = &raw const *a_peer; } } } };
const _: () = { fn f<'a>(it: astgen::Batch<'a>) -> impl std::marker::Send { it } };
const _: () = { fn f<'a>(it: astgen::Batch<'a>) -> impl std::marker::Sync { it } };
const _: () = { fn f<'a>(it: astgen::Fork<'a>) -> impl std::clone::Clone { it } };
const _: () = { fn f<'a>(it: astgen::Fork<'a>) -> impl std::fmt::Debug { it } };
const _: () = { fn f<'a>(it: astgen::Fork<'a>) -> impl std::marker::Copy { it } };
const _: () = { fn f<'a>(it: astgen::Fork<'a>) -> impl std::marker::Send { it } };
const _: () = { fn f<'a>(it: astgen::Fork<'a>) -> impl std::marker::Sync { it } };
const _: () = { fn f<'a>(it: astgen::Judge<'a>) -> impl std::clone::Clone { it } };
const _: () = { fn f<'a>(it: astgen::Judge<'a>) -> impl std::marker::Send { it } };
const _: () = { fn f<'a>(it: astgen::Judge<'a>) -> impl std::marker::Sync { it } };
const _: () = { fn f<'a>(it: astgen::NamedEngine<'a>) -> (&'a str, &'a mut (dyn astgen::Engine),) { it } };
const _: () = { fn f<'a>(it: astgen::Trial<'a>) -> impl std::clone::Clone { it } };
const _: () = { fn f<'a>(it: astgen::Trial<'a>) -> impl std::fmt::Debug { it } };
const _: () = { fn f<'a>(it: astgen::Trial<'a>) -> impl std::marker::Copy { it } };
const _: () = { fn f<'a>(it: astgen::Trial<'a>) -> impl std::marker::Send { it } };
const _: () = { fn f<'a>(it: astgen::Trial<'a>) -> impl std::marker::Sync { it } };
const _: () = { fn f<'de>(it: astgen::Action) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Bounds) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Class) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::CompileError) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Criterion) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Ending) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::EngineSetup) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Expectation) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Fault) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Offers) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Outcome) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Program) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Project) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Promise) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Request) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Run) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Scope) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Step) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Target) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'de>(it: astgen::Verdict) -> impl serde::Deserialize<'de> { it } };
const _: () = { fn f<'p>(a0: &'p astgen::Program, a1: &astgen::Target) -> std::option::Option<&'p str> { astgen::rust::syntax::name_at(a0, a1) } };
const _: () = { fn f<'this, T, const N: usize>(a0: &'this astgen::rust::Piece<T, N>, a1: [&(dyn astgen::rust::quote::ToTokens); N]) -> T { <astgen::rust::Piece<T, N>>::around(a0, a1) } };
const _: () = { fn f<'this, T: 'static, F: std::ops::Fn(&astgen::Smaller<T>, usize) -> astgen::BoxGen<T>>(a0: &'this astgen::Recursive<T, F>, a1: usize) -> astgen::BoxGen<T> { <astgen::Recursive<T, F>>::of(a0, a1) } };
const _: () = { fn f<'this, T: 'static, F: std::ops::Fn(&astgen::Smaller<T>, usize) -> astgen::BoxGen<T>>(a0: &'this astgen::Recursive<T, F>, a1: usize) -> astgen::BoxGen<T> { <astgen::Recursive<T, F>>::up_to(a0, a1) } };
const _: () = { fn f<'this, T: 'static>(a0: &'this astgen::Smaller<T>, a1: usize) -> astgen::BoxGen<T> { <astgen::Smaller<T>>::of(a0, a1) } };
const _: () = { fn f<'this, T: astgen::Enumerate>(a0: &'this mut astgen::Sizes, a1: usize) -> astgen::BoxGen<T> { <astgen::Sizes>::of::<T>(a0, a1) } };
const _: () = { fn f<'this, T>(a0: &'this astgen::rust::Piece<T, 0>) -> T { <astgen::rust::Piece<T, 0>>::get(a0) } };
const _: () = { fn f<'this, This: astgen::Compiler + ?Sized>(a0: &'this This, a1: &[&astgen::Program]) -> std::result::Result<std::vec::Vec<astgen::Execution>, astgen::Fault> { <This as astgen::Compiler>::execute(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Engine + ?Sized>(a0: &'this This) -> std::string::String { <This as astgen::Engine>::version(a0) } };
const _: () = { fn f<'this, This: astgen::Engine + ?Sized>(a0: &'this mut This, a1: &[(&astgen::Program, &astgen::Request,)]) -> std::result::Result<std::vec::Vec<astgen::Outcome>, astgen::Fault> { <This as astgen::Engine>::refactor_batch(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Engine + ?Sized>(a0: &'this mut This, a1: &astgen::Program, a2: &astgen::Request) -> std::result::Result<astgen::Outcome, astgen::Fault> { <This as astgen::Engine>::refactor(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Engine + ?Sized>(a0: &'this mut This, a1: &astgen::Program, a2: &astgen::Target) -> std::result::Result<astgen::Offers, astgen::Fault> { <This as astgen::Engine>::offers(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This) -> std::result::Result<astgen::Count, astgen::GenError> { <This as astgen::Gen>::count(a0) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This) -> std::result::Result<impl astgen::rayon::iter::ParallelIterator<Item = This::Item>, astgen::GenError> where This: std::marker::Sized, This::Item: std::marker::Send { <This as astgen::Gen>::par_iter(a0) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This) -> std::result::Result<impl std::iter::Iterator<Item = This::Item>, astgen::GenError> where This: std::marker::Sized { <This as astgen::Gen>::iter(a0) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: &mut (dyn astgen::Guide)) -> std::option::Option<u128> { <This as astgen::Gen>::locate(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: &str) -> std::option::Option<u128> where This: std::marker::Sized { <This as astgen::Gen>::find(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: impl std::ops::FnMut(This::Item)) where This: std::marker::Sized, This::Item: std::fmt::Debug { <This as astgen::Gen>::check(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u128) -> std::option::Option<astgen::Choices> { <This as astgen::Gen>::choices(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u128) -> std::result::Result<std::option::Option<(This::Item, astgen::Choices,)>, astgen::GenError> { <This as astgen::Gen>::nth_with_choices(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u128) -> std::result::Result<std::option::Option<This::Item>, astgen::GenError> { <This as astgen::Gen>::nth(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u128, a2: &mut astgen::Choices) -> bool { <This as astgen::Gen>::describe(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u128, a2: &mut astgen::Choices) -> std::option::Option<This::Item> { <This as astgen::Gen>::build(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u128, a2: impl std::ops::FnMut(This::Item) -> bool) -> u128 where This: std::marker::Sized { <This as astgen::Gen>::shrink(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u128, a2: u128) -> std::result::Result<impl std::iter::Iterator<Item = This::Item>, astgen::GenError> where This: std::marker::Sized { <This as astgen::Gen>::shard(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: u64) -> std::result::Result<impl std::iter::Iterator<Item = This::Item>, astgen::GenError> where This: std::marker::Sized { <This as astgen::Gen>::sample(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: usize) -> impl std::iter::Iterator<Item = u128> + std::marker::Send where This: std::marker::Sized { <This as astgen::Gen>::tier(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Gen + ?Sized>(a0: &'this This, a1: usize) -> std::result::Result<std::vec::Vec<u128>, astgen::GenError> where This: std::marker::Sized { <This as astgen::Gen>::covering(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Guide + ?Sized>(a0: &'this mut This, a1: astgen::Fork<'_>) -> std::option::Option<usize> { <This as astgen::Guide>::decide(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Language + ?Sized>(a0: &'this This) { <This as astgen::Language>::release(a0) } };
const _: () = { fn f<'this, This: astgen::Language + ?Sized>(a0: &'this This, a1: &astgen::Program) -> astgen::Reduction { <This as astgen::Language>::layout(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Language + ?Sized>(a0: &'this This, a1: &astgen::Program) -> bool { <This as astgen::Language>::parses(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Language + ?Sized>(a0: &'this This, a1: &astgen::Program) -> std::vec::Vec<astgen::Reduction> { <This as astgen::Language>::reductions(a0, a1) } };
const _: () = { fn f<'this, This: astgen::Language + ?Sized>(a0: &'this This, a1: &astgen::Program, a2: &astgen::Program) -> std::option::Option<std::vec::Vec<std::string::String>> { <This as astgen::Language>::normalise(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Language + ?Sized>(a0: &'this This, a1: &astgen::Program, a2: &astgen::Target, a3: &str) -> std::vec::Vec<astgen::Reduction> { <This as astgen::Language>::slices(a0, a1, a2, a3) } };
const _: () = { fn f<'this, This: astgen::Oracle + ?Sized>(a0: &'this This) -> &'this str { <This as astgen::Oracle>::name(a0) } };
const _: () = { fn f<'this, This: astgen::Oracle + ?Sized>(a0: &'this This, a1: &astgen::Batch<'_>, a2: &mut (dyn astgen::Engine)) -> std::result::Result<std::vec::Vec<std::option::Option<astgen::Failure>>, astgen::Fault> { <This as astgen::Oracle>::judge(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> &'this [&'this str] { <This as astgen::Refactoring>::default_engines(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> &'this str { <This as astgen::Refactoring>::family(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> &'this str { <This as astgen::Refactoring>::name(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> astgen::Contract { <This as astgen::Refactoring>::contract(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> bool { <This as astgen::Refactoring>::is_whole_program(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> bool { <This as astgen::Refactoring>::takes_programs(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> std::option::Option<astgen::BoxGen<astgen::Case>> { <This as astgen::Refactoring>::cases(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This) -> std::option::Option<fn(&astgen::Program) -> std::vec::Vec<astgen::Target>> { <This as astgen::Refactoring>::sweep(a0) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This, a1: &astgen::Case, a2: &astgen::Program) -> astgen::Structure { <This as astgen::Refactoring>::structure(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This, a1: &astgen::Case, a2: &astgen::Program) -> std::option::Option<astgen::Inverse> { <This as astgen::Refactoring>::inverse(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::Refactoring + ?Sized>(a0: &'this This, a1: &astgen::Program, a2: &str) -> std::vec::Vec<astgen::Request> { <This as astgen::Refactoring>::sites(a0, a1, a2) } };
const _: () = { fn f<'this, This: astgen::rust::Tagged + ?Sized>(a0: &'this This) -> astgen::rust::Tags { <This as astgen::rust::Tagged>::tags(a0) } };
const _: () = { fn f<'this, This: astgen::rust::Tagged + ?Sized>(a0: &'this This) -> bool { <This as astgen::rust::Tagged>::is_free(a0) } };
const _: () = { fn f<'this, This: astgen::rust::Tagged + ?Sized>(a0: &'this This) -> bool { <This as astgen::rust::Tagged>::leaves(a0) } };
const _: () = { fn f<'this, This: astgen::rust::Tagged + ?Sized>(a0: &'this This, a1: &impl astgen::rust::Tagged) -> bool { <This as astgen::rust::Tagged>::fits(a0, a1) } };
const _: () = { fn f<'this, This: astgen::rust::Tagged + ?Sized>(a0: &'this This, a1: &impl astgen::rust::Tagged) -> bool { <This as astgen::rust::Tagged>::goes_with(a0, a1) } };
const _: () = { fn f<'this, This: astgen::rust::Tagged + ?Sized>(a0: &'this This, a1: &impl astgen::rust::Tagged) -> bool { <This as astgen::rust::Tagged>::provides(a0, a1) } };
const _: () = { fn f<'this, This: astgen::rust::Tagged + ?Sized>(a0: &'this This, a1: astgen::rust::Tag) -> bool { <This as astgen::rust::Tagged>::is(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choice) -> &'this str { <astgen::Choice>::dimension(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choice) -> &'this str { <astgen::Choice>::name(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choice) -> bool { <astgen::Choice>::is_departure(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choice) -> bool { <astgen::Choice>::is_label(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choices) -> impl std::iter::Iterator<Item = &'this astgen::Choice> { <astgen::Choices>::departures(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choices) -> impl std::iter::Iterator<Item = &'this astgen::Choice> { <astgen::Choices>::iter(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choices) -> std::string::String { <astgen::Choices>::id(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Choices, a1: &str) -> std::option::Option<&'this str> { <astgen::Choices>::get(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Contract) -> astgen::Promise { <astgen::Contract>::promise(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Contract) -> impl std::iter::Iterator<Item = (&'this str, &'this str,)> { <astgen::Contract>::exemptions(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Contract) -> std::option::Option<&'this str> { <astgen::Contract>::reason(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Contract, a1: &astgen::Trial<'_>, a2: &astgen::Failure) -> std::option::Option<std::string::String> { <astgen::Contract>::excuse(a0, a1, a2) } };
const _: () = { fn f<'this>(a0: &'this astgen::EngineEntry) -> &'this str { <astgen::EngineEntry>::name(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::EngineEntry) -> &'this str { <astgen::EngineEntry>::summary(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::EngineEntry, a1: &astgen::EngineSetup) -> std::result::Result<std::boxed::Box<(dyn astgen::Engine)>, astgen::Fault> { <astgen::EngineEntry>::start(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Error) -> bool { <astgen::Error>::is_usage(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Grammar, a1: astgen::Bounds) -> astgen::BoxGen<std::string::String> { <astgen::Grammar>::derivations(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Grammar, a1: astgen::Bounds) -> std::vec::Vec<std::string::String> { <astgen::Grammar>::unreached(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Grammar, a1: astgen::Criterion, a2: astgen::Bounds) -> std::result::Result<astgen::Covering, astgen::GenError> { <astgen::Grammar>::cover(a0, a1, a2) } };
const _: () = { fn f<'this>(a0: &'this astgen::Judgement) -> &'this str { <astgen::Judgement>::detail(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Judgement) -> bool { <astgen::Judgement>::has_defect(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Judgement) -> std::option::Option<astgen::Verdict> { <astgen::Judgement>::verdict(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Outcome) -> &'this astgen::Outcome { <astgen::Outcome>::result(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Outcome) -> std::option::Option<&'this astgen::Program> { <astgen::Outcome>::program(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Outcome) -> std::option::Option<&'this str> { <astgen::Outcome>::warning(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Program) -> &'this str { <astgen::Program>::edition(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Program) -> &'this str { <astgen::Program>::root(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Program) -> impl std::iter::Iterator<Item = (&'this str, &'this str,)> { <astgen::Program>::files(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Program, a1: &str) -> std::option::Option<&'this str> { <astgen::Program>::file(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry) -> &'this (dyn astgen::Language) { <astgen::Registry>::language(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry) -> impl std::iter::Iterator<Item = &'this (dyn astgen::Oracle)> { <astgen::Registry>::oracles(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry) -> impl std::iter::Iterator<Item = &'this (dyn astgen::Refactoring)> { <astgen::Registry>::refactorings(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry) -> impl std::iter::Iterator<Item = &'this astgen::EngineEntry> { <astgen::Registry>::engines(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry) -> impl std::iter::Iterator<Item = (&'this str, &'this astgen::BoxGen<std::string::String>,)> { <astgen::Registry>::generators(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry, a1: &str) -> std::option::Option<&'this astgen::BoxGen<std::string::String>> { <astgen::Registry>::generator(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry, a1: &str) -> std::result::Result<&'this (dyn astgen::Refactoring), astgen::Error> { <astgen::Registry>::refactoring(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Registry, a1: &str) -> std::result::Result<astgen::EngineEntry, astgen::Error> { <astgen::Registry>::engine(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::Request) -> bool { <astgen::Request>::is_rename(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Rustc) -> &'this std::path::Path { <astgen::Rustc>::path(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Rustc) -> &'this std::path::Path { <astgen::Rustc>::sysroot(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Rustc) -> &'this str { <astgen::Rustc>::version(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::Rustc, a1: usize) -> impl astgen::Compiler + use<> { <astgen::Rustc>::alone(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::repair::Session) -> &'this [astgen::repair::Declined] { <astgen::repair::Session>::declined(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::repair::Session) -> &'this [astgen::repair::Suggestion] { <astgen::repair::Session>::suggestions(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::repair::Session) -> std::string::String { <astgen::repair::Session>::patch(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::repair::Session) -> usize { <astgen::repair::Session>::passing(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::Containment) -> bool { <astgen::rust::Containment>::declares_in_module(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::Containment) -> bool { <astgen::rust::Containment>::holds(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::Containment) -> bool { <astgen::rust::Containment>::refers_from_inside(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::Containment, a1: astgen::rust::proc_macro2::TokenStream, a2: astgen::rust::proc_macro2::TokenStream, a3: astgen::rust::proc_macro2::TokenStream) -> astgen::rust::Source { <astgen::rust::Containment>::arrange(a0, a1, a2, a3) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::Relation) -> bool { <astgen::rust::Relation>::derefs(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::Relation, a1: astgen::rust::syn::Type, a2: bool, a3: astgen::rust::proc_macro2::TokenStream) -> astgen::rust::proc_macro2::TokenStream { <astgen::rust::Relation>::items(a0, a1, a2, a3) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::Relation, a1: bool) -> (astgen::rust::syn::Expr, astgen::rust::syn::Expr,) { <astgen::rust::Relation>::access(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Declaration) -> astgen::rust::syn::Member { <astgen::rust::field::Declaration>::member(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Declaration) -> astgen::rust::syn::Member { <astgen::rust::field::Declaration>::other(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Declaration) -> astgen::rust::syn::Type { <astgen::rust::field::Declaration>::owner_type(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Declaration, a1: bool) -> astgen::rust::proc_macro2::TokenStream { <astgen::rust::field::Declaration>::owner(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::FieldType, a1: u32) -> astgen::rust::syn::Expr { <astgen::rust::field::FieldType>::value(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Receiver) -> bool { <astgen::rust::field::Receiver>::is_temporary(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Reference) -> astgen::rust::field::Usage { <astgen::rust::field::Reference>::usage(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Reference) -> bool { <astgen::rust::field::Reference>::has_target(a0) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Reference, a1: &astgen::rust::field::Declaration, a2: &astgen::rust::field::Receiver, a3: &(astgen::rust::syn::Expr, astgen::rust::syn::Expr,), a4: bool) -> astgen::rust::proc_macro2::TokenStream { <astgen::rust::field::Reference>::statements(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Reference, a1: &astgen::rust::field::FieldType) -> bool { <astgen::rust::field::Reference>::suits_type(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Reference, a1: &astgen::rust::field::Receiver, a2: bool) -> bool { <astgen::rust::field::Reference>::suits_receiver(a0, a1, a2) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::field::Reference, a1: std::option::Option<&str>) -> bool { <astgen::rust::field::Reference>::suits_name(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this astgen::rust::syntax::Token) -> std::ops::Range<usize> { <astgen::rust::syntax::Token>::range(a0) } };
const _: () = { fn f<'this>(a0: &'this mut astgen::Program, a1: &str) -> std::option::Option<std::string::String> { <astgen::Program>::remove_file(a0, a1) } };
const _: () = { fn f<'this>(a0: &'this mut astgen::Program, a1: impl std::convert::Into<std::string::String>, a2: impl std::convert::Into<std::string::String>) { <astgen::Program>::set_file(a0, a1, a2) } };
const _: () = { fn f<'this>(a0: &'this mut astgen::repair::Session, a1: &[usize]) -> std::result::Result<(), astgen::repair::Error> { <astgen::repair::Session>::apply(a0, a1) } };
const _: () = { fn f<A, B>(it: &astgen::Chain<A, B>) { match it { astgen::Chain { .. } => { } } } };
const _: () = { fn f<A, B>(it: astgen::Chain<A, B>) -> impl std::marker::Send where A: std::marker::Send, B: std::marker::Send { it } };
const _: () = { fn f<A, B>(it: astgen::Chain<A, B>) -> impl std::marker::Sync where A: std::marker::Sync, B: std::marker::Sync { it } };
const _: () = { fn f<A: astgen::Enumerate, B: astgen::Enumerate, C: astgen::Enumerate>(it: (A, B, C,)) -> impl astgen::Enumerate { it } };
const _: () = { fn f<A: astgen::Enumerate, B: astgen::Enumerate>(it: (A, B,)) -> impl astgen::Enumerate { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen, C: astgen::Gen, D: astgen::Gen, E: astgen::Gen, F: astgen::Gen, G: astgen::Gen, H: astgen::Gen>(it: (A, B, C, D, E, F, G, H,)) -> impl astgen::Gen<Item = (<A as astgen::Gen>::Item, <B as astgen::Gen>::Item, <C as astgen::Gen>::Item, <D as astgen::Gen>::Item, <E as astgen::Gen>::Item, <F as astgen::Gen>::Item, <G as astgen::Gen>::Item, <H as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen, C: astgen::Gen, D: astgen::Gen, E: astgen::Gen, F: astgen::Gen, G: astgen::Gen>(it: (A, B, C, D, E, F, G,)) -> impl astgen::Gen<Item = (<A as astgen::Gen>::Item, <B as astgen::Gen>::Item, <C as astgen::Gen>::Item, <D as astgen::Gen>::Item, <E as astgen::Gen>::Item, <F as astgen::Gen>::Item, <G as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen, C: astgen::Gen, D: astgen::Gen, E: astgen::Gen, F: astgen::Gen>(it: (A, B, C, D, E, F,)) -> impl astgen::Gen<Item = (<A as astgen::Gen>::Item, <B as astgen::Gen>::Item, <C as astgen::Gen>::Item, <D as astgen::Gen>::Item, <E as astgen::Gen>::Item, <F as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen, C: astgen::Gen, D: astgen::Gen, E: astgen::Gen>(it: (A, B, C, D, E,)) -> impl astgen::Gen<Item = (<A as astgen::Gen>::Item, <B as astgen::Gen>::Item, <C as astgen::Gen>::Item, <D as astgen::Gen>::Item, <E as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen, C: astgen::Gen, D: astgen::Gen>(it: (A, B, C, D,)) -> impl astgen::Gen<Item = (<A as astgen::Gen>::Item, <B as astgen::Gen>::Item, <C as astgen::Gen>::Item, <D as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen, C: astgen::Gen>(it: (A, B, C,)) -> impl astgen::Gen<Item = (<A as astgen::Gen>::Item, <B as astgen::Gen>::Item, <C as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen<Item = A::Item>>(it: astgen::Chain<A, B>) -> impl astgen::Gen<Item = <A as astgen::Gen>::Item> { it } };
const _: () = { fn f<A: astgen::Gen, B: astgen::Gen>(it: (A, B,)) -> impl astgen::Gen<Item = (<A as astgen::Gen>::Item, <B as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<A: astgen::rust::Tagged, B: astgen::rust::Tagged, C: astgen::rust::Tagged, D: astgen::rust::Tagged, E: astgen::rust::Tagged, F: astgen::rust::Tagged>(it: (A, B, C, D, E, F,)) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f<A: astgen::rust::Tagged, B: astgen::rust::Tagged, C: astgen::rust::Tagged, D: astgen::rust::Tagged, E: astgen::rust::Tagged>(it: (A, B, C, D, E,)) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f<A: astgen::rust::Tagged, B: astgen::rust::Tagged, C: astgen::rust::Tagged, D: astgen::rust::Tagged>(it: (A, B, C, D,)) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f<A: astgen::rust::Tagged, B: astgen::rust::Tagged, C: astgen::rust::Tagged>(it: (A, B, C,)) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f<A: astgen::rust::Tagged, B: astgen::rust::Tagged>(it: (A, B,)) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f<E: astgen::Engine + 'static>(a0: astgen::Registry, a1: &str, a2: &str, a3: impl std::ops::Fn(&astgen::EngineSetup) -> std::result::Result<E, astgen::Fault> + std::marker::Send + std::marker::Sync + 'static) -> astgen::Registry { <astgen::Registry>::with_engine::<E>(a0, a1, a2, a3) } };
const _: () = { fn f<E: astgen::Engine + 'static>(a0: astgen::Registry, a1: &str, a2: &str, a3: impl std::ops::Fn(&str, &astgen::EngineSetup) -> std::result::Result<E, astgen::Fault> + std::marker::Send + std::marker::Sync + 'static) -> astgen::Registry { <astgen::Registry>::with_engine_kind::<E>(a0, a1, a2, a3) } };
const _: () = { fn f<F: std::ops::FnMut(astgen::Fork<'_>) -> std::option::Option<usize>>(it: F) -> impl astgen::Guide { it } };
const _: () = { fn f<G, F>(it: &astgen::Filter<G, F>) { match it { astgen::Filter { .. } => { } } } };
const _: () = { fn f<G, F>(it: &astgen::Map<G, F>) { match it { astgen::Map { .. } => { } } } };
const _: () = { fn f<G, F>(it: astgen::Filter<G, F>) -> impl std::marker::Send where G: std::marker::Send, F: std::marker::Send { it } };
const _: () = { fn f<G, F>(it: astgen::Filter<G, F>) -> impl std::marker::Sync where G: std::marker::Sync, F: std::marker::Sync { it } };
const _: () = { fn f<G, F>(it: astgen::Map<G, F>) -> impl std::marker::Send where G: std::marker::Send, F: std::marker::Send { it } };
const _: () = { fn f<G, F>(it: astgen::Map<G, F>) -> impl std::marker::Sync where G: std::marker::Sync, F: std::marker::Sync { it } };
const _: () = { fn f<G: astgen::Gen, F: std::ops::Fn(&G::Item) -> bool + std::marker::Send + std::marker::Sync>(it: astgen::Filter<G, F>) -> impl astgen::Gen<Item = <G as astgen::Gen>::Item> { it } };
const _: () = { fn f<G: astgen::Gen, T, F: std::ops::Fn(G::Item) -> T + std::marker::Send + std::marker::Sync>(it: astgen::Map<G, F>) -> impl astgen::Gen<Item = T> { it } };
const _: () = { fn f<G: astgen::Gen>(a0: astgen::Scope, a1: &G, a2: u64) -> std::result::Result<impl std::iter::Iterator<Item = u128> + std::marker::Send, astgen::GenError> { <astgen::Scope>::indices::<G>(a0, a1, a2) } };
const _: () = { fn f<G: astgen::Gen>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl std::iter::IntoIterator<Item = (impl std::convert::Into<std::borrow::Cow<'static, str>>, G,)>) -> astgen::Sum<G> { astgen::alternatives::<G>(a0, a1) } };
const _: () = { fn f<G: astgen::Gen>(a0: impl std::iter::IntoIterator<Item = G>) -> astgen::Product<G> { astgen::product::<G>(a0) } };
const _: () = { fn f<G: astgen::Gen>(a0: impl std::iter::IntoIterator<Item = G>) -> astgen::Sum<G> { astgen::concat::<G>(a0) } };
const _: () = { fn f<G: astgen::Gen>(it: astgen::Labelled<G>) -> impl astgen::Gen<Item = <G as astgen::Gen>::Item> { it } };
const _: () = { fn f<G: astgen::Gen>(it: astgen::Pinned<G>) -> impl astgen::Gen<Item = <G as astgen::Gen>::Item> { it } };
const _: () = { fn f<G: astgen::Gen>(it: astgen::Product<G>) -> impl astgen::Gen<Item = std::vec::Vec<<G as astgen::Gen>::Item>> { it } };
const _: () = { fn f<G: astgen::Gen>(it: astgen::Sum<G>) -> impl astgen::Gen<Item = <G as astgen::Gen>::Item> { it } };
const _: () = { fn f<G: astgen::Gen>(it: astgen::Within<G>) -> impl astgen::Gen<Item = <G as astgen::Gen>::Item> { it } };
const _: () = { fn f<G>(it: &astgen::Labelled<G>) { match it { astgen::Labelled { .. } => { } } } };
const _: () = { fn f<G>(it: &astgen::Pinned<G>) { match it { astgen::Pinned { .. } => { } } } };
const _: () = { fn f<G>(it: &astgen::Product<G>) { match it { astgen::Product { .. } => { } } } };
const _: () = { fn f<G>(it: &astgen::Sum<G>) { match it { astgen::Sum { .. } => { } } } };
const _: () = { fn f<G>(it: &astgen::Within<G>) { match it { astgen::Within { .. } => { } } } };
const _: () = { fn f<G>(it: astgen::Labelled<G>) -> impl std::marker::Send where G: std::marker::Send { it } };
const _: () = { fn f<G>(it: astgen::Labelled<G>) -> impl std::marker::Sync where G: std::marker::Sync { it } };
const _: () = { fn f<G>(it: astgen::Pinned<G>) -> impl std::marker::Send where G: std::marker::Send { it } };
const _: () = { fn f<G>(it: astgen::Pinned<G>) -> impl std::marker::Sync where G: std::marker::Sync { it } };
const _: () = { fn f<G>(it: astgen::Product<G>) -> impl std::marker::Send where G: std::marker::Send { it } };
const _: () = { fn f<G>(it: astgen::Product<G>) -> impl std::marker::Sync where G: std::marker::Sync { it } };
const _: () = { fn f<G>(it: astgen::Sum<G>) -> impl std::marker::Send where G: std::marker::Send { it } };
const _: () = { fn f<G>(it: astgen::Sum<G>) -> impl std::marker::Sync where G: std::marker::Sync { it } };
const _: () = { fn f<G>(it: astgen::Within<G>) -> impl std::marker::Send where G: std::marker::Send { it } };
const _: () = { fn f<G>(it: astgen::Within<G>) -> impl std::marker::Sync where G: std::marker::Sync { it } };
const _: () = { fn f<N: std::convert::Into<std::borrow::Cow<'static, str>>, T: std::clone::Clone + std::marker::Send + std::marker::Sync>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl std::iter::IntoIterator<Item = (N, T,)>) -> astgen::Table<T> { astgen::choices::<N, T>(a0, a1) } };
const _: () = { fn f<P, F, C>(it: &astgen::AndThen<P, F, C>) { match it { astgen::AndThen { .. } => { } } } };
const _: () = { fn f<P, F, C>(it: &astgen::Dependent<P, F, C>) { match it { astgen::Dependent { .. } => { } } } };
const _: () = { fn f<P, F, C>(it: astgen::AndThen<P, F, C>) -> impl std::marker::Send where P: std::marker::Send, F: std::marker::Send, C: std::marker::Send { it } };
const _: () = { fn f<P, F, C>(it: astgen::AndThen<P, F, C>) -> impl std::marker::Sync where P: std::marker::Sync, F: std::marker::Sync, C: std::marker::Sync + std::marker::Send { it } };
const _: () = { fn f<P, F, C>(it: astgen::Dependent<P, F, C>) -> impl std::marker::Send where P: std::marker::Send, F: std::marker::Send, C: std::marker::Send { it } };
const _: () = { fn f<P, F, C>(it: astgen::Dependent<P, F, C>) -> impl std::marker::Sync where P: std::marker::Sync, F: std::marker::Sync, C: std::marker::Sync + std::marker::Send { it } };
const _: () = { fn f<P: astgen::Gen, C: astgen::Gen, F: std::ops::Fn(&P::Item) -> C + std::marker::Send + std::marker::Sync>(it: astgen::AndThen<P, F, C>) -> impl astgen::Gen<Item = <C as astgen::Gen>::Item> { it } };
const _: () = { fn f<P: astgen::Gen, C: astgen::Gen, F: std::ops::Fn(&P::Item) -> C + std::marker::Send + std::marker::Sync>(it: astgen::Dependent<P, F, C>) -> impl astgen::Gen<Item = (<P as astgen::Gen>::Item, <C as astgen::Gen>::Item,)> { it } };
const _: () = { fn f<T, F>(it: &astgen::Recursive<T, F>) { match it { astgen::Recursive { .. } => { } } } };
const _: () = { fn f<T, F>(it: astgen::Recursive<T, F>) -> impl std::marker::Send where F: std::marker::Send { it } };
const _: () = { fn f<T, F>(it: astgen::Recursive<T, F>) -> impl std::marker::Sync where F: std::marker::Sync { it } };
const _: () = { fn f<T, const N: usize>(it: &astgen::rust::Piece<T, N>) { match it { astgen::rust::Piece { .. } => { } } } };
const _: () = { fn f<T, const N: usize>(it: astgen::rust::Dimension<T, N>) -> astgen::Table<astgen::rust::Piece<T, N>> { it } };
const _: () = { fn f<T, const N: usize>(it: astgen::rust::Piece<T, N>) -> impl astgen::rust::Tagged { it } };
const _: () = { fn f<T, const N: usize>(it: astgen::rust::Piece<T, N>) -> impl std::clone::Clone { it } };
const _: () = { fn f<T, const N: usize>(it: astgen::rust::Piece<T, N>) -> impl std::marker::Copy { it } };
const _: () = { fn f<T, const N: usize>(it: astgen::rust::Piece<T, N>) -> impl std::marker::Send { it } };
const _: () = { fn f<T, const N: usize>(it: astgen::rust::Piece<T, N>) -> impl std::marker::Sync { it } };
const _: () = { fn f<T: 'static, F: std::ops::Fn(&astgen::Smaller<T>, usize) -> astgen::BoxGen<T>>(a0: F) -> astgen::Recursive<T, F> { astgen::recursive::<T, F>(a0) } };
const _: () = { fn f<T: 'static, F: std::ops::Fn(&astgen::Smaller<T>, usize) -> astgen::BoxGen<T>>(a0: astgen::Recursive<T, F>) -> astgen::Recursive<T, F> where T: std::clone::Clone + std::marker::Send + std::marker::Sync { <astgen::Recursive<T, F>>::sharing(a0) } };
const _: () = { fn f<T: 'static>() -> astgen::BoxGen<T> { <astgen::BoxGen<T>>::empty() } };
const _: () = { fn f<T: 'static>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl astgen::Gen<Item = T> + 'static) -> astgen::BoxGen<std::option::Option<T>> { astgen::optional::<T>(a0, a1) } };
const _: () = { fn f<T: 'static>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl astgen::Gen<Item = T> + 'static, a2: std::ops::RangeInclusive<usize>) -> astgen::BoxGen<std::vec::Vec<T>> { astgen::sequences::<T>(a0, a1, a2) } };
const _: () = { fn f<T: astgen::Enumerate>(it: std::boxed::Box<T>) -> impl astgen::Enumerate { it } };
const _: () = { fn f<T: astgen::Enumerate>(it: std::option::Option<T>) -> impl astgen::Enumerate { it } };
const _: () = { fn f<T: astgen::Enumerate>(it: std::rc::Rc<T>) -> impl astgen::Enumerate { it } };
const _: () = { fn f<T: astgen::Enumerate>(it: std::sync::Arc<T>) -> impl astgen::Enumerate { it } };
const _: () = { fn f<T: astgen::Enumerate>(it: std::vec::Vec<T>) -> impl astgen::Enumerate { it } };
const _: () = { fn f<T: astgen::rust::quote::ToTokens>(it: astgen::rust::Piece<T, 0>) -> impl astgen::rust::quote::ToTokens { it } };
const _: () = { fn f<T: std::clone::Clone + std::fmt::Display + std::marker::Send + std::marker::Sync>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl std::iter::IntoIterator<Item = T>) -> astgen::Table<T> { astgen::values::<T>(a0, a1) } };
const _: () = { fn f<T: std::clone::Clone + std::marker::Send + std::marker::Sync + 'static>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl std::iter::IntoIterator<Item = T>) -> astgen::BoxGen<std::vec::Vec<T>> { astgen::permutations::<T>(a0, a1) } };
const _: () = { fn f<T: std::clone::Clone + std::marker::Send + std::marker::Sync + 'static>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl std::iter::IntoIterator<Item = T>) -> astgen::BoxGen<std::vec::Vec<T>> { astgen::subsets::<T>(a0, a1) } };
const _: () = { fn f<T: std::clone::Clone + std::marker::Send + std::marker::Sync + 'static>(a0: impl std::convert::Into<std::borrow::Cow<'static, str>>, a1: impl std::iter::IntoIterator<Item = T>, a2: usize) -> astgen::BoxGen<std::vec::Vec<T>> { astgen::fresh_names::<T>(a0, a1, a2) } };
const _: () = { fn f<T: std::clone::Clone + std::marker::Send + std::marker::Sync>(a0: T) -> astgen::Literal<T> { astgen::literal::<T>(a0) } };
const _: () = { fn f<T: std::clone::Clone + std::marker::Send + std::marker::Sync>(it: astgen::Literal<T>) -> impl astgen::Gen<Item = T> { it } };
const _: () = { fn f<T: std::clone::Clone + std::marker::Send + std::marker::Sync>(it: astgen::Table<T>) -> impl astgen::Gen<Item = T> { it } };
const _: () = { fn f<T: std::clone::Clone>(it: astgen::Literal<T>) -> impl std::clone::Clone { it } };
const _: () = { fn f<T: std::clone::Clone>(it: astgen::Table<T>) -> impl std::clone::Clone { it } };
const _: () = { fn f<T: std::fmt::Debug>(it: astgen::Literal<T>) -> impl std::fmt::Debug { it } };
const _: () = { fn f<T: std::fmt::Debug>(it: astgen::Table<T>) -> impl std::fmt::Debug { it } };
const _: () = { fn f<T>(a0: astgen::Table<T>) -> astgen::Table<T> { <astgen::Table<T>>::simplest(a0) } };
const _: () = { fn f<T>(a0: astgen::Table<T>, a1: impl std::convert::Into<std::borrow::Cow<'static, str>>) -> astgen::Table<T> { <astgen::Table<T>>::named(a0, a1) } };
const _: () = { fn f<T>(a0: astgen::Table<T>, a1: impl std::ops::Fn(&T) -> bool) -> astgen::Table<T> { <astgen::Table<T>>::only(a0, a1) } };
const _: () = { fn f<T>(a0: impl std::ops::FnOnce() -> T) -> std::result::Result<T, astgen::Crash> { astgen::catch_crash::<T>(a0) } };
const _: () = { fn f<T>(it: &astgen::BoxGen<T>) { match it { astgen::BoxGen { .. } => { } } } };
const _: () = { fn f<T>(it: &astgen::Literal<T>) { match it { astgen::Literal { .. } => { } } } };
const _: () = { fn f<T>(it: &astgen::Smaller<T>) { match it { astgen::Smaller { .. } => { } } } };
const _: () = { fn f<T>(it: &astgen::Table<T>) { match it { astgen::Table { .. } => { } } } };
const _: () = { fn f<T>(it: astgen::BoxGen<T>) -> impl astgen::Gen<Item = T> { it } };
const _: () = { fn f<T>(it: astgen::BoxGen<T>) -> impl std::clone::Clone { it } };
const _: () = { fn f<T>(it: astgen::BoxGen<T>) -> impl std::marker::Send { it } };
const _: () = { fn f<T>(it: astgen::BoxGen<T>) -> impl std::marker::Sync { it } };
const _: () = { fn f<T>(it: astgen::Literal<T>) -> impl std::marker::Send where T: std::marker::Send { it } };
const _: () = { fn f<T>(it: astgen::Literal<T>) -> impl std::marker::Sync where T: std::marker::Sync { it } };
const _: () = { fn f<T>(it: astgen::Smaller<T>) -> impl std::marker::Send { it } };
const _: () = { fn f<T>(it: astgen::Smaller<T>) -> impl std::marker::Sync { it } };
const _: () = { fn f<T>(it: astgen::Table<T>) -> impl std::marker::Send where T: std::marker::Send { it } };
const _: () = { fn f<T>(it: astgen::Table<T>) -> impl std::marker::Sync where T: std::marker::Sync { it } };
const _: () = { fn f<This: astgen::Enumerate + ?Sized>(a0: &mut astgen::Sizes, a1: usize) -> astgen::BoxGen<This> { <This as astgen::Enumerate>::rule(a0, a1) } };
const _: () = { fn f<This: astgen::Enumerate + ?Sized>(a0: usize) -> astgen::BoxGen<This> { <This as astgen::Enumerate>::of_size(a0) } };
const _: () = { fn f<This: astgen::Enumerate + ?Sized>(a0: usize) -> astgen::BoxGen<This> { <This as astgen::Enumerate>::up_to_size(a0) } };
const _: () = { fn f<This: astgen::Gen + ?Sized, F>(a0: This, a1: F) -> astgen::Filter<This, F> where This: std::marker::Sized, F: std::ops::Fn(&This::Item) -> bool + std::marker::Send + std::marker::Sync { <This as astgen::Gen>::filter::<F>(a0, a1) } };
const _: () = { fn f<This: astgen::Gen + ?Sized, G, F>(a0: This, a1: F) -> astgen::AndThen<This, F, G> where This: std::marker::Sized, G: astgen::Gen, F: std::ops::Fn(&This::Item) -> G + std::marker::Send + std::marker::Sync { <This as astgen::Gen>::and_then::<G, F>(a0, a1) } };
const _: () = { fn f<This: astgen::Gen + ?Sized, G, F>(a0: This, a1: F) -> astgen::Dependent<This, F, G> where This: std::marker::Sized, G: astgen::Gen, F: std::ops::Fn(&This::Item) -> G + std::marker::Send + std::marker::Sync { <This as astgen::Gen>::dependent::<G, F>(a0, a1) } };
const _: () = { fn f<This: astgen::Gen + ?Sized, G>(a0: This, a1: G) -> astgen::Chain<This, G> where This: std::marker::Sized, G: astgen::Gen<Item = This::Item> { <This as astgen::Gen>::chain::<G>(a0, a1) } };
const _: () = { fn f<This: astgen::Gen + ?Sized, T, F>(a0: This, a1: F) -> astgen::Map<This, F> where This: std::marker::Sized, F: std::ops::Fn(This::Item) -> T + std::marker::Send + std::marker::Sync { <This as astgen::Gen>::map::<T, F>(a0, a1) } };
const _: () = { fn f<This: astgen::Gen + ?Sized>(a0: This) -> astgen::BoxGen<This::Item> where This: std::marker::Sized + 'static { <This as astgen::Gen>::boxed(a0) } };
const _: () = { fn f<This: astgen::Gen + ?Sized>(a0: This, a1: &'static str, a2: &'static str) -> astgen::Labelled<This> where This: std::marker::Sized { <This as astgen::Gen>::labelled(a0, a1, a2) } };
const _: () = { fn f<This: astgen::Gen + ?Sized>(a0: This, a1: impl std::convert::Into<std::borrow::Cow<'static, str>>) -> astgen::Within<This> where This: std::marker::Sized { <This as astgen::Gen>::within(a0, a1) } };
const _: () = { fn f<This: astgen::Gen + ?Sized>(a0: This, a1: impl std::convert::Into<std::string::String>, a2: impl std::convert::Into<std::string::String>) -> astgen::Pinned<This> where This: std::marker::Sized { <This as astgen::Gen>::pinned(a0, a1, a2) } };
const _: () = { struct Mine; impl astgen::Compiler for Mine {
    fn execute(self: &Self, _: &[&astgen::Program]) -> std::result::Result<std::vec::Vec<astgen::Execution>, astgen::Fault> { loop {} }
} };
const _: () = { struct Mine; impl astgen::Engine for Mine {
    fn version(self: &Self) -> std::string::String { loop {} }
    fn refactor(self: &mut Self, _: &astgen::Program, _: &astgen::Request) -> std::result::Result<astgen::Outcome, astgen::Fault> { loop {} }
} };
const _: () = { struct Mine; impl astgen::Enumerate for Mine {
    fn rule(_: &mut astgen::Sizes, _: usize) -> astgen::BoxGen<Self> { loop {} }
} };
const _: () = { struct Mine; impl astgen::Gen for Mine {
    type Item = ();
    fn count(self: &Self) -> std::result::Result<astgen::Count, astgen::GenError> { loop {} }
    fn build(self: &Self, _: u128, _: &mut astgen::Choices) -> std::option::Option<Self::Item> { loop {} }
    fn locate(self: &Self, _: &mut (dyn astgen::Guide)) -> std::option::Option<u128> { loop {} }
} };
const _: () = { struct Mine; impl astgen::Guide for Mine {
    fn decide(self: &mut Self, _: astgen::Fork<'_>) -> std::option::Option<usize> { loop {} }
} };
const _: () = { struct Mine; impl astgen::Language for Mine {
    fn parses(self: &Self, _: &astgen::Program) -> bool { loop {} }
    fn normalise(self: &Self, _: &astgen::Program, _: &astgen::Program) -> std::option::Option<std::vec::Vec<std::string::String>> { loop {} }
} };
const _: () = { struct Mine; impl astgen::Oracle for Mine {
    fn name(self: &Self) -> &str { loop {} }
    fn judge(self: &Self, _: &astgen::Batch<'_>, _: &mut (dyn astgen::Engine)) -> std::result::Result<std::vec::Vec<std::option::Option<astgen::Failure>>, astgen::Fault> { loop {} }
} };
const _: () = { struct Mine; impl astgen::Refactoring for Mine {
    fn name(self: &Self) -> &str { loop {} }
    fn contract(self: &Self) -> astgen::Contract { loop {} }
} };
const _: () = { struct Mine; impl astgen::rust::Tagged for Mine {
    fn tags(self: &Self) -> astgen::rust::Tags { loop {} }
} };
use astgen::Action as _;
use astgen::AndThen as _;
use astgen::Batch as _;
use astgen::Bounds as _;
use astgen::BoxGen as _;
use astgen::Case as _;
use astgen::Chain as _;
use astgen::Choice as _;
use astgen::Choices as _;
use astgen::Class as _;
use astgen::Clippy as _;
use astgen::CompileError as _;
use astgen::Compiler as _;
use astgen::Contract as _;
use astgen::Count as _;
use astgen::Covering as _;
use astgen::Crash as _;
use astgen::Criterion as _;
use astgen::Dependent as _;
use astgen::Ending as _;
use astgen::Engine as _;
use astgen::EngineEntry as _;
use astgen::EngineSetup as _;
use astgen::Entry as _;
use astgen::Enumerate as _;
use astgen::Error as _;
use astgen::Execution as _;
use astgen::Expectation as _;
use astgen::Failure as _;
use astgen::Fault as _;
use astgen::Filter as _;
use astgen::Fork as _;
use astgen::Gen as _;
use astgen::GenError as _;
use astgen::Grammar as _;
use astgen::GrammarError as _;
use astgen::Guide as _;
use astgen::Inverse as _;
use astgen::Invocation as _;
use astgen::Judge as _;
use astgen::Judgement as _;
use astgen::Labelled as _;
use astgen::Language as _;
use astgen::LanguageServer as _;
use astgen::Literal as _;
use astgen::Map as _;
use astgen::NamedEngine as _;
use astgen::Objection as _;
use astgen::Offers as _;
use astgen::Oracle as _;
use astgen::Outcome as _;
use astgen::Pinned as _;
use astgen::Product as _;
use astgen::Program as _;
use astgen::Project as _;
use astgen::Promise as _;
use astgen::Recursive as _;
use astgen::Reduction as _;
use astgen::Refactoring as _;
use astgen::Registry as _;
use astgen::Request as _;
use astgen::Rewriter as _;
use astgen::Run as _;
use astgen::Rustc as _;
use astgen::Scope as _;
use astgen::ServerSettings as _;
use astgen::Shuffled as _;
use astgen::Sizes as _;
use astgen::Smaller as _;
use astgen::Step as _;
use astgen::Structure as _;
use astgen::Sum as _;
use astgen::Table as _;
use astgen::Target as _;
use astgen::TestWriter as _;
use astgen::Trial as _;
use astgen::UnknownName as _;
use astgen::Verdict as _;
use astgen::Within as _;
use astgen::alternatives as _;
use astgen::catch_crash as _;
use astgen::choices as _;
use astgen::concat as _;
use astgen::engine_setup as _;
use astgen::fixture as _;
use astgen::fixture::ParseError as _;
use astgen::fixture::parse as _;
use astgen::fixture::render as _;
use astgen::fixture::render_program as _;
use astgen::fresh_names as _;
use astgen::literal as _;
use astgen::main as _;
use astgen::optional as _;
use astgen::permutations as _;
use astgen::product as _;
use astgen::rayon as _;
use astgen::recursive as _;
use astgen::registry as _;
use astgen::repair as _;
use astgen::repair::Declined as _;
use astgen::repair::Error as _;
use astgen::repair::Failing as _;
use astgen::repair::Options as _;
use astgen::repair::Session as _;
use astgen::repair::Stage as _;
use astgen::repair::Suggestion as _;
use astgen::rust as _;
use astgen::rust::Body as _;
use astgen::rust::Containment as _;
use astgen::rust::Dimension as _;
use astgen::rust::Edition as _;
use astgen::rust::Host as _;
use astgen::rust::MarkError as _;
use astgen::rust::Piece as _;
use astgen::rust::ROOT as _;
use astgen::rust::Relation as _;
use astgen::rust::Rust as _;
use astgen::rust::SUPPORT as _;
use astgen::rust::Source as _;
use astgen::rust::Stmts as _;
use astgen::rust::Tag as _;
use astgen::rust::Tagged as _;
use astgen::rust::Tags as _;
use astgen::rust::binding as _;
use astgen::rust::binding::binding_modes as _;
use astgen::rust::binding::bindings as _;
use astgen::rust::binding::flag_homes as _;
use astgen::rust::binding::interludes as _;
use astgen::rust::binding::namesakes as _;
use astgen::rust::binding::new_names as _;
use astgen::rust::binding::parameters as _;
use astgen::rust::binding::part_uses as _;
use astgen::rust::binding::tuples as _;
use astgen::rust::branch as _;
use astgen::rust::branch::branches as _;
use astgen::rust::branch::else_branches as _;
use astgen::rust::branch::exits as _;
use astgen::rust::branch::let_chains as _;
use astgen::rust::containments as _;
use astgen::rust::cursor as _;
use astgen::rust::dimension as _;
use astgen::rust::editions as _;
use astgen::rust::expression as _;
use astgen::rust::expression::Expression as _;
use astgen::rust::expression::Position as _;
use astgen::rust::expression::arithmetic_operators as _;
use astgen::rust::expression::conditions as _;
use astgen::rust::expression::expressions as _;
use astgen::rust::expression::expressions_of as _;
use astgen::rust::expression::logical_operators as _;
use astgen::rust::expression::placed as _;
use astgen::rust::expression::positions as _;
use astgen::rust::expression::positions_for as _;
use astgen::rust::field as _;
use astgen::rust::field::Declaration as _;
use astgen::rust::field::FieldType as _;
use astgen::rust::field::Receiver as _;
use astgen::rust::field::Reference as _;
use astgen::rust::field::Usage as _;
use astgen::rust::field::Visibility as _;
use astgen::rust::field::declarations as _;
use astgen::rust::field::names as _;
use astgen::rust::field::receivers as _;
use astgen::rust::field::references as _;
use astgen::rust::field::types as _;
use astgen::rust::field::visibilities as _;
use astgen::rust::function as _;
use astgen::rust::function::arguments as _;
use astgen::rust::function::callee_bodies as _;
use astgen::rust::function::callees as _;
use astgen::rust::function::callers as _;
use astgen::rust::function::closures as _;
use astgen::rust::function::parameter_slots as _;
use astgen::rust::function::return_types as _;
use astgen::rust::function::tails as _;
use astgen::rust::generics as _;
use astgen::rust::generics::impl_generics as _;
use astgen::rust::generics::lifetime_uses as _;
use astgen::rust::generics::parameter_uses as _;
use astgen::rust::generics::trait_generics as _;
use astgen::rust::generics::type_generics as _;
use astgen::rust::hosts as _;
use astgen::rust::iteration as _;
use astgen::rust::iteration::iterables as _;
use astgen::rust::iteration::label_uses as _;
use astgen::rust::iteration::labels as _;
use astgen::rust::iteration::loop_bodies as _;
use astgen::rust::iteration::ranges as _;
use astgen::rust::macros as _;
use astgen::rust::macros::declarers as _;
use astgen::rust::macros::definitions as _;
use astgen::rust::macros::exports as _;
use astgen::rust::macros::wrappers as _;
use astgen::rust::member as _;
use astgen::rust::member::holders as _;
use astgen::rust::member::member_owners as _;
use astgen::rust::member::members as _;
use astgen::rust::module as _;
use astgen::rust::module::import_prefixes as _;
use astgen::rust::module::import_roots as _;
use astgen::rust::module::import_trees as _;
use astgen::rust::module::items as _;
use astgen::rust::module::nestings as _;
use astgen::rust::module::routes as _;
use astgen::rust::operand as _;
use astgen::rust::pattern as _;
use astgen::rust::pattern::alternatives as _;
use astgen::rust::pattern::fallbacks as _;
use astgen::rust::pattern::guards as _;
use astgen::rust::pattern::refutables as _;
use astgen::rust::pattern::unambiguous as _;
use astgen::rust::proc_macro2 as _;
use astgen::rust::quote as _;
use astgen::rust::record as _;
use astgen::rust::record::Layout as _;
use astgen::rust::record::constructions as _;
use astgen::rust::record::inspections as _;
use astgen::rust::record::layouts as _;
use astgen::rust::record::siblings as _;
use astgen::rust::record::suits as _;
use astgen::rust::relations as _;
use astgen::rust::remarks as _;
use astgen::rust::select as _;
use astgen::rust::statement as _;
use astgen::rust::statement::enclosures as _;
use astgen::rust::statement::endings as _;
use astgen::rust::statement::statements as _;
use astgen::rust::syn as _;
use astgen::rust::syntax as _;
use astgen::rust::syntax::Kind as _;
use astgen::rust::syntax::Rust as _;
use astgen::rust::syntax::Token as _;
use astgen::rust::syntax::edit_macro_arguments as _;
use astgen::rust::syntax::flatten as _;
use astgen::rust::syntax::is_word_char as _;
use astgen::rust::syntax::lex as _;
use astgen::rust::syntax::name_at as _;
use astgen::rust::syntax::names as _;
use astgen::rust::syntax::normal_tokens as _;
use astgen::rust::syntax::parse as _;
use astgen::rust::syntax::unraw as _;
use astgen::rust::syntax::words as _;
use astgen::rust::types as _;
use astgen::rust::types::aliases as _;
use astgen::rust::types::definitions as _;
use astgen::rust::types::type_positions as _;
use astgen::rust::types::types as _;
use astgen::sequences as _;
use astgen::subsets as _;
use astgen::values as _;
use astgen_core::AndThen as _;
use astgen_core::Batch as _;
use astgen_core::Bounds as _;
use astgen_core::BoxGen as _;
use astgen_core::Case as _;
use astgen_core::Chain as _;
use astgen_core::Choice as _;
use astgen_core::Choices as _;
use astgen_core::Class as _;
use astgen_core::CompileError as _;
use astgen_core::Compiler as _;
use astgen_core::Contract as _;
use astgen_core::Count as _;
use astgen_core::Covering as _;
use astgen_core::Crash as _;
use astgen_core::Criterion as _;
use astgen_core::Dependent as _;
use astgen_core::Ending as _;
use astgen_core::Engine as _;
use astgen_core::EngineSetup as _;
use astgen_core::Enumerate as _;
use astgen_core::Execution as _;
use astgen_core::Expectation as _;
use astgen_core::Failure as _;
use astgen_core::Fault as _;
use astgen_core::Filter as _;
use astgen_core::Fork as _;
use astgen_core::Gen as _;
use astgen_core::GenError as _;
use astgen_core::Grammar as _;
use astgen_core::GrammarError as _;
use astgen_core::Guide as _;
use astgen_core::Inverse as _;
use astgen_core::Labelled as _;
use astgen_core::Language as _;
use astgen_core::Literal as _;
use astgen_core::Map as _;
use astgen_core::Offers as _;
use astgen_core::Oracle as _;
use astgen_core::Outcome as _;
use astgen_core::Pinned as _;
use astgen_core::Product as _;
use astgen_core::Program as _;
use astgen_core::Project as _;
use astgen_core::Promise as _;
use astgen_core::Recursive as _;
use astgen_core::Reduction as _;
use astgen_core::Refactoring as _;
use astgen_core::Request as _;
use astgen_core::Run as _;
use astgen_core::Scope as _;
use astgen_core::Shuffled as _;
use astgen_core::Sizes as _;
use astgen_core::Smaller as _;
use astgen_core::Step as _;
use astgen_core::Structure as _;
use astgen_core::Sum as _;
use astgen_core::Table as _;
use astgen_core::Target as _;
use astgen_core::Trial as _;
use astgen_core::UnknownName as _;
use astgen_core::Verdict as _;
use astgen_core::Within as _;
use astgen_core::alternatives as _;
use astgen_core::catch_crash as _;
use astgen_core::choices as _;
use astgen_core::concat as _;
use astgen_core::fresh_names as _;
use astgen_core::literal as _;
use astgen_core::optional as _;
use astgen_core::permutations as _;
use astgen_core::product as _;
use astgen_core::rayon as _;
use astgen_core::recursive as _;
use astgen_core::sequences as _;
use astgen_core::subsets as _;
use astgen_core::values as _;
use astgen_derive::Enumerate as _;
use astgen_rust::Body as _;
use astgen_rust::Containment as _;
use astgen_rust::Dimension as _;
use astgen_rust::Edition as _;
use astgen_rust::Host as _;
use astgen_rust::MarkError as _;
use astgen_rust::Piece as _;
use astgen_rust::ROOT as _;
use astgen_rust::Relation as _;
use astgen_rust::Rust as _;
use astgen_rust::SUPPORT as _;
use astgen_rust::Source as _;
use astgen_rust::Stmts as _;
use astgen_rust::Tag as _;
use astgen_rust::Tagged as _;
use astgen_rust::Tags as _;
use astgen_rust::binding as _;
use astgen_rust::binding::binding_modes as _;
use astgen_rust::binding::bindings as _;
use astgen_rust::binding::flag_homes as _;
use astgen_rust::binding::interludes as _;
use astgen_rust::binding::namesakes as _;
use astgen_rust::binding::new_names as _;
use astgen_rust::binding::parameters as _;
use astgen_rust::binding::part_uses as _;
use astgen_rust::binding::tuples as _;
use astgen_rust::branch as _;
use astgen_rust::branch::branches as _;
use astgen_rust::branch::else_branches as _;
use astgen_rust::branch::exits as _;
use astgen_rust::branch::let_chains as _;
use astgen_rust::containments as _;
use astgen_rust::cursor as _;
use astgen_rust::dimension as _;
use astgen_rust::editions as _;
use astgen_rust::expression as _;
use astgen_rust::expression::Expression as _;
use astgen_rust::expression::Position as _;
use astgen_rust::expression::arithmetic_operators as _;
use astgen_rust::expression::conditions as _;
use astgen_rust::expression::expressions as _;
use astgen_rust::expression::expressions_of as _;
use astgen_rust::expression::logical_operators as _;
use astgen_rust::expression::placed as _;
use astgen_rust::expression::positions as _;
use astgen_rust::expression::positions_for as _;
use astgen_rust::field as _;
use astgen_rust::field::Declaration as _;
use astgen_rust::field::FieldType as _;
use astgen_rust::field::Receiver as _;
use astgen_rust::field::Reference as _;
use astgen_rust::field::Usage as _;
use astgen_rust::field::Visibility as _;
use astgen_rust::field::declarations as _;
use astgen_rust::field::names as _;
use astgen_rust::field::receivers as _;
use astgen_rust::field::references as _;
use astgen_rust::field::types as _;
use astgen_rust::field::visibilities as _;
use astgen_rust::function as _;
use astgen_rust::function::arguments as _;
use astgen_rust::function::callee_bodies as _;
use astgen_rust::function::callees as _;
use astgen_rust::function::callers as _;
use astgen_rust::function::closures as _;
use astgen_rust::function::parameter_slots as _;
use astgen_rust::function::return_types as _;
use astgen_rust::function::tails as _;
use astgen_rust::generics as _;
use astgen_rust::generics::impl_generics as _;
use astgen_rust::generics::lifetime_uses as _;
use astgen_rust::generics::parameter_uses as _;
use astgen_rust::generics::trait_generics as _;
use astgen_rust::generics::type_generics as _;
use astgen_rust::hosts as _;
use astgen_rust::iteration as _;
use astgen_rust::iteration::iterables as _;
use astgen_rust::iteration::label_uses as _;
use astgen_rust::iteration::labels as _;
use astgen_rust::iteration::loop_bodies as _;
use astgen_rust::iteration::ranges as _;
use astgen_rust::macros as _;
use astgen_rust::macros::declarers as _;
use astgen_rust::macros::definitions as _;
use astgen_rust::macros::exports as _;
use astgen_rust::macros::wrappers as _;
use astgen_rust::member as _;
use astgen_rust::member::holders as _;
use astgen_rust::member::member_owners as _;
use astgen_rust::member::members as _;
use astgen_rust::module as _;
use astgen_rust::module::import_prefixes as _;
use astgen_rust::module::import_roots as _;
use astgen_rust::module::import_trees as _;
use astgen_rust::module::items as _;
use astgen_rust::module::nestings as _;
use astgen_rust::module::routes as _;
use astgen_rust::operand as _;
use astgen_rust::pattern as _;
use astgen_rust::pattern::alternatives as _;
use astgen_rust::pattern::fallbacks as _;
use astgen_rust::pattern::guards as _;
use astgen_rust::pattern::refutables as _;
use astgen_rust::pattern::unambiguous as _;
use astgen_rust::proc_macro2 as _;
use astgen_rust::quote as _;
use astgen_rust::record as _;
use astgen_rust::record::Layout as _;
use astgen_rust::record::constructions as _;
use astgen_rust::record::inspections as _;
use astgen_rust::record::layouts as _;
use astgen_rust::record::siblings as _;
use astgen_rust::record::suits as _;
use astgen_rust::relations as _;
use astgen_rust::remarks as _;
use astgen_rust::select as _;
use astgen_rust::statement as _;
use astgen_rust::statement::enclosures as _;
use astgen_rust::statement::endings as _;
use astgen_rust::statement::statements as _;
use astgen_rust::syn as _;
use astgen_rust::syntax as _;
use astgen_rust::syntax::Kind as _;
use astgen_rust::syntax::Rust as _;
use astgen_rust::syntax::Token as _;
use astgen_rust::syntax::edit_macro_arguments as _;
use astgen_rust::syntax::flatten as _;
use astgen_rust::syntax::is_word_char as _;
use astgen_rust::syntax::lex as _;
use astgen_rust::syntax::name_at as _;
use astgen_rust::syntax::names as _;
use astgen_rust::syntax::normal_tokens as _;
use astgen_rust::syntax::parse as _;
use astgen_rust::syntax::unraw as _;
use astgen_rust::syntax::words as _;
use astgen_rust::types as _;
use astgen_rust::types::aliases as _;
use astgen_rust::types::definitions as _;
use astgen_rust::types::type_positions as _;
use astgen_rust::types::types as _;
