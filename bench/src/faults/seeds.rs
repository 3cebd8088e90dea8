//! The faults. Each spoils what the sound engine gave, where the field is called `size`.

use astgen::{
    Outcome, Program, Request,
    rust::{
        quote::ToTokens,
        syn::{
            self, BinOp, Expr, ExprMethodCall, Macro, parse_quote,
            visit_mut::{self, VisitMut},
        },
        syntax::{edit_macro_arguments, name_at, parse},
    },
};

pub(super) struct SeededFault {
    pub(super) refactoring: &'static str,
    pub(super) name: &'static str,
    how: Injection,
}

enum Injection {
    /// Replaces expressions of the result.
    Expression(fn(&Expr) -> Option<Expr>),
    /// Replaces text in the result.
    Text(&'static str, &'static str),
    /// Given the input, the request and the sound outcome, gives another outcome.
    Answer(fn(&Program, &Request, &Outcome) -> Option<Outcome>),
}

const fn encapsulate(name: &'static str, how: Injection) -> SeededFault {
    SeededFault { refactoring: "encapsulate-field", name, how }
}

const fn rename(name: &'static str, how: Injection) -> SeededFault {
    SeededFault { refactoring: "rename-field", name, how }
}

#[rustfmt::skip]
pub(super) const SEEDS: &[SeededFault] = &[
    encapsulate("panics on a tuple struct", Injection::Answer(|input, _, _| {
        assert!(!has(input, "struct Owner("), "the field has no name");
        None
    })),
    encapsulate("changes nothing in a generic struct", Injection::Answer(|input, _, _| {
        has(input, "struct Owner<").then(|| Outcome::applied(input.clone()))
    })),
    encapsulate("refuses wherever there is a closure", Injection::Answer(|input, _, _| {
        has(input, "||").then(|| Outcome::Refused("closures are not supported".to_owned()))
    })),
    encapsulate("only hides the field where it should refuse", Injection::Answer(|input, _, sound| {
        matches!(sound, Outcome::Refused(_)).then(|| Outcome::applied(replace(input, "pub size", "size")))
    })),
    encapsulate("misses a write", Injection::Expression(|expression| {
        let ExprMethodCall { receiver, args, .. } = call(expression, "set_size")?;
        Some(parse_quote!(#receiver.size = #args))
    })),
    encapsulate("misses a read in `println!`", Injection::Text("\"{:?}\", *self.size()", "\"{:?}\", self.size")),
    encapsulate("evaluates the receiver twice in `+=`", Injection::Expression(|expression| {
        let Expr::Binary(syn::ExprBinary { left, op: BinOp::AddAssign(_), right, .. }) = expression else { return None };
        let receiver = &dereferenced_call(left, "size_mut")?.receiver;
        Some(parse_quote!(#left = #receiver.size().clone() + #right))
    })),
    encapsulate("evaluates the receiver before the value", Injection::Expression(|expression| {
        let Expr::Assign(syn::ExprAssign { left, right, .. }) = expression else { return None };
        let receiver = &dereferenced_call(left, "size_mut")?.receiver;
        Some(parse_quote!(#receiver.set_size(#right)))
    })),
    encapsulate("rewrites another type's field", Injection::Text("&namesake.size", "namesake.size()")),
    encapsulate("leaves the field public", Injection::Text("{\n    size:", "{\n    pub size:")),
    encapsulate("makes the sibling private too", Injection::Text("pub other:", "other:")),
    encapsulate("makes a private field's setter public", Injection::Text("    fn set_size", "    pub fn set_size")),
    encapsulate("writes a setter that drops its value", Injection::Text("self.size = value;", "let _ = (&self.size, value);")),
    encapsulate("drops the brackets before a postfix operator", Injection::Text("(*self.size())", "*self.size()")),
    encapsulate("mutates a copy", Injection::Text("(*self.size_mut())", "self.size().clone()")),
    encapsulate("swaps the operands of `==`", Injection::Expression(|expression| {
        let Expr::Binary(syn::ExprBinary { left, op: BinOp::Eq(_), right, .. }) = expression else { return None };
        dereferenced_call(left, "size").map(|_| parse_quote!(#right == #left))
    })),
    rename("renames every field of that name", Injection::Answer(|input, request, sound| {
        let (old, new) = (name_at(input, &request.target)?, request.new_name.as_deref()?);
        (sound.program().is_some() && has(input, "Namesake")).then(|| Outcome::applied(replace(input, old, new)))
    })),
    rename("does not expand a shorthand", Injection::Text("extent: size", "extent")),
    rename("misses a use in a macro's body", Injection::Text("$owner .extent", "$owner .size")),
];

impl SeededFault {
    pub(super) fn spoil(&self, input: &Program, request: &Request, sound: Outcome) -> Outcome {
        let spoilt = match self.how {
            Injection::Answer(answer) => answer(input, request, &sound),
            Injection::Text(from, to) => {
                sound.program().map(|it| Outcome::applied(replace(it, from, to)))
            }
            Injection::Expression(edit) => {
                sound.program().and_then(|it| rewrite(it, edit)).map(Outcome::applied)
            }
        };
        spoilt.unwrap_or(sound)
    }
}

fn has(program: &Program, needle: &str) -> bool {
    program.files().any(|(_, text)| text.contains(needle))
}

fn replace(program: &Program, from: &str, to: &str) -> Program {
    let mut replaced = program.clone();
    program.files().for_each(|(path, text)| replaced.set_file(path, text.replace(from, to)));
    replaced
}

fn call<'e>(expression: &'e Expr, method: &str) -> Option<&'e ExprMethodCall> {
    match expression {
        Expr::MethodCall(call) if call.method == method => Some(call),
        _ => None,
    }
}

fn dereferenced_call<'e>(expression: &'e Expr, method: &str) -> Option<&'e ExprMethodCall> {
    let Expr::Unary(unary) = expression else { return None };
    call(&unary.expr, method)
}

/// `None` if `edit` changed nothing.
fn rewrite(program: &Program, edit: fn(&Expr) -> Option<Expr>) -> Option<Program> {
    struct Rewrite(fn(&Expr) -> Option<Expr>, bool);
    impl VisitMut for Rewrite {
        fn visit_expr_mut(&mut self, expression: &mut Expr) {
            visit_mut::visit_expr_mut(self, expression);
            if let Some(replacement) = self.0(expression) {
                (*expression, self.1) = (replacement, true);
            }
        }

        fn visit_macro_mut(&mut self, call: &mut Macro) {
            edit_macro_arguments(call, &mut |argument| self.visit_expr_mut(argument));
        }
    }

    let (mut rewritten, mut rewrite) = (program.clone(), Rewrite(edit, false));
    for (path, mut file) in parse(program)? {
        rewrite.visit_file_mut(&mut file);
        rewritten.set_file(path, file.into_token_stream().to_string());
    }
    rewrite.1.then_some(rewritten)
}
