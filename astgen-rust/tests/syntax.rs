//! Marks and normal forms.

use astgen_core::{Language, Program};
use astgen_rust::{
    MarkError, Rust, Source, cursor, operand, quote::quote, select, syn::parse_quote,
};

/// The marked text, and the five characters after it.
fn marked(body: impl astgen_rust::quote::ToTokens) -> (String, String) {
    let (program, target) =
        Source::new(parse_quote!(fn main() { let größe = (1,); #body })).marked().unwrap();
    let text = program.file(&target.file).unwrap();
    (text[target.range.clone()].to_owned(), text[target.range.end..].chars().take(5).collect())
}

#[test]
fn marks_land_on_their_tokens() {
    let name = cursor(quote!(second));
    assert_eq!(marked(quote!(first + #name;)), (String::new(), "secon".to_owned()));
    assert_eq!(marked(quote!(println!("{}", first + #name);)), (String::new(), "secon".to_owned()));
    let operator = cursor(quote!(&&));
    assert_eq!(marked(quote!((a) #operator !(b);)), (String::new(), "&& !(".to_owned()));

    for (selected, text) in
        [(quote!(a), "a"), (quote!(((a) + b())), "((a) + b())"), (quote!(-[a][0]), "-[a][0]")]
    {
        let selected = select(selected);
        assert_eq!(marked(quote!(f((#selected), 2);)).0, text);
    }
    let statements = select(quote!(a(); b();));
    assert_eq!(marked(quote!(#statements c();)).0, "a();\n    b();");
}

#[test]
fn a_selection_survives_the_commas_that_long_lines_get() {
    let call = select(quote!(f(
        a_rather_long_argument_number_one,
        a_rather_long_argument_number_two,
        g(and_yet_another_one)
    )));
    assert!(marked(quote!(#call;)).0.ends_with("g(and_yet_another_one),\n    )"));
}

#[test]
fn marks_leave_the_text_alone() {
    let print = |name| Source::new(parse_quote!(fn main() { #name; }));
    assert_eq!(print(cursor(quote!(a))).program(), print(quote!(a)).program());
    assert_eq!(print(quote!(a)).marked(), Err(MarkError::Unmarked));
}

fn same(left: &str, right: &str) -> bool {
    let program = |body: &str| Program::new("main.rs", format!("fn main() {{ {body} }}"), "2021");
    let normal = |body| Rust.normalise(&program(body), &program("a b c f g S m")).unwrap();
    normal(left) == normal(right)
}

#[test]
fn layout_brackets_and_fresh_names_are_no_difference() {
    assert!(same("f(a,b)", "f(\n a, // why\n b,\n)"));
    assert!(same("a + b * c", "(a + (b * c))"));
    assert!(same("m!(a + b, c)", "m!((a) + b, { c })"));
    assert!(same("let S { ref a } = S { b };", "let S { a: ref a } = S { b: b };"));
    assert!(same("match a { b => f(), c => g() }", "match a { b => { f() } c => g(), }"));
    assert!(same("let x = a; let y = b; f(x, y)", "let y = a; let z = b; f(y, z)"));
}

#[test]
fn meaning_is_a_difference() {
    assert!(!same("a + b * c", "(a + b) * c"));
    assert!(!same("m!(a + b * c)", "m!((a + b) * c)"));
    assert!(!same("f(a)", "f((a,))"));
    assert!(!same("S { a: b }", "S { b }"));
    assert!(!same("let x = a; let y = b; f(x, y)", "let x = a; let y = b; f(y, x)"));
}

#[test]
fn comments_are_printed_and_move_no_mark() {
    let statements = select(quote!(#[comment = " first"] a(); #[comment = " größer"] b();));
    assert_eq!(marked(quote!(#statements c();)).0, "a();\n    // größer\n    b();");
    let name = cursor(quote!(second));
    assert_eq!(marked(quote!(m! { #[comment = " π"] let #name; })).1, "secon");
}

#[test]
fn an_operand_gets_brackets_only_where_it_needs_them() {
    let sum = operand(select(quote!(a + b)));
    assert_eq!(marked(quote!(#sum * c;)), ("a + b".to_owned(), ") * c".to_owned()));
    assert_eq!(marked(quote!(m!(#sum + c);)), ("a + b".to_owned(), " + c)".to_owned()));
}
